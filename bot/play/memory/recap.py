"""`/recap`, and the whole log as a file. Both only read, so they run without the server's lock."""

from itertools import takewhile

from bot import limits
from bot.play.memory import chronicle
from bot.play.records.characters import Character
from bot.play.replies import Button, Call, File, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Section
from bot.rules.powers.durations import DAY
from bot.rules.secrets import concealed
from bot.store.reader import Reader
from bot.text import counted, listed
from bot.words import logbook, story

WHOLE_LOG = "whole-log"
_MOST_STANDING = 8


async def recap(scene: Scene, days: int | None) -> Reply:
    scene.require_server()
    caller = scene.caller

    def tell(reader: Reader) -> Card:
        events = chronicle.newest_first(reader, caller)
        if days is None:
            return story.card("Last time", chronicle.since_last_session(events, caller.at)[::-1])
        recent = list(takewhile(lambda event: event.at >= caller.at - days * DAY, events))
        return story.card(f"In the last {counted(days, 'day')}", recent[::-1])

    card = await scene.archive.read(tell)
    card.sections.append(Section("Now", await _standing(scene)))
    return Reply(card, controls=[Button("Whole log", Call(WHOLE_LOG))])


async def _standing(scene: Scene) -> list[str]:
    party = await scene.work.records.party(scene.caller.campaign)
    lines = []
    for member in scene.work.adopt(Character, party[:_MOST_STANDING]):
        figure = scene.figure(member)
        if not member.hidden:
            parts = (
                scene.games[member.game].health.status(figure),
                listed(each.name for each in figure.effects),
            )
            lines.append(story.brief(concealed(" · ".join(filter(None, parts)))))
    more = len(party) - _MOST_STANDING
    return [*lines, f"And {more:,} more, in /party show."] if more > 0 else lines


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
