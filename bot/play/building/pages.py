"""What a draft's page shows, and the menus, buttons and forms on it."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from bot.play.building import describing, revising
from bot.play.building.advice import for_a_draft
from bot.play.building.editor import NAME_STEP, NOTHING, REVIEW_STEP, DraftEditor
from bot.play.characters import creation
from bot.play.replies import Box, Button, Form, Menu, Reply
from bot.rules.advancement import Audit, Step
from bot.rules.cards import Card, Section, Tone
from bot.rules.editing import MARKED
from bot.text import fold, listed
from bot.words.markup import bold

_TITLES = {"others": "Other traits", "identity": "Describe"}


def page(editor: DraftEditor, said: Sequence[str] = (), problem: str = "") -> Reply:
    step, steps = editor.step, editor.steps
    audit = editor.game.advancement.audit(editor.figure)
    sections = [Section("Not changed", [for_a_draft(problem)]), Section("Done", list(said))]
    tone = Tone.PLAIN
    if step is REVIEW_STEP:
        verdict = _audit_card(audit)
        sections += [Section(verdict.title, verdict.lines), *verdict.sections]
        sections += [Section(each.title, _chosen(editor, each)) for each in steps]
        sections.append(Section("Other traits", [", ".join(revising.others(editor))]))
        sections.append(Section("About", describing.lines(editor.draft.sheet)))
        tone = verdict.tone
    elif step is not NAME_STEP:
        sections += [Section("So far", _chosen(editor, step) + _about(editor)), *_standing(editor, audit)]
    who = f"{editor.draft.sheet.name} · " if editor.draft.named else ""
    subject = f"{who}{editor.game.title} · step {min(editor.draft.step + 1, len(steps))} of {len(steps)}"
    card = Card(step.title, subject, [for_a_draft(step.advice)], sections, Tone.BAD if problem else tone)
    buttons = [*_own_buttons(editor), *_ways_on(editor)]
    return Reply(card, "me", [*_menus(editor, len(buttons)), *buttons], in_place=True)


def _audit_card(audit: Audit) -> Card:
    card = creation.audit_card(audit, "")
    card.sections = [each._replace(lines=list(map(for_a_draft, each.lines))) for each in card.sections]
    return card


def _standing(editor: DraftEditor, audit: Audit) -> list[Section]:
    """All that is wrong, and what this step's choices have brought about. The review has the rest in full."""
    without = editor.game.advancement.audit(revising.without_step(editor))
    moved = [each for each in audit.budgets if each.left < 0 or each not in without.budgets]
    rest = " · ".join(f"{each.name} {each.left}" for each in audit.budgets if each.left and each not in moved)
    own = replace(
        audit,
        notes=[each for each in audit.notes if each not in without.notes],
        approvals=[each for each in audit.approvals if each not in without.approvals],
    )
    budgets = Section("Left to spend", [*map(creation.budget_line, moved), rest])
    # Until its button is pressed, the audit can only complain that it hasn't been.
    return [budgets] if editor.step.offer else [budgets, *_audit_card(own).sections]


def _chosen(editor: DraftEditor, step: Step) -> list[str]:
    figure, sheet = editor.figure, editor.draft.sheet
    lines = [
        f"{entry.category.capitalize()}: {revising.entry_with_rating(figure, entry)}"
        for entry in sheet.entries
        if entry.category in step.categories
    ]
    if (detail := figure.book.details.get(step.detail or "")) and detail.key in sheet.details:
        lines.append(f"{detail.name}: {sheet.details[detail.key]}")
    for label, names in step.traits:
        rated = [
            f"{each.name} {sheet.traits[each.key]}"
            for each in editor.traits(names)
            if each.key in sheet.traits
        ]
        if rated:
            heading = "" if label == listed(names) else f"{bold(label)} "
            lines.append(heading + ", ".join(rated))
    return lines + (_specialty_lines(editor) if step.specialties else [])


def _about(editor: DraftEditor) -> list[str]:
    """In full, since a menu cuts it short."""
    if not editor.step.detail:
        return []
    book, detail = editor.figure.book, editor.detail()
    held = fold(editor.draft.sheet.details.get(detail.key, ""))
    return [book.about_choice(detail, choice) for choice in book.choices(detail) if fold(choice) == held]


def _specialty_lines(editor: DraftEditor) -> list[str]:
    figure = editor.figure
    return [
        f"{figure.trait(key).name}: {', '.join(names)}" for key, names in figure.sheet.specialties.items()
    ]


def _choices(editor: DraftEditor) -> list[tuple[str, str, str]]:
    """Each with its label and what it brings."""
    book, detail = editor.figure.book, editor.detail()
    choices = [MARKED, "no"] if detail.mark else list(book.choices(detail))
    options = [(each[:1].upper() + each[1:], each, book.about_choice(detail, each)) for each in choices]
    can_be_unset = detail.key in editor.draft.sheet.details and not detail.mark
    if choices and can_be_unset and NOTHING not in map(fold, choices):
        options.insert(0, (NOTHING.capitalize(), NOTHING, ""))
    return options


def _menus(editor: DraftEditor, buttons: int) -> list[Menu]:
    step, room, menus = editor.step, editor.scene.caller.room, []
    if step is REVIEW_STEP:
        earlier = [(each.title, str(index)) for index, each in enumerate(editor.steps[:-1])]
        return [Menu("Change…", editor.call("go"), earlier[: room.choices])]
    if step.detail and (choices := _choices(editor)[: room.choices]):
        menus.append(Menu(f"Choose: {editor.detail().name.lower()}", editor.call("detail"), choices))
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
    held = [
        (revising.entry_with_rating(editor.figure, each), str(at)) for at, each in editor.entries().items()
    ]
    del menus[room.rows - ceil(buttons / room.buttons_in_a_row) - bool(held) :]
    if held:
        menus.append(Menu("Take one off", editor.call("remove"), held[-room.choices :]))
    return menus


def _own_buttons(editor: DraftEditor) -> list[Button]:
    step, room = editor.step, editor.scene.caller.room
    if step is NAME_STEP:
        return [
            Button("Rename" if editor.draft.named else "Give a name", editor.call("open", "name"), "primary")
        ]
    if step is REVIEW_STEP:
        return [
            Button("Other traits", editor.call("open", "others")),
            Button("Describe", editor.call("open", "identity")),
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
    if typed := typed or (editor.draft.refused if editor.draft.refused_by in ("", what) else ()):
        boxes[: len(typed)] = [box._replace(text=text) for box, text in zip(boxes, typed, strict=False)]
    title = f"Add {about[0]}" if about else _TITLES.get(what, editor.step.title)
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
        case "others":
            return [
                Box(
                    "Whatever no step asks for",
                    "\n".join(revising.others(editor)),
                    "Trait: rating",
                    long=True,
                )
            ]
        case "identity":
            return describing.boxes(*describing.texts(sheet))
        case "specialties":
            text = "\n".join(_specialty_lines(editor))
            return [Box("One trait a line", text, "Trait: specialty", long=True)]
    return [
        Box("Name"),
        Box("Cost or rank", placeholder="Only where the tables don't say"),
        Box("Detail", placeholder=for_a_draft(hint) or "The choice that it asks for, or a note", long=True),
    ]


def _ratings(editor: DraftEditor, names: Sequence[str]) -> str:
    """An unrated trait is left blank, so that a phone needs one tap and one digit for it."""
    traits, ratings = editor.traits(names), editor.draft.sheet.traits
    text = "\n".join(f"{trait.name}: {ratings.get(trait.key, '')}" for trait in traits)
    # Homebrew can list more traits than a box holds, and a quarter of it is left to type in.
    if len(text) <= editor.scene.caller.room.box_text * 3 // 4:
        return text
    return "\n".join(f"{trait.name}: {ratings[trait.key]}" for trait in traits if trait.key in ratings)
