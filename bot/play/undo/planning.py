"""Which journal entries go when one is undone: the rest of its exchange, and whatever has built on it."""

from dataclasses import dataclass

from bot.play.records.characters import Character
from bot.play.records.fights import Combatant, Fight
from bot.play.scene import Scene
from bot.play.undo import merging
from bot.store.journal import Change, JournalEntry

MOST_AT_ONCE = 20


@dataclass
class Plan:
    asked_for: list[JournalEntry]
    """The first is the action itself."""
    in_the_way: list[JournalEntry]
    """Later actions that must go too. The search stops once there are over `MOST_AT_ONCE`."""


async def plan(scene: Scene, entry: JournalEntry) -> Plan:
    asked_for = await _exchange(scene, entry)
    chosen, unexamined = {each.request: each for each in asked_for}, list(asked_for)
    while unexamined and len(chosen) - len(asked_for) <= MOST_AT_ONCE:
        earlier = unexamined.pop()
        own = await scene.journal.changes(earlier.request)
        for later in await scene.journal.later(earlier.request, 10 * MOST_AT_ONCE):
            if later.request not in chosen and _builds_on(
                own, later, await scene.journal.changes(later.request)
            ):
                chosen[later.request] = later
                unexamined.append(later)
    return Plan(asked_for, list(chosen.values())[len(asked_for) :])


async def _exchange(scene: Scene, entry: JournalEntry) -> list[JournalEntry]:
    """An attack and its answers are one action. Someone who only answered takes back only that."""
    entries = await scene.journal.exchange(entry.part_of or entry.request)
    if not entries or not (entries[0].user == scene.caller.user or scene.rights.runs_fight):
        entries = [entry, *(each for each in entries if each.automatic and each.request == -entry.request)]
    # A turn that passed by itself comes back only if play hasn't gone on from there.
    last = await scene.journal.last_standing(entry.channel, None, secrets=False, automatic=True)
    return [each for each in entries if not each.automatic or each == last]


def _builds_on(own: list[Change], later: JournalEntry, theirs: list[Change]) -> bool:
    """A sheet counts as a whole, since its parts depend on each other. A fight counts by field."""
    by_record = {(change.kind, change.key): change for change in theirs}
    only_time_passed = later.passes_turn and all(change.kind != Fight.kind for change in own)
    for change in own:
        other = by_record.get((change.kind, change.key))
        # One who has left the fight has no turn to get back.
        if other and not (other.kind == Combatant.kind and other.after is None):
            clashes = merging.clash(change, other)
            if only_time_passed:
                if clashes and change.kind == Character.kind:
                    return True
            elif clashes or change.kind not in (Fight.kind, Combatant.kind):
                return True
    return False
