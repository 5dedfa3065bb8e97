"""libevogate under a limit on the address space: it fails with a value, and can be used again."""
import collections
import os
import sys

from evogate_tool import IS_SANITIZED, SKIPPED, ToolTest, main

STARVE = sys.argv.pop(1)
DONE, NO_MEMORY = 0, 3
# Each further arena of malloc takes 64 MB of addresses, or by chance does not.
ONE_ARENA = {**os.environ, "MALLOC_ARENA_MAX": "1"}
Outcome = collections.namedtuple("Outcome", "status has_circuit megabytes message")


class Memory(ToolTest):
    def starve(self, megabytes, spec, options):
        """The outcomes of two tries, after which a small search must have succeeded."""
        done = self.call(STARVE, megabytes, 2, spec, options, env=ONE_ARENA)
        self.assertEqual(done.stderr, "")
        lines = [line.split(" ", 3) for line in done.stdout.splitlines()]
        *tries, small = [Outcome(*map(int, words[:3]), words[3]) for words in lines]
        self.assertEqual((small.status, small.has_circuit), (DONE, 1), done.stdout)
        self.assertLess(small.megabytes, 8, done.stdout)
        for outcome in tries:
            self.assertEqual(outcome.status, NO_MEMORY, done.stdout)
        return tries

    def test_with_no_room_nothing_begins(self):
        statuses = [line[0] for line in self.call(STARVE, 4, 1, "adder:2", "").stdout.splitlines()]
        self.assertEqual(statuses, [str(NO_MEMORY)] * 2)

    def test_a_population_that_does_not_fit_leaves_the_best_start(self):
        for outcome in self.starve(100, "adder:6", "epochs 1 islands 100000"):
            self.assertTrue(outcome.has_circuit)

    def test_a_table_at_many_limits(self):
        for megabytes in range(60, 200, 25):
            with self.subTest(megabytes):
                self.starve(megabytes, "multiplier:12", "time 1m checkpoint run.h5")

    def test_a_refusal_gives_the_call_up_and_unlocks_the_checkpoint(self):
        for outcome in self.starve(60, "multiplier:512", "checkpoint run.h5"):
            self.assertEqual((outcome.has_circuit, outcome.message), (0, "out of memory"))
        self.assertEqual(os.listdir(), [])

    def test_a_refusal_in_a_parallel_loop_does_so_too(self):
        done = self.call(STARVE, 60, 1, "multiplier:512", "output out", "batch", env=ONE_ARENA)
        self.assertRegex(done.stdout, f"^{NO_MEMORY} 0 \\d+ out of memory\n")
        self.assertEqual(os.listdir("out"), ["results.jsonl"])

    def test_a_file_too_large_to_parse(self):
        self.evogate("convert", "multiplier:200", "large.v")
        for outcome in self.starve(80, "large.v", "epochs 0"):
            self.assertIn("memory", outcome.message)

    def test_a_netlist_on_several_threads(self):
        self.starve(70, "multiplier:250", "time 1m threads 2")


if IS_SANITIZED:
    print("skipped: AddressSanitizer cannot run under a limit on the address space")
    sys.exit(SKIPPED)
main()
