"""A server as one file: all but its fights, its journal and what waits for an answer."""

import gzip
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, PlainSerializer

from bot import limits
from bot.errors import RefusalError
from bot.play import quotas
from bot.play.caller import Caller
from bot.play.records.characters import Choice, character_type
from bot.play.records.servers import Homebrew, Settings
from bot.play.transfer import filed_campaigns, filed_encounters, sheet_file
from bot.play.transfer.documents import GZIP, DiscordId, Document, RecordId, each_validated, validated
from bot.play.transfer.export_reading import LongList
from bot.play.transfer.filed_encounters import FiledEncounter
from bot.play.transfer.homebrew_tables import check_tables, read_tables
from bot.rules.game import AnyGame
from bot.rules.names import pick, unknown
from bot.rules.sheet import Saved
from bot.rules.switches import HouseRules
from bot.store.records import Row
from bot.text import counted, quoted

Games = Mapping[str, AnyGame]

_MOST_WARNINGS = 10_000
_MOST_GMS = 100


class FiledSettings(Saved):
    channel: DiscordId | None = None
    game: str | None = None
    gm_users: list[DiscordId] = Field(default_factory=list, max_length=_MOST_GMS)
    gm_roles: list[DiscordId] = Field(default_factory=list, max_length=_MOST_GMS)
    switches: dict[str, dict[str, bool | int]] = Field(default_factory=dict)


class FiledCharacter(Saved):
    id: RecordId
    owner: DiscordId
    approved: bool = False
    approved_in: DiscordId | None = None
    parties: list[DiscordId] = Field(default_factory=list)
    given_by: Annotated[int, Field(ge=0, lt=2**63), PlainSerializer(str)] | None = None
    master: RecordId | Literal[""] = ""
    sheet: dict[str, Any]


class FiledChoice(Saved):
    user: DiscordId
    campaign: DiscordId
    sheets: list[RecordId]


class _ServerFile(Saved):
    server: DiscordId
    sheets_left_out: int = Field(default=0, ge=0)
    settings: LongList = Field(default_factory=list)
    homebrew: dict[str, dict[str, Any]] = Field(default_factory=dict)
    characters: LongList = Field(default_factory=list)
    choices: LongList = Field(default_factory=list)
    encounters: LongList = Field(default_factory=list)
    notes: LongList = Field(default_factory=list)
    purses: LongList = Field(default_factory=list)


class Contents(NamedTuple):
    """A file that has been checked. It stays packed, also while the bot asks whether to go ahead."""

    sheets: int
    left_out: int
    """How many sheets were too big for the export."""
    warnings: list[str]
    moved: bool
    """It comes from another server, whose channels and roles mean nothing here."""
    campaigns: int
    """How many channels have notes or a purse."""
    packed_rows: bytes

    def rows(self) -> Iterator[Row]:
        return (Row._make(json.loads(line)) for line in gzip.GzipFile(fileobj=io.BytesIO(self.packed_rows)))

    def pack(self) -> bytes:
        return json.dumps(self[:-1]).encode() + self.packed_rows

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        if not packed.startswith(b"["):
            raise RefusalError("The bot has been upgraded since it asked. Use the command again.")
        start = packed.index(GZIP)
        return cls._make([*json.loads(packed[:start]), packed[start:]])


def read_server(document: Document, built_in: Games, caller: Caller) -> Contents:
    file = validated(_ServerFile, document)
    if len(file.characters) > limits.SHEETS_PER_SERVER:
        raise RefusalError(f"That file has over {limits.SHEETS_PER_SERVER:,} sheets.")
    warnings: list[str] = []
    packed, moved, campaigns = io.BytesIO(), file.server != caller.server, set[int]()
    own = quotas.with_few_enough_pictures(_rows(file, built_in, caller, warnings))
    shared = filed_campaigns.read(file.notes, file.purses, built_in, caller.campaign if moved else None)
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as packing:
        packing.writelines(map(_line, own))
        for record in shared:
            campaigns.add(record.campaign)
            packing.write(_line(record.row()))
    return Contents(
        len(file.characters), file.sheets_left_out, warnings, moved, len(campaigns), packed.getvalue()
    )


def _line(row: Row) -> bytes:
    return f"{json.dumps(row, ensure_ascii=False)}\n".encode()


def _rows(file: _ServerFile, built_in: Games, caller: Caller, warnings: list[str]) -> Iterator[Row]:
    moved = file.server != caller.server
    homebrew = [
        Homebrew(game=key, tables=read_tables(_game(built_in, key), tables))
        for key, tables in file.homebrew.items()
    ]
    games = {**built_in, **{each.game: check_tables(built_in[each.game], each.tables) for each in homebrew}}
    whole = Settings()
    for given in each_validated(FiledSettings, file.settings, "settings"):
        settings = _settings(given, games, moved)
        if settings.channel is None:
            whole = settings
        elif not moved:
            yield settings.row()
    whole.homebrew = {each.game: caller.request for each in homebrew}
    yield from (record.row() for record in (*homebrew, whole))
    sheets = []
    for each in each_validated(FiledCharacter, file.characters, "characters"):
        rows = _character(each, games, whole, moved, warnings)
        yield (sheet := next(rows))
        yield from rows
        sheets.append(sheet._replace(body=""))
    _check_together(sheets)
    ids = {sheet.key for sheet in sheets}
    for choice in each_validated(FiledChoice, file.choices, "choices"):
        if not moved:
            kept = [key for key in choice.sheets if key in ids]
            yield Choice(user=choice.user, campaign=choice.campaign, sheets=kept).row()
    if len(file.encounters) > limits.ENCOUNTERS:
        raise RefusalError(f"That file has over {limits.ENCOUNTERS} encounters.")
    games_of = {sheet.key: sheet.game for sheet in sheets}
    for encounter in each_validated(FiledEncounter, file.encounters, "encounters"):
        yield from filed_encounters.rows(encounter, _game(games, encounter.game).key, games_of)


def _game(games: Games, key: str) -> AnyGame:
    if key not in games:
        raise unknown(key, "game", games)
    return games[key]


def _settings(given: FiledSettings, games: Games, moved: bool) -> Settings:
    switches: dict[str, dict[str, bool | int]] = {}
    for key, values in given.switches.items():
        for name, value in values.items():
            switch = pick(name, _game(games, key).every_switch, "house rule", lambda each: each.name)
            switches.setdefault(key, {})[switch.name] = switch.parse(str(value))
    return Settings(
        channel=given.channel,
        game=_game(games, given.game).key if given.game else None,
        gm_users=given.gm_users,
        gm_roles=[] if moved else given.gm_roles,
        switches=switches,
    )


def _character(
    given: FiledCharacter, games: Games, whole: Settings, moved: bool, warnings: list[str]
) -> Iterator[Row]:
    """The sheet, and then its XP log and its portrait."""
    try:
        game = sheet_file.game_of(given.sheet, games)
        house = HouseRules(whole.switches.get(game.key, {}))
        imported = sheet_file.read_sheet(given.sheet, game, house, strict=False)
    except RefusalError as error:
        raise RefusalError(
            f"In the sheet {quoted(str(given.sheet.get('name', given.id)))}: {error}"
        ) from None
    found = (f"{imported.sheet.name}: {line}" for section in imported.report for line in section.lines)
    warnings += islice(found, _MOST_WARNINGS - len(warnings))
    character = character_type(game.state)(
        id=given.id,
        owner=given.owner,
        sheet=imported.sheet,
        npc=imported.npc,
        given_by=None if given.given_by == given.owner else given.given_by,
        master=given.master,
        portrait=imported.portrait.id if imported.portrait else None,
        approved=given.approved,
        approved_in=None if moved else given.approved_in,
        parties=[] if moved or imported.npc else list(dict.fromkeys(given.parties)),
    )
    yield character.row()
    yield from imported.ledger.rows(character)
    if imported.portrait:
        yield imported.portrait.row()


def _check_together(sheets: list[Row]) -> None:
    for key in _over((each.key for each in sheets), 1):
        raise RefusalError(f"That file gives two sheets the id {key}.")
    for name in _over((each.search or "" for each in sheets), 1):
        raise RefusalError(f"That file has two sheets called {quoted(name)}. Rename one.")
    holders = (each.owner if each.giver is None else each.giver for each in sheets)
    for owner in _over((str(holder) for holder in holders if holder), limits.SHEETS_PER_PLAYER):
        raise RefusalError(f"That file gives {owner} over {counted(limits.SHEETS_PER_PLAYER, 'sheet')}.")


def _over(values: Iterable[str], most: int) -> list[str]:
    return [value for value, count in Counter(values).items() if count > most]
