"""Facts and sheets as cards. What only one game says is in that game's `wording`."""
