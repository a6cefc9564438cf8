"""`_functions.pyi` is made from the engine's table. `UPDATE_DOCS=1 pytest` rewrites it."""

import os
import re
from pathlib import Path

from upstar import _engine, _functions

STUBS = Path(__file__).parents[1] / "python/upstar/_functions.pyi"
HEAD = """\
# Written by tests/test_declarations.py, from the engine's table of functions.
import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, overload

from upstar._games import Form, Game, Number, Position, Value
from upstar._graphs import Graph
from upstar._heaps import Rules
from upstar._misere import Classes
from upstar._picture import Picture
from upstar._table import ObservedPeriods, Table

@dataclass(frozen=True)
class Thermograph:
    left: tuple[tuple[Fraction, Fraction], ...]
    right: tuple[tuple[Fraction, Fraction], ...]
"""

# By the parameter's name, or by the function's and the parameter's. Any other is an `int`.
PARAMETERS = {
    "Callable[..., Any]": "f partizan_game.left partizan_game.right",
    "Iterable[Any]": "xs ys",
    "Table": "table",
    "Game | Table": "latex.g",
    "Rules | Callable[[int], Any]": "heap.rules",
    "Game": "g h p s t base top unit",
    "Game | Thermograph | list[Thermograph] | Classes | Picture | Table": "draw.g",
    "Game | Sequence[Game]": "misere_quotient.p orthodox.p",
    "Graph": "graph",
    "Hashable": "start",
    "Number": "x y",
    "Number | str": "dyadic_rational.x",
    "Position | int | str": "form.p",
    "Rules": "rules",
    "int | Iterable[int]": "nim.n kayles.n dawson.n heap.n",
    "int | str": "integer_game.n nimber.n",
    "str": "both left lengths player right row rule stalk strip text universe",
    "str | Sequence[str]": "grid",
    "str | os.PathLike[str]": "file",
}
# By the function's name, or by the last word of its topic. Any other gives a `Value`.
RESULTS = {
    "Form": "form mate",
    "Form | Any": "misere_form",
    "list[Form]": "misere_parts",
    "list[Position]": "forms_born_by",
    "Form | Position": "distinguish",
    "Fraction": "mean temperature",
    "Fraction | Any": "left_stop right_stop",
    "Value | str": "smith_value",
    "int | float": "remoteness",
    "Picture": "Pictures",
    "Position": "games impartial literal",
    "Position | Value": "times",
    "Thermograph": "thermograph",
    "ObservedPeriods": "observed_period",
    "Table": "table",
    "bool": "tame is misere_geq restive restless",
    "int": "birthday born_by div mex misere_birthday mod nim_product nim_value operations pow stop_count xor",
    "list[Value]": "incentives left_options right_options values_born_by",
    "list[Value | Position]": "followers options",
    "str": "Graphs csv empty_grid explain genus latex misere_outcome misere_quotient orthodox outcome read repeat uptimal",
}
# More exact than the table can say. Each comes before the function's other signatures.
NARROWER = {"times": ["def times(n: int, g: Value | Number, /) -> Value: ..."]}


def look_up(table, keys, default):
    return next((kind for key in keys for kind in table if key in table[kind].split()), default)


def stub(name, way, result):
    names = [it for it in way.split(", ") if it != "…"]
    typed = [f"{it}: {look_up(PARAMETERS, [f'{name}.{it}', it], 'int')}" for it in names]
    repeated = [f"*{typed.pop()}"] if way.endswith("…") else []
    parameters = ", ".join([*typed, *["/"] * bool(typed), *repeated])
    line = f"def {name}({parameters}) -> {result}: ..."
    # A long line is broken as ruff would break it.
    return line if len(line) <= 100 else f"def {name}(\n    {parameters}\n) -> {result}: ..."


def lines():
    heading = None
    for name, signature, _, _, topic in _engine.functions():
        if name in _functions.LEFT_OUT:
            continue
        if heading != (heading := topic):
            yield f"\n# {topic}"
        result = look_up(RESULTS, [name, topic.split()[-1], "is" * name.startswith("is_")], "Value")
        ways = re.findall(r"\((.*?)\)", signature)
        stubs = NARROWER.get(name, []) + [stub(name, way, result) for way in ways]
        for line in stubs:
            yield f"@overload\n{line}" if len(stubs) > 1 else line


def test_the_stubs_are_made_from_the_table():
    text = HEAD + "\n".join(lines()) + "\n"
    if os.environ.get("UPDATE_DOCS"):
        STUBS.write_text(text, "utf-8")
    assert STUBS.read_text("utf-8") == text, "set UPDATE_DOCS=1"
