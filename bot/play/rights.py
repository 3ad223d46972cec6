"""Who may do what."""

from dataclasses import dataclass

from bot.errors import RefusalError
from bot.play.caller import Caller
from bot.play.records.characters import AnyCharacter
from bot.play.records.fights import Fight
from bot.play.records.servers import Settings

_NAMING_A_GM = "Someone with Manage Server can name one with /settings gm."


@dataclass(frozen=True)
class Rights:
    caller: Caller
    server: Settings
    campaign: Settings
    fight: Fight | None

    @property
    def server_gm(self) -> bool:
        return self.caller.manages_server or self._named_in(self.server)

    @property
    def gm(self) -> bool:
        """A GM of this channel."""
        return self.server_gm or self._named_in(self.campaign)

    @property
    def may_start_fight(self) -> bool:
        return self.gm or not any(s.gm_users or s.gm_roles for s in (self.server, self.campaign))

    @property
    def runs_fight(self) -> bool:
        return self.gm or (self.fight is not None and self.fight.runner == self.caller.user)

    def governs(self, character: AnyCharacter) -> bool:
        """The caller is its GM."""
        own_npc = character.npc and self._owns(character)
        in_care = own_npc or self.caller.campaign in character.parties or self.fights_here(character)
        return self.server_gm or (self.gm and in_care and not self._plays_it_elsewhere(character))

    def controls(self, character: AnyCharacter) -> bool:
        """The caller may act as it, and read all of it."""
        return self._owns(character) or self.governs(character)

    def referees(self, character: AnyCharacter) -> bool:
        """The caller has the last word on its turns and wounds."""
        return self.governs(character) or (self.runs_fight and self.fights_here(character))

    def answers_for(self, character: AnyCharacter) -> bool:
        return self.controls(character) or self.referees(character)

    def fights_here(self, character: AnyCharacter) -> bool:
        return character.fight == self.caller.channel

    def require_server_gm(self, to: str) -> None:
        if not self.server_gm:
            raise RefusalError(f"Only a GM of the whole server can {to}. {_NAMING_A_GM}")

    def require_gm(self, to: str) -> None:
        if not self.gm:
            raise RefusalError(f"Only a GM can {to}. {_NAMING_A_GM}")

    def require_host(self, to: str) -> None:
        """A GM, or anyone while nobody is named."""
        if not self.may_start_fight:
            self.require_gm(to)

    def require_runner(self, to: str) -> None:
        if not self.runs_fight:
            raise RefusalError(f"Only a GM, or whoever started this fight, can {to}.")

    def require_governor(self, character: AnyCharacter, to: str) -> None:
        self.require_gm(to)
        if self.governs(character):
            return
        if self._plays_it_elsewhere(character):
            raise RefusalError(
                f"{character.name} is yours and was approved elsewhere, so another GM must {to}."
            )
        raise RefusalError(f"{character.name} is not in this channel's party, so you can't {to}.")

    def require_control(self, character: AnyCharacter) -> None:
        if not self.controls(character):
            raise RefusalError(
                f"{character.name} is someone else's sheet. Only its owner or its GM can do that."
            )

    def require_unlocked(self, character: AnyCharacter, advice: str = "") -> None:
        if character.approved and not self.governs(character):
            why = f"{character.name} has been approved, so only /xp spend or a GM can make that change."
            raise RefusalError(f"{why} {advice}".strip())

    def _owns(self, character: AnyCharacter) -> bool:
        return character.owner == self.caller.user

    def _plays_it_elsewhere(self, character: AnyCharacter) -> bool:
        """Bringing one's own character to a table that one runs must not lift another table's approval."""
        elsewhere = character.approved and character.approved_in not in (None, self.caller.campaign)
        return elsewhere and self._owns(character) and not character.npc

    def _named_in(self, settings: Settings) -> bool:
        return self.caller.user in settings.gm_users or not self.caller.roles.isdisjoint(settings.gm_roles)
