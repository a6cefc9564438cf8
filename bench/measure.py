"""What every suite needs: building the programs, timing them and printing tables."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "target"
PEERS = TARGET / "peers"
YARDSTICK = ["0.6", "-n", "1000000", "-m", "rc"]


class BenchError(Exception):
    """A program failed, or two programs disagree."""


@dataclass(frozen=True)
class Command:
    """A program with its arguments, and what to add to its environment."""

    words: Sequence[str | Path]
    env: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        settings = [f"{name}={value}" for name, value in self.env.items()]
        return " ".join([*settings, *map(str, self.words)])

    def start(self, stdout: int) -> subprocess.Popen[bytes]:
        env = {**os.environ, **self.env}
        try:
            return subprocess.Popen(self.words, cwd=ROOT, env=env, stdout=stdout)
        except OSError as error:
            raise BenchError(f"could not run `{self}`: {error}") from error

    def output(self) -> str:
        """Runs it, and gives what it printed."""
        process = self.start(subprocess.PIPE)
        printed, _ = process.communicate()
        self.expect_success(process.returncode)
        return printed.decode()

    def output_within(self, seconds: float) -> str | None:
        """The same, unless it takes longer than this; then it is ended."""
        with self.start(subprocess.PIPE) as process:
            try:
                printed, _ = process.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                process.kill()
                return None
        self.expect_success(process.returncode)
        return printed.decode()

    def seconds(self) -> float:
        """Runs it, and gives the time from the start of the process to its end."""
        started = time.perf_counter()
        self.expect_success(self.start(subprocess.DEVNULL).wait())
        return time.perf_counter() - started

    def peak_bytes(self) -> int:
        """Runs it, and gives the most memory that it held."""
        # A child starts with its parent's peak, so the parent must be small: a fresh Python.
        probe = (
            "import os, sys;"
            "pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ);"
            "_, status, usage = os.wait4(pid, 0);"
            "print(usage.ru_maxrss); sys.exit(status != 0)"
        )
        words = [sys.executable, "-S", "-c", probe, *self.words]
        peak = int(Command(words, self.env).output().split()[-1])
        return peak if sys.platform == "darwin" else 1024 * peak

    def expect_success(self, status: int) -> None:
        if status != 0:
            raise BenchError(f"`{self}` ended with status {status}")


@dataclass(frozen=True)
class Bench:
    """The upstar under test, and how often to time each command."""

    upstar: Path
    rounds: int

    @staticmethod
    def build(rounds: int) -> "Bench":
        """Builds upstar as a user would, for no processor in particular."""
        build = ["cargo", "build", "--release", "--locked", "--bin", "upstar"]
        # Even empty, it would take the place of the checkout's own flags.
        os.environ.pop("RUSTFLAGS", None)
        Command([*build, "--target-dir", TARGET]).output()
        return Bench(TARGET / "release" / "upstar", rounds)

    def race(self, commands: Mapping[str, Command]) -> dict[str, float]:
        """The best time of each. They take turns, so a slow spell falls on all."""
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(self.rounds):
            for name, command in commands.items():
                times[name].append(command.seconds())
        return {name: min(seconds) for name, seconds in times.items()}

    def time_alone(self, work: Mapping[str, Sequence[str]], threads: int = 1) -> None:
        """Prints a table of upstar's times, and of ogsolve's to show the machine's pace."""
        commands = {
            name: Command([self.upstar, *words, "--threads", str(threads)])
            for name, words in work.items()
        }
        ogsolve = install_peer("ogsolve", "0.0.7") / "ogsolve"
        commands[" ".join(["ogsolve", *YARDSTICK])] = Command([ogsolve, *YARDSTICK])
        rows = [
            [
                "`" + name.replace("|", "\\|") + "`",
                f"{seconds:.3f} s",
                f"{commands[name].peak_bytes() / 2**20:.0f} MB" if name in work else "",
            ]
            for name, seconds in self.race(commands).items()
        ]
        print_table(["work", "time", "peak memory"], rows)


def install_peer(crate: str, version: str) -> Path:
    """Installs a crate from crates.io, built for this processor; gives its folder of programs."""
    install = ["cargo", "install", crate, "--version", version, "--root"]
    Command([*install, PEERS], {"RUSTFLAGS": "-C target-cpu=native"}).output()
    return PEERS / "bin"


def note(message: str) -> None:
    """Says what is going on, apart from the tables."""
    print(message, file=sys.stderr)


def processor(name: str) -> str:
    """A field of Linux's description of the processor; empty elsewhere."""
    info = Path("/proc/cpuinfo")
    for line in info.read_text().splitlines() if info.exists() else []:
        key, _, value = line.partition(":")
        if key.strip() == name:
            return value.strip()
    return ""


def has_avx512() -> bool:
    return {"avx512f", "avx512bw", "avx512vbmi"} <= set(processor("flags").split())


def hardware() -> str:
    model = processor("model name") or platform.machine()
    if family := processor("cpu family"):
        model += f" (family {family}, model {processor('model')})"
    vectors = "with AVX-512" if has_avx512() else "without AVX-512"
    rustc = " ".join(Command(["rustc", "--version"]).output().split()[:2])
    return f"{model}, {os.cpu_count()} cores, {vectors}; {platform.system()}, {rustc}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Prints Markdown, with all but the first column set to the right."""
    for cells in [header, ["---", *["---:"] * (len(header) - 1)], *rows]:
        print("|", " | ".join(cells), "|")
    print(flush=True)
