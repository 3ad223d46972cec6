"""What has been done in a channel, from the journal."""

from bot.play import visibility
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.store.journal import JournalEntry
from bot.words.markup import moment, person, struck

MOST = 50
_SEARCHED = 500


async def recent(scene: Scene, count: int) -> Reply:
    scene.require_server()
    entries = await scene.journal.recent(scene.caller.channel, _SEARCHED)
    shown = [entry for entry in entries if visibility.listed_for_caller(scene, entry)][:count]
    lines = [_line(scene, entry) for entry in reversed(shown)]
    return private(Card("History", "The latest last", lines or ["Nothing has been changed here yet."]))


def _line(scene: Scene, entry: JournalEntry) -> str:
    summary = visibility.summary_for_caller(scene, entry)
    what = f"{struck(summary)} (undone)" if entry.undone else summary
    return f"{moment(entry.at)} {person(entry.user)} {what}"
