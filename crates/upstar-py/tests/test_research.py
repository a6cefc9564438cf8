import csv
import io
from fractions import Fraction

import pytest

import upstar
from upstar import ImpartialGame, PartizanGame, Value, table


def test_a_table_takes_any_callable():
    made = table(upstar.domineering, range(1, 3), [2, 3])
    assert made.results == ((-1, -1), (Value("+-1"), Value("{2|-1/2}")))
    assert list(csv.reader(io.StringIO(upstar.csv(made))))[2][2] == "{2|-1/2}"
    assert r"\{2 \mid -\frac{1}{2}\}" in upstar.latex(made)
    assert upstar.plot(made).svg.startswith("<svg")
    mixed = table(lambda n: [None, Fraction(1, 3), "a&b<", True][n], range(4))
    assert "$0$" in upstar.latex(mixed)
    assert "a&amp;b&lt;" in mixed._repr_html_()
    assert "a&b" not in upstar.latex(mixed)


def test_a_table_is_saved_by_the_ending_of_its_file(tmp_path):
    made = table(upstar.kayles, range(3, 5))
    made.save(tmp_path / "t.CSV")
    made.save(tmp_path / "t.tex")
    assert (tmp_path / "t.CSV").read_text().splitlines()[1:] == ["3,*3", "4,*"]
    assert (tmp_path / "t.tex").read_text().startswith(r"\begin{tabular}")
    with pytest.raises(ValueError, match="csv"):
        made.save(tmp_path / "t.xls")


def test_functions_make_positions_and_periods():
    assert upstar.impartial_game(range, 5).value.nimber == 5
    game = upstar.partizan_game(lambda n: [n - 1][:n], lambda n: [n - 2] * (n > 1), 2)
    assert game.value == Value("{1|0}")
    found = upstar.observed_period(lambda n: n // 2, 20)
    assert (found.values.period, found.values.saltus, found.outcomes.cycle) == (2, 1, ("L",))


def test_an_outcome_stops_at_its_proof():
    asked = []

    @ImpartialGame
    def game(n):
        asked.append(n)
        return [n + 1, 0] if n else []

    assert upstar.solve(game(7)).left.move.to.state == 0
    assert upstar.outcome(game(7) + upstar.nim(0)) == "N"
    assert max(asked) < 10_000


def test_a_state_may_be_several_arguments_and_have_a_look():
    game = PartizanGame(lambda state: ([], []), draw=lambda state: ["x" * state[0], "o" * state[1]])
    assert game(2, 2) == game((2, 2))
    drawn, board = (upstar.draw(it).svg for it in (game(2, 2), upstar.clobber("xx|oo")))
    assert drawn.splitlines()[1:] == board.splitlines()[1:]
    assert "a picture of game((2, 2))" in drawn


def test_a_sweep_takes_strips_patterns_and_a_callable():
    rows = upstar.sweep("toads", size=4, where=lambda p: p.value == Value("*"))
    assert rows
    assert rows == upstar.sweep("toads", size=4, where="board == *")
    patterns = upstar.pattern_game(".#", ".|.>#|#", "..>##")
    values = [
        {row.value for row in upstar.sweep(it, size=(2, 3))} for it in (patterns, "domineering")
    ]
    assert values[0] == values[1]


def test_the_followers_of_a_users_game_have_a_quotient_with_a_certificate():
    game = ImpartialGame(lambda n: range(max(n - 2, 0), n))
    found = upstar.quotient([game(5), upstar.nim(1)], certificate=True)
    assert (found.order, found.certificate.verify()) == (6, True)
    assert (found.element(game(5), game(2)) in found.losing) == (
        upstar.misere_outcome(game(5) + game(2)) == "P"
    )
    assert len(upstar.classes(game(5), parts=3)) == 6
    with pytest.raises(ValueError, match="not among"):
        found.element(game(6))


def test_winning_moves_have_their_stops():
    moves = upstar.solve("{1|-1} + {10|-10} + 20", first="left", all_moves=True).left.moves
    assert [move.stop for move in moves] == [29, 11, 10]
    assert "hottest part: in part 2" in upstar.orthodox([Value("+-1"), Value("+-10")])
    assert "2 thermographs" in repr(upstar.draw([upstar.thermograph(g) for g in ("+-1", "{3|0}")]))
