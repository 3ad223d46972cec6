"""The one card for a run of NPCs' turns."""

from bot.rules.cards import Tone
from bot.rules.facts import flattened
from bot.rules.facts.shared import Damaged, Reached, Stands
from bot.rules.fight.facts import Run
from bot.text import counted
from bot.words.markup import bold, spare
from bot.words.telling import Telling, telling, word

_MOST_IN_FULL = 4
_MOST_NAMED = 3


@word.register
def _(fact: Run, card: Telling) -> None:
    steps = [step for step in fact.steps if isinstance(step, Reached) and step.facts]
    if len(steps) == 1:
        for each in steps[0].facts:
            word(each, card)
        return
    for to_come, step in zip(range(len(steps), 0, -1), steps, strict=True):
        own = telling(step.facts)
        title_says_who = not own.subject and own.title.startswith(f"{step.who} ")
        lead = "" if title_says_who else own.subject or str(step.who)
        card.lines.append(": ".join(filter(None, (lead, own.title and bold(own.title)))))
        if to_come <= _MOST_IN_FULL or not own.title:
            card.lines += map(spare, own.body)
        card.lines += (spare(section.heading) for section in own.sections)
    everything = list(flattened(steps))
    hurt = {each.who for each in everything if isinstance(each, Damaged) and any(each.amounts.values())}
    stands = {each.who: each for each in everything if isinstance(each, Stands) and each.who in hurt}
    outcomes = [f"{who}: {each.word}" for who, each in stands.items()]
    if outcomes[_MOST_NAMED:]:
        card.heading = f"{len(outcomes)} are hurt"
    else:
        card.heading = ", ".join(outcomes) or "Nobody is hurt so far"
    card.tone = Tone.BAD if hurt else Tone.PLAIN
    card.subject = f"The NPCs play: {counted(len(steps), 'move')}"
