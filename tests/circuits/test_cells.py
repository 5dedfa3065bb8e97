"""Flip-flops, latches and unknown cells pass through, and --keep-names keeps the ports."""
import os

from evogate_tool import ABC, ToolTest, main

COUNTER = """module step(input k, r, e, input [2:0] d, output reg [2:0] q = 3'b101);
  always @(posedge k) if (r) q <= 0; else if (e) q <= q + d;
endmodule
module top(output [0:2] up, input k, r, e, input signed [5:3] d, output reg [1:1] odd = 1);
  step u(k, r, e, d, up);
  always @(posedge k) odd <= odd ^ up[1];
endmodule
"""

LATCHES = """.model toggles
.inputs ck a
.outputs p y
.latch t p re ck 0
.latch p q re ck 1
.latch y r re ck 2
.names a p t
10 1
01 1
.names q r y
11 0
.end
"""

EVERY_CELL = """.model mixed
.inputs ck a b
.outputs y
.latch a s0 fe ck 3
.latch s0 s1 ah gated 1
.latch s1 s2 al ck
.subckt ram A[0]=a A[1]=s2 O=m
.cname store
.param INIT 01x1
.param FILE "a #1.hex"
.attr keep 1
.gate nand2 a=m b=b O=n
.names ck b gated
11 1
.attr src "of a cover"
.names n y
0 1
.end

.model ram
.inputs A[0] A[1]
.outputs O
.blackbox
.end
"""

INSTANCES = r"""module stage(input k, input [1:0] d, output [1:0] q);
  (* init = 2'b10 *) wire [4:3] held;
  \$_DFF_P_ r[1:0] (.C(k), .D(~d), .Q(held));
  assign q = held;
endmodule
module top(input k, input [1:0] a, output y);
  wire [1:0] b;
  stage first(k, a, b);
  (* keep, LOC = "X*)1" *)
  mac #(.WIDTH(2), .MASK(4'hA), .MODE("a, \"b\" // c")) m(.I({b[0] & b[1], 1'b1}), .O(o), .N());
  assign y = o ^ a[0];
endmodule
"""


class Cells(ToolTest):
    def convert(self, source, target, *options):
        self.evogate("convert", source, target, *options)
        return target if target.endswith(".aig") else self.read(target)

    def ports(self, path):
        facts = self.result("info", path)
        return facts["input_names"], facts["output_names"]

    def assert_holds(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)

    def assert_cannot(self, source, target, *causes, options=()):
        self.assert_refused(["convert", source, target, *options], source, *causes)
        self.assertFalse(os.path.exists(target))

    def prove(self, read, first, second, status=0):
        self.call("yosys", "-q", "-p", f"{read} {first}; rename top gold; {read} {second}; "
                  "rename top gate; equiv_make gold gate both; hierarchy -top both; equiv_simple; "
                  "equiv_induct; equiv_status -assert", status=status)

    def test_yosys_proves_a_clocked_design_unchanged(self):
        self.write("d.v", COUNTER)
        self.call("yosys", "-q", "-p", "read_verilog d.v; synth -flatten -top top; "
                  "write_blif cells.blif; write_verilog -noexpr cells.v")
        blif = self.convert("cells.blif", "out.blif", "--keep-names", "--gates", "aig")
        self.prove("read_blif", "cells.blif", "out.blif")
        self.write("wrong.blif", blif.replace("E=e", "E=r", 1))
        self.prove("read_blif", "cells.blif", "wrong.blif", status=1)
        verilog = self.convert("cells.v", "out.v", "--keep-names", "--gates", "aig")
        self.prove("read_verilog -icells", "cells.v", "out.v")
        self.assert_holds(verilog, "module top(up, k, r, e, d, odd);", "output [0:2] up;")
        self.assertRegex(verilog, r"init = 3'b101 \*\)\n  (wire|output) \[")
        self.assertEqual(self.ports("out.v"), self.ports("cells.v"))
        self.assert_cannot("cells.v", "lost.blif", "initial values", "dffunmap")
        self.assert_cannot("cells.blif", "lost.aig", "$_SDFFE_PP0P_", "dffunmap")

    def test_latches_go_round_the_formats(self):
        source = self.write("d.blif", LATCHES)
        self.assertEqual(self.ports(source), (["ck", "a", "p", "q", "r"],
                                              "p y p.C p.D q.C q.D r.C r.D".split()))
        self.assert_holds(self.convert(source, "a.v"), "(* init = 1'b0 *)\n  output p;",
                          "(* init = 1'b1 *)\n  wire q;", r"\$_DFF_P_ ", "(.C(ck), .D(p), .Q(q));")
        self.assertEqual(self.ports("a.v"), self.ports(source))
        self.assert_holds(self.convert("a.v", "b.bench"), "p = DFF0(", "q = DFF1(p)", "r = DFF(y)")
        self.convert("b.bench", "c.aig")
        self.assert_holds(self.convert("c.aig", "d.aag"), " 2 3 2 ", "\n8 6 1\n", " 10\n", "l1 q\n")
        self.assert_holds(self.convert("d.aag", "e.blif"), " p 0\n", ".latch p q 1\n", " r 2\n")
        for path in ("b.bench", "c.aig", "e.blif"):
            said = self.call(ABC, "-q", f"cec {source} {path}").stdout
            self.assertIn("Networks are equivalent", said, path)

    def test_unnamed_latches_stay_unnamed(self):
        text = "aag 3 1 1 1 1\n2\n4 6\n5\n6 5 2\n"
        self.convert(self.write("d.aag", text), "d.aig")
        self.assertEqual(self.convert("d.aig", "e.aag").split("c\n")[0], text)

    def test_blif_keeps_every_kind_of_cell(self):
        source = self.write("d.blif", EVERY_CELL)
        self.assertIn("line 12: cell 'nand2' is not defined", self.evogate("info", source).stderr)
        self.assert_holds(self.convert(source, "e.blif"), ".model mixed\n", ".latch a s0 fe ck 3\n",
                          ".latch s1 s2 al ck\n", EVERY_CELL[EVERY_CELL.index(".model ram"):],
                          EVERY_CELL[EVERY_CELL.index(".subckt"):EVERY_CELL.index(".names")])
        self.assertNotIn("of a cover", self.read("e.blif"))
        self.assert_holds(self.convert(source, "e.v"), r"\$_DLATCH_N_ ", "(* keep = 1'b1 *)",
                          """ram #(.INIT(4'b01x1), .FILE("a #1.hex")) """
                          "store (.A({s2, a}), .O(m));")
        self.assert_holds(self.convert("e.v", "f.blif"), '.param INIT 01x1\n.param FILE "a #1.hex"')
        for path in ("e.blif", "e.v", "f.blif"):
            self.assertEqual(self.ports(path), self.ports(source), path)
        self.assertEqual(self.result("info", "f.blif")["cell_types"],
                         {"$_DFF_N_": 1, "$_DLATCH_P_": 1, "$_DLATCH_N_": 1, "ram": 1, "nand2": 1})

    def test_verilog_keeps_instances_inside_hierarchy(self):
        source = self.write("d.v", INSTANCES)
        self.assert_holds(
            self.convert(source, "e.v"), "(* init = 2'b10 *)\n  wire [4:3] \\first.held ;",
            r"\first.r[1]  (.C(k),", r".Q(\first.held [4]));", '(* keep *)\n  (* LOC = "X*)1" *)',
            r"""mac #(.WIDTH(2), .MASK(4'hA), .MODE("a, \"b\" // c")) m (.I({""",
            ", 1'b1}), .O(o))")
        self.assert_holds(self.convert(source, "e.blif"),
                          " first.held[3] re k 0\n.cname first.r[0]",
                          " first.held[4] re k 1\n", ".param WIDTH " + "0" * 30 + "10\n",
                          ".param MASK 1010\n", ".attr keep 1\n")
        self.call("yosys", "-q", "-p", "read_verilog -icells e.v; design -reset; read_blif e.blif")
        for path in ("e.v", "e.blif"):
            self.assertEqual(self.ports(path), self.ports(source), path)

    def test_modules_that_cannot_be_read_are_copied(self):
        top = "module top(input k, a, output y); dff r(k, q, ~a); pad p(.I(q), .O(y)); endmodule\n"
        dff = "module dff(input c, output reg q, input d); always @(posedge c) q <= d; endmodule"
        pad = "(* blackbox *) module pad #(parameter W = 1) (input I, inout O); endmodule"
        source = self.write("d.v", dff + "\n" + top + pad)
        self.assert_holds(self.convert(source, "e.v"), "dff r (k, q, ", dff, pad)
        self.assertEqual(self.ports("e.v"), self.ports(source))
        self.assert_cannot(source, "e.blif", "behavioural module 'dff'")

    def test_nets_between_undefined_cells_keep_their_drivers(self):
        direct = ".inputs a\n.outputs y\n.subckt f I=a O=t\n.subckt g I=t O=y\n.end\n"
        self.assert_holds(self.convert(self.write("d.blif", direct), "e.blif"), direct)
        self.assertEqual(self.ports("e.blif"), self.ports("d.blif"))
        copied = direct.replace("g I=t O=y", "g I=u O=y\n.names t u\n1 1")
        self.convert(self.write("d.blif", copied), "e.v")
        self.assertEqual(self.ports("e.v"), (["a", "t", "y"], ["y", "t.I", "y.I"]))

    def test_a_format_that_would_lose_meaning_is_refused(self):
        for change in ("fe ck 1", "re a 1", "re t 1", "1"):
            self.write("d.blif", LATCHES.replace("re ck 1", change))
            self.assert_cannot("d.blif", "e.aag", "rising edge of one input")
        self.write("d.blif", LATCHES.replace(".names a p", ".names ck p"))
        self.assert_cannot("d.blif", "e.bench", "rising edge of one input")
        for target in ("e.cgp", "e.c", "e.eqn", "e.dot", "e.pla"):
            self.assert_cannot("d.blif", target, "only combinational logic", "on line 4")
        for cell, cause in ((".latch a y as a", "type 'as'"), (".subckt f A[1]=a O=y", "'A[1]'"),
                            (".subckt f O=y\n.param P );x(", "'P' = );x(")):
            self.assert_cannot(self.write("d.blif", f".inputs a\n.outputs y\n{cell}\n.end\n"),
                               "e.v", cause)
        for cell, cause in (("f u(a, y)", "by position"), ("f #(.P(1 + 2)) u(.O(y))", "1 + 2")):
            self.assert_cannot(self.write("d.v", f"module d(input a, output y); {cell}; endmodule"),
                               "e.blif", cause)

    def test_a_declared_clock_becomes_an_input(self):
        self.write("d.blif", LATCHES.replace(".inputs ck a", ".clock ck spare\n.inputs a"))
        self.assertIn(".inputs a ck\n", self.convert("d.blif", "e.blif"))

    def test_names_are_kept_exactly(self):
        header = r"module \my.top (y, \wire , \a(1) , \b.c , one);"
        declarations = ("  output signed [-1:1] y;\n  input \\wire ;\n  input \\a(1) ;\n"
                        "  input [3:2] \\b.c ;\n  input [0:0] one;\n")
        self.write("d.v", f"{header}\n{declarations}"
                   r"assign y = {\wire & one, \a(1) , \b.c [3]}; endmodule")
        self.assertIn(f"{header}\n{declarations}", self.convert("d.v", "e.v", "--keep-names"))
        self.assertIn(".model my.top\n", self.convert("d.v", "e.blif", "--keep-names"))
        self.assertIn("module d(wire_, ", self.convert("d.v", "f.v"))
        for path in ("e.v", "e.blif"):
            self.assertEqual(self.ports(path), self.ports("d.v"))
            self.evogate("verify", path, "d.v")
        self.assert_cannot("d.v", "e.bench", "a port named 'a(1)'", options=["--keep-names"])

    def test_an_output_may_be_an_input_or_a_repeat(self):
        ports = ".inputs $a b\n.outputs $a y y z z\n"
        self.write("d.blif", f".model m\n{ports}.names $a b y\n11 1\n.names b z\n1 1\n.end\n")
        self.assertIn(ports, self.convert("d.blif", "e.blif", "--keep-names"))
        self.convert("d.blif", "e.bench", "--keep-names")
        for path in ("e.blif", "e.bench"):
            self.assertEqual(self.ports(path), self.ports("d.blif"))
        self.assert_cannot("d.blif", "e.v", "two ports named '$a'", options=["--keep-names"])

    def test_the_name_of_a_blif_model(self):
        self.assertIn(".model circuit\n", self.convert("adder:2", "d.blif"))
        self.assertIn(".model sum\n", self.convert("adder:2", "d.blif", "--name", "sum"))
        self.assertIn(".model circuit\n", self.convert("d.blif", "e.blif"))
        self.assertIn(".model a.b\n",
                      self.convert("d.blif", "e.blif", "--keep-names", "--name", "a.b"))


main("yosys", ABC)
