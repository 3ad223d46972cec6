"""This game's rules with no bot around them."""

from functools import partial

from bot.rules.dnd import GAME
from bot.rules.dnd.attack import Attack
from bot.rules.facts.shared import Damaged
from bot.rules.health import Harm, Rest
from bot.rules.modifiers import Effect, Modifier
from bot.rules.sheet import Entry
from tests import pure
from tests.dnd.table import dice

play = partial(pure.play, GAME)
refused = partial(pure.refused, GAME)


def hero(traits="", gear="", upgrades=(), *, name="Hild", npc=False, **state):
    """Before `traits`: Health 7, Willpower 4, Defense 2, Speed 9. The first weapon is in hand."""
    made = pure.figure(GAME, name, f"treasure 3, {traits}", gear, npc=npc, fighting=True)
    for upgrade in upgrades:
        bought, _, detail = upgrade.partition(": ")
        made.sheet.entries.append(Entry(category="upgrade", name=bought, detail=detail))
    made.sheet.state = made.state.model_copy(update=state)
    return made


def dummy(traits="", gear="", **options):
    """Defense 2, Health 15."""
    return hero(f"sta 5, size 10, {traits}", gear, name="Dummy", **options)


def under(figure, name, to=None, amount=0):
    figure.sheet.effects = [Effect(name=name, modifier=to and Modifier(to=to, amount=amount))]
    return figure


def new_round(*figures):
    for figure in figures:
        figure.turn = GAME.turn()


def dealt(played):
    return sum(played[Damaged].amounts.values())


def damage_of(attacker, pool, target=None, **options):
    """What one success does."""
    return dealt(play(Attack(**options), attacker, target or dummy(), rolls=dice(pool, 1)))


def harm(figure, amount, type_="lethal", *, rolls=(), attacker=None, fighters=(), **options):
    at = pure.table(GAME, rolls=rolls, fighters=lambda: fighters)
    facts = list(at.land(figure, Harm(amount=amount, type=type_, **options), attacker))
    assert not at.roll_die.faces
    return pure.Played(facts, at.questions)


def rest(figure, period="night", hours=None, company=()):
    return pure.Played([GAME.health.rested(figure, Rest(period, hours, company))])


def marks(figure):
    return figure.state.bashing, figure.state.lethal, figure.state.aggravated


def named(terms):
    return {term.name: term.value for term in terms}
