"""Python's graphs in the engine's notations.

A networkx graph is known by its methods, so that networkx need not be installed.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeGuard

from upstar._limits import Call, unless_stopped

# These read the pairs of a list or of a dict as arcs.
TAKE_ARCS = {"geography", "game_graph", "directed"}
# The attributes that say whose an edge or a vertex is, in each game that has owners.
EDGE_ATTRIBUTES = {
    "hackenbush": ["owner", "color", "colour"],
    "game_graph": ["owner"],
    "directed": ["owner"],
}
VERTEX_ATTRIBUTES = {"col": ["owner"], "snort": ["owner"]}
GRAPHS_A_LOOK = 256
LABELS = {"left", "right", "blue", "red", "green", "l", "r", "b", "g"}


class Network(Protocol):
    """What is used of a networkx graph."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


Graph: TypeAlias = str | Network | Mapping[Any, Iterable[Any]] | Iterable[Iterable[Any]]


class Edge(NamedTuple):
    tail: Hashable
    head: Hashable
    label: str


class GraphText(str):
    """The text of a graph, which remembers the name that each of the user's vertices has in it."""

    names: Mapping[Hashable, str]


def is_network(graph: object) -> TypeGuard[Network]:
    return hasattr(graph, "is_directed") and hasattr(graph, "nodes") and hasattr(graph, "edges")


def spell_graph(graph: Any, function: str) -> str:
    """A graph in the notation `a-b b-c`, as this function of the language is to read it."""
    if isinstance(graph, str):
        return graph
    keys, has_arcs = EDGE_ATTRIBUTES.get(function, []), function in TAKE_ARCS
    vertices: dict[Hashable, str] = {}
    if is_network(graph):
        has_arcs, owner = graph.is_directed(), VERTEX_ATTRIBUTES.get(function, [])
        vertices = {vertex: label(data, owner) for vertex, data in graph.nodes(data=True)}
        edges = [read_edge(edge, keys) for edge in graph.edges(data=True)]
    # The `edges` of a networkx graph are both a mapping and a set.
    elif isinstance(graph, Mapping) and not isinstance(graph, AbstractSet):
        vertices, arcs = dict.fromkeys(graph, ""), adjacent(graph, keys)
        edges = list(arcs if has_arcs else without_reverses(arcs))
    elif isinstance(graph, Iterable) and not isinstance(graph, bytes):
        edges = [read_edge(edge, keys) for edge in graph]
        if function == "geography":
            raise ValueError(
                "these pairs could be arcs or edges, and this game takes both\n"
                "help: put the list in `directed(…)` or in `undirected(…)`"
            )
    else:
        raise TypeError(
            f"a graph is text, a networkx graph, a list of edges or a dict, not {graph!r}"
        )
    return write(vertices, edges, ">" if has_arcs else "-")


def write(vertices: dict[Hashable, str], edges: list[Edge], link: str) -> GraphText:
    ends = dict.fromkeys(end for edge in edges for end in edge[:2])
    names = distinct_names(ends | vertices)
    word = {vertex: quoted(name) for vertex, name in names.items()}
    words = [f"{word[tail]}{link}{word[head]}{owner}" for tail, head, owner in edges]
    words += [
        word[vertex] + owner for vertex, owner in vertices.items() if owner or vertex not in ends
    ]
    text = GraphText(" ".join(words))
    text.names = names
    return text


def read_edge(edge: Any, keys: list[str]) -> Edge:
    is_collection = isinstance(edge, Iterable) and not isinstance(edge, str | bytes | Mapping)
    match tuple(edge) if is_collection else ():
        case [Hashable() as tail, Hashable() as head]:
            return Edge(tail, head, "")
        case [Hashable() as tail, Hashable() as head, str() | Mapping() as data]:
            return Edge(tail, head, label(data, keys))
    raise TypeError(f"an edge is two hashable vertices, and perhaps its owner, not {edge!r}")


def label(data: str | Mapping[str, Any], keys: list[str]) -> str:
    """The owner in the engine's notation, given as a word or under one of these keys."""
    owners = [data] if isinstance(data, str) else [data.get(key) for key in keys]
    owner = next((found for found in owners if found is not None), None)
    if owner is not None and str(owner).lower() not in LABELS:
        raise ValueError(f"an owner is 'left', 'right', 'blue', 'red' or 'green', not {owner!r}")
    return "" if owner is None else f":{owner}"


def adjacent(graph: Mapping[Any, Any], keys: list[str]) -> Iterator[Edge]:
    for tail, heads in graph.items():
        if isinstance(heads, str | bytes) or not isinstance(heads, Iterable):
            raise TypeError(f"the neighbours of {tail!r} must be a list of vertices, not {heads!r}")
        for head in heads:
            data = heads[head] if isinstance(heads, Mapping) else None
            # Anything else under a neighbour, such as a weight, means nothing to a game.
            has_owner = isinstance(data, Mapping) or (keys and str(data).lower() in LABELS)
            yield read_edge((tail, head, data if has_owner else {}), keys)


def without_reverses(arcs: Iterable[Edge]) -> Iterator[Edge]:
    """An edge that is listed at both of its ends is one edge, which matters in Hackenbush."""
    expected: Counter[Edge] = Counter()
    for arc in arcs:
        if arc.tail != arc.head and expected[arc]:
            expected[arc] -= 1
        else:
            expected[Edge(arc.head, arc.tail, arc.label)] += 1
            yield arc


def name_of(vertex: Any) -> str:
    text = str(vertex).encode(errors="backslashreplace").decode()
    # In the name of a start, the engine drops outer spaces and takes quotes for its own.
    return text if text and text == text.strip() and text[0] != "'" else f"({text})"


def distinct_names(vertices: Iterable[Hashable]) -> dict[Hashable, str]:
    """Vertices that print alike, such as 1 and "1", are told apart by a number: `1` and `1_2`."""
    # The ground of Hackenbush is then the number 0, even beside the text "0".
    ordered = sorted(vertices, key=lambda vertex: isinstance(vertex, str))
    names = {vertex: name_of(vertex) for vertex in ordered}
    plain = set(names.values())
    numbers: dict[str, Iterator[int]] = {}
    for vertex, name in names.items():
        if name in numbers:
            numbered = (f"{name}_{number}" for number in numbers[name])
            names[vertex] = next(candidate for candidate in numbered if candidate not in plain)
        else:
            numbers[name] = count(2)
    return names


def quoted(name: str) -> str:
    """With quotes and escapes, no name can make the text look like another format."""
    return "'" + re.sub(r"\W", lambda letter: f"\\u{{{ord(letter[0]):x}}}", name) + "'"


def graph6_lines(graphs: Any, game: str) -> str:
    """The graphs of a sweep, one a line."""
    if isinstance(graphs, str | bytes):
        return graph6_line(graphs, game)
    if is_network(graphs) or isinstance(graphs, Mapping) or not isinstance(graphs, Iterable):
        raise TypeError(f"graphs must be a list of graphs, or lines of graph6, not {graphs!r}")
    lines: list[str] = []
    with Call() as call:
        # A generator of graphs may be slow, or have no end.
        for graph in graphs:
            lines.append(graph6_line(graph, game))
            if call.seconds == 0 or len(lines) % GRAPHS_A_LOOK == 0:
                unless_stopped([], call.reached_limit())
                call.watch(("graphs read", len(lines), None, ""))
    return "\n".join(lines)


def graph6_line(graph: Any, game: str) -> str:
    if isinstance(graph, str | bytes):
        return (graph if isinstance(graph, str) else graph.decode(errors="replace")).rstrip()
    if not is_network(graph) or graph.is_directed():
        raise TypeError(f"a sweep takes graph6 or undirected networkx graphs, not {graph!r}")
    refuse_owners(graph, game)
    order = len(graph.nodes)
    # A token starts on vertex 0, so vertices that are numbered already keep their numbers.
    vertices = range(order) if set(graph.nodes) == set(range(order)) else graph.nodes
    number = {vertex: index for index, vertex in enumerate(vertices)}
    # The upper triangle of the adjacency matrix, column by column, in groups of six bits.
    groups = bytearray((order * (order - 1) // 2 + 5) // 6)
    for tail, head, _ in graph.edges(data=True):
        row, column = sorted([number[tail], number[head]])
        group, place = divmod(column * (column - 1) // 2 + row, 6)
        if row == column or groups[group] & 32 >> place:
            raise ValueError(f"graph6 cannot hold the loop or repeated edge {(tail, head)!r}")
        groups[group] |= 32 >> place
    size = [order] if order < 63 else [63, order >> 12, order >> 6 & 63, order & 63]
    return bytes(63 + bits for bits in [*size, *groups]).decode()


def refuse_owners(graph: Network, game: str) -> None:
    """In graph6 they would be lost, and the value would be that of another position."""
    edge_keys, vertex_keys = EDGE_ATTRIBUTES.get(game, []), VERTEX_ATTRIBUTES.get(game, [])
    edges = (label(data, edge_keys) for *_, data in graph.edges(data=True))
    vertices = (label(data, vertex_keys) for _, data in graph.nodes(data=True))
    if (edge_keys and any(edges)) or (vertex_keys and any(vertices)):
        raise ValueError(f"a sweep takes graphs without owners\nhelp: call `{game}` on each")


def spell_start(start: Any, graph: str) -> str:
    if not isinstance(start, Hashable):
        raise TypeError(f"the start must be a vertex of the graph, not {start!r}")
    if isinstance(graph, GraphText):
        return graph.names.get(start) or name_of(start)
    return str(start)
