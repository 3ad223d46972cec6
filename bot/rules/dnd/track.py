"""How damage fills a health track, and worsens a full one."""

from bot.rules.common.track import LIGHTEST_FIRST, Wounds


def copied(wounds: Wounds) -> Wounds:
    return Wounds(bashing=wounds.bashing, lethal=wounds.lethal, aggravated=wounds.aggravated)


def with_damage(wounds: Wounds, boxes: int, amount: int, type_: str) -> Wounds:
    """On a full track, worse damage takes the lightest mark's place; any other worsens that mark a step."""
    after = copied(wounds)
    for _ in range(amount):
        if after.marked < boxes:
            after.mark(type_, 1)
        elif after.aggravated == after.marked:
            break
        else:
            lightest = "bashing" if after.bashing else "lethal"
            step = max(LIGHTEST_FIRST.index(lightest) + 1, LIGHTEST_FIRST.index(type_))
            after.mark(lightest, -1)
            after.mark(LIGHTEST_FIRST[step], 1)
    return after


def set_wounds(track: Wounds, wounds: Wounds) -> None:
    for type_ in LIGHTEST_FIRST:
        setattr(track, type_, wounds.marks(type_))


def fells(wounds: Wounds, boxes: int) -> bool:
    return wounds.lethal + wounds.aggravated >= boxes
