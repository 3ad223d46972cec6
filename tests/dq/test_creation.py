import pytest

from bot.rules.dq.creation import audit
from bot.rules.rulebook import read_data
from tests.dq.table import figure_with, make


def stats(*values):
    return ", ".join(map("{} {}".format, ("ps", "md", "ag", "en", "ma", "wp"), values))


@pytest.mark.parametrize(
    ("roll", "values", "legal"),
    [
        (2, (25, 24, 17, 5, 5, 5), True),
        (2, (25, 24, 18, 5, 5, 5), False),
        (4, (25, 10, 10, 10, 10, 10), False),
        (12, (22, 21, 21, 9, 9, 9), True),
        (12, (22, 22, 10, 10, 10, 10), False),
        (15, (20, 20, 20, 19, 10, 5), True),
        (15, (20, 20, 20, 20, 9, 5), False),
        (16, (20, 20, 19, 19, 12, 5), True),
        (20, (19, 19, 19, 10, 10, 10), False),
        (20, (18, 18, 18, 18, 18, 9), False),
        (20, (19, 19, 18, 18, 17, 4), False),
    ],
)
def test_the_points_and_the_highest_places(roll, values, legal):
    assert audit(figure_with(f"points roll {roll}, {stats(*values)}")).legal is legal


def test_the_sample_characters_are_legal():
    players = [each for each in read_data("dq", "samples.toml")["characters"] if each["seat"] != "gm"]
    assert [audit(figure_with(each["traits"])).legal for each in players] == [True, True]


async def test_the_roll_is_made_once_and_checked_against(gm, ann):
    await make(ann, "Wren")
    assert "/dq points" in await ann("sheet check")
    assert (await ann("dq points", rolls=[4, 6])).title == "89 points"
    assert "Stat points 90 of 89, 1 over" in await ann("sheet check")
    assert "Only a GM" in await ann.refused("dq points")
    await ann("sheet set", traits="points roll 11")
    assert "was 10, not 11" in await ann("sheet check")
    await gm("dq points", character="Wren", rolls=[5, 6])
    assert (await ann("sheet check")).title == "Legal, with points left to spend"
    await ann("sheet set", traits=stats(22, 22, 12, 12, 11, 11))
    assert "only 1 can start at 22" in await ann("sheet check")


async def test_starting_xp_pays_for_typed_and_bought_ranks_alike(server, ann):
    await make(ann, "Wren", "points roll 11")
    assert server.sheet("Wren").xp == 5000
    await ann("sheet set", traits="college=air, broadsword 2, G-1 2")
    assert server.sheet("Wren").xp == 2500 - 200 - 300
    await ann("xp spend", trait="assassin")
    assert server.sheet("Wren").xp == 1400
    assert "−600 Assassin unranked → 0\n+2000 left from character creation" in await ann("xp log")
    assert "Starting XP 1100 of 2500" in await ann("sheet check")
    await ann("sheet set", traits="stealth 2")
    assert server.sheet("Wren").xp == 0
    assert "100 over" in await ann("sheet check")


async def test_spent_xp_is_not_forgiven_by_joining_a_college(server, ann):
    await make(ann, "Wren", "points roll 11")
    await ann("xp spend", trait="ps")
    await ann("sheet set", traits="college=fire")
    assert "Starting XP 5000 of 2500" in await ann("sheet check")
    await ann("sheet set", traits="college=none")
    assert server.sheet("Wren").xp == 0


async def test_the_audit_names_what_needs_the_gm(ann):
    await make(ann, "Wren", "points roll 11, college=air, pc 9, S-2 9, rapier 1, broadsword 7")
    seen = await ann("sheet check")
    for finding in (
        "PC starts at 8",
        "S-1 Windstorm comes before",
        "stops at rank 8",
        "Rapier takes MD 18",
        "special training",
    ):
        assert finding in seen


async def test_the_guided_build_ends_in_a_legal_adept(server, ann):
    page = await ann("sheet build", game="dq", name="Wren")
    assert "90 points" in (await ann.click(page, "Roll 2D10", rolls=[5, 6])).public
    page = await ann.click(await ann("sheet build"), "Next")
    assert "Share 90 points" in page
    page = await ann.submit(await ann.click(page, "Set ratings"), stats(12, 15, 15, 17, 21, 10))
    page = await ann.choose(await ann.click(page, "Next"), "Air")
    page = await ann.choose(page, next(label for label in page.options if "Human" in label))
    page = await ann.submit(await ann.click(page, "Set ratings"), "Dagger: 2\nRapier: ", "", "", "", "")
    page = await ann.click(await ann.click(page, "Next"), "Set ratings")
    page = await ann.submit(page, "Mage Wind: 2\nWindstorm: 0")
    assert "Starting XP 475 of 2500" in page
    page = await ann.click(await ann.click(page, "Next"), "Add language")
    page = await ann.submit(page, "Common 8", "", "")
    await ann.click(await ann.click(page, "Next"), "Finish")
    sheet = server.sheet("Wren")
    assert (sheet.xp, sheet.state.fatigue, sheet.traits["common"]) == (2025, 21, 8)
    assert "rapier" not in sheet.traits
