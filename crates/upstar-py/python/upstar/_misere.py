"""Misère quotients and classes."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from upstar import _engine, _numbers
from upstar._certificate import Certificate, certificate_in
from upstar._games import Position, terms_of
from upstar._heaps import Rules, read_rules
from upstar._limits import Call, unless_stopped
from upstar._picture import Picture
from upstar._reports import MOST_LISTED, Report, listed, rows, sum_of
from upstar._terms import Lister

Sum = tuple[int, ...]


def sums(lists: list[list[int]] | None) -> Any:
    return None if lists is None else tuple(map(tuple, lists))


def read_game(
    rules: Rules | Position | Sequence[Position], heaps: int | None
) -> tuple[str, str | Callable[[int], Any], int | None, dict[Position, int]]:
    """The name, the moves and the last heap of a heap game, or of the followers of some positions."""
    given = [rules] if isinstance(rules, Position) else rules
    if not isinstance(given, list | tuple) or not all(
        isinstance(game, Position) for game in given or [0]
    ):
        return *read_rules(rules), heaps, {}  # type: ignore[arg-type]
    with Call() as call:
        lister = Lister(call, "unsplit")
        handles = [lister.handle(terms_of(game)) for game in given]
        lister.need_every_move("a quotient")
        options, found = _engine.follower_heaps(handles, call)
        followers = {Position._of(lister.terms(handle)): heap for handle, heap in found}
    last = len(options) if heaps is None else min(_numbers.count(heaps, "heaps"), len(options))
    return "the followers", lambda heap: options[heap - 1], last, followers


@dataclass(frozen=True, repr=False, slots=True, kw_only=True)
class Quotient(Report):
    """The misère quotient of any number of heaps of up to `heaps` counters.

    Elements are words, such as `ab²`. `generators` gives each one's first heap, and `map`
    each heap's element. If the quotient is `complete`, the map repeats with `period` from
    `preperiod`, and it holds for heaps of any size. `steps` has the heap, the order and the
    count of losing elements each time that it grew. Adding the `witnesses` to a position
    gives outcomes that tell its element. In the quotient of some positions, `followers` gives
    the heap that stands for each.
    """

    rules: str
    heaps: int
    elements: tuple[str, ...]
    losing: tuple[str, ...]
    generators: dict[str, int] = field(hash=False)
    relations: tuple[str, ...]
    map: tuple[str, ...]
    preperiod: int | None
    period: int | None
    steps: tuple[tuple[int, int, int], ...]
    witnesses: tuple[Sum, ...] | None
    certificate: Certificate | None
    # For each heap's element, the place of its product with each element.
    _times: dict[str, list[int]] = field(hash=False)
    followers: dict[Position, int] = field(default_factory=dict, hash=False)

    @property
    def order(self) -> int:
        """The number of elements."""
        return len(self.elements)

    @property
    def complete(self) -> bool:
        """Whether it is proved for heaps of any size."""
        return self.period is not None

    def _heap(self, given: int | Position) -> int:
        if not isinstance(given, Position):
            return _numbers.whole(given, "a heap")
        if given not in self.followers:
            raise ValueError(f"{given!r} is not among the followers: give each term of a sum alone")
        return self.followers[given]

    def element(self, *heaps: int | Position) -> str:
        """The element of a sum of heaps or of followers. The player to move loses if it is in `losing`."""
        place = 0
        for heap in map(self._heap, heaps):
            if self.period and self.preperiod is not None and heap > self.preperiod:
                heap = self.preperiod + (heap - self.preperiod) % self.period
            if not 0 <= heap < len(self.map):
                reach = "0 or more" if self.complete else f"0 to {self.heaps}"
                raise ValueError(f"this quotient holds only for heaps of {reach}")
            place = self._times[self.map[heap]][place]
        return self.elements[place]

    def _lines(self) -> Iterable[str]:
        reach = "heaps of any size" if self.complete else f"heaps up to {self.heaps:,}"
        yield f"Misère quotient of {self.rules}, proved for {reach}: order {self.order:,}"
        yield from rows(
            generators=listed(f"{name} (heap {heap})" for name, heap in self.generators.items()),
            relations=listed(self.relations),
            losing=listed(self.losing),
            map=listed(self.map, " "),
            period=self.period and f"{self.period} from heap {self.preperiod}",
        )


def quotient(
    rules: Rules | Position | Sequence[Position],
    /,
    heaps: int | None = None,
    *,
    certificate: bool = False,
) -> Quotient:
    """Finds and proves the misère quotient of a heap game, for heaps up to `heaps`.

    Given impartial positions, it is that of all sums of their followers. For a finite octal
    code, `heaps` may be left out: it then runs until a period proves the whole game. Some
    quotients are infinite, and only a limit ends their search.

    >>> quotient("kayles").order
    40
    """
    name, moves, heaps, followers = read_game(rules, heaps)
    if heaps is None and not (isinstance(moves, str) and _engine.canonical_rules(moves)[1]):
        raise ValueError(f"no theorem can prove the whole quotient of {name}: give `heaps`")
    last = None if heaps is None else _numbers.count(heaps, "heaps")
    with Call() as call:
        keys = json.loads(_engine.quotient(moves, last, bool(certificate), call))
    words = keys["elements"]
    result = Quotient(
        rules=name,
        heaps=keys["heaps"],
        elements=tuple(words),
        losing=tuple(words[place] for place in keys["losing"]),
        generators=dict(keys["generators"]),
        relations=tuple(keys["relations"]),
        map=tuple(words[place] for place in keys["map"]),
        preperiod=keys["preperiod"],
        period=keys["period"],
        steps=tuple((step["heap"], step["order"], step["p_size"]) for step in keys["steps"]),
        witnesses=sums(keys["witnesses"]),
        certificate=certificate_in(keys),
        followers=followers,
        _times={words[int(place)]: row for place, row in keys["times"].items()},
    )
    return unless_stopped(result, keys["stopped"])


@dataclass(frozen=True, repr=False, slots=True, kw_only=True)
class Classes(Report):
    """The misère classes of a bounded universe of sums, which a larger one may split.

    Each class is named by its shortest member, and its key is its outcomes beside the
    `greedy` witnesses. No witness set is smaller than `floor` or `entropy_floor`. `minimum`
    is a least one, or `None` if only `minimum_bounds` were found. `quotient_order` is that of
    the true quotient of these heaps, where it was proved on the way. `picture` shows the
    outcomes on all tests, and the `staircase` if that was asked for.
    """

    rules: str
    positions: int
    names: tuple[Sum, ...]
    keys: tuple[str, ...]
    floor: int
    entropy_floor: int
    greedy: tuple[Sum, ...]
    minimum: tuple[Sum, ...] | None
    minimum_bounds: tuple[int, int]
    quotient_order: int | None
    staircase: tuple[int, ...] | None
    picture: Picture = field(compare=False)
    followers: dict[Position, int] = field(default_factory=dict, hash=False)

    def __len__(self) -> int:
        return len(self.names)

    def _lines(self) -> Iterable[str]:
        yield (
            f"Misère classes of {self.rules} in a bounded universe of "
            f"{self.positions:,} positions: {len(self):,}"
        )
        minimum = "between {} and {} tests".format(*self.minimum_bounds)
        yield from rows(
            true_quotient=f"order {self.quotient_order}" if self.quotient_order else "not known",
            greedy_tests=listed(map(sum_of, self.greedy)),
            fewest_tests=minimum if self.minimum is None else listed(map(sum_of, self.minimum)),
        )
        yield "Outcomes beside the greedy tests:"
        for name, key in zip(self.names[:MOST_LISTED], self.keys, strict=False):
            yield f"  {key}  {sum_of(name)}"
        if len(self) > MOST_LISTED:
            yield "  …"


def classes(
    rules: Rules | Position | Sequence[Position],
    /,
    heaps: int | None = None,
    parts: int | None = None,
    *,
    test_parts: int | None = None,
    staircase: bool = False,
) -> Classes:
    """Sorts sums of heaps into misère classes, and finds the tests that tell them apart.

    Positions have up to `parts` heaps of up to `heaps` counters, and tests have up to
    `test_parts`, which is by default the same. With `staircase`, the classes are also counted
    for heaps up to 1, up to 2, and so on. Given impartial positions, their followers are the heaps.

    >>> len(classes("dawson", heaps=7, parts=4))
    6
    """
    name, moves, heaps, followers = read_game(rules, heaps)
    bounds = [_numbers.count(heaps, "heaps"), _numbers.count(parts, "parts")]
    tests = bounds[1] if test_parts is None else _numbers.count(test_parts, "test_parts")
    with Call() as call:
        text, picture = _engine.classes(moves, bounds[0], bounds[1], tests, bool(staircase), call)
    keys = json.loads(text)
    stop = keys.pop("stopped")
    keys |= {key: sums(keys[key]) for key in ("names", "greedy", "minimum")}
    keys |= {key: tuple(keys[key]) for key in ("keys", "minimum_bounds")}
    keys["staircase"] = tuple(keys["staircase"]) if staircase else None
    keys["picture"] = Picture(*picture)
    return unless_stopped(Classes(rules=name, followers=followers, **keys), stop)
