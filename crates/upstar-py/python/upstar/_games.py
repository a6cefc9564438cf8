"""Values and positions."""

import html
import importlib
import numbers
import operator
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self, TypeAlias, overload

from upstar import _engine, _numbers
from upstar._engine import Handle
from upstar._limits import Call
from upstar._picture import Picture
from upstar._terms import Lister, Own, Pieces, Terms, added, display, is_drawn, negated

PICKLE_FORMAT = 1
# A result prints even after the time is up, if that takes no longer than this.
PRINTING_SECONDS = 0.5
MOST_COPIES = 100_000

Number: TypeAlias = int | Fraction
Operand: TypeAlias = "Value | Position | Number"
Game: TypeAlias = "Value | Position | Number | str"


class Comparable:
    """What values and positions share. Games are only partly ordered.

    A game is made from its terms, or else from the pieces of its text, as when it is unpickled.
    The other of the two is found when it is first needed.
    """

    __slots__ = ("_known_pieces", "_known_terms")
    # Makes a NumPy integer leave `n * g` and `n + g` to the game.
    __array_priority__ = 1000

    _known_terms: Terms | None
    _known_pieces: Pieces | None

    @classmethod
    def _of(cls, terms: Terms | None = None, *, pieces: Pieces | None = None) -> Self:
        game = object.__new__(cls)
        game._known_terms, game._known_pieces = terms, pieces
        return game

    @property
    def _terms(self) -> Terms:
        if self._known_terms is None:
            with Call(least_seconds=PRINTING_SECONDS) as call:
                lister, games = Lister(call, "no moves"), list[Handle]()
                text = lister.expression(self._pieces, games)
                # A form that is a Nim heap prints as one, and would read back as a plain position.
                if isinstance(self, Form) and text.startswith("nim("):
                    text = f"misere_form({text})"
                handle = _engine.evaluate(text, games, type(self) is Position, call)
                self._known_terms = lister.terms(handle)
        return self._known_terms

    @property
    def _pieces(self) -> Pieces:
        if self._known_pieces is None:
            with Call(least_seconds=PRINTING_SECONDS) as call:
                lister = Lister(call, "no moves")
                self._known_pieces = lister.pieces(_engine.spell(lister.handle(self._terms), call))
        return self._known_pieces

    @property
    def _handle(self) -> Handle:
        """That of a value or a form, which holds none of a user's positions."""
        [handle] = self._terms
        assert isinstance(handle, Handle)
        return handle

    def __repr__(self) -> str:
        return display(self._pieces)

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        if any(isinstance(term, Handle) and term.is_defined for term in self._known_terms or ()):
            raise TypeError(f"{self!r} needs functions of the language, which a pickle cannot hold")
        kind = next(name for name, cls in KINDS.items() if isinstance(self, cls))
        pieces = [
            piece if isinstance(piece, str) else (piece.game, piece.parts) for piece in self._pieces
        ]
        return _restore, (PICKLE_FORMAT, kind, pieces)

    def __pos__(self) -> Self:
        return self

    def __lt__(self, other: "Operand | float") -> bool:
        return self._is(operator.lt, other)

    def __le__(self, other: "Operand | float") -> bool:
        return self._is(operator.le, other)

    def __gt__(self, other: "Operand | float") -> bool:
        return self._is(operator.gt, other)

    def __ge__(self, other: "Operand | float") -> bool:
        return self._is(operator.ge, other)

    def _is(self, holds: Callable[[Any, Any], bool], other: object) -> bool:
        number = _numbers.real(other)
        if number is not None and not _numbers.is_dyadic(number):
            # Such a number is no game's stop, so the stops decide.
            stop = function("left_stop" if holds(0, 1) else "right_stop", self)
            if not isinstance(stop, Value):
                raise TypeError("a loopy game with no finite stop is compared only with games")
            return holds(stop.number, number)
        if number is None and not isinstance(other, Comparable):
            return NotImplemented  # type: ignore[no-any-return]
        order = self._order(other if number is None else number)
        return order is not None and holds(order, 0)

    def _order(self, other: Any) -> int | None:
        with Call() as call:
            lister = Lister(call)
            return _engine.compare(lister.handle(self._terms), lister.handle(terms_of(other)), call)

    def confused_with(self, other: Game) -> bool:
        """Whether whoever starts wins the difference: `<>` in the calculator."""
        return self._order(other) is None

    def options(self, player: str) -> list[Self]:
        """The games to which the player, "left" or "right", can move, each once."""
        return self._function("options", player)  # type: ignore[no-any-return]

    def followers(self) -> list[Self]:
        """This game, and then all that any moves lead to, each once."""
        return self._function("followers")  # type: ignore[no-any-return]

    def _function(self, name: str, *arguments: Any) -> Any:
        # That module imports this one.
        return getattr(importlib.import_module("upstar._functions"), name)(self, *arguments)


class Value(Comparable):
    """A game under normal play, in canonical form. It may be loopy, as `Value("over")` is.

    `Value("{2|0}")` reads the notation of the books, `Value(x)` is the value of a number
    or a position, and `Value(left, right)` is that of the game with these options.

    It adds, subtracts, compares and hashes with other values, `int` and `Fraction`, and
    `n * g` is the sum of `n` copies.

    >>> Value("{2|0}") + Value([2], [0])
    2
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
        if len(arguments) != 2 or any(isinstance(side, str) for side in arguments):
            raise TypeError("Value takes one game, or lists of Left's and Right's options")
        sides = [list(side) for side in arguments]
        with Call() as call:
            lister = Lister(call)
            left, right = [[lister.handle(terms_of(game)) for game in side] for side in sides]
            return Value._of((_engine.form(left, right, call),))

    @property
    def number(self) -> Fraction | None:
        """The number that this is, if it is one."""
        if (number := self._handle.number) is None:
            return None
        return Fraction(int.from_bytes(number[0], "little", signed=True), 1 << number[1])

    @property
    def nimber(self) -> int | None:
        """The `n` for which this is `*n`, if there is one."""
        star = self._handle.nimber
        return None if star is None else int.from_bytes(star, "little")

    def _repr_latex_(self) -> str:
        with Call() as call:
            return f"${_engine.latex(self._handle, call)}$"

    # Sage's `latex` and `show` ask by this name.
    def _latex_(self) -> str:
        return self._repr_latex_()[1:-1]

    def _as_number(self) -> Fraction:
        if (number := self.number) is None:
            raise ValueError(f"{self} is not a number")
        return number

    def __int__(self) -> int:
        return int(self._as_number())

    def __float__(self) -> float:
        return float(self._as_number())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            # Equal loopy games may have different forms.
            if self._handle.kind == other._handle.kind == "position":
                return self._order(other) == 0
            return self._handle.equals(other._handle)
        number = _numbers.real(other)
        return NotImplemented if number is None else self.number == number

    def __hash__(self) -> int:
        number = self.number
        return hash(self._handle.digest() if number is None else number)

    def __bool__(self) -> bool:
        return self.nimber != 0

    def __neg__(self) -> "Value":
        return value_of(negated(self._terms))

    def __add__(self, other: "Value | Number") -> "Value":
        return self._with_term(other, is_negative=False)

    __radd__ = __add__

    def __sub__(self, other: "Value | Number") -> "Value":
        return self._with_term(other, is_negative=True)

    def __and__(self, offside: "Value | Number") -> "Value":
        if not isinstance(offside, Value | numbers.Rational):
            return NotImplemented
        with Call() as call:
            sides = [self._handle, Value(offside)._handle]
            return Value(
                convert(_engine.evaluate("_own0 & _own1", sides, False, call), Lister(call))
            )

    def __rsub__(self, other: Number) -> "Value":
        return (-self)._with_term(other, is_negative=False)

    def _with_term(self, term: object, *, is_negative: bool) -> "Value":
        if not isinstance(term, Comparable | numbers.Rational):
            return NotImplemented  # type: ignore[no-any-return]
        terms = added(self._terms, negated(terms_of(term)) if is_negative else terms_of(term))
        return Position._of(terms) if isinstance(term, Position) else value_of(terms)  # type: ignore[return-value]

    def __mul__(self, copies: int) -> "Value":
        if not is_integer(copies):
            return NotImplemented
        return Value(function("times", copies, self))

    __rmul__ = __mul__


class Position(Comparable):
    """A position of some game, or a sum of them. It keeps its moves, and prints as written.

    Functions such as `nim` and `domineering` make one, and so does calling your own game.
    Sums, multiples and negatives stay positions. `==` and `hash` go by how it is written,
    and search nothing. For equality under normal play compare each `value`, as `<` does.

    >>> p = nim(2) + nim(2)
    >>> p, p.value
    (nim(2) + nim(2), 0)
    """

    __slots__ = ("_value",)

    _value: Value

    def __new__(cls, *_: Any) -> Self:
        raise TypeError("a game makes its positions, as in `nim(3, 4)` or `evaluate('nim(3, 4)')`")

    @property
    def value(self) -> Value:
        """The canonical form under normal play. It is computed when first asked for."""
        if not hasattr(self, "_value"):
            self._value = value_of(self._terms)
        return self._value

    @property
    def state(self) -> Any:
        """The object for which your own game gave this position; for a `HeapGame`, the heaps."""
        match self._terms:
            case [Own(game, parts, False, False)]:
                return game._state(parts)
        raise AttributeError(f"{self!r} is not a single position of your own game")

    def _repr_svg_(self) -> str | None:
        if not is_drawn(self._terms):
            return None
        with Call() as call:
            return _engine.illustrate(Lister(call, "drawn").handle(self._terms), call)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value | numbers.Real):
            raise TypeError("a position is not a value or a number: compare its `.value`")
        if not isinstance(other, Position) or isinstance(other, Form):
            return NotImplemented
        return self._pieces == other._pieces

    def __hash__(self) -> int:
        return hash(("position", self._pieces))

    def __bool__(self) -> bool:
        raise TypeError("a position is neither true nor false: test its `.value` or its `outcome`")

    def __neg__(self) -> "Position":
        return Position._of(negated(self._terms))

    def __add__(self, other: Operand) -> "Position":
        return self._with_term(other, lambda terms: added(self._terms, terms))

    def __radd__(self, other: Value | Number) -> "Position":
        return self._with_term(other, lambda terms: added(terms, self._terms))

    def __sub__(self, other: Operand) -> "Position":
        return self._with_term(other, lambda terms: added(self._terms, negated(terms)))

    def __rsub__(self, other: Value | Number) -> "Position":
        return (-self).__radd__(other)

    def _with_term(self, term: object, add: Callable[[Terms], Terms]) -> "Position":
        if not isinstance(term, Comparable | numbers.Rational):
            return NotImplemented  # type: ignore[no-any-return]
        return self if is_zero(term) else Position._of(add(terms_of(term)))

    def __mul__(self, copies: int) -> "Position":
        if not is_integer(copies):
            return NotImplemented
        if abs(count := int(copies)) > MOST_COPIES:
            raise ValueError(
                f"a position takes at most {MOST_COPIES:,} copies: multiply its `.value`"
            )
        if count == 0:
            return function("nim", 0)  # type: ignore[no-any-return]
        terms = (negated(self._terms) if count < 0 else self._terms) * abs(count)
        handles = [term for term in terms if isinstance(term, Handle)]
        return Position._of((Handle.sum(handles),) if len(handles) == len(terms) else terms)

    __rmul__ = __mul__


class Form(Position):
    """An impartial position given by its options. `==` is equality under misère play."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Form):
            with Call() as call:
                return _engine.are_misere_equal(self._handle, other._handle, call)
        if isinstance(other, Comparable | numbers.Real):
            raise TypeError("a misère form is compared only with another, from `misere_form`")
        return NotImplemented

    def __hash__(self) -> int:
        return hash(("form", self.value))


KINDS: dict[str, type[Comparable]] = {"value": Value, "form": Form, "position": Position}


def check_format(version: int) -> None:
    if version != PICKLE_FORMAT:
        raise ValueError(f"this was pickled by a later upstar, in format {version}")


def _restore(version: int, *content: Any) -> Comparable:
    """Pickles name this as `upstar._restore`, so it must stay there."""
    check_format(version)
    kind, pieces = content
    pieces = (
        with_lone_vertices(piece) if isinstance(piece, str) else Own(*piece) for piece in pieces
    )
    return KINDS[kind]._of(pieces=tuple(pieces))


def with_lone_vertices(text: str) -> str:
    """A stored graph of one word is one vertex, even if that word would now be read as graph6."""

    def respell(found: re.Match[str]) -> str:
        return found[1] + repr(evaluate(f'col("{found[2]},")')).removeprefix("col(")[:-1]

    return re.sub(r'\b((?:col|snort|\w+_kayles|geography|game_graph)\()"(\w+)"', respell, text)


def is_integer(number: object) -> bool:
    return isinstance(number, numbers.Integral)


def is_zero(term: object) -> bool:
    """`sum` starts from 0, which as a value would bar the sum from misère play."""
    return is_integer(term) and term == 0


def evaluate(expression: str, /) -> Any:
    """The result of an expression in the calculator's language. A position stays a position.

    >>> evaluate("g = {2|0}; g + g + nim(3)")
    {2|0} + {2|0} + nim(3)
    """
    if not isinstance(expression, str):
        raise TypeError(f"an expression is text, not {expression!r}")
    with Call() as call:
        return convert(_engine.evaluate(expression, [], False, call), Lister(call))


def function(name: str, *games: Any) -> Any:
    """The result of a function of the language that takes only games and numbers."""
    with Call() as call:
        lister = Lister(call)
        return run(name, [lister.handle(terms_of(game)) for game in games], lister)


def run(name: str, arguments: list[Any], lister: Lister) -> Any:
    result = convert(_engine.call(name, arguments, lister.call), lister)
    # Only a picture tells which of a user's positions it shows. With their names, it is made again.
    is_stale = isinstance(result, Picture) and lister.name(result.svg)
    return run(name, arguments, lister) if is_stale else result


def convert(result: Any, lister: Lister) -> Any:
    match result:
        case Handle(kind=kind):
            return KINDS[kind]._of(lister.terms(result) if kind == "position" else (result,))
        case list():
            return [convert(item, lister) for item in result]
        case (description, svg, tikz):
            shown = lister.shown(description)
            return Picture(
                shown, svg.replace(f'"{description}"', f'"{html.escape(shown)}"', 1), tikz
            )
        case str():
            return lister.shown(result)
    return result


def value_of(terms: Terms) -> Value:
    with Call() as call:
        # Tables of such positions are common, and the engine would take longer than the rules.
        own = terms[0]
        if (
            len(terms) == 1
            and type(own) is Own
            and len(own.parts) == 1
            and not own.game._is_partizan
        ):
            star = own.game._graph.nimber(own.parts[0], own.game._moves, call)
            if star is not None:
                return nimber_value(star)
        return Value._of((_engine.value(Lister(call).handle(terms), call),))


@lru_cache(maxsize=1 << 12)
def nimber_value(star: int) -> Value:
    with Call(least_seconds=PRINTING_SECONDS) as call:
        return Value._of((_engine.evaluate(f"*{star}", [], False, call),))


def as_game(game: Any) -> Value | Position:
    result = evaluate(game) if isinstance(game, str) else game
    if isinstance(result, Value | Position):
        return result
    if isinstance(game, str):
        raise TypeError(f"{game!r} is not a game")
    return Value._of(terms_of(game))


def terms_of(game: Any) -> Terms:
    if isinstance(game, Value | Position | str):
        return as_game(game)._terms
    number = _numbers.exact(game)
    if number is None and isinstance(game, float) and game.is_integer():
        number = Fraction(_numbers.whole(game, "a number"))
    if number is None:
        raise TypeError(f"a value, a position, an int or a Fraction is needed, not {game!r}")
    if not _numbers.is_dyadic(number):
        raise ValueError(
            f"{_numbers.write(number)} is no short game: its denominator is not a power of two"
        )
    numerator = number.numerator.to_bytes(
        number.numerator.bit_length() // 8 + 1, "little", signed=True
    )
    return (Handle.of_number(numerator, number.denominator.bit_length() - 1),)
