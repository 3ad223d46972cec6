"""Passing the turn, and the message that says whose it is."""

from collections.abc import Sequence

from bot.play import finding
from bot.play.combat import acting, namesakes, offers, tracker
from bot.play.combat.encounter import Encounter
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.facts import Fact, public
from bot.rules.facts.effects import EffectEnded
from bot.rules.facts.shared import Reached
from bot.rules.fight.facts import RoundOpened
from bot.rules.terms import number
from bot.text import shorten
from bot.words.markup import bold
from bot.words.telling import tell

_MOST_LISTED = 10
_NAME_IN_ORDER = 24


async def next_turn(scene: Scene, version: str | None = None) -> Reply:
    encounter = Encounter.here(scene) if version is None else Encounter.during(scene, version)
    if not any(map(scene.rights.controls, encounter.current)):
        begun = encounter.fight.round
        scene.rights.require_runner("end someone else's turn" if begun else "open the first round")
    due_before = encounter.combat.unseen_and_due()
    news = encounter.advance()
    already_told = () if any(isinstance(fact, RoundOpened) for fact in news) else due_before
    due = [encounter.character(key) for key in encounter.combat.unseen_and_due() if key not in already_told]
    if own := next(filter(scene.rights.controls, due), None):
        scene.announcements.append(acting.panel(encounter, own))
    return announcement(encounter, news)


async def end_turn(scene: Scene, version: str) -> Reply:
    """Unlike the tracker's Next, this button goes once it is used, with the rest of the turn's."""
    reply = await next_turn(scene, version)
    reply.retires = offers.ALL
    return reply


async def withdraw(scene: Scene, *characters: AnyCharacter) -> None:
    """Take characters out of the fight that they are in, if any. If the turn was theirs, it passes."""
    encounter = await Encounter.of(scene, characters[0])
    if encounter is None:
        return
    under_way = bool(encounter.fight.current) and encounter.fight is scene.fight
    encounter.leave(characters)
    if under_way and not encounter.fight.current:
        pass_if_anyone_can_act(encounter)


def pass_if_anyone_can_act(encounter: Encounter) -> None:
    if encounter.combat.anyone_can_act():
        encounter.scene.announcements.append(announcement(encounter, encounter.advance()))


def announcement(encounter: Encounter, news: Sequence[Fact] = ()) -> Reply:
    scene, current = encounter.scene, encounter.current
    seen = [character for character in current if not character.hidden]
    lines = [tracker.condition(encounter, each.id) for each in seen[:_MOST_LISTED]]
    if _foes_have_fallen(scene):
        lines.append("Every NPC in sight is down. The GM can finish with /init end.")
    if not current:
        return Reply(
            Card("Nobody is left to act", tracker.heading(encounter), lines, _reminders(encounter, news))
        )
    card = Card(_title(seen), tracker.heading(encounter), lines, _reminders(encounter, news))
    return Reply(
        card,
        controls=offers.in_public(scene, offers.first_up(scene, seen or current)),
        pings=list(dict.fromkeys(character.owner for character in current)),
        offers_undo=False,
    )


def _foes_have_fallen(scene: Scene) -> bool:
    """Hidden ones don't count, or the note's absence would give them away."""
    foes = [each for each in finding.combatants(scene) if each.npc and not each.hidden]
    return bool(foes) and all(finding.is_down(scene, each) for each in foes)


def _title(seen: list[AnyCharacter]) -> str:
    if not seen:
        return "The GM's turn"
    return f"Turn of {namesakes.together(seen)}" if seen[1:] else f"{seen[0].name}'s turn"


def _reminders(encounter: Encounter, news: Sequence[Fact]) -> list[Section]:
    bearers: dict[str, list[AnyCharacter]] = {}
    for fact in public(news):
        if isinstance(fact, EffectEnded) and fact.who:
            bearers.setdefault(fact.name, []).append(encounter.character(fact.who.id))
    sections = [Section("Worn off", [f"{name}: {namesakes.together(who)}" for name, who in bearers.items()])]
    sections += tell([fact for fact in news if isinstance(fact, Reached)]).sections
    if tracker.is_obstructed(encounter.scene):
        sections.append(Section("Order", tracker.order(encounter)))
    elif encounter.fight.declaring:
        sections.append(Section("Declared", _declared(encounter)[-_MOST_LISTED:]))
    elif any(isinstance(fact, RoundOpened) and fact.reordered for fact in news):
        sections.append(Section("Order", [_order_in_brief(encounter)]))
    return [*sections, tracker.waiting(encounter)]


def _declared(encounter: Encounter) -> list[str]:
    slowest_first = ((key, encounter.combatant(key).declared) for key in reversed(encounter.fight.order))
    return [
        f"{encounter.character(key).name}: “{action}”"
        for key, action in slowest_first
        if action and not encounter.character(key).hidden
    ]


def _order_in_brief(encounter: Encounter) -> str:
    places: list[str] = []
    for slot in encounter.combat.slots():
        seen = [each for combatant in slot if not (each := encounter.character(combatant.sheet)).hidden]
        if seen and len(places) == _MOST_LISTED:
            return " · ".join([*places, "…"])
        if seen:
            who = shorten(namesakes.together(seen), _NAME_IN_ORDER)
            places.append(f"{bold(number(slot[0].initiative))} {who}")
    return " · ".join(places)
