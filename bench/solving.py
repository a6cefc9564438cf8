"""Searches on one thread and on two, beside a run of ogsolve that shows the machine's pace."""

import json
import time
from collections.abc import Mapping

from measure import Bench, BenchError, Command, note, print_table

# Each with whether Left wins moving first, or with its value.
SHORT: dict[str, bool | str] = {
    "domineering(8, 8)": True,
    "domineering(7, 9)": False,
    "clobber(2, 16)": True,
    "clobber(4, 7)": True,
    "clobber(1, 88)": True,
    "nogo(4, 5)": True,
    "impartial(nogo(1, 24))": "0",
    "impartial(clobber(1, 400))": "*21",
    "cram(1, 1000)": "*4",
    "node_kayles(path_graph(1000))": "*4",
    "node_kayles(queen_graph(12))": "0",
    "wythoff(1000, 1000)": "*1499",
}
LONG: dict[str, bool | str] = {
    "domineering(9, 9)": True,
    "clobber(3, 10)": False,
    "clobber(5, 6)": False,
    "nogo(1, 39)": True,
    "cram(6, 7)": "*5",
}


def run(bench: Bench) -> None:
    time_searches(bench, SHORT)


def run_long(bench: Bench) -> None:
    time_searches(bench, LONG)


def time_searches(bench: Bench, work: Mapping[str, bool | str]) -> None:
    rows = []
    for position, expected in work.items():
        note(position)
        one, two = (
            min(
                checked_seconds(bench, position, expected, threads)
                for _ in range(bench.rounds)
            )
            for threads in (1, 2)
        )
        answer = (
            f"`{expected}`"
            if isinstance(expected, str)
            else "Left wins"
            if expected
            else "Left loses"
        )
        rows.append(
            [
                f"`{position}`",
                answer,
                f"{one:.2f} s",
                f"{two:.2f} s",
                f"{one / two:.1f}×",
            ]
        )
    print_table(["work", "answer", "one thread", "two threads", "gain"], rows)
    bench.time_alone({})


def checked_seconds(
    bench: Bench, position: str, expected: bool | str, threads: int
) -> float:
    """Some of these take minutes, so each timed run is also the check."""
    is_value = isinstance(expected, str)
    words = ["eval", position] if is_value else ["solve", position, "--first", "left"]
    started = time.perf_counter()
    text = Command([bench.upstar, *words, "--threads", str(threads), "--json"]).output()
    seconds, answer = time.perf_counter() - started, json.loads(text)
    if (answer["result"] if is_value else answer["left"]["wins"]) != expected:
        raise BenchError(f"{position} has the wrong answer")
    return seconds
