"""The order of a pulse, and what a figure can do with its turn."""

from collections.abc import Iterator

from bot.rules.common.gear import stowed_weapons
from bot.rules.dq import actions
from bot.rules.dq.attack import Attack
from bot.rules.dq.book import STATS
from bot.rules.dq.character import DqFigure, agility, bonuses, is_down, is_prone, is_stunned, stat_terms
from bot.rules.dq.gear import has_technique, ready_weapon, wielded
from bot.rules.dq.hands import next_weapon, strike_barred_by
from bot.rules.dq.keywords import MODIFIED
from bot.rules.dq.magic import casts
from bot.rules.dq.roll import UNSTUN, Roll
from bot.rules.dq.stance import Ready, TakeStance
from bot.rules.dq.strike import PRECISION_STEP
from bot.rules.game import CombatRules
from bot.rules.modifiers import INITIATIVE
from bot.rules.moves import Offer
from bot.rules.terms import Term, nonzero

_MOST_WEAPONS_OFFERED = 2


def initiative(figure: DqFigure) -> list[Term]:
    skill = nonzero(figure.term("weapon rank", ready_weapon(figure).rank or 0))
    return [*agility(figure), *stat_terms(figure, "pc"), *skill, *bonuses(figure, INITIATIVE)]


def offers(figure: DqFigure) -> list[Offer]:
    if not actions.can_act(figure):
        return []
    if is_stunned(figure):
        return [] if figure.turn.tried_to_recover else [Offer("Recover from stun", Roll(chance=UNSTUN))]
    offered = list(_strikes(figure))
    if not actions.spent_on(figure):
        offered += [Offer("Evade", TakeStance(stance="evading")), *_draws(figure)]
    if is_prone(figure):
        offered.append(Offer("Stand up", TakeStance(stance="standing")))
    return offered


def _strikes(figure: DqFigure) -> Iterator[Offer]:
    weapon = next_weapon(figure)
    if strike_barred_by(figure, weapon):
        return
    yield Offer("Attack", Attack(), needs_target=True)
    yield Offer("Attack flank", Attack(facing="flank"), needs_target=True)
    yield Offer("Attack rear", Attack(facing="rear"), needs_target=True)
    # A GM has many turns to get through, so an NPC's buttons are kept few.
    if not figure.npc and has_technique(figure, weapon, "Precision Strike"):
        yield Offer("Precision Strike", Attack(precision=PRECISION_STEP), needs_target=True)


def _draws(figure: DqFigure) -> Iterator[Offer]:
    stowed = list({item.label: item for item in stowed_weapons(figure)}.values())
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
)
