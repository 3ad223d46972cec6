import random

import pytest

from bot.rules.bestiary import find_creature, spawn
from bot.rules.dq import GAME, bodies
from bot.rules.dq.act import Act
from bot.rules.dq.attack import Attack
from bot.rules.dq.book import read_book
from bot.rules.dq.character import movement
from bot.rules.dq.gear import make_item
from bot.rules.facts.effects import Immune
from bot.rules.facts.shared import Damaged, Hit
from bot.rules.health import Rest
from bot.rules.moves import Role
from bot.rules.sheet import Place
from bot.rules.switches import HouseRules
from tests import pure
from tests.dq.table import chance, make, next_pulse, person, play, pools, refused, taken, terms
from tests.pure import borne

BOOK = read_book()
ADA = "en 30, ft 30, ag 15, broadsword 0"


def monster(name, roll_die=None):
    made = spawn(GAME, find_creature(GAME, name), HouseRules(), roll_die)
    made.id = name
    return made


def ada(gear=""):
    return person("Ada", ADA, gear)


def unscripted(actor, target, roll_die):
    table = pure.table(GAME, actor, target, by_gm=True)
    table.roll_die = roll_die
    return table


def routine(figure):
    """What the Attack button strikes with, pressed for as long as it is offered."""
    made = []
    while any(offer.label == "Attack" for offer in GAME.combat.offers(figure)):
        played = pure.Played(unscripted(figure, ada(), lambda sides: min(98, sides)).play(Attack()))
        made.append(next(iter(terms(played))))
    return made


def test_every_creature_spawns_shows_its_sheet_and_strikes():
    assert len(BOOK.creatures.names) == 139
    dice = random.Random(1)
    for entry in BOOK.creatures:
        figure = monster(entry.name, lambda sides: dice.randint(1, sides))
        for key, (low, high) in entry.stats.items():
            assert max(1, low) <= figure.rating(key) <= max(1, high), entry.name
        shown = str(GAME.sheets.sections(figure))
        assert all(each.name in shown for each in (*entry.attacks, *entry.powers)), entry.name
        offered = [each.move for each in GAME.combat.offers(figure) if each.needs_target]
        assert offered, entry.name
        for move in offered:
            victim = person("Ada", "ag 1, wp 1")
            # The percentile dice hit, and nothing is resisted.
            roll = 1 if move.role is Role.ATTACK else 50
            table = unscripted(
                figure.copy(), victim, lambda sides, roll=roll: roll if sides == 100 else sides
            )
            table.play(move)
            waiting = table.questions or victim.effects
            assert waiting or GAME.health.describe(victim).left < 1, (entry.name, move)


@pytest.mark.parametrize(
    ("name", "ps", "ft", "en", "tmr"),
    [("Troll", 40, 45, 35, 6), ("Wolf", 11, 32, 17, 8), ("Great White Whale", 850, 550, 350, 14)],
)
def test_a_typical_one_has_the_middle_of_each_range_and_its_own_tmr(name, ps, ft, en, tmr):
    made = monster(name)
    assert (made.rating("ps"), made.state.fatigue, made.state.endurance, movement(made)) == (ps, ft, en, tmr)


def test_a_rolled_one_can_reach_either_end():
    assert monster("Troll", lambda _: 1).rating("ps") == 30
    assert monster("Troll", lambda sides: sides).state.endurance == 40


@pytest.mark.parametrize(
    ("name", "attack", "expected"),
    [("Wolf", "bite", 60 + 19), ("Bear", "claw", 35 + 12 + 4 * 2), ("Shark", "bite", 40)],
)
def test_teeth_and_claws_add_any_md_and_rank_and_never_break(name, attack, expected):
    assert chance(play(Attack(weapon=attack), monster(name), ada(), rolls=[99])) == expected - 15


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Troll", ["Hand", "Hand"]),
        ("Sphinx", ["Bite", "Claw", "Claw"]),
        ("Kraken", ["Tentacle"] * 5),
        ("Gorilla", ["Rend"]),
        ("Eagle", ["Talon", "Talon"]),
        ("Minotaur", ["Battle axe", "Butt"]),
        # AG 32 gives it a second action.
        ("Cheetah", ["Claws", "Claws"]),
    ],
)
def test_the_attacks_of_one_pulse(name, expected):
    assert routine(monster(name)) == expected


def test_a_close_combat_attack_needs_close_combat():
    assert "only for close combat" in refused(Attack(weapon="bite"), monster("Troll"), ada())
    assert "Hand" in refused(Attack(weapon="zzz"), monster("Troll"), ada())


def test_a_titans_blow_is_fourfold_and_a_hide_adds_to_armour():
    ogre = monster("Ogre")
    ogre.sheet.gear.append(make_item(ogre, "vest", "protection 3").model_copy(update={"place": Place.BODY}))
    ogre.sheet.traits["en"] = 100
    assert taken(play(Attack(), monster("Titan"), ogre, rolls=[60, 1])) == (4 * (1 + 4) - 4 - 3, 0)


def test_venom_needs_the_bite_to_get_through():
    hardy, bare = ada("full plate"), ada()
    play(Attack(), monster("Hydra"), hardy, rolls=[40, 1], by_gm=True)
    play(Attack(), monster("Hydra"), bare, rolls=[40, 1, 4], by_gm=True)
    assert (borne(hardy.sheet), borne(bare.sheet)) == ([], ["Envenomed"])


def test_a_breath_ignores_armour_is_halved_by_resistance_and_runs_out():
    dragon, knight = monster("Black Dragon"), ada("full plate")
    spread = Attack(manoeuvre="breath").odds(pure.table(GAME, dragon, knight)).spread
    assert spread.at_least(1 + 15) == pytest.approx(1 - 0.35)
    assert taken(play(Act(manoeuvre="breath"), dragon, knight, rolls=[35, 5], by_gm=True)) == (10, 0)
    assert "no Breath left" in refused(Act(manoeuvre="breath"), dragon, knight)
    GAME.health.rested(dragon, Rest("night", None, []))
    assert bodies.uses_left(dragon, "Breath") == 1


@pytest.mark.parametrize(
    ("name", "stats", "hurts"),
    [
        ("Skeleton", "class a", False),
        ("Skeleton", "class b", True),
        ("Wight", "class b", False),
        ("Wight", "silver", True),
        ("Spectre", "silver", False),
        ("Spectre", "enchanted", True),
        ("Wraith", "enchanted", False),
    ],
)
def test_what_hurts_the_undead(name, stats, hurts):
    hunter = ada()
    hunter.sheet.gear.append(make_item(hunter, "blade", f"chance 90, damage 0, {stats}"))
    move = Attack(weapon="blade")
    assert (move.odds(pure.table(GAME, hunter, monster(name))).spread.at_least(1) > 0) == hurts
    played = play(move, hunter, monster(name), rolls=[40, 2][: 1 + hurts])
    assert (Hit in played, Damaged in played, Immune in played) == (True, hurts, not hurts)


def test_a_spell_on_the_weapon_counts_as_enchantment():
    hunter = pure.afflict(ada("broadsword"), "Weapon of Flames", tags=("enchanted weapon",))
    assert taken(play(Attack(), hunter, monster("Vampire"), rolls=[40, 1])) == (5, 0)


def test_the_odds_of_a_touch_count_its_steps():
    odds = Attack().odds(pure.table(GAME, monster("Wraith"), ada("leather")))
    assert odds.spread.at_least(1 + 4) == pytest.approx(odds.chances["Hit"])
    assert odds.spread.at_least(10 + 4) == pytest.approx(odds.chances["Hit"] / 10)


async def fight_with(server, gm, ann, creature):
    """Ada goes second. The creature's stats are rolled, each in the middle of its range."""
    await make(ann, "Ada", "en 30, ft 30, ag 10, broadsword 0", "broadsword")
    await gm("init start", game="dq")
    await ann("init join")
    server.dice.fallback = lambda sides: (sides + 1) // 2
    await gm("init add", creature=creature)
    server.dice.fallback = None
    return await gm("init next")


async def test_a_troll_strikes_twice_by_buttons_has_a_hide_and_regenerates(server, gm, ann):
    turn = await fight_with(server, gm, ann, "troll")
    assert turn.title == "Troll's turn"
    first = await gm.click(turn, "Attack", rolls=[40, 1])
    assert pools(server, "Ada") == (30 - 7, 30)
    assert "Ada's turn" not in first
    second = await gm.click(first, "Attack Ada again", rolls=[40, 2])
    assert "Ada's turn" in second
    assert pools(server, "Ada") == (30 - 7 - 8, 30)

    await ann("dq attack", target="Troll", rolls=[40, 3])
    assert pools(server, "Troll") == (45 - (3 + 4 - 5), 35)
    await gm("init next")
    assert pools(server, "Troll") == (44, 35)
    await next_pulse(gm)
    await next_pulse(gm)
    assert pools(server, "Troll") == (45, 35)


@pytest.mark.parametrize("typed", [False, True])
async def test_the_button_goes_on_to_the_next_attack(server, gm, ann, typed):
    more = await gm.click(await fight_with(server, gm, ann, "sphinx"), "More")
    if typed:
        seen = await gm("dq attack", target="Ada", weapon="bite", rolls=[50, 1])
    else:
        seen = await gm.click(more, "Bite", rolls=[50, 1])
    for _ in range(2):
        seen = await gm.click(seen, "Attack Ada again", rolls=[50, 1])
    assert pools(server, "Ada") == (30 - 9 - 5 - 5, 30)
    assert "Attack Ada again" not in seen.buttons


async def test_a_players_companion_makes_each_attack_once(server, gm, ann):
    await fight_with(server, gm, ann, "zombie")
    await ann("sheet companion", name="Bess", creature="warhorse")
    await ann("init join", character="Bess")
    await ann("dq attack", character="Bess", target="Zombie", weapon="kick", rolls=[90])
    assert "no room" in await ann.refused("dq attack", character="Bess", target="Zombie", weapon="kick")
    assert "Bite" in await ann("dq attack", character="Bess", target="Zombie", rolls=[90])


async def test_a_troll_keeps_its_burns(server, gm, ann):
    await fight_with(server, gm, ann, "troll")
    await gm("damage", target="Troll", amount="3", source="magic", tags="magical fire")
    await gm("damage", target="Troll", amount="1", source="magic")
    for _ in range(3):
        await next_pulse(gm)
    assert pools(server, "Troll") == (45 - 3, 35)


async def test_venom_works_each_pulse(server, gm, ann):
    turn = await fight_with(server, gm, ann, "mamba")
    await gm.click(turn, "Attack", rolls=[30, 3])
    assert pools(server, "Ada") == (30, 30)
    await gm("init next")
    assert pools(server, "Ada") == (30 - 4, 30)


async def test_a_tactic_makes_every_attack(server, gm, ann):
    await fight_with(server, gm, ann, "sphinx")
    await gm("init auto", rolls=[50, 1, 50, 1, 50, 1])
    assert pools(server, "Ada") == (30 - 9 - 5 - 5, 30)


BREW = b"""game = "dq"
[[creatures]]
name = "Mire Cat"
stats = { md = 10, ag = 20, en = [10, 20] }
hide = 2
attacks = [{ name = "Rake", chance = 50, damage = 1, times = 2 }]
powers = [{ name = "Yowl", daily = 1, steps = [{ resist = "magic" }, { damage = "d10" }] }]
tactic = { uses = ["Yowl"] }
"""


async def test_a_homebrew_creature_fights(server, gm, ann):
    await gm("homebrew import", file=("brew.toml", BREW))
    await fight_with(server, gm, ann, "mire cat")
    assert "Rake" in await gm("bestiary", creature="mire cat")
    await gm("init auto", rolls=[90, 4])
    await ann("init next", rolls=[40, 1, 40, 2])
    assert pools(server, "Ada") == (30 - 4 - 2 - 3, 30)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (b"[10, 20]", b"[20, 10]", "lowest first"),
        (b'"d10"', b'"d10 + venim"', "venom"),
        (b'name = "Yowl"', b'name = "Rake"', "twice"),
        (b'["Yowl"]', b'["Yowel"]', "Did you mean Yowl"),
        (b"hide = 2", b"spell_rank = 2", "college"),
    ],
)
async def test_a_mistake_in_a_creature_is_named(gm, right, wrong, cause):
    refusal = await gm.refused("homebrew import", file=("brew.toml", BREW.replace(right, wrong)))
    assert cause in refusal
    assert "Mire Cat" in refusal


async def test_a_monster_has_the_middle_of_its_ranges_unless_the_gm_asks_to_roll(server, gm):
    await gm("init start", game="dq")
    server.dice.fallback = lambda sides: sides
    await gm("init add", creature="troll", initiative=1)
    await gm("init add", creature="troll", name="Biggest", initiative=1, roll_stats=True)
    typical = pure.creature(GAME, "troll").sheet.traits
    assert server.sheet("Troll").traits == typical
    assert server.sheet("Biggest").traits["ps"] > typical["ps"]


async def test_a_tactic_casts_a_spell(server, gm, ann):
    await fight_with(server, gm, ann, "wight")
    await gm("init auto", rolls=[40, 90, 3])
    # Starfire is D10 - 4, and 1 for each rank.
    assert pools(server, "Ada") == (30 - (3 - 4 + 10), 30)
