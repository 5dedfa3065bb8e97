"""Evolves small, verified logic circuits from truth tables and netlists.

>>> circuit = evogate.run(lambda x: x * x, inputs=4, outputs=8, time=10)
>>> circuit([3, 5], packed=True)
array([ 9, 25], dtype=uint64)
>>> circuit.save("square.v")
"""
from ._circuit import Circuit
from ._errors import Error, EvogateWarning, InputError, OutOfMemoryError
from ._library import version as _version
from ._solving import Progress, batch, run
from ._specs import FREE, Function, Rows, Spec, Text

__version__ = _version()
__all__ = ["FREE", "Circuit", "Error", "EvogateWarning", "Function", "InputError",
           "OutOfMemoryError", "Progress", "Rows", "Spec", "Text", "batch", "run"]
