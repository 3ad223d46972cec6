import pytest

from bot.games import GAMES
from bot.rules.fight import autoplay
from tests.maps.field import Field, where
from tests.pure import afflict, figure


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
@pytest.mark.parametrize("walled_in", [False, True])
def test_an_automatic_figure_gets_up_to_go_after_a_foe(game, walled_in):
    orc = afflict(figure(game, "Orc", npc=True), "Prone")
    walls = {"wall": "A2, B1, B2"} if walled_in else {}
    field = Field(game, {orc: "A1 s", figure(game, "Ada"): "A19 n"}, **walls)
    field.combat.state.auto = True

    while autoplay.step(field.combat):
        pass

    assert not orc.has("prone")
    # In DragonQuest rising takes the pulse. Elsewhere it is part of a run.
    assert (where(orc) == "A1 s") == (walled_in or game.key == "dq")
