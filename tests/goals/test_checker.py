"""The checker that the other tests rely on must itself tell right from wrong."""
import json
import sys
from fractions import Fraction

import check_blif
import evogate_tool
import functions

HEAD = ".model m\n.inputs a b\n.outputs s \\\n c # carry\n"
HALF_ADDER = HEAD + ".names a b s\n00 0\n11 0\n.names a b n\n0- 1\n-0 1\n.names n c\n0 1\n.end\n"
NO_CARRY = HEAD + ".names a b s\n01 1\n10 1\n.names c\n.end\n"


class CheckerTest(evogate_tool.ToolTest):
    def measure(self, text, *arguments, **options):
        return check_blif.measure(self.write("c.blif", text), functions.load("adder:1"),
                                  *arguments, **options)

    def test_counts_by_the_gate_sets_rule(self):
        for gates, count, depth, in_set in [("xaig", 2, 1, True), ("aig", 2, 1, False),
                                            ("xor,nand,not", 3, 2, True), ("nand", 3, 2, False)]:
            found = self.measure(HALF_ADDER, gates)
            self.assertEqual([found[key] for key in ("gates", "depth", "in_set", "wrong_rows")],
                             [count, depth, in_set, 0])

    def test_errors(self):
        found = self.measure(NO_CARRY)
        self.assertEqual([found[key] for key in ("wce", "mae", "rate")],
                         [2, Fraction(1, 2), Fraction(1, 4)])
        self.assertEqual(self.measure(NO_CARRY, high_bit_first=True)["wce"], 1)
        always_carry = NO_CARRY.replace(".end", "1")
        self.assertEqual(self.measure(always_carry.replace("01 1\n10 1\n", ""))["wce"], 2)
        self.assertEqual(self.measure(always_carry.replace("01 1\n10 1\n", ""),
                                      signed=True)["wce"], 3)

    def test_relative_and_weighted_errors(self):
        found = self.measure(NO_CARRY, weights=[4, 1, 1, 2])
        self.assertEqual([found[key] for key in ("mae", "mse", "mre", "wcre", "rate")],
                         [Fraction(1, 2), 1, Fraction(1, 2), 1, Fraction(1, 4)])
        self.assertEqual(self.measure(NO_CARRY)["mre"], Fraction(1, 3))
        self.assertEqual(self.measure(NO_CARRY.replace(".end", "1"))["wrong_zeros"], 1)

    def test_ands(self):
        found = self.measure(HALF_ADDER)
        self.assertEqual((found["ands"], found["and_depth"]), (1, 1))

    def test_columns_agree_with_rows(self):
        for spec in ("adder:4", "multiplier:4"):
            self.evogate("run", spec, "--max-error", "wce=7", "--epochs", 1, "--device", "cpu",
                         "-o", "c.blif")
            by_columns = check_blif.measure_by_columns("c.blif", spec)
            self.assertGreater(by_columns["wce"], 0)
            self.assertLessEqual(by_columns.items(),
                                 check_blif.measure("c.blif", functions.load(spec)).items())

    def test_every_way_to_give_a_function(self):
        adder = functions.load("adder:1")
        for spec in ["sbox:0,1,1,2", self.write("t.truth", "0110\n1000\n"),
                     self.write("t.txt", "00 00\n10 10\n01 10\n11 01\n")]:
            self.assertEqual(functions.load(spec), adder)
        self.assertEqual(adder.text(), self.read("t.txt"))

    def test_exit_status(self):
        command = [sys.executable, "-B", check_blif.__file__, self.write("c.blif", NO_CARRY),
                   "adder:1"]
        self.call(*command, "--max-error", "mae=0.5", "--max-gates", 1)
        done = self.call(*command, "--max-gates", 0, "--gates", "aig", status=1)
        self.assertEqual(json.loads(done.stdout)["missed"], ["rate", "gates", "gate set"])


if __name__ == "__main__":
    evogate_tool.main()
