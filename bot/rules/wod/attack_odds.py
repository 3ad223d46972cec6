"""The odds of a whole attack: the roll, the dodge, soak and the damage dice."""

from bot.dice.odds import Distribution, pool_odds
from bot.dice.pools import PoolRules
from bot.rules.bearing import ward_against
from bot.rules.facts import Fact
from bot.rules.facts.shared import Summed
from bot.rules.moves import Odds, Table
from bot.rules.terms import total
from bot.rules.wod.attempt import Attempt, split_chances
from bot.rules.wod.blow import Blow
from bot.rules.wod.character import WodFigure, is_down, levels_left, soak
from bot.rules.wod.defences import defence, dodged, will_dodge
from bot.rules.wod.facts import Threatens
from bot.rules.wod.health import damage_dice, damage_rules
from bot.rules.wod.powers import SURE_DAMAGE
from bot.rules.wod.strike import Strike

_NOTHING = Distribution.certain(0)


def extra_successes(rolled: Distribution, cancelling: Distribution, needed: int) -> dict[int, float]:
    """The chance of each number of successes to spare. What they fall short of 1 is the chance of a miss."""
    extras: dict[int, float] = {}
    dodges = cancelling.items()
    for successes, chance in rolled.items():
        for cancelled, dodge_chance in dodges:
            extra = successes - cancelled - needed
            if extra < 0:
                break
            extras[extra] = extras.get(extra, 0.0) + chance * dodge_chance
    return extras


def damage_spread(
    extras: dict[int, float], pool: int, soaked: int, rules: PoolRules, sure: int = 0
) -> Distribution:
    """Levels of damage, a miss counting as none."""
    sizes: dict[int, float] = {0: max(0.0, 1 - sum(extras.values()))}
    for extra, chance in extras.items():
        dice = damage_dice(pool + extra, soaked)
        sizes[dice] = sizes.get(dice, 0.0) + chance
    return Distribution(sizes).then(lambda dice: pool_odds(dice, rules).successes + (sure if dice else 0))


def attack_odds(table: Table[WodFigure], heading: list[Fact], attempt: Attempt, strike: Strike) -> Odds:
    """The target is taken to dodge whenever it has an action for that, and no orders to the contrary."""
    defender, odds = table.maybe_target, attempt.odds()
    facts = [*heading, *attempt.workings()]
    blow = strike.blow(*strike.shares(0, attempt.needed, 1)[0])
    rolled = odds.successes
    if strike.most_targets > 1:
        rolled = rolled.map(lambda successes: strike.shares(successes, attempt.needed, 1)[0][0])
    soaking = soak(defender, blow.type, blow.tags) if defender and not blow.harmless else []
    extras = extra_successes(rolled, dodged(defender, blow), blow.needed)
    spread = _levels(table, blow, extras, total(soaking))
    chances = {"Hit": sum(extras.values())}
    if defender and not is_down(defender):
        chances["Drop"] = spread.at_least(levels_left(defender))
    chances["Botch"] = odds.botch
    if defender and will_dodge(defender, blow, defender.turn):
        chances["Hit, if not dodged"] = odds.successes.at_least(attempt.needed)
        facts.append(defence(defender, "dodge", blow, defender.turn).summed)
    if not blow.harmless:
        facts.append(Threatens(attempt.who, blow.damage))
        facts += [Summed(attempt.who, SURE_DAMAGE, blow.sure)] if blow.sure else []
    if defender and soaking:
        facts.append(Summed(defender.who, "soak", soaking))
    if not table.actor.turn.penalty and strike.most_targets == 1:
        chances |= _split_odds(table, attempt, blow)
    return Odds(chances=chances, facts=facts, spread=spread, spread_of="Damage")


def _levels(table: Table[WodFigure], blow: Blow, extras: dict[int, float], soaked: int) -> Distribution:
    pool, rules, defender = total(blow.damage), damage_rules(table.house), table.maybe_target
    if defender and ward_against(defender, blow.tags):
        blow = blow.model_copy(update={"harmless": True})
    if blow.working is None:
        return damage_spread({} if blow.harmless else extras, pool, soaked, rules, blow.sure_levels)

    def on_a_hit(extra: int) -> Distribution:
        own, working = (
            damage_spread({} if blow.harmless else {extra: 1}, pool, soaked, rules, blow.sure_levels),
            blow.following(extra),
        )
        return own + (working.damage_odds(table, table.actor, table.maybe_target) if working else 0)

    hits = [(on_a_hit(extra), chance) for extra, chance in extras.items()]
    return Distribution.mixture([(_NOTHING, max(0.0, 1 - sum(extras.values()))), *hits])


def _split_odds(table: Table[WodFigure], attempt: Attempt, blow: Blow) -> dict[str, float]:
    """Two attacks instead of one. In a fight, a first that had to be dodged has used the target's action."""
    first, second = attempt.split_in_two()
    if second.size <= 0:
        return {}
    defender = table.maybe_target
    dodges = dodges_again = dodged(defender, blow)
    if defender and table.in_round(defender):
        after = {"used": defender.turn.used + 1, "defences": defender.turn.defences + 1}
        dodges_again = dodged(defender, blow, defender.turn.model_copy(update=after))

    def hit(rolled: Distribution, against: Distribution) -> float:
        return sum(extra_successes(rolled, against, attempt.needed).values())

    first_roll, second_roll = first.odds().successes, second.odds().successes
    threatens, first_hits = first_roll.at_least(attempt.needed), hit(first_roll, dodges)
    after_threat, after_miss = hit(second_roll, dodges_again), hit(second_roll, dodges)
    return split_chances(
        first_hits,
        threatens * after_threat + (1 - threatens) * after_miss,
        (threatens - first_hits) * (1 - after_threat) + (1 - threatens) * (1 - after_miss),
    )
