"""The words for what happens on the map."""

from collections.abc import Sequence

from bot.rules.battlefield import in_hexes
from bot.rules.facts import Who
from bot.rules.facts import movement as facts
from bot.rules.terms import Term
from bot.text import counted, listed
from bot.words.sums import arithmetic
from bot.words.telling import Telling, word

_MOST_NAMED = 2


@word.register
def _(fact: facts.Walked, card: Telling) -> None:
    facing, lines = fact.facing.upper(), card.lines or card.opening
    if not fact.cost:
        card.heading = f"{fact.who} turns to face {facing}"
        lines.append(f"Turns in {fact.end} to face {facing}.")
        return
    card.heading = f"{fact.who} moves to {fact.end}"
    lines.append(f"Moves {in_hexes(fact.cost)}: {fact.start} → {fact.end}, facing {facing}.")
    if fact.ran:
        card.notes.append("Going so far took an action.")
    if fact.halted:
        card.notes.append("In a foe's melee zone, so it stops there.")
    if fact.withdrew:
        card.notes.append("Leaving a melee zone took its action.")
    card.notes += too_far(fact)


def too_far(fact: facts.Walked) -> list[str]:
    """Nothing, unless a GM has taken it beyond its pace."""
    if fact.allowed is None:
        return []
    over = f"That is {in_hexes(fact.cost - fact.allowed)} too far: {fact.who} had {fact.allowed} left."
    return [over, *workings(fact.pace_name, fact.pace or (), fact.pace_unit)]


def workings(name: str, pace: Sequence[Term], unit: str) -> list[str]:
    return [arithmetic(name, pace, unit and f" {unit}")] if pace else []


@word.register
def _(fact: facts.Catches, card: Telling) -> None:
    card.subject = f"{fact.who} aims at {fact.aim}"
    friends = [each for each in fact.friends if each != fact.who]
    caught = [*_in_brief(fact.foes, "foe"), *_in_brief(friends, "friend")]
    if fact.who in fact.friends:
        caught.append(f"{fact.who}, who is aiming it")
    card.verdict = f"It would catch {listed(caught) or 'nobody in sight'}"
    groups = {"Foes": fact.foes, "Friends": fact.friends}
    card.lines += [f"{name}: {listed(map(str, group))}." for name, group in groups.items() if group]
    card.notes.append("Nothing is rolled or spent until you go ahead.")


def _in_brief(group: Sequence[Who], noun: str) -> list[str]:
    return [counted(len(group), noun)] if group[_MOST_NAMED:] else list(map(str, group))


@word.register
def _(fact: facts.CaughtNobody, card: Telling) -> None:
    card.notes.append(f"Aimed at {fact.aim}, with nobody in sight there.")
