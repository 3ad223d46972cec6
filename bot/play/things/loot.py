"""Looting: a player asks, the GM gives leave, and what the fallen carried becomes one open pile."""

from dataclasses import replace
from zlib import crc32

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, provenance
from bot.play.combat import fallen
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.spoils import Spoils
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, abridged
from bot.rules.common import goods
from bot.rules.editing import editing
from bot.rules.facts import Who
from bot.rules.facts.things import Looted, Lot
from bot.rules.sheet import Item
from bot.text import in_few_words, listed, shorten
from bot.words.markup import person

ALLOW, TAKE, TAKE_ALL = "loot-allow", "loot-take", "loot-all"
_LONGEST_LINE = 200
_NOTHING = "There is nothing to take. Loot comes from foes who fell in plain sight, in this channel."


async def look(scene: Scene, fight: str | None = None) -> Reply:
    """Left unsaid, the fight is this one, or else the last that left anything."""
    scene.require_server()
    fight = fight or await _latest_fight(scene)
    unsearched = await _unsearched(scene, fight)
    if own := [each for each in unsearched if _may_release(scene, each)]:
        lines = [shorten(_contents(scene, each), _LONGEST_LINE) for each in own]
        allow = Button("Allow", Call(ALLOW, (fight, _digest(scene, own))), "success")
        return Reply(Card("Let the party take this?", "Loot", abridged(lines)), "me", [allow])
    if unsearched:
        line = f"{person(scene.caller.user)} asks to search the fallen. That takes the GM's leave."
        if pile := await _stored_pile(scene, fight):
            scene.announcements.append(_shown(scene, pile))
        allow = Button("Allow", Call(ALLOW, (fight,)), "success")
        return Reply(
            Card("Loot", lines=[line]), controls=[allow, Button("Look", Call(fallen.LOOT, (fight,)))]
        )
    if pile := await _stored_pile(scene, fight):
        return _shown(scene, pile)
    raise RefusalError(_NOTHING)


async def allow(scene: Scene, fight: str, shown: str | None = None) -> Reply:
    """`shown` stands for what the GM was looking at, if they looked first."""
    unsearched = await _unsearched(scene, fight)
    if not unsearched:
        raise RefusalError("Nobody is left to search. /gear loot shows what is still there to take.")
    released = [each for each in unsearched if _may_release(scene, each)]
    if not released:
        raise RefusalError("Only a GM, or whoever ran those foes, can allow that.")
    if shown and shown != _digest(scene, released):
        raise RefusalError("What the fallen carry has changed since you looked. See /gear loot.")
    pile = await _stored_pile(scene, fight) or scene.work.put(
        Spoils(channel=scene.caller.channel, fight=fight, game=released[0].game, at=scene.caller.at)
    )
    pile.vetted &= scene.rights.gm
    for source in released:
        pile.fallen += [who for who in _whose(scene, source) if who not in pile.fallen]
        if isinstance(source, Spoils):
            pile.gear += source.gear
            goods.pour(source, pile)
            scene.work.delete(source)
        else:
            with editing(scene.games[source.game], scene.figure(source)):
                goods.strip(scene.figure(source), pile)
    return replace(_shown(scene, pile), retires=Call(ALLOW))


async def take(scene: Scene, fight: str, *chosen: str) -> Reply:
    """One of each piece of gear that was chosen, and all of each thing."""
    pile = await _pile(scene, fight)
    on_offer = _lots(scene, pile)
    if not on_offer.keys() >= set(chosen):
        raise RefusalError("Someone has just taken from that. /gear loot shows what is left.")
    return await _take(scene, pile, [(on_offer[key][0], on_offer[key][1][:1]) for key in chosen])


async def take_all(scene: Scene, fight: str) -> Reply:
    pile = await _pile(scene, fight)
    return await _take(scene, pile, list(_lots(scene, pile).values()))


async def _take(scene: Scene, pile: Spoils, wanted: list[tuple[Lot, list[Item]]]) -> Reply:
    taker = await _taker(scene, pile.game)
    figure = scene.figure(taker)
    provenance.require_source(scene, pile.game, taker, vetted=pile.vetted)
    with editing(scene.games[pile.game], figure):
        for lot, items in wanted:
            for item in items:
                provenance.require_source(scene, pile.game, taker, item, vetted=pile.vetted)
                goods.pass_item(item, pile, taker.sheet)
            if lot.money:
                goods.credit(taker.sheet, lot.count, lot.name, taker.name)
                pile.money = 0
            elif not items:
                goods.stock(taker.sheet, lot.name, pile.things.pop(lot.name), taker.name)
    lots = [replace(lot, count=len(items) or lot.count) for lot, items in wanted]
    reply = Reply(scene.tell([Looted(figure.who, lots, list(pile.fallen))]), retires=Call(f"{fallen.LOOT}-"))
    if left := _lots(scene, pile):
        reply.card.lines.append(
            shorten(f"Left: {listed(str(lot) for lot, _ in left.values())}", _LONGEST_LINE)
        )
        reply.controls += _controls(scene, pile)
    else:
        scene.work.delete(pile)
    return reply


async def _taker(scene: Scene, game: str) -> AnyCharacter:
    """Their own character in this party, though it be their companion's or their NPC's turn."""
    own = [
        each for each in await finding.party(scene) if each.owner == scene.caller.user and each.game == game
    ]
    default = finding.default_character(scene, game)
    taker = default if default in own else next((each for each in own if not each.master), None)
    if taker is None:
        raise RefusalError("Loot goes to your own character in this channel's party. See /party add.")
    scene.named.append(taker)
    return taker


async def _latest_fight(scene: Scene) -> str:
    if scene.fight and any(fallen.worth_searching(scene, each) for each in finding.combatants(scene)):
        return scene.fight.id
    bounds = Spoils.bounds(scene.caller.channel)
    rows = await scene.work.records.between(Spoils.kind, *bounds, last=limits.COMBATANTS)
    for fight in dict.fromkeys(each.fight for each in reversed(scene.work.adopt(Spoils, rows))):
        if await _stored_pile(scene, fight) or await _unsearched(scene, fight):
            return fight
    raise RefusalError(_NOTHING)


async def _unsearched(scene: Scene, fight: str) -> list[Spoils | AnyCharacter]:
    """The belongings of foes who are gone, and the foes who still hold theirs."""
    rows = await scene.work.records.between(Spoils.kind, *Spoils.bounds(scene.caller.channel, fight))
    left = [each for each in scene.work.adopt(Spoils, rows) if each.id]
    keys = [each.sheet for each in left if each.sheet]
    await scene.work.fetch(Character, keys)
    keys += scene.fight.order if scene.fight and scene.fight.id == fight else ()
    foes = filter(None, (scene.work.peek(Character, key) for key in dict.fromkeys(keys)))
    return [
        *(each for each in left if not each.sheet),
        *(each for each in foes if fallen.worth_searching(scene, each)),
    ]


def _may_release(scene: Scene, source: Spoils | AnyCharacter) -> bool:
    if isinstance(source, Spoils):
        return scene.rights.gm or source.owner == scene.caller.user
    return scene.rights.controls(source)


def _whose(scene: Scene, source: Spoils | AnyCharacter) -> list[Who]:
    return source.fallen if isinstance(source, Spoils) else [scene.figure(source).who]


def _contents(scene: Scene, source: Spoils | AnyCharacter) -> str:
    if isinstance(source, Spoils):
        held = source
    else:
        held = Spoils(channel=0, fight="", game=source.game, at=0)
        goods.strip(scene.figure(source).copy(), held)
    return f"{_whose(scene, source)[0]}: {listed(str(lot) for lot, _ in _lots(scene, held).values())}"


def _digest(scene: Scene, sources: list[Spoils | AnyCharacter]) -> str:
    return f"{crc32(repr(sorted(_contents(scene, each) for each in sources)).encode()):08x}"


async def _stored_pile(scene: Scene, fight: str) -> Spoils | None:
    return await scene.work.get(Spoils, Spoils.key_for(scene.caller.channel, fight))


async def _pile(scene: Scene, fight: str) -> Spoils:
    if pile := await _stored_pile(scene, fight):
        return pile
    raise RefusalError("Nothing of that is left to take.")


def _lots(scene: Scene, pile: Spoils) -> dict[str, tuple[Lot, list[Item]]]:
    """Each with its pieces, if it is gear. The key holds the count, so a double click takes only once."""
    alike: dict[str, list[Item]] = {}
    for item in pile.gear:
        alike.setdefault(item.model_dump_json(), []).append(item)
    money = Lot(scene.games[pile.game].things.currency, pile.money, money=True)
    lots: list[tuple[Lot, list[Item]]] = [
        *([(money, [])] if pile.money else []),
        *((Lot(*each), []) for each in pile.things.items()),
        *((Lot(items[0].label, len(items)), items) for items in alike.values()),
    ]
    return {f"{crc32(repr((lot, items[:1])).encode()):08x}": (lot, items) for lot, items in lots}


def _shown(scene: Scene, pile: Spoils) -> Reply:
    lines = abridged([str(lot) for lot, _ in _lots(scene, pile).values()])
    card = Card("There for the taking", in_few_words([who.name for who in pile.fallen]), lines)
    return Reply(card, controls=_controls(scene, pile))


def _controls(scene: Scene, pile: Spoils) -> list[Button | Menu]:
    options = [(lot.name if items else str(lot), key) for key, (lot, items) in _lots(scene, pile).items()]
    options = options[: scene.caller.room.choices]
    return [
        Menu("Take", Call(TAKE, (pile.fight,)), options, len(options)),
        Button("Take all", Call(TAKE_ALL, (pile.fight,))),
    ]
