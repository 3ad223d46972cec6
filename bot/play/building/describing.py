"""`/sheet describe`, whose form the builder has too. No rule reads it, so approval doesn't lock it."""

import json
from typing import Any

from bot import limits
from bot.errors import RefusalError
from bot.play import finding
from bot.play.characters import sheets
from bot.play.records.characters import AnyCharacter
from bot.play.records.unfinished import Upload
from bot.play.replies import REFUSED, Box, Button, Call, Form, Reply
from bot.play.scene import Scene
from bot.play.transfer import confirming
from bot.rules.cards import Card, Tone
from bot.rules.placing.identity import set_identity
from bot.rules.sheet import Sheet
from bot.text import checksum

SUBMIT, REOPEN = "sheet-describe", "sheet-redescribe"


def texts(sheet: Sheet[Any]) -> tuple[str, str]:
    """As they would be typed into the form."""
    return "\n".join(f"{label}: {text}" for label, text in sheet.free_details.items()), sheet.description


def lines(sheet: Sheet[Any]) -> list[str]:
    return [line for text in texts(sheet) for line in text.splitlines()]


def boxes(details: str, description: str) -> list[Box]:
    return [
        Box("Details, one on each line", details, "Nature: Loner\nAlignment: Chaotic good", long=True),
        Box(f"Description, up to {limits.DESCRIPTION} characters", description, long=True),
    ]


async def open_form(scene: Scene, character: str | None) -> Reply:
    subject = await finding.own(scene, character)
    return _form(subject, _digest(subject.sheet), *texts(subject.sheet))


async def reopen(scene: Scene, sheet: str, version: str) -> Reply:
    typed = await confirming.look_at(scene, version)
    return _form(await sheets.still_own(scene, sheet), *json.loads(typed.content))


async def submit(scene: Scene, sheet: str, opened_on: str, details: str = "", description: str = "") -> Reply:
    subject = await sheets.still_own(scene, sheet)
    if opened_on != _digest(subject.sheet):
        changed = f"{subject.name} has changed since this form opened, and saving it would erase what is new."
        return _refused(scene, subject, [changed, "It now has:", *lines(subject.sheet)], details, description)
    try:
        set_identity(scene.figure(subject), details, description)
    except RefusalError as error:
        return _refused(scene, subject, [str(error)], details, description)
    card = Card("Described", subject.name, lines(subject.sheet) or ["No details, and no description."])
    return sheets.about(subject, card)


def _refused(scene: Scene, subject: AnyCharacter, why: list[str], details: str, description: str) -> Reply:
    """Discord empties a form once it is sent, so a refused one is kept for correcting."""
    kept = json.dumps([_digest(subject.sheet), details, description])
    version = confirming.hold(scene, Upload(filename=SUBMIT, content=kept.encode()))
    again = Button("Correct it", Call(REOPEN, (subject.id, version)), "primary")
    return Reply(Card(REFUSED, lines=why, tone=Tone.BAD), "me", [again])


def _digest(sheet: Sheet[Any]) -> str:
    return checksum(json.dumps(texts(sheet)))


def _form(character: AnyCharacter, opened_on: str, details: str, description: str) -> Reply:
    call = Call(SUBMIT, (character.id, opened_on))
    form = Form(f"Describe {character.name}", call, boxes(details, description))
    return Reply(Card(form.title), "me", form=form)
