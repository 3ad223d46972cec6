import logging
import sqlite3
from contextlib import closing

from bot.play import health


def journal_length(server):
    with closing(sqlite3.connect(server.path)) as database:
        return database.execute("SELECT count(*) FROM journal").fetchone()[0]


async def test_a_hundred_simultaneous_changes_to_one_sheet_all_land(server, pip, ann):
    def hit():
        return ann.actor.slash(server.channel, "damage", target="Pip", amount="1")

    answers = await server.at_once(*[hit] * 100)
    assert server.sheet("Pip").state.bruises == 100
    assert not any(answer.refused for answer in answers)


async def test_a_roll_that_spends_nothing_writes_nothing(server, pip, ann):
    before = server.records(), journal_length(server)
    assert "Undo" not in (await ann("roll", dice="might", rolls=[4])).buttons
    assert (server.records(), journal_length(server)) == before


async def test_an_unexpected_error_is_logged_rolled_back_and_answered(server, pip, ann, monkeypatch, caplog):
    def crash(*_):
        raise KeyError("an inner detail")

    # By then /adjust has already changed its copy of the sheet.
    monkeypatch.setattr(health, "about", crash)
    answer = await ann.refused("adjust", resource="luck", amount="0")
    assert "nothing was changed" in answer
    assert "inner detail" not in answer
    assert [record.exc_info[0] for record in caplog.records if record.levelno == logging.ERROR] == [KeyError]
    caplog.clear()


async def test_a_write_that_fails_halfway_leaves_nothing(server, pip, ann, caplog):
    with closing(sqlite3.connect(server.path)) as database:
        database.execute("CREATE TRIGGER jam BEFORE UPDATE ON records BEGIN SELECT RAISE(FAIL, 'jam'); END")
    entries = journal_length(server)
    await ann.refused("damage", target="Pip", amount="1")
    assert journal_length(server) == entries
    caplog.clear()
