"""`/recap`, and the whole log as a file. Both only read, so they run without the server's lock."""

from itertools import takewhile

from bot import limits
from bot.play.characters.party import pooled_money
from bot.play.memory import chronicle
from bot.play.records.characters import AnyCharacter, Character
from bot.play.replies import Button, Call, File, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.powers.durations import DAY
from bot.rules.secrets import concealed
from bot.store.reader import Reader
from bot.text import counted, listed
from bot.words import logbook, story
from bot.words.things import PARTY_PURSE

WHOLE_LOG = "whole-log"
_MOST_STANDING = 8


async def recap(scene: Scene, days: int | None) -> Reply:
    scene.require_server()
    caller = scene.caller

    def tell(reader: Reader) -> Card:
        events = chronicle.newest_first(reader, caller)
        if days is None:
            return story.card("Last time", *chronicle.last_session(events, caller.at))
        recent = list(takewhile(lambda event: event.at >= caller.at - days * DAY, events))
        return story.card(f"In the last {counted(days, 'day')}", recent[::-1])

    card = await scene.archive.read(tell)
    card.sections.append(Section("Now", await _standing(scene)))
    return Reply(card, controls=[Button("Whole log", Call(WHOLE_LOG))])


async def _standing(scene: Scene) -> list[str]:
    party = await scene.work.records.party(scene.caller.campaign)
    members = scene.work.adopt(Character, party[:_MOST_STANDING])
    lines = [_member_line(scene, member) for member in members if not member.hidden]
    if more := len(party[_MOST_STANDING:]):
        lines.append(f"And {more:,} more, in /party show.")
    if pooled := await pooled_money(scene):
        lines.append(f"{PARTY_PURSE.capitalize()}: {pooled}")
    return lines


def _member_line(scene: Scene, member: AnyCharacter) -> str:
    figure = scene.figure(member)
    parts = (
        scene.games[member.game].health.status(figure),
        str(figure.book.money(member.sheet.money)) if member.sheet.money and not member.npc else "",
        listed(each.name for each in figure.effects),
    )
    return story.brief(concealed(" · ".join(filter(None, parts))))


async def whole_log(scene: Scene) -> Reply:
    scene.require_server()
    gm = scene.rights.gm
    content = await scene.archive.read(
        lambda reader: logbook.markdown(
            chronicle.newest_first(reader, scene.caller, secret_notes=gm), limits.EXPORT_BYTES
        )
    )
    lines = [logbook.REACH, *["A GM's copy has the secret notes too."] * gm]
    return Reply(
        Card("The whole log", lines=lines), "me", file=File("gm-log.md" if gm else "log.md", content)
    )
