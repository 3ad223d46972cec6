"""Awarding and spending experience, and the ledger of both."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from math import ceil

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, moves
from bot.play.characters import ledgers, sheets, showing
from bot.play.records.characters import AnyCharacter, LedgerLine
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules.advancement import Award
from bot.rules.cards import Card, Tone, abridged
from bot.rules.editing import crediting, editing
from bot.rules.facts import Who
from bot.rules.facts.shared import Awarded
from bot.rules.figure import AnyFigure
from bot.rules.terms import Term, total
from bot.store.reader import Reader
from bot.text import checked, counted, shorten, signed
from bot.words.markup import bold
from bot.words.sums import arithmetic

_LINES_A_PAGE = 15


async def award(
    scene: Scene, given: Award, *, party: bool, reason: str | None, character: str | None
) -> Reply:
    scene.require_server()
    scene.rights.require_gm("award XP")
    if not (party or character):
        raise RefusalError("Name a character, or choose the party.")
    if given == Award():
        raise RefusalError("Give an amount, or an outcome or days where the game has standard awards.")
    why = checked(reason or "", "A reason", limits.COMMENT)
    receivers = await finding.one_or_party(scene, character, whole_party=party, to="award XP")
    if party and not (receivers := [each for each in receivers if not each.master]):
        raise RefusalError("This party has only companions, and they take no share of XP.")
    return await award_to(scene, receivers, given, why)


async def award_to(scene: Scene, receivers: list[AnyCharacter], given: Award, why: str) -> Reply:
    logged = why or given.outcome or (counted(given.days, "day") if given.days else "award")
    lines = []
    by_amount: dict[int, list[Who]] = {}
    for receiver in receivers:
        scene.rights.require_governor(receiver, "award it XP")
        figure = scene.figure(receiver)
        terms = scene.games[receiver.game].advancement.award(figure, given)
        await _book(scene, receiver, total(terms), logged)
        by_amount.setdefault(total(terms), []).append(figure.who)
        lines.append(_gain(figure, terms))
    scene.facts = [Awarded(None, earners, amount, why) for amount, earners in by_amount.items()]
    return sheets.about(receivers[0], Card("XP awarded", why, abridged(lines), tone=Tone.GOOD))


def _gain(figure: AnyFigure, terms: Sequence[Term]) -> str:
    """A sum is spelt out, but a single term's number isn't said twice."""
    now = f"(now {figure.sheet.xp:,})"
    if len(terms) != 1 or terms[0].secret or not terms[0].name:
        return f"{arithmetic(f'{figure} gains', terms, ' XP')} {now}"
    return f"{bold(f'{figure} gains {total(terms):,} XP')} {now} for {terms[0].name}"


async def spend(scene: Scene, trait: str, cost: int | None, character: str | None) -> Reply:
    buyer = await finding.own(scene, character)
    if cost is not None:
        scene.rights.require_governor(buyer, "set a price")
    game, figure = scene.games[buyer.game], scene.figure(buyer)
    table = moves.set_table(scene, game, buyer)
    table.by_gm = scene.rights.governs(buyer)
    with editing(game, figure), crediting(buyer.sheet, buyer.sheet.bought):
        purchase = game.advancement.buy(table, checked(trait, "That", limits.ROLL_TEXT), cost)
    price = total(purchase.price)
    if price > buyer.sheet.xp:
        raise RefusalError(f"{purchase.what} costs {price:,} XP, and {figure} has {buyer.sheet.xp:,}.")
    await _book(scene, buyer, -price, purchase.what)
    lines = [arithmetic("Cost", purchase.price, " XP"), f"{buyer.sheet.xp:,} XP left", *purchase.notes]
    return sheets.about(buyer, Card(purchase.what, f"{figure} spends XP", lines, tone=Tone.GOOD))


async def _book(scene: Scene, character: AnyCharacter, amount: int, reason: str) -> None:
    balance = character.sheet.xp + amount
    if not 0 <= balance <= limits.NUMBER:
        raise RefusalError(
            f"That would leave {character.name} with {balance:,} XP, outside 0 to {limits.NUMBER:,}."
        )
    character.sheet.xp = balance
    line = LedgerLine(at=scene.caller.at, amount=amount, reason=shorten(reason, limits.COMMENT))
    await ledgers.append(scene, character, line)


async def log(scene: Scene, character: str | None, page: int) -> Reply:
    subject = await showing.readable(scene, character)
    lines = await scene.archive.read(lambda reader: _page(reader, subject, page))
    return private(Card(f"{subject.sheet.xp:,} XP to spend", subject.name, lines or ["Nothing awarded yet."]))


def _page(reader: Reader, subject: AnyCharacter, page: int) -> list[str]:
    amounts = [entry.amount for entry in ledgers.lines(reader, subject)]
    pages = max(1, ceil(len(amounts) / _LINES_A_PAGE))
    if page > pages:
        raise RefusalError(f"{subject.name}'s log has {counted(pages, 'page')}.")
    end = len(amounts) - (page - 1) * _LINES_A_PAGE
    entries = list(islice(ledgers.lines(reader, subject), max(0, end - _LINES_A_PAGE), end))
    lines = [
        f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d} {bold(signed(entry.amount))} {entry.reason}"
        for entry in reversed(entries)
    ]
    opening = subject.sheet.xp - sum(amounts)
    if opening and page == pages:
        lines.append(f"{bold(signed(opening))} left from character creation")
    if pages > 1:
        lines.append(f"Page {page} of {pages}, newest first.")
    return lines
