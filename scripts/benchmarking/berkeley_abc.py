"""ABC, as the rival and as the judge of every circuit.

It is always run in a scratch folder on files with plain names, because its commands have no
quoting. Its exit status is 0 whatever happens, so only its output tells."""
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarking import netlists
from benchmarking.cases import read_columns
from benchmarking.processes import Job, describe_failure, measure
from benchmarking.results import CONFIRMED, UNCONFIRMED, WRONG, Folder, Result

PROGRAM_NAMES = ["berkeley-abc", "yosys-abc", "abc"]
DEFAULT_SCRIPT = "collapse; sop; strash; dc2; &get; &deepsyn -T {seconds} -S {seed}; &put"
# &deepsyn calls this alias from ABC's abc.rc, which Debian's package leaves out.
ALIASES = ('alias compress2rs "balance -l; resub -K 6 -l; rewrite -l; resub -K 6 -N 2 -l; '
           "refactor -l; resub -K 8 -l; balance -l; resub -K 8 -N 2 -l; rewrite -l; "
           "resub -K 10 -l; rewrite -z -l; resub -K 10 -N 2 -l; balance -l; resub -K 12 -l; "
           'refactor -z -l; resub -K 12 -N 2 -l; rewrite -z -l; balance -l"\n')
MAX_SEED = 100  # of &deepsyn
CEC_SECONDS = 600
XOR_COVERS = ({"01", "10"}, {"00", "11"})


def write_reference(table: Path, path: Path) -> None:
    """The table as a BLIF file of shared multiplexers. ABC's own readers crash on a constant
    output (.truth) or take minutes for 16 inputs (PLA)."""
    columns = read_columns(table)
    inputs = len(columns[0]).bit_length() - 1
    lines = [".model table", ".inputs " + " ".join(f"x{i}" for i in range(inputs)),
             ".outputs " + " ".join(f"y{i}" for i in range(len(columns))),
             ".names zero", ".names one", "1"]
    nets = {"0": "zero", "1": "one"}

    def net_for(rows: str) -> str:
        if rows not in nets:
            half = len(rows) // 2
            low, high = net_for(rows[:half]), net_for(rows[half:])
            nets[rows] = low if low == high else f"n{len(nets)}"
            if low != high:
                select = f"x{half.bit_length() - 1}"
                lines.extend([f".names {select} {low} {high} {nets[rows]}", "01- 1", "1-1 1"])
        return nets[rows]

    for output, column in enumerate(columns):
        lines.extend([f".names {net_for(column)} y{output}", "1 1"])
    path.write_text("\n".join([*lines, ".end", ""]))


def count_gates(circuit: Path, gates: str) -> int | None:
    """None if the BLIF file has a gate outside the set."""
    text = re.sub(r"#.*|\\\n", "", circuit.read_text(encoding="utf-8"))
    count = 0
    for nets, cover in re.findall(r"^\.names(.*)((?:\n[^.\n].*)*)", text, re.MULTILINE):
        fanin = len(nets.split()) - 1
        if fanin > 2 or (gates == "aig" and set(cover.split()[::2]) in XOR_COVERS):
            return None
        count += fanin == 2
    return count


def run(program: str, cores: int, spec: Path, folder: Folder, result: Result) -> None:
    """One process for each core, each with its own seed. The smallest circuit counts."""
    settings = folder.settings()
    result.device = f"{cores} cores"
    with TemporaryDirectory() as name:
        scratch = Path(name)
        source = "netlist.aig" if result.case.is_netlist else "table.blif"
        if result.case.is_netlist:
            shutil.copyfile(spec, scratch / source)
        else:
            write_reference(spec, scratch / source)
        (scratch / "aliases").write_text(ALIASES)
        jobs = []
        for core in range(cores):
            script = (settings["abc_script"]
                      .replace("{seconds}", str(max(1, round(settings["time"]))))
                      .replace("{seed}", str((result.seed * cores + core) % MAX_SEED)))
            commands = (f"source aliases; read {source}; strash; {script}; strash; "
                        f"write_blif {core}.blif")
            jobs.append(Job([program, "-s", "-q", commands], scratch / f"{core}.out",
                            scratch / f"{core}.log", scratch))
        measure(jobs, settings["time"], result)
        circuits = [scratch / f"{core}.blif" for core, job in enumerate(jobs) if job.status == 0]
        sizes = [(size, path) for path in circuits
                 if path.exists() and (size := count_gates(path, "aig")) is not None]
        if not sizes:
            result.note = describe_failure(jobs[0])
            return
        result.size, best = min(sizes)
        result.status = UNCONFIRMED
        shutil.copyfile(best, folder.file(result, "blif"))


def cec(program: str, table: Path, circuit: Path) -> str:
    with TemporaryDirectory() as name:
        write_reference(table, Path(name, "table.blif"))
        shutil.copyfile(circuit, Path(name, "circuit.blif"))
        # As diagrams in one order the two have the same inner nodes, which makes cec quick.
        flatten = "strash; collapse -r; muxes; strash"
        commands = (f"read table.blif; {flatten}; write_blif flat.blif; read circuit.blif; "
                    f"{flatten}; cec -n -T {CEC_SECONDS} -C 10000000 flat.blif")
        return subprocess.run([program, "-s", "-q", commands], cwd=name, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, errors="replace").stdout


def confirm(program: str, spec: Path, folder: Folder, result: Result, cec_seconds: float) -> None:
    circuit = folder.file(result, "blif")
    if not circuit.exists():
        result.note = f"{circuit.name} is missing"
        return
    counted = count_gates(circuit, result.case.gates)
    if counted != result.size:
        result.status = WRONG
        result.note = f"the file has {'other' if counted is None else counted} gates"
        return
    if result.case.is_netlist:
        netlists.confirm(program, spec, folder, result, cec_seconds)
        return
    verdict = cec(program, spec, circuit)
    if "Networks are equivalent" in verdict:
        result.status, result.note = CONFIRMED, ""
    elif "NOT EQUIVALENT" in verdict:
        result.status, result.note = WRONG, "cec finds it different from the table"
    else:
        result.note = "cec gave no verdict: " + " ".join(verdict.split())[-200:]
