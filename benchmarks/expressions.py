"""Parsing, rolling and formatting a dice expression, against the d20 library.

Run alone with `python -m benchmarks.expressions`. d20 needs an old lark that would overwrite ours, so it gets
a virtual environment of its own. Each side runs in its own process, and they take turns.
"""

import subprocess
import sys
import time
import venv
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

RIVAL = "d20==1.1.2"
EXPRESSIONS = ("1d20+5", "4d6kh3", "10d10e10")
ROUNDS = 15
ROLLS_PER_ROUND = 300
ROOT = Path(__file__).resolve().parent.parent


class Comparison(NamedTuple):
    expression: str
    first_seen: bool
    ours: float
    """Seconds a roll: the median of the rounds."""
    theirs: float

    @property
    def ratio(self) -> float:
        """Above 1 when Ten Again is faster."""
        return self.theirs / self.ours

    def __str__(self) -> str:
        return (
            f"{self.expression:<9} {'first seen' if self.first_seen else 'repeated':<10}  "
            f"Ten Again {self.ours * 1e6:6.1f} µs  d20 {self.theirs * 1e6:6.1f} µs  {self.ratio:.2f}×"
        )


def compare() -> list[Comparison]:
    comparisons = []
    with _start(Path(sys.executable), "ours") as ours, _start(_rival_python(), "theirs") as theirs:
        for expression in EXPRESSIONS:
            for first_seen in (False, True):
                rounds = [
                    [_ask(side, expression, first_seen) for side in (ours, theirs)] for _ in range(ROUNDS)
                ]
                comparisons.append(
                    Comparison(expression, first_seen, *map(median, zip(*rounds, strict=True)))
                )
    return comparisons


def _rival_python() -> Path:
    from platformdirs import user_cache_path  # noqa: PLC0415 - d20's environment also runs this file

    home = user_cache_path("tenagain") / f"{RIVAL.replace('==', '-')}-{sys.implementation.cache_tag}"
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    installed = home / "installed"
    if not (installed.exists() and python.exists()):
        venv.create(home, clear=True, with_pip=True, symlinks=sys.platform != "win32")
        subprocess.run([python, "-m", "pip", "install", "--quiet", RIVAL], check=True)
        installed.touch()
    return python


def _start(python: Path, side: str) -> subprocess.Popen[str]:
    command = [str(python), "-m", "benchmarks.expressions", side]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _ask(side: subprocess.Popen[str], expression: str, first_seen: bool) -> float:
    assert side.stdin
    assert side.stdout
    print(expression, first_seen, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def _ours() -> tuple[Callable[[str], str], Callable[[], None]]:
    from bot.dice.expressions import parse  # noqa: PLC0415
    from bot.dice.source import secure_die  # noqa: PLC0415
    from bot.words.dice import expression_line  # noqa: PLC0415

    def roll(text: str) -> str:
        rolled = parse(text).roll(secure_die)
        return f"{expression_line(rolled)} = {rolled.total}"

    return roll, parse.cache_clear


def _theirs() -> tuple[Callable[[str], str], Callable[[], None]]:
    import d20  # noqa: PLC0415

    roller = d20.Roller()
    return lambda text: str(roller.roll(text)), roller._parse_cache.clear  # noqa: SLF001


def _serve(roll: Callable[[str], str], forget: Callable[[], None]) -> None:
    """Times one round for each line of input. Emptying the parse cache is left out of the time."""
    for request in sys.stdin:
        expression, first_seen = request.split()
        roll(expression)
        elapsed = 0.0
        for _ in range(ROLLS_PER_ROUND):
            if first_seen == "True":
                forget()
            start = time.perf_counter()
            roll(expression)
            elapsed += time.perf_counter() - start
        print(elapsed / ROLLS_PER_ROUND, flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        _serve(*{"ours": _ours, "theirs": _theirs}[sys.argv[1]]())
    else:
        print(*compare(), sep="\n")
