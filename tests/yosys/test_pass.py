"""The Yosys pass. Yosys itself proves each result."""
import collections
import itertools
import json
import re
import sys

from evogate_tool import SOURCE, ToolTest, main

PLUGIN = sys.argv.pop(1)
BRIEF = "-device cpu -islands 4 -population 1 -epochs 10"
PROOF = ("design -stash after; design -copy-from before -as gold top; "
         "design -copy-from after -as gate top; {models}; equiv_make gold gate check; "
         "hierarchy -top check; flatten; equiv_simple; equiv_induct; equiv_status -assert")
SENDER = re.search("```verilog\n(.*?)```", (SOURCE / "docs/yosys.md").read_text(), re.S)[1]
CELLS = {"INV": ("A", "!A"), "NAND2": ("AB", "!(A&B)"), "NOR2": ("AB", "!(A|B)"),
         "ANDN": ("AB", "A&!B"), "AOI21": ("ABC", "!((A&B)|C)")}
LIBERTY = "library(cells) {\n" + "".join(
    f"cell({name}) {{ area: {1 + len(pins)};\n"
    + "".join(f"pin({pin}) {{ direction: input; }}\n" for pin in pins)
    + f'pin(Y) {{ direction: output; function: "{function}"; }} }}\n'
    for name, (pins, function) in CELLS.items()) + "}\n"
GATES = {"BUF": "A", "NOT": "A", "AND": "AB", "NAND": "AB", "OR": "AB", "NOR": "AB", "XOR": "AB",
         "XNOR": "AB", "ANDNOT": "AB", "ORNOT": "AB", "MUX": "ABS", "NMUX": "ABS", "AOI3": "ABC",
         "OAI3": "ABC", "AOI4": "ABCD", "OAI4": "ABCD"}


def flip_flops(counts):
    return {kind: count for kind, count in counts.items() if "DFF" in kind}


class Pass(ToolTest):
    def yosys(self, design, script, **options):
        self.write("design.v", design)
        done = self.call("yosys", "-m", PLUGIN, "-p", f"read_verilog -icells design.v; {script}",
                         **options)
        return done.stdout + done.stderr

    def cells(self, name, module="top"):
        cells = json.loads(self.read(name))["modules"][module]["cells"].values()
        return collections.Counter(cell["type"] for cell in cells)

    def optimise(self, design, options="", first="synth -top top", models=""):
        """The cells by type, before and after."""
        said = self.yosys(design, f"{first}; write_json before.json; design -save before; "
                          f"evogate {BRIEF} {options}; opt_clean; write_json after.json; "
                          + PROOF.format(models=models))
        self.assertIn("Equivalence successfully proven", said)
        return self.cells("before.json"), self.cells("after.json")

    def sender(self, options, **more):
        before, after = self.optimise(SENDER.replace("sender", "top"), options, **more)
        self.assertEqual(flip_flops(before), flip_flops(after))
        self.assertEqual(sum(flip_flops(after).values()), 30)
        return before, after

    def test_a_clocked_design_shrinks(self):
        before, after = self.sender("")
        self.assertLess(sum(after.values()), sum(before.values()))

    def test_to_gates_luts_and_a_library(self):
        self.write("cells.lib", LIBERTY)
        for options, kinds in (("-gates nand", {"$_NAND_", "$_NOT_"}), ("-lut 4", {"$lut"}),
                               ("-liberty cells.lib", set(CELLS))):
            with self.subTest(options):
                _, after = self.sender(options, models="read_liberty cells.lib")
                self.assertLessEqual(set(after) - set(flip_flops(after)), kinds)

    def test_every_gate_with_constants_wires_and_twins(self):
        lines = [f"\\$_{kind}_ g{n} ({''.join(f'.{pin}(x[{k}]), ' for k, pin in enumerate(pins))}"
                 f".Y(y[{n}]));" for n, (kind, pins) in enumerate(GATES.items())]
        design = f"""module top(input [3:0] x, output [15:0] y, output [3:0] z);
            {" ".join(lines)}
            \\$lut #(.WIDTH(3), .LUT(8'h9c)) lut (.A({{x[0], 1'b1, x[2]}}), .Y(z[0]));
            \\$_XNOR_ one (.A(x[0]), .B(x[0]), .Y(z[1]));
            \\$_XOR_ zero (.A(x[1]), .B(x[1]), .Y(z[2]));
            \\$_AND_ twin (.A(x[1]), .B(x[0]), .Y(z[3]));
            endmodule"""
        self.write("cells.lib", LIBERTY)
        for options in ("", "-gates xaig", "-gates and,not,maj", "-lut 3", "-liberty cells.lib"):
            with self.subTest(options):
                self.optimise(design, options, "hierarchy -top top",
                              "read_liberty cells.lib; techmap")

    def test_what_is_not_selected_kept_unknown_or_on_a_loop_stays(self):
        waste = r"\$_NOT_ n1 (.A(a), .Y(b)); \$_NOT_ n2 (.A(b), .Y(c));"
        design = rf"""module other(input a, output c); wire b; {waste} endmodule
            module top(input a, s, r, output y, z, q); wire b, c, d, p; {waste}
              unknown u (.I(d), .O(y)); \$_AND_ g (.A(c), .B(s), .Y(d));
              (* keep *) \$_BUF_ k (.A(c), .Y(z));
              \$_NOR_ l1 (.A(s), .B(q), .Y(p)); \$_NOR_ l2 (.A(r), .B(p), .Y(q));
            endmodule"""
        said = self.yosys(design, f"evogate {BRIEF} top; write_json after.json")
        self.assertIn("Leaving 2 cells of module top alone", said)
        self.assertEqual(self.cells("after.json", "other"), {"$_NOT_": 2})
        self.assertEqual(self.cells("after.json"),
                         {"unknown": 1, "$_AND_": 1, "$_BUF_": 1, "$_NOR_": 2})

    def test_no_loop_is_closed_through_another_module(self):
        """The smallest circuit has t = y[2] ^ a."""
        chain = "assign y = {a ^ b ^ c ^ d, a ^ b ^ c, a ^ b}, t = b ^ c ^ d;"
        designs = [f"""module inner(input t, q, output a); assign a = t & q; endmodule
                       module top(input b, c, d, q, output [2:0] y); wire a, t;
                         inner u(t, q, a); {chain} endmodule""",
                   f"""module inner(input a, b, c, d, output [2:0] y, output t); {chain} endmodule
                       module top(input b, c, d, q, output [2:0] y); wire t;
                         inner u(t & q, b, c, d, y, t); endmodule"""]
        self.write("cells.lib", LIBERTY)
        for design, options in itertools.product(designs, ("", "-gates xaig", "-lut 3",
                                                           "-liberty cells.lib")):
            with self.subTest(design=design, options=options):
                said = self.yosys(design, "synth -top top; design -save whole; flatten; "
                                  f"design -stash before; design -load whole; evogate {BRIEF} "
                                  f"{options}; opt_clean; read_liberty cells.lib; flatten; "
                                  "check -assert; " + PROOF.format(models=""))
                self.assertIn("Equivalence successfully proven", said)
                if options == "-gates xaig":
                    self.assertIn("Copying cells for 1 of", said)

    def test_a_three_state_driver_stays_one(self):
        self.yosys("module top(input e, d, output y); assign y = e ? d : 1'bz; endmodule",
                   f"proc; techmap; evogate {BRIEF}; tribuf; write_json after.json")
        self.assertEqual(self.cells("after.json"), {"$_TBUF_": 1})

    def test_mistakes_name_their_cause(self):
        for options, cause in (("-tiem 3", "no option 'tiem'"), ("-time", "needs a value"),
                               ("-max-error wce=1", "only for the evogate program"),
                               ("-liberty absent.lib", "cannot read 'absent.lib'")):
            with self.subTest(options):
                said = self.yosys("module top(input a, b, output y); assign y = a ^ b; endmodule",
                                  f"synth; evogate {options}", status=1)
                self.assertIn(cause, said)


main("yosys")
