"""One strike, from the roll to the marked sheet: a hit, an injury, a fumble or a parry."""

from collections import Counter
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from bot.dice.odds import Distribution
from bot.rules.bearing import ward_against
from bot.rules.dq import facts
from bot.rules.dq.blows import Blow
from bot.rules.dq.character import DqFigure, dexterity, is_dead
from bot.rules.dq.defence import guard_rank
from bot.rules.dq.gear import ready_weapon
from bot.rules.dq.hands import handicap
from bot.rules.dq.health import ENDURANCE, FATIGUE, GRIEVOUS, drops, effective
from bot.rules.dq.keywords import LOOSEN_GRIP, REND
from bot.rules.dq.percentile import D10, D100
from bot.rules.dq.sorcery import Sorcery
from bot.rules.dq.strike import BREAKS, Strike
from bot.rules.dq.switches import INJURY_TABLES
from bot.rules.dq.tables import Injury, outcome_of
from bot.rules.facts import Facts
from bot.rules.facts.shared import Hit, Missed
from bot.rules.health import Harm
from bot.rules.moves import Odds, Table
from bot.rules.powers.steps import Afflict, Cause, Damage, PowerStep, Steps
from bot.rules.sheet import Item
from bot.rules.terms import Term, nonzero, total

_GRIEVOUS_ROLLS: Mapping[str | None, range] = MappingProxyType(
    {"a": range(1, 21), "b": range(21, 81), "c": range(70, 101)}
)
_AFTER_ANY_INJURY = (Cause(cause=REND), Cause(cause=LOOSEN_GRIP))
_PARRIED_AT = 30


def roll(table: Table[DqFigure], strike: Strike, *, may_be_parried: bool = True) -> Facts:
    attacker, rolled = strike.attacker.who, table.roll_die(D100)
    landing = strike.landing(rolled)
    yield facts.StrikeRolled(attacker, rolled, landing)
    yield from strike.workings()
    if landing != "miss":
        yield Hit(attacker)
        yield from _hit(table, strike, landing)
        return
    yield Missed(attacker)
    yield from _fumble(table, strike.attacker, strike.weapon.item, rolled)
    if may_be_parried and strike.reach == "melee" and rolled >= strike.chance + _PARRIED_AT:
        yield from _parry(table, strike)


def odds(table: Table[DqFigure], strike: Strike) -> Odds:
    """Of an injury it counts the further damage, and nothing else."""
    landings = Counter(strike.landing(rolled) for rolled in range(1, D100 + 1))
    hit = 1 - landings["miss"] / D100
    found = Odds(
        chances={"Hit": hit, "Endurance": (landings["endurance"] + landings["grievous"]) / D100},
        facts=[strike.opening(), *strike.workings()],
    )
    if ward_against(strike.target, strike.tags):
        found.spread, found.spread_of = Distribution.certain(0), "Damage"
        return found
    if not strike.wounds:
        if any(isinstance(step, Damage) for step in strike.natural_steps):
            done = _step_odds(table, strike, strike.natural_steps)
            found.spread = Distribution.mixture([(Distribution.certain(0), 1 - hit), (done, hit)])
            found.spread_of = "Damage"
        return found
    blows = [
        (_harm(landing, _damage(strike, die, injury)), rolls / D100 * share / D10)
        for landing, rolls in landings.items()
        if landing != "miss"
        for injury, share in _injury_odds(strike, landing)
        for die in range(1, D10 + 1)
    ]
    found.chances["Drop"] = sum(chance for harm, chance in blows if drops(strike.target, harm))
    dealt = [(Distribution.certain(effective(strike.target, harm)), chance) for harm, chance in blows]
    found.spread = Distribution.mixture([(Distribution.certain(0), 1 - hit), *dealt])
    found.spread_of = "Damage"
    if strike.special.steps or strike.natural_steps:
        more = _step_odds(table, strike, strike.special.steps)
        if_wounded = _step_odds(table, strike, (*strike.natural_steps, *strike.special.steps))
        landed = ((each + (if_wounded if each.at_least(1) else more), chance) for each, chance in dealt)
        found.spread = Distribution.mixture([(Distribution.certain(0), 1 - hit), *landed])
    return found


def _step_odds(table: Table[DqFigure], strike: Strike, steps: Steps) -> Distribution:
    working = Sorcery.model_construct(steps=steps, values=strike.values)
    return working.damage_odds(table, strike.attacker, strike.target)


def _injury(strike: Strike, rolled: int) -> Injury | None:
    """What lands on the sheet for that second D100."""
    victim, injuries = strike.target, _GRIEVOUS_ROLLS[strike.weapon.stats.injury_class]
    lands = rolled in injuries and victim.house[INJURY_TABLES]
    return outcome_of(victim.book.injuries, rolled) if lands else None


def _injury_odds(strike: Strike, landing: facts.Landing) -> list[tuple[Injury | None, float]]:
    if landing != "grievous":
        return [(None, 1)]
    counts = Counter(_injury(strike, rolled) for rolled in range(1, D100 + 1))
    return [(injury, rolls / D100) for injury, rolls in counts.items()]


def _damage(strike: Strike, die: int | None, injury: Injury | None) -> list[Term]:
    return [*(strike.damage(die) if die else ()), *nonzero(Term("injury", injury.damage if injury else 0))]


def _harm(landing: facts.Landing, terms: list[Term], tags: tuple[str, ...] = ()) -> Harm:
    direct = landing != "hit"
    return Harm(amount=total(terms), type=ENDURANCE if direct else FATIGUE, exact=direct, tags=tags)


def _hit(table: Table[DqFigure], strike: Strike, landing: facts.Landing) -> Facts:
    victim, injury, grievous = strike.target, None, False
    if ward := ward_against(victim, strike.tags):
        yield ward
        return
    if landing == "grievous":
        injuries = _GRIEVOUS_ROLLS[strike.weapon.stats.injury_class]
        yield (rolled := facts.InjuryRolled(victim.who, table.roll_die(D100), injuries[0], injuries[-1]))
        injury, grievous = _injury(strike, rolled.roll), rolled.grievous
    harms = []
    if terms := _damage(strike, table.roll_die(D10) if strike.wounds else None, injury):
        harms.append(_harm(landing, terms, (GRIEVOUS,) if injury else ()))
        yield facts.StrikeDamage(strike.attacker.who, terms, past_armour=harms[0].exact)
    if strike.special.wounds and not (strike.wounds or strike.natural_steps):
        yield facts.DamageLeftToGm(victim.who)
    piercing = (*_lodging(strike), *strike.natural_steps)
    pierced = piercing and any(effective(victim, harm) for harm in harms)
    steps = [
        *(piercing if pierced else () if strike.wounds else strike.natural_steps),
        *((*_AFTER_ANY_INJURY, *injury.steps) if injury else ()),
        *strike.special.steps,
    ]
    if steps:
        blow = Blow.after(harms, steps, strike.values, injury.lot if injury else 0)
        yield from blow.on(table, strike.attacker, victim)
    else:
        yield from table.land_all(victim, harms, strike.attacker)
    if grievous:
        yield facts.GrievouslyInjured(victim.who, *((injury.name, injury.about) if injury else ()))


def _lodging(strike: Strike) -> Iterator[PowerStep]:
    stats = strike.weapon.stats
    if strike.ranged and stats.injury_class == "a":
        yield Afflict(apply="Lodged Pole" if stats.category == "pole" else "Lodged Missile")


def _parry(table: Table[DqFigure], strike: Strike) -> Facts:
    evader, attacker = strike.target, strike.attacker
    if evader.state.stance != "evading":
        return
    held, weapon = guard_rank(evader), ready_weapon(evader)
    parries = [each for each in evader.book.manoeuvres if each.kind == "parry"]
    if held is None or weapon.item is None or handicap(evader, weapon) or not parries:
        return
    ranks = nonzero(evader.term("rank", held), attacker.term("attacker's rank", -(strike.weapon.rank or 0)))
    terms = [Term("🎲", table.roll_die(D10)), *ranks]
    yield facts.Parried(evader.who, terms)
    parry = parries[-1]
    working = Sorcery(steps=parry.steps, values={"rank": held, "roll": total(terms)})
    yield from working.on(table, evader, attacker)
    if working.amount(parry.riposte, working.reach(evader, attacker)) > 0 and not is_dead(attacker):
        riposte = Strike(evader, attacker, weapon, "melee")
        yield facts.Struck(evader.who, "riposte", list(roll(table, riposte, may_be_parried=False)))


def _fumble(table: Table[DqFigure], attacker: DqFigure, item: Item | None, rolled: int) -> Facts:
    if item is None or rolled < BREAKS:
        return
    breaks = rolled == BREAKS
    chance, grip = 3 * total(dexterity(attacker)), table.roll_die(D100)
    held = grip <= chance
    yield facts.Fumbled(attacker.who, item.label, "break" if breaks else "drop", grip, chance, held)
    if held:
        return
    if breaks:
        attacker.sheet.gear = [other for other in attacker.sheet.gear if other is not item]
    else:
        item.place = None
