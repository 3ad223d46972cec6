"""Exporting, importing and deleting a whole server's data, which takes Manage Server."""

import asyncio
from collections.abc import Iterable

from bot.errors import RefusalError
from bot.play.records.characters import Character
from bot.play.records.fights import Fight, Tracker
from bot.play.records.unfinished import HeldUpload, Upload
from bot.play.replies import EVERY_CONTROL, Reply
from bot.play.scene import Scene
from bot.play.transfer import confirming, export_reading
from bot.play.transfer.server_file import Contents, Games, read_server
from bot.play.transfer.server_writing import write_server
from bot.play.transfer.sheet_import import leftovers
from bot.rules.cards import Card, Section, Tone, abridged
from bot.store.records import Row
from bot.text import counted
from bot.words.markup import person


def require_right(scene: Scene) -> None:
    scene.require_server()
    if not scene.caller.manages_server:
        raise RefusalError("Only someone with Manage Server can export, import or delete the server's data.")


async def export(scene: Scene) -> Reply:
    require_right(scene)
    server = scene.caller.server or 0
    file, lacking, pictures = await scene.archive.read(
        lambda reader: write_server(server, reader, scene.games)
    )
    _, sheets = await scene.work.records.count_sheets(scene.caller.user)
    held = counted(sheets - len(lacking), "sheet")
    lines = [
        f"{held} with their XP logs, the encounters, notes, party purses, settings and homebrew.",
        "It holds NPCs and secret notes too.",
        "Fights under way and the NPCs made for them, drafts and the history are not in it.",
        "/data import takes it into another server, or another host's bot.",
    ]
    card = Card("Server exported", lines=lines)
    if pictures:
        card.title, card.tone = f"Server exported, without {counted(pictures, 'picture')}", Tone.BAD
        card.lines.append(
            f"There was no room for {counted(pictures, 'picture')}. /sheet export has a portrait."
        )
    if lacking:
        card.title, card.tone = f"Server exported, without {counted(len(lacking), 'sheet')}", Tone.BAD
        card.lines.append("One file can't hold it all. Take each of the biggest sheets with /sheet export.")
        card.sections = [Section("Left out", abridged(lacking))]
    return Reply(card, "me", file=file)


def read(games: Games, scene: Scene, upload: Upload) -> Contents:
    """`games` are the built-in ones, without any homebrew."""
    return read_server(export_reading.read(upload.content, "server"), games, scene.caller)


async def keep(scene: Scene, upload: Upload, contents: Contents) -> Reply:
    """Import at once if the server has nothing stored, and otherwise ask first."""
    counts = await scene.archive.counts()
    if not counts.keys() - {HeldUpload.kind}:
        return await _import(scene, contents)
    lines = [
        _all_that_goes(counts),
        f"The file's {counted(contents.sheets, 'sheet')} would take their place.",
        *_what_it_lacks(contents),
    ]
    card = Card("Replace all of this server's data?", lines=lines)
    checked = Upload(filename=upload.filename, content=await asyncio.to_thread(contents.pack))
    return confirming.ask(
        scene, card, "Replace everything", "server-replace", confirming.hold(scene, checked)
    )


async def replace(scene: Scene, asked_at: str, version: str) -> Reply:
    require_right(scene)
    confirming.require_fresh(scene, asked_at)
    checked = await confirming.release(scene, version)
    reply = await _import(scene, await asyncio.to_thread(Contents.unpack, checked.content))
    reply.retires = EVERY_CONTROL
    return reply


async def _import(scene: Scene, contents: Contents) -> Reply:
    await _replace_all(scene, contents.rows())
    lines = [f"{person(scene.caller.user)} brought in {counted(contents.sheets, 'sheet')}."]
    lines += _what_it_lacks(contents)
    if contents.moved:
        lines.append(
            "They come from another server, so its parties, channel settings and GM roles were left behind. "
            "Players rejoin a party with /sheet use."
        )
    if contents.moved and contents.campaigns == 1:
        lines.append("Its notes and party purse are now this channel's. /data move takes them to another.")
    elif contents.moved and contents.campaigns:
        lines.append(
            f"It has the notes and purses of {contents.campaigns} campaigns. "
            "Use /data move in each one's new channel."
        )
    if contents.warnings:
        scene.announcements.append(leftovers([Section("Worth a look", contents.warnings)]))
    return Reply(Card("Server data imported", lines=lines, tone=Tone.GOOD), offers_undo=False)


def _what_it_lacks(contents: Contents) -> list[str]:
    lacking = counted(contents.left_out, "sheet")
    return [f"The file lacks {lacking} that its export had no room for."] if contents.left_out else []


async def ask_to_delete(scene: Scene) -> Reply:
    require_right(scene)
    counts = await scene.archive.counts()
    card = Card("Delete all of this server's data?", lines=[_all_that_goes(counts)])
    return confirming.ask(scene, card, "Delete everything", "server-delete")


async def delete(scene: Scene, asked_at: str) -> Reply:
    require_right(scene)
    confirming.require_fresh(scene, asked_at)
    await _replace_all(scene, [])
    line = f"{person(scene.caller.user)} deleted all that Ten Again kept for this server."
    return Reply(Card("Server data deleted", lines=[line]), retires=EVERY_CONTROL, offers_undo=False)


def _all_that_goes(counts: dict[str, int]) -> str:
    return (
        f"{counted(counts.get(Character.kind, 0), 'sheet')}, {counted(counts.get(Fight.kind, 0), 'fight')}, "
        "the encounters, notes, party purses, pictures, settings, homebrew and history would go. "
        "/undo can't bring them back, so take a copy with /data export first."
    )


async def _replace_all(scene: Scene, rows: Iterable[Row]) -> None:
    # A fight deleted this way has its pinned tracker taken down, which needs the tracker's record.
    fights = await scene.work.records.of_kind(Fight.kind)
    for fight in scene.work.adopt(Fight, fights):
        scene.work.delete(fight)
    scene.sweep = scene.archive.replacing(rows, sparing=Tracker.kind)
