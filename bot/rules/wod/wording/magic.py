"""The words for casting and Paradox."""

from bot.rules.cards import Tone
from bot.rules.wod import facts
from bot.text import listed
from bot.words.markup import bold
from bot.words.shared import successes
from bot.words.telling import Telling, word

_MOST_TARGETS_NAMED = 3


@word.register
def _(fact: facts.Casts, card: Telling) -> None:
    effect = fact.rote or (", ".join(map(str, fact.spheres)) if fact.spheres else "a spell")
    many = len(fact.targets) > _MOST_TARGETS_NAMED
    whom = f"{len(fact.targets)} targets" if many else listed(map(str, fact.targets))
    card.subject = f"{fact.who} casts {effect}{whom and ' on '}{whom} ({fact.vulgarity})"


@word.register
def _(fact: facts.CastsAt, card: Telling) -> None:
    card.subject = card.subject or f"{fact.who}'s spell on {fact.target}"


@word.register
def _(fact: facts.DifficultyBounded, card: Telling) -> None:
    if fact.more_needed:
        card.lines.append(f"It stops at {fact.at}, and takes {successes(fact.more_needed)} more")
    else:
        card.lines.append(f"Difficulty never goes below {fact.at}")


@word.register
def _(fact: facts.Shaped, card: Telling) -> None:
    card.lines.append(
        bold(f"Spell strength {fact.strength}") + (f", for a {fact.lasts}" if fact.lasts else "")
    )
    if fact.unreached:
        card.lines.append(f"Too few successes to reach {listed(map(str, fact.unreached))}")


@word.register
def _(fact: facts.Countered, card: Telling) -> None:
    card.lines.append(f"A counter cancels {fact.cancelled} of {successes(fact.of)}")


@word.register
def _(fact: facts.Gathered, card: Telling) -> None:
    card.verdict = f"Ritual: {fact.successes} of {successes(fact.of)}"


@word.register
def _(fact: facts.GainedParadox, card: Telling) -> None:
    card.notes.append(f"Paradox +{fact.amount} (now {fact.now})")


@word.register
def _(fact: facts.Discharged, card: Telling) -> None:
    card.subject, card.verdict, card.tone = f"Paradox turns on {fact.who}", "Backlash", Tone.DIRE
    left = "" if fact.left is None else f" ({fact.left} left)"
    card.lines.append(f"{fact.points} Paradox discharged{left}")
    card.notes.append("Any flaw is the GM's to choose." if fact.points else "It passes without harm.")


@word.register
def _(fact: facts.ParadoxFaded, card: Telling) -> None:
    card.lines.append(f"a point of Paradox fades (now {fact.now})")


@word.register
def _(fact: facts.RisksParadox, card: Telling) -> None:
    card.lines.append(f"Paradox +{fact.usual}, or +{fact.on_botch} on a botch")
