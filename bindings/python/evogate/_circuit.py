"""A result of the library."""
import ctypes
import json
import os
import weakref
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._library import call, encoded, free, library

_WORD_BITS = 64


def _integers(values: ArrayLike) -> NDArray[Any]:
    """NumPy makes floats of a list whose integers lie on both sides of 2**63."""
    array = np.asarray(values)
    if array.dtype.kind == "f" and not isinstance(values, np.ndarray):
        exact = np.asarray(values, dtype=object)
        if all(isinstance(item, (int, np.integer)) and item >= 0 for item in exact.flat):
            return exact.astype(np.uint64)
    return array


class Circuit:
    """A verified circuit, as `run` and `batch` give it."""

    facts: dict[str, Any]
    """The keys of `evogate run --json`, and the names of the ports."""

    def __init__(self, handle: ctypes.c_void_p) -> None:
        if not isinstance(handle, ctypes.c_void_p):
            raise TypeError("a Circuit comes from evogate.run or evogate.batch")
        self._handle = handle
        # Not at exit, when a handler or a daemon thread may still use it.
        weakref.finalize(self, library.evogate_result_free, handle).atexit = False
        self.facts = json.loads(library.evogate_result_json(handle))
        self._ports: tuple[int, int] = self.facts.get("inputs", 0), self.facts.get("outputs", 0)

    @property
    def gates(self) -> int:
        """Or its LUTs or cells."""
        return int(self.facts["gates"])

    @property
    def depth(self) -> int:
        return int(self.facts["depth"])

    @property
    def cost(self) -> float:
        """With a library, its area."""
        return float(self.facts["cost"])

    @property
    def inputs(self) -> int:
        return self._ports[0]

    @property
    def outputs(self) -> int:
        return self._ports[1]

    def __call__(self, values: ArrayLike, *, packed: bool = False) -> NDArray[Any]:
        """Maps an array of bits whose last axis is the inputs to one whose last is the outputs.

        If `packed`, it maps integers to integers instead, with port k as bit k.
        """
        if not self.outputs:
            raise InputError("the result has no circuit, since its file could not be read back")
        if packed:
            return self._on_numbers(_integers(values))
        bits = np.asarray(values)
        if bits.shape[-1:] != (self.inputs,):
            raise InputError(f"the circuit has {self.inputs} inputs, and the array has the shape "
                             f"{bits.shape}; for integers, give packed=True")
        if bits.dtype.kind not in "biufO" or not ((bits == 0) | (bits == 1)).all():
            raise InputError("an input is neither 0 nor 1; for integers, give packed=True")
        shape = bits.shape[:-1]
        rows = bits.reshape(int(np.prod(shape)), self.inputs)
        return self._on_rows(rows != 0).reshape(*shape, self.outputs)

    def _on_rows(self, rows: NDArray[Any]) -> NDArray[np.uint8]:
        words = -(-len(rows) // _WORD_BITS)
        padded = np.zeros((self.inputs, words * _WORD_BITS), dtype=np.uint8)
        padded[:, :len(rows)] = rows.T
        inputs = np.ascontiguousarray(np.packbits(padded, axis=1))
        outputs = np.zeros((self.outputs, words * _WORD_BITS // 8), dtype=np.uint8)
        call("result_evaluate", self._handle, inputs.ctypes.data, outputs.ctypes.data, words)
        return np.unpackbits(outputs, axis=1)[:, :len(rows)].T

    def _on_numbers(self, numbers: NDArray[Any]) -> NDArray[np.uint64]:
        if max(self._ports) > _WORD_BITS:
            raise InputError(f"packed=True needs at most {_WORD_BITS} inputs and outputs")
        if numbers.size and (numbers.dtype.kind not in "biu" or numbers.min() < 0
                             or int(numbers.max()) >> self.inputs):
            raise InputError(f"packed=True needs integers from 0 to 2**{self.inputs} - 1")
        octets = numbers.astype("<u8").reshape(-1, 1).view(np.uint8)
        bits = np.zeros((len(octets), _WORD_BITS), dtype=np.uint8)
        bits[:, :self.outputs] = self._on_rows(
            np.unpackbits(octets, axis=1, bitorder="little")[:, :self.inputs])
        return np.packbits(bits, axis=1, bitorder="little").view("<u8").reshape(numbers.shape)

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """In the extension's format, unless one is named. ".svg" gets a drawing."""
        call("result_write", self._handle, encoded(path), encoded(format) if format else None)

    def to_bytes(self, format: str) -> bytes:
        """What `save` would write."""
        start, size = ctypes.c_void_p(), ctypes.c_size_t()
        call("result_text", self._handle, encoded(format), ctypes.byref(start), ctypes.byref(size))
        try:
            return ctypes.string_at(start, size.value)
        finally:
            free(start)

    def to_text(self, format: str = "blif") -> str:
        """The same, for any format but binary AIGER."""
        if format.lower() == "aig":
            raise InputError('the format aig is binary; use to_bytes, or the format "aag"')
        return self.to_bytes(format).decode(errors="replace")

    def _repr_svg_(self) -> str:
        return self.to_text("svg")

    def __repr__(self) -> str:
        return (f"<evogate.Circuit: {self.inputs} inputs, {self.outputs} outputs, "
                f"{self.gates} gates, depth {self.depth}>")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Circuit lives in the C library, so it cannot be pickled or copied; "
                        "pass on its to_text() and its facts")
