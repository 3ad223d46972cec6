"""Hits that were still waiting for an answer when their fight ended: naming them, and landing them."""

from collections.abc import Sequence

from bot.errors import RefusalError
from bot.play import moves
from bot.play.combat.battle import Battle
from bot.play.combat.settling import default_answer
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.waiting import Prompt, Unlanded, UnlandedHit
from bot.play.replies import Button, Call, Reply
from bot.play.scene import Scene
from bot.rules.cards import Section, abridged
from bot.rules.facts import Fact
from bot.rules.facts.shared import Delivers, Reached

VERB = "land"


def set_aside(battle: Battle, waiting: Sequence[tuple[Prompt, AnyCharacter]], reply: Reply) -> None:
    """Name them on the reply, and offer to land those on sheets that outlast the fight."""
    scene, lines, hits = battle.scene, [], []
    for prompt, asked in waiting:
        other = scene.work.peek(Character, prompt.other or "")
        lines.append(
            f"{scene.figure(asked)}, from {scene.figure(other)}" if other else str(scene.figure(asked))
        )
        if not asked.temporary and (move := default_answer(scene.games[prompt.game], prompt)):
            stand_in = other.body() if other and other.npc else None
            hits.append(UnlandedHit(asked=asked.id, other=prompt.other, move=move.saved(), stand_in=stand_in))
    reply.card.sections.append(Section("Never answered", abridged(lines)))
    if hits:
        kept = scene.work.put(
            Unlanded(id=scene.new_id(), at=scene.caller.at, by=scene.caller.user, hits=hits)
        )
        reply.controls.append(Button("Land them", Call(VERB, (kept.id, reply.audience)), "danger"))


async def land(scene: Scene, key: str, audience: str) -> Reply:
    unlanded = await scene.work.get(Unlanded, key)
    if unlanded is None:
        raise RefusalError("Those have already landed, or are too old.")
    if unlanded.by != scene.caller.user:
        scene.rights.require_gm("land them")
    scene.work.delete(unlanded)
    landed = [fact for hit in unlanded.hits if (fact := await _land(scene, hit))]
    if not landed:
        raise RefusalError("Their sheets have since been deleted.")
    receivers = list(dict.fromkeys(fact.who for fact in landed if fact.who))
    card = scene.tell([Delivers(None, receivers, healing=False), *landed])
    return Reply(card, "me" if audience == "me" else "everyone", retires=Call(VERB))


async def _land(scene: Scene, hit: UnlandedHit) -> Fact | None:
    asked = await scene.work.get(Character, hit.asked)
    if asked is None:
        return None
    game = scene.games[asked.game]
    other = (
        Character.decode(hit.stand_in, game)
        if hit.stand_in
        else await scene.work.get(Character, hit.other or "")
    )
    if hit.other and other is None:
        return None
    table = moves.set_table(scene, game, asked, [other] if other else [])
    table.may_wound = lambda _: True
    return Reached(table.actor.who, table.play(game.restore(hit.move)))
