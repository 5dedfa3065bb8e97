"""Runs on LUTs, lists with three-input gates, and a library."""
import csv
import itertools
import json

from designs import random_blif
from evogate_tool import ABC, main
from mapped import CELLS, LUT3, LUT4, QUICK, MappedCase, Netlist, values_of


def tables_of(*functions):
    """With their operands in any order."""
    tables = set()
    for function in functions:
        count = function.__code__.co_argcount
        for order in itertools.permutations(range(count)):
            tables.add(tuple(bool(function(*(bits[k] for k in order)))
                             for bits in itertools.product((0, 1), repeat=count)))
    return tables


class Luts(MappedCase):
    def test_each_width(self):
        for width in 3, 4, 5, 6:
            with self.subTest(width=width):
                result = self.map("multiplier:3", "--gates", f"lut{width}")
                self.assert_computes("best.blif", "multiplier:3")
                self.assert_measures("best.blif", result)
                self.assertLessEqual(Netlist("best.blif").widest(), width)
                self.assertEqual(sum(result["gate_types"].values()), result["luts"])
                self.assertTrue(0 < result["two_input"]["epochs"] < result["epochs"] == 8)
                self.assertLess(result["two_input"]["moves"], result["moves"])

    def test_a_target_counts_luts(self):
        said = self.evolve("majority:3", *QUICK, *LUT3, "--target", 1, "--epochs", 50, "-o",
                           "best.blif").stdout
        self.assertRegex(said, r"^1 LUT, depth 1, verified.*\nstopped \(target\)")
        self.assertIn("1 LUT, depth 1", self.read("best.blif"))

    def test_a_bound_on_depth(self):
        self.map("adder:4", *LUT4, "--max-depth", 3, epochs=20)
        self.assert_computes("best.blif", "adder:4")
        self.assertLessEqual(Netlist("best.blif").depth(), 3)

    def test_a_bound_that_nothing_meets(self):
        done = self.evolve("parity:4", *QUICK, *LUT3, "--max-depth", 1, "--epochs", 4, status=1)
        self.assertIn("a larger --max-depth", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_from_nothing(self):
        self.map("adder:2", *LUT3, "--start", "nothing", epochs=30)
        self.assert_computes("best.blif", "adder:2")

    def test_a_wide_netlist_keeps_its_flip_flops_and_its_depth(self):
        self.write("gates.blif", random_blif(1, latches=3))
        self.abc("read gates.blif; strash; fraig; if -K 4; write_blif spec.blif")
        given = Netlist("spec.blif")
        result = self.map("spec.blif", *LUT4, "--max-depth", "input", "--keep-names")
        self.assertEqual((result["method"], result["cells"]), ("netlist", 3))
        self.assertEqual(result["input_depth"], given.depth())
        self.assertLessEqual(result["depth"], given.depth())
        self.assertLessEqual(result["luts"], len(given.cells))
        self.assert_measures("best.blif", result)
        self.assertIn("Networks are equivalent", self.abc("cec best.blif spec.blif"))

    def test_a_front_of_depths(self):
        self.write("wide.blif", random_blif(2, gates=80))
        for spec in "adder:4", "wide.blif":
            with self.subTest(spec=spec):
                front = self.map(spec, *LUT3, "--pareto", "front", epochs=14)["front"]
                depths = [point["depth"] for point in front]
                self.assertEqual(depths, sorted(set(depths), reverse=True))
                self.assertTrue(depths)
                for point in front:
                    self.assert_measures(point["file"], point)
                    self.assert_computes(point["file"], spec)


class Lists(MappedCase):
    def test_only_the_listed_gates(self):
        basic = [lambda a, b: a & b, lambda a: not a]
        wider = {"mux": lambda a, b, s: b if s else a, "maj": lambda a, b, c: a + b + c > 1}
        for name, gate in wider.items():
            with self.subTest(name=name):
                result = self.map("adder:3", "--gates", f"and,not,{name}")
                self.assert_computes("best.blif", "adder:3")
                self.assert_measures("best.blif", result)
                used = {values_of(cell) for cell in Netlist("best.blif").cells.values()}
                self.assertLessEqual(used, tables_of(*basic, gate))

    def test_costs_decide(self):
        gates = ["--gates", "and,or,not,maj"]
        cheap = self.map("majority:3", *gates, "--cost", "maj=2.5")
        self.assertEqual((cheap["gate_types"], cheap["cost"]), ({"maj": 1}, 2.5))
        self.assertNotIn("maj", self.map("majority:3", *gates, "--cost", "maj=50")["gate_types"])


class Library(MappedCase):
    def test_area_and_delay_are_as_claimed(self):
        result = self.map("multiplier:3", *CELLS, "--log", "run.jsonl")
        self.assert_computes("best.blif", "multiplier:3")
        self.assert_measures("best.blif", result)
        self.assertRegex(self.abc("read best.blif; print_stats"), rf"area = *{result['area']:.2f}")
        lines = [json.loads(line) for line in self.read("run.jsonl").splitlines()]
        self.assertEqual((lines[-1]["area"], lines[-1]["delay"]), (result["area"], result["delay"]))

    def test_a_target_is_an_area(self):
        self.assertEqual(self.map("parity:2", *CELLS, "--target", 8)["stop"], "target")
        self.assertEqual(self.map("parity:2", *CELLS, "--target", 2)["stop"], "epochs")

    def test_a_bound_on_delay(self):
        self.evogate("convert", "adder:4", "adder.blif")
        self.abc("read adder.blif; strash; map; write_blif spec.blif")
        given = Netlist("spec.blif")
        self.map("spec.blif", *CELLS, "--max-delay", f"{given.delay():.3f}")
        self.assert_computes("best.blif", "adder:4")
        self.assertLessEqual(Netlist("best.blif").delay(), given.delay() + 1e-9)
        self.assertLessEqual(Netlist("best.blif").area(), given.area())

    def test_a_front_of_delays(self):
        front = self.map("multiplier:3", *CELLS, "--pareto", "front", epochs=14)["front"]
        rows = list(csv.DictReader(self.read("front/front.csv").splitlines()))
        delays = [float(row["delay"]) for row in rows]
        self.assertTrue(delays)
        self.assertEqual(delays, sorted({point["delay"] for point in front}, reverse=True))
        for point in front:
            self.assert_measures(point["file"], point)
            self.assert_computes(point["file"], "multiplier:3")


class Given(MappedCase):
    def test_no_result_is_worse_than_a_mapped_circuit(self):
        for goal in LUT3, CELLS:
            good = self.map("multiplier:3", *goal, "--checkpoint", f"{goal[0][2:]}.h5", epochs=30,
                            output="good.blif")
            for words in (["good.blif"], ["multiplier:3", "--from", "good.blif"],
                          ["multiplier:3", "--from", f"{goal[0][2:]}.h5"]):
                with self.subTest(goal=goal, words=words):
                    self.assertLessEqual(self.map(*words, *goal, epochs=0)["cost"], good["cost"])

    def test_cells_follow_their_ports(self):
        ports = ".model m\n.inputs {}\n.outputs {}\n"
        logic = ".names a b c x\n1-0 1\n011 1\n.names x c d y\n10- 1\n001 1\n.end\n"
        self.write("spec.blif", ports.format("a b c d", "x y") + logic)
        self.write("other.blif", ports.format("d a c b", "y x") + logic)
        self.evogate("convert", "spec.blif", "spec.truth")
        self.evogate("convert", "spec.blif", "spec.pla")
        result = self.map("spec.pla", *LUT3, "--from", "other.blif", "--match-ports", "name",
                          epochs=0)
        self.assertEqual(result["luts"], 2)
        self.assert_abc_agrees("spec.truth", "best.blif")

    def test_a_wrong_circuit_is_not_taken_as_it_is(self):
        self.map("parity:3", *LUT3, output="wrong.blif")
        self.map("majority:3", *LUT3, "--from", "wrong.blif", epochs=0)
        self.assert_computes("best.blif", "majority:3")

    def test_two_input_gates_come_from_a_mapped_checkpoint(self):
        self.map("adder:3", *LUT4, "--checkpoint", "run.h5")
        self.map("run.h5", "--gates", "aig", epochs=0)
        self.assertEqual(Netlist("best.blif").widest(), 2)
        self.assert_computes("best.blif", "adder:3")


class Refusals(MappedCase):
    def test_options_that_do_not_go_together(self):
        for words, cause in (([*CELLS, *LUT3], "--library and --gates"),
                             ([*CELLS, "--cost", "and=2"], "costs its area"),
                             ([*CELLS, "--max-depth", 3], "--max-delay"),
                             ([*CELLS, "--max-delay", "soon"], "'soon' is not a delay"),
                             ([*CELLS, "-o", "small.genlib", "--output-format", "blif"],
                              "the library and an output"),
                             (["--library", "absent.lib"], "absent.lib"),
                             ([*LUT3, "--max-delay", 3], "needs --library"),
                             ([*LUT3, "--cost", "and=2"], "takes no costs"),
                             ([*LUT3, "--max-error", "wce=1"], "--max-error needs two-input"),
                             ([*LUT3, "--sample", 5], "--sample needs two-input"),
                             (["--gates", "and,maj"], "invert")):
            with self.subTest(words=words):
                self.assert_refused(["run", "adder:2", "--epochs", 1, "-q", *words], cause)

    def test_a_format_with_no_cells_is_warned_of(self):
        said = self.evolve("adder:2", *QUICK, *LUT3, "--epochs", 0, "-o", "a.aig", "-o", "a.blif")
        self.assertEqual(said.stderr.count("warning"), 1)
        self.assertIn("'a.aig' cannot hold these LUTs", said.stderr)
        self.assert_computes("a.aig", "adder:2")


main(ABC)
