"""`/data export` and `/data delete`, for one person."""

import json
import re

import pytest

from tests.sheets.files import attached, dump, elsewhere, parsed
from tests.sheets.test_fixtures import query


@pytest.fixture
async def swing(server, gm, ann, bob):
    """Ann has left marks everywhere, has the turn, and an attack waits for her."""
    await gm("settings gm", who=ann.actor, scope="channel")
    await ann("sheet new", name="Ghost", game="scuffle")
    await gm("damage", target="Ghost", amount="1")
    await ann("sheet delete", character="Ghost")
    await ann("sheet new", name="Pip", game="scuffle", traits="speed 4")
    await bob("sheet new", name="Tam", game="scuffle")
    await gm("xp award", amount=3, party=True, reason="Geese")
    await ann("sheet build", game="scuffle", name="Sketch")
    await ann("roll", dice="1d100", visibility="gm", rolls=[77])
    await gm("init start", game="scuffle")
    await ann("init join", rolls=[6])
    await bob("init join", rolls=[4])
    await gm("init add", name="Lurker", traits="might 7", hidden=True, rolls=[1])
    await gm("damage", target="Pip", amount="5", attacker="Lurker")
    await gm("init next")
    return await bob("damage", target="Pip", amount="2")


async def erase(person):
    return await person.click(await person("data delete"), "Delete my data")


async def test_an_export_holds_all_of_theirs_and_nobody_elses_secrets(server, swing, ann):
    seen = await ann("data export")
    file = attached(server, seen)
    document = parsed(file)
    assert seen.private
    assert document["user"] == str(ann.id)
    kinds = {record["kind"] for record in document["records"]}
    assert kinds == {"sheet", "ledger", "choice", "draft", "sealed", "combatant"}
    [sheet] = [record["data"] for record in document["records"] if record["kind"] == "sheet"]
    assert (sheet["owner"], sheet["sheet"]["name"]) == (str(ann.id), "Pip")
    assert [each["kind"] for each in document["named_in"]] == ["settings"]
    by_others = [entry for entry in document["journal"] if entry["by"] != str(ann.id)]
    assert any("Ghost" in entry["summary"] for entry in by_others)
    assert by_others[-1]["changes"][0]["after"]["sheet"]["state"]["bruises"] == 7
    for secret in (b"Lurker", b'"Tam"', b'"77"'):
        assert secret not in file[1]


async def test_a_name_reaches_nothing_in_a_channel_where_its_owner_never_played(server, gm, ann):
    den = server.guild.create_text_channel("den")
    await gm.at(den)("sheet new", name="The Traitor", game="scuffle")
    await ann("sheet new", name="The", game="scuffle")
    assert b"Traitor" not in attached(server, await ann("data export"))[1]
    await erase(ann)
    await gm.at(den)("undo")


async def test_deleting_asks_first(server, swing, ann):
    before = dump(server)
    question = await ann("data delete")
    assert question.private
    await ann.click(question, "Cancel")
    question = await ann("data delete")
    await server.env.advance_time(16 * 60)
    await ann.click(question, "Delete my data", refusal=True)
    assert dump(server) == before


async def test_deleting_leaves_no_trace_and_the_fight_goes_on(server, swing, gm, ann, bob):
    question = await ann("data delete")
    await server.restart()
    assert "Tam's turn" in await ann.click(question, "Delete my data")
    left = dump(server)
    for trace in (str(ann.id), "Pip", "Ghost", "Sketch"):
        assert trace not in left
    assert "Pip" not in server.tracker()
    assert "Geese" in await bob("xp log")
    assert "Round 2" in await bob("init next")
    await gm("init end")


async def test_undo_never_brings_an_erased_person_back(server, swing, gm, ann):
    await erase(ann)
    while not (await gm._do(lambda: gm.actor.slash(gm.channel, "undo"), (), None)).refused:
        assert str(ann.id) not in dump(server)
    assert "Pip" not in dump(server)


async def test_a_fight_outlives_its_runner_unless_it_is_left_empty(server, gm, ann, bob):
    side = server.thread()
    await bob("sheet new", name="Tam", game="scuffle")
    for person in (ann, ann.at(side)):
        await person("init start", game="scuffle")
        await person("init add", name="Goose", rolls=[1])
    await bob("init join", rolls=[5])
    await erase(ann)
    assert str(ann.id) not in dump(server)
    assert side.pinned_messages() == []
    assert (await gm("init next")).title == "Tam's turn"


async def test_a_sheet_given_away_and_other_servers_are_untouched(server, ann, bob):
    far = elsewhere(server)
    ann_afar = type(ann)(server, far.channel.guild.add_member(ann.actor.user), far.channel)
    await ann_afar("sheet new", name="Traveller", game="scuffle")
    await ann("sheet new", name="Pip", game="scuffle")
    await ann("sheet give", player=bob.actor)
    await bob("sheet set", traits="might 4")
    await erase(ann)
    await bob("undo")
    assert server.sheet("Pip").traits["might"] == 1
    assert "Traveller" in await ann_afar("sheet show")


async def test_other_peoples_history_stays_without_her(server, swing, gm, ann):
    before = (await gm("history", count=50)).text.splitlines()
    await erase(ann)
    after = (await gm("history", count=50)).text.splitlines()
    others = [line for line in before if f":R> · <@{ann.id}>" not in line]
    assert any("Pip" in line for line in others)
    assert after == [re.sub(rf"Pip|Ghost|<@{ann.id}>", "Someone", line) for line in others]


async def test_her_characters_are_blanked_in_facts(server, swing, ann):
    ids = dict(query(server.path, "SELECT name, key FROM records WHERE kind = 'sheet'"))
    pip, tam = ({"id": ids[name], "name": name, "npc": False} for name in ("Pip", "Tam"))
    last = "id = (SELECT max(id) FROM journal)"
    query(server.path, f"UPDATE journal SET facts = ? WHERE {last}", json.dumps([{"by": tam, "at": [pip]}]))
    await erase(ann)
    [(facts,)] = query(server.path, f"SELECT facts FROM journal WHERE {last}")
    assert json.loads(facts) == [{"by": tam, "at": [{"id": "", "name": "Someone", "npc": False}]}]


async def test_nothing_of_her_is_left_in_the_files(server, swing, gm, ann):
    await ann("sheet rename", name="Pippin")
    await gm("wod roll", pool="1", comment="Does Pippin notice?", visibility="gm", rolls=[5])
    await erase(ann)
    left = b"".join(
        path.read_bytes() for path in server.path.parent.glob(f"{server.path.name}*") if path.is_file()
    )
    for trace in (str(ann.id).encode(), ann.id.to_bytes(8), b"Pip", b"Ghost", b"Sketch"):
        assert trace not in left


async def test_an_export_is_no_way_to_count_hidden_npcs(server, swing, gm, ann):
    before = attached(server, await ann("data export"))
    await gm("init add", name="Creeper", hidden=True, rolls=[2])
    await gm("sheet give", player=ann.actor, character="Tam")
    await gm("undo")
    now = attached(server, await ann("data export"))
    assert len(parsed(now)["journal"]) == len(parsed(before)["journal"]) + 2
    assert b"private action" not in now[1]
    for (key,) in query(server.path, "SELECT key FROM records WHERE name IN ('Lurker', 'Creeper')"):
        assert key.encode() not in now[1]
