"""A sheet, as it is shown."""

from bot.rules.cards import Section
from bot.rules.dq import gear, ranks
from bot.rules.dq.book import PRIMARY_STATS, TECHNIQUE
from bot.rules.dq.character import (
    DqFigure,
    agility,
    college,
    creature,
    dexterity,
    knows,
    movement,
    rating,
    stat_terms,
)
from bot.rules.dq.checks import CHECKS
from bot.rules.dq.combat import initiative
from bot.rules.dq.defence import defence
from bot.rules.dq.grimoire import SPELL
from bot.rules.dq.hands import next_weapon
from bot.rules.dq.items import holdings
from bot.rules.dq.magic import fatigue_limit
from bot.rules.dq.spells import cast_chance, known_spells
from bot.rules.dq.strike import weapon_chance
from bot.rules.dq.wording.bodies import body_lines
from bot.rules.dq.wording.items import item_sections
from bot.rules.terms import number, total
from bot.text import counted
from bot.words import layout
from bot.words.markup import bold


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
        Section("Combat", _combat_lines(figure), narrow=True),
        Section("Stats", _stat_lines(figure), narrow=True),
        Section("Body", body_lines(figure)),
        *(Section(heading, lines, narrow=True) for heading, lines in sorted(ranked.items(), reverse=True)),
        Section("Techniques", techniques, narrow=True),
        Section("Checks", [" · ".join(checks[row : row + 2]) for row in range(0, len(checks), 2)]),
        Section("Magic", _spell_lines(figure)),
        *item_sections(holdings(figure)),
    ]


def _stat_lines(figure: DqFigure) -> list[str]:
    modified = {"ag": total(agility(figure)), "md": total(dexterity(figure))}

    def shown(key: str) -> str:
        base = stat_terms(figure, key)[0].value
        now = modified.get(key, rating(figure, key))
        return f"{key.upper()} {bold(base)}" + (f" ({number(now)})" if now != base else "")

    return [
        " · ".join(map(shown, PRIMARY_STATS[:3])),
        " · ".join(map(shown, PRIMARY_STATS[3:])),
        f"{shown('pc')} · {shown('pb')} · TMR {bold(movement(figure))}",
        "" if creature(figure) else f"Level: {ranks.level(figure).name}",
    ]


def _combat_lines(figure: DqFigure) -> list[str]:
    state, weapon = figure.state, next_weapon(figure) if creature(figure) else gear.ready_weapon(figure)
    return [
        "" if state.stance == "standing" else state.stance.capitalize(),
        f"Meditation: {counted(state.trance.hours, 'hour')} left" if state.trance else "",
        f"Strike {bold(f'{number(total(weapon_chance(figure, weapon)))}%')} with {weapon.label}",
        f"Defence {bold(max(0, total(defence(figure))))}",
        f"Initiative {bold(number(total(initiative(figure))))}",
        f"Stunned by {rating(figure, 'en') // 3 + 1}+ damage",
    ]


def _spell_lines(figure: DqFigure) -> list[str]:
    lines = [
        f"{spell.label} {bold(figure.rating(spell.key))}: "
        + ("always on" if spell.always else f"{number(total(cast_chance(figure, spell)))}%")
        for spell in known_spells(figure)
    ]
    if college(figure) and not lines:
        return ["The tables have no spells for this college. List its own with /sheet add category:spell."]
    limit = f"At most {fatigue_limit(figure)} FT in one spell"
    return [*lines, limit] if knows(figure, "Fatigue Casting") else lines
