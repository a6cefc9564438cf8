"""Values and positions that a user's rules give as options.

The engine searches a user's game as one list of positions. Another game joins that list as the
tree of its canonical form, which stands for it under normal play only.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from upstar._games import Position, Value, function
from upstar._terms import Outside, Own

if TYPE_CHECKING:
    from upstar._rules import OwnGame

# A larger integer is listed as a sum of powers of two, since its own tree is as deep as it is large.
LARGEST_CHAIN = 256

Sum = tuple[Hashable, ...]


@dataclass(frozen=True, slots=True)
class Given(Outside):
    """A game among a user's states. Unwrapped, `Value(5)` would be equal to the state 5."""

    value: Value = field(compare=False)

    def options(self) -> tuple[list[Sum], list[Sum]]:
        """Left's options and Right's, each as its parts."""
        number, nimber = self.value.number, self.value.nimber
        if nimber is not None:
            heaps: list[Sum] = [(given(function("nim", size).value),) for size in range(nimber)]
            return heaps, heaps
        if number is not None and number.denominator == 1:
            n = number.numerator
            return ([integer(n - 1)], []) if n > 0 else ([], [integer(n + 1)])
        left, right = function("left_options", self.value), function("right_options", self.value)
        return [(given(option),) for option in left], [(given(option),) for option in right]


def given(value: Value) -> Given:
    return Given(value, value, value)


def integer(n: int) -> Sum:
    size, sign = abs(n), -1 if n < 0 else 1
    if size <= LARGEST_CHAIN:
        return (given(Value(n)),)
    bits = (bit for bit in range(size.bit_length()) if size >> bit & 1)
    return tuple(given(Value(sign << bit)) for bit in bits)


def adopt(game: "OwnGame", option: Value | Position) -> Sum:
    """The parts of an option that is a game, as positions in the list of `game`."""
    own = [
        term for term in option._terms if isinstance(term, Own) and term == Own(game, term.parts)
    ]
    if len(own) == len(option._terms):
        return tuple(part for term in own for part in term.parts)
    value = Value(option)
    if value.nimber is None and not game._is_partizan:
        raise ValueError(
            f"an impartial game cannot move to {option!r}, which is not worth a nimber\n"
            "help: make the game a `PartizanGame`"
        )
    return (Given(option._pieces if isinstance(option, Position) else option, option, value),)
