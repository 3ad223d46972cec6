"""The people of the house rules' examples, and their moves, with no bot around them."""

from functools import partial

from bot.rules.moves import Apply
from bot.rules.wod import GAME
from tests import pure
from tests.wod.table import ARCHMAGE, KYLA, MAGE, SELENA

figure, play, refused = (partial(helper, GAME) for helper in (pure.figure, pure.play, pure.refused))


def selena(traits="", gear="knife", **standing):
    """A knife pool of 7, and damage 4."""
    return figure("Selena", f"{SELENA}, {traits}", gear, **standing)


def kyla(traits="", gear="reinforced clothing", **standing):
    """A dodge of 6, and lethal soak 3."""
    return figure("Kyla", f"{KYLA}, {traits}", gear, **standing)


def mage(traits="", **standing):
    return figure("Selena", f"{MAGE}, {traits}", **standing)


def archmage(traits="", **standing):
    """Arete 5, and every sphere at 3."""
    return figure("Selena", f"{ARCHMAGE}, {traits}", **standing)


def wounded(victim, levels):
    victim.state.lethal = levels
    return victim


def landed(victim, change, rolls=()):
    return play(Apply(change=change), victim, rolls=rolls)


def offered(played):
    [question] = played.questions
    return {offer.label: offer.move for offer in question.answers}


def answer(played, label, rolls=(), **setting):
    [question] = played.questions
    return play(offered(played)[label], question.asked, question.other, rolls=rolls, **setting)
