"""All that one action works with: who asks, the server's settings, the fight and the unit of work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.play.caller import Caller
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.fights import AnyCombatant, Combatant, Fight
from bot.play.records.servers import Settings
from bot.play.replies import Reply
from bot.play.rights import Rights
from bot.play.unit_of_work import RecordT, UnitOfWork
from bot.rules.cards import Card
from bot.rules.facts import Fact
from bot.rules.fight.combat import Combat
from bot.rules.fight.facts import continued
from bot.rules.fight.state import seat
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.hexes import Hex
from bot.rules.names import match, unknown
from bot.rules.switches import HouseRules
from bot.store.archive import Archive, Sweep
from bot.store.journal import Journal
from bot.store.records import SERVER_SETTINGS
from bot.text import fold
from bot.words.telling import tell


class Scene:
    def __init__(
        self,
        caller: Caller,
        games: Mapping[str, AnyGame],
        roll_die: RollDie,
        work: UnitOfWork,
        journal: Journal,
        archive: Archive,
    ) -> None:
        self.caller = caller
        self.games = games
        """With this server's homebrew."""
        self.roll_die = roll_die
        self.work = work
        self.journal = journal
        self.archive = archive
        self.sweep: Sweep | None = None
        """Wholesale erasure or import, saved with the action, which is then left out of the journal."""
        self.named: list[AnyCharacter] = []
        """Whom the action is about. A hidden one among them keeps the reply from the channel."""
        self.met: dict[str, AnyCharacter] = {}
        """Everyone whose secrets the reply might hold."""
        self.aimed_at: Hex | None = None
        """A hex that stands for the target."""
        self.announcements: list[Reply] = []
        """Further messages, sent after the reply."""
        self.facts: list[Fact] = []
        """What the reply tells, for the journal."""
        self.aside: Card | None = None
        """What the caller alone is told, ahead of a reply that has to be public."""
        self.undoes: list[int] = []
        """The requests that this action takes back, the main one first."""
        self.part_of: int | None = None
        """The request of the action that this one answers or follows from."""
        self.by_button = False
        """It is, or it answers, a move made with the buttons of the turn under way."""
        self.passes_turn = False
        """It does nothing else."""
        self.sequel: Callable[[Scene], Reply] | None = None
        """What the bot does next by itself. It is saved with the action, as a journal entry of its own."""
        self.automatic = False
        self._figures: dict[str, AnyFigure] = {}
        self._serial = count()

    @cached_property
    def server_settings(self) -> Settings:
        """To keep a change to it, `put` it."""
        return self.work.peek(Settings, SERVER_SETTINGS) or Settings()

    @cached_property
    def campaign_settings(self) -> Settings:
        campaign = self.caller.campaign
        return self.work.peek(Settings, str(campaign)) or Settings(channel=campaign)

    @property
    def fight(self) -> Fight | None:
        return self.work.peek(Fight, str(self.caller.channel))

    @cached_property
    def rights(self) -> Rights:
        return Rights(self.caller, self.server_settings, self.campaign_settings, self.fight)

    @property
    def local_game(self) -> str | None:
        """The fight's, else the channel's, else the server's."""
        return self.fight.game if self.fight else self.campaign_settings.game or self.server_settings.game

    def require_server(self) -> None:
        if self.caller.server is None:
            raise RefusalError("That needs a server that Ten Again has joined. Here it rolls and gives odds.")

    def find_game(self, typed: str) -> AnyGame:
        games = self.games.values()
        index = {fold(game.title): game for game in games} | {game.key: game for game in games}
        game = match(typed, index, lambda game: game.key)
        if game is None:
            raise unknown(typed, "game", self.games)
        return game

    def house(self, game: str) -> HouseRules:
        return HouseRules(self.server_settings.switches.get(game, {}))

    @property
    def id_prefix(self) -> str:
        """What all the ids that this action makes begin with."""
        return f"{self.caller.request:016x}"

    def new_id(self) -> str:
        """Short enough for a button, and sorting in order of creation."""
        return f"{self.id_prefix}{next(self._serial):02x}"

    def for_sequel(self) -> "Scene":
        following = Scene(self.caller, self.games, self.roll_die, self.work, self.journal, self.archive)
        following.automatic, following.part_of = True, self.part_of or self.caller.request
        following._serial = self._serial
        return following

    def combat(self, fight: Fight) -> Combat:
        return Combat(
            self.games[fight.game], self.house(fight.game), self.roll_die, fight, StoredRoster(self)
        )

    def tell(self, facts: list[Fact], earlier: Sequence[Fact] = ()) -> Card:
        """The card for what this action did, after what came `earlier` in its exchange."""
        self.facts = facts
        return tell(continued(earlier, facts))

    def figure(self, character: AnyCharacter) -> AnyFigure:
        """The character as the rules see it. Edits to it are edits to the records."""
        figure = self._figures.get(character.id)
        if figure is None or figure.sheet is not character.sheet:
            game = self.games[character.game]
            figure = Figure(character.sheet, game.turn(), game.book, self.house(game.key), character.id)
            self._figures[character.id] = figure
        figure.npc, figure.hidden, figure.approved = character.npc, character.hidden, character.approved
        figure.side = character.side
        here = character.fight == self.caller.channel
        combatant = self.work.peek(Combatant, character.id) if here else None
        if combatant and self.fight:
            seat(figure, combatant, self.fight)
        else:
            figure.fighting, figure.turn_pass, figure.spot = False, 0, None
        self.met[character.id] = character
        return figure


@dataclass(frozen=True)
class StoredRoster:
    """Those in a fight whose records have been read."""

    scene: Scene

    def character(self, key: str) -> AnyCharacter:
        return self._held(Character, key)

    def combatant(self, key: str) -> AnyCombatant:
        return self._held(Combatant, key)

    def figure(self, key: str) -> AnyFigure:
        return self.scene.figure(self.character(key))

    def _held(self, type_: type[RecordT], key: str) -> RecordT:
        record = self.scene.work.peek(type_, key)
        if record is None:
            raise LookupError(f"a fight lists a missing {type_.kind} {key}")
        return record
