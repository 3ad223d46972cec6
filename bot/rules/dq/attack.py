"""`/dq attack`: what was asked for, as the strikes that it comes to."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, Self

from bot import limits
from bot.errors import RefusalError
from bot.rules.common.attacks import require_target
from bot.rules.common.gear import weapons_in_hand
from bot.rules.dq import actions, aiming, bodies, facts, footwork, loading, manoeuvres, striking
from bot.rules.dq.act import Act
from bot.rules.dq.action_tables import Manoeuvre
from bot.rules.dq.character import CLOSE_COMBAT, DqFigure, is_dead, is_down
from bot.rules.dq.close_combat import hex_of
from bot.rules.dq.defence import Facing, Reach
from bot.rules.dq.gear import Wielded, choose_weapon, has_technique, wielded
from bot.rules.dq.hands import handicap, next_weapon, require_strike, take_strike
from bot.rules.dq.percentile import require_modifier
from bot.rules.dq.sorcery import Sorcery
from bot.rules.dq.strike import PRECISION_STEP, Strike
from bot.rules.facts import Facts
from bot.rules.facts.shared import Attacks, Reached
from bot.rules.hexes import Facing as Heading
from bot.rules.movement import Range
from bot.rules.moves import Odds, PlannedMove, Role, Table, Targeting


def reach_of(attacker: DqFigure, weapon: Wielded, *, thrown: bool = False) -> Reach:
    if attacker.has(CLOSE_COMBAT):
        return "close"
    return "ranged" if thrown or weapon.stats.only_ranged else "melee"


def obstacle(attacker: DqFigure, weapon: Wielded, reach: Reach, chosen: Sequence[Manoeuvre]) -> str | None:
    """Why that weapon won't do for such a strike."""
    if weapon.natural and not bodies.reaches(attacker, weapon.natural):
        return f"{weapon.label} is {'not' if reach == 'close' else 'only'} for close combat."
    if reach == "close" and weapon.item and "c" not in weapon.stats.use:
        return f"There is no room for {weapon.label} in close combat. Strike unarmed, or /dq act Break Away."
    if any(each.both_hands for each in chosen) and not weapons_in_hand(attacker)[1:]:
        return "That takes a weapon in each hand. See /gear equip."
    misfits = (manoeuvres.misfit(each, weapon, reach) for each in chosen)
    return handicap(attacker, weapon) or next(filter(None, misfits), None)


class Attack(PlannedMove[DqFigure]):
    name: ClassVar[str] = "attack"
    role: ClassVar[Role] = Role.ATTACK
    text_option: ClassVar[str | None] = "weapon"
    belongs_on_own_turn: ClassVar[bool] = True

    weapon: str | None = None
    facing: Facing | None = None
    """Left out, it is read from the map, or else is the front."""
    surprise: bool = False
    precision: int = 0
    thrown: bool = False
    modifier: int = 0
    manoeuvre: str | None = None
    hexes: int = 0

    def repeated_by(self, actor: DqFigure) -> Self | None:
        """A creature goes on to the next of its attacks."""
        with suppress(RefusalError):
            if self.weapon and choose_weapon(actor, self.weapon).natural:
                return type(self)()
        return self.repeated()

    def targeting(self, actor: DqFigure) -> Targeting:
        try:
            chosen = manoeuvres.read(actor, self.manoeuvre)
        except RefusalError:
            # A saved attack can outlive its manoeuvre. `check` says so if it is played.
            return Targeting(hostile=True, most=limits.POWER_TARGETS)
        most = (Sorcery(steps=()).most_targets(each, actor) for each in chosen)
        return Targeting(hostile=True, most=max(most, default=1))

    def range(self, table: Table[DqFigure]) -> Range | None:
        attacker = table.actor
        if act := self._act(attacker):
            return act.range(table)
        chosen = manoeuvres.read(attacker, self.manoeuvre)
        weapon = self._weapons(attacker, chosen)[0]
        reach = reach_of(attacker, weapon, thrown=self.thrown)
        return None if self.hexes or reach == "close" else aiming.range_of(table, weapon, reach, chosen)

    def begin(self, table: Table[DqFigure]) -> Facts:
        if act := self._act(table.actor):
            act.check(table)
            return act.play(table)
        actions.require_action(table)
        first, *_ = strikes = self._strikes(table)
        require_strike(table, first.weapon)
        if first.special.both_hands and table.actor.turn.strikes and actions.is_bound_by_pulse(table):
            raise RefusalError(f"{first.special.name} takes the whole pulse. Wait for the next.")
        sweeps = table.actor.spot and table.further_targets and first.reach == "melee"
        return self._make(table, strikes, aiming.facing_for_sweep(table, first.weapon) if sweeps else None)

    def _make(self, table: Table[DqFigure], strikes: list[Strike], turn_to: Heading | None) -> Facts:
        first, *others = strikes
        attacker, weapon, several = first.attacker, first.weapon, bool(table.further_targets)
        yield Attacks(attacker.who, None, weapon.label) if several else first.opening()
        if first.manoeuvres:
            yield facts.Manoeuvred(attacker.who, [each.name for each in first.manoeuvres])
        if attacker.spot:
            attacker.spot.facing = turn_to or attacker.spot.facing
            attacker.turn.planted = first.ranged or footwork.is_held(table) or aiming.is_charging(table)
        yield from take_strike(table, weapon, len(strikes))
        rolled = list(striking.roll(table, first))
        yield from [Reached(first.target.who, rolled)] if several else rolled
        for strike in others:
            if _can_go_on(strike):
                rolled = list(striking.roll(table, strike))
                yield (
                    Reached(strike.target.who, rolled)
                    if several
                    else facts.Struck(attacker.who, "off hand", rolled)
                )
        if self.thrown and weapon.item and not weapon.stats.only_ranged:
            weapon.item.place = None
        if first.ranged and table.in_round(attacker):
            yield from loading.unload(attacker, weapon)
        if any(each.steps_back for each in first.manoeuvres) and not is_down(attacker):
            yield from footwork.step_back(table, attacker)

    def odds(self, table: Table[DqFigure]) -> Odds:
        """Of its first strike."""
        act = self._act(table.actor)
        return act.odds(table) if act else striking.odds(table, self._strikes(table)[0])

    def _act(self, attacker: DqFigure) -> Act | None:
        """An action that was given as an attack's manoeuvre."""
        chosen = manoeuvres.read(attacker, self.manoeuvre)
        return Act(manoeuvre=chosen[0].name) if chosen and chosen[0].kind == "action" else None

    def _strikes(self, table: Table[DqFigure]) -> list[Strike]:
        attacker, chosen = table.actor, manoeuvres.read(table.actor, self.manoeuvre)
        require_modifier(self.modifier)
        targets, weapons = [table.target, *table.further_targets], self._weapons(attacker, chosen)
        return [self._strike(table, target, weapon, chosen) for target in targets for weapon in weapons]

    def _weapons(self, attacker: DqFigure, chosen: Sequence[Manoeuvre]) -> list[Wielded]:
        weapon = next_weapon(attacker, self.weapon)
        if any(each.both_hands for each in chosen):
            return [wielded(attacker, item) for item in weapons_in_hand(attacker)] or [weapon]
        return [weapon if self.weapon else manoeuvres.weapon_for(attacker, chosen, weapon)]

    def _strike(
        self, table: Table[DqFigure], target: DqFigure, weapon: Wielded, chosen: tuple[Manoeuvre, ...]
    ) -> Strike:
        attacker = table.actor
        require_target(attacker, target, is_dead)
        reach = reach_of(attacker, weapon, thrown=self.thrown)
        if self.thrown and "r" not in weapon.stats.use:
            raise RefusalError(f"There is no throwing {weapon.label}. Leave out the thrown option.")
        if reach == "close" and (self.thrown or hex_of(target) != hex_of(attacker)):
            raise RefusalError(f"{attacker} is in close combat, and can only grapple with those in the hex.")
        if reason := obstacle(attacker, weapon, reach, chosen):
            raise RefusalError(reason)
        if self.precision:
            self._check_precision(attacker, weapon)
        if self.hexes:
            self._check_range(weapon, reach)
        facing = "front" if reach == "close" else self.facing
        seen = table.sighting(attacker, target)
        return Strike(
            attacker,
            target,
            weapon,
            reach,
            facing,
            self.surprise,
            self.precision,
            self.modifier,
            self.hexes or (seen.distance if seen and reach == "ranged" else 0),
            (*chosen, *aiming.circumstances(table, target, weapon, reach, chosen)),
            seen.side if seen else None,
        )

    def _check_range(self, weapon: Wielded, reach: Reach) -> None:
        if reach != "ranged" or self.hexes < 0:
            raise RefusalError("The hexes option is the distance of a shot or a throw.")
        if 0 < weapon.stats.range < self.hexes:
            raise RefusalError(f"{weapon.label} reaches {weapon.stats.range} hexes, not {self.hexes}.")

    def _check_precision(self, attacker: DqFigure, weapon: Wielded) -> None:
        if not has_technique(attacker, weapon, "Precision Strike"):
            raise RefusalError(
                f"{attacker} hasn't learned Precision Strike with {weapon.label}. "
                "It takes a sword at rank 10, and then /sheet add category:technique."
            )
        most = weapon.stats.chance // PRECISION_STEP * PRECISION_STEP
        if self.precision % PRECISION_STEP or not 0 < self.precision <= most:
            raise RefusalError(
                f"Precision gives up base chance in tens: from 10 to {most} here, not {self.precision}."
            )


def _can_go_on(strike: Strike) -> bool:
    """An earlier strike may have cost the attacker the weapon, or met a riposte, or killed."""
    attacker, item = strike.attacker, strike.weapon.item
    held = item is None or any(each is item and each.place for each in attacker.sheet.gear)
    return held and not (is_down(attacker) or attacker.state.stunned or is_dead(strike.target))
