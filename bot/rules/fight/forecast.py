"""How a fight is likely to go, from playing it many times."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from math import sqrt
from typing import Any

from bot import limits
from bot.errors import RefusalError
from bot.rules.creatures import Tactic
from bot.rules.fight import tactics
from bot.rules.fight.autoplay import Step
from bot.rules.fight.combat import Combat
from bot.rules.fight.simulation import MOST_ROUNDS, Setup, fight_out, seeded_die
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Role
from bot.rules.secrets import revealed
from bot.text import shorten

FIGHTS = 400
FIGHTS_AT_OTHER_SIZES = 60
MOST_FOES = 40
_MAIN_SHARE = 0.65
"""Of the time allowed. The rest goes to finding an even fight."""
_Z = 1.96
_MOST_FAVOURITES = 2


@dataclass
class Tally:
    """The fights played against one number of foes."""

    fights: int = 0
    won: int = 0
    undecided: int = 0
    rounds: list[int] = field(default_factory=list)
    fell: Counter[str] = field(default_factory=Counter)
    """By id, those who were down at some point."""
    died: Counter[str] = field(default_factory=Counter)

    @property
    def chance(self) -> float:
        return self.won / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Unlike the usual one, it doesn't shrink to nothing when every fight is won."""
        pad = _Z**2 / self.fights
        centre = self.chance + pad / 2
        reach = sqrt(pad * self.chance * (1 - self.chance) + pad**2 / 4)
        return max(0, (centre - reach) / (1 + pad)), min(1, (centre + reach) / (1 + pad))

    def play(self, game: AnyGame, setup: Setup, foes: int) -> None:
        """One more fight. Its number is its seed, so the same question always gets the same answer."""
        combat, party = setup.stage(game, seeded_die(self.fights), foes), [each.id for each in setup.party]
        first_round, fell = max(1, combat.state.round), set(filter(combat.is_down, party))
        for event in fight_out(combat, party):
            if isinstance(event, Step):
                for each in (event.actor, *event.choice.targets):
                    if each.id in party and game.health.is_down(each):
                        fell.add(each.id)
            elif event:
                fell.update(filter(combat.is_down, party))
        fell.update(filter(combat.is_down, party))
        lost = all(map(combat.is_down, party))
        foes_stand = not all(combat.is_down(key) for key in combat.state.order if key not in party)
        self.fights += 1
        self.won += not (lost or foes_stand)
        self.undecided += foes_stand and not lost
        self.rounds.append(min(combat.state.round - first_round + 1, MOST_ROUNDS))
        self.fell.update(fell)
        self.died.update(key for key in party if game.health.describe(combat.roster.figure(key)).dead)


@dataclass
class Forecast:
    setup: Setup
    """With the tactics that the party was given."""
    tallies: dict[int, Tally]
    """By the number of foes."""

    @property
    def main(self) -> Tally:
        return self.tallies[len(self.setup.foes)]

    @property
    def bracket(self) -> tuple[int, int | None]:
        """The most foes that the party usually beats, and the fewest that it doesn't, of those tried."""
        too_many = min((foes for foes, tally in self.tallies.items() if tally.chance < 0.5), default=None)
        return max((foes for foes in self.tallies if not too_many or foes < too_many), default=0), too_many

    def next_size(self) -> int | None:
        beaten, too_many = self.bracket
        size = (beaten + too_many) // 2 if too_many else min(2 * beaten, MOST_FOES)
        return size if size > beaten else None


def forecast(game: AnyGame, setup: Setup, spent: Callable[[], float], fights: int = FIGHTS) -> Forecast:
    """`spent` gives the share of the time allowed that has gone. At least one fight is played."""
    setup = replace(setup, tactics=dict(_favourites(setup.stage(game, seeded_die(0)))))
    result = Forecast(setup, {len(setup.foes): Tally()})
    while not result.main.fights or (result.main.fights < fights and spent() < _MAIN_SHARE):
        result.main.play(game, setup, len(setup.foes))
    while size := result.next_size():
        tally = Tally()
        while tally.fights < FIGHTS_AT_OTHER_SIZES and not _is_clear(tally) and spent() < 1:
            tally.play(game, setup, size)
        if not tally.fights:
            break
        result.tallies[size] = tally
    return result


def _is_clear(tally: Tally) -> bool:
    """It is so far from even that more fights would be wasted."""
    return tally.fights >= FIGHTS_AT_OTHER_SIZES // 3 and abs(tally.chance - 0.5) > 0.35


def _favourites(combat: Combat) -> Iterator[tuple[str, Tactic]]:
    """A player character has no tactic of its own, so it is given what beats its plain attack on average."""
    for figure in combat.figures():
        if not figure.npc and (foes := combat.foes_of(figure)):
            rested = replace(figure, turn=combat.game.turn())
            if uses := _better_than_plain(combat, rested, foes[0]):
                yield figure.id, Tactic(uses=uses)


def _better_than_plain(combat: Combat, figure: AnyFigure, foe: AnyFigure) -> tuple[str, ...]:
    rules = combat.game.combat

    def worth(move: Move[Any]) -> tuple[str, float]:
        with suppress(RefusalError):
            odds = move.odds(combat.table(figure, [foe]).rehearsal())
            return odds.spread_of, odds.spread.mean if odds.spread else 0
        return "", 0

    offers = [o for o in chain(rules.offers(figure), rules.casts(figure)) if o.needs_target and not o.gm_only]
    plain = next((offer for offer in offers if offer.move.role is Role.ATTACK), None)
    if plain is None:
        return ()
    measure, to_beat = worth(plain.move)
    averages: dict[str, float] = {}
    for offer in {offer.move: offer for offer in offers}.values():
        move, name = offer.move, tactics.name_of(offer)
        # An option that isn't kept when an attack is repeated is a one-off: Willpower, a blow from behind.
        everyday = move.role is Role.CAST or (move.role is Role.ATTACK and move.repeated_by(figure) == move)
        counted, average = worth(move) if everyday and move.targeting(figure).hostile else ("", 0)
        name = shorten(revealed(offer.label), limits.NAME) if name in averages else name
        averages[name] = average if counted == measure else 0
    best = sorted(averages, key=averages.__getitem__, reverse=True)[:_MOST_FAVOURITES]
    return tuple(name for name in best if averages[name] > to_beat)
