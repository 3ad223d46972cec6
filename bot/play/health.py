"""Damage, healing, resources and rest, outside an attack."""

import re

from bot import limits
from bot.dice.expressions import has_dice, parse
from bot.errors import RefusalError
from bot.play import finding, moves
from bot.play.characters.sheets import about
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Section, Tone, abridged, expression_line
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.health import Harm, Healing, Period, Rest, Source
from bot.rules.names import match, pick, unknown
from bot.rules.secrets import secret
from bot.rules.terms import number
from bot.text import counted, fold, listed, plain, quoted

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
) -> Reply:
    victims = await _targets(scene, target)
    game = scene.games[victims[0].game]
    if (amount is None) == (pool is None):
        raise RefusalError("Give either an amount, such as 3 or 1d10+3, or a pool of damage dice.")
    if pool is not None and not game.health.damage_pools:
        raise RefusalError(f"{game.title} has no damage pools. Give an amount instead.")
    size, lines = (pool, []) if pool is not None else _amount(scene, amount or "")
    kind = pick(type_, game.health.damage_types, "damage type") if type_ else game.health.damage_types[0]
    harm = Harm(amount=size, type=kind, source=source, exact=exact, pool=pool is not None)
    dealer = await finding.find(scene, attacker, game.key) if attacker else None
    return _deliver(scene, game, victims, harm, dealer, Card("Damage", "Damage to", lines, tone=Tone.BAD))


async def heal(scene: Scene, target: str, amount: str, type_: str | None) -> Reply:
    patients = await _targets(scene, target)
    game = scene.games[patients[0].game]
    size, lines = _amount(scene, amount)
    kind = pick(type_, game.health.damage_types, "damage type") if type_ else None
    card = Card("Healing", "Healing for", lines, tone=Tone.GOOD)
    return _deliver(scene, game, patients, Healing(restored=size, type=kind), None, card)


async def _targets(scene: Scene, typed: str) -> list[AnyCharacter]:
    """One name, or several with commas between."""
    names = [name for name in plain(typed).split(",") if name.strip()]
    if len(names) < 2 or await finding.look_up(scene, typed):
        return [await finding.find(scene, typed.strip(", "))]
    if len(names) > limits.TARGETS:
        raise RefusalError(f"Name at most {limits.TARGETS} targets at a time.")
    first = await finding.find(scene, names[0])
    found = [first, *[await finding.find(scene, name, first.game) for name in names[1:]]]
    return list({character.id: character for character in found}.values())


def _amount(scene: Scene, typed: str) -> tuple[int, list[str]]:
    """Dice may come to nothing; a typed number may not."""
    rolled, by_dice = parse(typed).roll(scene.roll_die), has_dice(typed)
    if rolled.total > _MOST_AT_ONCE or (rolled.total < 1 and not by_dice):
        raise RefusalError(f"The amount must be from 1 to {_MOST_AT_ONCE:,}, not {rolled.total}.")
    return max(rolled.total, 0), [f"{expression_line(rolled)} = {number(rolled.total)}"] if by_dice else []


def _deliver(
    scene: Scene,
    game: AnyGame,
    receivers: list[AnyCharacter],
    change: Harm | Healing,
    giver: AnyCharacter | None,
    card: Card,
) -> Reply:
    # Having anyone in this fight lets the caller's damage land on the others in it.
    own_fighter = next((each for each in finding.combatants(scene) if scene.rights.controls(each)), None)
    table = moves.set_table(scene, game, own_fighter)
    figures = [scene.figure(receiver) for receiver in receivers]
    landings = [table.deliver(figure, change, scene.figure(giver) if giver else None) for figure in figures]
    if len(figures) == 1:
        card.title, card.subject = landings[0].outcome, f"{card.subject} {figures[0]}"
        card.lines += landings[0].lines
    else:
        seen = [str(figure) for figure in figures if not figure.hidden]
        card.subject = f"{card.subject} {listed(seen)}" if seen else ""
        for figure, (outcome, lines) in zip(figures, landings, strict=True):
            shown = [secret(line) for line in lines] if figure.hidden else lines
            card.sections.append(Section(f"{figure}: {outcome}", shown))
    return moves.reply_with_questions(scene, game, table, Reply(card))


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
    was = getattr(figure.state, chosen.field)
    sign, digits = typed.groups()
    value = was + int(sign + digits) if sign else int(digits)
    if not 0 <= value <= chosen.maximum:
        raise RefusalError(
            f"{figure}'s {chosen.name} is {was} and goes from 0 to {chosen.maximum}, not {value}."
        )
    setattr(figure.state, chosen.field, value)
    return about(subject, Card(f"{chosen.name} {was} → {value}", str(figure)))


async def rest(
    scene: Scene, period: Period, *, hours: int | None, party: bool, character: str | None
) -> Reply:
    scene.require_server()
    resting = await finding.one_or_party(scene, character, whole_party=party, to="rest the party")
    if not party:
        scene.rights.require_control(resting[0])
    members = resting if party else await finding.party(scene)
    lines = []
    for each in resting:
        figure, company = scene.figure(each), _company(scene, each, members)
        regained = scene.games[each.game].health.rest(figure, Rest(period, hours, company))
        lines.append(f"{figure}: {'; '.join(regained) or 'nothing to regain'}")
    card = Card(_REST_TITLES[period], counted(hours, "hour") if hours else "", abridged(lines))
    return about(resting[0], card)


def _company(scene: Scene, resting: AnyCharacter, party: list[AnyCharacter]) -> list[AnyFigure]:
    if scene.caller.campaign not in resting.parties:
        return []
    return [scene.figure(other) for other in party if other is not resting and other.game == resting.game]
