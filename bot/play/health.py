"""Damage, healing, resources and rest, outside an attack."""

import re
from collections import defaultdict
from typing import Literal

from bot import limits
from bot.dice.expressions import Rolled, has_dice, parse
from bot.errors import RefusalError
from bot.play import downtime, finding, moves, questions
from bot.play.characters.sheets import about
from bot.play.combat import turns
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, abridged
from bot.rules.facts import Fact
from bot.rules.facts.shared import Delivers, Reached
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.health import Harm, Healing, Period, Rest, Source
from bot.rules.names import match, pick, unknown
from bot.text import checked, counted, fold, plain, quoted
from bot.words.telling import telling

RestPeriod = Literal[Period, "downtime"]

_MOST_AT_ONCE = 1000
_REST_TITLES = {"scene": "A new scene", "night": "A night's rest", "session": "A new session"}
_ADJUSTMENT = re.compile(r"\s*([+-]?)\s*(\d{1,7})\s*")


async def damage(
    scene: Scene,
    target: str,
    *,
    amount: str | None,
    pool: int | None,
    type_: str | None,
    source: Source,
    attacker: str | None,
    exact: bool,
    tags: str | None = None,
) -> Reply:
    victims = await finding.several(scene, target, limits.TARGETS)
    game = scene.games[victims[0].game]
    if (amount is None) == (pool is None):
        raise RefusalError("Give either an amount, such as 3 or 1d10+3, or a pool of damage dice.")
    if pool is not None and not game.health.damage_pools:
        raise RefusalError(f"{game.title} has no damage pools. Give an amount instead.")
    size, rolled = (pool, None) if pool is not None else _amount(scene, amount or "")
    kind = pick(type_, game.health.damage_types, "damage type") if type_ else game.health.damage_types[0]
    harm = Harm(
        amount=size, type=kind, source=source, exact=exact, pool=pool is not None, tags=_tags(tags or "")
    )
    dealer = await finding.find(scene, attacker, game.key, aiming=True) if attacker else None
    return _deliver(scene, game, victims, harm, dealer, rolled)


async def heal(scene: Scene, target: str, amount: str, type_: str | None) -> Reply:
    patients = await finding.several(scene, target, limits.TARGETS)
    game = scene.games[patients[0].game]
    size, rolled = _amount(scene, amount)
    kind = pick(type_, game.health.damage_types, "damage type") if type_ else None
    return _deliver(scene, game, patients, Healing(restored=size, type=kind), None, rolled)


def _tags(typed: str) -> tuple[str, ...]:
    words = plain(checked(typed, "The tags", limits.NAME)).lower().split(",")
    return tuple(filter(None, map(str.strip, words)))


def _amount(scene: Scene, typed: str) -> tuple[int, Rolled | None]:
    """Dice may come to nothing; a typed number may not."""
    rolled, by_dice = parse(typed).roll(scene.roll_die), has_dice(typed)
    if rolled.total > _MOST_AT_ONCE or (rolled.total < 1 and not by_dice):
        raise RefusalError(f"The amount must be from 1 to {_MOST_AT_ONCE:,}, not {rolled.total}.")
    return max(rolled.total, 0), rolled if by_dice else None


def _deliver(
    scene: Scene,
    game: AnyGame,
    receivers: list[AnyCharacter],
    change: Harm | Healing,
    giver: AnyCharacter | None,
    rolled: Rolled | None,
) -> Reply:
    table = moves.set_table(scene, game, finding.own_combatant(scene))
    figures = [scene.figure(receiver) for receiver in receivers]
    facts: list[Fact] = [Delivers(None, [each.who for each in figures], isinstance(change, Healing), rolled)]
    for figure in figures:
        landed = list(table.land(figure, change, scene.figure(giver) if giver else None))
        facts += [Reached(figure.who, landed)] if figures[1:] else landed
    reply = questions.keep(scene, game, table, Reply(scene.tell(facts)))
    turns.conclude(scene, reply, receivers)
    return reply


async def adjust(scene: Scene, resource: str, amount: str, character: str | None) -> Reply:
    subject = await finding.own(scene, character)
    figure = scene.figure(subject)
    resources = scene.games[subject.game].sheets.resources(figure)
    index = {fold(name): each for each in resources for name in (each.name, *each.aliases)}
    chosen = match(resource, index, lambda each: each.name)
    if chosen is None:
        raise unknown(resource, "resource on this sheet", (each.name for each in resources))
    typed = _ADJUSTMENT.fullmatch(plain(amount))
    if typed is None:
        raise RefusalError(f"{quoted(amount)} is not a number. +2 or -1 changes it, and 4 sets it.")
    was = chosen.held(figure.state)
    sign, digits = typed.groups()
    value = was + int(sign + digits) if sign else int(digits)
    if not 0 <= value <= chosen.maximum:
        raise RefusalError(
            f"{figure}'s {chosen.name} is {was} and goes from 0 to {chosen.maximum}, not {value}."
        )
    chosen.hold(figure.state, value)
    return about(subject, Card(f"{chosen.name} {was} → {value}", str(figure)))


async def rest(
    scene: Scene,
    period: RestPeriod,
    *,
    hours: int | None,
    days: int | None,
    party: bool,
    character: str | None,
) -> Reply:
    scene.require_server()
    if period == "downtime" and (hours or not days):
        raise RefusalError("Downtime is counted in days. Give days, such as 7, and no hours.")
    if period != "downtime" and days:
        raise RefusalError(f"Only downtime takes days. Choose that period, or leave days out for a {period}.")
    if not (party or character) and _has_nobody_to_rest(scene, period):
        raise RefusalError("Who rests? Set party to True, or name a character.")
    resting = await finding.one_or_party(scene, character, whole_party=party, to="rest the party")
    if not party:
        scene.rights.require_control(resting[0])
    in_company = _with_company(scene, resting, resting if party else await finding.party(scene))
    if period == "downtime":
        return await downtime.take(scene, in_company, days or 1)
    facts = [
        scene.games[each.game].health.rested(scene.figure(each), Rest(period, hours, company))
        for each, company in in_company
    ]
    lines = abridged(telling(facts).lines)
    card = Card(_REST_TITLES[period], counted(hours, "hour") if hours else "", lines)
    return about(resting[0], card)


def _has_nobody_to_rest(scene: Scene, period: RestPeriod) -> bool:
    """Of a GM. Days never pass for an NPC that merely happens to be their latest sheet."""
    if not scene.rights.gm or finding.default_character(scene, None):
        return False
    return period == "downtime" or not finding.own_rows(scene)


def _with_company(
    scene: Scene, resting: list[AnyCharacter], party: list[AnyCharacter]
) -> list[tuple[AnyCharacter, list[AnyFigure]]]:
    by_game = defaultdict[str, list[AnyFigure]](list)
    for member in party:
        if len(by_game[member.game]) < limits.RESTING_TOGETHER:
            by_game[member.game].append(scene.figure(member))

    def company(character: AnyCharacter) -> list[AnyFigure]:
        own, joined = scene.figure(character), scene.caller.campaign in character.parties
        return [other for other in by_game[character.game] if other is not own] if joined else []

    return [(each, company(each)) for each in resting]
