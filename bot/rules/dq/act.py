"""`/dq act`: a manoeuvre that takes the place of a strike."""

from collections.abc import Iterable
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.common.attacks import require_target
from bot.rules.dq import actions, angles, bodies, close_combat, facts, footwork, magic_facts, manoeuvres
from bot.rules.dq.action_tables import Manoeuvre
from bot.rules.dq.character import CLOSE_COMBAT, ENTANGLED, DqFigure, is_dead
from bot.rules.dq.gear import ready_weapon
from bot.rules.dq.sorcery import Sorcery
from bot.rules.facts import Fact, Facts, flattened
from bot.rules.movement import IN_SIGHT, Range
from bot.rules.moves import Move, Odds, Table, Targeting


def obstacle(actor: DqFigure, action: Manoeuvre, patient: DqFigure) -> str | None:
    """Why it can't be done now. `patient` is the ally that it is for, or else the actor."""
    if action.under and not patient.has(action.under):
        return f"{action.name} is for somebody marked {action.under}, and {patient} isn't."
    if bodies.uses_left(actor, action.name) == 0:
        return f"{actor} has no {action.name} left until it has slept."
    if actor.has(ENTANGLED) and action.under != ENTANGLED and not action.free:
        return f"{actor} is entangled. First: /dq act Get Free."
    weapon = manoeuvres.weapon_for(actor, [action], ready_weapon(actor))
    return manoeuvres.misfit(action, weapon, "close" if actor.has(CLOSE_COMBAT) else "melee")


def has_room_for(actor: DqFigure, action: Manoeuvre) -> bool:
    """The pulse in which a spell is cast has had that spell's effect already."""
    if action.free:
        return action.key not in actor.turn.free_actions and actor.turn.spent_on != "cast"
    return not actions.spent_on(actor)


def _is_resistance(fact: Fact) -> bool:
    if isinstance(fact, facts.Strove):
        return fact.roll < fact.needed
    return isinstance(fact, magic_facts.ResistanceRolled) and fact.resisted


class Act(Move[DqFigure]):
    name: ClassVar[str] = "act"
    text_option: ClassVar[str | None] = "manoeuvre"
    belongs_on_own_turn: ClassVar[bool] = True

    manoeuvre: str = ""

    @classmethod
    def texts(cls, figure: DqFigure) -> Iterable[str]:
        common = (each for each in figure.book.manoeuvres if each.kind == "action")
        return [each.name for each in (*bodies.powers(figure), *common)]

    def targeting(self, actor: DqFigure) -> Targeting:
        action, working = self._action(actor), Sorcery(steps=())
        return Targeting(action.at == "foe", working.most_targets(action, actor))

    def range(self, table: Table[DqFigure]) -> Range | None:
        actor, action = table.actor, self._action(table.actor)
        if actor.has(CLOSE_COMBAT) and action.at == "self":
            return None
        wanted = Sorcery(steps=(), values=self._values(table, action, actor)).range(action, table) or Range()
        if action.at == "self":
            wanted = IN_SIGHT
        if action.free:
            return wanted
        if action.steps_back:
            return wanted._replace(stride=0)
        if action.then_strike:
            # The step into the foe's hex is one of the stride.
            stride = footwork.stride(actor, "strike", held=footwork.is_held(table))
            return wanted._replace(stride=max(0, stride - (not footwork.was_engaged(table))))
        return footwork.paced(table, "pass", wanted)

    def check(self, table: Table[DqFigure]) -> None:
        actor, action = table.actor, self._action(table.actor)
        actions.require_action(table)
        for target in self._targets(table, action):
            if action.at == "foe":
                require_target(actor, target, is_dead)
            if reason := obstacle(actor, action, target if action.at == "ally" else actor):
                raise RefusalError(reason)
        if actions.is_bound_by_pulse(table) and not has_room_for(actor, action):
            raise RefusalError(
                f"This pulse has no room for {action.name}. A GM can give the command for you."
            )

    def play(self, table: Table[DqFigure]) -> Facts:
        actor, action = table.actor, self._action(table.actor)
        targets = self._targets(table, action)
        only = targets[0].who if targets != [actor] and not targets[1:] else None
        yield facts.Acts(actor.who, action.name, only, action.about)
        bodies.note_use(actor, action.name)
        was_grappling = actor.has(CLOSE_COMBAT)
        if action.free:
            actor.turn.free_actions.append(action.key)
        elif not action.then_strike:
            yield from actions.take_action(table, "pass")
        yield from (done := list(self._working(table, action, targets[0]).on_each(table, actor, targets)))
        if action.then_strike and any(map(_is_resistance, flattened(done))):
            yield from actions.take_action(table, "pass")
        if actor.has(CLOSE_COMBAT) and not was_grappling:
            yield from footwork.enter_hex(table, actor, targets[0])
        if action.steps_back:
            yield from footwork.step_back(table, actor)

    def odds(self, table: Table[DqFigure]) -> Odds:
        actor, action = table.actor, self._action(table.actor)
        if action.at != "foe" or not action.deals_damage:
            return super().odds(table)
        spread = self._working(table, action, table.target).damage_odds(table, actor, table.target)
        acts = facts.Acts(actor.who, action.name, table.target.who, action.about)
        return Odds(chances={"Harm": spread.at_least(1)}, facts=[acts], spread=spread, spread_of="Damage")

    def _action(self, actor: DqFigure) -> Manoeuvre:
        match manoeuvres.read(actor, self.manoeuvre):
            case [action] if action.kind == "action":
                return action
        raise RefusalError("Name one action, such as Close or Load. A strike's manoeuvres go in /dq attack.")

    def _targets(self, table: Table[DqFigure], action: Manoeuvre) -> list[DqFigure]:
        if action.at == "foe":
            return [table.target, *table.further_targets]
        return (table.targets if action.at == "ally" else []) or [table.actor]

    def _working(self, table: Table[DqFigure], action: Manoeuvre, target: DqFigure) -> Sorcery:
        return Sorcery(steps=action.steps, values=self._values(table, action, target))

    def _values(self, table: Table[DqFigure], action: Manoeuvre, target: DqFigure) -> dict[str, int]:
        actor = table.actor
        borne = (target if action.at == "ally" else actor).has(action.under) if action.under else None
        weapon = manoeuvres.weapon_for(actor, [action], ready_weapon(actor))
        return {
            "rank": borne.values.get("rank", 0) if borne else weapon.rank or 0,
            "advantage": close_combat.advantage(table, actor),
            "unguarded": int(angles.is_unguarded(actor, target)),
            close_combat.HEX: close_combat.hex_for(table, target),
        }
