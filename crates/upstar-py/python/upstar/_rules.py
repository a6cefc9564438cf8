"""Games whose rules are Python functions."""

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from upstar import _engine, _numbers
from upstar._engine import Handle
from upstar._games import PICKLE_FORMAT, Comparable, Position, Value, check_format
from upstar._given import Given, adopt
from upstar._limits import Call
from upstar._terms import Listing, Own

P = TypeVar("P", bound=Hashable)
Options = Iterable[P | Value | Position]

Look = Callable[[P], str | Sequence[str] | Position]

NAMED_RULES = {"nim", "kayles", "dawson"}


class Moves(NamedTuple):
    """A user's functions, as the engine reads them."""

    options: Callable[[Any], Any]
    split: Callable[[Any], Any] | None
    has_heaps: bool
    # Takes a value or a position, and gives its parts: states, or wrapped games.
    adopt: Callable[[Any], tuple[Hashable, ...]]
    game_class: type = Comparable
    given_class: type = Given


class OwnGame:
    """What the three kinds of game share: their functions, and the positions listed so far."""

    _has_heaps = False
    _is_partizan = False

    def __init__(
        self,
        options: Callable[[Any], Any],
        split: Callable[[Any], Any] | None = None,
        draw: Look[Any] | None = None,
    ) -> None:
        for function in options, *(extra for extra in (split, draw) if extra is not None):
            if not callable(function):
                raise TypeError(f"the rules must be a function, not {function!r}")
        self._options, self._split, self._draw = options, split, draw
        self._moves = Moves(options, split, self._has_heaps, partial(adopt, self))
        self.__doc__ = getattr(options, "__doc__", None)
        self._graph = _engine.Graph(self._is_partizan)
        self._unsplit = self._graph if split is None else _engine.Graph(self._is_partizan)

    @property
    def options(self) -> Callable[[Any], Any]:
        """Your function. It cannot be replaced, since the game remembers what it gave."""
        return self._options

    @property
    def split(self) -> Callable[[Any], Any] | None:
        """Your function that gives a position's parts, if there is one."""
        return self._split

    def _key(self) -> tuple[Any, ...]:
        return type(self), id(self._options), id(self._split)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, OwnGame) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    @property
    def _name(self) -> str:
        name: str = getattr(self.options, "__name__", "")
        return name if name.isidentifier() else "game"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._name})"

    def __getstate__(self) -> tuple[Any, ...]:
        # Pickle finds a function by its name, which a decorator has given to the game.
        module = sys.modules.get(getattr(self.options, "__module__", ""))
        if getattr(module, getattr(self.options, "__qualname__", ""), None) is self:
            self.options.__qualname__ += ".options"
        return PICKLE_FORMAT, self.options, self._split, *filter(None, [self._draw])

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_format(state[0])
        OwnGame.__init__(self, *state[1:])

    def _position(self, state: tuple[Hashable, ...]) -> Position:
        if not state:
            raise TypeError(f"give {self._name} a state, as in {self._name}(5)")
        position = state[0] if len(state) == 1 else state
        try:
            hash(position)
        except TypeError as error:
            wanted = "hashable, as tuples and frozensets are"
            raise TypeError(f"a position must be {wanted}, not {position!r}") from error
        return Position._of((Own(self, (position,)),))

    def _reader(self, listing: Listing) -> tuple[_engine.Graph, Moves]:
        """The list that this kind of listing goes into, and the functions that fill it."""
        if listing in ("no moves", "drawn"):
            return _engine.Graph(self._is_partizan), self._moves
        if listing in ("unsplit", "one move"):
            return self._unsplit, self._moves._replace(split=None)
        return self._graph, self._moves

    def _numbered(
        self, parts: tuple[Hashable, ...], graph: _engine.Graph, listing: Listing
    ) -> list[int]:
        as_written = listing == "as written" and self._split is not None
        return [graph.number(part, as_written) for part in parts]

    def _look(self, parts: tuple[Hashable, ...], call: Call) -> Handle | None:
        """The built-in position that a state is drawn as, if the game says."""
        if self._draw is None or len(parts) != 1 or isinstance(parts[0], Given):
            return None
        look = self._draw(parts[0])
        if isinstance(look, Position) and isinstance(look._terms[0], Handle):
            return look._terms[0]
        if not isinstance(look, Sequence) or not all(isinstance(row, str) for row in look):
            raise TypeError(
                f"`draw` must give rows of letters or a built-in position, not {look!r}"
            )
        rows = look if isinstance(look, str) else "|".join(look)
        return _engine.call("pattern_game", [rows, ""], call)  # type: ignore[no-any-return]

    def _spell(self, parts: tuple[Hashable, ...]) -> str:
        text = " + ".join(f"{self._name}({part!r})" for part in parts)
        return text if len(parts) == 1 else f"({text or 0})"

    def _state(self, parts: tuple[Hashable, ...]) -> Any:
        if len(parts) != 1:
            raise AttributeError(f"{self._spell(parts)} is not a single position of your own game")
        return parts[0]


class ImpartialGame(OwnGame, Generic[P]):
    """A game in which both players have the same moves. Calling it gives a position.

    `options` takes a hashable position, and returns or yields those that a move leads to.
    `split`, if given, takes a position and gives independent parts whose sum it is.
    A `Value` or a `Position` among the results is that game, unless the argument is one too.
    `draw`, if given, says how a position looks: as rows of letters, or as a built-in position.
    `game(5, 3)` stands for `game((5, 3))`.

    `split` may give a mirrored or shifted copy of a part, or nothing for a part with no move, as
    long as the game tree stays the same. An option in another game counts by its value alone, which
    here must be a nimber, so misère play, `impartial` and `cost` refuse a position that has one.

    A value needs every follower, but `solve` and `outcome` ask only for what their proof needs, so
    the game may be endless. If play goes round a cycle, the value is loopy. An exception in your
    function reaches you, and the game stays usable. Do not fork while another thread is searching
    the game: the child may hang.

    >>> @ImpartialGame
    ... def one_or_two(n):
    ...     return [n - k for k in (1, 2) if k <= n]
    >>> one_or_two(5).value
    *2
    """

    def __init__(
        self,
        options: Callable[[P], Options[P]],
        *,
        split: Callable[[P], Options[P]] | None = None,
        draw: Look[P] | None = None,
    ) -> None:
        super().__init__(options, split, draw)

    def __call__(self, *state: Hashable) -> Position:
        return self._position(state)


class PartizanGame(OwnGame, Generic[P]):
    """A game in which the players' moves differ. Calling it gives a position.

    `options` takes a hashable position, and returns a tuple of two collections: those that
    Left can move to, and those that Right can. `split` and `draw` are as for `ImpartialGame`.

    >>> @PartizanGame
    ... def one_against_two(n):
    ...     return [n - 1] if n >= 1 else [], [n - 2] if n >= 2 else []
    >>> one_against_two(2).value
    {1|0}
    """

    _is_partizan = True

    def __init__(
        self,
        options: Callable[[P], Sequence[Options[P]]],
        *,
        split: Callable[[P], Options[P]] | None = None,
        draw: Look[P] | None = None,
    ) -> None:
        super().__init__(options, split, draw)

    def __call__(self, *state: Hashable) -> Position:
        return self._position(state)


class HeapGame(OwnGame):
    """An impartial game on heaps. Calling it with some heaps gives a position.

    `options` takes a heap's size, from 1 up, and returns or yields what the heap may
    become: each a list of smaller heaps, or one alone. The game may stand for the rules in
    `heap`, `sequence`, `period`, `classes`, `quotient` and `sweep`.

    >>> @HeapGame
    ... def unequal_halves(n):
    ...     return [(a, n - a) for a in range(1, (n + 1) // 2)]
    >>> unequal_halves(3, 5).value
    *3
    """

    _has_heaps = True

    def __init__(self, options: Callable[[int], Iterable[Iterable[int] | int]]) -> None:
        super().__init__(options)

    def __call__(self, *heaps: int | Iterable[int]) -> Position:
        sizes = tuple(_numbers.count(heap, "a heap") for heap in unpacked(heaps))
        return Position._of((Own(self, sizes),))

    def _numbered(
        self, parts: tuple[Hashable, ...], graph: _engine.Graph, listing: Listing
    ) -> list[int]:
        if listing not in ("unsplit", "one move"):
            return super()._numbered(parts, graph, listing)
        # A cost counts sums that differ only in order, or by empty heaps, as one.
        return sorted(super()._numbered(tuple(filter(None, parts)), graph, listing))

    def _spell(self, parts: tuple[Hashable, ...]) -> str:
        return f"{self._name}({', '.join(map(str, parts))})"

    def _state(self, parts: tuple[Hashable, ...]) -> Any:
        return parts


def unpacked(heaps: tuple[Any, ...]) -> tuple[Any, ...]:
    """Heaps may be given in one list."""
    match heaps:
        case [Iterable() as sizes] if not isinstance(sizes, str | bytes | Mapping):
            return tuple(sizes)
    return heaps


def spell_rules(rules: Any) -> str:
    """The text of built-in rules, for which `kayles` or a subtraction set may stand."""
    if isinstance(rules, str):
        return rules
    if isinstance(rules, AbstractSet):
        takes = sorted(_numbers.count(take, "a number to subtract", 1) for take in rules)
        return f"subtract:{','.join(map(str, takes))}"
    if (
        getattr(rules, "__module__", "") == "upstar"
        and getattr(rules, "__name__", "") in NAMED_RULES
    ):
        return str(rules.__name__)
    raise TypeError(f"rules are text, such as '0.137' or 'subtract:1,3,4', not {rules!r}")
