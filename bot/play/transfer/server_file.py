"""A server as one file: its sheets, settings and homebrew. Fights under way and the journal stay behind."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, PlainSerializer

from bot import limits
from bot.errors import RefusalError
from bot.play.caller import Caller
from bot.play.records.base import Record
from bot.play.records.characters import AnyCharacter, Character, Choice, Ledger, character_type
from bot.play.records.servers import Homebrew, Settings
from bot.play.transfer import sheet_file
from bot.play.transfer.documents import Document, validated
from bot.play.transfer.homebrew_tables import check_tables, read_tables
from bot.rules.game import AnyGame
from bot.rules.names import pick, unknown
from bot.rules.sheet import Saved
from bot.rules.switches import HouseRules
from bot.store.records import Row
from bot.text import counted, fold, quoted

Games = Mapping[str, AnyGame]
# Written as a string, because most readers of JSON round numbers this large.
DiscordId = Annotated[int, Field(gt=0, lt=2**63), PlainSerializer(str)]
SheetId = Annotated[str, Field(pattern=r"^[0-9a-f]{18,20}$")]

_MOST_CHANNELS = 500
_MOST_GMS = 100


class _Settings(Saved):
    channel: DiscordId | None = None
    game: str | None = None
    gm_users: list[DiscordId] = Field(default_factory=list, max_length=_MOST_GMS)
    gm_roles: list[DiscordId] = Field(default_factory=list, max_length=_MOST_GMS)
    switches: dict[str, dict[str, bool | int]] = Field(default_factory=dict)


class _Character(Saved):
    id: SheetId
    owner: DiscordId
    approved: bool = False
    approved_in: DiscordId | None = None
    parties: list[DiscordId] = Field(default_factory=list, max_length=_MOST_CHANNELS)
    sheet: dict[str, Any]


class _Choice(Saved):
    user: DiscordId
    campaign: DiscordId
    sheets: list[SheetId]


class _ServerFile(Saved):
    server: DiscordId
    settings: list[_Settings] = Field(default_factory=list, max_length=2 * _MOST_CHANNELS)
    homebrew: dict[str, dict[str, Any]] = Field(default_factory=dict)
    characters: list[_Character] = Field(default_factory=list, max_length=limits.SHEETS_PER_SERVER)
    choices: list[_Choice] = Field(default_factory=list, max_length=10 * limits.SHEETS_PER_SERVER)


class Contents(NamedTuple):
    rows: list[Row]
    sheets: int
    notes: list[str]
    moved: bool
    """It comes from another server, whose channels and roles mean nothing here."""

    def pack(self) -> bytes:
        """For holding while the bot asks, so that the file needn't be checked a second time."""
        return zlib.compress(json.dumps(self).encode(), level=1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        rows, *rest = json.loads(zlib.decompress(packed))
        return cls(list(map(Row._make, rows)), *rest)


def write_server(server: int, rows: Sequence[Row], games: Games) -> Document:
    def stored(type_: type[Record]) -> list[Any]:
        return [type_.decode(row.body, games.get(row.game or "")) for row in rows if row.kind == type_.kind]

    ledgers = {ledger.sheet: ledger for ledger in stored(Ledger)}
    characters = [
        _Character(
            id=each.id,
            owner=each.owner,
            approved=each.approved,
            approved_in=each.approved_in,
            parties=each.parties,
            sheet=sheet_file.write_sheet(each, ledgers.get(each.id)),
        )
        for each in stored(Character)
        if not each.temporary
    ]
    settings = [_Settings(**each.model_dump(exclude={"homebrew"})) for each in stored(Settings)]
    return {
        "server": str(server),
        "settings": [each.model_dump() for each in settings],
        "homebrew": {each.game: each.tables for each in stored(Homebrew)},
        "characters": [each.model_dump() for each in characters],
        "choices": [_Choice(**each.model_dump()).model_dump() for each in stored(Choice)],
    }


def read_server(document: Document, built_in: Games, caller: Caller) -> Contents:
    file = validated(_ServerFile, document)
    moved = file.server != caller.server
    homebrew = [
        Homebrew(game=key, tables=read_tables(_game(built_in, key), tables))
        for key, tables in file.homebrew.items()
    ]
    games = {**built_in, **{each.game: check_tables(built_in[each.game], each.tables) for each in homebrew}}
    settings = {each.channel: _settings(each, games, moved) for each in file.settings}
    whole = settings.setdefault(None, Settings())
    whole.homebrew = {each.game: caller.request for each in homebrew}
    records: list[Record] = [*homebrew, *([whole] if moved else settings.values())]
    notes: list[str] = []
    for each in file.characters:
        records += _character(each, games, whole, moved, notes)
    _check_together([record for record in records if isinstance(record, Character)])
    if not moved:
        ids = {each.id for each in file.characters}
        records += (
            Choice(user=each.user, campaign=each.campaign, sheets=[key for key in each.sheets if key in ids])
            for each in file.choices
        )
    return Contents([record.row() for record in records], len(file.characters), notes, moved)


def _game(games: Games, key: str) -> AnyGame:
    if key not in games:
        raise unknown(key, "game", games)
    return games[key]


def _settings(given: _Settings, games: Games, moved: bool) -> Settings:
    switches: dict[str, dict[str, bool | int]] = {}
    for key, values in given.switches.items():
        for name, value in values.items():
            switch = pick(name, _game(games, key).switches, "house rule", lambda each: each.name)
            switches.setdefault(key, {})[switch.name] = switch.parse(str(value))
    return Settings(
        channel=given.channel,
        game=_game(games, given.game).key if given.game else None,
        gm_users=given.gm_users,
        gm_roles=[] if moved else given.gm_roles,
        switches=switches,
    )


def _character(
    given: _Character, games: Games, whole: Settings, moved: bool, notes: list[str]
) -> list[Record]:
    try:
        game = sheet_file.game_of(given.sheet, games)
        house = HouseRules(whole.switches.get(game.key, {}))
        imported = sheet_file.read_sheet(given.sheet, game, house, strict=False)
    except RefusalError as error:
        raise RefusalError(
            f"In the sheet {quoted(str(given.sheet.get('name', given.id)))}: {error}"
        ) from None
    notes += (f"{imported.sheet.name}: {line}" for section in imported.report for line in section.lines)
    character = character_type(game.state)(
        id=given.id,
        owner=given.owner,
        sheet=imported.sheet,
        npc=imported.npc,
        approved=given.approved,
        approved_in=None if moved else given.approved_in,
        parties=[] if moved or imported.npc else list(dict.fromkeys(given.parties)),
    )
    return [character, Ledger(sheet=given.id, lines=imported.ledger)] if imported.ledger else [character]


def _check_together(characters: Sequence[AnyCharacter]) -> None:
    for key in _over((each.id for each in characters), 1):
        raise RefusalError(f"That file gives two sheets the id {key}.")
    for name in _over((fold(each.name) for each in characters), 1):
        raise RefusalError(f"That file has two sheets called {quoted(name)}. Rename one.")
    for owner in _over((str(each.owner) for each in characters), limits.SHEETS_PER_PLAYER):
        raise RefusalError(f"That file gives {owner} over {counted(limits.SHEETS_PER_PLAYER, 'sheet')}.")


def _over(values: Iterable[str], most: int) -> list[str]:
    return [value for value, count in Counter(values).items() if count > most]
