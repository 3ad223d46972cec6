"""An attack as it is about to be rolled: its weapon, its manoeuvres, and all that they change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot import limits
from bot.errors import RefusalError
from bot.rules.common.pools import Specialty
from bot.rules.modifiers import ATTACK, DAMAGE, ROLLS
from bot.rules.sight import Sighting
from bot.rules.terms import Term
from bot.rules.wod.attempt import adjustments
from bot.rules.wod.blow import Blow, Delivery
from bot.rules.wod.character import WodFigure, modifiers
from bot.rules.wod.gear import Wielded, choose_weapon, weapon_damage
from bot.rules.wod.powers import CLOSE, RANGED, SURE_DAMAGE, Tag, Technique
from bot.rules.wod.ranges import positions
from bot.rules.wod.resisting import WodWorking
from bot.text import checked, listed, plain

_SCOPE = 2
_MOST_STEPS = 12


@dataclass(frozen=True)
class Strike:
    attacker: WodFigure
    target: WodFigure | None
    """The first, whose cover and conditions the roll goes by."""
    weapon: Wielded
    techniques: Sequence[Technique]
    """Those that were typed, and then any that the map adds."""

    @classmethod
    def read(
        cls, attacker: WodFigure, target: WodFigure | None, weapon: str | None, manoeuvres: str | None
    ) -> Self:
        techniques = _techniques(attacker, manoeuvres) if manoeuvres else []
        wielded = choose_weapon(attacker, weapon or next((t.weapon for t in techniques if t.weapon), None))
        if not weapon and not all(goes_with(each, wielded) for each in techniques):
            bare = choose_weapon(attacker, "punch")
            wielded = bare if all(goes_with(each, bare) for each in techniques) else wielded
        for each in techniques:
            if not goes_with(each, wielded):
                raise RefusalError(f"{each.name} takes {_weapon_for(each)}, and {wielded.label} isn't one.")
        return cls(attacker, target, wielded, techniques)

    def placed(self, seen: Sighting | None) -> Self:
        """With the circumstances that the map decides, in each group that has nothing typed."""
        if seen is None:
            return self
        found, chosen = {*positions(seen, self.weapon.stats)}, {t.group or t.key: t for t in self.techniques}
        for each in self.attacker.book.manoeuvres.root:
            if each.on_map in found and goes_with(each, self.weapon):
                chosen.setdefault(each.group or each.key, each)
        return replace(self, techniques=list(chosen.values()))

    @cached_property
    def working(self) -> WodWorking:
        steps = tuple(step for each in self.techniques for step in each.steps)
        values = {"weapon": self.weapon.stats.damage, "might": self.attacker.rating("strength")}
        return WodWorking(steps=steps, values=values)

    @property
    def traits(self) -> tuple[str, str]:
        attribute = next((each.attribute for each in self.techniques if each.attribute), "dexterity")
        return attribute, self.weapon.stats.ability

    @property
    def most_targets(self) -> int:
        return max((self.working.most_targets(each, self.attacker) for each in self.techniques), default=1)

    @cached_property
    def circumstances(self) -> tuple[str, ...]:
        return ATTACK, RANGED if self.weapon.stats.ranged else CLOSE, *self.traits

    def changes(self, to: str) -> list[Term]:
        """From the attacker's sheet, the manoeuvres and the target's sheet."""
        terms = modifiers(self.attacker, to, self.circumstances)
        if self.techniques:
            reach = self.working.reach(self.attacker, self.target)
            own = self.working.terms(self.techniques, reach, to, self.circumstances)
            # These would tell where a hidden attacker is.
            terms += [term._replace(secret=self.attacker.hidden) for term in own]
        return terms + self._invited(to)

    def _invited(self, to: str) -> list[Term]:
        return modifiers(self.target, to, self.circumstances, attackers=True) if self.target else []

    def dice(self, specialty: Specialty | None) -> list[Term]:
        """All that is added to the two traits."""
        attacker = self.attacker
        scoped = self.weapon.stats.scope and attacker.has(Tag.AIMING)
        return [
            *adjustments(attacker, self.traits, specialty, self.circumstances),
            *self.changes(ATTACK),
            *self._invited(ROLLS),
            *([attacker.term("scope", _SCOPE)] if scoped else []),
            *([] if attacker.has(Tag.AMBUSH) else attacker.turn.penalty),
        ]

    def shares(self, successes: int, needed: int, targets: int) -> list[tuple[int, int]]:
        """Each target's successes, and those needed. A spray is shared out, and a lone target gets half."""
        if self.most_targets == 1:
            return [(successes, needed)]
        each, spare = divmod(max(0, successes - needed + 1), max(targets, 2))
        return [(each + (place < spare), 1) for place in range(targets)]

    def blow(self, successes: int, needed: int) -> Blow:
        stats, techniques = self.weapon.stats, self.techniques
        delivery: Delivery = "missile" if stats.ranged else "unarmed" if stats.ability == "brawl" else "armed"
        return Blow(
            successes=successes,
            needed=needed,
            damage=[*weapon_damage(self.attacker, self.weapon), *self.changes(DAMAGE)],
            type=next((each.type for each in techniques if each.type), stats.type),
            tags=stats.tags,
            sure=self.changes(SURE_DAMAGE),
            delivery=delivery,
            harmless=any(each.harmless for each in techniques),
            harder_to_dodge=sum(each.harder_to_dodge for each in techniques),
            working=self.working if any(each.steps for each in techniques) else None,
        )


def goes_with(technique: Technique, weapon: Wielded) -> bool:
    fits = not technique.abilities or weapon.stats.ability in technique.abilities
    return (
        fits
        and (weapon.stats.automatic or not technique.shots)
        and (weapon.stats.ranged or not technique.ranged)
    )


def _weapon_for(technique: Technique) -> str:
    if technique.shots:
        return "an automatic weapon"
    return f"an attack with {listed(technique.abilities, 'or')}" if technique.abilities else "a ranged weapon"


def _techniques(attacker: WodFigure, typed: str) -> list[Technique]:
    names = plain(checked(typed, "The manoeuvres", limits.ROLL_TEXT)).replace("+", ",").split(",")
    chosen: dict[str, Technique] = {}
    for name in filter(str.strip, names):
        found = _technique(attacker, name.strip())
        if (other := chosen.setdefault(found.group or found.key, found)) is not found:
            raise RefusalError(f"Choose {other.name} or {found.name}, not both.")
    if sum(len(each.steps) for each in chosen.values()) > _MOST_STEPS:
        raise RefusalError("Those manoeuvres do too much for one attack. Leave one out.")
    return list(chosen.values())


def _technique(attacker: WodFigure, name: str) -> Technique:
    book = attacker.book
    if not book.manoeuvres.exactly(name) and (action := book.actions.exactly(name)):
        raise RefusalError(f"{action.name} is an action of its own. Use /wod act {action.key}.")
    return book.manoeuvres.find(name, "manoeuvre", "See /help manoeuvres.")
