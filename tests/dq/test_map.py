"""On a map. AG 15 gives TMR 5, so a strike or an evasion leaves 2 hexes."""

import pytest

from bot.rules.creatures import Tactic
from bot.rules.dq import GAME
from bot.rules.dq.act import Act
from bot.rules.dq.attack import Attack
from bot.rules.dq.facts import Chance, Defends, Ranges, StrikeRolled, Strove
from bot.rules.dq.magic import Cast
from bot.rules.dq.stance import TakeStance
from bot.rules.fight import autoplay
from bot.rules.fight.simulation import MOST_ROUNDS, Fighter, Setup, fight_out, seeded_die
from bot.rules.fight.state import FightState
from bot.rules.ground import Ground
from bot.rules.hexes import Facing, Hex
from bot.rules.switches import HouseRules
from bot.rules.terms import total
from bot.rules.walk import Walk
from tests import pure
from tests.dq.table import begin_fight, make, person, terms
from tests.maps.field import Field, walk, where
from tests.pure import afflict

MISS = [98]
AROUND_E5 = {"ahead": "E4", "right": "F4", "rear right": "F5", "behind": "E6", "rear left": "D5"}
"""For a figure that faces north."""


def hero(traits="broadsword 2", gear="broadsword", name="Ada", **more):
    return person(name, traits, gear, **more)


def foe(traits="broadsword 2", gear="broadsword", name="Orc", **more):
    return person(name, traits, gear, npc=True, **more)


def offered(figure):
    rules = GAME.combat
    return {each.label for menu in (rules.offers, rules.manoeuvres, rules.casts) for each in menu(figure)}


@pytest.mark.parametrize(
    ("traits", "gear", "stance", "free", "full"),
    [
        ("ag 15", "", "standing", 2, 5),
        ("ag 15", "full plate", "standing", 2, 4),
        ("ag 15, race=dwarf", "", "standing", 2, 4),
        ("ag 15", "spear", "standing", 5, 5),
        ("ag 22", "", "standing", 4, 7),
        ("ag 8", "spear", "standing", 2, 3),
        ("ag 15", "", "prone", 1, 1),
        ("ag 15", "", "helpless", 0, 0),
    ],
)
def test_pace_follows_the_tmr(traits, gear, stance, free, full):
    ada = hero(traits, gear)
    ada.state.stance = stance
    assert GAME.combat.movement.pace(ada, False)[:2] == (free, full)


def test_a_full_move_takes_the_pulse_and_a_friends_hex_costs_two_more():
    ada, bo = hero(), hero(name="Bo")
    field = Field(GAME, {ada: "A1 s", bo: "A2 s"}, size=(1, 12))
    assert "takes 6 hexes" in field.refused(walk("A5"), ada)
    field.play(walk("A4"), ada)
    assert not offered(ada)


@pytest.mark.parametrize(
    ("gear", "stunned", "stops"),
    [("mace", False, True), ("", False, True), ("mace", True, False), ("sling", False, False)],
)
def test_a_melee_zone_ends_a_move(gear, stunned, stops):
    ada, orc = hero(), foe("", gear)
    orc.state.stunned = stunned
    Field(GAME, {ada: "E3 s", orc: "E5 n"}).play(walk("E4"), ada)
    assert ada.spot.halted is stops


def test_in_a_zone_one_hex_is_a_shift_or_else_the_whole_pulse():
    ada, orc = hero(), foe()
    field = Field(GAME, {ada: "E4 s", orc: "E5 n"})
    assert "has 1 left" in field.refused(walk("E2"), ada)
    field.play(walk("F4"), ada)
    assert "charge" not in terms(field.play(Attack(), ada, orc, rolls=MISS))

    ada = hero()
    field = Field(GAME, {ada: "F4 sw", orc: "E5 n"})
    field.play(walk("F5"), ada)
    assert "Leaving a melee zone" in field.refused(Attack(), ada, orc)
    assert not offered(ada)


def test_withdrawing_strikes_and_steps_back_without_turning():
    ada, orc = hero(), foe()
    field = Field(GAME, {ada: "E4 s", orc: "E5 n"}, wall="E3")
    assert terms(field.play(Attack(manoeuvre="withdraw"), ada, orc, rolls=MISS))["withdraw"] == -20
    assert where(ada) == "D3 s"
    assert "has 0 left" in field.refused(walk("D2"), ada)


@pytest.mark.parametrize(
    ("gear", "manoeuvre", "furthest", "charge"),
    [
        ("mace", None, "E8", -15),
        ("mace", "charge", "E8", -15),
        ("spear", None, "E11", 20),
        ("kite", "shield rush", "E11", 20),
    ],
)
def test_coming_from_afar_is_a_charge(gear, manoeuvre, furthest, charge):
    ada, orc, attack = hero("", gear), foe(), Attack(manoeuvre=manoeuvre)
    field = Field(GAME, {ada: f"{Hex.named(furthest).step(Facing.S)} n", orc: "E5 s"})
    assert "get within reach" in field.refused(attack, ada, orc)
    ada.spot.hex = Hex.named(furthest)
    assert terms(field.play(attack, ada, orc, rolls=MISS))["charge"] == charge
    assert where(ada) == "E6 n"


def test_a_pike_reaches_two_hexes():
    ada, orc = hero("", "pike"), foe()
    assert "charge" not in terms(Field(GAME, {ada: "E3 s", orc: "E5 n"}).play(Attack(), ada, orc, rolls=MISS))
    assert where(ada) == "E3 s"


@pytest.mark.parametrize(
    ("place", "flanks", "technique", "bonus"),
    [
        ("right", True, None, {}),
        ("rear right", False, None, {"rear": 30}),
        ("rear right", True, None, {"flank": 10}),
        ("behind", True, None, {"rear": 30}),
        ("rear right", False, "One", {}),
        ("rear left", False, "One", {"rear": 30}),
        ("rear left", False, "Two", {}),
        ("behind", False, "Two", {"rear": 30}),
        ("behind", False, "All", {}),
    ],
)
def test_front_hexes_serve_for_defence_zone_and_attack(place, flanks, technique, bonus):
    knows = {f"Rear Strike {technique}": "broadsword"} if technique else {}
    ada, orc = (
        hero(),
        foe("broadsword 10, kite 2", "broadsword, kite", knows=knows, house={"flank-hexes": flanks}),
    )
    field = Field(GAME, {ada: f"{AROUND_E5[place]} n", orc: "E5 n"})
    assert field.combat.battlefield.is_held(ada) == (not bonus)
    struck = field.play(Attack(), ada, orc, rolls=MISS)
    assert {name: value for name, value in terms(struck).items() if name in ("rear", "flank")} == bonus
    assert total(struck[Defends].terms) == (15 if "rear" in bonus else 25)
    field.play(Attack(modifier=-100), orc, ada, rolls=MISS)
    assert (orc.spot.facing == Facing.N) == (not bonus)


@pytest.mark.parametrize(("facing", "widened"), [(None, 18), ("front", 2)])
def test_an_assassin_strikes_by_the_map_unless_a_facing_is_typed(facing, widened):
    ada, orc = hero("assassin 6"), foe()
    struck = Field(GAME, {ada: "E6 n", orc: "E5 n"}).play(Attack(facing=facing), ada, orc, rolls=MISS)
    assert total(struck[Ranges].endurance_bonuses) == widened


def test_a_shot_reads_range_cover_and_movement():
    orc, ada = foe(), hero("", "short bow")
    field = Field(GAME, {orc: "A13 n", ada: "A1 s"}, cover="A11")
    field.play(Walk(to=Hex.named("A12")), orc)
    typed = field.table(ada, orc)
    assert "range" not in {
        t.name for f in Attack(hexes=5).odds(typed).facts if isinstance(f, Chance) for t in f.terms
    }
    shot = terms(field.play(Attack(), ada, orc, rolls=MISS))
    assert (shot["range"], shot["cover"], shot["moving target"]) == (-6, -20, -5)


def test_a_throw_goes_no_further_than_its_weapon():
    ada, orc = hero("", "mace"), foe()
    field = Field(GAME, {ada: "A1 s", orc: "A7 n"})
    field.refused(Attack(thrown=True), ada, orc)
    orc.spot.hex = Hex.named("A6")
    assert terms(field.play(Attack(thrown=True), ada, orc, rolls=MISS))["range"] == -15


@pytest.mark.parametrize(
    ("gear", "move", "label", "most"),
    [
        ("short bow", Attack(), "Attack", 0),
        ("crossbow", Attack(), "Attack", 2),
        ("", Cast(spell="S-2"), "S-2 Bolt of Fire", 0),
        ("spear", TakeStance(stance="evading"), "Evade", 3),
        ("spear", TakeStance(stance="kneeling"), None, 2),
    ],
)
def test_each_action_allows_so_much_movement(gear, move, label, most):
    ada, orc = hero("ag 18, college=fire, S-1 0, S-2 0", gear), foe()
    field = Field(GAME, {ada: "A1 s", orc: "A5 n"})
    targets = [orc] * (not isinstance(move, TakeStance))
    ada.spot.moved = most
    field.table(ada, *targets).check(move)
    assert label is None or label in offered(ada)
    ada.spot.moved += 1
    assert f"that allows {most}" in field.refused(move, ada, *targets)
    assert label not in offered(ada)


def test_nothing_is_offered_that_the_map_finds():
    ada = hero()
    before = offered(ada)
    Field(GAME, {ada: "A1 s"})
    assert before - offered(ada) == {"Attack flank", "Attack rear", "Charge", "Close from Behind"}


def test_a_sweep_turns_to_adjoining_foes():
    ada, orcs = hero("ps 22, two-handed sword 4", "two-handed sword"), [foe(name=name) for name in "ABC"]
    field = Field(GAME, {ada: "E5 n", **dict(zip(orcs, ("E4 s", "F5 nw", "E6 n"), strict=True))})
    assert "adjoining" in field.refused(Attack(manoeuvre="sweep"), ada, orcs[0], orcs[2])
    assert len(field.play(Attack(manoeuvre="sweep"), ada, *orcs[:2], rolls=MISS * 2).all(StrikeRolled)) == 2
    assert where(ada) == "E5 ne"


@pytest.mark.parametrize(("start", "rolls"), [("E4 s", [3]), ("E6 n", [])])
def test_close_combat_shares_a_hex_until_someone_breaks_away(start, rolls):
    ada, orc = hero(), foe()
    field = Field(GAME, {ada: start, orc: "E5 n"})
    assert (Strove in field.play(Act(manoeuvre="close"), ada, orc, rolls=rolls)) == bool(rolls)
    assert ada.distance(orc) == 0
    field.play(Attack(), ada, orc, rolls=MISS)
    field.refused(walk("F5"), orc)
    field.play(Act(manoeuvre="break away"), orc, rolls=[10])
    assert (ada.distance(orc), orc.state.stance) == (1, "prone")


def test_the_last_one_conscious_in_a_hex_is_out_of_close_combat():
    ada, orc = hero("", "dagger"), foe("", "")
    orc.state.fatigue, orc.state.endurance = 0, 4
    field = Field(GAME, {ada: "E6 n", orc: "E5 n"})
    field.play(Act(manoeuvre="close"), ada, orc)
    field.play(Attack(), ada, orc, rolls=[20, 2])
    assert (ada.has("close combat"), ada.state.stance) == (None, "prone")


def test_a_spell_reaches_its_range_in_feet():
    ada, orc = hero("college=fire, G-1 1"), foe()
    field = Field(GAME, {ada: "A1 s", orc: "A8 n"})
    field.refused(Cast(spell="G-1"), ada, orc)
    orc.spot.hex = Hex.named("A7")
    field.table(ada, orc).check(Cast(spell="G-1"))


def test_the_entangled_neither_move_nor_hold_anyone():
    ada = afflict(hero(), "Entangled")
    assert (GAME.combat.movement.pace(ada, False).full, GAME.combat.movement.zone(ada)) == (0, ())


async def test_a_charge_from_behind_and_a_ball_of_fire_by_command(gm, ann):
    await make(ann, "Ada", "college=fire, ball of fire 1, broadsword 2", "broadsword")
    await begin_fight(gm, ann)
    await gm("init add", name="Orc", count=3, initiative=1, share_turn=True)
    await gm("map start", size="12x12")
    for name, place in {"Ada": "C9", "Orc 1": "C6", "Orc 2": "C4", "Orc 3": "C3"}.items():
        await gm("map place", character=name, hex=place, facing="n")
    odds = await gm("odds", roll="attack", character="Ada", target="Orc 1")
    assert "rear 30" in odds
    assert "charge −15" in odds
    caught = await ann("dq cast", spell="ball of fire", target="Orc 1")
    assert "Orc 2" in caught
    assert "Orc 3" not in caught
    struck = await ann("dq attack", target="Orc 1", facing="front", rolls=MISS)
    assert "C9 → C7" in struck
    assert "rear" not in struck


def test_an_automatic_figure_stands_before_it_closes_in():
    orc = foe()
    orc.state.stance = "prone"
    combat = Field(GAME, {orc: "A1 s", hero(): "A9 n"}).combat
    combat.roster.combatant(orc.id).auto = True
    autoplay.step(combat)
    assert (orc.state.stance, where(orc)) == ("standing", "A1 s")


def test_a_breath_catches_all_in_its_cone():
    dragon = pure.creature(GAME, "black dragon", id="dragon")
    party = {
        hero(name=name): place
        for name, place in {"Near": "E4 n", "Far": "E10 n", "Out": "E11 n", "Wide": "I3 n"}.items()
    }
    combat = Field(GAME, {dragon: "E2 s", **party}).combat
    combat.roster.combatant(dragon.id).auto, combat.roll_die = True, seeded_die(1)
    assert [each.id for each in autoplay.step(combat).choice.targets] == ["Near", "Far"]


def test_fights_by_tactics_go_round_a_wall_and_end():
    party = [
        hero("short bow 4", "short bow", "Bow"),
        hero("college=fire, S-2 6", "", "Mage"),
        hero("dagger 4", "dagger"),
    ]
    foes = [foe(name=name) for name in "AB"]
    state = FightState(ground=Ground(rows=(*["." * 9] * 4, "########.", *["." * 9] * 4)))
    tactics = {"Mage": Tactic(uses=("Bolt of Fire",)), "Ada": Tactic(uses=("Close",))}
    setup = Setup(
        HouseRules(), [*map(Fighter.of, party)], [*map(Fighter.of, foes)], state.model_dump_json(), tactics
    )
    chosen = set()
    for seed in range(4):
        combat = setup.stage(GAME, seeded_die(seed))
        events = fight_out(combat, [each.id for each in party])
        chosen |= {each.choice.name for each in events if isinstance(each, autoplay.Step)}
        assert combat.state.round < MOST_ROUNDS
    assert {"Close in", "Load", "Bolt of Fire", "Close"} <= chosen


async def test_a_button_from_before_the_map_still_strikes_the_rear(gm, ann):
    await make(ann, "Ada", "broadsword 2", "broadsword")
    await gm("init start", game="dq")
    await ann("init join")
    await gm("init add", name="Orc", initiative=1)
    turn = await gm("init next")
    await gm("map start", size="4x4")
    assert "rear 30" in await ann.click(turn, "Attack rear", rolls=MISS)


async def test_a_hidden_attackers_place_is_not_told(server, gm, ann):
    await make(ann, "Ada", "broadsword 2", "broadsword")
    await begin_fight(gm, ann)
    await gm("init add", name="Orc", gear="long bow", initiative=1, hidden=True)
    await gm("init add", creature="red dragon", name="Smoke", initiative=1, hidden=True)
    await gm("map start", size="20x20")
    for name, place in {"Ada": "C2", "Orc": "C16", "Smoke": "F3"}.items():
        await gm("map place", character=name, hex=place, facing="n")
    shot = await gm("dq attack", character="Orc", target="Ada", rolls=MISS)
    assert "rear 20, range −6" in shot
    assert "rear" not in shot.public
    assert "range" not in shot.public
    aimed = await gm("dq attack", character="Smoke", target="Ada", manoeuvre="breath")
    assert aimed.private
    server.dice.fallback = lambda _: 1
    assert "Ada" in (await gm.click(aimed, "Go ahead")).public
