"""Saving and resuming."""
import json
import os
import shutil
import signal
import unittest
from pathlib import Path

import h5py

from launching import (BUSY, EVOGATE, FOREVER, PAIRS, SMALL, RunCase, best_lines, heed_hang_ups,
                       populations, saved_epochs, wait_until)

SAVED = ["--checkpoint", "run.h5"]


class Resuming(RunCase):
    def test_resumed_run_equals_unbroken_one(self):
        self.evolve(*BUSY, *PAIRS, "--epochs", 13, "-o", "whole.aig", "--log", "whole.jsonl",
                    "--checkpoint", "whole.h5")
        done = 0
        for epochs, ranks in ((0, None), (5, 3), (6, 2), (10, None), (13, 4)):
            result = self.outcome(*BUSY, *PAIRS, *SAVED, "--epochs", epochs, "-o", "parts.aig",
                                  "--log", "parts.jsonl", ranks=ranks)
            self.assertEqual((result["resumed_epoch"], result["epochs"]), (done, epochs))
            done = epochs
        self.assert_same_file("parts.aig", "whole.aig")
        self.assertEqual(populations("run.h5"), populations("whole.h5"))
        self.assertEqual(best_lines("parts.jsonl"), best_lines("whole.jsonl"))
        self.assertEqual(saved_epochs("run.h5.prev"), 10)
        with h5py.File("run.h5") as parts, h5py.File("whole.h5") as whole:
            self.assertEqual(parts["history/islands"][:].tolist(),
                             whole["history/islands"][:].tolist())

    def test_log_drops_work_that_the_checkpoint_lacks(self):
        self.evolve(*BUSY, *SAVED, "--epochs", 2)
        self.evolve(*BUSY, *SAVED, "--epochs", 5, "--log", "run.jsonl")
        lines = best_lines("run.jsonl")
        os.replace("run.h5.prev", "run.h5")
        self.evolve(*BUSY, *SAVED, "--epochs", 5, "--log", "run.jsonl")
        self.assertEqual(best_lines("run.jsonl"), lines)

    def test_settings_that_are_not_given_come_from_the_checkpoint(self):
        chosen = ["adder:4", *SMALL, "--seed", 9, "--gates", "aig", "--sample", 99, "--from",
                  "adder:4", "--topology", "torus"]
        self.evolve(*chosen, "--epochs", 8, "-o", "whole.blif")
        self.evolve(*chosen, *SAVED, "--epochs", 3)
        result = self.outcome("adder:4", *SAVED, "--epochs", 8, "-o", "parts.blif")
        self.assertEqual((result["seed"], result["islands"], result["population"]), (9, 7, 1))
        self.assert_same_file("parts.blif", "whole.blif")

    def test_settings_are_compared_by_meaning(self):
        self.evogate("convert", "adder:2", "start.blif")
        chosen = ["adder:2", *SMALL, "--gates", "and,xor,not", "--cost", "and=2,xor=0.5",
                  "--max-error", "rate=0.05,wce=2", "--from", "start.blif", "--tune", "starts=2"]
        self.evolve(*chosen, "--epochs", 4, "-o", "whole.blif")
        self.evolve(*chosen, *SAVED, "--epochs", 2)
        self.evolve("adder:2", *SAVED, "--gates", "NOT, xor,and", "--cost", "xor=.50,not=1,and=2e0",
                    "--max-error", "wce=2", "--max-error", "rate=5%", "--seed", "01", "--tune",
                    "starts=3,starts=02", "--bit-order", "low", "--epochs", 4, "-o", "parts.blif")
        self.assert_same_file("parts.blif", "whole.blif")
        shutil.copy("start.blif", "copy.blif")
        self.evogate("convert", "whole.blif", "start.blif", "--gates", "aig")
        for start in (os.path.abspath("start.blif"), "copy.blif"):
            self.assertEqual(self.outcome("adder:2", *SAVED, "--from", start)["resumed_epoch"], 4)
        for option, value in (("--gates", "and,xor,not,or"), ("--cost", "and=2"),
                              ("--max-error", "rate=5%"), ("--max-error", "rate=0.5%,wce=2"),
                              ("--from", "adder:1")):
            self.refused(f"clash: {option} is [^;]* there and {value} here$", "adder:2", *SAVED,
                         option, value)

    def test_finished_run_stays_finished_and_untouched(self):
        first = self.outcome(*BUSY, *SAVED, "--time", 0.2)
        shutil.copy("run.h5", "copy.h5")
        again = self.outcome("multiplier:4", *SAVED, "-o", "best.blif")
        self.assertEqual((again["stop"], again["epochs"]), ("time", first["epochs"]))
        self.assert_same_file("run.h5", "copy.h5")
        self.evogate("verify", "best.blif", "multiplier:4")

    def test_start_circuit_may_be_replaced_by_the_output(self):
        self.evogate("convert", "multiplier:4", "best.blif")
        self.evolve(*BUSY, "--from", "best.blif", "--epochs", 9, "-o", "whole.blif")
        for epochs in (4, 9):
            self.evolve(*BUSY, *SAVED, "--from", "best.blif", "--epochs", epochs, "-o", "best.blif")
        self.assertEqual(*(self.read(name).partition(".model")[2]
                           for name in ("best.blif", "whole.blif")))

    def test_timeline_is_thinned_evenly(self):
        self.evolve("adder:2", *SMALL, "--islands", 1, *SAVED, "--epochs", 131)
        with h5py.File("run.h5") as file:
            self.assertEqual(file["history/frames"][:, 0].tolist(), [*range(2, 131, 2), 131])
            self.assertEqual(len(file["history/islands"]), 66)

    def test_checkpoint_of_another_search_version_goes_on_from_its_circuits(self):
        before = self.outcome(*BUSY, *SAVED, "--epochs", 4)
        with h5py.File("run.h5", "r+") as file:
            file["search"].attrs["version"] += 1000
        after = self.outcome(*BUSY, *SAVED, "--epochs", 6)
        self.assertEqual((after["resumed_epoch"], after["epochs"]), (4, 6))
        self.assertLessEqual(after["gates"], before["gates"])


class Stopping(RunCase):
    def test_signals_save_and_stop(self):
        for number, reason in ((signal.SIGUSR1, "signal"), (signal.SIGTERM, "signal"),
                               (signal.SIGHUP, "signal"), (signal.SIGINT, "interrupt")):
            with self.subTest(number.name):
                output = Path(f"{number.name}.blif")
                job = self.start(*BUSY, *SAVED, *FOREVER, "-o", output, "--json",
                                 preexec_fn=heed_hang_ups)
                wait_until(output.exists)
                job.send_signal(number)
                job.send_signal(number)  # Slurm repeats itself
                result = json.loads(self.finish(job, 75).stdout)
                self.assertEqual(result["stop"], reason)
                self.assertEqual(saved_epochs("run.h5"), result["epochs"])

    def test_usr2_saves_and_goes_on(self):
        job = self.start(*BUSY, *SAVED, *FOREVER, "-o", "best.blif", "--json")
        wait_until(Path("best.blif").exists)
        job.send_signal(signal.SIGUSR2)
        wait_until(Path("run.h5").exists)
        job.send_signal(signal.SIGINT)
        self.assertEqual(json.loads(self.finish(job, 75).stdout)["stop"], "interrupt")

    def test_a_hang_up_is_ignored_under_nohup(self):
        job = self.spawn(["nohup", EVOGATE, "run", *BUSY, *SAVED, *FOREVER, "-o", "best.blif"])
        wait_until(Path("best.blif").exists)
        for saved in ("run.h5", "run.h5.prev"):
            job.send_signal(signal.SIGHUP)
            job.send_signal(signal.SIGUSR2)
            wait_until(Path(saved).exists)
            self.assertIsNone(self.result("info", "run.h5")["stop"])

    def test_an_alarm_to_the_launcher_saves_and_goes_on(self):
        job = self.start(*BUSY, *SAVED, *FOREVER, "-o", "best.blif", ranks=2)
        wait_until(Path("best.blif").exists)
        job.send_signal(signal.SIGALRM)
        wait_until(Path("run.h5").exists)
        self.assertIsNone(self.result("info", "run.h5")["stop"])
        job.send_signal(signal.SIGUSR1)
        self.finish(job, 75)

    def test_timer(self):
        self.start(*BUSY, *SAVED, *FOREVER, "--checkpoint-interval", 0.05)
        wait_until(Path("run.h5.prev").exists)

    def test_walltime_saves_and_always_makes_progress(self):
        for epochs in (1, 2):
            result = self.outcome(*BUSY, *SAVED, *FOREVER, "--walltime", 0.001, status=75)
            self.assertEqual((result["stop"], result["epochs"]), ("walltime", epochs))
        self.assertEqual(self.outcome(*BUSY, *SAVED, "--epochs", 3, "--walltime", 0.001)["stop"],
                         "epochs")


class Refusing(RunCase):
    def assert_refused_untouched(self, cause, *words):
        before = {path: path.read_bytes() for path in Path().iterdir()}
        self.refused(cause, *words, *SAVED, "--epochs", 4, "--log", "run.jsonl")
        self.assertEqual({path: path.read_bytes() for path in Path().iterdir()}, before)

    def test_clashing_settings_are_named(self):
        self.evolve(*BUSY, *SAVED, "--epochs", 2, "--log", "run.jsonl")
        self.assert_refused_untouched("--seed is 1 there and 2 here; --islands is 7 there and 8",
                                      *BUSY, "--seed", 2, "--islands", 8)
        self.assert_refused_untouched("--gates is xaig there and aig here", *BUSY, "--gates", "aig")
        self.assert_refused_untouched("--from is not set there", *BUSY, "--from", "multiplier:4")
        self.assert_refused_untouched("--pareto is not set there", *BUSY, "--pareto", "front")

    def test_another_table_is_named(self):
        self.evolve("parity:3", *SMALL, *SAVED, "--epochs", 2)
        self.assert_refused_untouched("3 inputs there and 4 here", "parity:4")
        self.assert_refused_untouched("output 0 of row 1 is 1 there and 0 here", "majority:3")

    def test_other_files_are_never_overwritten(self):
        for text in ("", "notes\n"):
            Path("run.h5").write_text(text)
            self.assert_refused_untouched("not a checkpoint", *BUSY)
        self.evogate("convert", "adder:2", "run.h5")
        self.assert_refused_untouched("not a checkpoint", *BUSY)

    def test_later_version(self):
        for epochs in (1, 2):
            self.evolve(*BUSY, *SAVED, "--epochs", epochs)
        with h5py.File("run.h5", "r+") as file:
            file.attrs["version"] = 99
        self.assert_refused_untouched("version 99", *BUSY)


unittest.main()
