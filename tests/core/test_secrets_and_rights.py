"""What must stay unseen, and what must not."""

import pytest

from tests.sheets.test_fixtures import query


async def test_an_npc_is_a_default_only_while_it_is_in_this_fight_and_in_sight(gm):
    await gm("sheet new", name="Secret Villain", game="wod", npc=True)
    await gm("damage", target="Secret Villain", amount="3", exact=True)
    await gm("sheet use", character="Secret Villain")

    async def rolls_as_itself():
        return "Villain" in await gm("wod roll", pool="7", reflexive=True, rolls=[2] * 7)

    assert not await rolls_as_itself()
    assert (await gm("sheet set", traits="str 4")).private
    await gm("init start", game="wod")
    assert "name it" in await gm.refused("init join")
    await gm("init join", character="Secret Villain", initiative=5, hidden=True)
    assert not await rolls_as_itself()
    await gm("init set", character="Secret Villain", hidden=False)
    assert "Villain" in await gm("wod roll", pool="7", rolls=[2] * 6)


@pytest.mark.parametrize("visibility", ["me", "gm"])
async def test_an_attack_on_anothers_character_is_announced_with_its_modifier(gm, ann, bob, visibility):
    await ann("sheet new", name="Pip", game="dnd", traits="str 2, brawl 1")
    await bob("sheet new", name="Tam", game="dnd")
    await gm("init start", game="dnd")
    for name in ("Pip", "Tam"):
        await gm("init join", character=name, initiative=5)
    seen = await ann(
        "dnd attack", target="Tam", visibility=visibility, modifier=9, comment="psst", rolls=[8] * 11
    )
    assert seen.messages[0].flags.ephemeral
    assert "modifier 9" in seen.public
    assert "psst" not in seen.public
    assert "Pip attacks Tam" in await bob("history")


async def test_a_private_change_to_anothers_sheet_is_announced(gm, ann, bob):
    await ann("sheet new", name="Pip", game="wod")
    assert (await ann("macro save", name="own", roll="2d6")).private
    assert "Pip" in (await gm("macro delete", name="own", character="Pip")).public
    assert "Deleted the macro" in await bob("history")
    spent = await gm("wod roll", pool="1+wp", character="Pip", visibility="gm", rolls=[9])
    assert "Pip" in spent.public
    assert "success" not in spent.public.text + (await ann("history")).text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("dq attack", {"visibility": "me", "modifier": -1000}),
        ("dnd attack", {}),
        ("damage", {"amount": "1"}),
        ("heal", {"amount": "1"}),
        ("odds", {"roll": "attack"}),
    ],
)
async def test_an_npc_off_stage_does_not_exist_to_a_player_who_aims_at_it(gm, ann, command, options):
    await ann("sheet new", name="Pip", game="dq")
    before = await ann.refused(command, target="Ogre", **options)
    await gm("sheet new", name="Ogre", game="dq", npc=True)
    assert (await ann.refused(command, target="Ogre", **options)).text == before.text


async def test_probing_an_npc_in_the_fight_leaves_a_trace(gm, ann):
    await ann("sheet new", name="Pip", game="dq")
    await gm("init start", game="dq")
    await gm("init add", name="Ogre")
    seen = await ann("dq attack", target="Ogre", visibility="me", modifier=-1000, rolls=[50])
    assert "modifier −1000" in seen.public


async def test_a_secret_rolls_options_are_hidden_by_a_private_answer(gm, ann):
    seen = await ann("roll", dice="1d20", visibility="gm", rolls=[9])
    assert [message.flags.ephemeral for message in seen.messages] == [True, False]
    assert (await gm.click(seen.public, "Open")).title == "9"


async def test_a_player_can_oppose_a_trait_that_an_average_person_lacks(gm, ann):
    await ann("sheet new", name="Pip", game="wod", traits="kind=mage, arete 2")
    await gm("sheet new", name="Magus", game="wod", traits="kind=mage, arete 3", npc=True)
    contest = await ann("contest opposed", roll="arete", target="Magus", rolls=[8, 8])
    assert (await gm.click(contest, "Roll", rolls=[8, 2, 2])).title == "Pip wins by 1"


async def test_history_is_worded_from_facts_and_falls_back_on_the_summary(server, ann):
    await ann("sheet new", name="Pip", game="wod")
    await ann("damage", target="Pip", amount="2", exact=True)
    query(server.path, "UPDATE journal SET summary = 'as it was told' WHERE facts NOT NULL")
    assert "Damage to Pip: 2 lethal" in await ann("history")
    query(server.path, "UPDATE journal SET facts = replace(facts, 'Damaged', 'Forgotten')")
    assert "as it was told" in await ann("history")


async def test_a_private_attack_between_npcs_stays_private_to_its_end(server, gm):
    await gm("init start", game="wod")
    await gm("init add", name="Orc", initiative=2)
    await gm("init add", name="Lurker", initiative=1, hidden=True)
    tracker = server.tracker().text
    swing = await gm("wod attack", character="Lurker", target="Orc", visibility="me", rolls=[8, 8])
    assert (swing.private, server.tracker().text) == (True, tracker)
    ended = await gm("init end")
    assert ("Orc, from" in ended, "Orc, from" in ended.public) == (True, False)


async def test_a_gift_is_rolled_as_only_once_it_is_accepted(ann, bob):
    await ann("sheet new", name="Pip", game="wod")
    gift = await ann("sheet give", player=bob.actor)
    assert "Pip" not in await bob("wod roll", pool="1", rolls=[2])
    await bob.click(gift, "Accept")
    assert "Pip" in await bob("wod roll", pool="1", rolls=[2])


async def test_erasure_takes_only_ones_own_roll_out_of_a_call(server, gm, ann, bob):
    await ann("sheet new", name="Pip", game="wod")
    await bob("sheet new", name="Tam", game="wod")
    call = await gm("contest call", roll="1")
    await ann.click(call, "Roll", rolls=[8])
    await ann.click(await ann("data delete"), "Delete my data")
    assert "Pip" not in repr(server.records())
    assert (await bob.click(call, "Roll", rolls=[8])).title == "1 rolled"
