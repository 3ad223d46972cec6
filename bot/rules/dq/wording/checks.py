"""The words for checks, stances, meditation and rest."""

from collections.abc import Mapping
from types import MappingProxyType

from bot.dice.source import Die
from bot.rules.cards import Result, Tone
from bot.rules.dq import facts
from bot.rules.dq.creation import allowance_advice
from bot.rules.dq.state import Activity
from bot.text import counted, listed
from bot.words.dice import dice_line
from bot.words.markup import bold
from bot.words.sums import arithmetic
from bot.words.telling import Telling, word

_CHANCES = MappingProxyType(
    {"check": "Chance", "strike": "Strike chance", "cast": "Cast chance", "resistance": "Resistance"}
)
_DOING: Mapping[Activity, str] = MappingProxyType(
    {
        "strike": "striking",
        "ready": "readying a weapon",
        "recover": "recovering from a stun",
        "evade": "evading",
        "cast": "casting",
        "prepare": "preparing a spell",
        "use": "using an item",
        "ritual": "on a ritual",
        "meditate": "meditating",
        "pass": "on another action",
        "move": "moving",
    }
)


def rolled_line(roll: int, label: str) -> str:
    return f"{label} 🎲 {bold(roll)}"


@word.register
def _(fact: facts.Attempts, card: Telling) -> None:
    what = " and ".join(fact.checks) or "D100"
    card.subject = f"{fact.who} rolls {what}" if fact.who else what


@word.register
def _(fact: facts.TaskDescribed, card: Telling) -> None:
    unsaid = fact.unsaid and f"This takes {fact.unsaid} as 0. Give it in the against option."
    card.notes += filter(None, (fact.about, unsaid))


@word.register
def _(fact: facts.Acts, card: Telling) -> None:
    card.subject = f"{fact.who}: {fact.name}{f' ({fact.target})' if fact.target else ''}"
    card.heading = fact.name
    card.notes += filter(None, [fact.about])


@word.register
def _(fact: facts.Strove, card: Telling) -> None:
    card.verdict, card.tone = ("Success", Tone.GOOD) if fact.roll >= fact.needed else ("Failure", Tone.BAD)
    card.lines.append(f"{rolled_line(fact.roll, 'D10')}, needing {max(1, fact.needed)} or more")


@word.register
def _(fact: facts.Chance, card: Telling) -> None:
    card.lines.append(arithmetic(_CHANCES[fact.of], fact.terms, "%"))


@word.register
def _(fact: facts.Checked, card: Telling) -> None:
    card.verdict, card.tone = ("Success", Tone.GOOD) if fact.passed else ("Failure", Tone.BAD)
    card.result = Result(fact.passed, int(fact.passed), fact.margin)
    card.lines.append(rolled_line(fact.roll, "Roll"))


@word.register
def _(fact: facts.TriedToRecover, card: Telling) -> None:
    card.notes.append("No longer stunned. That takes the pulse." if fact.recovered else "Still stunned.")


@word.register
def _(fact: facts.ExtraAction, card: Telling) -> None:
    card.notes.append(f"An extra action: this pulse was spent {_DOING[fact.spent_on]}.")


@word.register
def _(fact: facts.TookStance, card: Telling) -> None:
    stun = {None: None, True: "stunned", False: "not stunned"}[fact.stunned]
    card.verdict, card.subject = listed(filter(None, (stun, fact.stance))).capitalize(), str(fact.who)
    if fact.stance == "evading":
        card.notes.append("Harder to hit until their next action.")


@word.register
def _(fact: facts.Draws, card: Telling) -> None:
    card.verdict, card.subject = f"{fact.weapon or 'Weapon'} ready", str(fact.who)


@word.register
def _(fact: facts.Meditated, card: Telling) -> None:
    card.verdict, card.tone = f"+{fact.perception} PC", Tone.GOOD
    card.subject = f"{fact.who} meditates for {counted(fact.hours, 'hour')}"


@word.register
def _(fact: facts.TranceLasts, card: Telling) -> None:
    length = bold(counted(fact.hours, "hour"))
    card.lines.append(f"Lasts {length} = (🎲 {fact.die} + rank {fact.rank}) × {fact.hours_counted}")


@word.register
def _(fact: facts.EndedTrance, card: Telling) -> None:
    card.verdict, card.subject = "The meditation wears off", str(fact.who)


@word.register
def _(fact: facts.RolledPoints, card: Telling) -> None:
    card.verdict, card.subject = "Rolled", f"{fact.who} rolls for points"
    if fact.dice and fact.allowance:
        card.verdict = f"{fact.allowance.points} points"
        card.lines += [
            dice_line(map(Die, fact.dice), f"= {sum(fact.dice)}"),
            allowance_advice(fact.allowance),
        ]


@word.register
def _(fact: facts.RegainedFatigue, card: Telling) -> None:
    now = "" if fact.now is None else f", now {fact.now}"
    card.lines.append(f"{fact.amount or 'some'} FT in {counted(fact.hours, 'hour')}{now}")


@word.register
def _(fact: facts.WoreOff, card: Telling) -> None:
    card.lines.append("no longer stunned" if fact.what == "stun" else "the meditation wears off")
