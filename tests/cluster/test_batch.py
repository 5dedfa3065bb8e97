"""evogate batch: the circuits of single runs, whatever the company, the ranks or the breaks."""
import json
import os
import random
import shlex
import signal
import subprocess
from pathlib import Path

from evogate_tool import EVOGATE, SOURCE, main
from launching import RunCase, wait_until

QUICK = ["--device", "cpu", "--tune=epoch_work=50000"]
TABLES = 7


def lines_of(text):
    return {line["table"]: line for line in map(json.loads, text.splitlines())}


def circuits(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.blif")}


class Batch(RunCase):
    def setUp(self):
        super().setUp()
        os.mkdir("in")
        draw = random.Random(1)
        for n in range(TABLES):
            rows = 16 << n % 3
            self.write(f"in/t{n}.truth", f"{draw.getrandbits(rows):0{rows}b}\n")
        self.write("in/notes.md", "not a table")

    def batch(self, *words, status=0, **how):
        return self.finish(self.spawn([EVOGATE, "batch", *QUICK, *words], **how), status)

    def lines(self, *words, **how):
        return lines_of(self.batch(*words, "--json", **how).stdout)

    def test_each_circuit_is_that_of_its_command(self):
        lines = self.lines("in", "adder:20", "parity:2", "-o", "out", "--epochs", 6)
        self.assertEqual(lines, lines_of(self.read("out/results.jsonl")))
        self.assertEqual(len(lines), TABLES + 2)
        self.assertEqual(lines["parity:2"]["stop"], "optimal")
        self.assertEqual(lines["adder:20"]["method"], "netlist")
        for table, line in lines.items():
            self.evogate("verify", line["file"], table)
            self.evogate(*shlex.split(line["command"])[1:], "--device", "cpu", "-o", "alone.blif")
            self.assert_same_file("alone.blif", line["file"])

    def test_threads_and_ranks_change_nothing(self):
        self.batch("in", "-o", "one", "--epochs", 6, "--threads", 1)
        self.batch("in", "-o", "threads", "--epochs", 6, "--threads", 3)
        self.assertEqual(len(circuits("one")), TABLES)
        self.assertEqual(circuits("one"), circuits("threads"))
        lines = self.lines("in", "-o", "ranks", "--epochs", 6, ranks=3)
        self.assertEqual(circuits("one"), circuits("ranks"))
        self.assertEqual(len(lines), TABLES)
        self.assertEqual(set(os.listdir("ranks")), {*circuits("one"), "results.jsonl"})

    def test_luts_in_another_format(self):
        said = self.batch("in/t0.truth", "-o", "out", "--gates", "lut4", "--output-format", "v")
        self.assertRegex(said.stdout, r"^out/t0.v: 1 LUT, depth 1\nsolved 1 of 1 ")

    def test_a_library_gets_one_warning(self):
        done = self.batch("in", "-o", "out", "--epochs", 0, "--library",
                          SOURCE / "tests/circuits/libraries/small.lib")
        self.assertEqual(done.stderr.count("cannot be used"), 1)

    def test_a_bad_file_holds_up_no_other_and_is_tried_again(self):
        self.write("in/t3.truth", "011\n")
        done = self.batch("in", "-o", "out", "--epochs", 2, "--json", status=2)
        self.assertIn("in/t3.truth: line 1", done.stderr)
        first = lines_of(done.stdout)
        self.assertEqual(len(circuits("out")), TABLES - 1)
        self.assertEqual((first["in/t3.truth"]["file"], first["in/t3.truth"]["status"]), (None, 2))
        self.write("in/t3.truth", "0111\n")
        self.assertEqual(self.changed(first, "--epochs", 2), {"in/t3.truth"})

    def changed(self, before, *words):
        after = self.lines("in", "-o", "out", *words)
        self.assertEqual(after, lines_of(self.read("out/results.jsonl")))
        return {table for table in after if after[table] != before[table]}

    def test_only_what_has_changed_is_done_again(self):
        first = self.lines("in", "-o", "out", "--epochs", 2)
        self.write("in/t0.truth", "0110\n")
        os.remove("out/t1.blif")
        self.write("out/t2.blif", "spoilt")
        self.write("out/results.jsonl", self.read("out/results.jsonl").replace("\n", "\r\n")[:-40])
        self.assertEqual(self.changed(first, "--epochs", 2, "--threads", 1),
                         {f"in/t{n}.truth" for n in (0, 1, 2, TABLES - 1)})
        self.assertEqual(len(self.changed(first, "--epochs", 3)), TABLES)

    def test_a_damaged_journal_is_mended_or_refused(self):
        words = [EVOGATE, "batch", "parity:2", "parity:3", "-o", "out", *QUICK]
        self.call(*words)
        sound, draw = Path("out/results.jsonl").read_bytes(), random.Random(1)
        for _ in range(40):
            at = draw.randrange(len(sound))
            noise = draw.choice([b"", b"\0", b"\xff", b'"', b"\n", b"}", b"null", b"-9", b"[" * 99])
            self.write("out/results.jsonl", sound[:at] + noise + sound[at + draw.randrange(9):])
            done = subprocess.run(words, capture_output=True)
            self.assertIn(done.returncode, (0, 2), done.stderr)
            self.assertEqual(b"results.jsonl: line " in done.stderr, done.returncode == 2)

    def test_a_stopped_batch_goes_on(self):
        words = ["in", "--epochs", 150, "--threads", 1]
        self.batch(*words, "-o", "whole")
        for number, status in ((signal.SIGTERM, 75), (signal.SIGKILL, -signal.SIGKILL)):
            folder = Path(f"broken{number}")
            process = self.spawn([EVOGATE, "batch", *QUICK, *words, "-o", folder])
            wait_until(lambda: circuits(folder) and (folder / "results.jsonl").stat().st_size)
            process.send_signal(number)
            self.finish(process, status)
            done = lines_of(self.read(folder / "results.jsonl"))
            self.assertLess(len(done), TABLES)
            self.assertLessEqual(done.items(), self.lines(*words, "-o", folder).items())
            self.assertEqual(circuits(folder), circuits("whole"))

    def test_walltime_counts_for_the_whole(self):
        for spec in ("in", "adder:20"):
            said = self.batch(spec, "-o", "out", "--time", "1h", "--walltime", 0.5, status=75)
            self.assertIn("solved 0 of", said.stdout)
            self.assertEqual(circuits("out"), {})

    def test_refusals(self):
        os.makedirs("mine/empty")
        os.symlink("in/", "link")
        self.write("mine/results.jsonl", '{"loss": 0.1}\n')
        self.write("t0.pla", "")
        for line, cause in [("-o out", "SPEC... is missing"),
                            ("in", "needs -o"),
                            ("in -o a -o b", "one folder"),
                            ("in -o in", "a folder of their own"),
                            ("in/ -o in/", "a folder of their own"),
                            ("in -o link//", "a folder of their own"),
                            ("link -o in/.", "a folder of their own"),
                            ("in -o t0.pla", "cannot make the folder"),
                            ("in t0.pla -o out", "would both be written to 'out/t0.blif'"),
                            ("in - -o out", "not a plain file"),
                            ("mine/empty -o out", "has no file"),
                            ("in -o out --gates maybe", "maybe"),
                            ("in -o out --output-format pla", "not for files of circuits"),
                            ("in -o out --checkpoint run.h5", "not an option of 'evogate batch'"),
                            ("in -o mine", "results.jsonl: line 1: not a result")]:
            with self.subTest(line):
                self.assert_refused(["batch", *line.split()], cause)
        self.assertEqual(self.read("mine/results.jsonl"), '{"loss": 0.1}\n')
        self.assertFalse(os.path.exists("out"))


main()
