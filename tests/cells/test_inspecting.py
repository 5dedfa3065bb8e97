"""info, verify, convert and report on mapped netlists and on the checkpoints of mapped runs."""
import xml.dom.minidom

from designs import random_blif
from evogate_tool import ABC, main
from mapped import CELLS, LUT3, LUT4, MappedCase, Netlist


class Netlists(MappedCase):
    def setUp(self):
        super().setUp()
        self.evogate("convert", "multiplier:3", "gates.blif")
        self.abc("read gates.blif; strash; if -K 4; write_blif luts.blif; "
                 "strash; map; write_blif cells.blif")

    def test_counted_as_they_are(self):
        for path, goal in ("luts.blif", LUT4), ("cells.blif", CELLS):
            for words in ["info", path], ["verify", path, "multiplier:3"]:
                with self.subTest(words=words):
                    facts = self.result(*words, *goal)
                    self.assertTrue(facts["in_gate_set"])
                    self.assert_measures(path, facts)
        self.assertRegex(self.evogate("info", "cells.blif", *CELLS).stdout,
                         rf"\narea +{Netlist('cells.blif').area():g}\n")

    def test_another_technology_is_named(self):
        for goal, name in (LUT3, "LUTs of up to 3 inputs"), (CELLS, "the library's cells"):
            with self.subTest(goal=goal):
                said = self.evogate("info", "luts.blif", *goal).stdout
                self.assertIn(f"not made of {name}", said)
                verdict = self.result("verify", "luts.blif", "multiplier:3", *goal, status=1)
                self.assertIn(name, verdict["reason"])
                self.assertFalse(verdict["in_gate_set"] or {"luts", "area"} & set(verdict))
                self.assert_refused(["convert", "luts.blif", "out.v", *goal], "evogate run")

    def test_bounds_are_checked(self):
        delay = Netlist("cells.blif").delay()
        words = ["verify", "cells.blif", "multiplier:3", *CELLS, "--max-delay"]
        self.evogate(*words, f"{delay:.3f}")
        self.assertIn("has delay", self.evogate(*words, f"{delay - 0.001:.3f}", status=1).stdout)
        depth = Netlist("luts.blif").depth()
        words = ["verify", "luts.blif", "multiplier:3", *LUT4, "--max-depth"]
        self.evogate(*words, depth)
        self.assertIn("has depth", self.evogate(*words, depth - 1, status=1).stdout)

    def test_convert_keeps_the_cells(self):
        for path, goal in ("luts.blif", LUT4), ("cells.blif", CELLS):
            with self.subTest(path=path):
                self.evogate("convert", path, "between.v", *goal)
                self.evogate("convert", "between.v", "back.blif", *goal)
                self.assert_measures("back.blif", self.result("info", path, *goal))
                self.assert_computes("back.blif", "gates.blif")
                self.assertIn("cannot hold", self.evogate("convert", path, "x.aig", *goal).stderr)

    def test_many_port_names_are_cut_short(self):
        self.write("wide.blif", random_blif(1, inputs=65, outputs=64, gates=200))
        said = self.evogate("info", "wide.blif").stdout
        self.assertRegex(said, r"inputs +65: x0, .*x7 and 57 more")
        self.assertIn("y63\n", said)
        self.assertEqual(len(self.result("info", "wide.blif")["input_names"]), 65)


class Checkpoints(MappedCase):
    def check(self, spec, goal, *phrases):
        result = self.map(spec, *goal, "--checkpoint", "run.h5")
        self.write("small.genlib", self.read("small.genlib").replace("INV   2", "INV   9"))
        facts = self.result("info", "run.h5")
        for key in {"gates", "cost", "depth", "delay", "gate_types", "epochs"} & set(result):
            self.assertEqual(facts[key], result[key], key)
        self.evogate("convert", "run.h5", "out.blif")
        self.assertEqual(Netlist("out.blif").cells, Netlist("best.blif").cells)
        self.evogate("convert", "run.h5", "plain.blif", "--gates", "aig")
        self.assertEqual(Netlist("plain.blif").widest(), 2)
        self.assert_computes("plain.blif", spec)
        self.evogate("report", "run.h5", "-o", "run.html", "-o", "run.svg")
        shapes = xml.dom.minidom.parse("run.svg").getElementsByTagName("path")
        self.assertEqual(sum(shape.getAttribute("class") == "gate" for shape in shapes),
                         result["gates"])
        for phrase in phrases:
            self.assertIn(phrase.format(**result), self.read("run.html"))

    def test_luts(self):
        self.check("multiplier:3", LUT4, "<b>{luts} LUTs</b>")

    def test_a_front_in_a_library(self):
        self.check("adder:3", [*CELLS, "--pareto", "front"], "area of {area:g}, delay {delay:g}",
                   "<th>area</th><th>delay</th>")

    def test_a_list_on_a_wide_netlist(self):
        self.write("wide.blif", random_blif(1, gates=60))
        self.check("wide.blif", ["--gates", "and,xor,not,mux"], "<b>{gates} gates</b>",
                   "and,xor,not,mux")


main(ABC)
