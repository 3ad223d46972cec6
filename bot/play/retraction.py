"""Taking back a change that nobody could be told of. Unlike an undo, it leaves no trace."""

from collections.abc import Sequence

from bot.play.scene import Scene
from bot.play.unit_of_work import Edit
from bot.store.database import Database


async def retract(database: Database, scene: Scene, edits: Sequence[Edit]) -> bool:
    """False, and nothing is touched, if a later action has built on the change."""
    if await _built_on(scene, edits) or await _changed_since(scene, edits) or await _name_taken(scene, edits):
        return False
    rows = [edit.before for edit in edits if edit.before]
    added = [(edit.record.kind, edit.record.key) for edit in edits if not edit.before]
    async with database.transaction() as transaction:
        scene.work.records.write(transaction, rows, added)
        scene.journal.strike_out(transaction, scene.caller.request)
    return True


async def _built_on(scene: Scene, edits: Sequence[Edit]) -> bool:
    if not any(edit.record.journaled for edit in edits):
        return False
    request = scene.caller.request
    entry = await scene.journal.entry(request)
    later = [*await scene.journal.later(request, 2), *await scene.journal.later(-request, 1)]
    return entry is None or bool(entry.undone) or any(each.request != -request for each in later)


async def _changed_since(scene: Scene, edits: Sequence[Edit]) -> bool:
    """Bookkeeping and erasure change records without a journal entry."""
    for kind in {edit.record.kind for edit in edits}:
        left = {record.key: after and after.body for record, _, after in edits if record.kind == kind}
        now = {row.key: row.body for row in await scene.work.records.by_keys(kind, left)}
        if any(now.get(key) != body for key, body in left.items()):
            return True
    return False


async def _name_taken(scene: Scene, edits: Sequence[Edit]) -> bool:
    """Another sheet has since taken a name that the change set free."""
    keys = {edit.record.key for edit in edits}
    for name in (before.search for _, before, _ in edits if before and before.search):
        holders = await scene.work.records.sheets_named(name, scene.caller.user, everything=True, most=1)
        if any(row.search == name and row.key not in keys for row in holders):
            return True
    return False
