"""scripts/benchmark, on tiny tables and netlists, with the real evogate and the real ABC."""
import csv
import importlib.util
import pathlib
import sys

import evogate_tool

SCRIPT = evogate_tool.SOURCE / "scripts" / "benchmark"
QUICK = ["--device", "cpu", "--threads", 1, "--islands", 2, "--population", 1, "--epochs", 3]


class BenchmarkTest(evogate_tool.ToolTest):
    def setUp(self):
        super().setUp()
        pathlib.Path("my tables/set").mkdir(parents=True)
        self.write("my tables/set/parity.truth", "10010110\n00000000\n")
        self.write("my tables/set/gate.truth", "00000010\r\n")
        self.write("my tables/suite.csv",
                   "\ufeffName, gates,record,abc\r\nparity,xaig,4,\r\n\r\ngate, AIG,1,3\r\n")
        self.write("my tables/records.csv", "name,aig,xaig\nparity,6,2\ngate,2,2\n")

    def benchmark(self, *words, status=0, evogate=evogate_tool.EVOGATE, extra=()):
        return self.call(sys.executable, "-B", SCRIPT, "my tables", "out", "--evogate", evogate,
                         *words, "--", *QUICK, *extra, status=status)

    def results(self, *keys):
        with open("out/results.csv", newline="") as file:
            return [tuple(row[key] for key in keys) for row in csv.DictReader(file)]

    def test_scores_the_suite_beside_abc(self):
        page = self.benchmark("--abc", "--time", 1, "--cores", 2).stdout
        self.assertEqual(self.results("name", "tool", "size", "status"),
                         [("gate", "abc", "2", "confirmed"), ("gate", "evogate", "2", "confirmed"),
                          ("parity", "evogate", "2", "confirmed")])
        for line in ["Score, all: 1.000 over 2 of 2 cases; worst 2.00; records beaten: 1.",
                     "Score, xaig: 0.500", "Against ABC: smaller on 0, equal on 1, larger on 0.",
                     "the list's ABC: smaller on 1", "cec: 3 of 3 runs"]:
            self.assertIn(line, page)
        self.assertEqual(page, self.read("out/results.md"))
        self.assertTrue(all(float(peak) > 0 for peak, in self.results("peak_megabytes")))
        if importlib.util.find_spec("matplotlib"):
            self.assertIn(b"PNG", pathlib.Path("out/results.png").read_bytes()[:4])

    def test_goes_on_from_where_it_stopped(self):
        self.benchmark("--list", "records", "--only", "p*", "--gates", "aig")
        progress = self.benchmark("--list", "records", "--gates", "aig", "--seeds", "1,2").stderr
        self.assertIn("[3/3]", progress)
        self.assertNotIn("parity.aig.evogate.1", progress)
        self.assertEqual(len(self.results("name")), 4)
        self.assertIn("time 30", self.benchmark("--time", 5, status=2).stderr)

    def test_confirms_later_and_catches_wrong_circuits(self):
        page = self.benchmark("--list", "records", "--abc-program", "absent").stdout
        self.assertIn("cec: 0 of 4 runs", page)
        self.assertEqual(set(self.results("status")), {("unconfirmed",)})
        head = ".model m\n.inputs a b c\n.outputs y\n.names a b n\n10 1\n"
        self.write("out/runs/gate.aig.evogate.1.blif", head + ".names n c y\n11 1\n.end\n")
        self.write("out/runs/gate.xaig.evogate.1.blif",
                   head + ".names n c m\n10 1\n.names m a y\n11 1\n.end\n")
        page = self.benchmark("--no-run", evogate="absent", status=1).stdout
        self.assertEqual(self.results("status", "note"),
                         [("wrong", "cec finds it different from the table"),
                          ("wrong", "the file has 3 gates"), ("confirmed", ""), ("confirmed", "")])
        self.assertIn("over 2 of 4 cases", page)

    def test_reports_and_retries_a_failed_run(self):
        page = self.benchmark("--only", "gate", extra=["--no-such-option"], status=1).stdout
        self.assertIn("is failed: exit status 2", page)
        self.assertIn("cec: 1 of 1 runs", self.benchmark("--only", "gate").stdout)

    def add_netlists(self):
        self.evogate("convert", "adder:2", "my tables/set/adder.aig")
        self.evogate("convert", "parity:2", "my tables/set/parity.aig")
        self.write("my tables/netlists.csv",
                   "name,inputs,gates,abc_60s\nadder,4,11,20\nparity,2,3,3\n")

    def test_scores_netlists_at_their_own_depth(self):
        self.add_netlists()
        words = ["--list", "netlists", "--min-inputs", 3, "--abc", "--time", 0.2]
        page = self.benchmark(*words, "--max-depth", "input").stdout
        self.assertEqual(self.results("name", "tool", "record", "status"),
                         [("adder", "abc", "20", "confirmed"),
                          ("adder", "evogate", "20", "confirmed")])
        self.assertIn(f"Score, aig: {int(self.results('size')[1][0]) / 20:.3f}", page)
        self.assertIn("max_depth input", self.benchmark(*words, status=2).stderr)

    def test_judges_a_netlists_function_and_depth(self):
        self.add_netlists()
        self.benchmark("--list", "netlists", "--only", "parity", "--max-depth", "input",
                       "--seeds", "1,2,3", "--no-confirm")
        head = ".model m\n.inputs a b\n.outputs y\n.names a b n\n11 1\n"
        self.write("out/runs/parity.aig.evogate.2.blif",
                   head + ".names a b m\n01 1\n.names n m y\n00 1\n.end\n")
        self.write("out/runs/parity.aig.evogate.3.blif",
                   head + ".names a n m\n10 1\n.names m b y\n10 1\n.end\n")
        page = self.benchmark("--no-run", "--cec-time", 1e-6, status=1).stdout
        undecided = "cec could not decide in 1e-06 s; 1,048,576 random patterns agree"
        self.assertEqual(self.results("status", "note"),
                         [("simulated", undecided),
                          ("wrong", "simulation finds it different from the netlist"),
                          ("wrong", "ABC finds depth 3")])
        self.assertIn("only by ABC's simulation: 1 of 3", page)

    def test_refuses_bad_input(self):
        self.write("bad.csv", "name,gates,record\ngate,aig,2\ngate,xaig,many\n")
        self.write("lost.csv", "name\nlost\n")
        for words, cause in [(["--only", "gaet"], "'gaet'"), (["--list", "bad.csv"], "bad.csv:3"),
                             (["--list", "lost.csv"], "lost.truth"), (["--no-run"], "no results"),
                             (["--evogate", "absent"], "--evogate"),
                             (["--max-depth", "input"], "list of netlists")]:
            self.assertIn(cause, self.benchmark(*words, status=2).stderr)


if __name__ == "__main__":
    evogate_tool.main(evogate_tool.ABC)
