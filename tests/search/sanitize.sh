#!/usr/bin/env bash
# Usage: tests/search/sanitize.sh PROGRAM
# Runs every kernel under compute-sanitizer's memcheck and racecheck. Exits with 77 if there is no GPU
# or no such tool.
set -uo pipefail
program=$(realpath "${1:?usage: $0 PROGRAM}")
if ! command -v compute-sanitizer >/dev/null ||
    ! "$program" run adder:1 --epochs 0 --json 2>/dev/null | grep -q '"cuda"'; then
    echo "skipped: no GPU or no compute-sanitizer"
    exit 77
fi

cases=(
    "adder:6"
    "multiplier:3 --gates aig"
    "multiplier:5 --start expansion"
    "multiplier:6 --start expansion"
    "multiplier:4 --start expansion --max-depth 30 --tune sweep_gates=1,first_sweep_pulse=2"
    "adder:2 --gates nand --max-depth 9"
    "multiplier:4 --max-error mae=3"
    "multiplier:4 --max-error wce=5 --max-depth 20"
    "multiplier:7 --max-error mae=30,mre=9% --exact-zero --tune screen_blocks=2"
    "present --gates and,xor,xnor --max-ands 6 --max-and-depth 3"
)
# Their first epochs are SAT sweeping, on the host, and then windows.
wide_cases=(
    "adder:16 --gates aig"
    "multiplier:5 --method netlist"
    "adder:16 --gates aig --max-depth input"
    "majority:31 --max-depth input --tune least_window_inputs=12,window_inputs=12,window_gates=200"
)
library=$(realpath "$(dirname "$0")/../cells/small.genlib")
mapped_cases=(
    "multiplier:3 --gates lut3"
    "multiplier:3 --gates and,xor,not,mux"
    "multiplier:5 --gates lut6 --max-depth 9"
    "multiplier:4 --library $library --max-delay 30"
)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
printf '%s\n' 110101 011110 101011 111100 010111 111111 >"$folder/small.matrix"
linear_cases=("$folder/small.matrix" "$folder/small.matrix --max-depth 4")
brief_windows=window_passes=2,window_work=1000,crowded_window_work=30000

# sanitize TOOL EPOCHS CASE [PATTERN]
# The result must match the pattern.
sanitize() {
    local arguments report
    read -ra arguments <<<"$3"
    if report=$(compute-sanitizer --tool "$1" --error-exitcode 1 --print-limit 10 "$program" run \
        "${arguments[@]}" --device cuda --islands 6 --population 2 --epochs "$2" \
        --selection-interval 1 --migration-interval 1 --json --quiet 2>&1) &&
        ! grep -q 'Race reported' <<<"$report" && [[ $report =~ ${4-.} ]]; then
        echo "ok      $1 $3: $(grep -o 'SUMMARY.*' <<<"$report")"
    else
        printf 'FAILED  %s %s\n%s\n' "$1" "$3" "$(grep '^=====' <<<"$report")"
        return 1
    fi
}

runs=()
# begin MEMCHECK_EPOCHS RACECHECK_EPOCHS CASE [PATTERN]
begin() {
    sanitize memcheck "$1" "${@:3}" &
    runs+=($!)
    sanitize racecheck "$2" "${@:3}" &
    runs+=($!)
}

for case in "${cases[@]}"; do
    begin 3 1 "$case"
done
for case in "${wide_cases[@]}"; do
    begin 3 3 "$case --tune $brief_windows" '"windows": [1-9]'
done
for case in "${mapped_cases[@]}"; do
    begin 1 1 "$case --tune cell_prelude=0,cell_work=3000" '"moves": [1-9]'
done
for case in "${linear_cases[@]}"; do
    begin 1 1 "$case --tune linear_work=1" '"moves": [1-9]'
done
failures=0
for run in "${runs[@]}"; do
    wait "$run" || failures=$((failures + 1))
done
((failures == 0))
