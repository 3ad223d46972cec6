"""`/money`: a character's purse, and the party's."""

import re

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, provenance
from bot.play.characters import party as parties
from bot.play.characters import showing
from bot.play.characters.sheets import about
from bot.play.records.campaigns import PartyPurse
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.play.things import handing, owners
from bot.rules.cards import Card
from bot.rules.common import goods
from bot.rules.facts.things import Stocked
from bot.rules.game import AnyGame
from bot.text import clean, fold, quoted, shorten
from bot.words.things import PARTY_PURSE

PARTY = "party"
_THE_PARTY = re.compile("(the)?party(s?purse)?")


async def money(
    scene: Scene, amount: str | None, character: str | None, party: bool, to: str | None
) -> Reply:
    scene.require_server()
    if to:
        return await _pay(scene, amount, character, party, to)
    if amount is None:
        return await _show(scene, character, party)
    owner = None if party else await owners.meant(scene, character)
    game = scene.games[owner.game] if owner else await party_game(scene, character)
    purse, whose = await purse_of(scene, game, owner)
    sign, number = _read(amount, game)
    change = {"+": number, "-": -number, "": number - purse.money}[sign]
    if change > 0:
        provenance.require_may_invent(scene, game.key, owner)
    goods.credit(purse, change, game.book.currency.name, whose)
    who = scene.figure(owner).who if owner else None
    granted = change > 0 and provenance.is_grant(scene, owner)
    card = scene.tell([Stocked(who, game.book.money(change), purse.money, granted)])
    return about(owner, card) if owner else Reply(card)


async def _show(scene: Scene, character: str | None, party: bool) -> Reply:
    owner = None if party else await showing.readable(scene, character)
    game = scene.games[owner.game] if owner else await party_game(scene, character)
    shared = await scene.work.get(PartyPurse, PartyPurse.key_for(scene.caller.campaign, game.key))
    pooled = game.book.money(shared.money if shared else 0)
    if owner is None:
        return private(Card(str(pooled), PARTY_PURSE.capitalize()))
    lines = [f"{PARTY_PURSE.capitalize()} holds {pooled}."] if pooled.count else []
    return private(Card(str(game.book.money(owner.sheet.money)), owner.name, lines))


async def _pay(scene: Scene, amount: str | None, character: str | None, party: bool, to: str) -> Reply:
    to_party = _THE_PARTY.fullmatch(fold(to))
    if scene.rights.gm and not (party or character or finding.default_character(scene, None)):
        instead = "party:True" if to_party else f"character:{shorten(clean(to), limits.NAME)}"
        raise RefusalError(
            f"Name who pays in the character option, or just add it: /money amount:+20 {instead}"
        )
    payer = None if party else await finding.own(scene, character)
    payee = None if to_party else await handing.receiver_named(scene, to, payer)
    someone = payer or payee
    if someone is None:
        raise RefusalError("The party can't pay itself. Leave out party to pay in, or name who is paid.")
    game = scene.games[someone.game]
    sign, number = _read(amount or "0", game)
    if sign == "-" or not number:
        raise RefusalError("Say how much is paid, with no minus: amount:20.")
    source, whose = await purse_of(scene, game, payer)
    destination, to_whom = await purse_of(scene, game, payee)
    provenance.require_source(scene, game.key, payee, vetted=provenance.vets(payer, payee))
    goods.credit(source, -number, game.book.currency.name, whose)
    goods.credit(destination, number, game.book.currency.name, to_whom)
    reply = handing.told(scene, payer, game.book.money(number), payee)
    reply.card.lines += [
        f"{name[0].upper()}{name[1:]} now has {game.book.money(purse.money)}."
        for side, purse, name in ((payer, source, whose), (payee, destination, to_whom))
        if not (side and side.npc)
    ]
    return reply


async def purse_of(scene: Scene, game: AnyGame, owner: AnyCharacter | None) -> tuple[goods.Purse, str]:
    """One that is about to change, and what to call it. Without an owner, the party's."""
    if owner:
        return owner.sheet, owner.name
    members = (each for each in await finding.party(scene) if each.game == game.key)
    if not (scene.rights.gm or any(map(scene.rights.controls, members))):
        raise RefusalError("That purse is for this channel's party and its GMs. See /party add.")
    empty = PartyPurse(campaign=scene.caller.campaign, game=game.key)
    return await scene.work.get(PartyPurse, empty.key) or scene.work.put(empty), PARTY_PURSE


async def party_game(scene: Scene, character: str | None) -> AnyGame:
    """Each game has its own coin, and so its own purse."""
    if character:
        return scene.games[(await finding.own(scene, character)).game]
    own = finding.default_character(scene, scene.local_game) or finding.default_character(scene, None)
    shared = [each.game for each in await finding.party(scene)]
    shared += [each.game for each in await parties.purses(scene)]
    key = own.game if own else scene.local_game or next(iter(shared), None)
    if key is None:
        raise RefusalError("This channel has no party yet. See /party add.")
    return scene.games[key]


def _read(typed: str, game: AnyGame) -> tuple[str, int]:
    currency = game.book.currency
    if found := currency.read(typed):
        return found
    raise RefusalError(
        f"I can't read {quoted(typed)} as whole {currency.name}. +20 or -20 changes it, and 20 sets it."
    )
