#!/usr/bin/env bash
# Usage: tests/linear/agree.sh PROGRAM cuda|cpu
# On linear maps, the GPU or plain vector code must write the CPU's file and make the same number
# of moves: alone, on several ranks, and when a checkpoint moves between the two.
# Needs only the program and mpirun. Exits with 77 if cuda is asked for and absent.
set -uo pipefail
program=$(realpath "${1:?usage: $0 PROGRAM cuda|cpu}")
# shellcheck source=tests/cluster/agreeing.sh
source "$(dirname "$0")/../cluster/agreeing.sh"
choose_other "${2-}"

# matrix ROWS COLUMNS ODDS: writes ROWSxCOLUMNS.matrix, with about one entry in ODDS set.
matrix() {
    local row column line state=$1
    for ((row = 0; row < $1; row++)); do
        line=
        for ((column = 0; column < $2; column++)); do
            state=$(((state * 48271 + 1) % 2147483647))
            line+=$(((state >> 8) % $3 == 0))
        done
        echo "$line"
    done >"$1x$2.matrix"
}
matrix 20 20 2
matrix 40 9 3
matrix 12 128 16
matrix 96 96 2

# The GPU is quick, and the CPUs of its host are many, so it gets more walkers and longer runs.
if [[ $device == cuda ]]; then
    epochs=12 work=2000000
    common=(--islands 16 --population 4)
else
    epochs=6 work=1
    common=(--islands 5 --population 2)
fi
common+=(--tune "linear_cycle=3,linear_work=$work,linear_selection=128,linear_tries=2")
busy='"method": *"linear"'

compare "40x9.matrix --gates xor" 1
compare "12x128.matrix" 1
# Too large for a GPU's shared memory.
[[ $device != cuda ]] || compare "96x96.matrix --tune linear_round=1" 1
compare "20x20.matrix --max-depth 4" 1 2
compare "20x20.matrix --gates xor" 1 3
compare_resumed
((failures == 0))
