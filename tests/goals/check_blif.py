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

import columnwise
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


def simulate(path, columns, every_row, gates):
    """The outputs' columns, and the circuit's size."""
    inputs, outputs, cells = read_blif(path)
    if len(inputs) != len(columns):
        raise ValueError(f"{path} has other inputs than the function")
    free = {"constant", "wire"} | ({"not"} if gates in FREE_INVERTERS else set())
    values = dict(zip(inputs, columns))
    levels, and_levels = dict.fromkeys(inputs, 0), dict.fromkeys(inputs, 0)
    counts, constants, ands = collections.Counter(), set(), 0
    for cell in cells:
        if cell.output in values:
            raise ValueError(f"{path}: {cell.output} has two drivers")
        values[cell.output] = apply(cell, [values[net] for net in cell.fanins], every_row)
        name = cell_name(cell)
        counts.update({name} - free)
        constants |= {cell.output} if name == "constant" else set()
        is_and = name in FREE_INVERTERS["aig"] and len(set(cell.fanins) - constants) == 2
        ands += is_and
        levels[cell.output] = max(map(levels.get, cell.fanins), default=0) + (name not in free)
        and_levels[cell.output] = max(map(and_levels.get, cell.fanins), default=0) + is_and
    return [values[net] for net in outputs], {
        "gates": sum(counts.values()), "cells": dict(counts),
        "in_set": set(counts) <= FREE_INVERTERS.get(gates, set(gates.split(","))),
        "depth": max(levels[net] for net in outputs),
        "ands": ands, "and_depth": max(and_levels[net] for net in outputs)}


def mean(amounts, weights):
    """Equal amounts are added first, since sums of fractions are slow."""
    totals = collections.Counter()
    for amount, weight in zip(amounts, weights):
        totals[amount] += weight
    return Fraction(sum(amount * weight for amount, weight in totals.items()), sum(weights) or 1)


def measure_errors(wanted, got, weights):
    errors = [abs(x - y) for x, y in zip(wanted, got)]
    relative = [error and Fraction(error, abs(y)) for error, y in zip(errors, wanted) if y]
    wrong = sum(error > 0 for error in errors)
    return {"rows": len(errors), "wrong_rows": wrong, "accuracy": 1 - wrong / len(errors),
            "rate": mean([error > 0 for error in errors], weights),
            "wce": max(errors), "mae": mean(errors, weights),
            "mse": mean([error * error for error in errors], weights),
            "mre": mean(relative, [weight for weight, y in zip(weights, wanted) if y]),
            "wcre": max(relative, default=0),
            "wrong_zeros": sum(error > 0 for error, y in zip(errors, wanted) if not y)}


def measure(path, function, gates="xaig", high_bit_first=False, signed=False, weights=None):
    """`weights` has one for each of the function's rows."""
    rows, bits = function.rows, function.outputs
    columns, found = simulate(path, transposed([x for x, _ in rows], function.inputs),
                              2 ** len(rows) - 1, gates)
    if len(columns) != bits:
        raise ValueError(f"{path} has other outputs than the function")

    def number(word):
        if high_bit_first:
            word = int(functions.to_bits(word, bits), 2)
        return word - (word >> bits - 1 << bits) * signed

    return found | measure_errors([number(y) for _, y in rows],
                                  list(map(number, transposed(columns, len(rows)))),
                                  weights or [1] * len(rows))


def measure_by_columns(path, spec, gates="xaig"):
    """For an adder or a multiplier with too many rows to list. It gives no relative errors."""
    inputs, wanted, every_row = columnwise.arithmetic(spec)
    got, found = simulate(path, inputs, every_row, gates)
    if len(got) != len(wanted):
        raise ValueError(f"{path} has other outputs than the function")
    return found | columnwise.measure_errors(wanted, got, every_row)


def misses(found, max_error="rate=0", max_gates=None, max_depth=None, **further_limits):
    bounds = (item.split("=") for item in max_error.split(","))
    limits = {metric: Fraction(bound.rstrip("%")) / (100 if "%" in bound else 1)
              for metric, bound in bounds}
    limits.update(gates=max_gates, depth=max_depth, **further_limits)
    missed = [key for key, limit in limits.items() if limit is not None and found[key] > limit]
    return missed + ([] if found["in_set"] else ["gate set"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("circuit")
    parser.add_argument("spec", help=functions.load.__doc__)
    parser.add_argument("--gates", default="xaig", help="xaig, aig, or a list such as and,or,not")
    parser.add_argument("--max-gates", type=int)
    parser.add_argument("--max-depth", type=int)
    parser.add_argument("--max-error", default="rate=0", help="a list such as wce=8,mre=5%%")
    parser.add_argument("--exact-zero", action="store_true")
    parser.add_argument("--weights", type=pathlib.Path, help="a file with a number for each row")
    parser.add_argument("--max-ands", type=int)
    parser.add_argument("--max-and-depth", type=int)
    parser.add_argument("--bit-order", choices=["low", "high"], default="low")
    parser.add_argument("--signed", action="store_true")
    options = parser.parse_args()
    weights = options.weights and list(map(Fraction, options.weights.read_text().split()))
    is_plain = not (weights or options.signed or options.bit_order == "high")
    if is_plain and columnwise.is_large(options.spec):
        found = measure_by_columns(options.circuit, options.spec, options.gates)
    else:
        found = measure(options.circuit, functions.load(options.spec), options.gates,
                        options.bit_order == "high", options.signed, weights)
    found["missed"] = misses(found, options.max_error, options.max_gates, options.max_depth,
                             ands=options.max_ands, and_depth=options.max_and_depth,
                             wrong_zeros=0 if options.exact_zero else None)
    print(json.dumps(found, default=float))
    return 1 if found["missed"] else 0


if __name__ == "__main__":
    sys.exit(main())
