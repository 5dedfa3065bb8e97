"""Any number of ranks gives the same circuits."""
import os
import signal
import unittest
from pathlib import Path

from launching import BUSY, FOREVER, PAIRS, SMALL, RunCase, children, populations, wait_until


class Ranks(RunCase):
    def assert_ranks_agree(self, counts, *words):
        def outcome(ranks):
            name = f"on-{ranks}"
            result = self.outcome(*words, "-o", f"{name}.blif", "--checkpoint", f"{name}.h5",
                                  ranks=ranks)
            self.assertEqual(result["ranks"], ranks or 1)
            return result, (Path(f"{name}.blif").read_bytes(), result["moves"],
                            populations(f"{name}.h5"))

        _, alone = outcome(None)
        results = {}
        for ranks in counts:
            results[ranks], together = outcome(ranks)
            self.assertEqual(together, alone, f"{ranks} ranks")
        return results

    def test_one_to_four_ranks(self):
        results = self.assert_ranks_agree([1, 2, 3, 4], *BUSY, *PAIRS, "--epochs", 13)
        for ranks in (2, 3, 4):
            self.assertGreater(results[ranks]["bytes_sent"], 0)
            self.assertEqual(results[ranks]["transport"], "mpi")

    def test_sweepers_on_fewer_and_on_more_ranks(self):
        self.assert_ranks_agree([2, 4], *BUSY, "--islands", 24, "--epochs", 8, "--tune",
                                "sweep_gates=1,first_sweep_pulse=3,epoch_work=8000")

    def test_torus(self):
        self.assert_ranks_agree([3], *BUSY, *PAIRS, "--epochs", 5, "--topology", "torus",
                                "--migrants", 2)

    def test_random_topology(self):
        self.assert_ranks_agree([4], *BUSY, "--islands", 13, "--epochs", 5, "--topology", "random")

    def test_global_selection_alone_crosses_ranks(self):
        results = self.assert_ranks_agree([4], *BUSY, "--epochs", 8, "--topology", "none",
                                          "--islands", 16, "--selection-interval", 1)
        self.assertGreater(results[4]["bytes_sent"], 0)

    def test_more_ranks_than_islands(self):
        self.assert_ranks_agree([4], *BUSY, "--epochs", 4, "--islands", 2)

    def test_sample_start_circuit_and_gate_set_reach_every_rank(self):
        self.assert_ranks_agree([3], "adder:4", *SMALL, "--epochs", 3, "--sample", 100, "--from",
                                "adder:4", "--gates", "nand")

    def test_pareto_front(self):
        self.assert_ranks_agree([3], "adder:3", *SMALL, "--islands", 9, "--epochs", 4,
                                "--max-error", "wce=4", "--pareto", "front")

    def test_start_up_lines_name_each_rank(self):
        errors = self.evolve(*BUSY, "--epochs", 1, ranks=2).stderr
        for rank in (0, 1):
            self.assertRegex(errors, rf"rank {rank} +{os.uname().nodename}: CPU")
        self.assertEqual(errors.count("multiplier:4:"), 1)
        self.assertNotIn("pinned", errors)

    @unittest.skipUnless(2 <= len(os.sched_getaffinity(0)) == os.cpu_count(), "needs whole cores")
    def test_pinned_rank_says_how_to_get_its_threads(self):
        errors = self.evolve("adder:2", "--device", "cpu", "--epochs", 1, ranks=1,
                             binding="hwthread").stderr
        self.assertIn("--bind-to none", errors)

    def test_a_signal_to_one_rank_stops_and_saves_all(self):
        job = self.start(*BUSY, *FOREVER, "--checkpoint", "run.h5", "-o", "best.blif", ranks=3)
        wait_until(Path("best.blif").exists)
        os.kill(max(children(job)), signal.SIGUSR1)
        self.assertIn("stopped (signal)", self.finish(job, 75).stdout)
        self.evogate("info", "run.h5")

    def test_one_message_for_bad_input(self):
        self.refused("absent.pla", "absent.pla", ranks=3)
        self.refused("NCCL needs a GPU", *BUSY, "--transport", "nccl", ranks=2)


unittest.main()
