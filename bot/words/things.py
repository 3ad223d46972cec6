"""Words for things and money."""

from bot.rules.cards import Section, Tone, abridged
from bot.rules.facts import Who
from bot.rules.facts.things import Bought, Handed, Looted, Lot, Stocked, UsedUp
from bot.rules.figure import AnyFigure
from bot.text import in_few_words
from bot.words.markup import bold
from bot.words.telling import Telling, word

PARTY_PURSE = "the party's purse"


def things_section(figure: AnyFigure, currency: str) -> Section:
    sheet = figure.sheet
    money = [bold(str(Lot(currency, sheet.money, money=True)))] if sheet.money else []
    return Section("Carried", [*money, *(str(Lot(*each)) for each in sheet.things.items())])


def _holder(who: Who | None) -> str:
    return str(who) if who else PARTY_PURSE.capitalize()


@word.register
def _looted(fact: Looted, card: Telling) -> None:
    card.subject = f"{fact.who} loots {in_few_words([each.name for each in fact.fallen]) or 'the fallen'}"
    lots = list(map(str, fact.lots))
    card.add_outcome(f"Took {in_few_words(lots)}")
    card.lines += abridged(lots) if lots[3:] else []
    card.tone = Tone.GOOD


@word.register
def _handed(fact: Handed, card: Telling) -> None:
    card.subject = f"{_holder(fact.who)} {'pays' if fact.lot.money else 'gives'} {fact.to or PARTY_PURSE}"
    card.add_outcome(str(fact.lot), proper=True)


@word.register
def _stocked(fact: Stocked, card: Telling) -> None:
    lot, change = fact.lot, f"{fact.now - fact.lot.count:,} → {fact.now:,}"
    card.subject = _holder(fact.who)
    card.add_outcome(f"{change} {lot.name}" if lot.money else f"{lot.name} {change}", proper=True)


@word.register
def _bought(fact: Bought, card: Telling) -> None:
    card.subject = str(fact.who)
    card.add_outcome(f"{'Improved' if fact.improved else 'Bought'} {fact.lot}")
    card.notes.append(f"Paid {fact.paid}, leaving {fact.left}." if fact.paid else f"{fact.rating} covers it.")


@word.register
def _used_up(fact: UsedUp, card: Telling) -> None:
    on = f" on {in_few_words([each.name for each in fact.on])}" if fact.on else ""
    card.subject, card.heading = f"{fact.who} uses {fact.name}{on}", fact.name
    if fact.left is not None:
        card.notes.append(f"{fact.name}: {fact.left or 'none'} left")
