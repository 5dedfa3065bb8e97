"""The squared and relative errors, exact zeros and weights, judged by check_blif."""
import os
import re

import check_blif
import evogate_tool
import functions

MACHINE = ["--device", "cpu", "--threads", 1, "--islands", 4, "--population", 1, "--seed", 1]
METRICS = ["wce", "mae", "mse", "mre", "wcre", "wrong_zeros"]
PRODUCT = functions.load("multiplier:4")
# Small first operands are common, and the second is never 15.
FIRST, SECOND = [2 ** (8 - a // 2) for a in range(16)], [3] * 15 + [0]
WEIGHTS = [FIRST[row % 16] * SECOND[row // 16] for row in range(256)]


def as_text(numbers: list[int] | list[float]) -> str:
    return " ".join(map(str, numbers)) + "\n"


class ApproximateTest(evogate_tool.ToolTest):
    def setUp(self):
        super().setUp()
        self.write("w.txt", f"inputs 0-3\n{as_text(FIRST)}inputs 4-7\n{as_text(SECOND)}")

    def assert_holds(self, result, path, bounds, words, function=PRODUCT):
        found = check_blif.measure(path, function, "xaig", "high" in words, "--signed" in words,
                                   WEIGHTS if "--weights" in words else None)
        zeros = 0 if "--exact-zero" in words else None
        self.assertEqual(check_blif.misses(found, bounds, wrong_zeros=zeros), [], found)
        self.assertAlmostEqual(result["error_rate"], found["rate"])
        for key in METRICS:
            self.assertAlmostEqual(result[key], found[key], msg=key)

    def assert_improves(self, bounds, *words, spec="multiplier:4", function=PRODUCT):
        """The search itself, and not only a start, must use the error."""
        command = ["run", spec, "--max-error", bounds, *words, *MACHINE, "-o", "out.blif"]
        start = self.result(*command, "--epochs", 0)["gates"]
        result = self.result(*command, "--target", min(start - 3, 50), "--epochs", 1000)
        self.assertEqual(result["stop"], "target", bounds)
        self.assertGreater(result["wrong_rows"], 0)
        self.assert_holds(result, "out.blif", bounds, words, function)


class Metrics(ApproximateTest):
    def test_each_bound(self):
        for bounds in ("mse=12.5", "mre=10%", "wcre=0.25"):
            self.assert_improves(bounds)

    def test_all_bounds_at_once(self):
        self.assert_improves("wce=16,mae=3,mse=30,mre=8%,wcre=50%,rate=0.6", "--exact-zero")

    def test_exact_zero_beside_each_kind_of_bound(self):
        for bounds in ("wce=8", "mae=3", "rate=0.3"):
            self.assert_improves(bounds, "--exact-zero")

    def test_signed_product_with_the_high_bit_first(self):
        products = [((x & 7) - (x & 8)) * ((x >> 4 & 7) - (x >> 4 & 8)) for x in range(256)]
        rows = [(x, functions.from_bits(f"{y % 256:08b}")) for x, y in enumerate(products)]
        function = functions.Function(8, 8, rows)
        self.assert_improves("mre=25%,wcre=1", "--exact-zero", "--signed", "--bit-order", "high",
                             spec=self.write("signed.txt", function.text()), function=function)

    def test_each_level_of_a_front_holds_its_own_bounds(self):
        front = self.result("run", "multiplier:4", "--max-error", "wcre=0.999999,mre=0.3",
                            "--pareto", "front", "--epochs", 40, *MACHINE)["front"]
        lines = self.read("front/front.csv").splitlines()[1:]
        self.assertGreaterEqual(len(front), 3)
        for point, line in zip(front, lines):
            self.assert_holds(point, point["file"], line.split(",")[8].replace(" ", ","), [])

    def test_verify_names_the_missed_bound(self):
        for name, bit in [("zeros", "0"), ("ones", "1")]:
            self.evogate("run", self.write("constant.truth", (bit * 256 + "\n") * 8), "--epochs", 0,
                         *MACHINE, "-o", f"{name}.blif")
        # As in EvoApproxLib, the rows that should be 0 are left out of the mean.
        self.assertEqual(self.result("verify", "zeros.blif", "multiplier:4", "--max-error",
                                     "mre=100%,wcre=1", "--exact-zero")["mre"], 1)
        for words, cause in [(["mse=1"], "mean squared error is"),
                             (["mre=1"], "mean relative error is"),
                             (["wcre=253"], "worst relative error is 254;"),
                             (["wcre=254", "--exact-zero"], "31 of the rows that must be 0")]:
            said = self.evogate("verify", "ones.blif", "multiplier:4", "--max-error", *words,
                                status=1).stdout
            self.assertIn(cause, said)
            self.assertRegex(said, "(?s)wce .*mae .*mse .*mre .*wcre +25400%.*wrong zeros +31")


class Screens(ApproximateTest):
    """One block of sixteen screens the moves, so many of those that pass it are wrong."""

    def evolve(self, bounds, epochs, *words):
        return self.result("run", "multiplier:7", "--max-error", bounds, *MACHINE,
                           "--tune", "screen_blocks=1", "--epochs", epochs, *words)

    def test_results_hold_on_all_rows(self):
        for bounds in ("wce=100", "wce=200,mae=30"):
            start = self.evolve(bounds, 0)["gates"]
            self.evolve(bounds, 1000, "--target", start - 4, "-o", "out.blif")
            found = check_blif.measure_by_columns("out.blif", "multiplier:7")
            self.assertEqual(check_blif.misses(found, bounds, start - 4), [])

    def test_a_resumed_run_is_the_unbroken_one(self):
        self.evolve("mae=30,mre=9%", 4, "--checkpoint", "run.h5")
        resumed = self.evolve("mae=30,mre=9%", 10, "--checkpoint", "run.h5")
        unbroken = self.evolve("mae=30,mre=9%", 10)
        self.assertEqual((resumed["moves"], resumed["circuit"]),
                         (unbroken["moves"], unbroken["circuit"]))

    def test_truncation_is_a_start(self):
        """Without the seven lightest columns, a product is from 0 to 769 too small."""
        result = self.result("run", "multiplier:8", "--max-error", "wce=385", "--epochs", 0,
                             *MACHINE)
        self.assertEqual(result["wce"], 385)
        self.assertLessEqual(result["gates"], 190)


class Weights(ApproximateTest):
    def mae_with(self, text, *words, status=0):
        return self.result("verify", "out.blif", "multiplier:4", "--max-error", "wce=15", *words,
                           "--weights", self.write("other.txt", text), status=status)["mae"]

    def test_each_mean(self):
        for bounds in ("mae=1", "mse=4", "mre=10%", "rate=0.1", "wce=20,rate=0.2"):
            self.assert_improves(bounds, "--weights", "w.txt")

    def test_every_way_to_write_them(self):
        self.evogate("run", "multiplier:4", "--max-error", "wce=15", "--epochs", 0, *MACHINE,
                     "-o", "out.blif")
        expected = check_blif.measure("out.blif", PRODUCT, weights=WEIGHTS)["mae"]
        matrix = "".join(",".join(map(str, WEIGHTS[at:at + 16])) + "\r\n"
                         for at in range(0, 256, 16))
        backwards = [SECOND[int(f"{b:04b}"[::-1], 2)] for b in range(16)]
        for text in [as_text(WEIGHTS), "\ufeff" + matrix, matrix.replace(",", ";"), str(WEIGHTS),
                     "".join(f"{weight / 7000:.18e}\n" for weight in WEIGHTS),
                     f"INPUTS\t7 - 4 # b\n{as_text(backwards)}\ninputs 0-3,,\n{as_text(FIRST)}"]:
            self.assertAlmostEqual(self.mae_with(text), expected, 6)
        first_only = check_blif.measure("out.blif", PRODUCT, weights=FIRST * 16)["mae"]
        self.assertAlmostEqual(self.mae_with("inputs 0-3\n" + as_text(FIRST)), first_only)

    def test_bad_files(self):
        for text, cause in [("", "no weights"),
                            ("1 2 3", "line 1: inputs 0-7 have 256 values, but 3"),
                            ("inputs 0\n1 2\n3", "line 3"), ("inputs 0\n1 -2", "'-2' is not"),
                            ("inputs 0\n1 nan", "'nan'"), ("inputs 4-8", "from 0 to 7"),
                            ("inputs 0-1\n1 1 1 1\ninputs 1\n1 1", "weights from line 1"),
                            ("inputs 0\n0 0", "weight 0"), ("inputs 0\n0,2;0,8", "not 0,5"),
                            ("inputs 0\n1 1e200\ninputs 1\n1 1e200", "too large")]:
            self.assert_refused(["run", "multiplier:4", "--max-error", "mae=1", "--weights",
                                 self.write("bad.txt", text)], "bad.txt", cause)
        self.assert_refused(["run", "multiplier:4", "--weights", "w.txt", "-o", "w.txt"], "both")

    def test_a_resumed_run_keeps_its_whole_goal(self):
        goal = ["--max-error", "mse=9,mre=12%,wcre=1", "--exact-zero", "--weights", "w.txt",
                "--max-ands", 40, "--max-and-depth", 12, *MACHINE]
        self.evogate("run", "multiplier:4", *goal, "--epochs", 12, "-o", "unbroken.blif")
        saved = ["run", "multiplier:4", "--checkpoint", "run.h5", "--device", "cpu"]
        self.evogate(*saved, *goal, "--epochs", 5)
        self.assert_refused([*saved, "--weights", self.write("flat.txt", "1\n" * 256)],
                            "other weights")
        self.assert_refused([*saved, "--max-ands", 41], "--max-ands is 40 there")
        os.remove("w.txt")
        resumed = self.result(*saved, "--epochs", 12, "-o", "resumed.blif", "--log", "log.json")
        self.assertRegex(self.read("log.json"), r'^.*"epoch":0,.*"ands":[1-9]')
        self.assertEqual(self.read("resumed.blif"), self.read("unbroken.blif"))
        info = self.result("info", "run.h5")
        self.assertEqual((info["version"], info["levels"][0]["ands"]), (3, resumed["ands"]))
        self.evogate("report", "run.h5", "-o", "run.html")
        self.assertIn(f"mean {resumed['mse']:.6g}", self.read("run.html"))


class Page(ApproximateTest):
    def test_worked_example(self):
        page = self.read(evogate_tool.SOURCE / "docs/approximate.md")
        script = "".join(re.findall("^```sh\n(.*?)^```\n", page, re.M | re.S))
        brief = "--device cpu --islands 2 --population 1 --epochs 3"
        path = f"{evogate_tool.BUILD}{os.pathsep}{os.environ['PATH']}"
        said = self.call("sh", "-ec", re.sub(r"--time \w+", brief, script),
                         env={**os.environ, "PATH": path}).stdout
        self.assertEqual(said.count("verified: within"), 2)
        found = check_blif.measure_by_columns("rough.blif", "multiplier:8")
        self.assertEqual(check_blif.misses(found, "wce=431,mae=119", 220, wrong_zeros=0), [])


if __name__ == "__main__":
    evogate_tool.main()
