"""Passing the turn, and the message that says whose it is."""

from collections.abc import Sequence

from bot.play import finding, questions
from bot.play.combat import namesakes, offers, panels, runs, tracker, turn_buttons
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter
from bot.play.replies import TURN_CONTROLS, Button, Call, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.facts import Fact, public
from bot.rules.facts.effects import EffectEnded
from bot.rules.facts.shared import Reached
from bot.rules.fight.facts import RoundOpened
from bot.rules.switches import AUTO_PASS
from bot.rules.terms import number
from bot.text import shorten
from bot.words.markup import bold
from bot.words.telling import tell

END_FIGHT = "end-fight"
_MOST_LISTED = 10
_NAME_IN_ORDER = 24


async def next_turn(scene: Scene, version: str | None = None) -> Reply:
    battle = Battle.here(scene) if version is None else Battle.during(scene, version)
    if not any(map(scene.rights.controls, battle.current)):
        begun = battle.fight.round
        scene.rights.require_runner("end someone else's turn" if begun else "open the first round")
    return _pass(battle)


def conclude(scene: Scene, reply: Reply, involved: Sequence[AnyCharacter]) -> None:
    """After a move or an answer: offer to end a fight that is won, or let a finished turn pass by itself."""
    if scene.fight is None or not scene.fight.round:
        return
    battle = Battle(scene, scene.fight)
    fell = any(scene.rights.fights_here(each) and finding.is_down(scene, each) for each in involved)
    if fell and battle.combat.a_side_has_fallen():
        reply.controls.append(_end_fight(battle))
    elif scene.by_button and scene.house(battle.fight.game)[AUTO_PASS] and _is_finished(battle):
        scene.sequel = lambda following: _pass(Battle.here(following))


def _is_finished(battle: Battle) -> bool:
    scene, fight = battle.scene, battle.fight
    waits = any(
        not each.lapses and each.version >= fight.version for each in questions.waiting(scene, fight.channel)
    )
    standing = (each for each in battle.current if not battle.combat.is_down(each.id))
    spent = not any(offers.has_an_action(scene, each) for each in standing)
    return spent and not waits and battle.combat.anyone_can_act()


def _end_fight(battle: Battle) -> Button:
    return Button("End fight", Call(END_FIGHT, (battle.fight.id,)), "danger")


def _pass(battle: Battle) -> Reply:
    battle.scene.passes_turn = True
    due_before = battle.combat.unseen_and_due()
    news = battle.advance()
    _remind_of_unseen(battle, due_before, news)
    return _hand_over(battle, news)


def _remind_of_unseen(battle: Battle, due_before: Sequence[str], news: Sequence[Fact]) -> None:
    scene = battle.scene
    already_told = () if any(isinstance(fact, RoundOpened) for fact in news) else due_before
    due = [battle.character(key) for key in battle.combat.unseen_and_due() if key not in already_told]
    if own := next(filter(scene.rights.controls, due), None):
        scene.announcements.append(panels.panel(battle, own))


def _hand_over(battle: Battle, news: Sequence[Fact]) -> Reply:
    """Announce the turn that has just come, unless NPCs will play it themselves."""
    if not runs.is_due(battle):
        return announcement(battle, news)
    lead = runs.prelude(Reply(Card(_title(battle.current), tracker.heading(battle))))
    if battle.scene.automatic:
        return _run(battle, lead, news)
    battle.scene.sequel = lambda following: _run(Battle.here(following), lead, news)
    return lead


def go_on(battle: Battle, reply: Reply, told: Sequence[Fact] = (), origin: int | None = None) -> Reply:
    """Have automatic NPCs play next, if it is their turn. A run that has `told` steps goes on in its card."""
    if battle.scene.sequel or not runs.is_due(battle):
        return reply
    lead = runs.prelude(reply) if told else reply
    battle.scene.sequel = lambda following: _run(Battle.here(following), lead, (), told, origin)
    return lead


def _run(
    battle: Battle,
    lead: Reply,
    news: Sequence[Fact],
    told: Sequence[Fact] = (),
    origin: int | None = None,
) -> Reply:
    scene, running = battle.scene, runs.Running(battle)
    due_before = battle.combat.unseen_and_due()
    running.hear(news)
    opened_before = len(running.rounds)
    running.play()
    scene.passes_turn = not running.steps
    if not (running.steps or told):
        scene.part_of = origin or scene.part_of
        reply = announcement(battle, running.rounds)
    else:
        reply = running.reply(told, origin or -scene.caller.request)
        if battle.combat.a_side_has_fallen():
            reply.controls.append(_end_fight(battle))
        elif not running.waits:
            scene.announcements.append(announcement(battle, running.rounds))
    _remind_of_unseen(battle, due_before, running.rounds[opened_before:])
    if isinstance(lead, runs.Prelude):
        reply.controls += lead.controls
        reply.retires, reply.continues = lead.retires, lead.continues if scene.facts else None
    return reply


async def end_turn(scene: Scene, version: str) -> Reply:
    """Unlike the tracker's Next, this button goes once it is used, with the rest of the turn's."""
    reply = await next_turn(scene, version)
    reply.retires = TURN_CONTROLS
    return reply


async def withdraw(scene: Scene, *characters: AnyCharacter) -> None:
    """Take characters out of the fight that they are in, if any. If the turn was theirs, it passes."""
    battle = await Battle.of(scene, characters[0])
    if battle is None:
        return
    under_way = bool(battle.fight.current) and battle.fight is scene.fight
    battle.leave(characters)
    if under_way and not battle.fight.current:
        pass_if_anyone_can_act(battle)


def pass_if_anyone_can_act(battle: Battle) -> None:
    if battle.combat.anyone_can_act():
        battle.scene.announcements.append(_hand_over(battle, battle.advance()))


def announcement(battle: Battle, news: Sequence[Fact] = ()) -> Reply:
    scene, current = battle.scene, battle.current
    acted = [fact for fact in public(news) if isinstance(fact, Reached)]
    # On a card of its own, since the turn's will be replaced by what is done in it.
    preface = Card("Lasting effects", tracker.heading(battle), [], tell(acted).sections) if acted else None
    seen = [character for character in current if not character.hidden]
    lines = [tracker.condition(battle, each.id) for each in seen[:_MOST_LISTED]]
    ending = [_end_fight(battle)] if battle.combat.a_side_has_fallen() else []
    lines += ["One side is down. End fight is the GM's to press."] * len(ending)
    if not current:
        lines.append("Next, on the tracker, goes on from here.")
        card = Card("Nobody can act", tracker.heading(battle), lines, _reminders(battle, news))
        return Reply(card, controls=[*ending], preface=preface, offers_undo=False)
    card = Card(_title(seen), tracker.heading(battle), lines, _reminders(battle, news))
    return Reply(
        card,
        controls=[*turn_buttons.in_public(scene, offers.first_up(scene, seen or current)), *ending],
        pings=list(dict.fromkeys(character.owner for character in current)),
        preface=preface,
        offers_undo=False,
    )


def _title(seen: list[AnyCharacter]) -> str:
    if not seen:
        return "The GM's turn"
    return f"Turn of {namesakes.together(seen)}" if seen[1:] else f"{seen[0].name}'s turn"


def _reminders(battle: Battle, news: Sequence[Fact]) -> list[Section]:
    bearers: dict[str, list[AnyCharacter]] = {}
    for fact in public(news):
        if isinstance(fact, EffectEnded) and fact.who:
            bearers.setdefault(fact.name, []).append(battle.character(fact.who.id))
    sections = [Section("Worn off", [f"{name}: {namesakes.together(who)}" for name, who in bearers.items()])]
    if tracker.is_obstructed(battle.scene):
        sections.append(Section("Order", tracker.order(battle)))
    elif battle.fight.declaring:
        sections.append(Section("Declared", _declared(battle)[-_MOST_LISTED:]))
    elif any(isinstance(fact, RoundOpened) and fact.reordered for fact in news):
        sections.append(Section("Order", [_order_in_brief(battle)]))
    return [*sections, tracker.waiting(battle)]


def _declared(battle: Battle) -> list[str]:
    slowest_first = ((key, battle.combatant(key).declared) for key in reversed(battle.fight.order))
    return [
        f"{battle.character(key).name}: “{action}”"
        for key, action in slowest_first
        if action and not battle.character(key).hidden
    ]


def _order_in_brief(battle: Battle) -> str:
    places: list[str] = []
    for slot in battle.combat.slots():
        seen = [each for combatant in slot if not (each := battle.character(combatant.sheet)).hidden]
        if seen and len(places) == _MOST_LISTED:
            return " · ".join([*places, "…"])
        if seen:
            who = shorten(namesakes.together(seen), _NAME_IN_ORDER)
            places.append(f"{bold(number(slot[0].initiative))} {who}")
    return " · ".join(places)
