"""The values of loopy games, with no peer beside them."""

from measure import Bench


def fox_and_geese(rows: int) -> str:
    """The geese start on the top row, and the fox near the middle of the bottom one."""
    bottom = "....o..." if rows % 2 == 0 else "...o...."
    return f'fox_and_geese("{"|".join([".x.x.x.x", *["." * 8] * (rows - 2), bottom])}")'


def run(bench: Bench) -> None:
    work = {f"Fox and Geese, {rows} rows": fox_and_geese(rows) for rows in (8, 9, 12)}
    for strip in "tttt....ffff", "tt.f.t..ft.f.f":
        work[f"Backsliding Toads, {strip}"] = f'backsliding_toads("{strip}")'
    bench.time_alone({name: ["eval", text] for name, text in work.items()})
