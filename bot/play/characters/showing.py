"""`/sheet show`."""

from bot.errors import RefusalError
from bot.play import finding, visibility
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.words.effects import effects_section
from bot.words.layout import details_line
from bot.words.markup import person


async def readable(scene: Scene, character: str | None) -> AnyCharacter:
    subject = await finding.named_or_own(scene, character)
    if not visibility.readable_by_caller(scene, subject):
        raise RefusalError(f"{subject.name} is someone else's NPC. Only its owner or its GM can read it.")
    return subject


async def show(scene: Scene, character: str | None, *, public: bool) -> Reply:
    subject = await readable(scene, character)
    if public and subject.npc:
        raise RefusalError("An NPC's sheet is only ever shown in private.")
    return Reply(sheet_card(scene, subject), "everyone" if public else "me")


def sheet_card(scene: Scene, character: AnyCharacter) -> Card:
    game, figure = scene.games[character.game], scene.figure(character)
    standing = [
        f"{'Run' if character.npc else 'Played'} by {person(character.owner)}",
        "approved" if character.approved else "",
        f"{character.sheet.xp:,} XP" if character.sheet.xp else "",
    ]
    lines = [details_line(figure), " · ".join(filter(None, standing))]
    subject = f"{game.title} {'NPC' if character.npc else 'character'}"
    return Card(character.name, subject, lines, [*game.sheets.sections(figure), effects_section(figure)])
