#!/usr/bin/env python3
"""Measures a BLIF circuit of two-input cells against a function, with none of evogate's code.
Prints one JSON object. The exit status is 1 if the circuit misses a goal; unless --max-error says
otherwise, it must be right on every row."""
import argparse
import collections
import json
import pathlib
import re
import sys
from fractions import Fraction

import functions

# A cell's values with its first input as the low bit of the row.
CELL_NAMES = {"0": "constant", "1": "constant", "01": "wire", "10": "not",
              "0001": "and", "0111": "or", "0110": "xor", "1110": "nand", "1000": "nor",
              "1001": "xnor", "0100": "andn", "0010": "andn", "1101": "orn", "1011": "orn"}
FREE_INVERTERS = {"aig": {"and", "or", "nand", "nor", "andn", "orn"}}
FREE_INVERTERS["xaig"] = FREE_INVERTERS["aig"] | {"xor", "xnor"}

Cell = collections.namedtuple("Cell", "fanins output cubes")


def read_blif(path):
    """The inputs, the outputs and the cells, which must come in order."""
    text = re.sub(r"#.*", "", pathlib.Path(path).read_text(encoding="utf-8")).replace("\\\n", " ")
    ports, cells = {".inputs": [], ".outputs": []}, []
    for first, *rest in filter(None, map(str.split, text.split("\n"))):
        if first in ports:
            ports[first] += rest
        elif first == ".names":
            cells.append(Cell(rest[:-1], rest[-1], []))
        elif not first.startswith("."):
            cells[-1].cubes.append((first, rest[0]) if rest else ("", first))
        elif first not in (".model", ".end"):
            raise ValueError(f"{path}: {first} is not supported")
    return ports[".inputs"], ports[".outputs"], cells


def apply(cell, operands, every_row):
    """Each operand is a number with one bit a row."""
    covered = 0
    for cube, _ in cell.cubes:
        rows = every_row
        for symbol, operand in zip(cube, operands):
            rows &= {"0": ~operand, "1": operand, "-": every_row}[symbol]
        covered |= rows
    return covered ^ every_row if cell.cubes and cell.cubes[0][1] == "0" else covered


def cell_name(cell):
    rows = 2 ** len(cell.fanins)
    values = apply(cell, transposed(range(rows), len(cell.fanins)), 2 ** rows - 1)
    return CELL_NAMES.get(functions.to_bits(values, rows), "other")


def transposed(numbers, width):
    columns = zip(*(functions.to_bits(number, width) for number in numbers))
    return [functions.from_bits(column) for column in columns][:width]


def measure(path, function, gates="xaig", high_bit_first=False, signed=False):
    inputs, outputs, cells = read_blif(path)
    if (len(inputs), len(outputs)) != (function.inputs, function.outputs):
        raise ValueError(f"{path} has other ports than the function")
    free = {"constant", "wire"} | ({"not"} if gates in FREE_INVERTERS else set())
    values = dict(zip(inputs, transposed([x for x, _ in function.rows], len(inputs))))
    levels = dict.fromkeys(inputs, 0)
    counts = collections.Counter()
    for cell in cells:
        if cell.output in values:
            raise ValueError(f"{path}: {cell.output} has two drivers")
        values[cell.output] = apply(cell, [values[net] for net in cell.fanins],
                                    2 ** len(function.rows) - 1)
        name = cell_name(cell)
        counts.update({name} - free)
        levels[cell.output] = max(map(levels.get, cell.fanins), default=0) + (name not in free)

    def number(word):
        if high_bit_first:
            word = int(functions.to_bits(word, len(outputs)), 2)
        return word - (word >> len(outputs) - 1 << len(outputs)) * signed

    got = transposed([values[net] for net in outputs], len(function.rows))
    errors = [abs(number(word) - number(y)) for word, (_, y) in zip(got, function.rows)]
    wrong = sum(error > 0 for error in errors)
    return {"gates": sum(counts.values()), "cells": dict(counts),
            "in_set": set(counts) <= FREE_INVERTERS.get(gates, set(gates.split(","))),
            "depth": max(levels[net] for net in outputs), "rows": len(errors), "wrong_rows": wrong,
            "wce": max(errors), "mae": Fraction(sum(errors), len(errors)),
            "rate": Fraction(wrong, len(errors)), "accuracy": 1 - wrong / len(errors)}


def misses(found, max_error="rate=0", max_gates=None, max_depth=None):
    bounds = (item.split("=") for item in max_error.split(","))
    limits = {metric: Fraction(bound) for metric, bound in bounds}
    limits.update(gates=max_gates, depth=max_depth)
    missed = [key for key, limit in limits.items() if limit is not None and found[key] > limit]
    return missed + ([] if found["in_set"] else ["gate set"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("circuit")
    parser.add_argument("spec", help=functions.load.__doc__)
    parser.add_argument("--gates", default="xaig", help="xaig, aig, or a list such as and,or,not")
    parser.add_argument("--max-gates", type=int)
    parser.add_argument("--max-depth", type=int)
    parser.add_argument("--max-error", default="rate=0", help="a list of wce=N, mae=X and rate=P")
    parser.add_argument("--bit-order", choices=["low", "high"], default="low")
    parser.add_argument("--signed", action="store_true")
    options = parser.parse_args()
    found = measure(options.circuit, functions.load(options.spec), options.gates,
                    options.bit_order == "high", options.signed)
    found["missed"] = misses(found, options.max_error, options.max_gates, options.max_depth)
    print(json.dumps(found, default=float))
    return 1 if found["missed"] else 0


if __name__ == "__main__":
    sys.exit(main())
