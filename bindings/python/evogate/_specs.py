"""What can be solved, and how it reaches the library: by its name, or as the text of a file."""
import operator
import os
from dataclasses import dataclass
from typing import Any, Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError

FREE = -128
"""In a table, a value that does not matter. It is not -1, which a binarised network has for 0."""

_MOST_INPUTS, _MOST_OUTPUTS = 24, 256
_SYMBOLS = np.frombuffer(b"01-", dtype=np.uint8)


@dataclass(frozen=True)
class Function:
    """A function from an integer of `inputs` bits to one of `outputs` bits, or to None where any
    will do. Port k is bit k."""

    function: Callable[[int], int | None]
    inputs: int
    outputs: int


@dataclass(frozen=True)
class Rows:
    """Some rows of a table: two arrays of bits, with a column for each port."""

    inputs: ArrayLike
    outputs: ArrayLike


@dataclass(frozen=True)
class Text:
    """The contents of a file, and the name or extension of a format that `evogate --help` lists."""

    contents: str | bytes
    format: str


Spec = str | os.PathLike[str] | NDArray[Any] | Sequence[Any] | Function | Rows | Text


def _columns(values: ArrayLike, what: str) -> NDArray[np.int8]:
    try:
        array = np.ma.asarray(values)
    except ValueError as cause:
        raise InputError(f"{what}: {cause}") from None
    if array.dtype.kind not in "biuf" or array.ndim not in (1, 2) or not array.size:
        raise InputError(f"{what} must be an array of numbers, with a row for each row of the "
                         f"table; this one has the type {array.dtype} and the shape {array.shape}")
    if array.dtype.kind in "bu":
        array = array.astype(np.float32)
    array = np.ma.filled(array, FREE).reshape(len(array), -1)
    wrong = np.argwhere((array != 0) & (array != 1) & (array != FREE))
    if len(wrong):
        row, column = wrong[0]
        advice = ("for an array of -1 and 1, give array > 0" if array[row, column] == -1 else
                  "give each bit of a number a column of its own")
        raise InputError(f"{what}: row {row} holds {array[row, column]:g}, which is not 0, 1 or "
                         f"evogate.FREE; {advice}")
    return np.asarray(array, dtype=np.int8)


def _symbols(values: NDArray[np.int8]) -> NDArray[np.uint8]:
    return np.asarray(_SYMBOLS[np.maximum(values, -1)], dtype=np.uint8)


def _lines(*parts: NDArray[np.uint8]) -> bytes:
    ends = np.full((len(parts[0]), 1), ord("\n"), dtype=np.uint8)
    return np.hstack([*parts, ends]).tobytes()


def _full_table(values: ArrayLike) -> Text:
    table = _columns(values, "the table")
    rows = len(table)
    if rows & (rows - 1):
        raise InputError(f"the table has {rows} rows, which is not a power of two; for only some "
                         "rows, give evogate.Rows(inputs, outputs)")
    return Text(_lines(_symbols(table[::-1].T)), "truth")


def _listed_table(rows: Rows) -> Text:
    inputs, outputs = _columns(rows.inputs, "the inputs"), _columns(rows.outputs, "the outputs")
    if len(inputs) != len(outputs):
        raise InputError(f"there are {len(inputs)} rows of inputs, and {len(outputs)} of outputs")
    if (inputs == FREE).any():
        raise InputError("an input must be 0 or 1; only outputs can be free")
    blanks = np.full((len(inputs), 1), ord(" "), dtype=np.uint8)
    return Text(_lines(_symbols(inputs), blanks, _symbols(outputs)), "bits")


def _tabulated(spec: Function) -> Text:
    inputs, outputs = operator.index(spec.inputs), operator.index(spec.outputs)
    if not (0 <= inputs <= _MOST_INPUTS and 1 <= outputs <= _MOST_OUTPUTS):
        raise InputError(f"a function has 0 to {_MOST_INPUTS} inputs and 1 to {_MOST_OUTPUTS} "
                         f"outputs, not {inputs} and {outputs}")
    rows, width = 1 << inputs, (outputs + 7) // 8
    packed, is_free = bytearray(), np.zeros(rows, dtype=bool)
    for row in range(rows):
        value: Any = spec.function(row)
        if value is None:
            is_free[row], value = True, 0
        try:
            number = int(value) if isinstance(value, np.bool_) else operator.index(value)
        except TypeError:
            raise InputError(f"the function gives {value!r} for {row}: not an integer") from None
        if number >> outputs:
            raise InputError(f"the function gives {number} for {row}, which is not from 0 to "
                             f"2**{outputs} - 1")
        packed += number.to_bytes(width, "little")
    table = np.unpackbits(np.frombuffer(packed, dtype=np.uint8).reshape(rows, width), axis=1,
                          count=outputs, bitorder="little").view(np.int8)
    table[is_free] = FREE
    return _full_table(table)


def as_name_or_text(spec: Spec) -> str | Text:
    if isinstance(spec, (str, os.PathLike)):
        return os.fspath(spec)
    if isinstance(spec, Text):
        return spec
    if isinstance(spec, Function):
        return _tabulated(spec)
    if isinstance(spec, Rows):
        return _listed_table(spec)
    if callable(spec):
        raise InputError("a function needs its numbers of bits: give inputs= and outputs=, or "
                         "evogate.Function(function, inputs, outputs)")
    return _full_table(spec)
