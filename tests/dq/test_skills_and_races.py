import pytest

from bot.rules.dq.character import movement, rating
from bot.rules.dq.roll import Roll
from tests.dq.table import chance, make, person, play, pools, refused, rolls_at


@pytest.mark.parametrize(
    ("traits", "typed", "against", "expected"),
    [
        ("thief 3", "pick a lock", 2, 30 + 18 - 12),
        ("spy 3", "Pick lock", 0, 15 + 12),
        ("thief 0, spy 9", "pick a lock - 5", 0, 15 + 36 - 5),
        ("ranger 4", "track", 1, 8 + 24 - 4),
        ("ranger 4", "track a careless + 2xranger", 0, 2 * (8 + 24) + 8),
        ("thief 1", "climb", 55, 60 + 10 - 5),
        ("courtesan 2, pb 20, race=elf", "seduce", 0, 22 + 20),
    ],
)
def test_a_tasks_chance(traits, typed, against, expected):
    assert chance(play(Roll(chance=typed, against=against), person("Ada", traits), rolls=[50])) == expected


def test_a_task_takes_its_skill():
    assert "Thief 0 or Spy 0" in refused(Roll(chance="pick a lock"), person("Ada"))
    assert "Alchemist 3" in refused(Roll(chance="paralyse"), person("Ada", "alchemist 2"))
    assert "pick a lock" in refused(Roll(chance="thief"), person("Ada", "thief 2"))
    assert "against option" in refused(Roll(chance="stealth", against=3), person("Ada"))


def test_a_dwarfs_changes():
    dwarf = person("Ada", "race=dwarf, ag 14")
    stats = [rating(dwarf, key) for key in ("ps", "md", "ag", "en", "ma", "wp", "pc", "pb")]
    assert (stats, movement(dwarf), dwarf.state.endurance) == ([17, 15, 12, 17, 13, 17, 9, 13], 3, 17)


def test_a_sheet_without_pb_is_average():
    old = person("Ada")
    del old.sheet.traits["pb"]
    assert chance(play(Roll(chance="2xPB"), old, rolls=[1])) == 30


async def test_skills_and_races_are_paid_for_and_rolled(server, ann):
    await make(ann, "Ada", "race=orc, thief 1")
    assert (server.sheet("Ada").xp, pools(server, "Ada")) == (5000 - 675 - 270, (22, 16))
    assert await rolls_at(ann, "pick a lock", 36)
    assert (await ann("dq roll", chance="pick a lock", against=1, rolls=[31])).title == "Failure"
    await ann("xp spend", trait="mace 0")
    assert server.sheet("Ada").xp == 5000 - 675 - 270 - 45
    assert "MD 18" in await ann.refused("xp spend", trait="rapier")
    assert "would be 31" in await ann.refused("sheet set", traits="ps 29")
    assert "D100 of 20" in await ann("sheet check")


async def test_help_gives_a_races_prices_and_a_tasks_chances(ann):
    assert "110% of every price" in await ann("help", topic="dwarf")
    assert "lock's rank in the against option" in await ann("help", topic="pick a lock")
