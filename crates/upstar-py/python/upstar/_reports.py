"""How results print."""

from collections.abc import Iterable
from itertools import islice

from upstar import _numbers

MOST_LISTED = 48
MOST_DIGITS = 45


class Report:
    """A result that prints for people. Its attributes are what scripts should read."""

    __slots__ = ()

    def _lines(self) -> Iterable[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(self._lines())


class Prose(str):
    """Text that shows in its own lines, with no quotes."""

    def __repr__(self) -> str:
        return self


def listed(items: Iterable[object], between: str = ", ") -> str:
    texts = [str(item) for item in islice(items, MOST_LISTED + 1)]
    texts[MOST_LISTED:] = ["…"] if len(texts) > MOST_LISTED else []
    return between.join(texts) or "none"


def rows(**cells: object) -> list[str]:
    """A label and its text on each line, but for those that have none."""
    width = max(map(len, cells))
    return [
        f"  {label.replace('_', ' '):{width}}  {text}"
        for label, text in cells.items()
        if text is not None
    ]


def grouped(count: int) -> str:
    digits = _numbers.write(count)
    if len(digits) <= MOST_DIGITS:
        return f"{count:,}"
    return f"about {digits[0]}.{digits[1:4]}e{len(digits) - 1}"


def sum_of(heaps: Iterable[int]) -> str:
    return "+".join(map(str, heaps)) or "0"
