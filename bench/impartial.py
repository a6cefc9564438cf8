"""Nim-values of Cram and Chomp, against igsolve."""

from measure import Bench, BenchError, Command, install_peer, note, print_table

PRUNING = ["-m", "br-asp-set", "--tt", "hash-map"]
# Each with igsolve's fastest method.
RACED = [
    ("cram", 5, 8, PRUNING),
    ("cram", 4, 11, PRUNING),
    ("cram", 3, 13, PRUNING),
    ("chomp", 10, 12, ["-m", "def"]),
]


def run(bench: Bench) -> None:
    igsolve = install_peer("igsolve", "0.1.2") / "igsolve"
    rows = []
    for game, height, width, method in RACED:
        position = f"{game}({height}, {width})"
        note(position)
        peer = Command([igsolve, *method, game, "-r", str(height), "-c", str(width)])
        expected = peer.output().split("Nimber of initial position:")[1].split()[0]
        expect_value(bench, position, int(expected))
        ours = {str(threads): value(bench, position, threads) for threads in (1, 2)}
        times = bench.race({"peer": peer, **ours})
        seconds = [f"{seconds:.2f} s" for seconds in times.values()]
        rows.append([f"`{position}`", *seconds, f"{times['peer'] / times['1']:.1f}×"])
    print_table(["work", "igsolve", "upstar", "two threads", "ratio on one"], rows)


def value(bench: Bench, position: str, threads: int) -> Command:
    return Command([bench.upstar, "eval", position, "--threads", str(threads)])


def expect_value(bench: Bench, position: str, star: int) -> None:
    found = value(bench, position, 2).output().strip()
    if found != {0: "0", 1: "*"}.get(star, f"*{star}"):
        raise BenchError(f"{position} is {found}, but should have the nim-value {star}")
