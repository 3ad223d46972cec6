"""A real bot process, pointed at the stand-in by the launcher."""

import asyncio
import os
import sys
from pathlib import Path

from tests.standin.payloads import TOKEN

ROOT = Path(__file__).parents[2]
LAUNCHER = Path(__file__).with_name("launch.py")
PATIENCE = 60


class BotProcess:
    """`tenagain run` in `folder`, unless `command` names another entry point and its arguments.

    Keywords are environment variables. Given another `python`, it runs that one's installed copy.
    """

    def __init__(self, discord, folder, *, command=("bot.cli:main", "run"), python=None, **variables):
        self.folder = folder
        self.database = folder / "tenagain.sqlite3"
        self.output = ""
        self._arguments = [python or sys.executable, "-P", LAUNCHER, discord.url, *command]
        self._variables = {
            **{name: value for name, value in os.environ.items() if not name.startswith("TENAGAIN_")},
            "PYTHONPATH": "" if python else str(ROOT),
            "PYTHONIOENCODING": "utf-8",
            "DISCORD_TOKEN": TOKEN,
            "TENAGAIN_DATABASE": str(self.database),
            "TENAGAIN_FLOOD_LIMIT": "0",
            **variables,
        }

    async def __aenter__(self):
        self.process = await asyncio.create_subprocess_exec(
            *self._arguments,
            cwd=self.folder,
            env=self._variables,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, kind, error, traceback):
        if self.process.returncode is None:
            self.process.kill()
        await self.exited()
        if error:
            error.add_note(f"The bot printed:\n{self.output[-6000:]}")

    async def _read(self):
        async for line in self.process.stdout:
            self.output += line.decode()

    async def exited(self):
        """Waits for the end, and gives the exit code."""
        async with asyncio.timeout(PATIENCE):
            await self._reading
            return await self.process.wait()

    async def stop(self):
        self.process.terminate()
        return await self.exited()

    async def printed(self, text):
        async with asyncio.timeout(PATIENCE):
            while text not in self.output:
                assert not self._reading.done(), f"The bot ended without printing {text!r}"
                await asyncio.sleep(0.02)
