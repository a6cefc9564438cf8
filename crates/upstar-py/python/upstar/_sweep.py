"""Whole families of games, on this machine or on any executor."""

import json
import math
import re
import time
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple, overload

from upstar import _engine, _numbers
from upstar._games import Position, Value, evaluate
from upstar._graphs import Network, graph6_lines
from upstar._heaps import Period, Rules, period, read_period, read_rules
from upstar._limits import Call, LimitError, read_executor, unless_stopped
from upstar._tasks import Task, gather

# Codes differ much in cost, so there are many tasks, but not so many as to burden a scheduler.
TASKS_OF_CODES = 256
# Each shard of boards finds the values of the small regions for itself, so there are few.
TASKS_OF_BOARDS = 16
# After a limit, the boards that tasks have already sent are read for this long.
GRACE_SECONDS = 0.1

Graphs = str | bytes | Iterable[str | bytes | Network]
Condition = str | Callable[[Position], object]


@dataclass(frozen=True, slots=True)
class Board:
    """A row of a sweep of boards: its grid, with rows joined by `|`, its value and its rank.

    In a sweep of graphs, `grid` is the graph in graph6.
    """

    grid: str
    value: Value
    rank: Fraction | None


class Boards(NamedTuple):
    """A family of boards, as the engine reads it."""

    game: str
    # The size of a grid, or graphs in graph6.
    members: tuple[int, ...] | str
    connected: bool
    conditions: list[str]
    rank: str | None


@overload
def sweep(
    family: str | Iterable[Rules],
    /,
    *,
    limit: int,
    digits: int | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
) -> list[Period]: ...
@overload
def sweep(
    family: str | Position,
    /,
    *,
    size: tuple[int, int] | int,
    connected: bool = False,
    where: Condition | Iterable[Condition] = (),
    rank: str | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
) -> list[Board]: ...
@overload
def sweep(
    family: str,
    /,
    *,
    graphs: Graphs,
    where: Condition | Iterable[Condition] = (),
    rank: str | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
) -> list[Board]: ...
def sweep(
    family: str | Position | Iterable[Rules],
    /,
    *,
    limit: int | None = None,
    digits: int | None = None,
    size: tuple[int, int] | int | None = None,
    graphs: Graphs | None = None,
    connected: bool = False,
    where: Condition | Iterable[Condition] = (),
    rank: str | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
) -> list[Period] | list[Board]:
    """Goes through a whole family, and gives a row for each member.

    - `sweep("octal", digits=3, limit=1000)` gives the `Period` of each code through a heap.
    - `sweep([rules, …], limit=1000)` does the same for any rules, your own among them.
    - `sweep("domineering", size=(4, 5))` gives each `Board` up to symmetry. `connected` keeps
      those in one piece, and `where` those that make an expression in `board` true, or each of a
      list. A function in `where` is given the position. `rank` is an expression or a function's
      name. The highest come first, and last those for which it gives no number.
    - `sweep("toads", size=7)` does the same for strips, and `sweep(pattern_game(…), size=…)` for
      the rules of that position, on all boards of its letters.
    - `sweep("snort", graphs=…)` does the same for graphs: lines of graph6, in one text or one by
      one, or undirected networkx graphs. It takes `where` and `rank`.

    `executor` is any `concurrent.futures.Executor`, such as Dask's `client.get_executor()`.
    The work is cut into about so many `tasks`. The rows depend on neither. An enclosing `limits`
    holds on the workers too, but Ctrl-C does not stop a task that is running in another process.

    Rows are held in memory, and making one takes longer than evaluating a small board. So keep only
    the boards that you want, and use the command for a sweep that must resume from a file.

    >>> sweep("domineering", size=(2, 2), rank="temperature")[0]
    Board(grid='..|..', value=+-1, rank=Fraction(1, 1))
    """
    executor = None if executor is None else read_executor(executor)
    count = None if tasks is None else _numbers.count(tasks, "tasks", 1, 20)
    if graphs is not None and (size is not None or connected):
        raise TypeError("a sweep of graphs takes neither `size` nor `connected`")
    family = repr(family) if isinstance(family, Position) else family
    has_boards = size is not None or graphs is not None
    if has_boards and isinstance(family, str) and limit is None and digits is None:
        is_list = isinstance(where, Iterable) and not isinstance(where, str)
        given: list[Any] = list(where) if isinstance(where, Iterable) and is_list else [where]
        conditions = [test for test in given if not callable(test)]
        for text in [*conditions, "" if rank is None else rank]:
            if not isinstance(text, str):
                raise TypeError(f"an expression is text, such as 'mean(board) > 0', not {text!r}")
        members = read_size(size) if graphs is None else graph6_lines(graphs, family)
        boards = Boards(family, members, bool(connected), conditions, rank)
        rows = sweep_boards(boards, executor, count or (TASKS_OF_BOARDS if executor else 1))
        functions = [test for test in given if callable(test)]
        return passing(rows, boards, functions) if functions else rows
    if limit is None or has_boards or connected or where or rank:
        raise TypeError(
            "a sweep of heap games takes `limit`, and for 'octal' `digits`; "
            "a sweep of boards takes `size`, `connected`, `where` and `rank`; "
            "a sweep of graphs takes `graphs`, `where` and `rank`"
        )
    jobs = heap_tasks(family, digits, _numbers.count(limit, "limit"), count or TASKS_OF_CODES)
    return gather(jobs, executor)


def passing(
    rows: list[Board], boards: Boards, tests: list[Callable[[Position], object]]
) -> list[Board]:
    """The rows for whose positions all of a user's functions are true."""
    name = boards.game.strip().replace("-", "_")
    if isinstance(boards.members, str):
        start = ", 0" if name.lower() in ("geography", "game_graph") else ""
        call_text = f'{name}(graph6("{{}}"){start})'
    else:
        call_text = repr(evaluate(name)) if "(" in name else f'{name}("")'
        call_text = re.sub(
            '"[^"]*"', '"{}"', call_text.replace("{", "{{").replace("}", "}}"), count=1
        )
    kept: list[Board] = []
    with Call() as call:
        for done, row in enumerate(rows):
            call.watch(("boards tested", done, len(rows), ""))
            unless_stopped(kept, "timeout" if call.seconds == 0 else None)
            position = evaluate(call_text.format(row.grid))
            position._value = row.value
            if all(is_true(test(position)) for test in tests):
                kept.append(row)
    return kept


def is_true(result: object) -> bool:
    if isinstance(result, str):
        raise TypeError(f"`where` must give true or false, not {result!r}")
    return bool(result)


def read_size(size: Any) -> tuple[int, ...]:
    size = (1, size) if isinstance(size, int) else size
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise TypeError(f"size must be the rows and the columns, as in (4, 5), not {size!r}")
    return tuple(_numbers.count(side, "a side", bits=16) for side in size)


class Table:
    """The rows of a sweep of boards. They are filed by rank as they come, so that little is left
    to do once a limit is reached."""

    def __init__(self) -> None:
        self.boards: defaultdict[str, list[Board]] = defaultdict(list)
        self.numbers: defaultdict[str, array[int]] = defaultdict(partial(array, "Q"))
        # Most boards have one of a few values and ranks.
        self.value = cache(lambda text: Value._of(pieces=(text,)))
        self.rank = cache(lambda text: _numbers.read(text) if text else None)

    def add(self, batch: str) -> None:
        """Reads some rows from the engine, whose four cells are each followed by a tab."""
        cells = iter(batch.split("\t"))
        for number, grid, value, rank in zip(cells, cells, cells, cells):
            self.boards[rank].append(Board(grid, self.value(value), self.rank(rank)))
            self.numbers[rank].append(int(number))

    def add_within_limits(self, batches: list[str], call: Call) -> str | None:
        """Empties `batches`, unless a limit comes first, which is then the result."""
        batches.reverse()
        reason, end = None, math.inf
        while batches:
            if time.monotonic() > end:
                return reason
            self.add(batches.pop())
            call.watch(None)
            if reason is None and (reason := call.reached_limit()):
                end = time.monotonic() + GRACE_SECONDS
        return None

    def merge_shards(self) -> None:
        """Puts the boards of each rank in the order that a single shard gives."""
        # It takes longer to import than most calls take.
        import numpy

        for rank, boards in self.boards.items():
            order = numpy.frombuffer(self.numbers.pop(rank), numpy.uint64).argsort(kind="stable")
            self.boards[rank] = numpy.fromiter(boards, object, len(boards))[order].tolist()

    def rows(self) -> list[Board]:
        self.numbers.clear()
        ranks = sorted(filter(None, self.boards), key=_numbers.read, reverse=True)
        rows = self.boards.pop(ranks[0] if ranks else "", [])
        for rank in *ranks, "":
            rows += self.boards.pop(rank, [])
        return rows


def sweep_boards(boards: Boards, executor: Executor | None, shards: int) -> list[Board]:
    table = Table()
    with Call() as call:
        if executor is None and shards == 1:
            reason = _engine.boards(boards, "1/1", table.add, call)
            return unless_stopped(table.rows(), reason)
        jobs: list[Task] = [partial(shard, boards, f"{n + 1}/{shards}") for n in range(shards)]
        try:
            batches, reason = gather(jobs, executor), None
        except LimitError as error:
            batches, reason = error.partial or [], error.reason
        later = table.add_within_limits(batches, call)
        batches.clear()
        table.merge_shards()
        return unless_stopped(table.rows(), reason or later)


def shard(boards: Boards, shard: str) -> list[str]:
    """The rows stay text, which is small and quick to send from another process."""
    batches: list[str] = []
    with Call() as call:
        stop = _engine.boards(boards, shard, batches.append, call)
    return unless_stopped(batches, stop)


def heap_tasks(
    family: str | Iterable[Rules], digits: int | None, limit: int, tasks: int
) -> list[Task]:
    if isinstance(family, str) != (digits is not None) or (
        isinstance(family, str) and family.lower() != "octal"
    ):
        raise TypeError("give 'octal' with `digits`, or a list of rules without")
    if digits is not None:
        digits = _numbers.count(digits, "digits", 1, 16)
        cuts = spans(_engine.octal_codes(digits, 0, 0)[0], tasks)
        return [partial(octal_periods, digits, start, end, limit) for start, end in cuts]
    members = list(family)
    for rules in members:
        read_rules(rules)
    cuts = spans(len(members), tasks)
    return [partial(listed_periods, members[start:end], limit) for start, end in cuts]


def spans(members: int, tasks: int) -> list[tuple[int, int]]:
    step = members // tasks + 1
    return [(start, start + step) for start in range(0, members, step)]


def octal_periods(digits: int, start: int, end: int, limit: int) -> list[Period]:
    codes = _engine.octal_codes(digits, start, end)[1]
    with Call() as call:
        return list(map(read_period, json.loads(_engine.periods(codes, limit, False, call))))


def listed_periods(members: list[Rules], limit: int) -> list[Period]:
    return [period(rules, limit) for rules in members]
