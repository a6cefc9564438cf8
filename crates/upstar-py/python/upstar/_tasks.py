"""Tasks on an executor, each within the limits of the call that gives them out."""

import os
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import islice
from typing import Any

from upstar._limits import Call, Flag, LimitError, Settings, applied

POLL_SECONDS = 0.05

Task = Callable[[], list[Any]]


def perform(task: Task, settings: Settings, _token: str) -> list[Any]:
    """Dask takes equal calls for one, so without the token two sweeps could cancel each other."""
    with applied(settings):
        return task()


@contextmanager
def submitter(
    executor: Executor | None, threads: int | None, call: Call, pending: Iterable[Future[Any]]
) -> Iterator[Callable[[Task], Future[list[Any]]]]:
    """A function that starts a task on the executor, or else on one of so many local threads.

    The tasks that are in `pending` at the end are given up.
    """
    settings = replace(call.settings, threads=1, progress=False, abandoned=Flag())
    with ThreadPoolExecutor(threads) if executor is None else nullcontext(executor) as workers:
        try:
            yield lambda task: workers.submit(perform, task, settings, uuid.uuid4().hex)
        finally:
            settings.abandoned.is_set = True
            for future in pending:
                future.cancel()


def gather(tasks: list[Task], executor: Executor | None) -> list[Any]:
    """The rows of all tasks, in order. If one fails or the wait ends, the rest are given up."""
    futures: deque[Future[list[Any]]] = deque()
    rows: list[Any] = []
    with (
        Call() as call,
        submitter(executor, call.threads or os.cpu_count(), call, futures) as submit,
    ):
        try:
            for task in tasks:
                futures.append(submit(task))
            for future in in_order(futures, call):
                rows += future.result()
        except LimitError as error:
            rows += error.partial if isinstance(error.partial, list) else []
            raise LimitError(error.reason, rows) from None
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
