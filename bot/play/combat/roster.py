"""Who takes part in a fight: joining, hiding, changing sides, fixing an initiative and leaving."""

from bot.errors import RefusalError
from bot.play import enrolment, finding
from bot.play.combat import arrivals, namesakes, sides, turns
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter, Character
from bot.play.replies import Button, Call, Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.terms import number, total
from bot.text import fold, listed
from bot.words.markup import channel
from bot.words.sums import arithmetic

BRING = "bring"
_RUNNERS_RIGHT = "set an initiative or a side, or hide a combatant"
_MOST_OFFERED = 4


async def join(scene: Scene, character: str | None, initiative: int | None, hidden: bool) -> Reply:
    battle = Battle.here(scene)
    joiner = await finding.own(scene, character, battle.fight.game, on_stage=True)
    return await _join(battle, joiner, initiative, hidden)


async def _join(battle: Battle, joiner: AnyCharacter, initiative: int | None, hidden: bool) -> Reply:
    scene = battle.scene
    if joiner.fight is not None:
        where = "this fight" if scene.rights.fights_here(joiner) else f"the fight in {channel(joiner.fight)}"
        raise RefusalError(f"{joiner.name} is already in {where}. To leave it, use /init remove.")
    if initiative is not None or hidden:
        scene.rights.require_runner(_RUNNERS_RIGHT)
    arrivals.require_room(battle, 1)
    namesakes.make_way(scene, [joiner.name])
    if any(fold(each.name) == fold(joiner.name) for each in finding.combatants(scene)):
        raise RefusalError(f"This fight already has a {joiner.name}. Rename one with /sheet rename.")
    _hide(joiner, hidden)
    enrolment.enlist(scene, joiner)
    joiner.side = next((each.side for each in finding.combatants(scene) if each.id == joiner.master), "")
    terms = battle.enter([joiner], initiative)
    battle.combat.sort()
    lines = [arithmetic("Initiative", terms)] if initiative is None else []
    card = Card(f"Initiative {number(total(terms))}", f"{scene.figure(joiner)} joins the fight", lines)
    waiting = [each for each in await finding.companions(scene, joiner) if each.fight is None]
    return Reply(
        card,
        controls=[
            Button(f"Bring {each.name}", Call(BRING, (battle.fight.id, each.id)))
            for each in waiting[:_MOST_OFFERED]
        ],
    )


async def bring_pressed(scene: Scene, fight: str, key: str) -> Reply:
    battle = Battle.still_on(scene, fight)
    companion = await scene.work.get(Character, key)
    if companion is None:
        raise RefusalError("That sheet has been deleted.")
    scene.rights.require_control(companion)
    scene.named.append(companion)
    reply = await _join(battle, companion, None, False)
    reply.retires = Call(BRING, (fight, key))
    return reply


async def join_pressed(scene: Scene, fight: str) -> Reply:
    battle = Battle.still_on(scene, fight)
    if (await finding.own(scene, None, battle.fight.game)).npc:
        # A stray tap must not bring a GM's villain on stage.
        raise RefusalError("Join is for player characters. Name an NPC in /init join, or use /init add.")
    return await join(scene, None, None, False)


async def change(
    scene: Scene,
    character: str | None,
    initiative: int | None,
    hidden: bool | None,
    reroll: bool,
    side: str | None,
) -> Reply:
    battle = Battle.here(scene)
    scene.rights.require_runner(_RUNNERS_RIGHT)
    if initiative is None and hidden is None and not (reroll or side):
        raise RefusalError(
            "Give an initiative to fix, reroll to roll it afresh, hidden to hide or reveal, or a side."
        )
    if initiative is not None and reroll:
        raise RefusalError("Give an initiative or reroll, not both.")
    subjects = await namesakes.fighting(scene, character, battle.fight.game)
    changes, lines = [], []
    if hidden is not None:
        comes_on_stage = not hidden and any(each.hidden for each in subjects if each in battle.current)
        lines += _hide_or_reveal(battle, subjects, hidden)
        changes.append("hidden" if hidden else "revealed")
        if comes_on_stage:
            scene.announcements.append(turns.announcement(battle))
        elif hidden and battle.current and all(each.hidden for each in battle.current):
            turns.pass_if_anyone_can_act(battle)
    if side:
        changes.append(f"side: {sides.take(scene, subjects, side)}")
    if initiative is not None or reroll:
        moved = battle.combat.reposition({each.id for each in subjects}, initiative)
        changes.append("initiative rolled" if initiative is None else f"initiative {number(initiative)}")
        for slot, terms in moved if reroll else ():
            lines.append(arrivals.initiative_line([battle.character(each.sheet) for each in slot], terms))
    title = listed(changes)
    return Reply(Card(title[0].upper() + title[1:], namesakes.together(subjects), lines))


async def remove(scene: Scene, character: str | None) -> Reply:
    """By name, a sheet can be taken out of its fight from any channel: its own may be out of reach."""
    if scene.fight and not character:
        leavers = await namesakes.fighting(scene, None, scene.fight.game)
    else:
        leavers = namesakes.copies(scene, character) or [await finding.named_or_own(scene, character, None)]
    for leaver in leavers:
        if not scene.rights.answers_for(leaver):
            scene.rights.require_control(leaver)
    if leavers[0].fight is None:
        Battle.here(scene)
        raise RefusalError(f"{leavers[0].name} isn't in a fight.")
    card, unseen = Card("Left the fight", namesakes.together(leavers)), all(each.hidden for each in leavers)
    await turns.withdraw(scene, *leavers)
    return private(card) if unseen else Reply(card)


def _hide_or_reveal(battle: Battle, subjects: list[AnyCharacter], hidden: bool) -> list[str]:
    """Someone may have walked into a hidden one's hex. Returns a line for each that has to make way."""
    battlefield, lines = battle.combat.battlefield, []
    for subject in subjects:
        appears = subject.hidden and not hidden
        _hide(subject, hidden)
        figure = battle.figure(subject.id)
        if appears and battlefield and figure.spot and (place := battlefield.make_way(figure)):
            lines.append(f"{subject.name} steps to {place}, since its hex was taken.")
    return lines


def _hide(character: AnyCharacter, hidden: bool) -> None:
    if hidden and not character.npc:
        raise RefusalError(f"{character.name} is a player character. Only NPCs can be hidden.")
    character.hidden = hidden
