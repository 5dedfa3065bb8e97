"""`evogate run` as one process: its stops, its outputs and its messages."""
import json
import os
import pty
import re
import shlex
import signal
import subprocess
import unittest
from pathlib import Path

from launching import BUSY, EVOGATE, FOREVER, SMALL, RunCase, best_lines, wait_until

NO_GPU = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}


class Stops(RunCase):
    def test_each_condition_names_itself(self):
        Path("wire.truth").write_text("1010\n")
        for reason, words in (("target", ["adder:2", *SMALL, "--target", 7]),
                              ("epochs", [*BUSY, "--epochs", 3]),
                              ("time", [*BUSY, "--time", 0.1]),
                              ("walltime", [*BUSY, "--walltime", 0.1]),
                              ("optimal", ["wire.truth", *SMALL, *FOREVER])):
            with self.subTest(reason):
                result = self.outcome(*words)
                self.assertEqual((result["stop"], result["verified"]), (reason, True))

    def test_ctrl_c_keeps_the_best_so_far(self):
        job = self.start(*BUSY, *FOREVER, "-o", "best.blif", "--json")
        wait_until(Path("best.blif").exists)
        first = Path("best.blif").read_text()
        wait_until(lambda: Path("best.blif").read_text() != first)
        job.send_signal(signal.SIGINT)
        result = json.loads(self.finish(job).stdout)
        verdict = self.result("verify", "best.blif", "multiplier:4")
        self.assertEqual((result["stop"], result["gates"]), ("interrupt", verdict["gates"]))

    def test_goal_that_is_not_met_fails_and_writes_nothing(self):
        words = ["adder:3", *SMALL, "--max-depth", 2, "--epochs", 3, "-o", "best.blif"]
        self.refused("no circuit met the goal.*--max-depth", *words, status=1)
        result = self.outcome(*words, status=1)
        self.assertEqual((result["verified"], result["gates"]), (False, None))
        self.assertFalse(Path("best.blif").exists())


class Outputs(RunCase):
    def test_files_repeat_by_the_command_in_their_comment(self):
        self.evolve(*BUSY, "--epochs", 6, "--seed", 4, "-o", "a.blif", "-o", "a.v", "-o", "a.h")
        command = shlex.split(re.search("evogate run (.*)", Path("a.blif").read_text())[1])
        self.evolve(*command, "--threads", 2, "-o", "b.blif", "-o", "b.v", "-o", "b.h")
        for extension in "blif", "v", "h":
            self.assert_same_file(f"a.{extension}", f"b.{extension}")

    def test_module_is_named_after_the_table_unless_told(self):
        Path("7 segments.truth").write_text("0110\n")
        for name, words in (("adder_2", ["adder:2"]), ("_7_segments", ["./7 segments.truth"]),
                            ("mine", ["adder:2", "--name", "mine"])):
            self.evolve(*words, *SMALL, "--epochs", 0, "-o", "a.v")
            self.assertIn(f"module {name}(", Path("a.v").read_text())
        self.assertIn(" --name mine ", Path("a.v").read_text())

    def test_circuit_comes_on_stdout_without_a_file(self):
        words = [*BUSY, "--epochs", 2]
        self.assertRegex(self.evolve(*words, "-o", "best.blif", "-o", "circuit.v").stdout,
                         r"^\d+ gates, depth \d+, verified: right on all 256 rows\nstopped")
        blif = Path("best.blif").read_text()
        self.assertEqual(self.evolve(*words).stdout, blif)
        self.assertEqual(self.outcome(*words)["circuit"], blif)
        self.assertEqual(self.evolve(*words, "-o", "-", "-o", "/dev/null").stdout, blif)
        self.assertEqual(self.evolve(*words, "--output-format", "verilog").stdout,
                         Path("circuit.v").read_text())

    def test_log_ends_with_the_result(self):
        result = self.outcome(*BUSY, "--epochs", 10, "--log", "run.jsonl")
        steps = best_lines("run.jsonl")
        self.assertEqual([step[0] for step in steps], sorted({step[0] for step in steps}))
        self.assertEqual((steps[-1][0], steps[-1][2]), (result["found_epoch"], result["gates"]))
        last = json.loads(Path("run.jsonl").read_text().splitlines()[-1])
        self.assertEqual((last["event"], last["stop"], last["epoch"], last["moves"]),
                         ("stop", "epochs", 10, result["moves"]))

    def test_bad_paths_are_refused_before_the_search(self):
        Path("table.truth").write_text("0110\n")
        for cause, words in (("absent/a.blif", ["-o", "absent/a.blif"]),
                             ("absent/run.h5", ["--checkpoint", "absent/run.h5"]),
                             ("absent/log", ["--log", "absent/log"]),
                             ("make the folder", ["--pareto", "table.truth/a", "--max-depth=3"]),
                             ("would be a table", ["-o", "a.pla"]),
                             ("a.unknown", ["-o", "a.unknown"]),
                             ("both an output and the log", ["-o", "a.v", "--log", "./a.v"]),
                             ("both the specification and the log", ["--log", "table.truth"]),
                             ("plain file", ["--checkpoint", "/dev/null"])):
            with self.subTest(cause):
                self.refused(cause, "table.truth", *FOREVER, *words)
                self.assertEqual(os.listdir(), ["table.truth"])

    def test_start_circuit_must_fit(self):
        self.refused("'adder:3' has 6 inputs", *BUSY, "--from", "adder:3")
        self.refused("needs --from", *BUSY, "--start", "circuit")

    def test_start_that_leaves_out_the_circuit_says_so(self):
        for start, warns in (("nothing", True), ("expansion", True), ("mixed", False)):
            job = self.evolve("adder:1", *SMALL, "--epochs", 4, "--from", "adder:1",
                              "--start", start)
            self.assertEqual("--from has no effect" in job.stderr, warns, start)

    def test_front_needs_a_bound(self):
        self.refused("--pareto needs", *BUSY, "--pareto", "front")


class Messages(RunCase):
    def test_start_up_lines(self):
        done = self.evolve("adder:2", "--epochs", 1, "--json", env=NO_GPU)
        result = json.loads(done.stdout)
        self.assertEqual(result["device"], "cpu")
        self.assertIn(f"--islands {result['islands']} --population {result['population']}",
                      done.stderr)
        self.assertRegex(done.stderr, r"no usable GPU: \w")
        self.assertRegex(done.stderr, "counting .*inverters")

    def test_cuda_without_a_gpu(self):
        self.refused("--device cuda: ", "adder:2", "--device", "cuda", status=1, env=NO_GPU)

    def test_quiet(self):
        self.assertEqual(self.evolve(*BUSY, "--epochs", 2, "-q", "-o", "a.blif").stderr, "")

    def test_plain_lines_in_a_log(self):
        job = self.start(*BUSY, *FOREVER)
        line = next(line for line in job.stderr if "moves/s" in line)
        self.assertRegex(line, r"^ +[\d.]+ s +epoch \d+ +best \d+ gates .*moves/s +\d+ wrong rows")

    def test_bar_on_a_terminal(self):
        screen, terminal = pty.openpty()
        with subprocess.Popen([EVOGATE, "run", *BUSY, *FOREVER, "-o", "a.blif"], stdout=terminal,
                              stderr=terminal, env={**os.environ, "TERM": "xterm"}) as job:
            os.close(terminal)
            seen = b""
            try:
                while b"moves/s" not in seen:
                    seen += os.read(screen, 4096)
            finally:
                job.kill()
        os.close(screen)
        self.assertRegex(seen, rb"\r\[[#.]+\] .*epoch")


unittest.main()
