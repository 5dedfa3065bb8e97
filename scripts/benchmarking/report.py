"""The results as a CSV file, a Markdown page with the scores, and a plot."""
import csv
import re
import shlex
import statistics
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from benchmarking.cases import GATE_SETS, Case
from benchmarking.results import CONFIRMED, SIMULATED, Folder, Result


@dataclass
class Row:
    """The runs of one case."""
    case: Case
    runs: list[Result] = field(default_factory=list)

    def sizes(self, tool: str = "evogate") -> list[int]:
        return [run.size for run in self.runs
                if run.tool == tool and run.counts and run.size is not None]

    def size(self, tool: str = "evogate") -> float | None:
        return statistics.median(self.sizes(tool)) if self.sizes(tool) else None

    def to_record(self, size: float | None) -> float | None:
        return size / self.case.record if size and self.case.record else None

    def ratio(self) -> float | None:
        return self.to_record(self.size())


def rows_of(results: list[Result]) -> list[Row]:
    rows: dict[tuple[str, str], Row] = {}
    for result in results:
        rows.setdefault((result.case.gates, result.case.name), Row(result.case)).runs.append(result)
    return [rows[key] for key in sorted(rows)]


def write_csv(results: list[Result], path: Path) -> None:
    lines = []
    for result in results:
        fields = asdict(result)
        cells = {**fields.pop("case"), **fields}
        # A spreadsheet would take these for formulas.
        lines.append({key: re.sub(r"^(?=[-=+@])", "'", cell) if isinstance(cell, str) else cell
                      for key, cell in cells.items()})
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(lines[0]))
        writer.writeheader()
        writer.writerows(lines)


def plain(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]|&~$])", r"\\\1", text)


def shown(value: float | None, form: str = "g") -> str:
    return "" if value is None else format(value, form)


def table_line(row: Row) -> str:
    ours = [run for run in row.runs if run.tool == "evogate"]
    cells = [plain(row.case.name), row.case.gates, shown(row.case.record), shown(row.size()),
             shown(min(row.sizes(), default=None)), shown(row.ratio(), ".3f"),
             shown(row.size("abc")), shown(row.case.listed_abc),
             shown(max((run.wall_seconds for run in ours), default=None), ".1f"),
             shown(max((run.peak_megabytes for run in ours), default=None), ".0f"),
             ", ".join(sorted({run.status for run in row.runs}))]
    return "| " + " | ".join(cells) + " |"


def score_line(title: str, rows: list[Row]) -> str:
    ratios = [ratio for row in rows if (ratio := row.ratio())]
    if not ratios:
        return ""
    beaten = sum(min(row.sizes()) < (row.case.record or 0) for row in rows if row.sizes())
    return (f"Score, {title}: {statistics.geometric_mean(ratios):.3f} over {len(ratios)} of "
            f"{len(rows)} cases; worst {max(ratios):.2f}; records beaten: {beaten}.")


def rival_line(title: str, sizes: list[tuple[float | None, float | None]]) -> str:
    pairs = [(ours, theirs) for ours, theirs in sizes if ours is not None and theirs is not None]
    smaller, larger = sum(a < b for a, b in pairs), sum(a > b for a, b in pairs)
    return (f"Against {title}: smaller on {smaller}, equal on {len(pairs) - smaller - larger}, "
            f"larger on {larger}." if pairs else "")


def summary(rows: list[Row]) -> list[str]:
    runs = [run for row in rows for run in row.runs]
    by_set = {gates: [row for row in rows if row.case.gates == gates] for gates in GATE_SETS}
    lines = [score_line("all", rows) if all(by_set.values()) else ""]
    lines += [score_line(gates, members) for gates, members in by_set.items()]
    lines.append(rival_line("ABC", [(row.size(), row.size("abc")) for row in rows]))
    lines.append(rival_line("the list's ABC", [(row.size(), row.case.listed_abc) for row in rows]))
    lines.append(f"Confirmed by ABC's cec: {sum(run.status == CONFIRMED for run in runs)} of "
                 f"{len(runs)} runs.")
    if simulated := sum(run.status == SIMULATED for run in runs):
        lines.append(f"Checked only by ABC's simulation: {simulated} of {len(runs)} runs.")
    lines += [plain(f"{run.stem} is {run.status}: {run.note}") for run in runs if run.note]
    return [line for line in lines if line]


def method(results: list[Result], settings: dict[str, Any]) -> list[str]:
    lines = [f"Each run had {settings['time']:g} s. Sizes are medians over the seeds; time and "
             "memory are evogate's largest, and memory never reads below this script's own. "
             "The score is the geometric mean of size / record."]
    if any(run.case.is_netlist for run in results):
        lines.append(plain("A netlist's record is the list's abc_60s."))
    if settings.get("max_depth"):
        lines.append("No circuit may be deeper than its input.")
    for tool, how in (("evogate", shlex.join(settings["arguments"]) or "default settings"),
                      ("abc", settings["abc_script"])):
        runs = [run for run in results if run.tool == tool and run.counts]
        if runs:
            seeds = ", ".join(map(str, sorted({run.seed for run in runs})))
            machines = "; ".join(sorted({f"{run.device} (build {run.build})" for run in runs}))
            longest = max(run.wall_seconds for run in runs)
            lines.append(plain(f"{tool}: {how}; seeds {seeds}; {machines}; "
                               f"longest run {longest:.1f} s."))
    return lines


def write_plot(rows: list[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    rows = sorted(rows, key=lambda row: row.ratio() or row.size() or 0)
    relative = all(row.case.record for row in rows)
    figure = Figure(figsize=(max(6, 0.16 * len(rows) + 1.5), 4), layout="constrained")
    axes = figure.add_subplot()
    series = {("evogate", "o", "#0072b2"): [row.sizes() for row in rows],
              ("ABC", "s", "#d55e00"): [row.sizes("abc") for row in rows],
              ("ABC, as listed", "x", "#777777"):
              [[row.case.listed_abc] if row.case.listed_abc else [] for row in rows]}
    for (label, marker, colour), sizes in series.items():
        points = [(x, row.to_record(size) if relative else size)
                  for x, row in enumerate(rows) for size in sizes[x]]
        if points:
            axes.plot(*zip(*points), marker, color=colour, label=label, markersize=5, alpha=0.8)
    if relative:
        axes.axhline(1, color="black", linewidth=0.8, label="record")
    labels = [f"{row.case.name} {row.case.gates}".replace("$", r"\$") for row in rows]
    axes.set_xticks(range(len(rows)), labels, rotation=90, fontsize=8)
    axes.set_xlim(-1, len(rows))
    axes.set_ylabel("gates / record" if relative else "gates")
    if any(run.status != CONFIRMED for row in rows for run in row.runs):
        axes.set_title("Not every run is confirmed", fontsize=10)
    axes.grid(alpha=0.25)
    axes.legend()
    figure.savefig(path, dpi=150)


def write_report(folder: Folder) -> str:
    """Returns the Markdown page."""
    results = folder.results()
    rows = rows_of(results)
    write_csv(results, folder.path / "results.csv")
    lines = ["| Case | Gates | Record | evogate | Best | Ratio | ABC | ABC, as listed | Wall, s "
             "| Peak, MB | Status |", "|---|---|" + "--:|" * 8 + "---|",
             *map(table_line, rows), ""]
    lines += [f"- {line}" for line in summary(rows) + method(results, folder.settings())]
    page = "\n".join(lines) + "\n"
    (folder.path / "results.md").write_text(page, encoding="utf-8")
    try:
        if any(result.counts for result in results):
            write_plot(rows, folder.path / "results.png")
    except ImportError:
        print(f"no plot: {sys.executable} has no matplotlib", file=sys.stderr)
    return page
