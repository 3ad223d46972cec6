"""`/dq cast`: a spell, and the fatigue that goes into it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from bot import limits
from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.dq import actions, footwork, magic_facts
from bot.rules.dq.casting import Casting, only_target
from bot.rules.dq.character import AMNESIA, DqFigure, bonuses, college, fatigue, is_stunned, knows, rating
from bot.rules.dq.keywords import CAST
from bot.rules.dq.magic_tables import College, Spell
from bot.rules.dq.percentile import adjustments, require_modifier
from bot.rules.dq.plans import Plan
from bot.rules.dq.spells import cast_chance, find_known, iron_warning, known_spells
from bot.rules.dq.switches import PREPARE_SPELLS
from bot.rules.facts import Facts
from bot.rules.facts.shared import Spent
from bot.rules.modifiers import Effect
from bot.rules.movement import IN_SIGHT, Range
from bot.rules.moves import Move, Odds, Offer, Role, Table, Targeting
from bot.rules.terms import nonzero
from bot.text import shorten

_BONUS_FOR_EACH_FT = 5


def fatigue_limit(figure: DqFigure) -> int:
    """The most of its own FT that it can put into one spell."""
    known = figure.book.college(figure.sheet.details.get("college", ""))
    return rating(figure, "en") // (known or College(name="unlisted")).fatigue_divisor


def _stored(figure: DqFigure) -> int:
    return sum(device.fatigue for device in figure.state.devices)


def _preparing(spell: Spell) -> str:
    """The name of the effect that a pulse of preparation leaves."""
    return shorten(f"Preparing {spell.label}", limits.NAME)


def _must_prepare(figure: DqFigure, spell: Spell) -> bool:
    return figure.house[PREPARE_SPELLS] and spell.is_spell and not figure.has(_preparing(spell))


class Cast(Move[DqFigure]):
    name: ClassVar[str] = "cast"
    role: ClassVar[Role] = Role.CAST
    text_option: ClassVar[str | None] = "spell"
    carried_over: ClassVar[tuple[str, ...]] = ("damage", "resist", "variant")
    belongs_on_own_turn: ClassVar[bool] = True

    spell: str = ""
    extra_fatigue: int = 0
    from_storage: int = 0
    damage: str | None = None
    resist: bool | None = None
    variant: bool = False
    transfer: int = 1
    modifier: int = 0

    @classmethod
    def texts(cls, figure: DqFigure) -> Iterable[str]:
        return [spell.label for spell in known_spells(figure)]

    def targeting(self, actor: DqFigure) -> Targeting:
        try:
            return self._plan(actor).targeting(actor)
        except RefusalError:
            # A saved cast can outlive its spell. `check` says so if it is played.
            return Targeting(hostile=True, most=limits.POWER_TARGETS)

    def range(self, table: Table[DqFigure]) -> Range | None:
        plan = self._plan(table.actor)
        if table.in_round(table.actor) and _must_prepare(table.actor, plan.spell):
            return footwork.paced(table, "prepare", IN_SIGHT)
        return plan.range(table)

    def check(self, table: Table[DqFigure]) -> None:
        plan = self._plan(table.actor)
        actions.require_memory(table.actor)
        if not plan.spell.always:
            if effect := actions.hindrance(table.actor, plan.spell):
                raise RefusalError(f"{table.actor} can use only talents until {effect.name} ends.")
            actions.require_cast(table)
            self._casting(table, plan)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor, plan = table.actor, self._plan(table.actor)
        if plan.spell.always:
            yield magic_facts.AlwaysOn(actor.who, plan.spell.label)
            yield magic_facts.SpellDescribed(actor.who, plan.spell.about)
        elif table.in_round(actor) and _must_prepare(actor, plan.spell):
            yield from _prepare(table, plan.spell)
        else:
            casting = self._casting(table, plan)
            yield casting.opening
            yield from self._pay(actor, plan.cost(actor))
            yield from iron_warning(actor)
            yield from actions.take_action(table, "cast")
            yield from casting.play()

    def odds(self, table: Table[DqFigure]) -> Odds:
        plan = self._plan(table.actor)
        if plan.spell.always:
            raise RefusalError(f"{plan.spell.label} is always on, and needs no roll.")
        return self._casting(table, plan).odds()

    def _plan(self, actor: DqFigure) -> Plan:
        spell = find_known(actor, self.spell)
        held = rating(actor, spell.key)
        return Plan(actor.book, spell, held, self.damage, self.resist, self.variant, self.transfer)

    def _casting(self, table: Table[DqFigure], plan: Plan) -> Casting:
        actor, spell, cost = table.actor, plan.spell, plan.cost(table.actor)
        self._check_fatigue(actor, spell, cost)
        require_modifier(self.modifier)
        stored = self.from_storage - _shortfall(actor, cost)
        terms = [
            *cast_chance(actor, spell, table.maybe_target),
            *nonzero(
                actor.term("extra FT", _BONUS_FOR_EACH_FT * self.extra_fatigue),
                actor.term("stored FT", _BONUS_FOR_EACH_FT * stored),
            ),
            *bonuses(actor, CAST, plan.circumstances),
            *adjustments(actor, self.modifier, plan.circumstances),
        ]
        return Casting(table, magic_facts.Casts(actor.who, spell.label, only_target(table)), terms, plan)

    def _check_fatigue(self, actor: DqFigure, spell: Spell, cost: int) -> None:
        if min(self.extra_fatigue, self.from_storage, self.transfer) < 0:
            raise RefusalError("Extra, stored and transferred fatigue can't be negative.")
        if self.transfer > max(1, fatigue(actor)):
            raise RefusalError(f"{actor} has {fatigue(actor)} FT, and can't transfer {self.transfer}.")
        if (self.extra_fatigue or self.from_storage) and not spell.is_spell:
            raise RefusalError(f"Fatigue only helps a spell, and {spell.label} is a {spell.kind}.")
        if self.from_storage > _stored(actor):
            raise RefusalError(
                f"{actor} has {_stored(actor)} FT in storage, not {self.from_storage}. See /dq item store."
            )
        if self.extra_fatigue:
            self._check_extra(actor, cost)
        own = cost + self.extra_fatigue - min(_shortfall(actor, cost), self.from_storage)
        if own > fatigue(actor):
            raise RefusalError(f"That takes {own} FT, and {actor} has {fatigue(actor)}. See /rest.")

    def _check_extra(self, actor: DqFigure, cost: int) -> None:
        if not knows(actor, "Fatigue Casting"):
            raise RefusalError(
                f"{actor} hasn't learned Fatigue Casting. With every general spell at rank 4, "
                "buy it for 500 XP: /xp spend Fatigue Casting."
            )
        limit = fatigue_limit(actor)
        if cost + self.extra_fatigue > limit:
            raise RefusalError(
                f"{actor}'s EN allows {limit} FT in one spell. This one costs {cost}, "
                f"which leaves at most {max(0, limit - cost)} extra."
            )

    def _pay(self, actor: DqFigure, cost: int) -> Facts:
        own = cost + self.extra_fatigue - _shortfall(actor, cost)
        actor.state.fatigue = fatigue(actor) - own
        owed = self.from_storage
        for device in actor.state.devices:
            drawn = min(owed, device.fatigue)
            device.fatigue, owed = device.fatigue - drawn, owed - drawn
        if own:
            yield Spent(actor.who, "FT", own, actor.state.fatigue)
        if self.from_storage:
            yield magic_facts.DrewStored(actor.who, self.from_storage, _stored(actor))


def _shortfall(actor: DqFigure, cost: int) -> int:
    """The part of a spell's own cost that storage must pay."""
    return max(0, cost - fatigue(actor))


def _prepare(table: Table[DqFigure], spell: Spell) -> Facts:
    """It holds through the next pulse."""
    actor = table.actor
    yield magic_facts.Prepares(actor.who, spell.label)
    yield from actions.take_action(table, "prepare")
    effect = Effect(name=_preparing(spell), rounds=1, ends_on=("attack", "cast"), secret=actor.npc)
    yield from bearing.put_on(actor, effect, turn_has_come=True, round_name=table.round_name)


def casts(figure: DqFigure) -> Iterator[Offer]:
    """The spells and talents that it can pay for. A ritual takes too long for a fight."""
    if not college(figure) or not actions.can_act(figure) or actions.spent_on(figure):
        return
    if is_stunned(figure) or figure.has(AMNESIA) or figure.turn.casts or not footwork.allows(figure, "cast"):
        return
    for spell in sorted(known_spells(figure), key=lambda each: -figure.rating(each.key)):
        if spell.always or spell.kind == "ritual" or actions.hindrance(figure, spell):
            continue
        forms = {
            False: spell.label,
            **({True: f"{spell.label}: {spell.variant.name}"} if spell.variant else {}),
        }
        for variant, label in forms.items():
            plan = Plan(figure.book, spell, rating(figure, spell.key), variant=variant)
            if plan.cost(figure) <= fatigue(figure):
                aimed = plan.targeting(figure).most > 0
                yield Offer(label, Cast(spell=spell.name, variant=variant), needs_target=aimed)
