"""A gun's rate of fire, and its ammunition."""

from collections.abc import Sequence

from bot.errors import RefusalError
from bot.rules.facts import Facts
from bot.rules.moves import Table
from bot.rules.wod.character import WodFigure
from bot.rules.wod.facts import Fired, Reloaded
from bot.rules.wod.gear import Wielded, carried_weapons, choose_weapon, rounds_left, wielded
from bot.rules.wod.powers import Technique
from bot.rules.wod.switches import AMMUNITION
from bot.text import counted


def shoots(figure: WodFigure) -> bool:
    return choose_weapon(figure, None).stats.ranged


def needs_reloading(figure: WodFigure) -> bool:
    return _to_reload(figure) is not None


def _to_reload(figure: WodFigure) -> Wielded | None:
    """The one in hand first."""
    used = (item for item in carried_weapons(figure) if item.label in figure.state.fired)
    return next((wielded(figure, item) for item in used), None) if figure.house[AMMUNITION] else None


def _shots(figure: WodFigure, gun: Wielded, techniques: Sequence[Technique]) -> int:
    wanted = next((each.shots for each in techniques if each.shots), 1)
    if isinstance(wanted, int):
        return wanted
    return max(rounds_left(figure, gun) or 0, -(-gun.stats.clip // 2))


def require_shot(table: Table[WodFigure], gun: Wielded, techniques: Sequence[Technique]) -> None:
    shooter, rate = table.actor, gun.stats.rate
    if rate and shooter.turn.shots.get(gun.label, 0) >= rate and not table.by_gm:
        raise RefusalError(f"{gun.label} fires {counted(rate, 'time')} a round. A GM can give the command.")
    left, shots = rounds_left(shooter, gun), _shots(shooter, gun, techniques)
    if left is not None and left < shots:
        raise RefusalError(
            f"{gun.label} has {counted(left, 'round')} left, and that takes {shots}. Use /wod act reload."
        )


def fire(table: Table[WodFigure], gun: Wielded, techniques: Sequence[Technique]) -> Facts:
    shooter = table.actor
    if gun.stats.rate and table.in_round(shooter):
        shooter.turn.shots[gun.label] = shooter.turn.shots.get(gun.label, 0) + 1
    if (left := rounds_left(shooter, gun)) is not None:
        shots = _shots(shooter, gun, techniques)
        shooter.state.fired[gun.label] = gun.stats.clip - left + shots
        yield Fired(shooter.who, shots, left - shots)


def reload(table: Table[WodFigure], figure: WodFigure, _cause: WodFigure | None) -> Facts:
    """A slow weapon takes several actions, where actions are counted."""
    gun, state = _to_reload(figure), figure.state
    if gun is None:
        return
    state.reloading += 1
    to_go = max(0, gun.stats.reload - state.reloading) if table.in_round(figure) else 0
    if not to_go:
        state.reloading = 0
        del state.fired[gun.label]
    yield Reloaded(figure.who, gun.label, to_go)
