"""Reading one number, or one set of dice with its modifiers, and refusing what can't be rolled."""

from collections.abc import Iterable

from lark import Token

from bot import limits
from bot.dice.nodes import Dice, Keep, overlap
from bot.errors import RefusalError
from bot.text import counted, quoted

_DIGITS = "0123456789"


def read_number(digits: str) -> int:
    number = int(digits)
    if number > limits.NUMBER:
        raise RefusalError(f"{quoted(digits)} is too large: numbers go up to {limits.NUMBER:,}.")
    return number


def read_dice(token: str, modifiers: Iterable[Token]) -> Dice:
    count, sides = _count_and_sides(token.replace(" ", ""))
    text = f"{count}d{sides}"
    typed = _by_kind(modifiers, text)
    explode_from = keep = hits = fails = rerolls = None
    if "REROLL" in typed:
        written, rerolls = _low_faces(typed["REROLL"].lstrip("ro"), sides, "be rolled again")
        text += f"r{written}"
    if "EXPLODE" in typed:
        face = typed["EXPLODE"].lstrip("!ie")
        explode_from = _exploding_face(read_number(face) if face else sides, count, sides)
        text += f"e{explode_from}" if face else "!"
    if "KEEP" in typed:
        keep = _keep(typed["KEEP"], count, explodes=explode_from is not None)
        text += f"k{'h' if keep.highest else 'l'}{keep.number}"
    if "TARGET" in typed:
        written, hits = _compared(typed["TARGET"].removeprefix("cs"), sides, "succeed")
        text += written
    if "FAIL" in typed:
        written, fails = _low_faces(typed["FAIL"].lstrip("df"), sides, "take a success away")
        _check_fails(fails, hits, f"f{written}")
        text += f"f{written}"
    return Dice(text, count, sides, explode_from, keep, hits, fails, rerolls)


def _count_and_sides(token: str) -> tuple[int, int]:
    before, _, after = token.partition("d")
    count = int(before or 1)
    sides = 100 if after == "%" else read_number(after)
    if sides == 0:
        raise RefusalError("A die needs at least 1 side. Try 1d6.")
    if count == 0:
        raise RefusalError(f"Roll at least 1 die. Try 1d{sides}.")
    if count > limits.DICE_DRAWN:
        most = limits.DICE_DRAWN
        raise RefusalError(f"That is too many dice: one roll can draw at most {most:,}. Try {most}d{sides}.")
    return count, sides


def _by_kind(modifiers: Iterable[Token], dice: str) -> dict[str, str]:
    typed: dict[str, str] = {}
    for modifier in modifiers:
        if modifier.type in typed:
            first, second = quoted(typed[modifier.type]), quoted(modifier)
            raise RefusalError(f"{dice} can't take both {first} and {second}. Leave one out.")
        typed[modifier.type] = modifier.replace(" ", "")
    return typed


def _exploding_face(face: int, count: int, sides: int) -> int:
    if face <= 1:
        example = f"{count}d{max(sides, 2)}!"
        raise RefusalError(f"Every face would explode, so those dice would roll forever. Try {example}")
    if face > sides:
        raise RefusalError(f"A d{sides} has no {face} to explode on. Its highest face is {sides}.")
    # A die is rolled sides / (face − 1) times on average.
    if count * sides > limits.DICE_DRAWN * (face - 1):
        raise RefusalError(
            f"Those dice would explode past the {limits.DICE_DRAWN:,} that one roll can draw. "
            "Roll fewer, or explode on a higher face."
        )
    return face


def _keep(typed: str, count: int, *, explodes: bool) -> Keep:
    letters = typed.rstrip(_DIGITS)
    number = read_number(typed.removeprefix(letters) or "1")
    dice = counted(count, "die", "dice")
    if letters.startswith("k"):
        if not 1 <= number <= count:
            nearest = min(max(number, 1), count)
            raise RefusalError(f"You can't keep {number} of {dice}. Try {letters}{nearest}.")
        return Keep(number, highest=letters != "kl")
    if explodes:
        raise RefusalError("With exploding dice, say how many to keep rather than drop, as in 4d6!kh3.")
    if number >= count:
        raise RefusalError(f"You can't drop {number} of {dice}: at least 1 must stay. To add dice, use +.")
    return Keep(count - number, highest=letters != "dh")


def _check_fails(fails: range, hits: range | None, written: str) -> None:
    if hits is None:
        raise RefusalError(f"{written} takes successes away, so say what succeeds, as in 5d10>=6f1.")
    if both := overlap(fails, hits):
        raise RefusalError(f"A {both[0]} can't both succeed and take a success away. Try 5d10>=6f1.")


def _low_faces(typed: str, sides: int, purpose: str) -> tuple[str, range]:
    """A bare number stands for that face and all below it."""
    written, faces = _compared(f"<={typed}" if typed.isdigit() else typed, sides, purpose)
    return written.removeprefix("<="), faces


def _compared(typed: str, sides: int, purpose: str) -> tuple[str, range]:
    """A comparison's tidy form, and the faces that meet it."""
    letters = typed.rstrip(_DIGITS)
    number = read_number(typed.removeprefix(letters))
    comparison = {"": "=", "t": ">=", "≥": ">=", "≤": "<="}.get(letters, letters)
    lowest, highest = {
        ">=": (number, sides),
        ">": (number + 1, sides),
        "<=": (1, number),
        "<": (1, number - 1),
        "=": (number, number),
    }[comparison]
    faces = range(max(lowest, 1), min(highest, sides) + 1)
    if not faces:
        raise RefusalError(
            f"No face of a d{sides} is {comparison}{number}, so no die could {purpose}. "
            f"Each die is compared on its own, from 1 to {sides}."
        )
    return f"{comparison}{number}", faces
