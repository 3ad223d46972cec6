import logging

import pytest

from bot.games import GAMES
from tests.fourth_game import SCUFFLE
from tests.harness import Server
from tests.oversize import oversize


@pytest.fixture
def bot_options():
    """Override this to build the bot differently."""
    return {"games": (*GAMES, SCUFFLE)}


@pytest.fixture
async def server(tmp_path, bot_options, caplog):
    """A request too large for Discord fails the test. So does an ERROR in the log, unless it is cleared."""
    server = Server(tmp_path / "test.sqlite3", **bot_options)
    await server.start()
    try:
        yield server
    finally:
        await server.stop()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.handler.format(errors[0])
    assert not list(oversize(server.env.backend))
    server.env.raise_errors()


@pytest.fixture
def gm(server):
    return server.gm


@pytest.fixture
def ann(server):
    return server.ann


@pytest.fixture
def bob(server):
    return server.bob
