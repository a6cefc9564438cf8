import subprocess
import sys
import textwrap
from pathlib import Path

import pytest


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[3]


@pytest.fixture
def python():
    """Starts a script in a fresh interpreter, and ends it after the test."""
    started = []

    def start(script):
        words = [sys.executable, "-u", "-c", textwrap.dedent(script)]
        started.append(subprocess.Popen(words, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
