"""A combinatorial game theory engine.

>>> (domineering(2, 3) + nim(2)).value
{2*2|-1/2*2}

Every function of the calculator is here under its own name. `ImpartialGame`, `PartizanGame`
and `HeapGame` make a game of your own function.

Results such as `Solution` are dataclasses, which may gain attributes. They pickle, but only values,
positions and games are sure to load in a later release.
"""

import builtins as _builtins
import typing as _typing

from upstar import _engine
from upstar._certificate import Certificate as Certificate
from upstar._cost import Cost as Cost
from upstar._cost import cost as cost
from upstar._functions import *
from upstar._games import Form as Form
from upstar._games import Position as Position
from upstar._games import Value as Value
from upstar._games import _restore as _restore
from upstar._games import evaluate as evaluate
from upstar._heaps import Period as Period
from upstar._heaps import period as period
from upstar._heaps import sequence as sequence
from upstar._hunt import Finding as Finding
from upstar._hunt import hunt as hunt
from upstar._limits import LimitError as LimitError
from upstar._limits import free_memory as free_memory
from upstar._limits import limits as limits
from upstar._misere import Classes as Classes
from upstar._misere import Quotient as Quotient
from upstar._misere import classes as classes
from upstar._misere import quotient as quotient
from upstar._picture import Picture as Picture
from upstar._rules import HeapGame as HeapGame
from upstar._rules import ImpartialGame as ImpartialGame
from upstar._rules import PartizanGame as PartizanGame
from upstar._solve import Move as Move
from upstar._solve import Solution as Solution
from upstar._solve import Verdict as Verdict
from upstar._solve import find_value as find_value
from upstar._solve import solve as solve
from upstar._sweep import Board as Board
from upstar._sweep import sweep as sweep
from upstar._table import Cycle as Cycle
from upstar._table import ObservedPeriods as ObservedPeriods
from upstar._table import Table as Table

__version__ = _engine.VERSION

if not _typing.TYPE_CHECKING:
    _public = [name for name in dir() if not name.startswith("_")]
    # Pickles and tracebacks then name the package, and not a module that may move.
    for _name in [*_public, "_restore"]:
        globals()[_name].__module__ = __name__
    # `from upstar import *` leaves alone Python's own `hex` and `pow`, and a script's `csv`
    # and `repeat`, which are likelier to be those of the standard library.
    __all__ = [
        name for name in _public if not hasattr(_builtins, name) and name not in ("csv", "repeat")
    ]
