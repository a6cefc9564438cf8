import copy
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
    for operation in operator.add, operator.lt, operator.mul:
        with pytest.raises(TypeError):
            operation(UP, 0.5)


def test_a_value_says_which_nimber_it_is():
    found = [Value(it).nimber for it in ["0", "*", "*12", "1*", "^*", "1"]]
    assert found == [0, 1, 12, None, None, None]
    assert nim(10**5000).value.nimber == 10**5000


def test_a_position_stays_as_written_and_compares_by_value():
    position = sum([nim(2), nim(2)])
    assert isinstance(position, Position) and repr(position) == "nim(2) + nim(2)"
    assert position == 0 == position.value and Value(0) == position
    assert len({position, 0, Value(0), nim()}) == 1
    assert (upstar.misere_outcome(position), upstar.misere_outcome(nim())) == ("P", "N")
    assert repr(STAR - domineering(1, 2)) == '* - domineering("..")'
    assert domineering(2, 1) > nim(1) and domineering(2, 1) != "1"


def test_a_position_with_no_value_equals_only_its_own_text():
    assert len({upstar.hex(2), upstar.hex(2, 2), upstar.hex(3), 0}) == 3
    with pytest.raises(ValueError, match="no value"):
        upstar.hex(2) + 1


def test_forms_compare_under_misere_play():
    zero, two_twos = upstar.misere_form(nim()), upstar.misere_form(nim(2, 2))
    assert zero == upstar.misere_form(nim(1, 1)) != two_twos
    assert two_twos in {upstar.form(2, 3)}
    for pair in (zero, nim()), (nim(), zero), (Value(0), zero):
        with pytest.raises(ValueError, match="misère form"):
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
    assert pickle.loads(b"cupstar\nValue\n(V{2|0}\ntR.") == Value([2], [0])
    position = b"cupstar._games\nrestore\n(I1\nI00\n(Vnim(2, 2)\nltR."
    assert repr(pickle.loads(position)) == "nim(2, 2)"
    with pytest.raises(ValueError, match="later upstar"):
        pickle.loads(position.replace(b"I1", b"I2"))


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
