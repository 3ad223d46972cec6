"""An attack, up to the moment that the defender must answer it."""

from contextlib import suppress
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.common.attacks import require_target
from bot.rules.common.pools import checked_needed, find_specialty
from bot.rules.facts import Facts
from bot.rules.facts.shared import Attacks, Missed, Reached
from bot.rules.movement import Range
from bot.rules.moves import Odds, PlannedMove, Role, Table, Targeting
from bot.rules.terms import Term, modifier_terms
from bot.rules.wod.actions import require_able, require_action, take_action
from bot.rules.wod.attack_odds import attack_odds
from bot.rules.wod.attempt import Attempt, pool_rules
from bot.rules.wod.character import WodFigure, is_dead
from bot.rules.wod.dodge import threaten
from bot.rules.wod.facts import Manoeuvred, Scored
from bot.rules.wod.grappling import let_go
from bot.rules.wod.guns import fire, require_shot
from bot.rules.wod.powers import NEEDED, Tag
from bot.rules.wod.ranges import weapon_range
from bot.rules.wod.strike import Strike


class Attack(PlannedMove[WodFigure]):
    name: ClassVar[str] = "attack"
    role: ClassVar[Role] = Role.ATTACK
    text_option: ClassVar[str | None] = "weapon"
    carried_over: ClassVar[tuple[str, ...]] = ("specialty", "manoeuvre")
    belongs_on_own_turn: ClassVar[bool] = True

    weapon: str | None = None
    needed: int | None = None
    willpower: bool = False
    specialty: str | None = None
    modifier: int = 0
    manoeuvre: str | None = None
    """One or more, with commas."""

    def targeting(self, actor: WodFigure) -> Targeting:
        with suppress(RefusalError):
            return Targeting(hostile=True, most=self.strike(actor).most_targets if self.manoeuvre else 1)
        return Targeting(hostile=True)

    def range(self, table: Table[WodFigure]) -> Range:
        _require_free(table.actor)
        return weapon_range(self.strike(table.actor).weapon.stats)

    def begin(self, table: Table[WodFigure]) -> Facts:
        strike = self._checked_strike(table, table.target)
        attempt = self.attempt(strike)
        if not table.actor.has(Tag.AMBUSH):
            require_action(table)
        require_shot(table, strike.weapon, strike.techniques)
        attempt.check(table)
        return self._make(table, strike, attempt)

    def _make(self, table: Table[WodFigure], strike: Strike, attempt: Attempt) -> Facts:
        attacker, targets = table.actor, table.targets
        yield from _heading(strike, None if targets[1:] else table.target)
        yield from let_go(table, attacker, but=table.target)
        if not attacker.has(Tag.AMBUSH):
            yield from take_action(table)
        yield from fire(table, strike.weapon, strike.techniques)
        roll = yield from attempt.roll(table)
        yield Scored(attacker.who, roll.successes, attempt.needed)
        if roll.successes < attempt.needed:
            yield Missed(attacker.who, roll.botch)
            return
        for target, share in zip(
            targets, strike.shares(roll.successes, attempt.needed, len(targets)), strict=True
        ):
            facts = list(
                threaten(table, attacker, target, strike.blow(*share)) if share[0] else [Missed(attacker.who)]
            )
            yield from [Reached(target.who, facts)] if targets[1:] else facts

    def odds(self, table: Table[WodFigure]) -> Odds:
        strike = self._checked_strike(table, table.maybe_target)
        attempt = self.attempt(strike)
        attempt.check(table)
        return attack_odds(table, list(_heading(strike, strike.target)), attempt, strike)

    def strike(self, attacker: WodFigure, target: WodFigure | None = None) -> Strike:
        return Strike.read(attacker, target, self.weapon, self.manoeuvre)

    def dice(self, strike: Strike) -> list[Term]:
        attacker, traits = strike.attacker, strike.traits
        specialty = find_specialty(attacker, self.specialty, traits) if self.specialty else None
        return [*map(attacker.trait, traits), *modifier_terms(self.modifier), *strike.dice(specialty)]

    def attempt(self, strike: Strike) -> Attempt:
        attacker, terms = strike.attacker, self.dice(strike)
        needed = strike.weapon.stats.needed if self.needed is None else checked_needed(self.needed)
        attempt = Attempt(attacker.who, terms, pool_rules(attacker.house), needed, self.willpower, "attack")
        return attempt.needing(strike.changes(NEEDED)).assured(attacker, strike.circumstances)

    def _checked_strike(self, table: Table[WodFigure], target: WodFigure | None) -> Strike:
        attacker = table.actor
        _require_free(attacker)
        for each in table.targets:
            require_target(attacker, each, is_dead)
        strike = self.strike(attacker, target)
        if len(table.targets) > strike.most_targets:
            raise RefusalError("That attack can't reach so many. Name fewer targets.")
        for each in table.further_targets:
            if not (each.hidden or table.target.hidden) and each.distance(table.target) > 1:
                raise RefusalError(f"{each} isn't next to {target}, and one attack spreads no further.")
        for technique in strike.techniques:
            strike.working.require(technique, attacker, target)
        return strike.placed(table.sighting(attacker, target) if target else None)


def _require_free(attacker: WodFigure) -> None:
    require_able(attacker)
    if attacker.has(Tag.PINNED):
        raise RefusalError(f"{attacker} is held fast and can't attack. Use /wod act break free.")


def _heading(strike: Strike, target: WodFigure | None) -> Facts:
    yield Attacks(strike.attacker.who, target.who if target else None, strike.weapon.label)
    if named := [each.name for each in strike.techniques if not (each.on_map and strike.attacker.hidden)]:
        yield Manoeuvred(strike.attacker.who, named)
