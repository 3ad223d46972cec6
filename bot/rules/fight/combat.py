"""The order of play: who is in the fight, and whose turn comes next."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Self

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.battlefield import Battlefield
from bot.rules.creatures import Tactic
from bot.rules.facts import Fact, Facts, flattened
from bot.rules.facts.effects import EffectActed, EffectChanged
from bot.rules.facts.shared import OutOfTurn, Reached
from bot.rules.fight import deploying, initiative, reactions, tactics
from bot.rules.fight.facts import RoundOpened
from bot.rules.fight.initiative import Slot
from bot.rules.fight.roster import Lineup, Roster
from bot.rules.fight.state import CombatantState, FightState
from bot.rules.figure import AnyFigure
from bot.rules.game import DECLARATION_PASS, MAIN_PASS, AnyGame
from bot.rules.modifiers import changes_initiative
from bot.rules.moves import Move, Table
from bot.rules.switches import HouseRules
from bot.rules.terms import Term, total


@dataclass
class Combat:
    """A hidden combatant keeps a place in the order but is never given the turn, which all would see."""

    game: AnyGame
    house: HouseRules
    roll_die: RollDie
    state: FightState
    roster: Roster
    tactics: dict[str, Tactic] = field(default_factory=dict)
    """By id, as far as they have been given or looked up."""

    @classmethod
    def between(cls, game: AnyGame, figures: Sequence[AnyFigure], roll_die: RollDie) -> Self:
        """A fight in memory, with initiative rolled and the first round still to open."""
        state = FightState()
        combatants = (CombatantState[Any](sheet=figure.id, turn=figure.turn) for figure in figures)
        combat = cls(game, figures[0].house, roll_die, state, Lineup(state, figures, combatants))
        for figure in figures:
            combat.enter([figure.id], None)
        combat.sort()
        return combat

    def figures(self) -> list[AnyFigure]:
        return list(map(self.roster.figure, self.state.order))

    def is_down(self, key: str) -> bool:
        return self.game.health.is_down(self.roster.figure(key))

    def foes_of(self, figure: AnyFigure) -> list[AnyFigure]:
        return [each for each in self.figures() if self.is_in_reach(figure, each)]

    def is_in_reach(self, figure: AnyFigure, other: AnyFigure) -> bool:
        """The other is a foe, standing and in sight."""
        return figure.opposes(other) and not other.hidden and not self.game.health.is_down(other)

    def is_automatic(self, key: str) -> bool:
        """A hidden one never is: whatever it did would give it away."""
        own = self.roster.combatant(key).auto
        if not (self.state.auto if own is None else own):
            return False
        figure = self.roster.figure(key)
        return not figure.hidden and (figure.npc or own is not None)

    def tactic_of(self, figure: AnyFigure) -> Tactic:
        if figure.id not in self.tactics:
            creature = figure.book.creature_of(figure.sheet)
            self.tactics[figure.id] = creature.tactic if creature else tactics.PLAIN
        return self.tactics[figure.id]

    def a_side_has_fallen(self) -> bool:
        """Hidden ones don't count, or the answer would give them away."""
        seen = [figure for figure in self.figures() if not figure.hidden]
        standing = [figure for figure in seen if not self.game.health.is_down(figure)]
        return any(seen[0].opposes(each) for each in seen) and not any(
            standing[0].opposes(each) for each in standing
        )

    def slots(self) -> Iterator[Slot]:
        """The order, with those who act together gathered. Lazy: most callers stop early."""
        combatants = map(self.roster.combatant, self.state.order)
        for _, together in groupby(combatants, key=lambda each: each.group or each.sheet):
            yield list(together)

    @property
    def battlefield(self) -> Battlefield[Any] | None:
        ground, health = self.state.ground, self.game.health
        if ground is None:
            return None
        return Battlefield(ground, self.game.combat.movement, self.figures, health.is_down, health.describe)

    def deploy(self) -> None:
        """Set out on the map all who have no place on it."""
        if ground := self.state.ground:
            for combatant in map(self.roster.combatant, self.state.order):
                if combatant.spot and combatant.spot.hex not in ground:
                    combatant.spot = None
            for key, spot in deploying.spots(ground, self.figures()).items():
                self.roster.combatant(key).spot = spot

    def table(self, actor: AnyFigure | None, targets: Sequence[AnyFigure] = ()) -> Table[Any]:
        return Table(
            self.game.health,
            self.house,
            self.roll_die,
            actor,
            targets[0] if targets else None,
            targets[1:],
            round=self.state.round,
            actors_turn=actor is not None and actor.id in self.state.current,
            fighters=self.figures,
            turn_has_come=lambda figure: not figure.fighting or self.turn_has_come(figure.id),
            battlefield=self.battlefield,
            round_name=self.game.combat.round_name,
        )

    def play(self, table: Table[Any], move: Move[Any]) -> list[Fact]:
        """Acting out of turn is noted, not blocked. An automatic figure answers its questions at once."""
        facts, actor = table.play(move), table.maybe_actor
        if actor and move.belongs_on_own_turn and table.in_round(actor) and not table.actors_turn:
            if actor.hidden:
                self.roster.combatant(actor.id).acted_unseen = True
            else:
                facts.append(OutOfTurn(actor.who))
        everything = list(flattened(facts))
        self._follow(everything)
        reactions.remember(self, table, move, everything)
        return reactions.with_answers(self, table, facts)

    def enter(self, keys: Sequence[str], fixed: int | None) -> list[Term]:
        """Add one of the roster, or several that act together, and roll for them. `sort` must follow."""
        self.state.order += keys
        self.deploy()
        return self._set_initiative(_grouped(list(map(self.roster.combatant, keys))), fixed)

    def leave(self, keys: Collection[str]) -> None:
        for key in keys:
            bearing.pass_time(self.roster.figure(key), 0, ["fight"])
        self.state.order = [key for key in self.state.order if key not in keys]
        self.state.current = [key for key in self.state.current if key not in keys]

    def reposition(self, keys: Collection[str], fixed: int | None) -> list[tuple[Slot, list[Term]]]:
        """Fix their initiative, or with None roll it afresh. Part of a group breaks away."""
        staying, moved = [], []
        for slot in list(self.slots()):
            movers = [each for each in slot if each.sheet in keys]
            if rest := [each for each in slot if each.sheet not in keys]:
                staying.append(_grouped(rest) if movers else rest)
            if movers:
                moved.append((_grouped(movers), self._set_initiative(movers, fixed)))
        self._arrange([*staying, *(slot for slot, _ in moved)])
        return moved

    def reweigh(self, keys: Collection[str]) -> None:
        """Let a change to their initiative modifiers move them. The die that they rolled stands."""
        for slot in self.slots():
            if slot[0].sheet in keys and not slot[0].fixed:
                change = total(self.game.combat.initiative(self.roster.figure(slot[0].sheet))) - slot[0].edge
                for combatant in slot:
                    combatant.initiative += change
                    combatant.edge += change
        self.sort()

    def sort(self) -> None:
        self._arrange(list(self.slots()))

    def anyone_can_act(self) -> bool:
        return any(map(self._passes, self.state.order))

    def turn_has_come(self, key: str) -> bool:
        """Whether this round has no whole turn left for it."""
        state = self.state
        in_main_pass = state.turn_pass == MAIN_PASS and key in state.been
        return not state.round or in_main_pass or state.turn_pass > MAIN_PASS

    def unseen_and_due(self) -> list[str]:
        """The hidden ones yet to act whose places come before that of the next to be given the turn."""
        due = []
        for key in self.state.order if self.state.turn_pass >= MAIN_PASS else ():
            if self.roster.figure(key).hidden:
                due += [] if self.is_down(key) or self.roster.combatant(key).acted_unseen else [key]
            elif not self.turn_has_come(key) and MAIN_PASS in self._passes(key):
                break
        return due

    def advance(self) -> list[Fact]:
        """Give the turn to the next who can take it, in a new round if need be."""
        if self.state.round and self._next_in_round():
            return []
        if all(each.hidden or self.is_down(each.id) for each in map(self.roster.figure, self.state.order)):
            raise RefusalError(
                "Nobody in this fight can act. Join it or add someone, or finish with /init end."
            )
        facts = list(self._open_round())
        self._next_in_round()
        return facts

    def _next_in_round(self) -> bool:
        """It goes by who has been, so nobody is skipped or acts twice when the order changes."""
        state = self.state
        while not (due := self._first_due()):
            later = [each for key in state.order for each in self._passes(key) if each > state.turn_pass]
            if not later:
                return False
            state.turn_pass, state.been = min(later), []
        state.current = due
        state.been += due
        for combatant in map(self.roster.combatant, due):
            combatant.done, combatant.finished = [], False
        return True

    def _first_due(self) -> list[str]:
        state, been = self.state, set(self.state.been)
        order = state.order[::-1] if state.declaring else state.order
        for key in order:
            if key not in been and state.turn_pass in self._passes(key):
                group = self.roster.combatant(key).group
                if group is None:
                    return [key]
                together = (each for each in state.order if self.roster.combatant(each).group == group)
                return [
                    each for each in together if each not in been and state.turn_pass in self._passes(each)
                ]
        return []

    def _passes(self, key: str) -> Collection[int]:
        figure = self.roster.figure(key)
        if figure.hidden or self.game.health.is_down(figure):
            return ()
        passes = self.game.combat.passes(figure)
        return set(passes) - {MAIN_PASS} if self.roster.combatant(key).acted_unseen else passes

    def _open_round(self) -> Facts:
        state, rules = self.state, self.game.combat
        first, anew = not state.round, rules.rerolls(self.house)
        state.round, state.turn_pass, state.been, state.current = state.round + 1, DECLARATION_PASS, [], []
        yield RoundOpened(None, state.round, reordered=first or anew)
        for combatant in map(self.roster.combatant, state.order):
            combatant.turn, combatant.acted_unseen = self.game.turn(), False
            combatant.declared = combatant.declared if first else ""
            if combatant.spot:
                combatant.spot.rest()
        news = [fact for figure in self.figures() if figure.effects for fact in self._run_effects(figure)]
        yield from news
        # A die rolled on joining is the first round's.
        if (not rules.initiative_die) if first else anew:
            self._reroll()
        else:
            self._follow(flattened(news))
        if first or anew:
            self.sort()

    def _run_effects(self, bearer: AnyFigure) -> Facts:
        """Count a round off each, and let those that are left act."""
        yield from bearing.pass_round(bearer, self.game.combat.round_seconds)
        for effect in bearer.effects:
            if effect.acts and (condition := bearer.book.conditions.get(effect.name)):
                working = self.game.working(steps=condition.each_round, values=effect.values)
                if facts := list(working.on(self.table(bearer), bearer, bearer)):
                    yield Reached(
                        bearer.who, [EffectActed(bearer.who, None if effect.secret else effect.name), *facts]
                    )

    def _follow(self, facts: Iterable[Fact]) -> None:
        """Move those whose initiative an effect has changed."""
        changed = (fact for fact in facts if isinstance(fact, EffectChanged))
        if keys := {fact.who.id for fact in changed if fact.who and changes_initiative(fact.modifiers or ())}:
            self.reweigh(keys)

    def _reroll(self) -> None:
        for slot in self.slots():
            if leader := next((each for each in slot if not self.is_down(each.sheet)), None):
                initiative.roll(slot, self.roster.figure(leader.sheet), self.game.combat, self.roll_die)

    def _set_initiative(self, slot: Slot, fixed: int | None) -> list[Term]:
        for combatant in slot:
            combatant.initiative, combatant.fixed = fixed or 0, fixed is not None
        return initiative.roll(slot, self.roster.figure(slot[0].sheet), self.game.combat, self.roll_die)

    def _arrange(self, slots: Sequence[Slot]) -> None:
        # Until the fight begins more may come, so ties wait.
        if self.state.round:
            initiative.break_ties(slots, self.roll_die)
        self.state.order = [each.sheet for slot in initiative.ranked(slots) for each in slot]


def _grouped(slot: Slot) -> Slot:
    for combatant in slot:
        combatant.group = f"with {slot[0].sheet}" if slot[1:] else None
    return slot
