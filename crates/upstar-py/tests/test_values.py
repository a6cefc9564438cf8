import copy
import functools
import math
import numbers
import operator
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy
import pytest

import upstar
from upstar import Position, Value, domineering, kayles, nim

STAR, UP = Value("*"), Value("^")


def random_value(rng, day):
    sides = [
        [random_value(rng, day - 1) for _ in range(rng.randrange(3) if day else 0)] for _ in "LR"
    ]
    return Value(*sides)


def at_most(g, h):
    return not any(at_most(h, it) for it in upstar.left_options(g)) and not any(
        at_most(it, g) for it in upstar.right_options(h)
    )


def test_operators_follow_the_definitions():
    rng = random.Random(1)
    for _ in range(40):
        g, h = random_value(rng, 3), random_value(rng, 3)
        below, above = at_most(g, h), at_most(h, g)
        assert (g <= h, g >= h, g == h, g != h) == (
            below,
            above,
            below and above,
            not (below and above),
        )
        assert (g < h, g > h) == (below and not above, above and not below)
        assert g.confused_with(h) == (not below and not above)
        assert g + h - h == g == -(0 - g) == +g
        assert hash(g + h - h) == hash(g)
        assert 3 * g == g * 3 == g + g + g == -(-3 * g)


@pytest.mark.parametrize(
    "number",
    [0, -7, Fraction(-3, 8), -(10**5000), Fraction(1, 2**20000)],
    ids=["zero", "integer", "fraction", "long integer", "long fraction"],
)
def test_numbers_mix_with_values(number):
    value = Value(number)
    assert value == number and number == value and value.number == number
    assert hash(value) == hash(number)
    assert number - value == 0 and 1 + value == number + 1
    assert number < value + UP and value + STAR != number
    assert bool(value) == bool(number)


def test_numbers_of_numpy_and_sage_mix_too():
    class SageRational:
        def numerator(self):
            return 3

        def denominator(self):
            return 4

    numbers.Rational.register(SageRational)
    assert UP + SageRational() == Value("3/4^")
    assert numpy.int64(2) * UP == Value("^^")
    assert numpy.uint8(2) + STAR == Value("2*")
    assert repr(nim(*numpy.arange(3))) == "nim(0, 1, 2)"


def test_inexact_numbers_are_refused():
    assert Value("1/2") == 0.5 and Value("1/2") != Fraction(1, 3) and STAR != float("inf")
    assert repr(kayles(1e6)) == "kayles(1000000)"
    with pytest.raises(ValueError, match="not exact"):
        kayles(1e40)
    with pytest.raises(ValueError, match="1/3|dyadic"):
        UP + Fraction(1, 3)
    for operation in operator.add, operator.mul:
        with pytest.raises(TypeError):
            operation(UP, 0.5)


def test_a_value_says_which_nimber_it_is():
    found = [Value(it).nimber for it in ["0", "*", "*12", "1*", "^*", "1"]]
    assert found == [0, 1, 12, None, None, None]
    assert nim(10**5000).value.nimber == 10**5000


def test_a_game_is_ordered_against_any_real_number():
    rng = random.Random(5)
    relations = operator.lt, operator.le, operator.gt, operator.ge
    for g, holds in ((random_value(rng, 3), it) for it in relations * 10):
        for third in Fraction(1, 3), Fraction(-4, 3):
            assert holds(g, third) == holds(g, Fraction(round(third * 1024), 1024))
        assert holds(g, 0.5) == holds(g, Fraction(1, 2)) and holds(0.0, g) == holds(0, g)
        assert holds(g, math.inf) == holds(0, 1) and not holds(g, math.nan)
    assert Value(1) == numpy.float32(1) and Value(1) != numpy.float32(1.5)


def test_values_convert_and_align():
    assert (int(Value(3)), float(Value("1/2"))) == (3, 0.5)
    assert f"{UP:>3}|{nim(3):<7}|" == "  ^|nim(3) |"
    with pytest.raises(ValueError, match="not a number"):
        float(UP)


def test_a_position_stays_as_written_and_is_ordered_by_value():
    position = sum([nim(2), nim(2)])
    assert isinstance(position, Position) and repr(position) == "nim(2) + nim(2)"
    assert position + 0 == position - 0 == 0 - position == position
    assert repr(STAR - domineering(1, 2)) == '* - domineering("..")'
    assert domineering(2, 1) > nim(1) and domineering(2, 1) != "1"


def test_positions_are_equal_as_written():
    assert list(map(functools.cache(upstar.misere_outcome), [nim(2, 2), nim()])) == ["P", "N"]
    assert len({nim(2, 2), nim(2, 2), nim(), 0, upstar.form(), domineering(9, 9)}) == 5
    assert domineering(9, 9) == domineering(9, 9)


def test_a_position_is_not_taken_for_its_value():
    for mistake in bool, lambda p: p == 0, lambda p: Value(0) != p, lambda p: p in [0.0]:
        with pytest.raises(TypeError, match="`.value`"):
            mistake(nim(1, 1))


def test_a_position_with_no_value_is_in_no_sum():
    assert len({upstar.hex(2), upstar.hex(2, 2), upstar.hex(3), 0}) == 3
    for left, right in (upstar.hex(2), 1), (nim(1) + nim(1), upstar.hex(2)):
        with pytest.raises(ValueError, match="no value"):
            left + right


def test_a_multiple_of_a_position_is_a_position():
    for count in 0, 1, -1, 100, 101, -1000:
        board = count * domineering(2, 1)
        assert type(board) is Position and board.value == count
    assert 3 * nim(2) == nim(2) + nim(2) + nim(2)
    assert [upstar.misere_outcome(nim(1) * it) for it in (0, 1000, 1001)] == ["N", "N", "P"]
    with pytest.raises(ValueError, match="`.value`"):
        nim(2) * 10**30


def test_a_sum_made_term_by_term_is_the_sum_made_at_once():
    rng = random.Random(6)
    deep = upstar.evaluate("g = {1|0};" + "g = {2|g};" * 600)
    terms = [nim(2), -domineering(2, 1), -nim(2) + 1, -UP, Fraction(-1, 2), 3, deep]
    terms += [Value("+-1"), upstar.misere_form(nim(2)), upstar.form(2, 3)]
    for _ in range(12):
        total, chosen, signs = nim(1), rng.choices(terms, k=5), rng.choices("+-", k=5)
        for sign, term in zip(signs, chosen, strict=True):
            total = total + term if sign == "+" else total - term
        text = "nim(1)" + "".join(f" {sign} ({term})" for sign, term in zip(signs, chosen))
        assert total == upstar.evaluate(text) == pickle.loads(pickle.dumps(total))


def test_arithmetic_neither_reads_nor_prints(monkeypatch):
    hot = Value("{2|0}")
    for name in "evaluate", "spell":
        monkeypatch.delattr(upstar._engine, name)
    own = upstar.PartizanGame(lambda n: (range(n), []))
    total = sum(game(3) for game in [nim, own] * 200) - 600 * own(1) + nim(1)
    assert total.value == STAR and hot + hot == 2 and -hot < Fraction(1, 2)
    assert upstar.solve(total).left.move.to.value == 0
    assert upstar.mean(Value([hot], [-1])) == 0


def test_what_is_found_serves_later_calls():
    upstar.free_memory()
    nodes = [upstar.solve(upstar.cram(*size), misere=True).nodes for size in [(3, 5), (5, 3)]]
    assert nodes[1] < nodes[0] / 10


def test_a_game_outlives_the_engine_that_made_it():
    hot = Value("{3|1||0}")
    total = nim(2) + hot
    upstar.free_memory()
    assert Value("1/4") + hot - Value("{3|1||0}") == Fraction(1, 4)
    assert total.value == Value("{3|1||0} + *2")


def test_forms_compare_under_misere_play():
    zero, two_twos = upstar.misere_form(nim()), upstar.misere_form(nim(2, 2))
    assert zero == upstar.misere_form(nim(1, 1)) != two_twos
    assert two_twos in {upstar.form(2, 3)}
    for pair in (zero, nim()), (nim(), zero), (Value(0), zero), (zero, 0):
        with pytest.raises(TypeError, match="misère form"):
            operator.eq(*pair)


def test_a_value_with_named_parts_works_like_any_other():
    deep, twin = (upstar.evaluate("g = {1|0};" + "g = {2|g};" * 600) for _ in range(2))
    assert ";" in repr(deep)
    upstar.free_memory()
    assert deep + STAR - STAR == twin and -(0 - deep) == twin
    assert (nim(1) + deep + nim(1) - deep + deep).value == twin
    assert upstar.outcome(nim(1) + deep) == upstar.outcome(deep + STAR)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_games_survive_pickling(clone):
    for game in (
        Value("{2|^}"),
        nim(2, 2) - domineering(2, 3) + UP,
        upstar.form(2, 3),
        upstar.hex(2),
    ):
        assert (type(clone(game)), repr(clone(game))) == (type(game), repr(game))
        assert clone(game) == game


def test_stored_pickles_still_load():
    for kind, text, game in [
        ("value", "{2|0}", Value([2], [0])),
        ("position", "nim(2, 2)", nim(2, 2)),
        ("form", "form(nim(2), nim(3))", upstar.form(2, 3)),
    ]:
        stored = f"cupstar\n_restore\n(I1\nV{kind}\n(V{text}\nltR.".encode()
        assert pickle.loads(stored) == game
        assert pickle.dumps(game, 0).startswith(b"cupstar\n_restore\n")
        with pytest.raises(ValueError, match="later upstar"):
            pickle.loads(stored.replace(b"I1", b"I2"))


def test_values_render_as_mathematics():
    assert Value("{2*|*}")._repr_latex_() == r"$\{2{\ast} \mid {\ast}\}$"


def test_threads_share_values_while_memory_is_given_back():
    rng = random.Random(2)
    values = [random_value(rng, 3) for _ in range(30)]

    def row(g):
        upstar.free_memory()
        return [g + h for h in values]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(row, values)) == list(map(row, values))
