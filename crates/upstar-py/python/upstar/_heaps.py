"""Nim-sequences and their periods."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, overload

from upstar import _engine, _numbers
from upstar._certificate import Certificate, certificate_in
from upstar._games import Position
from upstar._limits import Call, unless_stopped
from upstar._reports import Report
from upstar._rules import HeapGame, PartizanGame, spell_rules
from upstar._table import ObservedPeriods, observed_period

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Rules = str | HeapGame | set[int] | frozenset[int] | Callable[..., Position]


def read_rules(rules: Rules) -> tuple[str, str | Callable[[int], Any]]:
    """The name of some rules, and what the engine takes for them."""
    if isinstance(rules, HeapGame):
        return rules._name, rules.options
    try:
        text = spell_rules(rules)
    except TypeError as error:
        error.add_note("`HeapGame` makes rules of your own function")
        raise
    return _engine.canonical_rules(text)[0], text


def sequence(rules: Rules, /, to: int, *, start: int = 0) -> "NDArray[numpy.int64]":
    """The nim-values of heaps `start` to `to`, as a NumPy array.

    >>> sequence("kayles", 7)
    array([0, 1, 2, 3, 1, 4, 3, 2])
    >>> sequence("kayles", 10**12 + 3, start=10**12)
    array([1, 4, 7, 2])
    """
    # It takes longer to import than most calls take.
    import numpy

    first, last = _numbers.count(start, "start"), _numbers.count(to, "to")
    if first > last:
        raise ValueError(f"start must be at most `to`, but {first:,} is beyond {last:,}")
    with Call() as call:
        values, stop = _engine.sequence(read_rules(rules)[1], first, last, call)
    return unless_stopped(numpy.frombuffer(values, dtype=numpy.int64), stop)


@dataclass(frozen=True, repr=False, slots=True, kw_only=True)
class Period(Report):
    """What a search for a period found. Its attributes are the keys of `upstar sweep octal`.

    From heap `preperiod` on, `G(n + period) = G(n) + saltus`. That holds for ever if the
    `status` is `"proved"`, and is known only through heap `checked_to` if it is `"observed"`.
    """

    rules: str
    status: Literal["proved", "observed", "none"]
    preperiod: int | None
    period: int | None
    saltus: int | None
    window: int | None
    exceptions: int | None
    theorem: str | None
    checked_to: int
    discovery: int | None
    proof: int | None
    largest: int
    rare: int | None
    certificate: Certificate | None

    def _lines(self) -> Iterable[str]:
        if self.status == "none":
            yield f"{self.rules}: no period found through heap {self.checked_to:,}"
            return
        saltus = f" with saltus {self.saltus:,}" if self.saltus else ""
        standing = f"observed through heap {self.checked_to:,} but not proved"
        if self.status == "proved":
            standing = f"proved by {self.theorem}"
        yield f"{self.rules}: period {self.period:,}{saltus} from heap {self.preperiod:,}, {standing}"


ATTRIBUTES = [field.name for field in fields(Period)]


def read_period(keys: dict[str, Any]) -> Period:
    for price in "discovery", "proof":
        keys[price] = keys.get(price) and int(keys[price])
    keys["certificate"] = certificate_in(keys)
    attributes: dict[str, Any] = {name: keys.get(name) for name in ATTRIBUTES}
    return unless_stopped(Period(**attributes), keys["stopped"])


@overload
def period(rules: PartizanGame[Any], /, limit: int) -> ObservedPeriods: ...  # type: ignore[overload-overlap]
@overload
def period(rules: Rules, /, limit: int | None = None, *, certificate: bool = False) -> Period: ...
def period(
    rules: Rules, /, limit: int | None = None, *, certificate: bool = False
) -> Period | ObservedPeriods:
    """Finds and proves the least period of a heap game's nim-values.

    It gives up after heap `limit`, and with none runs until it has a proof or is stopped.
    No theorem covers a `HeapGame`, so it needs a limit, and its period is only observed.
    So are those of the outcomes and the values of a `PartizanGame` whose states are heaps.

    >>> period("kayles")
    0.77: period 12 from heap 71, proved by the Guy–Smith periodicity theorem
    """
    if isinstance(rules, PartizanGame):
        if limit is None or certificate:
            raise ValueError("no theorem can prove its period: give a limit, and no certificate")
        return observed_period(rules, limit)
    name, moves = read_rules(rules)
    last = None if limit is None else _numbers.count(limit, "limit")
    with Call() as call:
        if isinstance(moves, str):
            [keys] = json.loads(_engine.periods([moves], last, bool(certificate), call))
        elif last is None or certificate:
            raise ValueError(
                f"no theorem can prove a period of {name}: give a limit, and ask for no certificate"
            )
        else:
            keys = json.loads(_engine.listed_period(moves, last, call)) | {"rules": name}
    return read_period(keys)
