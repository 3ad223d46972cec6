"""From typed text to a tree of nodes."""

from itertools import accumulate
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from bot import limits
from bot.dice.nodes import Brackets, Negation, Node, Number, Operation
from bot.dice.notation import read_dice, read_number
from bot.errors import RefusalError
from bot.text import plain, quoted

DEEPEST_BRACKETS = 20

# Few levels, because every operand pays for one reduction at each.
_GRAMMAR = r"""
?sum:     product | sum ADD product       -> operation
?product: factor  | product TIMES factor  -> operation
factor:   NUMBER                          -> number
        | DICE (EXPLODE | KEEP | TARGET)* -> dice
        | "(" sum ")"                     -> brackets
        | ADD factor                      -> sign

DICE.2:  /([0-9]+ ?)?d ?([0-9]+|%)/
NUMBER:  /[0-9]+/
EXPLODE: /(!|i?e)( ?[0-9]+)?/
KEEP:    /(k[hl]?|d[hl])( ?[0-9]+)?/
TARGET:  /([<>]( ?=)?|[=≥≤t]) ?[0-9]+/
ADD:     /[-+]/
TIMES:   /[*x\/÷]/
%ignore " "
"""
_SIGNS = {"+": "+", "-": "−", "*": "×", "x": "×", "/": "÷", "÷": "÷"}
_EXAMPLES = "Dice look like 2d6+3, 4d6kh3, 3d6! or 6d10>=7."


class _Builder(Transformer[Token, Node]):
    def number(self, children: tuple[Token]) -> Node:
        return Number(read_number(children[0]))

    def dice(self, children: list[Token]) -> Node:
        return read_dice(children[0], children[1:])

    def brackets(self, children: tuple[Node]) -> Node:
        return Brackets(children[0])

    def sign(self, children: tuple[Token, Node]) -> Node:
        sign, operand = children
        if sign == "+":
            return operand
        # Minus signs cancel here, so that a long run of them makes no deep tree.
        return operand.operand if isinstance(operand, Negation) else Negation(operand)

    def operation(self, children: tuple[Node, Token, Node]) -> Node:
        left, sign, right = children
        return Operation(left, _SIGNS[sign], right)


_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr", lexer="basic", transformer=_Builder())


def read(typed: str) -> Node:
    text = _normalised(typed)
    _check_brackets(text)
    try:
        return cast(Node, _PARSER.parse(text))
    except UnexpectedCharacters as error:
        raise _unreadable(text, error.column - 1) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise RefusalError(
                f"The roll ends at {quoted(text[-1])}. Add a number or dice after it."
            ) from None
        if error.token.type == "TARGET":
            raise RefusalError(
                f"{quoted(error.token)} counts successes die by die, so it goes straight after dice: 6d10>=7."
            ) from None
        raise _unreadable(text, error.column - 1) from None


def _normalised(typed: str) -> str:
    # Measured twice, because one typed character can stand for several plain ones.
    text = typed if len(typed) > limits.ROLL_TEXT else " ".join(plain(typed).lower().split())
    if len(text) > limits.ROLL_TEXT:
        raise RefusalError(f"A roll can have at most {limits.ROLL_TEXT} characters; that has {len(text):,}.")
    if not text:
        raise RefusalError(f"There is nothing to roll. {_EXAMPLES}")
    return text


def _check_brackets(text: str) -> None:
    if "(" not in text and ")" not in text:
        return
    depths = list(accumulate((character == "(") - (character == ")") for character in text))
    if max(depths) > DEEPEST_BRACKETS:
        raise RefusalError(f"Brackets can be nested at most {DEEPEST_BRACKETS} deep.")
    if min(depths) < 0:
        raise RefusalError("A closing bracket has no opening one. Add a “(” or remove the “)”.")
    if depths[-1]:
        raise RefusalError("A bracket is never closed. Add a “)” or remove the “(”.")


def _unreadable(text: str, position: int) -> RefusalError:
    # The lexer may stop inside a word, having taken its first letters for a modifier.
    while position and text[position - 1 : position + 1].isalpha():
        position -= 1
    return RefusalError(f"I can't read {quoted(text[position:])} in that roll. {_EXAMPLES}")
