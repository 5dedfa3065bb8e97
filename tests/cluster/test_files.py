"""No command harms a file that it reads, or that another run is writing."""
import os
import re
import signal
import unittest
from pathlib import Path

from launching import BUSY, FOREVER, SMALL, RunCase, kill, saved_epochs, wait_until

SAVED = ["--checkpoint", "run.h5"]
BRIEF = [*SMALL, "--epochs", 1]
FRONT = ["--pareto", "front", "--max-error", "wce=3"]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


class InUse(RunCase):
    def setUp(self):
        super().setUp()
        for epochs in (1, 2):
            self.evolve(*BUSY, *SAVED, "--epochs", epochs)
        self.first = self.start(*BUSY, *SAVED, *FOREVER, "-o", "best.blif")
        wait_until(Path("best.blif").exists)

    def test_a_second_run_is_refused_by_any_name_and_touches_nothing(self):
        self.first.send_signal(signal.SIGSTOP)
        os.waitpid(self.first.pid, os.WUNTRACED)
        self.write("run.h5.unfinished-0badf00d", "being written")
        self.write("run.jsonl", "the first run's log")
        os.symlink("run.h5", "soft.h5")
        os.symlink(".", "here")
        os.link("run.h5", "hard.h5")
        before = contents()
        for name in ("run.h5", os.path.abspath("run.h5"), "soft.h5", "here/run.h5", "hard.h5",
                     "run.h5.prev"):
            with self.subTest(name):
                self.refused("is in use by another run", *BUSY, "--checkpoint", name, "--epochs", 3,
                             "--log", "run.jsonl", "-o", "best.blif")
                self.assertEqual(contents(), before)
        self.first.send_signal(signal.SIGCONT)
        self.first.terminate()
        self.finish(self.first, 75)
        self.assertFalse(Path("run.h5.lock").exists())

    def test_ranks_name_the_holder_once(self):
        self.refused(f"in use .*process {self.first.pid} on", *BUSY, *SAVED, ranks=2)

    def test_readers_are_not_hindered(self):
        self.assertEqual(self.result("info", "run.h5")["epochs"], 2)
        self.evogate("report", "run.h5", "-o", "run.html")
        self.evolve("multiplier:4", *BRIEF, "--from", "run.h5")

    def test_a_killed_run_does_not_block_the_next(self):
        kill(self.first)
        self.assertTrue(Path("run.h5.lock").exists())
        self.evolve(*BUSY, *SAVED, "--epochs", 3)
        self.assertEqual(saved_epochs("run.h5"), 3)


class Leftovers(RunCase):
    def test_a_run_removes_only_those_of_its_checkpoint(self):
        others = [self.write(name, "x") for name in (
            "run.h5.unfinished-notes", "run.h5.unfinished-0badf00d.unfinished-0badf00d",
            "other.h5.unfinished-0badf00d", ".evogate-AbCdEf")]
        self.write("run.h5.unfinished-0badf00d", "x")
        self.evolve("adder:2", *BRIEF, *SAVED, "-o", "best.blif")
        self.assertCountEqual(os.listdir(), [*others, "run.h5", "best.blif"])


class Inputs(RunCase):
    def setUp(self):
        super().setUp()
        os.mkdir("front")
        self.evogate("convert", "adder:2", "in.blif")
        self.circuit = self.read("in.blif")

    def assert_spared(self, *words, **how):
        before = contents()
        self.assertIn("cannot be both", self.evogate(*words, status=2, **how).stderr)
        self.assertEqual(contents(), before)

    def test_nothing_that_a_run_writes_reaches_what_it_reads(self):
        readers = [["in.blif"], *(["adder:2", option, "in.blif"]
                                  for option in ("--from", "--test", "--config"))]
        writers = [("log", ["--log", "log"]), ("out.blif", ["-o", "out.blif"]),
                   *((f"run.h5{end}", SAVED) for end in ("", ".prev", ".lock")),
                   ("front/level-4.blif", FRONT), ("front/front.csv", FRONT)]
        for reader in readers:
            self.write("in.blif", "seed = 2\n" if "--config" in reader else self.circuit)
            for name, writer in writers:
                with self.subTest(reader=reader, written=name):
                    os.symlink(os.path.abspath("in.blif"), name)
                    self.assert_spared("run", *reader, *writer, *BRIEF)
                os.remove(name)
            with self.subTest(reader=reader, written="a hard link"):
                os.link("in.blif", "log")
                self.assert_spared("run", *reader, "--log", "log", *BRIEF)
            os.remove("log")

    def test_inputs_among_the_files_that_a_run_removes(self):
        level = self.write("front/level-4.blif", self.circuit)
        self.assert_spared("run", level, *FRONT, *BRIEF)
        self.assert_spared("run", "adder:2", "--from", level, *FRONT, *BRIEF)
        self.assert_spared("run", level, *FRONT, "--pareto", "new/../front/", *BRIEF)
        leftover = self.write("run.h5.unfinished-0badf00d", self.circuit)
        self.assert_spared("run", leftover, "--format", "blif", *SAVED, *BRIEF)

    def test_the_front_that_a_checkpoint_names(self):
        self.evolve("adder:2", *FRONT, *SAVED, *BRIEF)
        self.assert_spared("run", self.write("front/level-4.blif", self.circuit), *SAVED)

    def test_the_standard_input(self):
        with open("in.blif") as spec:
            self.assert_spared("run", "-", "--format", "blif", "--log", "in.blif", stdin=spec)

    def test_two_written_files_that_do_not_exist_yet(self):
        os.symlink("run.h5", "log")
        self.assert_spared("run", "adder:2", *SAVED, "--log", "log", *BRIEF)

    def test_an_output_leaves_its_hard_links_as_they_were(self):
        os.link("in.blif", "out.blif")
        self.evolve("in.blif", *BRIEF, "-o", "out.blif")
        self.assertEqual(self.read("in.blif"), self.circuit)

    def test_convert_and_report(self):
        self.evolve("adder:2", *SAVED, *BRIEF)
        config = ["--config", self.write("c.blif", "quiet = true\n")]
        os.symlink("in.blif", "link.blif")
        self.assert_spared("convert", "in.blif", "link.blif")
        self.assert_spared("convert", "in.blif", "c.blif", *config)
        self.assert_spared("report", "run.h5", "-o", "c.blif", *config)
        self.evogate("convert", "in.blif", "./in.blif", "--gates", "aig")
        self.assertNotIn("repeat", self.read("in.blif"))

    def test_a_run_that_replaces_its_start_claims_no_repeat(self):
        first = self.outcome("adder:2", "--from", "in.blif", "-o", "./in.blif", *SAVED, *BRIEF)
        resumed = self.outcome("adder:2", *SAVED, "--epochs", 2, "-o", "later.blif")
        for result in (first, resumed, self.result("info", "run.h5")):
            self.assertIsNone(result["command"])
        self.evogate("report", "run.h5", "-o", "run.html")
        for text in (*map(self.read, ("in.blif", "later.blif", "run.html")),
                     self.evogate("info", "run.h5").stdout):
            self.assertIsNone(re.search("repeat|evogate run", text))
        self.assertIn("adder:2 --from in.blif --seed 1", self.read("in.blif"))


unittest.main()
