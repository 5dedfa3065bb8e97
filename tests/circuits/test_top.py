"""--top picks the design in every command that reads one."""
from evogate_tool import ToolTest, main

VERILOG = """module both(input a, b, output y); assign y = a & b; endmodule
module either(input a, b, output y); assign y = a | b; endmodule
"""
BLIF = "".join(f".model {name}\n.inputs a b\n.outputs y\n.names a b y\n{row}\n.end\n"
               for name, row in (("both", "11 1"), ("either", "00 0")))
SBOXES = "both = [0, 0, 0, 1]\neither = [0, 1, 1, 1]\n"


class Top(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("two.v", VERILOG)
        self.write("two.blif", BLIF)
        self.write("two.sbox", SBOXES)

    def test_convert(self):
        for path in ("two.v", "two.blif", "two.sbox"):
            for top, table in (("both", "1000\n"), ("either", "1110\n")):
                self.evogate("convert", path, "out.truth", "--top", top)
                self.assertEqual(self.read("out.truth"), table, path)

    def test_a_tie_is_never_silent(self):
        self.assert_refused(["info", "two.v"], "two.v: line 2", "'both' and 'either'", "--top")
        self.assert_refused(["info", "two.sbox"], "two.sbox: line 2", "--top")
        self.assertIn("reading the first model, 'both'", self.evogate("info", "two.blif").stderr)

    def test_an_unknown_name_lists_the_known(self):
        for path in ("two.v", "two.blif", "two.sbox"):
            self.assert_refused(["info", path, "--top", "neither"], path, "'both', 'either'")

    def test_verify_applies_it_to_each_file_that_has_the_name(self):
        self.evogate("verify", "two.v", "two.blif", "--top", "either")
        self.evogate("convert", "two.v", "one.v", "--top", "either", "--name", "other")
        for files in (("one.v", "two.blif"), ("two.blif", "one.v")):
            self.assertEqual(self.evogate("verify", *files, "--top", "either").stderr, "")

    def test_run_applies_it_to_the_spec_and_the_start(self):
        self.evogate("run", "two.blif", "--from", "two.v", "--top", "either", "--epochs", 0,
                     "--device", "cpu", "--threads", 1, "-o", "out.blif")
        self.assertIn("--top either", self.read("out.blif"))
        self.evogate("verify", "out.blif", self.write("or.truth", "1110\n"))


main()
