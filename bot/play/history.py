"""What has been done in a channel, from the journal."""

from bot.play import visibility
from bot.play.paging import page_buttons
from bot.play.replies import Call, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.store.journal import JournalEntry
from bot.words.markup import moment, person, struck

MOST = 50
PAGE = "history"


async def recent(scene: Scene, count: int, page: int = 0) -> Reply:
    scene.require_server()
    caller = scene.caller
    entries = await scene.journal.recent(
        caller.channel, caller.user, secrets=scene.rights.gm, most=count + 1, skipping=page * count
    )
    lines = [await _line(scene, entry) for entry in reversed(entries[:count])]
    nothing = "Nothing older is kept." if page else "Nothing has been changed here yet."
    card = Card("History", f"Page {page + 1}" if page else "", lines or [nothing])
    return Reply(card, "me", [*page_buttons(Call(PAGE, (count,)), page, more=len(entries) > count)])


async def turn_page(scene: Scene, count: str, page: str) -> Reply:
    reply = await recent(scene, int(count), int(page))
    reply.in_place = True
    return reply


async def _line(scene: Scene, entry: JournalEntry) -> str:
    what = visibility.summary_for_caller(scene, entry)
    if entry.undone:
        undo = await scene.journal.entry(entry.undone)
        by = f" by {person(undo.user)}" if undo and undo.user != entry.user else ""
        what = f"{struck(what)} (undone{by})"
    return f"{moment(entry.at)} · {person(entry.user)} · {what}"
