"""In each real game, any sheet survives export and import, and the fullest one still displays."""

import json
import re
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.errors import RefusalError
from bot.games import GAMES
from bot.play.records.characters import Ledger, LedgerLine, character_type
from bot.play.transfer import documents, sheet_file
from bot.rules import editing
from bot.rules.advancement import EntryRequest
from bot.rules.common import gear
from bot.rules.figure import Figure
from bot.rules.health import Harm
from bot.rules.moves import Table
from bot.rules.rulebook import read_data
from bot.rules.switches import HouseRules
from bot.text import checked_name, clean, fold
from tests.sheets.files import as_json, attached, parsed

BY_KEY = {game.key: game for game in GAMES}
each_game = pytest.mark.parametrize("key", BY_KEY)
NAMES = st.text(min_size=1, max_size=20).map(clean).filter(lambda name: fold(name).strip("\u200c\u200d"))


def edit(game, figure, draw):
    """One of the things that commands do to a sheet."""
    sheet, table = figure.sheet, Table(game.health, figure.house, lambda _: 1, figure, by_gm=True)

    def one_of(values):
        options = list(values)
        return options[draw(st.integers(0, len(options) - 1))]

    match one_of(["rating", "rating", "specialty", "detail", "gear", "entry", "trait", "wound", "macro"]):
        case "rating":
            with editing.crediting(sheet, one_of([{}, sheet.granted, sheet.bought])):
                editing.set_rating(figure, one_of(figure.vocabulary), draw(st.integers(0, 12)))
        case "specialty":
            editing.add_specialty(figure, one_of(figure.vocabulary), draw(NAMES))
        case "detail":
            detail = one_of(game.book.details)
            editing.set_detail(figure, detail, one_of([*game.book.choices(detail), "yes"]))
        case "gear":
            item = game.sheets.make_item(figure, one_of(game.sheets.gear_names(figure)), None)
            item.name = draw(st.none() | NAMES)
            sheet.gear.append(item)
            gear.equip(sheet, item, one_of([None, "off"]))
        case "entry":
            category = one_of(game.advancement.categories)
            name = one_of([*category.suggestions(figure), draw(NAMES)])
            sheet.entries.append(category.make(table, EntryRequest(name, one_of([None, 1, 3]))))
        case "trait":
            sheet.custom_traits = list(dict.fromkeys([*sheet.custom_traits, one_of(["Rage", "Größe", "気"])]))
        case "wound":
            harm = Harm(amount=draw(st.integers(1, 9)), type=one_of(game.health.damage_types), exact=True)
            game.health.wound(table, figure, harm, None)
        case "macro":
            sheet.macros[one_of(["hit", "sneak"])] = game.move("roll").from_text(draw(NAMES)).saved()


@each_game
@settings(max_examples=40, deadline=None, derandomize=True)
@given(data=st.data(), name=NAMES, npc=st.booleans(), reasons=st.lists(NAMES, max_size=2))
def test_any_sheet_survives_the_round_trip(key, data, name, npc, reasons):
    game = BY_KEY[key]
    figure = Figure(
        editing.blank_sheet(game, name, average=npc), game.turn(), game.book, HouseRules(), npc=npc
    )
    with editing.editing(game, figure, new=True):
        figure.sheet.name = checked_name(name)
    for _ in range(data.draw(st.integers(0, 25))):
        kept = figure.sheet.model_copy(deep=True)
        with suppress(RefusalError):
            with editing.editing(game, figure):
                edit(game, figure, data.draw)
            kept = figure.sheet
        figure.sheet = kept
    ledger = Ledger(sheet="1", lines=[LedgerLine(at=1, amount=-2, reason=reason) for reason in reasons])
    character = character_type(game.state)(id="1", owner=1, sheet=figure.sheet, npc=npc)

    file = documents.export_file(name, "sheet", sheet_file.write_sheet(character, ledger))
    document = documents.read_export(documents.read_text(file.content), "sheet")
    arrival = sheet_file.read_sheet(document, game, HouseRules())

    assert arrival.sheet.model_dump() == figure.sheet.model_dump()
    assert (arrival.npc, [line.reason for line in arrival.ledger]) == (npc, reasons)


def long_names(count, filler):
    """Of the greatest length, and full of what must be escaped."""
    starts = islice(product(ascii_lowercase, repeat=2), count)
    return ["".join(start).ljust(limits.NAME, filler) for start in starts]


@each_game
async def test_the_fullest_sheet_displays_and_travels(server, gm, key):
    game = BY_KEY[key]
    await gm("sheet new", name="Pip", game=game.key, npc=True)
    await gm("gear add", item=(await gm.suggestions("gear add", "item"))[0])
    document = parsed(attached(server, await gm("sheet export")))
    custom = long_names(limits.TRAITS - len(document["traits"]), "z")
    category = game.advancement.categories[0].name
    document |= {
        "name": "*" * limits.NAME,
        "custom_traits": custom,
        "traits": document["traits"] | dict.fromkeys(custom, 10),
        "specialties": {custom[0]: long_names(limits.SPECIALTIES, "*")},
        "entries": [
            {"category": category, "name": name, "cost": 1, "detail": "|" * limits.COMMENT}
            for name in long_names(limits.ENTRIES, "`")
        ],
        "gear": [
            {**document["gear"][0], "name": name, "place": None} for name in long_names(limits.GEAR, "~")
        ],
        "macros": {
            name[:20]: game.move("roll").from_text("1" * limits.ROLL_TEXT).saved().model_dump()
            for name in long_names(limits.MACROS, "m")
        },
    }
    await gm("sheet import", file=as_json(document))

    shown = await gm("sheet show")
    for last in (custom[-1], document["entries"][-1]["name"], document["gear"][-1]["name"]):
        assert last in shown
    await gm("sheet check")
    assert parsed(attached(server, await gm("sheet export"))) == document


async def test_a_rank_that_no_command_would_set_is_refused(server, ann):
    document = {"format": 1, "game": "dq", "name": "Pip", "traits": {"kite": 3}}
    await ann("sheet import", file=as_json(document))
    whole = parsed(attached(server, await ann("sheet export")))
    whole["traits"]["kite"] = 10
    assert "Kite" in await ann.refused("sheet import", file=as_json(whole), name="Tam")


async def test_the_examples_in_the_docs_import(server, ann):
    docs = (Path(__file__).parents[2] / "docs/sheets.md").read_text(encoding="utf-8")
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", docs, re.DOTALL))
    for kind, text in examples.items():
        await ann("sheet import", file=(f"a.{kind}", text.encode()), game="wod", name=kind)
        assert server.sheet(kind).traits["melee"] == 3
    assert server.sheet("text").traits["dexterity"] == 4
    assert server.sheet("text").specialties == server.sheet("csv").specialties == {"melee": ["knives"]}
    assert json.loads(examples["json"])["state"].items() <= server.sheet("json").state.model_dump().items()


@each_game
async def test_a_file_of_typed_traits_makes_the_same_sheet_as_typing_them(server, gm, key):
    for sample in read_data(key, "samples.toml")["characters"]:
        name, npc = sample["name"], sample["seat"] == "gm"
        await gm("sheet new", name=name, game=key, traits=sample["traits"], npc=npc)
        file = ("a.txt", sample["traits"].encode())
        seen = await gm("sheet import", file=file, name=f"{name} II", game=key, npc=npc)
        assert "Not placed" not in seen
        assert server.sheet(f"{name} II").model_copy(update={"name": name}) == server.sheet(name)
