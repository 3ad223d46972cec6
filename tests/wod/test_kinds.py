"""Vampires, werewolves and kinain: their pools, powers, soak, creation and experience."""

import pytest

from bot.rules.editing import editing, set_traits
from bot.rules.facts.shared import Counted, Damaged, OutOfTurn
from bot.rules.fight.combat import Combat
from bot.rules.harm import Harm
from bot.rules.health import Rest
from bot.rules.sheet import Entry
from bot.rules.terms import total
from bot.rules.wod import GAME
from bot.rules.wod.actions import Split
from bot.rules.wod.attack import Attack
from bot.rules.wod.character import rated, soak
from bot.rules.wod.roll import Roll
from bot.rules.wod.using import Use
from bot.words.telling import tell
from tests import pure
from tests.wod.rules import answer, figure, kyla, landed, mage, play, refused, wounded
from tests.wod.table import KYLA, MAGE, begin_fight, dice, make
from tests.wod.test_creation import MORTAL

VAMPIRE = "kind=vampire, str 3, dex 3, sta 3, brawl 2"
WEREWOLF = "kind=werewolf, auspice=philodox, str 3, dex 3, sta 3, brawl 2"
ROUND = {"round": 1, "actors_turn": True}
HOMEBREW = b"""
[[kinds]]
name = "Witch hunter"
free = { willpower = 6, faith = 2 }
banes = ["hellfire"]
groups = [{ name = "Faith", traits = ["Faith"], freebies = 3, xp = 5 }]
per_dot = { faith = [{ to = "soak", amount = 1 }] }

[[pools]]
name = "Conviction"
kinds = ["witch hunter"]
trait = "faith"
size = [0, 2, 4, 6]

[[powers]]
name = "Rebuke"
kinds = ["witch hunter"]
costs = { conviction = 3 }
steps = [{ apply = "Righteous", lasts = "scene", modifiers = [{ amount = "actor.faith" }] }]
"""


def vampire(traits="", gear="", **standing):
    return figure("Vera", f"{VAMPIRE}, {traits}", gear, **standing)


def werewolf(traits="", gear="", **standing):
    return figure("Wolf", f"{WEREWOLF}, {traits}", gear, **standing)


def soaks(each):
    return [total(soak(each, type_)) for type_ in ("bashing", "lethal", "aggravated")]


def fight(*figures):
    combat = Combat.between(GAME, figures, pure.Script([9, 1] * 9))
    combat.advance()
    return combat


@pytest.mark.parametrize(("dots", "pool", "a_round"), [(0, 10, 1), (3, 13, 1), (4, 14, 2), (5, 15, 3)])
def test_generation_sets_the_blood_pool_and_the_spending(dots, pool, a_round):
    vera = wounded(vampire(f"generation {dots}", fighting=True), 5)
    for _ in range(a_round):
        play(Use(power="heal"), vera, **ROUND)
    assert f"{a_round} Blood a round" in refused(Use(power="heal"), vera, **ROUND)
    assert (vera.state.pools["blood"], vera.state.lethal, vera.turn.left) == (pool - a_round, 5 - a_round, 1)


def test_blood_raises_a_physical_attribute_to_one_past_the_limit():
    vera = vampire()
    for _ in range(3):
        play(Use(power="strength"), vera)
    assert (total(rated(vera, "strength")), vera.state.pools["blood"]) == (6, 7)
    assert "limit" in refused(Use(power="strength"), vera)


def test_a_vampire_soaks_lethal_whole_and_aggravated_by_fortitude_alone():
    assert soaks(vampire("fortitude 2", "reinforced clothing")) == [6, 6, 2]


@pytest.mark.parametrize(("type_", "dead"), [("lethal", False), ("aggravated", True)])
def test_only_aggravated_damage_kills_a_vampire(type_, dead):
    landed(vera := vampire(), Harm(amount=9, type=type_))
    assert vera.state.dead is dead


def test_potence_adds_levels_in_close_combat_only():
    victim = kyla(gear="")
    victim.state.orders = "take"
    # Strength 3 against soak 4 leaves the one die, which fails.
    hit = play(Attack(), vampire("potence 2"), victim, rolls=dice(5, 1) + dice(1))
    assert hit[Damaged].amounts == {"bashing": 2}
    shot = play(Attack(), vampire("potence 2", "light pistol"), victim, rolls=dice(3, 1) + dice(2))
    assert shot[Damaged].amounts == {"lethal": 0}


def test_the_odds_count_potence():
    odds = Attack().odds(pure.table(GAME, vampire("potence 2"), kyla()))
    assert odds.spread.at_least(2) == pytest.approx(odds.chances["Hit"])


def test_potence_is_sure_successes_on_a_roll_of_strength():
    victim = kyla()
    victim.state.orders = "take"
    play(Attack(manoeuvre="hold"), vampire("potence 1"), victim, rolls=dice(5))
    assert victim.has("held")
    for pool, successes in (("str", 3), ("dex", 1)):
        assert play(Roll(pool=pool), vampire("potence 2"), rolls=dice(3, 1))[Counted].successes == successes


def test_celerity_gives_its_actions_in_the_next_round_only():
    vera = vampire("celerity 2")
    combat = fight(vera, kyla(npc=True))
    combat.play(combat.table(vera), Use(power="celerity"))
    turns = [(1, "Vera")]
    while combat.state.round < 4:
        combat.advance()
        turns.append((combat.state.round, *combat.state.current))
    assert [turns.count((number, "Vera")) for number in (1, 2, 3)] == [1, 3, 1]


def test_rage_buys_actions_up_to_half_its_rating_and_they_follow_a_split_unpenalised():
    wolf = werewolf(fighting=True)
    for move in (Split(actions=2), Use(power="rage"), Use(power="rage")):
        play(move, wolf, **ROUND)
    assert "2 times a round" in refused(Use(power="rage"), wolf, **ROUND)
    for pool in (3, 2, 5, 5):
        play(Attack(), wolf, kyla(), rolls=dice(pool), **ROUND)
    assert (wolf.turn.left, wolf.state.pools["rage"]) == (0, 1)


@pytest.mark.parametrize(
    ("form", "physical"),
    [("glabro", [5, 3, 5]), ("crinos", [7, 4, 6]), ("hispo", [6, 5, 6]), ("homid", [3, 3, 3])],
)
def test_one_form_takes_the_place_of_another(form, physical):
    wolf = werewolf()
    play(Use(power="lupus"), wolf)
    play(Use(power=form), wolf)
    assert [total(rated(wolf, trait)) for trait in ("strength", "dexterity", "stamina")] == physical
    assert wolf.state.pools["rage"] == 3


@pytest.mark.parametrize(("rage", "left"), [(3, (2, 1)), (0, (0, 0))])
def test_in_a_fight_a_form_takes_rage_or_else_an_action(rage, left):
    wolf = werewolf(fighting=True)
    wolf.state.pools["rage"] = rage
    play(Use(power="crinos"), wolf, **ROUND)
    assert (wolf.state.pools["rage"], wolf.turn.left) == left


@pytest.mark.parametrize(("form", "lethal"), [("crinos", 1), (None, 2)])
def test_a_werewolf_regenerates_each_round_but_not_in_homid(form, lethal):
    wolf = wounded(werewolf(), 2)
    wolf.state.aggravated = 1
    fight(pure.afflict(wolf, form) if form else wolf, kyla(npc=True))
    assert (wolf.state.lethal, wolf.state.aggravated) == (lethal, 1)


def test_silver_is_aggravated_and_unsoaked_for_a_werewolf_alone():
    for victim, size, type_ in ((werewolf(), 3, "aggravated"), (kyla(gear=""), 1, "lethal")):
        victim.state.orders = "take"
        attacker = figure("Ada", "", "silver knife")
        assert play(Attack(), attacker, victim, rolls=dice(2, 1) + dice(size, 1))[Damaged].amounts == {
            type_: 1
        }


def test_a_night_mends_a_werewolf_and_costs_a_vampire_blood():
    wolf, vera = wounded(werewolf(), 3), vampire()
    wolf.state.aggravated = 2
    for each in (wolf, vera):
        GAME.health.rested(each, Rest("night", None, []))
    assert (wolf.state.worst_first(), vera.state.pools["blood"]) == ({"aggravated": 1}, 9)


def test_a_custom_trait_keeps_its_rating_and_comes_to_life():
    """As the first release saved them: no pools, and any rating up to 10."""
    old = figure("Old", "sta 3")
    old.sheet.details["kind"] = "vampire"
    old.sheet.custom_traits += ["Fortitude", "Rage", "Breed"]
    old.sheet.traits |= {"fortitude": 6, "rage": 4, "breed": 1}
    assert soaks(old) == [9, 9, 6]
    assert [pool.held(old.state) for pool in GAME.sheets.resources(old) if pool.in_pools] == [10, 4]
    with editing(GAME, old):
        set_traits(old, "fortitude +1, breed 2")
    assert [old.rating(key) for key in ("fortitude", "rage", "breed")] == [7, 4, 2]


def test_a_change_of_kind_leaves_what_was_typed_as_custom_traits():
    vera = vampire("potence 2")
    with editing(GAME, vera):
        set_traits(vera, "kind=mortal")
    assert (vera.sheet.custom_traits, vera.state.pools, vera.rating("humanity")) == (["Potence"], {}, 0)


def test_another_kinds_traits_spoil_no_abbreviation():
    assert figure("Selena", f"{MAGE}, for 2").rating("forces") == 2


VIRTUOUS = f"{MORTAL}, kind=vampire, conscience 3, self-control 3, courage 4, potence 2, celerity 1"


@pytest.mark.parametrize(
    ("traits", "freebies"),
    [
        (VIRTUOUS, 0),
        (f"{VIRTUOUS}, auspex 1, humanity 8, willpower 5", 7 + 2 + 1),
        (f"{VIRTUOUS}, courage 5, generation 2, empathy 1", 2 + 2 + 2),
        (f"{MORTAL}, kind=garou, breed=metis, auspice=ahroun, tribe=wendigo, glory 2, honor 1", 0),
        (f"{MORTAL}, kind=werewolf, breed=metis, auspice=theurge, rage 4, gnosis 4, willpower 4", 2 + 2 + 1),
    ],
)
def test_each_kinds_budgets(traits, freebies):
    audit = GAME.advancement.audit(figure("New", traits))
    assert (audit.legal, audit.approvals, audit.budgets[-1].spent) == (True, [], freebies)


@pytest.mark.parametrize(
    ("traits", "bought", "price"),
    [
        ("kind=vampire, clan=brujah, potence 1", "potence 3", 10 + 15),
        ("kind=vampire, clan=brujah", "auspex 2", 10 + 14),
        ("kind=vampire, clan=caitiff, auspex 1", "auspex", 12),
        ("kind=vampire", "humanity", 6),
        ("kind=vampire", "empathy", 3),
        ("kind=werewolf, auspice=ahroun", "rage", 6),
        ("kind=werewolf, breed=metis", "gnosis", 8),
        ("kind=werewolf", "gift Iron Pelt 2", 6),
        ("kind=kinain, fae blood 1, glamour 1", "glamour", 6),
    ],
)
def test_each_kinds_prices(traits, bought, price):
    assert total(GAME.advancement.buy(pure.table(GAME, figure("Old", traits)), bought, None).price) == price


async def test_a_fourth_gift_costs_freebies_unless_experience_bought_it(gm, ann):
    await make(ann, "Wolf", f"{MORTAL}, kind=werewolf")
    for name in ("Iron Pelt", "Keen Nose", "Long Howl", "Soft Paws"):
        await ann("sheet add", category="gift", name=name)
    await gm("xp award", amount=5, character="Wolf")
    await ann("xp spend", trait="gift Lick Wounds")
    assert "Freebies 7 of 15" in await ann("sheet check")
    assert "Spent 1 Gnosis (0 left)" in await ann("wod use", power="iron pelt")


async def test_a_werewolf_changes_in_one_tap_and_strikes_with_crinos_strength(server, ann, bob):
    await make(ann, "Selena", f"{WEREWOLF}, dex 4", "claw")
    await make(bob, "Kyla", KYLA)
    await ann.click(await begin_fight(server), "Crinos")
    assert "Rage ●●○ 2 of 3" in await ann("sheet show")
    hit = await ann("wod attack", target="Kyla", rolls=dice(7, 1))
    await bob.click(hit, "Take it", rolls=dice(8, 3))
    assert server.sheet("Kyla").state.aggravated == 3


async def test_an_approved_vampire_spends_blood_feeds_and_is_exported(server, gm, ann):
    await make(ann, "Vera", VAMPIRE)
    await gm("sheet approve", character="Vera")
    assert await ann.suggestions("wod use", "power", "he") == ["Heal", "Heal aggravated"]
    assert "needs a bashing or lethal wound" in await ann.refused("wod use", power="heal")
    assert "doesn't have Crinos" in await ann.refused("wod use", power="crinos")
    await gm("damage", target="Vera", amount="2")
    await ann("wod use", power="heal")
    await ann("wod use", power="heal")
    await ann("undo")
    before = server.sheet("Vera")
    assert (before.state.lethal, before.state.pools) == (1, {"blood": 9})
    [attachment] = (await ann("sheet export")).messages[0].attachments
    exported = await attachment.read()
    await ann("sheet delete", character="Vera")
    await ann("sheet import", file=("vera.json", exported))
    assert server.sheet("Vera") == before
    assert (await ann("adjust", resource="blood", amount="+1")).title == "Blood 9 → 10"


async def test_a_gm_adds_a_kind_with_a_pool_and_a_power(gm, ann):
    await gm("homebrew import", file=("brew.toml", HOMEBREW), game="wod")
    await make(ann, "Ada", "kind=witch hunter, sta 2")
    assert "Spent 3 Conviction (1 left)" in await ann("wod use", power="rebuke")
    assert "takes 3 Conviction" in await ann.refused("wod use", power="rebuke")
    assert "Soak 4 bashing" in await ann("sheet show")
    await ann("wod roll", pool="faith", rolls=dice(4))


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"pools": [{"name": "Chi", "kinds": ["vampyre"]}]}, "Did you mean vampire"),
        ({"pools": [{"name": "Willpower"}]}, "every sheet has"),
        ({"powers": [{"name": "Zap", "costs": {"mana": 1}}]}, "no pool called"),
        ({"kinds": [{"name": "Monk", "adds": {"Talents": ["Brawl"]}}]}, "every sheet has Brawl"),
        ({"kinds": [{"name": "Monk", "free": {"chi": 1}}]}, "no trait called"),
    ],
)
def test_homebrew_that_names_nothing_is_refused(tables, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.book.with_homebrew(tables)


@pytest.mark.parametrize(
    ("kind", "own"),
    [
        ("vampire", {"Clan", "Disciplines, Virtues and Humanity"}),
        ("werewolf", {"Breed", "Auspice", "Tribe", "Rage, Gnosis and Renown", "Gifts"}),
    ],
)
def test_the_builder_has_a_kinds_own_pages(kind, own):
    mortal, other = (
        {step.title for step in GAME.advancement.steps(figure("New", f"kind={each}"))}
        for each in ("mortal", kind)
    )
    assert other - mortal == own


def test_a_gift_is_rolled_dodged_and_paid_for():
    wolf, victim = werewolf("occult 1"), kyla(gear="")
    assert "doesn't have" in refused(Use(power="gout of flame"), wolf, victim)
    wolf.sheet.entries.append(Entry(category="gift", name="gout of flame"))
    thrown = play(Use(power="gout of flame"), wolf, victim, rolls=dice(4, 3))
    # Strength 3, less 1 dodged, and 2 more.
    answer(thrown, "Dodge", rolls=dice(6, 1) + dice(4, 2))
    assert (victim.state.aggravated, wolf.state.willpower) == (2, 2)


def test_the_cast_menu_has_a_vulgar_and_an_eased_attack():
    casts = [offer.move for offer in GAME.combat.casts(mage()) if offer.move.effect == "damage"]
    ways = [(cast.vulgarity, cast.quintessence) for cast in casts]
    assert ways == [("coincidental", 0), ("vulgar", 0), ("coincidental", 3)]


def test_the_stunned_neither_act_nor_defend_and_the_bleeding_lose_a_level_a_round():
    stunned, bleeding = pure.afflict(kyla(), "stunned"), pure.afflict(figure("Ada", npc=True), "bleeding")
    assert "stunned" in refused(Attack(), stunned, bleeding)
    assert not list(GAME.combat.offers(stunned))
    assert Damaged in play(Attack(), bleeding, stunned, rolls=dice(2, 1) + dice(1))
    fight(stunned, bleeding)
    assert bleeding.state.lethal == 1


def test_a_dodge_that_cancels_every_success_says_so():
    hit = play(Attack(), vampire(), kyla(), rolls=dice(5, 2))
    assert tell(answer(hit, "Dodge", rolls=dice(6, 2)).facts).title == "Dodged"


@pytest.mark.parametrize(
    ("rage", "own_turn", "noted"), [(0, False, True), (0, True, False), (3, False, False)]
)
def test_a_typed_power_is_out_of_turn_only_if_it_takes_an_action(rage, own_turn, noted):
    wolf = werewolf(fighting=True)
    wolf.state.pools["rage"] = rage
    assert (OutOfTurn in play(Use(power="crinos"), wolf, round=1, actors_turn=own_turn)) is noted


@pytest.mark.parametrize(("rating", "blood"), [(10, 13), (8, 15), (2, 12)])
async def test_a_custom_generation_too_high_for_dots_is_an_ordinal(server, ann, rating, blood):
    await make(ann, "Old", "str 5")
    await ann("sheet add", category="trait", name="Generation")
    await ann("sheet set", traits=f"generation {rating}")
    await ann("sheet set", traits="kind=vampire")
    assert f"{blood} of {blood}" in await ann("sheet show")
    await ann("wod use", power="strength")
    assert "limit" in await ann.refused("wod use", power="strength")


def test_a_power_that_only_ends_an_effect_has_a_title():
    wolf = pure.afflict(werewolf(), "crinos")
    assert tell(play(Use(power="homid"), wolf).facts).title == "Homid"
