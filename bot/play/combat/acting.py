"""Taking a turn by buttons: the move, the choice of its target, and an NPC's private panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.errors import RefusalError
from bot.play import finding, moves, visibility
from bot.play.combat import offers, tracker
from bot.play.combat.encounter import Encounter
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Audience, Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Offer, Role
from bot.rules.secrets import revealed

_TARGETS_OF_THE_TURN, _PICKS_OF_THE_TURN = Call("turn-target"), Call("turn-pick")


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
        encounter = _encounter(scene, version, actor_id)
        actor = _actor(encounter, actor_id)
        offer = offers.find(scene, actor, digest)
        if offer is None:
            raise RefusalError(f"{actor.name} can't do that now. /init show has what is still on offer.")
        if offer.gm_only and not scene.rights.referees(actor):
            raise RefusalError(f"{offer.label} is the GM's to grant.")
        combatant = encounter.combatant(actor.id)
        return cls(
            encounter,
            actor,
            offer,
            combatant.pressed == offers.digest(offer.move) and combatant.presses > int(presses),
        )

    @property
    def move(self) -> Move[Any]:
        return self.offer.move

    def is_foe(self, other: AnyCharacter) -> bool:
        return self.encounter.figure(self.actor.id).opposes(self.encounter.figure(other.id))

    def targets(self) -> list[AnyCharacter]:
        """Those whom the caller may know of, the likeliest first and fallen foes last."""
        scene = self.encounter.scene
        known = [each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each)]
        if self.move.role is Role.ATTACK:
            known = [each for each in known if each is not self.actor and not finding.is_down(scene, each)]
        hostile = self.move.targeting(scene.figure(self.actor)).hostile
        return sorted(
            known,
            key=lambda each: (
                hostile and finding.is_down(scene, each),
                self.is_foe(each) != hostile,
                finding.is_down(scene, each) and self.is_foe(each),
                each.hidden,
            ),
        )

    def obvious_target(self) -> AnyCharacter | None:
        foes = list(filter(self.is_foe, self.targets())) if self.move.role is Role.ATTACK else []
        return foes[0] if len(foes) == 1 and not foes[0].hidden else None

    async def play(self, *targets: AnyCharacter) -> Reply:
        if self.repeated:
            raise RefusalError("That has just been done. To do it again, use the buttons on its result.")
        scene, actor = self.encounter.scene, self.actor
        combatant = self.encounter.combatant(actor.id)
        combatant.presses += 1
        combatant.pressed = offers.digest(self.move)
        scene.named += [actor, *targets]
        reply = await perform(scene, self.encounter.game, self.move, actor, targets)
        if actor.hidden and visibility.wholly_hidden(scene):
            reply.controls += offers.in_private(scene, actor)
        elif not actor.hidden and (self.move.repeated() is None or reply.audience != "everyone"):
            reply.controls += offers.in_public(scene, actor)
        return reply

    async def play_at(self, *keys: str) -> Reply:
        known = {each.id: each for each in self.targets()}
        if not known.keys() >= set(keys):
            raise RefusalError("That target is down, or no longer there. Choose another.")
        return await self.play(*(known[key] for key in keys))

    def target_menu(self, page: int) -> Reply:
        scene, targets = self.encounter.scene, self.targets()
        if not targets:
            raise RefusalError("Nobody else in this fight is standing.")
        most = scene.caller.room.choices
        pages = -(-len(targets) // most)
        page %= pages
        choices = [_choice(self.encounter, each) for each in targets[page * most :][:most]]
        at_once = max(1, min(self.move.targeting(scene.figure(self.actor)).most, len(choices)))
        prompt = f"Choose up to {at_once} targets" if at_once > 1 else "Choose a target"
        aim = offers.move_call("turn-target", scene, self.actor, self.move)
        controls: list[Button | Menu] = [Menu(prompt, aim, choices, at_once)]
        if pages > 1:
            turn_page = offers.move_call("turn-target-page", scene, self.actor, self.move, page + 1)
            controls.append(Button("More targets", turn_page))
        lines = [f"Page {page + 1} of {pages}"] if pages > 1 else []
        return Reply(Card(prompt, f"{self.actor.name}: {self.offer.label}", lines), "me", controls)


async def perform(
    scene: Scene,
    game: AnyGame,
    move: Move[Any],
    actor: AnyCharacter | None,
    targets: Sequence[AnyCharacter],
    *,
    comment: str | None = None,
    audience: Audience = "everyone",
) -> Reply:
    """Play a move, typed or tapped. Within a fight, its card carries the buttons that may follow it."""
    reply = await moves.perform(scene, game, move, actor, targets, comment=comment, audience=audience)
    offers.after_move(scene, move, actor, targets, reply)
    return reply


async def move(
    scene: Scene, version: str, actor: str, presses: str, digest: str, target: str | None = None
) -> Reply:
    press = _Press.read(scene, version, actor, presses, digest)
    if target == offers.AS_BEFORE:
        aim = press.encounter.combatant(actor).aim
        return await press.play_at(*(aim.targets if aim else ()))
    if target:
        return await press.play_at(target)
    if not press.offer.needs_target:
        return await press.play()
    if not press.repeated and (obvious := press.obvious_target()):
        return await press.play(obvious)
    return press.target_menu(0)


async def target_chosen(
    scene: Scene, version: str, actor: str, presses: str, digest: str, *targets: str
) -> Reply:
    reply = await _Press.read(scene, version, actor, presses, digest).play_at(*targets)
    reply.retires = _TARGETS_OF_THE_TURN
    return reply


async def open_menu(scene: Scene, version: str, actor_id: str, menu: str) -> Reply:
    """Its spells or its manoeuvres, for its controller alone."""
    encounter = _encounter(scene, version, actor_id)
    actor, room = _actor(encounter, actor_id), scene.caller.room
    listed = (
        o for o in offers.listed_under(scene, actor, menu) if not o.gm_only or scene.rights.referees(actor)
    )
    labels: dict[str, str] = {}
    for offer in listed:
        labels.setdefault(offers.digest(offer.move), revealed(offer.label))
    if not labels:
        raise RefusalError(f"{actor.name} can't do that now. /init show has what is still on offer.")
    choices = [(label, digest) for digest, label in labels.items()]
    starts = range(0, len(choices), room.choices)
    presses = encounter.combatant(actor.id).presses
    controls: list[Button | Menu] = [
        Menu(
            "More" if start else "Choose",
            Call("turn-pick", (version, actor.id, presses, start)),
            choices[start:][: room.choices],
        )
        for start in starts[: room.rows]
    ]
    lines = ["The rest can be typed."] if starts[room.rows :] else []
    return Reply(Card(menu, actor.name, lines), "me", controls)


async def picked(scene: Scene, version: str, actor: str, presses: str, _menu: str, digest: str) -> Reply:
    reply = await move(scene, version, actor, presses, digest)
    if scene.facts:
        reply.retires = _PICKS_OF_THE_TURN
    else:
        reply.in_place = True
    return reply


async def target_page(scene: Scene, version: str, actor: str, presses: str, digest: str, page: str) -> Reply:
    reply = _Press.read(scene, version, actor, presses, digest).target_menu(int(page))
    reply.in_place = True
    return reply


async def open_panel(scene: Scene, version: str, actor: str | None = None) -> Reply:
    encounter = _encounter(scene, version, actor)
    return panel(encounter, _actor(encounter, actor))


async def switch_panel(scene: Scene, version: str, actor: str) -> Reply:
    reply = await open_panel(scene, version, actor)
    reply.in_place = True
    return reply


def panel(encounter: Encounter, actor: AnyCharacter) -> Reply:
    """All that a combatant can do, for its controller alone, with a way to the others of its turn."""
    scene = encounter.scene
    controls = offers.in_private(scene, actor)
    sharers = unseen(encounter) if actor.hidden else playable(encounter)
    place = sharers.index(actor)
    # Starting from the next one, so that a turn shared by more than a menu holds can be gone through.
    if others := [*sharers[place + 1 :], *sharers[:place]][: scene.caller.room.choices]:
        choices = [_choice(encounter, each) for each in others]
        controls.append(Menu("Act as another", Call("turn-switch", (encounter.fight.version,)), choices))
    lines = [revealed(tracker.condition(encounter, actor.id))]
    return Reply(
        Card(
            f"{actor.name}, unseen" if actor.hidden else f"{actor.name}'s turn",
            tracker.heading(encounter),
            lines,
        ),
        "me",
        controls,
    )


def playable(encounter: Encounter) -> list[AnyCharacter]:
    """Those whose turn it is, and as whom the caller may act."""
    return list(filter(encounter.scene.rights.controls, encounter.current))


def unseen(encounter: Encounter) -> list[AnyCharacter]:
    """The caller's hidden NPCs, which act whenever the caller likes. Those yet to act come first."""
    scene, combat = encounter.scene, encounter.combat
    hidden = (each for each in finding.combatants(scene) if each.hidden and scene.rights.controls(each))
    able = [each for each in hidden if each.id in combat.state.current or not combat.is_down(each.id)]
    return sorted(able, key=lambda each: encounter.combatant(each.id).acted_unseen)


def _encounter(scene: Scene, version: str, actor: str | None) -> Encounter:
    """A hidden NPC has no turn, so its buttons don't go out of date with one."""
    encounter = Encounter.here(scene)
    is_unseen = actor not in encounter.fight.current and any(each.id == actor for each in unseen(encounter))
    return encounter if is_unseen else Encounter.during(scene, version)


def _actor(encounter: Encounter, key: str | None) -> AnyCharacter:
    if key is not None and key not in encounter.fight.current:
        if hidden := next((each for each in unseen(encounter) if each.id == key), None):
            return hidden
        raise RefusalError("That combatant has left the fight, or it isn't its turn.")
    meant = [each for each in playable(encounter) if key in (None, each.id)]
    if not meant:
        raise RefusalError("It isn't your turn. These buttons are for whoever plays that combatant, or a GM.")
    return offers.first_up(encounter.scene, meant)


def _choice(encounter: Encounter, character: AnyCharacter) -> tuple[str, str]:
    health = encounter.game.health.describe(encounter.figure(character.id))
    return f"{character.name} · {health.word}{' · hidden' * character.hidden}", character.id
