"""What `/rest` says, and to whom."""

from bot import limits
from tests.dq.table import make


async def test_help_on_rest_is_the_page_on_rests_in_every_game(ann):
    for game in ("wod", "dq", "dnd"):
        await ann("sheet new", name=game, game=game)
        assert "period:downtime" in await ann("help", topic="rest")


async def test_a_gm_without_a_character_is_pointed_to_the_party(pip, gm, bob):
    assert "party" in await gm.refused("rest", period="night")
    await gm("sheet new", name="Lich", game="scuffle", npc=True)
    assert "party" in await gm.refused("rest", period="downtime", days=7)
    assert "Lich" in await gm("rest", period="night")
    assert "/sheet new" in await bob.refused("rest", period="downtime", days=7)


async def test_days_pass_for_only_so_many_at_once(pip, gm, bob, monkeypatch):
    monkeypatch.setattr(limits, "RESTING_TOGETHER", 1)
    await bob("sheet new", name="Tam", game="scuffle")
    assert "this party has 2" in await gm.refused("rest", period="downtime", days=7, party=True)
    assert "Tam" in await gm("rest", period="night", party=True)


async def test_daily_xp_says_its_amount_once(gm, ann):
    await make(ann, "Wren", "en 15")
    paid = await gm.click(await gm("rest", period="downtime", days=7, party=True), "Award daily XP (GM)")
    assert "Wren gains 105 XP (now " in paid
    assert paid.text.endswith(") for 7 days (15 a day)")


async def test_an_undone_award_is_offered_again(server, gm, ann):
    await make(ann, "Wren", "en 15")
    before = server.sheet("Wren").xp
    await gm.click(await gm("rest", period="downtime", days=7, party=True), "Award daily XP (GM)")
    await gm.click(await gm("undo"), "Award daily XP (GM)")
    assert server.sheet("Wren").xp == before + 7 * 15


async def test_a_week_that_closes_no_wound_says_when_one_will(ann):
    await ann("sheet new", name="Vic", game="wod")
    await ann("damage", target="Vic", amount="4", type="lethal", exact=True)
    week = await ann("rest", period="downtime", days=7)
    assert "next wound heals in 3 weeks 2 days · Whole in 1 month 4 days" in week


async def test_days_that_change_nothing_are_told_until_they_are_undone(server, ann):
    await ann("sheet new", name="Vic", game="dnd")
    before = server.records()
    await ann("rest", period="downtime", days=7)
    assert server.records() == before
    assert "7 days" in await ann("recap")
    assert "7 days" in await ann("undo")
    assert "7 days" not in await ann("recap")
