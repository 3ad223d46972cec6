"""What a figure would choose by its `Tactic`, among the offers that its game makes. Nothing here acts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, tee
from typing import Any, NamedTuple

from bot.rules.common.gear import stowed_weapons, weapons_in_hand
from bot.rules.creatures import Tactic
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.moves import Apply, Move, Offer, Question, Role
from bot.rules.powers.steps import Heal
from bot.rules.powers.tables import Power
from bot.rules.secrets import revealed
from bot.text import fold

PLAIN = Tactic()
"""For a figure that is no creature of the bestiary."""
_WORTH_HEALING = 0.5


class Company(NamedTuple):
    """Those who stand, found only if a move needs them."""

    foes: Callable[[int], list[AnyFigure]]
    """At most so many, in the order that the figure would go for them."""
    friends: Callable[[], list[AnyFigure]]
    """Itself included."""


class Choice(NamedTuple):
    name: str
    move: Move[Any]
    targets: Sequence[AnyFigure]
    harmless: bool = False
    """It neither wounds nor heals, so to spend every turn on it would never win a fight."""


def takes_action(move: Move[Any]) -> bool:
    return move.role is not Role.OTHER or move.belongs_on_own_turn


def name_of(offer: Offer) -> str:
    return _text(offer.move) or revealed(offer.label)


def plain_attack(offers: Iterable[Offer]) -> Offer | None:
    return next((offer for offer in offers if offer.move.role is Role.ATTACK and not offer.gm_only), None)


def choices(
    game: AnyGame, figure: AnyFigure, uses: Sequence[str], company: Company, *, idle: bool
) -> Iterator[Choice]:
    """The best first, since the rules may refuse any. `idle`: it has done nothing yet this turn."""
    # Offers are read only as far as they must be, and only once: each copy starts again from the first.
    [buttons] = tee((offer for offer in game.combat.offers(figure) if not offer.gm_only), 1)
    attack = plain_attack(copy(buttons))
    if uses:
        offered = chain(copy(buttons), game.combat.manoeuvres(figure, uses), game.combat.casts(figure))
        for name, listing in zip(uses, tee(offered, len(uses)), strict=True):
            offer = _with_weapon(attack, figure, name) or next(_named(name, listing), None)
            if offer and (choice := _aimed(game, figure, name, offer, company)):
                yield choice
    if idle and (stowed := stowed_weapons(figure)) and not weapons_in_hand(figure):
        # It has dropped its weapon, or never drew it.
        draws = (o for o in copy(buttons) if not o.needs_target and stowed[0].label in vars(o.move).values())
        yield from (Choice(offer.label, offer.move, ()) for offer in draws)
    if attack:
        yield Choice(attack.label, attack.move, company.foes(1))
    elif idle:
        # Such as shaking off a stun.
        yield from (
            Choice(offer.label, offer.move, ())
            for offer in buttons
            if takes_action(offer.move) and not offer.needs_target
        )


def answers(game: AnyGame, question: Question[Any], tactic: Tactic) -> list[Move[Any]]:
    """The best first. None at all where the question is not a tactic's to settle."""
    offers = [offer for offer in question.answers if not offer.gm_only]
    if question.lapses:
        return [o.move for o in offers if fold(o.move.name) in map(fold, tactic.uses)]
    moves = [offer.move for offer in offers]
    unanswered = next((move for move in moves if move.is_default_answer), moves[-1] if moves else None)
    if unanswered is None or unanswered.role is not Role.OTHER or isinstance(unanswered, Apply):
        return []
    defends = tactic.defends == "always" or (
        tactic.defends == "when hurt" and game.health.describe(question.asked).left < 1
    )
    return [moves[0], unanswered] if defends else [unanswered]


def _text(move: Move[Any]) -> str:
    return (getattr(move, move.text_option) or "") if move.text_option else ""


def _named(name: str, offers: Iterator[Offer]) -> Iterator[Offer]:
    """By its label, or by an option: the spell, the weapon, the manoeuvre."""
    wanted = fold(name)
    for offer in offers:
        words = (revealed(offer.label), *vars(offer.move).values())
        if not offer.gm_only and any(isinstance(each, str) and fold(each) == wanted for each in words):
            yield offer


def _with_weapon(attack: Offer | None, figure: AnyFigure, name: str) -> Offer | None:
    """Few of the weapons that it carries have a button of their own."""
    if attack is None or attack.move.text_option is None:
        return None
    if not any(item.kind == "weapon" and fold(item.label) == fold(name) for item in figure.sheet.gear):
        return None
    return attack._replace(move=attack.move.model_copy(update={attack.move.text_option: name}))


def _aimed(game: AnyGame, figure: AnyFigure, name: str, offer: Offer, company: Company) -> Choice | None:
    move = offer.move
    hostile, most = move.targeting(figure)
    most = max(1, most) if offer.needs_target else 0
    if move.role is Role.ATTACK:
        return Choice(name, move, company.foes(most))
    entries = (table.get(_text(move) or name) for table in figure.book.tables.values())
    power = next((entry for entry in entries if isinstance(entry, Power)), None)
    if hostile:
        wounds = power is None or power.deals_damage
        return Choice(name, move, company.foes(most), harmless=not wounds)
    if power and any(isinstance(step, Heal) for step in power.steps):
        worst = min(company.friends() if most else [figure], key=lambda each: game.health.describe(each).left)
        is_needed = game.health.describe(worst).left <= _WORTH_HEALING
        return Choice(name, move, [worst][:most]) if is_needed else None
    return Choice(name, move, [figure][:most], harmless=True)
