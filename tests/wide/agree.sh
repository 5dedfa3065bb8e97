#!/usr/bin/env bash
# Usage: tests/wide/agree_cuda.sh PROGRAM
# On netlists with no table, the GPU must write the CPU's circuit and make the same number of moves.
# Needs nothing but the program. Exits with 77 if there is no GPU.
set -uo pipefail
program=$(realpath "${1:?usage: $0 PROGRAM}")
if [[ $("$program" run adder:1 --epochs 0 --json 2>/dev/null) != *'"cuda"'* ]]; then
    echo "skipped: no GPU"
    exit 77
fi

cases=(
    "multiplier:16 --gates aig"
    "multiplier:16 --gates aig --max-depth input"
    "multiplier:16 --gates aig --islands 132 --population 8"
    "multiplier:20"
    "majority:63"
    "adder:32 --gates nand"
    "adder:32 --cost and=1,xor=0.01 --max-depth input"
)

# Prints the count of moves and the circuit.
outcome() {
    local result
    [[ $* == *--islands* ]] || set -- "$@" --islands 16 --population 4
    result=$("$program" run "$@" --seed 7 --epochs 12 --json --quiet) &&
        [[ $result =~ \"moves\":\ [0-9]+ ]] && echo "${BASH_REMATCH[0]} ${result#*\"circuit\"}"
}

failures=0
for case in "${cases[@]}"; do
    read -ra arguments <<<"$case"
    if expected=$(outcome "${arguments[@]}" --device cpu) &&
        actual=$(outcome "${arguments[@]}" --device cuda) && [[ $actual == "$expected" ]]; then
        echo "ok      $case"
    else
        echo "FAILED  $case"
        failures=$((failures + 1))
    fi
done
((failures == 0))
