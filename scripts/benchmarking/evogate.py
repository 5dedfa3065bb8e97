"""One run of evogate."""
import json
from pathlib import Path

from benchmarking.processes import Job, describe_failure, measure
from benchmarking.results import UNCONFIRMED, Folder, Result


def run(program: str, spec: Path, folder: Folder, result: Result) -> None:
    settings = folder.settings()
    depth = ["--max-depth", "input"] if folder.keeps_depth() else []
    job = Job([program, "run", str(spec.absolute()), "--gates", result.case.gates,
               "--time", f"{settings['time']:g}", "--seed", str(result.seed), "--json", *depth,
               "-o", str(folder.file(result, "blif").absolute()), *settings["arguments"]],
              folder.file(result, "out"), folder.file(result, "log"))
    measure([job], settings["time"], result)
    if job.status != 0:
        result.note = describe_failure(job)
        return
    printed = json.loads(job.output.read_text(encoding="utf-8"))
    result.status = UNCONFIRMED
    result.size, result.depth = printed["gates"], printed["depth"]
    result.moves_per_second = round(printed["moves_per_second"] or 0)
    result.device = printed["device_name"]
    if printed["device"] == "cpu":
        result.device += f", {printed['threads']} threads"
