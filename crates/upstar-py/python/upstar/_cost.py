"""What an answer costs."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from upstar import _engine, _numbers
from upstar._games import Game
from upstar._limits import Call, unless_stopped
from upstar._reports import Report, grouped, listed, rows
from upstar._solve import handle_of
from upstar._terms import Lister

UNITS = ["digits", "counters", "cells", "vertices", "edges", "values"]
TREE = ["positions", "routes", "depth"]

# `math.inf` where play can go round a cycle, and `None` for what was not counted.
Count = int | float | None


@dataclass(frozen=True, repr=False, slots=True, kw_only=True)
class Cost(Report):
    """The size of a position and of its search, as `upstar cost` defines them.

    `input` is its size in each unit that it has. `positions`, `routes` and `depth` measure
    the game tree in which either player may move, and `alternating` has the same three for
    play in turns. `work` is what upstar itself does to say who wins.
    """

    input: dict[str, Count] = field(hash=False)
    positions: Count
    routes: Count
    depth: Count
    alternating: dict[str, Count] = field(hash=False)
    strategy: Count
    smallest_strategy: Count
    work: dict[str, Any] | None = field(hash=False)

    def _lines(self) -> Iterable[str]:
        tree = {key: getattr(self, key) for key in TREE}
        work = self.work or {}
        steps = {key: count for key, count in work.items() if isinstance(count, int) and count}
        yield f"Input: {figures(self.input) if self.input else 'a game given by its options'}"
        yield from rows(
            full_search=figures(tree),
            in_turns=None if self.alternating == tree else figures(self.alternating),
            strategy=figures({"nodes": self.strategy}),
            work=f"by {work['method']}; {figures(steps)}" if work else None,
        )


def figures(counts: dict[str, Any]) -> str:
    def figure(count: Count) -> str:
        if count is None:
            return "not counted"
        return grouped(count) if isinstance(count, int) else "infinite"

    return listed(f"{unit} {figure(count)}" for unit, count in counts.items())


def read_count(count: int | str | None) -> Count:
    if not isinstance(count, str):
        return count
    return math.inf if count == "infinite" else _numbers.read_integer(count)


def cost(position: Game, /, *, search: bool = True) -> Cost:
    """The size of a position, beside that of its search and the work that upstar does.

    With `search=False` it gives only the figures that a formula gives in a moment.

    >>> cost(nim(7, 11, 13)).positions
    480
    """
    with Call() as call:
        lister = Lister(call, "unsplit")
        handle = handle_of(position, lister)
        lister.need_every_move("`cost`")
        keys = json.loads(_engine.cost(handle, bool(search), call))
    result = Cost(
        input={unit: read_count(keys[unit]) for unit in UNITS if keys[unit] is not None},
        alternating={key: read_count(keys["alternating"][key]) for key in TREE},
        work=keys["work"],
        **{key: read_count(keys[key]) for key in [*TREE, "strategy", "smallest_strategy"]},
    )
    return unless_stopped(result, keys["stopped"])
