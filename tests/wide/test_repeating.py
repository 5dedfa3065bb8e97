"""A run on a netlist writes the same file however it is divided or broken off."""
import contextlib
import os
import shlex
import shutil
import unittest

import h5py
import numpy

from designs import SMALL, SMALL_PARTS, WideCase, random_blif
from evogate_tool import SOURCE
from launching import FOREVER, best_lines, kill, saved_epochs, wait_until

RUN = ["spec.blif", *SMALL, *SMALL_PARTS, "--gates", "aig", "--max-depth", "input"]
EPOCHS = 12


def has_saved_an_epoch(path):
    with contextlib.suppress(FileNotFoundError):  # as it is between two renames
        return saved_epochs(path) > 0


class Repeating(WideCase):
    def setUp(self):
        super().setUp()
        self.write("spec.blif", random_blif(1, gates=200, latches=3))

    def run_to(self, epochs, name, *words, **how):
        return self.outcome(*RUN, "--epochs", epochs, "-o", f"{name}.blif", "--log",
                            f"{name}.jsonl", *words, **how)

    def assert_same_run(self, one, other):
        self.assert_same_file(f"{one}.blif", f"{other}.blif")
        self.assertEqual(best_lines(f"{one}.jsonl"), best_lines(f"{other}.jsonl"))

    def test_threads_ranks_and_the_printed_command(self):
        command = self.run_to(EPOCHS, "alone", "--threads", 1)["command"]
        self.assertGreater(len(best_lines("alone.jsonl")), 2)
        self.evogate(*shlex.split(command)[1:], "--device", "cpu", "-o", "again.blif")
        self.assert_same_file("alone.blif", "again.blif")
        for ranks, threads in (None, 3), (2, 1), (3, 1), (4, 1):
            with self.subTest(ranks=ranks, threads=threads):
                self.run_to(EPOCHS, "other", "--threads", threads, ranks=ranks)
                self.assert_same_run("alone", "other")

    def test_killed_and_resumed(self):
        saving = ["--checkpoint", "run.h5", "--threads", 1]
        process = self.start(*RUN, *saving, *FOREVER, "--checkpoint-interval", 0, "-o", "a.blif")
        wait_until(lambda: process.poll() is not None or has_saved_an_epoch("run.h5"))
        self.assertIsNone(process.poll())
        kill(process)
        epochs = self.run_to(0, "resumed", *saving)["epochs"] + 3
        self.assertGreater(self.run_to(epochs, "resumed", *saving)["resumed_epoch"], 0)
        self.run_to(epochs, "unbroken")
        self.assert_same_run("unbroken", "resumed")

    def test_resumed_on_other_ranks(self):
        self.run_to(EPOCHS, "unbroken")
        self.run_to(2, "resumed", "--checkpoint", "run.h5")
        self.run_to(EPOCHS, "resumed", "--checkpoint", "run.h5", "--threads", 1, ranks=2)
        self.assert_same_run("unbroken", "resumed")


class Checkpoints(WideCase):
    def assert_opens_and_resumes(self, spec, path):
        saved = self.result("info", path)
        self.assertEqual(saved["settings"]["method"], "netlist")
        self.evogate("report", path, "-o", "run.html")
        self.evogate("convert", path, "saved.blif")
        self.assertEqual(self.result("verify", "saved.blif", spec)["verified"], True)
        self.evogate("verify", path, spec)
        epochs = saved["epochs"] + 2
        result = self.outcome(spec, "--checkpoint", path, "--epochs", epochs, "--device", "cpu")
        self.assertEqual([result["resumed_epoch"], result["epochs"]], [saved["epochs"], epochs])
        self.assertLessEqual(result["gates"], saved["gates"])

    def save(self):
        self.outcome("adder:16", *SMALL, "--gates", "aig", "--epochs", 2, "--checkpoint", "run.h5")

    def test_of_this_version(self):
        self.save()
        self.assert_opens_and_resumes("adder:16", "run.h5")

    def test_of_earlier_versions(self):
        """Each is of a built-in, which it names itself."""
        for fixture in (SOURCE / "tests/fixtures").glob("wide-v*.h5"):
            path = shutil.copy(fixture, ".")
            self.assert_opens_and_resumes(self.result("info", path)["spec"], path)

    def test_of_an_unknown_search(self):
        self.save()
        with h5py.File("run.h5", "r+") as file:
            state = file["search/shared"]
            state[:4] = 255
            state.attrs.modify("byte_sum", state[:].sum(dtype=numpy.uint64))
        self.assert_opens_and_resumes("adder:16", "run.h5")

    def test_report_of_a_large_circuit_is_small(self):
        self.outcome("multiplier:80", *SMALL, "--epochs", 0, "--checkpoint", "run.h5",
                     "-o", "a.aig")
        self.evogate("report", "run.h5", "-o", "run.html")
        self.assertLess(os.path.getsize("run.html"), 50000)


unittest.main()
