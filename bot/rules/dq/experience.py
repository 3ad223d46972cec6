"""Earning experience by level, and spending it rank by rank."""

from bot.errors import RefusalError
from bot.reading.trait_text import Clause, read_clauses
from bot.rules.advancement import AdvancementRules, Award, Purchase, priced
from bot.rules.dq import ranks
from bot.rules.dq.book import LANGUAGE
from bot.rules.dq.character import DqFigure
from bot.rules.dq.creation import audit, steps
from bot.rules.dq.entries import CATEGORIES, new_ability, technique_entry
from bot.rules.dq.grimoire import SPELL
from bot.rules.dq.spells import is_known, spell_for
from bot.rules.dq.tables import Technique
from bot.rules.editing import find_trait, set_rating
from bot.rules.moves import Table
from bot.rules.rulebook import Trait
from bot.rules.sheet import Entry
from bot.rules.terms import Term
from bot.text import checked_name, counted, fold, plain, quoted


def award(figure: DqFigure, given: Award) -> list[Term]:
    level, terms = ranks.level(figure), []
    if given.outcome:
        amount = level.award * (2 if given.outcome == "success" else 1)
        terms.append(Term(f"{level.name}'s {given.outcome}", amount))
    if given.days:
        terms.append(Term(f"{counted(given.days, 'day')} ({level.daily} a day)", given.days * level.daily))
    if given.amount is not None:
        terms.append(Term("extra" if terms else "", given.amount))
    return terms


def for_sale(figure: DqFigure) -> list[str]:
    traits = (trait.name for trait in figure.vocabulary if trait.group.kind != "roll")
    return [*traits, *figure.book.techniques.names]


def buy(table: Table[DqFigure], typed: str, gm_price: int | None) -> Purchase:
    figure = table.actor
    was = ranks.level(figure)
    if found := _technique_in(figure, typed):
        what, price, notes = _buy_technique(figure, *found)
    else:
        what, price, notes = _buy_ranks(table, *_trait_in(figure, typed))
    if len(price) == 1:
        price = [Term("", price[0].value)]
    now = ranks.level(figure)
    promotion = [f"Level reached: {now.name}."] if now != was else []
    return priced(Purchase(what, price, [*notes, *promotion]), what, gm_price)


def _technique_in(figure: DqFigure, typed: str) -> tuple[Technique, str] | None:
    """`Quick Draw`, or with its weapon `Quick Draw: rapier`."""
    words = plain(typed).translate(str.maketrans(":.(),", "     ")).split()
    for length in range(min(len(words), 4), 1, -1):
        if technique := figure.book.techniques.exactly(" ".join(words[:length])):
            return technique, " ".join(words[length:]).removeprefix("with ")
    return None


def _buy_technique(figure: DqFigure, technique: Technique, weapon: str) -> Purchase:
    entry = technique_entry(figure, technique, weapon)
    figure.sheet.entries.append(entry)
    _note_learned(figure, technique.key)
    return Purchase(
        f"{entry.name} with {entry.detail}" if entry.detail else entry.name,
        [] if technique.cost is None else [Term("", entry.cost)],
        _requirement(technique.requires),
    )


def _trait_in(figure: DqFigure, typed: str) -> tuple[Trait, Clause]:
    """`language Elvish` begins a new one."""
    first, _, rest = typed.partition(" ")
    if fold(first.rstrip(":")) == LANGUAGE and rest:
        clause = new_ability(figure, rest)
        figure.sheet.entries.append(
            Entry(category=LANGUAGE, name=checked_name(clause.name), detail=ranks.LEARNED)
        )
        return find_trait(figure, clause.name), clause
    # A bare code would otherwise read as a name less a number.
    if trait := figure.vocabulary.exactly(typed):
        return trait, Clause(trait.name)
    match list(read_clauses(typed)):
        case [Clause(word=None, specialty=None) as clause]:
            return find_trait(figure, clause.name), clause
    raise RefusalError(f"Buy one thing at a time, such as broadsword or broadsword 4, not {quoted(typed)}.")


def _buy_ranks(table: Table[DqFigure], trait: Trait, clause: Clause) -> Purchase:
    """The price is left empty where the tables have none."""
    figure = table.actor
    if trait.group.kind == "roll":
        raise RefusalError("The points roll can't be bought. See /dq points.")
    held = figure.sheet.traits.get(trait.key)
    if held is None and trait.group.kind == SPELL:
        spell = spell_for(figure, trait.key)
        held = 0 if spell and is_known(figure, spell) else None
    lowest = 0 if held is None else held + 1
    wanted = lowest if clause.number is None else clause.number + (lowest - 1) * clause.relative
    if wanted < lowest:
        raise RefusalError(f"{figure} already has {trait.name} {held}." if lowest else "Ranks start at 0.")
    set_rating(figure, trait, wanted)
    what = f"{trait.name} {'unranked' if held is None else held} → {wanted}"
    if trait.group.kind == "stat":
        return Purchase(what, _stat_prices(figure, trait, range(lowest, wanted + 1)))
    notes = _clear_the_way(table, trait, wanted, new=held is None)
    prices = {each: ranks.price(figure, trait, each) for each in range(lowest, wanted + 1)}
    terms = [Term(f"rank {each}:", cost) for each, cost in prices.items() if cost is not None]
    return Purchase(what, terms, notes)


def _stat_prices(figure: DqFigure, trait: Trait, ratings: range) -> list[Term]:
    listed = figure.book.experience.stats.get(trait.key)
    if listed is None:
        return []
    first, later = (ranks.for_race(figure, cost) for cost in listed)
    raised_before = figure.sheet.bought.get(trait.key, 0) > 0
    return [
        Term(f"{trait.name} {rating}:", later if raised_before or rating > ratings[0] else first)
        for rating in ratings
    ]


def _clear_the_way(table: Table[DqFigure], trait: Trait, wanted: int, *, new: bool) -> list[str]:
    """Refuse what can't be learned, and return what the GM should know of the rest."""
    figure, notes = table.actor, []
    ranks.require_within_limit(figure, trait, wanted)
    for reason, waivable in ranks.obstacles(figure, trait, wanted, new=new):
        if not (waivable and table.by_gm):
            raise RefusalError(reason + (" A GM can approve that by buying it for you." if waivable else ""))
        notes.append(f"{reason} The GM approves.")
    if new:
        _note_learned(figure, trait.key)
    skill = figure.book.skills.get(trait.key)
    return [*notes, *_requirement(skill.requires if skill else "")]


def _note_learned(figure: DqFigure, key: str) -> None:
    held = {*figure.sheet.traits, *(entry.name.lower() for entry in figure.sheet.entries)}
    figure.state.learned = sorted({*figure.state.learned, key} & held)


def _requirement(requires: str) -> list[str]:
    return [f"For the GM: this takes {requires}."] if requires else []


ADVANCEMENT_RULES = AdvancementRules[DqFigure](
    audit=audit, steps=steps, buy=buy, award=award, for_sale=for_sale, categories=CATEGORIES
)
