"""Keeping the garbage collector away from what lives as long as the bot."""

import gc


def pause_while_loading() -> None:
    """Loading makes next to no garbage, so looking for it would only slow the start."""
    gc.disable()


def spare_loaded_objects() -> None:
    """Otherwise each full collection walks all the code and its schemas, which stalls everyone for 0.1 s."""
    gc.freeze()
    gc.enable()
