import logging
import os

import pytest

from bot.cli import main
from tests.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty folder to stand in, with no settings but the database that the `server` fixture uses."""
    for name in list(os.environ):
        if name.startswith(("TENAGAIN_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("TENAGAIN_DATABASE", str(tmp_path / "test.sqlite3"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def tenagain(home, capsys):
    """Runs an offline subcommand, and gives its exit code with all that it printed."""

    def run(*arguments):
        assert arguments[0] not in ("run", "demo"), "those need a process of their own"
        return main([str(each) for each in arguments]), "".join(capsys.readouterr())

    return run


@pytest.fixture
def errors(caplog):
    """Gives the errors logged so far, and lets the test pass in spite of them."""

    def take():
        logged = [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
        caplog.clear()
        return logged

    return take


@pytest.fixture
async def hero(server, gm):
    """A Scuffle character called Hero. Calling this gives its bruises."""
    await gm("sheet new", name="Hero", game="scuffle")
    return lambda: server.sheet("Hero").state.bruises
