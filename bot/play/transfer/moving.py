"""`/data move`: bringing here the notes and purses of another channel, which may be another server's."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from bot import limits
from bot.errors import RefusalError
from bot.play.records.campaigns import Note, PartyPurse
from bot.play.replies import EVERY_CONTROL, Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Tone
from bot.rules.common import goods
from bot.store.reader import Reader
from bot.store.records import Row
from bot.text import counted, listed, shorten

MOVE = "campaign-move"


@dataclass
class _Campaign:
    notes: int = 0
    latest: str = ""
    purses: list[str] = field(default_factory=list)
    """By game."""

    def __str__(self) -> str:
        notes = [counted(self.notes, "note")] if self.notes else []
        return listed([*notes, *(f"the {game} purse" for game in self.purses)])


def _require_right(scene: Scene) -> None:
    scene.require_server()
    if not scene.caller.manages_server:
        raise RefusalError("Only someone with Manage Server can move a channel's notes and purse.")


def _campaigns(reader: Reader) -> dict[int, _Campaign]:
    found = defaultdict[int, _Campaign](_Campaign)
    for note in (Note.decode(row.body, None) for row in reader.rows(Note.kind)):
        found[note.campaign].notes += 1
        found[note.campaign].latest = note.text
    for purse in (PartyPurse.decode(row.body, None) for row in reader.rows(PartyPurse.kind)):
        found[purse.campaign].purses.append(purse.game)
    return found


async def offer(scene: Scene) -> Reply:
    _require_right(scene)
    campaigns, room = await scene.archive.read(_campaigns), scene.caller.room
    options = [
        (
            str(each).capitalize(),
            str(channel),
            shorten(each.latest, limits.FREE_DETAIL) or f"Channel {channel}",
        )
        for channel, each in campaigns.items()
        if channel != scene.caller.campaign
    ]
    if not options:
        raise RefusalError("No other channel has notes or a party purse.")
    menus: list[Button | Menu] = [
        Menu("Choose a campaign", Call(MOVE, (start,)), options[start : start + room.choices])
        for start in range(0, len(options), room.choices)[: room.rows]
    ]
    lines = ["Each shows its latest note. Its notes and money leave that channel, and join this one's."]
    return Reply(Card("Which campaign is played here?", lines=lines), "me", menus)


async def move(scene: Scene, _menu: str, chosen: str) -> Reply:
    _require_right(scene)
    work, there, here = scene.work, int(chosen), scene.caller.campaign
    notes = await work.records.between(Note.kind, *Note.bounds(there))
    await work.fetch(
        PartyPurse, [PartyPurse.key_for(at, game) for at in (there, here) for game in scene.games]
    )
    purses = [
        purse for game in scene.games if (purse := work.peek(PartyPurse, PartyPurse.key_for(there, game)))
    ]
    if there == here or not (notes or purses):
        raise RefusalError("That campaign has been moved already.")
    if (
        len(notes) + await work.records.count_between(Note.kind, *Note.bounds(here))
        > limits.NOTES_PER_CHANNEL
    ):
        raise RefusalError(f"A channel holds {limits.NOTES_PER_CHANNEL:,} notes, too few for both logs.")
    await asyncio.to_thread(_bring_here, scene, notes)
    for purse in purses:
        work.delete(purse)
        empty = PartyPurse(campaign=here, game=purse.game)
        own = work.peek(PartyPurse, empty.key) or work.put(empty)
        goods.credit(own, purse.money, scene.games[purse.game].book.currency.name, "this channel's purse")
    moved = _Campaign(len(notes), purses=[purse.game for purse in purses])
    card = Card("Campaign moved", lines=[f"This channel now has {moved}."], tone=Tone.GOOD)
    return Reply(card, "me", retires=EVERY_CONTROL)


def _bring_here(scene: Scene, notes: list[Row]) -> None:
    for note in scene.work.adopt(Note, notes):
        scene.work.delete(note)
        scene.work.put(note.model_copy(update={"campaign": scene.caller.campaign}))
