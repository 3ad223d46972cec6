"""The rules with no bot around them: figures, scripted dice, and the facts that a move yields."""

from collections import deque
from dataclasses import replace

import pytest

from bot.errors import RefusalError
from bot.rules.bestiary import find_creature, spawn
from bot.rules.common.gear import outfit
from bot.rules.editing import blank_sheet, editing, set_traits
from bot.rules.facts import flattened, public
from bot.rules.facts.shared import Summed
from bot.rules.facts.stored import dumps, loads
from bot.rules.figure import Figure
from bot.rules.moves import Table
from bot.rules.powers.steps import Afflict
from bot.rules.switches import HouseRules
from bot.rules.working import Working
from bot.words.telling import tell


def figure(game, name, traits="", gear="", *, house=None, **standing):
    """An average person, but for `traits`. `standing` sets the rest: `npc=True`, `fighting=True`."""
    sheet = blank_sheet(game, name, average=True)
    made = Figure(sheet, game.turn(), game.book, HouseRules(house or {}), id=name, **standing)
    with editing(game, made, new=True):
        set_traits(made, traits)
        outfit(game, made, gear)
    return made


def creature(game, name, **standing):
    """A typical one from the bestiary."""
    return replace(spawn(game, find_creature(game, name), HouseRules()), **standing)


def borne(bearer):
    """The names of the effects on a figure or a sheet."""
    return [effect.name for effect in bearer.effects]


class Script:
    def __init__(self, faces=()):
        self.faces = deque(faces)

    def __call__(self, sides):
        assert self.faces, f"an unscripted d{sides} was rolled"
        assert 1 <= self.faces[0] <= sides, f"{self.faces[0]} was scripted, but a d{sides} was rolled"
        return self.faces.popleft()


class Played:
    """What a move yielded. `played[Damaged]` is its one fact of that kind; `Hit in played` asks for any."""

    def __init__(self, facts, questions=()):
        self.facts, self.questions = list(facts), list(questions)

    def all(self, kind):
        return [fact for fact in flattened(self.facts) if isinstance(fact, kind)]

    def __getitem__(self, kind):
        [fact] = self.all(kind)
        return fact

    def __contains__(self, kind):
        return bool(self.all(kind))

    def terms(self, of):
        """The named parts of the one sum of that name."""
        [terms] = [fact.terms for fact in self.all(Summed) if fact.of == of]
        return {term.name: term.value for term in terms}

    @property
    def public(self):
        return Played(public(self.facts))

    def __repr__(self):
        return repr(self.facts)


def afflict(bearer, name, **fields):
    """A known condition with its rules, or else a bare effect with these fields."""
    step, working = Afflict(apply=name), Working(steps=())
    bearer.sheet.effects.append(
        working.effect(step, working.reach(bearer), Script()).model_copy(update=fields)
    )
    return bearer


def table(game, actor=None, *targets, rolls=(), **setting):
    house = setting.pop("house", actor.house if actor else HouseRules())
    target, *further = targets or [None]
    return Table(game.health, house, Script(rolls), actor, target, further, **setting)


def play(game, move, actor=None, *targets, rolls=(), **setting):
    """It must use exactly the scripted dice, and yield facts that can be worded, stored and read back."""
    at = table(game, actor, *targets, rolls=rolls, **setting)
    facts = at.play(move)
    assert not at.roll_die.faces, f"{list(at.roll_die.faces)} were not rolled: {facts}"
    assert tell(loads(dumps(facts))).summary == tell(facts).summary
    return Played(facts, at.questions)


def refused(game, move, actor=None, *targets, **setting):
    """The refusal's text. No die may be rolled, and nobody changed."""
    figures = [each for each in (actor, *targets) if each]
    before = [(each.sheet.model_dump(), each.turn.model_dump()) for each in figures]
    with pytest.raises(RefusalError) as refusal:
        table(game, actor, *targets, **setting).play(move)
    assert [(each.sheet.model_dump(), each.turn.model_dump()) for each in figures] == before
    return str(refusal.value)
