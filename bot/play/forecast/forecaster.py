"""Running forecasts away from the event loop: a process for each, and one at a time for a server."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from bot.errors import RefusalError
from bot.play.caller import Caller
from bot.play.engine import Outcome, Play
from bot.play.forecast import job
from bot.play.replies import Reply

SECONDS = 15.0
"""After this no further fight is begun."""
_GIVE_UP_SECONDS = 60
_NICENESS = 5
_WORKER = f"{__package__}.worker"


class Forecaster:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._busy: set[int | None] = set()
        self._spare_cores = asyncio.Semaphore(max(1, (os.cpu_count() or 1) - 1))
        self._processes: set[Process] = set()
        self._closed = False

    async def forecast(self, caller: Caller, encounter: str | None) -> Outcome:
        """It takes no lock and saves nothing, so play goes on meanwhile."""
        wanted = await self._play.read(caller, lambda scene: job.prepare(scene, encounter))
        if caller.server in self._busy:
            raise RefusalError("A forecast is already running for this server. Try again in a few seconds.")
        self._busy.add(caller.server)
        try:
            async with self._spare_cores:
                return Outcome([await self._work(wanted)])
        finally:
            self._busy.remove(caller.server)

    def close(self) -> None:
        self._closed = True
        for process in self._processes:
            _kill(process)

    async def _work(self, wanted: job.Job) -> Reply:
        self._require_open()
        # It must import what this process did, and nothing from the folder that the host happens to be in.
        path = {"PYTHONPATH": os.pathsep.join(sys.path)}
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", _WORKER, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | path
        )
        self._processes.add(process)
        _give_way(process)
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                answer, trouble = await process.communicate(pickle.dumps((wanted, SECONDS)))
        except TimeoutError:
            raise RefusalError("That fight takes too long to play out. Try one with fewer in it.") from None
        finally:
            self._processes.remove(process)
            _kill(process)
            await process.wait()
        if process.returncode:
            self._require_open()
            raise ChildProcessError(f"a forecast failed: {trouble.decode(errors='replace')}")
        reply: Reply = pickle.loads(answer)  # noqa: S301 (from the bot's own worker)
        return reply

    def _require_open(self) -> None:
        if self._closed:
            raise RefusalError("The bot is stopping. Ask for the forecast again once it is back.")


def _give_way(process: Process) -> None:
    """On a host with no core to spare, commands come first."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
