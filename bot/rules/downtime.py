"""Days that pass for one figure. Each is played alike, so a week is the same however it is divided."""

from collections import Counter
from collections.abc import Sequence

from bot.rules import bearing
from bot.rules.clocks import Clock
from bot.rules.facts import Fact, Facts
from bot.rules.facts.downtime import Lingers, PointsChanged, Recovered
from bot.rules.facts.shared import Healed
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.health import AnyHealthRules, Period, Rest
from bot.rules.powers.durations import DAY

_A_DAY: tuple[tuple[Period, int], ...] = (("scene", 16), ("night", 8))


def pass_days(game: AnyGame, figure: AnyFigure, days: int, company: Sequence[AnyFigure] = ()) -> Recovered:
    health, rules = game.health, game.health.convalescence
    was, points = health.describe(figure), _points(game, figure)
    if was.dead:
        ended = bearing.pass_time(figure, days * DAY, ("fight", "scene", "night"))
        return Recovered(figure.who, was.word, was.detail, was.detail, ended)
    clock = rules.clock_for(figure, [each for each in company if not health.is_down(each)])
    healed, happened = _live_through(health, figure, days, company, clock)
    changes = [
        *([Healed(figure.who, dict(healed))] if healed else []),
        *_points_changed(game, figure, points),
        *happened,
        *(Lingers(figure.who, each.name, each.seconds) for each in figure.effects if each.seconds),
    ]
    now, times = health.describe(figure), rules.times_to_heal(figure, clock)
    whole_in, next_in = (sum(times), times[0]) if times else (None, None)
    hindrance = clock.stopped if any(rules.wounds(figure).values()) else None
    return Recovered(figure.who, now.word, was.detail, now.detail, changes, whole_in, hindrance, next_in)


def _live_through(
    health: AnyHealthRules, figure: AnyFigure, days: int, company: Sequence[AnyFigure], clock: Clock
) -> tuple[Counter[str], list[Fact]]:
    """Returns the wounds that healed, and whatever else the rests told, once each."""
    healed, happened = Counter[str](), list[Fact]()
    at_dawn = _snapshot(figure)
    for _ in range(days):
        healed += health.convalescence.mend(figure, clock, DAY)
        for period, hours in _A_DAY:
            for fact in health.rested(figure, Rest(period, hours, company, in_downtime=True)).regained:
                if not isinstance(fact, health.convalescence.tallies) and fact not in happened:
                    happened.append(fact)
        if (next_dawn := _snapshot(figure)) == at_dawn:
            break
        at_dawn = next_dawn
    return healed, happened


def _snapshot(figure: AnyFigure) -> str:
    return figure.sheet.model_dump_json(include={"state", "effects", "mending"})


def _points(game: AnyGame, figure: AnyFigure) -> dict[str, int]:
    return {
        each.name: each.held(figure.state) for each in game.sheets.resources(figure) if not each.is_health
    }


def _points_changed(game: AnyGame, figure: AnyFigure, before: dict[str, int]) -> Facts:
    for pool, now in _points(game, figure).items():
        if before.get(pool, now) != now:
            yield PointsChanged(figure.who, pool, before[pool], now)
