"""pip builds a wheel from a git URL, and it works where it is installed.

The wheel takes the build's library, since compiling that again would take minutes.
"""
import glob
import importlib.util
import os
import shutil
import sys

from evogate_tool import SKIPPED, SOURCE, ToolTest, main

PARTS = ["pyproject.toml", "setup.py", "CMakeLists.txt", "LICENSE", "docs/python.md"]
PIP = [sys.executable, "-m", "pip", "--no-cache-dir", "--disable-pip-version-check"]


class Wheel(ToolTest):
    def make_repository(self):
        shutil.copytree(SOURCE / "bindings/python", "repository/bindings/python")
        os.mkdir("repository/docs")
        for part in PARTS:
            shutil.copy(SOURCE / part, f"repository/{part}")
        for words in ("init", "add .", "-c user.name=test -c user.email=test commit -m test"):
            self.call("git", "-C", "repository", *words.split())

    def test_from_a_git_url_to_an_import(self):
        self.make_repository()
        self.call(*PIP, "wheel", "--no-index", "--no-deps", "--no-build-isolation",
                  f"git+file://{os.getcwd()}/repository")
        (wheel,) = glob.glob("evogate-*-py3-none-linux_*.whl")
        self.call(*PIP, "install", "--no-index", "--no-deps", "--target", "site", wheel)
        self.assertTrue(os.path.exists("site/evogate/py.typed"))
        elsewhere = {**os.environ, "PYTHONPATH": "site", "EVOGATE_LIBRARY": "absent"}
        printed = self.call(sys.executable, "-c", "import evogate; print(evogate.__version__, "
                            "evogate.run([0, 1, 1, 0]).gates)", env=elsewhere).stdout
        self.assertEqual(printed, f"{wheel.split('-')[1]} 1\n")


if not all(map(importlib.util.find_spec, ("pip", "setuptools", "wheel"))):
    print("skipped: not installed: pip, setuptools or wheel")
    sys.exit(SKIPPED)
main("git")
