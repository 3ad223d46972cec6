"""The words for the facts that every game shares."""

from collections.abc import Mapping

from bot.rules.cards import Section, Tone
from bot.rules.facts import shared as facts
from bot.rules.terms import number
from bot.text import counted, in_few_words, listed
from bot.words.dice import expression_line
from bot.words.effects import coming_line
from bot.words.sums import arithmetic
from bot.words.telling import Telling, telling, word

_FIGHT_OUTCOMES = {"won": "Won a fight", "lost": "Lost a fight", "undecided": "Ended a fight"}


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def amounts_in_words(amounts: Mapping[str, int]) -> str:
    """`2 lethal and 1 bashing`. Empty if they are all 0."""
    return listed(f"{amount} {kind}" for kind, amount in amounts.items() if amount)


@word.register
def _(fact: facts.Rolls, card: Telling) -> None:
    card.subject = f"{fact.who} rolls" if fact.who else ""


@word.register
def _(fact: facts.Attacks, card: Telling) -> None:
    parts = (fact.who, "attacks", fact.target, fact.weapon and f"({fact.weapon})")
    card.subject = card.subject or " ".join(str(part) for part in parts if part)


@word.register
def _(fact: facts.Summed, card: Telling) -> None:
    card.lines.append(arithmetic(fact.of[:1].upper() + fact.of[1:], fact.terms))


@word.register
def _(fact: facts.Counted, card: Telling) -> None:
    card.result = fact.result
    if fact.needed > 1:
        card.notes.append(f"{successes(fact.successes)} of {fact.needed} needed")
    if fact.botch:
        card.verdict, card.tone = "Botch", Tone.DIRE
    elif fact.result.passed:
        card.verdict, card.tone = successes(fact.successes), Tone.GOOD
    else:
        card.verdict, card.tone = "Failure", Tone.BAD


@word.register
def _(_fact: facts.Hit, card: Telling) -> None:
    card.verdict, card.tone = "Hit", Tone.GOOD


@word.register
def _(fact: facts.Missed, card: Telling) -> None:
    card.verdict, card.tone = ("Botch", Tone.DIRE) if fact.botch else ("Miss", Tone.BAD)


@word.register
def _(fact: facts.Spent, card: Telling) -> None:
    card.notes.append(f"Spent {fact.amount} {fact.resource} ({fact.left} left)")


@word.register
def _(fact: facts.Readied, card: Telling) -> None:
    instead = f", putting away {listed(fact.put_away)}" if fact.put_away else ""
    card.notes.append(f"Readies {fact.item or 'a weapon'}{instead}.")


@word.register
def _(fact: facts.Damaged, card: Telling) -> None:
    card.add_outcome(amounts_in_words(fact.amounts) or "No damage")


@word.register
def _(fact: facts.Healed, card: Telling) -> None:
    if fact.amounts is None:
        card.add_outcome("Healed")
    else:
        cleared = amounts_in_words(fact.amounts)
        card.add_outcome(f"Healed {cleared}" if cleared else "Nothing to heal")


@word.register
def _(fact: facts.Stands, card: Telling) -> None:
    card.lines.append(f"{fact.who}: {' '.join(filter(None, (fact.detail, fact.word)))}")


@word.register
def _(fact: facts.AwaitsApply, card: Telling) -> None:
    card.outcome = "Waiting for Apply"
    amounts = (f"{amount} {kind}" for amount, kind in fact.amounts)
    waiting = listed([*amounts, *fact.effects, *(f"the end of {each}" for each in fact.lifted)])
    card.lines += (coming_line(effect, fact.round_name) for effect in fact.in_full or ())
    card.lines.append(f"{fact.who}'s player or a GM must press Apply{waiting and ' for '}{waiting}.")


@word.register
def _(fact: facts.AnsweredApply, card: Telling) -> None:
    if fact.applied:
        card.heading, card.subject = "Applied", card.subject or f"Applied to {fact.who}"
    else:
        card.outcome, card.subject = "Declined", card.subject or f"Not applied to {fact.who}"
        # A part of a card that has no lines is left out.
        card.lines += ["Nothing changes."] if card.about else []


@word.register
def _(fact: facts.Delivers, card: Telling) -> None:
    card.heading, lead, card.tone = (
        ("Healing", "Healing for", Tone.GOOD) if fact.healing else ("Damage", "Damage to", Tone.BAD)
    )
    card.subject = f"{lead} {listed(map(str, fact.receivers))}" if fact.receivers else ""
    if fact.rolled:
        card.lines.append(f"{expression_line(fact.rolled)} = {number(fact.rolled.total)}")


@word.register
def _(fact: facts.Reached, card: Telling) -> None:
    own = telling(fact.facts, about=fact.who)
    card.sections.append(Section(f"{fact.who}: {own.title}" if own.title else str(fact.who), own.body))
    card.sections += own.sections
    card.reached.append(own.outcome or own.verdict)


@word.register
def _(fact: facts.Rested, card: Telling) -> None:
    told = telling(fact.regained, about=fact.who)
    regained = filter(None, (told.outcome, *told.body))
    card.lines.append(f"{fact.who}: {'; '.join(regained) or 'nothing to regain'}")


@word.register
def _(_fact: facts.FightBegan, card: Telling) -> None:
    card.heading = "A fight begins"


@word.register
def _(fact: facts.FightEnded, card: Telling) -> None:
    foes = in_few_words(sorted(str(each.who) for each in fact.foes))
    length = counted(fact.rounds, fact.round_name.lower())
    parts = (_FIGHT_OUTCOMES[fact.outcome], foes and f"against {foes}", fact.rounds and f"after {length}")
    card.heading = " ".join(part for part in parts if part)


@word.register
def _(fact: facts.Awarded, card: Telling) -> None:
    receivers = in_few_words([str(each) for each in fact.receivers], most=4)
    card.subject = fact.reason
    card.add_outcome(f"{fact.amount:,} XP{' each' if fact.receivers[1:] else ''} to {receivers}")


@word.register
def _(_fact: facts.OutOfTurn, card: Telling) -> None:
    card.notes.append("Out of turn.")


@word.register
def _(fact: facts.Commented, card: Telling) -> None:
    card.notes.append(f"“{fact.text}”")


@word.register
def _(fact: facts.Worded, card: Telling) -> None:
    given = fact.card
    card.outcome, card.subject = given.title or card.outcome, given.subject or card.subject
    card.lines += given.lines
    card.sections += given.sections
    card.tone, card.result = card.tone if given.tone is Tone.PLAIN else given.tone, given.result
