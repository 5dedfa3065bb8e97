"""The circuits that a user gives: a netlist as SPEC, --from, and the order of their ports."""
import re
import shlex

import check_blif
import functions
from evogate_tool import ToolTest, main

MACHINE = ["--device", "cpu", "--threads", 1, "--islands", 2, "--population", 1]


class GivenTest(ToolTest):
    def evolve(self, spec, *words, epochs=0):
        return self.result("run", spec, *MACHINE, "--epochs", epochs, *words)


class Netlist(GivenTest):
    """`small.blif` is a few gates whose table no construction sees through."""
    GATES = 24

    def setUp(self):
        super().setUp()
        nets, lines = [f"x{i}" for i in range(10)], []
        for g in range(self.GATES):
            lines.append(f".names {nets[-1]} {nets[g * 7 % (len(nets) - 1)]} g{g}\n" +
                         ["01 1\n10 1\n", "11 1\n", "01 1\n10 1\n", "00 0\n"][g % 4])
            nets.append(f"g{g}")
        self.write("small.blif", f".model small\n.inputs {' '.join(nets[:10])}\n"
                   f".outputs {' '.join(nets[-4:])}\n{''.join(lines)}.end\n")
        self.evogate("convert", "small.blif", "small.pla")

    def test_it_is_the_start_as_if_given_by_from(self):
        alone = self.evolve("small.blif", "-o", "a.blif", epochs=3)
        given = self.evolve("small.pla", "--from", "small.blif", "-o", "b.blif", epochs=3)
        self.assertLessEqual(alone["gates"], self.GATES)
        self.assertEqual(alone["moves"], given["moves"])
        self.assertEqual(check_blif.read_blif("a.blif"), check_blif.read_blif("b.blif"))
        self.evogate(*shlex.split(alone["command"])[1:], "--device", "cpu", "-o", "c.blif")
        self.assertEqual(check_blif.read_blif("a.blif"), check_blif.read_blif("c.blif"))

    def test_no_result_is_worse_than_an_input(self):
        self.assertGreater(self.evolve("small.pla", "-o", "large.blif")["gates"], self.GATES)
        for start in "mixed", "nothing", "expansion", "circuit":
            for words in (["small.blif"], ["small.blif", "--from", "large.blif"],
                          ["large.blif", "--from", "small.blif"],
                          ["small.pla", "--from", "small.blif"]):
                with self.subTest(start=start, words=words):
                    self.assertLessEqual(self.evolve(*words, "--start", start)["gates"], self.GATES)
        self.assertLessEqual(self.evolve("small.blif", "--tune", "starts=0")["gates"], self.GATES)

    def test_it_does_not_give_away_held_out_rows(self):
        of_netlist, of_table = (self.evolve(spec, "--sample", 100, epochs=2)
                                for spec in ("small.blif", "small.pla"))
        for key in "gates", "moves", "held_out":
            self.assertEqual(of_netlist[key], of_table[key])

    def test_a_built_in_keeps_its_textbook_circuit_out(self):
        self.evogate("convert", "multiplier:4", "table.truth")
        self.assertEqual(*(self.evolve(spec, epochs=2)["moves"]
                           for spec in ("multiplier:4", "table.truth")))
        self.assert_refused(["run", "multiplier:4", "--start", "circuit"], "needs --from")

    def test_one_too_large_for_the_search(self):
        gates = "".join(f".names g{g} x{g % 3} g{g + 1}\n" + ["01 1\n10 1\n", "11 1\n"][g % 2]
                        for g in range(40000))
        self.write("huge.blif", f".model huge\n.inputs x0 x1 x2 g0\n.outputs g40000\n{gates}.end\n")
        self.assertLess(self.evolve("huge.blif", epochs=2)["gates"], 20)

    def test_a_resumed_run_is_the_unbroken_one(self):
        self.evolve("small.blif", "--checkpoint", "r.h5", epochs=2)
        resumed = self.evolve("small.blif", "--checkpoint", "r.h5", epochs=5)
        unbroken = self.evolve("small.blif", epochs=5)
        for key in "moves", "circuit", "command":
            self.assertEqual(resumed[key], unbroken[key])

    def test_a_run_that_began_without_it_takes_it_up(self):
        began = self.evolve("small.pla", "--checkpoint", "r.h5", "--start", "expansion", epochs=0)
        self.assertGreater(began["gates"], self.GATES)
        resumed = self.evolve("small.blif", "--checkpoint", "r.h5", epochs=1)
        self.assertLessEqual(resumed["gates"], self.GATES)

    def test_a_checkpoint_gives_its_circuit_too(self):
        self.evolve("small.blif", "--checkpoint", "r.h5")
        self.assertLessEqual(self.evolve("r.h5")["gates"], self.GATES)


class Ports(GivenTest):
    """The textbook multiplier:3 against its table, with the ports listed in other orders."""

    def setUp(self):
        super().setUp()
        self.evogate("convert", "multiplier:3", "textbook.blif")
        self.write("unnamed.txt", functions.load("multiplier:3").text())
        self.gates = self.result("info", "textbook.blif")["gates"]

    def reordered(self, sides, order):
        return self.write("moved.blif", re.sub(
            rf"^\.({sides}) (.*)", lambda line: f".{line[1]} {' '.join(order(line[2].split()))}",
            self.read("textbook.blif"), flags=re.M))

    def assert_fits_only_as(self, matching, circuit, spec):
        verdict = self.result("verify", circuit, spec, status=1)
        self.assertEqual(verdict["would_fit"], matching)
        advice = f"give --match-ports {matching}\n"
        self.assertIn(advice, self.evogate("verify", circuit, spec, status=1).stderr)
        run = ["run", spec, *MACHINE, "--from", circuit, "--start", "circuit", "--epochs", 0, "-q"]
        self.assertIn(advice, self.evogate(*run, status=1).stderr)
        verified = self.evogate("verify", circuit, spec, "--match-ports", matching)
        self.assertEqual(verified.stderr, "")
        result = self.result(*run, "--match-ports", matching, "-o", "out.blif")
        self.assertEqual(result["gates"], self.gates)
        self.assertIn(f"--match-ports {matching} ", result["command"])
        found = check_blif.measure("out.blif", functions.load("multiplier:3"))
        self.assertEqual(found["wrong_rows"], 0)

    def test_reversed(self):
        for sides, matching in [("inputs|outputs", "reversed"), ("inputs", "reversed-inputs"),
                                ("outputs", "reversed-outputs")]:
            with self.subTest(matching):
                self.assert_fits_only_as(matching, self.reordered(sides, reversed), "unnamed.txt")

    def test_by_name(self):
        moved = self.reordered("inputs|outputs", lambda names: names[1:] + names[:1])
        self.assert_fits_only_as("name", moved, "multiplier:3")
        self.write(moved, re.sub(r"\b([ab])(\d)\b", r"\1[\2]", self.read(moved)))
        self.assert_fits_only_as("name", moved, "multiplier:3")

    def test_names_that_do_not_match_are_refused(self):
        self.write("other.blif", self.read("textbook.blif").replace("b1", "carry"))
        self.assert_refused(["verify", "other.blif", "multiplier:3", "--match-ports", "name"],
                            "no input named 'carry'")
        self.assert_refused(["verify", "other.blif", "adder:2", "--match-ports", "name"],
                            "6 inputs")

    def test_a_needless_matching_is_pointed_out(self):
        verdict = self.result("verify", "textbook.blif", "unnamed.txt", "--match-ports", "reversed",
                              status=1)
        self.assertEqual(verdict["would_fit"], "position")

    def test_an_approximate_circuit_fits_within_its_bound(self):
        self.evolve("multiplier:3", "--max-error", "wce=2", "-o", "textbook.blif", epochs=5)
        moved = self.reordered("outputs", reversed)
        for words, matching in ([], None), (["--max-error", "wce=2"], "reversed-outputs"):
            verdict = self.result("verify", moved, "unnamed.txt", *words, status=1)
            self.assertEqual(verdict["would_fit"], matching)

    def test_a_start_that_is_mostly_wrong(self):
        table = functions.load("multiplier:3")
        for wrong, warns in (32, False), (33, True):
            rows = [(x, y ^ (x < wrong)) for x, y in table.rows]
            self.write("other.txt", functions.Function(6, 6, rows).text())
            said = self.evogate("run", "other.txt", *MACHINE, "--from", "textbook.blif",
                                "--epochs", 0, "-q").stderr
            self.assertEqual("wrong on most rows, 33 of 64" in said, warns)
            self.assertEqual("warning" in said, warns, said)

    def test_a_resumed_run_keeps_the_matching(self):
        words = ["--from", self.reordered("inputs|outputs", reversed), "--match-ports", "reversed"]
        self.evolve("unnamed.txt", *words, "--checkpoint", "r.h5", epochs=1)
        resumed = self.evolve("unnamed.txt", "--checkpoint", "r.h5", epochs=3)
        unbroken = self.evolve("unnamed.txt", *words, epochs=3)
        self.assertEqual((resumed["moves"], resumed["circuit"]),
                         (unbroken["moves"], unbroken["circuit"]))


main()
