"""A folder of results. Each run is saved on its own, so an interruption loses at most one."""
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from benchmarking import Refusal
from benchmarking.cases import Case

CONFIRMED, UNCONFIRMED, WRONG, FAILED = "confirmed", "unconfirmed", "wrong", "failed"
SIMULATED = "simulated"  # cec could not decide, and random patterns show no difference


@dataclass
class Result:
    case: Case
    tool: str  # evogate or abc
    seed: int
    status: str = FAILED
    size: int | None = None
    depth: int | None = None
    wall_seconds: float = 0
    peak_megabytes: float = 0
    moves_per_second: float | None = None
    device: str = ""
    build: str = ""  # the start of the program's SHA-256
    note: str = ""

    @property
    def stem(self) -> str:
        return f"{self.case.name}.{self.case.gates}.{self.tool}.{self.seed}"

    @property
    def counts(self) -> bool:
        return self.status in (CONFIRMED, SIMULATED, UNCONFIRMED)


def write_json(path: Path, value: dict[str, Any]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8")
    partial.replace(path)


def read_json(path: Path) -> dict[str, Any]:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except ValueError as cause:
        raise Refusal(f"{path} is damaged: {cause}") from None


class Folder:
    def __init__(self, path: Path):
        self.path = path

    def settings(self) -> dict[str, Any]:
        return read_json(self.path / "settings.json")

    def keeps_depth(self) -> bool:
        return self.settings().get("max_depth") == "input"

    def begin(self, settings: dict[str, Any]) -> None:
        """Refuses to mix runs that cannot be compared."""
        (self.path / "runs").mkdir(parents=True, exist_ok=True)
        if not any(result.counts for result in self.results()):
            write_json(self.path / "settings.json", settings)
        for key in settings:
            if settings[key] != (earlier := self.settings().get(key)):
                raise Refusal(f"{self.path} has runs with {key} {earlier}, not {settings[key]}; "
                              "give the same again or another folder")

    def file(self, result: Result, suffix: str) -> Path:
        return self.path / "runs" / f"{result.stem}.{suffix}"

    def save(self, result: Result) -> None:
        write_json(self.file(result, "json"), asdict(result))

    def results(self) -> list[Result]:
        saved = (read_json(path) for path in sorted((self.path / "runs").glob("*.json")))
        return [Result(Case(**fields.pop("case")), **fields) for fields in saved]
