"""The entries that read badly field by field, as `/help` looks them up."""

from collections.abc import Iterator

from bot.rules.dq.action_tables import Task
from bot.rules.dq.tables import Race
from bot.words.effects import formula_text, modifier_text
from bot.words.entries import entry_lines
from bot.words.markup import bold


@entry_lines.register
def _(race: Race) -> Iterator[str]:
    yield from filter(None, [race.about, "; ".join(map(modifier_text, race.modifiers))])
    yield f"Pays {race.experience}% of every price in XP."
    yield f"The chance of being allowed to play one is {race.chance}%."


@entry_lines.register
def _(task: Task) -> Iterator[str]:
    yield from filter(None, [task.about])
    for way in task.ways:
        least = f", from rank {way.rank}" if way.rank else ""
        yield f"{bold(way.skill.title())}{least}: {formula_text(way.chance)}"
    if task.against:
        yield f"Give {task.against} in the against option of /dq roll."
