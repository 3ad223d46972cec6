"""Making, reading and keeping sheets."""

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, visibility
from bot.play.characters.showing import sheet_card
from bot.play.combat import namesakes, turns
from bot.play.combat.battle import Battle
from bot.play.enrolment import enlist, new_character
from bot.play.records.characters import AnyCharacter, Character, Choice
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.editing import blank_sheet
from bot.rules.placing.reader import place_typed
from bot.text import checked_name, fold, listed, shorten
from bot.words.markup import person

_MOST_LISTED = 100
_CHANGES_IN_HISTORY = 3


def about(character: AnyCharacter, card: Card) -> Reply:
    """A reply that tells what is on a sheet: in the open for a player character, in private for an NPC."""
    return private(card) if character.npc else Reply(card)


def itemised(character: AnyCharacter, card: Card) -> Reply:
    """Like `about`, for a card whose lines are the changes. History lists the first few."""
    reply, more = about(character, card), len(card.lines) - _CHANGES_IN_HISTORY
    changes = [shorten(line, limits.NAME) for line in card.lines[:_CHANGES_IN_HISTORY]]
    reply.summary = f"{card.subject}: {listed([*changes, f'{more} more'] if more > 0 else changes)}"
    return reply


async def still_own(scene: Scene, sheet: str) -> AnyCharacter:
    """The sheet whose id a control carries."""
    character = await scene.work.get(Character, sheet)
    # Neither is named, since the presser may no longer know its name, or that it exists.
    if character is None or not scene.rights.controls(character):
        raise RefusalError("That sheet is gone, or no longer yours to play. See /sheet list.")
    scene.named.append(character)
    return character


async def admit(scene: Scene, character: AnyCharacter) -> None:
    """Keep a new sheet on this server. A player character joins the party and becomes the caller's choice."""
    scene.require_server()
    await require_room(scene, character.owner)
    await require_free_name(scene, character.name, character)
    scene.work.put(character)
    if not (character.npc or character.master):
        _choose(scene, character)


async def require_room(scene: Scene, owner: int, *, new: bool = True) -> None:
    """A sheet that isn't `new` only changes hands, and the server has room for it already."""
    owned, everyones = await scene.work.records.count_sheets(owner)
    if owned >= limits.SHEETS_PER_PLAYER:
        raise RefusalError(
            f"One person can keep {limits.SHEETS_PER_PLAYER} sheets here, counting gifts that they have made "
            "and that wait for an answer. Delete one first."
        )
    if new and everyones >= limits.SHEETS_PER_SERVER:
        raise RefusalError(f"A server can keep {limits.SHEETS_PER_SERVER:,} sheets. Delete one first.")


async def accept(scene: Scene, character: AnyCharacter) -> None:
    """If it is a gift, it now counts as its owner's."""
    if character.given_by is not None:
        await require_room(scene, character.owner, new=False)
        character.given_by = None


async def require_free_name(scene: Scene, name: str, character: AnyCharacter) -> None:
    rivals = [] if character.temporary else await finding.sheets_named(scene, fold(name), 1)
    if scene.rights.fights_here(character):
        if not character.hidden:
            namesakes.make_way(scene, [name])
        rivals += finding.combatants(scene)
    elif elsewhere := await Battle.of(scene, character):
        rivals += (each for each in map(elsewhere.character, elsewhere.fight.order) if not each.hidden)
    if any(fold(rival.name) == fold(name) and rival.id != character.id for rival in rivals):
        raise RefusalError(f"The name {name} is taken here. Choose another.")


def _choose(scene: Scene, character: AnyCharacter) -> None:
    enlist(scene, character)
    caller = scene.caller
    fresh = Choice(user=caller.user, campaign=caller.campaign)
    choice = scene.work.peek(Choice, fresh.key) or scene.work.put(fresh)
    of_other_games = {row.key for row in scene.work.rows(Character) if row.game != character.game}
    choice.sheets = [character.id, *(key for key in choice.sheets if key in of_other_games)]


async def create(scene: Scene, name: str, game: str, traits: str | None, *, npc: bool) -> Reply:
    rules = scene.find_game(game)
    character = new_character(scene, blank_sheet(rules, name), npc=npc)
    report = place_typed(rules, scene.figure(character), traits or "", new=True)
    await admit(scene, character)
    card = sheet_card(scene, character)
    card.subject = f"New {card.subject}"
    card.sections += report.doubts
    return about(character, card)


async def change(scene: Scene, traits: str, character: str | None) -> Reply:
    subject = await finding.own(scene, character)
    scene.rights.require_unlocked(subject, "For details such as alignment, use /sheet describe.")
    figure = scene.figure(subject)
    report = place_typed(scene.games[subject.game], figure, traits, new=False)
    if not report.changes:
        raise RefusalError("Give each trait and its rating: strength 3, dexterity 4.")
    return itemised(subject, Card("Sheet changed", str(figure), report.changes, report.doubts))


async def list_sheets(scene: Scene, starting: str | None) -> Reply:
    scene.require_server()
    start, user = fold(starting or ""), scene.caller.user
    owned = scene.work.adopt(Character, finding.own_rows(scene))
    mine = [each for each in owned if fold(each.name).startswith(start)]
    found = await finding.sheets_named(scene, start, _MOST_LISTED + 1)
    others = [each for each in found if each.owner != user and visibility.offered_to_caller(scene, each)]
    default = finding.default_character(scene, None)

    def line(character: AnyCharacter) -> str:
        facts = [
            character.name,
            character.game,
            "NPC" if character.npc else "",
            "companion" if character.master else "",
            "" if character.owner == user else person(character.owner),
            "" if character.given_by is None else "a gift, not yet accepted",
            "your default here" if character is default else "",
        ]
        return " · ".join(filter(None, facts))

    sections = [
        Section("Yours", [line(each) for each in sorted(mine, key=lambda each: fold(each.name))]),
        Section("Others'", [line(each) for each in others[:_MOST_LISTED]]),
    ]
    note = "There are more. Narrow the list with the starting option." if len(found) > _MOST_LISTED else ""
    return private(Card("Sheets", "", [note if mine or others else "None yet. See /sheet new."], sections))


async def use(scene: Scene, character: str) -> Reply:
    subject = await finding.own(scene, character)
    if subject.owner != scene.caller.user or subject.temporary:
        raise RefusalError(
            f"Only a sheet of your own can be your default. Name {subject.name} in each command."
        )
    if subject.master:
        raise RefusalError(f"{subject.name} is a companion. Use its turn's buttons, or name it in a command.")
    await accept(scene, subject)
    _choose(scene, subject)
    lines = ["An NPC rolls by default only while it is in this channel's fight and in sight."] * subject.npc
    return private(Card(f"You play {subject.name} here", lines=lines))


async def rename(scene: Scene, name: str, character: str | None) -> Reply:
    subject = await finding.own(scene, character)
    new_name, old_name = checked_name(name), subject.name
    await require_free_name(scene, new_name, subject)
    subject.sheet.name = new_name
    return about(subject, Card(f"Now called {new_name}", old_name))


async def delete(scene: Scene, character: str) -> Reply:
    subject = await finding.own(scene, character)
    if fold(character) != fold(subject.name):
        raise RefusalError(f"To delete {subject.name}, type the whole name.")
    await discard(scene, subject)
    return about(subject, Card("Sheet deleted", subject.name, ["/undo in this channel brings it back."]))


async def cut_ties(scene: Scene, character: AnyCharacter) -> None:
    """It is leaving its owner, so it has no master and no companions."""
    for each in (character, *await finding.companions(scene, character)):
        each.master = ""


async def discard(scene: Scene, character: AnyCharacter) -> None:
    """Its XP log stays for as long as the journal could bring the sheet back."""
    await cut_ties(scene, character)
    await turns.withdraw(scene, character)
    scene.work.delete(character)
