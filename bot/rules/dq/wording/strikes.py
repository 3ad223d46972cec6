"""The words for a strike, and for what armour makes of it."""

from collections.abc import Sequence

from bot.rules.cards import Tone
from bot.rules.dq import facts
from bot.rules.dq.wording.checks import rolled_line
from bot.rules.terms import Term, total
from bot.words.markup import bold
from bot.words.sums import arithmetic
from bot.words.telling import Telling, word


@word.register
def _(fact: facts.StrikeRolled, card: Telling) -> None:
    card.lines.append(rolled_line(fact.roll))


@word.register
def _(fact: facts.Defends, card: Telling) -> None:
    # A single term is already in the strike chance.
    if len(fact.terms) > 1:
        card.lines.append(arithmetic("Defence", fact.terms))


@word.register
def _(fact: facts.Ranges, card: Telling) -> None:
    ranges = (
        ("Endurance", fact.endurance, fact.endurance_bonuses),
        ("Grievous", fact.grievous, fact.grievous_bonuses),
    )
    if shown := [_range(name, highest, bonuses or ()) for name, highest, bonuses in ranges if highest]:
        card.lines.append(" · ".join(shown))


def _range(name: str, highest: int, bonuses: Sequence[Term]) -> str:
    why = ", ".join(f"{bonus.name} +{bonus.value}" for bonus in bonuses)
    return f"{name} {'1–' * (highest > 1)}{highest}{f' ({why})' if why else ''}"


@word.register
def _(fact: facts.GuardsRear, card: Telling) -> None:
    card.lines.append(
        "Rear Strike: every hex is a front hex."
        if fact.every_hex
        else f"A hex that {fact.who}'s Rear Strike covers counts as the front."
    )


@word.register
def _(fact: facts.InjuryRolled, card: Telling) -> None:
    verdict = f"{bold('Grievous injury')}, for the GM's table" if fact.grievous else "Not grievous"
    card.lines.append(f"{rolled_line(fact.roll)} for {fact.lowest}–{fact.highest}: {verdict}")


@word.register
def _(_fact: facts.GrievouslyInjured, card: Telling) -> None:
    card.outcome = f"{card.outcome}, grievous" if card.outcome else "Grievous"


@word.register
def _(fact: facts.StrikeDamage, card: Telling) -> None:
    card.lines.append(arithmetic("Damage", fact.terms) + ", past armour" * fact.past_armour)


@word.register
def _(_fact: facts.DamageLeftToGm, card: Telling) -> None:
    card.lines.append("What it does is for the GM to say: see /damage.")


@word.register
def _(fact: facts.Fumbled, card: Telling) -> None:
    breaks = fact.risk == "break"
    if fact.held:
        fate = "nearly breaks" if breaks else "nearly falls"
    else:
        fate = "breaks, and is off the sheet" if breaks else "falls, and must be readied again"
        card.outcome, card.tone = "Weapon broken" if breaks else "Weapon dropped", Tone.DIRE
    chance = "" if fact.chance is None else f" for {fact.chance}% (3×MD)"
    card.lines.append(f"{rolled_line(fact.roll)}{chance}: {fact.weapon or 'the weapon'} {fate}")


@word.register
def _(fact: facts.MetArmour, card: Telling) -> None:
    through = total(fact.terms) > 0
    what = "armour" if fact.physical else "resistance"
    card.lines.append(arithmetic(f"After {what}", fact.terms) if through else f"The {what} stops it.")


@word.register
def _(fact: facts.Befell, card: Telling) -> None:
    outcomes = {"death": "Slain", "stun": "Stunned", "fall": "Knocked down", "lost pulse": "Loses this pulse"}
    card.add_outcome(outcomes[fact.what])


@word.register
def _(_fact: facts.ExcessLost, card: Telling) -> None:
    card.lines.append("The excess doesn't carry over to EN.")
