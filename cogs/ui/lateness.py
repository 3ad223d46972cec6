"""How long an interaction took to arrive, judged without the host's calendar clock."""

import math
import time

import discord


class Lateness:
    """An id holds the time at which Discord made it. The promptest arrival so far counts as on time."""

    def __init__(self) -> None:
        self._least_lag = math.inf

    def of(self, interaction_id: int) -> float:
        """In seconds."""
        lag = _lag(interaction_id)
        self._least_lag = min(self._least_lag, lag)
        return lag - self._least_lag

    def was_in_time(self, interaction_id: int) -> None:
        """Discord took the answer to one that looked late, so the clocks have drifted: count from it."""
        self._least_lag = _lag(interaction_id)


def _lag(interaction_id: int) -> float:
    return time.monotonic() - discord.utils.snowflake_time(interaction_id).timestamp()
