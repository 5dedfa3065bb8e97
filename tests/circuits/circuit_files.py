"""Runs evogate and the outside tools, and evaluates ASCII AIGER without either."""
import os
import shutil
import subprocess
import sys

from evogate_tool import ABC


def require(*tools):
    for tool in tools:
        if not shutil.which(tool):
            print(f"skipped: {tool} is not installed")
            sys.exit(77)


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300)
    assert done.returncode == 0, f"{command}: {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def evogate(*arguments):
    return run(os.environ["EVOGATE"], *arguments)


def write(path, text):
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def read(path):
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


def assert_equivalent(first, second):
    """By position. ABC's exit status says nothing, so its words decide."""
    said = run(ABC, "-q", f"cec -n {first} {second}")
    assert "Networks are equivalent" in said, f"{first} and {second}: {said}"


def input_columns(count):
    """Each input's value on every row, as a number with one bit a row."""
    return [sum((row >> k & 1) << row for row in range(1 << count)) for k in range(count)]


class Aag:
    """A file whose gates are in order."""

    def __init__(self, path):
        lines = read(path).split("\nc\n")[0].splitlines()
        _, inputs, _, outputs, ands = map(int, lines[0].split()[1:6])
        numbers = [[int(n) for n in line.split()] for line in lines[1:1 + inputs + outputs + ands]]
        self.inputs = [row[0] for row in numbers[:inputs]]
        self.outputs = [row[0] for row in numbers[inputs:inputs + outputs]]
        self.gates = numbers[inputs + outputs:]
        symbols = dict(line.split(" ", 1) for line in lines[1 + len(numbers):] if line != "c")
        self.input_names = [symbols.get(f"i{k}") for k in range(inputs)]
        self.output_names = [symbols.get(f"o{k}") for k in range(outputs)]

    def evaluate(self, columns):
        ones = (1 << (1 << len(columns))) - 1
        values = {0: 0, **dict(zip(self.inputs, columns))}

        def value(literal):
            return values[literal & ~1] ^ (ones if literal & 1 else 0)

        for own, a, b in self.gates:
            values[own] = value(a) & value(b)
        return [value(literal) for literal in self.outputs]
