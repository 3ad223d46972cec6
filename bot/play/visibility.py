"""What a viewer may see. Cards, refusals, name look-ups, autocomplete and history all ask here."""

from collections.abc import Callable
from dataclasses import replace

from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.waiting import SealedCard
from bot.play.replies import Button, Call, Menu, Reply, private
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.facts import Fact, stored
from bot.rules.secrets import concealed, revealed
from bot.store.journal import JournalEntry
from bot.text import listed
from bot.words.markup import person
from bot.words.telling import tell


def exists_for_caller(scene: Scene, character: AnyCharacter) -> bool:
    """To players, a hidden combatant isn't there at all."""
    return not character.hidden or scene.rights.controls(character)


def offered_to_caller(scene: Scene, character: AnyCharacter) -> bool:
    """Its name may be listed or suggested. An NPC that hasn't come on stage would spoil the surprise."""
    on_stage = not character.npc or scene.rights.fights_here(character)
    return (on_stage and exists_for_caller(scene, character)) or scene.rights.controls(character)


def readable_by_caller(scene: Scene, character: AnyCharacter) -> bool:
    return not character.npc or scene.rights.controls(character)


def is_someone_elses(scene: Scene, character: AnyCharacter) -> bool:
    """An NPC is any of its GMs' own, but a player character is only its player's."""
    return not scene.rights.controls(character) if character.npc else character.owner != scene.caller.user


def for_caller(scene: Scene, text: str) -> str:
    """Text that only the caller will read. Its secrets stay unless every NPC behind them is theirs."""
    return _callers_wording(scene)(text)


def _callers_wording(scene: Scene) -> Callable[[str], str]:
    trusted = all(readable_by_caller(scene, character) for character in scene.met.values())
    return revealed if trusted else concealed


def listed_for_caller(scene: Scene, entry: JournalEntry) -> bool:
    """That a private action took place is itself a secret, from all but its author and the GMs."""
    return not entry.private or scene.rights.gm or entry.user == scene.caller.user


def summary_for_caller(scene: Scene, entry: JournalEntry) -> str:
    """Another's action may tell of an NPC that a channel's GM can't read."""
    own_as_gm = scene.rights.gm and entry.user == scene.caller.user and entry.channel == scene.caller.channel
    return revealed(_summary(entry)) if scene.rights.server_gm or own_as_gm else public_summary(entry)


def public_summary(entry: JournalEntry) -> str:
    return "a private action" if entry.private else concealed(_summary(entry))


def _summary(entry: JournalEntry) -> str:
    """Worded afresh from its facts. One that has none that this version knows is told as it was then."""
    facts = facts_of(entry)
    return tell(facts).summary if facts else entry.summary


def facts_of(entry: JournalEntry) -> list[Fact]:
    """Empty if it has none, or this version can't read them."""
    try:
        return stored.loads(entry.facts) if entry.facts else []
    except ValueError:
        return []


def wholly_hidden(scene: Scene) -> bool:
    return bool(scene.named) and all(character.hidden for character in scene.named)


def is_private(scene: Scene, reply: Reply) -> bool:
    return reply.audience != "everyone" or wholly_hidden(scene)


def notice_of_change(scene: Scene, reply: Reply) -> Card | None:
    """What the channel is told of a private action that changed other players' characters."""
    changed = _changed_for_others(scene) if is_private(scene, reply) else []
    if not changed:
        return None
    line = f"{person(scene.caller.user)} changed the sheet."
    # A roll's result stays as private as it was asked to be.
    title = "Changed by a private roll" if scene.facts else reply.card.title
    return Card(title, listed(each.name for each in changed), [line])


def _changed_for_others(scene: Scene) -> list[AnyCharacter]:
    """The other players' characters that the action has changed."""
    touched = {**scene.met, **{each.id: each for each in scene.named}}.values()
    return [
        each
        for each in touched
        if not each.npc and is_someone_elses(scene, each) and _has_changed(scene, each)
    ]


def _has_changed(scene: Scene, character: AnyCharacter) -> bool:
    row = scene.work.stored(Character, character.id)
    return row is not None and scene.work.decode(Character, row.body, row.game) != character


def deliver(scene: Scene, reply: Reply) -> list[Reply]:
    """The messages to send for an action, each worded for its readers.

    Discord lets anyone read the options of a command that is answered in public. Where those are secret,
    the answer is private and the public message follows it.
    """
    if reply.audience == "gm":
        replies = _sealed(scene, reply)
    elif reply.audience == "everyone" and wholly_hidden(scene):
        replies = [replace(reply, audience="me", pings=[])]
    elif reply.audience == "everyone" and (scene.aside or _names_own_hidden(scene)):
        replies = [
            Reply(
                scene.aside or reply.card,
                "me",
                retires=None if reply.continues else reply.retires,
                redraws=reply.redraws,
            ),
            reply,
        ]
    else:
        replies = [reply]
    if notice := notice_of_change(scene, reply):
        replies.append(Reply(notice))
    return [_worded(scene, each) for whole in (*replies, *scene.announcements) for each in _prefaced(whole)]


def _prefaced(reply: Reply) -> list[Reply]:
    return [Reply(reply.preface, reply.audience, retires=reply.retires), reply] if reply.preface else [reply]


def _names_own_hidden(scene: Scene) -> bool:
    return any(each.hidden and exists_for_caller(scene, each) for each in scene.named)


def _worded(scene: Scene, reply: Reply) -> Reply:
    wording = concealed if reply.audience == "everyone" else _callers_wording(scene)
    return replace(
        reply, card=reply.card.reworded(wording), redraws=reply.redraws and _worded(scene, reply.redraws)
    )


def _sealed(scene: Scene, reply: Reply) -> list[Reply]:
    scene.require_server()
    caller = scene.caller
    sealed = scene.work.put(SealedCard(id=scene.new_id(), at=caller.at, roller=caller.user, card=reply.card))
    card = Card("Secret roll", lines=[f"{person(caller.user)} rolled for the GM's eyes."])
    open_, reveal = Call("sealed-open", (sealed.id,)), Call("sealed-reveal", (sealed.id,))
    buttons: list[Button | Menu] = [Button("Open", open_), Button("Reveal", reveal)]
    if wholly_hidden(scene):
        return [Reply(card, "me", buttons)]
    return [
        private(Card("Secret roll", lines=["Only a GM can open the result."])),
        Reply(card, controls=buttons),
    ]
