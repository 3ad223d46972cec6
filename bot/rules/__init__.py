"""The games, as functions of state and dice.

A move edits the working copies that it is handed and returns a card. It does no I/O, and whatever it
edited is thrown away if it refuses.
"""
