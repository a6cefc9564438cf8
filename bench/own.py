"""Users' own games: patterns against built-in rules, and functions against plain Python."""

import sys

from measure import Bench, BenchError, Command, note, print_table
from python import install, timed

CLOBBER = '"xo>.x @all", "ox>.o @all"'
DOMINEERING = '".|.>#|#", "..>##"'
# A built-in game, a board, and the same rules as patterns.
PATTERNS = [
    ("domineering", "|".join(["." * 5] * 5), DOMINEERING),
    ("domineering", "..#...|......|...#..|#.....|......", DOMINEERING),
    ("clobber", "xoxo|oxox|xoxo|oxox", CLOBBER),
    ("cram", "|".join(["." * 7] * 5), '"..>## @all"'),
    (
        "konane",
        "xoxoxo|ox..ox|xoxoxo|oxo.ox",
        '"xo(.o)*.>..(..)*x @all", "ox(.x)*.>..(..)*o @all"',
    ),
    ("toads", "ttttt......fffff", '"t.>.t, tf.>.ft", ".f>f., .tf>ft."'),
]

# Wythoff's game with knight's moves: a table of nim-values to 100×100.
OPTIONS = """
def options(p):
    a, b = p
    return ([(x, b) for x in range(a)] + [(a, y) for y in range(b)]
            + [(a - k, b - k) for k in range(1, min(a, b) + 1)]
            + [(a - x, b - y) for x, y in ((1, 2), (2, 1)) if x <= a and y <= b])
"""
PLAIN = """
from functools import cache
@cache
def value(p):
    seen, least = {value(q) for q in options(p)}, 0
    while least in seen:
        least += 1
    return least
"""
PACKAGE = """
from upstar import ImpartialGame
game = ImpartialGame(options)
def value(p):
    return game(p).value.nimber
"""
TOTAL = "print(sum(value((a, b)) for a in range(101) for b in range(101)))"
LANGUAGE = """
g(a, b) = mex([g(x, b) for x in 0..a - 1] + [g(a, y) for y in 0..b - 1]
    + [g(a - k, b - k) for k in 1..min([a, b])]
    + [g(a - k, b - 3 + k) for k in 1..2 if k <= a and 3 - k <= b])
sum([g(a, b) for a in 0..100 for b in 0..100])
"""


def run(bench: Bench) -> None:
    def evaluate(text: str) -> Command:
        return Command([bench.upstar, "eval", text, "--threads", "1"])

    rows = []
    for game, board, rules in PATTERNS:
        note(name := f'{game}("{board}")')
        pair = {
            "built in": evaluate(name),
            "patterns": evaluate(f'pattern_game("{board}", {rules})'),
        }
        if len({command.output() for command in pair.values()}) > 1:
            raise BenchError(f"{name} differs from its patterns")
        theirs, ours = bench.race(pair).values()
        label = "`" + name.replace("|", "\\|") + "`"
        rows.append([label, f"{theirs:.3f} s", f"{ours:.3f} s", f"{ours / theirs:.1f}"])
    print_table(["value", "built in", "by patterns", "ratio"], rows)

    work = {
        "plain Python": timed(sys.executable, OPTIONS + PLAIN, TOTAL),
        "`ImpartialGame`": timed(install(), OPTIONS + PACKAGE, TOTAL),
        "the language": evaluate(LANGUAGE),
    }
    if len({command.output().split()[0] for command in work.values()}) > 1:
        raise BenchError("the tables of nim-values differ")
    times = bench.race(work)
    rows = [
        [name, f"{seconds:.2f} s", f"{times['plain Python'] / seconds:.1f}×"]
        for name, seconds in times.items()
    ]
    print_table(["Wythoff with knight's moves", "time", "ratio"], rows)
