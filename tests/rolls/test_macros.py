import json
import sqlite3
from contextlib import closing

import pytest

from bot import limits

pytestmark = pytest.mark.usefixtures("pip")


def plant(server, name, macro):
    """As an import might: an export can hold any name and any options."""
    with closing(sqlite3.connect(server.path)) as database, database:
        database.execute(
            "UPDATE records SET body = json_set(body, '$.sheet.macros', json(?)) WHERE name = 'Pip'",
            [json.dumps({name: macro})],
        )


async def test_a_roll_is_saved_listed_used_and_deleted(server, ann):
    await ann("macro save", name="Big Shove", roll="might+speed", modifier=-3)
    await server.restart()
    assert "Big Shove: might+speed (modifier -3)" in await ann("macro list")
    assert await ann.suggestions("roll", "dice", "bi") == ["Big Shove"]
    seen = await ann("roll", dice="bigshove # heave", modifier=1, rolls=[2])
    assert "Total 7 = Might 3, Speed 4, modifier −2, d6 2" in seen
    assert "“heave”" in seen

    assert "Did you mean Big Shove?" in await ann.refused("macro delete", name="bog shove")
    await ann("macro delete", name="big")
    await ann.refused("roll", dice="big shove")
    await ann("undo")
    assert (await ann("roll", dice="big", rolls=[3])).title == "Pass"


async def test_dice_are_kept_as_typed_and_have_odds(server, ann):
    await ann("macro save", name="loot", roll="D% + 5")
    assert server.sheet("Pip").macros["loot"].options == {"dice": "D% + 5"}
    seen = await ann("roll", dice="loot", rolls=[50])
    assert seen.title == "55"
    assert (await ann.click(seen, "Roll again", rolls=[1])).title == "6"
    assert (await ann("odds", roll="loot", needed=96)).title == "96 or more 10%"


async def test_an_attack_macro_takes_its_target_when_used(server, ann, bob, moss):
    await ann("macro save", name="bop", roll="attack")
    assert "needs a target" in await ann.refused("roll", dice="bop")
    swing = await ann("roll", dice="bop", target="Moss")
    await bob.click(swing, "Take it")
    assert server.sheet("Moss").state.bruises == 3
    assert "plain roll" in await ann.refused("contest extended", roll="bop", total=3)


async def test_saving_again_replaces_even_at_the_limit(server, ann):
    for index in range(limits.MACROS):
        await ann("macro save", name=f"try {index}", roll="1d6")
    assert "at most 25" in await ann.refused("macro save", name="more", roll="1d6")
    assert (await ann("macro save", name="TRY 3", roll="1d8")).title == "Replaced the macro TRY 3"
    assert len(server.sheet("Pip").macros) == limits.MACROS


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "Might"}, "already reads"),
        ({"name": "mgt"}, "already reads"),
        ({"name": "7"}, "already reads"),
        ({"name": "d20"}, "already reads"),
        ({"name": "a#b"}, "comment"),
        ({"name": "x" * 61}, "at most 60"),
        ({"roll": "mihgt"}, "Did you mean Might?"),
        ({"roll": "1d1!"}, "forever"),
        ({"roll": "roll"}, "needs its pool"),
        ({"roll": "attack stick"}, "takes nothing after it"),
        ({"options": "modifer 2"}, "Did you mean modifier?"),
        ({"options": "modifier 99999999999"}, "whole number"),
    ],
)
async def test_a_bad_macro_is_refused_when_saved(ann, options, cause):
    assert cause in await ann.refused("macro save", **{"name": "go", "roll": "might", **options})


async def test_traits_beat_macros(ann):
    await ann("macro save", name="juggling", roll="1d20")
    await ann("macro save", name="mighty blow", roll="1d20")
    assert (await ann("roll", dice="juggling", rolls=[20])).title == "20"
    await ann("sheet add", category="trait", name="Juggling 2")
    assert "Juggling 2" in await ann("roll", dice="juggling", rolls=[1])
    assert "Might 3" in await ann("roll", dice="migh", rolls=[1])


async def test_macros_belong_to_their_sheet(ann, bob, moss):
    await ann("macro save", name="loot", roll="1d6")
    await bob.refused("roll", dice="loot")
    await bob.refused("macro list", character="Pip")
    await bob.refused("macro delete", name="loot", character="Pip")
    assert await bob.suggestions("macro delete", "name", character="Pip") == []


@pytest.mark.parametrize(
    "macro",
    [
        {"name": "roll", "options": {"pool": "might", "unheard_of": 1}},
        {"name": "roll", "options": {"pool": ["might"]}},
        {"name": "roll", "options": {"pool": "might", "modifier": 10**30}},
        {"name": "roll", "options": {"pool": "might" * 100}},
        {"name": "dice"},
        {"name": "juggle"},
        {"name": "defend", "options": {"duck": True}},
    ],
)
async def test_an_unplayable_macro_is_refused_and_can_be_deleted(server, ann, macro):
    plant(server, "odd one", macro)
    assert "Save it again" in await ann.refused("roll", dice="odd one")
    assert "Save it again" in await ann.refused("odds", roll="odd one")
    assert "can't be played" in await ann("macro list")
    await ann("macro delete", name="odd one")
