"""Downtime in words: a line for each character."""

from bot.rules.cards import abridged
from bot.rules.facts import downtime as facts
from bot.text import counted, in_few_words
from bot.words.effects import time_text
from bot.words.markup import row
from bot.words.telling import Telling, telling, word


@word.register
def _(fact: facts.DaysPassed, card: Telling) -> None:
    card.heading = f"{counted(fact.days, 'day')} of downtime"
    card.subject = in_few_words([str(each.who) for each in fact.rested])
    card.lines += abridged(telling(fact.rested).lines)


@word.register
def _(fact: facts.Recovered, card: Telling) -> None:
    outlook = f"whole in {time_text(fact.whole_in)}" if fact.whole_in else fact.hindrance
    brief = ", ".join(filter(None, (fact.word, outlook)))
    health = fact.now if fact.was == fact.now else f"{fact.was} → {fact.now}"
    changes = telling(fact.changes or (), about=fact.who)
    parts = (f"{health} {brief}" if health else brief, changes.outcome, *changes.body)
    card.lines.append(row("", str(fact.who), "; ".join(filter(None, parts)), brief))


@word.register
def _(fact: facts.PointsChanged, card: Telling) -> None:
    card.lines.append(f"{fact.pool} {fact.was} → {fact.now}")


@word.register
def _(fact: facts.Lingers, card: Telling) -> None:
    card.lines.append(f"{fact.name} has {time_text(fact.seconds)} left")
