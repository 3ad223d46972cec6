"""What a turn's Cast and Manoeuvres menus list."""

from collections.abc import Collection, Iterator, Mapping
from typing import get_args

from bot.rules.moves import Offer
from bot.rules.wod.actions import Act, can_act
from bot.rules.wod.attack import Attack
from bot.rules.wod.character import WodFigure
from bot.rules.wod.gear import choose_weapon
from bot.rules.wod.magic import MOST_QUINTESSENCE_SPENT, Cast
from bot.rules.wod.powers import Feat, Lasts, Purpose, Tag
from bot.rules.wod.resisting import WodWorking
from bot.rules.wod.spell import effect_for, knows
from bot.rules.wod.strike import goes_with
from bot.rules.wod.using import Use, cannot_pay, knacks, used_up, working_for

_UNROLLED = WodWorking(steps=())


def casts(figure: WodFigure) -> Iterator[Offer]:
    """The rotes within its reach, then each effect with its best sphere, then each sphere to narrate."""
    if not (figure.rating("arete") and can_act(figure)):
        return
    known = {each.key: level for each in figure.book.spheres if (level := figure.rating(each.key))}
    for rote in figure.book.rotes:
        if knows(figure, rote) and (figure.state.quintessence or not rote.aggravated):
            yield _cast(figure, f"{rote.name} ({_spheres(rote.spheres)})", Cast(spheres=rote.name))
    for purpose in get_args(Purpose) if known else ():
        yield from _improvised(figure, purpose, known)
    for key, level in known.items():
        yield Offer(f"Narrate: {_spheres({key: level})}", Cast(spheres=f"{key} {level}"))


def _improvised(figure: WodFigure, purpose: Purpose, known: Mapping[str, int]) -> Iterator[Offer]:
    best = max(known, key=known.__getitem__)
    levels = dict.fromkeys(known, 1) if purpose == "counter" else {best: known[best]}
    effect = effect_for(figure, purpose, {**levels, "spheres": len(levels)})
    if effect is None:
        return
    lasting = purpose != "counter" and not all(step.lasts for step in effect.effects)
    lasts: Lasts | None = "scene" if lasting else None
    for needs in (effect.needs | effect.needs_for_another, effect.needs):
        if all(known.get(key, 0) >= level for key, level in needs.items()):
            spheres = _spheres(needs or levels)
            label = "Counter" if purpose == "counter" else f"{purpose.capitalize()} ({spheres})"
            cast = Cast(spheres=spheres, effect=purpose, lasts=lasts)
            yield _cast(figure, label, cast)
            for how, options in _other_ways(figure, purpose):
                yield _cast(figure, f"{label}, {how}", cast.model_copy(update=options))
            return


def _other_ways(figure: WodFigure, purpose: Purpose) -> Iterator[tuple[str, dict[str, object]]]:
    """Only for what is cast most in a fight, to keep the menu short."""
    if purpose in ("damage", "heal"):
        yield "vulgar", {"vulgarity": "vulgar"}
    points = min(figure.state.quintessence, figure.rating("avatar"), MOST_QUINTESSENCE_SPENT)
    if points and purpose == "damage":
        yield f"with {points} Quintessence", {"quintessence": points}


def _cast(figure: WodFigure, label: str, cast: Cast) -> Offer:
    return Offer(label, cast, needs_target=cast.targeting(figure).most > 0)


def _spheres(levels: Mapping[str, int]) -> str:
    return ", ".join(f"{key.capitalize()} {level}" for key, level in levels.items())


def manoeuvres(figure: WodFigure, wanted: Collection[str] = ()) -> Iterator[Offer]:
    if not can_act(figure):
        return
    yield from uses(figure, wanted, buttons=False)
    for action in figure.book.actions.among(wanted):
        if _is_offered(figure, action):
            yield Offer(action.name, Act(what=action.name), needs_target=action.hostile)
    techniques = list(figure.book.manoeuvres.among(wanted))
    if figure.has(Tag.PINNED) or not techniques:
        return
    weapons = (choose_weapon(figure, None), choose_weapon(figure, "punch"))
    decided = {each.group or each.key for each in figure.book.manoeuvres if each.on_map and figure.spot}
    for technique in techniques:
        if (technique.group or technique.key) in decided:
            continue
        if any(goes_with(technique, each) for each in weapons) and _is_offered(figure, technique):
            yield Offer(technique.name, Attack(manoeuvre=technique.name), needs_target=True)


def uses(figure: WodFigure, wanted: Collection[str] = (), *, buttons: bool) -> Iterator[Offer]:
    for knack in knacks(figure, wanted):
        if knack.button != buttons or used_up(figure, knack) or not _is_offered(figure, knack):
            continue
        working = working_for(figure, knack)
        # Whether it suits a target is found out once there is one.
        suits = knack.takes_target or not knack.only or working.amount(knack.only, working.reach(figure)) > 0
        short = cannot_pay(figure, knack) is not None
        if suits and (knack.or_action or not short):
            move = Use(power=knack.name, acts=knack.action or short)
            yield Offer(knack.name, move, needs_target=knack.takes_target)


def _is_offered(figure: WodFigure, feat: Feat) -> bool:
    return _UNROLLED.amount(feat.offered, _UNROLLED.reach(figure)) > 0
