"""Familiars and beasts: sheets that a player runs beside their own."""

from bot.errors import RefusalError
from bot.play import enrolment, finding
from bot.play.characters import sheets
from bot.play.characters.showing import sheet_card
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.bestiary import find_creature, spawn
from bot.rules.cards import Card
from bot.rules.names import pick
from bot.text import checked_name

_WHAT_IT_MEANS = (
    "It fights on its master's side. It is never your default, and takes no share of the party's XP."
)


async def tie(scene: Scene, name: str, creature: str | None, character: str | None) -> Reply:
    master = await finding.own(scene, character)
    if master.npc or master.master or master.given_by is not None:
        raise RefusalError(
            f"Only a player's own character can have a companion, and {master.name} isn't one."
        )
    if creature:
        companion = await _from_bestiary(scene, name, creature, master)
        card = sheet_card(scene, companion)
    else:
        companion = await _existing(scene, name, master)
        card = Card(companion.name)
    companion.master = master.id
    enrolment.enlist(scene, companion)
    card.subject = f"{master.name}'s companion"
    card.lines.append(_WHAT_IT_MEANS)
    return Reply(card)


async def _from_bestiary(scene: Scene, name: str, creature: str, master: AnyCharacter) -> AnyCharacter:
    game = scene.games[master.game]
    if scene.rights.gm:
        entry = find_creature(game, creature)
    else:
        tame = [each for each in game.book.creatures if each.companion]
        if not tame:
            raise RefusalError(f"In {game.title}, only a GM can make a creature a companion.")
        entry = pick(creature, tame, "creature that a player may take", lambda each: each.name)
    sheet = spawn(game, entry, scene.house(game.key)).sheet
    sheet.name = checked_name(name)
    for effect in sheet.effects:
        effect.secret = False
    companion = enrolment.new_character(scene, sheet, npc=False)
    companion.owner, companion.master = master.owner, master.id
    await sheets.admit(scene, companion)
    return companion


async def _existing(scene: Scene, name: str, master: AnyCharacter) -> AnyCharacter:
    companion = await finding.own(scene, name, master.game)
    if (
        companion is master
        or companion.npc
        or companion.owner != master.owner
        or companion.given_by is not None
    ):
        raise RefusalError(f"A companion is another player character of {master.name}'s own player.")
    if await finding.companions(scene, companion):
        raise RefusalError(f"{companion.name} has a companion of its own.")
    return companion


async def untie(scene: Scene, name: str) -> Reply:
    companion = await finding.own(scene, name)
    if not companion.master:
        raise RefusalError(f"{companion.name} is nobody's companion.")
    companion.master = ""
    return Reply(Card("No longer a companion", companion.name))
