"""Every reader of people's text, callable on raw bytes: True for a result, False for a refusal.

The first byte picks the game and the reader. The fuzzer drives these, and so do the tests of its finds.
"""

import json

from bot import limits
from bot.dice.expressions import has_dice
from bot.errors import RefusalError
from bot.games import GAMES
from bot.play.caller import Caller
from bot.play.records.unfinished import Upload
from bot.play.rolling import move_options
from bot.play.rolling.dice_move import Dice
from bot.play.scene import Scene
from bot.play.transfer import homebrew, server_data, sheet_import
from bot.play.unit_of_work import UnitOfWork
from bot.rules.advancement import EntryRequest
from bot.rules.editing import blank_sheet, editing, set_traits
from bot.rules.figure import Figure
from bot.rules.moves import Table
from bot.rules.placing.reader import place_typed
from bot.rules.powers.formulas import Formula
from bot.rules.rulebook import read_data
from bot.rules.switches import HouseRules
from bot.words.telling import tell

BY_KEY = {game.key: game for game in GAMES}
SAMPLES = {key: read_data(key, "samples.toml")["characters"] for key in BY_KEY}


def sample_sheet(game, sample):
    figure = Figure(blank_sheet(game, sample["name"]), game.turn(), game.book, HouseRules())
    with editing(game, figure, new=True):
        set_traits(figure, sample["traits"])
    return figure.sheet


SHEETS = {game.key: sample_sheet(game, SAMPLES[game.key][1]).model_dump_json() for game in GAMES}


def table_for(game, roll_die):
    sheet = game.sheet_type.model_validate_json(SHEETS[game.key])
    return Table(game.health, HouseRules(), roll_die, Figure(sheet, game.turn(), game.book, HouseRules()))


def roll(game, text, roll_die):
    if has_dice(text):
        tell([Dice(dice=text).roll_all(roll_die, None)])
    else:
        tell(table_for(game, roll_die).play(game.roll.from_text(text)))


def odds(game, text, roll_die):
    if has_dice(text):
        Dice(dice=text).chances()
    else:
        game.move("roll").from_text(text).odds(table_for(game, roll_die))


def cast(game, text, roll_die):
    spell, _, options = text.partition("/")
    tell(table_for(game, roll_die).play(move_options.build(game.move("cast"), spell, options)))


def edit(change):
    def read(game, text, roll_die):
        table = table_for(game, roll_die)
        with editing(game, table.actor):
            change(game, table, text)
        game.sheets.sections(table.actor)
        game.advancement.audit(table.actor)
        game.sheet_type.model_validate_json(table.actor.sheet.model_dump_json())

    return read


def paste(game, text, roll_die):
    figure = Figure(blank_sheet(game, "Pasted", average=True), game.turn(), game.book, HouseRules(), npc=True)
    place_typed(game, figure, text, new=True)
    game.sheets.sections(figure)
    game.advancement.audit(figure)
    game.sheet_type.model_validate_json(figure.sheet.model_dump_json())


def formula(game, text, roll_die):
    try:
        parsed = Formula(text)
    except ValueError as error:
        raise RefusalError(str(error)) from None
    parsed.value(len, roll_die)
    parsed.odds(len)


def add_gear(game, table, text):
    item, _, stats = text.partition("/")
    table.actor.sheet.gear.append(game.sheets.make_item(table.actor, item, stats or None))


def add_entry(game, table, text):
    name, _, detail = " ".join(text.split())[: limits.NAME].partition("/")
    category = game.advancement.categories[len(text) % len(game.advancement.categories)]
    table.actor.sheet.entries.append(category.make(table, EntryRequest(name.strip() or "x", None, detail)))


def upload(read):
    def attempt(game, content, roll_die):
        scene = Scene(Caller(1, 1, 1), BY_KEY, roll_die, UnitOfWork(None, BY_KEY), None, None)
        read(scene, Upload(filename="sheet.txt", content=content, game=game.key))

    return attempt


def chosen_by_first_byte(*readers, longest=None):
    def read(data, roll_die):
        reader, game = divmod(data[0] if data else 0, len(GAMES))
        given = data[1:].decode(errors="ignore")[:longest] if longest else data[1:]
        try:
            readers[reader % len(readers)](GAMES[game], given, roll_die)
        except RefusalError:
            return False
        return True

    return read


READERS = {
    "rolls": chosen_by_first_byte(roll, odds, cast, longest=limits.ROLL_TEXT + 1),
    "traits": chosen_by_first_byte(
        edit(lambda _, table, text: set_traits(table.actor, text)),
        edit(add_gear),
        edit(add_entry),
        edit(lambda game, table, text: game.advancement.buy(table, text[: limits.ROLL_TEXT], None)),
        longest=limits.TRAITS_TEXT + 1,
    ),
    "pastes": chosen_by_first_byte(
        paste,
        edit(lambda game, table, text: place_typed(game, table.actor, text, new=False)),
        longest=limits.TRAITS_TEXT + 1,
    ),
    "formulas": chosen_by_first_byte(formula, longest=limits.FORMULA + 1),
    "imports": chosen_by_first_byte(
        upload(sheet_import.read),
        upload(lambda scene, file: homebrew.read(BY_KEY, scene, file)),
        upload(lambda scene, file: server_data.read(BY_KEY, scene, file)),
    ),
}


def for_every_reader(readers, texts):
    return [bytes([first]) + text.encode() for first in range(readers * len(GAMES)) for text in texts]


_TRAITS = [sample["traits"] for samples in SAMPLES.values() for sample in samples[:2]]
_ACTOR = {
    "name": "Ann",
    "type": "Mage",
    "system": {"arete": {"permanent": 2}, "nature": "Loner"},
    "items": [{"name": "Fit", "type": "Feature", "system": {"type": "wod.types.merit", "level": "2"}}],
}
SEEDS = {
    "rolls": for_every_reader(
        3,
        [
            *(
                "(4d6kh3+d%)*2",
                "3 4d6r1d1 stats; 1d20+5 ! hit",
                "5d10cs>=7f1",
                "4cod9",
                "3 no again",
                "6d10 t7 ie10",
                "3d6!>=5/2",
                "dex+melee.knives-1+wp@6",
                "6 9again rote",
                "3xWP",
            ),
            *("stealth+10", "forces 2, prime 1/quintessence 1, vulgarity vulgar", "G-1/extra fatigue 2"),
        ],
    ),
    "traits": for_every_reader(
        4,
        [*_TRAITS, "Strength: ●●●○○\nDex +1", "improved full plate", "fang/damage 3, type=lethal", "brawl 4"],
    ),
    "pastes": for_every_reader(
        2,
        [
            *_TRAITS,
            "**Attributes:** Strength ●●○ (2), Dex - 3 Finesse Wits XXO Melee/Staves 3/5 Age: 2nd",
            "Merits: Lucky (2 pts), Fit 1\nLanguages\n- Elvish rank 3\nGear: dagger\nScience: Art 2 [x]",
        ],
    ),
    "formulas": for_every_reader(1, ["d10 - 2 + rank", "up(rank / 3) * (2d6 >= 7)", "-max(1, target.size)"]),
    "imports": for_every_reader(
        3,
        [
            *(json.dumps({"format": 1, **json.loads(sheet)}) for sheet in SHEETS.values()),
            *(traits.replace(", ", "\r\n") for traits in _TRAITS),
            'Name;"Ann"\n\nTrait;Rating;Specialty\nStrength;3;\nBrawl;2;kicks',
            json.dumps(_ACTOR),
            '[[weapons]]\nname = "Fang"\ndamage = 2\n[[classes]]\nname = "Monk"\nmodifiers = [{amount = 1}]',
            '{"format": 1, "kind": "server", "server": "1", "settings": [], "sheets": [], "choices": []}',
        ],
    ),
}
