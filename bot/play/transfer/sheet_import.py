"""`/sheet import`: telling what a file is, and keeping the sheet that it holds."""

import re
from pathlib import PurePath

from bot import limits
from bot.errors import RefusalError
from bot.play import enrolment, finding, stored_pictures
from bot.play.characters import sheets
from bot.play.records.characters import AnyCharacter
from bot.play.records.unfinished import Upload
from bot.play.replies import EVERY_CONTROL, File, Reply
from bot.play.scene import Scene
from bot.play.transfer import (
    cells,
    confirming,
    documents,
    export_reading,
    foundry,
    loose_sheet,
    sheet_file,
    workbook,
)
from bot.play.transfer.sheet_file import ImportedSheet
from bot.reading.labels import Role
from bot.rules.cards import Card, Section, Tone
from bot.rules.game import AnyGame
from bot.text import checked_name, counted, fold, listed, quoted

_JSON = re.compile(r'\s*+(?://[^\n]*+\s*+)?(?:\{|\[\s*+[\[{"\]])|.{0,500}?"format" ?:', re.DOTALL)
_MOST_REPORTED = 8
_OPENING_BYTES = 16
PASTED = "Unnamed"
"""As the name of a file that came from the form."""
_PASTE_IT = "Use /sheet import with no file, and paste or type the traits into its form."


def read(scene: Scene, upload: Upload) -> ImportedSheet:
    content = upload.content
    if content.startswith(documents.GZIP):
        return _read_export(scene, upload)
    if content.startswith(documents.ZIP):
        return _read_loose(scene, upload, workbook.read_rows(content, _PASTE_IT))
    if len(content) > limits.UPLOAD_BYTES:
        if b"{" in content[:_OPENING_BYTES]:
            return _read_export(scene, upload)
        size, most = documents.mebibytes(len(content)), documents.mebibytes(limits.UPLOAD_BYTES)
        raise RefusalError(
            f"That file is too big: {size}, and only an export or a workbook can be over {most}. {_PASTE_IT}"
        )
    text = documents.read_text(content, _PASTE_IT)
    if not _JSON.match(text):
        return _read_loose(scene, upload, cells.read_rows(text))
    if actor := foundry.read_rows(text):
        return _read_loose(scene, upload, actor)
    return _read_export(scene, upload)


def _read_export(scene: Scene, upload: Upload) -> ImportedSheet:
    document = export_reading.read(upload.content, "sheet")
    game = _agreed_game(scene, upload, sheet_file.game_of(document, scene.games))
    if upload.name:
        document["name"] = checked_name(upload.name)
    if upload.npc is not None:
        document["npc"] = upload.npc
    imported = sheet_file.read_sheet(document, game, scene.house(game.key))
    sheet_file.require_exportable(imported)
    return imported


def _read_loose(scene: Scene, upload: Upload, rows: list[list[str]]) -> ImportedSheet:
    label = loose_sheet.stated(rows, Role.GAME)
    own = next((game for game in scene.games.values() if fold(label or "") in _names_of(game)), None)
    game = _agreed_game(scene, upload, own)
    given = upload.name or loose_sheet.stated(rows, Role.NAME)
    name = given or PurePath(upload.filename).stem.replace("_", " ")[: limits.NAME]
    imported = loose_sheet.read_loose(rows, name, game, scene.house(game.key), bool(upload.npc))
    source = "No name was given" if upload.filename == PASTED else "The name is the file's"
    assumed = [] if given else [f"{source}. Change it with /sheet rename."]
    if label and not own:
        assumed.append(f"The file's game, {quoted(label)}, was taken to be {game.title}.")
    imported.report.append(Section("Assumed", assumed))
    return imported


def _names_of(game: AnyGame) -> tuple[str, str]:
    return game.key, fold(game.title)


def _agreed_game(scene: Scene, upload: Upload, own: AnyGame | None) -> AnyGame:
    chosen = scene.find_game(upload.game) if upload.game else None
    if own and chosen and own.key != chosen.key:
        raise RefusalError(f"That is a {own.title} sheet, not {chosen.title}. Leave out the game option.")
    if game := own or chosen or scene.games.get(scene.local_game or ""):
        return game
    raise RefusalError(f"Which game is that sheet for? Give the game option: {listed(scene.games, 'or')}.")


async def keep(scene: Scene, upload: Upload, imported: ImportedSheet) -> Reply:
    """A new sheet, or the question whether to overwrite its namesake."""
    if namesake := await _replaceable(scene, imported):
        lines = [
            "The file would take the place of its traits, gear, money, wounds and XP log.",
            "To keep both, import it again with the name option.",
        ]
        card = Card(f"Replace {namesake.name}?", "That sheet already exists", lines)
        version = confirming.hold(scene, upload.model_copy(update={"npc": namesake.npc}))
        return confirming.ask(scene, card, "Replace", "sheet-replace", version, namesake.id)
    character = enrolment.new_character(scene, imported.sheet, npc=imported.npc)
    await sheets.admit(scene, character)
    await _keep_beside(scene, character, imported)
    return _report(scene, character, imported, "Imported")


async def replace(scene: Scene, asked_at: str, version: str, sheet_id: str) -> Reply:
    confirming.require_fresh(scene, asked_at)
    upload = await confirming.release(scene, version)
    imported = await export_reading.in_a_thread(upload.content, lambda: read(scene, upload))
    character = await _replaceable(scene, imported)
    if character is None or character.id != sheet_id:
        raise RefusalError("That sheet has since been renamed or deleted. Import the file again.")
    character.sheet, character.approved = imported.sheet, False
    character.log = scene.new_id()
    await _keep_beside(scene, character, imported)
    reply = _report(scene, character, imported, "Replaced")
    reply.retires = EVERY_CONTROL
    return reply


async def _keep_beside(scene: Scene, character: AnyCharacter, imported: ImportedSheet) -> None:
    """A file without a portrait leaves a replaced sheet the one that it had."""
    scene.work.save_in_bulk(imported.ledger.rows(character))
    if imported.portrait:
        character.portrait = await stored_pictures.keep(scene, imported.portrait.content)


async def _replaceable(scene: Scene, imported: ImportedSheet) -> AnyCharacter | None:
    name = imported.sheet.name
    found = await finding.sheets_named(scene, fold(name), 1)
    namesake = next((each for each in found if fold(each.name) == fold(name)), None)
    if namesake:
        if not scene.rights.controls(namesake) or namesake.game != imported.sheet.game:
            raise RefusalError(f"The name {name} is taken here. Give another in the name option.")
        scene.rights.require_unlocked(namesake)
        scene.named.append(namesake)
    return namesake


def _report(scene: Scene, character: AnyCharacter, imported: ImportedSheet, done: str) -> Reply:
    sheet = character.sheet
    lines = [
        f"{counted(len(sheet.traits), 'trait')}. See it with /sheet show, and audit it with /sheet check."
    ]
    carried = sum(sheet.things.values())
    # A file can claim anything, so what the audit takes on trust is said in the open.
    claims = {
        "XP": sheet.xp,
        "granted by a GM": sum(sheet.granted.values()),
        "bought with XP": sum(sheet.bought.values()),
        "in money": sheet.money,
        "thing" if carried == 1 else "things": carried,
    }
    if any(claims.values()):
        claimed = listed(f"{amount:,} {what}" for what, amount in claims.items() if amount)
        lines.append(f"It comes with {claimed}.")
    subject = f"{scene.games[character.game].title} {'NPC' if character.npc else 'character'}"
    reply = sheets.about(character, Card(f"{done} {character.name}", subject, lines, tone=Tone.GOOD))
    # Notes in a player's own file are nobody else's business.
    if sections := [section for section in imported.report if section.lines]:
        note = leftovers(sections)
        note.card.lines.append("Add what is missing with /sheet set, /sheet add or /gear add.")
        scene.announcements.append(note)
    return reply


def leftovers(sections: list[Section]) -> Reply:
    """A private list of what an import passed over. If it is long, all of it is attached."""
    shown = [Section(section.heading, section.lines[:_MOST_REPORTED]) for section in sections]
    reply = Reply(Card("About that file", sections=shown), "me")
    if any(len(section.lines) > _MOST_REPORTED for section in sections):
        reply.card.lines.append("These are the first few. The attachment lists them all.")
        whole = "\n\n".join("\n".join([f"{section.heading}:", *section.lines]) for section in sections)
        reply.file = File("import-report.txt", f"{whole}\n".encode()[: limits.UPLOAD_BYTES])
    return reply
