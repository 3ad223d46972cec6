"""The form that `/sheet import` opens when it is given no file."""

from bot import limits
from bot.errors import RefusalError
from bot.play.records.unfinished import Upload
from bot.play.replies import REFUSED, Box, Button, Call, Form, Reply
from bot.play.scene import Scene
from bot.play.transfer import confirming, sheet_import
from bot.rules.cards import Card, Tone
from bot.text import checked_name, listed

SUBMIT, REOPEN = "sheet-paste", "sheet-repaste"
_NPC_OPTION = (None, False, True)


async def open_form(scene: Scene, name: str | None, game: str | None, npc: bool | None) -> Reply:
    scene.require_server()
    name, game = name and checked_name(name), game and scene.find_game(game).key
    return _form(scene, Upload(filename=sheet_import.PASTED, content=b"", name=name, game=game, npc=npc))


async def reopen(scene: Scene, version: str) -> Reply:
    return _form(scene, await confirming.look_at(scene, version))


async def submit(
    scene: Scene, npc: str, text: str = "", rest: str = "", name: str = "", game: str = ""
) -> Reply:
    """Discord empties a form once it is sent, so a refused one is kept for correcting."""
    if not (text + rest).strip():
        raise RefusalError("Nothing was pasted. Put the sheet's text in the first box.")
    upload = Upload(
        filename=sheet_import.PASTED,
        content="\n".join(filter(None, [text, rest])).encode(errors="ignore"),
        name=name.strip() or None,
        game=game.strip() or None,
        npc=_NPC_OPTION[int(npc)],
    )
    try:
        return await sheet_import.keep(scene, upload, sheet_import.read(scene, upload))
    except RefusalError as error:
        again = Button("Correct it", Call(REOPEN, (confirming.hold(scene, upload),)), "primary")
        return Reply(Card(REFUSED, lines=[str(error)], tone=Tone.BAD), "me", [again])


def _form(scene: Scene, filled: Upload) -> Reply:
    text, rest = _in_two_boxes(filled.content.decode())
    boxes = [
        Box("The sheet", text, "Strength 3, Dexterity 4, Brawl 2", long=True),
        Box("The rest, if it didn't fit", rest, long=True),
        Box("Name, if the sheet doesn't give it", filled.name or ""),
        Box("Game", filled.game or "", scene.local_game or listed(scene.games, "or")),
    ]
    form = Form("Paste a character sheet", Call(SUBMIT, (_NPC_OPTION.index(filled.npc),)), boxes)
    return Reply(Card(form.title), "me", form=form)


def _in_two_boxes(text: str) -> tuple[str, str]:
    """The first takes as many whole lines as fit."""
    if len(text) <= limits.TRAITS_TEXT:
        return text, ""
    first = text[: limits.TRAITS_TEXT + 1].rpartition("\n")[0]
    return first, text[len(first) + 1 :]
