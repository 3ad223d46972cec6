"""Facts, their secrets and the moves that yield them, on the example game."""

from typing import ClassVar

import pytest

from bot.errors import RefusalError
from bot.rules.cards import Card
from bot.rules.facts import SOMEONE, concerned
from bot.rules.facts.shared import Attacks, Damaged, Hit, Missed, Reached, Spent, Stands
from bot.rules.facts.stored import dumps, loads
from bot.rules.moves import Move, Role
from bot.rules.secrets import concealed, revealed
from bot.words.telling import tell
from tests import fourth_game
from tests.example_game import SNOWFIGHT, Shivered, Throw
from tests.pure import figure, play, refused


@pytest.fixture
def bot_options():
    return {"games": (SNOWFIGHT,)}


def snowman(name="Yeti", traits="aim 4, coat 1", **standing):
    return figure(SNOWFIGHT, name, traits, npc=True, **standing)


def test_players_learn_all_of_a_player_character():
    played = play(SNOWFIGHT, Throw(icy=True), figure(SNOWFIGHT, "Ada"), figure(SNOWFIGHT, "Ben"), rolls=[5])
    assert played[Damaged].amounts == {"chill": 3}
    assert played.public.facts == played.facts


def test_an_npcs_private_facts_fields_and_terms_are_cut_out():
    played = play(SNOWFIGHT, Throw(icy=True, modifier=1), snowman(), snowman("Troll"), rolls=[2])
    assert (played[Attacks].weapon, played[Shivered].warmth_left, played[Spent].left) == ("ice", 2, 4)
    assert played.terms("bonus") == {"Aim": 4, "modifier": 1}
    known = played.public
    assert (known[Attacks].weapon, known[Shivered].warmth_left, known[Stands].detail) == (None, None, None)
    assert Spent not in known
    assert known.terms("bonus") == {"secret stats": 4, "modifier": 1}


def test_a_hidden_figure_is_someone_and_is_left_out_of_several_targets():
    ada, lurker = figure(SNOWFIGHT, "Ada"), snowman("Lurker", hidden=True)
    assert play(SNOWFIGHT, Throw(), lurker, ada, rolls=[1]).public[Attacks].who == SOMEONE
    volley = play(SNOWFIGHT, Throw(), ada, snowman(), lurker, rolls=[1, 6])
    assert concerned(volley.facts) == {"Ada", "Yeti", "Lurker"}
    assert concerned(volley.public.facts) == {"Ada", "Yeti"}
    assert (Missed in volley.public, Hit in volley.public) == (True, False)
    card = tell(volley.facts)
    assert "Lurker" in repr(card.reworded(revealed))
    assert "Lurker" not in repr(card.reworded(concealed))


def test_facts_are_read_back_as_they_were_stored():
    facts = play(SNOWFIGHT, Throw(), snowman(), snowman("A"), snowman("B"), rolls=[1, 6]).facts
    assert [type(fact) for fact in facts].count(Reached) == 2
    assert loads(dumps(facts)) == facts
    with pytest.raises(ValueError, match="no fact called"):
        loads('[{"fact": "gone.Vanished"}]')


def test_a_move_without_a_check_of_its_own_changes_nothing_when_refused():
    class Rash(Move):
        name: ClassVar = "rash"

        def play(self, table):
            table.actor.state.chill = table.target.state.chill = 3
            table.actor.turn.thrown = True
            if table.target.npc:
                raise RefusalError("Not at that one.")
            return Card("Done")

    assert refused(SNOWFIGHT, Rash(), figure(SNOWFIGHT, "Ada"), snowman()) == "Not at that one."


def test_a_move_has_the_role_that_it_declares_or_is_named_after():
    moves = (Throw, fourth_game.Attack, fourth_game.Roll, fourth_game.Defend)
    assert [move.role for move in moves] == [Role.ATTACK, Role.ATTACK, Role.ROLL, Role.OTHER]
    assert Throw(icy=True, modifier=2).repeated() == Throw(icy=True)
    assert fourth_game.Defend().repeated() is None


async def test_shared_commands_find_a_games_moves_by_role(server, ann, bob):
    await ann("sheet new", name="Ada", game="snow", traits="aim 3")
    await ann("sheet new", name="Cy", game="snow")
    await ann("sheet new", name="Di", game="snow")
    assert (await ann("roll", dice="aim", character="Ada", rolls=[4])).title == "Pass"
    await ann("macro save", name="pelt", roll="throw", options="icy", character="Ada")
    await ann("roll", dice="pelt", character="Ada", target="Cy, Di", rolls=[4, 3])
    assert [server.sheet(name).state.chill for name in ("Cy", "Di")] == [4, 0]
    assert server.sheet("Ada").state.snowballs == 3
    await bob("sheet new", name="Ben", game="snow")
    assert "at most 3" in await bob.refused("roll", dice="throw", target="Ada, Cy, Di, Ben")
