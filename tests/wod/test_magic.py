import pytest

from bot.rules.facts.shared import Counted, Spent
from bot.rules.wod.facts import Casts, DifficultyBounded, GainedParadox, PoolRolled
from bot.rules.wod.magic import Cast
from tests.wod.rules import figure, kyla, mage, play, refused, wounded
from tests.wod.table import MAGE, dice, make, switch


@pytest.mark.parametrize(
    ("spheres", "highest"),
    [
        ("life 1", {"Life": 1}),
        ("forces 2", {"Forces": 2}),
        ("Prime 2 + Forces 3", {"Forces": 3}),
        ("for 1/pri 2", {"Prime": 2}),
    ],
)
def test_difficulty_is_four_and_the_highest_level_used(spheres, highest):
    difficulty, caster = 4 + sum(highest.values()), wounded(mage(house={"difficulty": 9}), 6)
    played = play(Cast(spheres=spheres), caster, rolls=[difficulty, difficulty - 1, 1])
    assert played.terms("difficulty") == {"base": 4, **highest}
    assert (played[Counted].successes, DifficultyBounded in played) == (1, False)


def test_steps_beyond_nine_are_successes_and_quintessence_counts_first():
    caster = mage()
    hard = play(Cast(spheres="forces 3", modifier=4), caster, rolls=[9, 9, 8])
    assert hard[DifficultyBounded] == DifficultyBounded(caster.who, at=9, more_needed=2)
    assert hard[Counted] == Counted(caster.who, 2, needed=3)
    eased = play(Cast(spheres="forces 3", modifier=4, quintessence=2), caster, rolls=[9, 8, 8])
    assert eased[Counted] == Counted(caster.who, 1, needed=1)
    assert eased[Spent] == Spent(caster.who, "Quintessence", 2, left=1)


def test_an_archmage_needs_more_successes_and_keeps_secrets():
    oracle = figure("Oracle", "kind=mage, arete 7, time 7, avatar 4", npc=True)
    played = play(Cast(spheres="time 7", quintessence=1, vulgarity="vulgar"), oracle, rolls=[9] * 7)
    assert (played[Counted].needed, played[Spent].left, played[GainedParadox].now) == (2, 3, 7)
    known = played.public
    assert (known[Casts].spheres, Spent in known, GainedParadox in known) == (None, False, False)
    assert (known.terms("pool"), known.terms("difficulty")) == ({"": 7}, {"base": 4, "secret stats": 6})


def test_difficulty_stops_at_three_and_wastes_no_quintessence():
    caster = mage()
    for cast in (Cast(spheres="life 1", quintessence=3), Cast(spheres="life 1", modifier=-9)):
        played = play(cast, caster, rolls=[3, 2, 2])
        assert (played[PoolRolled].difficulty, played[DifficultyBounded].at) == (3, 3)
        assert (played[Counted].successes, caster.state.quintessence) == (1, 1)


@pytest.mark.parametrize(
    ("vulgarity", "usual", "botched"), [("coincidental", 0, 3), ("vulgar", 3, 4), ("witnessed", 4, 8)]
)
def test_paradox(vulgarity, usual, botched):
    caster = mage()
    for faces, expected in [(dice(3, 1), usual), (dice(3), usual), ([1, 3, 3], botched)]:
        played = play(Cast(spheres="forces 3, prime 2", vulgarity=vulgarity), caster, rolls=faces)
        assert sum(fact.amount for fact in played.all(GainedParadox)) == expected
    assert caster.state.paradox == 2 * usual + botched


def test_willpower_prevents_the_botch_and_its_paradox():
    caster = mage()
    played = play(Cast(spheres="forces 3", willpower=True), caster, rolls=[1, 1, 1])
    assert (played[Counted], caster.state.willpower, caster.state.paradox) == (Counted(caster.who, 1), 4, 0)


def test_illegal_castings_cost_nothing():
    caster = mage()
    for spheres, cause in [
        ("forces 4", "has Forces 3"),
        ("forces 1, time 1", "no dots in Time"),
        ("forces", "which level"),
        ("froces 2", "Did you mean Forces"),
        ("3", "can't read"),
        (",", "forces 3, prime 2"),
    ]:
        assert cause in refused(Cast(spheres=spheres, quintessence=1, willpower=True), caster)
    caster.state.quintessence = 1
    assert "1 Quintessence left" in refused(Cast(spheres="forces 3", quintessence=2), caster)
    caster.sheet.traits["avatar"] = 2
    assert "Avatar 2" in refused(Cast(spheres="forces 3", quintessence=3), caster)
    assert "no Arete" in refused(Cast(spheres="forces 1"), kyla())


async def test_a_casting_marks_its_costs_and_paradox_can_be_switched_off(server, ann):
    def points():
        state = server.sheet("Selena").state
        return state.willpower, state.quintessence, state.paradox

    await make(ann, "Selena", MAGE)
    await ann.refused("wod cast", spheres="forces 4", quintessence=1, willpower=True)
    options = {"quintessence": 2, "vulgarity": "vulgar", "willpower": True, "modifier": 5, "needed": 2}
    assert (await ann("wod cast", spheres="forces 3", **options, rolls=[9, 8, 8])).title == "Failure"
    assert points() == (4, 1, 3)
    await switch(server, "paradox", "off")
    await ann("wod cast", spheres="forces 3", vulgarity="witnessed", rolls=[1, 1, 1])
    assert points() == (4, 1, 3)


async def test_autocomplete_offers_the_levels_known(ann):
    await make(ann, "Selena", MAGE)
    offered = await ann.suggestions("wod cast", "spheres", "forces 3, pr")
    assert offered == ["forces 3, Prime 2", "forces 3, Prime 1"]
