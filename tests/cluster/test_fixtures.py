"""What every later version owes to the files that earlier ones wrote."""
import shutil
import unittest
from pathlib import Path

import h5py

from launching import RunCase, populations

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"


class Version1(RunCase):
    def setUp(self):
        super().setUp()
        for path in FIXTURES.glob("*-v1.*"):
            shutil.copy(path, ".")
        self.gates = self.result("info", "checkpoint-v1.blif")["gates"]

    def test_dataset_holds_its_table(self):
        self.evogate("convert", "dataset-v1.h5", "stored.truth")
        self.evogate("convert", "multiplier:3", "built-in.truth")
        self.assert_same_file("stored.truth", "built-in.truth")

    def test_checkpoint_opens_whole(self):
        self.evogate("info", "checkpoint-v1.h5")
        self.evogate("report", "checkpoint-v1.h5", "-o", "run.html")
        self.evogate("convert", "checkpoint-v1.h5", "best.blif")
        verdict = self.result("verify", "best.blif", "multiplier:3")
        self.assertEqual(verdict["gates"], self.gates)

    def test_checkpoint_resumes_to_a_circuit_no_larger(self):
        result = self.outcome("dataset-v1.h5", "--checkpoint", "checkpoint-v1.h5", "--epochs", 25,
                              "-o", "best.blif", "--device", "cpu")
        self.assertEqual([result[key] for key in ("resumed_epoch", "epochs", "seed", "islands")],
                         [20, 25, 7, 6])
        self.assertLessEqual(result["gates"], self.gates)
        self.evogate("verify", "best.blif", "multiplier:3")

    def test_checkpoint_takes_its_settings_in_other_words(self):
        result = self.outcome("dataset-v1.h5", "--checkpoint", "checkpoint-v1.h5", "--seed", "007",
                              "--cost", "xor=1.0,and=1", "--gates", "XAIG", "--start", "mixed",
                              "--bit-order", "low", "--device", "cpu")
        self.assertEqual(result["resumed_epoch"], 20)

    def test_checkpoint_keeps_its_populations(self):
        """Those of a search that evogate does not know are dropped, so it goes another way."""
        shutil.copy("checkpoint-v1.h5", "unknown.h5")
        with h5py.File("unknown.h5", "r+") as file:
            file["search"].attrs.modify("version", 1000)
        for path in ("checkpoint-v1.h5", "unknown.h5"):
            self.outcome("dataset-v1.h5", "--checkpoint", path, "--epochs", 21, "--device", "cpu")
        self.assertNotEqual(populations("checkpoint-v1.h5"), populations("unknown.h5"))

    def test_checkpoint_with_sweepers_resumes(self):
        saved = self.result("info", "sweepers-v1.blif")["gates"]
        done = self.evolve("multiplier:4", "--checkpoint", "sweepers-v1.h5", "--epochs", 12,
                           "-o", "best.blif", "--device", "cpu")
        self.assertNotIn("warning", done.stderr)
        self.assertLessEqual(self.result("verify", "best.blif", "multiplier:4")["gates"], saved)

    def test_checkpoint_of_a_netlist_resumes(self):
        saved = self.result("info", "netlist-v1.blif", "--gates", "aig")["gates"]
        done = self.evolve("adder:20", "--checkpoint", "netlist-v1.h5", "--epochs", 6,
                           "-o", "best.blif", "--device", "cpu")
        self.assertNotIn("warning", done.stderr)
        self.assertLessEqual(
            self.result("verify", "best.blif", "adder:20", "--gates", "aig")["gates"], saved)


unittest.main()
