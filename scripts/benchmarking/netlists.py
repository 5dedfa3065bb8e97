"""ABC on netlists: the judge of their function, gates and depth, and a rival that keeps depth."""
import re
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarking.processes import build_of
from benchmarking.results import CONFIRMED, SIMULATED, UNCONFIRMED, WRONG, Folder, Result

DEFAULT_SCRIPT = "&get; &deepsyn -T {seconds} -S {seed}; &put"
# From ABC's abc.rc, which Debian's package leaves out.
RESYN2RS = ("balance; resub -K 6; rewrite; resub -K 6 -N 2; refactor; resub -K 8; balance; "
            "resub -K 8 -N 2; rewrite; resub -K 10; rewrite -z; resub -K 10 -N 2; balance; "
            "resub -K 12; refactor -z; resub -K 12 -N 2; rewrite -z; balance")
# A million patterns, in rounds because ABC holds a round's words of 32 for all nodes at once.
SIMULATION_ROUNDS, SIMULATION_WORDS = 128, 256


class Size(NamedTuple):
    ands: int
    depth: int


def ask(program: str, scratch: Path, commands: str, seconds: float | None = None) -> str:
    """What ABC prints, or nothing if it runs out of time."""
    try:
        return subprocess.run([program, "-s", "-q", commands], cwd=scratch, timeout=seconds,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              errors="replace").stdout
    except subprocess.TimeoutExpired:
        return ""


def size_after(program: str, scratch: Path, commands: str) -> Size | None:
    said = ask(program, scratch, f"{commands}; print_stats")
    found = re.search(r"and =\s*(\d+)\s+lev =\s*(\d+)", said)
    return Size(int(found[1]), int(found[2])) if found else None


def repeat_resyn2rs(program: str, netlist: Path, folder: Folder, result: Result) -> None:
    """The last round is finished even if it overruns."""
    begun, size = time.monotonic(), None
    with TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copyfile(netlist, scratch / "circuit.aig")
        while not size or time.monotonic() < begun + folder.settings()["time"]:
            size = size_after(program, scratch, f"read circuit.aig; {RESYN2RS}; write circuit.aig")
            if not size:
                result.note = "resyn2rs failed"
                return
        ask(program, scratch, "read circuit.aig; write_blif circuit.blif")
        shutil.copyfile(scratch / "circuit.blif", folder.file(result, "blif"))
    result.status, result.device, result.build = UNCONFIRMED, "1 core", build_of(program)
    result.size, result.depth = size
    result.wall_seconds = round(time.monotonic() - begun, 2)


def wrong_size(result: Result, size: Size, most_depth: int | None) -> str:
    """ABC shares repeated gates as it reads, and makes three ANDs of an XOR."""
    if result.case.gates != "aig":
        return ""
    if size.ands > (result.size or 0):
        return f"ABC counts {size.ands} gates"
    if result.depth is not None and size.depth > result.depth:
        return f"ABC finds depth {size.depth}"
    if most_depth is not None and size.depth > most_depth:
        return f"it has depth {size.depth}, and the input {most_depth}"
    return ""


def compare(program: str, scratch: Path, seconds: float) -> tuple[str, str]:
    """The status and the note for circuit.aig against input.aig."""
    said = ask(program, scratch, "&cec input.aig circuit.aig", seconds)
    if "Networks are equivalent" in said:
        return CONFIRMED, ""
    if "NOT EQUIVALENT" in said:
        return WRONG, "cec finds it different from the netlist"
    rounds = f"; sim -F 1 -W {SIMULATION_WORDS}" * SIMULATION_ROUNDS
    said = ask(program, scratch, "miter -n input.aig circuit.aig" + rounds)
    if said.count("did not assert") == SIMULATION_ROUNDS:
        return SIMULATED, (f"cec could not decide in {seconds:g} s; "
                           f"{32 * SIMULATION_WORDS * SIMULATION_ROUNDS:,} random patterns agree")
    if "asserted output" in said:
        return WRONG, "simulation finds it different from the netlist"
    return UNCONFIRMED, "ABC gave no verdict: " + " ".join(said.split())[-200:]


def confirm(program: str, netlist: Path, folder: Folder, result: Result, seconds: float) -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copyfile(netlist, scratch / "input.aig")
        shutil.copyfile(folder.file(result, "blif"), scratch / "circuit.blif")
        before = size_after(program, scratch, "read input.aig")
        after = size_after(program, scratch, "read circuit.blif; strash; write circuit.aig")
        if not before or not after:
            result.note = "ABC cannot read the circuit or the netlist"
        elif cause := wrong_size(result, after, before.depth if folder.keeps_depth() else None):
            result.status, result.note = WRONG, cause
        else:
            result.status, result.note = compare(program, scratch, seconds)
