"""Checking homebrew against a game's rulebook. A refusal names the table, the entry and the field."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from bot.errors import RefusalError
from bot.play.transfer.documents import Document, explained
from bot.play.transfer.import_checks import settle_as_new, try_out
from bot.rules.bestiary import check_tactic, spawn
from bot.rules.editing import blank_sheet
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.names import unknown
from bot.rules.switches import HouseRules
from bot.text import checked_name, fold, listed

Tables = dict[str, list[dict[str, Any]]]

_MOST_ENTRIES = 500
_MOST_ALIASES = 10
_MOST_PROBLEMS_LISTED = 5


def is_built_in(game: AnyGame, table: str, name: str) -> bool:
    return getattr(game.book, table).get(name) is not None


def read_tables(game: AnyGame, document: Document) -> Tables:
    """Known tables of named entries. What else is in an entry is for `check_tables`."""
    known = {fold(table): table for table in game.book.homebrew_tables}
    tables: Tables = {}
    for typed, entries in document.items():
        table = known.get(fold(typed))
        if table is None:
            advice = f"Its tables are {listed(known.values())}." if known else "It takes no homebrew."
            raise unknown(typed, f"{game.title} table", known.values(), advice)
        if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
            raise RefusalError(f"Begin each entry of {table} with a line in double brackets: [[{table}]].")
        tables.setdefault(table, []).extend(entries)
    for table, entries in tables.items():
        _check_names(table, entries)
    return tables


def _check_names(table: str, entries: list[dict[str, Any]]) -> None:
    if sum(not entry.get("retired") for entry in entries) > _MOST_ENTRIES or len(entries) > 2 * _MOST_ENTRIES:
        raise RefusalError(f"A server can add {_MOST_ENTRIES} entries to {table}; that has {len(entries):,}.")
    seen = set()
    for number, entry in enumerate(entries, 1):
        name, aliases = entry.get("name"), entry.get("aliases")
        if not isinstance(name, str):
            raise RefusalError(f'In {table}, entry {number}: name: each entry needs one, as in name = "…".')
        try:
            checked_name(name)
        except RefusalError as error:
            raise RefusalError(f"In {table}, entry {number}: name: {error}") from None
        if fold(name) in seen:
            raise RefusalError(f"In {table}, {name}: name: it is listed twice.")
        if isinstance(aliases, list) and len(aliases) > _MOST_ALIASES:
            raise RefusalError(f"In {table}, {name}: aliases: it can have {_MOST_ALIASES}.")
        seen.add(fold(name))


def check_tables(game: AnyGame, tables: Tables) -> AnyGame:
    """The game with this homebrew, once a sheet has been made and shown by it."""
    try:
        brewed = replace(game, book=game.book.with_homebrew(tables))
        figure: AnyFigure = Figure(blank_sheet(brewed, "Anyone"), game.turn(), brewed.book, HouseRules())
        settle_as_new(brewed, figure)
        try_out(brewed, figure)
    except ValidationError as error:
        raise RefusalError(_problems(game, tables, error)) from None
    for entry in tables.get("creatures", ()):
        _try_creature(brewed, entry["name"])
    return brewed


def _try_creature(game: AnyGame, name: str) -> None:
    creature = game.book.creatures.get(name)
    try:
        # One that was taken away may name gear that went with it.
        if creature and not creature.retired:
            figure = spawn(game, creature, HouseRules())
            try_out(game, figure)
            check_tactic(game, creature, figure)
    except RefusalError as error:
        raise RefusalError(f"In creatures, {name}: {error}") from None


def _problems(game: AnyGame, tables: Tables, error: ValidationError) -> str:
    problems = []
    for problem in error.errors(include_url=False, include_input=False)[:_MOST_PROBLEMS_LISTED]:
        match problem["loc"]:
            case (str(table), int(index), *field) if table in tables:
                # The server's entries come after the built-in ones that they don't replace.
                own = tables[table]
                replaced = {fold(entry["name"]) for entry in own}
                built_in = [
                    each.name for each in getattr(game.book, table) if fold(each.name) not in replaced
                ]
                name = [*built_in, *(entry["name"] for entry in own)][index]
                problems.append(f"In {table}, {name}: {explained(problem, field)}")
            case path:
                problems.append(explained(problem, path))
    more = error.error_count() - len(problems)
    return " ".join([*problems, *([f"And {more:,} more."] if more else [])])
