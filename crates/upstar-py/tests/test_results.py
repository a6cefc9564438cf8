import math
import pickle

import numpy
import pytest

import upstar
from upstar import Certificate, nim


def test_a_sequence_is_an_array():
    values = upstar.sequence("0.137", 200_000)
    assert (values.dtype, values.shape) == (numpy.int64, (200_001,))
    assert values[:10].tolist() == [0, 1, 1, 2, 0, 3, 1, 1, 0, 3]
    assert (values[52:-34] == values[86:]).all()
    assert (upstar.sequence("nim", 1e5) == numpy.arange(100_001)).all()


def test_a_period_is_proved_only_by_its_window():
    proved = upstar.period("0.137")
    assert (proved.status, proved.preperiod, proved.period, proved.window) == (
        "proved",
        52,
        34,
        175,
    )
    assert proved.proof == 7919
    assert upstar.period("0.137", 174).status == "observed"
    assert repr(upstar.period("0.6", 1000)) == "0.6: no period found through heap 1,000"


def test_a_quotient_agrees_with_search():
    kayles = upstar.quotient("kayles")
    assert (kayles.order, len(kayles.losing), kayles.complete) == (40, 9, True)
    for heaps in [(), (1,), (4, 5), (9, 12, 25), (10**30, 7), (10**30 + 1, 10**20 + 1)]:
        is_lost = upstar.misere_outcome(upstar.kayles(*heaps)) == "P"
        assert (kayles.element(*heaps) in kayles.losing) == is_lost
    with pytest.raises(ValueError, match="0 to 9"):
        upstar.quotient("kayles", 9).element(10)


def test_a_class_has_its_outcomes_for_a_key():
    found = upstar.classes("dawson", 7, 4)
    assert len(set(found.keys)) == len(found) == found.quotient_order == 6
    for name, key in zip(found.names, found.keys, strict=True):
        assert key == "".join(
            upstar.misere_outcome(upstar.dawson(*name, *it)) for it in found.greedy
        )


def test_costs_are_exact():
    assert upstar.cost(nim(20000)).routes == 2**20000
    assert "about 3.980e6020" in repr(upstar.cost(nim(20000)))
    assert upstar.cost(upstar.game_graph("a>b b>a", "a")).depth == math.inf
    assert upstar.cost(upstar.domineering(3, 3), search=False).positions is None


def test_a_solution_answers_only_what_was_asked():
    solution = upstar.solve("nim(1, 1) + nim(1)", first="right", misere=True)
    assert (solution.outcome, solution.left, solution.right.wins) == (None, None, False)
    assert upstar.solve(upstar.game_graph("a>b b>a", "a")).left.result == "draw"


def results():
    return [
        upstar.period("kayles", certificate=True),
        upstar.quotient("dawson", 9, certificate=True),
        upstar.solve(nim(3, 4) + upstar.domineering(2, 2), certificate=True),
    ]


def test_certificates_are_saved_and_checked(tmp_path):
    for result in results():
        result.certificate.save(tmp_path / "proof.json")
        assert Certificate.load(tmp_path / "proof.json").verify()
    assert [it.name for it in tmp_path.iterdir()] == ["proof.json"]


def test_a_false_certificate_is_refused():
    json = upstar.period("kayles", certificate=True).certificate.json
    with pytest.raises(ValueError, match="invalid"):
        Certificate(json.replace('"0.77"', '"0.137"')).verify()
    with pytest.raises(ValueError, match="not a certificate"):
        Certificate("{}")


def test_results_survive_pickling():
    for result in [*results(), upstar.cost(nim(3)), upstar.classes("dawson", 4, 2)]:
        assert pickle.loads(pickle.dumps(result)) in {result}
