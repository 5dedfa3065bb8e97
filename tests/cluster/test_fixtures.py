"""What every later version owes to the files that earlier ones wrote."""
import shutil
import unittest
from pathlib import Path

import h5py

from launching import RunCase

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"


def state_version(path):
    with h5py.File(path, "r") as file:
        return int(file["search"].attrs["version"])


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
        """They are used only under the same state version, so raising it needs a migration."""
        before = state_version("checkpoint-v1.h5")
        self.outcome("dataset-v1.h5", "--checkpoint", "checkpoint-v1.h5", "--epochs", 21,
                     "-o", "best.blif", "--device", "cpu")
        self.assertEqual(state_version("checkpoint-v1.h5"), before)


unittest.main()
