"""The shipped job scripts under a real Slurm."""
import json
import os
import re
import signal
import tempfile
import unittest
from pathlib import Path

import private_slurm
from evogate_tool import EVOGATE
from launching import (BUSY, FOREVER, RunCase, best_lines, populations, saved_epochs, wait_until)
from private_slurm import slurm

SCRIPTS = Path(__file__).resolve().parent.parent.parent / "slurm"
OPEN_STATES = {"PENDING", "RUNNING", "COMPLETING", "REQUEUED", "CONFIGURING"}


def submit(script, *words, sbatch=()):
    return slurm("sbatch", "--parsable", *sbatch, str(SCRIPTS / script), *map(str, words))


def states(job):
    return set(slurm("squeue", "-h", "--states=all", "-j", job, "-o", "%T").split())


def outcome(job):
    wait_until(lambda: not states(job) & OPEN_STATES, pause=0.1)
    return states(job)


class Jobs(RunCase):
    def test_signalled_job_requeues_resumes_and_finishes(self):
        # The end is set while the job waits in the queue, so no machine is too fast or too slow.
        Path("limit.conf").write_text("time = 1h\n")
        job = submit("evolve.sbatch", *BUSY, "--config", "limit.conf")
        folder = Path(f"evogate-{job}")
        history = folder / "history.jsonl"
        wait_until(lambda: history.exists() and re.search('"epoch": *[1-9]', history.read_text()))
        slurm("scancel", "--batch", "--signal=USR1", job)
        wait_until((folder / "run.h5").exists)
        stopped = saved_epochs(folder / "run.h5")
        Path("limit.conf").write_text(f"epochs = {stopped + 4}\n")
        self.assertEqual(outcome(job), {"COMPLETED"})

        printed = Path(f"evogate-{job}.out").read_text()
        self.assertIn("Restarts=1", slurm("scontrol", "show", "job", job))
        self.assertRegex(printed, rf"(?s)rank 0 +alpha.*rank 3 +beta.*stopped \(signal\).*"
                                  rf"resuming .* at epoch {stopped},.*stopped \(epochs\)")
        self.evolve(*BUSY, "--epochs", stopped + 4, "-o", "whole.blif", "--log", "whole.jsonl",
                    "--checkpoint", "whole.h5")
        self.assert_same_file(folder / "best.blif", "whole.blif")
        self.assertEqual(populations(folder / "run.h5"), populations("whole.h5"))
        self.assertEqual(best_lines(folder / "history.jsonl"), best_lines("whole.jsonl"))

    def wrapper(self, script):
        os.chmod(self.write("wrapper", f"#!/bin/sh\n{script}\n"), 0o755)
        return f"--export=ALL,RUN_DIR=.,EVOGATE={os.path.abspath('wrapper')}"

    def test_job_that_finishes_no_epoch_is_not_requeued(self):
        out_of_time = self.wrapper(f'case "$*" in *--checkpoint*) exit 75; esac\n'
                                   f'exec "{EVOGATE}" "$@"')
        self.evolve(*BUSY, "--epochs", 3, "--checkpoint", "run.h5")
        for script, flags in (("evolve.sbatch", []), ("seeds.sbatch", ["--array=1"])):
            with self.subTest(script):
                job = submit(script, *BUSY, sbatch=[out_of_time, "--output=" + script, *flags])
                self.assertEqual(outcome(job), {"FAILED"})
                self.assertIn("Restarts=0", slurm("scontrol", "show", "job", job))
                self.assertIn("no epoch was finished", self.read(script))

    def test_named_mpi_plugin_is_used(self):
        job = submit("evolve.sbatch", *BUSY, *FOREVER, sbatch=["--export=ALL,SLURM_MPI_TYPE=none"])
        self.assertEqual(outcome(job), {"FAILED"})
        self.assertIn("without MPI", self.read(f"evogate-{job}.out"))

    def test_plugin_under_which_every_task_is_alone_is_not_used(self):
        job = submit("evolve.sbatch", *BUSY, sbatch=[self.wrapper("""echo '{"ranks": 1}'""")])
        self.assertEqual(outcome(job), {"FAILED"})
        self.assertIn("set SLURM_MPI_TYPE", self.read(f"evogate-{job}.out"))

    def test_killed_rank_fails_the_job(self):
        job = submit("evolve.sbatch", *BUSY, *FOREVER, sbatch=["--export=ALL,SLURM_WAIT=2"])
        wait_until(Path(f"evogate-{job}/best.blif").exists)
        ranks = [name.parent.name for name in Path("/proc").glob("[0-9]*/comm")
                 if name.read_text() == "evogate\n"]
        os.kill(int(ranks[-1]), signal.SIGKILL)
        self.assertEqual(outcome(job), {"FAILED"})

    def test_array_runs_each_seed(self):
        job = submit("seeds.sbatch", *BUSY, "--epochs", 4, sbatch=["--array=2,5"])
        self.assertEqual(outcome(job), {"COMPLETED"})
        for seed in (2, 5):
            stem = f"evogate-{job}/seed-{seed}"
            self.assertEqual(json.loads(Path(f"{stem}.json").read_text())["seed"], seed)
            self.evolve(*BUSY, "--epochs", 4, "--seed", seed, "-o", "alone.blif")
            self.assert_same_file(f"{stem}.blif", "alone.blif")


private_slurm.enter_namespaces()
with tempfile.TemporaryDirectory(prefix="slurm-", ignore_cleanup_errors=True) as home:
    daemons = private_slurm.start(home)
    passed = unittest.main(exit=False).result.wasSuccessful()
    for daemon in daemons:
        daemon.kill()
    if not passed:
        print(Path(home, "daemons.log").read_text())
raise SystemExit(not passed)
