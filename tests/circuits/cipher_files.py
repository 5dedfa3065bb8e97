"""Evaluators for the cryptographers' formats that share nothing with evogate.

A value is an integer with one bit for each test vector."""
import re
from collections.abc import Callable

GATES: dict[str, Callable[..., int]] = {
    "XOR": lambda a, b: a ^ b, "XNOR": lambda a, b: ~(a ^ b), "AND": lambda a, b: a & b,
    "NAND": lambda a, b: ~(a & b), "OR": lambda a, b: a | b, "NOR": lambda a, b: ~(a | b),
    "NOT": lambda a: ~a, "INV": lambda a: ~a, "EQUAL": lambda a: a}


def slp_names(text: str, key: str) -> list[str]:
    names = []
    for word in re.findall(f"^{key}:(.*)", text, re.M)[0].split():
        span = re.fullmatch(r"(.*?)(\d+):\1(\d+)", word)
        names += ([f"{span[1]}{k}" for k in range(int(span[2]), int(span[3]) + 1)] if span
                  else [word])
    return names


def slp_gates(text: str) -> list[list[str]]:
    body = text.split("\nbegin SLP\n")[1].split("end SLP")[0]
    return [line.split() for line in body.splitlines()]


def run_slp(text: str, inputs: list[int]) -> list[int]:
    values = {"0": 0, "1": -1, **dict(zip(slp_names(text, "Inputs"), inputs, strict=True))}
    declared = slp_names(text, "Internal") + slp_names(text, "Outputs")
    for gate, output, *operands in slp_gates(text):
        assert output in declared and output not in values
        values[output] = GATES[gate](*(values[name] for name in operands))
    return [values[name] for name in slp_names(text, "Outputs")]


def slp_depth(text: str) -> int:
    depths: dict[str, int] = {}
    for gate, output, *operands in slp_gates(text):
        depths[output] = max(depths.get(name, 0) for name in operands) + (gate != "EQUAL")
    return max(depths.values())


def run_bristol(text: str, inputs: list[int]) -> list[int]:
    sizes, input_widths, output_widths, *gates = filter(None, map(str.split, text.splitlines()))
    assert len(gates) == int(sizes[0]) and sum(map(int, input_widths[1:])) == len(inputs)
    values = dict(enumerate(inputs))
    for _, _, *operands, output, gate in gates:
        assert int(output) not in values and gate in ("XOR", "AND", "INV")
        values[int(output)] = GATES[gate](*(values[int(wire)] for wire in operands))
    assert len(values) == int(sizes[1])
    return [values[wire] for wire in range(len(values))][-sum(map(int, output_widths[1:])):]
