"""Canonical forms of other games, beside a run of ogsolve that shows the machine's pace."""

from measure import Bench

POSITIONS = ['amazons("x...|....|...o")', "clobber(4, 4)", 'toads("ttttt....fffff")']


def run(bench: Bench) -> None:
    bench.time_alone({position: ["eval", position] for position in POSITIONS})
