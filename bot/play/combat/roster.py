"""Who takes part in a fight: joining, adding NPCs, hiding, fixing an initiative and leaving."""

from collections.abc import Sequence

from bot import limits
from bot.errors import RefusalError
from bot.play import enrolment, finding
from bot.play.combat import namesakes, turns
from bot.play.combat.encounter import Encounter
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.common import gear
from bot.rules.editing import blank_sheet, editing
from bot.rules.placing.reader import place_typed
from bot.rules.placing.report import Report
from bot.rules.secrets import secret
from bot.rules.terms import Term, number, total
from bot.text import checked_name, fold, listed
from bot.words.markup import channel
from bot.words.sums import arithmetic

_RUNNERS_RIGHT = "set an initiative or hide a combatant"


async def join(scene: Scene, character: str | None, initiative: int | None, hidden: bool) -> Reply:
    encounter = Encounter.here(scene)
    joiner = await finding.own(scene, character, encounter.fight.game, on_stage=True)
    if joiner.fight is not None:
        where = "this fight" if scene.rights.fights_here(joiner) else f"the fight in {channel(joiner.fight)}"
        raise RefusalError(f"{joiner.name} is already in {where}. To leave it, use /init remove.")
    if initiative is not None or hidden:
        scene.rights.require_runner(_RUNNERS_RIGHT)
    _require_room(encounter, 1)
    namesakes.make_way(scene, [joiner.name])
    if any(fold(each.name) == fold(joiner.name) for each in finding.combatants(scene)):
        raise RefusalError(f"This fight already has a {joiner.name}. Rename one with /sheet rename.")
    _hide(joiner, hidden)
    enrolment.enlist(scene, joiner)
    terms = encounter.enter([joiner], initiative)
    encounter.combat.sort()
    lines = [arithmetic("Initiative", terms)] if initiative is None else []
    return Reply(Card(f"Initiative {number(total(terms))}", f"{scene.figure(joiner)} joins the fight", lines))


async def join_pressed(scene: Scene, fight: str) -> Reply:
    if scene.fight is None or scene.fight.id != fight:
        raise RefusalError("That fight is over.")
    if (await finding.own(scene, None, scene.fight.game)).npc:
        # A stray tap must not bring a GM's villain on stage.
        raise RefusalError("Join is for player characters. Name an NPC in /init join, or use /init add.")
    return await join(scene, None, None, False)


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
    """Always private: anyone can read the options of a command that is answered in public."""
    encounter = Encounter.here(scene)
    scene.rights.require_runner("add NPCs")
    _require_room(encounter, count)
    in_use = (each.name for each in finding.combatants(scene) if hidden or not namesakes.gives_way(each))
    names = namesakes.free_names(checked_name(name), count, in_use)
    renamed = namesakes.make_way(scene, names)
    model, report = await _model(encounter, names[0], sheet, traits, items)
    copies = [
        enrolment.new_character(scene, model.sheet.model_copy(update={"name": each}, deep=True), npc=True)
        for each in names
    ]
    for copy in copies:
        copy.temporary, copy.hidden = True, hidden
        scene.work.put(copy)
    parties = [copies] if share_turn else [[copy] for copy in copies]
    lines = [_initiative_line(party, encounter.enter(party, initiative)) for party in parties]
    lines += [f"The hidden {old} is now {new}." for old, new in renamed.items()]
    encounter.combat.sort()
    sections = [Section("Stored", [", ".join(report.stored)]), *report.doubts]
    return private(Card(f"Added {namesakes.together(copies)}", "Initiative", lines, sections))


async def _model(
    encounter: Encounter, name: str, sheet: str | None, traits: str | None, items: str | None
) -> tuple[AnyCharacter, Report]:
    """What the copies are made from. It isn't kept."""
    scene, game = encounter.scene, encounter.game
    if sheet:
        original = (await finding.own(scene, sheet, game.key)).sheet.model_copy(deep=True)
    else:
        original = blank_sheet(game, name, average=True)
    model = enrolment.new_character(scene, original, npc=True)
    figure = scene.figure(model)
    report = place_typed(game, figure, traits or "", new=not sheet)
    if items:
        with editing(game, figure):
            gear.outfit(game, figure, items)
    return model, report


async def change(
    scene: Scene, character: str | None, initiative: int | None, hidden: bool | None, reroll: bool
) -> Reply:
    encounter = Encounter.here(scene)
    scene.rights.require_runner(_RUNNERS_RIGHT)
    if initiative is None and hidden is None and not reroll:
        raise RefusalError(
            "Give an initiative to fix, reroll to roll it afresh, or hidden to hide or reveal."
        )
    if initiative is not None and reroll:
        raise RefusalError("Give an initiative or reroll, not both.")
    subjects = await namesakes.fighting(scene, character, encounter.fight.game)
    changes, lines = [], []
    if hidden is not None:
        comes_on_stage = not hidden and any(each.hidden for each in subjects if each in encounter.current)
        for subject in subjects:
            _hide(subject, hidden)
        changes.append("hidden" if hidden else "revealed")
        if comes_on_stage:
            scene.announcements.append(turns.announcement(encounter))
        elif hidden and encounter.current and all(each.hidden for each in encounter.current):
            turns.pass_if_anyone_can_act(encounter)
    if initiative is not None or reroll:
        moved = encounter.combat.reposition({each.id for each in subjects}, initiative)
        changes.append("initiative rolled" if initiative is None else f"initiative {number(initiative)}")
        for slot, terms in moved if reroll else ():
            lines.append(_initiative_line([encounter.character(each.sheet) for each in slot], terms))
    return Reply(Card(listed(changes).capitalize(), namesakes.together(subjects), lines))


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
        Encounter.here(scene)
        raise RefusalError(f"{leavers[0].name} isn't in a fight.")
    card, unseen = Card("Left the fight", namesakes.together(leavers)), all(each.hidden for each in leavers)
    await turns.withdraw(scene, *leavers)
    return private(card) if unseen else Reply(card)


def _initiative_line(party: Sequence[AnyCharacter], terms: Sequence[Term]) -> str:
    line = arithmetic(f"{namesakes.together(party)}:", terms)
    return secret(line) if all(each.hidden for each in party) else line


def _require_room(encounter: Encounter, more: int) -> None:
    if len(encounter.fight.order) + more > limits.COMBATANTS:
        raise RefusalError(
            f"A fight holds at most {limits.COMBATANTS} combatants. /init remove makes room for more."
        )


def _hide(character: AnyCharacter, hidden: bool) -> None:
    if hidden and not character.npc:
        raise RefusalError(f"{character.name} is a player character. Only NPCs can be hidden.")
    character.hidden = hidden
