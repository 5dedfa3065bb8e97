#!/usr/bin/env bash
# Usage: tests/search/agree.sh PROGRAM cuda|cpu
# The GPU, or plain vector code on two threads, must write the circuit of one CPU thread and make
# the same number of moves, which depends on every island. Exits with 77 if cuda is asked for and
# absent.
set -uo pipefail
program=$(realpath "${1:?usage: $0 PROGRAM cuda|cpu}")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit

# The GPU is quick, and the CPUs of its host are many, so it gets longer runs.
case ${2-} in
cuda) other=("$program" run --device cuda) epochs=80 threads=$(nproc) ;;
cpu)
    other=(env EVOGATE_VECTORS=portable "$program" run --device cpu --threads 2)
    epochs=6 threads=1
    ;;
*) exit 2 ;;
esac
if [[ $2 == cuda ]] && ! "$program" run adder:1 --epochs 0 --json 2>/dev/null | grep -q '"cuda"'; then
    echo "skipped: no GPU"
    exit 77
fi

"$program" convert multiplier:6 multiplier.blif || exit
echo "inputs 0-2
0 0.5 0.25 0.1 0.1 0.04 0.009 0.001" >weights.txt
cases=(
    "adder:3"                                    # samples of under 256 rows
    "adder:4 --gates aig"                        #
    "multiplier:5"                               # under 1,024
    "multiplier:5 --gates aig"                   #
    "multiplier:6 --start expansion"             # over 1,024, in global memory
    "multiplier:6 --start expansion --gates aig" #
    "multiplier:6 --from multiplier.blif --start circuit"
    "adder:8 --start nothing"
    "multiplier:4 --population 13"               # more than a GPU block holds
    "multiplier:8 --start expansion"             # with the bookkeeping in global memory too
    "multiplier:5 --start expansion --gates aig --islands 24 --tune sweep_gates=1,epoch_work=20000"
    "multiplier:5 --start expansion --max-depth 30"
    "adder:6 --sample 600"
    "adder:3 --gates nand"
    "adder:5 --max-depth 6"
    "multiplier:4 --max-error wce=5 --signed"
    "multiplier:6 --from multiplier.blif --max-error mae=9"
    "adder:4 --max-error rate=0.1"
    "multiplier:4 --max-error wce=12,rate=0.3"
    "multiplier:6 --from multiplier.blif --max-error wce=40,mae=9,rate=0.7"
    "multiplier:6 --max-error mse=200,mre=5%"
    "multiplier:4 --max-error wcre=30% --exact-zero --signed"
    "multiplier:6 --max-error wce=90,mae=9,mse=300,mre=8%,wcre=1,rate=0.9 --exact-zero --weights weights.txt"
    "multiplier:4 --max-error rate=0.1 --weights weights.txt"
    "multiplier:4 --max-error mre=20%,wcre=70% --pareto front"
    "multiplier:7 --max-error wce=100 --tune screen_blocks=2"
    "multiplier:7 --max-error mae=30,mre=9% --tune screen_blocks=2 --max-depth 40"
    "des:4 --gates and,xor,xnor --max-ands 24 --max-and-depth 6"
    "present --gates and,or,xor,not --cost xor=0.01"
)

# Prints the circuit and the count of moves.
outcome() {
    [[ $* == *--population* ]] || set -- "$@" --population 2
    [[ $* == *--islands* ]] || set -- "$@" --islands 6
    "$@" --seed 7 --epochs "$epochs" --selection-interval 2 \
        --migration-interval 3 --json --quiet 2>&1 |
        grep -oE '"(moves|circuit)": ("([^"\\]|\\.)*"|[0-9]+)'
}

failures=0
for case in "${cases[@]}"; do
    read -ra arguments <<<"$case"
    expected=$(outcome "$program" run --device cpu --threads "$threads" "${arguments[@]}")
    actual=$(outcome "${other[@]}" "${arguments[@]}")
    if [[ $expected == *'"moves"'* && $actual == "$expected" ]]; then
        echo "ok      $case"
    else
        echo "FAILED  $case: ${actual:0:200}"
        failures=$((failures + 1))
    fi
done
((failures == 0))
