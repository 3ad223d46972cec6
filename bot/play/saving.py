"""Writing what an action changed, and its journal entry, in one transaction."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bot.play import visibility
from bot.play.records.characters import Character
from bot.play.records.fights import Combatant, Fight
from bot.play.records.waiting import Prompt
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.play.unit_of_work import Edit
from bot.rules.facts import concerned, flattened, stored
from bot.rules.facts.shared import Worded
from bot.store.database import Database
from bot.store.journal import Change, JournalEntry
from bot.words.markup import MENTION_START

_MENTION = re.compile(rf"{MENTION_START}@(\d+)")


class Batch(NamedTuple):
    """The edits of one action, ready to be written."""

    edits: list[Edit]
    entry: JournalEntry | None = None
    concerns: Collection[str] = ()


def batch(scene: Scene, reply: Reply) -> Batch:
    edits = scene.work.edits()
    if scene.sweep or not any(edit.record.journaled for edit in edits):
        return Batch(edits)
    entry = _entry(scene, reply)
    return Batch(edits, entry, {str(each) for each in _concerned(scene, edits, entry) if each})


async def save(database: Database, scene: Scene, batches: Sequence[Batch]) -> None:
    if not (scene.sweep or any(each.edits for each in batches)):
        return
    scene.require_server()
    async with database.transaction() as transaction:
        for edits, entry, concerns in batches:
            if entry:
                changes = [_change(edit) for edit in edits if edit.record.journaled]
                scene.journal.write(transaction, entry, changes, concerns, scene.undoes)
            rows = [edit.after for edit in edits if edit.after]
            deleted = [(edit.record.kind, edit.record.key) for edit in edits if not edit.after]
            scene.work.records.write(transaction, rows, deleted)
        if scene.work.bulk:
            scene.work.records.write_many(transaction, scene.work.bulk)
        if scene.sweep:
            scene.sweep(transaction)
    if scene.sweep:
        await database.scrub()


def _entry(scene: Scene, reply: Reply) -> JournalEntry:
    caller, notice = scene.caller, visibility.notice_of_change(scene, reply)
    return JournalEntry(
        -caller.request if scene.automatic else caller.request,
        caller.channel,
        caller.user,
        caller.at,
        notice.summary if notice else reply.summary or reply.card.summary,
        private=visibility.is_private(scene, reply) and not notice,
        undoes=next(iter(scene.undoes), None),
        facts=None if notice else _stored_facts(scene),
        part_of=scene.part_of,
        passes_turn=scene.passes_turn,
        parent=None if caller.in_private_thread or caller.campaign == caller.channel else caller.campaign,
    )


def _stored_facts(scene: Scene) -> str | None:
    """None for a game whose moves return cards: history shows its summary instead."""
    worded = any(isinstance(fact, Worded) for fact in flattened(scene.facts))
    return stored.dumps(scene.facts) if scene.facts and not worded else None


def _concerned(scene: Scene, edits: list[Edit], entry: JournalEntry) -> Iterator[str | int | None]:
    """The people and sheets that the entry is about. Of a fight's order, only those whose turn it is."""
    yield entry.user
    yield from (character.id for character in scene.named)
    for record, before, _ in edits:
        yield from record.concerns()
        if isinstance(record, Combatant):
            yield record.sheet
        elif isinstance(record, Prompt):
            yield from (record.asked, record.other)
        elif isinstance(record, Fight):
            yield from record.current
        elif before and isinstance(record, Character):
            yield before.owner
    yield from concerned(scene.facts)
    yield from _MENTION.findall(entry.summary)


def _change(edit: Edit) -> Change:
    record, before, after = edit
    game = next(row.game for row in (before, after) if row)
    return Change(
        record.kind, record.key, game, before.body if before else None, after.body if after else None
    )
