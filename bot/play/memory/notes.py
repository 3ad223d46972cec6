"""Writing, reading and removing a campaign's notes."""

from collections.abc import Iterable, Iterator

from bot import limits
from bot.errors import RefusalError
from bot.play import quotas
from bot.play.paging import page_buttons
from bot.play.records.campaigns import Note
from bot.play.replies import Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.store.reader import Reader
from bot.text import checked, fold, quoted
from bot.words.markup import bold, moment, person

PAGE, REMOVE = "notes", "note-remove"
_NOTES_A_PAGE, _TEXT_A_PAGE = 10, 2_000
_LONGEST_SEARCH = 30
"""It has to fit in a button."""


async def add(scene: Scene, text: str, *, secret: bool) -> Reply:
    scene.require_server()
    if secret:
        scene.rights.require_gm("keep a secret note")
    if not (text := checked(text, "A note", limits.NOTE)):
        raise RefusalError("A note needs some text.")
    caller = scene.caller
    kept = await scene.work.records.count_between(Note.kind, *Note.bounds(caller.campaign))
    if kept >= limits.NOTES_PER_CHANNEL:
        raise RefusalError(f"A channel can keep {limits.NOTES_PER_CHANNEL:,} notes. Remove one with /notes.")
    note = Note(
        id=scene.new_id(),
        campaign=caller.campaign,
        author=caller.user,
        text=text,
        secret=secret,
        at=caller.at,
    )
    await quotas.require_room(scene, Note, len(note.body().encode()))
    scene.work.put(note)
    if secret:
        return Reply(
            Card("Secret note added", "Only this channel's GMs can read it", [text]),
            "me",
            summary="Secret note added",
        )
    readers = "The whole channel can read it, outside this thread too" if caller.in_private_thread else ""
    return Reply(Card("Note added", readers, [text]), summary="Note added")


def newest_first(reader: Reader, campaign: int, *, secrets: bool) -> Iterator[Note]:
    """Each is decoded only when it is reached: thousands at once set off a full garbage collection."""
    bodies = [row.body for row in reader.rows(Note.kind, *Note.bounds(campaign))]
    notes = (Note.decode(body, None) for body in reversed(bodies))
    return (note for note in notes if secrets or not note.secret)


async def show(scene: Scene, containing: str, page: int = 0) -> Reply:
    scene.require_server()
    wanted, campaign, gm = (
        checked(containing, "A search", _LONGEST_SEARCH),
        scene.caller.campaign,
        scene.rights.gm,
    )
    pages = await scene.archive.read(
        lambda reader: list(_pages(newest_first(reader, campaign, secrets=gm), wanted))
    )
    if not pages:
        nothing = f"No note has {quoted(wanted)}." if wanted else "None yet. Add one with /note."
        return Reply(Card("Notes", lines=[nothing]), "me")
    page = min(page, len(pages) - 1)
    notes = pages[page][::-1]
    reply = Reply(
        Card("Notes", f"Page {page + 1} of {len(pages)}" if pages[1:] else "", list(map(_line, notes))), "me"
    )
    reply.controls += page_buttons(Call(PAGE, (wanted,)), page, more=page + 1 < len(pages))
    if removable := [(note.text, note.id) for note in notes if _may_remove(scene, note)]:
        reply.controls.append(Menu("Remove a note", Call(REMOVE), removable))
    return reply


async def turn_page(scene: Scene, containing: str, page: str) -> Reply:
    reply = await show(scene, containing, int(page))
    reply.in_place = True
    return reply


async def remove(scene: Scene, note_id: str) -> Reply:
    """In private, since a note may be going because it gave something away."""
    note = await scene.work.get(Note, Note.key_for(scene.caller.campaign, note_id))
    if note is None:
        raise RefusalError("That note has already been removed.")
    if not _may_remove(scene, note):
        scene.rights.require_gm("remove that note")
    scene.work.delete(note)
    return Reply(Card("Note removed", lines=[note.text]), "me")


def _may_remove(scene: Scene, note: Note) -> bool:
    return scene.rights.gm or (note.author == scene.caller.user and not note.secret)


def _pages(notes: Iterable[Note], containing: str) -> Iterator[list[Note]]:
    """Each fits one message, with no note cut short."""
    wanted = list(map(fold, containing.replace(",", " ").split()))
    page: list[Note] = []
    for note in (each for each in notes if all(word in fold(each.text) for word in wanted)):
        if len(page) == _NOTES_A_PAGE or sum(len(each.text) for each in (*page, note)) > _TEXT_A_PAGE:
            yield page
            page = []
        page.append(note)
    if page:
        yield page


def _line(note: Note) -> str:
    mark = f" {bold('(secret)')}" if note.secret else ""
    return f"{moment(note.at)} {person(note.author)}{mark}: {note.text}"
