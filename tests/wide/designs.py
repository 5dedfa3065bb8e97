"""Seeded random netlists that are too wide for a table, and have gates to spare."""
import random

from evogate_tool import ABC
from launching import RunCase

# Given, so that no result depends on the machine.
SMALL = ["--islands", "4", "--population", "1", "--device", "cpu"]
# Short epochs, in which even a small netlist has a part for each rank.
SMALL_PARTS = ["--tune", "window_part_gates=60,window_work=500,window_passes=2",
               "--tune", "part_gates=40,part_work=1000,least_part_work=1000"]
COVERS = ["11 1", "10 1", "00 1", "11 0", "01 0", "00 0", "01 1\n10 1"]


def random_logic(rng, sources, gates, outputs):
    """BLIF lines. Gates read recent signals, so that their paths meet again."""
    signals, unread, lines = list(sources), [], []
    for gate in range(gates):
        a, b = rng.sample(signals[-6:], 2)
        if rng.random() < 0.3:
            b = rng.choice([signal for signal in signals if signal != a])
        lines.append(f".names {a} {b} n{gate}\n{rng.choice(COVERS)}")
        unread = [signal for signal in unread if signal not in (a, b)] + [f"n{gate}"]
        signals.append(f"n{gate}")
    drivers = unread[::-1] + rng.sample(signals[len(sources):], min(gates, len(outputs)))
    return lines + [f".names {drivers[k % len(drivers)]} {output}\n1 1"
                    for k, output in enumerate(outputs)]


def random_blif(seed, inputs=30, outputs=12, gates=120, latches=0):
    rng = random.Random(seed)
    ins, outs = [f"x{k}" for k in range(inputs)], [f"y{k}" for k in range(outputs)]
    states, nexts = [f"q{k}" for k in range(latches)], [f"d{k}" for k in range(latches)]
    return "\n".join([".model random", ".inputs " + " ".join(ins), ".outputs " + " ".join(outs),
                      *(f".latch {d} {q} {rng.randrange(2)}" for d, q in zip(nexts, states)),
                      *random_logic(rng, ins + states, gates, outs + nexts), ".end\n"])


def random_pla(seed, inputs=30, outputs=3, cubes=12):
    rng = random.Random(seed)
    rows = ["".join(rng.choices("01-", [1, 1, 6], k=inputs)) + " "
            + "".join(rng.choices("01", k=outputs)) for _ in range(cubes)]
    return "\n".join([f".i {inputs}", f".o {outputs}", *rows, ".e\n"])


class WideCase(RunCase):
    def assert_equivalent(self, one, other):
        """By position. ABC's exit status says nothing, so its words decide."""
        said = self.call(ABC, "-q", f"cec -n {one} {other}").stdout
        self.assertIn("Networks are equivalent", said)
