"""One search for who wins, shared out as jobs: one for each line of its opening."""

import heapq
import json
import os
import sys
import uuid
import zlib
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, islice
from pathlib import Path

from upstar import _engine
from upstar._files import read_text, write_text
from upstar._games import Position, terms_of
from upstar._limits import Call, Flag, LimitError, Settings, applied
from upstar._tasks import POLL_SECONDS
from upstar._terms import Lister

FORMAT = 1
# A job whose worker is lost is given out so many times in all.
TRIES = 3


@dataclass(eq=False)
class Line:
    """A position of the opening, with the player who is to move in it."""

    position: Position
    is_left: bool
    # How many more moves are made here, before the rest is left to a job.
    depth: int
    # The move that led to it.
    words: str = ""
    wins: bool | None = None
    options: "list[Line] | None" = None
    tries: int = 0

    @cached_property
    def name(self) -> str:
        return (
            f"{'left' if self.is_left else 'right'} {' + '.join(map(str, self.position._pieces))}"
        )

    @property
    def refuted(self) -> int:
        """How many of its moves are known to lose."""
        return sum(option.wins is True for option in self.options or [])

    def split(self, call: Call) -> None:
        """Lists its options, unless it is to be a job."""
        if self.options is None and self.depth > 0:
            lister = Lister(call, "as written")
            moves = _engine.opening_moves(
                lister.handle(terms_of(self.position)), self.is_left, call
            )
            if moves is None:
                self.depth = 0
                return
            self.options = [
                Line(
                    Position._of(lister.terms(to)),
                    not self.is_left,
                    self.depth - 1,
                    lister.shown(words),
                )
                for words, to in moves
            ]

    def settle(self, finished: dict[str, bool]) -> bool | None:
        """Whether the player wins, if the finished jobs tell."""
        # The root has no move before it, and must be settled by its options, to name one after it.
        if self.wins is None and self.words:
            self.wins = finished.get(self.name)
        if self.wins is None and self.options is not None:
            results = {option.settle(finished) for option in self.options}
            if False in results or None not in results:
                self.wins = finished[self.name] = False in results
        return self.wins

    def open_jobs(self) -> Iterator["Line"]:
        """The lines that end here or below, and whose results still matter."""
        if self.wins is None and self.options is None:
            yield self
        elif self.wins is None:
            for option in self.options or []:
                yield from option.open_jobs()


@dataclass
class Withdrawn(Flag):
    """Also set in a job that Dask has withdrawn, which it would otherwise let run to its end."""

    def is_raised(self) -> bool:
        workers = sys.modules.get("distributed.worker")
        if workers is None or not hasattr(workers.thread_state, "key"):
            return self.is_set
        task = workers.get_worker().state.tasks.get(workers.thread_state.key)
        return self.is_set or task is None or task.state == "cancelled"


def job(position: Position, is_left: bool, settings: Settings, _token: str) -> tuple[bool, int]:
    """Whether the player wins moving first, and the positions that it took to tell."""
    with applied(settings), Call() as call:
        handle = Lister(call, "as written").handle(terms_of(position))
        text, _ = _engine.solve(handle, is_left, False, False, False, None, call)
    result = json.loads(text)
    return result["left" if is_left else "right"]["wins"], result["nodes"]


@dataclass
class Opening:
    """The jobs of one call. The results of settled lines are kept by their names."""

    executor: Executor
    most_jobs: int
    file: Path | None
    call: Call
    finished: dict[str, bool] = field(default_factory=dict)
    running: dict["Future[tuple[bool, int]]", tuple[Line, Flag]] = field(default_factory=dict)
    nodes: int = 0

    def __post_init__(self) -> None:
        if self.file is not None:
            if not self.file.parent.is_dir():
                raise FileNotFoundError(f"there is no folder for {os.fspath(self.file)}")
            self.finished = read_jobs(self.file) if self.file.exists() else {}
            # A file that cannot be written is found out now.
            self.save()

    def save(self) -> None:
        if self.file is not None:
            contents = {
                "kind": "upstar opening",
                "format": FORMAT,
                "wins": self.finished,
                "crc32": checksum(self.finished),
            }
            write_text(self.file, json.dumps(contents, indent=0) + "\n")

    def decide(self, root: Line) -> None:
        try:
            while self.give_out(root):
                done: set[Future[tuple[bool, int]]] = set()
                while not done:
                    done = wait(self.running, POLL_SECONDS, FIRST_COMPLETED).done
                    if not done and self.call.seconds == 0:
                        raise LimitError("timeout")
                    note = f"{root.refuted} of {len(root.options or [root])} first moves refuted"
                    self.call.watch(("lines", len(self.finished), None, note))
                for future in done:
                    self.take(future)
        finally:
            self.withdraw(set())
            self.save()

    def give_out(self, root: Line) -> bool:
        """Withdraws the jobs that no longer matter and starts others, unless the root is settled."""
        while root.settle(self.finished) is None:
            self.withdraw({line.name for line in root.open_jobs()})
            taken = {line.name for line, _ in self.running.values()}
            free = (line for line in self.likeliest(root) if line.name not in taken)
            for line in islice(free, self.most_jobs - len(self.running)):
                if line.settle(self.finished) is not None:
                    break
                taken.add(line.name)
                settings = replace(
                    self.call.settings, threads=1, progress=False, abandoned=Withdrawn()
                )
                future = self.executor.submit(
                    job, line.position, line.is_left, settings, uuid.uuid4().hex
                )
                self.running[future] = line, settings.abandoned
            else:
                return True
        return False

    def likeliest(self, root: Line) -> Iterator[Line]:
        """The lines that are still open, in the order of the chance that the proof needs them.

        An option is needed only if all before it fail. Each option that has failed makes the others
        less likely to win, and each reply to an option that has failed makes that option likelier.
        """
        arrival = count()
        waiting = [(-1.0, next(arrival), root)]
        while waiting:
            rank, _, line = heapq.heappop(waiting)
            line.split(self.call)
            if not line.options:
                yield line
            for option in line.options or []:
                if option.wins is None:
                    heapq.heappush(waiting, (rank, next(arrival), option))
                    rank /= 1 + (1 + option.refuted) ** 2 / (1 + line.refuted)

    def take(self, future: "Future[tuple[bool, int]]") -> None:
        line, _ = self.running.pop(future)
        line.tries += 1
        error = None if future.cancelled() else future.exception()
        is_lost = future.cancelled() or not isinstance(error, LimitError | BrokenExecutor | None)
        if not is_lost or line.tries >= TRIES:
            self.finished[line.name], nodes = future.result()
            self.nodes += nodes
            self.save()

    def withdraw(self, wanted: set[str]) -> None:
        for future, (line, abandoned) in list(self.running.items()):
            if line.name not in wanted:
                abandoned.is_set = True
                future.cancel()
                del self.running[future]


def read_jobs(file: Path) -> dict[str, bool]:
    advice = "help: restore it from a copy, or name another file to start afresh"
    damaged = ValueError(f"{os.fspath(file)} is damaged, or is no record of jobs\n{advice}")
    try:
        contents = json.loads(read_text(file))
    except json.JSONDecodeError:
        raise damaged from None
    if not isinstance(contents, dict) or contents.get("kind") != "upstar opening":
        raise damaged
    if contents.get("format") != FORMAT:
        found = contents.get("format")
        raise ValueError(
            f"{os.fspath(file)} has format {found}, and this version reads format {FORMAT}"
        )
    wins = contents.get("wins")
    if not isinstance(wins, dict) or contents.get("crc32") != checksum(wins):
        raise damaged
    return wins


def checksum(wins: dict[str, bool]) -> int:
    return zlib.crc32(json.dumps(wins, sort_keys=True).encode())
