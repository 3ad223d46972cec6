"""A fight's order of play: who is in it, their initiative, and whose turn comes next."""

from collections.abc import Sequence
from itertools import groupby

from bot.errors import RefusalError
from bot.play import finding, moves
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.fights import AnyCombatant, Combatant, Fight, combatant_type
from bot.play.scene import Scene
from bot.rules.figure import AnyFigure
from bot.rules.game import DECLARATION_PASS
from bot.rules.terms import Term, total

_ROLL_OFF_DIE = 10
_MOST_ROLL_OFFS = 4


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

    def enter(self, characters: Sequence[AnyCharacter], initiative: int | None = None) -> list[Term]:
        """Add one combatant, or several that share a turn. Returns how their initiative came about."""
        fight = self.fight
        group = characters[0].id if len(characters) > 1 else None
        for character in characters:
            character.fight = fight.channel
            combatant = combatant_type(self.game.turn)(
                sheet=character.id, channel=fight.channel, game=fight.game, turn=self.game.turn(), group=group
            )
            self.scene.work.put(combatant)
            fight.order.append(character.id)
        keys = [character.id for character in characters]
        if initiative is not None:
            for key in keys:
                self.combatant(key).initiative, self.combatant(key).fixed = initiative, True
        terms = self.roll_initiative(keys)
        self.sort()
        return terms

    def leave(self, character: AnyCharacter) -> None:
        work, fight = self.scene.work, self.fight
        for prompt in moves.waiting(self.scene, fight.channel):
            if character.id in (prompt.asked, prompt.other):
                work.delete(prompt)
        work.delete(self.combatant(character.id))
        fight.order.remove(character.id)
        if character.id in fight.current:
            fight.current.remove(character.id)
        if character.temporary:
            work.delete(character)
        else:
            character.fight, character.hidden = None, False

    def roll_initiative(self, keys: Sequence[str]) -> list[Term]:
        """One roll for all of `keys`, from the first one's sheet. A value that the GM fixed stays."""
        rules, figure, first = self.game.combat, self.figure(keys[0]), self.combatant(keys[0])
        terms = rules.initiative(figure)
        edge = total(terms)
        if first.fixed:
            terms = [Term("set by the GM", first.initiative)]
        elif rules.initiative_die:
            terms = [*terms, Term(f"d{rules.initiative_die}", self.scene.roll_die(rules.initiative_die))]
        for combatant in map(self.combatant, keys):
            combatant.initiative, combatant.edge = total(terms), edge
            combatant.last = not first.fixed and len(keys) == 1 and rules.goes_last(figure)
        return terms

    def sort(self) -> None:
        """Stable, so that settled ties stay settled and those who share a turn stay together."""
        self.fight.order.sort(key=self._rank)

    def turns(self) -> list[list[str]]:
        """The order, with those who share a turn gathered."""
        turns: dict[str, list[str]] = {}
        for key in self.fight.order:
            turns.setdefault(self.combatant(key).group or f"alone {key}", []).append(key)
        return list(turns.values())

    def advance(self) -> bool:
        """Give the turn to the next who can take it. Returns whether a new round began."""
        fight = self.fight
        for prompt in moves.waiting(self.scene, fight.channel):
            if prompt.lapses:
                self.scene.work.delete(prompt)
        fight.version = self.scene.caller.request
        if fight.round and self._next_in_round():
            return False
        self._open_round()
        if not self._next_in_round():
            raise RefusalError(
                "Nobody in this fight can act. Join it or add someone, or finish with /init end."
            )
        return True

    def _next_in_round(self) -> bool:
        fight = self.fight
        while True:
            turns = self.turns()
            for turn in reversed(turns) if fight.turn_pass == DECLARATION_PASS else turns:
                if due := [
                    key for key in turn if key not in fight.been and fight.turn_pass in self._passes(key)
                ]:
                    fight.current = due
                    fight.been += due
                    return True
            later = [each for key in fight.order for each in self._passes(key) if each > fight.turn_pass]
            if not later:
                return False
            fight.turn_pass, fight.been = min(later), []

    def _passes(self, key: str) -> Sequence[int]:
        if finding.is_down(self.scene, self.character(key)):
            return ()
        return tuple(self.game.combat.passes(self.figure(key)))

    def _open_round(self) -> None:
        fight, rules = self.fight, self.game.combat
        fight.round, fight.turn_pass, fight.been, fight.current = fight.round + 1, DECLARATION_PASS, [], []
        for key in fight.order:
            self.combatant(key).turn = self.game.turn()
        first, anew = fight.round == 1, rules.rerolls(self.scene.house(fight.game))
        if not (first or anew):
            return
        # The die rolled on joining is the first round's.
        if not (first and rules.initiative_die):
            for turn in self.turns():
                if able := [key for key in turn if self._passes(key)]:
                    self.roll_initiative(able + [key for key in turn if key not in able])
        self.sort()
        tied = (list(turns) for _, turns in groupby(self.turns(), key=lambda turn: self._rank(turn[0])))
        fight.order = [key for turns in tied for turn in self._roll_off(turns) for key in turn]

    def _roll_off(self, tied: list[list[str]], attempts: int = _MOST_ROLL_OFFS) -> list[list[str]]:
        if len(tied) == 1 or not attempts:
            return tied
        by_roll: dict[int, list[list[str]]] = {}
        for turn in tied:
            by_roll.setdefault(self.scene.roll_die(_ROLL_OFF_DIE), []).append(turn)
        rolls = sorted(by_roll, reverse=True)
        return [turn for roll in rolls for turn in self._roll_off(by_roll[roll], attempts - 1)]

    def _rank(self, key: str) -> tuple[bool, int, int]:
        combatant = self.combatant(key)
        return combatant.last, -combatant.initiative, -combatant.edge
