"""A forecast's fights are the fights that a table would play, and its chances are the real ones."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from math import sqrt

import pytest

from bot.games import GAMES
from bot.play.caller import Caller
from bot.play.forecast import job
from bot.rules.creatures import Tactic
from bot.rules.facts import flattened, stored
from bot.rules.facts.shared import Damaged, Reached
from bot.rules.fight import autoplay
from bot.rules.fight.autoplay import Step
from bot.rules.fight.facts import Run
from bot.rules.fight.forecast import Tally
from bot.rules.fight.simulation import MOST_ROUNDS, Fighter, Setup, fight_out, seeded_die
from bot.rules.moves import Role
from bot.rules.switches import HouseRules
from cogs.ui import sizes
from tests.fights.samples import every_game, seat
from tests.harness import Seen
from tests.pure import figure, table


def events(facts):
    """As the journal keeps them, less what only holds other facts or stands until an answer."""
    kept = flattened(stored.loads(stored.dumps(facts)))
    return [fact for fact in kept if not (fact.provisional or isinstance(fact, Run | Reached))]


def journaled(server):
    with closing(sqlite3.connect(server.path)) as database:
        rows = database.execute("SELECT facts FROM journal WHERE facts IS NOT NULL ORDER BY id").fetchall()
    return [fact for (text,) in rows for fact in stored.loads(text)]


async def setup_of(server):
    channel = server.channel.id
    caller = Caller(server.guild.id, channel, channel, server.gm.id, frozenset(), True, 1, 0, room=sizes.ROOM)
    return (await server.env.bot.play.read(caller, lambda scene: job.prepare(scene, None))).setup


def waiting(server):
    cards = (Seen([message]) for message in reversed(server.channel.history()))
    return next((card for card in cards if "Take it" in card.buttons), None)


async def answer(server, players):
    """As the players' tactic would: take a hit while unhurt, and after that defend."""
    while card := waiting(server):
        name = next(name for name in players if f"For {name}:" in card)
        first = next(label for label in card.buttons if label in ("Dodge", "Block", "Parry"))
        await players[name].click(card, first if server.sheet(name).state.marked else "Take it")


async def make(player, game, choice):
    if choice.targets:
        options = choice.move.saved().options
        await player(f"{game} {choice.move.name}", target=choice.targets[0].sheet.name, **options)
    else:
        await player.click(await player("init show"), choice.name)


@every_game
@pytest.mark.parametrize("seed", [2, 3])
async def test_one_seed_gives_the_events_of_a_fight_played_through_the_commands(server, gm, game, seed):
    *heroes, foes = await seat(server, game)
    players = dict(zip(heroes, (server.ann, server.bob), strict=True))
    await gm("settings rule", game=game, name="auto-pass", value="off")
    await gm("init start", game=game)
    for name, player in players.items():
        await player("init join", character=name)
    await gm("init add", name="Foe", sheet=foes[0], count=3)
    rules, setup = server.env.bot.play.games[game], await setup_of(server)
    combat, party = setup.stage(rules, seeded_die(seed)), [each.id for each in setup.party]
    script, foreseen = [], []
    for event in fight_out(combat, party):
        if isinstance(event, Step):
            foreseen += event.facts
        if combat.state.current[0] in party:
            script.append(event)

    assert combat.state.round < MOST_ROUNDS

    server.dice.fallback, before = seeded_die(seed), len(journaled(server))
    await gm("init auto")
    await gm("init next")
    for number, event in enumerate(script):
        await answer(server, players)
        if isinstance(event, Step):
            await make(players[event.actor.sheet.name], game, event.choice)
        elif number:
            await gm("init next")
    if not isinstance(script[-1], Step) or combat.state.current[0] not in party:
        await gm("init next")
    await answer(server, players)

    played = events(journaled(server)[before:])
    assert sum(isinstance(fact, Damaged) for fact in played) > 3
    assert played == events(foreseen)
    for each in combat.figures():
        assert server.sheet(each.sheet.name).state == each.state


ALWAYS_DEFENDS = Tactic(defends="always")
"""As the odds assume."""
DUELS = {
    "wod": ("str 5, dex 5, melee 5", "axe", "sta 1, dex 1"),
    "dnd": ("str 5, weaponry 5", "sword", "sta 1, size 3"),
    "dq": ("ps 25, md 20, ag 18, broadsword 6", "broadsword", "en 5, ft 16"),
}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_a_duel_of_one_blow_agrees_with_the_exact_odds(game, monkeypatch):
    traits, weapon, frail = DUELS[game.key]
    hero, foe = figure(game, "Hero", traits, weapon), figure(game, "Foe", frail, npc=True)
    attack = game.move_for(Role.ATTACK)()
    exact = attack.odds(table(game, hero, foe)).chances["Drop"]
    setup = Setup(HouseRules(), [Fighter.of(hero)], [Fighter.of(foe)], tactics={"Foe": ALWAYS_DEFENDS})
    # The hero goes first, and the fight is cut off after that blow.
    leading = replace(game.combat, initiative=lambda each: [each.term("", 0 if each.npc else 99)])
    monkeypatch.setattr("bot.rules.fight.forecast.fight_out", one_blow)
    tally = Tally()
    for _ in range(1500):
        tally.play(replace(game, combat=leading), setup, 1)
    assert 0.1 < exact < 0.9
    assert tally.chance == pytest.approx(exact, abs=3 * sqrt(exact * (1 - exact) / tally.fights))


def one_blow(combat, _party):
    yield combat.advance()
    yield autoplay.step(combat)
