"""`/undo` and the Undo button."""

from collections.abc import Sequence

from bot.errors import RefusalError
from bot.play import visibility
from bot.play.replies import EVERY_CONTROL, REFUSED, UNDO, Button, Reply, private
from bot.play.scene import Scene
from bot.play.undo import planning, reversing
from bot.rules.cards import Card, Section, Tone
from bot.rules.fight.facts import only_asks
from bot.store.journal import JournalEntry
from bot.text import checksum
from bot.words.markup import person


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


async def undo_pressed(scene: Scene, request: str, agreed: str | None = None) -> Reply:
    """`agreed` stands for the later actions that a GM has been shown, and wants undone too."""
    entry = await scene.journal.entry(int(request))
    if entry is None or entry.undone:
        raise RefusalError("That has already been undone, or is too old.")
    origin = await scene.journal.entry(entry.part_of) if entry.part_of else None
    if not (origin and origin.user == scene.caller.user):
        _require_right_over(scene, entry.user)
    reply = await _undo(scene, entry, agreed)
    reply.retires = EVERY_CONTROL if scene.undoes else None
    if agreed and scene.undoes:
        reply.redraws = private(Card("Undone", lines=["That, and all that had built on it."]))
    return reply


def _require_right_over(scene: Scene, author: int | None) -> None:
    if author != scene.caller.user and not scene.rights.runs_fight:
        raise RefusalError("Only a GM can undo someone else's action.")


async def _undo(scene: Scene, entry: JournalEntry, agreed: str | None = None) -> Reply:
    plan = await planning.plan(scene, entry)
    action, others = plan.asked_for[0], await scene.journal.newest_first(plan.in_the_way)
    if others and not (agreed == _digest(others) and scene.rights.runs_fight):
        return _offer_or_refuse(scene, entry, others)
    going = await scene.journal.newest_first(plan.entries)
    own = action.user == scene.caller.user
    await reversing.reverse(scene, going, own=own and not others)
    if not await scene.work.unhurried(scene.work.edits):
        raise RefusalError("Nothing of that is left to undo: its fight, or one of its sheets, has gone.")
    scene.undoes = [action.request, *(each.request for each in going if each != action)]
    # That a private action took place stays secret, even when public ones go with it.
    deed = next((each for each in plan.asked_for if not only_asks(visibility.facts_of(each))), action)
    told = [each for each in (deed, *planning.actions_in(others)) if not each.private]
    first, *after_it = told or [deed]
    whose = "their own action" if first.user == scene.caller.user else f"an action by {person(first.user)}"
    lines = [
        f"{person(scene.caller.user)} took back {whose}" + (", and what built on it:" if after_it else "."),
        *map(visibility.public_summary, after_it),
    ]
    if not told:
        return Reply(
            Card("Undone", visibility.summary_for_caller(scene, deed), lines), "me", offers_undo=False
        )
    return Reply(Card("Undone", visibility.public_summary(first), lines), offers_undo=False)


def _offer_or_refuse(scene: Scene, entry: JournalEntry, others: Sequence[JournalEntry]) -> Reply:
    if not all(visibility.listed_for_caller(scene, each) for each in others):
        raise RefusalError(reversing.CHANGED_SINCE)
    actions = planning.actions_in(others)
    what = visibility.summary_for_caller(scene, actions[-1])
    if not scene.rights.runs_fight or len(actions) > planning.MOST_AT_ONCE:
        raise RefusalError(
            f"{person(actions[-1].user)} has since changed the same thing ({what}). Undo that first."
        )
    listing = [f"{person(each.user)}: {visibility.summary_for_caller(scene, each)}" for each in actions]
    label = f"Undo these {len(actions)} too" if actions[1:] else "Undo that too"
    advice = "The same thing has been changed since, so that can't be undone alone."
    card = Card(REFUSED, lines=[advice], sections=[Section("What has built on it", listing)], tone=Tone.BAD)
    return Reply(card, "me", [Button(label, UNDO.narrowed(entry.request, _digest(others)), "danger")])


def _digest(entries: Sequence[JournalEntry]) -> str:
    return checksum(repr([entry.request for entry in entries]))
