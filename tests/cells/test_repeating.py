"""A mapped run writes the same file however it is divided or broken off."""
import os
import shlex
import shutil

import h5py

from designs import SMALL_PARTS, random_blif
from evogate_tool import SOURCE, main
from launching import best_lines
from mapped import CELLS, LUT3, LUT4, QUICK, MappedCase

EPOCHS = 12
RUNS = {"luts": ["multiplier:3", *LUT3],
        "front": ["adder:3", *CELLS, "--pareto", "front"],
        "wide": ["wide.blif", *CELLS, *SMALL_PARTS, "--from", "from.blif"]}
SAVING = ["--checkpoint", "run.h5"]


class Repeating(MappedCase):
    def run_to(self, run, epochs, name, *words, **how):
        return self.map(*RUNS[run], "--log", f"{name}.jsonl", *words, epochs=epochs,
                        output=f"{name}.blif", **how)

    def check(self, run, *stages):
        """A stage is the epoch to stop at, and the ranks."""
        unbroken = self.run_to(run, EPOCHS, "unbroken")
        for epochs, ranks in stages:
            broken = self.run_to(run, epochs, "broken", *SAVING, ranks=ranks)
        self.assert_same_file("unbroken.blif", "broken.blif")
        self.assertEqual(best_lines("unbroken.jsonl"), best_lines("broken.jsonl"))
        for key in "moves", "two_input", "front":
            self.assertEqual(broken.get(key), unbroken.get(key))
        return unbroken

    def test_resumed_at_every_epoch_and_repeated(self):
        result = self.check("luts", *((epochs, None) for epochs in range(EPOCHS + 1)))
        self.evogate(*shlex.split(result["command"])[1:], "--device", "cpu", "-o", "again.blif")
        self.assert_same_file("unbroken.blif", "again.blif")

    def test_a_front_on_other_ranks(self):
        self.check("front", (3, 2), (7, None), (EPOCHS, 4))

    def test_a_netlist_and_its_mapped_start_on_other_ranks(self):
        self.write("wide.blif", random_blif(1, gates=80))
        self.map("wide.blif", *CELLS, epochs=2, output="from.blif")
        self.check("wide", (0, None), (4, 3), (8, None), (EPOCHS, 2))


class Resuming(MappedCase):
    def test_the_checkpoint_has_the_library(self):
        self.map("adder:3", *CELLS, "--max-delay", 20, output="unbroken.blif")
        self.map("adder:3", *CELLS, "--max-delay", 20, *SAVING, epochs=3)
        shutil.move("small.genlib", "moved.genlib")
        self.map("adder:3", "--library", "moved.genlib", "--max-delay", "20.0", *SAVING, epochs=5)
        os.remove("moved.genlib")
        self.map("adder:3", *SAVING)
        self.assertEqual(self.read("best.blif").replace("moved", "small"),
                         self.read("unbroken.blif"))

    def test_another_goal_is_refused(self):
        self.map("adder:2", *CELLS, *SAVING, epochs=3)
        self.map("adder:2", *LUT3, "--checkpoint", "luts.h5", epochs=3)
        self.write("small.genlib", self.read("small.genlib").replace("INV   2", "INV   1"))
        for words, cause in (([*SAVING, *CELLS], "another library"),
                             ([*SAVING, *LUT3], "--gates is not set there"),
                             ([*SAVING, "--max-delay", 9], "--max-delay is not set there"),
                             (["--checkpoint", "luts.h5", *LUT4], "lut3 there and lut4 here"),
                             (["--checkpoint", "luts.h5", *CELLS], "--library is not set there")):
            with self.subTest(words=words):
                self.assert_refused(["run", "adder:2", *words], cause)

    def test_another_version_of_the_search_goes_on_from_the_best_circuit(self):
        saved = self.map("multiplier:3", *LUT3, *SAVING, epochs=20)
        with h5py.File("run.h5", "r+") as file:
            words = file["cells/search"]
            words[0] += 100
            words.attrs.modify("byte_sum", words.attrs["byte_sum"] + 100)
        done = self.evolve("multiplier:3", *QUICK, *SAVING, "--epochs", 21, "-o", "best.blif")
        self.assertIn("another version of the search on cells", done.stderr)
        resumed = self.result("info", "run.h5")
        self.assertEqual(resumed["epochs"], 21)
        self.assertLessEqual(resumed["luts"], saved["luts"])

    def test_a_stored_checkpoint_opens_and_resumes(self):
        shutil.copy(SOURCE / "tests/fixtures/cells-v3.h5", "run.h5")
        saved = self.result("info", "run.h5")
        self.assert_measures(SOURCE / "tests/fixtures/cells-v3.blif", saved)
        result = self.outcome("adder:3", *SAVING, "--epochs", 8, "--device", "cpu", "-o", "a.blif")
        self.assertEqual((result["resumed_epoch"], result["epochs"]), (6, 8))
        self.assertLessEqual(result["area"], saved["area"])
        self.evogate("verify", "a.blif", "adder:3", *CELLS, "--max-delay", 20)


main()
