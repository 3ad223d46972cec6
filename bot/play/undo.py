"""Taking an action back, from the journal's before and after."""

from operator import attrgetter

from bot.errors import RefusalError
from bot.play import questions, visibility
from bot.play.characters import sheets
from bot.play.combat import turns
from bot.play.combat.encounter import Encounter
from bot.play.records import JOURNALED
from bot.play.records.base import Record
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.contests import Contest
from bot.play.records.fights import Combatant, Fight
from bot.play.records.servers import Homebrew, Settings
from bot.play.records.waiting import Prompt
from bot.play.replies import Call, Reply
from bot.play.rolling import contest_cards
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.store.journal import Change, JournalEntry
from bot.words.markup import person

Versioned = Fight | Prompt | Contest
"""The records whose buttons carry a version."""
Reversal = tuple[Record | None, Record | None]
"""A record as it is now, and as it was."""

_EVERY_BUTTON = Call("")
_CHANGED_SINCE = "What that action wrote has since been changed, erased or replaced, so it can't be undone."
"""Also said of another's private action, which this doesn't give away."""


async def undo_last(scene: Scene, whose: int | None) -> Reply:
    """A GM's default is the channel's last action; anyone else's is their own."""
    scene.require_server()
    if whose is None and not scene.rights.gm:
        whose = scene.caller.user
    _require_right_over(scene, whose)
    secrets = scene.rights.gm or whose == scene.caller.user
    entry = await scene.journal.last_standing(scene.caller.channel, whose, secrets=secrets)
    if entry is None:
        raise RefusalError("There is nothing to undo in this channel.")
    return await _undo(scene, entry)


async def undo_pressed(scene: Scene, request: str) -> Reply:
    entry = await scene.journal.entry(int(request))
    if entry is None or entry.undone:
        raise RefusalError("That has already been undone, or is too old.")
    _require_right_over(scene, entry.user)
    reply = await _undo(scene, entry)
    reply.retires = _EVERY_BUTTON
    return reply


def _require_right_over(scene: Scene, author: int | None) -> None:
    if author != scene.caller.user and not scene.rights.runs_fight:
        raise RefusalError("Only a GM can undo someone else's action.")


async def _undo(scene: Scene, entry: JournalEntry) -> Reply:
    own = entry.user == scene.caller.user
    if later := await scene.journal.overwriter(entry.request):
        if not visibility.listed_for_caller(scene, later):
            raise RefusalError(_CHANGED_SINCE)
        what = visibility.summary_for_caller(scene, later)
        raise RefusalError(
            f"{person(later.user)} has since changed the same thing ({what}). Undo that first."
        )
    reversals = await _reversals(scene, entry)
    if not (own or all(_within_authority(scene, *reversal) for reversal in reversals)):
        raise RefusalError("That action changed something that you are not the GM of.")
    for now, was in reversals:
        _restore(scene, now, was)
    # Only once all is back can any of it be checked against the rest.
    for now, was in reversals:
        await _follow_up(scene, now, was)
    if not scene.work.edits():
        raise RefusalError("That question can't be asked again: its fight, or one of its sheets, has gone.")
    scene.undoes = entry.request
    whose = "their own action" if own else f"an action by {person(entry.user)}"
    lines = [f"{person(scene.caller.user)} took back {whose}."]
    if entry.private:
        what = visibility.summary_for_caller(scene, entry)
        return Reply(Card("Undone", what, lines), "me", offers_undo=False)
    return Reply(Card("Undone", visibility.public_summary(entry), lines), offers_undo=False)


async def _reversals(scene: Scene, entry: JournalEntry) -> list[Reversal]:
    changes = await scene.journal.changes(entry.request)
    if not changes:
        raise RefusalError(_CHANGED_SINCE)
    for kind in {change.kind for change in changes}:
        await scene.work.fetch(JOURNALED[kind], [change.key for change in changes if change.kind == kind])
    return [_reversal(scene, change) for change in changes]


def _reversal(scene: Scene, change: Change) -> Reversal:
    type_ = JOURNALED[change.kind]
    now = scene.work.peek(type_, change.key)
    was, left = (
        scene.work.decode(type_, body, change.game) if body else None
        for body in (change.before, change.after)
    )
    if isinstance(now, Versioned) and isinstance(left, Versioned):
        # An undo since then may have raised its version, which is no change.
        left.version = now.version
    if now != left:
        raise RefusalError(_CHANGED_SINCE)
    return now, was


def _within_authority(scene: Scene, now: Record | None, was: Record | None) -> bool:
    """Whether the caller, a GM or the fight's starter, may reverse what someone else did to a record."""
    rights = scene.rights
    match now or was:
        case Settings() | Homebrew():
            return rights.server_gm
        case Character():
            states = [each for each in (now, was) if isinstance(each, Character)]
            if any(map(rights.governs, states)):
                return True
            return any(map(rights.referees, states)) and _only_play_differs(now, was)
        case Fight(channel=channel) | Combatant(channel=channel) | Prompt(fight=channel):
            return rights.gm or channel == scene.caller.channel
        case _:
            return rights.gm


def _only_play_differs(now: Record | None, was: Record | None) -> bool:
    """Wounds, effects and a place in the fight are a referee's business. The rest of a sheet is not."""
    if not (isinstance(now, Character) and isinstance(was, Character)):
        return False
    same_sheet = (
        now.sheet.model_copy(update={"state": was.sheet.state, "effects": was.sheet.effects}) == was.sheet
    )
    # Joining a fight also joins its party.
    same_parties = now.parties == was.parties or now.fight != was.fight
    standing = attrgetter("owner", "given_by", "approved", "log")
    return same_sheet and same_parties and standing(now) == standing(was)


def _restore(scene: Scene, now: Record | None, was: Record | None) -> None:
    if was is not None:
        was.restored(now, scene.caller.request)
        scene.work.put(was)
    elif now is not None:
        scene.work.delete(now)


async def _follow_up(scene: Scene, now: Record | None, was: Record | None) -> None:
    """Check that what came back still has a place, and offer again the buttons whose version rose."""
    match was:
        case Character():
            await _require_place(scene, was, now if isinstance(now, Character) else None)
        case Prompt():
            await _ask_again(scene, was)
        case Contest():
            scene.announcements.append(contest_cards.shown(was))
        case Fight() if was is scene.fight and was.current and was.version == scene.caller.request:
            scene.announcements.append(turns.announcement(Encounter(scene, was)))


async def _require_place(scene: Scene, character: AnyCharacter, replacing: AnyCharacter | None) -> None:
    if (replacing is None or replacing.holder != character.holder) and not character.temporary:
        await sheets.require_room(scene, character.holder, new=replacing is None)
    if replacing is None or replacing.name != character.name:
        await sheets.require_free_name(scene, character.name, character)


async def _ask_again(scene: Scene, prompt: Prompt) -> None:
    """Had it still been waiting, the end of its fight or of one of its sheets would have called it off."""
    keys = [key for key in (prompt.asked, prompt.other) if key]
    sides = [side for key in keys if (side := await scene.work.get(Character, key))]
    fight_over = prompt.fight is not None and all(side.fight != prompt.fight for side in sides)
    if fight_over or len(sides) < len(keys):
        scene.work.delete(prompt)
    else:
        scene.announcements.append(questions.ask(scene, prompt, sides[0]))
