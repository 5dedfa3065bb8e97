"""The tool named on the command line must read what evogate writes and find the same function."""
import json
import os
import random
import re
import string
import sys
import tempfile
from dataclasses import dataclass
from xml.etree import ElementTree

from circuit_files import (ABC, Aag, assert_equivalent, evogate, input_columns, read, require, run,
                           write)

INPUTS = 6
ROWS = 1 << INPUTS
ONES = (1 << ROWS) - 1
AWKWARD = r"""<script> =1+1 */ /* // wire module input assign and logic same same same_2 n9 n20
    net1_30 x0 y1 0 1 1'b0 a\ ??/ größe -> .names .end $true $false $undef INPUT OUTPUT(x) vdd gnd
    INORDER OUTORDER &amp; \N %s%n `define in out word v[0] v[1] v[3] v w[2] w[1] u[4] u[5] s[0]
    t[7] wire[0] wire[1] k[01] (* *) a(*b a[""".split() + ["a b", "a c", "a\td", "x" * 300]
PUNCTUATED = [form.format(mark) for mark in string.punctuation for form in ("{}", "p{}q", "{}r")]
# The file's name goes into the comment that says how it was made.
SOURCE = "*/ source\nsynthesis translate_off\n.end\n`error \\\n??/\n"


@dataclass
class Specimen:
    source: str
    outputs: list
    names: list
    options: tuple = ()

    def to(self, path):
        evogate("convert", self.source, path, "--name", "c", *self.options)
        return path


def typed_specimen(seed, *options):
    """Gates of every type, some with constant or equal operands, in trees that can be merged."""
    rng = random.Random(seed)
    values = {"zero": 0, "one": ONES, **dict(zip("abcdef", input_columns(INPUTS)))}
    lines = [".names zero", ".names one", "1"]
    for k in range(60):
        a, b = list(values)[-1], rng.choice(list(values)[:8 if k % 4 else None])
        table = (8, 8, 8, 7, 14, 14, 14, 1, 6, 6, 6, 9, 2, 11, 5, 6)[k % 16]
        rows = [row for row in range(4) if table >> row & 1]
        lines += [f".names {a} {b} g{k}"] + [f"{row & 1}{row >> 1} 1" for row in rows]
        values[f"g{k}"] = sum((values[a] ^ (0 if row & 1 else ONES))
                              & (values[b] ^ (0 if row & 2 else ONES)) for row in rows)
    sources = [f"g{k}" for k in range(3, 60, 4)] + ["zero", "one", "c", "g59"]
    names = [f"o{k}" for k in range(len(sources))]
    lines += [f".names {source} {name}\n1 1" for source, name in zip(sources, names)]
    write(f"typed{seed}.blif", "\n".join(
        [".model m", ".inputs a b c d e f", ".outputs " + " ".join(names), *lines, ".end\n"]))
    return Specimen(f"typed{seed}.blif", [values[source] for source in sources],
                    list("abcdef") + names, options)


def named_specimen(seed, names, *options):
    """Inverted edges; constant, wire, inverted and repeated outputs; outputs that gates read."""
    rng = random.Random(seed)
    gates = [(2 * node, 2 * node - 1 if (node + seed) % 3 else 4, rng.randrange(2, 14))
             for node in range(INPUTS + 1, INPUTS + 1 + len(names))]  # short chains, for dot's sake
    outputs = ([0, 1, 2, 5, 14, 14, 15] + [gate[0] + rng.randrange(2) for gate in gates[1:]])
    outputs = outputs[:len(names) - INPUTS]
    lines = [f"aag {INPUTS + len(gates)} {INPUTS} 0 {len(outputs)} {len(gates)}"]
    lines += [str(2 * k + 2) for k in range(INPUTS)] + [str(literal) for literal in outputs]
    lines += ["%d %d %d" % gate for gate in gates]
    lines += [f"i{k} {name}" for k, name in enumerate(names[:INPUTS]) if name]
    lines += [f"o{k} {name}" for k, name in enumerate(names[INPUTS:]) if name]
    path = f"{SOURCE}{seed}.aag"
    os.makedirs(os.path.dirname(path), exist_ok=True)
    write(path, "\n".join(lines) + "\n")
    return Specimen(path, Aag(path).evaluate(input_columns(INPUTS)), names, options)


def specimens():
    yield typed_specimen(1)
    yield typed_specimen(2, "--max-fanin", "5")
    yield named_specimen(3, [None] * 20, "--max-fanin", "3")
    yield named_specimen(4, AWKWARD + PUNCTUATED)
    yield named_specimen(5, AWKWARD[:3] + ["b[1]", "b[2]", "b[3]"] + PUNCTUATED[:9] + AWKWARD[::-1])


def with_abc(specimen):
    rows = ["".join(str(column >> row & 1) for column in input_columns(INPUTS)) + " " +
            "".join(str(column >> row & 1) for column in specimen.outputs) for row in range(ROWS)]
    write("table.pla", "\n".join([f".i {INPUTS}", f".o {len(specimen.outputs)}", *rows, ".e\n"]))
    for extension in ("blif", "aig", "bench", "v", "eqn"):
        assert_equivalent("table.pla", specimen.to(f"c.{extension}"))


def wrap_verilog(specimen):
    """A module with one vector each way, connected by position to the one that evogate writes."""
    pins, used = [], {"input": 0, "output": 0}
    declared = r"^  (input|output) (?:\[(\d+):(\d+)\] )?"
    for side, left, right in re.findall(declared, read(specimen.to("c.v")), re.M):
        width = abs(int(left or 0) - int(right or 0)) + 1
        pins.append(f"{side}s[{used[side]} +: {width}]")
        used[side] += width
    write("wrapper.v", f"""module wrapper(input [{INPUTS - 1}:0] inputs,
        output [{len(specimen.outputs) - 1}:0] outputs); c circuit({", ".join(pins)}); endmodule""")


def check_with_yosys(specimen, commands, names=None):
    """Yosys reorders ports, so they are matched by our names or else by the numbers in its own."""
    run("yosys", "-q", "-p",
        f"{commands}; flatten; techmap; aigmap; opt_clean; write_aiger -ascii -symbols theirs.aag")
    theirs = Aag("theirs.aag")

    def place(name):
        if names:  # Yosys escapes some with a backslash
            return names.index(name.removeprefix("\\"))
        return int(re.findall(r"\d+", name)[-1])

    columns = dict(zip(sorted(theirs.input_names, key=place), input_columns(INPUTS)))
    found = dict(zip(theirs.output_names,
                     theirs.evaluate([columns[name] for name in theirs.input_names])))
    assert [found[name] for name in sorted(found, key=place)] == specimen.outputs, commands


def with_yosys(specimen):
    wrap_verilog(specimen)
    check_with_yosys(specimen, "read_verilog wrapper.v c.v; hierarchy -top wrapper")
    for path, reader in (("c.blif", "read_blif"), ("c.aig", "read_aiger"), ("c.aag", "read_aiger")):
        evogate("convert", specimen.to(path), "ours.aag")
        ours = Aag("ours.aag")
        names = ours.input_names + ours.output_names
        if names[0]:
            check_with_yosys(specimen, f"{reader} {path}", names)
        else:  # with no symbols the order holds
            run("yosys", "-q", "-p", f"{reader} {path}; write_blif theirs.blif")
            evogate("convert", "theirs.blif", "theirs.aag")
            assert Aag("theirs.aag").evaluate(input_columns(INPUTS)) == specimen.outputs


def with_icarus(specimen):
    wrap_verilog(specimen)
    write("bench.v", f"""module bench;
        reg [{INPUTS}:0] row;
        wire [{len(specimen.outputs) - 1}:0] outputs;
        wrapper circuit(row[{INPUTS - 1}:0], outputs);
        initial for (row = 0; row < {ROWS}; row = row + 1) #1 $display("%b", outputs);
        endmodule\n""")
    run("iverilog", "-g2012", "-o", "bench", "bench.v", "wrapper.v", "c.v")
    assert run("vvp", "bench").split() == [
        "".join(str(column >> row & 1) for column in reversed(specimen.outputs))
        for row in range(ROWS)]


def check_function(specimen, path, main, *compiler):
    """Calls the function in place, which it allows."""
    write(main, f"""#define EVOGATE_C_WORD uint64_t
        #include "{specimen.to(path)}"
        #include <stdio.h>
        int main(void) {{
            uint64_t words[256] = {{{", ".join(map(hex, input_columns(INPUTS)))}}};
            evogate_c(words, words);
            for (int k = 0; k < {len(specimen.outputs)}; k++)
                printf("%llu\\n", (unsigned long long)words[k]);
        }}\n""")
    run(*compiler, "-o", "main", main)
    assert [int(word) for word in run("./main").split()] == specimen.outputs, path


def with_gcc(specimen):
    strict = ("gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror")
    check_function(specimen, "c.c", "main.c", *strict)
    check_function(specimen, "c.h", "main.c", *strict)
    check_function(specimen, "c.cu", "main.c", *strict, "-D__host__=", "-D__device__=static")


def with_nvcc(specimen):
    """Compiles a kernel that calls the function, which needs no GPU."""
    if specimen.names == AWKWARD + PUNCTUATED:
        write("kernel.cu", f'#include "{specimen.to("c.cu")}"\n'
              "__global__ void kernel(uint32_t *words) { evogate_c(words, words); }\n")
        run("nvcc", "-Werror=all-warnings", "-ptx", "kernel.cu")
        assert ".entry" in read("kernel.ptx")


def evaluate_drawing(graph):
    values = {f"n{k + 2}": column for k, column in enumerate(input_columns(INPUTS))}
    nodes = [node for node in graph["objects"] if re.fullmatch(r"[ny]\d+", node["name"])]
    names = {node["_gvid"]: node["name"] for node in nodes}
    for node in sorted(nodes, key=lambda node: (node["name"][0], int(node["name"][1:]))):
        operands = [values[names[edge["tail"]]] ^ (ONES if edge.get("arrowhead") else 0)
                    for edge in graph["edges"]
                    if edge["head"] == node["_gvid"] and edge.get("style") != "invis"]
        label = node["label"] if node["name"][0] == "n" else "BUFF"
        value = operands.pop() if operands else ONES * (label == "1")
        for operand in operands:
            value = (value & operand if "AND" in label else
                     value ^ operand if "X" in label else value | operand)
        values.setdefault(node["name"], value ^ (ONES if "N" in label.replace("AND", "") else 0))
    return [value for name, value in values.items() if name[0] == "y"]


def with_dot(specimen):
    run("dot", "-Tdot_json", "-oc.json", "-Tsvg", "-oc.svg", specimen.to("c.dot"))
    assert evaluate_drawing(json.loads(read("c.json"))) == specimen.outputs
    shown = {text.text for text in ElementTree.parse("c.svg").findall(".//{*}text")}
    assert {name.replace("\t", "_") for name in specimen.names if name} <= shown


CHECKS = {"abc": (with_abc, ABC), "yosys": (with_yosys, "yosys"), "gcc": (with_gcc, "gcc"),
          "icarus": (with_icarus, "iverilog"), "nvcc": (with_nvcc, "nvcc"),
          "dot": (with_dot, "dot")}

if __name__ == "__main__":
    check, tool = CHECKS[sys.argv[1]]
    require(tool)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for each in specimens():
            print(repr(each.source), flush=True)
            check(each)
