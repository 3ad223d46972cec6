"""What advantage points buy: advantages, templates and class upgrades; and the GM's prestige classes."""

from collections.abc import Iterator

from bot import limits
from bot.errors import RefusalError
from bot.rules.advancement import Budget, Category, EntryRequest
from bot.rules.common.pools import find_specialty
from bot.rules.dnd.benefits import Feature
from bot.rules.dnd.book import ADVANTAGE, DOT, PRESTIGE_CLASS, TEMPLATE, UPGRADE, rating_of
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.classes import Advantage, Dot, Upgrade
from bot.rules.editing import find_trait, set_rating
from bot.rules.moves import Table
from bot.rules.names import pick, unknown
from bot.rules.rulebook import Trait
from bot.rules.sheet import Entry
from bot.text import counted, fold, listed, quoted, shorten

FURTHER_POINTS = "advantage points"
"""The trait that counts what the GM has granted beyond the starting points."""


def points(figure: DndFigure) -> Budget:
    sheet, template = figure.sheet, figure.book.class_of(figure.sheet)
    spending = {template.name: template.cost} if template else {}
    for entry in sheet.entries:
        heading = entry.category + ("es" if entry.category == PRESTIGE_CLASS else "s")
        spending[heading] = spending.get(heading, 0) + entry.cost
    further = figure.rating(FURTHER_POINTS) - sheet.at_creation(FURTHER_POINTS)
    how = ", ".join(f"{name} {cost}" for name, cost in spending.items() if cost)
    return Budget(
        "Advantage points", sum(spending.values()), figure.book.creation.advantage_points + further, how
    )


def is_template(figure: DndFigure, entry: Entry) -> bool:
    benefactor = figure.book.benefactor_of(figure.sheet, entry)
    return entry.category in (TEMPLATE, PRESTIGE_CLASS) or (
        isinstance(benefactor, Advantage) and benefactor.template
    )


def raised_trait(figure: DndFigure, entry: Entry) -> Trait | None:
    """Where an upgrade put its dot."""
    benefactor = figure.book.benefactor_of(figure.sheet, entry)
    return (
        figure.book.traits.get(entry.detail) if isinstance(benefactor, Upgrade) and benefactor.dot else None
    )


def _paid_for(figure: DndFigure, entry: Entry) -> Entry:
    left = points(figure).left
    if entry.cost < 0:
        raise RefusalError(f"A cost is 0 or more advantage points, not {entry.cost}.")
    if entry.cost > max(left, 0) and not figure.npc:
        raise RefusalError(
            f"{entry.name} costs {counted(entry.cost, 'advantage point')}, "
            f"and {figure} has {max(left, 0)} left. "
            f"A GM can give more: /sheet grant {FURTHER_POINTS} {entry.cost - left}."
        )
    return entry


def _price(table: Table[DndFigure], name: str, listed_at: int, wished: int | None) -> int:
    if wished not in (None, listed_at) and not table.by_gm:
        raise RefusalError(f"{name} costs {listed_at}. Only a GM can set another price.")
    return listed_at if wished is None else wished


def _require_new(figure: DndFigure, name: str) -> None:
    if any(entry.category != UPGRADE and fold(entry.name) == fold(name) for entry in figure.sheet.entries):
        raise RefusalError(f"{figure} already has {name}. To change it, remove it first.")


def unmet(figure: DndFigure, advantage: Advantage) -> str | None:
    """What it requires, in a sentence, if the figure falls short of that."""
    ratings = {entry.name.lower(): rating_of(entry) for entry in figure.sheet.entries} | figure.sheet.traits
    options = advantage.requires
    if not options or any(all(ratings.get(name, 0) >= least[name] for name in least) for least in options):
        return None
    return f"{advantage.name} needs {advantage.requirement}."


def _rated(table: Table[DndFigure], merit: Advantage, dots: int | None, request: EntryRequest) -> Entry:
    """Its rating follows its name, or else is its cost, or else is the lowest."""
    figure, ratings = table.actor, merit.ratings
    rating = dots or (request.cost if request.cost and request.cost in ratings else min(ratings))
    if rating not in ratings:
        raise RefusalError(f"{merit.name} is rated {listed(map(str, ratings), 'or')}, at a point a dot.")
    cost = _price(table, merit.name, rating, request.cost)
    if not figure.npc and (lack := unmet(figure, merit)):
        raise RefusalError(lack)
    if merit.at_creation and figure.approved and not table.by_gm:
        raise RefusalError(f"{merit.name} is taken only at creation.")
    if Feature.WEAPON_FINESSE in merit.features and not request.detail:
        raise RefusalError(f"Say which weapon {merit.name} is for in the detail option, as in rapier.")
    detail = shorten(f"{DOT * rating} {request.detail.lstrip(DOT)}".strip(), limits.COMMENT)
    return Entry(category=ADVANTAGE, name=merit.name, cost=cost, detail=detail)


def _advantage(table: Table[DndFigure], request: EntryRequest, category: str) -> Entry:
    figure, advantages = table.actor, table.actor.book.advantages
    known = advantages.match(request.name) if request.cost is None else advantages.exactly(request.name)
    name, _, last = request.name.rpartition(" ")
    dots = int(last) if not known and last.isdecimal() else None
    if (merit := advantages.exactly(name) if dots else known) and merit.ratings:
        _require_new(figure, merit.name)
        return _paid_for(figure, _rated(table, merit, dots, request))
    locked = figure.approved and not table.by_gm
    if known and known.cost is not None:
        cost = _price(table, known.name, known.cost, request.cost)
    elif request.cost is None and known:
        raise RefusalError(f"{known.name} is at the GM's price. Give that in the cost option.")
    elif request.cost is None:
        raise unknown(request.name, category, advantages.names, "For one that isn't listed, give its cost.")
    elif locked:
        raise RefusalError(
            f"{figure} is approved, so only a GM can add {quoted(request.name)} and name its price."
        )
    else:
        cost = request.cost
    entry = Entry(
        category=category, name=known.name if known else request.name, cost=cost, detail=request.detail
    )
    _require_new(figure, entry.name)
    if locked and is_template(figure, entry):
        raise RefusalError(f"{entry.name} is a template, and those are taken only at creation.")
    return _paid_for(figure, entry)


def _prestige_class(table: Table[DndFigure], request: EntryRequest) -> Entry:
    if not table.by_gm:
        raise RefusalError("Only a GM can grant a prestige class. See /settings gm.")
    known = table.actor.book.prestige_classes.match(request.name)
    name = known.name if known else request.name
    _require_new(table.actor, name)
    cost = _price(table, name, known.cost if known else 0, request.cost)
    return _paid_for(table.actor, Entry(category=PRESTIGE_CLASS, name=name, cost=cost, detail=request.detail))


def _upgrade(table: Table[DndFigure], request: EntryRequest) -> Entry:
    figure = table.actor
    template = figure.book.class_of(figure.sheet)
    if template is None:
        raise RefusalError(
            f"Upgrades belong to a class, and {figure} has none. Set one, as in class=fighter."
        )
    name, _, choice = request.name.partition(":")
    upgrade = template.upgrades.exactly(request.name)
    if upgrade:
        choice = ""
    else:
        upgrade = template.upgrades.find(name, f"{template.name} upgrade")
    taken = [
        entry.detail for entry in figure.sheet.entries_of(UPGRADE) if fold(entry.name) == fold(upgrade.name)
    ]
    if len(taken) >= upgrade.limit:
        times = {1: "once", 2: "twice"}.get(upgrade.limit, f"{upgrade.limit} times")
        raise RefusalError(f"{upgrade.name} can be taken only {times}, and {figure} has done so.")
    detail = _choose(figure, upgrade, request.detail or choice.strip())
    if (upgrade.choices or upgrade.specialty_of) and fold(detail) in map(fold, taken):
        raise RefusalError(f"{figure} already has {upgrade.name} for {detail}. Choose another.")
    cost = _price(table, upgrade.name, upgrade.cost, request.cost)
    return _paid_for(figure, Entry(category=UPGRADE, name=upgrade.name, cost=cost, detail=detail))


def _choose(figure: DndFigure, upgrade: Upgrade, typed: str) -> str:
    """Act on the choice that an upgrade asks for, and return it as the sheet keeps it."""
    if not typed and (upgrade.dot or upgrade.specialty_of or upgrade.choices):
        options = listed(_options(figure, upgrade), "or") or "a specialty, once the sheet has one that fits"
        raise RefusalError(f"Say what {upgrade.name} is for in the detail option: {options}.")
    if upgrade.dot:
        return _raise(figure, upgrade.name, upgrade.dot, find_trait(figure, typed))
    if upgrade.specialty_of:
        skill = figure.book.traits.match(typed.partition(".")[0]) if "." in typed else None
        skills = [skill.key] if skill and skill.key in upgrade.specialty_of else upgrade.specialty_of
        specialty = find_specialty(figure, typed, skills)
        return f"{specialty.trait.capitalize()}.{specialty.name}"
    return pick(typed, upgrade.choices, f"choice for {upgrade.name}") if upgrade.choices else typed


def _raise(figure: DndFigure, name: str, dot: Dot, trait: Trait) -> str:
    if not dot.fits(trait):
        fitting = listed((each.name for each in figure.book.traits if dot.fits(each)), "or")
        raise RefusalError(f"{name} can't raise {trait.name}. Choose {fitting}.")
    set_rating(figure, trait, figure.rating(trait.key) + 1)
    return trait.name


def _options(figure: DndFigure, upgrade: Upgrade) -> list[str]:
    if upgrade.dot:
        return [trait.name for trait in figure.book.traits if upgrade.dot.fits(trait)]
    specialties = figure.sheet.specialties
    return [
        *upgrade.choices,
        *(name for skill in upgrade.specialty_of for name in specialties.get(skill, ())),
    ]


def _give_back(figure: DndFigure, entry: Entry) -> None:
    if trait := raised_trait(figure, entry):
        set_rating(figure, trait, max(figure.rating(trait.key) - 1, trait.group.minimum))


def _upgrade_names(figure: DndFigure) -> Iterator[str]:
    template = figure.book.class_of(figure.sheet)
    return iter(template.upgrades.names if template else ())


CATEGORIES = (
    Category[DndFigure](UPGRADE, _upgrade, _give_back, _upgrade_names, open_after_approval=True),
    Category[DndFigure](
        ADVANTAGE,
        lambda table, request: _advantage(table, request, ADVANTAGE),
        suggestions=lambda figure: figure.book.advantages.names,
        open_after_approval=True,
    ),
    Category[DndFigure](
        TEMPLATE,
        lambda table, request: _advantage(table, request, TEMPLATE),
        suggestions=lambda figure: [each.name for each in figure.book.advantages if each.template],
    ),
    Category[DndFigure](
        PRESTIGE_CLASS, _prestige_class, suggestions=lambda figure: figure.book.prestige_classes.names
    ),
)
