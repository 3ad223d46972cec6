import pytest

from bot.rules.dnd import character
from bot.rules.dnd.gear import speed_terms
from bot.rules.terms import total
from tests.dnd.figures import hero
from tests.dnd.table import dice, make, upgrade, wounds
from tests.sheets.files import as_json, attached, parsed


def test_derived_values():
    hild = hero("str 3, dex 4, sta 3, wits 3, res 4, com 1")
    assert (character.health(hild), character.willpower(hild), hild.state.willpower) == (8, 5, 5)
    assert [total(terms(hild)) for terms in (character.defense_terms, character.initiative, speed_terms)] == [
        3,
        5,
        12,
    ]


@pytest.mark.parametrize(
    ("armour", "speed"), [("light", 9), ("medium", 7), ("heavy", 4), ("enchanted heavy armor", 4)]
)
def test_armour_slows_its_wearer(armour, speed):
    hild = hero("", armour)
    assert total(speed_terms(hild)) == speed
    hild.sheet.gear[0].place = None
    assert total(speed_terms(hild)) == 9


def test_class_speed_is_added_before_armour_halves_it():
    assert total(speed_terms(hero("class=ranger", "heavy armour"), {"natural terrain"})) == 6


async def test_the_shown_sheet_follows_what_is_worn(ann):
    await make(ann, "Hild", "", "heavy")
    assert "Heavy armour −5" in await ann("sheet show")
    await ann("gear unequip", item="heavy")
    assert "Heavy armour −5" not in await ann("sheet show")


@pytest.mark.parametrize(
    ("item", "treasure"), [("shield", 1), ("light armor", 1), ("medium armor", 2), ("heavy armor", 3)]
)
async def test_treasure_is_checked_and_not_spent(server, ann, item, treasure):
    await make(ann, "Hild", f"treasure {treasure - 1}")
    refusal = await ann.refused("gear add", item=item)
    assert f"needs Treasure {treasure}" in refusal
    assert f"/sheet set traits:treasure {treasure}" in refusal
    await ann("gear add", item=item, stats="treasure 0")
    await ann("sheet set", traits="treasure +1")
    await ann("gear add", item=item)
    assert server.sheet("Hild").traits["treasure"] == treasure


async def test_an_approved_sheet_is_sent_to_the_gm_for_treasure(gm, ann):
    await ann("sheet new", name="Hild", game="dnd")
    await gm("sheet approve", character="Hild")
    advice = "A GM can raise it: /sheet set traits:treasure 1 character:Hild"
    assert advice in await ann.refused("gear add", item="shield")
    await gm("sheet set", traits="treasure 1", character="Hild")
    await ann("gear add", item="shield")


async def test_made_up_gear_works_like_any_other(server, gm):
    await make(gm, "Odo")
    await gm("gear add", item="dragon hide", stats="dice 2, stops 1, speed -1")
    await gm("gear add", item="tower", stats="kind=shield, stops 2")
    await make(gm, "Hild", "weaponry 1")
    await gm("gear add", item="sword", stats="damage 5, type=aggravated", name="Ember")
    await gm("dnd attack", target="Odo", weapon="ember", rolls=[*dice(6, 5), 2, 10])
    assert wounds(server, "Odo") == (0, 0, 2)


@pytest.mark.parametrize(
    ("item", "stats", "reason"),
    [
        ("swrod", None, "Did you mean Sword"),
        ("chain mail", None, "Armour is Light armour, Medium armour or Heavy armour"),
        ("enchanted sword", None, "no gear called"),
        ("whip", "size 1", "dice: this field is required"),
        ("whip", "dice 99", "at most 20"),
        ("whip", "dice 1, skill=occult", "weaponry"),
        ("shield", "again 9", "again"),
    ],
)
async def test_bad_gear_is_refused(ann, item, stats, reason):
    await make(ann, "Hild")
    assert reason in await ann.refused("gear add", item=item, **({"stats": stats} if stats else {}))


async def test_an_import_with_an_unknown_class_is_mended_and_still_plays(server, ann):
    await make(ann, "Hild", "class=barbarian")
    await upgrade(ann, "rage reduction")
    await ann("dnd use", feature="rage")
    document = parsed(attached(server, await ann("sheet export")))
    document["details"]["class"] = "berserker"
    document["state"] |= {"bashing": 50, "willpower": 50, "spells": ["Web"]}
    await ann("sheet import", file=as_json(document), name="Twin")
    state = server.sheet("Twin").state
    assert (state.bashing, state.willpower, state.spells, state.raging) == (7, 4, [], False)
    assert "no class called berserker" in await ann("sheet check", character="Twin")
    await ann("dnd roll", pool="5", character="Twin", rolls=dice(2))


async def test_a_pasted_sheets_derived_values_are_worked_out_afresh(server, ann):
    paper = ("hild.txt", b"Stamina 3\nHealth 8\nDefence 1\n")
    seen = await ann("sheet import", file=paper, name="Hild", game="dnd")
    assert seen.text.count("worked out from the other traits") == 2


@pytest.mark.parametrize(
    ("traits", "advice"),
    [
        ("str 3, health 8", "worked out from the other traits"),
        ("Willpower 5", "Leave it out"),
        ("class=cleric", "Choose Fighter, Wizard, Priest"),
    ],
)
async def test_what_a_paper_sheet_says_is_refused_with_what_to_type(ann, traits, advice):
    assert advice in await ann.refused("sheet new", name="Hild", game="dnd", traits=traits)


async def test_a_custom_trait_does_not_stand_in_for_willpower(ann):
    await make(ann, "Odo", "magic=themed")
    await ann("sheet add", category="trait", name="Willpower surge")
    await ann("dnd cast", spell="Gust", rolls=dice(4))
