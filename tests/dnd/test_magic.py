import pytest

from bot.rules.dnd import character
from bot.rules.dnd.facts import Casts, Practised, SlotsCleared, SlotsLocked, Themed
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.roll import Roll
from bot.rules.facts.shared import Counted
from tests.dnd.figures import hero, named, play, refused, rest
from tests.dnd.table import begin_fight, dice, make, wounds


def test_a_spell_locks_one_slot_however_it_is_typed_and_however_it_goes():
    odo = hero("magic=wizard, res 1, com 1")
    casts = [
        play(Cast(spell=spell), odo, rolls=dice(2)) for spell in ("Magic Missile", "Sleep", "magic  missile")
    ]
    assert [(cast[SlotsLocked].locked, cast[SlotsLocked].slots) for cast in casts] == [(1, 2), (2, 2), (2, 2)]
    assert casts[2][Casts].spell == "Magic Missile"
    assert "Magic Missile or Sleep" in refused(Cast(spell="Web", willpower="dice"), odo)
    assert rest(odo)[SlotsCleared].count == 2


def test_too_large_a_pool_locks_no_slot():
    assert "at most 100 dice" in refused(Cast(spell="Web", modifier=95), hero("class=wizard"))


def test_a_wizard_has_more_willpower_and_more_slots():
    assert named(character.slot_terms(hero("class=wizard"))) == {"Willpower": 6, "Wizard": 2}
    master = hero("class=wizard, res 5, com 4")
    assert (character.willpower(master), character.slots(master)) == (10, 12)


@pytest.mark.parametrize(("traits", "safe"), [("class=wizard", True), ("magic=wizard, res 4", False)])
def test_only_a_wizard_cannot_botch_a_spell_already_cast_today(traits, safe):
    odo, web, ones = hero(traits), Cast(spell="Web"), [1] * 6
    assert play(web, odo, rolls=ones)[Counted].botch
    again = play(web, odo, rolls=ones)
    assert (Practised in again, again[Counted].botch) == (safe, not safe)
    rest(odo)
    assert play(web, odo, rolls=ones)[Counted].botch


def test_a_sorcerer_adds_two_dice_to_willpower_and_has_no_slots():
    odo = hero("class=sorcerer, theme=storms, pre 4, occult 1")
    cast = play(Cast(spell="Gust"), odo, rolls=dice(8, 1))
    assert (cast.terms("pool"), cast[Themed].theme) == ({"Willpower": 6, "Sorcerer": 2}, "storms")
    assert "Sorcerer" not in play(Cast(spell="Hail", pool="int+occult"), odo, rolls=dice(3)).terms("pool")
    assert "Sorcerer" not in play(Roll(pool="willpower"), odo, rolls=dice(6)).terms("pool")
    assert odo.state.spells == []


def test_a_sorcerer_keeps_composure_when_it_is_higher():
    assert named(character.willpower_terms(hero("class=sorcerer, com 5"))) == {"Resolve": 2, "Composure": 5}


async def test_spells_lock_slots_until_a_nights_rest(server, ann):
    await make(ann, "Odo", "magic=wizard, res 1, com 1")
    for spell in ("Magic Missile", "Sleep"):
        await ann("dnd cast", spell=spell, rolls=dice(2))
    assert await ann.suggestions("dnd cast", "spell", "sle") == ["Sleep"]
    for period in ("scene", "session"):
        await ann("rest", period=period)
        await ann.refused("dnd cast", spell="Web")
    await ann("rest", period="night")
    await ann("dnd cast", spell="Web", rolls=dice(2))
    assert server.sheet("Odo").state.spells == ["Web"]


async def test_the_casting_classes_roll_their_own_pools(server, ann):
    await make(ann, "Odo", "class=sorcerer, pre 4, occult 1")
    await ann("dnd cast", spell="Gust", rolls=dice(8))
    await ann("dnd cast", spell="Hail", pool="int+occult", rolls=dice(3))
    await make(ann, "Ysolde", "class=wizard")
    await ann("dnd cast", spell="Web", rolls=dice(6))
    assert [server.sheet(name).state.spells for name in ("Odo", "Ysolde")] == [[], ["Web"]]


async def test_a_spell_passes_defense_and_armour(server, gm):
    await make(gm, "Hild", "dex 5, wits 5", "heavy armour")
    await make(gm, "Odo", "magic=themed")
    await gm("dnd cast", spell="Bolt", target="Hild", willpower="dice", rolls=dice(7, 3))
    assert wounds(server, "Hild") == (0, 3, 0)


async def test_anyone_can_buy_one_kind_of_magic_at_the_gms_price(server, ann):
    await make(ann, "Hild", "class=fighter")
    assert "no magic" in await ann.refused("dnd cast", spell="Web")
    assert "GM's price" in await ann.refused("sheet add", category="advantage", name="wizard magic")
    await ann("sheet add", category="advantage", name="wizard magic", cost=4)
    await ann("dnd cast", spell="Web", rolls=dice(4))
    assert server.sheet("Hild").state.spells == ["Web"]
    assert "both" in await ann.refused("sheet add", category="advantage", name="themed magic", cost=1)


async def test_a_wizards_buttons_are_the_spells_that_were_cast_at_someone(server, gm, ann):
    async def next_turn():
        await gm("init next")
        turn = await gm("init next")
        return turn, [label for label in turn.buttons if label.startswith("Cast ") and "again" not in label]

    await make(ann, "Odo", "magic=wizard, res 1, com 1")
    await make(gm, "Hild")
    await begin_fight(gm, "Odo", "Hild")
    assert (await next_turn())[1] == ["Cast Magic Missile (locks a slot)"]
    await ann("dnd cast", spell="Fireball", target="Hild", rolls=dice(2))
    await ann("dnd cast", spell="Fly", rolls=dice(2))
    assert (await next_turn())[1] == ["Cast Fireball"]

    await ann("rest", period="night")
    turn, _ = await next_turn()
    menu = await ann.click(turn, "Cast Fireball (locks a slot)")
    await ann.choose(menu, "Hild · Unhurt", rolls=dice(2, 1))
    assert wounds(server, "Hild") == (0, 1, 0)
    assert server.sheet("Odo").state.spells == ["Fireball"]

    await ann("rest", period="night")
    for spell in ("Fly", "Light"):
        await ann("dnd cast", spell=spell, rolls=dice(2))
    assert (await next_turn())[1] == []
    assert await ann.suggestions("dnd cast", "spell", "fireb") == ["Fireball"]


async def test_players_are_not_told_the_name_of_an_npcs_spell(gm):
    await make(gm, "Hag", "magic=themed", npc=True)
    cast = await gm("dnd cast", character="Hag", spell="Wither", rolls=dice(4))
    assert "Hag" in cast.public
    assert "Wither" not in cast.public
