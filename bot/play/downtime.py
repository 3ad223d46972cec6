"""Days of downtime, and the XP that they earn."""

import asyncio

from bot import limits
from bot.errors import RefusalError
from bot.play import finding
from bot.play.characters import experience
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.downtime import UnpaidDays
from bot.play.replies import Button, Call, Reply
from bot.play.scene import Scene
from bot.rules.advancement import Award
from bot.rules.cards import Card
from bot.rules.downtime import pass_days
from bot.rules.facts.downtime import DaysPassed, Recovered
from bot.rules.figure import AnyFigure
from bot.text import counted

VERB = "daily-xp"
MOST_DAYS = 365

Resting = list[tuple[AnyCharacter, list[AnyFigure]]]
"""Each with its company."""


async def take(scene: Scene, resting: Resting, days: int) -> Reply:
    if len(resting) > limits.RESTING_TOGETHER:
        raise RefusalError(
            f"Days can pass for {limits.RESTING_TOGETHER} at once, and this party has {len(resting):,}. "
            "See /party remove."
        )
    for character, _ in resting:
        if character.fight:
            raise RefusalError(f"{scene.figure(character)} is in a fight. End that before days pass.")
    # A year for a large party would hold up every other server.
    recovered = await asyncio.to_thread(_recover, scene, resting, days)
    only_npcs = all(character.npc for character, _ in resting)
    reply = Reply(scene.tell([DaysPassed(None, days, recovered)]), "me" if only_npcs else "everyone")
    # Days that change no sheet still belong in the recap.
    scene.work.touch(resting[0][0])
    if earners := [character.id for character, _ in resting if _earns_xp(scene, character)]:
        unpaid = scene.work.put(UnpaidDays(id=scene.new_id(), at=scene.caller.at, days=days, sheets=earners))
        reply.controls.append(_award_button(unpaid))
    return reply


def offer_again(unpaid: UnpaidDays) -> Reply:
    """For an award that has been undone."""
    card = Card(f"{counted(unpaid.days, 'day')} of downtime", lines=["Their XP is on offer again."])
    return Reply(card, controls=[_award_button(unpaid)])


def _award_button(unpaid: UnpaidDays) -> Button:
    return Button("Award daily XP (GM)", Call(VERB, (unpaid.id,)), "success")


def _recover(scene: Scene, resting: Resting, days: int) -> list[Recovered]:
    return [pass_days(scene.games[each.game], scene.figure(each), days, company) for each, company in resting]


def _earns_xp(scene: Scene, character: AnyCharacter) -> bool:
    health = scene.games[character.game].health
    if character.npc or character.master or not health.convalescence.earns_xp:
        return False
    return not finding.is_dead(scene, character)


async def award(scene: Scene, key: str) -> Reply:
    scene.rights.require_gm("award XP")
    unpaid = await scene.work.get(UnpaidDays, key)
    if unpaid is None:
        raise RefusalError("Those days have been paid or undone, or are too old. /xp award takes days too.")
    earners = [earner for each in unpaid.sheets if (earner := await scene.work.get(Character, each))]
    if not earners:
        raise RefusalError("Their sheets have since been deleted.")
    scene.work.delete(unpaid)
    why = f"{counted(unpaid.days, 'day')} of downtime"
    reply = await experience.award_to(scene, earners, Award(days=unpaid.days), why)
    reply.retires = Call(VERB)
    return reply
