"""`/money`: a character's purse, and the party's."""

import re

from bot.errors import RefusalError
from bot.play import finding, provenance
from bot.play.characters import showing
from bot.play.characters.sheets import about
from bot.play.records.campaigns import PartyPurse
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.play.things import handing
from bot.rules.cards import Card
from bot.rules.common import goods
from bot.rules.facts.things import Lot, Stocked
from bot.rules.game import AnyGame
from bot.text import fold, plain, quoted
from bot.words.things import PARTY_PURSE

PARTY = "party"
_AMOUNT = re.compile(r"(?P<sign>[+-]?)\$?(?P<digits>\d{1,9}|\d{1,3}(,\d{3}){1,2})(?P<unit>[a-z]*)")


async def money(
    scene: Scene, amount: str | None, character: str | None, party: bool, to: str | None
) -> Reply:
    scene.require_server()
    if to:
        return await _pay(scene, amount, character, party, to)
    if amount is None:
        return await _show(scene, character, party)
    owner = None if party else await finding.own(scene, character)
    game = scene.games[owner.game] if owner else await _party_game(scene, character)
    purse, whose = await _purse(scene, game, owner)
    sign, number = _read(amount, game)
    change = {"+": number, "-": -number, "": number - purse.money}[sign]
    if change > 0:
        provenance.require_free_hand(scene, game.key, owner)
    goods.credit(purse, change, game.things.currency, whose)
    who, granted = owner and scene.figure(owner).who, change > 0 and provenance.is_grant(scene, owner)
    card = scene.tell([Stocked(who, _sum(game, change), purse.money, granted)])
    return about(owner, card) if owner else Reply(card)


async def _show(scene: Scene, character: str | None, party: bool) -> Reply:
    owner = None if party else await showing.readable(scene, character)
    game = scene.games[owner.game] if owner else await _party_game(scene, character)
    shared = await scene.work.get(PartyPurse, PartyPurse.key_for(scene.caller.campaign, game.key))
    pooled = _sum(game, shared.money if shared else 0)
    if owner is None:
        return private(Card(str(pooled), PARTY_PURSE.capitalize()))
    lines = [f"{PARTY_PURSE.capitalize()} holds {pooled}."] if pooled.count else []
    return private(Card(str(_sum(game, owner.sheet.money)), owner.name, lines))


async def _pay(scene: Scene, amount: str | None, character: str | None, party: bool, to: str) -> Reply:
    payer = None if party else await finding.own(scene, character)
    payee = None if fold(to) == PARTY else await handing.receiver_named(scene, to, payer)
    someone = payer or payee
    if someone is None:
        raise RefusalError("The party can't pay itself. Leave out party to pay in, or name who is paid.")
    game = scene.games[someone.game]
    sign, number = _read(amount or "0", game)
    if sign == "-" or not number:
        raise RefusalError("Say how much is paid, with no minus: amount:20.")
    source, whose = await _purse(scene, game, payer)
    destination, to_whom = await _purse(scene, game, payee)
    provenance.require_source(scene, game.key, payee, vetted=payer is None or payer.approved)
    goods.credit(source, -number, game.things.currency, whose)
    goods.credit(destination, number, game.things.currency, to_whom)
    reply = handing.told(scene, payer, _sum(game, number), payee)
    reply.card.lines += [
        f"{name[0].upper()}{name[1:]} now has {_sum(game, purse.money)}."
        for side, purse, name in ((payer, source, whose), (payee, destination, to_whom))
        if not (side and side.npc)
    ]
    return reply


async def _purse(scene: Scene, game: AnyGame, owner: AnyCharacter | None) -> tuple[goods.Purse, str]:
    """One that is about to change, and what to call it. Without an owner, the party's."""
    if owner:
        return owner.sheet, owner.name
    members = (each for each in await finding.party(scene) if each.game == game.key)
    if not (scene.rights.gm or any(map(scene.rights.controls, members))):
        raise RefusalError("That purse is for this channel's party and its GMs. See /party add.")
    empty = PartyPurse(campaign=scene.caller.campaign, game=game.key)
    return await scene.work.get(PartyPurse, empty.key) or scene.work.put(empty), PARTY_PURSE


async def _party_game(scene: Scene, character: str | None) -> AnyGame:
    """Each game has its own coin, and so its own purse."""
    if character:
        return scene.games[(await finding.own(scene, character)).game]
    own = finding.default_character(scene, scene.local_game) or finding.default_character(scene, None)
    key = own.game if own else scene.local_game or next((e.game for e in await finding.party(scene)), None)
    if key is None:
        raise RefusalError("This channel has no party yet. See /party add.")
    return scene.games[key]


def _read(typed: str, game: AnyGame) -> tuple[str, int]:
    found, currency = _AMOUNT.fullmatch("".join(plain(typed).lower().split())), game.things.currency
    if not (found and currency.startswith(found["unit"])):
        raise RefusalError(
            f"I can't read {quoted(typed)} as whole {currency}. +20 or -20 changes it, and 20 sets it."
        )
    return found["sign"], int(found["digits"].replace(",", ""))


def _sum(game: AnyGame, amount: int) -> Lot:
    return Lot(game.things.currency, amount, money=True)
