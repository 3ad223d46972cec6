"""The order of a pulse, and what a figure can do with its turn."""

from collections.abc import Collection, Iterator

from bot.rules.common.gear import stowed_weapons
from bot.rules.dq import act, actions, aiming, angles, attack, bodies, footwork, manoeuvres
from bot.rules.dq.action_tables import Manoeuvre
from bot.rules.dq.attack import Attack
from bot.rules.dq.book import STATS
from bot.rules.dq.character import (
    CLOSE_COMBAT,
    ENTANGLED,
    UNLOADED,
    DqFigure,
    agility,
    bonuses,
    is_down,
    is_low,
    is_stunned,
    stat_terms,
)
from bot.rules.dq.checks import UNSTUN
from bot.rules.dq.cures import Treat, known_cures
from bot.rules.dq.gear import Wielded, has_technique, ready_weapon, wielded
from bot.rules.dq.hands import handicap, next_weapon, strike_barred_by
from bot.rules.dq.keywords import MODIFIED
from bot.rules.dq.loading import unloaded
from bot.rules.dq.magic import casts
from bot.rules.dq.roll import Roll
from bot.rules.dq.stance import Ready, TakeStance, kept_down_by
from bot.rules.dq.strike import PRECISION_STEP
from bot.rules.game import CombatRules
from bot.rules.memo import by_build
from bot.rules.modifiers import INITIATIVE
from bot.rules.movement import MovementRules
from bot.rules.moves import Offer
from bot.rules.terms import Term, nonzero

_MOST_WEAPONS_OFFERED = 2


def initiative(figure: DqFigure) -> list[Term]:
    return [*agility(figure), *stat_terms(figure, "pc"), *_edge(figure)]


@by_build
def _edge(figure: DqFigure) -> list[Term]:
    return nonzero(figure.term("weapon rank", ready_weapon(figure).rank or 0)) + bonuses(figure, INITIATIVE)


def offers(figure: DqFigure) -> Iterator[Offer]:
    if not actions.can_act(figure):
        return
    if is_stunned(figure):
        if not figure.turn.tried_to_recover:
            yield Offer("Recover from stun", Roll(chance=UNSTUN))
        return
    yield from _strikes(figure)
    if actions.spent_on(figure):
        return
    yield from filter(None, (_action(figure, each.action) for each in bodies.powers(figure)))
    if figure.has(ENTANGLED) or unloaded(figure, ready_weapon(figure)):
        urgent = (each for each in figure.book.manoeuvres if each.under in (ENTANGLED, UNLOADED))
        yield from filter(None, (_action(figure, each) for each in urgent))
    if not kept_down_by(figure) and footwork.allows(figure, "evade"):
        yield Offer("Evade", TakeStance(stance="evading"))
    if not footwork.allows(figure, "pass"):
        return
    yield from _draws(figure)
    if rise := _rise(figure):
        yield Offer("Stand up", rise)


def _rise(figure: DqFigure) -> TakeStance | None:
    can_rise = is_low(figure) and not (kept_down_by(figure) or actions.spent_on(figure))
    return TakeStance(stance="standing") if can_rise and footwork.allows(figure, "pass") else None


def manoeuvre_menu(figure: DqFigure, wanted: Collection[str] = ()) -> Iterator[Offer]:
    """Each takes a whole pulse, so nothing is left once any of it is spent."""
    if not actions.can_act(figure) or is_stunned(figure) or actions.spent_on(figure):
        return
    usual = ready_weapon(figure)
    for each in figure.book.manoeuvres.among(wanted):
        if figure.spot and (each.key in aiming.FOUND_BY_THE_MAP or (each.steps_back and figure.spot.moved)):
            continue
        if each.kind == "strike" and _can_strike(figure, manoeuvres.weapon_for(figure, [each], usual), each):
            yield Offer(each.name, Attack(manoeuvre=each.name), needs_target=True)
        elif each.kind == "action" and (offer := _action(figure, each)):
            yield offer
    if not footwork.allows(figure, "pass"):
        return
    if usual.stats.only_ranged and not is_low(figure):
        yield Offer("Kneel", TakeStance(stance="kneeling"))
    for cure in known_cures(figure):
        if cure.in_fight:
            yield Offer(cure.name, Treat(cure=cure.name), needs_target=True)


def _action(figure: DqFigure, action: Manoeuvre) -> Offer | None:
    if act.obstacle(figure, action, figure) or not act.has_room_for(figure, action):
        return None
    if not (action.free or footwork.allows(figure, "strike" if action.then_strike else "pass")):
        return None
    return Offer(action.name, act.Act(manoeuvre=action.name), needs_target=action.at == "foe")


def _can_strike(figure: DqFigure, weapon: Wielded, *chosen: Manoeuvre) -> bool:
    return footwork.allows_strike(figure, weapon) and not (
        unloaded(figure, weapon) or attack.obstacle(figure, weapon, attack.reach_of(figure, weapon), chosen)
    )


def _strikes(figure: DqFigure) -> Iterator[Offer]:
    weapon = next_weapon(figure)
    if strike_barred_by(figure, weapon) or not _can_strike(figure, weapon):
        return
    yield Offer("Attack", Attack(), needs_target=True)
    if (left := bodies.attacks_left(figure)) != [weapon]:
        for each in left:
            yield Offer(each.label, Attack(weapon=each.label), needs_target=True)
    if figure.has(CLOSE_COMBAT):
        return
    if figure.spot is None:
        yield Offer("Attack flank", Attack(facing="flank"), needs_target=True)
        yield Offer("Attack rear", Attack(facing="rear"), needs_target=True)
    # A GM has many turns to get through, so an NPC's buttons are kept few.
    if not figure.npc and has_technique(figure, weapon, "Precision Strike"):
        yield Offer("Precision Strike", Attack(precision=PRECISION_STEP), needs_target=True)


def _draws(figure: DqFigure) -> Iterator[Offer]:
    usable = (item for item in stowed_weapons(figure) if not handicap(figure, wielded(figure, item)))
    stowed = list({item.label: item for item in usable}.values())
    if figure.has(CLOSE_COMBAT):
        stowed = [item for item in stowed if "c" in wielded(figure, item).stats.use]
    if figure.npc:
        if stowed and ready_weapon(figure).item is None:
            yield Offer("Ready a weapon", Ready(weapon=stowed[0].label))
        return
    for item in stowed[:_MOST_WEAPONS_OFFERED]:
        if has_technique(figure, wielded(figure, item), "Quick Draw"):
            yield Offer(f"Quick Draw {item.label}", Attack(weapon=item.label), needs_target=True)
        else:
            yield Offer(f"Ready {item.label}", Ready(weapon=item.label))


def note(figure: DqFigure) -> str:
    return "" if figure.state.stance == "standing" or is_down(figure) else figure.state.stance


def _marks(figure: DqFigure) -> Iterator[str]:
    return filter(None, ("stunned" * (figure.state.stunned and not is_down(figure)), note(figure)))


COMBAT_RULES = CombatRules[DqFigure](
    initiative=initiative,
    initiative_die=None,
    rerolls=lambda _: True,
    offers=offers,
    goes_last=is_stunned,
    note=note,
    effect_targets=(*MODIFIED, *STATS),
    round_name="Pulse",
    round_seconds=5,
    casts=casts,
    manoeuvres=manoeuvre_menu,
    movement=MovementRules[DqFigure](
        pace=footwork.pace,
        run=footwork.run,
        zone=angles.zone,
        pays_to_leave=footwork.pays_to_leave,
        shares_hex=footwork.is_in_close_combat,
        marks=_marks,
        rise=_rise,
        squeeze=2,
        hex_size=5,
        unit="feet",
    ),
)
