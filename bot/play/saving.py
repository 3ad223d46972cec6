"""Writing what an action changed, and its journal entry, in one transaction."""

from bot.play import visibility
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.play.unit_of_work import Edit
from bot.store.database import Database
from bot.store.journal import Change, JournalEntry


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
            await scene.journal.write(transaction, entry, changes)
        await scene.work.records.write(transaction, rows, deleted)
        if scene.sweep:
            await scene.sweep(transaction)
    if scene.sweep:
        await database.scrub()


def _change(edit: Edit) -> Change:
    record, before, after = edit
    game = next(row.game for row in (before, after) if row)
    return Change(
        record.kind, record.key, game, before.body if before else None, after.body if after else None
    )
