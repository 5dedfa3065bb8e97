"""Options that are given more than once, on the command line and in a config file."""
import csv
import os

from evogate_tool import ToolTest, main

RUN = ["run", "adder:3", "--device", "cpu", "--threads", 1, "--islands", 4, "--population", 1,
       "--epochs", 2, "-q"]


class Bounds(ToolTest):
    """`rough.blif` is wrong on one row of 16, by 8."""

    def setUp(self):
        super().setUp()
        rows = [(x, (x % 4) * (x // 4) % 8) for x in range(16)]
        self.write("rough.txt", "".join(f"{x:04b}"[::-1] + " " + f"{y:04b}"[::-1] + "\n"
                                        for x, y in rows))
        self.evogate("run", "rough.txt", *RUN[2:], "-o", "rough.blif")

    def verify(self, *words, status):
        return self.evogate("verify", "rough.blif", "multiplier:2", *words, status=status)

    def test_all_must_hold_however_they_are_given(self):
        for one, other, status in [("wce=1", "rate=0.1", 1), ("wce=8", "rate=0.05", 1),
                                   ("wce=8", "mae=0.4", 1), ("wce=7", "wce=8", 1),
                                   ("wce=8,mae=0.5", "rate=6.25%", 0)]:
            for a, b in (one, other), (other, one):
                with self.subTest(f"{a} {b}"):
                    self.verify("--max-error", a, "--max-error", b, status=status)
                    self.verify("--max-error", f"{a},{b}", status=status)
                    self.write("c.ini", f"max-error = {a}\nmax-error = {b}\n")
                    self.verify("--config", "c.ini", status=status)
                    if a.split("=")[0] != b.split("=")[0]:
                        self.write("c.ini", f"max-error = {a}\n")
                        self.verify("--max-error", b, "--config", "c.ini", status=status)

    def test_the_command_line_replaces_a_config_files_bound_on_the_same_metric(self):
        self.write("c.ini", "max-error = wce=1\n")
        self.verify("--config", "c.ini", "--max-error", "wce=8", status=0)
        self.verify("--config", "c.ini", "--max-error", "rate=0.5", status=1)

    def test_a_looser_bound_that_comes_later_is_pointed_out(self):
        said = self.verify("--max-error", "wce=7", "--max-error", "wce=9", status=1).stderr
        self.assertIn("the tighter 7 holds, not 9", said)

    def test_a_front_and_its_checkpoint_keep_every_bound(self):
        self.evogate(*RUN, "--max-error", "rate=0.8", "--max-error", "wce=8", "--pareto", "front",
                     "--checkpoint", "r.h5")
        levels = self.result("info", "r.h5")["levels"]
        self.assertEqual([(level["max_error"], level["max_errors"]) for level in levels],
                         [(8 >> n, {"wce": 8 >> n, "rate": 0.8 / 2**n}) for n in range(4)])
        points = list(csv.DictReader(self.read("front/front.csv").splitlines()))
        self.assertGreater(len(points), 1)
        for point in points:
            self.assertRegex(point["max_error"], r"^wce=\d rate=0\.\d$")
            self.evogate("verify", f"front/{point['file']}", "adder:3", "--max-error",
                         point["max_error"])
        self.assertEqual(self.evogate("report", "r.h5").stdout.count("Error bound"), 2)

    def test_contradictions_need_rate_alone(self):
        self.write("noisy.txt", "11 11\n11 11\n11 01\n00 00\n")
        self.assert_refused(["run", "noisy.txt", "--max-error", "rate=0.5,wce=1", "-q"],
                            "contradict", "one error bound")


class Others(ToolTest):
    def cost(self, *words, config=""):
        """Of a half adder, which has one AND and one XOR."""
        return self.result("info", "adder:1", "--config", self.write("c.ini", config),
                           *words)["cost"]

    def test_costs_add_up_and_the_last_of_a_gate_counts(self):
        self.assertEqual(self.cost("--cost", "and=10", "--cost", "xor=2"), 12)
        self.assertEqual(self.cost("--cost", "AND = 10, xor=2", "--cost", "and=30"), 32)
        self.assertEqual(self.cost("--cost", "and=30", config="cost = and=10,xor=2"), 31)
        self.assertEqual(self.cost(config="cost = and=10\n[info]\ncost = xor=2"), 3)

    def test_costs_go_with_a_gate_set_that_is_replaced(self):
        self.assertEqual(self.cost("--gates", "aig", "--cost", "and=2", config="cost = xor=5"), 8)

    def test_the_later_value_counts_with_a_warning(self):
        done = self.evogate(*RUN, "--seed", 3, "--seed", 4, "--max-depth", 9, "--max-depth", 20)
        self.assertIn("--seed is given twice; '4' replaces '3'", done.stderr)
        self.assertIn("--max-depth is given twice; '20' replaces '9'", done.stderr)
        self.assertIn("--seed 4", done.stdout)
        done = self.evogate(*RUN, "--config", self.write("c.ini", "seed = 3\nseed = 4"))
        self.assertIn("'4' replaces '3'", done.stderr)

    def test_no_warning_where_nothing_is_lost(self):
        self.write("c.ini", "seed = 1\ngates = nand\n[run]\ngates = aig")
        done = self.evogate(*RUN, "--config", "c.ini", "--seed", 3, "--time", "1m", "--time", 60,
                            "-o", "a.blif", "-o", "b.v", "--tune", "starts=3",
                            "--tune", "crowd=5", "-q")
        self.assertEqual(done.stderr, "")
        self.assertIn("starts=3", self.read("a.blif"))
        self.assertIn("crowd=5", self.read("b.v"))

    def test_an_output_on_the_command_line_spares_the_config_files(self):
        done = self.evogate(*RUN, "--config", self.write("c.ini", "output = a.v"), "-o", "b.v")
        self.assertIn("-o replaces the output 'a.v' of c.ini", done.stderr)
        self.assertEqual(sorted(os.listdir()), ["b.v", "c.ini"])


main()
