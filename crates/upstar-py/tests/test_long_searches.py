import json
import threading
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client

import upstar
from upstar import _opening, clobber, cram, domineering, find_value, nim, solve

SAMPLE = Path(__file__).with_name("opening-format-1.json")


@pytest.fixture(autouse=True)
def always_by_jobs(monkeypatch):
    monkeypatch.setattr(upstar._solve, "SECONDS_ALONE", 0)


class Counting(ThreadPoolExecutor):
    """It loses the first jobs that it is given."""

    def __init__(self, losses=0):
        super().__init__(2)
        self.losses, self.count = losses, 0

    def submit(self, *job):
        self.count += 1
        if self.count > self.losses:
            return super().submit(*job)
        lost = Future()
        lost.set_exception(ConnectionError("the worker is gone"))
        return lost


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize(
    "position",
    [
        domineering(3, 4),
        domineering(5, 5),
        -domineering(2, 5),
        domineering(1, 1),
        domineering(2, 1),
        clobber(3, 3),
        cram(3, 4) + nim(1),
        clobber(1, 6) + upstar.Value("^"),
        nim(10**40, 3),
    ],
    ids=repr,
)
def test_jobs_find_the_outcome_and_a_winning_move(position, depth):
    with Counting() as threads:
        shared = solve(position, executor=threads, depth=depth, jobs=3)
    assert shared.outcome == solve(position).outcome
    for verdict, opponent in (shared.left, "right"), (shared.right, "left"):
        assert (verdict.move is not None) == verdict.wins
        if verdict.wins:
            assert not getattr(solve(verdict.move.to), opponent).wins


def test_what_a_theorem_settles_makes_no_jobs(monkeypatch):
    monkeypatch.setattr(upstar._solve, "SECONDS_ALONE", 120)
    with Counting() as threads:
        assert solve(cram(6, 7), executor=threads).outcome == "N"
    assert threads.count == 0


def test_a_record_resumes_with_no_job_repeated(tmp_path):
    record, board = tmp_path / "jobs.json", domineering(4, 4)
    with Counting() as first, Counting() as second:
        solutions = [solve(board, executor=it, resume=record) for it in (first, second)]
    assert [it.outcome for it in solutions] == ["N", "N"]
    assert first.count > 0 and second.count == 0


def test_a_record_of_format_1_is_read(tmp_path):
    record = tmp_path / "jobs.json"
    record.write_bytes(SAMPLE.read_bytes())
    with Counting() as threads:
        assert solve(domineering(3, 3), first="left", executor=threads, resume=record).left.wins
    assert threads.count == 0


def test_a_damaged_record_is_refused_by_name(tmp_path):
    record, good = tmp_path / "jobs.json", json.loads(SAMPLE.read_text())
    flipped = {name: not wins for name, wins in good["wins"].items()}
    for text, words in [
        ("{", "jobs.json is damaged"),
        (json.dumps(good | {"wins": flipped}), "jobs.json is damaged"),
        (json.dumps(good | {"format": 2}), "jobs.json has format 2"),
    ]:
        record.write_text(text)
        with Counting() as threads, pytest.raises(ValueError, match=words):
            solve(domineering(3, 3), executor=threads, resume=record)
        assert record.read_text() == text


def test_a_lost_job_is_given_out_again_but_not_for_ever():
    with Counting(losses=2) as threads:
        assert solve(domineering(4, 4), executor=threads, jobs=1).outcome == "N"
    with Counting(losses=99) as threads, pytest.raises(ConnectionError):
        solve(domineering(4, 4), executor=threads, jobs=1)


def test_dask_solves_and_stops_a_job_that_is_withdrawn():
    with Client(processes=False, n_workers=1, threads_per_worker=2, dashboard_address=None) as dask:
        assert solve(domineering(5, 5), executor=dask.get_executor()).outcome == "P"
        future = dask.get_executor().submit(endless_job)
        assert STARTED.wait(120)
        future.cancel()
        assert STOPPED.wait(120)


STARTED, STOPPED = threading.Event(), threading.Event()


def endless_job():
    STARTED.set()
    settings = upstar._limits.Settings(threads=1, abandoned=_opening.Withdrawn())
    with pytest.raises(CancelledError):
        _opening.job(domineering(12, 12), True, settings, "")
    STOPPED.set()


def test_a_checkpoint_and_parts_spare_a_later_call(tmp_path):
    for folders in {"checkpoint": tmp_path / "run"}, {"parts": str(tmp_path / "parts")}:
        assert find_value(cram(4, 5), **folders) == upstar.Value("*2")
        assert solve(cram(5, 4) + nim(2), **folders).nodes == 0
    (tmp_path / "run" / "search").write_bytes(b"mine")
    with pytest.raises(ValueError, match="search: it is damaged"):
        solve(cram(4, 5), checkpoint=tmp_path / "run")


def test_what_cannot_be_saved_or_shared_is_refused(tmp_path):
    own = upstar.ImpartialGame(lambda n: range(n))
    with Counting() as threads:
        for position, how in [
            (cram(3, 3), {"misere": True, "checkpoint": tmp_path}),
            (cram(3, 3), {"misere": True, "executor": threads}),
            (cram(3, 3), {"resume": tmp_path / "jobs.json"}),
            (own(3), {"executor": threads}),
        ]:
            with pytest.raises(TypeError):
                solve(position, **how)
