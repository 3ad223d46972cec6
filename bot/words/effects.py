"""Effects in words: as they land and end, on a sheet, and on the tracker."""

import re
from collections.abc import Iterable, Sequence

from bot.rules.cards import Section
from bot.rules.facts import effects as facts
from bot.rules.figure import AnyFigure
from bot.rules.modifiers import Effect, Ending, Modifier, Until
from bot.rules.powers.durations import UNITS
from bot.rules.powers.steps import Bonus
from bot.rules.secrets import secret
from bot.text import counted, in_few_words, listed
from bot.words.markup import bold
from bot.words.telling import Telling, word

_FORMULA_WORDS = (
    (r"\b(up|down)\(([^(),]*)\)", r"(\2, rounded \1)"),
    (r"\bmax\((\d+), ([^(),]*)\)", r"(\2, at least \1)"),
    (r"\bmin\((\d+), ([^(),]*)\)", r"(\2, at most \1)"),
    (" / ", " ÷ "),
    ("<=", "≤"),
    (">=", "≥"),
)
_UNTIL: dict[Until, str] = {
    "fight": "for this fight",
    "scene": "for the scene",
    "night": "until a night's rest",
}
_ENDINGS: dict[Ending, str] = {
    "attack": "the next attack",
    "cast": "the next cast",
    "roll": "the next roll",
    "damage": "a wound",
}


def modifier_text(modifier: Modifier | Bonus) -> str:
    """`+2 to attackers' attack when melee`."""
    amount = formula_text(str(modifier.amount))
    parts = [
        amount if amount.startswith(("−", "+")) else f"+{amount}",
        "to attackers'" if modifier.attackers else "to",
        modifier.to,
    ]
    parts += [f"when {listed(modifier.when)}"] if modifier.when else []
    parts += [f"unless {listed(modifier.unless, 'or')}"] if modifier.unless else []
    return " ".join(parts)


def modifiers_text(modifiers: Iterable[Modifier | Bonus]) -> str:
    return "; ".join(map(modifier_text, modifiers))


def formula_text(formula: str) -> str:
    for pattern, words in _FORMULA_WORDS:
        formula = re.sub(pattern, words, formula)
    return formula.replace("*", "×").replace("-", "−").replace("_", " ").replace(".", "'s ")


def time_text(seconds: int) -> str:
    """In its two largest units: `2 hours 30 minutes`."""
    parts = []
    for unit, length in UNITS.items():
        count, seconds = divmod(seconds, length)
        parts += [counted(count, unit)] if count else []
    return " ".join(parts[:2])


def _ending(effect: Effect | facts.EffectApplied, round_name: str) -> str:
    early = listed((_ENDINGS[each] for each in effect.ends_on), "or")
    if effect.rounds is not None:
        unit = round_name.lower()
        span = f"for {counted(effect.rounds, unit)}" if effect.rounds else f"for this {unit}"
    elif effect.seconds:
        span = f"for {time_text(effect.seconds)}"
    elif early and effect.until in (None, "fight"):
        return f"until {early}"
    else:
        span = _UNTIL[effect.until] if effect.until else "until it is lifted"
    return f"{span}, or until {early}" if early else span


def effect_line(effect: Effect, round_name: str) -> str:
    """All that it does, for those who may read the sheet."""
    return coming_line(effect.model_copy(update={"rounds": effect.rounds and effect.rounds - 1}), round_name)


def coming_line(effect: Effect, round_name: str) -> str:
    """Of one that has yet to land, and so counts only whole rounds."""
    return _line(effect.name, _ending(effect, round_name), effect.every_modifier, effect.immune)


def _line(name: str, ending: str, modifiers: Iterable[Modifier], immune: Sequence[str]) -> str:
    does = [*map(modifier_text, modifiers), *([f"stops {listed(immune)}"] if immune else [])]
    return f"{bold(name)} {ending}: {', '.join(does)}".removesuffix(": ")


def effects_section(figure: AnyFigure, round_name: str) -> Section:
    return Section("Effects", [effect_line(effect, round_name) for effect in figure.effects])


def brief(effect: Effect, round_name: str, round_: int) -> str:
    """What the whole table may know of it: `+1 to attack, through round 3`."""
    parts = [modifier_text(effect.modifier)] if effect.modifier else []
    if effect.rounds:
        parts.append(f"through {round_name.lower()} {round_ + effect.rounds - 1}")
    elif effect.seconds:
        parts.append(f"{time_text(effect.seconds)} left")
    return ", ".join(parts)


def tracker_note(effect: Effect, round_name: str, round_: int) -> str:
    told = brief(effect, round_name, round_)
    note = f"{effect.name} ({told})" if told else effect.name
    return secret(note) if effect.secret else note


@word.register
def _(fact: facts.EffectApplied, card: Telling) -> None:
    card.add_outcome(fact.name, proper=True)
    card.lines.append(
        _line(fact.name, _ending(fact, fact.round_name), fact.modifiers or (), fact.immune or ())
    )
    # Among several targets it would be said over and over.
    if fact.about and not (fact.modifiers or card.about):
        card.lines.append(fact.about)


@word.register
def _(fact: facts.EffectEnded, card: Telling) -> None:
    card.lines.append(f"{fact.name} ends" if fact.who == card.about else f"{fact.name} ends for {fact.who}")


@word.register
def _(fact: facts.ChangedByHand, card: Telling) -> None:
    card.heading = f"{fact.name} lifted" if fact.lifted else fact.name
    card.subject = in_few_words(list(map(str, fact.bearers)))


@word.register
def _(fact: facts.EffectActed, card: Telling) -> None:
    card.verdict = fact.name or ""


@word.register
def _(fact: facts.Immune, card: Telling) -> None:
    card.add_outcome("Immune")
    card.lines.append(f"{fact.who} is proof against {fact.to}" + (f" ({fact.ward})" if fact.ward else ""))


@word.register
def _(fact: facts.NothingToLift, card: Telling) -> None:
    card.lines.append(f"{fact.who} has no {fact.word} to lift")


@word.register
def _(fact: facts.NoRoomForEffect, card: Telling) -> None:
    card.lines.append(f"{fact.who} has too many effects to take {fact.name}. Lift one with /effect.")
