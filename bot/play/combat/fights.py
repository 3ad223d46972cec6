"""Starting and ending a fight."""

from bot.errors import RefusalError
from bot.play import finding, questions
from bot.play.combat import fallen, tracker, turns, unlanded
from bot.play.combat.battle import Battle
from bot.play.records.fights import Fight
from bot.play.replies import Call, Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.facts.shared import FightBegan, FightEnded, Stands
from bot.rules.figure import PARTY
from bot.text import counted


async def start(scene: Scene, game: str | None) -> Reply:
    scene.require_server()
    scene.rights.require_host("start a fight here")
    if scene.fight:
        raise RefusalError("A fight is already running in this channel. Finish it with /init end.")
    key = finding.game_meant(scene, game).key
    caller = scene.caller
    fight = Fight(
        id=scene.new_id(),
        channel=caller.channel,
        game=key,
        runner=caller.user,
        version=caller.request,
        campaign=caller.campaign,
    )
    scene.work.put(fight)
    scene.facts = [FightBegan(None)]
    advice = "Players press Join. The GM adds foes with /init add, and presses Next to begin."
    card = Card("Roll initiative", scene.games[key].title, [advice])
    return Reply(card, controls=[*tracker.buttons(fight)])


async def end(scene: Scene) -> Reply:
    battle = Battle.here(scene)
    scene.rights.require_runner("end it")
    length = counted(battle.fight.round, battle.game.combat.round_name.lower())
    reply = Reply(Card(tracker.OVER, length, tracker.survivors(battle)))
    await tracker.fetch_waiting(battle)
    waiting = tracker.hold_ups(battle)
    unseen = [(prompt, asked) for prompt, asked in waiting if asked.hidden or prompt.private]
    unlanded.set_aside(battle, [each for each in waiting if each not in unseen], reply)
    if own := [(prompt, asked) for prompt, asked in unseen if scene.rights.controls(asked)]:
        scene.announcements.append(private(Card("Hits that the players didn't see")))
        unlanded.set_aside(battle, own, scene.announcements[-1])
    reply.controls += await fallen.loot_button(scene, battle.fight)
    scene.facts = [_ending(battle)]
    dissolve(battle)
    return reply


def _ending(battle: Battle) -> FightEnded:
    party: list[Stands] = []
    foes: list[Stands] = []
    for figure in battle.combat.figures():
        if not figure.hidden:
            (party if figure.allegiance == PARTY else foes).append(battle.game.health.standing(figure))
    return FightEnded(None, battle.fight.round, battle.game.combat.round_name, party, foes)


async def end_pressed(scene: Scene, fight: str) -> Reply:
    Battle.still_on(scene, fight)
    reply = await end(scene)
    reply.retires = Call(turns.END_FIGHT)
    return reply


async def abandon(scene: Scene) -> None:
    """The channel is gone: end its fight, so that its sheets are free for another."""
    if scene.fight:
        dissolve(Battle.here(scene))
    await tracker.forget(scene)


def dissolve(battle: Battle) -> None:
    scene, fight = battle.scene, battle.fight
    battle.leave([battle.character(key) for key in fight.order])
    for prompt in questions.waiting(scene, fight.channel):
        scene.work.delete(prompt)
    scene.work.delete(fight)
