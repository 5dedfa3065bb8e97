"""Runs the commands of docs/yosys.md on the clocked design that it shows."""
import os
import re

from evogate_tool import BUILD, SOURCE, ToolTest, main

BRIEF = "--device cpu --islands 4 --population 1 --epochs 12"


class YosysPage(ToolTest):
    def blocks(self, language):
        page = self.read(SOURCE / "docs/yosys.md")
        return re.findall(f"^```{language}\n(.*?)^```\n", page, re.M | re.S)

    def shell(self, script, **options):
        environment = {**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
        return self.call("sh", "-ec", script, env=environment, **options).stdout

    def test_design_comes_back_smaller_and_proved(self):
        self.write("sender.v", self.blocks("verilog")[0])
        steps = self.blocks("sh")
        said = self.shell("".join(steps).replace("--time 10s", BRIEF))
        self.assertIn("proved step by step", said)
        self.assertIn("Equivalence successfully proven", said)
        self.assertIn("module sender(", self.read("sender_small.v"))
        before, after = (self.result("info", name, "--gates", "aig")
                         for name in ("sender.blif", "small.blif"))
        self.assertLess(after["gates"], before["gates"])
        self.assertLessEqual(after["depth"], before["depth"])
        self.assertEqual(after["cells"], before["cells"])

        self.write("small.blif", self.read("small.blif").replace("\n11 1\n", "\n10 1\n", 1))
        self.shell(next(step for step in steps if "equiv_make" in step), status=1)


main("yosys")
