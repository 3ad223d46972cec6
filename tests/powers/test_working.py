"""The interpreter and effects, on the example game's facts."""

from itertools import product

import pytest

from bot import limits
from bot.errors import RefusalError
from bot.rules.facts.effects import EffectApplied, EffectEnded, Immune, NoRoomForEffect
from bot.rules.facts.shared import AwaitsApply, Damaged, Healed, Reached, Spent
from bot.rules.fight.combat import Combat
from bot.rules.health import Rest
from tests.example_game import SNOWFIGHT, Throw, Trick, Trickery
from tests.pure import Played, Script, afflict, figure, play, table


def child(name="Ada", traits="coat 0", **standing):
    return figure(SNOWFIGHT, name, traits, **standing)


def work(steps, actor, target, rolls=(), magnitude=1):
    working = Trickery(steps=steps, values={"aim": 3}, magnitude=magnitude)
    return Played(working.on(table(SNOWFIGHT, actor, target, rolls=rolls), actor, target))


def test_each_target_resists_for_itself_and_one_who_does_takes_half_and_no_condition():
    ben, cy = child("Ben"), child("Cy")
    played = play(SNOWFIGHT, Trick(trick="slush"), child(), ben, cy, rolls=[4, 3, 5, 3])
    assert [fact.who.name for fact in played.all(Reached)] == ["Ben", "Cy"]
    assert (ben.state.chill, cy.state.chill) == (5, 2)
    assert (bool(ben.has("wet")), bool(cy.has("wet"))) == (True, False)


def test_healing_lifting_warding_and_spending():
    ada, ben = child(), afflict(child("Ben"), "Soaked")
    ben.state.chill = 3
    played = play(SNOWFIGHT, Trick(trick="cocoa"), ada, ben)
    assert (played[Healed].amounts, played[EffectEnded].name) == ({"chill": 2}, "Soaked")
    assert (played[EffectApplied].seconds, played[Spent].left) == (3600, 4)
    warded = play(SNOWFIGHT, Trick(trick="slush"), ada, ben, rolls=[1, 4])
    assert (warded[Immune].ward, Damaged in warded) == ("Glowing", False)


def test_what_cannot_land_at_once_waits_as_one_apply():
    ada, ben = child(), child("Ben")
    played = play(SNOWFIGHT, Trick(trick="slush"), ada, ben, rolls=[1, 1], may_wound=lambda _: False)
    assert (AwaitsApply in played, ben.state.chill, ben.effects) == (True, 0, [])
    [question] = played.questions
    play(SNOWFIGHT, SNOWFIGHT.restore(question.answers[0].move.saved()), ben, ada)
    assert (ben.state.chill, ben.has("soaked").by) == (3, "Ada")


def test_later_steps_read_resisted_dealt_and_the_figures():
    steps = [
        {"resist": "duck", "then": "continue"},
        {"damage": "target.speed + 2", "only": "resisted"},
        {"heal": "dealt / 2", "on": "self"},
        {"cause": "freeze", "only": "target.wet"},
    ]
    ada, ben = child(), child("Ben")
    ada.state.chill = 5
    work(steps, ada, ben, [6])
    assert (ada.state.chill, ben.state.chill) == (3, 4)
    work(steps, ada, afflict(ben, "Soaked"), [1])
    assert (ada.state.chill, ben.state.chill) == (3, 6)


def test_magnitude_multiplies_damage_or_else_the_duration():
    mark = {"apply": "Marked", "lasts": "aim rounds"}
    assert work([mark], child(), child("Ben"), magnitude=2)[EffectApplied].rounds == 6
    both = work([{"damage": "aim"}, mark], child(), child("Ben"), magnitude=2)
    assert (both[Damaged].amounts, both[EffectApplied].rounds) == ({"chill": 6}, 3)


def test_odds_agree_with_playing_every_roll():
    counts = {}
    for rolls in product(range(1, 7), range(1, 5)):
        ben = child("Ben", "coat 2")
        play(SNOWFIGHT, Trick(trick="slush"), child(), ben, rolls=rolls)
        counts[ben.state.chill] = counts.get(ben.state.chill, 0) + 1 / 24
    spread = Trick(trick="slush").odds(table(SNOWFIGHT, child(), child("Ben", "coat 2"))).spread
    assert dict(spread.items()) == pytest.approx(counts)


def test_a_condition_changes_its_bearers_rolls_and_its_attackers():
    ada, ben = afflict(child(), "Soaked"), child("Ben")
    assert play(SNOWFIGHT, Throw(), ada, ben, rolls=[1]).terms("bonus") == {"Aim": 2, "Soaked": -1}
    assert play(SNOWFIGHT, Throw(), ben, ada, rolls=[1]).terms("bonus") == {"Aim": 2, "Soaked": 2}


def test_an_effect_can_end_with_an_attack_or_a_wound():
    ada, ben = (
        afflict(child(), "Aiming", ends_on=("attack",)),
        afflict(child("Ben"), "Dozing", ends_on=("damage",)),
    )
    assert play(SNOWFIGHT, Throw(), ada, ben, rolls=[1])[EffectEnded].name == "Aiming"
    assert play(SNOWFIGHT, Throw(), ada, ben, rolls=[6])[EffectEnded].name == "Dozing"


def test_an_effect_acts_as_each_of_its_rounds_opens_and_time_runs_down():
    ada, ben = child(traits="aim 4"), afflict(child("Ben", "coat 1"), "Dizzy", seconds=9)
    combat = Combat.between(SNOWFIGHT, [ada, ben], Script([6, 1, 1, 1]))
    combat.advance()
    combat.play(combat.table(ada, [ben]), Trick(trick="slush"))
    ben.state.chill = 0
    rounds = [Played([*combat.advance(), *combat.advance()]) for _ in range(3)]
    assert [Damaged in each for each in rounds] == [True, True, False]
    assert [[fact.name for fact in each.all(EffectEnded)] for each in rounds] == [[], ["Dizzy"], ["Soaked"]]
    assert ben.state.chill == 2


@pytest.mark.parametrize(
    ("period", "hours", "left"),
    [("scene", None, ["night", "day", "curse"]), ("night", None, ["day", "curse"]), ("night", 24, ["curse"])],
)
def test_a_rest_ends_what_it_outlasts(period, hours, left):
    ada = child()
    ends = {"rounds": {"rounds": 5}, "scene": {"until": "scene"}, "night": {"until": "night"}}
    for name, end in {**ends, "day": {"seconds": 86_400}, "curse": {}}.items():
        afflict(ada, name, **end)
    SNOWFIGHT.health.rested(ada, Rest(period, hours, ()))
    assert [effect.name for effect in ada.effects] == left


def test_a_full_sheet_takes_no_more_effects():
    ben = child("Ben")
    for number in range(limits.EFFECTS):
        afflict(ben, f"Mark {number}")
    assert NoRoomForEffect in work([{"apply": "One more"}], child(), ben)
    assert len(ben.effects) == limits.EFFECTS


def test_players_learn_of_an_npcs_condition_but_not_of_its_own_wards():
    yeti = child("Yeti", npc=True)
    assert EffectApplied not in play(SNOWFIGHT, Trick(trick="cocoa"), yeti).public
    known = play(SNOWFIGHT, Trick(trick="slush"), child(), yeti, rolls=[1, 1]).public
    assert (known[EffectApplied].name, known[EffectApplied].modifiers, known[Immune].ward) == (
        "Soaked",
        None,
        None,
    )


def odds_of(steps, target):
    working, ada = Trickery(steps=steps), child()
    return dict(working.damage_odds(table(SNOWFIGHT, ada, target), ada, target).items())


@pytest.mark.parametrize(
    ("then", "totals"),
    [
        ({"damage": "dealt / 2"}, (1, 3, 4, 6)),
        ({"damage": 10, "only": "dealt >= 3"}, (1, 2, 13, 14)),
    ],
)
def test_odds_follow_what_an_earlier_step_dealt(then, totals):
    assert odds_of([{"damage": "d4"}, then], child("Ben")) == pytest.approx(dict.fromkeys(totals, 1 / 4))


def test_odds_work_out_what_follows_a_resistance_once_for_each_outcome(monkeypatch):
    asked, answer = [], Trickery.resistance_odds
    monkeypatch.setattr(Trickery, "resistance_odds", lambda *given: asked.append(1) or answer(*given))
    steps = [*[{"resist": "duck", "then": "continue"}] * 5, {"damage": 3}]
    assert odds_of(steps, child("Ben")) == pytest.approx({3: 1})
    assert len(asked) == 1 + 4 * 2


def test_odds_that_would_take_too_long_are_refused():
    with pytest.raises(RefusalError, match="too many"):
        odds_of([{"damage": "d400"}, {"damage": "d400 + dealt"}], child("Ben"))
