"""What all kept things have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Self

from bot.rules.game import AnyGame
from bot.rules.sheet import Saved
from bot.store.records import Row


class Record(Saved):
    kind: ClassVar[str]
    journaled: ClassVar[bool] = True
    """If not, it is bookkeeping: undo and history pass it by."""

    @property
    @abstractmethod
    def key(self) -> str: ...

    def row(self) -> Row:
        """Subclasses fill in the columns that they are found by."""
        return Row(self.kind, self.key, self.body())

    def concerns(self) -> Iterable[str | int | None]:
        """The ids of the sheets and people whose own record it is."""
        return ()

    def body(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @classmethod
    def decode(cls, body: str, game: AnyGame | None) -> Self:
        return cls.model_validate_json(body)

    def restored(self, replacing: Self | None, version: int) -> None:
        """Called as undo brings it back. Anything that buttons carry must take the new, higher version."""
