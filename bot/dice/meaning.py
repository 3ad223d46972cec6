"""What notation was taken to mean, in words, wherever dice bots differ over it."""

from collections.abc import Iterator

from bot.dice.nodes import Brackets, Dice, Negation, Node, Number, Operation
from bot.text import counted


def meaning(root: Node) -> list[str]:
    """A line for each set of dice that needs one."""
    said = dict.fromkeys(_lines(root))
    several = len({about for about, _ in said}) > 1
    return [f"{about}: {line}" if several else line[0].upper() + line[1:] for about, line in said]


def _lines(node: Node) -> Iterator[tuple[str, str]]:
    match node:
        case Dice() if clauses := list(_clauses(node)):
            yield node.text, "; ".join(clauses)
        case Brackets(inner) | Negation(inner):
            yield from _lines(inner)
        case Operation(left, _, right):
            yield from _lines(left)
            yield from _lines(right)
            yield from _of_operation(node)


def _of_operation(node: Operation) -> Iterator[tuple[str, str]]:
    match node:
        case Operation(Dice() as dice, "×", Number(by), lettered=True) if dice.sides / 2 < by <= dice.sides:
            yield dice.text, f"the result is multiplied by {by}; for dice that explode, type e{by}"
        case Operation(Dice(hits=range()) as dice, "+" | "−" as sign, Number(amount)):
            yield dice.text, f"the {sign}{amount} is {counted(amount, 'success', 'successes')}, not dice"


def _clauses(dice: Dice) -> Iterator[str]:
    if dice.hits:
        yield f"{_faces(dice.hits, dice.sides)} succeeds"
    if dice.fails:
        yield f"each {_faces(dice.fails, dice.sides)} takes a success away"
    if dice.rerolls:
        yield f"each {_faces(dice.rerolls, dice.sides)} is rolled again, once"
    if dice.explode_from:
        exploding = range(dice.explode_from, dice.sides + 1)
        yield f"each {_faces(exploding, dice.sides)} adds a die, which may do the same"


def _faces(faces: range, sides: int) -> str:
    if len(faces) == 1:
        return str(faces[0])
    return f"{faces[0]} or more" if faces[-1] == sides else f"{faces[-1]} or less"
