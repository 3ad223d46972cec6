"""The odds of a whole attack: the roll, the dodge, soak and the damage dice."""

from bot.dice.odds import Distribution, pool_odds
from bot.dice.pools import PoolRules
from bot.rules.facts.shared import Attacks, Summed
from bot.rules.moves import Odds, Table
from bot.rules.terms import Term, total
from bot.rules.wod.attempt import Attempt, split_chances
from bot.rules.wod.character import Turn, WodFigure, is_down, levels_left, soak
from bot.rules.wod.dodge import can_dodge, dodge_attempt
from bot.rules.wod.facts import Threatens
from bot.rules.wod.health import damage_dice, damage_rules

_NOTHING = Distribution.certain(0)


def extra_successes(rolled: Distribution, dodged: Distribution, needed: int) -> dict[int, float]:
    """The chance of each number of successes to spare. What they fall short of 1 is the chance of a miss."""
    extras: dict[int, float] = {}
    dodges = dodged.items()
    for successes, chance in rolled.items():
        for cancelled, dodge_chance in dodges:
            extra = successes - cancelled - needed
            if extra < 0:
                break
            extras[extra] = extras.get(extra, 0.0) + chance * dodge_chance
    return extras


def damage_spread(extras: dict[int, float], pool: int, soaked: int, rules: PoolRules) -> Distribution:
    """Levels of damage, a miss counting as none."""
    sizes: dict[int, float] = {0: max(0.0, 1 - sum(extras.values()))}
    for extra, chance in extras.items():
        dice = damage_dice(pool + extra, soaked)
        sizes[dice] = sizes.get(dice, 0.0) + chance
    return Distribution(sizes).then(lambda dice: pool_odds(dice, rules).successes)


def attack_odds(
    table: Table[WodFigure], attacks: Attacks, attempt: Attempt, damage: list[Term], damage_type: str
) -> Odds:
    """The target is taken to dodge whenever it has an action for that."""
    defender, odds = table.maybe_target, attempt.odds()
    facts = [attacks, *attempt.workings()]
    dodged = _dodged(defender, defender.turn) if defender else _NOTHING
    soaking = soak(defender, damage_type) if defender else []
    extras = extra_successes(odds.successes, dodged, attempt.needed)
    spread = damage_spread(extras, total(damage), total(soaking), damage_rules(table.house))
    chances = {"Hit": sum(extras.values())}
    if defender and not is_down(defender):
        chances["Drop"] = spread.at_least(levels_left(defender))
    chances["Botch"] = odds.botch
    if defender and can_dodge(defender, defender.turn):
        chances["Hit, if not dodged"] = odds.successes.at_least(attempt.needed)
        facts.append(dodge_attempt(defender, defender.turn).summed)
    facts.append(Threatens(attempt.who, damage))
    if defender and soaking:
        facts.append(Summed(defender.who, "soak", soaking))
    if not table.actor.turn.penalty:
        chances |= _split_odds(table, attempt, dodged)
    return Odds(chances=chances, facts=facts, spread=spread, spread_of="Damage")


def _dodged(defender: WodFigure, turn: Turn) -> Distribution:
    return dodge_attempt(defender, turn).odds().successes if can_dodge(defender, turn) else _NOTHING


def _split_odds(table: Table[WodFigure], attempt: Attempt, dodged: Distribution) -> dict[str, float]:
    """Two attacks instead of one. In a fight, a first that had to be dodged has used the target's action."""
    first, second = attempt.split_in_two()
    if second.size <= 0:
        return {}
    defender, dodged_again = table.maybe_target, dodged
    if defender and table.in_round(defender):
        dodged_again = _dodged(defender, defender.turn.model_copy(update={"used": defender.turn.used + 1}))

    def hit(rolled: Distribution, against: Distribution) -> float:
        return sum(extra_successes(rolled, against, attempt.needed).values())

    first_roll, second_roll = first.odds().successes, second.odds().successes
    threatens, first_hits = first_roll.at_least(attempt.needed), hit(first_roll, dodged)
    after_threat, after_miss = hit(second_roll, dodged_again), hit(second_roll, dodged)
    return split_chances(
        first_hits,
        threatens * after_threat + (1 - threatens) * after_miss,
        (threatens - first_hits) * (1 - after_threat) + (1 - threatens) * (1 - after_miss),
    )
