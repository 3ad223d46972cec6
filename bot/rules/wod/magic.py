"""Casting: the roll, its costs, and rituals."""

from contextlib import suppress
from typing import ClassVar, NamedTuple, get_args

from bot import limits
from bot.errors import RefusalError
from bot.rules.common.pools import checked_needed, success_odds
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Counted, Spent, Summed
from bot.rules.movement import Range
from bot.rules.moves import Move, Odds, Offer, Question, Role, Table, Targeting
from bot.rules.terms import Term, modifier_terms, nonzero, total
from bot.rules.wod.actions import require_able, require_action, take_action
from bot.rules.wod.attempt import Attempt, adjustments, pool_rules
from bot.rules.wod.character import Ritual, WodFigure, modifiers
from bot.rules.wod.defences import COUNTER_DIFFICULTY
from bot.rules.wod.facts import Casts, DifficultyBounded, Gathered, RisksParadox
from bot.rules.wod.paradox import mark_paradox, paradox_for
from bot.rules.wod.powers import DIFFICULTY, Lasts, Purpose, Vulgarity
from bot.rules.wod.spell import Spell, knows, read_spell
from bot.rules.wod.spell_odds import with_damage
from bot.rules.wod.spell_reach import less_counters, require_targets, take_effect, waiting_counters
from bot.rules.wod.switches import PARADOX

MOST_QUINTESSENCE_SPENT = 3
_BASE_DIFFICULTY, _EASIEST, _HARDEST = 4, 3, 9


class Casting(NamedTuple):
    """A spell, worked out and ready to roll."""

    spell: Spell
    attempt: Attempt
    quintessence: int
    """As much of what was offered as could help."""


class Cast(Move[WodFigure]):
    name: ClassVar[str] = "cast"
    role: ClassVar[Role] = Role.CAST
    text_option: ClassVar[str | None] = "spheres"
    carried_over: ClassVar[tuple[str, ...]] = (
        "vulgarity",
        "needed",
        "effect",
        "lasts",
        "aggravated",
        "ritual",
    )
    belongs_on_own_turn: ClassVar[bool] = True

    spheres: str = ""
    """Or a rote's name."""
    quintessence: int = 0
    vulgarity: Vulgarity = "coincidental"
    needed: int = 1
    willpower: bool = False
    modifier: int = 0
    """To the difficulty, not the pool."""
    effect: Purpose | None = None
    lasts: Lasts | None = None
    aggravated: bool = False
    ritual: int = 0
    """The successes to gather, roll by roll, before it takes effect."""

    @classmethod
    def texts(cls, figure: WodFigure) -> list[str]:
        book = figure.book
        levels = (f"{each.name} {n}" for each in book.spheres for n in range(figure.rating(each.key), 0, -1))
        return [*levels, *(rote.name for rote in book.rotes if knows(figure, rote))]

    def targeting(self, actor: WodFigure) -> Targeting:
        with suppress(RefusalError):
            spell = self.spell(actor)
            return Targeting(spell.power is None or spell.power.hostile, spell.most_targets)
        return Targeting(hostile=True, most=limits.POWER_TARGETS)

    def range(self, table: Table[WodFigure]) -> Range | None:
        return None if table.contested else self._casting(table).spell.range(table)

    def check(self, table: Table[WodFigure]) -> None:
        spell, attempt, _ = self._casting(table)
        if table.contested and self.ritual:
            raise RefusalError("A ritual can't be opposed roll by roll. Leave out ritual.")
        if spell.power and not table.contested:
            require_targets(table, spell)
        require_action(table)
        attempt.check(table)

    def play(self, table: Table[WodFigure]) -> Facts:
        caster, (spell, attempt, quintessence) = table.actor, self._casting(table)
        yield _heading(table, spell)
        roll = yield from attempt.roll(table)
        successes = yield from less_counters(spell, roll.successes)
        gathered = self._gather(spell, successes, attempt.needed, botch=roll.botch)
        if caster.state.ritual:
            yield Gathered(caster.who, gathered, max(self.ritual, attempt.needed))
            yield from _pay_quintessence(caster, quintessence)
            yield from take_action(table)
            again = Offer(
                "Continue the ritual", self.model_copy(update={"quintessence": 0, "willpower": False})
            )
            table.ask(
                Question(caster, [again], table.maybe_target, lapses=True, further=table.further_targets)
            )
            return
        yield Counted(caster.who, gathered, attempt.needed, roll.botch)
        yield from _pay_quintessence(caster, quintessence + spell.aggravated)
        yield from take_action(table)
        if gathered >= attempt.needed and not table.contested:
            yield from take_effect(table, spell, gathered - attempt.needed)
        if _risks_paradox(spell):
            points = paradox_for(spell.vulgarity, spell.highest.value, botch=roll.botch)
            yield from mark_paradox(table, points, botch=roll.botch)

    def odds(self, table: Table[WodFigure]) -> Odds:
        spell, attempt, _ = self._casting(table)
        attempt.check(table)
        if self.ritual:
            raise RefusalError("Odds are for one roll. Leave out ritual.")
        facts = [_heading(table, spell), *attempt.workings()]
        if _risks_paradox(spell):
            usual, botched = (
                paradox_for(spell.vulgarity, spell.highest.value, botch=b) for b in (False, True)
            )
            facts.append(RisksParadox(table.actor.who, usual, botched))
        needed = attempt.needed + waiting_counters(spell)
        return with_damage(
            success_odds(attempt.odds(), needed, facts), table, spell, attempt.spread(), needed
        )

    def _gather(self, spell: Spell, successes: int, needed: int, *, botch: bool) -> int:
        """The successes so far. A ritual is kept until it ends, botches or gives way to another cast."""
        state, key = spell.caster.state, f"{sorted(spell.levels.items())} {spell.purpose} {spell.vulgarity}"
        earlier = state.ritual.gathered if self.ritual and state.ritual and state.ritual.of == key else 0
        gathered = 0 if botch else earlier + successes
        goes_on = self.ritual and not botch and gathered < max(self.ritual, needed)
        state.ritual = Ritual(of=key, gathered=gathered) if goes_on else None
        return gathered

    def spell(self, caster: WodFigure) -> Spell:
        rote, levels = read_spell(caster, self.spheres)
        if rote is None:
            return Spell(
                caster, levels, None, self.effect, self.vulgarity, self.lasts or "turn", self.aggravated
            )
        vulgarity = max(self.vulgarity, rote.vulgarity, key=get_args(Vulgarity).index)
        lasts = self.lasts or ("turn" if self.effect else rote.lasts)
        aggravated = self.aggravated or (rote.aggravated and not self.effect)
        return Spell(caster, levels, rote, self.effect or rote.effect, vulgarity, lasts, aggravated)

    def _casting(self, table: Table[WodFigure]) -> Casting:
        caster = table.actor
        require_able(caster)
        if not caster.rating("arete"):
            raise RefusalError(f"{caster} has no Arete, and only a mage can cast. See /sheet set kind=mage.")
        if not 0 <= self.ritual <= limits.POOL:
            raise RefusalError(f"A ritual gathers from 1 to {limits.POOL} successes, not {self.ritual}.")
        spell = self.spell(caster)
        spell.check(on_another=any(each is not caster for each in table.targets))
        self._check_quintessence(spell)
        terms = self._difficulty(table, spell)
        spent = min(self.quintessence, max(total(terms) - _EASIEST, 0))
        terms += nonzero(caster.term("Quintessence", -spent))
        value, beyond = min(max(total(terms), _EASIEST), _HARDEST), max(total(terms) - _HARDEST, 0)
        reasons: list[Fact] = [Summed(caster.who, "difficulty", terms)]
        if value != total(terms) or spent < self.quintessence:
            reasons.append(DifficultyBounded(caster.who, value, beyond))
        dice = [
            caster.trait("arete"),
            *adjustments(caster, ["arete"], None, spell.levels),
            *caster.turn.penalty,
        ]
        rules, needed = pool_rules(caster.house, value), checked_needed(self.needed) + beyond
        return Casting(
            spell, Attempt(caster.who, dice, rules, needed, self.willpower, reasons=reasons), spent
        )

    def _difficulty(self, table: Table[WodFigure], spell: Spell) -> list[Term]:
        countering, target = spell.purpose == "counter", table.maybe_target
        base = (
            [Term("counter", COUNTER_DIFFICULTY)]
            if countering
            else [Term("base", _BASE_DIFFICULTY), spell.highest]
        )
        return [
            *base,
            *modifier_terms(self.modifier),
            *modifiers(spell.caster, DIFFICULTY, spell.levels),
            *(modifiers(target, DIFFICULTY, spell.levels, attackers=True) if target else ()),
        ]

    def _check_quintessence(self, spell: Spell) -> None:
        caster, wanted = spell.caster, self.quintessence
        avatar, held = caster.rating("avatar"), caster.state.quintessence
        if not 0 <= wanted <= MOST_QUINTESSENCE_SPENT:
            raise RefusalError(f"A casting takes 0 to {MOST_QUINTESSENCE_SPENT} Quintessence, not {wanted}.")
        if wanted and spell.purpose == "counter":
            raise RefusalError("Quintessence can't ease a counter. Willpower can.")
        if wanted > avatar:
            raise RefusalError(f"{caster} has Avatar {avatar}, and can spend no more Quintessence than that.")
        if wanted + spell.aggravated > held:
            raise RefusalError(f"{caster} has {held} Quintessence left, not {wanted + spell.aggravated}.")


def _heading(table: Table[WodFigure], spell: Spell) -> Casts:
    rote = spell.rote.name if spell.rote else None
    return Casts(table.actor.who, spell.spheres, spell.vulgarity, rote, [each.who for each in table.targets])


def _risks_paradox(spell: Spell) -> bool:
    return spell.caster.house[PARADOX] and spell.purpose != "counter"


def _pay_quintessence(caster: WodFigure, points: int) -> Facts:
    if points:
        caster.state.quintessence -= points
        yield Spent(caster.who, "Quintessence", points, caster.state.quintessence)
