"""The words for what happens on the map."""

from bot.rules.battlefield import in_hexes
from bot.rules.facts import movement as facts
from bot.text import counted, listed
from bot.words.telling import Telling, word


@word.register
def _(fact: facts.Walked, card: Telling) -> None:
    facing = fact.facing.upper()
    if not fact.cost:
        card.heading = f"{fact.who} turns to face {facing}"
        card.lines.append(f"Stays in {fact.end}, and faces {facing}.")
        return
    card.heading = f"{fact.who} moves to {fact.end}"
    card.lines.append(f"Moves {in_hexes(fact.cost)}: {fact.start} → {fact.end}, facing {facing}.")
    if fact.ran:
        card.notes.append("Going so far took an action.")
    if fact.halted:
        card.notes.append("In a foe's melee zone, so it stops there.")
    if fact.allowed is not None:
        why = ", ".join(map(str, fact.pace or ()))
        card.notes.append(f"Too far by the rules, which left it {fact.allowed}{why and f' ({why})'}.")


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
