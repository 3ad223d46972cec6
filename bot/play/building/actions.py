"""Starting or resuming a draft, and answering its controls."""

from bot import limits
from bot.errors import RefusalError
from bot.play.building import pages
from bot.play.building.bench import Bench
from bot.play.characters import sheets
from bot.play.records.unfinished import AnyDraft, Draft, draft_type
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card, Tone
from bot.rules.editing import blank_sheet, editing
from bot.rules.game import AnyGame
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
    bench = Bench(scene, draft) if draft else await _begin(scene, scene.games[key])
    if name and not bench.draft.named:
        await bench.set_name(name)
        bench.go_to(1)
    return _turned(bench)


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


async def _begin(scene: Scene, game: AnyGame) -> Bench:
    caller = scene.caller
    await sheets.require_room(scene, caller.user)
    sheet = blank_sheet(game, _UNNAMED)
    draft = draft_type(game.state)(user=caller.user, version=caller.request, at=caller.at, sheet=sheet)
    bench = Bench(scene, scene.work.put(draft))
    with editing(game, bench.figure, new=True):
        return bench


def _turned(bench: Bench, *said: str, problem: str = "") -> Reply:
    """The page after a change, whose controls replace all earlier ones."""
    bench.draft.version, bench.draft.at = bench.scene.caller.request, bench.scene.caller.at
    return pages.page(bench, said, problem)


async def control(scene: Scene, game: str, version: str, verb: str, *given: str) -> Reply:
    draft = await _draft(scene, game)
    if draft is None:
        raise RefusalError("That draft has been finished or discarded. Begin another with /sheet build.")
    bench = Bench(scene, draft)
    if draft.version != int(version):
        return pages.page(bench, problem="That page was out of date. This is where the draft stands now.")
    match verb:
        case "next" | "back" | "stay":
            bench.go_to(draft.step + {"next": 1, "back": -1, "stay": 0}[verb])
            return _turned(bench)
        case "open":
            return pages.form(bench, *given)
        case "pick":
            return _pick(bench, given[0], given[-1])
        case "finish":
            return await _finish(bench)
        case "ask":
            return _ask_to_discard(bench)
        case "discard":
            scene.work.delete(draft)
            return Reply(
                Card("Draft discarded", lines=["Begin again with /sheet build."]), "me", in_place=True
            )
    return await _edit(bench, verb, given)


async def _edit(bench: Bench, verb: str, given: tuple[str, ...]) -> Reply:
    """A refusal shows on the page and keeps what was typed, so that one slip doesn't cost a whole form."""
    try:
        with bench.trying():
            said = await _apply(bench, verb, given)
    except RefusalError as error:
        typed = {"entry": given[1:], "remove": (), "offer": ()}.get(verb, given)
        bench.draft.refused = [
            "\n".join(map(clean, text.splitlines()))[: limits.TRAITS_TEXT] for text in typed
        ]
        return _turned(bench, problem=str(error))
    bench.go_to(bench.draft.step + (verb in ("name", "detail")))
    return _turned(bench, *said)


async def _apply(bench: Bench, verb: str, given: tuple[str, ...]) -> list[str]:
    match verb:
        case "name":
            await bench.set_name(*given)
        case "detail":
            return [bench.set_detail(*given)]
        case "traits":
            bench.set_traits(given)
        case "specialties":
            bench.set_specialties(*given)
        case "entry":
            return [f"Added {bench.add_entry(*given)}"]
        case "remove":
            return [f"Took off {bench.remove_entry(int(given[0]))}"]
        case "offer":
            return bench.play_offer()
    return []


def _pick(bench: Bench, category: str, name: str) -> Reply:
    """An entry that needs points or a detail opens the form for them."""
    try:
        with bench.trying():
            added = bench.add_entry(category, name)
    except RefusalError as error:
        return pages.form(bench, "entry", category, typed=[name], hint=str(error))
    bench.go_to(bench.draft.step)
    return _turned(bench, f"Added {added}")


def _ask_to_discard(bench: Bench) -> Reply:
    card = Card("Discard this draft?", bench.draft.sheet.name, ["It can't be brought back."], tone=Tone.DIRE)
    buttons = [Button("Discard it", bench.call("discard"), "danger"), Button("Keep it", bench.call("stay"))]
    return Reply(card, "me", [*buttons], in_place=True)


async def _finish(bench: Bench) -> Reply:
    scene, character = bench.scene, bench.character
    await sheets.admit(scene, character)
    scene.work.delete(bench.draft)
    shown = sheets.sheet_card(scene, character)
    shown.subject = f"New {shown.subject}"
    scene.announcements.append(Reply(shown))
    lines = ["Pick up gear with /gear add. A GM can sign the sheet off with /sheet approve."]
    card = Card(f"{character.name} is ready", lines=lines, tone=Tone.GOOD)
    return Reply(card, "me", in_place=True, offers_undo=False)
