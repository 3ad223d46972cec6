"""`/sheet show`."""

from bot.errors import RefusalError
from bot.play import finding, stored_pictures, visibility
from bot.play.characters.sheet_controls import Rollable, after_one, at_rest
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Picture, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.figure import AnyFigure
from bot.rules.game import Resource
from bot.words.dice import dots
from bot.words.effects import effects_section
from bot.words.layout import details_line, gear_section
from bot.words.markup import bold, person
from bot.words.things import things_section

_MOST_DOTS = 10


async def readable(scene: Scene, character: str | None) -> AnyCharacter:
    subject = await finding.named_or_own(scene, character)
    if not visibility.readable_by_caller(scene, subject):
        raise RefusalError(f"{subject.name} is someone else's NPC. Only its owner or its GM can read it.")
    return subject


async def show(scene: Scene, character: str | None, *, public: bool) -> Reply:
    subject = await readable(scene, character)
    if public and subject.npc:
        raise RefusalError("An NPC's sheet is only ever shown in private.")
    if public or visibility.is_someone_elses(scene, subject):
        reply = Reply(sheet_card(scene, subject), "everyone" if public else "me")
        return await with_portrait(scene, subject, reply)
    return await playable(scene, subject)


async def with_portrait(scene: Scene, character: AnyCharacter, reply: Reply) -> Reply:
    for content in (await stored_pictures.load(scene, [character.portrait])).values():
        reply.pictures.append(Picture("portrait.webp", content, f"Portrait of {character.name}", small=True))
    return reply


async def playable(
    scene: Scene, character: AnyCharacter, first: Rollable | None = None, page: int = 0
) -> Reply:
    """With its controls, which ask for a second trait once there is a `first`."""
    game, figure, room = scene.games[character.game], scene.figure(character), scene.caller.room
    controls = after_one(game, figure, room, first, page) if first else at_rest(game, figure, room, page)
    return await with_portrait(scene, character, Reply(sheet_card(scene, character), "me", controls))


def sheet_card(scene: Scene, character: AnyCharacter) -> Card:
    """What changes in play comes first, and what seldom does last."""
    game, figure = scene.games[character.game], scene.figure(character)
    health = game.health.describe(figure)
    lines = [
        f"{bold('Health')} {health.detail} {health.word}",
        *(_pool_line(figure, pool) for pool in game.sheets.resources(figure) if not pool.is_health),
    ]
    gear = gear_section(figure, game.sheets.describe_item)
    standing = [
        f"{'Run' if character.npc else 'Played'} by {person(character.owner)}",
        "a companion" if character.master else "",
        "approved" if character.approved else "",
        f"{character.sheet.xp:,} XP" if character.sheet.xp else "",
    ]
    sections = [
        effects_section(figure, game.combat.round_name),
        gear,
        things_section(figure),
        # A game's own list may hold the gear too.
        *(section for section in game.sheets.sections(figure) if section != gear),
        Section(
            "About",
            [
                details_line(figure),
                *character.sheet.description.splitlines(),
                " · ".join(filter(None, standing)),
            ],
        ),
    ]
    return Card(character.name, f"{game.title} {'NPC' if character.npc else 'character'}", lines, sections)


def _pool_line(figure: AnyFigure, pool: Resource) -> str:
    held = pool.held(figure.state)
    if not pool.starts_full:
        return f"{bold(pool.name)} {held}" if held else ""
    shown = f"{dots(held, pool.maximum)} " if 0 < pool.maximum <= _MOST_DOTS else ""
    return f"{bold(pool.name)} {shown}{held} of {pool.maximum}"
