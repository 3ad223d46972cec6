"""Ada strikes at her weapon's base + MD 15 + 4 a rank, less Bo's defence of 15."""

import pytest

from bot.rules.common.gear import equip
from bot.rules.dq import GAME, facts
from bot.rules.dq.act import Act
from bot.rules.dq.attack import Attack
from bot.rules.dq.magic import Cast
from bot.rules.dq.stance import TakeStance
from bot.rules.facts.shared import Damaged
from bot.rules.harm import Deed, Harm
from tests.dq.table import begin_fight, chance, held, make, person, play, pools, refused, taken
from tests.pure import afflict, borne, table

MISS = [99, 1]


def armed(weapon, traits="", name="Ada", rank=0, **more):
    return person(name, f"{weapon} {rank}, {traits}", weapon, **more)


def menu(figure):
    return [offer.label for offer in GAME.combat.manoeuvres(figure)]


@pytest.mark.parametrize(
    ("weapon", "options", "expected"),
    [
        ("broadsword", {"manoeuvre": "charge"}, 55 - 15),
        ("spear", {"manoeuvre": "Charge, starlight"}, 50 + 20 - 10),
        ("broadsword", {"manoeuvre": "withdraw + pitch dark"}, 55 - 20 - 40),
        ("broadsword", {"manoeuvre": "disarm"}, 55 - 20),
        ("spear", {"manoeuvre": "trip"}, 40),
        ("buckler", {"manoeuvre": "shield rush, charge"}, 40 + 20),
        ("broadsword", {"manoeuvre": "knock out"}, 8 + 10),
        ("short bow", {"manoeuvre": "cover, moving"}, 45 - 20 - 5),
        ("short bow", {"hexes": 5}, 45),
        ("short bow", {"hexes": 11}, 45 - 6),
        ("dagger", {"hexes": 4, "thrown": True}, 40 - 12),
    ],
)
def test_the_chance_of_a_manoeuvre(weapon, options, expected):
    assert chance(play(Attack(**options), armed(weapon), person("Bo"), rolls=MISS)) == expected


@pytest.mark.parametrize(
    ("weapon", "options", "cause"),
    [
        ("broadsword", {"manoeuvre": "trip"}, "quarterstaff"),
        ("tower", {"manoeuvre": "shield rush"}, "Tower"),
        ("great axe", {"manoeuvre": "sweep"}, "rank 4"),
        ("broadsword", {"manoeuvre": "restrain"}, "close combat"),
        ("broadsword", {"manoeuvre": "cover"}, "ranged"),
        ("spear", {"manoeuvre": "trip, disarm"}, "together"),
        ("spear", {"manoeuvre": "cave, starlight"}, "together"),
        ("spear", {"manoeuvre": "tirp"}, "Trip"),
        ("spear", {"manoeuvre": "parry"}, "evading"),
        ("spear", {"manoeuvre": "double strike"}, "each hand"),
        ("spear", {"hexes": 2}, "a throw"),
        ("short bow", {"hexes": 61}, "60 hexes"),
    ],
)
def test_what_does_not_fit_is_refused(weapon, options, cause):
    assert cause in refused(Attack(**options), armed(weapon), person("Bo"))


@pytest.mark.parametrize(("balance", "stance"), [(45, "standing"), (46, "prone")])
@pytest.mark.parametrize(("weapon", "name", "damage"), [("spear", "trip", 5), ("buckler", "shield rush", 3)])
def test_a_trip_or_a_rush_fells_unless_3_times_ag(weapon, name, damage, balance, stance):
    bo = person("Bo")
    hit = play(Attack(manoeuvre=name), armed(weapon), bo, rolls=[40, 5, balance])
    assert (taken(hit), bo.state.stance) == ((damage, 0), stance)


def test_a_knock_out_and_a_disarm_deal_no_weapon_damage():
    bo = person("Bo", "", "mace")
    assert taken(play(Attack(manoeuvre="disarm"), armed("broadsword"), bo, rolls=[1])) == (0, 1)
    assert held(bo.sheet) == []
    assert Damaged not in play(Attack(manoeuvre="knock out"), armed("broadsword"), bo, rolls=[18, 3])
    assert bo.has("unconscious").seconds == 8 * 60


def test_a_net_takes_two_passes_to_get_out_of():
    bo = person("Bo")
    assert taken(play(Attack(manoeuvre="entangle"), armed("net", "md 16"), bo, rolls=[20, 7, 1])) == (3, 0)
    for _ in range(2):
        assert "entangled" in refused(Attack(), bo, person("Cy"))
        play(Act(manoeuvre="get free"), bo)
    assert borne(bo.sheet) == []


def test_a_sweep_strikes_at_each():
    foes = person("Bo"), person("Cy")
    play(Attack(manoeuvre="sweep"), armed("glaive", "ps 16, md 18", rank=4), *foes, rolls=[54, 1, 55])
    assert [foe.state.fatigue for foe in foes] == [14, 20]


@pytest.mark.parametrize(("traits", "expected"), [("", [30, 10]), ("ambidextrous", [30, 30])])
def test_a_weapon_in_each_hand(traits, expected):
    ada = person("Ada", f"dagger 0, {traits}", "dagger, dagger")
    equip(ada.sheet, ada.sheet.gear[1], "off")
    both = play(Attack(manoeuvre="double strike"), ada, person("Bo"), rolls=[90, 90])
    assert [sum(term.value for term in each.terms) for each in both.all(facts.Chance)] == expected


def test_kneeling_and_rising_take_the_pulse():
    ada, bo = armed("short bow", fighting=True), person("Bo")
    play(TakeStance(stance="kneeling"), ada, round=1)
    assert chance(play(Attack(), bo, ada, rolls=[98])) == 30 - 15 + 20
    shot = play(Attack(), ada, bo, rolls=MISS, round=1)
    assert (chance(shot), shot[facts.ExtraAction].spent_on) == (55, "pass")


def test_ag_26_has_two_actions_without_magic():
    ada = person("Ada", "ag 26, college=fire", fighting=True)
    play(Attack(), ada, person("Bo"), rolls=[98], round=1)
    refused(Cast(spell="G-1"), ada, round=1)
    play(Attack(), ada, person("Bo"), rolls=[98], round=1)
    assert "one strike" in refused(Attack(), ada, person("Bo"), round=1)


@pytest.mark.parametrize(
    ("rolls", "off_balance", "weapon", "fatigue"),
    [
        ([66], False, ["Broadsword"], 20),
        ([67, 1], True, ["Broadsword"], 20),
        ([67, 2], False, [], 20),
        ([67, 5], False, [], 20),
        ([67, 6, 48, 2], False, [], 18),
    ],
)
def test_an_evader_parries_a_miss_by_30(rolls, off_balance, weapon, fatigue):
    ada, bo = armed("broadsword"), armed("dagger", name="Bo", rank=2)
    bo.state.stance = "evading"
    play(Attack(), ada, bo, rolls=rolls)
    assert (bool(bo.has("off balance")), held(ada.sheet), ada.state.fatigue) == (off_balance, weapon, fatigue)


def test_a_defensive_withdrawal_holds_until_the_next_action():
    ada, bo = armed("broadsword"), person("Bo", "", "mace, kite")
    assert "Defensive Withdrawal" not in menu(ada)
    play(Act(manoeuvre="defensive withdrawal"), bo)
    assert chance(play(Attack(), ada, bo, rolls=MISS)) == 35
    play(Attack(), bo, ada, rolls=[98])
    assert borne(bo.sheet) == []


def grappling(traits=""):
    ada, bo = person("Ada", traits, "dagger, kite"), armed("broadsword", "college=fire", "Bo", 3, npc=True)
    play(Act(manoeuvre="close"), ada, bo, rolls=[3])
    assert borne(ada.sheet) == []
    play(Attack(manoeuvre="close"), ada, bo, rolls=[4])
    return ada, bo


def test_close_combat_drops_long_weapons_and_bars_spells():
    ada, bo = grappling("ps 18")
    assert (held(ada.sheet), held(bo.sheet)) == (["Dagger"], [])
    bo.state.fatigue = 0
    assert chance(play(Attack(), ada, bo, rolls=MISS)) == 40 - 15 + 3 + 20
    bo.state.fatigue, bo.turn = 20, GAME.turn()
    assert "only talents" in refused(Cast(spell="G-1"), bo)
    assert [offer.label for offer in GAME.combat.casts(bo)] == ["T-1 Infravision"]
    assert "no room" in refused(Attack(weapon="broadsword"), bo, ada)
    assert "in the hex" in refused(Attack(), ada, person("Cy"))
    assert "on the ground" in refused(TakeStance(stance="standing"), ada)


@pytest.mark.parametrize(("ps", "needed"), [(18, 7), (5, 10)])
def test_breaking_away_goes_by_strength(ps, needed):
    ada, bo = grappling(f"ps {ps}")
    play(Act(manoeuvre="break away"), ada, rolls=[needed - 1], fighters=lambda: [ada, bo])
    assert ada.has("close combat")
    play(Act(manoeuvre="break away"), ada, rolls=[needed], fighters=lambda: [ada, bo])
    assert (borne(ada.sheet), borne(bo.sheet), ada.state.stance) == ([], [], "prone")


def test_a_hold_lasts_until_the_holder_is_wounded():
    ada, bo = grappling("ps 20, ag 17")
    assert chance(play(Attack(manoeuvre="restrain"), ada, bo, rolls=[21])) == 21
    assert bo.has("helpless")
    play(Attack(), armed("dagger", name="Cy"), ada, rolls=[30, 1], fighters=lambda: [ada, bo])
    assert not bo.has("helpless")


@pytest.mark.parametrize(("weapon", "effect", "pulled"), [("dagger", "Missile", 1), ("spear", "Pole", 3)])
def test_a_piercing_missile_sticks_until_it_is_pulled_out(weapon, effect, pulled):
    bo = person("Bo")
    play(Attack(thrown=True), armed(weapon), bo, rolls=[40, 1])
    assert borne(bo.sheet) == [f"Lodged {effect}"]
    assert taken(play(Act(manoeuvre="pull out"), person("Cy"), bo, rolls=[5])) == (pulled, 0)
    assert borne(bo.sheet) == []


@pytest.mark.parametrize(
    ("web", "way", "fails", "works"),
    [("Ensnared", "break out", 16, 15), ("Ensnared", "cut", 5, 6), ("Web of Dragon Flames", "cut", 5, 6)],
)
def test_a_web_is_broken_or_cut(web, way, fails, works):
    ada = afflict(armed("broadsword"), web)
    play(Act(manoeuvre=way), ada, rolls=[fails])
    assert borne(ada.sheet) == [web]
    play(Act(manoeuvre=way), ada, rolls=[works])
    assert borne(ada.sheet) == []


def test_immolation_burns_once_a_pulse_and_leaves_the_action():
    ada, bo = afflict(person("Ada", fighting=True), "Immolating", values={"rank": 4}), person("Bo")
    assert taken(play(Act(manoeuvre="burn"), ada, bo, rolls=[36, 5], round=1)) == (4, 0)
    refused(Act(manoeuvre="burn"), ada, bo, round=1)
    assert facts.ExtraAction not in play(Attack(), ada, bo, rolls=[98], round=1)


def test_the_invisible_are_hard_to_strike_and_the_mute_cannot_cast():
    assert chance(play(Attack(), armed("broadsword"), afflict(person("Bo"), "Invisible"), rolls=MISS)) == 15
    ember = person("Ember", "college=fire")
    play(Cast(spell="G-1"), ember, rolls=[99, 67, 1])
    assert "Muteness" in refused(Cast(spell="G-1"), ember)


@pytest.mark.parametrize(("resistance", "effects"), [(90, []), (91, ["Burning"])])
def test_a_bolt_of_fire_can_set_its_target_alight(resistance, effects):
    bo = person("Bo")
    play(Cast(spell="S-2"), person("Ember", "college=fire, S-2 0"), bo, rolls=[40, resistance, 6])
    assert borne(bo.sheet) == effects


def test_flames_can_be_put_out():
    bo = afflict(person("Bo"), "Burning")
    play(Act(manoeuvre="put out"), bo)
    assert "marked burning" in refused(Act(manoeuvre="put out"), bo)


def test_dissipation_lifts_spells_and_nothing_else():
    ember = afflict(person("Ember", "college=fire"), "Bleeding")
    play(Cast(spell="G-7"), ember, rolls=[30, 7])
    play(Cast(spell="dissipation"), person("Nym", "college=naming"), ember, rolls=[30])
    assert borne(ember.sheet) == ["Bleeding"]


async def test_a_crossbow_takes_two_pulses_to_load(server, gm, ann, bob):
    await make(ann, "Ada", "ag 20", "crossbow")
    await make(bob, "Bo")
    await begin_fight(gm, ann, bob)
    await ann("dq attack", target="Bo", hexes=6, manoeuvre="cover", rolls=[60 - 15 - 3 - 20 + 1])
    await gm("init next")
    for _ in range(2):
        turn = await gm("init next")
        assert "isn't loaded" in await ann.refused("dq attack", target="Bo")
        await ann.click(turn, "Load")
    assert "Attack" in (await gm("init next")).buttons
    assert pools(server, "Bo") == (20, 15)


async def test_closing_grappling_and_breaking_away_from_the_menu(server, gm, ann):
    await make(ann, "Ada", "ag 20, ps 18", "broadsword")
    await gm("init start", game="dq")
    await ann("init join")
    await gm("init add", name="Orc", traits="mace 2", gear="mace")
    choices = await ann.click(await gm("init next"), "Manoeuvres")
    assert {"Charge", "Disarm", "Knock Out", "Close"} <= set(choices.options)
    assert not {"Trip", "Restrain", "Load", "Cover", "Parry"} & set(choices.options)
    closed = await ann.choose(await ann.choose(choices, "Close"), "Orc · Unhurt", rolls=[3])
    await ann.choose(await ann.click(closed, "Manoeuvres"), "Restrain", rolls=[24])
    assert borne(server.sheet("Orc")) == ["In Close Combat", "Restrained"]
    await gm("dq act", character="Ada", manoeuvre="break away", rolls=[1])
    assert borne(server.sheet("Orc")) == []


@pytest.mark.parametrize("felling", [Harm(amount=12, type="endurance", exact=True), Deed(deed="death")])
def test_a_grappler_whose_foe_goes_down_is_out_of_close_combat(felling):
    ada, bo = (afflict(person(name), "In Close Combat") for name in ("Ada", "Bo"))

    list(table(GAME, ada, bo).land(bo, felling, ada))

    assert borne(ada) == borne(bo) == []
    assert ada.state.stance == "prone"
