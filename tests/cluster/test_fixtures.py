"""What every later version owes to the files that earlier ones wrote."""
import json
import shutil
import unittest
from pathlib import Path

from launching import RunCase

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"


class Version1(RunCase):
    def setUp(self):
        super().setUp()
        for path in FIXTURES.glob("*-v1.*"):
            shutil.copy(path, ".")
        self.gates = json.loads(self.command("info", "checkpoint-v1.blif", "--json").stdout)["gates"]

    def test_dataset_holds_its_table(self):
        self.command("convert", "dataset-v1.h5", "stored.truth")
        self.command("convert", "multiplier:3", "built-in.truth")
        self.assert_same_file("stored.truth", "built-in.truth")

    def test_checkpoint_opens_whole(self):
        self.command("info", "checkpoint-v1.h5")
        self.command("report", "checkpoint-v1.h5", "-o", "run.html")
        self.command("convert", "checkpoint-v1.h5", "best.blif")
        verdict = json.loads(self.command("verify", "best.blif", "multiplier:3", "--json").stdout)
        self.assertEqual(verdict["gates"], self.gates)

    def test_checkpoint_resumes_to_a_circuit_no_larger(self):
        result = self.result("dataset-v1.h5", "--checkpoint", "checkpoint-v1.h5", "--epochs", 25,
                             "-o", "best.blif", "--device", "cpu")
        self.assertEqual([result[key] for key in ("resumed_epoch", "epochs", "seed", "islands")],
                         [20, 25, 7, 6])
        self.assertLessEqual(result["gates"], self.gates)
        self.command("verify", "best.blif", "multiplier:3")


unittest.main()
