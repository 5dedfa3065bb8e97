"""Has CMake build libevogate into the package. docs/python.md lists the variables that it reads."""
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel  # type: ignore[no-redef]

SOURCE = Path(__file__).resolve().parent


def project_version() -> str:
    return re.findall(r"project\(evogate VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())[0]


def build_library(folder: Path) -> Path:
    if not shutil.which("cmake"):
        raise SystemExit("evogate needs CMake and the libraries of docs/install.md; on Debian or "
                         "Ubuntu, scripts/install-packages installs them")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    subprocess.check_call(["cmake", "-S", SOURCE, "-B", folder, "-DBUILD_TESTING=OFF",
                           "-DEVOGATE_YOSYS=OFF",
                           *shlex.split(os.environ.get("CMAKE_ARGS", ""))])
    subprocess.check_call(["cmake", "--build", folder, "--parallel", jobs, "--target",
                           "evogate_library"])
    return folder / "libevogate.so"


class BuildLibrary(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return os.path.join(*fullname.split(".")) + ".so"

    def build_extension(self, ext: Extension) -> None:
        library = os.environ.get("EVOGATE_LIBRARY") or build_library(Path(self.build_temp))
        target = Path(self.get_ext_fullpath(ext.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(library, target)


class WheelForAnyPython(bdist_wheel):
    """The library is loaded by ctypes, so it depends on the platform alone."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(version=project_version(), ext_modules=[Extension("evogate.libevogate", sources=[])],
      cmdclass={"build_ext": BuildLibrary, "bdist_wheel": WheelForAnyPython},
      options={"build": {"build_base": "build-python"}})
