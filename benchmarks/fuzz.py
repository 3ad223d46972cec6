"""Fuzzes everything that reads people's text: `python -m benchmarks.fuzz READER RUNS`.

The readers are rolls, traits, pastes, formulas and imports.

It needs `pip install atheris`. Any exception but a refusal is a find, which belongs in
tests/test_bad_text.py. Tracing slows the code down, so each input that sets a record is timed again in a
process without it, and that time is printed.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot"]):
    from tests.readers import READERS, SEEDS

_WORTH_TIMING_SECONDS = 0.05
_TIME_ONE = """
import sys, time
from bot.dice.source import secure_die
from tests.readers import READERS
data, start = sys.stdin.buffer.read(), time.process_time()
READERS[sys.argv[1]](data, secure_die)
print(f"Slowest so far: {(time.process_time() - start) * 1000:.0f} ms untraced, {data[:200]}", flush=True)
"""


def main(name: str, runs: str) -> None:
    read, dice, record = READERS[name], random.Random(0), _WORTH_TIMING_SECONDS

    def attempt(data: bytes) -> None:
        nonlocal record
        start = time.process_time()
        read(data, lambda sides: dice.randint(1, sides))
        if (seconds := time.process_time() - start) > record:
            record = seconds
            subprocess.run([sys.executable, "-c", _TIME_ONE, name], input=data, check=True)

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[name]):
            Path(corpus, str(number)).write_bytes(seed)
        flags = f"-runs={runs} -max_len=4000 -len_control=10 -artifact_prefix={tempfile.gettempdir()}/"
        atheris.Setup([sys.argv[0], corpus, *flags.split()], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
