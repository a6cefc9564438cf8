"""Who wins, and with which move."""

import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from upstar import _engine, _numbers
from upstar._certificate import Certificate, certificate_in
from upstar._engine import Handle
from upstar._games import Game, Position, Value, terms_of
from upstar._limits import Call, LimitError, limits, read_executor, unless_stopped
from upstar._opening import Line, Opening
from upstar._reports import Report, listed
from upstar._terms import Lister

Place = str | os.PathLike[str]

# Before jobs are made, theorems and values get this long. Jobs could be far slower.
SECONDS_ALONE = 0.2
PLAYERS = {None: None, "left": True, "right": False}
OUTCOMES = {
    "L": "Left wins, whoever starts",
    "R": "Right wins, whoever starts",
    "N": "The first player wins",
    "P": "The second player wins",
    "D": "Neither player can force a win",
}


@dataclass(frozen=True, repr=False, slots=True)
class Move:
    """A move in `words`, and the position that it leads `to`.

    Among all the winning moves of a partizan game, each has the `stop` that play then reaches, if
    values are at hand.
    """

    words: str
    to: Position
    stop: Fraction | None = None

    def __repr__(self) -> str:
        to = repr(self.to)
        return self.words if self.words.endswith(f" {to}") else f"{self.words}, leaving {to}"


@dataclass(frozen=True, repr=False, slots=True, kw_only=True)
class Verdict(Report):
    """How a player fares moving first.

    `move` wins, or else draws, if such a move is known. `moves` are the winning moves, if
    all were asked for, and `more_moves` says that there are more than those 10,000.
    """

    result: Literal["win", "draw", "loss"]
    move: Move | None
    moves: tuple[Move, ...] | None
    more_moves: bool

    @property
    def wins(self) -> bool:
        """Whether the `result` is a win."""
        return self.result == "win"

    def _lines(self) -> Iterable[str]:
        verb = {"win": "wins", "draw": "draws", "loss": "loses"}[self.result]
        moves = self.moves or [self.move] if self.move else []
        yield f"{verb}: {listed(moves, '; or ')}" if moves else verb


@dataclass(frozen=True, repr=False, slots=True, kw_only=True)
class Solution(Report):
    """Who wins a position. Its attributes mean what they do in `upstar solve --json`.

    If only one player was asked about, the other's verdict and the `outcome` are `None`.
    """

    outcome: str | None
    left: Verdict | None
    right: Verdict | None
    misere: bool
    method: str
    nodes: int
    certificate: Certificate | None

    def _lines(self) -> Iterable[str]:
        if self.outcome in OUTCOMES:
            kind = "misère outcome" if self.misere else "outcome"
            yield f"{OUTCOMES[self.outcome]} ({kind} {self.outcome})."
        else:
            yield f"Under {'misère' if self.misere else 'normal'} play:"
        if repr(self.left) == repr(self.right):
            yield f"  Whoever starts {self.left}"
            return
        for name, verdict in ("Left", self.left), ("Right", self.right):
            if verdict is not None:
                yield f"  Moving first, {name} {verdict}"


def handle_of(position: Game, lister: Lister) -> Handle:
    """Text is read as a position, so that a sum of values keeps its parts."""
    if isinstance(position, str):
        return _engine.evaluate(position, [], True, lister.call)  # type: ignore[no-any-return]
    return lister.handle(terms_of(position))


def solve(
    position: Game,
    /,
    *,
    first: Literal["left", "right"] | None = None,
    misere: bool = False,
    all_moves: bool = False,
    certificate: bool = False,
    checkpoint: Place | None = None,
    checkpoint_every: float = 60,
    parts: Place | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    depth: int = 2,
    resume: Place | None = None,
) -> Solution:
    """Who wins a position, and with which move.

    `first` asks about one player only. With `misere` the last player to move loses.
    `all_moves` lists every winning move. `certificate` adds a strategy that can be checked,
    for the built-in heap games, Domineering, Cram and `game_graph`.

    A search saves itself in the folder `checkpoint` every so many seconds, and the same call
    resumes from there. The folder `parts` keeps the values of small parts for any later call.

    With an `executor`, such as Dask's `client.get_executor()`, each line of `depth` moves is a
    job. So many `jobs` are out at a time, by default one for each core of this machine: give the
    number of the executor's threads. The file `resume` records those that are finished, in JSON
    of format 1 with a checksum. A job that no longer matters is withdrawn, for which Dask may log a
    harmless `FutureCancelledError`, and one whose worker is lost is given out three times in all.
    A `ProcessPoolExecutor` can do neither. Jobs are for who wins a built-in game under normal play,
    and take neither `checkpoint` nor `parts`. A position with over 2,000 moves is not split.

    >>> solve(nim(4, 6)).left.move
    take 2 from the heap of 6, leaving nim(4, 4)
    """
    player = first.lower() if isinstance(first, str) else first
    if player not in PLAYERS:
        raise ValueError(f"first must be 'left' or 'right', not {first!r}")
    flags = bool(misere), bool(all_moves), bool(certificate)
    folders = read_folders(checkpoint, checkpoint_every, parts)
    if misere and folders:
        raise TypeError("misère play takes neither `checkpoint` nor `parts`")
    if executor is None and (jobs is not None or resume is not None):
        raise TypeError("`jobs` and `resume` need an `executor`; on one machine, give `checkpoint`")
    if executor is not None and (any(flags) or folders):
        raise TypeError("an `executor` takes only `first`, `jobs`, `depth` and `resume`")
    with Call() as call:
        lister = Lister(call, "as written")
        is_plain = not (
            all_moves or certificate or folders or executor or isinstance(position, str)
        )
        if is_plain and (found := lister.on_demand(terms_of(position), PLAYERS[player], flags[0])):
            return read_solution(*found, lister)
        handle = handle_of(position, lister)
        if executor is not None:
            most = _numbers.count((os.cpu_count() or 1) if jobs is None else jobs, "jobs", 1, 20)
            opening = Opening(
                read_executor(executor), most, None if resume is None else Path(resume), call
            )
            root, moves = Position._of(lister.terms(handle)), _numbers.count(depth, "depth", 1, 4)
            if not all(isinstance(piece, str) for piece in root._pieces):
                raise TypeError("an `executor` takes only positions of the built-in games")
            roots = {
                name: Line(root, name == "left", moves)
                for name in ("left", "right")
                if player in (None, name)
            }
            with suppress(LimitError), limits(timeout=SECONDS_ALONE):
                return solve(root, first=first)
            if solution := shared_solution(roots, opening):
                return solution
        if misere:
            lister.need_every_move("misère play")
        found = _engine.solve(handle, PLAYERS[player], *flags, folders, call)
    return read_solution(*found, lister)


def read_solution(text: str, handles: list[Handle], lister: Lister) -> Solution:
    result, options = json.loads(text), iter(handles)
    solution = Solution(
        outcome=result.get("outcome"),
        left=verdict(result.get("left"), options, lister),
        right=verdict(result.get("right"), options, lister),
        misere=result.get("misere", False),
        method=result["method"],
        nodes=result["nodes"],
        certificate=certificate_in(result),
    )
    return unless_stopped(solution, result.get("stopped"))


def find_value(
    position: Game,
    /,
    *,
    checkpoint: Place | None = None,
    checkpoint_every: float = 60,
    parts: Place | None = None,
) -> Value:
    """The value of a position, by a search that saves itself as that of `solve` does.

    >>> find_value(cram(4, 5))
    *2
    """
    folders = read_folders(checkpoint, checkpoint_every, parts)
    with Call() as call:
        return Value._of((_engine.saved_value(handle_of(position, Lister(call)), folders, call),))


def read_folders(
    checkpoint: Place | None, every: float, parts: Place | None
) -> tuple[str | None, float, str | None] | None:
    if not every >= 0:
        raise ValueError(f"checkpoint_every must be 0 seconds or more, not {every!r}")
    checkpoint, parts = (None if path is None else os.fspath(path) for path in (checkpoint, parts))
    return None if checkpoint is None and parts is None else (checkpoint, float(every), parts)


def shared_solution(roots: dict[str, Line], opening: Opening) -> Solution | None:
    """The solution by jobs, unless the position cannot be split into any."""
    verdicts = {}
    for name, root in roots.items():
        root.split(opening.call)
        if root.options is None:
            return None
        opening.decide(root)
        moves = (Move(line.words, line.position) for line in root.options if line.wins is False)
        move = next(moves, None)
        result: Literal["win", "loss"] = "win" if root.wins else "loss"
        verdicts[name] = Verdict(result=result, move=move, moves=None, more_moves=False)
    left, right = verdicts.get("left"), verdicts.get("right")
    return Solution(
        outcome="PRLN"[2 * left.wins + right.wins] if left and right else None,
        left=left,
        right=right,
        misere=False,
        method="search",
        nodes=opening.nodes,
        certificate=None,
    )


def verdict(
    keys: dict[str, Any] | None, options: Iterator[Handle], lister: Lister
) -> Verdict | None:
    """Each move takes the next of the `options`."""

    def move(keys: dict[str, Any]) -> Move:
        stop = _numbers.read(keys["stop"]) if "stop" in keys else None
        return Move(lister.shown(keys["move"]), Position._of(lister.terms(next(options))), stop)

    if keys is None:
        return None
    return Verdict(
        result=keys["result"],
        move=move(keys) if "move" in keys else None,
        moves=tuple(map(move, keys["moves"])) if "moves" in keys else None,
        more_moves=keys.get("more_moves", False),
    )
