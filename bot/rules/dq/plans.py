"""A spell as its caster means it: the table's steps, with whatever was typed over them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from bot.rules.dq import footwork
from bot.rules.dq.book import Book
from bot.rules.dq.character import DqFigure, bonuses, circumstances_of
from bot.rules.dq.keywords import COST, DEATH, MAGIC, UNWILLING
from bot.rules.dq.magic_tables import OWN, Spell
from bot.rules.dq.sorcery import TYPED, Sorcery
from bot.rules.movement import IN_SIGHT, Range
from bot.rules.moves import Table, Targeting
from bot.rules.powers.steps import Cause, Damage, PowerStep, Resist, Steps
from bot.rules.terms import total


@dataclass(frozen=True)
class Plan:
    book: Book
    spell: Spell
    rank: int
    damage: str | None = None
    resist: bool | None = None
    variant: bool = False
    transfer: int = 1

    @cached_property
    def own_steps(self) -> Steps:
        """Those that it opens with on its caster, which are taken once however many the targets."""
        return tuple(takewhile(lambda step: step.on == "self", self.spell.steps_of(variant=self.variant)))

    @cached_property
    def steps(self) -> Steps:
        """Those that are taken for each target."""
        steps = self.spell.steps_of(variant=self.variant)[len(self.own_steps) :]
        steps = _with_typed_damage(steps) if self.damage else steps
        return steps if self.resist is None else _with_resistance(steps, rolled=self.resist)

    @property
    def deals_damage(self) -> bool:
        return any(isinstance(step, Damage) and step.on == "target" for step in self.steps)

    @property
    def hostile(self) -> bool:
        first = next((step for step in self.steps if isinstance(step, Resist)), None)
        return first.resist != UNWILLING if first else self.deals_damage

    @property
    def needs_another(self) -> bool:
        return self.hostile or self.spell.never_on_self or bool(self.damage)

    def targeting(self, caster: DqFigure) -> Targeting:
        """A sheet's own spell says nothing of its targets, so it is taken to have one."""
        unlisted = self.spell.college == OWN
        most = self._most_targets(caster) if self.steps or unlisted else 0
        return Targeting(self.hostile or unlisted, most)

    def _most_targets(self, caster: DqFigure) -> int:
        """A spell that counts its victims, as a web does, takes no more for having an area."""
        counts = self.spell.area and "targets" in self.spell.model_fields_set
        spell = self.spell.model_copy(update={"area": None}) if counts else self.spell
        return self.working().most_targets(spell, caster)

    def range(self, table: Table[DqFigure]) -> Range | None:
        """What carries for miles is beyond any map, and its walls."""
        if self.spell.miles or self.spell.always:
            return None
        return footwork.paced(table, "cast", self.working().range(self.spell, table) or IN_SIGHT)

    def cost(self, caster: DqFigure) -> int:
        spell = self.spell
        listed = Sorcery.worked_out(spell.cost, caster, rank=self.rank) if spell.cost else spell.usual_cost
        return max(0, listed + total(bonuses(caster, COST)) * spell.is_spell)

    @property
    def circumstances(self) -> tuple[str, ...]:
        spell = self.spell
        tags = [*spell.tags, *(tag for step in self.steps if isinstance(step, Damage) for tag in step.tags)]
        kind = f"{spell.kind} spell" if spell.is_spell else spell.kind
        return (*circumstances_of(tags), kind, f"{self.book.college_key(spell.college)} college")

    def working(self, chance: int = 0) -> Sorcery:
        return Sorcery.model_construct(
            steps=self.steps,
            values={"rank": self.rank, "chance": chance, "transfer": self.transfer},
            college=self.book.college_key(self.spell.college),
            circumstances=self.circumstances,
            tags=self.spell.tags,
            lot=self.spell.lot,
            typed_damage=self.damage,
        )


def _harms(step: PowerStep) -> bool:
    kills = isinstance(step, Cause) and step.cause == DEATH
    return step.on == "target" and (kills or isinstance(step, Damage))


def _with_typed_damage(steps: Steps) -> Steps:
    """It stands where the spell's own damage or death did, and takes the place of both."""
    first = next(filter(_harms, steps), None)
    if first is None:
        return (*steps, Damage(damage=TYPED))
    kept = first if isinstance(first, Damage) else Damage(damage=TYPED, only=first.only)
    typed = kept.model_copy(update={"damage": TYPED})
    return tuple(typed if step is first else step for step in steps if step is first or not _harms(step))


def _with_resistance(steps: Steps, *, rolled: bool) -> Steps:
    own = next(
        (step for step in steps if isinstance(step, Resist) and step.resist in (MAGIC, UNWILLING)), None
    )
    others = tuple(step for step in steps if step is not own)
    if not rolled:
        return others
    return (own.model_copy(update={"resist": MAGIC}) if own else Resist(resist=MAGIC), *others)
