"""From launch until the bot is connected, against the first release."""

import asyncio
import io
import tarfile
import tempfile
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.rig import HOSTED, Row, ratio_row, running
from tests.standin.process import ROOT

FIRST_RELEASE = "7bae523"
_STARTS = 7


async def start_up() -> AsyncIterator[Row]:
    with tempfile.TemporaryDirectory() as released:
        git = await asyncio.create_subprocess_exec(
            "git", "archive", FIRST_RELEASE, cwd=ROOT, stdout=asyncio.subprocess.PIPE
        )
        archive, _ = await git.communicate()
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(released, filter="data")
        spent: dict[str, list[float]] = {str(ROOT): [], released: []}
        for _ in range(_STARTS + 1):
            for source, seconds in spent.items():
                async with running(HOSTED, PYTHONPATH=source) as side:
                    seconds.append(await side.idle())
    # The first start of each side compiles its source, and the rest use that bytecode.
    now, then = (median(seconds[1:]) for seconds in spent.values())
    yield ratio_row("Start-up: CPU, against version 1.0.0", now, then, 1.2, "s")
