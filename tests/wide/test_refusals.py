"""Which method a run takes, and what a netlist with no table cannot do."""
import unittest

from designs import SMALL, WideCase, random_blif


class Refusals(WideCase):
    def setUp(self):
        super().setUp()
        self.write("wide.blif", random_blif(1))

    def test_what_needs_the_table(self):
        for words in (["--max-error", "rate=0.1"], ["--pareto", "front", "--max-depth", 99],
                      ["--sample", 100], ["--test", "wide.blif"], ["--start", "nothing"],
                      ["--start", "expansion"], ["--method", "table"]):
            self.assert_refused(["run", "wide.blif", *words], words[0], "needs the whole table",
                                "has 30 and 12")
        self.assert_refused(["run", "adder:2", "--method", "netlist", "--sample", 9],
                            "--sample needs the whole table")

    def test_what_needs_a_circuit(self):
        self.write("and.truth", "1000\n")
        for words in ["--method", "netlist"], ["--max-depth", "input"]:
            self.assert_refused(["run", "and.truth", *words], "needs a circuit")
        self.assert_refused(["verify", "adder:2", "adder:2", "--max-depth", "input"], "a number")

    def test_gates_that_cannot_build_everything(self):
        self.assert_refused(["run", "wide.blif", *SMALL, "--gates", "and,or"])

    def test_from_that_differs(self):
        self.write("other.blif", random_blif(2))
        self.assert_refused(["run", "wide.blif", "--from", "other.blif"], "differs from")

    def test_format_with_no_flip_flops(self):
        self.write("clocked.blif", random_blif(1, latches=2))
        self.assert_refused(["run", "clocked.blif", "-o", "small.c"], "small.c")

    def test_a_new_path_between_cells_gets_a_warning(self):
        """The smallest circuit has t = y2 ^ a."""
        xors = "".join(f".names {nets}\n01 1\n10 1\n"
                       for nets in ("a b y0", "y0 c y1", "y1 d y2", "b c n", "n d t"))
        for cell, method, epochs, warns in (("inner", "linear", 9, True),
                                            ("inner", "table", 9, True),
                                            ("inner", "netlist", 0, False),
                                            ("DFF", "table", 9, False)):
            self.write("top.blif", ".model top\n.inputs b c d\n.outputs y0 y1 y2\n"
                       f".subckt {cell} D=t Q=a\n{xors}.end\n")
            done = self.evogate("run", "top.blif", *SMALL, "--method", method, "--epochs", epochs)
            self.assertEqual("a new path from 'a' to 'a.D'" in done.stderr, warns, done.stderr)

    def test_large_netlist_with_few_inputs_needs_no_table(self):
        self.evogate("convert", "multiplier:12", "large.blif")
        result = self.outcome("large.blif", *SMALL, "--epochs", 0)
        self.assertEqual(result["method"], "netlist")
        self.assertNotIn("--method", result["command"])

    def test_command_names_a_method_that_was_chosen(self):
        result = self.outcome("adder:2", *SMALL, "--method", "netlist", "--epochs", 0)
        self.assertIn("--method netlist", result["command"])

    def test_checkpoint_of_another_run(self):
        saving = [*SMALL, "--epochs", 0, "--checkpoint"]
        self.outcome("wide.blif", *saving, "wide.h5")
        self.write("other.blif", random_blif(2))
        self.assert_refused(["run", "other.blif", *saving, "wide.h5"], "another netlist")
        self.assert_refused(["run", "wide.blif", "--max-depth", "input", *saving, "wide.h5"],
                            "--max-depth is not set there and input here")
        self.outcome("adder:2", *saving, "table.h5")
        self.assert_refused(["run", "adder:2", "--method", "netlist", *saving, "table.h5"],
                            "--method is table there and netlist here")


unittest.main()
