"""A server's own table entries, uploaded as TOML. Each upload is the whole of its homebrew for one game."""

import asyncio
from collections.abc import Mapping
from typing import Any, NamedTuple

import tomli_w

from bot.errors import RefusalError
from bot.play.records.servers import Homebrew
from bot.play.records.unfinished import Upload
from bot.play.replies import File, Reply
from bot.play.scene import Scene
from bot.play.transfer.documents import read_text, read_toml
from bot.play.transfer.homebrew_tables import Tables, check_tables, is_built_in, read_tables
from bot.rules.cards import Card, Section, Tone
from bot.rules.game import AnyGame
from bot.text import counted, fold, listed

_MOST_RETIRED = 500
_MOST_NAMED = 20


class Brew(NamedTuple):
    game: AnyGame
    """As it is built in."""
    tables: Tables


def require_right(scene: Scene) -> None:
    scene.require_server()
    scene.rights.require_server_gm("import or export homebrew")


def read(games: Mapping[str, AnyGame], scene: Scene, upload: Upload) -> Brew:
    """`games` are the built-in ones, without any homebrew."""
    document = read_toml(read_text(upload.content))
    game = games[_game_meant(scene, upload.game, document.pop("game", None))]
    tables = read_tables(game, document)
    check_tables(game, tables)
    return Brew(game, tables)


def _game_meant(scene: Scene, option: str | None, in_file: object = None) -> str:
    keys = {scene.find_game(str(typed)).key for typed in (option, in_file) if typed}
    if len(keys) > 1:
        raise RefusalError(f"That file is for {in_file}. Leave out the game option.")
    if key := next(iter(keys), scene.local_game):
        return key
    raise RefusalError(f"Which game? Give the game option: {listed(scene.games, 'or')}.")


async def keep(scene: Scene, _: Upload, brew: Brew) -> Reply:
    require_right(scene)
    game, new = brew
    stored = await scene.work.get(Homebrew, game.key)
    old: Tables = stored.tables if stored else {}
    tables = {
        table: entries
        for table in game.book.homebrew_tables
        if (entries := [*new.get(table, ()), *_retired(game, table, old, new)])
    }
    if tables == old:
        raise RefusalError(f"That file changes nothing in this server's {game.title} homebrew.")
    # What is new must also agree with what has just been retired.
    await asyncio.to_thread(check_tables, game, tables)
    scene.work.put(Homebrew(game=game.key, tables=tables))
    scene.work.put(scene.server_settings).homebrew[game.key] = scene.caller.request
    count = counted(sum(map(len, new.values())), "entry", "entries")
    changes = _changes(game, _in_use(game, old), new)
    return Reply(Card(f"Homebrew imported: {count}", game.title, sections=changes, tone=Tone.GOOD), "me")


def _retired(game: AnyGame, table: str, old: Tables, new: Tables) -> list[dict[str, Any]]:
    """What was taken away stays, for the sheets that have it, unless a built-in entry can step back in."""
    kept = {fold(entry["name"]) for entry in new.get(table, ())}
    return [
        {**entry, "retired": True}
        for entry in old.get(table, ())
        if fold(entry["name"]) not in kept and not is_built_in(game, table, entry["name"])
    ][:_MOST_RETIRED]


def _in_use(game: AnyGame, tables: Tables) -> Tables:
    """Without what is only kept for old sheets. A retired namesake of a built-in entry bans that entry."""
    return {
        table: kept
        for table, entries in tables.items()
        if (kept := [e for e in entries if not e.get("retired") or is_built_in(game, table, e["name"])])
    }


def _changes(game: AnyGame, old: Tables, new: Tables) -> list[Section]:
    sections = []
    for table in game.book.homebrew_tables:
        was, now = ({fold(entry["name"]): entry for entry in each.get(table, ())} for each in (old, new))
        added = [entry["name"] for key, entry in now.items() if key not in was]
        names = {
            "Added": [name for name in added if not is_built_in(game, table, name)],
            "In place of the built-in": [name for name in added if is_built_in(game, table, name)],
            "Changed": [entry["name"] for key, entry in now.items() if was.get(key, entry) != entry],
            "Taken away": [entry["name"] for key, entry in was.items() if key not in now],
        }
        lines = [f"{what}: {_some(each)}" for what, each in names.items() if each]
        sections.append(Section(table.replace("_", " ").capitalize(), lines))
    return sections


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *([f"{more} more"] if more > 0 else [])])


async def export(scene: Scene, games: Mapping[str, AnyGame], typed: str | None) -> Reply:
    require_right(scene)
    brewed = list(scene.server_settings.homebrew)
    game = games[brewed[0] if len(brewed) == 1 and not typed else _game_meant(scene, typed)]
    stored = await scene.work.get(Homebrew, game.key)
    tables = _in_use(game, stored.tables) if stored else {}
    if not tables:
        raise RefusalError(f"This server has no {game.title} homebrew. Add some with /homebrew import.")
    text = await asyncio.to_thread(tomli_w.dumps, {"game": game.key, **tables})
    lines = ["Edit it and send it back with /homebrew import. Whatever you leave out is taken away."]
    return Reply(
        Card("Homebrew exported", game.title, lines),
        "me",
        file=File(f"{game.key}-homebrew.toml", text.encode()),
    )
