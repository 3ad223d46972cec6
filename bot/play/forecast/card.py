"""A forecast as a card and a chart."""

from collections.abc import Iterator
from statistics import median_low
from string import digits

from bot.pictures.chances import Bar, chart
from bot.play.forecast.job import Job
from bot.play.replies import Picture, Reply
from bot.rules.cards import Card, Section, Tone
from bot.rules.fight.forecast import FIGHTS, Forecast, Tally
from bot.rules.fight.simulation import MOST_ROUNDS, Fighter
from bot.text import counted, listed
from bot.words.markup import bold

_CHART = "The party's chance, by number of foes"
_ALWAYS_ASSUMED = (
    "Everyone fights on until a side is down.",
    "Characters keep to one foe each, and defend once hurt.",
    "They never heal, flee, change form or spend anything on a better roll, so good players do better.",
    "Creatures follow their tactics. Other NPCs make their plain attack.",
)


def reply(job: Job, forecast: Forecast, round_name: str) -> Reply:
    main, setup, a_round = forecast.main, forecast.setup, round_name.lower()
    low, high = main.interval
    cut_short = " Time ran out, so the margin is wider than usual." * (main.fights < FIGHTS)
    lines = [
        f"Margin of error: {low:.0%} to {high:.0%}, from {counted(main.fights, 'fight')}.{cut_short}",
        _length(main, a_round),
        _even_fight(forecast),
    ]
    if main.undecided:
        lines.append(f"{_share(main.undecided, main)} were undecided after {counted(MOST_ROUNDS, a_round)}.")
    risks = [_risk(each, main) for each in setup.party]
    card = Card(
        f"The party wins {_share(main.won, main)}",
        f"{job.subject}: {len(setup.party)} against {len(setup.foes)}",
        lines,
        [Section("Who falls", risks), Section("It assumes", [*_assumed(forecast), *job.assumed])],
        Tone.GOOD if main.chance >= 0.5 else Tone.BAD,
    )
    return Reply(card, "me", pictures=[_picture(forecast)])


def _share(count: int, tally: Tally) -> str:
    """Rounding never hides that it happened, or that once it didn't."""
    share = count / tally.fights
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _risk(fighter: Fighter, tally: Tally) -> str:
    falls, dies = (_share(counts[fighter.id], tally) for counts in (tally.fell, tally.died))
    return f"{fighter.name}: falls {bold(falls)}, dies {dies}"


def _length(tally: Tally, a_round: str) -> str:
    lengths, tenth = sorted(tally.rounds), tally.fights // 10
    shortest, longest = lengths[tenth], lengths[-1 - tenth]
    spread = f", and mostly {shortest} to {longest}" * (shortest < longest)
    return f"Usual length: {bold(counted(median_low(lengths), a_round))}{spread}."


def _even_fight(forecast: Forecast) -> str:
    beaten, too_many = forecast.bracket
    if too_many is None:
        return f"An even fight: {bold(f'more than {beaten}')} of these foes."
    if too_many == 1 and forecast.tallies[1].interval[1] < 0.5:
        return f"An even fight: {bold('none')}. Even {forecast.setup.foes[0].name} alone usually wins."
    if too_many > beaten + 1:
        return f"An even fight: {bold(f'{max(1, beaten)} to {too_many}')} of these foes."
    nearest = min(filter(None, (beaten, too_many)), key=lambda foes: abs(forecast.tallies[foes].chance - 0.5))
    return f"An even fight: {bold(f'about {nearest}')} of these foes."


def _assumed(forecast: Forecast) -> Iterator[str]:
    yield from _ALWAYS_ASSUMED
    if len({foe.name.rstrip(digits).strip() for foe in forecast.setup.foes}) > 1:
        yield "More foes, or fewer, come in about the same mix."
    for fighter in forecast.setup.party:
        if tactic := forecast.setup.tactics.get(fighter.id):
            yield f"{fighter.name} uses {listed(tactic.uses, 'or else')}."


def _picture(forecast: Forecast) -> Picture:
    bars = [
        Bar(
            f"{foes}, as it is" if tally is forecast.main else str(foes),
            tally.chance,
            *tally.interval,
            marked=tally is forecast.main,
        )
        for foes, tally in sorted(forecast.tallies.items())
    ]
    figures = "; ".join(f"{bar.label}: {bar.chance:.0%}" for bar in bars)
    return Picture("forecast.png", chart(_CHART, bars), f"{_CHART}. {figures}.")
