import functools
import gc
import itertools
import pickle
import random
import threading
import traceback
import weakref
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import upstar
from upstar import HeapGame, ImpartialGame, PartizanGame, Value, nim


@HeapGame
def pins(n):
    return [(a, n - k - a) for k in (1, 2) for a in range((n - k) // 2 + 1)]


def partitions(n, least=1):
    yield [n]
    for first in range(least, (n + 1) // 2):
        yield from ([first, *rest] for rest in partitions(n - first, first + 1))


@HeapGame
def distinct(n):
    return [parts for parts in partitions(n) if len(parts) > 1]


def dominoes(cells):
    return tuple(
        [
            cells - {(r, c), (r + down, c + right)}
            for r, c in cells
            if (r + down, c + right) in cells
        ]
        for down, right in [(1, 0), (0, 1)]
    )


def regions(cells):
    left = set(cells)
    while left:
        region = [left.pop()]
        for r, c in region:
            near = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            left -= near
            region += near
        yield frozenset(region)


def grid(cells):
    return "|".join("".join("#."[(r, c) in cells] for c in range(4)) for r in range(3))


@pytest.mark.parametrize("split", [None, regions])
def test_domineering_in_python_agrees_with_the_built_in(split):
    game, rng = PartizanGame(dominoes, split=split), random.Random(3)
    for _ in range(12):
        cells = frozenset(it for it in itertools.product(range(3), range(4)) if rng.random() < 0.8)
        own, built_in = game(cells), upstar.domineering(grid(cells))
        assert own.value == built_in.value
        assert upstar.outcome(own - built_in) == "P"
        assert upstar.impartial(own).value == upstar.cram(grid(cells)).value
        assert upstar.misere_outcome(nim(2) - own) == upstar.misere_outcome(nim(2) - built_in)
        costs = [replace(upstar.cost(it), input={}, work=None) for it in (own, built_in)]
        assert costs[0] == costs[1]
        for misere in False, True:
            ours, theirs = (
                upstar.solve(it, misere=misere, all_moves=True) for it in (own, built_in)
            )
            assert ours.outcome == theirs.outcome
            for mine, its in (ours.left, theirs.left), (ours.right, theirs.right):
                found = {repr(upstar.domineering(grid(it.to.state))) for it in mine.moves}
                assert found == {repr(it.to) for it in its.moves}


def test_random_games_agree_with_plain_search():
    rng = random.Random(4)
    for _ in range(15):
        sides = [
            tuple(rng.sample(range(n), min(n, rng.randrange(4))) for _ in "LR") for n in range(9)
        ]
        check_against_plain_search(PartizanGame(sides.__getitem__), sides)
        lefts = [left for left, _ in sides]
        check_against_plain_search(
            ImpartialGame(lefts.__getitem__), list(zip(lefts, lefts, strict=True))
        )


def check_against_plain_search(game, sides):
    @functools.cache
    def value(n):
        return Value(*([value(it) for it in side] for side in sides[n]))

    @functools.cache
    def wins(a, b, player, misere):
        options = [(it, b) for it in sides[a][player]] + [(a, it) for it in sides[b][player]]
        return any(not wins(*it, 1 - player, misere) for it in options) if options else misere

    assert [game(n).value for n in range(9)] == [value(n) for n in range(9)]
    for a, b, misere in itertools.product([8, 6], [8, 7, 0], [False, True]):
        solution = upstar.solve(game(a) + game(b), misere=misere)
        assert [solution.left.wins, solution.right.wins] == [
            wins(a, b, it, misere) for it in (0, 1)
        ]
        if solution.left.move:
            assert not upstar.solve(solution.left.move.to, misere=misere).right.wins


def test_the_two_sequences_of_the_manual():
    half = HeapGame(lambda n: range((n + 1) // 2, n))
    assert upstar.sequence(half, 10).tolist() == [0, 0, 1, 0, 2, 1, 3, 0, 4, 2, 5]
    assert upstar.sequence(distinct, 12)[1:].tolist() == [0, 0, 1, 0, 2, 3, 4, 0, 5, 6, 7, 8]
    assert [distinct(n).value.nimber for n in range(13)] == upstar.sequence(distinct, 12).tolist()


def test_a_heap_game_agrees_with_its_code():
    assert (upstar.sequence(pins, 300) == upstar.sequence("kayles", 300)).all()
    found = upstar.period(pins, limit=300)
    assert (found.status, found.preperiod, found.period) == ("observed", 71, 12)
    assert replace(upstar.quotient(pins, 15), rules="0.77") == upstar.quotient("kayles", 15)
    assert replace(upstar.classes(pins, 7, 3), rules="0.77") == upstar.classes("kayles", 7, 3)
    own, built_in = upstar.heap(pins, 5, 0, 3), upstar.kayles(5, 3)
    assert upstar.genus(own) == upstar.genus(built_in)
    costs = [replace(upstar.cost(it), input={}, work=None) for it in (own, built_in)]
    assert costs[0] == costs[1]
    assert upstar.solve(pins(5)).left.move.to.state == (2, 2)


def test_a_quotient_holds_where_a_move_leaves_many_heaps():
    @functools.cache
    def wins(heaps):
        options = [
            tuple(sorted([*heaps[:at], *left, *heaps[at + 1 :]]))
            for at, heap in enumerate(heaps)
            for left in distinct.options(heap)
        ]
        return not options or not all(map(wins, options))

    quotient = upstar.quotient(distinct, 11)
    for heaps in itertools.combinations_with_replacement(range(1, 12), 3):
        assert (quotient.element(*heaps) not in quotient.losing) == wins(heaps)


def test_what_no_theorem_covers_is_refused():
    for ask in upstar.period, upstar.quotient:
        with pytest.raises(ValueError, match="no theorem"):
            ask(pins)
    with pytest.raises(ValueError, match="checker does not know"):
        upstar.solve(pins(3), certificate=True)


def test_games_that_print_alike_are_not_taken_for_each_other():
    one, other = (ImpartialGame(lambda n, k=k: range(max(n - k, 0), n)) for k in (1, 2))
    assert repr(one(2)) == repr(other(2)) and one(2) != other(2)
    assert upstar.outcome(one(2) + other(2)) == "N"


def test_an_explanation_names_the_positions():
    text = upstar.explain(pins(5) + nim(1))
    assert "pins(5)" in text and "⟦" not in text
    heading, row = upstar.explain(pins(5, 6)).splitlines()[3:5]
    assert heading.index("value") == row.index("*4")


def test_a_sum_is_formed_without_a_look_at_the_rules():
    game = PartizanGame(lambda n: 1 / 0)
    assert repr(nim(1) - (game("a") - game("a") + 2)) == "nim(1) - game('a') + game('a') + (-2)"


def test_each_function_is_called_once_a_position():
    calls = Counter()

    def counted(function):
        return lambda cells: calls.update([(function, cells)]) or function(cells)

    game = PartizanGame(counted(dominoes), split=counted(regions))
    board = game(frozenset(itertools.product(range(3), range(3))))
    assert (board.value, upstar.outcome(board + board)) == (Value("+-1"), "P")
    upstar.misere_outcome(board)
    assert set(calls.values()) == {1}


def test_an_exception_keeps_its_traceback_and_spoils_nothing():
    broken = {3}

    @ImpartialGame
    def game(n):
        yield from range(n)
        if n in broken:
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine") as caught:
        Value(game(6))
    assert traceback.extract_tb(caught.tb)[-1].line == 'raise KeyError("mine")'
    assert caught.value.__notes__ == ["while listing the options of 3"]
    broken.clear()
    assert game(6).value.nimber == 6


@pytest.mark.parametrize(
    ("game", "error", "message"),
    [
        (
            ImpartialGame(lambda n: [n - 1] if n > 4 else None),
            TypeError,
            "options of 4 .* not None",
        ),
        (ImpartialGame(lambda n: "xo"), TypeError, "options of 9 .* not 'xo'"),
        (ImpartialGame(lambda n: [[n]]), TypeError, r"options of 9 must be hashable.* not \[9\]"),
        (ImpartialGame(lambda n: [8], split=lambda n: n), TypeError, "parts of 8 .* not 8"),
        (PartizanGame(lambda n: [(1,), (2,)]), TypeError, "options of 9 must be a tuple of Left's"),
        (PartizanGame(lambda n: ([], 2)), TypeError, "Right options of 9 .* not 2"),
        (
            ImpartialGame(lambda n: [8], split=lambda n: {4: 2}),
            TypeError,
            "parts of 8 .* not {4: 2}",
        ),
        (ImpartialGame(lambda n: next(iter([]))), StopIteration, "options of 9"),
        (HeapGame(lambda n: [Counter([2, 2])]), TypeError, "options of 9 .* not Counter"),
        (HeapGame(lambda n: n - 1), TypeError, "options of 9 must be a list"),
        (HeapGame(lambda n: [[1, n]]), ValueError, "heap of 9 leaves a heap of 9"),
        (HeapGame(lambda n: [-1]), ValueError, "heap of 9 leaves a heap of -1"),
        (HeapGame(lambda n: [n / 2]), TypeError, "options of 9 .* not 4.5"),
    ],
)
def test_bad_rules_are_errors_that_name_the_position(game, error, message):
    for ask in Value, upstar.solve, upstar.misere_outcome:
        with pytest.raises(error, match=message):
            ask(game(9))


def test_a_line_may_be_100_000_moves_deep():
    impartial = ImpartialGame(lambda n: [n - 1] if n else [])(100_001)
    assert (impartial.value, upstar.misere_outcome(impartial)) == (Value("*"), "P")
    assert upstar.solve(impartial).left.move.to.state == 100_000
    partizan = PartizanGame(lambda n: ([n - 1] if n else [], []))(100_000)
    assert (partizan.value, upstar.outcome(partizan)) == (100_000, "L")


@pytest.mark.parametrize("options", [lambda n: [n + 1], itertools.count])
def test_rules_with_no_end_stop_at_a_limit(options):
    with pytest.raises(upstar.LimitError), upstar.limits(timeout=0.1):
        upstar.outcome(ImpartialGame(options)(0))


def test_rules_may_use_the_engine_and_their_own_game():
    @ImpartialGame
    def game(n):
        return [it for it in range(n) if game(it).value != Value("*2")]

    assert [game(n).value.nimber for n in (5, 2, 1)] == [2, 2, 1]
    forms = PartizanGame(lambda g: (upstar.left_options(g), upstar.right_options(g)))
    assert forms(Value("{2|^*}")).value == Value("{2|^*}")


def test_threads_share_a_game():
    game = HeapGame(pins.options)
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda n: game(n).value.nimber, range(120, -1, -1)))
    assert found[::-1] == upstar.sequence("kayles", 120).tolist()


def test_a_position_is_pickled_with_its_rules():
    for position in (
        pins(5) + nim(1),
        -PartizanGame(dominoes, split=regions)(frozenset({(0, 0), (1, 0)})),
    ):
        clone = pickle.loads(pickle.dumps(position))
        assert (repr(clone), clone.value) == (repr(position), position.value)
        assert clone in {position}
    stored = b"ccopyreg\n__newobj__\n(cupstar\nHeapGame\ntR(I1\ncbuiltins\nrange\nNtb."
    assert pickle.loads(stored)(5).value.nimber == 5


def test_a_deleted_game_frees_its_positions():
    class Node:
        pass

    node = Node()
    node.game = ImpartialGame(lambda _: [])
    assert node.game(node).value == 0
    reference = weakref.ref(node)
    del node
    gc.collect()
    assert reference() is None


def test_threads_that_list_the_same_positions_count_them_once():
    meeting = threading.Barrier(2)

    @ImpartialGame
    def game(n):
        # Both threads are then within every position.
        if n == 0:
            meeting.wait()
        return range(n - 1, max(n - 4, -1), -1)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda n: game(n).value.nimber, [40, 40])) == [0, 0]
    assert search(game(40)) == search(upstar.heap({1, 2, 3}, 40))


def search(position):
    return replace(upstar.cost(position), input={}, work=None)


def test_a_repeated_option_is_one_move():
    both_ways = HeapGame(lambda n: [[a, n - k - a] for k in (1, 2) for a in range(n - k + 1)])
    assert search(both_ways(6)) == search(upstar.kayles(6))
    assert upstar.cost(ImpartialGame(lambda n: [n - 1, n - 1] if n else [])(5)).routes == 6


def test_heaps_cost_the_same_however_their_sum_is_written():
    for write in lambda k: k(3) + k(3), lambda k: k(4) + nim(2) - k(2, 4), lambda k: 3 * k(2):
        assert search(write(pins)) == search(write(upstar.kayles))


def test_positions_of_equal_value_are_different_states():
    game = ImpartialGame(lambda p: [nim(1)] if p == nim(1, 1) else [nim()] if p == nim(1) else [])
    assert [upstar.cost(game(it)).depth for it in (nim(1, 1), nim())] == [2, 0]


def test_rules_cannot_be_replaced():
    for name in "options", "split":
        with pytest.raises(AttributeError):
            setattr(ImpartialGame(range), name, range)


def test_the_two_sides_may_come_in_a_list():
    assert PartizanGame(lambda n: [[n - 1] if n else [], []])(3).value == 3


def test_rules_that_nest_too_deep_do_not_overflow_the_stack(python):
    process = python("""
        import sys, upstar
        sys.setrecursionlimit(10**6)
        g = upstar.ImpartialGame(lambda n: [n - 1] if n and g(n - 1).value is not None else [])
        try:
            g(5000).value
        except RecursionError as error:
            print(len(error.__notes__), [g(n).value for n in range(0, 1000, 111)][-1])
    """)
    assert (process.stdout.read(), process.wait()) == ("5 *\n", 0)


def moving_to(left, right):
    return PartizanGame(lambda state: (left, right) if state == "top" else ([], []))("top")


def test_a_value_or_a_position_among_the_options_is_that_game():
    texts = ["5", "-1", "0", "*3", "^*", "-3/8", "{2|{1|-4}}", "-257", "1000000001/2"]
    games = [*map(Value, texts), nim(1, 2), upstar.domineering(2, 3) - nim(1), -pins(3)]
    for left, right in itertools.product(games, repeat=2):
        assert moving_to([left], [right]).value == Value([left], [right])
    # The state 5 has no moves, though it is equal to the value 5.
    assert moving_to([5, Value(5)], [5]).value == Value("{5|0}")
    assert ImpartialGame(lambda _: [Value(0), nim(1), upstar.kayles(2)])(7).value == Value("*3")
    assert upstar.outcome(moving_to([Value(10**9)], [Value(-(10**9))]) + 5) == "N"


def test_a_part_may_be_a_value():
    game = PartizanGame(lambda n: ([n - 1] if n else [], []), split=lambda n: [n, Value(2)])
    assert game(3).value == 9


def test_a_move_to_a_game_leaves_that_game():
    position = moving_to([nim(1, 1)], [Value("-1^") - 1])
    assert upstar.solve(position).left.move.to == nim(1, 1)
    move = upstar.solve(nim(0) - position).left.move
    assert move.to.value == 1 - Value("-1^")
    assert pickle.loads(pickle.dumps(move.to)) == move.to


def test_a_game_may_move_to_its_own_positions():
    @ImpartialGame
    def game(n):
        return [game(a) + game(b) for a, b in pins.options(n)]

    assert game(9).value == pins(9).value
    assert upstar.genus(game(9)) == upstar.genus(pins(9))
    assert upstar.solve(game(5)).left.move.to.value == 0


def test_what_a_value_cannot_answer_is_refused():
    game = ImpartialGame(lambda n: [nim(2, 2)] if n == 2 else range(n))
    asks = [upstar.misere_outcome, upstar.genus, upstar.tame, upstar.misere_form, upstar.form]
    asks += [upstar.impartial, upstar.cost, functools.partial(upstar.solve, misere=True)]
    for ask in asks:
        with pytest.raises(ValueError, match="needs every move"):
            ask(game(3) + nim(1))
    assert upstar.misere_outcome(game(1)) == "P"
    with pytest.raises(ValueError, match="impartial game cannot move to 1"):
        Value(ImpartialGame(lambda _: [Value(1)])(0))
    with pytest.raises(TypeError, match="heap sizes"):
        Value(HeapGame(lambda _: [Value(0)])(1))


def test_options_and_followers_are_positions_of_the_users_game():
    game = PartizanGame(lambda n: ([n - 1] * (n > 0), [n - 2] * (n > 1)))
    assert [it.state for it in game(5).options("right")] == [3]
    assert [it.state for it in game(3).followers()] == [3, 2, 1, 0]
    assert {it.value for it in pins(3).options("left")} == {Value(0), Value("*"), Value("*2")}
    rows = ImpartialGame(lambda row: [row[1:]] * bool(row), split=lambda row: [row[::-1]])
    assert [it.state for it in rows("abc").options("left")] == ["bc"]
    assert Value("^").options("right") == [Value("*")]


def test_options_take_one_call_of_the_rules():
    asked = []
    game = upstar.PartizanGame(lambda n: asked.append(n) or ([n - 1], [n - 2, n - 3]))
    assert game(10**9).options("right") == [game(10**9 - 2), game(10**9 - 3)]
    assert asked == [10**9]


def test_a_position_is_among_its_followers_as_it_is_written():
    for position in nim(2, 0, 1), upstar.HeapGame(range)(3, 2):
        assert position.followers()[0] == position
