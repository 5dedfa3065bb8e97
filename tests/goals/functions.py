#!/usr/bin/env python3
"""The functions that circuits are checked against, as rows of two numbers: inputs and outputs,
each with its first port as the low bit. As a program it prints random rows for evogate to read."""
import argparse
import pathlib
import random
from dataclasses import dataclass

ARITHMETIC = {"adder": (lambda a, b: a + b, lambda bits: bits + 1),
              "multiplier": (lambda a, b: a * b, lambda bits: 2 * bits)}


@dataclass
class Function:
    inputs: int
    outputs: int
    rows: list

    def text(self):
        return "".join(f"{to_bits(x, self.inputs)} {to_bits(y, self.outputs)}\n"
                       for x, y in self.rows)


def to_bits(number, width):
    return f"{number:0{width}b}"[::-1]


def from_bits(bits):
    return int("".join(bits)[::-1], 2)


def arithmetic(spec, count=None, seed=0):
    """Every row, or `count` random ones."""
    name, bits = spec.split(":")
    (operation, width), bits = ARITHMETIC[name], int(bits)
    draw = random.Random(seed).getrandbits
    points = range(4 ** bits) if count is None else [draw(2 * bits) for _ in range(count)]
    return Function(2 * bits, width(bits),
                    [(x, operation(x % 2 ** bits, x >> bits)) for x in points])


def load(spec):
    """adder:N, multiplier:N, sbox:HEX,HEX,..., a binary .truth file, or a file of bit rows."""
    name, _, argument = spec.partition(":")
    if name in ARITHMETIC:
        return arithmetic(spec)
    if name == "sbox":
        values = [int(value, 16) for value in argument.split(",")]
        return Function((len(values) - 1).bit_length(), max(values).bit_length(),
                        list(enumerate(values)))
    lines = [line.split() for line in pathlib.Path(spec).read_text().splitlines()
             if line.strip() and not line.startswith("#")]
    if spec.endswith(".truth"):
        values = [from_bits(bits) for bits in zip(*(line[0][::-1] for line in lines))]
        return Function((len(values) - 1).bit_length(), len(lines), list(enumerate(values)))
    return Function(len(lines[0][0]), len(lines[0][1]),
                    [(from_bits(x), from_bits(y)) for x, y in lines])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec", help="adder:N or multiplier:N")
    parser.add_argument("rows", type=int)
    parser.add_argument("seed", type=int)
    options = parser.parse_args()
    print(arithmetic(options.spec, options.rows, options.seed).text(), end="")
