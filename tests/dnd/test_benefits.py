"""The words that homebrew can use: each is checked, documented, and read by the rules."""

from dataclasses import replace

import pytest
from pydantic import ValidationError

from bot.rules.dnd import GAME
from bot.rules.dnd.benefits import Feature, To, When
from bot.rules.dnd.book import read_book
from bot.rules.dnd.roll import Roll
from bot.rules.facts.shared import Counted
from bot.rules.sheet import Entry
from bot.words.manual import game_manual
from tests.dnd.figures import hero, play
from tests.dnd.table import dice, make, wounds

BOOK = read_book()
HOMEBREW = {
    "weapons": [{"name": "katana", "dice": 3}],
    "classes": [
        {
            "name": "Ronin",
            "modifiers": [
                {"to": "Attack", "amount": 2, "when": ["Weapon: Katana"], "unless": ["shield"]},
                {"to": "initiative", "amount": 3, "unless": ["armored"]},
            ],
        }
    ],
    "advantages": [
        {"name": "Keen eyes", "cost": 1, "modifiers": [{"to": "automatic", "amount": 2, "when": ["wits"]}]},
        {"name": "Fated", "cost": 2, "modifiers": [{"to": "automatic limit", "amount": 2}]},
        {"name": "Troll", "cost": 2, "category": "racial", "template": True},
    ],
    "prestige_classes": [
        {"name": "Warden", "modifiers": [{"to": "reduction", "amount": 2, "when": ["energy damage"]}]}
    ],
}


@pytest.fixture
def bot_options():
    return {"games": (replace(GAME, book=BOOK.with_homebrew(HOMEBREW)),)}


async def test_a_class_from_data_acts_by_itself(gm):
    await make(gm, "Odo")
    assert "d10 +7" in await make(gm, "Hild", "class=ronin, weaponry 1", "katana")
    assert "Ronin 2" in await gm("dnd attack", target="Odo", rolls=dice(6))
    await gm("gear add", item="shield")
    assert "Ronin" not in await gm("dnd attack", target="Odo", rolls=dice(4))
    await gm("gear add", item="light armour")
    assert "d10 +4" in await gm("sheet show")


@pytest.mark.parametrize(("advantages", "successes"), [(["Keen eyes"], 1), (["Keen eyes", "Fated"], 3)])
def test_one_automatic_success_unless_an_advantage_says_otherwise(advantages, successes):
    hild = replace(hero("class=druid"), book=BOOK.with_homebrew(HOMEBREW))
    hild.sheet.entries = [Entry(category="advantage", name=name) for name in advantages]
    roll = Roll(pool="wits", willpower="success" if "Fated" in advantages else None)
    assert play(roll, hild, rolls=[1, 1])[Counted].successes == successes


async def test_willpower_cannot_buy_a_success_beyond_the_limit(server, ann):
    await make(ann, "Hild", "class=druid")
    await ann("sheet add", category="advantage", name="keen")
    await ann.refused("dnd roll", pool="wits", willpower="success")
    await ann("sheet add", category="advantage", name="fated")
    await ann("dnd roll", pool="wits", willpower="success", rolls=[1, 1])
    assert server.sheet("Hild").state.willpower == 3


async def test_after_approval_listed_advantages_stay_open_but_templates_close(server, gm, ann):
    await make(ann, "Hild")
    await gm("sheet approve", character="Hild")
    await ann("sheet add", category="advantage", name="fated")
    assert "only at creation" in await ann.refused("sheet add", category="advantage", name="troll")
    await gm("sheet add", category="prestige class", name="ward", character="Hild")
    await ann("damage", target="Hild", amount="3", source="energy")
    assert wounds(server, "Hild") == (0, 1, 0)


@pytest.mark.parametrize(
    ("modifier", "reason"),
    [
        ({"to": "damge", "amount": 1}, "Did you mean damage"),
        ({"to": "damage", "amount": 1, "when": ["weponry"]}, "Did you mean weaponry"),
        ({"to": "damage", "amount": 1, "unless": ["weapon:"]}, "no circumstance"),
        ({"to": "damage", "amount": 21}, "less than or equal to 20"),
        ({"to": "health", "amount": 1, "when": ["raging"]}, "takes no circumstances"),
    ],
)
def test_a_modifier_that_would_do_nothing_is_refused(modifier, reason):
    with pytest.raises(ValidationError, match=reason):
        BOOK.with_homebrew({"classes": [{"name": "Witch", "modifiers": [modifier]}]})


@pytest.mark.parametrize(
    ("topic", "words"), [("Modifier targets", To), ("Circumstances", When), ("Features", Feature)]
)
def test_every_word_is_documented(topic, words):
    documented = " ".join(game_manual("dnd").topics.get(topic).text.split())
    assert [word for word in words if word not in documented] == []


async def test_the_help_looks_up_a_class_with_its_upgrades_and_gear_with_its_figures(gm):
    for name, words in {
        "Barbarian": "One attribute dot (Physical). Costs 3, up to 2 times",
        "Great axe": "both hands, 9-again",
        "Heavy armour": "Rolls 3 dice, and any 10 stops 3",
        "Fireball": "Within 100 yards: all within 6 yards",
    }.items():
        assert words in await gm("help", topic=f"dnd: {name}")
