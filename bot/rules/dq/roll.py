"""`/dq roll`: a chance by number, by stats, or by the name of a standard check."""

import re
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import ClassVar

from bot import limits
from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.dq import actions, facts
from bot.rules.dq.action_tables import Task
from bot.rules.dq.book import PRIMARY_STATS
from bot.rules.dq.character import (
    STUNNED,
    DqFigure,
    is_stunned,
)
from bot.rules.dq.checks import CHECKS, RESIST, UNSTUN, times
from bot.rules.dq.magic_tables import SPELL_CODE
from bot.rules.dq.percentile import adjustments, probability, require_modifier, roll_under
from bot.rules.dq.tasks import open_ways, task_chance
from bot.rules.facts import Facts
from bot.rules.moves import Odds, PlannedMove, Role, Table
from bot.rules.names import match, unknown
from bot.rules.terms import Term, negated, total
from bot.text import fold, listed, plain, quoted

_PART = re.compile(
    r"""(?P<number>\d{1,4})
      | (?P<before>\d{1,3}) \s? [x*]? \s? (?P<scaled>[^\W\d][^\d*]*)
      | (?P<name>[^\W\d][^\d*]*?) (?: \s? [x*] \s? (?P<after>\d{1,3}) )?""",
    re.VERBOSE,
)


_CHECK_NAMES: Mapping[str, str] = MappingProxyType(
    {name: name for name in CHECKS}
    | {"sneak": "stealth", "hiding": "hide", "fly": "flight", "ride": "horsemanship", "recover": UNSTUN}
    | {"resistmagic": RESIST, "resistance": RESIST, "magicresistance": RESIST}
)


def _refuse_spell_codes(text: str) -> None:
    """`S-1` would otherwise read as stealth less 1."""
    if SPELL_CODE.match(plain(text).strip()):
        raise RefusalError(f"{quoted(text)} is a spell's code. Use /dq cast.")


def _parts(text: str) -> Iterator[tuple[bool, re.Match[str]]]:
    """Each thing added or taken away, and whether it is taken away."""
    if len(text) > limits.ROLL_TEXT:
        raise RefusalError(f"A roll can have at most {limits.ROLL_TEXT} characters.")
    rest = " ".join(plain(text).lower().replace("%", "").split())
    pieces = re.split(r"([+-])", rest if rest.startswith(("+", "-")) else f"+{rest}")[1:]
    for operator, piece in zip(pieces[::2], pieces[1::2], strict=True):
        found = _PART.fullmatch(piece.strip())
        if found is None:
            raise RefusalError(f"I can't read {quoted(text)} as a chance. Try 45, 3xWP or stealth-10.")
        yield operator == "-", found


def _named(figure: DqFigure, name: str, multiple: int | None, against: int) -> tuple[list[Term], str | None]:
    """A check or a task, with its name, or a stat or a rank times a number."""
    vocabulary, tasks = figure.vocabulary, figure.book.tasks
    trait = vocabulary.exactly(name)
    may_be_check = multiple is None and (fold(name) in _CHECK_NAMES or trait is None)
    if may_be_check and (standard := match(name, _CHECK_NAMES, str)):
        return CHECKS[standard](figure), standard
    task = tasks.exactly(name) if multiple is None else None
    trait = None if task else trait or vocabulary.match(name)
    if trait is None:
        if task := task or (tasks.match(name) if multiple is None else None):
            return task_chance(figure, task, against), task.key
        known = [*CHECKS, *tasks.names, *vocabulary.names]
        raise unknown(name, "check or stat", known, "Try 45, 3xWP or stealth.")
    if multiple is None and trait.group.kind != "stat":
        if own := [task.key for task in tasks if any(way.skill == trait.key for way in task.ways)]:
            raise RefusalError(f"{trait.name} is a rank, not a chance. Roll {listed(own[:10], 'or')}.")
        raise RefusalError(
            f"{trait.name} is a rank, not a chance. Give its formula, such as 2xPC+5x{trait.name}; "
            "for a weapon use /dq attack, and for a spell /dq cast."
        )
    return [times(figure, 1 if multiple is None else multiple, trait.key)], None


class Roll(PlannedMove[DqFigure]):
    name: ClassVar[str] = "roll"
    role: ClassVar[Role] = Role.ROLL
    text_option: ClassVar[str | None] = "chance"

    chance: str = ""
    modifier: int = 0
    against: int = 0

    @classmethod
    def texts(cls, figure: DqFigure) -> Iterable[str]:
        stats = (f"{times}×{key.upper()}" for key in (*PRIMARY_STATS, "pc") for times in range(1, 6))
        return [*CHECKS, *(task.key for task in figure.book.tasks if open_ways(figure, task)), *stats]

    def begin(self, table: Table[DqFigure]) -> Facts:
        chance, checks = self._read(table)
        if _is_recovery(table, checks):
            actions.require_conscious(table.actor)
            actions.require_pulse(table)
        if checks - {UNSTUN, RESIST}:
            actions.require_able(table.actor)
        return self._make(table, chance, checks)

    def _make(self, table: Table[DqFigure], chance: facts.Chance, checks: set[str]) -> Facts:
        yield facts.Attempts(chance.who, sorted(checks))
        passed = yield from roll_under(table.roll_die, chance)
        for task in _tasks(table, checks):
            unsaid = "" if self.against else task.against
            if task.about or unsaid:
                yield facts.TaskDescribed(chance.who, task.about, unsaid)
        if _is_recovery(table, checks):
            yield from _recover(table, passed=passed)

    def odds(self, table: Table[DqFigure]) -> Odds:
        chance, checks = self._read(table)
        success = probability(total(chance.terms))
        return Odds(
            chances={"Success": success, "Failure": 1 - success},
            facts=[facts.Attempts(chance.who, sorted(checks)), chance],
        )

    def _read(self, table: Table[DqFigure]) -> tuple[facts.Chance, set[str]]:
        """The chance, and the standard checks in it."""
        _refuse_spell_codes(self.chance)
        require_modifier(self.modifier)
        terms, checks = [], set()
        for negative, part in _parts(self.chance):
            if part["number"]:
                more = [Term("", int(part["number"]))]
            else:
                multiple = part["before"] or part["after"]
                name = (part["scaled"] or part["name"]).strip()
                more, standard = _named(table.actor, name, int(multiple) if multiple else None, self.against)
                checks |= {standard} if standard else set()
            terms += negated(more) if negative else more
        if self.against < 0 or (self.against and not any(task.against for task in _tasks(table, checks))):
            raise RefusalError("The against option is for a number that a task reads, such as a lock's rank.")
        actor = table.maybe_actor
        terms += adjustments(actor, self.modifier, checks)
        return facts.Chance(actor.who if actor else None, "check", terms), checks


def _tasks(table: Table[DqFigure], checks: set[str]) -> list[Task]:
    return [task for name in sorted(checks - set(CHECKS)) if (task := table.actor.book.tasks.get(name))]


def _is_recovery(table: Table[DqFigure], checks: set[str]) -> bool:
    return UNSTUN in checks and is_stunned(table.actor)


def _recover(table: Table[DqFigure], *, passed: bool) -> Facts:
    actor = table.actor
    yield from actions.extra_action(table, "recover" if actor.turn.tried_to_recover else None)
    actor.turn.tried_to_recover, actor.turn.spent_on = True, "recover"
    yield facts.TriedToRecover(actor.who, passed)
    if passed:
        actor.state.stunned = False
        yield from bearing.end(actor, lambda effect: effect.answers_to(STUNNED))
