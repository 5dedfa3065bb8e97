#!/usr/bin/env bash
# Usage: tests/cells/agree.sh PROGRAM cuda|cpu
# On LUTs and cells, the GPU or plain vector code must write the CPU's file and make the same number
# of moves: alone, on several ranks, and when a checkpoint moves between the two.
# Needs only the program and mpirun. Exits with 77 if cuda is asked for and absent.
set -uo pipefail
library=$(realpath "$(dirname "$0")/small.genlib")
program=$(realpath "${1:?usage: $0 PROGRAM cuda|cpu}")
# shellcheck source=tests/cluster/agreeing.sh
source "$(dirname "$0")/../cluster/agreeing.sh"
choose_other "${2-}"
cp "$library" .

# The GPU is quick, and the CPUs of its host are many, so it gets more walkers and longer runs.
if [[ $device == cuda ]]; then
    epochs=16 work=20000
    common=(--islands 16 --population 4)
else
    epochs=6 work=2000
    common=(--islands 5 --population 2 --tune "epoch_work=20000,cell_window_moves=3")
fi
common+=(--tune "cell_prelude=2,cell_work=$work")
busy='"two_input"'

compare "multiplier:4 --gates lut6" 1
compare "multiplier:3 --gates and,or,xor,andn,not,mux" 1
compare "multiplier:3 --gates and,not,maj --cost maj=1.5" 1
compare "adder:4 --gates lut4 --max-depth 4" 1
compare "adder:4 --library small.genlib --max-delay 12" 1
compare "adder:16 --library small.genlib" 1
compare "multiplier:3 --gates lut3" 1 2
compare "multiplier:10 --method netlist --gates lut4" 1 3
compare "multiplier:3 --library small.genlib" 1 4
compare_resumed
((failures == 0))
