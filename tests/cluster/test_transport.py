"""Which pairs of ranks NCCL is tested on and used for, with stand-ins for NCCL and the GPUs."""
import itertools
import sys
import unittest

from launching import RunCase

NCCL_FOLDER = sys.argv.pop()
EXERCISE = sys.argv.pop()
SHORT, LONG, PARCEL = 4, 2 << 20, 100000


class Transport(RunCase):
    def exercise(self, kind, ranks, *settings):
        """The transport's name and remark, and the sizes that NCCL carried for each pair."""
        done = self.finish(self.spawn(
            ["env", f"LD_LIBRARY_PATH={NCCL_FOLDER}", *settings, EXERCISE, kind], ranks=ranks))
        sizes = {}
        for line in done.stdout.splitlines():
            source, target, size = map(int, line.split()[1:])
            sizes.setdefault((source, target), []).append(size)
        return done.stderr, sizes

    def assert_carried(self, sizes, ranks, steps):
        pairs = [(rank, (rank + step) % ranks)
                 for rank, step in itertools.product(range(ranks), steps)]
        self.assertEqual(sizes, {pair: [SHORT, LONG, PARCEL] for pair in pairs})

    def test_every_pair_is_greeted_before_it_is_used(self):
        said, sizes = self.exercise("auto", 5)
        self.assertIn("nccl; \n", said)
        self.assert_carried(sizes, 5, range(1, 5))

    def test_far_pairs_are_left_to_mpi(self):
        said, sizes = self.exercise("auto", 6, "EVOGATE_NCCL_REACH=2")
        self.assertIn("nccl; ranks more than 2 apart use MPI", said)
        self.assert_carried(sizes, 6, (-2, -1, 1, 2))

    def test_nccl_by_name_takes_all_pairs(self):
        self.assert_carried(self.exercise("nccl", 4, "EVOGATE_NCCL_REACH=1")[1], 4, (1, 2, 3))

    def test_a_bad_pair_is_found_at_the_start(self):
        for fault, cause in (("1 3 0 error", "4 bytes .* from rank 1: planted failure"),
                             ("0 3 16385 damage", f"{LONG} bytes .* from rank 0: .*damaged")):
            for kind, outcome in (("auto", "mpi"), ("nccl", "failed")):
                with self.subTest(fault=fault, kind=kind):
                    said, sizes = self.exercise(kind, 4, f"BAD_PAIR={fault}")
                    self.assertRegex(said, f"{outcome}; .*rank 3 on .*{cause}")
                    self.assertNotIn(PARCEL, itertools.chain(*sizes.values()))

    def test_a_bad_reach_is_named(self):
        for reach in ("0", "far", "3x"):
            said, _ = self.exercise("auto", 2, f"EVOGATE_NCCL_REACH={reach}")
            self.assertRegex(said, f"mpi; EVOGATE_NCCL_REACH .*'{reach}'")


unittest.main()
