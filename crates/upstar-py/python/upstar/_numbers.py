"""Numbers of any size, between Python and the engine's text."""

import math
import numbers
import operator
from fractions import Fraction
from typing import Any

from upstar import _engine

# Python prints and reads this many digits whatever its own limit is set to.
SHORT_DIGITS = 600
# A larger float may not be the number that was typed: 1e40 is not 10**40.
LARGEST_FLOAT = 2**53


def exact(number: Any) -> Fraction | None:
    """An integer or a fraction of Python, NumPy or Sage; `None` for anything else."""
    if isinstance(number, numbers.Integral):
        return Fraction(int(number))
    if isinstance(number, numbers.Rational):
        terms: list[Any] = [number.numerator, number.denominator]
        # In Sage they are methods.
        return Fraction(*(int(term() if callable(term) else term) for term in terms))
    return None


def real(number: Any) -> Fraction | float | None:
    """The same, or the exact value of a float. An infinity or a NaN stays a float."""
    if isinstance(number, numbers.Rational) or not isinstance(number, numbers.Real):
        return exact(number)
    inexact: Any = number
    return (
        Fraction(*map(int, inexact.as_integer_ratio())) if math.isfinite(number) else float(number)
    )


def is_dyadic(number: Fraction | float) -> bool:
    return isinstance(number, Fraction) and number.denominator.bit_count() == 1


def whole(number: Any, name: str) -> int:
    """An integer, which may be written like `1e6`."""
    if isinstance(number, float) and number.is_integer():
        if abs(number) > LARGEST_FLOAT:
            raise ValueError(f"the float {number} is not exact; write an integer, as in 10**40")
        return int(number)
    try:
        return operator.index(number)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {number!r}") from None


def count(number: Any, name: str, least: int = 0, bits: int = 63) -> int:
    """A whole number that the engine holds in a word."""
    integer = whole(number, name)
    if not least <= integer < 2**bits:
        raise ValueError(f"{name} must be at least {least}, and less than 2**{bits}")
    return integer


def write(number: Fraction | int) -> str:
    if number.denominator != 1:
        return f"{write(number.numerator)}/{write(number.denominator)}"
    if number.numerator.bit_length() <= 3 * SHORT_DIGITS:
        return str(number.numerator)
    return _engine.rebase(f"{number.numerator:x}", False)


def read_integer(digits: str) -> int:
    is_short = len(digits) <= SHORT_DIGITS
    return int(digits) if is_short else int(_engine.rebase(digits, True), 16)


def read(text: str) -> Fraction:
    return Fraction(*map(read_integer, text.split("/")))
