"""What a draft's page shows, and the menus, buttons and forms on it."""

from collections.abc import Sequence

from bot.play.building.bench import NAME_STEP, NOTHING, REVIEW_STEP, Bench
from bot.play.characters import creation, sheets
from bot.play.replies import Box, Button, Form, Menu, Reply
from bot.rules.cards import Card, Section, Tone
from bot.rules.editing import MARKED
from bot.rules.layout import entry_line
from bot.rules.markup import bold

_MOST_OPTIONS = 25
# Of a message's five rows, one is for the menu that removes entries, and up to two are for buttons.
_MOST_MENUS = 2
_MOST_CATEGORIES = 5
# A box holds 4,000 characters, and homebrew can list more traits than that.
_MOST_PREFILLED = 3_000


def page(bench: Bench, said: Sequence[str] = (), problem: str = "") -> Reply:
    step, steps = bench.step, bench.steps
    audit = creation.audit_card(bench.game.advancement.audit(bench.figure), "")
    sections = [Section("Not changed", [problem]), Section("Done", list(said))]
    if step is REVIEW_STEP:
        sheet = sheets.sheet_card(bench.scene, bench.character)
        sections += [Section(audit.title, audit.lines), *audit.sections]
        sections += [Section(sheet.title, sheet.lines), *sheet.sections]
    elif step is not NAME_STEP:
        sections += [Section("So far", _chosen(bench)), Section("To spend", audit.lines)]
        # Until its button is pressed, the audit can only complain that it hasn't been.
        sections += [] if step.offer else audit.sections
    who = f"{bench.draft.sheet.name} · " if bench.draft.named else ""
    subject = f"{who}{bench.game.title} · step {min(bench.draft.step + 1, len(steps))} of {len(steps)}"
    tone = Tone.BAD if problem else audit.tone if step is REVIEW_STEP else Tone.PLAIN
    controls: list[Button | Menu] = [*_menus(bench), *_own_buttons(bench), *_ways_on(bench)]
    return Reply(Card(step.title, subject, [step.advice], sections, tone), "me", controls, in_place=True)


def _chosen(bench: Bench) -> list[str]:
    step, sheet = bench.step, bench.draft.sheet
    lines = [f"{entry.category.capitalize()}: {entry_line(entry)}" for entry in bench.entries().values()]
    if step.detail and (value := sheet.details.get(bench.detail().key)):
        lines.append(f"{bench.detail().name}: {value}")
    for label, names in step.traits:
        rated = [
            f"{each.name} {sheet.traits[each.key]}"
            for each in bench.traits(names)
            if each.key in sheet.traits
        ]
        if rated:
            lines.append(f"{bold(label)} {', '.join(rated)}")
    return lines + (_specialty_lines(bench) if step.specialties else [])


def _specialty_lines(bench: Bench) -> list[str]:
    figure = bench.figure
    return [
        f"{figure.trait(key).name}: {', '.join(names)}" for key, names in figure.sheet.specialties.items()
    ]


def _choices(bench: Bench) -> list[str]:
    detail = bench.detail()
    if detail.mark:
        return [MARKED, "no"]
    choices = list(bench.figure.book.choices(detail))
    return [NOTHING, *choices] if choices and detail.key in bench.draft.sheet.details else choices


def _menus(bench: Bench) -> list[Menu]:
    step, menus = bench.step, []
    if step.detail and (choices := _choices(bench)[:_MOST_OPTIONS]):
        options = [(choice[:1].upper() + choice[1:], choice) for choice in choices]
        menus.append(Menu(f"Choose: {bench.detail().name.lower()}", bench.call("detail"), options))
    for category in bench.game.advancement.categories:
        names = (
            list(dict.fromkeys(category.suggestions(bench.figure)))
            if category.name in step.categories
            else []
        )
        for start in range(0, len(names), _MOST_OPTIONS):
            options = [(name, name) for name in names[start : start + _MOST_OPTIONS]]
            span = f": {options[0][0]} to {options[-1][0]}" if len(names) > _MOST_OPTIONS else ""
            menus.append(
                Menu(f"Choose: {category.name}{span}", bench.call("pick", category.name, start), options)
            )
    del menus[_MOST_MENUS:]
    if held := [(entry_line(entry), str(index)) for index, entry in bench.entries().items()]:
        menus.append(Menu("Take one off", bench.call("remove"), held[-_MOST_OPTIONS:]))
    return menus


def _own_buttons(bench: Bench) -> list[Button]:
    step = bench.step
    if step is NAME_STEP:
        return [
            Button("Rename" if bench.draft.named else "Give a name", bench.call("open", "name"), "primary")
        ]
    if step.offer:
        return [Button(step.offer.label, bench.call("offer"), "primary")]
    if step.traits:
        return [Button("Set ratings", bench.call("open", "traits"), "primary")]
    if step.specialties:
        return [Button("Set specialties", bench.call("open", "specialties"), "primary")]
    if step.detail and (bench.detail().open or not 0 < len(_choices(bench)) <= _MOST_OPTIONS):
        return [Button("Type it", bench.call("open", "detail"), "primary")]
    return [
        Button(f"Add {category}", bench.call("open", "entry", category), "primary")
        for category in step.categories[:_MOST_CATEGORIES]
    ]


def _ways_on(bench: Bench) -> list[Button]:
    step = bench.step
    back = Button("Back", bench.call("back"))
    discard = Button("Discard", bench.call("ask"), "danger")
    if step is NAME_STEP:
        return [Button("Next", bench.call("next")), discard] if bench.draft.named else [discard]
    if step is not REVIEW_STEP:
        return [back, Button("Next", bench.call("next"), "success"), discard]
    if bench.game.advancement.audit(bench.figure).legal:
        return [back, Button("Finish", bench.call("finish"), "success"), discard]
    return [back, Button("Finish anyway", bench.call("finish")), discard]


def form(bench: Bench, what: str, *about: str, typed: Sequence[str] = (), hint: str = "") -> Reply:
    """Filled in from the draft, or with what was typed last time and turned down."""
    boxes = _boxes(bench, what, hint)
    if typed := typed or bench.draft.refused:
        boxes[: len(typed)] = [box._replace(text=text) for box, text in zip(boxes, typed, strict=False)]
    title = f"Add {about[0]}" if about else bench.step.title
    return Reply(Card(title), "me", form=Form(title, bench.call(what, *about), boxes))


def _boxes(bench: Bench, what: str, hint: str) -> list[Box]:
    sheet = bench.draft.sheet
    match what:
        case "name":
            return [Box("Name", sheet.name if bench.draft.named else "")]
        case "detail":
            return [Box(bench.detail().name, sheet.details.get(bench.detail().key, ""))]
        case "traits":
            return [Box(label, _ratings(bench, names), long=True) for label, names in bench.step.traits]
        case "specialties":
            text = "\n".join(_specialty_lines(bench))
            return [Box("One trait a line", text, "Trait: specialty", long=True)]
    return [
        Box("Name"),
        Box("Points", placeholder="Only where the tables don't say"),
        Box("Detail", placeholder=hint or "The choice that it asks for, or a note", long=True),
    ]


def _ratings(bench: Bench, names: Sequence[str]) -> str:
    """An unrated trait is left blank, so that a phone needs one tap and one digit for it."""
    traits, ratings = bench.traits(names), bench.draft.sheet.traits
    text = "\n".join(f"{trait.name}: {ratings.get(trait.key, '')}" for trait in traits)
    if len(text) <= _MOST_PREFILLED:
        return text
    return "\n".join(f"{trait.name}: {ratings[trait.key]}" for trait in traits if trait.key in ratings)
