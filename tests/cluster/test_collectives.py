"""The ranks' collectives, and how a failure on some ranks ends all."""
import sys
import unittest

from launching import RunCase

EXERCISE = sys.argv.pop()


class Collectives(RunCase):
    def test_agree_with_serial_sums(self):
        for ranks in (None, 2, 3, 7):
            with self.subTest(ranks=ranks):
                self.finish(self.spawn([EXERCISE], ranks=ranks))

    def test_one_message_whichever_ranks_fail(self):
        for failing, message in (([3, 1], r"rank 1 on .*: planted failure"),
                                 ([0], r"rank 0 on .*: planted failure"),
                                 ([0, 1, 2, 3], r"^planted failure")):
            with self.subTest(failing=failing):
                errors = self.finish(self.spawn([EXERCISE, *failing], ranks=4), 1).stderr
                self.assertEqual(errors.count("planted failure"), 1, errors)
                self.assertRegex(errors, message)


unittest.main()
