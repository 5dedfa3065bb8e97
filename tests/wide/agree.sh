#!/usr/bin/env bash
# Usage: tests/wide/agree.sh PROGRAM cuda|cpu
# On netlists with no table, the GPU or plain vector code must write the CPU's file and make the
# same number of moves: alone, on several ranks, and when a checkpoint moves between the two.
# Needs only the program and mpirun. Exits with 77 if cuda is asked for and absent.
set -uo pipefail
program=$(realpath "${1:?usage: $0 PROGRAM cuda|cpu}")
# shellcheck source=tests/cluster/launching.sh
source "$(dirname "$0")/../cluster/launching.sh"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit
# Open MPI keeps memory to the end.
export ASAN_OPTIONS=detect_leaks=0

# Ranks share these out, so they have many small parts.
divided="multiplier:12 --method netlist --tune window_part_gates=150,part_gates=100"
divided_cases=("$divided --gates aig" "$divided --gates xaig" "$divided --max-depth input")

# The GPU is quick, and the CPUs of its host are many, so it gets more and longer runs.
case ${2-} in
cuda)
    device=cuda vectors=() epochs=12 threads=$(nproc) transport=nccl
    common=(--islands 16 --population 4)
    cases=(
        "multiplier:16 --gates aig"
        "multiplier:16 --gates aig --max-depth input"
        "multiplier:16 --gates aig --islands 132 --population 8"
        "multiplier:20"
        "majority:63"
        "adder:32 --gates nand"
        "adder:32 --cost and=1,xor=0.01 --max-depth input"
    )
    ;;
cpu)
    device=cpu vectors=(EVOGATE_VECTORS=portable) epochs=5 threads=1 transport=mpi
    common=(--islands 5 --population 2 --tune "part_work=1000,least_part_work=1000"
        --tune "window_passes=2,window_work=500,crowded_window_work=10000")
    cases=()
    ;;
*) exit 2 ;;
esac
if [[ $device == cuda && $("$program" run adder:1 --epochs 0 --json 2>&1) != *'"cuda"'* ]]; then
    echo "skipped: no GPU"
    exit 77
fi
features=$("$program" --version)
[[ $features != *"NCCL: no"* ]] || transport=mpi

# on_cpu NAME OPTION...
on_cpu() {
    "$program" "${run[@]}" --device cpu --threads "$threads" -o "$1.blif" "${@:2}" \
        >"$1.json" 2>"$1.log"
}

# on_other RANKS NAME OPTION...
on_other() (
    ((${#vectors[@]} == 0)) || export "${vectors[@]}"
    if (($1 == 1)); then
        "$program" "${run[@]}" --device $device --threads "$threads" -o "$2.blif" "${@:3}" \
            >"$2.json" 2>"$2.log"
    else
        launch "$1" "$2" --device $device --threads 1 --transport $transport "${@:3}" &&
            [[ $(field "$2" ranks) == "$1" && $(field "$2" transport) == "$transport" ]]
    fi
)

failures=0
# expect STATUS NAME
expect() {
    if (($1 == 0)) && same_run "$2" cpu && [[ $(<"$2.json") =~ \"windows\":\ [1-9] ]]; then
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
    on_cpu cpu --epochs $epochs
    for ranks in "${@:2}"; do
        [[ $ranks == 1 || $features != *"MPI: no"* ]] || continue
        on_other "$ranks" "ranks-$ranks" --epochs $epochs
        expect $? "ranks-$ranks"
    done
}

for case in "${cases[@]}"; do
    compare "$case" 1
done
for n in "${!divided_cases[@]}"; do
    compare "${divided_cases[n]}" 1 $((n + 2))
done

on_cpu resumed --checkpoint run.h5 --epochs 1 &&
    on_other 1 resumed --checkpoint run.h5 --epochs $((epochs - 1)) &&
    on_cpu resumed --checkpoint run.h5 --epochs $epochs &&
    (($(field resumed resumed_epoch) == epochs - 1))
expect $? resumed
((failures == 0))
