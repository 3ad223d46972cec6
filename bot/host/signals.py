"""Hearing Ctrl-C and SIGTERM, on any system."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any

# Windows sends SIGBREAK for Ctrl-Break, and its service managers use that in place of SIGTERM.
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


def stop_requested() -> asyncio.Event:
    """From now on a stop signal sets this event, and no longer ends the process."""
    loop = asyncio.get_running_loop()
    event = asyncio.Event()
    for number in _STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, event.set)
        except NotImplementedError:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(event.set))
    return event


async def until(stop: asyncio.Event, work: Coroutine[Any, Any, None]) -> None:
    """Runs `work` until it ends or `stop` is set. Its errors come through."""
    working = asyncio.create_task(work)
    stopping = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        working.cancel()
        await asyncio.wait([working])
    if not working.cancelled():
        working.result()
