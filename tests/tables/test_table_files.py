"""Table files as people save them, as they come out, and at the limits."""
import csv
import os
import random
import re
import resource
import signal
import stat
import subprocess

from evogate_tool import EVOGATE, ToolTest, main

ROWS = [f"{row:03b}{row.bit_count() & 1}{row.bit_count() >> 1}" for row in range(7)] + ["1111x"]
TRUTH = "10010110\n-1101000\n"


def grid(delimiter):
    rows = [["a", "b", "cin", "", "sum", "carry"]] + [[*row[:3], "", *row[3:]] for row in ROWS]
    return "".join(delimiter.join(row) + "\n" for row in rows)


BITS = "".join(f"{row[:3]} {row[3:]}\n" for row in ROWS)
CLEAN = {
    "t.csv": grid(","),
    "t.tsv": grid("\t"),
    "t.txt": BITS,
    "t.pla": ".i 3\n.o 2\n.ilb a b cin\n.ob sum carry\n.type fr\n" + BITS + ".e\n",
}
HABITS = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no last line end": str.rstrip,
    "semicolons": lambda text: re.sub(r"[,\t]|(?<=\d) (?=\d)", ";", text),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n \n"),
    "title": lambda text: "Full adder, version 1.0 (2024-01-10)\n\n" + text,
    "upper case": str.upper,
    "stray spaces": lambda text: re.sub(r"([,\t \n])", r" \1 ", text),
}


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


class AsPeopleSaveThem(ToolTest):
    def check(self, name, text):
        self.evogate("convert", self.write(name, text), "out.truth")
        self.assertEqual(self.read("out.truth"), TRUTH)

    def test_each_habit(self):
        for name, text in CLEAN.items():
            for habit, change in HABITS.items():
                with self.subTest(name=name, habit=habit):
                    self.check(name, change(text))

    def test_many_habits_at_once(self):
        order = ["semicolons", "title", "upper case", "blank rows", "stray spaces", "CRLF",
                 "byte-order mark"]
        for name, text in CLEAN.items():
            for habit in order:
                text = HABITS[habit](text)
            with self.subTest(name):
                self.check(name.upper(), text)

    def test_another_encoding_is_named(self):
        self.write("t.tsv", CLEAN["t.tsv"].encode("utf-16"))
        self.assert_refused(["info", "t.tsv"], "t.tsv: line 1", "save the file as UTF-8")

    def test_the_adder_in_any_row_order_with_no_separator(self):
        rows = [f"{a:08b}"[::-1] + f"{b:08b}"[::-1] + f"{a + b:09b}"[::-1] + "\n"
                for a in range(256) for b in range(256)]
        random.Random(1).shuffle(rows)
        self.evogate("verify", "adder:8", self.write("adder.txt", "".join(rows)), "--outputs", 9)
        self.assertEqual(self.result("info", "adder.txt", "--outputs", 9)["free_rows"], 0)

    def test_the_standard_input_needs_a_format(self):
        done = self.evogate("convert", "-", "-", "--format", "csv", "--output-format", "truth",
                            input=CLEAN["t.csv"])
        self.assertEqual(done.stdout, TRUTH)
        self.assert_refused(["info", self.write("t.dat", BITS)], "t.dat", "--format", ".bits")

    def test_format_is_suggested_only_where_it_applies(self):
        self.write("t.dat", BITS)
        for words in (["verify", "t.dat", "adder:1"], ["run", "adder:1", "--from", "t.dat"],
                      ["run", "adder:1", "--test", "t.dat"]):
            said = self.evogate(*words, status=2).stderr
            self.assertRegex(said, r"t\.dat: .* \.pla .* \.blif ")
            self.assertNotIn("--format", said)


class Writing(ToolTest):
    def test_no_cell_is_a_formula(self):
        self.write("t.pla", '.i 3\n.o 2\n.ilb =1+1 <script> a,"b\n.ob @x */\n')
        self.evogate("convert", "t.pla", "t.csv")
        header = next(csv.reader(self.read("t.csv").splitlines()))
        self.assertEqual(header, ["'=1+1", "<script>", 'a,"b', "", "'@x", "*/"])

    def test_logisim_gets_a_bar_and_no_false_bus(self):
        self.write("t.csv", "n[2],n[3],,y\n1,1,,1\n")
        done = self.evogate("convert", "t.csv", "-", "--output-format", "logisim-csv")
        self.assertEqual(done.stdout.split()[:2], ['"n_2","n_3","|","y"', '0,0,"|",X'])

    def test_links_and_permissions_are_kept(self):
        os.mkdir("real")
        os.symlink("real/t.truth", "link.truth")
        self.evogate("convert", "parity:1", "link.truth")
        os.chmod("real/t.truth", 0o640)
        self.evogate("convert", "parity:2", "link.truth")
        self.assertTrue(os.path.islink("link.truth"))
        self.assertEqual(self.read("real/t.truth"), "0110\n")
        self.assertEqual(stat.S_IMODE(os.stat("real/t.truth").st_mode), 0o640)
        self.assertEqual(os.listdir("real"), ["t.truth"])

    def test_a_redirected_output_is_appended_to(self):
        with open(self.write("log", "before\n"), "a") as log:
            self.evogate("convert", "parity:2", "/dev/stdout", "--output-format", "truth",
                         stdout=log)
        self.assertEqual(self.read("log"), "before\n0110\n")

    def test_a_pipe_is_written_not_replaced(self):
        os.mkfifo("pipe.truth")
        with subprocess.Popen([EVOGATE, "convert", "parity:2", "pipe.truth"]):
            self.assertEqual(self.read("pipe.truth"), "0110\n")
        self.assertTrue(stat.S_ISFIFO(os.stat("pipe.truth").st_mode))

    def test_a_failed_write_keeps_the_old_file(self):
        def small_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            limit(resource.RLIMIT_FSIZE, 4096)()

        names = ["t.csv", "t.h5", "t.pla", "t.truth", "t.txt"]
        for name in names:
            done = self.evogate("convert", "adder:6", self.write(name, "old"), status=1,
                                preexec_fn=small_disk)
            self.assertIn(f"cannot write '{name}': File too large", done.stderr)
            self.assertEqual(self.read(name), "old")
        self.assertEqual(sorted(os.listdir()), names)

    def test_paths_that_cannot_be_written(self):
        os.mkdir("folder.pla")
        os.symlink("loop.pla", "loop.pla")
        for path, cause in [("missing/t.pla", "No such file"), ("folder.pla", "Is a directory"),
                            ("loop.pla", "symbolic links"), ("t.sbox", "cannot be written")]:
            self.assert_refused(["convert", "parity:2", path], path, cause)


class Limits(ToolTest):
    def test_huge_claims_cost_nothing(self):
        claims = {
            "inputs.pla": (".i 4000000000\n.o 1\n", "limit of 1048576"),
            "outputs.pla": (".i 2\n.o 99999999999999999999999\n", "limit of 1048576"),
            "cubes.pla": (".i 2\n.o 1\n.p 4000000000\n", "limit of 16777216"),
            "inputs.plu": (".i 1025\n.o 1\n", "limit of 1024"),
            "lines.plu": (".i 2\n.o 1\n.p 4000000000\n12 10 4\n", "limit of 16777216"),
            "bus.csv": ("n[9999..0],,y\n0,,1\n", "at most 1024 inputs"),
            "bus.txt": ("n[4000000000..0] | y\n~~~\n00 | 1\n", "line 3"),
            "wide.txt": ("0" * 100000 + " 1\n", "at most 1024 inputs"),
            "many.truth": ("01\n" * 257, "at most 256 outputs"),
        }
        for name, (text, cause) in claims.items():
            with self.subTest(name):
                self.assert_refused(["info", self.write(name, text)], name, cause)
        # A sanitizer reserves terabytes of addresses, so what is bounded is the memory touched.
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 200 * 1024)

    def test_a_list_too_wide_for_a_truth_file(self):
        self.write("t.txt", "0" * 30 + " 1\n")
        self.assert_refused(["convert", "t.txt", "t.truth"], "30 inputs", "at most 24")
        self.assertEqual(os.listdir(), ["t.txt"])


main()
