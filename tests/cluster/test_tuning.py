"""--tune: on the command line, in config files and in checkpoints."""
import re
import unittest

from launching import SMALL, RunCase

RUN = ["adder:2", *SMALL, "--epochs", 1]
SAVED = ["--checkpoint", "run.h5"]


class Tuning(RunCase):
    def constants(self):
        text = " ".join(self.evolve("--tune", "help").stdout.split())
        return re.findall(r"(?:versions of evogate\.|\d\)) (\w+) .*?"
                          r"\(default: (\d+); (\d+) to (\d+)(?=\))", text)

    def tuning(self, *words):
        found = re.search(r"--tune (\S+)", self.outcome(*RUN, *words)["command"])
        return found and found[1]

    def test_help_lists_what_can_be_set(self):
        constants = self.constants()
        self.assertIn("starts", [name for name, *_ in constants])
        defaults = ",".join(f"{name}={default}" for name, default, _, _ in constants)
        self.assertIsNone(self.tuning("--tune", defaults))
        for name, _, low, high in constants:
            self.refused(f"--tune: {name} takes .* from {low} to {high}", *RUN, "--tune",
                         f"{name}={int(high) + 1}")

    def test_mistakes_are_refused(self):
        self.refused("no constant 'luck'; --tune help", *RUN, "--tune", "luck=1")
        self.refused("not of the form name=value", *RUN, "--tune", "starts")

    def test_the_last_value_counts_and_the_command_line_wins(self):
        self.assertEqual(self.tuning("--tune", "starts=5,starts=4", "--tune=starts=03"), "starts=3")
        config = ["--config", self.write("a.ini", "tune = starts=5\n[run]\ntune = starts=6\n")]
        self.assertEqual(self.tuning(*config), "starts=6")
        self.assertEqual(self.tuning("--tune", "starts=7", *config), "starts=7")

    def test_a_checkpoint_fixes_it(self):
        self.evolve(*RUN, *SAVED, "--tune", "starts=9,starts=3")
        self.assertEqual(self.result("info", "run.h5")["settings"]["tune"], "starts=3")
        self.assertEqual(self.tuning(*SAVED), "starts=3")
        self.assertEqual(self.tuning(*SAVED, "--tune", "starts = 03"), "starts=3")
        self.refused("--tune is starts=3 there and starts=4 here", *RUN, *SAVED, "--tune",
                     "starts=4")

    def test_a_checkpoint_without_it_has_the_defaults(self):
        self.evolve(*RUN, *SAVED)
        name, default, _, _ = self.constants()[0]
        self.assertIsNone(self.tuning(*SAVED, "--tune", f"{name}={default}"))
        self.refused("--tune is not set there", *RUN, *SAVED, "--tune", "starts=4")


unittest.main()
