"""Typed text to traits and pools, before any game has said which names it knows."""
