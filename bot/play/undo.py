"""Taking an action back, from the journal's before and after."""

from bot.errors import RefusalError
from bot.play import moves, visibility
from bot.play.characters import sheets
from bot.play.combat import turns
from bot.play.combat.encounter import Encounter
from bot.play.records import JOURNALED
from bot.play.records.base import Record
from bot.play.records.characters import Character
from bot.play.records.contests import Contest
from bot.play.records.fights import Fight
from bot.play.records.servers import Homebrew, Settings
from bot.play.records.waiting import Prompt
from bot.play.replies import Call, Reply
from bot.play.rolling import contest_cards
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.markup import person
from bot.store.journal import Change, Entry

Reversal = tuple[Record | None, Record | None]
"""A record as it is now, and as it was."""


async def undo_last(scene: Scene, whose: int | None) -> Reply:
    """A GM's default is the channel's last action; anyone else's is their own."""
    scene.require_server()
    if whose is None and not scene.rights.gm:
        whose = scene.caller.user
    entry = await scene.journal.last_standing(scene.caller.channel, whose)
    if entry is None:
        raise RefusalError("There is nothing to undo in this channel.")
    return await _undo(scene, entry)


async def undo_pressed(scene: Scene, request: str) -> Reply:
    entry = await scene.journal.entry(int(request))
    if entry is None or entry.undone:
        raise RefusalError("That has already been undone, or is too old.")
    reply = await _undo(scene, entry)
    reply.retires = Call("")
    return reply


async def _undo(scene: Scene, entry: Entry) -> Reply:
    own = entry.user == scene.caller.user
    if not (own or scene.rights.runs_fight):
        raise RefusalError("Only a GM can undo someone else's action.")
    if later := await scene.journal.overwriter(entry.request):
        what = visibility.summary_for_caller(scene, later)
        raise RefusalError(
            f"{person(later.user)} has since changed the same thing ({what}). Undo that first."
        )
    changes = await scene.journal.changes(entry.request)
    for kind in {change.kind for change in changes}:
        await scene.work.fetch(JOURNALED[kind], [change.key for change in changes if change.kind == kind])
    reversals = [_reversal(scene, change) for change in changes]
    if not (own or all(_within_authority(scene, *reversal) for reversal in reversals)):
        raise RefusalError("That action changed something that you are not the GM of.")
    for now, was in reversals:
        _restore(scene, now, was)
    for now, was in reversals:
        await _follow_up(scene, now, was)
    scene.undoes = entry.request
    whose = "their own action" if own else f"an action by {person(entry.user)}"
    lines = [f"{person(scene.caller.user)} took back {whose}."]
    return Reply(Card("Undone", visibility.public_summary(entry), lines), offers_undo=False)


def _reversal(scene: Scene, change: Change) -> Reversal:
    type_ = JOURNALED[change.kind]
    now = scene.work.peek(type_, change.key)
    was, left = (
        scene.work.decode(type_, body, change.game) if body else None
        for body in (change.before, change.after)
    )
    if left:
        # An undo since then may have raised its version, which is no change.
        left.restored(now, getattr(now, "version", 0))
    if now != left:
        raise RefusalError("What that action wrote has since been erased or replaced, so it can't be undone.")
    return now, was


def _within_authority(scene: Scene, now: Record | None, was: Record | None) -> bool:
    rights, record = scene.rights, now or was
    if isinstance(record, Settings | Homebrew):
        return rights.server_gm
    if not isinstance(record, Character) or rights.governs(record):
        return True
    if isinstance(now, Character) and isinstance(was, Character):
        only_play = now.sheet.model_copy(update={"state": was.sheet.state}) == was.sheet
        return only_play and rights.referees(now)
    return False


def _restore(scene: Scene, now: Record | None, was: Record | None) -> None:
    if was is not None:
        was.restored(now, scene.caller.request)
        scene.work.put(was)
    elif now is not None:
        scene.work.delete(now)


async def _follow_up(scene: Scene, now: Record | None, was: Record | None) -> None:
    """Check that a restored name is still free, and offer again the buttons whose version rose."""
    if isinstance(was, Character) and not (isinstance(now, Character) and now.name == was.name):
        await sheets.require_free_name(scene, was.name, was)
    elif isinstance(was, Prompt) and (asked := await scene.work.get(Character, was.asked)):
        scene.announcements.append(moves.ask(scene, was, asked))
    elif isinstance(was, Contest):
        scene.announcements.append(contest_cards.shown(was))
    elif (
        isinstance(was, Fight) and was is scene.fight and was.current and was.version == scene.caller.request
    ):
        scene.announcements.append(turns.announcement(Encounter(scene, was)))
