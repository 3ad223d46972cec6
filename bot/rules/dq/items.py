"""Invested items and storage devices once they are made: used, handed over, lost and destroyed."""

from collections.abc import Iterable
from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.dq import actions, magic_facts
from bot.rules.dq.casting import Casting, only_target
from bot.rules.dq.character import DqFigure, rating
from bot.rules.dq.health import BACKLASH
from bot.rules.dq.magic_tables import OWN, Spell
from bot.rules.dq.percentile import adjustments, require_modifier
from bot.rules.dq.plans import Plan
from bot.rules.dq.state import Device, Invested
from bot.rules.facts import Fact, Facts
from bot.rules.health import Harm
from bot.rules.movement import Range
from bot.rules.moves import Move, Table, Targeting
from bot.rules.names import pick
from bot.text import fold


def carrying_limit(figure: DqFigure) -> int:
    return rating(figure, "ma") // 3


def require_room(figure: DqFigure) -> None:
    if len(figure.state.carried) >= carrying_limit(figure):
        limit = "" if figure.npc else f", which is {carrying_limit(figure)}"
        raise RefusalError(f"{figure} can't carry more invested items than a third of their MA{limit}.")


def _everything(figure: DqFigure) -> list[Invested | Device]:
    return [*figure.state.made, *figure.state.borrowed, *figure.state.devices]


def item_names(figure: DqFigure) -> list[str]:
    return [item.name for item in _everything(figure)]


def require_free_name(figure: DqFigure, name: str) -> None:
    if fold(name) in map(fold, item_names(figure)):
        raise RefusalError(f"{figure} already has an item called {name}, and each needs a name of its own.")


def holdings(figure: DqFigure) -> magic_facts.Holdings:
    state = figure.state.model_copy(deep=True)
    return magic_facts.Holdings(
        figure.who,
        state.carried,
        state.made,
        state.devices,
        carrying_limit(figure),
        figure.rating("investment"),
    )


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
    belongs_on_own_turn: ClassVar[bool] = True

    damage: str | None = None
    resist: bool | None = None
    variant: bool = False
    modifier: int = 0

    def targeting(self, actor: DqFigure) -> Targeting:
        item = self._find(actor)
        return self._plan(actor, item).targeting(actor) if isinstance(item, Invested) else Targeting(False)

    def range(self, table: Table[DqFigure]) -> Range | None:
        return self._plan(table.actor, self._invested(table)).range(table)

    def check(self, table: Table[DqFigure]) -> None:
        item = self._invested(table)
        actions.require_cast(table)
        require_modifier(self.modifier)
        self._casting(table, item)

    def play(self, table: Table[DqFigure]) -> Facts:
        item = self._invested(table)
        casting = self._casting(table, item)
        yield casting.opening
        yield self._spend_charge(table, item)
        yield from actions.take_action(table, "use")
        yield from casting.play()

    def _plan(self, actor: DqFigure, item: Invested) -> Plan:
        """A spell that isn't in this server's tables does only what is typed."""
        spell = actor.book.spell_named(item.spell, item.college)
        spell = spell or Spell(name=item.spell, college=OWN, code="G-1")
        return Plan(actor.book, spell, item.rank, self.damage, self.resist, self.variant)

    def _casting(self, table: Table[DqFigure], item: Invested) -> Casting:
        actor, plan = table.actor, self._plan(table.actor, item)
        terms = [actor.term(item.spell, item.chance), *adjustments(actor, self.modifier, plan.circumstances)]
        return Casting(table, magic_facts.UsesItem(actor.who, item.name, only_target(table)), terms, plan)

    def _spend_charge(self, table: Table[DqFigure], item: Invested) -> Fact:
        item.charges = max(0, item.charges - 1)
        if original := self._makers_copy(table, item):
            original.charges = item.charges
        if not item.charges:
            self._unmake(table, item)
        return magic_facts.ChargeSpent(table.actor.who, item.name, item.charges)


class GiveItem(ItemMove):
    name: ClassVar[str] = "give"

    def range(self, table: Table[DqFigure]) -> Range | None:
        return None if self._invested(table, gm_reaches_lost=True).lost else Range()

    def check(self, table: Table[DqFigure]) -> None:
        actor, receiver = table.actor, table.target
        item = self._invested(table, gm_reaches_lost=True)
        if receiver is actor and not item.lost:
            raise RefusalError(f"{actor} already carries {item.name}.")
        require_room(receiver)
        if not self._comes_home(table, item):
            require_free_name(receiver, item.name)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor, receiver = table.actor, table.target
        item = self._invested(table, gm_reaches_lost=True)
        original, comes_home = self._makers_copy(table, item), self._comes_home(table, item)
        if not comes_home:
            copy = item.model_copy(update={"maker": item.maker or actor.id, "lost": False})
            receiver.state.borrowed.append(copy)
        if original:
            original.holder, original.lost = "" if comes_home else receiver.id, False
        if item.maker:
            actor.state.borrowed.remove(item)
        yield magic_facts.ItemGiven(actor.who, item.name, receiver.who, comes_home)

    def _comes_home(self, table: Table[DqFigure], item: Invested) -> bool:
        maker = item.maker or table.actor.id
        return table.target.id == maker and self._makers_copy(table, item) is not None


class LoseItem(ItemMove):
    name: ClassVar[str] = "lose"

    def check(self, table: Table[DqFigure]) -> None:
        self._invested(table)

    def play(self, table: Table[DqFigure]) -> Facts:
        item = self._invested(table)
        if original := self._makers_copy(table, item):
            original.holder, original.lost = "", True
        if item.maker:
            table.actor.state.borrowed.remove(item)
        yield magic_facts.ItemLost(table.actor.who, item.name)


class DestroyItem(ItemMove):
    name: ClassVar[str] = "destroy"

    def check(self, table: Table[DqFigure]) -> None:
        actor = table.actor
        item = self._find(actor)
        if isinstance(item, Invested) and (item.holder or item.lost) and not table.by_gm:
            raise RefusalError(f"{item.name} is out of {actor}'s reach. Its holder or a GM can destroy it.")

    def play(self, table: Table[DqFigure]) -> Facts:
        actor = table.actor
        item = self._find(actor)
        yield magic_facts.ItemDestroyed(actor.who, item.name, invested=isinstance(item, Invested))
        if isinstance(item, Invested):
            self._unmake(table, item)
            return
        actor.state.devices.remove(item)
        if item.fatigue:
            harm = Harm(amount=item.fatigue, type=BACKLASH, exact=True)
            yield magic_facts.Backlash(actor.who, list(table.land(actor, harm, None)))


class ListItems(Move[DqFigure]):
    name: ClassVar[str] = "items"

    def check(self, table: Table[DqFigure]) -> None:
        _ = table.actor

    def play(self, table: Table[DqFigure]) -> Facts:
        yield magic_facts.ListsItems(table.actor.who)
        yield holdings(table.actor)
