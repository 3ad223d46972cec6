"""Initiative, the passes of a round, and the buttons of a turn."""

from bot.rules.game import DECLARATION_PASS, MAIN_PASS, CombatRules
from bot.rules.modifiers import ROLLS
from bot.rules.moves import Offer
from bot.rules.wod.actions import Act, Split
from bot.rules.wod.attack import Attack
from bot.rules.wod.character import ATTACK, DAMAGE, DEFENSE, INITIATIVE, SOAK, Character, initiative, is_down
from bot.rules.wod.gear import carried_weapons, choose_weapon, natural_weapons
from bot.rules.wod.switches import DECLARE, REROLL_INITIATIVE
from bot.text import counted

_MOST_OTHER_WEAPONS = 2
_OFFERED_SPLITS = (2, 3)


def passes(figure: Character) -> list[int]:
    """After the main pass come all second actions, then all third ones, and so on."""
    turn = figure.turn
    opening = [DECLARATION_PASS, MAIN_PASS] if figure.house[DECLARE] else [MAIN_PASS]
    return [*opening, *range(max(turn.used, MAIN_PASS) + 1, turn.actions + 1)]


def note(figure: Character) -> str:
    turn = figure.turn
    if is_down(figure) or turn.can_split:
        return ""
    return f"{counted(turn.left, 'action')} left" if turn.left else "no action left"


def offers(figure: Character) -> list[Offer]:
    if is_down(figure) or not figure.turn.left:
        return []
    attacks = [
        Offer(label, attack, needs_target=True)
        for label, attack in _attacks(figure).items()
        if attack.attempt(figure, choose_weapon(figure, attack.weapon)).size > 0
    ]
    splits = [Offer(f"Split in {actions}", Split(actions=actions)) for actions in _OFFERED_SPLITS]
    return [*attacks, *(splits if figure.turn.can_split else ()), Offer("Other action", Act())]


def _attacks(figure: Character) -> dict[str, Attack]:
    attacks = {"Attack": Attack()}
    # Everyone sees the buttons, and these would tell what an NPC carries and has left.
    if figure.npc:
        return attacks
    if figure.state.willpower and not figure.turn.spent_willpower:
        attacks["Attack with Willpower"] = Attack(willpower=True)
    ready = choose_weapon(figure, None).name
    # Claws and fangs are offered only to those who have them on the sheet.
    bare = (weapon.name for weapon in natural_weapons(figure) if weapon.type == "bashing")
    others = dict.fromkeys([*(item.label for item in carried_weapons(figure)), *bare])
    others.pop(ready, None)
    return attacks | {f"Attack: {name}": Attack(weapon=name) for name in list(others)[:_MOST_OTHER_WEAPONS]}


COMBAT_RULES = CombatRules[Character](
    initiative=initiative,
    initiative_die=10,
    rerolls=lambda house: house[REROLL_INITIATIVE],
    offers=offers,
    passes=passes,
    note=note,
    effect_targets=(ROLLS, ATTACK, DEFENSE, DAMAGE, SOAK, INITIATIVE),
)
