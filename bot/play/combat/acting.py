"""Taking a turn by buttons: the move, and the choice of its targets."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.errors import RefusalError
from bot.play import finding, moves, questions, visibility
from bot.play.combat import offers, panels, settling, turn_buttons, turns
from bot.play.combat.battle import Battle
from bot.play.mapping import areas, viewing
from bot.play.records.characters import AnyCharacter
from bot.play.replies import REFUSED, TURN_CONTROLS, Audience, Button, Call, Menu, Reply, private
from bot.play.scene import Scene
from bot.rules import aiming
from bot.rules.cards import Card
from bot.rules.facts.movement import Walked
from bot.rules.fight.facts import only_asks
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Offer, Role
from bot.rules.secrets import concealed
from bot.rules.walk import Walk
from bot.words.markup import bold
from bot.words.movement import too_far


@dataclass(frozen=True)
class _Press:
    """A move's button, checked against the fight as it is now."""

    battle: Battle
    actor: AnyCharacter
    offer: Offer
    repeated: bool
    """The same move has been made since the button was drawn, as in a double click."""

    @classmethod
    def read(cls, scene: Scene, version: str, actor_id: str, presses: str, digest: str) -> "_Press":
        battle = panels.encounter_for(scene, version, actor_id)
        actor = panels.actor_for(battle, actor_id)
        offer = offers.find(scene, actor, digest)
        if offer is None:
            raise RefusalError(f"{actor.name} can't do that now. /init show has what is still on offer.")
        if offer.gm_only and not scene.rights.referees(actor):
            raise RefusalError(f"{offer.label} is the GM's to grant.")
        combatant = battle.combatant(actor.id)
        return cls(
            battle,
            actor,
            offer,
            combatant.pressed == offers.digest(offer.move) and combatant.presses > int(presses),
        )

    @property
    def move(self) -> Move[Any]:
        return self.offer.move

    def is_foe(self, other: AnyCharacter) -> bool:
        return self.battle.figure(self.actor.id).opposes(self.battle.figure(other.id))

    def targets(self) -> list[AnyCharacter]:
        """Those whom the caller may know of, the likeliest first and fallen foes last."""
        scene = self.battle.scene
        known = [each for each in finding.combatants(scene) if visibility.exists_for_caller(scene, each)]
        if self.move.role is Role.ATTACK:
            known = [each for each in known if each is not self.actor and not finding.is_down(scene, each)]
        hostile = self.move.targeting(scene.figure(self.actor)).hostile

        def rank(each: AnyCharacter) -> tuple[int, ...]:
            foe = self.is_foe(each)
            fallen = (foe or hostile) and finding.is_down(scene, each)
            away = panels.distance(self.battle, self.actor, each)
            return fallen, foe != hostile, hostile and each is self.actor, each.hidden, away

        return sorted(known, key=rank)

    def obvious_target(self) -> AnyCharacter | None:
        foes = list(filter(self.is_foe, self.targets())) if self.move.role is Role.ATTACK else []
        return foes[0] if len(foes) == 1 and not foes[0].hidden else None

    async def play(self, *targets: AnyCharacter) -> Reply:
        if self.repeated:
            raise RefusalError("That has just been done. To do it again, use the buttons on its result.")
        scene, actor = self.battle.scene, self.actor
        combatant = self.battle.combatant(actor.id)
        combatant.presses += 1
        combatant.pressed = offers.digest(self.move)
        scene.named += [actor, *targets]
        scene.by_button = self.move.belongs_on_own_turn and actor.id in self.battle.fight.current
        reply = await perform(scene, self.battle.game, self.move, actor, targets)
        walks = isinstance(self.move, Walk)
        if actor.hidden and visibility.wholly_hidden(scene):
            reply.controls += turn_buttons.in_private(scene, actor)
        elif not (actor.hidden or scene.sequel) and (
            self.move.repeated() is None or reply.audience != "everyone" or reply.map
        ):
            reply.controls += turn_buttons.in_public(scene, offers.up_after(scene, actor) if walks else actor)
        if reply.audience == "everyone" and not actor.hidden:
            reply.retires, reply.continues = TURN_CONTROLS, scene.caller.turn_card
        return reply

    async def play_at(self, *keys: str) -> Reply:
        known = {each.id: each for each in self.targets()}
        if not known.keys() >= set(keys):
            raise RefusalError("That target is down, or no longer there. Choose another.")
        return await self.play(*(known[key] for key in keys))

    def _prospects(self, targets: Sequence[AnyCharacter]) -> dict[str, str]:
        """On a map, what choosing each would take."""
        combat, actor = self.battle.combat, self.battle.figure(self.actor.id)
        if not (combat.battlefield and actor.spot):
            return {}
        prospect, found = aiming.prospects(combat.battlefield, actor), {}
        for target in (self.battle.figure(each.id) for each in targets if not each.hidden):
            with suppress(RefusalError):
                wanted = self.move.range(combat.table(actor, [target]))
                if wanted and target.spot and target is not actor:
                    found[target.id] = prospect(target.spot.hex, wanted)
        return found

    def target_menu(self, page: int) -> Reply:
        scene, targets = self.battle.scene, self.targets()
        if not targets:
            raise RefusalError("Nobody else in this fight is standing.")
        most = scene.caller.room.choices
        pages = -(-len(targets) // most)
        page %= pages
        on_turn_card = scene.caller.message is not None and scene.caller.message == scene.caller.turn_card
        is_public = on_turn_card and pages == 1 and not any(each.hidden for each in (self.actor, *targets))
        shown = targets[page * most :][:most]
        # What an NPC can reach would tell its speed and its weapon.
        prospects = {} if is_public and self.actor.npc else self._prospects(shown)
        choices = [
            (*panels.choice(self.battle, each, self.actor), prospects.get(each.id, "")) for each in shown
        ]
        at_once = max(1, min(self.move.targeting(scene.figure(self.actor)).most, len(choices)))
        prompt = f"Choose up to {at_once} targets" if at_once > 1 else "Choose a target"
        aim = turn_buttons.move_call("turn-target", scene, self.actor, self.move)
        controls: list[Button | Menu] = [Menu(prompt, aim, choices, at_once)]
        if pages > 1:
            turn_page = turn_buttons.move_call("turn-target-page", scene, self.actor, self.move, page + 1)
            controls.append(Button("More targets", turn_page))
        if is_public:
            turn = turns.announcement(self.battle)
            if not self.actor.npc:
                turn.card.lines.append(f"{bold(concealed(self.offer.label))}: {prompt.lower()} below.")
            return Reply(
                turn.card,
                controls=[*turn.controls, *controls],
                retires=TURN_CONTROLS,
                continues=scene.caller.message,
            )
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
    move, comment = moves.without_comment(move, comment)
    if (
        actor
        and move.belongs_on_own_turn
        and (refused := await _settle_first(scene, game, move, actor, targets))
    ):
        return refused
    if actor and (aimed := await areas.preview(scene, game, move, actor, targets, comment, audience)):
        reply, covered = aimed
        seen = await viewing.view(Battle.here(scene), for_gm=actor.hidden)
        reply.map = seen._replace(area=covered, reach=frozenset(), further=frozenset(), trail=())
        return reply
    reply = await moves.perform(scene, game, move, actor, targets, comment=comment, audience=audience)
    if only_asks(scene.facts):
        # There is nothing yet to repeat or to follow.
        return reply
    _tell_gm_if_too_far(scene, reply)
    offers.remember(scene, move, actor, targets, reply)
    turns.conclude(scene, reply, targets)
    if actor and not scene.sequel:
        turn_buttons.follow_up(scene, move, actor, reply)
    return reply


def _tell_gm_if_too_far(scene: Scene, reply: Reply) -> None:
    """A public card leaves that out for an NPC, whose pace is a secret."""
    if reply.audience != "everyone" or scene.aside:
        return
    for fact in scene.facts:
        if isinstance(fact, Walked) and fact.guarded and fact.public() and (lines := too_far(fact)):
            scene.announcements.append(private(Card("Further than the rules allow", lines=lines)))


async def _settle_first(
    scene: Scene, game: AnyGame, move: Move[Any], actor: AnyCharacter, targets: Sequence[AnyCharacter]
) -> Reply | None:
    """Land the hits that wait on the actor. If they stop the move, the reply tells of them instead."""
    if not any(prompt.asked == actor.id for prompt in questions.waiting(scene, scene.caller.channel)):
        return None
    table = await moves.table_for(scene, game, move, actor, targets)
    table.check(move)
    settled = await settling.settle_hits_on(scene, actor)
    try:
        table.check(move)
    except RefusalError as error:
        scene.announcements += [*settled[1:], private(Card(REFUSED, lines=[str(error)]))]
        return settled[0]
    scene.announcements += settled
    return None


async def move(
    scene: Scene, version: str, actor: str, presses: str, digest: str, target: str | None = None
) -> Reply:
    press = _Press.read(scene, version, actor, presses, digest)
    if target == turn_buttons.AS_BEFORE:
        aim = press.battle.combatant(actor).aim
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
    reply.retires = reply.retires or Call("turn-target")
    return reply


async def picked(scene: Scene, version: str, actor: str, presses: str, _menu: str, digest: str) -> Reply:
    reply = await move(scene, version, actor, presses, digest)
    if scene.facts:
        reply.retires = TURN_CONTROLS
    else:
        reply.in_place = True
    return reply


async def target_page(scene: Scene, version: str, actor: str, presses: str, digest: str, page: str) -> Reply:
    reply = _Press.read(scene, version, actor, presses, digest).target_menu(int(page))
    reply.in_place = True
    return reply
