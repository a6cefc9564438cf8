import signal
import sys
import threading

import pytest

import upstar
from upstar import LimitError

ENDLESS = [
    "domineering(9, 9).value",
    "solve(clobber(8, 8))",
    "period('0.007')",
    "sequence('0.007', 10**9)",
    "quotient('0.007')",
    "classes('0.007', 60, 4)",
    "cost(domineering(8, 8))",
    "sweep('octal', digits=3, limit=10**9)",
    "sweep('domineering', size=(6, 6))",
    "ImpartialGame(lambda n: [n + 1])(0).value",
    "sequence(HeapGame(range), 10**9)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_a_timeout_stops_every_long_call(call):
    with pytest.raises(LimitError, match="time limit"), upstar.limits(timeout=0.1):
        eval(call, dict(vars(upstar)))
    assert (upstar.nim(1) + 1).value == upstar.Value("1*")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_stops_every_long_call(python):
    # The timer's thread runs only if the call lets go of the GIL.
    process = python(f"""
        import signal, threading, numpy
        from upstar import *
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for call in {ENDLESS!r}:
            try:
                threading.Timer(0.15, print, ["working"]).start()
                eval(compile(call, "call", "eval"))
            except KeyboardInterrupt:
                print(nim(1, 2).value)
    """)
    for _ in ENDLESS:
        assert process.stdout.readline() == "working\n"
        process.send_signal(signal.SIGINT)
        assert process.stdout.readline() == "*3\n"
    assert process.wait() == 0


@pytest.mark.parametrize("seconds", [0, 0.1])
def test_a_stop_gives_what_is_known(seconds):
    with pytest.raises(LimitError) as caught, upstar.limits(timeout=seconds):
        upstar.sequence("0.007", 10**9)
    known = caught.value.partial[:500]
    assert (known == upstar.sequence("0.007", len(known) - 1)).all()
    with pytest.raises(LimitError) as caught, upstar.limits(timeout=seconds):
        upstar.period("0.007")
    assert caught.value.reason == "timeout" and caught.value.partial.status != "proved"


def test_an_inner_block_keeps_the_outer_timeout():
    with pytest.raises(LimitError), upstar.limits(timeout=0), upstar.limits(timeout=1e9):
        upstar.nim(1)


def test_memory_is_limited():
    with pytest.raises(LimitError, match="memory"):
        upstar.sequence("kayles", 10**15)
    with pytest.raises(LimitError, match="memory"), upstar.limits(memory=1e6):
        upstar.outcome(upstar.clobber(8, 8))


def test_the_copying_of_a_sequence_is_stopped_by_the_clock():
    # The period is proved at once, so only the copying can notice the timeout.
    with pytest.raises(LimitError) as caught, upstar.limits(timeout=0.05, memory=1e12):
        upstar.sequence("kayles", 10**11)
    assert caught.value.reason == "timeout"
    assert (caught.value.partial[:99] == upstar.sequence("kayles", 98)).all()


@pytest.mark.parametrize(
    "call",
    [
        "sweep('domineering', size=(5, 5))",
        "sweep('domineering', size=(5, 5), tasks=2)",
        "sequence('kayles', limit // 8 - 1)",
    ],
)
def test_a_result_counts_against_the_memory(call, python):
    process = python(f"""
        import numpy, psutil
        from upstar import *
        held = psutil.Process().memory_info
        limit = held().rss + 20_000_000
        try:
            with limits(memory=limit):
                {call}
        except LimitError as error:
            print(error.reason, len(error.partial) > 0, held().rss < limit + 20e6)
    """)
    assert process.stdout.read() == "memory True True\n"


def test_memory_is_given_back(python):
    # In a process of its own, no earlier test has left memory to be used again.
    process = python("""
        import psutil, upstar
        held = psutil.Process().memory_info
        # No period can be proved this early, so the value of every heap is kept.
        before, value = held().rss, upstar.heap("subtract:1,40000000", 20_000_000).value
        taken = held().rss - before
        upstar.free_memory()
        print(value, taken > 30e6, held().rss - before < taken / 4)
    """)
    assert process.stdout.read() == "0 True True\n"


def interrupt_at_the_first_report(monkeypatch):
    watch = upstar._limits.Call.watch

    def interrupt(call, report):
        watch(call, report)
        if report:
            raise KeyboardInterrupt

    monkeypatch.setattr(upstar._limits.Call, "watch", interrupt)


def test_ctrl_c_keeps_what_was_found_and_a_memory_stop_drops_it(monkeypatch):
    def nodes():
        with upstar.limits(threads=1):
            return upstar.solve(upstar.toads("ttt...fff")).nodes

    upstar.free_memory()
    afresh = nodes()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt_at_the_first_report(patch)
        upstar.outcome(upstar.clobber(8, 8))
    assert nodes() < afresh
    with pytest.raises(LimitError), upstar.limits(memory=1e6):
        upstar.outcome(upstar.ImpartialGame(lambda n: [n + 1])(0))
    assert nodes() == afresh


def test_a_long_call_blocks_no_other_thread():
    started, may_end = threading.Event(), threading.Event()

    def options(_):
        started.set()
        may_end.wait()
        return []

    thread = threading.Thread(target=upstar.outcome, args=[upstar.ImpartialGame(options)(0)])
    thread.start()
    started.wait()
    assert upstar.domineering(2, 2).value == upstar.Value("+-1")
    may_end.set()
    thread.join()


@pytest.mark.parametrize("progress", [True, False, None])
def test_progress_shows_if_asked_for_or_in_a_terminal(progress, capsys, monkeypatch):
    monkeypatch.setattr("upstar._limits.QUIET_SECONDS", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    interrupt_at_the_first_report(monkeypatch)
    with pytest.raises(KeyboardInterrupt), upstar.limits(progress=progress):
        upstar.period("0.007")
    assert (" heaps" in capsys.readouterr().err) == bool(progress)
