"""Installs the project afresh, then plays with that copy from an empty folder.

python -m tests.hosting.installed "dist/tenagain-1.1.0-py3-none-any.whl[demo]"
python -m tests.hosting.installed "tenagain[demo] @ git+file://localhost/my/clone" --python python3.13
"""

import argparse
import asyncio
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import aiohttp

from bot.games import GAMES
from tests.standin import BotProcess, StandIn


async def check_demo(tenagain, folder, *arguments):
    """Starts the demo, fetches its page and stops it. Gives what it printed."""
    demo = await asyncio.create_subprocess_exec(
        *tenagain, "demo", *arguments, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    try:
        async with asyncio.timeout(120), aiohttp.ClientSession() as session:
            printed = (await demo.stdout.readuntil(b"Ctrl-C")).decode()
            address = re.match(r"The demo is at (http://127\.0\.0\.1:\d+/)", printed)
            assert address, printed
            async with session.get(address[1]) as page:
                assert "channel-composer" in await page.text()
            async with session.get(f"{address[1]}app.js") as script:
                assert "Keeps the newest message in view" in await script.text()
    finally:
        if demo.returncode is None:
            demo.terminate()
        await demo.wait()
    assert demo.returncode == 0 or sys.platform == "win32"
    return printed


async def check_run(python, folder):
    async with StandIn() as discord, BotProcess(discord, folder, python=python) as bot:
        await bot.printed("Invite")
        await discord.connected()
        for game in GAMES:
            made = await discord.send(discord.slash("sheet new", name=f"Hero of {game.key}", game=game.key))
            assert f"Hero of {game.key}" in made.text, made.text
        assert (await discord.send(discord.slash("help"))).body["embeds"]
    assert "ERROR" not in bot.output, bot.output


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("requirement")
    parser.add_argument("--python", default=sys.executable)
    given = parser.parse_args()
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "a folder")
        folder.mkdir()
        scripts = Path(scratch, "venv", "Scripts" if sys.platform == "win32" else "bin")
        subprocess.run([given.python, "-m", "venv", scripts.parent], check=True)
        install = ["install", "--quiet", "--disable-pip-version-check", given.requirement]
        subprocess.run([scripts / "pip", *install], check=True)
        # A stray module in the folder that the host happens to stand in must do no harm.
        (folder / "bot.py").write_text("raise SystemExit('the wrong bot')")
        asyncio.run(check_demo([scripts / "tenagain"], folder))
        asyncio.run(check_run(scripts / "python", folder))
    sys.stdout.write(f"`tenagain demo` and `tenagain run` work from {given.requirement}\n")


if __name__ == "__main__":
    main()
