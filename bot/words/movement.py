"""The words for what happens on the map."""

from collections.abc import Sequence

from bot.rules.battlefield import in_hexes
from bot.rules.facts import movement as facts
from bot.rules.terms import Term
from bot.text import counted, listed
from bot.words.sums import arithmetic
from bot.words.telling import Telling, word


@word.register
def _(fact: facts.Walked, card: Telling) -> None:
    facing = fact.facing.upper()
    if not fact.cost:
        card.heading = f"{fact.who} turns to face {facing}"
        card.lines.append(f"Turns in {fact.end} to face {facing}.")
        return
    card.heading = f"{fact.who} moves to {fact.end}"
    card.lines.append(f"Moves {in_hexes(fact.cost)}: {fact.start} → {fact.end}, facing {facing}.")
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
    foes = counted(len(fact.foes), "foe")
    card.subject = f"{fact.who} aims at {fact.aim}"
    card.verdict = (
        f"It would catch {foes}{' and ' + counted(len(fact.friends), 'friend') if fact.friends else ''}"
    )
    groups = {"Foes": fact.foes, "Friends": fact.friends}
    card.lines += [f"{name}: {listed(map(str, group))}." for name, group in groups.items() if group]
    card.notes.append("Nothing is rolled or spent until you go ahead.")
