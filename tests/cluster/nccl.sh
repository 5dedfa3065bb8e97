#!/usr/bin/env bash
# Usage: tests/cluster/nccl.sh PROGRAM
# 1, 2 and 4 ranks on one GPU, over NCCL and over MPI, must write the CPU's circuit, and so must a
# run that mixes the two, and one whose checkpoint moves between the back ends. NCCL must connect
# no pair after the start. Exits with 77 if there is no GPU.
set -uo pipefail
program=$(realpath "${1:?usage: $0 PROGRAM}")
# shellcheck source=tests/cluster/launching.sh
source "$(dirname "$0")/launching.sh"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit

epochs=48
run=(run multiplier:4 --seed 5 --islands 11 --population 3 --migration-interval 2
    --selection-interval 3 --json --quiet)
failures=0

# expect NAME DEVICE TRANSPORT
expect() {
    if same_run "$1" cpu && [[ $(field "$1" device) == "$2" && $(field "$1" transport) == "$3" ]] &&
        (($(field "$1" ranks) == 1 || $(field "$1" bytes_sent) > 0)); then
        echo "ok      $1: $(field "$1" gates) gates, $(field "$1" bytes_sent) bytes sent, at $SECONDS s"
    else
        echo "FAILED  $1"
        tail -n 20 "$1.json" "$1.log"
        failures=$((failures + 1))
    fi
}

# connected NAME: the pairs of ranks that NCCL's logs say it connected for sends, as in "0>1 1>0".
connected() {
    sed -nE 's/.*\/1 : ([0-9]+)\[[0-9a-f]+\] -> ([0-9]+)\[[0-9a-f]+\] \[send\].*/\1>\2/p' \
        "$1".nccl.* | sort -u | paste -sd ' '
}

# check_pairs NAME PAIRS: 4 ranks with --transport auto connect these before the first epoch, and
# a whole run connects no others.
check_pairs() {
    local name
    NCCL_DEBUG=INFO NCCL_DEBUG_FILE=$1-start.nccl.%p launch 4 "$1-start" --device cuda --epochs 0
    NCCL_DEBUG=INFO NCCL_DEBUG_FILE=$1.nccl.%p launch 4 "$1" --device cuda --epochs $epochs
    expect "$1" cuda nccl
    for name in "$1-start" "$1"; do
        if [[ $(connected "$name") == "$2" ]]; then
            echo "ok      $name: connected $2"
        else
            echo "FAILED  $name: connected '$(connected "$name")' and not '$2'"
            failures=$((failures + 1))
        fi
    done
}

if ! "$program" run adder:1 --epochs 0 --device auto --json >probe.json 2>probe.log; then
    cat probe.log
    exit 1
elif [[ $(field probe device) != cuda ]]; then
    echo "skipped: no GPU"
    exit 77
fi
"$program" "${run[@]}" --device cpu --epochs $epochs -o cpu.blif >cpu.json || exit

transports=(nccl mpi)
if ! launch 1 nccl-1 --device cuda --transport nccl --epochs $epochs &&
    [[ $(<nccl-1.log) == *"built without NCCL"* ]]; then
    transports=(mpi)
else
    expect nccl-1 cuda nccl
fi
launch 1 mpi-1 --device cuda --transport mpi --epochs $epochs
expect mpi-1 cuda none
for ranks in 2 4; do
    for transport in "${transports[@]}"; do
        launch $ranks "$transport-$ranks" --device cuda --transport "$transport" --epochs $epochs
        expect "$transport-$ranks" cuda "$transport"
    done
done

if [[ ${transports[0]} == nccl ]]; then
    check_pairs auto "0>1 0>2 0>3 1>0 1>2 1>3 2>0 2>1 2>3 3>0 3>1 3>2"
    EVOGATE_NCCL_REACH=1 check_pairs mixed "0>1 0>3 1>0 1>2 2>1 2>3 3>0 3>2"
fi

# The second leg also shows that ranks which share a GPU choose MPI by themselves.
launch 1 moved --device cpu --checkpoint moved.h5 --epochs 7 &&
    launch 2 moved --device cuda --checkpoint moved.h5 --epochs 29 &&
    [[ $(field moved transport) == mpi && $(field moved resumed_epoch) == 7 ]] &&
    launch 1 moved --device cpu --checkpoint moved.h5 --epochs $epochs
expect moved cpu none

((failures == 0)) || exit 1
if ((${#transports[@]} == 1)); then
    echo "skipped: this build has no NCCL"
    exit 77
fi
