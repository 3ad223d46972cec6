"""From typed text to a tree of nodes."""

import re
from functools import cache
from itertools import accumulate
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from bot import limits
from bot.dice.advice import EXAMPLES, nearest_form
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
        | DICE _modifier*                 -> dice
        | "(" sum ")"                     -> brackets
        | ADD factor                      -> sign
_modifier: REROLL | EXPLODE | KEEP | TARGET | FAIL

DICE.2:  /([0-9]+ ?)?d ?([0-9]+|%)/
NUMBER:  /[0-9]+/
REROLL:  /ro? ?/ COMPARE? NUMBER
EXPLODE: /(!|i?e)( ?[0-9]+)?/
KEEP:    /(k[hl]?|d[hl])( ?[0-9]+)?|d ?[0-9]+/
TARGET:  (/t ?/ | /cs ?/ COMPARE? | COMPARE) NUMBER
FAIL:    /d?f ?/ COMPARE? NUMBER
COMPARE: /([<>]( ?=)?|[=≥≤]) ?/
ADD:     /[-+]/
TIMES:   /[*x\/÷]/
%ignore " "
"""
_SIGNS = {"+": "+", "-": "−", "*": "×", "x": "×", "/": "÷", "÷": "÷"}
# Chronicles of Darkness takes the face that rolls again, and World of Darkness the difficulty.
_COD = re.compile(r"(?<=[0-9]) ?cod([0-9]*)(?![a-z])")
_WOD = re.compile(r"(?<=[0-9]) ?wod(?![a-z])(?: ?([0-9]+))?")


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
        return Operation(left, _SIGNS[sign], right, lettered=sign == "x")


@cache
def _parser() -> Lark:
    # The lexer goes by context, because `d2` is a die in `5+d2` and drops two in `5d6d2`.
    return Lark(_GRAMMAR, start="sum", parser="lalr", lexer="contextual", transformer=_Builder())


def read(typed: str) -> Node:
    text = _spelt_out(_normalised(typed))
    _check_brackets(text)
    try:
        return cast(Node, _parser().parse(text))
    except UnexpectedCharacters as error:
        raise _unreadable(text, error.column - 1) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            advice = nearest_form(text) or "Add a number or dice after it."
            raise RefusalError(f"The roll ends at {quoted(text[-1])}. {advice}") from None
        if error.token.type == "TARGET" and not nearest_form(text):
            raise RefusalError(
                f"{quoted(error.token)} counts successes die by die, so it goes straight after dice: 6d10>=7."
            ) from None
        raise _unreadable(text, error.column - 1) from None


def check_length(text: str) -> None:
    if len(text) > limits.ROLL_TEXT:
        raise RefusalError(f"A roll can have at most {limits.ROLL_TEXT} characters; that has {len(text):,}.")


def _normalised(typed: str) -> str:
    # Measured twice, because one typed character can stand for several plain ones.
    check_length(typed)
    text = " ".join(plain(typed).lower().split())
    check_length(text)
    if not text:
        raise RefusalError(f"There is nothing to roll. {EXAMPLES}")
    return text


def _spelt_out(text: str) -> str:
    text = _COD.sub(lambda found: f"d10e{found[1] or 10}>=8", text)
    return _WOD.sub(lambda found: f"d10e10>={found[1] or 6}f1", text)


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
    return RefusalError(
        f"I can't read {quoted(text[position:])} in that roll. {nearest_form(text) or EXAMPLES}"
    )
