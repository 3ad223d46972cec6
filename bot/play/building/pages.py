"""What a draft's page shows, and the menus, buttons and forms on it."""

from collections.abc import Sequence

from bot.play.building.editor import NAME_STEP, NOTHING, REVIEW_STEP, DraftEditor
from bot.play.characters import creation, showing
from bot.play.replies import Box, Button, Form, Menu, Reply
from bot.rules.cards import Card, Section, Tone
from bot.rules.editing import MARKED
from bot.words.layout import entry_line
from bot.words.markup import bold

_OTHER_ROWS = 3
"""One for the menu that removes entries, and up to two for buttons."""


def page(editor: DraftEditor, said: Sequence[str] = (), problem: str = "") -> Reply:
    step, steps = editor.step, editor.steps
    audit = creation.audit_card(editor.game.advancement.audit(editor.figure), "")
    sections = [Section("Not changed", [problem]), Section("Done", list(said))]
    if step is REVIEW_STEP:
        sheet = showing.sheet_card(editor.scene, editor.character)
        sections += [Section(audit.title, audit.lines), *audit.sections]
        sections += [Section(sheet.title, sheet.lines), *sheet.sections]
    elif step is not NAME_STEP:
        sections += [Section("So far", _chosen(editor)), Section("To spend", audit.lines)]
        # Until its button is pressed, the audit can only complain that it hasn't been.
        sections += [] if step.offer else audit.sections
    who = f"{editor.draft.sheet.name} · " if editor.draft.named else ""
    subject = f"{who}{editor.game.title} · step {min(editor.draft.step + 1, len(steps))} of {len(steps)}"
    tone = Tone.BAD if problem else audit.tone if step is REVIEW_STEP else Tone.PLAIN
    controls: list[Button | Menu] = [*_menus(editor), *_own_buttons(editor), *_ways_on(editor)]
    return Reply(Card(step.title, subject, [step.advice], sections, tone), "me", controls, in_place=True)


def _chosen(editor: DraftEditor) -> list[str]:
    step, sheet = editor.step, editor.draft.sheet
    lines = [f"{entry.category.capitalize()}: {entry_line(entry)}" for entry in editor.entries().values()]
    if step.detail and (value := sheet.details.get(editor.detail().key)):
        lines.append(f"{editor.detail().name}: {value}")
    for label, names in step.traits:
        rated = [
            f"{each.name} {sheet.traits[each.key]}"
            for each in editor.traits(names)
            if each.key in sheet.traits
        ]
        if rated:
            lines.append(f"{bold(label)} {', '.join(rated)}")
    return lines + (_specialty_lines(editor) if step.specialties else [])


def _specialty_lines(editor: DraftEditor) -> list[str]:
    figure = editor.figure
    return [
        f"{figure.trait(key).name}: {', '.join(names)}" for key, names in figure.sheet.specialties.items()
    ]


def _choices(editor: DraftEditor) -> list[str]:
    detail = editor.detail()
    if detail.mark:
        return [MARKED, "no"]
    choices = list(editor.figure.book.choices(detail))
    return [NOTHING, *choices] if choices and detail.key in editor.draft.sheet.details else choices


def _menus(editor: DraftEditor) -> list[Menu]:
    step, room, menus = editor.step, editor.scene.caller.room, []
    if step.detail and (choices := _choices(editor)[: room.choices]):
        options = [(choice[:1].upper() + choice[1:], choice) for choice in choices]
        menus.append(Menu(f"Choose: {editor.detail().name.lower()}", editor.call("detail"), options))
    for category in editor.game.advancement.categories:
        names = (
            list(dict.fromkeys(category.suggestions(editor.figure)))
            if category.name in step.categories
            else []
        )
        for start in range(0, len(names), room.choices):
            options = [(name, name) for name in names[start : start + room.choices]]
            span = f": {options[0][0]} to {options[-1][0]}" if len(names) > room.choices else ""
            menus.append(
                Menu(f"Choose: {category.name}{span}", editor.call("pick", category.name, start), options)
            )
    del menus[room.rows - _OTHER_ROWS :]
    if held := [(entry_line(entry), str(index)) for index, entry in editor.entries().items()]:
        menus.append(Menu("Take one off", editor.call("remove"), held[-room.choices :]))
    return menus


def _own_buttons(editor: DraftEditor) -> list[Button]:
    step, room = editor.step, editor.scene.caller.room
    if step is NAME_STEP:
        return [
            Button("Rename" if editor.draft.named else "Give a name", editor.call("open", "name"), "primary")
        ]
    if step.offer:
        return [Button(step.offer.label, editor.call("offer"), "primary")]
    if step.traits:
        return [Button("Set ratings", editor.call("open", "traits"), "primary")]
    if step.specialties:
        return [Button("Set specialties", editor.call("open", "specialties"), "primary")]
    if step.detail and (editor.detail().open or not 0 < len(_choices(editor)) <= room.choices):
        return [Button("Type it", editor.call("open", "detail"), "primary")]
    return [
        Button(f"Add {category}", editor.call("open", "entry", category), "primary")
        for category in step.categories[: room.buttons_in_a_row]
    ]


def _ways_on(editor: DraftEditor) -> list[Button]:
    step = editor.step
    back = Button("Back", editor.call("back"))
    discard = Button("Discard", editor.call("ask"), "danger")
    if step is NAME_STEP:
        return [Button("Next", editor.call("next")), discard] if editor.draft.named else [discard]
    if step is not REVIEW_STEP:
        return [back, Button("Next", editor.call("next"), "success"), discard]
    if editor.game.advancement.audit(editor.figure).legal:
        return [back, Button("Finish", editor.call("finish"), "success"), discard]
    return [back, Button("Finish anyway", editor.call("finish")), discard]


def form(editor: DraftEditor, what: str, *about: str, typed: Sequence[str] = (), hint: str = "") -> Reply:
    """Filled in from the draft, or with what was typed last time and turned down."""
    boxes = _boxes(editor, what, hint)
    if typed := typed or editor.draft.refused:
        boxes[: len(typed)] = [box._replace(text=text) for box, text in zip(boxes, typed, strict=False)]
    title = f"Add {about[0]}" if about else editor.step.title
    return Reply(Card(title), "me", form=Form(title, editor.call(what, *about), boxes))


def _boxes(editor: DraftEditor, what: str, hint: str) -> list[Box]:
    sheet = editor.draft.sheet
    match what:
        case "name":
            return [Box("Name", sheet.name if editor.draft.named else "")]
        case "detail":
            return [Box(editor.detail().name, sheet.details.get(editor.detail().key, ""))]
        case "traits":
            return [Box(label, _ratings(editor, names), long=True) for label, names in editor.step.traits]
        case "specialties":
            text = "\n".join(_specialty_lines(editor))
            return [Box("One trait a line", text, "Trait: specialty", long=True)]
    return [
        Box("Name"),
        Box("Points", placeholder="Only where the tables don't say"),
        Box("Detail", placeholder=hint or "The choice that it asks for, or a note", long=True),
    ]


def _ratings(editor: DraftEditor, names: Sequence[str]) -> str:
    """An unrated trait is left blank, so that a phone needs one tap and one digit for it."""
    traits, ratings = editor.traits(names), editor.draft.sheet.traits
    text = "\n".join(f"{trait.name}: {ratings.get(trait.key, '')}" for trait in traits)
    # Homebrew can list more traits than a box holds, and a quarter of it is left to type in.
    if len(text) <= editor.scene.caller.room.box_text * 3 // 4:
        return text
    return "\n".join(f"{trait.name}: {ratings[trait.key]}" for trait in traits if trait.key in ratings)
