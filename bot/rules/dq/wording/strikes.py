"""The words for a strike, and for what armour makes of it."""

from collections.abc import Sequence

from bot.rules.cards import Tone
from bot.rules.dq import facts
from bot.rules.dq.wording.checks import rolled_line
from bot.rules.terms import Term, negated, spelt_out, total
from bot.text import counted, listed
from bot.words.markup import bold
from bot.words.sums import arithmetic
from bot.words.telling import Telling, telling, word

_BEFALLINGS = {
    "death": "Slain",
    "stun": "Stunned",
    "fall": "Knocked down",
    "lost pulse": "Loses this pulse",
    "break away": "Out of close combat, and prone",
    "revival": "Alive again",
}


@word.register
def _(fact: facts.StrikeRolled, card: Telling) -> None:
    card.lines.append(rolled_line(fact.roll, "Attack roll"))


@word.register
def _(fact: facts.Defends, card: Telling) -> None:
    # A single term is already in the strike chance.
    if len(fact.terms) > 1:
        card.lines.append(arithmetic("Defence", fact.terms))


@word.register
def _(fact: facts.Ranges, card: Telling) -> None:
    ranges = (
        ("goes past armour to EN", fact.endurance, fact.endurance_bonuses),
        ("may be grievous", fact.grievous, fact.grievous_bonuses),
    )
    if shown := [_range(name, highest, bonuses or ()) for name, highest, bonuses in ranges if highest]:
        card.lines.append(f"A roll of {'; '.join(shown)}")


def _range(name: str, highest: int, bonuses: Sequence[Term]) -> str:
    why = ", ".join(f"{bonus.name} +{bonus.value}" for bonus in bonuses)
    return f"{'1–' * (highest > 1)}{highest} {name}{f' ({why})' if why else ''}"


@word.register
def _(fact: facts.GuardsRear, card: Telling) -> None:
    card.lines.append(
        "Rear Strike: every hex is a front hex."
        if fact.every_hex
        else f"A hex that {fact.who}'s Rear Strike covers counts as the front."
    )


@word.register
def _(fact: facts.InjuryRolled, card: Telling) -> None:
    verdict = "grievous" if fact.grievous else "not grievous"
    needed = f"{fact.lowest}–{fact.highest}"
    card.lines.append(f"{rolled_line(fact.roll, 'Injury roll')}, needing {needed}: {verdict}")


@word.register
def _(fact: facts.GrievouslyInjured, card: Telling) -> None:
    if fact.name not in card.outcome or not fact.name:
        card.add_outcome(fact.name or "Grievous", proper=bool(fact.name))
    what = f"{fact.name}. {fact.about}".strip() if fact.name else "see the GM's table."
    card.lines.append(f"{bold('Grievous injury')}: {what}")


@word.register
def _(fact: facts.Manoeuvred, card: Telling) -> None:
    card.subject += f", with {listed(fact.names)}"


@word.register
def _(fact: facts.Parried, card: Telling) -> None:
    card.add_outcome("Parried")
    card.lines.append(arithmetic(f"{fact.who}'s parry", fact.terms))


@word.register
def _(fact: facts.Struck, card: Telling) -> None:
    told = telling(fact.facts)
    card.add_outcome(f"{fact.why.capitalize()} {'hits' if told.verdict == 'Hit' else 'misses'}")
    card.lines += [bold(f"{fact.who}'s {fact.why}. {told.title}"), *told.body]


@word.register
def _(fact: facts.GripTested, card: Telling) -> None:
    chance = "" if fact.chance is None else f", needing {fact.chance} or less (3×MD)"
    grip = "holds on" if fact.held else "lets go"
    card.lines.append(f"{rolled_line(fact.roll, 'Grip roll')}{chance}: {fact.who} {grip}")


@word.register
def _(fact: facts.Dropped, card: Telling) -> None:
    card.lines.append(f"{fact.who} drops {listed(fact.items) if fact.items else 'what was in hand'}.")


@word.register
def _(fact: facts.ArmourRent, card: Telling) -> None:
    left = "" if fact.protection is None else f", and now stops {fact.protection}"
    card.lines.append(f"{fact.who}'s armour is torn{left}.")


@word.register
def _(fact: facts.Loading, card: Telling) -> None:
    card.notes.append(f"{counted(fact.pulses, 'pulse')} of loading to go." if fact.pulses else "Loaded.")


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
    chance = "" if fact.chance is None else f", needing {fact.chance} or less (3×MD)"
    card.lines.append(f"{rolled_line(fact.roll, 'Grip roll')}{chance}: {fact.weapon or 'the weapon'} {fate}")


@word.register
def _(fact: facts.MetArmour, card: Telling) -> None:
    through, stoppers = total(fact.terms), negated(fact.terms[1:])
    what, stopped = "Armour" if fact.physical else "Resistance", total(stoppers)
    if through <= 0:
        card.lines.append(f"{what} stops it all.")
        return
    why = spelt_out(stoppers) if stoppers[1:] else ""
    change = f"{what} stops {stopped}{why}" if stopped >= 0 else f"A weakness adds {-stopped}"
    card.lines.append(f"{change}, so {bold(through)} gets through")


@word.register
def _(fact: facts.Befell, card: Telling) -> None:
    card.add_outcome(_BEFALLINGS[fact.what])


@word.register
def _(_fact: facts.ExcessLost, card: Telling) -> None:
    card.lines.append("The excess doesn't carry over to EN.")
