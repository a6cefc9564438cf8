import pickle
from xml.etree import ElementTree

import pytest

import upstar
from upstar import Value, domineering, draw, nim, tree


def texts(svg):
    nodes = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(node.itertext()) for node in nodes]


@upstar.HeapGame
def half(n):
    return range((n + 1) // 2, n)


def test_positions_and_thermographs_show_in_a_notebook():
    board = domineering(2, 3)
    assert board._repr_svg_() == draw(board).svg
    assert texts(board._repr_svg_()) == ["a", "b", "c", "1", "2"]
    thermograph = pickle.loads(pickle.dumps(upstar.thermograph(board)))
    assert thermograph._repr_svg_() == draw(thermograph).svg
    assert {"3/4", "5/4", "value", "temperature"} <= set(texts(thermograph._repr_svg_()))


def test_what_has_no_picture_shows_as_text():
    huge = upstar.thermograph(Value([10**50], [0]))
    for it in domineering(100, 100), half(3) + nim(1), upstar.integer_game(2), huge:
        assert it._repr_svg_() is None
    with pytest.raises(ValueError, match="too large to draw"):
        draw(domineering(100, 100))


def test_a_tree_names_the_positions_of_your_own_game():
    assert texts(tree(half(4)).svg) == ["half(4)", "half(2)", "half(3)", "half(1)"]
    assert draw(half(4)) == tree(half(4))
    assert repr(tree(half(4), 1)) == "a game tree of 3 positions, with more left out"
    assert texts(upstar.canonical_tree(half(4)).svg) == ["∗2", "0", "∗"]
    assert "half(4)" in texts(draw(half(4) + nim(1)).svg)
    assert "half(4)" in repr(draw(half(4) + nim(1)))


def test_a_name_stays_text():
    name = "<b>&$^^41%\u00e9"
    picture = tree(upstar.ImpartialGame(lambda _: [])(name))
    assert texts(picture.svg) == [f"game({name!r})"]
    assert not any(it in picture.tikz for it in ["^^", "<b", "&", "$"])


def test_plots_and_classes():
    assert "proved by the heaps through 168" in texts(upstar.plot(upstar.kayles, 200).svg)
    assert "nim-value" in texts(upstar.plot(half, 50).svg)
    classes = upstar.classes("kayles", 5, 3, staircase=True)
    assert classes.staircase == (2, 6, 6, 6, len(classes))
    assert {"class", "test", "largest heap"} <= set(texts(draw(classes).svg))
    assert "largest heap" not in texts(upstar.classes("kayles", 5, 3).picture.svg)


def test_a_picture_is_saved_in_the_format_of_its_name(tmp_path):
    picture = draw("^*")
    picture.save(tmp_path / "a.SVG")
    picture.save(str(tmp_path / "a.tex"))
    with pytest.raises(ValueError, match=r"\.svg"):
        picture.save(tmp_path / "a.png")
    saved = {it.name: it.read_text("utf-8") for it in tmp_path.iterdir()}
    assert saved == {"a.SVG": picture.svg, "a.tex": picture.tikz}
