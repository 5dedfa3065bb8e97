"""ABC reads the tables that we write as the function that we meant."""
from evogate_tool import ABC, ToolTest, main


class TablesInAbc(ToolTest):
    def test_truth(self):
        self.evogate("convert", "adder:3", "t.truth")
        self.evogate("convert", "adder:3", "t.blif")
        self.assert_abc_agrees("t.truth", "t.blif")

    def test_pla_with_awkward_names(self):
        self.write("t.csv", "tank low,a#1,a|1,,<script>,=1+1\n1,0,x,,1,0\n0,1,1,,1,1\n")
        for name in "t.truth", "t.pla":
            self.evogate("convert", "t.csv", name, "--unlisted", "zero")
        self.assert_abc_agrees("t.truth", "t.pla")

    def test_its_hex_is_read(self):
        self.evogate("convert", "multiplier:3", "t.blif")
        self.call(ABC, "-q", "read t.blif; strash; &get; &write_truths abc.truth")
        self.assertTrue(self.read("abc.truth").startswith("0x"))
        self.evogate("verify", "multiplier:3", "abc.truth")


main(ABC)
