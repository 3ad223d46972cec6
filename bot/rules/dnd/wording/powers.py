"""The words for what spells, manoeuvres and blows come to."""

from bot.rules.cards import Tone
from bot.rules.dnd import facts
from bot.text import counted, listed, quoted
from bot.words.dice import dice_line
from bot.words.markup import bold
from bot.words.sums import arithmetic
from bot.words.telling import Telling, word


@word.register
def _(fact: facts.Manoeuvred, card: Telling) -> None:
    if names := [*fact.plain, *(fact.trained or ())]:
        card.subject += f" · {', '.join(names)}"


@word.register
def _(_fact: facts.DrewInHaste, card: Telling) -> None:
    card.notes.append("Drawing takes an action of its own, without Quick Draw.")


@word.register
def _(fact: facts.StillPinned, card: Telling) -> None:
    card.lines.append(f"Still pinned: it takes {fact.to_beat + 1} successes")


@word.register
def _(_fact: facts.ShotUnloaded, card: Telling) -> None:
    card.notes.append("It hadn't been reloaded.")


@word.register
def _(fact: facts.Loading, card: Telling) -> None:
    card.notes.append(
        f"{counted(fact.actions_left, 'action')} to reload." if fact.actions_left else "Loaded."
    )


@word.register
def _(fact: facts.Dealt, card: Telling) -> None:
    card.lines.append(arithmetic("Damage dealt", fact.terms))


@word.register
def _(fact: facts.Stopped, card: Telling) -> None:
    stopped, names = fact.hit - fact.taken, listed(fact.by or ())
    if stopped > 0:
        why = f"{stopped} of {fact.hit} stopped{f' by {names}' if names else ''}"
    else:
        why = f"{-stopped} more than the hit's {fact.hit}" if stopped else "none stopped"
    card.lines.append(f"{bold(f'Damage taken {fact.taken}')}: {why}")


@word.register
def _(fact: facts.Resisted, card: Telling) -> None:
    outcome = "resists" if fact.succeeded else "fails to resist"
    card.lines.append(dice_line(fact.dice, f"{fact.who} {outcome} with {fact.trait.capitalize()}"))


@word.register
def _(_fact: facts.Unaffected, card: Telling) -> None:
    card.add_outcome("No effect")


@word.register
def _(fact: facts.Disarmed, card: Telling) -> None:
    card.add_outcome("Disarmed")
    card.lines.append(f"{fact.who} loses hold of {fact.weapon or 'a weapon'}")


@word.register
def _(_fact: facts.Slain, card: Telling) -> None:
    card.add_outcome("Slain")


@word.register
def _(fact: facts.NearMiss, card: Telling) -> None:
    card.verdict, card.subject = (
        f"Did you mean {fact.meant or 'the spell of nearly that name'}?",
        str(fact.who),
    )
    typed = f"No spell is called {quoted(fact.typed)}. " if fact.typed else ""
    card.lines.append(f"{typed}Nothing is cast or spent until you choose.")


@word.register
def _(fact: facts.OffList, card: Telling) -> None:
    where = "isn't on the wizards' list" if fact.wizardly else "is outside the theme"
    card.notes.append(f"That spell {where}. The GM may disallow it.")


@word.register
def _(_fact: facts.AsListed, card: Telling) -> None:
    card.notes.append("A listed spell does what the list says, whatever effect is chosen.")


@word.register
def _(fact: facts.Acts, card: Telling) -> None:
    card.heading, card.subject = fact.doing, str(fact.who)


@word.register
def _(fact: facts.Delays, card: Telling) -> None:
    card.verdict, card.subject = "Delaying", str(fact.who)
    card.lines.append("Act by command at any point this round, or wait for another turn at its end.")


@word.register
def _(fact: facts.Detected, card: Telling) -> None:
    found = [*map(str, fact.found or ()), *(["something unseen"] if fact.unseen else [])]
    card.heading, card.subject = "Concentrates", str(fact.who)
    if fact.sought:
        card.verdict = f"{fact.sought.capitalize()} is near" if found else f"No {fact.sought} nearby"
        card.lines += [f"It comes from {listed(found)}."] if found else []


@word.register
def _(fact: facts.Heartened, card: Telling) -> None:
    card.add_outcome(
        {None: "Heartened", 0: "Willpower already full"}.get(fact.gain, "Willpower +1"), proper=True
    )
    card.tone = Tone.GOOD
