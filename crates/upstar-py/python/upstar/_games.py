"""Values and positions."""

import json
import math
import numbers
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Self, TypeAlias, overload

from upstar import _engine, _numbers
from upstar._limits import Call
from upstar._source import Listing, Own, Pieces, Source, display

PICKLE_FORMAT = 1
NUMBER = re.compile(r"-?\d+(/\d+)?")
NIMBER = re.compile(r"0|\*(\d*)")

Number: TypeAlias = int | Fraction
Operand: TypeAlias = "Value | Position | Number"
Game: TypeAlias = "Value | Position | Number | str"


class Comparable:
    """What values and positions share. Games are only partly ordered."""

    __slots__ = ("_pieces",)
    # Makes a NumPy integer leave `n * g` and `n + g` to the game.
    __array_priority__ = 1000

    _pieces: Pieces

    @classmethod
    def _of(cls, pieces: Pieces) -> Self:
        game = object.__new__(cls)
        game._pieces = pieces
        return game

    def __repr__(self) -> str:
        return display(self._pieces)

    def __pos__(self) -> Self:
        return self

    def __lt__(self, other: Operand) -> bool:
        return operate("({}) < ({})", self, other)  # type: ignore[no-any-return]

    def __le__(self, other: Operand) -> bool:
        return operate("({}) <= ({})", self, other)  # type: ignore[no-any-return]

    def __gt__(self, other: Operand) -> bool:
        return operate("({}) > ({})", self, other)  # type: ignore[no-any-return]

    def __ge__(self, other: Operand) -> bool:
        return operate("({}) >= ({})", self, other)  # type: ignore[no-any-return]

    def confused_with(self, other: Game) -> bool:
        """Whether whoever starts wins the difference: `<>` in the calculator."""
        return bool(ask("({}) <> ({})", self, other))


class Value(Comparable):
    """A game under normal play, in canonical form.

    `Value("{2|0}")` reads the notation of the books, `Value(x)` is the value of a number
    or a position, and `Value(left, right)` is that of the game with these options.

    It adds, subtracts, compares and hashes with other values, `int` and `Fraction`, and
    `n * g` is the sum of `n` copies.
    """

    __slots__ = ()

    @overload
    def __new__(cls, game: Game, /) -> "Value": ...
    @overload
    def __new__(cls, left: Iterable[Game], right: Iterable[Game], /) -> "Value": ...
    def __new__(cls, *arguments: Any) -> "Value":  # noqa: PYI034
        if len(arguments) == 1:
            game = as_game(arguments[0])
            return game.value if isinstance(game, Position) else game
        if len(arguments) != 2 or any(isinstance(it, str) for it in arguments):
            raise TypeError("Value takes one game, or lists of Left's and Right's options")
        sides = [list(side) for side in arguments]
        template = "|".join(",".join(["{}"] * len(side)) for side in sides)
        value: Value = ask("{{" + template + "}}", *sides[0], *sides[1])
        return value

    @property
    def number(self) -> Fraction | None:
        """The number that this is, if it is one."""
        text = repr(self)
        return _numbers.read(text) if NUMBER.fullmatch(text) else None

    @property
    def nimber(self) -> int | None:
        """The `n` for which this is `*n`, if there is one."""
        match = NIMBER.fullmatch(repr(self))
        return match and (0 if match[1] is None else _numbers.read_integer(match[1] or "1"))

    def _repr_latex_(self) -> str:
        with Call() as call:
            return f"${_engine.latex(repr(self), call)}$"

    # Sage's `latex` and `show` ask by this name.
    def _latex_(self) -> str:
        return self._repr_latex_()[1:-1]

    def __reduce__(self) -> tuple[Any, ...]:
        return Value, (repr(self),)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._pieces == other._pieces
        if isinstance(other, float):
            return math.isfinite(other) and self.number == Fraction(other)
        number = _numbers.exact(other)
        return NotImplemented if number is None else self.number == number

    def __hash__(self) -> int:
        number = self.number
        return hash(self._pieces if number is None else number)

    def __bool__(self) -> bool:
        return self._pieces != ("0",)

    def __neg__(self) -> "Value":
        return ask("-({})", self)  # type: ignore[no-any-return]

    def __add__(self, other: "Value | Number") -> "Value":
        return operate("({}) + ({})", self, other)  # type: ignore[no-any-return]

    def __radd__(self, other: Number) -> "Value":
        return operate("({}) + ({})", other, self)  # type: ignore[no-any-return]

    def __sub__(self, other: "Value | Number") -> "Value":
        return operate("({}) - ({})", self, other)  # type: ignore[no-any-return]

    def __rsub__(self, other: Number) -> "Value":
        return operate("({}) - ({})", other, self)  # type: ignore[no-any-return]

    def __mul__(self, copies: int) -> "Value":
        return times(copies, self)  # type: ignore[no-any-return]

    __rmul__ = __mul__


class Position(Comparable):
    """A position of some game, or a sum of them. It keeps its moves, and prints as written.

    Functions such as `nim` and `domineering` make one, and so does calling your own game.
    Sums and negatives stay positions. Comparison and hashing go by the `value`, so
    `nim(2, 2) == 0` though the two differ under misère play.
    """

    __slots__ = ("_value",)

    _value: Value

    def __new__(cls, *_: Any) -> Self:
        raise TypeError("a game makes its positions, as in `nim(3, 4)` or `evaluate('nim(3, 4)')`")

    @property
    def value(self) -> Value:
        """The canonical form under normal play. It is computed when first asked for."""
        if not hasattr(self, "_value"):
            with Call() as call:
                source = Source(call)
                source.text = source.write(self._pieces)
                self._value = Value._of((_engine.value(source, call),))
        return self._value

    @property
    def state(self) -> Any:
        """The object for which your own game gave this position; for a `HeapGame`, the heaps."""
        match self._pieces:
            case [Own(game, parts)]:
                return game._state(parts)
        raise AttributeError(f"{self!r} is not a single position of your own game")

    def _key(self) -> object:
        """What equality goes by. Hex, and a game with cycles, have no value."""
        is_own = any(isinstance(piece, Own) for piece in self._pieces)
        try:
            return self.value
        except ValueError:
            if is_own:
                raise
            return self._pieces

    def __reduce__(self) -> tuple[Any, ...]:
        pieces = [it if isinstance(it, str) else tuple(it) for it in self._pieces]
        return restore, (PICKLE_FORMAT, isinstance(self, Form), pieces)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Form) or not isinstance(other, Comparable | numbers.Real):
            return NotImplemented
        if isinstance(other, Position):
            return self is other or self._key() == other._key()
        return self._key() == other

    def __hash__(self) -> int:
        return hash(self._key())

    def __neg__(self) -> "Position":
        return ask("-({})", self, listing="no moves")  # type: ignore[no-any-return]

    def __add__(self, other: Operand) -> "Position":
        return operate("({}) + ({})", self, other, "no moves")  # type: ignore[no-any-return]

    def __radd__(self, other: Value | Number) -> "Position":
        # `sum` starts from 0, which as a value would bar the sum from misère play.
        if isinstance(other, int) and other == 0:
            return self
        return operate("({}) + ({})", other, self, "no moves")  # type: ignore[no-any-return]

    def __sub__(self, other: Operand) -> "Position":
        return operate("({}) - ({})", self, other, "no moves")  # type: ignore[no-any-return]

    def __rsub__(self, other: Value | Number) -> "Position":
        return operate("({}) - ({})", other, self, "no moves")  # type: ignore[no-any-return]

    def __mul__(self, copies: int) -> "Position | Value":
        return times(copies, self)  # type: ignore[no-any-return]

    __rmul__ = __mul__


class Form(Position):
    """An impartial position given by its options. `==` is equality under misère play."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return operate("({}) == ({})", self, other)  # type: ignore[no-any-return]

    def __hash__(self) -> int:
        return hash(("form", self.value))


def restore(version: int, is_form: bool, pieces: list[Any]) -> Position:
    """Pickles name this function, so it must stay here."""
    if version != PICKLE_FORMAT:
        raise ValueError(f"this position was pickled by a later upstar, in format {version}")
    kind = Form if is_form else Position
    return kind._of(tuple(it if isinstance(it, str) else Own(*it) for it in pieces))


def evaluate(expression: str, /) -> Any:
    """The result of an expression in the calculator's language. A position stays a position.

    >>> evaluate("g = {2|0}; g + g + nim(3)")
    {2|0} + {2|0} + nim(3)
    """
    if not isinstance(expression, str):
        raise TypeError(f"an expression is text, not {expression!r}")
    with Call() as call:
        source = Source(call)
        source.text, source.is_typed = expression, True
        return run(source)


def run(source: Source) -> Any:
    return convert(json.loads(_engine.evaluate(source, source.call)), source)


def convert(output: dict[str, Any] | None, source: Source) -> Any:
    if output is None:
        return None
    [(kind, content)] = output.items()
    match kind:
        case "value":
            return Value._of((content,))
        case "position":
            return Position._of(source.read(content))
        case "form":
            return Form._of((content,))
        case "list":
            return [convert(item, source) for item in content]
        case "text":
            return display(source.read(content))
    return content


def as_game(game: Any) -> Value | Position:
    if isinstance(game, Value | Position):
        return game
    result = evaluate(game) if isinstance(game, str) else ask("{}", game)
    if not isinstance(result, Value | Position):
        raise TypeError(f"{game!r} is not a game")
    return result


def pieces_of(game: Any) -> Pieces:
    if isinstance(game, str):
        game = as_game(game)
    # A form that is a Nim heap prints as one, and would read back as a plain position.
    if isinstance(game, Form) and repr(game).startswith("nim("):
        return (f"misere_form({game})",)
    if isinstance(game, Value | Position):
        return game._pieces
    number = _numbers.exact(game)
    if number is None and isinstance(game, float) and game.is_integer():
        number = Fraction(_numbers.whole(game, "a number"))
    if number is None:
        raise TypeError(f"a value, a position, an int or a Fraction is needed, not {game!r}")
    return (_numbers.write(number),)


def ask(template: str, *games: Any, listing: Listing = "parts") -> Any:
    """The result of an expression that has a `{}` for each game."""
    with Call() as call:
        source = Source(call, listing)
        source.text = template.format(*(source.write(pieces_of(it)) for it in games))
        return run(source)


def operate(template: str, left: object, right: object, listing: Listing = "parts") -> Any:
    for operand in left, right:
        if not isinstance(operand, Comparable | numbers.Rational):
            return NotImplemented
    return ask(template, left, right, listing=listing)


def times(copies: object, game: Comparable) -> Any:
    is_integer = isinstance(copies, numbers.Integral)
    return ask("times({}, {})", copies, game) if is_integer else NotImplemented
