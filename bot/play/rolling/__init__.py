"""Rolls that aren't one game's command: `/roll`, macros, contests and odds."""
