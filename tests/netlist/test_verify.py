"""verify on circuits too wide for a table, and on clocked designs."""
import signal
import subprocess
import time

import evogate_tool

WIDTH = 40
NAMES = [f"in{bit}" for bit in range(WIDTH)]
NEEDLE = "1101" * (WIDTH // 4)

COUNTER = """.model counter
.inputs clk step
.outputs top
.latch next0 low re clk 0
.latch next1 top re clk 1
.names low step next0
01 1
10 1
.names low step top next1
110 1
0-1 1
-01 1
.end
"""
LATCHES = ".latch next0 low re clk 0\n", ".latch next1 top re clk 1\n"


def matcher(*cubes, inputs=NAMES):
    """Output `first` copies an input, and `hit` is 1 on the cubes."""
    return (f".model m\n.inputs {' '.join(inputs)}\n.outputs first hit\n.names in0 first\n1 1\n"
            f".names {' '.join(NAMES)} hit\n" + "".join(f"{cube} 1\n" for cube in cubes) + ".end\n")


class WideTest(evogate_tool.ToolTest):
    def swapped_multiplier(self):
        """Equal to multiplier:16, but with hardly an inner gate in common."""
        self.evogate("convert", "multiplier:16", "product.blif")
        lines = self.read("product.blif").replace("\\\n", " ").splitlines()
        place = next(k for k, line in enumerate(lines) if line.startswith(".inputs"))
        inputs = lines[place].split()[1:]
        lines[place] = " ".join([".inputs", *inputs[16:], *inputs[:16]])
        return self.write("swapped.blif", "\n".join(lines) + "\n")

    def test_proves_a_built_in_and_checks_its_form(self):
        self.evogate("convert", "multiplier:20", "product.aig")
        words = ["verify", "product.aig", "multiplier:20"]
        result = self.result(*words, "--gates", "aig")
        self.assertEqual([result[key] for key in ("verified", "decided", "unproved_outputs")],
                         [True, True, 0])
        self.assertIn(f"depth {result['depth']}; the bound is 20",
                      self.evogate(*words, "--max-depth", 20, status=1).stdout)
        self.assertIn("gates other than", self.evogate(*words, "--gates", "nand", status=1).stdout)

    def test_shows_the_one_wrong_row(self):
        words = ["verify", self.write("a.blif", matcher("0" * WIDTH, NEEDLE)),
                 self.write("b.blif", matcher("0" * WIDTH))]
        self.assertEqual(self.result(*words, status=1)["counterexample"],
                         {"inputs": NEEDLE, "input_names": NAMES, "output": 1,
                          "output_name": "hit", "expected": 0, "got": 1})
        said = self.evogate(*words, status=1).stdout
        self.assertIn("not verified: the circuits differ at output 'hit'", said)
        self.assertIn("in0=1 in1=1 in2=0 in3=1", said)

    def test_suggests_another_matching(self):
        words = ["verify", self.write("a.blif", matcher(NEEDLE, inputs=NAMES[1:] + NAMES[:1])),
                 self.write("b.blif", matcher(NEEDLE))]
        self.assertEqual(self.result(*words, status=1)["would_fit"], "name")
        self.assertEqual(self.evogate(*words, "--match-ports", "name", "-q").stdout,
                         "verified: SAT proves every output equal\n")

    def test_says_when_it_cannot_decide(self):
        result = self.result("verify", self.swapped_multiplier(), "multiplier:16", "--effort", 1,
                             status=3)
        self.assertEqual((result["verified"], result["decided"]), (False, False))
        self.assertIn(f"could not prove {result['unproved_outputs']} of 32", result["reason"])
        self.assertIn(result["unproved_outputs"], range(10, 30))

    def test_ends_at_ctrl_c(self):
        with subprocess.Popen(
                [evogate_tool.EVOGATE, "verify", self.swapped_multiplier(), "multiplier:16"],
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(timeout=10), -signal.SIGINT)

    def test_refuses_what_it_cannot_compare(self):
        self.assert_refused(["verify", "adder:20", "adder:20", "--max-error", "wce=1"],
                            "needs the whole table")
        self.assert_refused(["verify", "adder:4", "adder:20"], "has 8 inputs", "has 40")


class ClockedTest(evogate_tool.ToolTest):
    def verify(self, text, *words, status):
        return self.evogate("verify", self.write("a.blif", text), self.write("b.blif", COUNTER),
                            *words, status=status).stdout

    def test_matches_flip_flops_by_name_or_else_by_position(self):
        reordered = COUNTER.replace("".join(LATCHES), "".join(reversed(LATCHES)))
        self.assertIn("2, matched by name", self.verify(reordered, status=0))
        self.verify(reordered, "--match-ports", "position", status=1)
        self.assertIn("by position", self.verify(COUNTER.replace("low", "bottom"), status=0))
        self.verify(COUNTER, "--match-ports", "reversed", status=2)

    def test_compares_across_formats(self):
        self.evogate("convert", self.write("counter.blif", COUNTER), "counter.v")
        self.assertEqual(self.result("verify", "counter.v", "counter.blif")["cells"], 2)

    def test_finds_wrong_logic_and_a_wrong_clock(self):
        said = self.verify(COUNTER.replace("110 1\n", ""), status=1)
        self.assertIn("differ at output 'top.D'", said)
        self.assertIn("step=1 low=1 top=0", said)
        self.assertIn("'top.C'", self.verify(COUNTER.replace("clk 1", "step 1"), status=1))

    def test_says_that_the_cells_differ(self):
        for old, new, cause in [("clk 1", "clk 0", "Q to top initially 1"),
                                ("low re", "low fe", "$_DFF_P_"),
                                (LATCHES[0], ".names low\n", "Q to low")]:
            said = self.verify(COUNTER.replace(old, new), status=1)
            self.assertIn("not verified: the cells differ", said)
            self.assertIn(cause, said)


if __name__ == "__main__":
    evogate_tool.main()
