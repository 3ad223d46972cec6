"""How a sheet is shown."""

from bot.rules.cards import Section
from bot.rules.dnd import character, gear, innate, manoeuvres
from bot.rules.dnd.benefits import When
from bot.rules.dnd.book import ADVANTAGE, PRESTIGE_CLASS, TEMPLATE, UPGRADE
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.classes import Advantage
from bot.rules.dnd.entries import points
from bot.rules.dnd.features import features_of
from bot.rules.dnd.powers import CreaturePower
from bot.rules.dnd.spells import free_slots
from bot.rules.sheet import Entry
from bot.rules.terms import total
from bot.text import counted, listed, signed
from bot.words import layout
from bot.words.dice import dots
from bot.words.markup import bold
from bot.words.sums import arithmetic

_HEADINGS = {
    UPGRADE: "Upgrades",
    ADVANTAGE: "Advantages",
    TEMPLATE: "Templates",
    PRESTIGE_CLASS: "Prestige classes",
}


def sections(figure: DndFigure) -> list[Section]:
    template = figure.book.class_of(figure.sheet)
    entries = [
        Section(heading, [_entry_line(figure, entry) for entry in figure.sheet.entries_of(category)], True)
        for category, heading in _HEADINGS.items()
    ]
    return [
        Section("Condition", [_condition(figure)]),
        *layout.dotted_sections(figure, skip=("Size", "Treasure", "Advantage points")),
        Section("Derived", _derived(figure)),
        *([Section(template.name, list(template.about))] if template else []),
        *entries,
        Section("Powers", _powers(figure)),
        *_magic(figure),
    ]


def _entry_line(figure: DndFigure, entry: Entry) -> str:
    benefactor = figure.book.benefactor_of(figure.sheet, entry)
    category = [benefactor.category.capitalize()] if isinstance(benefactor, Advantage) else []
    return " · ".join([layout.entry_line(entry), *category, *(benefactor.about if benefactor else ())])


def _condition(figure: DndFigure) -> str:
    state, features = figure.state, features_of(figure)
    holds = {
        "Raging": state.raging,
        "Rage used this scene": state.raged and not state.raging,
        "Rage ready": "rage" in features and not state.raged,
        "Refresh used this session": state.refreshed,
        "Refresh ready": "refresh" in features and not state.refreshed,
        "Inspiring used this session": state.inspired,
        "Dodging": state.dodging or figure.turn.dodging,
        "Willpower spent on Defense": state.defending,
        "Lent Willpower waiting": state.lent,
    }
    return " · ".join(words for words, true in holds.items() if true)


def _powers(figure: DndFigure) -> list[str]:
    def figures(power: CreaturePower) -> str:
        dice = counted(total(innate.pool(figure, power).terms), "die", "dice")
        return dice + f", {counted(power.recharge, 'round')} to recharge" * bool(power.recharge)

    return [
        *(f"{bold(each.name)} {each.about} ({figures(each)})" for each in innate.powers(figure)),
        *(f"{bold(each.name)} {each.about}" for each in manoeuvres.born_with(figure)),
    ]


def _derived(figure: DndFigure) -> list[str]:
    weaker = min("dexterity", "wits", key=lambda trait: character.score(figure, trait))
    lower = figure.term(weaker.capitalize(), character.score(figure, weaker))
    is_unbuilt = figure.npc or figure.book.creature_of(figure.sheet)
    speed, outdoors = gear.speed_terms(figure), gear.speed_terms(figure, {When.NATURAL_TERRAIN})
    return [
        arithmetic("Health", character.health_terms(figure)),
        arithmetic("Willpower", character.willpower_terms(figure)),
        arithmetic("Defense", [lower, *character.defense_terms(figure)[1:]]),
        f"{bold('Initiative')} d10 {signed(total(character.initiative(figure)))}",
        arithmetic("Speed", speed),
        arithmetic("Speed in natural terrain", outdoors) if outdoors != speed else "",
        f"{bold('Treasure')} {dots(figure.rating('treasure'))}",
        "" if is_unbuilt else f"{bold('Advantage points')} {points(figure).left} left",
    ]


def _magic(figure: DndFigure) -> list[Section]:
    kind, spells = character.magic_kind(figure), figure.state.spells
    if kind == "wizard":
        locked = f"Locked today: {listed(spells)}" if spells else "None locked today"
        slots = f"{arithmetic('Slots', character.slot_terms(figure))} · {free_slots(figure)} free"
        return [Section("Wizard magic", [slots, locked])]
    theme = figure.sheet.details.get("theme", "not chosen yet")
    return [Section("Themed magic", [f"Theme: {theme}"])] if kind else []
