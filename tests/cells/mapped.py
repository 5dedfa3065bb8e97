"""Measures a mapped BLIF file without evogate, and has ABC check its function."""
import collections
import functools
import itertools
import re
import shutil
from pathlib import Path

from evogate_tool import ABC, SOURCE
from launching import RunCase

LIBRARY = SOURCE / "tests/cells/small.genlib"
AREAS_AND_DELAYS = {
    name: (float(area), float(delay or 0))
    for name, area, delay in re.findall(r"^GATE +(\w+) +(\S+) [^;]*;(?:.* 999 (\S+))?",
                                        LIBRARY.read_text(), re.M)}
# Short epochs, and the two searches take turns from the start.
QUICK = ["--islands", 3, "--population", 2, "--device", "cpu", "--threads", 1, "--tune",
         "cell_prelude=2,cell_work=3000,cell_window_moves=3,epoch_work=20000"]
LUT3, LUT4 = ["--gates", "lut3"], ["--gates", "lut4"]
CELLS = ["--library", "small.genlib"]

# `kind` is a library cell's name, or the rows of a cover.
Cell = collections.namedtuple("Cell", "operands kind")


def values_of(cell):
    """A cover's value on each row, the first operand slowest."""
    cubes = [row.split() for row in cell.kind]
    return tuple(any(re.fullmatch(cube.replace("-", "."), "".join(bits)) for cube, _ in cubes)
                 == (cubes[0][1] == "1")
                 for bits in itertools.product("01", repeat=len(cell.operands)))


class Netlist:
    def __init__(self, path):
        self.cells, self.wires = {}, {}
        text = re.sub(r"#.*", "", Path(path).read_text()).replace("\\\n", " ")
        for statement in re.split(r"^\.", text, flags=re.M)[1:]:
            head, *rows = statement.strip().splitlines()
            word, *names = head.split()
            if word == "names" and rows == ["1 1"]:
                self.wires[names[1]] = names[0]
            elif word == "names" and len(names) > 1:
                self.cells[names[-1]] = Cell(names[:-1], rows)
            elif word == "gate":
                pins = dict(pin.split("=") for pin in names[1:])
                output = pins.pop("Y")
                self.cells[output] = Cell(list(pins.values()), names[0])

    def longest_path(self, length):
        @functools.cache
        def arrival(net):
            if net in self.wires:
                return arrival(self.wires[net])
            cell = self.cells.get(net)
            return length(cell) + max(map(arrival, cell.operands), default=0) if cell else 0
        return max(map(arrival, self.cells), default=0)

    def depth(self):
        return self.longest_path(lambda cell: 1)

    def delay(self):
        return self.longest_path(lambda cell: AREAS_AND_DELAYS[cell.kind][1])

    def area(self):
        return sum(AREAS_AND_DELAYS[cell.kind][0] for cell in self.cells.values())

    def widest(self):
        return max(len(cell.operands) for cell in self.cells.values())


class MappedCase(RunCase):
    def setUp(self):
        super().setUp()
        shutil.copy(LIBRARY, ".")

    def map(self, spec, *words, epochs=8, output="best.blif", **how):
        return self.outcome(spec, *QUICK, "--epochs", epochs, "-o", output, *words, **how)

    def abc(self, script):
        return self.call(ABC, "-q", f"read_genlib small.genlib; {script}").stdout

    def assert_computes(self, circuit, spec):
        """By position. ABC's exit status says nothing, so its words decide."""
        if ":" in spec:
            self.evogate("convert", spec, spec := "textbook.blif")
        self.assertIn("Networks are equivalent", self.abc(f"cec -n {circuit} {spec}"))

    def assert_measures(self, path, claimed):
        netlist = Netlist(path)
        if "area" in claimed:
            self.assertAlmostEqual(netlist.area(), claimed["area"])
            self.assertAlmostEqual(netlist.delay(), claimed["delay"])
        else:
            self.assertEqual((len(netlist.cells), netlist.depth()),
                             (claimed["gates"], claimed["depth"]))
