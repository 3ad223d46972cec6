"""Exporting and erasing all that one server keeps about one person."""

import asyncio
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.play.characters import sheets
from bot.play.records.characters import Character, Choice, Ledger
from bot.play.records.fights import Combatant, Fight
from bot.play.records.servers import Homebrew, Settings
from bot.play.records.unfinished import Draft
from bot.play.records.waiting import SealedCard
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.play.transfer import confirming
from bot.play.transfer.documents import Document, export_file
from bot.play.visibility import public_summary
from bot.rules.cards import Card
from bot.rules.secrets import concealed
from bot.store.journal import Change, JournalEntry
from bot.store.records import Row
from bot.text import counted
from bot.words.markup import BOLD, MENTION_END, MENTION_START, STRIKE

_WITHOUT_MARKUP = str.maketrans({BOLD: None, STRIKE: None, MENTION_START: "<", MENTION_END: ">"})
_LARGEST_EXACT_NUMBER = 2**53
_NOBODY = 0
_SHEET_ID = re.compile(r'"([0-9a-f]{18,20})"')


@dataclass
class _Traces:
    """A person's marks on a server: their id, and the ids and names of their sheets, deleted ones too."""

    user: str
    rows: list[Row]
    sheets: set[str]
    names: re.Pattern[str] | None
    channels: set[int]
    """Where they have played. Anywhere else, a name that matches is a coincidence."""

    def in_text(self, text: str | None) -> bool:
        return text is not None and (self.user in text or not self.sheets.isdisjoint(_SHEET_ID.findall(text)))

    def in_entry(self, entry: JournalEntry, changes: Iterable[Change]) -> bool:
        return (
            str(entry.user) == self.user
            or self.user in entry.summary
            or bool(self.names and entry.channel in self.channels and self.names.search(entry.summary))
            or any(self.in_text(change.before) or self.in_text(change.after) for change in changes)
        )


async def _traces(scene: Scene) -> _Traces:
    scene.require_server()
    user = scene.caller.user
    rows = [row async for row in scene.archive.rows()]
    names: dict[str, set[str]] = {}
    channels = set()
    async for entry, changes in scene.archive.history():
        for change in changes:
            if change.kind == Character.kind:
                _follow(names, change.key, change.after or change.before or "", user)
        if entry.user == user or any(change.key in names for change in changes):
            channels.add(entry.channel)
    living = [row for row in rows if row.kind == Character.kind]
    for row in living:
        _follow(names, row.key, row.body, user)
    # A name that somebody else's sheet has now isn't this person's trace.
    own = set().union(*names.values()) - {row.name for row in living if row.owner != user}
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, own))})(?!\w)") if own else None
    return _Traces(str(user), rows, set(names), pattern, channels)


def _follow(names: dict[str, set[str]], key: str, body: str, user: int) -> None:
    """Keep up with one version of a sheet: it belongs to whoever owned it last."""
    stored = json.loads(body) if str(user) in body else None
    if stored and stored["owner"] == user:
        names.setdefault(key, set()).add(stored["sheet"]["name"])
    else:
        names.pop(key, None)


async def export(scene: Scene) -> Reply:
    traces, user = await _traces(scene), scene.caller.user
    records = [_exported(row) for row in traces.rows if _is_theirs(row, traces)]
    named_in = [
        {"kind": row.kind, "key": row.key}
        for row in traces.rows
        if not _is_theirs(row, traces) and traces.user in row.body
    ]
    journal = [
        _exported_entry(entry, changes, traces)
        async for entry, changes in scene.archive.history()
        if traces.in_entry(entry, changes)
    ]
    content = {"server": str(scene.caller.server), "user": str(user)}
    file = await asyncio.to_thread(
        export_file,
        "tenagain-my-data",
        "person",
        {**content, "records": records, "named_in": named_in, "journal": journal},
    )
    owned = sum(record["kind"] == Character.kind for record in records)
    lines = [
        (
            f"{counted(owned, 'sheet')} and {counted(len(journal), 'journal entry', 'journal entries')}, "
            "with all else that this server keeps about you."
        ),
        "To move a character elsewhere, use /sheet export.",
    ]
    return Reply(Card("Your data", lines=lines), "me", file=file)


def _is_theirs(row: Row, traces: _Traces) -> bool:
    return str(row.owner) == traces.user or (
        row.kind in (Ledger.kind, Combatant.kind) and row.key in traces.sheets
    )


def _exported(row: Row) -> Document:
    data = _parsed(row.body)
    if row.kind == SealedCard.kind and data:
        data["card"] = "for the GM's eyes"
    return {"kind": row.kind, "key": row.key, "data": data}


def _exported_entry(entry: JournalEntry, changes: list[Change], traces: _Traces) -> Document:
    """Of all that an action touched, only what is this person's: the rest may be somebody's secret."""
    summary = concealed(entry.summary) if str(entry.user) == traces.user else public_summary(entry)
    own = [c for c in changes if c.key in traces.sheets or c.key.startswith(f"{traces.user}:")]
    return {
        "at": entry.at,
        "channel": str(entry.channel),
        "by": str(entry.user),
        "summary": summary.translate(_WITHOUT_MARKUP),
        "undone": bool(entry.undone),
        "changes": [
            {"kind": each.kind, "key": each.key, "before": _parsed(each.before), "after": _parsed(each.after)}
            for each in own
        ],
    }


def _parsed(body: str | None) -> Document | None:
    """Without any NPC's secrets, and with ids as strings: most readers of JSON round such numbers."""

    def number(digits: str) -> int | str:
        return digits if int(digits) > _LARGEST_EXACT_NUMBER else int(digits)

    if body is None:
        return None
    document: Document = json.loads(concealed(body).translate(_WITHOUT_MARKUP), parse_int=number)
    return document


async def ask_to_delete(scene: Scene) -> Reply:
    scene.require_server()
    owned, _ = await scene.work.records.count_sheets(scene.caller.user)
    lines = [
        (
            f"Your {counted(owned, 'sheet')}, your drafts and secret rolls, your place as a GM, and every "
            "journal entry by you or about your characters would go."
        ),
        "/undo can't bring them back, so take a copy with /data export first.",
    ]
    card = Card("Delete all that this server keeps about you?", lines=lines)
    return confirming.ask(scene, card, "Delete my data", "person-delete")


async def delete(scene: Scene, asked_at: str) -> Reply:
    confirming.require_fresh(scene, asked_at)
    traces = await _traces(scene)
    requests = [
        entry.request async for entry, changes in scene.archive.history() if traces.in_entry(entry, changes)
    ]
    scene.work.take(traces.rows)
    owned = scene.work.adopt(
        Character, (row for row in traces.rows if row.kind == Character.kind and _is_theirs(row, traces))
    )
    # Whoever has the turn leaves last, so that it doesn't pass to another who is leaving.
    current = scene.fight.current if scene.fight else []
    for character in sorted(owned, key=lambda each: each.id in current):
        await sheets.discard(scene, character)
    _strike_off(scene, traces)
    mended = (Character.kind, Combatant.kind, Fight.kind, Settings.kind)
    rest = [
        (row.kind, row.key) for row in traces.rows if row.kind not in mended and _goes_with_them(row, traces)
    ]
    scene.sweep = scene.archive.erasing(rest, requests)
    gone = f"{counted(len(owned), 'sheet')} and {counted(len(requests), 'journal entry', 'journal entries')}"
    return confirming.answered(Card("Your data is deleted", lines=[f"{gone}, and all else about you."]))


def _goes_with_them(row: Row, traces: _Traces) -> bool:
    """Their own records, and whatever is still waiting on them or their sheets."""
    lasting = row.kind in (Ledger.kind, Choice.kind, Homebrew.kind, Draft.kind)
    return _is_theirs(row, traces) or (not lasting and traces.in_text(row.body))


def _strike_off(scene: Scene, traces: _Traces) -> None:
    """Take them out of the records that others still need."""
    work, user = scene.work, scene.caller.user
    for settings in work.adopt(Settings, work.rows(Settings)):
        settings.gm_users = [each for each in settings.gm_users if each != user]
    for fight in work.adopt(Fight, work.rows(Fight)):
        fight.been = [key for key in fight.been if key not in traces.sheets]
        if fight.runner == user:
            fight.runner = _NOBODY
            if not fight.order:
                work.delete(fight)
