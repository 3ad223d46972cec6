"""The words for plain dice, and for how a typed roll was understood."""

from bot.rules.cards import Tone
from bot.rules.facts import dice as facts
from bot.rules.facts.shared import Commented
from bot.rules.terms import number
from bot.text import counted, signed
from bot.words.dice import expression_line
from bot.words.markup import bold
from bot.words.telling import Telling, word


def _outcome(fact: facts.DiceRolled) -> str:
    total = fact.rolled.total
    unit = " success" if abs(total) == 1 else " successes"
    return number(total) + unit * fact.rolled.counts_successes


def _against_needed(fact: facts.DiceRolled) -> str:
    if fact.needed is None:
        return ""
    return f"{'Reaches' if fact.result.passed else 'Short of'} the {number(fact.needed)} needed"


@word.register
def _(fact: facts.DiceRolled, card: Telling) -> None:
    card.verdict, card.result = _outcome(fact), fact.result
    card.subject = f"{fact.who} rolls {fact.expression}" if fact.who else fact.expression
    card.lines += [expression_line(fact.rolled), *fact.meaning]
    if fact.needed is not None:
        card.lines.append(_against_needed(fact))
        card.tone = Tone.GOOD if fact.result.passed else Tone.BAD
    if fact.label:
        word(Commented(None, fact.label), card)


@word.register
def _(fact: facts.SeveralRolled, card: Telling) -> None:
    card.verdict = ", ".join(number(each.rolled.total) for each in fact.rolls)
    card.subject = f"{fact.who} rolls {len(fact.rolls)} times" if fact.who else f"{len(fact.rolls)} rolls"
    label = ""
    for each in fact.rolls:
        # A repeated roll has its label once.
        remarks = [f"“{each.label}”" if each.label not in ("", label) else "", _against_needed(each)]
        line = f"{expression_line(each.rolled)} = {bold(_outcome(each))}"
        card.lines.append(" · ".join(filter(None, (line, *remarks))))
        label = each.label
    alike = len({each.expression for each in fact.rolls}) == 1
    card.lines += dict.fromkeys(
        line if alike else f"{each.expression} · {line}" for each in fact.rolls for line in each.meaning
    )


@word.register
def _(fact: facts.Weighed, card: Telling) -> None:
    card.subject = fact.expression
    card.lines += fact.meaning
    if fact.times > 1:
        card.lines.append(f"These are the odds of each of the {fact.times} rolls")


@word.register
def _(fact: facts.PoolReadAs, card: Telling) -> None:
    rules = fact.rules
    tens = "10s roll again" if rules.again else "no 10-again"
    ones = "each 1 cancels a success" if rules.ones_cancel else "1s cancel nothing"
    card.notes.append(f"Read as a pool: {rules.difficulty} or more succeeds; {tens}; {ones}")


@word.register
def _(fact: facts.DiceAfterDifficulty, card: Telling) -> None:
    dice = f"{counted(abs(fact.dice), 'die', 'dice')} {'more' if fact.dice > 0 else 'fewer'}"
    card.notes.append(f"The {signed(fact.dice)} is {dice}, not a change to the successes or the difficulty")
