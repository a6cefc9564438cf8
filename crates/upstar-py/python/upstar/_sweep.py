"""Whole families of games, on this machine or on any executor."""

import json
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple, overload

from upstar import _engine, _numbers
from upstar._games import Value
from upstar._heaps import Period, Rules, period, read_period, read_rules
from upstar._limits import Call, Flag, LimitError, Settings, applied, unless_stopped

POLL_SECONDS = 0.05
# Codes differ much in cost, so there are many tasks, but not so many as to burden a scheduler.
TASKS_OF_CODES = 256
# Each shard of boards finds the values of the small regions for itself, so there are few.
TASKS_OF_BOARDS = 16

Task = Callable[[], list[Any]]


@dataclass(frozen=True, slots=True)
class Board:
    """A row of a sweep of boards: its grid, with rows joined by `|`, its value and its rank."""

    grid: str
    value: Value
    rank: Fraction | None


class Boards(NamedTuple):
    """A family of boards, as the engine reads it."""

    game: str
    size: tuple[int, ...]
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
    family: str,
    /,
    *,
    size: tuple[int, int],
    connected: bool = False,
    where: str | Iterable[str] = (),
    rank: str | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
) -> list[Board]: ...
def sweep(
    family: str | Iterable[Rules],
    /,
    *,
    limit: int | None = None,
    digits: int | None = None,
    size: tuple[int, int] | None = None,
    connected: bool = False,
    where: str | Iterable[str] = (),
    rank: str | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
) -> list[Period] | list[Board]:
    """Goes through a whole family, and gives a row for each member.

    - `sweep("octal", digits=3, limit=1000)` gives the `Period` of each code through a heap.
    - `sweep([rules, …], limit=1000)` does the same for any rules, your own among them.
    - `sweep("domineering", size=(4, 5))` gives each `Board` up to symmetry. `connected` keeps
      those in one piece, and `where` those that make an expression in `board` true, or each of a
      list. `rank` is an expression or a function's name. The highest come first, and last those
      for which it gives no number.

    `executor` is any `concurrent.futures.Executor`, such as Dask's `client.get_executor()`.
    The work is cut into about so many `tasks`. The rows depend on neither.

    >>> sweep("domineering", size=(2, 2), rank="temperature")[0]
    Board(grid='..|..', value=+-1, rank=Fraction(1, 1))
    """
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {executor!r}; "
            "for Dask, give `client.get_executor()`"
        )
    count = None if tasks is None else _numbers.count(tasks, "tasks", 1, 20)
    if size is not None and isinstance(family, str) and limit is None and digits is None:
        is_list = isinstance(where, Iterable) and not isinstance(where, str)
        conditions: list[Any] = list(where) if is_list else [where]
        for text in [*conditions, "" if rank is None else rank]:
            if not isinstance(text, str):
                raise TypeError(f"an expression is text, such as 'mean(board) > 0', not {text!r}")
        boards = Boards(family, read_size(size), bool(connected), conditions, rank)
        return sweep_boards(boards, executor, count or (TASKS_OF_BOARDS if executor else 1))
    if limit is None or size is not None or connected or where or rank:
        raise TypeError(
            "a sweep of heap games takes `limit`, and for 'octal' `digits`; "
            "a sweep of boards takes `size`, `connected`, `where` and `rank`"
        )
    jobs = heap_tasks(family, digits, _numbers.count(limit, "limit"), count or TASKS_OF_CODES)
    return gather(jobs, executor)


def read_size(size: Any) -> tuple[int, ...]:
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise TypeError(f"size must be the rows and the columns, as in (4, 5), not {size!r}")
    return tuple(_numbers.count(side, "a side", bits=16) for side in size)


def sweep_boards(boards: Boards, executor: Executor | None, shards: int) -> list[Board]:
    jobs: list[Task] = [partial(shard, boards, f"{it + 1}/{shards}") for it in range(shards)]
    try:
        return read_boards(
            jobs[0]() if executor is None and shards == 1 else gather(jobs, executor)
        )
    except LimitError as error:
        raise LimitError(error.reason, read_boards(error.partial or [])) from None


def read_boards(rows: list[Any]) -> list[Board]:
    rows.sort()
    # Most boards have one of a few values and ranks.
    value = cache(lambda text: Value._of((text,)))
    ranks = {text: _numbers.read(text) for text in {row[3] for row in rows} if text}
    if ranks:
        places = {text: it for it, text in enumerate(sorted(ranks, key=ranks.__getitem__))}
        rows.sort(key=lambda row: -places.get(row[3], -1))
    return [Board(grid, value(text), ranks.get(rank)) for _, grid, text, rank in rows]


def shard(boards: Boards, shard: str) -> list[Any]:
    with Call() as call:
        rows, stop = _engine.boards(boards, shard, call)
    return unless_stopped(rows, json.loads(stop))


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


def perform(task: Task, settings: Settings) -> list[Any]:
    with applied(settings):
        return task()


def gather(tasks: list[Task], executor: Executor | None) -> list[Any]:
    """The rows of all tasks, in order. If one fails or the wait ends, the rest are given up."""
    with Call() as call:
        if executor is None:
            with ThreadPoolExecutor(call.threads or os.cpu_count()) as local:
                return gather(tasks, local)
        settings = replace(call.settings, threads=1, progress=False, abandoned=Flag())
        futures: deque[Future[list[Any]]] = deque()
        rows: list[Any] = []
        try:
            for task in tasks:
                futures.append(executor.submit(perform, task, settings))
            for future in in_order(futures, call):
                rows += future.result()
        except LimitError as error:
            rows += error.partial if isinstance(error.partial, list) else []
            raise LimitError(error.reason, rows) from None
        finally:
            settings.abandoned.is_set = True
            for future in futures:
                future.cancel()
        return rows


def in_order(futures: "deque[Future[Any]]", call: Call) -> Iterator["Future[Any]"]:
    """Takes each future off the queue once it is done, and shows progress while it waits."""
    total = len(futures)
    while futures:
        if wait(islice(futures, 1), POLL_SECONDS).done:
            yield futures.popleft()
        elif call.seconds == 0:
            raise LimitError("timeout")
        else:
            for later in futures:
                if later.done() and later.exception():
                    later.result()
        call.watch(("tasks", total - len(futures), total, ""))
