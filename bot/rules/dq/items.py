"""Invested items and storage devices once they are made: used, handed over, lost and destroyed."""

from collections.abc import Iterable
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.cards import Card, Section, Tone
from bot.rules.dq import actions
from bot.rules.dq.casting import Casting
from bot.rules.dq.character import Device, DqFigure, Invested
from bot.rules.dq.health import BACKLASH
from bot.rules.dq.percentile import adjustments
from bot.rules.health import Harm
from bot.rules.moves import Move, Table
from bot.rules.names import pick
from bot.text import counted, fold


def carrying_limit(figure: DqFigure) -> int:
    return figure.rating("ma") // 3


def require_room(figure: DqFigure) -> None:
    if len(figure.state.carried) >= carrying_limit(figure):
        limit = figure.private(f", which is {carrying_limit(figure)}")
        raise RefusalError(f"{figure} can't carry more invested items than a third of their MA{limit}.")


def _everything(figure: DqFigure) -> list[Invested | Device]:
    return [*figure.state.made, *figure.state.borrowed, *figure.state.devices]


def item_names(figure: DqFigure) -> list[str]:
    return [item.name for item in _everything(figure)]


def require_free_name(figure: DqFigure, name: str) -> None:
    if fold(name) in map(fold, item_names(figure)):
        raise RefusalError(f"{figure} already has an item called {name}, and each needs a name of its own.")


def item_sections(figure: DqFigure) -> list[Section]:
    state = figure.state
    away = [
        f"{_line(item)}, {'lost' if item.lost else 'in other hands'}"
        for item in state.made
        if item.lost or item.holder
    ]
    carried = f"{len(state.carried)} of {carrying_limit(figure)} carried"
    made = f"{len(state.made)} of {figure.rating('investment')} made"
    return [
        Section(f"Invested items: {carried}, {made}", [*map(_line, state.carried), *away]),
        Section("Fatigue storage", [f"{device.name}: {device.fatigue} FT" for device in state.devices]),
    ]


def _line(item: Invested) -> str:
    return f"{item.name}: {item.spell} {item.chance}%, {counted(item.charges, 'charge')}"


def _copy_on(items: Iterable[Invested], name: str, **link: str) -> Invested | None:
    """The other copy of an item, provided that it points back. After an import it may not."""
    alike = (item for item in items if item.name == name)
    return next((item for item in alike if item.model_dump(include=set(link)) == link), None)


class ItemMove(Move[DqFigure]):
    """Something done to one item, which keeps its maker's and its holder's sheets in step."""

    item: str

    def involves(self, table: Table[DqFigure]) -> Iterable[str]:
        item = self._find(table.actor)
        return filter(None, (item.maker, item.holder)) if isinstance(item, Invested) else ()

    def _find(self, figure: DqFigure) -> Invested | Device:
        if not _everything(figure):
            raise RefusalError(f"{figure} has no invested items or storage devices.")
        return pick(self.item, _everything(figure), "item on this sheet", lambda item: item.name)

    def _invested(self, table: Table[DqFigure], *, gm_reaches_lost: bool = False) -> Invested:
        """One in the actor's hands."""
        item = self._find(table.actor)
        if isinstance(item, Device):
            raise RefusalError(
                f"{item.name} is a storage device, and serves only its maker: /dq cast from_storage."
            )
        if item.holder or (item.lost and not (gm_reaches_lost and table.by_gm)):
            advice = "It is in other hands." if item.holder else "A GM can say who finds it: /dq item give."
            raise RefusalError(f"{table.actor} doesn't have {item.name}. {advice}")
        return item

    @staticmethod
    def _makers_copy(table: Table[DqFigure], item: Invested) -> Invested | None:
        if not item.maker:
            return item
        maker = table.others.get(item.maker)
        return _copy_on(maker.state.made, item.name, holder=table.actor.id) if maker else None

    def _unmake(self, table: Table[DqFigure], item: Invested) -> None:
        actor, holder = table.actor, table.others.get(item.holder)
        held = _copy_on(holder.state.borrowed, item.name, maker=actor.id) if holder else None
        copies = (item, held, self._makers_copy(table, item))
        for figure in (actor, *table.others.values()):
            for items in (figure.state.made, figure.state.borrowed):
                items[:] = [other for other in items if not any(other is copy for copy in copies)]


class UseItem(ItemMove):
    name: ClassVar[str] = "use"

    damage: str | None = None
    resist: bool = False
    modifier: int = 0

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def play(self, table: Table[DqFigure]) -> Card:
        actor, item = table.actor, self._invested(table)
        notes = actions.take_action(table, "using an item")
        terms = [actor.term(item.spell, item.chance), *adjustments(actor, self.modifier)]
        subject = f"{actor} uses {item.name}" + (f" on {table.target}" if table.maybe_target else "")
        spell = actor.book.spells.get(item.spell)
        card = Casting(table, subject, terms, spell, item.rank, self.damage, self.resist).resolve()
        item.charges = max(0, item.charges - 1)
        if original := self._makers_copy(table, item):
            original.charges = item.charges
        if not item.charges:
            self._unmake(table, item)
        left = f"{counted(item.charges, 'charge')} left." if item.charges else f"{item.name} is used up."
        card.lines += [actor.private(left), *notes]
        return card


class GiveItem(ItemMove):
    name: ClassVar[str] = "give"

    def play(self, table: Table[DqFigure]) -> Card:
        actor, receiver = table.actor, table.target
        item = self._invested(table, gm_reaches_lost=True)
        if receiver is actor and not item.lost:
            raise RefusalError(f"{actor} already carries {item.name}.")
        require_room(receiver)
        original, maker = self._makers_copy(table, item), item.maker or actor.id
        coming_home = original is not None and receiver.id == maker
        if not coming_home:
            require_free_name(receiver, item.name)
            receiver.state.borrowed.append(item.model_copy(update={"maker": maker, "lost": False}))
        if original:
            original.holder, original.lost = "" if coming_home else receiver.id, False
        if item.maker:
            actor.state.borrowed.remove(item)
        counts = "" if coming_home else "It counts against its maker until it is used up or destroyed."
        return Card(f"{receiver} has {item.name}", f"From {actor}", [counts])


class LoseItem(ItemMove):
    name: ClassVar[str] = "lose"

    def play(self, table: Table[DqFigure]) -> Card:
        item = self._invested(table)
        if original := self._makers_copy(table, item):
            original.holder, original.lost = "", True
        if item.maker:
            table.actor.state.borrowed.remove(item)
        lines = ["It counts against its maker until it is used up or destroyed."]
        return Card(f"{item.name} is lost", str(table.actor), lines, tone=Tone.BAD)


class DestroyItem(ItemMove):
    name: ClassVar[str] = "destroy"

    def play(self, table: Table[DqFigure]) -> Card:
        actor = table.actor
        item = self._find(actor)
        card = Card(f"{item.name} is destroyed", str(actor), tone=Tone.BAD)
        if isinstance(item, Device):
            actor.state.devices.remove(item)
            if item.fatigue:
                outcome, lines = table.deliver(
                    actor, Harm(amount=item.fatigue, type=BACKLASH, exact=True), None
                )
                card.lines += [f"What it held strikes its maker: {outcome}.", *lines]
            return card
        if (item.holder or item.lost) and not table.by_gm:
            raise RefusalError(f"{item.name} is out of {actor}'s reach. Its holder or a GM can destroy it.")
        self._unmake(table, item)
        card.lines.append("It no longer counts against its maker.")
        return card


class ListItems(Move[DqFigure]):
    name: ClassVar[str] = "items"

    def play(self, table: Table[DqFigure]) -> Card:
        actor = table.actor
        none = "" if _everything(actor) else "None. See /dq item invest and /dq item store."
        card = Card("Items", str(actor), [none], item_sections(actor))
        card.sections = card.reworded(lambda text: text and actor.private(text)).sections
        return card
