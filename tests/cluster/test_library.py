"""libevogate on a caller's communicator."""
import sys

from evogate_tool import main
from launching import RunCase

PROGRAM = sys.argv.pop(1)


class Library(RunCase):
    def test_two_ranks_give_the_circuit_of_the_command(self):
        printed = self.finish(self.spawn([PROGRAM], ranks=2)).stdout
        alone = self.evolve("multiplier:3", "--epochs", 4, "--islands", 2, "--device", "cpu").stdout
        self.assertEqual(printed, f"ranks 2\n{alone}inputs 2\ninputs 4\ninputs 6\n")


main()
