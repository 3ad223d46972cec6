"""The interpreter of powers: one use of one, from its steps to what lands on each target."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Generic, Self

from pydantic import Field

from bot import limits
from bot.dice.distribution import Distribution
from bot.dice.source import RollDie
from bot.rules.facts import Facts, Yielding
from bot.rules.facts.shared import Reached, Summed
from bot.rules.figure import FigureT
from bot.rules.harm import Change, Deed, Drain, Harm, Healing, Lifting
from bot.rules.modifiers import LARGEST_AMOUNT, Effect, Modifier, evaluate
from bot.rules.movement import Range
from bot.rules.moves import Table
from bot.rules.names import Value
from bot.rules.powers.checking import ACTOR, DEALT, RESISTED
from bot.rules.powers.durations import Span
from bot.rules.powers.formulas import Formula, Part
from bot.rules.powers.odds import Branch, total_marked
from bot.rules.powers.steps import Afflict, Bonus, Cause, Damage, Heal, Lift, PowerStep, Resist, Spend, Steps
from bot.rules.powers.tables import Manoeuvre, Power
from bot.rules.sight import ALL_ROUND, Area
from bot.rules.terms import Term, nonzero, total

_MAGNITUDES = {0.5: "at half strength", 2: "doubled", 3: "tripled"}


@dataclass(frozen=True)
class Reach(Generic[FigureT]):
    """A working on its way to one target, with the values that its steps have come to so far."""

    actor: FigureT
    target: FigureT
    values: Mapping[str, int]
    halved: bool = False

    def having(self, **values: int) -> Self:
        return replace(self, values={**self.values, **values})


class Working(Value, Generic[FigureT]):
    """What a game makes once it has rolled to cast or to hit. It is plain data, so it can wait in a move.

    A game subclasses it to say how its figures resist, and what gets through to them.
    """

    least_damage: ClassVar[int] = 0

    steps: Steps
    values: dict[str, int] = Field(default_factory=dict)
    """The bare names of its formulas: `rank`, `successes`."""
    magnitude: float = 1
    """It multiplies damage and healing or, in a power with neither, durations."""

    # What a game supplies.

    def resist(
        self, table: Table[FigureT], reach: Reach[FigureT], step: Resist
    ) -> Yielding[Mapping[str, int]]:
        """Roll it, and return the values that change: `resisted`, and any that it wears down."""
        raise NotImplementedError

    def resistance_odds(
        self, table: Table[FigureT], reach: Reach[FigureT], step: Resist
    ) -> Iterable[tuple[Mapping[str, int], float]]:
        """Each thing that `resist` could return, with its chance."""
        raise NotImplementedError

    def taken(self, table: Table[FigureT], reach: Reach[FigureT], harm: Harm) -> Distribution:
        """What would be marked on the target, after armour and the like. Wards are already counted."""
        return Distribution.certain(harm.amount)

    def unopposed(self, table: Table[FigureT], harm: Harm) -> Distribution:
        """`taken`, with nothing to stop it. A game whose damage is a pool of dice rolls it here."""
        return Distribution.certain(harm.amount)

    def extra_damage(self, reach: Reach[FigureT], step: Damage) -> list[Term]:
        """What the actor's and the target's modifiers add to a step's damage."""
        return []

    def value_of(self, figure: FigureT, name: str) -> int:
        """`target.stamina` is a rating. `target.undead` and `target.prone` are 1 or 0."""
        return figure.rating(name) or int(name in figure.sheet.details or figure.has(name) is not None)

    # Using it.

    @classmethod
    def of(cls, power: Power, magnitude: float = 1, **values: int) -> Self:
        return cls(steps=power.steps, values=values, magnitude=magnitude)

    @classmethod
    def worked_out(
        cls, formula: Formula | None, actor: FigureT, target: FigureT | None = None, /, **values: int
    ) -> int:
        """A formula that stands outside any steps: a cost, a condition for use."""
        working = cls(steps=(), values=values)
        return working.amount(formula, working.reach(actor, target))

    def reach(self, actor: FigureT, target: FigureT | None = None) -> Reach[FigureT]:
        return Reach(actor, target or actor, self.values)

    def amount(self, formula: Formula | None, reach: Reach[FigureT], roll_die: RollDie = lambda _: 1) -> int:
        return formula.value(lambda name: self._look_up(reach, name), roll_die) if formula else 0

    def most_targets(self, power: Power, actor: FigureT) -> int:
        if power.area and actor.spot:
            return limits.POWER_TARGETS
        return max(1, min(self.amount(power.targets, self.reach(actor)), limits.POWER_TARGETS))

    def range(self, power: Power, table: Table[FigureT]) -> Range | None:
        """For `Move.range`. None for a power that gives no distance."""
        if table.battlefield is None or not (power.range or power.area):
            return None
        hex_size, reach = table.battlefield.rules.hex_size, self.reach(table.actor)
        hexes, size = (max(0, self.amount(each, reach)) // hex_size for each in (power.range, power.area))
        return Range(max(1, hexes), sides=ALL_ROUND, area=Area(size, power.shape) if power.area else None)

    def terms(
        self,
        manoeuvres: Iterable[Manoeuvre],
        reach: Reach[FigureT],
        to: str,
        circumstances: Sequence[str] = (),
    ) -> list[Term]:
        """What some manoeuvres add to `to` in this attack. None of it is secret."""
        declared = [(each.key, self._fixed(bonus, reach)) for each in manoeuvres for bonus in each.modifiers]
        return nonzero(*(Term(*pair) for pair in evaluate(declared, to, circumstances).items()))

    def on_each(self, table: Table[FigureT], actor: FigureT, targets: Sequence[FigureT]) -> Facts:
        """Several targets each get a part of the card to themselves."""
        for target in targets:
            facts = list(self.on(table, actor, target))
            yield from [Reached(target.who, facts)] if targets[1:] else facts

    def on(self, table: Table[FigureT], actor: FigureT, target: FigureT) -> Facts:
        """All is rolled before anything lands, so that what has to wait for Apply waits as one."""
        reach = self.reach(actor, target)
        changes: dict[str, list[Change]] = {"target": [], "self": []}
        for step in self.steps:
            if not self._is_taken(step, reach, table.roll_die):
                continue
            if isinstance(step, Resist):
                resisted = _after(step, reach, (yield from self.resist(table, reach, step)))
                if resisted is None:
                    break
                reach = resisted
            elif change := (yield from self._change(table, reach, step)):
                changes[step.on].append(change)
                reach = reach.having(**{DEALT: change.amount}) if isinstance(change, Harm) else reach
        if target is actor:
            yield from table.health.land(table, actor, [*changes["target"], *changes["self"]], None)
            return
        yield from table.land_all(target, changes["target"], actor)
        if own := list(table.health.land(table, actor, changes["self"], None)):
            yield Reached(actor.who, own)

    def damage_odds(self, table: Table[FigureT], actor: FigureT, target: FigureT | None) -> Distribution:
        """What `on` would mark on the target. Without one, nothing resists it or stops it."""
        branches = partial(self._branches, table, opposed=target is not None)
        return total_marked(self.reach(actor, target), self.steps, branches)

    def effect(self, step: Afflict, reach: Reach[FigureT], roll_die: RollDie) -> Effect:
        bearer = reach.actor if step.on == "self" else reach.target
        condition = bearer.book.conditions.get(step.apply)
        bearings = [condition, step] if condition else [step]
        lasts = next((each.lasts for each in reversed(bearings) if each.lasts), None)
        stretch = 1 if any(isinstance(each, Damage | Heal) for each in self.steps) else self.magnitude
        span = lasts.span(lambda name: self._look_up(reach, name), roll_die, stretch) if lasts else Span()
        modifiers = [self._fixed(bonus, reach, roll_die) for each in bearings for bonus in each.modifiers]
        return Effect(
            name=condition.name if condition else step.apply,
            modifiers=tuple(modifier for modifier in modifiers if modifier.amount),
            tags=tuple(dict.fromkeys(tag for each in bearings for tag in each.tags)),
            immune=tuple(tag for each in bearings for tag in each.immune),
            ends_on=tuple(dict.fromkeys(ending for each in bearings for ending in each.ends_on)),
            acts=bool(condition and condition.each_round),
            values={name: value for name, value in reach.values.items() if value},
            by=reach.actor.id,
            # A condition shows. What one NPC's magic does for another doesn't.
            secret=reach.actor.npc and bearer.npc and not condition,
            **span._asdict(),
        )

    def _is_taken(self, step: PowerStep, reach: Reach[FigureT], roll_die: RollDie) -> bool:
        if reach.halved and not isinstance(step, Damage):
            return False
        return step.only is None or self.amount(step.only, reach, roll_die) > 0

    def _change(
        self, table: Table[FigureT], reach: Reach[FigureT], step: PowerStep
    ) -> Yielding[Change | None]:
        match step:
            case Damage():
                terms = self._scaled(
                    [*self._terms(step.damage, reach, table.roll_die), *self.extra_damage(reach, step)],
                    self.least_damage,
                    reach,
                )
                if not step.pool:
                    yield Summed(reach.actor.who, "damage", terms)
                return _harm(table, step, terms)
            case Heal():
                terms = self._scaled(self._terms(step.heal, reach, table.roll_die), 0, reach)
                yield Summed(reach.actor.who, "healing", terms)
                return Healing(restored=total(terms), type=step.type)
            case Afflict():
                return self.effect(step, reach, table.roll_die)
            case Lift():
                return Lifting(lifted=step.lift)
            case Spend():
                return Drain(
                    resource=step.spend, points=max(0, self.amount(step.amount, reach, table.roll_die))
                )
            case Cause():
                return Deed(deed=step.cause)
        return None

    def _branches(
        self, table: Table[FigureT], reach: Reach[FigureT], step: PowerStep, *, opposed: bool
    ) -> Iterator[Branch[Reach[FigureT]]]:
        nothing = Distribution.certain(0)
        chance = step.only.odds(lambda name: self._look_up(reach, name)).at_least(1) if step.only else 1.0
        if isinstance(step, Resist) and opposed and not reach.halved:
            for values, likelihood in self.resistance_odds(table, reach, step):
                yield nothing, _after(step, reach, values), chance * likelihood
        elif isinstance(step, Damage) and step.on == "target":
            for rolled, likelihood in step.damage.odds(lambda name: self._look_up(reach, name)).items():
                harm = _harm(
                    table,
                    step,
                    self._scaled(
                        [Term("", rolled), *self.extra_damage(reach, step)], self.least_damage, reach
                    ),
                )
                stopped = opposed and table.health.is_immune(reach.target, harm)
                marked = self.taken(table, reach, harm) if opposed else self.unopposed(table, harm)
                yield (
                    nothing if stopped else marked,
                    reach.having(**{DEALT: harm.amount}),
                    chance * likelihood,
                )
        else:
            chance = 0.0
        yield nothing, reach, 1 - chance

    def _look_up(self, reach: Reach[FigureT], name: str) -> int:
        whose, dot, what = name.partition(".")
        if not dot:
            return reach.values.get(name, 0)
        return self.value_of(reach.actor if whose == ACTOR else reach.target, what.replace("_", " "))

    def _terms(self, formula: Formula, reach: Reach[FigureT], roll_die: RollDie) -> list[Term]:
        def is_secret(part: Part) -> bool:
            return any(
                (reach.target if name.startswith("target.") else reach.actor).npc for name in part.names
            )

        parts = formula.parts(lambda name: self._look_up(reach, name), roll_die)
        return [
            Term(_label(part) or ("base" if parts[1:] else ""), part.value, is_secret(part))
            for part in parts
            if part.value or not parts[1:]
        ]

    def _scaled(self, terms: list[Term], least: int, reach: Reach[FigureT]) -> list[Term]:
        """The floor, the magnitude and a resistance's half, each as a term, so that the sum still adds up."""
        terms = terms + nonzero(Term("raised to the minimum by", max(0, least - total(terms))))
        for name, factor in (
            (_MAGNITUDES.get(self.magnitude, ""), self.magnitude),
            ("halved", 0.5 if reach.halved else 1),
        ):
            terms += nonzero(Term(name, max(least, int(total(terms) * factor)) - total(terms)))
        return terms + nonzero(Term("at most", min(0, LARGEST_AMOUNT - total(terms))))

    def _fixed(self, bonus: Bonus, reach: Reach[FigureT], roll_die: RollDie = lambda _: 1) -> Modifier:
        amount = max(-LARGEST_AMOUNT, min(self.amount(bonus.amount, reach, roll_die), LARGEST_AMOUNT))
        return Modifier(**{**dict(bonus), "amount": amount})


def _after(step: Resist, reach: Reach[FigureT], changed: Mapping[str, int]) -> Reach[FigureT] | None:
    """What goes on from a resistance. None if it stops there."""
    reach = reach.having(**{RESISTED: 0, **changed})
    if not reach.values[RESISTED] or step.then == "continue":
        return reach
    return replace(reach, halved=True) if step.then == "half" else None


def _harm(table: Table[FigureT], step: Damage, terms: Sequence[Term]) -> Harm:
    return Harm(
        amount=total(terms),
        type=step.type or table.health.damage_types[0],
        source=step.source,
        exact=step.exact,
        pool=step.pool,
        terms=tuple(terms) if step.pool else (),
        tags=step.tags,
    )


def _label(part: Part) -> str:
    """`🎲` for a lone die, nothing for a plain number, and otherwise the formula's own words."""
    if not part.names:
        return "🎲" if part.has_dice else ""
    text = part.text.replace("*", "×").replace("_", " ").replace("actor.", "").replace("target.", "target's ")
    return text if text.replace(" ", "").isalpha() else f"({text})"
