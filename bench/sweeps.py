"""Sweeps of codes and of boards, beside a run of ogsolve that shows the machine's pace."""

from measure import Bench

CODES = ["sweep octal --digits 4 --limit 1000", "sweep octal --digits 3 --limit 1e4"]
BOARDS = [
    "sweep domineering --size 4x5 --connected --rank temperature",
    "sweep domineering --size 4x5 --rank temperature",
    "sweep domineering --size 5x5 --rank temperature",
]


def run(bench: Bench) -> None:
    bench.time_alone({line: line.split() for line in CODES + BOARDS}, threads=2)
