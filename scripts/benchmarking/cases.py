"""Which tables or netlists to run, in which gate set, and the sizes to compare with."""
import csv
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from benchmarking import Refusal

GATE_SETS = ("aig", "xaig")


@dataclass(frozen=True)
class Case:
    name: str
    gates: str
    record: int | None = None
    listed_abc: int | None = None
    is_netlist: bool = False
    inputs: int | None = None


def find_spec(folder: Path, case: Case) -> Path:
    suffix = ".aig" if case.is_netlist else ".truth"
    found = [path for path in folder.rglob(f"*{suffix}") if path.stem == case.name]
    if len(found) != 1:
        raise Refusal(f"{folder} has {len(found)} files named {case.name}{suffix}; it needs one")
    return found[0]


def read_columns(table: Path) -> list[str]:
    """One string for each output, row 0 first."""
    columns = table.read_text(encoding="utf-8-sig").split()
    rows = len(columns[0]) if columns else 0
    if rows < 2 or rows & (rows - 1) or any(len(c) != rows or c.strip("01") for c in columns):
        raise Refusal(f"{table}: each line must have the same 2^n digits, all 0 or 1")
    return [column[::-1] for column in columns]


def size_in(row: dict[str, str], column: str) -> int | None:
    text = row.get(column, "")
    if text and (not text.isdecimal() or int(text) == 0):
        raise ValueError(f"{column} is '{text}', not a number above 0")
    return int(text) if text else None


def cases_in(row: dict[str, str]) -> list[Case]:
    """A row has a gate set and its record, a column of records for each gate set, or the size that
    ABC gives a netlist, which then serves as its record."""
    if not row.get("name"):
        raise ValueError("no name; a list is comma-separated and has a column called name")
    if "abc_60s" in row:
        size = size_in(row, "abc_60s")
        return [Case(row["name"], "aig", size, size, True, size_in(row, "inputs"))]
    if "gates" not in row:
        return [Case(row["name"], gates, size_in(row, gates)) for gates in GATE_SETS]
    if row["gates"].lower() not in GATE_SETS:
        raise ValueError(f"gates is '{row['gates']}', not aig or xaig")
    return [Case(row["name"], row["gates"].lower(), size_in(row, "record"), size_in(row, "abc"))]


def read_list(path: Path) -> list[Case]:
    cases = []
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, restval="")
        for cells in reader:
            row = {key.strip().lower(): cell.strip() for key, cell in cells.items() if key}
            try:
                cases += cases_in(row) if any(row.values()) else []
            except ValueError as cause:
                raise Refusal(f"{path}:{reader.line_num}: {cause}") from None
    return cases


def list_cases(folder: Path, listing: str | None) -> list[Case]:
    if listing:
        places = [folder / listing, folder / f"{listing}.csv", Path(listing)]
        return read_list(next((place for place in places if place.is_file()), places[0]))
    if (folder / "suite.csv").is_file():
        return read_list(folder / "suite.csv")
    tables = sorted(folder.rglob("*.truth"))
    return [Case(table.stem, gates) for table in tables for gates in GATE_SETS]


def select_cases(folder: Path, listing: str | None, gates: str | None,
                 patterns: list[str], min_inputs: int) -> list[Case]:
    cases = [case for case in list_cases(folder, listing)
             if gates in (None, case.gates) and (case.inputs or min_inputs) >= min_inputs]
    for pattern in patterns:
        if not any(fnmatchcase(case.name, pattern) for case in cases):
            raise Refusal(f"no case matches '{pattern}'")
    if not cases:
        raise Refusal(f"no cases to run in {folder}")
    return [case for case in cases
            if not patterns or any(fnmatchcase(case.name, pattern) for pattern in patterns)]
