"""Starting and ending a fight, and who takes part."""

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, moves, sheets, tracker, turns
from bot.play.encounter import Encounter
from bot.play.records.characters import AnyCharacter
from bot.play.records.fights import Fight
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules import gear
from bot.rules.cards import Card
from bot.rules.editing import blank_sheet, editing, set_traits
from bot.rules.markup import channel
from bot.rules.terms import arithmetic
from bot.text import checked_name, counted, fold, listed


async def start(scene: Scene, game: str | None) -> Reply:
    scene.require_server()
    if not scene.rights.may_start_fight:
        scene.rights.require_gm("start a fight here")
    if scene.fight:
        raise RefusalError("A fight is already running in this channel. Finish it with /init end.")
    own = finding.default_character(scene, None)
    key = scene.find_game(game).key if game else scene.local_game or (own and own.game)
    if not key:
        raise RefusalError(f"Which game? Give the game option: {listed(scene.games, 'or')}.")
    caller = scene.caller
    scene.work.put(
        Fight(id=scene.new_id(), channel=caller.channel, game=key, runner=caller.user, version=caller.request)
    )
    return Reply(Card("Roll initiative", scene.games[key].title, ["Join with /init join."]))


async def end(scene: Scene) -> Reply:
    encounter = Encounter.here(scene)
    scene.rights.require_runner("end it")
    fight, rules = encounter.fight, encounter.game
    seen = [character for character in finding.combatants(scene) if not character.hidden]
    lines = [rules.health.status(scene.figure(character)) for character in seen]
    dissolve(encounter)
    return Reply(Card("The fight is over", counted(fight.round, rules.combat.round_name.lower()), lines))


def dissolve(encounter: Encounter) -> None:
    scene, fight = encounter.scene, encounter.fight
    for key in list(fight.order):
        encounter.leave(encounter.character(key))
    for prompt in moves.waiting(scene, fight.channel):
        scene.work.delete(prompt)
    scene.work.delete(fight)


async def join(scene: Scene, character: str | None, initiative: int | None, hidden: bool) -> Reply:
    encounter = Encounter.here(scene)
    joiner = await finding.own(scene, character, encounter.fight.game)
    if joiner.fight is not None:
        where = "this fight" if scene.rights.fights_here(joiner) else f"the fight in {channel(joiner.fight)}"
        raise RefusalError(f"{joiner.name} is already in {where}. To leave it, use /init remove.")
    if initiative is not None or hidden:
        scene.rights.require_runner("set an initiative or hide a combatant")
    _require_room(encounter, 1)
    for namesake in finding.combatants(scene):
        if fold(namesake.name) == fold(joiner.name):
            raise RefusalError(f"This fight already has a {joiner.name}. Rename one with /sheet rename.")
    _hide(joiner, hidden)
    sheets.enlist(scene, joiner)
    terms = encounter.enter([joiner], initiative)
    title = f"Initiative {encounter.combatant(joiner.id).initiative}"
    return Reply(Card(title, f"{scene.figure(joiner)} joins the fight", [arithmetic("Initiative", terms)]))


async def add(
    scene: Scene,
    name: str,
    *,
    count: int,
    sheet: str | None,
    traits: str | None,
    items: str | None,
    initiative: int | None,
    hidden: bool,
    share_turn: bool,
) -> Reply:
    encounter = Encounter.here(scene)
    scene.rights.require_runner("add NPCs")
    _require_room(encounter, count)
    game = encounter.game
    names = _free_names(scene, checked_name(name), count)
    if sheet:
        original = (await finding.own(scene, sheet, game.key)).sheet.model_copy(deep=True)
    else:
        original = blank_sheet(game, names[0], average=True)
    model = sheets.new_character(scene, original, npc=True)
    figure = scene.figure(model)
    with editing(game, figure, new=not sheet):
        set_traits(figure, traits or "")
        gear.outfit(game, figure, items or "")
    copies = [
        sheets.new_character(scene, original.model_copy(update={"name": each}, deep=True), npc=True)
        for each in names
    ]
    for copy in copies:
        copy.temporary, copy.hidden = True, hidden
        scene.work.put(copy)
    lines = []
    for turn in [copies] if share_turn else [[copy] for copy in copies]:
        terms = encounter.enter(turn, initiative)
        lines.append(arithmetic(f"{turn[0].name}{' and the rest' if turn[1:] else ''}:", terms))
    return private(Card(f"Added {names[0]}" + (f" to {names[-1]}" if count > 1 else ""), "Initiative", lines))


def _free_names(scene: Scene, name: str, count: int) -> list[str]:
    taken = {fold(character.name) for character in finding.combatants(scene)}
    if count == 1 and not taken & {fold(name), fold(f"{name} 1")}:
        return [name]
    stem = name[: limits.NAME - len(f" {limits.COMBATANTS}")].rstrip()
    numbered = (f"{stem} {number}" for number in range(1 + (fold(name) in taken), limits.COMBATANTS + 2))
    return [each for each in numbered if fold(each) not in taken][:count]


def _require_room(encounter: Encounter, more: int) -> None:
    if len(encounter.fight.order) + more > limits.COMBATANTS:
        raise RefusalError(f"A fight holds at most {limits.COMBATANTS} combatants.")


def _hide(character: AnyCharacter, hidden: bool) -> None:
    if hidden and not character.npc:
        raise RefusalError(f"{character.name} is a player character. Only NPCs can be hidden.")
    character.hidden = hidden


async def set_combatant(
    scene: Scene, character: str | None, initiative: int | None, hidden: bool | None
) -> Reply:
    encounter = Encounter.here(scene)
    scene.rights.require_runner("set an initiative or hide a combatant")
    if initiative is None and hidden is None:
        raise RefusalError("Give an initiative to fix, or hidden to hide or reveal.")
    subject = await fighting(scene, character)
    changes = []
    if initiative is not None:
        combatant = encounter.combatant(subject.id)
        combatant.initiative, combatant.fixed, combatant.last, combatant.group = initiative, True, False, None
        encounter.sort()
        changes.append(f"initiative {initiative}")
    if hidden is not None:
        _hide(subject, hidden)
        changes.append("hidden" if hidden else "revealed")
    return Reply(Card(listed(changes).capitalize(), str(scene.figure(subject))))


async def fighting(scene: Scene, character: str | None) -> AnyCharacter:
    """A combatant of this channel's fight. Rights are still to be checked."""
    subject = await finding.named_or_own(scene, character, Encounter.here(scene).fight.game)
    if not scene.rights.fights_here(subject):
        raise RefusalError(f"{subject.name} isn't in this fight. Join it with /init join.")
    return subject


async def remove(scene: Scene, character: str | None) -> Reply:
    leaver = await finding.named_or_own(
        scene, character, scene.fight.game if scene.fight and not character else None
    )
    if not scene.rights.answers_for(leaver):
        scene.rights.require_control(leaver)
    if leaver.fight is None:
        Encounter.here(scene)
        raise RefusalError(f"{leaver.name} isn't in a fight.")
    card, was_hidden = Card("Left the fight", str(scene.figure(leaver))), leaver.hidden
    await turns.withdraw(scene, leaver)
    return private(card) if was_hidden else Reply(card)


async def show(scene: Scene) -> Reply:
    encounter = Encounter.here(scene)
    reply = private(tracker.card(encounter))
    reply.controls.append(tracker.next_button(encounter.fight))
    return reply
