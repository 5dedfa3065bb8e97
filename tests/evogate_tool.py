"""What the end-to-end tests share: the program, a folder for each test, and ABC."""
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

EVOGATE = os.environ["EVOGATE"]
BUILD = pathlib.Path(EVOGATE).parent
SOURCE = pathlib.Path(__file__).resolve().parent.parent
SKIPPED = 77
FEATURES = subprocess.check_output([EVOGATE, "--version"], text=True)
HAS_MPI = "MPI: no" not in FEATURES
IS_SANITIZED = "with sanitizers" in FEATURES
ABC = next(filter(shutil.which, ["berkeley-abc", "yosys-abc", "abc"]), "yosys-abc")


class ToolTest(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def write(self, name, text):
        pathlib.Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def read(self, name):
        return pathlib.Path(name).read_text(encoding="utf-8")

    def call(self, *words, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([str(word) for word in words], encoding="utf-8", timeout=600,
                              **options)
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def evogate(self, *words, **options):
        return self.call(EVOGATE, *words, **options)

    def result(self, *words, **options):
        return json.loads(self.evogate(*words, "--json", **options).stdout)

    def assert_refused(self, words, *causes):
        done = self.evogate(*words, status=2)
        if "--json" in words:
            self.assertEqual(json.loads(done.stdout)["status"], 2)
        else:
            self.assertEqual(done.stdout, "")
        self.assertEqual(done.stderr.count("evogate: error: "), 1, done.stderr)
        for cause in causes:
            self.assertIn(cause, done.stderr)

    def assert_abc_agrees(self, truth, circuit):
        """ABC's exit status says nothing, so its words decide."""
        said = self.call(ABC, "-q", f"read_truth -xf {truth}; cec -n {circuit}").stdout
        self.assertIn("Networks are equivalent", said)


def main(*tools):
    """Runs the script's tests, or skips them all if a tool is missing."""
    missing = [tool for tool in tools if not shutil.which(tool)]
    if missing:
        print("skipped: not installed:", *missing)
        sys.exit(SKIPPED)
    unittest.main()
