"""Arithmetic on all rows at once. A number is a list of columns, low bit first, and a column is an
integer with one bit a row."""
import functools
import operator
from fractions import Fraction

import functions

LARGEST_LISTED_BITS = 10


def is_large(spec: str) -> bool:
    name, _, bits = spec.partition(":")
    return name in functions.ARITHMETIC and int(bits) > LARGEST_LISTED_BITS


def add(xs: list[int], ys: list[int], carry: int = 0) -> list[int]:
    total = []
    for x, y in zip(xs, ys):
        total.append(x ^ y ^ carry)
        carry = x & y | carry & (x ^ y)
    return total + [carry]


def input_column(position: int, inputs: int) -> int:
    column = (1 << 2 ** position) - 1 << 2 ** position
    for higher in range(position + 1, inputs):
        column |= column << 2 ** higher
    return column


def arithmetic(spec: str) -> tuple[list[int], list[int], int]:
    """The inputs, the outputs, and the column of all rows."""
    name, bits = spec.split(":")[0], int(spec.split(":")[1])
    inputs = [input_column(position, 2 * bits) for position in range(2 * bits)]
    product = [0] * bits
    for shift, b in enumerate(inputs[bits:] if name == "multiplier" else []):
        product[shift:] = add(product[shift:], [a & b for a in inputs[:bits]])
    outputs = product if name == "multiplier" else add(inputs[:bits], inputs[bits:])
    return inputs, outputs, (1 << 4 ** bits) - 1


def count(rows: int) -> int:
    return bin(rows).count("1")


def measure_errors(wanted: list[int], got: list[int], every_row: int) -> dict[str, object]:
    *difference, at_least = add(got, [y ^ every_row for y in wanted], every_row)
    less = at_least ^ every_row
    errors = add([bit ^ less for bit in difference], [0] * len(got), less)
    worst, worst_rows = 0, every_row
    for bit in reversed(errors):
        worst = 2 * worst + bool(bit & worst_rows)
        worst_rows = bit & worst_rows or worst_rows
    rows, wrong = count(every_row), functools.reduce(operator.or_, errors)
    return {"rows": rows, "wrong_rows": count(wrong), "rate": Fraction(count(wrong), rows),
            "wce": worst,
            "mae": Fraction(sum(count(bit) << i for i, bit in enumerate(errors)), rows),
            "wrong_zeros": count(wrong & ~functools.reduce(operator.or_, wanted))}
