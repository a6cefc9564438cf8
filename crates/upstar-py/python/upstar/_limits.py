"""Time, memory, threads and progress."""

import math
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from upstar import _engine, _numbers

T = TypeVar("T")

QUIET_SECONDS = 1.0
# Rules that ask for values nest calls on the native stack, which no recursion limit guards.
DEEPEST_NESTING = 200
MESSAGES = {
    "timeout": "the time limit was reached",
    "memory": "the memory limit was reached; `upstar.limits(memory=…)` sets it",
    "too_large": "the result is too large to represent",
}


class LimitError(Exception):
    """A limit came before the answer.

    `reason` is `"timeout"`, `"memory"` or `"too_large"`. `partial` is what is known so
    far, of the type that the call returns, or `None`.
    """

    def __init__(self, reason: str, partial: Any = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.partial = partial

    def __str__(self) -> str:
        return MESSAGES.get(self.reason, self.reason)


def unless_stopped(result: T, reason: str | None) -> T:
    if reason == "memory":
        free_memory()
    if reason is not None:
        raise LimitError(reason, result)
    return result


def read_executor(executor: object) -> Executor:
    if not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {executor!r}; "
            "for Dask, give `client.get_executor()`"
        )
    return executor


@dataclass
class Flag:
    """Unlike an `Event`, it can be sent to another process, where it stays as it was."""

    is_set: bool = False

    def is_raised(self) -> bool:
        return self.is_set


@dataclass(frozen=True)
class Settings:
    deadline: float | None = None
    memory: int | None = None
    threads: int | None = None
    progress: bool | None = None
    # Ctrl-C reaches only the main thread, which tells the others by this.
    abandoned: Flag = field(default_factory=Flag)


DEFAULTS = Settings()
SETTINGS = ContextVar("upstar.limits", default=DEFAULTS)
THREAD = threading.local()


@contextmanager
def applied(settings: Settings) -> Iterator[None]:
    token = SETTINGS.set(settings)
    try:
        yield
    finally:
        SETTINGS.reset(token)


@contextmanager
def limits(
    *,
    timeout: float | None = None,
    memory: float | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Iterator[None]:
    """Limits the calls that this thread makes in a `with` block.

    `timeout` is the seconds that the whole block may take. `memory` is the bytes that
    the whole process may hold, by default half of the machine's. A call that reaches
    either raises `LimitError`. `threads` is by default all cores. `progress` turns the
    bar of long calls on or off; by default it shows in a terminal or a notebook.

    What is left out is as in the enclosing block, whose timeout still holds.

    >>> with limits(timeout=60, threads=1):
    ...     domineering(3, 3).value
    +-1
    """
    settings = SETTINGS.get()
    if timeout is not None:
        if not hasattr(timeout, "__float__"):
            raise TypeError(f"timeout must be a number of seconds, not {timeout!r}")
        if not timeout >= 0:
            raise ValueError(f"timeout must be 0 seconds or more, not {timeout!r}")
        # By the calendar, so that it means the same on the other machines of a sweep.
        deadline = min(time.time() + float(timeout), settings.deadline or math.inf)
        settings = replace(settings, deadline=deadline)
    if memory is not None:
        settings = replace(settings, memory=_numbers.count(memory, "memory", 1))
    if threads is not None:
        settings = replace(settings, threads=_numbers.count(threads, "threads", 1, 12))
    if progress is not None:
        settings = replace(settings, progress=progress)
    with applied(settings):
        yield


def free_memory() -> None:
    """Gives back the engine's tables. Every value and position stays good.

    Your own game keeps its listed positions, so delete it first to give those back too.
    """
    _engine.free_memory()


class Call:
    """The limits of one call, as the engine reads them, and its progress bar."""

    def __init__(self, *, least_seconds: float = 0.0) -> None:
        self.settings, self.least_seconds = SETTINGS.get(), least_seconds
        self.memory, self.threads = self.settings.memory, self.settings.threads
        self.started = time.monotonic()
        self.bar: Any = None

    def __enter__(self) -> Self:
        self.watch(None)
        self.depth: int = getattr(THREAD, "depth", 0)
        if self.depth >= DEEPEST_NESTING:
            raise RecursionError(
                f"rules that ask about other positions may nest only {DEEPEST_NESTING} deep\n"
                "help: ask about the smaller positions first, in a loop"
            )
        THREAD.depth = self.depth + 1
        return self

    def __exit__(self, *raised: object) -> None:
        THREAD.depth = self.depth
        self.close_bar()
        # Otherwise what earlier calls have left would stop the later ones too.
        if isinstance(error := raised[1], LimitError) and error.reason == "memory":
            free_memory()

    def close_bar(self) -> None:
        if self.bar is not None:
            self.bar.close()

    @property
    def seconds(self) -> float | None:
        deadline = self.settings.deadline
        return None if deadline is None else max(deadline - time.time(), self.least_seconds)

    def reached_limit(self) -> str | None:
        """For long work in Python, which the engine does not watch."""
        return _engine.reached_limit(self)

    def watch(self, report: tuple[str, int, int | None, str] | None) -> None:
        if self.settings.abandoned.is_raised():
            raise CancelledError
        if report and time.monotonic() - self.started >= QUIET_SECONDS and self.shows_progress():
            self.show(*report)

    def shows_progress(self) -> bool:
        if self.settings.progress is not None:
            return self.settings.progress
        return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())

    def show(self, unit: str, done: int, total: int | None, note: str) -> None:
        from tqdm import tqdm

        unit = f" {unit}"
        if self.bar is None or self.bar.unit != unit or done < self.bar.n:
            self.close_bar()
            self.bar = tqdm(
                unit=unit, initial=done, total=total, unit_scale=True, miniters=0, leave=False
            )
        self.bar.set_postfix_str(note, refresh=False)
        self.bar.update(done - self.bar.n)
