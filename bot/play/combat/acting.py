"""Taking a turn by buttons: the move, the choice of its target, and an NPC's private panel."""

from dataclasses import dataclass
from typing import Any

from bot.errors import RefusalError
from bot.play import finding, moves, visibility
from bot.play.combat import offers, tracker
from bot.play.combat.encounter import Encounter
from bot.play.combat.offers import MENU_SIZE
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.moves import Move, Offer, Role
from bot.rules.secrets import revealed

_TARGETS_OF_THE_TURN = Call("turn-target")


@dataclass(frozen=True)
class _Press:
    """A move's button, checked against the fight as it is now."""

    encounter: Encounter
    actor: AnyCharacter
    offer: Offer
    repeated: bool
    """The same move has been made since the button was drawn, as in a double click."""

    @classmethod
    def read(cls, scene: Scene, version: str, actor_id: str, presses: str, digest: str) -> "_Press":
        encounter = Encounter.during(scene, version)
        actor = _actor(encounter, actor_id)
        offer = offers.available(scene, actor).get(digest)
        if offer is None and (last := offers.repeatable(scene, actor)) and offers.digest(last) == digest:
            offer = Offer("Attack", last, needs_target=True)
        if offer is None:
            raise RefusalError(f"{actor.name} can't do that now. /init show has what is still on offer.")
        if offer.gm_only and not scene.rights.referees(actor):
            raise RefusalError(f"{offer.label} is the GM's to grant.")
        combatant = encounter.combatant(actor.id)
        return cls(encounter, actor, offer, combatant.pressed == digest and combatant.presses > int(presses))

    @property
    def move(self) -> Move[Any]:
        return self.offer.move

    def is_foe(self, other: AnyCharacter) -> bool:
        return self.encounter.figure(self.actor.id).opposes(self.encounter.figure(other.id))

    def targets(self) -> list[AnyCharacter]:
        """Those whom the caller may know of, the likeliest first."""
        scene = self.encounter.scene
        known = [each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each)]
        if self.move.role is Role.ATTACK:
            known = [each for each in known if each is not self.actor and not finding.is_down(scene, each)]
        hostile = self.move.targeting(scene.figure(self.actor)).hostile
        return sorted(known, key=lambda each: (self.is_foe(each) != hostile, each.hidden))

    def obvious_target(self) -> AnyCharacter | None:
        foes = list(filter(self.is_foe, self.targets())) if self.move.role is Role.ATTACK else []
        return foes[0] if len(foes) == 1 and not foes[0].hidden else None

    async def play(self, target: AnyCharacter | None) -> Reply:
        if self.repeated:
            raise RefusalError("That has just been done. To do it again, use the buttons on its result.")
        scene, actor = self.encounter.scene, self.actor
        combatant = self.encounter.combatant(actor.id)
        combatant.presses += 1
        combatant.pressed = offers.digest(self.move)
        scene.named += filter(None, (actor, target))
        reply = await moves.perform(scene, self.encounter.game, self.move, actor, [target] if target else [])
        if self.move.role is not Role.ATTACK:
            reply.controls += offers.in_public(scene, actor)
        return reply

    async def play_at(self, target_id: str) -> Reply:
        target = next((each for each in self.targets() if each.id == target_id), None)
        if target is None:
            raise RefusalError("That target is down, or no longer there. Choose another.")
        return await self.play(target)

    def target_menu(self, page: int) -> Reply:
        scene, targets = self.encounter.scene, self.targets()
        if not targets:
            raise RefusalError("Nobody else in this fight is standing.")
        pages = -(-len(targets) // MENU_SIZE)
        page %= pages
        choices = [_choice(self.encounter, each) for each in targets[page * MENU_SIZE :][:MENU_SIZE]]
        aim = offers.move_call("turn-target", scene, self.actor, self.move)
        controls: list[Button | Menu] = [Menu("Choose a target", aim, choices)]
        if pages > 1:
            turn_page = offers.move_call("turn-target-page", scene, self.actor, self.move, page + 1)
            controls.append(Button("More targets", turn_page))
        lines = [f"Page {page + 1} of {pages}"] if pages > 1 else []
        return Reply(Card("Choose a target", f"{self.actor.name}: {self.offer.label}", lines), "me", controls)


async def move(
    scene: Scene, version: str, actor: str, presses: str, digest: str, target: str | None = None
) -> Reply:
    press = _Press.read(scene, version, actor, presses, digest)
    if target:
        return await press.play_at(target)
    if not press.offer.needs_target:
        return await press.play(None)
    if not press.repeated and (obvious := press.obvious_target()):
        return await press.play(obvious)
    return press.target_menu(0)


async def target_chosen(
    scene: Scene, version: str, actor: str, presses: str, digest: str, target: str
) -> Reply:
    reply = await _Press.read(scene, version, actor, presses, digest).play_at(target)
    reply.retires = _TARGETS_OF_THE_TURN
    return reply


async def target_page(scene: Scene, version: str, actor: str, presses: str, digest: str, page: str) -> Reply:
    reply = _Press.read(scene, version, actor, presses, digest).target_menu(int(page))
    reply.in_place = True
    return reply


async def open_panel(scene: Scene, version: str, actor: str | None = None) -> Reply:
    encounter = Encounter.during(scene, version)
    return panel(encounter, _actor(encounter, actor))


async def switch_panel(scene: Scene, version: str, actor: str) -> Reply:
    reply = await open_panel(scene, version, actor)
    reply.in_place = True
    return reply


def panel(encounter: Encounter, actor: AnyCharacter) -> Reply:
    """All that a combatant can do, for its controller alone, with a way to the others of its turn."""
    scene = encounter.scene
    controls = offers.in_private(scene, actor)
    sharers = playable(encounter)
    place = sharers.index(actor)
    # Starting from the next one, so that a turn shared by more than a menu holds can be gone through.
    if others := [*sharers[place + 1 :], *sharers[:place]][:MENU_SIZE]:
        choices = [_choice(encounter, each) for each in others]
        controls.append(Menu("Act as another", Call("turn-switch", (encounter.fight.version,)), choices))
    lines = [revealed(tracker.condition(encounter, actor.id))]
    return Reply(Card(f"{actor.name}'s turn", tracker.heading(encounter), lines), "me", controls)


def playable(encounter: Encounter) -> list[AnyCharacter]:
    """Those whose turn it is, and as whom the caller may act."""
    return list(filter(encounter.scene.rights.controls, encounter.current))


def _actor(encounter: Encounter, key: str | None) -> AnyCharacter:
    if key is not None and key not in encounter.fight.current:
        raise RefusalError("That combatant has left the fight.")
    meant = [each for each in playable(encounter) if key in (None, each.id)]
    if not meant:
        raise RefusalError("It isn't your turn. These buttons are for whoever plays that combatant, or a GM.")
    return offers.first_up(encounter.scene, meant)


def _choice(encounter: Encounter, character: AnyCharacter) -> tuple[str, str]:
    health = encounter.game.health.describe(encounter.figure(character.id))
    return f"{character.name} · {health.word}{' · hidden' * character.hidden}", character.id
