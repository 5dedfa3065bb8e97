"""Netlists far deeper than a small stack could hold, if anything recursed over them, and far
wider than a table."""
import json
import os
import resource
import tempfile

from circuit_files import Aag, evogate, write

DEPTH = 20_000
WIDTH = 3000
STACK_BYTES = 256 << 10


def chains(depth):
    """Each file is one chain of two-input gates, the last gate first where the format allows."""
    links = range(depth, 0, -1)
    yield "chain.blif", f".inputs a g0\n.outputs g{depth}\n" + "".join(
        f".names a g{k - 1} g{k}\n11 0\n" for k in links)
    yield "chain.bench", f"INPUT(a)\nINPUT(g0)\nOUTPUT(g{depth})\n" + "".join(
        f"g{k} = XOR(a, g{k - 1})\n" for k in links)
    yield "chain.aag", f"aag {depth + 2} 2 0 1 {depth}\n2\n4\n{2 * depth + 4}\n" + "".join(
        f"{2 * k + 4} {2 * k + 3} 2\n" for k in links)
    yield "chain.aig", f"aig {depth + 2} 2 0 1 {depth}\n{2 * depth + 4}\n" + "\x01\x02" * depth
    yield "chain.cgp", f"{{2,1,1,{depth},2,1,0}}" + "".join(
        f"([{k + 3}]2,{k + 2},5)" for k in reversed(links)) + f"({depth + 3})"
    yield "chain.v", f"module m(input a, g0, output g{depth});\n" + "".join(
        f"assign g{k} = ~(a & g{k - 1});\n" for k in links) + "endmodule\n"
    yield "brackets.v", ("module m(input a, b, output y); assign y = " + "~({a ^ " * depth + "b" +
                         "})" * depth + "; endmodule\n")
    yield "modules.v", "".join(
        f"module m{k}(input a, b, output y); m{k - 1} u(a, a ^ b, y); endmodule\n"
        for k in links) + "module m0(input a, b, output y); buf (y, b); endmodule\n"


def check_width(width):
    """Every input has the same name, so that each needs a number."""
    write("wide.aag", f"aag {width} {width} 0 {width} 0\n" +
          "".join(f"{2 * k + 2}\n" for k in range(width)) +
          "".join(f"{2 * k + 3}\n" for k in range(width)) +
          "".join(f"i{k} a\n" for k in range(width)))
    evogate("convert", "wide.aag", "first.aag")
    source = "wide.aag"
    for target in ("wide.blif", "wide.v", "wide.bench", "wide.aig", "last.aag"):
        evogate("convert", source, target)
        source = target
    first, last = Aag("first.aag"), Aag("last.aag")
    assert (last.outputs, last.input_names) == (first.outputs, first.input_names)
    assert (last.outputs[-1], last.input_names[-1]) == (2 * width + 1, f"a_{width}")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, STACK_BYTES))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for path, text in chains(DEPTH):
            write(path, text)
            facts = json.loads(evogate("info", path, "--json"))
            assert (facts["gates"], facts["depth"]) == (DEPTH, DEPTH), (path, facts)
        evogate("convert", "chain.bench", "merged.v", "--max-fanin", "64")
        evogate("verify", "merged.v", "chain.bench")
        check_width(WIDTH)
