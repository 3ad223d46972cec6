"""Keeping the garbage collector away from what lives as long as the bot, and giving back what doesn't."""

import asyncio
import ctypes
import gc
import sys

_SECONDS_BETWEEN_RETURNS = 5
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8


def pause_while_loading() -> None:
    """Loading makes next to no garbage, so looking for it would only slow the start."""
    gc.disable()


def spare_loaded_objects() -> None:
    """Otherwise each full collection walks all the code and its schemas, which stalls everyone for 0.1 s."""
    gc.freeze()
    gc.enable()


def share_one_heap() -> None:
    """Before any thread starts. glibc otherwise gives each a heap of its own, and can't trim its top."""
    if mallopt := getattr(_LIBC, "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)


async def return_freed_memory() -> None:
    """glibc otherwise keeps the most that was ever needed, for a map or an import."""
    trim = getattr(_LIBC, "malloc_trim", None)
    while trim:
        trim(ctypes.c_size_t(0))
        await asyncio.sleep(_SECONDS_BETWEEN_RETURNS)
