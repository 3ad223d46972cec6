"""Dice and their odds. Nothing here knows a game."""
