"""Runs on netlists that have no table, checked by ABC."""
import json

from designs import SMALL, SMALL_PARTS, WideCase, random_blif, random_pla
from evogate_tool import ABC, main

BRIEF = [*SMALL, "--epochs", 4]


class Netlists(WideCase):
    def test_formats_and_gate_sets(self):
        cases = [("blif", "aig"), ("aig", "xaig"), ("bench", "nand"), ("v", "and,or,xor,not")]
        for seed, (extension, gates) in enumerate(cases):
            with self.subTest(extension=extension, gates=gates):
                source, spec = self.write("source.blif", random_blif(seed)), f"spec.{extension}"
                self.evogate("convert", source, spec)
                result = self.outcome(spec, *BRIEF, "--gates", gates, "-o", "small.blif")
                self.assertEqual(result["method"], "netlist")
                self.assertLess(result["gates"], result["input_gates"])
                self.assert_equivalent(source, "small.blif")
                counted = self.result("info", "small.blif", "--gates", gates)
                self.assertTrue(counted["in_gate_set"])
                self.assertEqual(counted["gates"], result["gates"])

    def test_every_tool_on_many_parts(self):
        for seed in range(8):
            with self.subTest(seed=seed):
                spec = self.write("spec.blif", random_blif(seed, outputs=100, gates=500))
                bound = ["--max-depth", "input"] * (seed // 4)
                result = self.outcome(spec, *SMALL, *SMALL_PARTS, "--epochs", 16, *bound,
                                      "--gates", ["aig", "xaig"][seed % 2], "-o", "small.blif")
                for name, tool in result["tools"].items():
                    self.assertGreater(tool["epochs"], 0, name)
                self.assertLess(result["gates"], result["input_gates"])
                self.assertTrue(not bound or result["depth"] <= result["input_depth"])
                self.assert_equivalent(spec, "small.blif")

    def test_pla(self):
        self.outcome(self.write("wide.pla", random_pla(1)), *BRIEF, "-o", "small.blif")
        self.assert_equivalent("wide.pla", "small.blif")

    def test_built_in(self):
        self.evogate("convert", "adder:16", "textbook.blif")
        done = self.evolve("adder:16", *BRIEF, "--gates", "aig", "-o", "small.aig")
        self.assertRegex(done.stdout, r"^\d+ gates, depth \d+ \(from \d+, depth \d+\), proved step")
        self.assert_equivalent("textbook.blif", "small.aig")

    def test_more_ports_than_any_table_has(self):
        spec = self.write("spec.blif", random_blif(2, inputs=1500, outputs=400))
        self.outcome(spec, *SMALL, "--epochs", 1, "--from", spec, "--match-ports", "name",
                     "-o", "small.blif")
        self.assert_equivalent(spec, "small.blif")

    def test_depth_of_the_input_bounds_both_methods(self):
        for inputs, method, gates in (30, "netlist", "aig"), (30, "netlist", "nand"), (
                8, "table", "xaig"):
            with self.subTest(method=method, gates=gates):
                spec = self.write("spec.blif", random_blif(3, inputs, gates=60))
                result = self.outcome(spec, *BRIEF, "--gates", gates, "--max-depth", "input",
                                      "-o", "small.blif")
                self.assertEqual(result["method"], method)
                self.assertLessEqual(result["depth"], result["input_depth"])
                self.assertIn("--max-depth input", result["command"])
                self.assert_equivalent(spec, "small.blif")

    def test_flip_flops_pass_through_both_methods(self):
        spec = self.write("spec.blif", random_blif(4, inputs=4, outputs=3, gates=40, latches=4))
        for method in "table", "netlist":
            with self.subTest(method=method):
                done = self.evolve(spec, *BRIEF, "--method", method, "--keep-names",
                                   "--checkpoint", f"{method}.h5", "-o", "small.blif")
                self.assertIn("4 flip-flops", done.stderr)
                self.evogate("convert", f"{method}.h5", "saved.blif", "--keep-names")
                for result in "small.blif", "saved.blif":
                    self.assertEqual(self.read(result).count(".latch"), 4)
                    self.assert_equivalent(spec, result)

    def test_from_is_the_start_and_the_spec_gives_the_names(self):
        spec = self.write("spec.blif", random_blif(5))
        first = self.outcome(spec, *BRIEF, "-o", "first.blif")
        self.write("renamed.blif", self.read("first.blif").replace(" x", " other"))
        again = self.outcome(spec, *SMALL, "--from", "renamed.blif", "--epochs", 0, "-o", "a.blif")
        self.assertEqual(again["gates"], first["gates"])
        self.assertEqual(self.result("info", "a.blif")["input_names"][0], "x0")

    def test_result_has_the_keys_of_a_table(self):
        narrow = self.outcome("adder:2", *SMALL, "--epochs", 0)
        wide = self.outcome(self.write("spec.blif", random_blif(6)), *BRIEF, "--log", "log.jsonl")
        self.assertEqual(set(narrow) - set(wide),
                         {"wce", "mae", "mse", "mre", "wcre", "wrong_zeros"})
        self.assertEqual(set(wide["tools"]),
                         {"sat_sweeping", "refactoring", "windows", "pattern_sweeps"})
        last = json.loads(self.read("log.jsonl").splitlines()[-1])
        self.assertEqual([last["stop"], last["gates"]], ["epochs", wide["gates"]])

    def test_target_stops_the_run(self):
        spec = self.write("spec.blif", random_blif(7))
        target = self.outcome(spec, *SMALL, "--epochs", 0)["gates"] - 1
        self.assertEqual(self.outcome(spec, *SMALL, "--target", target)["stop"], "target")


main(ABC)
