"""What a creature's body gives it: its stats, its several strikes in a pulse, and its powers."""

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules.dq.character import CLOSE_COMBAT, DqFigure, college, creature
from bot.rules.dq.creatures import Creature, NaturalAttack, NaturalPower, within
from bot.rules.dq.gear import Wielded, natural_weapon

_IN_HAND = ""
"""How a turn records a strike with a held weapon, among the natural ones."""


def embody(figure: DqFigure, entry: Creature, roll_die: RollDie | None) -> None:
    traits = figure.sheet.traits
    traits.update({key: max(1, within(span, roll_die)) for key, span in entry.stats.items()})
    if entry.spell_rank is None:
        return
    if not college(figure):
        raise RefusalError("spell_rank needs a college among its traits: college=mind.")
    for spell in figure.book.spells_of(figure.sheet):
        traits.setdefault(spell.key, entry.spell_rank)


def reaches(figure: DqFigure, attack: NaturalAttack) -> bool:
    return "c" in attack.use if figure.has(CLOSE_COMBAT) else attack.use != "c"


def has_room_for(figure: DqFigure, weapon: Wielded) -> bool:
    """Whether it is among the attacks that a creature has still to make in this pulse."""
    entry, made, attack = creature(figure), figure.turn.struck_with, weapon.natural
    if entry is None or not entry.attacks or len(made) != figure.turn.strikes or len(made) >= entry.strikes:
        return False
    name, times = (attack.name, attack.times) if attack else (_IN_HAND, int(_joins_in(weapon)))
    mixed = {*made, name}
    clashes = len(mixed) > 1 and any(each.alone and each.name in mixed for each in entry.attacks)
    return made.count(name) < times and not clashes


def attacks_left(figure: DqFigure) -> list[Wielded]:
    entry = creature(figure)
    if entry is None:
        return []
    weapons = (natural_weapon(entry, each) for each in entry.attacks if reaches(figure, each))
    return [weapon for weapon in weapons if has_room_for(figure, weapon)]


def note_strike(figure: DqFigure, weapon: Wielded) -> None:
    """One that goes unnoted has taken the whole pulse."""
    if has_room_for(figure, weapon):
        figure.turn.struck_with.append(weapon.natural.name if weapon.natural else _IN_HAND)


def _joins_in(weapon: Wielded) -> bool:
    return weapon.item is not None and not weapon.stats.only_ranged


def powers(figure: DqFigure) -> tuple[NaturalPower, ...]:
    entry = creature(figure)
    return entry.powers if entry else ()


def uses_left(figure: DqFigure, name: str) -> int | None:
    """Until it next sleeps. None for whatever has no limit."""
    daily = next((each.daily for each in powers(figure) if each.name == name), None)
    return None if daily is None else max(0, daily - figure.state.used_today.get(name, 0))


def note_use(figure: DqFigure, name: str) -> None:
    if uses_left(figure, name):
        figure.state.used_today[name] = figure.state.used_today.get(name, 0) + 1
