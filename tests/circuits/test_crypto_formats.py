"""Straight-line programs, Bristol Fashion and matrices, as users write them and tools read them."""
from cipher_files import run_bristol, run_slp
from evogate_tool import ToolTest, main

# Every kind of gate, and outputs that are constant, an input, inverted or repeated.
AWKWARD = """module m(input [1:0] a, input t1, output [8:0] y);
  assign y = {a[0] & ~t1, a[1] | ~t1, ~(a[0] ^ y[8]), ~(y[7] | t1), 2'b10, t1, ~t1, y[8]};
endmodule
"""
PORTS = "Inputs: x0:x1\nOutputs: y\nbegin SLP\n"


class CryptoFormats(ToolTest):
    def truth(self, source: str) -> str:
        self.evogate("convert", source, "out.truth")
        return self.read("out.truth")

    def test_other_evaluators_agree_with_what_is_written(self) -> None:
        expected = [int(line, 2) for line in self.truth(self.write("m.v", AWKWARD)).split()]
        for name, run in (("m.slp", run_slp), ("m.circ.txt", run_slp), ("m.bristol", run_bristol)):
            with self.subTest(name):
                self.evogate("convert", "m.v", name)
                found = run(self.read(name), [0xaa, 0xcc, 0xf0])
                self.assertEqual([value & 0xff for value in found], expected)
                self.assertEqual(self.truth(self.write("plain.txt", self.read(name))),
                                 self.truth("m.v"))

    def test_operands_stay_apart(self) -> None:
        self.evogate("convert", "adder:4", "adder.slp")
        self.assertIn("Inputs: a0:a3 b0:b3\nOutputs: s0:s4\nInternal: t1:t",
                      self.read("adder.slp"))
        self.evogate("convert", "adder.slp", "adder.bristol")
        self.evogate("convert", "adder.bristol", "again.bristol")
        self.assertEqual(self.read("again.bristol").splitlines()[1:3], ["2 4 4", "1 5"])
        self.assertEqual(self.read("again.bristol").count("AND"), 10)

    def test_the_older_bristol_format(self) -> None:
        self.write("old.txt", "2 4\r\n1 1   1\r\n\r\n2 1 0 1 2 AND\r\n1 1 2 3 INV\r\n")
        self.assertEqual(self.truth("old.txt"), "0111\n")

    def test_a_matrix_in_every_spelling(self) -> None:
        for text in ("1 1 0\n0 1 1", "110\n011\n", "[[1, 1, 0], [0, 1, 1]]", "[1 1 0]\n[0 1 1]",
                     "[[1 1\n  0]\n [0 1\n  1]]", "[1 1 0; 0 1 1]", "2 3\n1,1,0\n0,1,1 # y1",
                     "{\n {1,1,0},\n {0,1,1},\n};", "1 10\n0 11", "1;1;0\r\n0;1;1\r\n", "110;011",
                     "[[1. 1. 0.]\n [0. 1. 1.]]", "1.0;1.0;0.0;\n0.0;1.0;1.0;",
                     "1.00e+00 1.00e+00 0.00e+00\n0.00e+00 1.00e+00 1.00e+00"):
            with self.subTest(text):
                self.assertEqual(self.truth(self.write("m.mat.txt", text)), "01100110\n00111100\n")

    def test_mistakes_are_named(self) -> None:
        for name, text, *causes in (
                ("a.matrix", "1 1 0\n0 1\n", "line 2", "2 entries"),
                ("a.matrix", "2 3 1 1\n1 2 3 1\n", "line 1", "not '2'", "in bits"),
                ("a.matrix", "1.01 0\n", "not '1.01'"),
                ("a.matrix", "1.0e+01 0\n", "not '1.0e+01'"),
                ("a.matrix", "M = [[1, 0]]\n", "not 'M'", "only the entries"),
                ("a.matrix", "3 3\n1 1 0\n0 1 1\n", "line 1", "2 rows follow"),
                ("a.matrix", "2\n1 3\n1 1 0\n1 3\n0 1 1\n", "several matrices"),
                ("a.slp", "XOR y x0 x1\n", "line 1", "Inputs:"),
                ("a.slp", PORTS + "aes-sbox y x0\n", "line 4", "subcircuits"),
                ("a.slp", PORTS + "XOR y x0\n", "line 4", "two inputs"),
                ("a.slp", PORTS + "XOR y x0 x2\n", "line 4", "'x2' has no driver"),
                ("a.slp", "Inputs: x0:y7\n", "line 1", "'x0:y7'"),
                ("a.slp", "Inputs: x[0:9999][0:9999]\n", "line 1", "too many names"),
                ("a.bristol", "2 4\n1 2\n1 1\n2 1 0 1 3 AND\n", "after 1 gates"),
                ("a.bristol", "1 4\n1 2\n1 1\n2 1 0 2 3 AND\n", "line 4", "before it is set"),
                ("a.bristol", "1 3\n1 2\n1 1\n2 1 0 1 3 AND\n", "line 4", "no wire 3"),
                ("a.bristol", "1 3\n1 2\n1 1\n2 1 0 1 2 AAdd\n", "line 4", "unknown gate")):
            with self.subTest(text):
                self.assert_refused(["info", self.write(name, text)], name, *causes)


main()
