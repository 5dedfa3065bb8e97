#!/usr/bin/env bash
# Usage: tests/wide/agree.sh PROGRAM cuda|cpu
# On netlists with no table, the GPU or plain vector code must write the CPU's file and make the
# same number of moves: alone, on several ranks, and when a checkpoint moves between the two.
# Needs only the program and mpirun. Exits with 77 if cuda is asked for and absent.
set -uo pipefail
program=$(realpath "${1:?usage: $0 PROGRAM cuda|cpu}")
# shellcheck source=tests/cluster/agreeing.sh
source "$(dirname "$0")/../cluster/agreeing.sh"
choose_other "${2-}"
busy='"windows": [1-9]'

# Ranks share these out, so they have many small parts.
divided="multiplier:12 --method netlist --tune window_part_gates=150,part_gates=100"
divided_cases=("$divided --gates aig" "$divided --gates xaig" "$divided --max-depth input")

# The GPU is quick, and the CPUs of its host are many, so it gets more and longer runs.
case $device in
cuda)
    epochs=12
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
    epochs=5
    common=(--islands 5 --population 2 --tune "part_work=1000,least_part_work=1000"
        --tune "window_passes=2,window_work=500,crowded_window_work=10000")
    cases=()
    ;;
esac

for case in "${cases[@]}"; do
    compare "$case" 1
done
for n in "${!divided_cases[@]}"; do
    compare "${divided_cases[n]}" 1 $((n + 2))
done

compare_resumed
((failures == 0))
