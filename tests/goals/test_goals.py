"""Each kind of goal, at a size that a CPU reaches in moments, judged by check_blif."""
import random

import check_blif
import evogate_tool
import functions

MACHINE = ["--device", "cpu", "--threads", 1, "--islands", 4, "--population", 1, "--seed", 1]
EPOCHS = 3000
PRESENT = "C,5,6,B,9,0,A,D,3,E,F,8,4,7,1,2"
SERPENT_S1 = "F,C,2,7,9,0,5,A,1,B,E,8,6,D,3,4"


class GoalTest(evogate_tool.ToolTest):
    def evolve(self, spec, *words, epochs=EPOCHS):
        result = self.result("run", spec, *MACHINE, "--epochs", epochs, "-o", "out.blif", *words)
        self.assertTrue(result["verified"])
        return result

    def reach(self, spec, target, *words, function=None, gates="xaig", max_error=None,
              max_depth=None, epochs=EPOCHS):
        """Evolves down to `target` gates, or with None for all the epochs."""
        for option, value in [("--gates", gates), ("--target", target),
                              ("--max-error", max_error), ("--max-depth", max_depth)]:
            words += (option, value) if value is not None else ()
        result = self.evolve(spec, *words, epochs=epochs)
        found = check_blif.measure("out.blif", functions.load(function or spec), gates,
                                   "high" in words, "--signed" in words)
        self.assertEqual(check_blif.misses(found, max_error or "rate=0", target, max_depth), [],
                         found)
        for key in ("gates", "depth", "ands", "and_depth"):
            self.assertEqual(result[key], found[key], key)
        return found


class GateSets(GoalTest):
    def test_xor_in_four_nands(self):
        self.reach(self.write("xor.truth", "0110\n"), 4, gates="nand")

    def test_full_adder_in_nine_nands_or_nors(self):
        self.write("full.truth", "10010110\n11101000\n")
        self.reach("full.truth", 9, gates="nand")
        self.reach("full.truth", 9, gates="nor")

    def test_adder_in_nands(self):
        self.reach("adder:3", 5 + 9 + 9, gates="nand")

    def test_cheap_xor_leaves_one_and_a_bit(self):
        found = self.reach("adder:4", None, "--cost", "and=1,xor=0.01", epochs=30)
        xors = found["cells"].get("xor", 0) + found["cells"].get("xnor", 0)
        self.assertEqual(found["gates"] - xors, 4)

    def test_present_sbox(self):
        function = f"sbox:{PRESENT}"
        self.reach(self.write("present.txt", functions.load(function).text()), 14,
                   function=function, gates="and,or,xor,andn,not")

    def test_xor_may_share_an_inverter(self):
        """Without that, these stop a gate short."""
        for values in (PRESENT, SERPENT_S1):
            function = f"sbox:{values}"
            self.reach(self.write("sbox.txt", functions.load(function).text()), 14,
                       function=function, gates="and,or,xor,not")

    def test_incomplete_sets(self):
        self.reach(self.write("majority.truth", "11101000\n"), 4, gates="and,or")
        self.reach(self.write("parity.truth", "01101001\n"), 3, gates="xor")
        self.assert_refused(["run", "adder:2", "--gates", "and,or"], "'s0'", "not monotone")
        self.assert_refused(["run", "adder:2", "--gates", "xor,not"], "'s1'", "not linear")


class Ands(GoalTest):
    def setUp(self):
        super().setUp()
        self.function = functions.load(f"sbox:{PRESENT}")
        self.write("present.txt", self.function.text())

    def test_present_in_four_ands(self):
        for gates, target in [("xaig", 14), ("and,xor,xnor", 18)]:
            found = self.reach("present.txt", target, "--max-ands", 4, gates=gates)
            self.assertEqual(found["ands"], 4)

    def test_and_depth(self):
        """A carry of degree 4 needs two levels, and its ripple has three."""
        self.assertEqual(self.reach("adder:3", 17, "--max-and-depth", 2)["and_depth"], 2)
        self.evogate("verify", "out.blif", "adder:3", "--max-and-depth", 2)
        said = self.evogate("verify", "out.blif", "adder:3", "--max-and-depth", 1, status=1).stdout
        self.assertIn("AND depth 2; the bound is 1", said)

    def test_too_few_ands_fail(self):
        done = self.evogate("run", "adder:3", *MACHINE, "--max-ands", 2, "--epochs", 5, status=1)
        self.assertIn("--max-ands", done.stderr.splitlines()[-1])
        said = self.evogate("verify", "adder:3", "adder:3", "--max-ands", 2, status=1).stdout
        self.assertRegex(said, r"has \d+ ANDs; the bound is 2")

    def test_other_searches_refuse_the_bounds(self):
        self.assert_refused(["run", "adder:3", "--gates", "lut4", "--max-ands", 3], "two-input")
        self.assert_refused(["run", "adder:16", "--max-and-depth", 5], "--max-and-depth", "table")

    def test_cheap_xors_are_removed_too(self):
        found = self.reach("present.txt", None, "--cost", "and=1,xor=0.01", epochs=200)
        self.assertEqual(found["ands"], 4)
        self.assertLessEqual(found["gates"], 14)


class Depth(GoalTest):
    def test_adder_shallower_than_ripple_carry(self):
        self.reach("adder:4", 21, max_depth=5)

    def test_bound_with_counted_gates(self):
        self.reach(self.write("xor.truth", "0110\n"), 5, gates="nand", max_depth=3)

    def test_impossible_bound_fails(self):
        done = self.evogate("run", "parity:5", *MACHINE, "--max-depth", 2, "--epochs", 20,
                            "-o", "out.blif", status=1)
        self.assertIn("depth", done.stderr.splitlines()[-1])
        self.assertRaises(FileNotFoundError, self.read, "out.blif")


class BoundedError(GoalTest):
    """The exact adder:4 has 17 gates, and the textbook multiplier:4 has 64."""

    def test_adder_by_worst_error(self):
        for bound, target in [(1, 12), (3, 7)]:
            self.reach("adder:4", target, max_error=f"wce={bound}")

    def test_multiplier_from_the_textbook_circuit(self):
        self.reach("multiplier:4", 40, "--from", "multiplier:4", max_error="wce=8")
        self.reach("multiplier:4", 40, "--from", "multiplier:4", max_error="mae=3")

    def test_share_of_wrong_rows(self):
        self.reach("multiplier:2", 5, max_error="rate=0.0625")

    def test_several_bounds_at_once(self):
        """Each circuit must shrink well below the textbook one, and hold all of its bounds."""
        for bounds, target in [("wce=7,mae=3", 42), ("wce=8,rate=0.3", 55), ("mae=3,rate=0.3", 48),
                               ("wce=12,mae=1.5,rate=0.4", 50)]:
            self.reach("multiplier:4", target, "--from", "multiplier:4", max_error=bounds)

    def test_several_bounds_from_nothing(self):
        self.reach("adder:3", 10, "--start", "nothing", max_error="wce=2,mae=1,rate=0.4")

    def test_signed_number_with_the_high_bit_first(self):
        rows = [(x, functions.from_bits(f"{(x % 8 - x // 8) % 16:04b}")) for x in range(64)]
        self.write("difference.txt", functions.Function(6, 4, rows).text())
        self.reach("difference.txt", 9, "--signed", "--bit-order", "high", max_error="wce=1")

    def test_every_point_of_a_front_is_as_reported(self):
        front = self.evolve("adder:4", "--max-error", "wce=7", "--pareto", "front",
                            epochs=30)["front"]
        self.assertGreaterEqual(len(front), 3)
        for point in front:
            found = check_blif.measure(point["file"], functions.load("adder:4"))
            for key in ("gates", "depth", "wce", "mae"):
                self.assertEqual(found[key], point[key])
        points = sorted((point["wce"], point["gates"]) for point in front)
        self.assertLessEqual(points[-1][0], 7)
        for tighter, looser in zip(points, points[1:]):
            self.assertGreater(tighter[1], looser[1])


class Learning(GoalTest):
    def test_a_sample_gives_the_whole_adder(self):
        result = self.evolve("adder:6", "--sample", 400, "--start", "nothing", "--target", 27)
        self.assertEqual(check_blif.measure("out.blif", functions.load("adder:6"))["wrong_rows"], 0)
        self.assertEqual((result["rows"], result["held_out"]["rows"]), (400, 4096 - 400))

    def test_unseen_rows_of_an_adder_too_wide_for_a_table(self):
        for name, seed in [("train.txt", 1), ("test.txt", 2)]:
            self.write(name, functions.arithmetic("adder:13", 2000, seed).text())
        # Sweeps of the large starts, which growth beats anyway, take a minute under sanitizers.
        start = "nothing" if evogate_tool.IS_SANITIZED else "mixed"
        result = self.evolve("train.txt", "--test", "test.txt", "--target", 66, "--start", start)
        found = check_blif.measure("out.blif", functions.load("test.txt"))
        self.assertGreaterEqual(found["accuracy"], 0.99)
        self.assertEqual(result["test"]["wrong_rows"], found["wrong_rows"])

    def test_rows_to_test_on_do_not_steer(self):
        circuits = []
        self.write("train.txt", functions.arithmetic("multiplier:3", 30, 1).text())
        for seed in (2, 3):
            self.write("test.txt", functions.arithmetic("multiplier:3", 30, seed).text())
            self.evolve("train.txt", "--test", "test.txt", epochs=10)
            circuits.append(check_blif.read_blif("out.blif"))
        self.assertEqual(*circuits)

    def test_noisy_labels_that_contradict_each_other(self):
        draw = random.Random(1)
        clean = functions.Function(8, 1, [(x, (x & x >> 3 ^ x >> 6) & 1) for x in range(256)])
        noisy = [(x, y ^ (draw.random() < 0.05)) for x, y in draw.choices(clean.rows, k=1000)]
        self.write("noisy.txt", functions.Function(8, 1, noisy).text())
        self.assert_refused(["run", "noisy.txt", "--epochs", 1], "noisy.txt")
        self.reach("noisy.txt", 2, max_error="rate=0.08")
        self.assertEqual(check_blif.measure("out.blif", clean)["wrong_rows"], 0)


if __name__ == "__main__":
    evogate_tool.main()
