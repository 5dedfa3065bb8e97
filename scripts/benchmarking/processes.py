"""Runs programs side by side and measures their time and memory."""
import hashlib
import os
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarking import Refusal
from benchmarking.results import Result

POLL_SECONDS = 0.01


@dataclass
class Job:
    command: list[str]
    output: Path
    log: Path
    folder: Path | None = None
    status: int | None = None


def find_program(*names: str) -> str | None:
    return next((os.path.abspath(path) for name in names if (path := shutil.which(name))), None)


def require_program(program: str | None, option: str) -> str:
    if not program:
        raise Refusal(f"cannot find the program to run; give its path with --{option}")
    return program


def build_of(program: str) -> str:
    return hashlib.sha256(Path(program).read_bytes()).hexdigest()[:12]


def start(job: Job) -> subprocess.Popen[bytes]:
    with job.output.open("wb") as output, job.log.open("wb") as log:
        return subprocess.Popen(job.command, cwd=job.folder, stdin=subprocess.DEVNULL,
                                stdout=output, stderr=log)


def measure(jobs: list[Job], seconds: float, result: Result) -> None:
    """Kills what runs far past `seconds`. The memory is the sum of the jobs' peaks."""
    result.build = build_of(jobs[0].command[0])
    begun = time.monotonic()
    processes = [start(job) for job in jobs]
    try:
        for job, process in zip(jobs, processes):
            while job.status is None:
                ended, status, usage = os.wait4(process.pid, os.WNOHANG)
                if ended:
                    job.status = process.returncode = os.waitstatus_to_exitcode(status)
                    result.peak_megabytes += round(usage.ru_maxrss / 1024)
                elif time.monotonic() > begun + 2 * seconds + 60:
                    os.kill(process.pid, signal.SIGKILL)
                time.sleep(0 if ended else POLL_SECONDS)
    finally:
        for process in processes:
            process.kill()
    result.wall_seconds = round(time.monotonic() - begun, 2)


def describe_failure(job: Job) -> str:
    lines = (job.output.read_text(errors="replace") + job.log.read_text(errors="replace")).strip()
    return f"exit status {job.status}: {lines.splitlines()[-1] if lines else 'no output'}"
