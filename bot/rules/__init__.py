"""The games, as functions of state and dice.

A move checks itself, then edits the figures that it is handed and yields facts. It does no I/O. The
modules here are the contract between a game and the rest of the bot.
"""
