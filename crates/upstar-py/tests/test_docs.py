import doctest
import re

import nbclient
import nbformat
import pytest

import upstar


def run(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    result = doctest.DocTestRunner().run(test)
    assert not result.failed
    return result.attempted


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_a_page(page, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"^```$", "", (root / page).read_text("utf-8"), flags=re.MULTILINE)
    assert run(text, page, {})


def test_the_examples_of_the_docstrings():
    names = {name: getattr(upstar, name) for name in upstar.__all__}
    assert sum(run(it.__doc__, it.__name__, dict(names)) for it in [upstar, *names.values()])


def test_the_notebook_gives_the_outputs_that_it_shows(root):
    def outputs(notebook):
        cells = [it for it in notebook.cells if it.cell_type == "code"]
        return [output.data for cell in cells for output in cell.outputs if "data" in output]

    notebook = nbformat.read(root / "docs/tour.ipynb", as_version=4)
    shown = outputs(notebook)
    assert outputs(nbclient.NotebookClient(notebook, timeout=120).execute()) == shown
    assert any("text/latex" in it for it in shown)
