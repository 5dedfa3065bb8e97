#!/usr/bin/env bash
# Usage: tests/circuits/lop3.sh PROGRAM TABLE [OPTION]...
# Writes CUDA with `PROGRAM run TABLE OPTION...`, and runs it on a GPU against the table's rows. The
# machine code may hold no more LOP3s than the result has gates. Exits with 77 if there is no GPU.
set -euo pipefail
program=${1:?usage: $0 PROGRAM TABLE [OPTION]...} table=${2:?name a table}
shift 2
(($#)) || set -- --gates lut3 --time 10
here=$(dirname "$0")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

if ! command -v nvcc >/dev/null || ! command -v cuobjdump >/dev/null ||
    ! nvidia-smi -L >/dev/null 2>&1; then
    echo "skipped: needs nvcc, cuobjdump and a GPU"
    exit 77
fi

"$program" convert "$table" "$folder/rows.bits"
"$program" run "$table" "$@" --quiet --json --name circuit -o "$folder/circuit.cuh" >"$folder/result"
claimed=$(grep -o '"gates": [0-9]*' "$folder/result" | head -n 1 | tr -dc 0-9)

nvcc -arch=native -include "$folder/circuit.cuh" -o "$folder/driver" "$here/lop3_driver.cu"
"$folder/driver" <"$folder/rows.bits"
found=$(cuobjdump -sass "$folder/driver" | grep -cw 'LOP3\.LUT' || true)
echo "$table: $found LOP3s in the machine code, $claimed claimed"
((found <= claimed))
