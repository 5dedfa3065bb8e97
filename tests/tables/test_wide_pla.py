"""A PLA that no table can hold is read as a circuit."""
import random

from evogate_tool import ABC, ToolTest, main


def random_pla(inputs, outputs, cubes, values):
    draw = random.Random(inputs).choices
    return f".i {inputs}\n.o {outputs}\n" + "".join(
        "".join(draw("01-", [3, 3, inputs], k=inputs) + [" "] + draw(values, k=outputs)) + "\n"
        for _ in range(cubes))


class WidePla(ToolTest):
    def assert_same(self, pla, reference):
        self.evogate("convert", pla, "out.aig")
        said = self.call(ABC, "-q", f"cec -n {reference} out.aig").stdout
        self.assertIn("Networks are equivalent", said)

    def test_abc_reads_the_same_function(self):
        for inputs, outputs in ((25, 3), (130, 70), (1100, 2), (4, 300)):
            with self.subTest(inputs=inputs):
                self.write("d.pla", random_pla(inputs, outputs, 20, "001-"))
                self.assert_same("d.pla", "d.pla")

    def test_listed_zeros_leave_ones(self):
        self.write("r.pla", f".i 30\n.o 1\n.type r\n10{'-' * 28} 0\n")
        self.write("f.pla", f".i 30\n.o 1\n0{'-' * 29} 1\n-1{'-' * 28} 1\n")
        self.assert_same("r.pla", "f.pla")

    def test_trees_are_shared_and_balanced(self):
        self.write("d.pla", f".i 32\n.o 2\n.ob p q\n{'1' * 32} 10\n{'1' * 31}0 01\n")
        facts = self.result("info", "d.pla")
        self.assertEqual((facts["kind"], facts["gates"], facts["depth"], facts["output_names"]),
                         ("circuit", 31 + 5, 5, ["p", "q"]))
        self.assert_refused(["convert", "d.pla", "d.truth"], "32 inputs", "at most 24")

    def test_free_values_are_fixed_with_a_warning(self):
        cubes = f".i 40\n.o 1\n.type fr\n1{'-' * 39} 1\n"
        self.write("d.pla", cubes)
        self.assertIn("free values are fixed", self.evogate("info", "d.pla").stderr)
        self.write("d.pla", cubes + f"-1{'-' * 38} 0\n")
        self.assert_refused(["info", "d.pla"], "conflict", "1 on line 4", "0 on line 5")

    def test_samples_stay_a_table(self):
        self.write("d.pla", f".i 40\n.o 1\n.type fr\n{'1' * 39}- 1\n")
        self.assertEqual(self.result("info", "d.pla")["rows"], 2)


main(ABC)
