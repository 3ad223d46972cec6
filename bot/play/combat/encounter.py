"""A fight's order of play: who is in it, and whose turn comes next."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bot.errors import RefusalError
from bot.play import finding, moves
from bot.play.combat import initiative
from bot.play.combat.initiative import Turn
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.fights import AnyCombatant, Combatant, Fight, combatant_type
from bot.play.scene import Scene
from bot.rules.figure import AnyFigure
from bot.rules.game import DECLARATION_PASS
from bot.rules.modifiers import Effect
from bot.rules.terms import Term, total


@dataclass
class News:
    """What happened between two turns."""

    reordered: bool = False
    expired: list[tuple[str, Effect]] = field(default_factory=list)
    """Each with the id of its bearer."""


class Encounter:
    def __init__(self, scene: Scene, fight: Fight) -> None:
        self.scene = scene
        self.fight = fight
        self.game = scene.games[fight.game]

    @classmethod
    def here(cls, scene: Scene) -> "Encounter":
        scene.require_server()
        if scene.fight is None:
            raise RefusalError("No fight is running in this channel. Start one with /init start.")
        return cls(scene, scene.fight)

    @classmethod
    def during(cls, scene: Scene, version: str) -> "Encounter":
        """This channel's fight, if the turn that a button was made for is still under way."""
        encounter = cls.here(scene)
        if int(version) != encounter.fight.version:
            raise RefusalError("That turn is already over. /init show has the current one.")
        return encounter

    @classmethod
    async def of(cls, scene: Scene, character: AnyCharacter) -> "Encounter | None":
        """The fight that a character is in, wherever that is."""
        if character.fight is None:
            return None
        if character.fight != scene.caller.channel:
            scene.work.take(await scene.work.records.in_channel(character.fight))
        fight = scene.work.peek(Fight, str(character.fight))
        return cls(scene, fight) if fight else None

    def character(self, key: str) -> AnyCharacter:
        character = self.scene.work.peek(Character, key)
        if character is None:
            raise LookupError(f"fight {self.fight.id} lists a missing sheet {key}")
        return character

    def combatant(self, key: str) -> AnyCombatant:
        combatant = self.scene.work.peek(Combatant, key)
        if combatant is None:
            raise LookupError(f"fight {self.fight.id} lists a missing combatant {key}")
        return combatant

    def figure(self, key: str) -> AnyFigure:
        return self.scene.figure(self.character(key))

    @property
    def current(self) -> list[AnyCharacter]:
        return [self.character(key) for key in self.fight.current]

    def turns(self, *, backwards: bool = False) -> Iterator[Turn]:
        """The order, with those who share a turn gathered. Lazy: most callers stop early."""
        step = -1 if backwards else 1
        combatants = map(self.combatant, self.fight.order[::step])
        for _, together in groupby(combatants, key=lambda each: each.group or each.sheet):
            yield list(together)[::step]

    def enter(self, characters: Sequence[AnyCharacter], fixed: int | None) -> list[Term]:
        """Add one combatant, or several that share a turn, and roll for them. `sort` must follow."""
        fight, turn = self.fight, []
        group = self.scene.new_id() if characters[1:] else None
        for character in characters:
            character.fight = fight.channel
            fight.order.append(character.id)
            combatant = combatant_type(self.game.turn)(
                sheet=character.id, channel=fight.channel, game=fight.game, turn=self.game.turn(), group=group
            )
            turn.append(self.scene.work.put(combatant))
        return self._set_initiative(turn, fixed)

    def leave(self, characters: Sequence[AnyCharacter]) -> None:
        """Their waiting attacks are called off, and sheets made for this fight go."""
        work, fight = self.scene.work, self.fight
        gone = {character.id for character in characters}
        for prompt in moves.waiting(self.scene, fight.channel):
            if prompt.asked in gone or prompt.other in gone:
                work.delete(prompt)
        fight.order = [key for key in fight.order if key not in gone]
        fight.current = [key for key in fight.current if key not in gone]
        for character in characters:
            work.delete(self.combatant(character.id))
            if character.temporary:
                work.delete(character)
            else:
                character.fight, character.hidden = None, False

    def reposition(self, keys: Collection[str], fixed: int | None) -> list[tuple[Turn, list[Term]]]:
        """Fix their initiative, or with None roll it afresh. Part of a shared turn breaks away."""
        staying: list[Turn] = []
        moved = []
        for turn in list(self.turns()):
            if rest := [each for each in turn if each.sheet not in keys]:
                staying.append(rest)
            if movers := [each for each in turn if each.sheet in keys]:
                group = self.scene.new_id() if movers[1:] else None
                for combatant in movers:
                    combatant.group = group
                moved.append((movers, self._set_initiative(movers, fixed)))
        self._arrange([*staying, *(turn for turn, _ in moved)])
        return [*moved]

    def reweigh(self, keys: Collection[str]) -> None:
        """Let a change to their initiative modifiers move them. The die that they rolled stands."""
        for turn in self.turns():
            if turn[0].sheet in keys and not turn[0].fixed:
                change = total(self.game.combat.initiative(self.figure(turn[0].sheet))) - turn[0].edge
                for combatant in turn:
                    combatant.initiative += change
                    combatant.edge += change
        self.sort()

    def sort(self) -> None:
        self._arrange(list(self.turns()))

    def anyone_can_act(self) -> bool:
        return any(map(self._passes, self.fight.order))

    def advance(self) -> News:
        """Give the turn to the next who can take it, in a new round if need be."""
        for prompt in moves.waiting(self.scene, self.fight.channel):
            if prompt.lapses:
                self.scene.work.delete(prompt)
        self.fight.version = self.scene.caller.request
        if self.fight.round and self._next_in_round():
            return News()
        news = self._open_round()
        if not self._next_in_round():
            raise RefusalError(
                "Nobody in this fight can act. Join it or add someone, or finish with /init end."
            )
        return news

    def _next_in_round(self) -> bool:
        """It goes by who has been, so nobody is skipped or acts twice when the order changes."""
        fight = self.fight
        while not (due := self._first_due()):
            later = [each for key in fight.order for each in self._passes(key) if each > fight.turn_pass]
            if not later:
                return False
            fight.turn_pass, fight.been = min(later), []
        fight.current = due
        fight.been += due
        return True

    def _first_due(self) -> list[str]:
        fight, been = self.fight, set(self.fight.been)
        for turn in self.turns(backwards=fight.declaring):
            waiting = (each.sheet for each in turn if each.sheet not in been)
            if due := [key for key in waiting if fight.turn_pass in self._passes(key)]:
                return due
        return []

    def _passes(self, key: str) -> Collection[int]:
        if finding.is_down(self.scene, self.character(key)):
            return ()
        return self.game.combat.passes(self.figure(key))

    def _open_round(self) -> News:
        fight, rules = self.fight, self.game.combat
        first, anew = not fight.round, rules.rerolls(self.scene.house(fight.game))
        fight.round, fight.turn_pass, fight.been, fight.current = fight.round + 1, DECLARATION_PASS, [], []
        news = News(reordered=first or anew)
        for combatant in map(self.combatant, fight.order):
            combatant.turn = self.game.turn()
            combatant.declared = combatant.declared if first else ""
            news.expired += [(combatant.sheet, effect) for effect in _count_down(combatant.effects)]
        # A die rolled on joining is the first round's.
        if (not rules.initiative_die) if first else anew:
            self._reroll(self.turns())
        elif slowed := {key for key, effect in news.expired if changes_initiative(effect)}:
            self.reweigh(slowed)
        if news.reordered:
            self.sort()
        return news

    def _reroll(self, turns: Iterable[Turn]) -> None:
        for turn in turns:
            standing = (each for each in turn if not finding.is_down(self.scene, self.character(each.sheet)))
            if leader := next(standing, None):
                initiative.roll(turn, self.figure(leader.sheet), self.game.combat, self.scene.roll_die)

    def _set_initiative(self, turn: Turn, fixed: int | None) -> list[Term]:
        for combatant in turn:
            combatant.initiative, combatant.fixed = fixed or 0, fixed is not None
        return initiative.roll(turn, self.figure(turn[0].sheet), self.game.combat, self.scene.roll_die)

    def _arrange(self, turns: Sequence[Turn]) -> None:
        # Until the fight begins more may come, so ties wait.
        if self.fight.round:
            initiative.break_ties(turns, self.scene.roll_die)
        self.fight.order = [each.sheet for turn in initiative.ranked(turns) for each in turn]


def changes_initiative(effect: Effect) -> bool:
    return effect.modifier is not None and effect.modifier.to == "initiative"


def _count_down(effects: list[Effect]) -> list[Effect]:
    """Take a round off each, and take out those that have run out."""
    for effect in effects:
        if effect.rounds:
            effect.rounds -= 1
    expired = [effect for effect in effects if effect.rounds == 0]
    effects[:] = [effect for effect in effects if effect.rounds != 0]
    return expired
