"""Sums that may hold positions of a user's games, and their way to the engine and back.

The engine holds a built-in game behind a `Handle`. A user's position stays in Python as an `Own`,
since its moves are listed only when a question needs them, and in the way that it needs.
"""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from upstar import _engine
from upstar._engine import Handle
from upstar._limits import Call, LimitError

if TYPE_CHECKING:
    from upstar._games import Comparable
    from upstar._rules import OwnGame

# How the engine spells a sum of listed positions: the game's tag, and their numbers.
LISTED = re.compile(r"⟦(\d+):([\d,]*)⟧")

# How a user's positions are listed. Values need only their parts. A move is named on the position
# as written, and a cost counts positions with nothing split. Options need one move, and a spelling
# none at all. Nor does the picture of a game that says how it is drawn.
Listing = Literal["parts", "as written", "unsplit", "one move", "no moves", "drawn"]


class Own(NamedTuple):
    """A sum of positions of a user's game."""

    game: "OwnGame"
    parts: tuple[Hashable, ...]
    is_negative: bool = False
    shares_moves: bool = False


Terms = tuple[Handle | Own, ...]
# A game as it prints and is pickled: text that reads back, with a user's positions in between.
Pieces = tuple[str | Own, ...]


@dataclass(frozen=True, slots=True)
class Outside:
    """Another game that is listed among a user's positions. The `key` tells one from another."""

    key: Hashable
    game: "Comparable" = field(compare=False)


def display(pieces: Pieces) -> str:
    return "".join(
        piece if isinstance(piece, str) else piece.game._spell(piece.parts) for piece in pieces
    )


def added(first: Terms, second: Terms) -> Terms:
    """Handles that meet become one, so a sum of built-in games is always one handle."""
    last, following = first[-1], second[0]
    if isinstance(last, Handle) and isinstance(following, Handle):
        return (*first[:-1], Handle.sum([last, following]), *second[1:])
    # Beside a user's position too, this refuses a game that has no sums.
    for term in last, following:
        if isinstance(term, Handle):
            Handle.sum([term, term])
    return first + second


def negated(terms: Terms) -> Terms:
    return tuple(
        term.negative()
        if isinstance(term, Handle)
        else term._replace(is_negative=not term.is_negative)
        for term in terms
    )


def is_drawn(terms: Terms) -> bool:
    """Whether each of a user's games in a sum says how its positions look."""
    return all(term.game._draw is not None for term in terms if isinstance(term, Own))


def gathered(terms: Terms) -> Terms:
    """The same sum, with all the heaps of each game in its first term, where order is ignored."""
    heaps: dict[int, list[Hashable]] = {}
    for term in terms:
        if isinstance(term, Own) and term.game._has_heaps:
            heaps.setdefault(id(term.game), []).extend(term.parts)
    return tuple(
        Own(term.game, tuple(heaps.pop(id(term.game), ())))
        if isinstance(term, Own) and term.game._has_heaps
        else term
        for term in terms
    )


class Lister:
    """Lists the user's positions for one call, and knows them again in its results."""

    def __init__(self, call: Call, listing: Listing = "parts") -> None:
        self.call, self.listing = call, listing
        self.games: dict[int, tuple[OwnGame, _engine.Graph]] = {}
        self.reaches_values = False
        self.named: set[str] = set()

    def handle(self, terms: Terms, unlisted: "OwnGame | None" = None) -> Handle:
        terms = gathered(terms) if self.listing in ("unsplit", "one move") else terms
        # A generator would turn a user's `StopIteration` into an error of its own.
        handles = [
            term if isinstance(term, Handle) else self.place(term, unlisted) for term in terms
        ]
        return handles[0] if len(handles) == 1 else Handle.sum(handles)

    def on_demand(
        self, terms: Terms, left_first: bool | None, misere: bool, *, needs_move: bool = True
    ) -> tuple[str, list[Handle]] | None:
        """A solution for which no more of a user's game is listed than its proof needs, if one is found."""
        own = (term.game for term in terms if isinstance(term, Own) and not term.shares_moves)
        game = next(own, None)
        if game is None:
            return None
        handle, (graph, moves) = self.handle(terms, game), game._reader(self.listing)
        if misere:
            self.need_every_move("misère play")
        return graph.solve(handle, left_first, misere, needs_move, moves, self.call)

    def place(self, own: Own, unlisted: "OwnGame | None" = None) -> Handle:
        if self.call.seconds == 0:
            raise LimitError("timeout")
        graph, moves = own.game._reader(self.listing)
        numbers = own.game._numbered(own.parts, graph, self.listing)
        self.games[graph.tag] = own.game, graph
        if self.listing == "drawn":
            graph.depict(numbers, own.game._spell(own.parts), own.game._look(own.parts, self.call))
        elif self.listing != "no moves" and (own.game is not unlisted or own.shares_moves):
            graph.list_moves(numbers, self.listing != "one move", moves, self.call)
            self.reaches_values |= graph.reaches_values(numbers)
        handle = graph.at(numbers)
        if own.shares_moves:
            handle = _engine.call("impartial", [handle], self.call)
        return handle.negative() if own.is_negative else handle

    def expression(self, pieces: Pieces, games: list[Handle]) -> str:
        """The pieces as text. Each of a user's positions is a variable, and is added to `games`."""
        text = []
        for piece in pieces:
            if isinstance(piece, Own):
                games.append(self.place(piece))
            text.append(piece if isinstance(piece, str) else f"_own{len(games) - 1}")
        return "".join(text)

    def need_every_move(self, question: str) -> None:
        """Refuses a question that a canonical form cannot answer for the game that it replaces."""
        if self.reaches_values:
            raise ValueError(
                f"{question} needs every move, but these rules lead to a value or to another "
                "game's position, of which only the value under normal play is kept\n"
                "help: give that option as a state of your own game"
            )

    def terms(self, handle: Handle) -> Terms:
        """The terms of a position that the engine gave."""
        if not self.games:
            return (handle,)
        found: list[Handle | Own] = []
        for term in handle.terms():
            if isinstance(term, Handle):
                found.append(term)
                continue
            tag, numbers, is_negative, shares_moves = term
            inner: list[Handle | Own] = []
            for summand in self.summands(tag, numbers):
                if isinstance(summand, Own):
                    inner.append(summand._replace(shares_moves=shares_moves))
                else:
                    inner += summand._terms
            found += negated(tuple(inner)) if is_negative else inner
        return tuple(found)

    def summands(self, tag: int, numbers: Iterable[int]) -> "list[Own | Comparable]":
        """A sum of listed positions, with any games from outside as they were."""
        game, graph = self.games[tag]
        parts = tuple(graph.positions[number] for number in numbers)
        if not any(isinstance(part, Outside) for part in parts):
            return [Own(game, parts)]
        return [part.game if isinstance(part, Outside) else Own(game, (part,)) for part in parts]

    def name(self, text: str) -> bool:
        """Tells the engine the names of the positions in a text, and says whether any was new."""
        known = len(self.named)
        for match in LISTED.finditer(text):
            if int(match[1]) in self.games and match[0] not in self.named:
                self.named.add(match[0])
                (game, graph), numbers = self.games[int(match[1])], numbers_in(match)
                look = game._look(tuple(graph.positions[number] for number in numbers), self.call)
                graph.depict(numbers, self.shown(match[0]), look)
        return len(self.named) > known

    def shown(self, text: str) -> str:
        """A text that the engine gave, with the user's own names for positions."""
        return display(self.pieces(text)) if self.games else text

    def pieces(self, text: str) -> Pieces:
        found: list[str | Own] = []
        end = 0
        for match in LISTED.finditer(text) if self.games else ():
            before, summands = (
                text[end : match.start()],
                self.summands(int(match[1]), numbers_in(match)),
            )
            found += before, *joined(summands, is_term=before.rstrip().endswith(("+", "-")))
            end = match.end()
        # Text stays in one piece, so that positions that are written alike have equal pieces.
        whole: list[str | Own] = []
        for piece in filter(None, [*found, text[end:]]):
            if isinstance(piece, str) and whole and isinstance(whole[-1], str):
                whole[-1] += piece
            else:
                whole.append(piece)
        return tuple(whole)


def numbers_in(match: re.Match[str]) -> list[int]:
    return [int(number) for number in match[2].split(",") if number]


def joined(summands: "list[Own | Comparable]", *, is_term: bool) -> Pieces:
    if len(summands) == 1 and isinstance(summands[0], Own):
        return (summands[0],)
    pieces: list[str | Own] = []
    for summand in summands:
        term = (summand,) if isinstance(summand, Own) else summand._pieces
        # A sign binds more tightly than a sum, and a term may begin by naming its parts.
        is_bare = len(summands) == 1 and ";" not in display(term)
        pieces += (" + ", *term) if is_bare else (" + ", "(", *term, ")")
    return ("(", *pieces[1:], ")") if is_term else tuple(pieces[1:])
