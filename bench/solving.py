"""Who wins partizan games, beside a run of ogsolve that shows the machine's pace."""

import json

from measure import Bench, BenchError, Command, note, print_table

# Each with whether Left wins moving first, as published.
POSITIONS = {
    "domineering(8, 8)": True,
    "clobber(4, 6)": False,
    "clobber(5, 5)": False,
    f'clobber_1xn("{"xo" * 26}")': True,
    "nogo(1, 24)": True,
}


def run(bench: Bench) -> None:
    work = {position: ["solve", position, "--first", "left"] for position in POSITIONS}
    rows = []
    for position, words in work.items():
        note(position)
        answer = json.loads(
            Command([bench.upstar, *words, "--threads", "1", "--json"]).output()
        )
        if answer["left"]["wins"] != POSITIONS[position]:
            raise BenchError(f"{position} has the wrong winner")
        rows.append([f"`{position}`", f"{answer['nodes']:,}"])
    print_table(["work", "nodes"], rows)
    for threads in (1, 2):
        bench.time_alone(work, threads)
