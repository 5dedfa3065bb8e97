"""Starts `evogate run` alone or under mpirun, and looks into what it leaves."""
import contextlib
import functools
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy

from evogate_tool import EVOGATE, HAS_MPI, ToolTest

PATIENCE = 120  # seconds; only a hang comes near it
SMALL = ["--islands", "7", "--population", "1", "--device", "cpu", "--threads", "1"]
# Small enough to be quick, and large enough to be still changing after many epochs.
BUSY = ["multiplier:4", *SMALL, "--migration-interval", "2", "--selection-interval", "3",
        "--tune", "epoch_work=100000"]
PAIRS = ["--population", "2"]
FOREVER = ["--time", "1h"]

MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_plm_rsh_agent": "false",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_orte_execute_quiet": "1",  # Open MPI 5.0.7 refuses the flag for this, -q
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI keeps memory to the end
}
MPIEXEC = os.environ.get("MPIEXEC") or "mpirun"


@functools.cache
def launcher_is_mpich():
    return "HYDRA" in subprocess.run([MPIEXEC, "--version"], capture_output=True, text=True).stdout


def wait_until(condition, pause=0.005):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the awaited state never came")
        time.sleep(pause)
    return outcome


def descendants(pid):
    found = []
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, listing.read_text().split()):
                found += [*descendants(child), child]
    return found


def children(process):
    """The ranks, without the proxy that MPICH's launcher puts above them."""
    return [pid for pid in descendants(process.pid) if not descendants(pid)]


def signal_all(process, number):
    for pid in [*descendants(process.pid), process.pid]:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


def kill(process):
    if process.poll() is None:
        signal_all(process, signal.SIGKILL)
        process.wait()
    for stream in filter(None, (process.stdout, process.stderr)):
        stream.close()


def heed_hang_ups():
    """For preexec_fn, because the tests themselves may run under nohup."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def saved_epochs(path):
    with open(path, "rb") as stream, h5py.File(stream, "r") as file:
        return int(file["run"].attrs["epochs"])


def populations(path):
    """Every circuit of every island, however the ranks divided them."""
    with h5py.File(path, "r") as file:
        group = file["populations"]
        return numpy.concatenate([group[str(n)] for n in range(len(group))]).tobytes()


def best_lines(log):
    lines = [json.loads(line) for line in Path(log).read_text().splitlines()]
    return [(line["epoch"], line["moves"], line["gates"]) for line in lines
            if line["event"] == "best"]


class RunCase(ToolTest):
    def spawn(self, command, ranks=None, **popen):
        """With `ranks`, under mpirun, whose own files stay in the test's folder."""
        if ranks and not HAS_MPI:
            self.skipTest("built without MPI")
        if ranks:
            os.makedirs("mpi", exist_ok=True)
            scratch = os.path.abspath("mpi")
            popen["env"] = {**os.environ, **MPI_ENVIRONMENT, "TMPDIR": scratch,
                            "OMPI_MCA_btl_vader_backing_directory": scratch}
            binding = popen.pop("binding", "none")
            own_flags = [] if launcher_is_mpich() else ["--oversubscribe"]
            command = [MPIEXEC, *own_flags, "--bind-to", binding, "-n", ranks, *command]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE}
        process = subprocess.Popen([str(word) for word in command], text=True, errors="replace",
                                   **{**streams, **popen})
        self.addCleanup(kill, process)
        return process

    def start(self, *words, **how):
        return self.spawn([EVOGATE, "run", *words], **how)

    def finish(self, process, status=0):
        """A `status` of None stands for any but 0."""
        out, err = process.communicate(timeout=PATIENCE)
        if status is None:
            self.assertNotEqual(process.returncode, 0, err)
        else:
            self.assertEqual(process.returncode, status, err)
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def evolve(self, *words, status=0, **how):
        return self.finish(self.start(*words, **how), status)

    def outcome(self, *words, **how):
        return json.loads(self.evolve(*words, "--json", **how).stdout)

    def refused(self, cause, *words, status=2, **how):
        errors = self.evolve(*words, status=status, **how).stderr
        self.assertEqual(errors.count("evogate: error:"), 1, errors)
        self.assertRegex(errors, cause)
        return errors

    def assert_same_file(self, one, other):
        self.assertEqual(Path(one).read_bytes(), Path(other).read_bytes())
