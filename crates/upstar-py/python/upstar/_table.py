"""Tables of a function's results, and the periods of a partizan heap game."""

import html
import inspect
import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from upstar import _engine, _files, _numbers
from upstar._engine import Handle
from upstar._games import Form, Position, Value, run
from upstar._limits import Call, LimitError
from upstar._reports import Report
from upstar._terms import Lister

Entry = Handle | str | None


@dataclass(frozen=True, repr=False, slots=True)
class Table:
    """What a function gives for each of some `rows`, or for each row and column.

    `results` has a tuple for each row. It prints aligned, and `plot`, `csv` and `latex` take it.
    """

    rows: tuple[Any, ...]
    columns: tuple[Any, ...] | None
    results: tuple[tuple[Any, ...], ...]
    _names: tuple[str, list[str]] = field(compare=False)

    def _handle(self, call: Call) -> Handle:
        rows, columns = entries(self.rows), None if self.columns is None else entries(self.columns)
        results = entries(result for row in self.results for result in row)
        return _engine.table(self._names, rows, columns, results, call)

    def _ask(self, function: str) -> Any:
        with Call(least_seconds=1) as call:
            return run(function, [self._handle(call)], Lister(call))

    def __repr__(self) -> str:
        with Call(least_seconds=1) as call:
            return self._handle(call).table_text()[0]

    def _repr_html_(self) -> str:
        with Call(least_seconds=1) as call:
            headings, *rows = self._handle(call).table_text()[1]
        lines = ["".join(f"<th>{html.escape(text)}</th>" for text in headings)]
        for label, *texts in rows:
            cells = "".join(f"<td>{html.escape(text)}</td>" for text in texts)
            lines.append(f"<th>{html.escape(label)}</th>{cells}")
        return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"

    def save(self, file: str | os.PathLike[str], /) -> None:
        """Writes a `.csv` file, or a `tabular` to a `.tex` file."""
        function = {".csv": "csv", ".tex": "latex"}.get(Path(file).suffix.lower())
        if function is None:
            raise ValueError(f"end the name in .csv, or in .tex for LaTeX: {os.fspath(file)!r}")
        _files.write_text(file, self._ask(function) + "\n")


def entries(items: Iterable[Any]) -> list[Entry]:
    return [entry(item) for item in items]


def entry(item: Any) -> Entry:
    """A game is shown as its value, and whatever is no game as its text."""
    if item is None or isinstance(item, bool | Form):
        return None if item is None else str(item)
    if isinstance(item, Value | Position):
        return Value(item)._handle
    number = _numbers.exact(item)
    is_game = number is not None and _numbers.is_dyadic(number)
    return Value(item)._handle if is_game else str(item)


def names_of(function: Callable[..., Any], count: int) -> tuple[str, list[str]]:
    name = getattr(function, "__name__", "") or getattr(function, "_name", "")
    try:
        parameters = inspect.signature(getattr(function, "options", function)).parameters.values()
    except (TypeError, ValueError):
        parameters = {}.values()
    names = [
        parameter.name
        for parameter in parameters
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
    ]
    if len(names) < count:
        names = ["n"] if count == 1 else ["a", "b"]
    return name if name.isidentifier() else "f", names[:count]


def results_of(function: Callable[..., Any], arguments: list[tuple[Any, ...]]) -> list[Any]:
    """Each position is evaluated as it comes, within the limits."""
    if not callable(function):
        raise TypeError(f"a function is needed, not {function!r}")
    results: list[Any] = []
    with Call() as call:
        for given in arguments:
            if call.seconds == 0:
                raise LimitError("timeout")
            call.watch(("entries", len(results), len(arguments), ""))
            result = function(*given)
            is_position = isinstance(result, Position) and not isinstance(result, Form)
            results.append(Value(result) if is_position else result)
    return results


def table(f: Callable[..., Any], xs: Iterable[Any], ys: Iterable[Any] | None = None, /) -> Table:
    rows, columns = tuple(xs), None if ys is None else tuple(ys)
    tails = [()] if columns is None else [(column,) for column in columns]
    results = iter(results_of(f, [(row, *tail) for row in rows for tail in tails]))
    lines = tuple(tuple(next(results) for _ in tails) for _ in rows)
    return Table(rows, columns, lines, names_of(f, 1 if columns is None else 2))


@dataclass(frozen=True, slots=True)
class Cycle:
    """From heap `preperiod` on, `G(n + period) = G(n) + saltus`. `cycle` is the first, as text."""

    preperiod: int
    period: int
    saltus: Value
    cycle: tuple[str, ...]


@dataclass(frozen=True, repr=False, slots=True)
class ObservedPeriods(Report):
    """The periods that the `outcomes` and the `values` show through heap `checked_to`, if any."""

    checked_to: int
    outcomes: Cycle | None
    values: Cycle | None
    _text: str = field(compare=False)

    def _lines(self) -> Iterable[str]:
        return self._text.splitlines()


def observed_period(f: Callable[[int], Any], n: int, /) -> ObservedPeriods:
    heaps = [(heap,) for heap in range(_numbers.count(n, "n", bits=24) + 1)]
    values = [Value(result)._handle for result in results_of(f, heaps)]
    with Call() as call:
        text, found = _engine.observed_periods(values, call)
    keys = json.loads(found)
    outcomes, cycles = read_cycle(keys["outcomes"]), read_cycle(keys["values"])
    return ObservedPeriods(keys["checked_to"], outcomes, cycles, text)


def read_cycle(keys: dict[str, Any] | None) -> Cycle | None:
    if keys is None:
        return None
    return Cycle(keys["preperiod"], keys["period"], Value(keys["saltus"]), tuple(keys["cycle"]))
