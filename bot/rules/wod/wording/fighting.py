"""The words for manoeuvres, guns, resisting and standing orders."""

from collections.abc import Iterator

from bot.rules.names import Named
from bot.rules.wod import facts
from bot.rules.wod.powers import Feat
from bot.rules.wod.tables import Weapon
from bot.text import counted, signed
from bot.words.entries import entry_lines
from bot.words.telling import Telling, word

ORDERS = {"ask": "asks what to do", "dodge": "dodges if able", "take": "takes it"}

_FOILED = {"dodge": "Dodged", "block": "Blocked", "parry": "Parried", "counter": "Countered"}
_RESISTANCES = {
    "willpower": ("shakes it off", "can't shake it off"),
    "balance": ("stays up", "falls"),
    "grip": ("breaks free", "can't break free"),
    "notice": ("sees it coming", "is caught unawares"),
    "strength": ("holds on", "can't hold on"),
}


@entry_lines.register
def _(entry: Feat) -> Iterator[str]:
    """Without the fields that only steer the bot."""
    return entry_lines.dispatch(Named)(
        entry.model_copy(update=dict.fromkeys(("offered", "only", "group", "button", "on_map")))
    )


@entry_lines.register
def _(entry: Weapon) -> Iterator[str]:
    """With the ability and the type that it has by default, and what its damage is added to."""
    damage = f"Strength + {entry.damage}" if entry.adds_strength else f"{entry.damage} dice"
    shown = {
        "damage": damage,
        "type": entry.type,
        "ability": entry.ability,
        "range": f"{entry.range} yards" if entry.range else None,
    }
    return entry_lines.dispatch(Named)(entry.model_copy(update=shown))


@word.register
def _(fact: facts.Performs, card: Telling) -> None:
    card.heading = fact.action
    card.subject = f"{fact.who} acts" + (f" against {fact.target}" if fact.target else "")


@word.register
def _(fact: facts.Uses, card: Telling) -> None:
    card.heading = fact.power or ""
    card.subject = f"{fact.who} uses {fact.power or 'a power'}" + (
        f" on {fact.target}" if fact.target else ""
    )


@word.register
def _(fact: facts.Hastened, card: Telling) -> None:
    card.add_outcome(counted(fact.actions, "extra action"))
    card.lines.append("Extra actions come at the round's end, and lose no dice.")


@word.register
def _(fact: facts.PoolChanged, card: Telling) -> None:
    card.lines.append(f"{fact.pool} {signed(fact.by)} (now {fact.now})")


@word.register
def _(fact: facts.Manoeuvred, card: Telling) -> None:
    card.subject += f", {', '.join(fact.names).lower()}"


@word.register
def _(fact: facts.Fired, card: Telling) -> None:
    card.notes.append(f"Fired {counted(fact.rounds, 'round')} ({fact.left} left)")


@word.register
def _(fact: facts.Reloaded, card: Telling) -> None:
    state = f"needs {counted(fact.actions_to_go, 'more action')}" if fact.actions_to_go else "is loaded"
    card.lines.append(f"{fact.gun or 'The weapon'} {state}.")


@word.register
def _(fact: facts.Resisted, card: Telling) -> None:
    passed, failed = _RESISTANCES[fact.way]
    weakened = fact.way == "willpower" and fact.successes and not fact.passed
    told = f"takes {fact.successes} off its strength" if weakened else passed if fact.passed else failed
    card.lines.append(f"{fact.who} {told}.")
    if fact.passed and fact.way != "balance":
        card.add_outcome(f"{fact.who} {passed}", proper=True)


@word.register
def _(fact: facts.Foiled, card: Telling) -> None:
    card.verdict = _FOILED[fact.way]


@word.register
def _(fact: facts.GaveOrders, card: Telling) -> None:
    card.subject, card.outcome = f"{fact.who}, when hit", ORDERS[fact.orders].capitalize()


@word.register
def _(fact: facts.FollowedOrders, card: Telling) -> None:
    card.lines.append(f"{fact.who} {'dodges' if fact.dodges else 'takes it'}, by standing orders.")


@word.register
def _(fact: facts.Undefended, card: Telling) -> None:
    card.lines.append(f"{fact.who} has no action or no dice left to dodge with.")


@word.register
def _(fact: facts.TakenBack, card: Telling) -> None:
    card.lines.append(f"The hit on {fact.who} is taken back, and met afresh.")
