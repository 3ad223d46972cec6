"""The words for this game's facts."""

from bot.dice.pools import PoolRoll
from bot.rules.terms import number
from bot.rules.wod import facts
from bot.text import counted, listed
from bot.words.dice import dice_line
from bot.words.markup import bold
from bot.words.shared import successes
from bot.words.sums import arithmetic
from bot.words.telling import Telling, telling, word

_WAIVERS = {
    "gm": "No action left: the GM allows it.",
    "reflexive": "No action left, so it counts as reflexive.",
    "free dodge": "Free, from the GM",
}


def _rolled_line(roll: PoolRoll, note: str, bought: int = 0) -> str:
    cancelled = sum(die.hit for die in roll.dice) + bought - roll.successes
    return dice_line(roll.dice, f"{note}, 1s cancel {cancelled}" if cancelled else note)


@word.register
def _(fact: facts.PoolRolled, card: Telling) -> None:
    label = "" if fact.of == "pool" else f"{bold(f'{fact.of.capitalize()} roll')} "
    card.lines.append(label + _rolled_line(fact.roll, f"difficulty {fact.difficulty}", fact.bought))


@word.register
def _(fact: facts.BoughtSuccess, card: Telling) -> None:
    if fact.price:
        card.lines += [f"{price}: +1 success" for price in telling([fact.price]).body]
    else:
        card.lines.append("+1 success from Willpower")


@word.register
def _(fact: facts.OtherDifficulty, card: Telling) -> None:
    card.lines.append(f"Difficulty {fact.difficulty} instead of the usual {fact.usual}")


@word.register
def _(fact: facts.Splits, card: Telling) -> None:
    card.subject, card.outcome = f"{fact.who} splits", f"{len(fact.penalties)} actions"
    card.lines += [
        f"Dice: {listed(map(number, fact.penalties), 'then')}",
        "One action comes on initiative, the rest at the round's end. A dodge uses the next one.",
    ]


@word.register
def _(fact: facts.Acts, card: Telling) -> None:
    card.subject = f"{fact.who} acts" + (f" on {fact.target}" if fact.target else "")
    card.outcome = f"{counted(fact.actions_left, 'action')} left" if fact.actions_left else "No action left"
    if fact.what:
        card.lines.append(f"“{fact.what}”")


@word.register
def _(fact: facts.ActionUsed, card: Telling) -> None:
    if fact.of > 1:
        card.notes.append(f"Action {fact.number} of {fact.of}")
    if fact.early:
        card.notes.append("Early: this action belongs at the round's end.")


@word.register
def _(fact: facts.ActionWaived, card: Telling) -> None:
    card.notes.append(_WAIVERS[fact.why])


@word.register
def _(fact: facts.Scored, card: Telling) -> None:
    if fact.successes:
        card.lines.append(
            successes(fact.successes) + (f" of {fact.needed} needed" if fact.needed > 1 else "")
        )


@word.register
def _(fact: facts.AwaitsAnswer, card: Telling) -> None:
    # The card outlives the answer, so its words must stay true afterwards.
    card.lines.append(f"{fact.who} may defend.")


@word.register
def _(fact: facts.WeighsDodges, card: Telling) -> None:
    card.verdict = f"{successes(fact.against)} to dodge"


@word.register
def _(fact: facts.Dodged, card: Telling) -> None:
    needs = f"; the attack needs {fact.needed}" if fact.needed > 1 else ""
    tally = f"Cancels {fact.cancelled} of {successes(fact.against)}{needs}"
    if fact.wasted:
        tally += f" (the first {fact.wasted} rolled didn't count)"
    card.lines.append(" · ".join([tally, *telling(fact.cost).body]))


@word.register
def _(fact: facts.DamageRolled, card: Telling) -> None:
    note = counted(sum(not die.extra for die in fact.roll.dice), "die", "dice")
    if fact.soaked > 0:
        note += " after soak" if fact.pool > fact.soaked else ", as soak always leaves one"
    card.lines.append(f"{bold('Damage roll')} {_rolled_line(fact.roll, note)}")


@word.register
def _(fact: facts.TrackOverflowed, card: Telling) -> None:
    card.lines.append(f"The track is full: {fact.worsened} bashing turned {fact.to}.")


@word.register
def _(_fact: facts.AlreadyDead, card: Telling) -> None:
    card.outcome = "No effect"


@word.register
def _(fact: facts.Revived, card: Telling) -> None:
    card.lines.append(f"{fact.who} was dead, and lives again.")


@word.register
def _(fact: facts.RegainedWillpower, card: Telling) -> None:
    card.lines.append(f"{fact.amount} Willpower (now {fact.now} of {fact.rating})")


@word.register
def _(fact: facts.Needs, card: Telling) -> None:
    card.subject = card.subject or "A roll"
    bought = ", 1 from Willpower" if fact.willpower else ""
    card.lines.append(f"Difficulty {fact.difficulty}, {fact.successes} needed{bought}")


@word.register
def _(fact: facts.Threatens, card: Telling) -> None:
    card.lines.append(f"{arithmetic('Damage dice', fact.damage)}, and any extra successes")
