import math
import pickle
from fractions import Fraction

import pytest

import upstar
from upstar import ImpartialGame, PartizanGame, Value


def test_a_loopy_value_is_a_value():
    on, over = Value("on"), Value("over")
    assert (repr(on - on), repr(over + Fraction(1, 2)), repr(3 * over)) == (
        "dud",
        "1/2over",
        "over",
    )
    assert 0 < over < Fraction(1, 1024)
    assert over == Value([0], [over]) != Value("under")
    assert len({over, over + over, Value("^"), 0}) == 3
    assert (over.number, over.nimber, bool(over)) == (None, None, True)
    assert upstar.latex(on) == r"\mathbf{on}"
    for value in over, -(Value(1) & 0), Value("a{0,{1|1,{*,{1*|1*,a}|*}}|0}"):
        assert pickle.loads(pickle.dumps(value)) == value


def test_functions_give_values_or_say_why_not():
    over, under = Value("over"), Value("under")
    assert (upstar.onside(over + under), upstar.downsum(over, under)) == (over, under)
    assert (upstar.left_stop(over), upstar.left_stop("on")) == (0, Value("on"))
    assert upstar.right_options(over) == [over]
    with pytest.raises(ValueError, match="loopy"):
        upstar.temperature(over)


def test_rules_may_have_cycles():
    assert PartizanGame(lambda n: ([0] * n, [1] * n))(1).value == Value("over")
    ring = ImpartialGame(lambda n: {1: [2, 0], 2: [1]}.get(n, []))
    assert upstar.solve(ring(1)).left.move.to == ring(0)
    assert (upstar.remoteness(ring(2)), upstar.smith_value(ring(1))) == (2, Value("*"))
    stuck = ImpartialGame(lambda n: [n])(0)
    assert (upstar.remoteness(stuck), upstar.smith_value(stuck)) == (math.inf, "∞")
    assert upstar.outcome(stuck + stuck) == upstar.misere_outcome(stuck) == "D"
    assert upstar.solve(stuck + upstar.nim(1)).left.result == "draw"
