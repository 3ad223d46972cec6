"""`/sheet portrait`. No rule reads a portrait, so an approved sheet takes one too."""

from bot.errors import RefusalError
from bot.play import finding
from bot.play.characters import sheets, showing
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card


async def change(scene: Scene, picture: str | None, character: str | None) -> Reply:
    subject = await finding.own(scene, character)
    if not (picture or subject.portrait):
        raise RefusalError(f"{subject.name} has no portrait to remove. To give it one, attach an image.")
    subject.portrait = picture
    card = Card("New portrait" if picture else "Portrait removed", subject.name)
    return await showing.with_portrait(scene, subject, sheets.about(subject, card))
