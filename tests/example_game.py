"""Snowfight: a whole small game, and the example to follow when adding one.

A real game is a package with a module for each of the parts below.
"""

import tomllib
from typing import ClassVar

from bot.dice.distribution import Distribution
from bot.errors import RefusalError
from bot.reading.pool_text import read_pool
from bot.rules.advancement import AdvancementRules, Audit, Purchase, Step
from bot.rules.cards import Result, Section, Tone
from bot.rules.common.attacks import require_target
from bot.rules.common.pools import build_pool
from bot.rules.editing import read_purchase, set_rating
from bot.rules.facts import Fact, Private
from bot.rules.facts.shared import Attacks, Damaged, Healed, Hit, Missed, Reached, Rolls, Spent, Summed
from bot.rules.game import CombatRules, Game, Resource, SheetRules
from bot.rules.health import Harm, Health, HealthRules
from bot.rules.movement import MovementRules, Pace, Range
from bot.rules.moves import Move, Odds, Offer, Role, Targeting
from bot.rules.names import Catalog
from bot.rules.powers.checking import PowerWords
from bot.rules.powers.tables import Power
from bot.rules.rulebook import Rulebook
from bot.rules.sheet import Count, Item, Saved
from bot.rules.terms import Term, modifier_terms, total
from bot.rules.working import Working
from bot.words import layout
from bot.words.telling import Telling, word

# The tables, and what play changes.

TABLES = """
groups = [{ name = "Body", traits = ["Aim", "Coat", "Speed"], start = 1, average = 2 }]

[[conditions]]
name = "Soaked"
tags = ["wet"]
modifiers = [{ amount = -1 }, { amount = 2, attackers = true }]
each_round = [{ damage = "max(1, aim / 2)" }]
lasts = "2 rounds"

[[tricks]]
name = "Slush"
targets = "aim"
range = 12
area = 2
steps = [{ resist = "duck", then = "half" }, { damage = "d4 + aim", tags = ["slush"] }, { apply = "Soaked" }]

[[tricks]]
name = "Cocoa"
range = 0
steps = [
    { heal = "aim" },
    { lift = "wet" },
    { apply = "Glowing", immune = ["slush"], lasts = "30 * aim minutes" },
    { spend = "snowballs", amount = 1, on = "self" },
]
"""


class Book(Rulebook):
    homebrew_tables: ClassVar = ("conditions", "tricks", "creatures")
    tricks: Catalog[Power]

    def power_words(self):
        return PowerWords(values=["aim"], resistances=["duck"], resources=["snowballs"], deeds=["freeze"])


BOOK = Book.model_validate(tomllib.loads(TABLES))
FROZEN, TO_PASS, SNOWBALLS = 6, 7, 5


class State(Saved):
    chill: Count = 0
    snowballs: Count = 0


class Turn(Saved):
    thrown: bool = False


# The facts that only this game has. Each says what of it is secret.


class Tried(Fact):
    die: int
    score: int


class Shivered(Fact):
    warmth_left: Private[int]


# The rules. `check` holds every refusal, and `play` yields what happens.


def attempt(table, roller, terms):
    who, die = roller and roller.who, table.roll_die(6)
    yield Tried(who, die, die + total(terms))
    yield Summed(who, "bonus", terms)
    return die + total(terms) >= TO_PASS


class Roll(Move):
    name: ClassVar = "try"
    role: ClassVar = Role.ROLL
    text_option: ClassVar = "pool"
    pool: str = ""
    modifier: int = 0

    def check(self, table):
        self._terms(table)

    def play(self, table):
        yield Rolls(table.maybe_actor and table.actor.who)
        yield from attempt(table, table.maybe_actor, self._terms(table))

    def _terms(self, table):
        return build_pool(read_pool(self.pool), table.maybe_actor).terms + modifier_terms(self.modifier)


class Throw(Move):
    """A snowball at each of up to three targets."""

    name: ClassVar = "throw"
    role: ClassVar = Role.ATTACK
    carried_over: ClassVar = ("icy",)
    belongs_on_own_turn: ClassVar = True
    icy: bool = False
    modifier: int = 0

    def targeting(self, actor):
        return Targeting(hostile=True, most=3)

    def range(self, table):
        return Range(3)

    def check(self, table):
        thrower = table.actor
        for target in table.targets or [table.target]:
            require_target(thrower, target, is_frozen)
        if thrower.state.snowballs < len(table.targets):
            raise RefusalError(f"{thrower} hasn't that many snowballs.")

    def play(self, table):
        thrower, several = table.actor, bool(table.further_targets)
        thrower.turn.thrown = True
        thrower.state.snowballs -= len(table.targets)
        yield Attacks(thrower.who, None if several else table.target.who, "ice" if self.icy else None)
        yield Spent(thrower.who, "snow", len(table.targets), thrower.state.snowballs)
        for target in table.targets:
            facts = list(self._at(table, target))
            yield from [Reached(target.who, facts)] if several else facts

    def _at(self, table, target):
        thrower = table.actor
        terms = [thrower.trait("aim"), *thrower.modifiers("rolls"), *modifier_terms(self.modifier)]
        terms += target.modifiers("rolls", attackers=True)
        if (seen := table.sighting(thrower, target)) and seen.cover:
            terms.append(Term("cover", -2))
        if (yield from attempt(table, thrower, terms)):
            yield Hit(thrower.who)
            yield from table.land(target, Harm(amount=5 if self.icy else 4, type="chill"), thrower)
        else:
            yield Missed(thrower.who)


class Trickery(Working):
    """How this game resists a power, and what of its damage gets through."""

    def resist(self, table, reach, step):
        ducked = yield from attempt(table, reach.target, [reach.target.trait("speed")])
        return {"resisted": ducked}

    def resistance_odds(self, table, reach, step):
        return [({"resisted": die + reach.target.rating("speed") >= TO_PASS}, 1 / 6) for die in range(1, 7)]

    def taken(self, table, reach, harm):
        return Distribution.certain(max(0, harm.amount - reach.target.rating("coat")))


class Trick(Move):
    """A power from the tables. It always works, as strongly as its user's Aim."""

    name: ClassVar = "trick"
    role: ClassVar = Role.CAST
    text_option: ClassVar = "trick"
    trick: str = ""

    def targeting(self, actor):
        power, working = self._working(actor)
        return Targeting(power.hostile, working.most_targets(power, actor))

    def range(self, table):
        power, working = self._working(table.actor)
        return working.range(power, table)

    def check(self, table):
        self._working(table.actor)

    def play(self, table):
        _, working = self._working(table.actor)
        table.actor.turn.thrown = True
        yield Rolls(table.actor.who)
        yield from working.on_each(table, table.actor, table.recipients)

    def odds(self, table):
        spread = self._working(table.actor)[1].damage_odds(table, table.actor, table.maybe_target)
        return Odds([Rolls(table.actor.who)], {"Any damage": spread.at_least(1)}, spread, "Damage")

    def _working(self, actor):
        power = actor.book.tricks.find(self.trick, "trick")
        return power, Trickery.of(power, aim=actor.rating("aim"))


def tricks(figure):
    return (
        Offer(name, Trick(trick=name), True) for name in figure.book.tricks.names if not figure.turn.thrown
    )


def pace(figure, held):
    speed = figure.trait("speed")
    return Pace(speed.value, speed.value * (1 if figure.turn.thrown else 2), [speed])


def run(figure):
    figure.turn.thrown = True
    return ()


def freeze(table, figure, cause):
    figure.state.chill = FROZEN
    return ()


def is_frozen(figure):
    return figure.state.chill >= FROZEN


def wound(table, figure, harm, attacker):
    terms = [Term("", harm.amount), figure.term("Coat", -figure.rating("coat"))]
    taken = max(0, total(terms))
    figure.state.chill += taken
    yield Summed(figure.who, "chill", terms)
    yield Damaged(figure.who, {"chill": taken})
    yield Shivered(figure.who, max(0, FROZEN - figure.state.chill))


def heal(figure, healing):
    thawed = min(healing.restored, figure.state.chill)
    figure.state.chill -= thawed
    yield Healed(figure.who, {"chill": thawed})


def describe(figure):
    chill = figure.state.chill
    return Health(
        "Frozen" if is_frozen(figure) else "Cold" if chill else "Warm", f"{chill}", is_frozen(figure)
    )


def buy(table, typed, price):
    trait, rating, _ = read_purchase(table.actor, typed)
    set_rating(table.actor, trait, rating)
    return Purchase(f"{trait.name} {rating}", [Term("", price or rating)])


# The wording: the only part that makes a card. It sees facts, with the reader's secrets already cut out.


@word.register
def _(fact: Tried, card: Telling):
    passed = fact.score >= TO_PASS
    card.verdict, card.tone = ("Pass", Tone.GOOD) if passed else ("Fail", Tone.BAD)
    card.result = Result(passed, int(passed), fact.score)
    card.lines.append(f"🎲 {fact.die}")


@word.register
def _(fact: Shivered, card: Telling):
    card.lines.append("Brr." if fact.warmth_left is None else f"Brr: {fact.warmth_left} warmth left.")


def sections(figure):
    return [*layout.dotted_sections(figure), Section("Snowballs", [str(figure.state.snowballs)])]


SNOWFIGHT = Game(
    key="snow",
    title="Snowfight",
    book=BOOK,
    state=State,
    turn=Turn,
    moves=(Roll, Throw, Trick),
    working=Trickery,
    sheets=SheetRules(
        sections=sections,
        make_item=lambda figure, typed, stats: Item(kind="armour", base="Scarf"),
        gear_names=lambda figure: ["Scarf"],
        describe_item=lambda figure, item: "for show",
        resources=lambda figure: [Resource("Snowballs", "snowballs", SNOWBALLS)],
    ),
    combat=CombatRules(
        initiative=lambda figure: [figure.trait("speed"), *figure.modifiers("initiative")],
        initiative_die=6,
        rerolls=lambda house: False,
        offers=lambda figure: [] if figure.turn.thrown else [Offer("Throw", Throw(), needs_target=True)],
        casts=tricks,
        effect_targets=("rolls", "initiative"),
        movement=MovementRules(pace, run),
    ),
    health=HealthRules(
        ("chill",),
        describe,
        wound,
        heal,
        rest=lambda figure, rest: (),
        down=is_frozen,
        deeds={"freeze": freeze},
    ),
    advancement=AdvancementRules(
        audit=lambda figure: Audit(),
        steps=lambda figure: [Step("Body", "Rate each.", traits=[("Body", ["Aim", "Coat", "Speed"])])],
        buy=buy,
    ),
)
