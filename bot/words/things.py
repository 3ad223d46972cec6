"""Words for things and money."""

from bot.rules.cards import Section, Tone, abridged
from bot.rules.facts import SOMEONE, Who
from bot.rules.facts.things import Bought, Handed, Looted, Lot, Stocked, UsedUp
from bot.rules.figure import AnyFigure
from bot.rules.sheet import Item
from bot.text import in_few_words, listed
from bot.words.markup import bold
from bot.words.telling import Telling, word

PARTY_PURSE = "the party's purse"


def things_section(figure: AnyFigure) -> Section:
    sheet = figure.sheet
    money = [bold(str(figure.book.money(sheet.money)))] if sheet.money else []
    return Section("Carried", [*money, *(str(Lot(*each)) for each in sheet.things.items())])


def put_away(displaced: list[Item]) -> list[str]:
    return [f"Put away: {listed(item.label for item in displaced)}."] if displaced else []


def _holder(who: Who | None) -> str:
    return str(who) if who else PARTY_PURSE.capitalize()


@word.register
def _looted(fact: Looted, card: Telling) -> None:
    card.subject = (
        f"{fact.who or 'The party'} loots {in_few_words([each.name for each in fact.fallen]) or 'the fallen'}"
    )
    lots = list(map(str, fact.lots))
    card.add_outcome(f"Took {in_few_words(lots)}" + ("" if fact.who else " for the shared purse"))
    card.lines += abridged(lots) if lots[3:] else []
    card.tone = Tone.GOOD


@word.register
def _handed(fact: Handed, card: Telling) -> None:
    to = "someone" if fact.to == SOMEONE else fact.to or PARTY_PURSE
    card.subject = _holder(fact.who)
    card.add_outcome(f"{'Paid' if fact.lot.money else 'Gave'} {fact.lot} to {to}")


@word.register
def _stocked(fact: Stocked, card: Telling) -> None:
    lot, was = fact.lot, f"{fact.now - fact.lot.count:,}"
    card.subject = _holder(fact.who)
    now = Lot(lot.name, fact.now, money=True)
    card.add_outcome(f"{was} → {now}" if lot.money else f"{lot.name} {was} → {fact.now:,}", proper=True)


@word.register
def _bought(fact: Bought, card: Telling) -> None:
    card.subject = str(fact.who)
    card.add_outcome(f"Now has {fact.lot}" if fact.improved else f"Bought {fact.lot}")
    covered = f"{fact.rating} covers it." if fact.rating else "Anyone can afford it."
    card.notes.append(f"Paid {fact.paid}, leaving {fact.left}." if fact.paid else covered)


@word.register
def _used_up(fact: UsedUp, card: Telling) -> None:
    on = f" on {in_few_words([each.name for each in fact.on])}" if fact.on else ""
    card.subject, card.heading = f"{fact.who} uses {fact.name}{on}", fact.name
    if fact.left is not None:
        card.notes.append(f"{fact.name}: {fact.left or 'none'} left")
