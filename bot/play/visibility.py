"""What a viewer may see. Cards, refusals, name look-ups, autocomplete and history all ask here."""

from collections.abc import Callable
from dataclasses import replace

from bot.play.records.characters import AnyCharacter
from bot.play.records.waiting import SealedCard
from bot.play.replies import Button, Call, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.secrets import concealed, revealed
from bot.store.journal import JournalEntry
from bot.words.markup import person


def exists_for_caller(scene: Scene, character: AnyCharacter) -> bool:
    """To players, a hidden combatant isn't there at all."""
    return not character.hidden or scene.rights.controls(character)


def offered_to_caller(scene: Scene, character: AnyCharacter) -> bool:
    """Its name may be listed or suggested. An NPC that hasn't come on stage would spoil the surprise."""
    on_stage = not character.npc or scene.rights.fights_here(character)
    return (on_stage and exists_for_caller(scene, character)) or scene.rights.controls(character)


def readable_by_caller(scene: Scene, character: AnyCharacter) -> bool:
    return not character.npc or scene.rights.controls(character)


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
    return revealed(entry.summary) if scene.rights.server_gm or own_as_gm else public_summary(entry)


def public_summary(entry: JournalEntry) -> str:
    return "a private action" if entry.private else concealed(entry.summary)


def wholly_hidden(scene: Scene) -> bool:
    return bool(scene.named) and all(character.hidden for character in scene.named)


def deliver(scene: Scene, reply: Reply) -> list[Reply]:
    """The messages to send for an action, each worded for its readers."""
    replies = [_seal(scene, reply) if reply.audience == "gm" else reply]
    if replies[0].audience == "everyone" and any(character.hidden for character in scene.named):
        # Discord lets anyone read the options of a command that is answered in public.
        aside = Reply(replies[0].card, "me", retires=reply.retires)
        replies = (
            [replace(replies[0], audience="me", pings=[])] if wholly_hidden(scene) else [aside, *replies]
        )
    return [_worded(scene, each) for each in (*replies, *scene.announcements)]


def _worded(scene: Scene, reply: Reply) -> Reply:
    wording = concealed if reply.audience == "everyone" else _callers_wording(scene)
    return replace(reply, card=reply.card.reworded(wording))


def _seal(scene: Scene, reply: Reply) -> Reply:
    scene.require_server()
    caller = scene.caller
    sealed = scene.work.put(SealedCard(id=scene.new_id(), at=caller.at, roller=caller.user, card=reply.card))
    card = Card("Secret roll", lines=[f"{person(caller.user)} rolled for the GM's eyes."])
    open_, reveal = Call("sealed-open", (sealed.id,)), Call("sealed-reveal", (sealed.id,))
    return Reply(card, controls=[Button("Open", open_), Button("Reveal", reveal)])
