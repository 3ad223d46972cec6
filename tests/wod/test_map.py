import pytest

from bot.rules.facts import public
from bot.rules.facts.shared import Hit, Summed
from bot.rules.fight import autoplay
from bot.rules.fight.simulation import seeded_die
from bot.rules.hexes import Hex
from bot.rules.wod import GAME
from bot.rules.wod.actions import Act, Split
from bot.rules.wod.attack import Attack
from bot.rules.wod.facts import Scored
from bot.rules.wod.magic import Cast
from bot.rules.wod.movement import pace
from bot.rules.wod.powers import NEEDED
from bot.rules.wod.using import Use
from tests import pure
from tests.maps.field import Field, walk, where
from tests.pure import afflict, borne
from tests.wod.rules import archmage, figure, kyla, offered, play, selena, wounded
from tests.wod.table import dice


def field(standing, **terrain):
    return Field(GAME, standing, size=(20, 40), **terrain)


def foe():
    return kyla(npc=True)


def creature(name, key="beast"):
    return pure.creature(GAME, name, id=key)


def sums(facts, of):
    return {term.name: term.value for f in facts if isinstance(f, Summed) and f.of == of for term in f.terms}


@pytest.mark.parametrize(
    ("form", "hexes"),
    # Dexterity 4 runs 32 yards. Crinos: 35 + 2. Hispo: 38 × 1.5. Lupus: 38 × 2.
    [(None, (8, 16)), ("Crinos", (9, 18)), ("Hispo", (14, 28)), ("Lupus", (19, 38))],
)
def test_half_the_run_is_free(form, hexes):
    wolf = selena("kind=werewolf")
    if form:
        play(Use(power=form), wolf)
    assert pace(wolf)[:2] == hexes


def test_wounds_holds_and_a_creatures_build_change_the_pace():
    paces = [pace(wounded(selena(), levels))[:2] for levels in (2, 3, 4, 6, 7)]
    assert paces == [(8, 16), (8, 8), (3, 3), (1, 1), (0, 0)]
    held = selena()
    afflict(held, "Clinched", tags=("held",))
    assert pace(held)[:2] == (0, 0)
    assert pace(creature("Shambling corpse"))[:2] == (3, 6)


def test_running_takes_the_action_and_a_split_buys_no_second_run():
    runner, target = selena(), foe()
    ground = field({runner: "C1 s", target: "C18 n"})
    assert "takes 16 hexes" in ground.refused(Attack(), runner, target)
    ground.play(Split(actions=3), runner)
    ground.play(walk("C9"), runner)
    assert runner.turn.used == 0
    ground.play(walk("C12"), runner)
    assert runner.turn.used == 1
    runner.turn_pass = 2
    assert pace(runner)[:2] == (16, 16)
    assert sums(ground.play(Attack(), runner, target, rolls=dice(3)).facts, "pool")["split"] == -4
    assert where(runner) == "C17 s"


def test_an_action_from_rage_buys_half_a_run_more_but_only_in_its_own_pass():
    wolf = selena("kind=werewolf, auspice=ahroun")
    ground = field({wolf: "C1 s"})
    ground.play(Use(power="Rage"), wolf)
    ground.play(walk("C17"), wolf)
    ground.refused(walk("C18"), wolf)
    wolf.turn_pass = 2
    assert pace(wolf)[:2] == (16, 24)


def test_the_prone_crawl_or_spend_an_action_to_rise():
    fallen = selena()
    ground = field({fallen: "C1 s"})
    afflict(fallen, "Prone", tags=("prone",))
    ground.play(walk("C2"), fallen)
    assert (borne(fallen), fallen.turn.used) == (["Prone"], 0)
    ground.refused(walk("C10"), fallen)
    ground.play(walk("C9"), fallen)
    assert (borne(fallen), fallen.turn.used) == ([], 1)


def test_a_hold_takes_reach_and_ends_with_any_cover_when_the_holder_walks_off():
    holder, victim = selena(), foe()
    victim.state.orders = "take"
    ground = field({holder: "C1 s", victim: "C4 n"})
    ground.play(Attack(manoeuvre="hold"), holder, victim, rolls=dice(3, 1))
    assert (where(holder), borne(victim)) == ("C3 s", ["Held"])
    ground.refused(walk("C5"), victim)
    afflict(holder, "In cover", tags=("cover",))
    ground.play(walk("C2"), holder)
    assert borne(holder) == borne(victim) == []


def test_a_hidden_attackers_place_is_not_told():
    sniper, victim = selena(gear="light revolver", npc=True, hidden=True), kyla()
    played = field({sniper: "C1 s", victim: "C9 s"}).play(Attack(), sniper, victim, rolls=dice(6))
    assert "long range" in str(played.facts)
    assert not any(word in str(public(played.facts)).lower() for word in ("long range", "rear"))


@pytest.mark.parametrize(
    ("target", "terrain", "typed", "bonuses", "needs"),
    [
        ("C2 n", {}, None, {"point blank": 2}, {}),
        ("C7 s", {}, None, {"rear": 2}, {}),
        ("C7 se", {}, None, {"flank": 1}, {}),
        ("C7 s", {}, "rear", {"rear": 2}, {}),
        ("C7 s", {}, "flank", {"flank": 1}, {}),
        ("C8 n", {}, None, {}, {"long range": 2}),
        ("C13 n", {}, "point blank", {"point blank": 2}, {}),
        ("C5 n", {"cover": "C5"}, None, {}, {"target in cover": 2}),
        ("C5 n", {"cover": "C5"}, "head only", {}, {"target dug in": 3}),
    ],
)
def test_a_shot_reads_the_map_unless_told_otherwise(target, terrain, typed, bonuses, needs):
    """A light revolver's 12 yards are 6 hexes."""
    shooter, victim = selena(gear="light revolver"), foe()
    ground, shot = field({shooter: "C1 s", victim: target}, **terrain), Attack(manoeuvre=typed)
    odds = shot.odds(ground.table(shooter, victim))
    played = ground.play(shot, shooter, victim, rolls=dice(4 + sum(bonuses.values())))
    for facts in (odds.facts, played.facts):
        assert sums(facts, "pool") == {"Dexterity": 4, "Firearms": 0, **bonuses}
        assert sums(facts, NEEDED) == ({"base": 1, **needs} if needs else {})
    assert where(shooter) == "C1 s"


def test_cover_taken_is_not_counted_again_and_the_need_outlasts_a_dodge():
    shooter, victim = selena(gear="light revolver"), kyla()
    play(Act(what="Take cover"), victim)
    ground = field({shooter: "C1 s", victim: "C5 n"}, cover="C5")
    shot = ground.play(Attack(), shooter, victim, rolls=dice(4, 3))
    assert shot[Scored].needed == 3
    assert Hit not in ground.play(offered(shot)["Dodge"], victim, shooter, rolls=dice(6, 1))


def test_a_thrown_weapon_is_walked_to_within_twice_its_range_and_is_never_point_blank():
    thrower, victim = selena(), foe()
    thrower.sheet.gear[0].stats |= {"range": 4}
    ground = field({thrower: "C1 s", victim: "C9 n"})
    assert ground.play(Attack(), thrower, victim, rolls=dice(7))[Scored].needed == 3
    assert where(thrower) == "C5 s"
    victim.spot.hex = Hex.named("C6")
    assert "point blank" not in sums(Attack().odds(ground.table(thrower, victim)).facts, "pool")


def test_a_strafe_spreads_over_neighbours_alone():
    shooter, first, far = selena(gear="smg"), foe(), figure("Far", npc=True)
    ground = field({shooter: "C1 s", first: "C5 n", far: "F5 n"})
    assert "isn't next to" in ground.refused(Attack(manoeuvre="strafe"), shooter, first, far)


def test_the_menu_leaves_out_what_the_map_decides():
    shooter = selena(gear="smg")
    before = {offer.label for offer in GAME.combat.manoeuvres(shooter)}
    field({shooter: "C1 s"})
    decided = {"Flank", "Rear", "Point blank", "Long range", "Target in cover", "Target dug in", "Take cover"}
    assert before - {offer.label for offer in GAME.combat.manoeuvres(shooter)} == decided


def test_a_spell_needs_sight_or_correspondence_and_healing_a_touch():
    caster, victim, friend = archmage(), foe(), figure("Friend")
    ground = field({caster: "C1 s", victim: "C9 n", friend: "H1 n"}, wall="A5-T5")
    assert "no way" in ground.refused(Cast(spheres="Arc Flash"), caster, victim)
    ground.play(Cast(spheres="forces 2, correspondence 2", effect="damage"), caster, victim, rolls=dice(5))
    ground.play(Cast(spheres="life 3", effect="heal"), caster, friend, rolls=dice(5), by_gm=True)
    assert caster.distance(friend) == 1


@pytest.mark.parametrize("name", ["Pack warrior", "Court bruiser", "Blighted host", "Mob gunman"])
def test_tactics_find_their_way_round_a_wall(name):
    hunter, prey = creature(name), selena()
    combat = field({hunter: "B2 s", prey: "B12 n"}, wall="A6-R6").combat
    combat.roll_die = seeded_die(1)
    combat.roster.combatant(hunter.id).auto = True
    while combat.state.round <= 4:
        if step := autoplay.step(combat):
            if step.choice.move.name in ("attack", "use") and step.choice.targets:
                return
        else:
            combat.advance()
    pytest.fail(f"It is still at {where(hunter)}.")


async def test_a_fireball_shows_whom_it_would_catch_and_odds_see_a_back(server, fight, gm, ann):
    await ann("sheet set", traits="kind=mage, arete 3, forces 3, prime 2")
    await gm("init add", name="Thug", initiative=1)
    await gm("map start", size="12x12")
    for name, place in {"Selena": "C2", "Thug": "C8", "Kyla": "C9"}.items():
        await gm("map place", character=name, hex=place, facing="s")
    assert "rear 2" in await gm("odds", roll="attack", target="Thug", character="Selena")
    aimed = await ann("wod cast", spheres="fireball", target="Thug")
    assert "It would catch Thug and Kyla" in aimed
    assert "Kyla" in await ann.click(aimed, "Go ahead", rolls=dice(3, 2))


def test_a_sheet_shows_the_ratings_of_the_form_that_it_is_in():
    wolf = selena("kind=werewolf")
    play(Use(power="Crinos"), wolf)
    lines = [line for section in GAME.sheets.sections(wolf) for line in section.lines]
    assert {"●●●●●●● Strength", "●●●●● Dexterity", "○○○○○ Appearance"} <= {*lines}
    assert wolf.rating("strength") == 3
