"""Downtime in words: a line for each character."""

from bot.rules.cards import abridged
from bot.rules.facts import downtime as facts
from bot.rules.facts.shared import Healed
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
    healed = any(isinstance(each, Healed) for each in fact.changes or ())
    health = " ".join(filter(None, (fact.now, fact.word)))
    if fact.was != fact.now and not healed:
        health += f" (was {fact.was})"
    changes = telling(fact.changes or (), about=fact.who)
    outlook = (
        f"Whole in {time_text(fact.whole_in)}"
        if fact.whole_in
        else fact.hindrance and fact.hindrance.capitalize()
    )
    # Days that close no wound would otherwise seem to have done nothing.
    waiting = None if healed or fact.next_in == fact.whole_in else fact.next_in
    progress = f"Mending: the next wound heals in {time_text(waiting)}" if waiting else ""
    whole = _joined(health, changes.outcome, *changes.body, progress, outlook)
    card.lines.append(row("", str(fact.who), whole, _joined(fact.word, outlook)))


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


@word.register
def _(fact: facts.PointsChanged, card: Telling) -> None:
    card.lines.append(f"{fact.pool} {fact.was} → {fact.now}")


@word.register
def _(fact: facts.Lingers, card: Telling) -> None:
    card.lines.append(f"{fact.name} has {time_text(fact.seconds)} left")
