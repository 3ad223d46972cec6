"""The words for invested items and storage devices."""

from bot.rules.cards import Section, Tone
from bot.rules.dq import magic_facts
from bot.rules.dq.state import Invested
from bot.text import counted
from bot.words.markup import bold
from bot.words.telling import Telling, telling, word

_STILL_COUNTS = "It counts against its maker until it is used up or destroyed."


def item_sections(held: magic_facts.Holdings) -> list[Section]:
    away = [
        f"{_line(item)}, {'lost' if item.lost else 'in other hands'}"
        for item in held.made
        if item.lost or item.holder
    ]
    counts = f"{len(held.carried)} of {held.may_carry} carried, {len(held.made)} of {held.may_make} made"
    return [
        Section(f"Invested items: {counts}", [*map(_line, held.carried), *away]),
        Section("Fatigue storage", [f"{device.name}: {device.fatigue} FT" for device in held.devices]),
    ]


def _line(item: Invested) -> str:
    return f"{item.name}: {item.spell} {item.chance}%, {counted(item.charges, 'charge')}"


@word.register
def _(fact: magic_facts.BeginsRitual, card: Telling) -> None:
    card.subject = f"{fact.who} {'invests' if fact.purpose == 'invest' else 'stores fatigue in'} {fact.item}"


@word.register
def _(fact: magic_facts.ItemInvested, card: Telling) -> None:
    card.notes.append(f"{fact.item} holds {counted(fact.charges, 'charge')} of {fact.spell}.")


@word.register
def _(fact: magic_facts.FatigueStored, card: Telling) -> None:
    held = bold(f"{fact.rank + fact.half_fatigue} FT")
    card.notes.append(f"{fact.item} holds {held} = rank {fact.rank}, half of FT {fact.half_fatigue}")


@word.register
def _(fact: magic_facts.UsesItem, card: Telling) -> None:
    card.subject = f"{fact.who} uses {fact.item}{f' on {fact.target}' if fact.target else ''}"


@word.register
def _(fact: magic_facts.ChargeSpent, card: Telling) -> None:
    card.notes.append(f"{counted(fact.left, 'charge')} left." if fact.left else f"{fact.item} is used up.")


@word.register
def _(fact: magic_facts.ItemGiven, card: Telling) -> None:
    card.verdict, card.subject = f"{fact.receiver} has {fact.item}", f"From {fact.who}"
    if not fact.to_maker:
        card.lines.append(_STILL_COUNTS)


@word.register
def _(fact: magic_facts.ItemLost, card: Telling) -> None:
    card.verdict, card.subject, card.tone = f"{fact.item} is lost", str(fact.who), Tone.BAD
    card.lines.append(_STILL_COUNTS)


@word.register
def _(fact: magic_facts.ItemDestroyed, card: Telling) -> None:
    card.verdict, card.subject, card.tone = f"{fact.item} is destroyed", str(fact.who), Tone.BAD
    if fact.invested:
        card.lines.append("It no longer counts against its maker.")


@word.register
def _(fact: magic_facts.Backlash, card: Telling) -> None:
    landed = telling(fact.facts)
    card.lines += [f"What it held strikes its maker: {landed.outcome}.", *landed.body]


@word.register
def _(fact: magic_facts.ListsItems, card: Telling) -> None:
    card.verdict, card.subject = "Items", str(fact.who)


@word.register
def _(fact: magic_facts.Holdings, card: Telling) -> None:
    card.sections += [section for section in item_sections(fact) if section.lines]
    if not card.sections:
        card.lines.append("None. See /dq item invest and /dq item store.")
