"""The functions of the calculator's language, made from the engine's table.

`_functions.pyi` gives their types. `tests/test_declarations.py` writes it from the same table.
"""

import inspect
import json
import math
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain, cycle
from typing import Any

from upstar import _engine, _files, _numbers, _table
from upstar._engine import Handle
from upstar._games import Position, Value, as_game, run, terms_of
from upstar._graphs import GraphText, spell_graph, spell_start
from upstar._heaps import Rules
from upstar._limits import Call
from upstar._misere import Classes
from upstar._picture import Picture
from upstar._reports import Prose, Report, listed
from upstar._rules import HeapGame, ImpartialGame, PartizanGame, spell_rules, unpacked
from upstar._solve import handle_of
from upstar._table import Table
from upstar._terms import Lister, Listing, is_drawn

# Where a function takes a game, text is read as one.
GAME_PARAMETERS = {"g", "h", "p", "s", "t", "base", "top", "unit"}
# These show the positions of a user's game whole, and not in parts.
LISTINGS: dict[str, Listing] = {
    **dict.fromkeys(["draw", "followers", "tree"], "unsplit"),
    "options": "one move",
}
# These can differ for two games of equal value, as can all whose names begin with `misere`.
NEED_EVERY_MOVE = {"followers", "form", "genus", "impartial", "options", "remoteness", "tame"}
NEED_EVERY_MOVE |= {"distinguish", "is_dead_ending", "is_dicot", "mate", "restive", "restless"}
# Python's own functions of these names serve as well.
LEFT_OUT = {"all", "any", "len", "max", "min", "sum"}
# How LaTeX gets the engine's name for a user's position.
LISTED_IN_LATEX = re.compile(r"\[U\+27E6\]([\d:,]*)\[U\+27E7\]")
# In an explanation only tables are indented this far.
TABLE = re.compile(r"(^ {5}.*\n)+", re.MULTILINE)

Wall = tuple[tuple[Fraction, Fraction], ...]


@dataclass(frozen=True, repr=False, slots=True)
class Thermograph(Report):
    """The corners of each wall, a value and a temperature each, upward from temperature -1."""

    left: Wall
    right: Wall
    _value: Value | None = field(default=None, compare=False)

    def _repr_svg_(self) -> str | None:
        try:
            return draw(self).svg
        except ValueError:
            return None

    def _lines(self) -> Iterable[str]:
        for name, wall in ("Left", self.left), ("Right", self.right):
            corners = (f"({_numbers.write(x)}, {_numbers.write(t)})" for x, t in wall)
            yield f"{name}: {listed(corners, ' ')}"


def as_thermograph(text: str) -> Thermograph:
    def wall(text: str) -> Wall:
        corners = re.findall(r"\((\S+), (\S+)\)", text)
        return tuple((_numbers.read(x), _numbers.read(t)) for x, t in corners)

    return Thermograph(*map(wall, text.split("R:")))


def as_fraction(value: Value) -> Fraction:
    return value._as_number()


def as_stop(stop: Value | Position) -> Fraction | Value:
    """That of a loopy game may be `on` or `off`, or have two sides."""
    return as_fraction(stop) if isinstance(stop, Value) else stop.value


def as_remoteness(moves: Value | Position) -> int | float:
    return int(moves) if isinstance(moves, Value) else math.inf


def as_values(games: list[Value | Position]) -> list[Value]:
    return [Value(game) for game in games]


def as_integer(value: Value) -> int:
    return int(value)


# In the language every number is a value.
RESULTS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["mean", "temperature"], as_fraction),
    **dict.fromkeys(["left_stop", "right_stop"], as_stop),
    # In the language a loopy value is a position.
    **dict.fromkeys(["canonical_form", "degree", "downsum", "offside", "onside", "upsum"], Value),
    **dict.fromkeys(["left_options", "right_options"], as_values),
    "remoteness": as_remoteness,
    **dict.fromkeys(["birthday", "misere_birthday", "born_by"], as_integer),
    **dict.fromkeys(["pow", "nim_product", "operations"], as_integer),
    **dict.fromkeys(["div", "mod", "xor", "mex", "nim_value", "stop_count"], as_integer),
    "orthodox": Prose,
    "thermograph": as_thermograph,
}


def converted(argument: Any, parameter: str, signature: str, lister: Lister) -> Any:
    if parameter == "rules":
        return spell_rules(argument)
    if parameter in GAME_PARAMETERS and signature.startswith(("misere_quotient", "orthodox")):
        # Text is read as a position, so that a sum of values keeps its parts.
        games = argument if isinstance(argument, list) else [argument]
        return [handle_of(game, lister) for game in games]
    if parameter in GAME_PARAMETERS:
        return lister.handle(terms_of(argument))
    if isinstance(argument, str):
        return argument
    if parameter == "xs" and isinstance(argument, Iterable):
        return [converted(item, "n", signature, lister) for item in argument]
    try:
        terms = terms_of(argument)
    except TypeError:
        raise TypeError(f"{signature} takes exact numbers or text, not {argument!r}") from None
    return lister.handle(terms)


def as_typed(arguments: tuple[Any, ...], name: str, signature: str) -> tuple[Any, ...]:
    """Python's collections as the calculator takes them."""
    match arguments:
        case [[str(), *_] as rows] if "(grid)" in signature:
            return ("|".join(rows),)
        case [[str(), *_] as rows, *rules] if "(grid, " in signature:
            return "|".join(rows), *rules
        case [graph, start] if "(graph, start)" in signature:
            text = spell_graph(graph, name)
            return text, spell_start(start, text)
        case [graph, *others] if re.search(r"\(graph[,)]", signature):
            return spell_graph(graph, name), *others
        case [rules, *heaps] if "(rules, n, …)" in signature:
            return rules, *unpacked(tuple(heaps))
    return unpacked(arguments) if "(n, …)" in signature else arguments


def generic(name: str, signature: str, parameters: list[str]) -> Callable[..., Any]:
    """The function of this name, given the parameters of its longest signature."""
    convert = RESULTS.get(name, lambda result: result)

    def function(*arguments: Any) -> Any:
        with Call() as call:
            lister = Lister(call, LISTINGS.get(name, "parts"))
            typed = as_typed(arguments, name, signature)
            match name, typed:
                case "draw", [Position() as p] if is_drawn(p._terms):
                    lister.listing = "drawn"
                case "outcome" | "misere_outcome", [Position() as p]:
                    if found := lister.on_demand(
                        p._terms, None, name != "outcome", needs_move=False
                    ):
                        return json.loads(found[0])["outcome"]
            given = zip(typed, chain(parameters, cycle(parameters[-1:])))
            handles = [converted(*pair, signature, lister) for pair in given]
            if name in NEED_EVERY_MOVE or name.startswith("misere"):
                lister.need_every_move(f"`{name}`")
            result = convert(run(name, handles, lister))
        if name == "followers" and isinstance(typed[0], Position):
            result[0] = typed[0]
        # A game on the result of `directed` or `undirected` may start on one of the user's vertices.
        if isinstance(result, str) and typed and isinstance(typed[0], GraphText):
            result = GraphText(result)
            result.names = typed[0].names
        return result

    return function


def explain(*games: Any) -> str:
    with Call() as call:
        # An explanation follows the form of a game as it is written, so this alone takes text.
        lister, own = Lister(call, "as written"), list[Handle]()
        texts = [
            game if isinstance(game, str) else lister.expression(as_game(game)._pieces, own)
            for game in games
        ]
        source = f"explain({', '.join(texts)})"
        text = lister.shown(_engine.evaluate(source, own, False, call))
    explanation = Explanation(TABLE.sub(realigned, text) if own else text)
    explanation.question = source, own, lister
    return explanation


class Explanation(Prose):
    """Text that remembers its question, so that `latex` can set it anew."""

    question: tuple[str, list[Handle], Lister]

    def __reduce__(self) -> tuple[Any, ...]:
        return Prose, (str(self),)


def latex(g: Any, /) -> str:
    if isinstance(g, Table):
        return str(g._ask("latex"))
    if not isinstance(g, Explanation):
        return BUILT_IN_LATEX(g)
    source, own, lister = g.question
    with Call() as call:

        def named(match: re.Match[str]) -> str:
            name = _engine.call("latex", [lister.shown(f"⟦{match[1]}⟧")], call)
            return str(name).replace('"', "")

        return LISTED_IN_LATEX.sub(named, _engine.evaluate(f"latex({source})", own, False, call))


def csv(table: Table, /) -> str:
    if not isinstance(table, Table):
        raise TypeError(f"csv takes a table, not {table!r}")
    return str(table._ask("csv"))


def impartial_game(f: Callable[[Any], Any], start: Any, /) -> Position:
    return ImpartialGame(f)(start)


def partizan_game(
    left: Callable[[Any], Any], right: Callable[[Any], Any], start: Any, /
) -> Position:
    if not callable(left) or not callable(right):
        raise TypeError("the rules must be two functions")
    return PartizanGame(lambda state: (left(state), right(state)))(start)


table, observed_period = _table.table, _table.observed_period


def realigned(table: re.Match[str]) -> str:
    """The engine has laid a table out before it had the names of a user's positions."""
    rows = [re.split(" {2,}", line.strip()) for line in table[0].splitlines()]
    if len(set(map(len, rows))) > 1:
        return table[0]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "".join(f"     {'  '.join(map(str.ljust, row, widths)).rstrip()}\n" for row in rows)


def heap(rules: Any, /, *heaps: Any) -> Position:
    if (
        not isinstance(rules, HeapGame)
        and callable(rules)
        and getattr(rules, "__module__", "") != "upstar"
    ):
        rules = HeapGame(rules)
    return rules(*heaps) if isinstance(rules, HeapGame) else BUILT_IN_HEAP(rules, *heaps)


def thermograph(g: Any, /) -> Thermograph:
    value = Value(g)
    return replace(BUILT_IN_THERMOGRAPH(value), _value=value)


def draw(g: Any, /) -> Picture:
    graphs = g if isinstance(g, list | tuple) else [g]
    if graphs and all(isinstance(graph, Thermograph) for graph in graphs):
        if any(graph._value is None for graph in graphs):
            raise ValueError("only a thermograph that `thermograph` gave can be drawn")
        text = ", ".join(f"thermograph(_own{number})" for number in range(len(graphs)))
        with Call() as call:
            handles = [graph._value._handle for graph in graphs]
            return Picture(*_engine.evaluate(f"draw([{text}])", handles, False, call))
    if isinstance(g, Table):
        return plot(g)
    if isinstance(g, Classes | Picture):
        return g.picture if isinstance(g, Classes) else g
    return BUILT_IN_DRAW(g)


def plot(rules: Rules | Table, n: int | None = None, /) -> Picture:
    if isinstance(rules, Table) != (n is None):
        raise TypeError("plot takes a table, or the rules of a heap game and its last heap")
    if isinstance(rules, Table):
        return rules._ask("plot")  # type: ignore[no-any-return]
    if not isinstance(rules, HeapGame):
        return BUILT_IN_PLOT(rules, n)
    with Call() as call:
        return Picture(*_engine.plot(rules.options, _numbers.count(n, "n"), call))


def read(file: str | os.PathLike[str], /) -> str:
    text = _files.read_text(file)
    # An empty board or graph is worth 0, but an empty file is far likelier to be an accident.
    if not text.strip():
        raise ValueError(
            f'{os.fspath(file)} is empty\nhelp: for a game with no cells or vertices, write `""`'
        )
    return text


def define(name: str, signature: str, summary: str, example: tuple[str, str]) -> Any:
    ways = [way.split(", ") for way in re.findall(r"\((.*?)\)", signature)]
    parameters = [word for word in max(ways, key=len) if word != "…"]
    function: Any = globals().get(name) or generic(name, signature, parameters)
    function.__name__ = function.__qualname__ = name
    function.__doc__ = (
        f"{signature}\n\n{summary}\n\nIn the calculator, `{example[0]}` is `{example[1]}`."
    )
    if len(ways) == 1 and ways[0] == parameters:
        only = inspect.Parameter.POSITIONAL_ONLY
        function.__signature__ = inspect.Signature(
            [inspect.Parameter(parameter, only) for parameter in parameters]
        )
    return function


BUILT_IN_HEAP: Callable[..., Position] = generic("heap", "heap(rules, n, …)", ["rules", "n"])
BUILT_IN_DRAW: Callable[..., Picture] = generic("draw", "draw(g)", ["g"])
BUILT_IN_LATEX: Callable[..., str] = generic("latex", "latex(g)", ["g"])
BUILT_IN_PLOT: Callable[..., Picture] = generic("plot", "plot(rules, n)", ["rules", "n"])
BUILT_IN_THERMOGRAPH: Callable[..., Thermograph] = generic("thermograph", "thermograph(g)", ["g"])
FUNCTIONS = {row[0]: define(*row[:4]) for row in _engine.functions() if row[0] not in LEFT_OUT}

globals().update(FUNCTIONS)
__all__ = ["Thermograph"]
__all__.extend(FUNCTIONS)
