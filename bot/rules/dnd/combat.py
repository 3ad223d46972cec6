"""Initiative, and what a turn offers."""

from bot import limits
from bot.rules.common.willpower import can_spend_willpower
from bot.rules.dnd import character
from bot.rules.dnd.attack import CLOSE_COMBAT, Attack
from bot.rules.dnd.benefits import To, When, with_specialty
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.features import Use, features_of
from bot.rules.dnd.gear import choose_weapon
from bot.rules.dnd.magic import Cast, free_slots, needs_slot
from bot.rules.dnd.rage import can_rage
from bot.rules.dnd.switches import REROLL_INITIATIVE
from bot.rules.game import CombatRules
from bot.rules.modifiers import COMBAT_TARGETS
from bot.rules.moves import Offer
from bot.rules.terms import total
from bot.text import shorten

_MOST_OFFERS = 8
_MOST_SPECIALTIES = 2
_WIZARDS_STAPLE = "Magic Missile"


def offers(figure: DndFigure) -> list[Offer]:
    if character.is_down(figure):
        return []
    state, turn = figure.state, figure.turn
    skill = choose_weapon(figure, None).stats.skill
    can_attack = not turn.acted and (skill == "weaponry" or not state.raging)
    can_spend = can_spend_willpower(figure)
    specialties = _specialties(figure, skill)
    best = next(iter(specialties), None)
    all_out, willed = Attack(all_out=True, specialty=best), Attack(willpower="dice", specialty=best)
    possible = [
        *((offer, can_attack) for offer in _attacks(figure, specialties)),
        *((offer, True) for offer in (*_spells(figure), *_features(figure, can_spend=can_spend))),
        (Offer("Dodge", Use(feature="dodge")), not (turn.acted or state.raging)),
        (Offer("All-out attack", all_out, True), can_attack and skill in CLOSE_COMBAT),
        (Offer("Attack with Willpower", willed, True), can_attack and can_spend),
        (Offer("Defend", Use(feature="defend")), can_spend and not (state.defending or turn.all_out)),
    ]
    return [offer for offer, open_now in possible if open_now][:_MOST_OFFERS]


def _specialties(figure: DndFigure, skill: str) -> list[str]:
    """Those that add the most damage first."""

    def damage(name: str) -> int:
        circumstances = {When.ATTACK, When.SPECIALTY, skill, with_specialty(f"{skill}.{name}")}
        return total(character.benefits(figure, To.DAMAGE, circumstances))

    return sorted(figure.sheet.specialties.get(skill, []), key=damage, reverse=True)[:_MOST_SPECIALTIES]


def _attacks(figure: DndFigure, specialties: list[str]) -> list[Offer]:
    plain = Offer("Attack", Attack(), True)
    special = [Offer(f"Attack ({name})", Attack(specialty=name), True) for name in specialties]
    # An NPC's turn shows one attack in public, and it is the first of these.
    return [*special, plain] if figure.npc else [plain, *special]


def _spells(figure: DndFigure) -> list[Offer]:
    """Those last cast at someone. Until there is one, a stock spell, so that a caster needn't type."""
    kind = character.magic_kind(figure)
    if kind is None or figure.turn.acted or figure.state.raging:
        return []
    themed = shorten(f"{figure.sheet.details.get('theme', 'themed')} magic", limits.NAME)
    spells = figure.state.attack_spells or [_WIZARDS_STAPLE if kind == "wizard" else themed]
    return [
        Offer(f"Cast {spell}{' (locks a slot)' * needs_slot(figure, spell)}", Cast(spell=spell), True)
        for spell in spells
        if free_slots(figure) or not needs_slot(figure, spell)
    ]


def _features(figure: DndFigure, *, can_spend: bool) -> list[Offer]:
    state, free = figure.state, not figure.turn.acted
    usable = {
        "rage": can_rage(figure),
        "calm": state.raging and free,
        "refresh": not state.refreshed and state.willpower < character.willpower(figure),
        "heal": can_spend and free and not state.raging,
        "lend": can_spend and not state.raging,
    }
    return [
        Offer(name.capitalize(), Use(feature=name), needs_target=name in ("heal", "lend"))
        for name in features_of(figure)
        if usable.get(name)
    ]


def note(figure: DndFigure) -> str:
    holds = {
        "raging": figure.state.raging and not figure.npc,
        "dodging": figure.turn.dodging,
        "all-out": figure.turn.all_out,
        "defending": figure.state.defending,
    }
    return ", ".join(word for word, true in holds.items() if true)


COMBAT_RULES = CombatRules[DndFigure](
    initiative=character.initiative,
    initiative_die=10,
    rerolls=lambda house: house[REROLL_INITIATIVE],
    offers=offers,
    note=note,
    effect_targets=COMBAT_TARGETS,
)
