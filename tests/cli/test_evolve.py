"""From a table to files, checked by ABC, and from a checkpoint to its report."""
import html
import random
import re
import shlex
import xml.dom.minidom

from evogate_tool import ABC, ToolTest, main

SMALL = ["--device", "cpu", "--threads", 1, "--islands", 4, "--population", 1, "--quiet"]


def adder_rows(bits):
    """Each row as its input bits and its output bits."""
    for row in range(1 << 2 * bits):
        total = row % (1 << bits) + (row >> bits)
        yield [row >> k & 1 for k in range(2 * bits)], [total >> k & 1 for k in range(bits + 1)]


class Evolve(ToolTest):
    def test_only_a_run_with_no_limit_ends_at_the_lower_bound(self):
        for gates, size in (("xaig", 1), ("aig", 3), ("lut4", 1)):
            result = self.result("run", "parity:2", "--gates", gates, *SMALL)
            self.assertEqual((result["gates"], result["stop"]), (size, "optimal"))
        self.assertEqual(self.result("run", "parity:2", "--epochs", 2, *SMALL)["stop"], "epochs")

    def write_tables(self, rows):
        """The rows as a text file for evogate, and as a .truth file for ABC."""
        self.write("rows.txt", "".join("".join(map(str, ins + outs)) + "\n" for ins, outs in rows))
        last_first = sorted(rows, key=lambda row: row[0][::-1], reverse=True)
        columns = zip(*(outs for _, outs in last_first))
        self.write("spec.truth", "".join("".join(map(str, column)) + "\n" for column in columns))

    def test_abc_agrees_with_every_file(self):
        self.write_tables(list(adder_rows(3)))
        files = ["c.blif", "c.aig", "c.v", "c.bench"]
        for gates in "xaig", "aig", "nand":
            with self.subTest(gates):
                result = self.result("run", "rows.txt", "--outputs", 4, "--gates", gates, *SMALL,
                                     "--epochs", 10, *(f"--output={name}" for name in files))
                self.assertTrue(result["verified"])
                for name in files:
                    self.assert_abc_agrees("spec.truth", name)
                checked = self.result("verify", "c.blif", "spec.truth", "--gates", gates)
                self.assertEqual(checked["gates"], result["gates"])

    def test_the_adder_with_shuffled_columns_takes_37_gates(self):
        shuffle = random.Random(1).sample
        inputs, outputs = shuffle(range(16), 16), shuffle(range(9), 9)
        self.write_tables([([ins[k] for k in inputs], [outs[k] for k in outputs])
                           for ins, outs in adder_rows(8)])
        result = self.result("run", "rows.txt", "--outputs", 9, "--target", 37, "--epochs", 5000,
                             "--start", "nothing", *SMALL, "-o", "adder.blif")
        self.assertEqual((result["gates"], result["stop"]), (37, "target"))
        self.assert_abc_agrees("spec.truth", "adder.blif")


class Checkpoint(ToolTest):
    def report_on(self, spec, *words, **options):
        result = self.result("run", spec, *SMALL, "--epochs", 12, "--checkpoint", "run.h5", *words,
                             **options)
        self.evogate("report", "run.h5", "-o", "run.html")
        page = self.read("run.html")
        for figure in re.findall("<svg.*?</svg>", page, re.S):
            xml.dom.minidom.parseString(figure)
        self.assertNotRegex(page, r"<script|src=|href=|url\(|\bnan\b|\binf\b")
        return result, page

    def test_the_page_has_a_command_that_repeats_the_run(self):
        result, page = self.report_on("multiplier:3", "--seed", 5, "-o", "first.blif")
        self.assertIn(f"<b>{result['gates']} gates</b>", page)
        self.assertEqual(page.count("class='gate'"), result["gates"])
        command = shlex.split(html.unescape(re.search("<pre>(.*)</pre>", page)[1]))
        self.evogate(*command[1:], "-o", "again.blif")
        self.assertEqual(self.read("again.blif"), self.read("first.blif"))

    def test_info_convert_and_verify_read_it(self):
        result, _ = self.report_on("adder:2", "--gates", "nand")
        info = self.result("info", "run.h5")
        for key in "gates", "depth", "epochs", "moves", "stop":
            self.assertEqual(info[key], result[key])
        self.assertEqual(info["settings"]["gates"], "nand")
        self.assertIn(info["command"], self.evogate("info", "run.h5").stdout)
        self.evogate("convert", "run.h5", "best.v")
        self.assertIn("module adder_2(", self.read("best.v"))
        self.evogate("convert", "run.h5", "best.blif")
        self.assertIn(info["command"], self.read("best.blif"))
        for circuit in "best.blif", "run.h5":
            checked = self.result("verify", circuit, "adder:2", "--gates", "nand")
            self.assertEqual(checked["gates"], result["gates"])
        self.assert_refused(["report", "run.h5", "-o", "run.h5"], "is a checkpoint")
        self.assert_refused(["convert", "adder:2", "run.h5"], "is a checkpoint")
        for other in "run.pdf", "best.blif":
            self.assert_refused(["report", "run.h5", "-o", other], other, ".html")
        self.assert_refused(["report", "best.blif"], "not a checkpoint")

    def test_names_stay_text_and_no_gates_is_fine(self):
        spec = self.write("<i>.pla", ".i 1\n.o 1\n.ilb <script>\n.ob </svg>\n1 1\n.e\n")
        _, page = self.report_on(spec)
        for part in "<b>0 gates</b>", "&lt;script&gt;", "&lt;/svg&gt;", "&lt;i&gt;.pla":
            self.assertIn(part, page)
        self.assertNotIn("<i>", page)

    def test_the_front_is_plotted(self):
        _, page = self.report_on("adder:4", "--max-error", "wce=7", "--pareto", "front",
                                 "--islands", 8, "--output-format", "v")
        self.assertIn("module adder_4(", self.read("front/level-0.v"))
        self.assertIn("<title>The Pareto front</title>", page)
        self.assertIn("worst absolute error at most 7", page)

    def test_a_goal_that_was_not_met(self):
        self.evogate("run", "parity:8", "--max-depth", 2, *SMALL, "--epochs", 2, "--checkpoint",
                     "run.h5", status=1)
        self.assertIn("No circuit has met the goal", self.evogate("report", "run.h5").stdout)
        self.assertFalse(self.result("info", "run.h5")["verified"])
        self.assert_refused(["convert", "run.h5", "best.v"], "no circuit")


main(ABC)
