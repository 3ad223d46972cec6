"""The words for a spell."""

from bot.rules.cards import Tone
from bot.rules.dq import magic_facts
from bot.rules.dq.sorcery import Sorcery
from bot.rules.dq.wording.checks import rolled_line
from bot.text import counted
from bot.words.dice import expression_line
from bot.words.markup import bold
from bot.words.telling import Telling, word

_STRENGTHS = ("Failure", "Success", "Double effect", "Triple effect")
_RESISTING = {
    "resistance": ("Resistance roll", "Resisted", "resists", "fails to resist"),
    "strike": ("Attack roll", "Miss", "is missed", "is hit"),
    "check": ("Check", "", "passes the check", "fails the check"),
}


@word.register
def _(fact: magic_facts.Casts, card: Telling) -> None:
    card.subject = f"{fact.who} casts {fact.spell or 'a spell'}{f' on {fact.target}' if fact.target else ''}"


@word.register
def _(fact: magic_facts.CastRolled, card: Telling) -> None:
    card.verdict, card.tone = _STRENGTHS[fact.strength], Tone.GOOD if fact.strength else Tone.BAD
    if fact.at_victims and fact.strength == 1:
        card.verdict = "Hit"
    card.lines.append(rolled_line(fact.roll, "Cast roll"))


@word.register
def _(fact: magic_facts.Backfired, card: Telling) -> None:
    card.verdict, card.tone = "Backfire", Tone.DIRE
    if fact.roll is None:
        return
    if not fact.name:
        card.lines.append(f"{rolled_line(fact.roll, 'Backfire roll')}, for the GM's table")
        return
    card.add_outcome(fact.name, proper=True)
    card.lines.append(f"{rolled_line(fact.roll, 'Backfire roll')}: {fact.about or fact.name}")


@word.register
def _(fact: magic_facts.Prepares, card: Telling) -> None:
    card.verdict, card.subject = "Prepared", f"{fact.who} prepares {fact.spell or 'a spell'}"
    card.notes.append("Cast it again next pulse to loose it.")


@word.register
def _(fact: magic_facts.AlwaysOn, card: Telling) -> None:
    card.verdict, card.subject = "Always on", f"{fact.who}: {fact.talent or 'a talent'}"
    card.lines.append("It needs no roll.")


@word.register
def _(_fact: magic_facts.Untargeted, card: Telling) -> None:
    card.lines.append("No target was named, so no other sheet changes.")


@word.register
def _(fact: magic_facts.SpellDescribed, card: Telling) -> None:
    reach = ""
    if fact.miles is not None:
        reach = f"Range {counted(fact.miles, 'mile')}."
    elif fact.feet is not None:
        reach = f"Range {fact.feet} ft." if fact.feet else "By touch."
    card.lines += filter(None, [f"{reach} {fact.about}".strip()])


@word.register
def _(fact: magic_facts.ResistanceRolled, card: Telling) -> None:
    label, verdict, escapes, succumbs = _RESISTING[fact.of]
    if fact.resisted and verdict:
        card.verdict, card.tone = verdict, Tone.BAD
    card.lines.append(f"{rolled_line(fact.roll, label)}: {fact.who} {escapes if fact.resisted else succumbs}")


@word.register
def _(fact: magic_facts.SpellNoted, card: Telling) -> None:
    card.lines.append(fact.note)


@word.register
def _(fact: magic_facts.SpellDamage, card: Telling) -> None:
    least = f", at least {Sorcery.least_damage}" if fact.rolled.total < Sorcery.least_damage else ""
    times = (f", ×{fact.strength:g}" if fact.strength != 1 else "") + ", halved" * fact.halved
    card.lines.append(f"{bold(f'Damage {fact.amount}')} = {expression_line(fact.rolled)}{least}{times}")


@word.register
def _(fact: magic_facts.DrewStored, card: Telling) -> None:
    card.notes.append(f"Drew {fact.amount} from storage ({fact.left} left)")


@word.register
def _(fact: magic_facts.WearsIron, card: Telling) -> None:
    card.notes.append(f"⚠ Cold iron: {fact.held or 'this armour'} hinders magic, as the GM sees fit.")
