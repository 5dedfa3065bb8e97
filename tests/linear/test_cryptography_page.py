"""Runs the examples of docs/cryptography.md, and checks the ciphers' circuits in docs/records."""
import os
import re
import sys

from cipher_files import run_bristol, slp_depth, slp_gates
from evogate_tool import BUILD, SOURCE, ToolTest, main
from matrices import parse_matrix, rows_of_slp

BRIEF = "--device cpu --islands 2 --population 1 --epochs 24"
PRESENT = [0xC, 5, 6, 0xB, 9, 0, 0xA, 0xD, 3, 0xE, 0xF, 8, 4, 7, 1, 2]
RECORDS = SOURCE / "docs/records"
# Prints the function's table as a .truth file.
DES_DRIVER = r"""#include <stdio.h>
int main(void)
{
    uint64_t in[6] = {0}, out[4];
    for (int bit = 0; bit < 6 * 64; bit++)
        in[bit / 64] |= (uint64_t)(bit % 64 >> bit / 64 & 1) << bit % 64;
    FUNCTION(in, out);
    for (int bit = 0; bit < 4 * 64; bit++)
        printf(bit % 64 == 63 ? "%d\n" : "%d", (int)(out[bit / 64] >> (63 - bit % 64) & 1));
}
"""


class CryptographyPage(ToolTest):
    def blocks(self, language: str) -> list[str]:
        page = self.read(SOURCE / "docs/cryptography.md")
        return re.findall(f"^```{language}\n(.*?)^```\n", page, re.M | re.S)

    def shell(self, script: str) -> str:
        environment = {**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
        return self.call("sh", "-ec", script.replace("--time 10s", BRIEF), env=environment).stdout

    def assert_is_des(self, source: object, box: int) -> None:
        self.call("cc", "-include", source, f"-DFUNCTION=evogate_des_{box}", "-o", "des",
                  self.write("driver.c", DES_DRIVER))
        self.evogate("convert", f"des:{box}", "des.truth")
        self.assertEqual(self.call("./des").stdout, self.read("des.truth"))

    def test_mixcolumns(self) -> None:
        self.call(sys.executable, "-c", self.blocks("python")[0])
        rows = parse_matrix(self.read("mixcolumns.matrix"))
        column = 0x305dbfd4  # FIPS 197, appendix B
        self.assertEqual(sum((row & column).bit_count() % 2 << k for k, row in enumerate(rows)),
                         0xe5816604)
        self.assertIn("verified: the basis rows prove", self.shell(self.blocks("sh")[0]))
        for name, most_gates in ("small.slp", 97), ("shallow.slp", 107):
            self.assertEqual(rows_of_slp(self.read(name)), rows)
            self.assertEqual({gate[0] for gate in slp_gates(self.read(name))}, {"XOR"})
            self.assertLessEqual(len(slp_gates(self.read(name))), most_gates)
        self.assertEqual(slp_depth(self.read("shallow.slp")), 3)

    def test_bounded_ands(self) -> None:
        said = self.shell(self.blocks("sh")[2])
        self.assertRegex(said, r"4 ANDs, AND depth 2, verified(?s:.*)ANDs +4\nAND depth +2")
        self.assertEqual([gate[0] for gate in slp_gates(self.read("masked.slp"))].count("AND"), 4)

    def test_sboxes(self) -> None:
        self.shell(self.blocks("sh")[1])
        self.assert_is_des("des4.c", 4)
        outputs = run_bristol(self.read("present.bristol"), [0xaaaa, 0xcccc, 0xf0f0, 0xff00])
        self.assertEqual([sum((word >> row & 1) << k for k, word in enumerate(outputs))
                          for row in range(16)], PRESENT)

    def test_recorded_des_circuits(self) -> None:
        listed = re.findall(r"\[(\d+)\]\(des_s(\d)\.c\)", self.read(RECORDS / "README.md"))
        self.assertEqual(len(listed), 8)
        for gates, box in listed:
            with self.subTest(box):
                self.assert_is_des(RECORDS / f"des_s{box}.c", int(box))
                self.assertEqual(len(re.findall(r"= (?:~\w+|\w+ [&|^] ~?\w+);",
                                                self.read(RECORDS / f"des_s{box}.c"))), int(gates))

    def test_recorded_des_circuits_of_three_inputs(self) -> None:
        gate_sets = {"lut3": "lut3", "mux": "and,or,xor,andn,not,mux"}
        listed = re.findall(r"\[(\d+)\]\((des_s(\d)\.(\w+)\.blif)\)",
                            self.read(RECORDS / "README.md"))
        self.assertEqual(len(listed), 16)
        for gates, name, box, kind in listed:
            with self.subTest(name):
                said = self.evogate("verify", RECORDS / name, f"des:{box}",
                                    "--gates", gate_sets[kind]).stdout
                self.assertRegex(said, rf"(?m)^(gates|LUTs) +{gates}$")


main("cc")
