"""DMs, personal installs and threads."""

import pytest

from tests.harness import Person, Seen

NEEDS_A_SERVER = "needs a server"


class InDirectMessages:
    """A user's DM, with the calls that the harness makes of a member."""

    def __init__(self, user):
        self.user, self.id, self.click = user, user.id, user.click

    async def slash(self, _channel, command, /, **options):
        return await self.user.slash(command, **options)

    async def autocomplete(self, _channel, command, option, typed, /, **filled):
        return await self.user.autocomplete(command, option, typed, **filled)


@pytest.fixture(params=["dm", "personal install"])
async def visitor(request, server, ann, pip, monkeypatch):
    """Ann, where the bot is no member. Her sheet on the server is out of reach."""
    if request.param == "dm":
        return Person(server, InDirectMessages(ann.actor.user), None)
    emit = server.env.backend.emit

    def as_personal_install(event, payload):
        if event == "INTERACTION_CREATE":
            payload["authorizing_integration_owners"] = {"1": str(ann.id)}
        emit(event, payload)

    monkeypatch.setattr(server.env.backend, "emit", as_personal_install)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    return ann


async def test_dice_odds_and_help_work_and_write_nothing(server, visitor):
    before = server.records()
    rolled = await visitor("roll", dice="2d6", rolls=[3, 4])
    assert rolled.title == "7"
    assert (await visitor.click(rolled, "Roll again", rolls=[1, 1])).title == "2"
    assert (await visitor("odds", roll="2d6", needed=12)).title == "12 or more 2.8%"
    assert (await visitor("help", topic="macros")).title == "Macros"
    assert await visitor.suggestions("help", "topic", "macr") != []
    assert server.records() == before


async def test_each_game_rolls_by_number_and_gives_odds(visitor):
    pool = await visitor("wod roll", pool="2", rolls=[7, 2])
    assert (await visitor.click(pool, "Roll again", rolls=[1, 2])).title == "Botch"
    assert (await visitor("dnd roll", pool="2", rolls=[8, 7])).title == "1 success"
    assert (await visitor("dq roll", chance="45", rolls=[45])).title == "Success"
    assert (await visitor("odds", roll="2", game="dnd")).title == "Success 51%"
    assert NEEDS_A_SERVER in await visitor.refused("wod attack", target="Pip")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"dice": "1d6", "character": "Pip"}),
        ("roll", {"dice": "1d6", "visibility": "gm", "rolls": [1]}),
        ("odds", {"roll": "attack", "target": "Pip"}),
    ],
)
async def test_what_needs_a_server_says_so(visitor, command, options):
    assert NEEDS_A_SERVER in await visitor.refused(command, **options)


async def test_no_sheet_or_setting_of_a_server_is_reached_or_advised(visitor):
    refusal = await visitor.refused("roll", dice="might")
    assert "/scuffle roll" in refusal
    assert "/settings" not in refusal
    assert await visitor.suggestions("roll", "character") == []


async def test_a_thread_calls_on_its_channels_party(server, gm, ann, pip):
    thread = server.thread()
    card = await gm.at(thread)("contest call", roll="speed")
    assert "Waiting for Pip" in card
    await ann.at(thread).click(card, "Roll", rolls=[3])
    assert "Pip: Pass" in Seen(thread.history()[-1:])
