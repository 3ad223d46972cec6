"""A channel's fight: the pure `Combat`, run on the stored records."""

from collections.abc import Sequence

from bot.errors import RefusalError
from bot.play import questions
from bot.play.combat import fallen
from bot.play.records.characters import AnyCharacter
from bot.play.records.fights import AnyCombatant, Fight, combatant_type
from bot.play.scene import Scene, StoredRoster
from bot.rules.facts import Fact
from bot.rules.figure import AnyFigure
from bot.rules.terms import Term


class Battle:
    def __init__(self, scene: Scene, fight: Fight) -> None:
        self.scene = scene
        self.fight = fight
        self.game = scene.games[fight.game]
        self._roster = StoredRoster(scene)
        self.combat = scene.combat(fight)

    @classmethod
    def here(cls, scene: Scene) -> "Battle":
        scene.require_server()
        if scene.fight is None:
            raise RefusalError("No fight is running in this channel. Start one with /init start.")
        return cls(scene, scene.fight)

    @classmethod
    def still_on(cls, scene: Scene, fight: str) -> "Battle":
        """This channel's fight, if it is the one that a button was made for."""
        if scene.fight is None or scene.fight.id != fight:
            raise RefusalError("That fight is over.")
        return cls(scene, scene.fight)

    @classmethod
    def during(cls, scene: Scene, version: str) -> "Battle":
        """This channel's fight, if the turn that a button was made for is still under way."""
        battle = cls.here(scene)
        if int(version) != battle.fight.version:
            raise RefusalError("That turn is already over. /init show has the current one.")
        return battle

    @classmethod
    async def of(cls, scene: Scene, character: AnyCharacter) -> "Battle | None":
        """The fight that a character is in, wherever that is."""
        if character.fight is None:
            return None
        if character.fight != scene.caller.channel:
            scene.work.take(await scene.work.records.in_channel(character.fight))
        fight = scene.work.peek(Fight, str(character.fight))
        return cls(scene, fight) if fight else None

    def character(self, key: str) -> AnyCharacter:
        return self._roster.character(key)

    def combatant(self, key: str) -> AnyCombatant:
        return self._roster.combatant(key)

    def figure(self, key: str) -> AnyFigure:
        return self._roster.figure(key)

    @property
    def current(self) -> list[AnyCharacter]:
        return [self.character(key) for key in self.fight.current]

    def enter(self, characters: Sequence[AnyCharacter], fixed: int | None) -> list[Term]:
        """Add one combatant, or several that act together, and roll for them. A sort must follow."""
        fight, record = self.fight, combatant_type(self.game.turn)
        for character in characters:
            character.fight = fight.channel
            self.scene.work.put(
                record(sheet=character.id, channel=fight.channel, game=fight.game, turn=self.game.turn())
            )
        return self.combat.enter([character.id for character in characters], fixed)

    def leave(self, characters: Sequence[AnyCharacter]) -> None:
        """Their waiting attacks are called off, and sheets made for this fight go."""
        work, gone = self.scene.work, {character.id for character in characters}
        for prompt in questions.waiting(self.scene, self.fight.channel):
            if prompt.asked in gone or prompt.other in gone:
                work.delete(prompt)
        for character in characters:
            fallen.leave_behind(self.scene, self.fight, character)
        self.combat.leave(gone)
        for character in characters:
            work.delete(self.combatant(character.id))
            if character.temporary:
                work.delete(character)
            else:
                character.fight, character.hidden, character.side = None, False, ""

    def advance(self) -> list[Fact]:
        """Pass the turn. Its buttons go out of date, and so do the questions that were only options."""
        for prompt in questions.waiting(self.scene, self.fight.channel):
            # A turn that passes by itself leaves no time to take up an option that it has only just given.
            if prompt.lapses and not (self.scene.automatic and prompt.version >= self.fight.version):
                self.scene.work.delete(prompt)
        self.fight.version = self.scene.caller.request
        return self.combat.advance()
