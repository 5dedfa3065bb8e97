"""What a launcher gives a run: its tasks and its cores."""
import os
import unittest

from evogate_tool import HAS_MPI
from launching import BUSY, MPI_ENVIRONMENT, RunCase

CORES = sorted(os.sched_getaffinity(0))
DEFAULTS = ["adder:2", "--device", "cpu", "--epochs", 0]


class Tasks(RunCase):
    def launched(self, **variables):
        return {**os.environ, **MPI_ENVIRONMENT, **variables}

    def test_srun_without_mpi_is_refused(self):
        self.refused("--mpi=pmix" if HAS_MPI else "built without MPI", *BUSY,
                     env=self.launched(SLURM_STEP_NUM_TASKS="4"))

    def test_tasks_that_mpi_sees_alone_are_refused(self):
        cause = "does not match this evogate's MPI library" if HAS_MPI else "built without MPI"
        for variables in ({"PMI_RANK": "0", "PMI_SIZE": "2"}, {"PMI_RANK": "1"},
                          {"PMI_RANK": "0", "SLURM_STEP_NUM_TASKS": "3"},
                          {"OMPI_COMM_WORLD_RANK": "0", "OMPI_COMM_WORLD_SIZE": "2"}):
            with self.subTest(variables):
                self.refused(cause, *BUSY, "--epochs", 1, "-o", "best.blif",
                             env=self.launched(**variables))
                self.assertEqual(os.listdir(), [])

    def test_a_single_task_runs_under_any_launcher(self):
        environment = self.launched(PMI_RANK="0", PMI_SIZE="1", SLURM_STEP_NUM_TASKS="2")
        self.assertEqual(self.outcome(*BUSY, "--epochs", 1, env=environment)["ranks"], 1)


class Cores(RunCase):
    def islands_on(self, cores, *words, **how):
        return self.outcome(*DEFAULTS, *words, preexec_fn=lambda: os.sched_setaffinity(0, cores),
                            **how)["islands"]

    def test_default_islands_follow_the_allowed_cores_and_not_the_threads(self):
        self.assertEqual(self.islands_on(CORES[:1]), 2)
        self.assertEqual(self.islands_on(CORES[:3], "--threads", 9), max(2, len(CORES[:3])))

    def test_ranks_divide_the_cores_that_they_share(self):
        self.assertEqual(self.islands_on(CORES[:6], ranks=2), 2 * max(2, len(CORES[:6]) // 2))


unittest.main()
