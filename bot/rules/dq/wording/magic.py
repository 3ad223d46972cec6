"""The words for a spell."""

from bot.rules.cards import Tone
from bot.rules.dq import facts
from bot.rules.dq.casting import LEAST_DAMAGE
from bot.rules.dq.wording.checks import rolled_line
from bot.text import counted
from bot.words.dice import expression_line
from bot.words.markup import bold
from bot.words.telling import Telling, word

_STRENGTHS = ("Failure", "Success", "Double effect", "Triple effect")


@word.register
def _(fact: facts.Casts, card: Telling) -> None:
    card.subject = f"{fact.who} casts {fact.spell or 'a spell'}{f' on {fact.target}' if fact.target else ''}"


@word.register
def _(fact: facts.CastRolled, card: Telling) -> None:
    card.verdict, card.tone = _STRENGTHS[fact.strength], Tone.GOOD if fact.strength else Tone.BAD
    card.lines.append(rolled_line(fact.roll))


@word.register
def _(fact: facts.Backfired, card: Telling) -> None:
    card.verdict, card.tone = "Backfire", Tone.DIRE
    card.lines.append(f"{rolled_line(fact.roll)} on the GM's backfire table")


@word.register
def _(fact: facts.ResistanceRolled, card: Telling) -> None:
    if fact.resisted:
        card.verdict, card.tone = "Resisted", Tone.BAD
    card.lines.append(
        f"{rolled_line(fact.roll)}: {fact.who} {'resists' if fact.resisted else 'fails to resist'}"
    )


@word.register
def _(fact: facts.Warded, card: Telling) -> None:
    times = f" × {fact.strength}" if fact.strength > 1 else ""
    card.lines.append(
        f"Lasts {bold(counted(fact.length, fact.unit))} = 🎲 {fact.die} × rank {fact.rank}{times}"
    )


@word.register
def _(fact: facts.SpellNoted, card: Telling) -> None:
    card.lines.append(fact.note)


@word.register
def _(fact: facts.SpellDamage, card: Telling) -> None:
    least = f", at least {LEAST_DAMAGE}" if fact.rolled.total < LEAST_DAMAGE else ""
    times = f", ×{fact.strength}" if fact.strength > 1 else ""
    card.lines.append(f"{bold(f'Damage {fact.amount}')} = {expression_line(fact.rolled)}{least}{times}")


@word.register
def _(fact: facts.DrewStored, card: Telling) -> None:
    card.notes.append(f"Drew {fact.amount} from storage ({fact.left} left)")


@word.register
def _(_fact: facts.WearsIron, card: Telling) -> None:
    card.notes.append("⚠ Cold iron: this armour hinders magic, as the GM sees fit.")
