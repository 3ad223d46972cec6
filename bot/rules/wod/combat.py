"""Initiative, the passes of a round, and the buttons of a turn."""

from collections.abc import Iterator

from bot.rules.common.willpower import can_spend_willpower
from bot.rules.game import DECLARATION_PASS, MAIN_PASS, CombatRules
from bot.rules.moves import Offer
from bot.rules.terms import total
from bot.rules.wod import menus
from bot.rules.wod.actions import MOST_ACTIONS, Act, Split, can_act
from bot.rules.wod.attack import Attack
from bot.rules.wod.character import WodFigure, initiative, is_down
from bot.rules.wod.gear import carried_weapons, choose_weapon
from bot.rules.wod.movement import MOVEMENT_RULES
from bot.rules.wod.powers import MODIFIER_TARGETS, Tag
from bot.rules.wod.switches import DECLARE, REROLL_INITIATIVE
from bot.text import counted


def passes(figure: WodFigure) -> list[int]:
    """After the main pass come all second actions, then all third ones, and so on."""
    turn = figure.turn
    opening = [DECLARATION_PASS, MAIN_PASS] if figure.house[DECLARE] else [MAIN_PASS]
    return [*opening, *range(max(turn.used, MAIN_PASS) + 1, turn.in_all + 1)]


def note(figure: WodFigure) -> str:
    turn = figure.turn
    if is_down(figure) or (turn.can_split and not turn.extra):
        return ""
    return f"{counted(turn.left, 'action')} left" if turn.left else "no action left"


def offers(figure: WodFigure) -> Iterator[Offer]:
    able = can_act(figure)
    if not (able or (figure.has(Tag.AMBUSH) and not (is_down(figure) or figure.has(Tag.STUNNED)))):
        return
    for label, attack in _attacks(figure):
        if not figure.has(Tag.PINNED) and total(attack.dice(attack.strike(figure))) > 0:
            yield Offer(label, attack, needs_target=True)
    if not able:
        return
    # One button does for every split: each press offers the next.
    more = figure.turn.actions + 1
    if not figure.turn.used and more <= MOST_ACTIONS:
        yield Offer(f"Split in {more}", Split(actions=more))
    yield from menus.uses(figure, buttons=True)
    yield Offer("Other action", Act())


def _attacks(figure: WodFigure) -> Iterator[tuple[str, Attack]]:
    yield "Attack", Attack()
    # A GM has many turns to get through, so an NPC's buttons are kept few.
    if figure.npc:
        return
    if can_spend_willpower(figure):
        yield "Attack with Willpower", Attack(willpower=True)
    if figure.has(Tag.DISARMED):
        return
    ready = choose_weapon(figure, None).label
    if spare := next((item.label for item in carried_weapons(figure) if item.label != ready), None):
        yield f"Attack: {spare}", Attack(weapon=spare)


COMBAT_RULES = CombatRules[WodFigure](
    initiative=initiative,
    initiative_die=10,
    rerolls=lambda house: house[REROLL_INITIATIVE],
    offers=offers,
    passes=passes,
    note=note,
    effect_targets=MODIFIER_TARGETS,
    round_seconds=3,
    casts=menus.casts,
    manoeuvres=menus.manoeuvres,
    movement=MOVEMENT_RULES,
)
