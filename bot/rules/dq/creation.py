"""A new character: the roll for points, the starting XP, the audit and the guided steps."""

from collections.abc import Iterator
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.advancement import Audit, Budget, Step
from bot.rules.dq import facts
from bot.rules.dq.book import LANGUAGE, POINTS_ROLL, PRIMARY_STATS, RACE, TECHNIQUE
from bot.rules.dq.character import DqFigure, college, fatigue_from
from bot.rules.dq.grimoire import SPELL
from bot.rules.dq.percentile import D10, D100
from bot.rules.dq.ranks import abilities, highest_rank, is_beginning_language, obstacles, price
from bot.rules.facts import Facts
from bot.rules.moves import Move, Offer, Table
from bot.rules.rulebook import Trait
from bot.text import listed

_STARTING_PC = 8
_HIGHEST_CEILING_FOR_TWO = 20


def _places(ceiling: int) -> dict[int, int]:
    """How many stats can be at each of the highest values, or above it."""
    top = 2 if ceiling <= _HIGHEST_CEILING_FOR_TWO else 1
    return {ceiling: top, ceiling - 1: top + 2, ceiling - 2: top + 5}


def _allowance(figure: DqFigure, roll: int) -> facts.Allowance:
    rules = figure.book.creation
    ceiling = rules.ceiling(roll)
    return facts.Allowance(rules.points + roll, rules.lowest_stat, ceiling, _places(ceiling)[ceiling])


def allowance_advice(allowance: facts.Allowance) -> str:
    points, lowest, ceiling, at_ceiling = allowance
    return (
        f"Share {points} points among PS, MD, AG, EN, MA and WP, at least {lowest} each. "
        f"{'Two' if at_ceiling == 2 else 'One'} can be {ceiling}, two {ceiling - 1} and three {ceiling - 2}."
    )


class RollPoints(Move[DqFigure]):
    name: ClassVar[str] = "points"

    def check(self, table: Table[DqFigure]) -> None:
        actor = table.actor
        if (actor.state.points_rolled or actor.approved) and not table.by_gm:
            done = "has had the roll for points" if actor.state.points_rolled else "is already approved"
            raise RefusalError(f"{actor} {done}. Only a GM can roll now.")

    def play(self, table: Table[DqFigure]) -> Facts:
        actor, dice = table.actor, [table.roll_die(D10), table.roll_die(D10)]
        actor.state.points_rolled = actor.sheet.traits[POINTS_ROLL] = sum(dice)
        yield facts.RolledPoints(actor.who, dice, _allowance(actor, sum(dice)))


def starting_xp(figure: DqFigure) -> int:
    return figure.book.creation.adept_xp if college(figure) else figure.book.creation.xp


def _first_ranks(figure: DqFigure) -> Iterator[tuple[Trait, int]]:
    """The ranks that it began with, as opposed to those bought or granted since."""
    sheet = figure.sheet
    for trait, _ in abilities(figure):
        first = sheet.at_creation(trait.key)
        if first or not (trait.key in figure.state.learned or trait.key in sheet.granted):
            yield trait, first


def _first_prices(figure: DqFigure, trait: Trait, rank: int) -> list[int | None]:
    if is_beginning_language(figure, trait.key):
        return []
    return [price(figure, trait, each) for each in range(min(rank, trait.group.npc_maximum) + 1)]


def first_costs(figure: DqFigure) -> dict[str, int]:
    """What the starting XP has gone on."""
    costs = {
        f"{trait.name} {rank}": sum(filter(None, _first_prices(figure, trait, rank)))
        for trait, rank in _first_ranks(figure)
    }
    for entry in figure.sheet.entries_of(TECHNIQUE):
        if entry.name.lower() not in figure.state.learned:
            costs[entry.name] = entry.cost
    return {name: cost for name, cost in costs.items() if cost > 0}


def audit(figure: DqFigure) -> Audit:
    found = Audit()
    _audit_stats(figure, found)
    _audit_ranks(figure, found)
    if (race := figure.book.race(figure.sheet)) and race.chance < D100:
        found.approvals.append(
            f"Being {race.name} takes a D100 of {race.chance} or less. {race.about}".strip()
        )
    paid_in = figure.state.starting_xp or 0
    spent = sum(first_costs(figure).values()) + max(0, paid_in - figure.sheet.xp)
    found.budgets.append(Budget("Starting XP", spent, starting_xp(figure)))
    return found


def _audit_stats(figure: DqFigure, found: Audit) -> None:
    rules, sheet = figure.book.creation, figure.sheet
    stats = {key.upper(): sheet.at_creation(key) for key in PRIMARY_STATS}
    if low := [name for name, value in stats.items() if value < rules.lowest_stat]:
        found.problems.append(f"{listed(low)} must be at least {rules.lowest_stat}.")
    for key, proper in (("pc", _STARTING_PC), ("ft", fatigue_from(stats["EN"]))):
        if sheet.at_creation(key) != proper:
            found.problems.append(f"{key.upper()} starts at {proper}, not {sheet.at_creation(key)}.")
    roll, rolled = figure.rating(POINTS_ROLL), figure.state.points_rolled
    if not roll:
        found.problems.append(
            f"The stats come to {sum(stats.values())}, with no roll to check them against. Press Roll 2D10 "
            "in /sheet build; on a finished sheet use /dq points, or /sheet set points roll 11."
        )
        return
    if rolled is None:
        found.notes.append(f"The points roll of {roll} was typed in.")
    elif rolled != roll:
        found.problems.append(f"The points roll was {rolled}, not {roll}.")
    found.budgets.append(Budget("Stat points", sum(stats.values()), rules.points + roll))
    found.problems += _too_high(stats, roll, rules.ceiling(roll))


def _too_high(stats: dict[str, int], roll: int, ceiling: int) -> Iterator[str]:
    if over := [name for name, value in stats.items() if value > ceiling]:
        yield f"On a roll of {roll} no stat starts above {ceiling}, unlike {listed(over)}."
        return
    for height, places in _places(ceiling).items():
        there = [name for name, value in stats.items() if value >= height]
        if len(there) > places:
            yield f"On a roll of {roll} only {places} can start at {height} or more, not {listed(there)}."
            return


def _audit_ranks(figure: DqFigure, found: Audit) -> None:
    for trait, rank in _first_ranks(figure):
        for reason, waivable in obstacles(figure, trait, rank, new=True):
            (found.approvals if waivable else found.problems).append(reason)
        if None in _first_prices(figure, trait, rank):
            found.approvals.append(f"{trait.name} {rank} has no listed price, so the GM sets one.")
        if is_beginning_language(figure, trait.key):
            found.notes.append(f"{trait.name} {rank} is a beginning language, and costs nothing.")
        if (skill := figure.book.skills.get(trait.key)) and skill.requires:
            found.notes.append(f"{skill.name} takes {skill.requires}.")
    for item in figure.sheet.gear:
        if item.kind == "weapon" and item.name:
            found.approvals.append(f"Naming {item.name} takes 4 weeks' training.")


def steps(figure: DqFigure) -> list[Step]:
    roll, rules = figure.rating(POINTS_ROLL), figure.book.creation
    stats = [key.upper() for key in PRIMARY_STATS]
    pages = [
        Step(
            "Points",
            "Roll 2D10. A high roll gives more points to share, and a low one a higher best stat.",
            offer=Offer("Roll 2D10", RollPoints()),
        ),
        Step(
            "Stats",
            allowance_advice(_allowance(figure, roll)) if roll else "Roll for points first.",
            traits=[("Stats", stats)],
        ),
        Step(
            "College",
            f"With a college of magic you start with {rules.adept_xp} XP; without one, {rules.xp}.",
            detail="college",
        ),
        Step("Race", "Its changes go on top of your stats. Left out, you are human.", detail=RACE),
        Step(
            "Weapons and skills",
            "Give a rank to those you want. Each rank from 0 up is paid from the starting XP.",
            traits=_ability_boxes(figure),
        ),
    ]
    if spells := [spell.name for spell in figure.book.spells_of(figure.sheet)]:
        advice = "You know your general magic at rank 0. Special spells are learned in order."
        pages.append(Step("Magic", advice, traits=[("Spell ranks", spells)]))
    advice = "Add the languages that you begin with, each with its rank: Common 8."
    if college(figure):
        advice += " Add any spells that the tables lack with this detail: G-1, base 40, multiple 200."
    return [
        *pages,
        Step("Languages", advice, categories=(LANGUAGE, SPELL) if college(figure) else (LANGUAGE,)),
    ]


def _ability_boxes(figure: DqFigure) -> list[tuple[str, list[str]]]:
    boxes: dict[str, list[str]] = {
        "Swords": [],
        "Hafted": [],
        "Other weapons": [],
        "Shields": [],
        "Skills": [],
    }
    for trait in figure.book.traits:
        weapon = figure.book.weapons.get(trait.key)
        if trait.group.kind == "weapon" and weapon and highest_rank(figure, trait) >= 0:
            boxes.get(weapon.category.capitalize(), boxes["Other weapons"]).append(trait.name)
        elif trait.group.kind in ("shield", "skill"):
            boxes[f"{trait.group.kind.capitalize()}s"].append(trait.name)
    return list(boxes.items())
