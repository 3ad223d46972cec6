"""How a sheet is shown, and what follows from an edit to it."""

from dataclasses import replace
from typing import Any

from bot import limits
from bot.errors import RefusalError
from bot.rules.cards import Section
from bot.rules.common.gear import weapons_in_hand
from bot.rules.dq import gear, ranks
from bot.rules.dq.book import POINTS_ROLL, PRIMARY_STATS, SPELL, TECHNIQUE
from bot.rules.dq.character import DqFigure, agility, college, dexterity, fatigue_from, knows, movement, stat
from bot.rules.dq.combat import initiative
from bot.rules.dq.creation import first_costs, starting_xp
from bot.rules.dq.health import describe
from bot.rules.dq.items import item_sections
from bot.rules.dq.magic import fatigue_limit
from bot.rules.dq.roll import CHECKS
from bot.rules.dq.spells import cast_chance, known_spells
from bot.rules.dq.strike import defence, weapon_chance
from bot.rules.game import Resource, SheetRules
from bot.rules.sheet import Sheet
from bot.rules.terms import number, total
from bot.text import counted, listed
from bot.words import layout
from bot.words.markup import bold

_BAR_LENGTH = 10


def sections(figure: DqFigure) -> list[Section]:
    ranked: dict[str, list[str]] = {}
    for trait, held in sorted(ranks.abilities(figure), key=lambda pair: pair[0].key):
        if trait.group.kind != SPELL:
            ranked.setdefault(trait.group.name, []).append(f"{trait.name} {bold(held)}")
    checks = [f"{name.capitalize()} {number(total(terms(figure)))}%" for name, terms in CHECKS.items()]
    techniques = [
        layout.entry_line(entry.model_copy(update={"cost": 0}))
        for entry in figure.sheet.entries_of(TECHNIQUE)
    ]
    return [
        Section("Stats", _stat_lines(figure), narrow=True),
        Section("Health", _health_lines(figure), narrow=True),
        Section("Combat", _combat_lines(figure), narrow=True),
        *(Section(heading, lines, narrow=True) for heading, lines in sorted(ranked.items(), reverse=True)),
        Section("Techniques", techniques, narrow=True),
        Section("Checks", [" · ".join(checks[row : row + 2]) for row in range(0, len(checks), 2)]),
        Section("Magic", _spell_lines(figure)),
        layout.gear_section(figure, gear.describe_item),
        *item_sections(figure),
    ]


def _stat_lines(figure: DqFigure) -> list[str]:
    modified = {"ag": total(agility(figure)), "md": total(dexterity(figure)), "pc": stat(figure, "pc")}

    def shown(key: str) -> str:
        base = figure.rating(key)
        now = modified.get(key, base)
        return f"{key.upper()} {bold(base)}" + (f" ({number(now)})" if now != base else "")

    return [
        " · ".join(map(shown, PRIMARY_STATS[:3])),
        " · ".join(map(shown, PRIMARY_STATS[3:])),
        f"{shown('pc')} · TMR {bold(movement(figure))}",
        f"Level: {ranks.level(figure).name}",
    ]


def _bar(name: str, left: int, full: int) -> str:
    filled = min(-(-left * _BAR_LENGTH // max(full, 1)), _BAR_LENGTH)
    return f"{'■' * filled}{'□' * (_BAR_LENGTH - filled)} {name} {left}/{full}"


def _health_lines(figure: DqFigure) -> list[str]:
    state = figure.state
    return [
        _bar("FT", state.fatigue, figure.rating("ft")),
        _bar("EN", state.endurance, figure.rating("en")),
        describe(figure).word + ("" if state.stance == "standing" else f", {state.stance}"),
        f"Meditation: {counted(state.trance.hours, 'hour')} left" if state.trance else "",
    ]


def _combat_lines(figure: DqFigure) -> list[str]:
    weapon = gear.ready_weapon(figure)
    return [
        f"Strike {bold(f'{number(total(weapon_chance(figure, weapon)))}%')} with {weapon.label}",
        f"Defence {bold(max(0, total(defence(figure))))}",
        f"Initiative {bold(number(total(initiative(figure))))}",
        f"Stunned by {figure.rating('en') // 3 + 1}+ damage",
    ]


def _spell_lines(figure: DqFigure) -> list[str]:
    lines = [
        f"{spell.label} {bold(figure.rating(spell.key))}: {number(total(cast_chance(figure, spell)))}%"
        for spell in known_spells(figure)
    ]
    if college(figure) and not lines:
        return ["The tables have no spells for this college. List its own with /sheet add category:spell."]
    limit = f"At most {fatigue_limit(figure)} FT in one spell"
    return [*lines, limit] if knows(figure, "Fatigue Casting") else lines


def resources(figure: DqFigure) -> list[Resource]:
    return [
        Resource("Fatigue", "fatigue", figure.rating("ft"), ("FT",)),
        Resource("Endurance", "endurance", figure.rating("en"), ("EN",)),
    ]


def settle(figure: DqFigure, before: Sheet[Any] | None) -> None:
    earlier = replace(figure, sheet=before) if before else None
    for trait, held in ranks.abilities(figure):
        if before is None or before.traits.get(trait.key) != held:
            ranks.require_within_limit(figure, trait, held)
    if figure.rating(POINTS_ROLL) == 1:
        raise RefusalError("The points roll is 2D10, which goes from 2 to 20, not 1.")
    _check_items(figure)
    _derive_fatigue(figure, before)
    _pay_starting_xp(figure, earlier)
    if earlier:
        _keep_spells_with_their_college(figure, earlier)
        _note_drawn_weapons(figure, earlier)


def _check_items(figure: DqFigure) -> None:
    """Only an import can get this wrong."""
    state = figure.state
    misplaced = [
        *(item for item in state.made if item.maker),
        *(item for item in state.borrowed if not item.maker or item.holder or item.lost),
    ]
    if misplaced:
        raise RefusalError(f"The sheet contradicts itself about who made or holds {misplaced[0].name}.")


def _derive_fatigue(figure: DqFigure, before: Sheet[Any] | None) -> None:
    """FT follows the starting EN until the sheet is approved, unless somebody has set it."""
    sheet = figure.sheet
    proper = fatigue_from(sheet.at_creation("en"))
    if not figure.rating("ft"):
        sheet.traits["ft"] = proper
    elif before and not figure.approved:
        usual = fatigue_from(before.at_creation("en"))
        if sheet.at_creation("ft") == before.at_creation("ft") == usual:
            sheet.traits["ft"] += proper - usual


def _left_from_the_start(figure: DqFigure) -> int:
    return max(0, starting_xp(figure) - sum(first_costs(figure).values()))


def _pay_starting_xp(figure: DqFigure, earlier: DqFigure | None) -> None:
    """Until approval, the balance holds whatever the sheet's first ranks leave of the starting XP."""
    if figure.npc or figure.approved:
        return
    sheet, paid, due = figure.sheet, figure.state.starting_xp, _left_from_the_start(figure)
    if paid is None or (earlier and due != _left_from_the_start(earlier)):
        change = min(max(due - (paid or 0), -sheet.xp), limits.NUMBER - sheet.xp)
        sheet.xp += change
        figure.state.starting_xp = (paid or 0) + change


def _keep_spells_with_their_college(figure: DqFigure, earlier: DqFigure) -> None:
    if college(figure) == college(earlier):
        return
    stranded = [
        spell.name
        for spell in earlier.book.spells_of(earlier.sheet)
        if spell.key in figure.sheet.traits and not figure.vocabulary.get(spell.key)
    ]
    if stranded:
        raise RefusalError(
            f"{figure} has ranks in {listed(stranded)}, which belong to the old college. "
            "First take them off with /sheet remove category:trait."
        )


def _note_drawn_weapons(figure: DqFigure, earlier: DqFigure) -> None:
    """Readying a weapon takes the pulse, through /gear as well."""
    held = {item.label for item in weapons_in_hand(earlier)}
    drawn = [item.label for item in weapons_in_hand(figure) if item.label not in held]
    figure.turn.drawn = sorted({*figure.turn.drawn, *drawn})


SHEET_RULES = SheetRules[DqFigure](
    sections=sections,
    make_item=gear.make_item,
    gear_names=gear.gear_names,
    describe_item=gear.describe_item,
    resources=resources,
    settle=settle,
)
