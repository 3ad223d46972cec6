"""Leave to loot: a player asks, the GM allows, and what the fallen carried joins their fight's pile."""

from dataclasses import replace

from bot import limits
from bot.errors import RefusalError
from bot.play import finding
from bot.play.combat import fallen
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.spoils import Leavings, Pile, Spoils
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.play.things import money, piles
from bot.rules.cards import Card, abridged
from bot.rules.common import goods
from bot.rules.editing import editing
from bot.rules.facts.things import Lot
from bot.text import checksum, in_few_words
from bot.words.markup import person

LOOK, ALLOW, ALLOW_THE_REST = "loot-look", "loot-allow", "loot-allow-rest"
_NOTHING = "There is nothing to take. Loot comes from foes who fell in plain sight, in this channel."

Source = Spoils | AnyCharacter
"""The belongings of a foe who is gone, or a foe who still holds theirs."""


async def loot(scene: Scene, coins: int | None) -> Reply:
    """Of this fight, or else the last that left anything."""
    scene.require_server()
    fight = await _latest_fight(scene)
    if coins:
        return await _add_coins(scene, fight, coins)
    if fight is None:
        raise RefusalError(_NOTHING)
    return await _view(scene, fight)


async def pressed(scene: Scene, fight: str) -> Reply:
    """The Loot button asks the GM once, and is then spent."""
    if _needs_a_gm(scene, await _unsearched(scene, fight)):
        return replace(await _view(scene, fight), retires=Call(fallen.LOOT))
    return await look(scene, fight)


async def look(scene: Scene, fight: str) -> Reply:
    if not _needs_a_gm(scene, await _unsearched(scene, fight)):
        return replace(await _view(scene, fight), audience="me")
    if pile := await piles.stored(scene, fight):
        return replace(piles.shown(scene, pile), audience="me")
    raise RefusalError("Only a GM can look first. Everyone sees the loot once a GM presses Allow.")


async def allow(scene: Scene, fight: str, shown: str | None = None, *left_out: str) -> Reply:
    """`shown` stands for what the GM was looking at, if they looked first."""
    unsearched = await _unsearched(scene, fight)
    if not unsearched:
        raise RefusalError("Nobody is left to search. /gear loot shows what is still there to take.")
    released = [each for each in unsearched if _may_release(scene, each)]
    if not released:
        raise RefusalError("Only a GM, or whoever ran those foes, can allow that.")
    on_offer = piles.shares(scene, _heaped(scene, released))
    if shown and shown != _digest(on_offer):
        raise RefusalError("What the fallen carry has changed since you looked. See /gear loot.")
    pile = await piles.stored(scene, fight) or scene.work.put(piles.empty(scene, fight, released[0].game))
    pile.vetted &= scene.rights.gm
    await _release(scene, released, pile, [lot for key, (lot, _) in on_offer.items() if key in left_out])
    if not piles.shares(scene, pile):
        scene.work.delete(pile)
        return Reply(Card("Nothing worth taking", "Loot"), retires=Call(ALLOW))
    summary = f"Allowed the looting of {in_few_words([who.name for who in pile.fallen])}"
    return replace(piles.shown(scene, pile), retires=Call(ALLOW), summary=summary)


def asking(fight: str, opening: str) -> Reply:
    line = f"{opening} A GM must press Allow, or Look to choose what is found."
    buttons: list[Button | Menu] = [
        Button("Allow", Call(ALLOW, (fight,)), "success"),
        Button("Look", Call(LOOK, (fight,))),
    ]
    return Reply(Card("Loot", lines=[line]), controls=buttons)


async def _view(scene: Scene, fight: str) -> Reply:
    unsearched, pile = await _unsearched(scene, fight), await piles.stored(scene, fight)
    if own := [each for each in unsearched if _may_release(scene, each)]:
        return _preview(scene, fight, own)
    if unsearched:
        scene.announcements += [piles.shown(scene, pile)] if pile else []
        return asking(fight, f"{person(scene.caller.user)} asks to search the fallen.")
    if pile:
        return piles.shown(scene, pile)
    raise RefusalError(_NOTHING)


def _preview(scene: Scene, fight: str, sources: list[Source]) -> Reply:
    heaps = [_heaped(scene, [each]) for each in sources]
    lines = abridged([piles.in_a_line(scene, each.fallen[0], each) for each in heaps])
    on_offer = piles.shares(scene, _heaped(scene, sources))
    options = [(str(lot), key) for key, (lot, _) in on_offer.items()][: scene.caller.room.choices]
    arguments = (fight, _digest(on_offer))
    controls: list[Button | Menu] = [
        Menu("Allow all but…", Call(ALLOW_THE_REST, arguments), options, len(options)),
        Button("Allow", Call(ALLOW, arguments), "success"),
    ]
    return Reply(Card("Let the party take this?", "Loot", lines), "me", controls)


def _digest(on_offer: dict[str, piles.Share]) -> str:
    return checksum(repr(sorted(on_offer)))


async def _add_coins(scene: Scene, fight: str | None, coins: int) -> Reply:
    scene.rights.require_gm("add money to the loot")
    fight = fight or (scene.fight.id if scene.fight else scene.new_id())
    pile = await piles.stored(scene, fight)
    if pile is None:
        foes = await _unsearched(scene, fight)
        game = foes[0].game if foes else (await money.party_game(scene, None)).key
        pile = scene.work.put(piles.empty(scene, fight, game))
    added = scene.games[pile.game].book.money(coins)
    goods.credit(pile, coins, added.name, "the pile")
    return replace(piles.shown(scene, pile), summary=f"Added {added} to the loot")


async def _release(scene: Scene, sources: list[Source], pile: Pile, left_out: list[Lot]) -> None:
    """What is left out stays on a foe's sheet, if it still has one."""
    for source in sources:
        if isinstance(source, Spoils):
            pile.fallen += [who for who in source.fallen if who not in pile.fallen]
            goods.pour(source, source.gear, pile, left_out)
            scene.work.delete(source)
            continue
        figure = scene.figure(source)
        pile.fallen += [figure.who] * (figure.who not in pile.fallen)
        with editing(scene.games[source.game], figure):
            goods.pour(figure.sheet, goods.portable(figure), pile, left_out)
    searched = {each.id for each in sources}
    for spoils in await _spoils(scene, pile.fight):
        if spoils.sheet in searched:
            scene.work.delete(spoils)


def _heaped(scene: Scene, sources: list[Source]) -> Pile:
    """A copy of all that they hold."""
    heap = piles.empty(scene, "", sources[0].game)
    for source in sources:
        if isinstance(source, Spoils):
            copy = source.model_copy(deep=True)
            heap.fallen += copy.fallen
            goods.pour(copy, copy.gear, heap)
        else:
            figure = scene.figure(source).copy()
            heap.fallen.append(figure.who)
            goods.pour(figure.sheet, goods.portable(figure), heap)
    return heap


async def _latest_fight(scene: Scene) -> str | None:
    if scene.fight and any(fallen.worth_searching(scene, each) for each in finding.combatants(scene)):
        return scene.fight.id
    bounds, fights = Leavings.bounds(scene.caller.channel), set[str]()
    for type_ in (Spoils, Pile):
        rows = await scene.work.records.between(type_.kind, *bounds, last=limits.COMBATANTS)
        fights.update(each.fight for each in scene.work.adopt(type_, rows))
    for fight in sorted(fights, reverse=True):
        if await piles.stored(scene, fight) or await _unsearched(scene, fight):
            return fight
    return None


async def _spoils(scene: Scene, fight: str) -> list[Spoils]:
    rows = await scene.work.records.between(Spoils.kind, *Spoils.bounds(scene.caller.channel, fight))
    return scene.work.adopt(Spoils, rows)


async def _unsearched(scene: Scene, fight: str) -> list[Source]:
    left = await _spoils(scene, fight)
    keys = [each.sheet for each in left if each.sheet]
    await scene.work.fetch(Character, keys)
    keys += scene.fight.order if scene.fight and scene.fight.id == fight else ()
    foes = filter(None, (scene.work.peek(Character, key) for key in dict.fromkeys(keys)))
    return [
        *(each for each in left if not each.sheet),
        *(each for each in foes if fallen.worth_searching(scene, each)),
    ]


def _may_release(scene: Scene, source: Source) -> bool:
    if isinstance(source, Spoils):
        return scene.rights.gm or source.owner == scene.caller.user
    return scene.rights.controls(source)


def _needs_a_gm(scene: Scene, unsearched: list[Source]) -> bool:
    return bool(unsearched) and not any(_may_release(scene, each) for each in unsearched)
