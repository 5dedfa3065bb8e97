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
    "multiplier:6 --start expansion"
    "adder:2 --gates nand --max-depth 9"
    "multiplier:4 --max-error mae=3"
)
failures=0
for tool in memcheck racecheck; do
    for case in "${cases[@]}"; do
        read -ra arguments <<<"$case"
        if report=$(compute-sanitizer --tool "$tool" --error-exitcode 1 --print-limit 6 "$program" run \
            "${arguments[@]}" --device cuda --islands 6 --population 2 --epochs 2 \
            --selection-interval 1 --migration-interval 1 --quiet 2>&1); then
            echo "ok      $tool $case: $(grep -o 'SUMMARY.*' <<<"$report")"
        else
            echo "FAILED  $tool $case"
            grep '^=====' <<<"$report"
            failures=$((failures + 1))
        fi
    done
done
((failures == 0))
