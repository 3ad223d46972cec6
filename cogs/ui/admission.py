"""Which interactions get in: each one once, nobody's flood, and none while the bot is stopping."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable

from bot.errors import RefusalError
from bot.text import counted

_IDS_REMEMBERED = 2_000
_FLOOD_SECONDS = 10


class Admission:
    def __init__(self, flood_limit: int | None, clock: Callable[[], float] = time.monotonic) -> None:
        self.closed = False
        self._flood_limit = flood_limit
        self._clock = clock
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._rested_at: OrderedDict[int, float] = OrderedDict()
        """When each recent person's whole allowance will be back."""

    def is_repeat(self, interaction_id: int) -> bool:
        """The journal also stops a repeated change, across restarts; this covers rolls and refusals too."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def admit(self, user: int) -> None:
        if self.closed:
            raise RefusalError("The bot is shutting down, so nothing was changed. Try again when it is back.")
        if not self._flood_limit:
            return
        now = self._clock()
        while self._rested_at and next(iter(self._rested_at.values())) <= now:
            self._rested_at.popitem(last=False)
        owed = max(self._rested_at.get(user, now) - now, 0) + _FLOOD_SECONDS / self._flood_limit
        if (early := round(owed - _FLOOD_SECONDS, 3)) > 0:
            raise RefusalError(f"You are going too fast. Try again in {counted(math.ceil(early), 'second')}.")
        self._rested_at[user] = now + owed
        self._rested_at.move_to_end(user)
