"""evogate.h, as ctypes sees it. Other threads run during each call."""
import ctypes
import os
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from ._errors import error_for


class CError(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", ctypes.c_char * 1024)]


class CProgress(ctypes.Structure):
    _fields_ = [("warning", c_char_p), ("seconds", c_double), ("solved", c_size_t),
                ("epochs", c_uint64), ("moves", c_uint64), ("gates", c_int64), ("depth", c_int64),
                ("cost", c_double)]


Callback = ctypes.CFUNCTYPE(c_bool, POINTER(CProgress), c_void_p)

_ERROR = POINTER(CError)
_SIGNATURES: dict[str, list[Any]] = {  # the result, and then the arguments
    "version": [c_char_p],
    "new": [c_void_p],
    "free": [None, c_void_p],
    "set": [c_bool, c_void_p, c_char_p, c_char_p, _ERROR],
    "add": [c_bool, c_void_p, c_char_p, _ERROR],
    "add_text": [c_bool, c_void_p, c_char_p, c_char_p, c_size_t, _ERROR],
    "set_callback": [None, c_void_p, Callback, c_void_p],
    "set_communicator": [c_bool, c_void_p, c_int, _ERROR],
    "solve": [c_bool, c_void_p, POINTER(c_void_p), _ERROR],
    "solve_batch": [c_bool, c_void_p, POINTER(c_void_p), _ERROR],
    "stop": [None, c_void_p],
    "result_json": [c_char_p, c_void_p],
    "result_write": [c_bool, c_void_p, c_char_p, c_char_p, _ERROR],
    "result_text": [c_bool, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_size_t), _ERROR],
    "result_evaluate": [c_bool, c_void_p, c_void_p, c_void_p, c_size_t, _ERROR],
    "result_free": [None, c_void_p],
}


def _load() -> ctypes.CDLL:
    own = Path(__file__).with_name("libevogate.so")
    path = str(own) if own.exists() else os.environ.get("EVOGATE_LIBRARY", "libevogate.so.0")
    try:
        loaded = ctypes.CDLL(path)
    except OSError as cause:
        raise ImportError(f"evogate cannot load its C library: {cause}") from None
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(loaded, f"evogate_{name}")
        function.restype, function.argtypes = result, arguments
    return loaded


library = _load()
free = ctypes.CDLL(None).free
free.restype, free.argtypes = None, [c_void_p]


def version() -> str:
    return str(library.evogate_version().decode())


def encoded(text: str | os.PathLike[str]) -> bytes:
    result = os.fsencode(text)
    if b"\0" in result:
        raise error_for(2, f"{text!r} holds a NUL")
    return result


def call(name: str, *arguments: object) -> None:
    """For a function whose last argument is the error."""
    error = CError()
    if not getattr(library, f"evogate_{name}")(*arguments, ctypes.byref(error)):
        raise error_for(error.status, error.message.decode(errors="replace"))
