"""Taking back a change that nobody could be told of. Unlike an undo, it leaves no trace."""

from collections.abc import Sequence

from bot.play.scene import Scene
from bot.play.unit_of_work import Edit
from bot.store.database import Database
from bot.store.retraction import strike_out


async def retract(database: Database, scene: Scene, edits: Sequence[Edit]) -> bool:
    """False, and nothing is touched, if a later action has built on the change."""
    if not await _as_it_was_left(scene, edits):
        return False
    rows = [edit.before for edit in edits if edit.before]
    added = [(edit.record.kind, edit.record.key) for edit in edits if not edit.before]
    async with database.transaction() as transaction:
        await scene.work.records.write(transaction, rows, added)
        await strike_out(transaction, scene.caller.request)
    return True


async def _as_it_was_left(scene: Scene, edits: Sequence[Edit]) -> bool:
    records, request = scene.work.records, scene.caller.request
    if any(edit.record.journaled for edit in edits):
        entry = await scene.journal.entry(request)
        if entry is None or entry.undone or await scene.journal.overwriter(request):
            return False
    keys = {edit.record.key for edit in edits}
    for kind in {edit.record.kind for edit in edits}:
        now = {row.key: row.body for row in await records.by_keys(kind, keys)}
        if any(
            now.get(record.key) != (after and after.body) for record, _, after in edits if record.kind == kind
        ):
            return False
    for name in (before.search for _, before, _ in edits if before and before.search):
        holders = await records.sheets_named(name, scene.caller.user, everything=True, most=1)
        if any(row.search == name and row.key not in keys for row in holders):
            return False
    return True
