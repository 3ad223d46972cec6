"""Days of downtime, in every game."""

from random import Random

import pytest

from bot.games import GAMES
from bot.rules.downtime import pass_days
from bot.rules.facts import public
from bot.rules.facts.downtime import DaysPassed, Lingers, PointsChanged, Recovered
from bot.rules.facts.effects import EffectEnded
from bot.rules.facts.stored import dumps, loads
from bot.rules.harm import Harm, Healing
from bot.rules.powers.durations import DAY, HOUR, MINUTE
from bot.rules.sheet import Entry
from bot.words.telling import tell
from cogs.ui.embeds import embeds
from tests import pure
from tests.dq.table import make
from tests.sheets.files import attached, elsewhere

GAME = {game.key: game for game in GAMES}


def land(figure, change):
    list(pure.table(GAME[figure.sheet.game]).land(figure, change, None))


def hurt(game, traits="", *, has=None, under=None, npc=False, **wounds):
    figure = pure.figure(GAME[game], "Ida", traits, npc=npc)
    if has:
        figure.sheet.entries.append(Entry(category="advantage", name=has, cost=4, detail="●●●●"))
    if under:
        pure.afflict(figure, under, rounds=None)
    for type_, amount in wounds.items():
        land(figure, Harm(amount=amount, type=type_, exact=True))
    return figure


def rest(figure, days, *company):
    return pass_days(GAME[figure.sheet.game], figure, days, company)


@pytest.mark.parametrize(
    ("game", "sheet", "takes"),
    [
        ("wod", {"lethal": 3}, (7 + 3 + 1) * DAY),
        ("wod", {"aggravated": 7}, (150 + 90 + 60 + 30 + 7 + 3 + 1) * DAY),
        ("wod", {"lethal": 2, "bashing": 5}, (12 + 6 + 3 + 1 + 1) * HOUR + 4 * DAY),
        ("wod", {"traits": "kind=werewolf", "lethal": 3, "aggravated": 3}, 3 * DAY),
        ("wod", {"under": "Regenerating", "lethal": 3, "aggravated": 2}, 4 * DAY),
        ("dnd", {"bashing": 2, "lethal": 2, "aggravated": 1}, 30 * MINUTE + 11 * DAY),
        ("dnd", {"has": "Quick Healer", "bashing": 2, "lethal": 2, "aggravated": 1}, 16 * MINUTE + 6 * DAY),
        ("dnd", {"has": "Holistic Awareness", "lethal": 2, "aggravated": 1}, 9 * DAY),
        ("dnd", {"under": "Regeneration", "lethal": 3, "aggravated": 1}, 7 * DAY),
        ("dq", {"endurance": 4}, 12 * DAY),
    ],
)
def test_each_game_heals_by_its_own_clock(game, sheet, takes):
    figure, days = hurt(game, **sheet), -(-takes // DAY)
    assert rest(figure, 1).whole_in == takes - DAY
    assert rest(figure, days - 2).word != "Unhurt"
    assert rest(figure, 1).word == "Unhurt"
    assert not figure.sheet.mending


def test_a_regenerating_figures_burns_take_their_time():
    troll = hurt("dq", under="Regenerating", endurance=5)
    land(troll, Harm(amount=2, type="endurance", exact=True, tags=("fire",)))
    assert rest(troll, 1).whole_in == 5 * DAY


def test_holistic_awareness_tends_the_company_unless_its_bearer_is_down():
    assert rest(hurt("dnd", lethal=3), 1, hurt("dnd", has="Holistic Awareness")).whole_in == 2 * DAY
    assert rest(hurt("dnd", lethal=3), 1, hurt("dnd", has="Holistic Awareness", lethal=7)).whole_in == 5 * DAY


@pytest.mark.parametrize(
    ("game", "sheet", "hindered"),
    [
        ("wod", {"traits": "kind=vampire", "bashing": 2}, True),
        ("dnd", {"lethal": 7}, True),
        ("dq", {"under": "Bleeding", "endurance": 2}, True),
        ("wod", {"lethal": 8}, False),
        ("dnd", {"aggravated": 7}, False),
        ("dq", {"endurance": 99}, False),
    ],
)
def test_time_heals_neither_the_hindered_nor_the_dead(game, sheet, hindered):
    told = rest(hurt(game, **sheet), 365)
    assert (told.now, told.whole_in, bool(told.hindrance)) == (told.was, None, hindered)


def test_a_new_wound_keeps_part_healed_time():
    figure = hurt("dnd", aggravated=1)
    rest(figure, 5)
    land(figure, Harm(amount=1, type="lethal", exact=True))
    assert rest(figure, 1).whole_in == (1 + 2) * DAY


@pytest.mark.parametrize(("game", "type_", "takes"), [("dnd", "aggravated", 7), ("dq", "endurance", 3)])
def test_time_spent_on_a_wound_that_magic_healed_is_gone(game, type_, takes):
    figure = hurt(game, **{type_: 1})
    rest(figure, takes - 1)
    land(figure, Healing(restored=1))
    land(figure, Harm(amount=1, type=type_, exact=True))
    assert rest(figure, 1).whole_in == (takes - 1) * DAY


def test_the_nights_are_summed_and_effects_run_down():
    mage = hurt("wod", "kind=mage, willpower 5")
    mage.state.willpower, mage.state.paradox = 1, 3
    pure.afflict(pure.afflict(mage, "Ward", seconds=15 * DAY), "Curse", seconds=20 * DAY)
    told = pure.Played([rest(mage, 15)])
    assert [(each.pool, each.was, each.now) for each in told.all(PointsChanged)] == [
        ("Willpower", 1, 5),
        ("Paradox", 3, 1),
    ]
    assert (told[EffectEnded].name, told[Lingers].name, told[Lingers].seconds) == ("Ward", "Curse", 5 * DAY)
    assert loads(dumps(told.facts))[0].word == "Unhurt"


@pytest.mark.parametrize("game", GAME)
def test_days_come_to_the_same_however_they_are_divided(game):
    random = Random(game)
    for _ in range(40):
        traits = random.choice(["kind=mage", "kind=werewolf", "kind=vampire"]) if game == "wod" else ""
        figure = hurt(game, traits, **{each: random.randint(0, 3) for each in GAME[game].health.damage_types})
        for pool in GAME[game].sheets.resources(figure):
            pool.hold(figure.state, random.randint(0, pool.maximum))
        pure.afflict(figure, "Charm", seconds=random.randint(1, 20 * DAY))
        parts, divided = [random.randint(1, 9) for _ in range(3)], figure.copy()
        promised = [rest(divided, days) for days in parts][-1].whole_in
        assert rest(figure, sum(parts)).whole_in == promised
        assert figure.sheet == divided.sheet


def test_players_learn_only_a_word_of_an_npc():
    ogre = pure.afflict(hurt("dq", npc=True, endurance=4), "Curse", seconds=9 * DAY)
    assert public([rest(ogre, 3)]) == [Recovered(ogre.who, "Wounded", None, None, None)]
    ogre.hidden = True
    assert public([DaysPassed(None, 3, [rest(ogre, 3)])]) == [DaysPassed(None, 3, [])]


def test_a_large_party_fits_one_message():
    figure = hurt("wod", lethal=5)
    figure.sheet.name = "Ida the Unreasonably Well Named of Ashford"
    [embed] = embeds(
        tell([DaysPassed(None, 3, [rest(pure.afflict(figure, "Ward", seconds=9 * DAY), 3)] * 150)])
    )
    assert len(embed) <= 6000
    assert "And 50 more." in embed.fields[-1].value


async def test_a_week_heals_the_party_pays_its_xp_once_and_undoes(server, gm, ann):
    await make(ann, "Wren", "en 15")
    await gm("damage", target="Wren", amount="4", type="endurance", exact=True)
    before = server.sheet("Wren")
    week = await gm("rest", period="downtime", days=7, party=True)
    assert "Wren: FT 20/20 EN 13/15 Wounded · Healed 2 endurance · Whole in 5 days" in week.public
    assert "Only a GM" in await ann.click(week, "Award daily XP (GM)", refusal=True)
    await server.restart()
    clicks = await server.at_once(
        *[lambda: gm.actor.click(week.messages[0], label="Award daily XP (GM)")] * 2
    )
    assert sorted(click.refused for click in clicks) == [False, True]
    assert server.sheet("Wren").xp == before.xp + 7 * 15
    assert "+105 7 days of downtime" in await ann("xp log")
    await gm("undo")
    await gm("undo")
    assert server.sheet("Wren") == before


async def test_part_healed_time_is_stored_and_an_npc_rests_in_private(server, gm):
    await make(gm, "Ogre", "en 15", npc=True)
    await gm("damage", target="Ogre", amount="2", type="endurance", exact=True)
    await gm("rest", period="downtime", days=2, character="Ogre")
    seen = await gm("rest", period="downtime", days=2, character="Ogre")
    assert "Whole in 2 days" in seen
    assert not seen.public.text
    assert "Award daily XP (GM)" not in seen.buttons


async def test_a_game_without_clocks_takes_its_rests(server, pip, gm, ann):
    await ann("damage", target="Pip", amount="4")
    assert "days" in await ann.refused("rest", period="downtime")
    assert "no hours" in await ann.refused("rest", period="downtime", days=1, hours=3)
    assert "Only downtime" in await ann.refused("rest", period="night", days=3)
    seen = await ann("rest", period="downtime", days=7)
    assert "Pip: 0/200 Fresh (was 4/200) · rested beside 0" in seen
    assert seen.text.count("rested beside") == 1
    await gm("init start", game="scuffle")
    await ann("init join", rolls=[1])
    assert "fight" in await ann.refused("rest", period="downtime", days=7)


async def test_part_healed_time_travels_in_an_export_and_erasure_withdraws_the_xp(server, gm, ann):
    await make(ann, "Wren", "en 15")
    await ann("damage", target="Wren", amount="2", type="endurance", exact=True)
    days, far = await ann("rest", period="downtime", days=2), elsewhere(server)
    await far("sheet import", file=attached(server, await ann("sheet export")))
    assert "Whole in 3 days" in await far("rest", period="downtime", days=1)
    await ann.click(await ann("data delete"), "Delete my data")
    assert "deleted" in await gm.click(days, "Award daily XP (GM)", refusal=True)


async def test_a_fighter_cannot_rest_in_another_channel(server, gm, ann):
    await ann("sheet new", name="Ann", game="dnd")
    await gm("init start", game="dnd")
    server.dice.fallback = lambda _: 2
    await ann("init join")
    await ann.at(server.thread()).refused("rest", period="downtime", days=7)
