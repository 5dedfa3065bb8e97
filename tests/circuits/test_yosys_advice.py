"""Runs the Yosys command that a refusal advises, and reads what Yosys writes unasked."""
from evogate_tool import SOURCE, ToolTest, main

HELPER = "module mask(input p, q, output o); assign o = p & ~q; endmodule\n"
TALLY = """module tally(input a, b, c, output [1:0] s);
  wire t;
  mask m(a, b, t);
  assign s = t + c;
endmodule
"""
TABLE = "11010010\n00100000\n"  # of the tally, and of each design below

DESIGNS = {
    "helper first": HELPER + TALLY,
    "unused helper": "module spare(input p, output o); assign o = -p; endmodule\n" + TALLY + HELPER,
    "test bench": TALLY + HELPER + "module bench; wire [1:0] s; tally t(0, 1, 0, s); endmodule\n",
    "logic ports": """module tally(input logic a, b, c, output logic [1:0] s);
        logic t;
        always_comb begin t = a & ~b; s = t + c; end
        endmodule : tally""",
    "keyword as a name": """module tally(input a, bit, priority, output [1:0] s);
        wire logic = a & ~bit;
        assign s = logic + priority;
        endmodule""",
    "gates of Yosys": TALLY.replace("mask m(a, b, t)", r"\$_ANDNOT_ m(.A(a), .B(b), .Y(t))"),
    "adder of Yosys": HELPER + TALLY.replace(
        "assign s = t + c", r"wire u = -a; \$add #(.A_SIGNED(0), .B_SIGNED(0), .A_WIDTH(1), "
        ".B_WIDTH(1), .Y_WIDTH(2)) sum(.A(t), .B(c), .Y(s))"),
    "generated helper": HELPER.replace("mask", "mask #(parameter W = 1)") + TALLY.replace(
        "mask m(a, b, t);", "generate if (1) begin : g mask #(.W(1)) m(a, b, t); end endgenerate"),
    "function": """module tally(input a, b, c, output reg [1:0] s);
        function mask(input p, q); mask = p & ~q; endfunction
        task add(input p, q); s = p + q; endtask
        always @(*) begin : body s = 0; add(mask(a, b), c); end
        endmodule""",
    "switched off": "`ifdef FAST\nmodule mask(input p, q, output reg o); always @(posedge p) "
    f"o <= q; endmodule\n`else\n{HELPER}`endif\n{TALLY}",
    "included helper": '`include "mask.v"\n' + TALLY,
}

GATES = {"BUF": "A", "NOT": "A", "AND": "AB", "NAND": "AB", "OR": "AB", "NOR": "AB", "XOR": "AB",
         "XNOR": "AB", "ANDNOT": "AB", "ORNOT": "AB", "AOI3": "ABC", "OAI3": "ABC", "AOI4": "ABCD",
         "OAI4": "ABCD", "MUX": "ABS", "NMUX": "ABS", "MUX4": "ABCDST", "MUX8": "ABCDEFGHSTU",
         "MUX16": "ABCDEFGHIJKLMNOPSTUV"}


class Advice(ToolTest):
    def table(self, path, *options):
        self.evogate("convert", path, "out.truth", *options)
        return self.read("out.truth")

    def refusal(self, path, *options):
        return self.evogate("convert", path, "out.truth", *options, status=2).stderr

    def follow(self, path, *options):
        said = self.refusal(path, *options)
        self.call("sh", "-c", said[said.index("yosys -p"):])
        return self.table("circuit.blif")

    def test_the_advice_converts_the_top_module(self):
        self.write("mask.v", HELPER)
        self.assertEqual(self.follow(SOURCE / "tests/cases/v_advice_wrong_top.v"), TABLE)
        for name, text in DESIGNS.items():
            with self.subTest(name):
                self.assertEqual(self.follow(self.write(f"user's {name}.v", text)), TABLE)

    def test_missing_cells_get_advice_that_works(self):
        said = self.refusal(self.write("d.v", TALLY))
        self.assertIn("append its definition", said)
        self.assertNotIn("yosys -p", said)
        self.assertEqual(self.follow(self.write("d.v", TALLY + HELPER)), TABLE)

    def test_netlists_with_no_top_named(self):
        self.write("d.v", HELPER + TALLY)
        self.call("yosys", "-p", "read_verilog d.v; synth; write_blif names.blif; "
                  "write_blif -icells cells.blif; write_verilog -noexpr cells.v")
        for path in ("names.blif", "cells.blif", "cells.v"):
            self.assertEqual(self.table(path), TABLE, path)

    def test_each_gate_is_what_yosys_takes_it_for(self):
        cells = [rf"\$_{gate}_ g{k}(" + "".join(f".{pin}(x[{i}]), " for i, pin in enumerate(pins))
                 + f".Y(y[{k}]));\n" for k, (gate, pins) in enumerate(GATES.items())]
        self.write("d.v", f"module d(input [19:0] x, output [{len(cells) - 1}:0] y);\n"
                   + "".join(cells) + "endmodule\n")
        self.call("yosys", "-p", "read_verilog d.v +/simcells.v; synth -flatten -top d; "
                  "write_blif d.blif")
        self.evogate("verify", "d.blif", "d.v")

    def test_clocked_designs_have_no_table(self):
        self.write("d.v", "module d(input k, r, e, a, output reg q);\n"
                   "always @(posedge k, posedge r) if (r) q <= 0; else if (e) q <= q + a;\n"
                   "endmodule\n")
        self.call("yosys", "-p", "read_verilog d.v; proc; write_blif coarse.blif; synth; "
                  "write_blif d.blif; write_verilog plain.v; write_verilog -noexpr cells.v; "
                  "async2sync; dffunmap; aigmap; write_aiger -zinit d.aig; write_blif latch.blif")
        for path in ("coarse.blif", "d.blif", "cells.v", "d.aig", "latch.blif"):
            said = self.refusal(path)
            self.assertRegex(said, rf"{path}.*only combinational logic.*on line \d+")
            self.assertNotIn("yosys -p", said)
        for path in ("d.v", "plain.v"):
            said = self.refusal(path)
            self.call("sh", "-c", said[said.index("yosys -p"):])
            self.assertEqual(self.result("info", "circuit.blif")["cell_types"], {"$_DFF_PP0_": 1})


main("yosys")
