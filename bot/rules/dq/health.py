"""Fatigue, endurance and stun."""

from bot.rules.bearing import ward_against
from bot.rules.clocks import Convalescence, read_clocks
from bot.rules.dq import character, close_combat, facts
from bot.rules.dq.actions import stop_evading
from bot.rules.dq.character import (
    CLOSE_COMBAT,
    INSOMNIA,
    REGENERATING,
    STUNNED,
    DqFigure,
    bonuses,
    circumstances_of,
    down_at,
    is_dead,
    is_down,
    is_stunned,
    rating,
)
from bot.rules.dq.deeds import DEEDS, loosen_grip
from bot.rules.dq.switches import STUN_DROPS
from bot.rules.facts import Facts
from bot.rules.facts.shared import Damaged, Healed
from bot.rules.health import Harm, Healing, Health, HealthRules, Rest
from bot.rules.modifiers import SOAK
from bot.rules.moves import Table
from bot.rules.terms import Term, negated, nonzero, total

FATIGUE, ENDURANCE = "fatigue", "endurance"
BACKLASH = "backlash"
"""From a destroyed storage device: the one kind of damage whose excess carries over into EN."""
GRIEVOUS = "grievous"
"""The tag of a blow whose injury tests the victim's grip itself."""
_BURNT = "burnt endurance"
_HOURS_OF_SLEEP = 8
_FT_AN_HOUR_ASLEEP = 3


def describe(figure: DqFigure) -> Health:
    full_ft, full_en = rating(figure, "ft"), rating(figure, "en")
    fatigue, endurance = min(figure.state.fatigue, full_ft), min(figure.state.endurance, full_en)
    down = is_down(figure)
    if down:
        word = "Dead" if is_dead(figure) else "Unconscious"
    elif is_stunned(figure):
        word = "Stunned"
    elif endurance < full_en:
        word = "Badly wounded" if 2 * endurance <= full_en else "Wounded"
    elif 2 * fatigue <= full_ft:
        word = "Weary" if fatigue else "Exhausted"
    else:
        word = "Tired" if fatigue < full_ft else "Unhurt"
    left = (fatigue + endurance) / max(1, full_ft + full_en)
    return Health(word, f"FT {fatigue}/{full_ft} EN {endurance}/{full_en}", down, is_dead(figure), left)


def cap_pools(figure: DqFigure) -> None:
    """Give up whatever is above a full FT or EN that has fallen."""
    figure.state.fatigue, figure.state.endurance = character.fatigue(figure), character.endurance(figure)


def _protection(figure: DqFigure, harm: Harm) -> list[Term]:
    if harm.exact:
        return []
    soak = bonuses(figure, SOAK, circumstances_of(harm.tags))
    if harm.source == "physical":
        return negated([*character.protection(figure), *soak])
    # Only a modifier that names this kind of harm stops what armour doesn't.
    as_armour = {term.name: term.value for term in bonuses(figure, SOAK)}
    return nonzero(*(figure.term(term.name, as_armour.get(term.name, 0) - term.value) for term in soak))


def effective(figure: DqFigure, harm: Harm) -> int:
    return max(0, harm.amount + total(_protection(figure, harm)))


def _split(figure: DqFigure, harm: Harm) -> tuple[int, int]:
    """How much of it falls on FT, and how much on EN."""
    damage, fatigue = effective(figure, harm), character.fatigue(figure)
    if harm.type == BACKLASH:
        return min(damage, fatigue), max(0, damage - fatigue)
    return (damage, 0) if harm.type == FATIGUE and fatigue else (0, damage)


def drops(figure: DqFigure, harm: Harm) -> bool:
    return not is_down(figure) and character.endurance(figure) - _split(figure, harm)[1] <= down_at(figure)


def wound(table: Table[DqFigure], figure: DqFigure, harm: Harm, attacker: DqFigure | None) -> Facts:
    cap_pools(figure)
    state = figure.state
    fatigue, endurance = _split(figure, harm)
    if protection := _protection(figure, harm):
        yield facts.MetArmour(figure.who, [Term("", harm.amount), *protection], harm.source == "physical")
    if fatigue > state.fatigue:
        yield facts.ExcessLost(figure.who)
    regenerates = figure.has(REGENERATING)
    before = character.damage_taken(figure) if regenerates else 0
    state.fatigue = max(0, state.fatigue - fatigue)
    state.endurance = max(0, state.endurance - endurance)
    if regenerates:
        burnt = character.damage_taken(figure) - before if "fire" in circumstances_of(harm.tags) else 0
        # Any burns beyond its earlier damage have been healed since.
        state.burns = min(state.burns, before) + burnt
    stuns = 3 * (fatigue + endurance) > rating(figure, "en") and not ward_against(figure, [STUNNED])
    state.stunned |= stuns
    if state.stunned or is_down(figure):
        stop_evading(figure)
    yield Damaged(figure.who, {FATIGUE: fatigue, ENDURANCE: endurance})
    if stuns and table.house[STUN_DROPS] and GRIEVOUS not in harm.tags:
        yield from loosen_grip(table, figure, attacker)
    if (attacker and fatigue + endurance) or is_down(figure):
        yield from close_combat.let_go(table, figure)
    if figure.has(CLOSE_COMBAT) and is_down(figure):
        yield from close_combat.leave(table, figure)


def heal(figure: DqFigure, healing: Healing) -> Facts:
    cap_pools(figure)
    state = figure.state
    fatigue = 0 if healing.type == ENDURANCE else min(healing.restored, rating(figure, "ft") - state.fatigue)
    left = 0 if healing.type == FATIGUE else healing.restored - fatigue
    endurance = min(left, rating(figure, "en") - state.endurance)
    state.fatigue += fatigue
    state.endurance += endurance
    yield Healed(figure.who, {FATIGUE: fatigue, ENDURANCE: endurance})


def rest(figure: DqFigure, taken: Rest[DqFigure]) -> Facts:
    if is_dead(figure):
        return
    cap_pools(figure)
    state, asleep = figure.state, taken.period != "scene"
    hours = taken.hours or (_HOURS_OF_SLEEP if asleep else 1)
    restored = hours * _FT_AN_HOUR_ASLEEP // (2 if figure.has(INSOMNIA) else 1) if asleep else hours
    regained = min(restored, rating(figure, "ft") - state.fatigue)
    state.fatigue += regained
    if regained:
        yield facts.RegainedFatigue(figure.who, hours, regained, state.fatigue)
    if asleep:
        state.used_today = {}
    if state.stunned:
        state.stunned = False
        yield facts.WoreOff(figure.who, "stun")
    if state.stance != "helpless":
        state.stance = "standing"
    if state.trance:
        state.trance.hours = max(0, state.trance.hours - hours)
        if not state.trance.hours:
            state.trance = None
            yield facts.WoreOff(figure.who, "trance")


def _wounds(figure: DqFigure) -> dict[str, int]:
    """Burns are told apart only on a figure that regenerates."""
    lost = rating(figure, "en") - character.endurance(figure)
    unburnt = min(lost, max(0, character.damage_taken(figure) - figure.state.burns))
    return {ENDURANCE: unburnt, _BURNT: lost - unburnt}


def _close(figure: DqFigure, _type: str) -> None:
    figure.state.endurance += 1


HEALTH_RULES = HealthRules[DqFigure](
    (FATIGUE, ENDURANCE),
    describe,
    wound,
    heal,
    rest,
    down=is_down,
    deeds=DEEDS,
    convalescence=Convalescence(
        read_clocks("dq"), _wounds, _close, tallies=(facts.RegainedFatigue,), earns_xp=True
    ),
)
