"""Allied NPCs, third parties and companions."""

import pytest

from tests.sheets.files import attached


async def test_an_ally_is_no_target_and_the_fight_is_won_beside_it(server, fight, gm, ann):
    await gm("init add", name="Friend", side="Allies", initiative=2)
    await gm("init add", name="Foe", traits="coat 0", initiative=1)
    assert "side: party" in server.tracker()
    await gm("damage", target="Foe", amount="5")
    thrown = await ann.click(await gm("init next"), "Throw", rolls=[6])
    assert server.sheet("Friend").state.chill == 0 < 5 < server.sheet("Foe").state.chill
    assert "End fight" in thrown.buttons


async def test_a_side_is_the_runners_to_set_and_ends_with_the_fight(server, fight, gm, ann):
    await ann.refused("init set", character="Ada", side="foes")
    await gm.refused("init set", character="Ada", side="x" * 21)
    await gm("init set", character="Ada", side="The Elves")
    assert await gm.suggestions("init set", "side") == ["party", "foes", "The Elves"]
    await gm("init remove", character="Ada")
    await ann("init join")
    assert "Elves" not in server.tracker()


@pytest.fixture
async def pip(ann):
    await ann("sheet companion", name="Pip", creature="robin")


async def test_a_companion_is_brought_along_and_follows_its_masters_side(server, pip, gm, ann, bob):
    await gm("init start")
    joined = await ann("init join")
    await bob.click(joined, "Bring Pip", refusal=True)
    await ann.click(joined, "Bring Pip")
    await gm("init set", character="Ada", side="foes")
    assert server.tracker().text.count("side: foes") == 2


async def test_it_is_never_the_default_even_on_its_turn(fight, pip, gm, ann):
    await ann.refused("sheet use", character="Pip")
    await gm("init join", character="Pip", initiative=40)
    assert "Pip" in await gm("init next")
    assert "Ada" in await ann("roll", dice="aim")


async def test_it_takes_no_share_of_xp_after_an_export_too(server, pip, gm):
    export = attached(server, await gm("data export", scope="server"))
    await gm.click(await gm("data import", file=export), "Replace everything")
    await gm("xp award", amount=3, party=True)
    assert (server.sheet("Ada").xp, server.sheet("Pip").xp) == (3, 0)


async def test_only_a_gm_grants_any_other_creature(server, gm, ann):
    await ann.refused("sheet companion", name="Fluff", creature="Yeti")
    await gm("sheet companion", name="Fluff", creature="Yeti", character="Ada")
    assert "Fluff · snow · companion" in await ann("sheet list")


async def test_an_own_sheet_can_be_tied_and_untied_but_not_anothers(pip, ann, bob):
    await bob("sheet new", name="Ben", game="snow")
    await bob.refused("sheet companion", name="Pip")
    await ann("sheet new", name="Rex", game="snow")
    await ann.refused("sheet companion", name="Ada", character="Rex")
    await ann("sheet companion", name="Rex", character="Ada")
    await ann.refused("sheet use", character="Rex")
    await ann("sheet companion", name="Rex", off=True)
    await ann("sheet use", character="Rex")


async def test_losing_its_master_frees_it_until_that_is_undone(pip, ann, bob):
    await ann("sheet delete", character="Ada")
    assert "companion" not in await ann("sheet list")
    await ann("undo")
    assert "companion" in await ann("sheet list")
    await ann("sheet give", character="Ada", player=bob.actor)
    assert "companion" not in await ann("sheet list")


async def test_where_no_creature_is_tame_a_player_is_sent_to_the_gm(gm, bob):
    await bob("sheet new", name="Bo", game="wod")
    assert "only a GM" in await bob.refused("sheet companion", name="Rex", creature="dog")
    await gm("sheet companion", name="Rex", creature="dog", character="Bo")
