"""A figure's chance at what a skill can attempt."""

from bot.errors import RefusalError
from bot.rules.dq.action_tables import Task, Way
from bot.rules.dq.character import DqFigure, rank, rating
from bot.rules.dq.sorcery import Sorcery
from bot.rules.terms import Term, total
from bot.text import listed


def open_ways(figure: DqFigure, task: Task) -> list[Way]:
    return [way for way in task.ways if (held := rank(figure, way.skill)) is not None and held >= way.rank]


def task_chance(figure: DqFigure, task: Task, against: int) -> list[Term]:
    """By the best of its skills."""

    def chance(way: Way) -> list[Term]:
        working = Sorcery(steps=(), values={"rank": rating(figure, way.skill), "against": against})
        return working.spelt_out(way.chance, working.reach(figure), rank=f"{way.skill.title()} rank")

    if ways := open_ways(figure, task):
        return max(map(chance, ways), key=total)
    needed = listed((f"{way.skill.title()} {way.rank}" for way in task.ways), "or")
    raise RefusalError(f"{task.name} takes {needed}, which {figure} lacks. For a GM's chance, type a number.")
