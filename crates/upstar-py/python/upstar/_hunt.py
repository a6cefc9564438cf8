"""A hunt for periods, on this machine or on any executor."""

import json
import os
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from upstar import _engine, _numbers
from upstar._heaps import Rules, read_rules
from upstar._limits import Call, read_executor, unless_stopped
from upstar._tasks import POLL_SECONDS, submitter


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What a hunt found for one game. Its attributes are the keys of `upstar sweep octal --budget`.

    `same` has the game's other codes, where `0.07+1` says that heap `n + 1` of 0.07 is like heap `n`.
    """

    rules: str
    same: str | None
    status: Literal["proved", "observed", "none"]
    preperiod: int | None
    period: int | None
    saltus: int | None
    checked_to: int
    largest: int
    rare: int | None
    last_rare: int | None
    stopped: str | None
    seconds: float


def hunt(
    family: int | Iterable[Rules],
    /,
    budget: float,
    *,
    limit: int | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
) -> list[Finding]:
    """Shares `budget` seconds among heap games, giving most to those where a period is likeliest.

    The games are the octal codes of up to so many digits, or a list of rules. Codes that are the
    same game are tried once. The budget is for all workers together, and no game goes past heap
    `limit`. `executor` is as in `sweep`, and is given so many `tasks` at once: by default, one for
    each core of this machine.

    >>> [(row.rules, row.same, row.period) for row in hunt(["0.07", "0.137"], 60)]
    [('0.137', '0.07+1', 34)]
    """
    if isinstance(budget, bool) or not isinstance(budget, int | float) or not budget >= 0:
        raise ValueError(f"budget must be a number of seconds, not {budget!r}")
    if isinstance(family, str):
        raise TypeError("give a number of digits, or a list of rules")
    digits, listed = 0, []
    if isinstance(family, Iterable):
        listed = [code_of(rules) for rules in family]
    else:
        digits = _numbers.count(family, "the number of digits", 1, 16)
    last = None if limit is None else _numbers.count(limit, "limit")
    with Call() as call:
        workers = call.threads or os.cpu_count() or 1
        workers = workers if tasks is None else _numbers.count(tasks, "tasks", 1, 20)
        plan = _engine.Hunt(digits, listed, budget, call)
        executor = None if executor is None else read_executor(executor)
        return make_attempts(plan, last, executor, workers, call)


def code_of(rules: Rules) -> str:
    name, code = read_rules(rules)
    if not isinstance(code, str):
        raise TypeError(f"no theorem can prove a period of {name}, so it cannot be hunted")
    return code


def attempt(rules: str, seconds: float, limit: int | None) -> list[Any]:
    with Call() as call:
        return [_engine.attempt(rules, seconds, limit, call)]


def make_attempts(
    plan: _engine.Hunt, limit: int | None, executor: Executor | None, workers: int, call: Call
) -> list[Finding]:
    pending: set[Future[list[Any]]] = set()
    reason, progress = None, None
    with submitter(executor, workers, call, pending) as submit:
        while reason is None:
            while len(pending) < workers and (chosen := plan.next_attempt()):
                pending.add(submit(partial(attempt, *chosen, limit)))
            if not pending:
                break
            done = wait(pending, POLL_SECONDS, FIRST_COMPLETED).done
            pending -= done
            for future in done:
                progress = plan.record(future.result()[0])
            call.watch(progress)
            reason = "timeout" if call.seconds == 0 else None
    return unless_stopped([Finding(**row) for row in json.loads(plan.findings())], reason)
