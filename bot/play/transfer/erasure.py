"""Erasing one person from a server, while everyone else keeps their history."""

import json
import re
from collections.abc import Iterable

from bot.play import unused_pictures
from bot.play.characters import giving, sheets
from bot.play.records.campaigns import Note, PartyPurse
from bot.play.records.characters import Character, Choice, Ledger
from bot.play.records.contests import Contest
from bot.play.records.downtime import UnpaidDays
from bot.play.records.encounters import PreparedEncounter
from bot.play.records.fights import Combatant, Fight
from bot.play.records.servers import Homebrew, Settings
from bot.play.records.spoils import Pile, Spoils
from bot.play.records.unfinished import Draft, HeldUpload
from bot.play.records.waiting import SealedCard
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.play.transfer import confirming, traces
from bot.play.transfer.traces import Traces
from bot.rules.cards import Card
from bot.store.archive import Erasure, as_giver
from bot.store.reader import Reader
from bot.store.records import Row
from bot.text import counted
from bot.words.markup import person

_NOBODY = 0
_ANONYMOUS = "Someone"
_MENDED = (Character.kind, Combatant.kind, Fight.kind, Settings.kind)
"""Others still need these, so the person is edited out of them."""
_ONLY_IF_THEIRS = {
    each.kind
    for each in (Ledger, Choice, Homebrew, Draft, HeldUpload, SealedCard, PreparedEncounter, Note, PartyPurse)
}
"""These go only if the person owns them. A record of any other kind goes if it holds one of their ids."""


async def ask_to_delete(scene: Scene) -> Reply:
    scene.require_server()
    owned = sum(row.owner == scene.caller.user and not row.giver for row in scene.work.rows(Character))
    lines = [
        (
            f"Your {counted(owned, 'sheet')}, your pictures, notes, drafts, encounters and secret rolls, "
            "your place as a GM, and every journal entry by you would go. "
            "Others' entries would no longer name you or your characters."
        ),
        "/undo can't bring them back, so take a copy with /data export first.",
    ]
    card = Card("Delete all that this server keeps about you?", lines=lines)
    return confirming.ask(scene, card, "Delete my data", "person-delete")


async def delete(scene: Scene, asked_at: str) -> Reply:
    confirming.require_fresh(scene, asked_at)
    scene.require_server()
    theirs, rows, erasure = await scene.archive.read(lambda reader: _survey(reader, scene.caller.user))
    scene.work.take(rows)
    characters = scene.work.adopt(Character, (row for row in rows if row.kind == Character.kind))
    owned = [each for each in characters if each.id in theirs.sheets]
    # Whoever has the turn leaves last, so that it doesn't pass to another who is leaving.
    current = scene.fight.current if scene.fight else []
    for character in sorted(owned, key=lambda each: each.id in current):
        await sheets.discard(scene, character)
    for gift in (each for each in characters if each.id not in theirs.sheets):
        if gift.owner == theirs.user:
            giving.hand_back(gift)
        else:
            gift.given_by = _NOBODY
    _strike_off(scene, theirs)
    _leave_no_spoils(scene)
    erasure.records += await _pictures_freed(scene, erasure)
    scene.sweep = scene.archive.erasing(erasure)
    entries = counted(len(erasure.entries), "journal entry", "journal entries")
    line = f"{counted(len(owned), 'sheet')} and {entries}, and all else about you."
    return confirming.answered(Card("Your data is deleted", lines=[line]))


def _leave_no_spoils(scene: Scene) -> None:
    """Their fallen foes have dropped some just now, on leaving a fight."""
    for record, _, _ in scene.work.edits():
        if isinstance(record, Spoils) and record.owner == scene.caller.user:
            scene.work.delete(record)


async def _pictures_freed(scene: Scene, erasure: Erasure) -> list[tuple[str, str]]:
    deleted = ((record.kind, record.key) for record, _, after in scene.work.edits() if not after)
    records, entries = {*erasure.records, *deleted}, {*erasure.entries, *erasure.settled}
    return await scene.archive.read(lambda reader: unused_pictures.freed(reader, records, entries))


def _survey(reader: Reader, user: int) -> tuple[Traces, list[Row], Erasure]:
    """What is theirs, the records that the action must mend, and all that simply goes."""
    theirs = traces.find(reader, user)
    rows = [row for row in reader.rows(Character.kind) if user in (row.owner, row.giver)]
    for row in rows:
        if row.giver:
            # A gift that they never accepted goes back.
            theirs.sheets.pop(row.key, None)
    erasure, disguise = Erasure(user, list(theirs.sheets)), _Disguise(theirs, theirs.sheets)
    for row in traces.every_row(reader):
        if row.kind in _MENDED:
            if row.kind in (Fight.kind, Settings.kind) and theirs.in_text(row.body):
                rows.append(row)
        elif _is_shared(row, theirs):
            rows.append(row)
        elif theirs.owns(row) or (row.kind not in _ONLY_IF_THEIRS and theirs.in_text(row.body)):
            erasure.records.append((row.kind, row.key))
        elif row.kind == SealedCard.kind and disguise.text(row.body) != row.body:
            rows.append(row)
    _survey_journal(reader, theirs, erasure)
    return theirs, rows, erasure


def _is_shared(row: Row, theirs: Traces) -> bool:
    """They have only a part in it: another's called roll, a pile of loot, or the party's XP on offer."""
    if theirs.owns(row) or not theirs.in_text(row.body):
        return False
    if row.kind == Contest.kind:
        return Contest.decode(row.body, None).form == "call"
    return row.kind in (Pile.kind, UnpaidDays.kind)


def _survey_journal(reader: Reader, theirs: Traces, erasure: Erasure) -> None:
    concerning = set(reader.concerning(theirs.ids))
    for entry_id in reader.entry_ids():
        if entry_id in concerning and (entry := reader.entry(entry_id)):
            if entry.user == theirs.user:
                erasure.entries.append(entry_id)
                continue
            disguise = _Disguise(theirs, reader.concerns(entry_id) & theirs.sheets.keys())
            erasure.retold.append((disguise.text(entry.summary), disguise.facts(entry.facts), entry_id))
        # Undoing any change that holds their ids, if only in a fight's order, would bring them back.
        bodies = (f"{change.before}{change.after}" for change in reader.changes(entry_id))
        if any(theirs.in_text(body.replace(as_giver(theirs.user), "")) for body in bodies):
            erasure.settled.append(entry_id)


class _Disguise:
    """Makes a person, and some of their characters, anonymous."""

    def __init__(self, theirs: Traces, sheet_ids: Iterable[str]) -> None:
        self._theirs = theirs
        names = sorted({name for key in sheet_ids for name in theirs.sheets[key]}, key=len, reverse=True)
        words = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in names)
        self._pattern = re.compile("|".join([person(theirs.user), str(theirs.user), *words]))

    def text(self, text: str) -> str:
        return self._pattern.sub(_ANONYMOUS, text)

    def facts(self, facts: str | None) -> str | None:
        return facts and json.dumps(self._value(json.loads(facts)), ensure_ascii=False)

    def _value(self, value: object) -> object:
        match value:
            case dict() if {"id", "name"} <= value.keys():
                theirs = value["id"] in self._theirs.sheets
                return {**value, "id": "", "name": _ANONYMOUS} if theirs else value
            case dict():
                return {key: each if key == "fact" else self._value(each) for key, each in value.items()}
            case list():
                return list(map(self._value, value))
            case str():
                return "" if value in self._theirs.sheets else self.text(value)
        return _NOBODY if value == self._theirs.user else value


def _strike_off(scene: Scene, theirs: Traces) -> None:
    """Take them out of the records that others still need."""
    work, disguise = scene.work, _Disguise(theirs, theirs.sheets)
    for settings in work.adopt(Settings, work.rows(Settings)):
        settings.gm_users = [each for each in settings.gm_users if each != theirs.user]
    for sealed in work.adopt(SealedCard, work.rows(SealedCard)):
        sealed.card = sealed.card.reworded(disguise.text)
    for call in work.adopt(Contest, work.rows(Contest)):
        call.attempts = [each for each in call.attempts if each.by not in (*theirs.sheets, str(theirs.user))]
        call.awaited = {key: name for key, name in call.awaited.items() if key not in theirs.sheets}
    for pile in work.adopt(Pile, work.rows(Pile)):
        pile.fallen = [each for each in pile.fallen if each.id not in theirs.sheets]
    for days in work.adopt(UnpaidDays, work.rows(UnpaidDays)):
        days.sheets = [key for key in days.sheets if key not in theirs.sheets]
    for fight in work.adopt(Fight, work.rows(Fight)):
        fight.been = [key for key in fight.been if key not in theirs.sheets]
        if fight.runner == theirs.user:
            fight.runner = _NOBODY
            if not fight.order:
                work.delete(fight)
