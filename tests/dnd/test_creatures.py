import random

import pytest

from bot.rules.dnd import GAME
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.book import read_book
from bot.rules.dnd.facts import Disarmed, DrewInHaste, NearMiss, PoolRolled, UsesPower
from bot.rules.dnd.gear import weapon_names
from bot.rules.dnd.magic import Cast
from bot.rules.facts.effects import Immune
from bot.rules.fight.combat import Combat
from bot.text import fold
from tests import pure
from tests.dnd.figures import dummy, harm, hero, marks, new_round, play, refused
from tests.dnd.table import dice, make, wounds
from tests.harness import Seen
from tests.pure import Script, afflict, table

BOOK = read_book()
CREATURES = BOOK.creatures.names
HOMEBREW = """
[[powers]]
name = "Spark"
pool = "actor.size - 1"
steps = [{ damage = "2 * successes" }]

[[creatures]]
name = "Giant"
traits = "size 4"
gear = [{ item = "Mandibles", stats = "dice 1, skill=brawl, natural" }]
powers = ["Spark"]
manoeuvres = ["Venom"]
"""


def born(name):
    figure = pure.creature(GAME, name)
    figure.id, figure.fighting = name, True
    return figure


def menus(figure):
    """What each name in its Cast and Manoeuvres menus does."""
    offers = [*GAME.combat.casts(figure), *GAME.combat.manoeuvres(figure)]
    return {
        fold(each.label.partition(" · ")[0].removesuffix(" (locks a slot)")): each.move for each in offers
    }


def test_every_power_and_innate_manoeuvre_belongs_to_a_creature():
    listed = {name for each in BOOK.creatures for name in (*each.powers, *each.manoeuvres)}
    assert listed == {*BOOK.powers.names, *(each.name for each in BOOK.manoeuvres if each.innate)}


@pytest.mark.parametrize("name", CREATURES)
def test_all_that_a_creature_lists_is_on_offer_and_changes_its_target(name):
    creature = BOOK.creatures.get(name)
    for used in {*creature.powers, *creature.manoeuvres, *creature.tactic.uses, *weapon_names(born(name))}:
        figure, target = born(name), hero("dex 1, wits 1, sta 1, res 1, com 1, size 4", lethal=1)
        if used == "Squeeze":
            afflict(figure, "Grappled", by="")
        move = Attack(weapon=used) if used in weapon_names(figure) else menus(figure)[fold(used)]
        before, faces = target.sheet.model_dump(), random.Random(0)
        at = table(GAME, figure, target)
        at.roll_die = lambda _, faces=faces: faces.choice((8, 9))
        at.play(move.model_copy(update={"modifier": 3}))
        assert target.sheet.model_dump() != before, used


@pytest.mark.parametrize(
    ("name", "pool", "manoeuvre", "resisting", "left"),
    [
        ("Snake", 2, "Venom", 0, "Poisoned"),
        ("Wyvern", 9, "Deadly venom", 4, "Envenomed"),
        ("Zombie", 4, "Filth", 5, "Diseased"),
        ("Ghoul", 4, "Numbing touch", 5, "Paralysed"),
        ("Ogre", 8, "Bowl over", 0, "Prone"),
        ("Hawk", 3, "Rake eyes", 0, "Blinded"),
        ("Fire Elemental", 7, "Set alight", 0, "Burning"),
        ("Ooze", 4, "Dissolve", 0, "Corroding"),
    ],
)
def test_a_hit_wounds_and_leaves_its_condition(name, pool, manoeuvre, resisting, left):
    victim = dummy()
    play(Attack(manoeuvre=manoeuvre), born(name), victim, rolls=dice(pool, 2) + dice(resisting))
    assert (marks(victim), [effect.name for effect in victim.effects]) == ((0, 2, 0), [left])
    assert "only for the creatures" in refused(Attack(manoeuvre=manoeuvre), hero(), victim)


def test_a_breath_is_rolled_once_is_no_spell_and_takes_rounds_to_come_back():
    dragon, knight, hound = (
        afflict(born("Dragon"), "Silenced"),
        dummy(gear="heavy armour"),
        born("Hell Hound"),
    )
    # Stamina 8 + Resolve 5. Armour has no roll against it.
    breath = play(Cast(spell="fire breath"), dragon, knight, hound, rolls=dice(13, 4), round=1)
    assert (marks(knight), marks(hound), breath[Immune].to) == ((0, 4, 0), (0, 0, 0), "fire")
    assert (breath[UsesPower].power, breath.public[UsesPower].power) == ("Fire Breath", None)
    assert not dragon.state.attack_spells
    new_round(dragon)
    assert "Recharging" in refused(Cast(spell="Fire Breath"), dragon, knight)
    fight, ready = Combat.between(GAME, [dragon], Script([5])), []
    for _ in range(4):
        list(fight.advance())
        ready.append(fold("Fire Breath") in menus(dragon))
    assert ready == [False, False, False, True]


def test_only_a_magical_power_is_magic():
    stared, webbed = dummy(), dummy()
    play(Cast(spell="Stone Gaze"), born("Basilisk"), stared, rolls=dice(3, 2))
    play(Cast(spell="Spin Web"), born("Giant Spider"), webbed, rolls=dice(6, 2))
    assert (stared.has("magic").name, webbed.has("magic")) == ("Paralysed", None)


@pytest.mark.parametrize(("hits", "left"), [(1, "Slowed"), (4, "Paralysed"), (5, "Petrified")])
def test_a_gaze_does_more_with_more_successes(hits, left):
    victim = hero()
    # Presence 4 + Resolve 4 − Stamina 2.
    play(Cast(spell="Stone Gaze"), born("Basilisk"), victim, rolls=dice(6, hits))
    assert [effect.name for effect in victim.effects] == [left]


def test_a_breath_has_odds():
    spread = Cast(spell="Gout of Flame").odds(table(GAME, born("Hell Hound"), dummy())).spread
    assert spread.at_least(1) == pytest.approx(1 - 0.7**5)


def test_a_slip_for_a_power_asks_and_a_stranger_is_refused():
    dragon = born("Dragon")
    assert play(Cast(spell="Fire Breth"), dragon, dummy())[NearMiss].meant == "Fire Breath"
    assert "Fire Breath or Dread" in refused(Cast(spell="Stone Gaze"), dragon, dummy())
    assert "has no magic" in refused(Cast(spell="Fire Breath"), hero(), dummy())


@pytest.mark.parametrize(
    ("before", "bears", "after"),
    [((0, 5, 0), None, (0, 3, 0)), ((0, 1, 3), None, (0, 0, 3)), ((0, 5, 0), "Burning", (0, 8, 0))],
)
def test_a_troll_regenerates_but_not_aggravated_wounds_or_while_it_burns(before, bears, after):
    troll = born("Troll")
    troll.state.bashing, troll.state.lethal, troll.state.aggravated = before
    if bears:
        afflict(troll, bears)
    list(Combat.between(GAME, [troll], Script([5])).advance())
    assert marks(troll) == after


@pytest.mark.parametrize(
    ("name", "blow", "taken"),
    [
        ("Wraith", {}, 1),
        ("Wraith", {"source": "magic"}, 3),
        ("Mummy", {"source": "magic", "tags": ("fire",)}, 5),
        ("Skeleton", {"tags": ("poison",)}, 0),
        ("Stone Golem", {"source": "magic"}, 0),
    ],
)
def test_wards_and_weaknesses_change_a_blow_of_three(name, blow, taken):
    figure = born(name)
    harm(figure, 3, **blow)
    assert figure.state.lethal == taken


def test_natural_weapons_are_never_drawn_thrown_or_dropped():
    minotaur, wolf = born("Minotaur"), born("Wolf")
    gored = play(Attack(weapon="Horns"), minotaur, dummy(), rolls=dice(8, 1), round=1)
    assert DrewInHaste not in gored
    assert minotaur.sheet.gear[0].place
    assert "hand weapon" in refused(Attack(thrown=True), wolf, dummy())
    assert Disarmed not in play(Attack(manoeuvre="Hand"), hero("str 5, brawl 5"), wolf, rolls=dice(3, 1))


def test_rending_is_two_attacks_that_keep_its_defense():
    troll = born("Troll")
    # 9 dice, less Defense 2; then less a die and Defense 1.
    assert len(play(Attack(manoeuvre="Rend"), troll, dummy(), rolls=dice(7, 1) * 2).all(PoolRolled)) == 2
    assert not troll.turn.unguarded


async def test_every_creature_shows_its_sheet(gm):
    for creature in BOOK.creatures:
        shown = await gm("bestiary", creature=creature.name, game="dnd")
        named = (*creature.powers, *creature.manoeuvres, *(each.apply for each in creature.effects))
        assert all(each in shown for each in named), creature.name
        assert creature.gear[0].item in shown


async def test_a_breath_from_the_turns_menu(server, gm, ann):
    await make(gm, "Hild")
    await gm("init start", game="dnd")
    await gm("init join", character="Hild", initiative=1)
    await gm("init add", creature="Hell Hound", initiative=20)
    panel = await gm.click(Seen((await gm("init next")).messages[-1:]), "More")
    listed = await gm.click(panel, "Cast")
    targets = await gm.choose(listed, next(each for each in listed.options if each.startswith("Gout")))
    await gm.choose(targets, "Hild · Unhurt", rolls=dice(5, 2))
    assert wounds(server, "Hild") == (0, 2, 0)


async def test_a_player_takes_a_familiar_and_uses_its_power(server, ann):
    await make(ann, "Odo", "class=wizard")
    for creature in (each for each in BOOK.creatures if each.companion):
        await ann("sheet companion", name=f"My {creature.name}", creature=creature.name)
        await ann("sheet set", traits="stealth 5", character=f"My {creature.name}")
        assert server.sheet(f"My {creature.name}").traits["stealth"] == 5
        await ann("undo")
        await ann("undo")
    await ann("sheet companion", name="Hoot", creature="Owl")
    await ann("dnd cast", spell="keep watch", target="Odo", character="Hoot", rolls=dice(6, 2))
    assert [effect.name for effect in server.sheet("Odo").effects] == ["Forewarned"]
    assert "Dragon" in await ann.refused("sheet companion", name="Smoke", creature="Dragon")


async def test_a_homebrew_creature_uses_its_own_power_and_a_built_in_venom(server, gm):
    slip = HOMEBREW.replace('["Venom"]', '["Venim"]').encode()
    assert "Did you mean Venom" in await gm.refused("homebrew import", game="dnd", file=("bad.toml", slip))
    await gm("homebrew import", game="dnd", file=("beasts.toml", HOMEBREW.encode()))
    assert "size" in str(await gm("help", topic="dnd: Spark")).lower()
    await make(gm, "Hild")
    await gm("init start", game="dnd")
    await gm("init add", creature="Giant", name="Ant", initiative=5)
    # Size 4, for it doesn't gain the advantage that shares its name.
    await gm("dnd cast", spell="spark", target="Hild", character="Ant", rolls=dice(3, 1))
    await gm("dnd attack", manoeuvre="venom", target="Hild", character="Ant", modifier=2, rolls=dice(2, 1))
    assert (wounds(server, "Hild"), server.sheet("Hild").effects[0].name) == ((0, 3, 0), "Poisoned")
