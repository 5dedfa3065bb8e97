"""run and batch."""
import contextlib
import ctypes
import os
import signal
import threading
import warnings
from dataclasses import dataclass
from typing import Any, Callable, Iterable, Iterator, Mapping, Protocol, Sequence

import numpy as np

from ._circuit import Circuit
from ._errors import Error, EvogateWarning, InputError, error_for
from ._library import Callback, call, encoded, library
from ._specs import Function, Spec, Text, as_name_or_text


@dataclass(frozen=True)
class Progress:
    """`solved` is of a batch, and all after it of a single run."""

    seconds: float
    solved: int
    epochs: int
    moves: int
    gates: int | None
    depth: int | None
    cost: float | None


Watcher = Callable[[Progress], object]


class Communicator(Protocol):
    """As mpi4py has them."""

    def py2f(self) -> int:
        ...


def _spelt(value: object) -> Iterator[str]:
    """An option's values, as the command line would have them."""
    if isinstance(value, (bool, np.bool_)):
        yield "true" if value else "false"
    elif isinstance(value, (float, np.floating)):
        yield np.format_float_positional(value, trim="-")
    elif isinstance(value, (bytes, os.PathLike)):
        yield os.fsdecode(value)
    elif isinstance(value, Mapping):
        yield ",".join(f"{name}={text}" for name, item in value.items() for text in _spelt(item))
    elif isinstance(value, (set, frozenset)):
        yield from sorted(_spelt(list(value)))
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from _spelt(item)
    elif value is not None:
        yield str(value)


class _Search:
    def __init__(self, watcher: Watcher | None) -> None:
        self.handle = library.evogate_new()
        self.watcher = watcher
        self.interruption: BaseException | None = None

    def close(self) -> None:
        library.evogate_free(self.handle)

    def configure(self, options: Mapping[str, object]) -> None:
        for name, value in options.items():
            texts = list(_spelt(value))
            for text in [",".join(texts)] if name == "gates" and texts else texts:
                call("set", self.handle, encoded(name.rstrip("_").replace("_", "-")), encoded(text))

    def add(self, spec: Spec, name: str) -> None:
        source = as_name_or_text(spec)
        if not isinstance(source, Text):
            call("add", self.handle, encoded(source))
            return
        contents = source.contents
        text = contents.encode() if isinstance(contents, str) else bytes(memoryview(contents))
        call("add_text", self.handle, encoded(f"{name}.{source.format.lstrip('.')}"), text,
             len(text))

    def interrupt(self, cause: BaseException) -> None:
        self.interruption = self.interruption or cause
        library.evogate_stop(self.handle)

    def hear(self, pointer: Any, _: object) -> bool:
        """No exception can pass through C, so one stops the search and is raised after it."""
        now = pointer.contents
        try:
            if now.warning:
                warnings.warn(now.warning.decode(errors="replace"), EvogateWarning, stacklevel=5)
            elif self.watcher and not self.interruption:
                size = (now.gates, now.depth, now.cost) if now.gates >= 0 else (None, None, None)
                answer = self.watcher(Progress(now.seconds, now.solved, now.epochs, now.moves,
                                               *size))
                return not (isinstance(answer, (bool, np.bool_)) and not answer)
        except BaseException as cause:
            self.interrupt(cause)
        return True

    @contextlib.contextmanager
    def catching_signals(self) -> Iterator[None]:
        """Python runs a handler as the callback is entered, which is outside its `try`."""
        def guarded(handler: Callable[..., object]) -> Callable[..., None]:
            def handle(*arguments: object) -> None:
                try:
                    handler(*arguments)
                except BaseException as cause:
                    self.interrupt(cause)
            return handle

        with contextlib.ExitStack() as restoring:
            if threading.current_thread() is threading.main_thread():
                for number in signal.valid_signals():
                    if callable(handler := signal.getsignal(number)):
                        restoring.callback(signal.signal, number, handler)
                        signal.signal(number, guarded(handler))
            yield

    def solve(self, function: str, count: int) -> tuple[list[Circuit | None], BaseException | None]:
        callback = Callback(self.hear)
        library.evogate_set_callback(self.handle, callback, None)
        handles = (ctypes.c_void_p * count)()
        failure = None
        with self.catching_signals():
            try:
                call(function, self.handle, handles)
            except Error as error:
                failure = error
            results = [Circuit(ctypes.c_void_p(handle)) if handle else None for handle in handles]
        return results, self.interruption or failure


def run(spec: Spec | Callable[[int], int | None], *, inputs: int | None = None,
        progress: Watcher | None = None, **options: Any) -> Circuit:
    """Evolves a circuit, as `evogate run` does.

    spec: a path; a built-in such as "adder:8"; an array of 0, 1 and FREE with 2**n rows and a
        column for each output; Rows; Text; or a function on integers, with `inputs` and `outputs`.
    progress: called about ten times a second. If it returns False, the search ends early.
    options: those of the command, with _ for -, such as time=10, gates="aig" or from_="old.v".

    An exception from a search, KeyboardInterrupt too, has the best so far as its `circuit`.
    """
    table: Spec
    if not callable(spec):
        if inputs is not None:
            raise InputError("inputs= is only for a function")
        table = spec
    elif inputs is None or options.get("outputs") is None:
        raise InputError("a function needs its numbers of bits: give inputs= and outputs=")
    else:
        table = Function(spec, inputs, options.pop("outputs"))
    with contextlib.closing(_Search(progress)) as search:
        search.configure(options)
        search.add(table, "table")
        (circuit,), failure = search.solve("solve", 1)
    if failure:
        setattr(failure, "circuit", circuit)
        raise failure
    if not circuit:
        raise Error("the search was stopped before it had a circuit")
    return circuit


def _outcome(result: Circuit | None) -> Circuit | Error | None:
    if result and "error" in result.facts:
        error = error_for(result.facts["status"], result.facts["error"])
        error.circuit = result if result.outputs else None
        return error
    return result


def batch(specs: Iterable[Spec] | Mapping[str, Spec], *, progress: Watcher | None = None,
          comm: Communicator | None = None, **options: Any) -> Sequence[Circuit | Error | None]:
    """Solves many specifications together, as `evogate batch` does.

    It gives for each, in order, its circuit, or the error that it failed with, or None if the batch
    was stopped first. With output=FOLDER it writes them there, and leaves out those that an earlier
    call has done. One that is not a file is named by its key in a mapping, or else by its position.
    With `comm`, the ranks divide the work, and only rank 0's list is filled.

    An exception from the batch as a whole has the list so far as its `results`.
    """
    if isinstance(specs, (str, os.PathLike)):
        raise InputError("batch takes a list, such as sorted(Path(folder).glob('*.pla'))")
    named = list(specs.items() if isinstance(specs, Mapping) else
                 ((f"table{n}", spec) for n, spec in enumerate(specs)))
    refusals: dict[int, Error] = {}
    with contextlib.closing(_Search(progress)) as search:
        search.configure(options)
        if comm is not None:
            call("set_communicator", search.handle, comm.py2f())
        for n, (name, spec) in enumerate(named):
            try:
                search.add(spec, name)
            except InputError as error:
                refusals[n] = error
        solved, failure = search.solve("solve_batch", len(named) - len(refusals))
    outcomes = map(_outcome, solved)
    results = [refusals.get(n) or next(outcomes) for n in range(len(named))]
    if failure:
        setattr(failure, "results", results)
        raise failure
    return results
