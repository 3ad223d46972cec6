"""Asking before anything is overwritten or erased."""

from bot.errors import RefusalError
from bot.play.records.unfinished import CONFIRM_SECONDS, HeldUpload, Upload
from bot.play.replies import Button, Call, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Tone


def ask(scene: Scene, card: Card, label: str, verb: str, *arguments: object) -> Reply:
    """The button's action gets the time of asking, which it passes to `require_fresh`, then `arguments`."""
    card.tone = Tone.DIRE
    confirm = Button(label, Call(verb, (scene.caller.at, *arguments)), "danger")
    return Reply(card, "me", [confirm, Button("Cancel", Call("cancel", (scene.caller.request,)))])


def require_fresh(scene: Scene, asked_at: str) -> None:
    if scene.caller.at - int(asked_at) > CONFIRM_SECONDS:
        raise RefusalError(
            f"That question is over {CONFIRM_SECONDS // 60} minutes old. Use the command again."
        )


def hold(scene: Scene, upload: Upload) -> int:
    """Keep a file for the length of a question. Returns what `release` needs."""
    caller = scene.caller
    return scene.work.put(
        HeldUpload(user=caller.user, version=caller.request, at=caller.at, upload=upload)
    ).version


async def look_at(scene: Scene, version: str) -> Upload:
    return (await _still_held(scene, version)).upload


async def release(scene: Scene, version: str) -> Upload:
    held = await _still_held(scene, version)
    scene.work.delete(held)
    return held.upload


async def cancel(scene: Scene, version: str) -> Reply:
    if held := await _held(scene, version):
        scene.work.delete(held)
    return answered(Card("Cancelled", lines=["Nothing was changed."]))


def answered(card: Card) -> Reply:
    """What takes the question's place."""
    return Reply(card, "me", in_place=True, offers_undo=False)


async def _held(scene: Scene, version: str) -> HeldUpload | None:
    held = await scene.work.get(HeldUpload, str(scene.caller.user))
    return held if held and held.version == int(version) else None


async def _still_held(scene: Scene, version: str) -> HeldUpload:
    if held := await _held(scene, version):
        return held
    raise RefusalError("That has been answered already, is too old, or a later upload took its place.")
