"""Starting or resuming a draft, and answering its controls."""

from bot import limits
from bot.errors import RefusalError
from bot.play.building import pages, revising
from bot.play.building.editor import DraftEditor
from bot.play.characters import sheets, showing
from bot.play.records.unfinished import AnyDraft, Draft, draft_type
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Tone
from bot.rules.editing import blank_sheet, editing
from bot.rules.game import AnyGame
from bot.rules.placing.identity import set_identity
from bot.text import checked_name, clean, fold

_UNNAMED = "Your character"


async def start(scene: Scene, game: str | None = None, name: str | None = None) -> Reply:
    """Pick up the caller's draft, or begin one."""
    scene.require_server()
    drafts = {key: draft for key in scene.games if (draft := await _draft(scene, key))}
    if game:
        key = scene.find_game(game).key
    elif len(drafts) == 1 and not name:
        [key] = drafts
    elif scene.local_game:
        key = scene.local_game
    else:
        return _which_game(scene, drafts, name)
    draft = drafts.get(key)
    if draft and draft.named and name and fold(name) != fold(draft.sheet.name):
        raise RefusalError(
            f"You are still building {draft.sheet.name} for that game. "
            "Use /sheet build without a name to finish, rename or discard that draft."
        )
    editor = DraftEditor(scene, draft) if draft else await _begin(scene, scene.games[key])
    if name and not editor.draft.named:
        await editor.set_name(name)
        editor.go_to(1)
    return _turned(editor)


def _which_game(scene: Scene, drafts: dict[str, AnyDraft], name: str | None) -> Reply:
    options = [
        (f"{game.title}: go on with {drafts[key].sheet.name}" if key in drafts else game.title, key)
        for key, game in scene.games.items()
    ]
    # The name rides in the values, which unlike the menu's id have room for it.
    named = f" {checked_name(name)}" if name else ""
    menu = Menu("Choose a game", Call("build-game"), [(label, key + named) for label, key in options])
    lines = ["Only you see these pages. Leave when you like: /sheet build picks up where you stopped."]
    return Reply(Card("Build a character", lines=lines), "me", [menu])


async def game_chosen(scene: Scene, value: str) -> Reply:
    game, _, name = value.partition(" ")
    return await start(scene, game, name)


async def _draft(scene: Scene, game: str) -> AnyDraft | None:
    return await scene.work.get(Draft, f"{scene.caller.user}:{game}")


async def _begin(scene: Scene, game: AnyGame) -> DraftEditor:
    caller = scene.caller
    await sheets.require_room(scene, caller.user)
    sheet = blank_sheet(game, _UNNAMED)
    draft = draft_type(game.state)(user=caller.user, version=caller.request, at=caller.at, sheet=sheet)
    editor = DraftEditor(scene, scene.work.put(draft))
    with editing(game, editor.figure, new=True):
        return editor


def _turned(editor: DraftEditor, *said: str, problem: str = "") -> Reply:
    """The page after a change, whose controls replace all earlier ones."""
    editor.draft.version, editor.draft.at = editor.scene.caller.request, editor.scene.caller.at
    return pages.page(editor, said, problem)


async def control(scene: Scene, game: str, version: str, verb: str, *given: str) -> Reply:
    draft = await _draft(scene, game)
    if draft is None:
        raise RefusalError("That draft has been finished or discarded. Begin another with /sheet build.")
    editor = DraftEditor(scene, draft)
    if draft.version != int(version):
        return pages.page(editor, problem="That page was out of date. This is where the draft stands now.")
    match verb:
        case "next" | "back" | "stay":
            editor.go_to(draft.step + {"next": 1, "back": -1, "stay": 0}[verb])
            return _turned(editor)
        case "go":
            editor.go_to(int(given[0]))
            return _turned(editor)
        case "open":
            return pages.form(editor, *given)
        case "pick":
            return _pick(editor, given[0], given[-1])
        case "finish":
            return await _finish(editor)
        case "ask":
            return _ask_to_discard(editor)
        case "discard":
            scene.work.delete(draft)
            return Reply(
                Card("Draft discarded", lines=["Begin again with /sheet build."]), "me", in_place=True
            )
    return await _edit(editor, verb, given)


async def _edit(editor: DraftEditor, verb: str, given: tuple[str, ...]) -> Reply:
    """A refusal shows on the page and keeps what was typed, so that one slip doesn't cost a whole form."""
    try:
        with editor.trying():
            said = await _apply(editor, verb, given)
    except RefusalError as error:
        typed = {"entry": given[1:], "remove": (), "offer": ()}.get(verb, given)
        editor.draft.refused = [
            "\n".join(map(clean, text.splitlines()))[: limits.TRAITS_TEXT] for text in typed
        ]
        editor.draft.refused_by = verb
        return _turned(editor, problem=str(error))
    editor.go_to(editor.draft.step + (verb in ("name", "detail")))
    return _turned(editor, *said)


async def _apply(editor: DraftEditor, verb: str, given: tuple[str, ...]) -> list[str]:
    match verb:
        case "name":
            await editor.set_name(*given)
        case "detail":
            return revising.set_detail(editor, *given)
        case "traits":
            editor.set_traits(given)
        case "others":
            revising.set_others(editor, *given)
        case "identity":
            set_identity(editor.figure, *given)
        case "specialties":
            editor.set_specialties(*given)
        case "entry":
            return [f"Added {revising.add_entry(editor, *given)}"]
        case "remove":
            return [f"Took off {editor.remove_entry(int(given[0]))}"]
        case "offer":
            return editor.play_offer()
    return []


def _pick(editor: DraftEditor, category: str, name: str) -> Reply:
    """An entry that needs points or a detail opens the form for them."""
    try:
        with editor.trying():
            added = editor.add_entry(category, name)
    except RefusalError as error:
        return pages.form(editor, "entry", category, typed=[name], hint=str(error))
    editor.go_to(editor.draft.step)
    return _turned(editor, f"Added {added}")


def _ask_to_discard(editor: DraftEditor) -> Reply:
    card = Card("Discard this draft?", editor.draft.sheet.name, ["It can't be brought back."], tone=Tone.DIRE)
    buttons = [Button("Discard it", editor.call("discard"), "danger"), Button("Keep it", editor.call("stay"))]
    return Reply(card, "me", [*buttons], in_place=True)


async def _finish(editor: DraftEditor) -> Reply:
    scene, character = editor.scene, editor.character
    await sheets.admit(scene, character)
    scene.work.delete(editor.draft)
    shown = showing.sheet_card(scene, character)
    shown.subject = f"New {shown.subject}"
    scene.announcements.append(Reply(shown))
    lines = [
        f"Pick up gear with /gear add character:{character.name}, and play from /sheet show.",
        "A GM can sign the sheet off with /sheet approve.",
    ]
    card = Card(f"{character.name} is ready", lines=lines, tone=Tone.GOOD)
    return Reply(card, "me", in_place=True, offers_undo=False)
