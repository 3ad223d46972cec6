"""Making gear and choosing a weapon, with tables that belong to no game."""

import pytest

from bot.errors import RefusalError
from bot.rules.common.gear import Armoury, look_up
from bot.rules.dnd import GAME
from bot.rules.names import Data, Named
from bot.rules.sheet import Item, Place
from tests.pure import figure


class Edge(Data):
    bite: int
    hands: int = 1


class Hide(Data):
    thickness: int


class Blade(Edge, Named):
    pass


ARMOURY = Armoury({"weapon": Edge, "armour": Hide}, telltales={"thickness": "armour"}, bare_hands=("fists",))
SCYTHE = Blade(name="Scythe", bite=3, hands=2)


@pytest.mark.parametrize(
    ("entry", "given", "made"),
    [
        (SCYTHE, {}, ("weapon", "Scythe", {"bite": 3, "hands": 2}, False, True)),
        (SCYTHE, {"hands": 1}, ("weapon", "Scythe", {"bite": 3}, True, False)),
        (SCYTHE, {"kind": "arm", "thickness": 1}, ("armour", "Scythe", {"thickness": 1}, True, False)),
        (None, {"bite": 1}, ("weapon", "thing", {"bite": 1}, True, False)),
        (None, {"thickness": 2}, ("armour", "thing", {"thickness": 2}, True, False)),
    ],
)
def test_given_stats_lie_over_the_tables(entry, given, made):
    item = ARMOURY.make_item("thing", entry, given, made_up=bool(given))
    assert (item.kind, item.base, item.stats, item.made_up, item.two_handed) == made


def test_a_beginning_serves_unless_the_whole_name_is_asked_for():
    assert look_up("scy", [SCYTHE], exactly=False) is SCYTHE
    assert look_up("scy", [SCYTHE], exactly=True) is None


def test_choosing_a_weapon():
    ann = figure(GAME, "Ann")
    ann.sheet.gear = gear = [Item(kind="weapon", base="Flail"), Item(kind="shield", base="Buckler")]
    flail, buckler = gear
    assert ARMOURY.choose_weapon(ann, None, gear) is None
    flail.place = Place.MAIN_HAND
    for typed, meant in [(None, flail), ("f", flail), ("Fists", None), ("shield", buckler)]:
        assert ARMOURY.choose_weapon(ann, typed, gear) is meant
    with pytest.raises(RefusalError, match="axe"):
        ARMOURY.choose_weapon(ann, "axe", gear)
