"""Long periods, proved from nothing on two threads."""

from measure import Bench

CODES = ["0.454", "0.054", "0.104"]


def run(bench: Bench) -> None:
    bench.time_alone({f"period {code}": ["period", code] for code in CODES}, threads=2)
