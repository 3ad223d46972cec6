"""`/homebrew`, with the samurai of the docs."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.sheets.files import attached, elsewhere

DOCS = (Path(__file__).parents[2] / "docs/homebrew.md").read_text(encoding="utf-8")
SAMURAI = re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1]


def toml(text, encoding="utf-8"):
    return "brew.toml", text.encode(encoding)


@pytest.fixture
async def aiko(gm, ann):
    await gm("homebrew import", file=toml(SAMURAI))
    await ann("sheet new", name="Aiko", game="dnd", traits="class=samurai, str 2, dex 3, com 2, weaponry 1")
    await ann("gear add", item="katana")
    await ann("sheet add", category="upgrade", name="Iron will")


async def fights_like_a_samurai(gm, ann):
    await gm("init start", game="dnd")
    # Dexterity 3 + Composure 2 + the class's 2 + the die.
    assert (await ann("init join", rolls=[4])).title == "Initiative 11"
    await gm("init add", name="Post", traits="dex 1, wits 1", initiative=1)
    # Strength 2 + Weaponry 1 + katana 3 − Defense 1 is 5 dice. Two successes, and the class's 1.
    assert (await ann("dnd attack", target="Post", rolls=[8, 8, 2, 2, 2])).title == "Hit: 3 lethal"


async def test_the_samurai_of_the_docs_plays_like_a_built_in_class(server, aiko, gm, ann):
    await server.restart()
    assert "Katana" in await ann.suggestions("gear add", "item", "kat")
    assert "Tough as Oak" in await ann.suggestions("sheet add", "name", "tough", category="advantage")
    # Resolve 1 + Composure 2 + Iron will.
    assert server.sheet("Aiko").state.willpower == 4
    # The class's 3 and the upgrade's 2.
    assert "Advantage points 5 of" in await ann("sheet check")
    await fights_like_a_samurai(gm, ann)


async def test_what_is_taken_away_stays_on_sheets_and_cannot_be_chosen(aiko, gm, ann, bob):
    assert "Taken away: Samurai" in await gm("homebrew import", file=toml('game = "dnd"'))
    await bob.refused("sheet new", name="Ren", game="dnd", traits="class=samurai")
    assert await ann.suggestions("gear add", "item", "kat") == []
    assert "no D" in await gm.refused("homebrew export")
    await fights_like_a_samurai(gm, ann)


async def test_undo_takes_an_import_back(gm, ann):
    await gm("homebrew import", file=toml(SAMURAI))
    await gm("undo")
    await ann.refused("sheet new", name="Aiko", game="dnd", traits="class=samurai")


async def test_it_stays_on_its_server_until_it_is_exported(server, aiko, gm, ann):
    far = elsewhere(server)
    await far.refused("sheet new", name="Ren", game="dnd", traits="class=samurai")
    assert "class samurai" in await far("sheet import", file=attached(server, await ann("sheet export")))
    assert "Katana" in await far("sheet show")
    file = attached(server, await gm("homebrew export"))
    assert tomllib.loads(file[1].decode()) == tomllib.loads(SAMURAI)
    await far("homebrew import", file=file)
    await far("sheet new", name="Ren", game="dnd", traits="class=samurai")
    assert "changes nothing" in await far.refused("homebrew import", file=file)


async def test_a_built_in_entry_can_be_replaced_banned_and_restored(server, gm, ann):
    knife = '[[weapons]]\nname = "knife"\ndamage = 7\n'
    await ann("sheet new", name="Sel", game="wod")
    assert "In place of the built-in" in await gm(
        "homebrew import", file=toml(knife.replace(" ", "\xa0"), "utf-16"), game="wod"
    )
    await ann("gear add", item="knife")
    await gm("homebrew import", file=toml(knife + "retired = true"), game="wod")
    await ann.refused("gear add", item="knife")
    assert b"retired = true" in attached(server, await gm("homebrew export"))[1]
    await gm("homebrew import", file=toml("# nothing"), game="wod")
    await ann("gear add", item="knife")
    assert [item.stats["damage"] == 7 for item in server.sheet("Sel").gear] == [True, False]


async def test_only_a_gm_of_the_whole_server_has_homebrew_in_hand(gm, ann):
    await gm("settings gm", who=ann.actor, scope="channel")
    assert "whole server" in await ann.refused("homebrew import", file=toml(SAMURAI))
    await ann.refused("homebrew export", game="dnd")


BAD_FILES = {
    re.search(r"^> (.*)", DOCS, re.MULTILINE)[1]: SAMURAI.replace('to = "damage"', 'to = "damag"'),
    "In weapons, Katana: dice: this field is required.": SAMURAI.replace("dice = 3", ""),
    "In weapons, Katana: dise: there is no such field.": SAMURAI.replace("dice = 3", "dice = 3\ndise = 1"),
    "In weapons, Katana: dice: it can be at most": SAMURAI.replace("dice = 3", "dice = 3000"),
    "In classes, Samurai: upgrades 1, cost": SAMURAI.replace("cost = 2, limit", 'cost = "much", limit'),
    "In weapons, entry 1: name": SAMURAI.replace('name = "Katana"', ""),
    "listed twice": SAMURAI + '[[weapons]]\nname = "KATANA"\ndice = 1',
    "Did you mean weapons": SAMURAI.replace("[[weapons]]", "[[weapon]]"),
    "double brackets": SAMURAI.replace("[[weapons]]", "[weapons]"),
    "line 5": SAMURAI.replace("dice = 3", "dice = "),
    "must be straight": SAMURAI.replace('"Katana"', "“Katana”"),
    "a date or a time": SAMURAI.replace('"Katana"', "2020-01-01"),
    "Which game": SAMURAI.replace('game = "dnd"', ""),
    "nested too deeply": "a = " + "[" * 50_000,
    "more than 16 levels": "a." * 400_000 + "a = 1",
    "500 entries": 'game = "dnd"\n' + "".join(f'[[weapons]]\nname = "w{n}"\ndice = 1\n' for n in range(501)),
}


async def test_a_mistake_is_refused_by_entry_and_field(gm):
    for cause, text in BAD_FILES.items():
        assert cause in await gm.refused("homebrew import", file=toml(text))


def test_the_docs_list_each_games_tables(bot_options):
    for game in bot_options["games"]:
        if tables := game.book.homebrew_tables:
            assert f"(rules/{game.key}.md) | {', '.join(f'`{table}`' for table in tables)} |" in DOCS


async def test_a_college_and_its_spell_are_cast_and_priced(gm, ann):
    spell = '[[spells]]\ncollege = "Tides"\ncode = "G-1"\nname = "Undertow"\nbase = 40\nmultiple = 100'
    await gm("homebrew import", file=toml(spell), game="dq")
    await ann("sheet new", name="Nerys", game="dq", traits="ma 15, en 15, college=tides, undertow 2")
    assert any("Undertow" in name for name in await ann.suggestions("dq cast", "spell", "und"))
    # Ranks 1 and 2, at 100 XP times the rank.
    assert "Starting XP 300 of" in await ann("sheet check")
    # The base 40, and 3 for each rank.
    assert "46%" in await ann("dq cast", spell="undertow", rolls=[30])


async def test_the_spell_of_the_docs_wounds_and_leaves_its_condition(server, gm):
    await gm("homebrew import", file=toml(re.findall(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1]))
    await gm("sheet new", name="Post", game="dnd", npc=True)
    await gm("sheet new", name="Odo", game="dnd", traits="magic=wizard")
    server.dice.fallback = lambda sides: 8
    await gm("dnd cast", spell="rime", target="Post")
    assert [effect.name for effect in server.sheet("Post").effects] == ["Frostbitten"]
