"""evogate must read the netlists that Yosys and ABC write, and find the design's function."""
import os
import subprocess
import tempfile

from circuit_files import ABC, Aag, evogate, input_columns, read, require, run, write

DESIGN = """
module add(input [2:0] p, q, output [3:0] sum);
  assign sum = p + q;
endmodule
module unit(input [2:0] b, input [3:1] a, input op, output [3:0] y, output [1:0] fixed,
            output less, copy);
  wire [3:0] sum;
  add adder(.p(a), .q(b), .sum(sum));
  assign y = op ? sum : a * b;
  assign fixed = 2'b10, less = a < b, copy = op;
endmodule
"""
INPUTS = ["b[0]", "b[1]", "b[2]", "a[1]", "a[2]", "a[3]", "op"]
OUTPUTS = ["y[0]", "y[1]", "y[2]", "y[3]", "fixed[0]", "fixed[1]", "less", "copy"]


def outputs_on(row):
    b, a, op = row & 7, row >> 3 & 7, row >> 6
    return (a + b if op else a * b) % 16 | 2 << 4 | (a < b) << 6 | op << 7


def check(path):
    evogate("convert", path, "read.aag")
    circuit = Aag("read.aag")
    assert (circuit.input_names, circuit.output_names) == (INPUTS, OUTPUTS), path
    assert circuit.evaluate(input_columns(7)) == [
        sum((outputs_on(row) >> k & 1) << row for row in range(128)) for k in range(8)], path


def follow_the_advice():
    refused = subprocess.run([os.environ["EVOGATE"], "convert", "the design.v", "x.aag"],
                             capture_output=True, text=True)
    assert refused.returncode == 2 and not os.path.exists("x.aag")
    run("sh", "-c", refused.stderr[refused.stderr.index("yosys -p"):])
    check("circuit.blif")


def read_what_yosys_writes():
    run("yosys", "-q", "-p", "synth -top unit; write_verilog nested.v; write_blif nested.blif; "
        "flatten; abc -g NAND; write_verilog -noattr nand.v; write_blif -conn -attr nand.blif; "
        "abc -lut 4; opt_clean; write_verilog lut.v; write_blif lut.blif", "the design.v")
    assert ".subckt" in read("nested.blif") and ">>" in read("lut.v")
    for path in ("nested.v", "nested.blif", "nand.v", "nand.blif", "lut.v", "lut.blif"):
        check(path)


def read_what_abc_writes():
    run(ABC, "-q", "read circuit.blif; strash; write_aiger -s abc.aig; write_verilog aig.v; "
        "write_bench -l gates.bench; if -K 5; write_bench luts.bench; collapse; "
        "write_blif wide.blif; write_verilog wide.v")
    for path in ("abc.aig", "aig.v", "gates.bench", "luts.bench", "wide.blif", "wide.v"):
        check(path)


if __name__ == "__main__":
    require("yosys", ABC)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write("the design.v", DESIGN)
        follow_the_advice()
        read_what_yosys_writes()
        read_what_abc_writes()
