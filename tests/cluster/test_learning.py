"""--sample, --test and --pareto."""
import csv
import unittest
from pathlib import Path

import h5py

from launching import SMALL, RunCase

RUN = [*SMALL, "--epochs", 3]


def write_rows(path, rows):
    """Rows of 4 inputs and 1 output."""
    Path(path).write_text(".i 4\n.o 1\n.type fr\n" +
                          "".join(f"{row:04b} {value}\n" for row, value in rows) + ".e\n")


def parity(row):
    return bin(row).count("1") % 2


class Samples(RunCase):
    def sampled_rows(self, spec, count, *words):
        """The rows' numbers, with the first input as the high bit."""
        self.evolve(spec, *SMALL, "--epochs", 0, "--sample", count, "--checkpoint", "rows.h5",
                    *words)
        with h5py.File("rows.h5") as file:
            columns = [int(word) for word in file["table/inputs"][:].ravel()]
        Path("rows.h5").unlink()
        return [int("".join(str(column >> row & 1) for column in columns), 2)
                for row in range(count)]

    def test_held_out_rows_are_the_rest(self):
        result = self.outcome("multiplier:4", *RUN, "--sample", 40, "-o", "best.blif")
        verdict = self.result("verify", "best.blif", "multiplier:4", status=1)
        self.assertEqual((result["rows"], result["wrong_rows"]), (40, 0))
        self.assertEqual((result["held_out"]["rows"], result["held_out"]["wrong_rows"]),
                         (216, verdict["wrong_rows"]))

    def test_sample_is_distinct_specified_rows_chosen_by_the_seed(self):
        write_rows("even.pla", [(row, parity(row)) for row in range(0, 16, 2)])
        samples = [self.sampled_rows("even.pla", 4, "--seed", seed) for seed in (1, 2, 3, 1)]
        for rows in samples:
            self.assertEqual(len(set(rows) & set(range(0, 16, 2))), 4)
        self.assertEqual(samples[0], samples[3])
        self.assertGreater(len({tuple(rows) for rows in samples}), 1)
        self.refused("only 8 specified rows", "even.pla", "--sample", 9)

    def test_held_out_rows_do_not_steer(self):
        write_rows("table.pla", [(row, parity(row)) for row in range(16)])
        seen = self.sampled_rows("table.pla", 9)
        before = self.outcome("table.pla", *RUN, "--sample", 9)
        write_rows("table.pla", [(row, parity(row) ^ (row not in seen)) for row in range(16)])
        after = self.outcome("table.pla", *RUN, "--sample", 9)
        self.assertEqual((after["circuit"], after["moves"]), (before["circuit"], before["moves"]))
        self.assertEqual(before["held_out"]["wrong_rows"] + after["held_out"]["wrong_rows"], 7)

    def test_test_file_is_scored_and_does_not_steer(self):
        write_rows("test.pla", [(0, 0), (1, 1), (1, 0), (3, 1), (7, 1)])
        result = self.outcome("parity:4", *RUN, "--test", "test.pla")
        self.assertEqual((result["test"]["rows"], result["test"]["wrong_rows"]), (5, 2))
        self.assertEqual(result["circuit"], self.outcome("parity:4", *RUN)["circuit"])
        self.assertIn("test: right on 3 of 5 rows (60%)",
                      self.evolve("parity:4", *RUN, "--test", "test.pla", "-o", "a.v").stdout)
        self.refused("--test: .*4 inputs", "parity:3", "--test", "test.pla")

    def test_contradictions_need_an_error_rate(self):
        write_rows("noisy.pla", [(row, row & 1) for row in range(16)] * 2 + [(5, 0)])
        self.refused("rate=P", "noisy.pla", *RUN)
        result = self.outcome("noisy.pla", *RUN, "--max-error", "rate=0.05")
        self.assertEqual((result["rows"], result["wrong_rows"]), (33, 1))


class Front(RunCase):
    def assert_front(self, axis, *words):
        result = self.outcome("adder:4", *SMALL, "--islands", 8, "--epochs", 12, "--pareto",
                              "front", *words)
        with open("front/front.csv", newline="") as file:
            points = list(csv.DictReader(file))
        self.assertGreater(len(points), 1)
        self.assertEqual({path.name for path in Path("front").iterdir()},
                         {"front.csv", *(point["file"] for point in points)})
        self.assertEqual([point["gates"] for point in result["front"]],
                         [int(point["gates"]) for point in points])
        for smaller, larger in zip(points, points[1:]):
            self.assertLess(int(smaller["gates"]), int(larger["gates"]))
            self.assertGreater(int(smaller[axis]), int(larger[axis]))
        for point in points:
            bounds = [f"--{name.replace('_', '-')}={point[name]}"
                      for name in ("max_depth", "max_error") if point[name]]
            verdict = self.result("verify", f"front/{point['file']}", "adder:4", *bounds)
            self.assertEqual((verdict["gates"], verdict[axis]),
                             (int(point["gates"]), int(point[axis])))

    def test_error(self):
        self.assert_front("wce", "--max-error", "wce=8")

    def test_depth(self):
        self.assert_front("depth", "--max-depth", 10)


unittest.main()
