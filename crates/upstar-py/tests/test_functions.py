import ast
import inspect
import itertools
import re
from fractions import Fraction
from pathlib import Path

import pytest

import upstar
from upstar import Position, Value, _engine, _functions

ROWS = [row for row in _engine.functions() if row[0] not in _functions.LEFT_OUT]
TABLE = {name: example for name, _, _, example, _ in ROWS}
# Their examples are in `test_research.py`, with Python's functions.
TAKE_FUNCTIONS = {"csv", "impartial_game", "observed_period", "partizan_game", "table"}
# As text in the language, their results are positions or forms, which equal no value.
LOOPY_OR_FORMS = {"degree", "downsum", "misere_parts", "upsum"}
STUBS = ast.parse((Path(__file__).parents[1] / "python/upstar/_functions.pyi").read_text("utf-8"))
STUBS = [it for it in STUBS.body if isinstance(it, ast.FunctionDef)]


def test_the_package_and_its_stubs_have_the_functions_of_the_language(root):
    reference = (root / "docs/functions.md").read_text("utf-8")
    assert set(re.findall(r"^### `(\w+)\(", reference, re.MULTILINE)) == {
        *TABLE,
        *_functions.LEFT_OUT,
    }
    assert {it.name for it in STUBS} == set(TABLE)
    for name, _, summary, *_ in ROWS:
        assert getattr(upstar, name).__name__ == name
        assert summary in getattr(upstar, name).__doc__


def test_all_that_is_public_has_a_docstring():
    assert all(inspect.getdoc(getattr(upstar, name)) for name in upstar.__all__)
    assert not {"hex", "pow"} & set(upstar.__all__)


def arguments(call):
    """The arguments of a call in the calculator's language, as Python objects."""
    texts, depth = [""], 0
    for token in re.findall(r'"[^"]*"|.', call[call.index("(") + 1 : -1]):
        depth += (token in "({[") - (token in ")}]")
        texts += [""] if (token, depth) == (",", 0) else [texts.pop() + token]
    return [upstar.evaluate(text) for text in texts]


@pytest.mark.parametrize(
    "name", sorted(set(TABLE) - {"read", "explain", "form", "orthodox", *TAKE_FUNCTIONS})
)
def test_each_example_gives_the_result_and_the_type_that_are_stated(name):
    call, expected = TABLE[name]
    # Some examples show the function within another.
    inner = call[re.search(rf"\b{name}\(", call).start() :]
    depths = itertools.accumulate((it == "(") - (it == ")") for it in inner)
    inner = inner[: list(depths).index(0, len(name)) + 1]
    result = getattr(upstar, name)(*arguments(inner))
    stated = " ".join(ast.unparse(it.returns) for it in STUBS if it.name == name)
    assert type(result).__name__ in stated
    if name == "thermograph":
        assert result == upstar.Thermograph(((3, -1), (1, 1)), ((-1, -1), (1, 1)))
    elif isinstance(result, upstar.Picture):
        assert (repr(result), result) == (expected, upstar.evaluate(inner))
    elif isinstance(result, Position) or inner != call or name in LOOPY_OR_FORMS:
        assert repr(result) == repr(upstar.evaluate(inner))
    elif name == "options":
        assert [it.value for it in result] == upstar.evaluate(expected)
    else:
        assert result == (
            expected.strip('"') if isinstance(result, str) else upstar.evaluate(expected)
        )


def test_text_is_a_game_where_a_game_is_needed_and_otherwise_stays_text():
    assert upstar.cool("{4|0}", "1/2") == upstar.cool(Value([4], [0]), Fraction(1, 2))
    assert upstar.explain("{0|*}") == TABLE["explain"][1]
    assert upstar.genus(upstar.form(upstar.form(upstar.nim(2)), 0)) == TABLE["form"][1]
    with pytest.raises(ValueError, match="line 1, column 2"):
        upstar.domineering('."), nim(1')


def test_a_board_is_read_from_a_file(tmp_path):
    (tmp_path / "board.txt").write_bytes(b"\xef\xbb\xbf..\r\n..\r\n")
    assert upstar.domineering(upstar.read(tmp_path / "board.txt")).value == Value("+-1")


@pytest.mark.parametrize("read", [upstar.read, upstar.Certificate.load])
def test_a_file_that_is_not_utf_8_is_named(read, tmp_path):
    (tmp_path / "wide.txt").write_text("..|..", encoding="utf-16")
    with pytest.raises(ValueError, match="wide.txt is not UTF-8"):
        read(tmp_path / "wide.txt")


@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf"])
def test_an_empty_file_is_refused(content, tmp_path):
    (tmp_path / "board.txt").write_bytes(content)
    with pytest.raises(ValueError, match="board.txt is empty"):
        upstar.read(tmp_path / "board.txt")


def test_a_sequence_may_start_at_any_heap():
    for rules in "kayles", "0.007", upstar.HeapGame(range):
        whole = upstar.sequence(rules, 300).tolist()
        for start in 0, 1, 170, 300:
            assert upstar.sequence(rules, 300, start=start).tolist() == whole[start:]
    assert upstar.sequence("nim", 10**18, start=10**18).tolist() == [10**18]


def test_an_error_points_into_the_text_and_helps():
    with pytest.raises(ValueError) as caught:
        upstar.evaluate("↑ + nmi(3)")
    assert str(caught.value).splitlines()[1:] == [
        "    ↑ + nmi(3)",
        "        ^^^",
        "help: did you mean `nim`?",
    ]


def test_no_argument_gets_anything_but_an_answer_or_a_plain_error():
    odd = [None, -1, 2, 10**30, 0.5, "", "\0(", "\ud800", "0.77", [[]], Value("^"), upstar.hex(2)]
    skipped = {"read", "limits", "LimitError", "free_memory"}
    functions = [getattr(upstar, it) for it in {*upstar.__all__, *TABLE} - skipped]
    calls = [(), *zip(odd), *itertools.product(odd, repeat=2)]
    for function, given in itertools.product(functions, calls):
        try:
            with upstar.limits(timeout=0.05):
                function(*given)
        except (TypeError, ValueError, upstar.LimitError) as error:
            assert str(error), (function, given)


def test_collections_stand_for_what_the_calculator_takes():
    assert upstar.nim([1, 2, 3]) == upstar.nim(range(1, 4)) == upstar.nim(1, 2, 3)
    assert upstar.heap(upstar.kayles, [4, 5]) == upstar.kayles(4, 5)
    assert upstar.HeapGame(range)([1, 2]).state == (1, 2)
    assert upstar.domineering(["..", ".#"]) == upstar.domineering("..|.#")
    assert upstar.outcome(upstar.game_graph({"a": ["b"], "b": ["a"]}, "a")) == "D"
    assert upstar.game_graph({2: [1, 0], 1: [0], 0: [], 3: []}, 2).value == Value("*2")
    assert upstar.period(upstar.kayles) == upstar.period("kayles")
    assert upstar.period({1, 3, 4}) == upstar.period("subtract:1,3,4")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("nim(2.5)", r"nim\(n, …\).* not 2.5"),
        ("nim({2: 2})", "not {2: 2}"),
        ("game_graph({'a': 'bc'}, 'a')", "list of vertices"),
        ("sequence('nim', 3, start=4)", "4 is beyond 3"),
        ("sequence([1, 3, 4], 8)", "subtract:1,3,4"),
    ],
)
def test_a_wrong_argument_is_told_what_is_needed(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        eval(call, dict(vars(upstar)))
