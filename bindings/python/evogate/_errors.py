"""The library's errors as exceptions."""
from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._circuit import Circuit


class Error(Exception):
    """No circuit met the goal, or a write or the device failed."""

    circuit: Circuit | None = None
    """The best that the search had found by then."""


class InputError(Error, ValueError):
    """A bad option or specification."""


class OutOfMemoryError(Error, MemoryError):
    pass


class EvogateWarning(UserWarning):
    pass


def error_for(status: int, message: str) -> Error:
    return {2: InputError, 3: OutOfMemoryError}.get(status, Error)(message)
