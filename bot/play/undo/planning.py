"""Which journal entries go when one is undone: the rest of its exchange, and whatever has built on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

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
    in_the_way: list[JournalEntry] = field(default_factory=list)
    """Later actions that must go too. The search stops once there are over `MOST_AT_ONCE`."""
    passes: list[JournalEntry] = field(default_factory=list)
    """The turns that passed by themselves after any of those, if play hasn't gone on from there."""

    @property
    def entries(self) -> list[JournalEntry]:
        return [*self.asked_for, *self.in_the_way, *self.passes]


async def plan(scene: Scene, entry: JournalEntry) -> Plan:
    planned = Plan(await _asked_for(scene, entry))
    unexamined = list(planned.asked_for)
    while unexamined and len(actions_in(planned.in_the_way)) <= MOST_AT_ONCE:
        while passed := await _last_pass(scene, planned):
            planned.passes.append(passed)
            unexamined.append(passed)
        found = await _built_on(scene, unexamined.pop(), planned)
        planned.in_the_way += found
        unexamined += found
    return planned


def actions_in(newest_first: Sequence[JournalEntry]) -> list[JournalEntry]:
    """One entry for each exchange, oldest first: its last, which tells how it ended."""
    told: dict[int, JournalEntry] = {}
    for entry in reversed(newest_first):
        if not (entry.automatic and entry.origin in told):
            told[entry.origin] = entry
    return list(told.values())


async def _asked_for(scene: Scene, entry: JournalEntry) -> list[JournalEntry]:
    """An attack and its answers are one action. Someone who only answered takes back only that."""
    entries = await _exchange(scene, entry)
    return (
        entries if entries and (entries[0].user == scene.caller.user or scene.rights.runs_fight) else [entry]
    )


async def _exchange(scene: Scene, entry: JournalEntry) -> list[JournalEntry]:
    return [each for each in await scene.journal.exchange(entry.origin) if not each.automatic]


async def _built_on(scene: Scene, earlier: JournalEntry, planned: Plan) -> list[JournalEntry]:
    """An answer brings its attack, unless that was made before the action that is being undone."""
    known, own = planned.entries, await scene.journal.changes(earlier.request)
    found: list[JournalEntry] = []
    for later in await scene.journal.later(earlier.request, 10 * MOST_AT_ONCE):
        if later not in (*known, *found) and _builds_on(
            own, later, await scene.journal.changes(later.request)
        ):
            whole = not later.automatic and abs(later.origin) >= abs(planned.asked_for[0].request)
            found += await _exchange(scene, later) if whole else [later]
    return [each for each in found if each not in known]


async def _last_pass(scene: Scene, planned: Plan) -> JournalEntry | None:
    going = [each.request for each in planned.entries]
    last = await scene.journal.last_seen(planned.asked_for[0].channel, going)
    return last if last and last.automatic and -last.request in going else None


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
