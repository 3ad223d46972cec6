"""Scuffle, a whole game that shared code has never heard of. The tests of the core play it."""

from typing import ClassVar

from bot.errors import RefusalError
from bot.rules import layout
from bot.rules.advancement import AdvancementRules, Audit, Budget, Category, Purchase, Step
from bot.rules.cards import Card, Result, Section
from bot.rules.editing import find_trait, set_rating
from bot.rules.game import CombatRules, Game, Resource, SheetRules
from bot.rules.health import Harm, Health, HealthRules, Landed
from bot.rules.modifiers import ROLLS
from bot.rules.moves import Move, Offer, Question
from bot.rules.names import pick
from bot.rules.pool_text import read_pool
from bot.rules.pools import build_pool
from bot.rules.rulebook import Rulebook
from bot.rules.sheet import Count, Entry, Item, Saved
from bot.rules.switches import Switch
from bot.rules.terms import Term, arithmetic, nonzero, total

REROLL = Switch("reroll-initiative", False, "Initiative is rolled each round.")
GEAR = {"stick": "weapon", "plank": "weapon", "coat": "armour", "lid": "shield"}
BOOK = Rulebook.model_validate(
    {
        "groups": [
            {"name": "Body", "traits": ["Might", "Speed"], "start": 1, "average": 2, "minimum": 1},
            {"name": "Tricks", "traits": ["Sneak", "Snare", "Animal Ken"], "specialties": True},
        ],
        "abbreviations": {"mgt": "Might"},
        "details": [{"name": "Side", "choices": ["red", "blue"]}, {"name": "Evil", "mark": True}],
    }
)


class State(Saved):
    bruises: Count = 0
    luck: Count = 0


class Turn(Saved):
    swings: int = 0


class Roll(Move):
    """A d6 and the pool make 7 or more."""

    name: ClassVar = "roll"
    text_option: ClassVar = "pool"
    pool: str
    modifier: int = 0

    def play(self, table):
        actor = table.maybe_actor
        terms = build_pool(read_pool(self.pool), actor).terms + (actor.modifiers(ROLLS) if actor else [])
        terms += [*nonzero(Term("modifier", self.modifier)), Term("d6", table.roll_die(6))]
        passed = total(terms) >= 7
        result = Result(passed, int(passed), total(terms))
        return Card(
            "Pass" if passed else "Fail",
            f"{actor or 'Somebody'} rolls",
            [arithmetic("Total", terms)],
            result=result,
        )


class Attack(Move):
    """It does Might in bruises, unless the target ducks."""

    name: ClassVar = "attack"

    def play(self, table):
        table.actor.turn.swings += 1
        answers = [Offer("Duck", Defend(duck=True)), Offer("Take it", Defend())]
        table.ask(Question(table.target, answers, table.actor))
        return Card(
            "Swing",
            f"{table.actor} attacks {table.target}",
            [arithmetic("Force", [table.actor.trait("might")])],
        )


class Defend(Move):
    name: ClassVar = "defend"
    duck: bool = False

    def play(self, table):
        if self.duck:
            return Card("Miss", f"{table.actor} ducks {table.target}")
        harm = Harm(amount=table.target.rating("might"), type="bruise")
        outcome, lines = table.deliver(table.actor, harm, table.target)
        return Card(outcome, f"{table.target} hits {table.actor}", lines)


def describe(figure):
    bruises = figure.state.bruises
    return Health(
        "Out" if bruises >= 200 else "Sore" if bruises else "Fresh", f"{bruises}/200", bruises >= 200
    )


def wound(table, figure, harm, attacker):
    coat = figure.sheet.held("body") and not harm.exact
    terms = [Term("", harm.amount), *([figure.term("coat", -1)] if coat else [])]
    figure.state.bruises += max(0, total(terms))
    return Landed(f"{total(terms)} bruises", [arithmetic("Damage", terms)])


def heal(figure, healing):
    figure.state.bruises = max(0, figure.state.bruises - healing.restored)
    return Landed("Healed", [])


def rest(figure, period):
    figure.state.bruises = 0
    return [f"rested beside {len(period.company)}"]


def make_item(figure, typed, stats):
    base = typed if stats else pick(typed, GEAR, "gear")
    return Item(kind=GEAR.get(base, "weapon"), base=base, made_up=bool(stats), two_handed=base == "plank")


def audit(figure):
    forbidden = ["Sneak stops at 3."] if figure.sheet.at_creation("sneak") > 3 else []
    return Audit(
        [Budget("Dots", sum(map(figure.sheet.at_creation, figure.sheet.traits)), 8)], forbidden=forbidden
    )


def buy(table, typed, price):
    trait = find_trait(table.actor, typed)
    rating = table.actor.rating(trait.key) + 1
    set_rating(table.actor, trait, rating)
    return Purchase(
        f"{trait.name} {rating}", [Term("new rating", rating) if price is None else Term("price", price)]
    )


def quirk(table, wish):
    if wish.cost is None:
        raise RefusalError("A quirk needs a cost.")
    return Entry(category="quirk", name=wish.name, cost=wish.cost, detail=wish.detail)


def sections(figure):
    return [
        *layout.dotted_sections(figure),
        Section("Health", [describe(figure).detail, f"Luck {figure.state.luck}"]),
        layout.entry_section(figure, "quirk", "Quirks"),
        layout.gear_section(figure, lambda _, item: item.kind),
    ]


SCUFFLE = Game(
    key="scuffle",
    title="Scuffle",
    book=BOOK,
    state=State,
    turn=Turn,
    moves=(Roll, Attack, Defend),
    switches=(REROLL,),
    sheets=SheetRules(
        sections=sections,
        make_item=make_item,
        gear_names=lambda _: GEAR,
        describe_item=lambda _, item: item.kind,
        resources=lambda figure: [Resource("Luck", "luck", figure.rating("speed"))],
    ),
    combat=CombatRules(
        initiative=lambda figure: [figure.trait("speed")],
        initiative_die=6,
        rerolls=lambda house: house[REROLL],
        offers=lambda _: [Offer("Attack", Attack(), needs_target=True)],
    ),
    health=HealthRules(("bruise",), describe, wound, heal, rest),
    advancement=AdvancementRules(
        audit=audit,
        steps=lambda _: [
            Step("Side", "Pick one.", detail="side"),
            Step("Body", "8 dots.", traits=[("Body", ["Might", "Speed"])]),
        ],
        buy=buy,
        categories=[Category("quirk", quirk)],
    ),
)
