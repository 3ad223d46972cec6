"""Putting records back as they were before a journal entry."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from bot import limits
from bot.errors import RefusalError
from bot.play import downtime, finding, questions, quotas, visibility
from bot.play.characters import sheets
from bot.play.combat import turns
from bot.play.combat.battle import Battle
from bot.play.records import JOURNALED
from bot.play.records.base import Record
from bot.play.records.campaigns import Note, PartyPurse
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.contests import Contest
from bot.play.records.downtime import UnpaidDays
from bot.play.records.fights import Combatant, Fight
from bot.play.records.orders import Order
from bot.play.records.servers import Homebrew, Settings
from bot.play.records.spoils import Pile, Spoils
from bot.play.records.waiting import Prompt
from bot.play.rolling import contest_cards
from bot.play.scene import Scene
from bot.play.things import buying, loot, piles
from bot.play.undo import merging
from bot.rules.ground import Terrain
from bot.store.journal import Change, JournalEntry
from bot.text import fold

Versioned = Fight | Prompt | Contest
"""The records whose buttons carry a version."""
Reversal = tuple[Record | None, Record | None]
"""A record as it is now, and as it was."""

CHANGED_SINCE = "What that action wrote has since been changed, erased or replaced, so it can't be undone."
"""Also said of another's private action, which this doesn't give away."""


async def reverse(scene: Scene, entries: Sequence[JournalEntry], *, own: bool) -> None:
    """Newest first. Unless the first of them was the caller's `own`, each must be within their authority."""
    overall: dict[tuple[str, str], Reversal] = {}
    for entry in entries:
        for now, was in await _reversals(scene, entry):
            if (now or was) and not (own or _within_authority(scene, now, was)):
                raise RefusalError("That action changed something that you are not the GM of.")
            _restore(scene, now, was)
            if record := now or was:
                at = (record.kind, record.key)
                overall[at] = (overall[at][0] if at in overall else now, was)
    # Only once all is back can any of it be checked against the rest.
    await quotas.require_room(
        scene, Note, sum(_note_size(was) - _note_size(now) for now, was in overall.values())
    )
    for now, was in overall.values():
        await _follow_up(scene, now, was)
    fight = scene.fight
    if fight:
        _require_nobody_in_a_wall(scene, fight, overall)
        scene.combat(fight).deploy()
    if fight and fight.current and (fight.version == scene.caller.request or _acted(fight, overall)):
        scene.announcements.append(turns.announcement(Battle(scene, fight)))


def _require_nobody_in_a_wall(scene: Scene, fight: Fight, overall: dict[tuple[str, str], Reversal]) -> None:
    """Its hex may have been walled up since, or it may stand where a wall comes back."""
    if (ground := fight.ground) is None:
        return
    now, _ = overall.get((Fight.kind, fight.key), (fight, None))
    repainted = isinstance(now, Fight) and now.ground != ground
    for each in finding.combatants(scene):
        touched = repainted or (Combatant.kind, each.id) in overall
        spot = scene.figure(each).spot if touched and visibility.exists_for_caller(scene, each) else None
        if spot and spot.hex in ground and ground[spot.hex] == Terrain.WALL:
            raise RefusalError(f"That would leave {each.name} in a wall, at {spot.hex}. See /map terrain.")


def _note_size(record: Record | None) -> int:
    return len(record.text.encode()) if isinstance(record, Note) else 0


def _acted(fight: Fight, reversed_: Collection[tuple[str, str]]) -> bool:
    """One whose turn it is has an action back, and needs its buttons again."""
    return any((Combatant.kind, key) in reversed_ for key in fight.current)


async def _reversals(scene: Scene, entry: JournalEntry) -> list[Reversal]:
    changes = await scene.journal.changes(entry.request)
    if not changes:
        raise RefusalError(CHANGED_SINCE)
    for kind in {change.kind for change in changes}:
        await scene.work.fetch(JOURNALED[kind], [change.key for change in changes if change.kind == kind])
    return await scene.work.unhurried(lambda: [_reversal(scene, change) for change in changes])


def _reversal(scene: Scene, change: Change) -> Reversal:
    type_ = JOURNALED[change.kind]
    now = scene.work.peek(type_, change.key)
    was, left = (
        scene.work.decode(type_, body, change.game) if body else None
        for body in (change.before, change.after)
    )
    if now and was == left:
        scene.work.touch(now)
    if isinstance(now, Versioned) and isinstance(left, Versioned):
        # An undo since then may have raised its version, which is no change.
        left.version = now.version
    if now == was != left and (type_ in (PartyPurse, Pile, Spoils) or isinstance(now, Character)):
        # An erased action has moved the goods on. Giving them back as well would double them.
        raise RefusalError(CHANGED_SINCE)
    if now in (left, was):
        return now, was
    if now is None and type_ is Combatant:
        return None, None
    if now is None or was is None or left is None:
        raise RefusalError(CHANGED_SINCE)
    try:
        merged = merging.reversed_in(now.body(), change, later_wins=isinstance(now, Combatant))
    except merging.ClashError:
        raise RefusalError(CHANGED_SINCE) from None
    return now, scene.work.decode(type_, merged, change.game)


def _within_authority(scene: Scene, now: Record | None, was: Record | None) -> bool:
    """Whether the caller, a GM or the fight's starter, may reverse what someone else did to a record."""
    rights = scene.rights
    match now or was:
        case Settings() | Homebrew():
            return rights.server_gm
        case Note(campaign=campaign) | PartyPurse(campaign=campaign):
            return rights.server_gm or (rights.gm and campaign == scene.caller.campaign)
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
    """Wounds, effects, things and a place in the fight are a referee's business. The rest is not."""
    if not (isinstance(now, Character) and isinstance(was, Character)):
        return False
    play = {field: getattr(was.sheet, field) for field in ("state", "effects", "mending", "things")}
    same_sheet = now.sheet.model_copy(update=play) == was.sheet
    # Joining a fight also joins its party.
    same_parties = now.parties == was.parties or now.fight != was.fight
    standing = attrgetter("owner", "given_by", "approved", "log", "portrait")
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
        case UnpaidDays() if now is None:
            scene.announcements.append(downtime.offer_again(was))
        case Contest():
            scene.announcements.append(contest_cards.shown(was))
        case Pile():
            scene.announcements.append(piles.shown(scene, was))
        case None if isinstance(now, Pile) and now.fallen:
            scene.announcements.append(loot.asking(now.fight, "The fallen have their belongings back."))
        case Order() if buyer := await scene.work.get(Character, was.buyer):
            scene.announcements.append(buying.asking(scene, buyer, was))
        case Fight() if not set(was.current) <= set(was.order):
            raise RefusalError("That would take out the one whose turn it is. Use /init remove instead.")
        case Fight() if was is scene.fight and isinstance(now, Fight) and len(was.order) > len(now.order):
            _reseat(scene, was)


def _reseat(scene: Scene, fight: Fight) -> None:
    """Someone is back in a fight that others may have joined meanwhile."""
    names = [fold(each.name) for each in finding.combatants(scene)]
    if len(names) > limits.COMBATANTS or len(set(names)) < len(names):
        raise RefusalError(CHANGED_SINCE)
    scene.combat(fight).sort()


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
        await _ask_the_others_again(scene, prompt)


async def _ask_the_others_again(scene: Scene, prompt: Prompt) -> None:
    """The card that is marked undone also held the buttons of the other targets."""
    changes = await scene.journal.changes(prompt.origin) if prompt.origin and prompt.shares_card else []
    for key in (each.key for each in changes if each.kind == Prompt.kind and each.key != prompt.key):
        other = await scene.work.get(Prompt, key)
        untouched = other and other.shares_card and not other.lapses and other.version != scene.caller.request
        if other and untouched and (asked := await scene.work.get(Character, other.asked)):
            scene.announcements.append(questions.ask(scene, other, asked))
