"""The Cast move: wizard magic, whose spells lock slots for the day, themed magic, and creatures' powers."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.common.attacks import require_target
from bot.rules.dnd import actions, character, innate, spells
from bot.rules.dnd.attempt import Extra, Spending, checked_again, prepare, sheet_pool, typed_pool
from bot.rules.dnd.benefits import Feature, When, tagged
from bot.rules.dnd.casting import Casting
from bot.rules.dnd.character import MOST_ATTACK_SPELLS, DndFigure
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.facts import AsListed, Casts, NearMiss, OffList, Practised, SlotsLocked, Themed, UsesPower
from bot.rules.dnd.powers import Castable, CreaturePower
from bot.rules.dnd.working import DndWorking
from bot.rules.facts import Fact, Facts
from bot.rules.movement import Range
from bot.rules.moves import Move, Odds, Offer, Question, Role, Table, Targeting
from bot.text import checked_name, counted, fold, listed


class Cast(Move[DndFigure]):
    name: ClassVar[str] = "cast"
    role: ClassVar[Role] = Role.CAST
    text_option: ClassVar[str | None] = "spell"
    names_freely: ClassVar[bool] = True
    carried_over: ClassVar[tuple[str, ...]] = ("pool", "effect", "as_typed")
    belongs_on_own_turn: ClassVar[bool] = True

    spell: str = ""
    pool: str | None = None
    willpower: Spending | None = None
    modifier: Extra = 0
    effect: spells.Purpose | None = None
    """What a spell does that isn't listed."""
    as_typed: bool = False
    """Its name is no slip, however like another it is."""

    @classmethod
    def texts(cls, figure: DndFigure) -> Iterable[str]:
        own = [*filter(None, [spells.theme_spell(figure)]), *spells.own_list(figure)]
        rest = figure.book.spells.names if character.magic_kind(figure) else []
        born = (each.name for each in innate.powers(figure))
        return list(dict.fromkeys([*born, *spells.remembered(figure), *(each.name for each in own), *rest]))

    def targeting(self, actor: DndFigure) -> Targeting:
        spell = self._readings(actor)[0].resolved(actor, aimed=True)
        most = DndWorking.of(spell).most_targets(spell, actor)
        return Targeting(spell.hostile, 0 if spell.aim == "self" else most)

    def range(self, table: Table[DndFigure]) -> Range | None:
        """Nobody walks for a near miss, which only asks what was meant."""
        meant = self._readings(table.actor)[0]
        spell = meant.resolved(table.actor, aimed=True)
        if spell.aim == "self" or not (meant is self or spell.area):
            return None
        return DndWorking.of(spell).range(spell, table)

    def check(self, table: Table[DndFigure]) -> None:
        actions.require_action(table.actor)
        if not self._castable(table):
            self._readings(table.actor)[0].casting(table)

    def play(self, table: Table[DndFigure]) -> Facts:
        caster = table.actor
        if (meant := self._readings(caster)[0]) is not self:
            yield from self._ask(table, meant.spell)
            return
        casting = self.casting(table)
        yield _opening(table, casting.spell)
        yield from casting.attempt.pay()
        if isinstance(casting.spell, CreaturePower):
            yield from innate.spend(table, casting.spell)
        else:
            yield from self._draw_on_magic(table, casting.spell)
        yield from actions.take_action(caster)
        yield from casting.land(table)

    def odds(self, table: Table[DndFigure]) -> Odds:
        casting = self._readings(table.actor)[0].casting(table)
        return casting.odds(table, _opening(table, casting.spell))

    def resolved(self, caster: DndFigure, *, aimed: bool) -> Castable:
        """One of the caster's own is named as it was first written."""
        typed, theme = checked_name(self.spell), spells.theme_spell(caster)
        if power := innate.named(caster, typed):
            return power
        if theme and fold(theme.name) == fold(typed) and not self.effect:
            return theme
        if found := caster.book.spells.exactly(typed):
            return found
        name = next((each for each in spells.remembered(caster) if fold(each) == fold(typed)), typed)
        return spells.improvised(name, self.effect or ("damage" if aimed else "none"))

    def casting(self, table: Table[DndFigure]) -> Casting:
        caster, target = table.actor, table.maybe_target
        spell = self.resolved(caster, aimed=target is not None)
        power = spell if isinstance(spell, CreaturePower) else None
        circumstances = character.sized_up(target) | tagged(caster.book.tags_in(spell.steps))
        circumstances |= {When.SPELL, *tagged([Tag.MAGIC])} if spell.is_magic else set()
        if power:
            innate.require_ready(caster, power)
        else:
            circumstances.add(f"{_require_magic(caster, spell)} magic")
        _require_targets(table, spell)
        typed = typed_pool(self.pool or "willpower")
        spending = self.willpower or ("dice" if typed.willpower else None)
        pool = innate.pool(caster, power) if power and not self.pool else sheet_pool(typed, caster)
        attempt = prepare(table, caster, pool, spending, self.modifier, circumstances, target)
        attempt.again, attempt.rote = checked_again(typed.again), typed.rote
        attempt.purpose = "power" if power else "spell"
        benefactor = character.granted_by(caster, Feature.PRACTISED_SPELLS)
        if benefactor and spells.locked_as(caster, spell.name):
            attempt.safe = True
            attempt.remarks.append(Practised(caster.who, benefactor))
        casting = Casting(caster, spell, attempt)
        casting.oppose(table.targets)
        attempt.check()
        return casting

    def _readings(self, caster: DndFigure) -> list["Cast"]:
        """Itself, or for a near miss the spell that was probably meant and then the one that was typed."""
        meant = None if self.as_typed else spells.near_miss(caster, checked_name(self.spell))
        changes: list[dict[str, object]] = [{"spell": meant}, {"as_typed": True}]
        return [self.model_copy(update=each) for each in changes] if meant else [self]

    def _castable(self, table: Table[DndFigure]) -> list["Cast"]:
        castable = []
        for reading in self._readings(table.actor):
            with suppress(RefusalError):
                reading.casting(table)
                castable.append(reading)
        return castable

    def _ask(self, table: Table[DndFigure], meant: str) -> Facts:
        """The buttons name no spell, since everyone can read them."""
        answers = [
            Offer("No, as typed" if each.as_typed else "Yes, cast that", each)
            for each in self._castable(table)
        ]
        table.ask(Question(table.actor, answers, table.maybe_target, True, table.further_targets))
        yield NearMiss(table.actor.who, checked_name(self.spell), meant)

    def _draw_on_magic(self, table: Table[DndFigure], spell: Castable) -> Facts:
        caster = table.actor
        if table.maybe_target and spell.hostile:
            others = (each for each in caster.state.attack_spells if fold(each) != fold(spell.name))
            caster.state.attack_spells = [spell.name, *others][:MOST_ATTACK_SPELLS]
        if spells.needs_slot(caster, spell.name):
            caster.state.spells.append(spell.name)
        wizardly = character.magic_kind(caster) == "wizard"
        if wizardly:
            yield SlotsLocked(caster.who, len(caster.state.spells), character.slots(caster))
        elif theme := caster.sheet.details.get("theme"):
            yield Themed(caster.who, theme)
        if caster.book.spells.get(spell.name) is spell:
            if spell not in spells.own_list(caster):
                yield OffList(caster.who, wizardly)
            if self.effect:
                yield AsListed(caster.who)


def _opening(table: Table[DndFigure], spell: Castable) -> Fact:
    target = None if table.further_targets else table.maybe_target
    opening = UsesPower if isinstance(spell, CreaturePower) else Casts
    return opening(table.actor.who, spell.name, target.who if target else None)


def _require_magic(caster: DndFigure, spell: Castable) -> str:
    kind = character.magic_kind(caster)
    if kind is None and (own := [each.name for each in innate.powers(caster)]):
        raise RefusalError(f"{caster} has no magic, and no power of that name. Choose {listed(own, 'or')}.")
    if kind is None:
        raise RefusalError(
            f"{caster} has no magic. Take the Wizard or Sorcerer class, "
            "or the advantage Wizard magic or Themed magic with /sheet add."
        )
    actions.require_calm(caster, "cast")
    if effect := caster.has(Tag.SILENCED) or caster.has(Tag.PINNED):
        raise RefusalError(f"{caster} can't cast while {effect.name} lasts. /effect can lift it.")
    if spells.needs_slot(caster, spell.name) and not spells.free_slots(caster):
        raise _no_free_slot(caster)
    return kind


def _require_targets(table: Table[DndFigure], spell: Castable) -> None:
    caster, most = table.actor, DndWorking.of(spell).most_targets(spell, table.actor)
    if len(table.targets) > most:
        raise RefusalError(f"{spell.name} reaches {counted(most, 'target')} at most.")
    for target in table.targets:
        if spell.aim == "self" and target is not caster:
            raise RefusalError(f"{spell.name} works only on its caster. Leave out the target.")
        in_own_blast = target is caster and spell.area and caster.spot
        if (spell.hostile and not in_own_blast) or (spell.steps and target is not caster):
            require_target(caster, target, character.is_dead)


def _no_free_slot(caster: DndFigure) -> RefusalError:
    return RefusalError(
        f"{caster} has {counted(character.slots(caster), 'slot')}, all locked for the day. "
        f"Cast {listed(caster.state.spells, 'or') or 'nothing'} again, or clear them with /rest night."
    )
