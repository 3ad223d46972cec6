"""The words for this game's facts."""

from collections.abc import Sequence

from bot.dice.pools import SIDES
from bot.rules.cards import Tone
from bot.rules.dnd import facts
from bot.rules.dnd.rage import rage_label
from bot.text import counted
from bot.words.dice import dice_line
from bot.words.shared import successes
from bot.words.sums import arithmetic
from bot.words.telling import Telling, word

_WHY_UNDEFENDED = {"all-out": "attacked all-out", "ranged": "shot at", "reckless": "gave it up to attack"}
_POOLS = {"pool": "Pool", "attack": "Attack dice", "spell": "Spell dice", "power": "Power dice"}
_RESETS = {
    "raging": "the rage ends",
    "raged": "can rage again",
    "refreshed": "can refresh again",
    "inspired": "can inspire again",
}


def _thanks_to(benefactors: Sequence[str] | None) -> str:
    return f" ({', '.join(benefactors)})" if benefactors else ""


@word.register
def _(fact: facts.Pooled, card: Telling) -> None:
    again = f"{fact.again}-again" if fact.again else "no 10-again"
    kinds = [again * (fact.again != SIDES), "rote" * fact.rote]
    card.lines.append(", ".join(filter(None, (arithmetic(_POOLS[fact.purpose], fact.terms), *kinds))))


@word.register
def _(fact: facts.ChanceDice, card: Telling) -> None:
    dice = counted(fact.count, "chance die", "chance dice")
    card.lines.append(f"{dice}{_thanks_to(fact.benefactors)}: only a 10 succeeds")


@word.register
def _(fact: facts.PoolRolled, card: Telling) -> None:
    # The dice lead the card, above the pool that they came from.
    count = "" if fact.purpose == "pool" else f"{fact.purpose}: {successes(fact.successes)}"
    card.lines.insert(
        0, dice_line(fact.dice, ", ".join(filter(None, (count, "exceptional" * fact.exceptional))))
    )


@word.register
def _(fact: facts.Excused, card: Telling) -> None:
    card.lines.append("No roll needed" + (f": {', '.join(fact.benefactors)}" if fact.benefactors else ""))


@word.register
def _(_fact: facts.LoanWaits, card: Telling) -> None:
    card.lines.append("Lent Willpower can't add to that, and waits for another roll.")


@word.register
def _(_fact: facts.ActedAgain, card: Telling) -> None:
    card.notes.append("Has already acted this round.")


@word.register
def _(fact: facts.Undefended, card: Telling) -> None:
    card.lines.append(f"No Defense: {_WHY_UNDEFENDED.get(fact.reason, fact.reason)}")


@word.register
def _(fact: facts.Casts, card: Telling) -> None:
    aim = f" on {fact.target}" if fact.target else ""
    card.subject = f"{fact.who} casts {fact.spell or 'a spell'}{aim}"


@word.register
def _(fact: facts.UsesPower, card: Telling) -> None:
    aim = f" on {fact.target}" if fact.target else ""
    card.subject = f"{fact.who} uses {fact.power or 'a power'}{aim}"


@word.register
def _(fact: facts.Practised, card: Telling) -> None:
    card.lines.append(f"{fact.benefactor}: already cast today, so it can't botch")


@word.register
def _(fact: facts.SlotsLocked, card: Telling) -> None:
    card.notes.append(f"Slots locked: {fact.locked} of {fact.slots}")


@word.register
def _(fact: facts.Themed, card: Telling) -> None:
    card.notes.append(f"Theme: {fact.theme}")


@word.register
def _(fact: facts.ArmourRolled, card: Telling) -> None:
    card.lines.append(dice_line(fact.dice, "armour holds" if fact.holds else "armour fails: it needs a 10"))


@word.register
def _(fact: facts.SoakRolled, card: Telling) -> None:
    card.lines.append(dice_line(fact.dice, arithmetic("Soak dice", fact.terms)))


@word.register
def _(fact: facts.SoakLost, card: Telling) -> None:
    card.lines.append(arithmetic("Soak dice", fact.terms))


@word.register
def _(fact: facts.Dodges, card: Telling) -> None:
    card.verdict, card.subject = "Dodging", str(fact.who)
    if fact.defense:
        card.lines.append(arithmetic("Defense", fact.defense))
    card.lines.append("For the rest of the round" if fact.whole_round else "Against the next attack")


@word.register
def _(fact: facts.Defends, card: Telling) -> None:
    card.verdict, card.subject = "Defending", str(fact.who)
    card.lines.append(f"+{fact.bonus} Defense against the next attack")


@word.register
def _(fact: facts.Heals, card: Telling) -> None:
    card.subject, card.tone = f"{fact.who} heals {fact.ally}", Tone.GOOD


@word.register
def _(fact: facts.Helps, card: Telling) -> None:
    card.verdict = f"{fact.lent} lent" if fact.lent else "Help"
    card.subject, card.tone = f"{fact.who} helps {fact.ally}", Tone.GOOD
    card.lines.append(f"+{fact.dice} dice on {fact.ally}'s next skill roll")


@word.register
def _(fact: facts.Reacts, card: Telling) -> None:
    card.verdict, card.subject, card.tone = "Reacts", str(fact.who), Tone.GOOD


@word.register
def _(fact: facts.Raged, card: Telling) -> None:
    card.verdict = "Rage"
    card.notes.append("Only moves and Weaponry attacks, until it is left or the scene ends.")
    if fact.may_answer_hit:
        card.notes.append(f"Just hit? Press {rage_label(npc=fact.guarded)} under that hit to reduce it.")


@word.register
def _(fact: facts.Pauses, card: Telling) -> None:
    card.verdict, card.subject = "Pauses", str(fact.who)
    if fact.whole_turn:
        card.lines.append("That takes the turn.")


@word.register
def _(_fact: facts.Calmed, card: Telling) -> None:
    card.verdict = "The rage ends"


@word.register
def _(fact: facts.Refreshed, card: Telling) -> None:
    card.verdict, card.tone = f"Willpower {fact.was} → {fact.now}", Tone.GOOD
    card.lines.append(arithmetic("Refresh", fact.terms))


@word.register
def _(fact: facts.Reset, card: Telling) -> None:
    card.lines.append(_RESETS[fact.lapsed])


@word.register
def _(fact: facts.Slept, card: Telling) -> None:
    card.lines.append(f"Willpower +{fact.gain}{_thanks_to(fact.benefactors)}, now {fact.willpower}")


@word.register
def _(fact: facts.SlotsCleared, card: Telling) -> None:
    card.lines.append(f"{counted(fact.count, 'slot')} cleared")
