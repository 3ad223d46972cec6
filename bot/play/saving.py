"""Writing what an action changed, and its journal entry, in one transaction."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bot.play import visibility
from bot.play.records.characters import Character
from bot.play.records.fights import Combatant
from bot.play.records.waiting import Prompt
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.play.unit_of_work import Edit
from bot.store.database import Database
from bot.store.journal import Change, JournalEntry
from bot.words.markup import MENTION_START

_MENTION = re.compile(rf"{MENTION_START}@(\d+)")


async def save(database: Database, scene: Scene, edits: list[Edit], reply: Reply) -> None:
    if not (edits or scene.sweep):
        return
    scene.require_server()
    caller = scene.caller
    rows = [edit.after for edit in edits if edit.after]
    deleted = [(edit.record.kind, edit.record.key) for edit in edits if not edit.after]
    changes = [_change(edit) for edit in edits if edit.record.journaled]
    async with database.transaction() as transaction:
        if changes and not scene.sweep:
            unseen = reply.audience != "everyone" or visibility.wholly_hidden(scene)
            entry = JournalEntry(
                caller.request,
                caller.channel,
                caller.user,
                caller.at,
                reply.card.summary,
                unseen,
                scene.undoes,
            )
            concerns = {str(each) for each in _concerned(scene, edits, entry) if each}
            await scene.journal.write(transaction, entry, changes, concerns)
        await scene.work.records.write(transaction, rows, deleted)
        if scene.work.bulk:
            await scene.work.records.write_many(transaction, scene.work.bulk)
        if scene.sweep:
            await scene.sweep(transaction)
    if scene.sweep:
        await database.scrub()


def _concerned(scene: Scene, edits: list[Edit], entry: JournalEntry) -> Iterator[str | int | None]:
    """Being listed in a fight that the action changed doesn't count."""
    yield entry.user
    yield from (character.id for character in scene.named)
    for record, before, _ in edits:
        yield from record.concerns()
        if isinstance(record, Combatant):
            yield record.sheet
        elif isinstance(record, Prompt):
            yield from (record.asked, record.other)
        elif before and isinstance(record, Character):
            yield before.owner
    objects: list[dict[str, Any]] = []
    json.loads(entry.facts or "[]", object_hook=objects.append)
    yield from (each.get("id") for each in objects if "name" in each)
    yield from _MENTION.findall(f"{entry.summary} {entry.facts}")
    yield from (key for key, character in scene.met.items() if character.name in entry.summary)


def _change(edit: Edit) -> Change:
    record, before, after = edit
    game = next(row.game for row in (before, after) if row)
    return Change(
        record.kind, record.key, game, before.body if before else None, after.body if after else None
    )
