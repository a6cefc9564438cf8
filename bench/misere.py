"""Misère quotients and classes, beside a run of ogsolve that shows the machine's pace."""

from measure import Bench

WORK = [
    "quotient 0.07 --heaps 33",
    "quotient 0.644",
    "quotient 0.26 --heaps 59",
    "quotient 4.7 --heaps 37",
    "classes 0.137 --heaps 9 --parts 4",
    "classes 0.77 --heaps 15 --parts 4",
]


def run(bench: Bench) -> None:
    bench.time_alone({line: line.split() for line in WORK})
