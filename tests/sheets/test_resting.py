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
