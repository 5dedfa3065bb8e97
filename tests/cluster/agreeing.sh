# shellcheck shell=bash disable=SC2154
# For scripts that compare runs of $program on the CPU with runs on another back end and on several
# ranks. They set $epochs, $common, and $busy, a pattern for the JSON of a run that did real work.
# Sourcing this enters an empty folder.
# shellcheck source=tests/cluster/launching.sh
source "$(dirname "${BASH_SOURCE[0]}")/launching.sh"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit
# Open MPI keeps memory to the end.
export ASAN_OPTIONS=detect_leaks=0

# choose_other cuda|cpu
choose_other() {
    case $1 in
    cuda) device=cuda vectors=() threads=$(nproc) transport=nccl ;;
    cpu) device=cpu vectors=(EVOGATE_VECTORS=portable) threads=1 transport=mpi ;;
    *) exit 2 ;;
    esac
    if [[ $device == cuda && $("$program" run adder:1 --epochs 0 --json 2>&1) != *'"cuda"'* ]]; then
        echo "skipped: no GPU"
        exit 77
    fi
    features=$("$program" --version)
    [[ $features != *"NCCL: no"* ]] || transport=mpi
}

# on_cpu NAME OPTION...
on_cpu() {
    "$program" "${run[@]}" --device cpu --threads "$threads" -o "$1.blif" "${@:2}" \
        >"$1.json" 2>"$1.log"
}

# on_other RANKS NAME OPTION...
on_other() (
    ((${#vectors[@]} == 0)) || export "${vectors[@]}"
    if (($1 == 1)); then
        "$program" "${run[@]}" --device "$device" --threads "$threads" -o "$2.blif" "${@:3}" \
            >"$2.json" 2>"$2.log"
    else
        launch "$1" "$2" --device "$device" --threads 1 --transport "$transport" "${@:3}" &&
            [[ $(field "$2" ranks) == "$1" && $(field "$2" transport) == "$transport" ]]
    fi
)

failures=0
# expect STATUS NAME
expect() {
    if (($1 == 0)) && same_run "$2" cpu && [[ $(<"$2.json") =~ $busy ]]; then
        echo "ok      $2, at $SECONDS s: $case"
    else
        echo "FAILED  $2: $case"
        tail -n 20 cpu.log "$2.log"
        failures=$((failures + 1))
    fi
}

# compare CASE RANKS...
compare() {
    local arguments ranks
    case=$1
    read -ra arguments <<<"$case"
    run=(run --seed 7 --json --quiet "${common[@]}" "${arguments[@]}")
    rm -f ./*.blif
    on_cpu cpu --epochs "$epochs"
    for ranks in "${@:2}"; do
        [[ $ranks == 1 || $features != *"MPI: no"* ]] || continue
        on_other "$ranks" "ranks-$ranks" --epochs "$epochs"
        expect $? "ranks-$ranks"
    done
}

# The case that was compared last, with a checkpoint that goes to the other back end and back.
compare_resumed() {
    on_cpu resumed --checkpoint run.h5 --epochs 1 &&
        on_other 1 resumed --checkpoint run.h5 --epochs $((epochs - 1)) &&
        on_cpu resumed --checkpoint run.h5 --epochs "$epochs" &&
        (($(field resumed resumed_epoch) == epochs - 1))
    expect $? resumed
}
