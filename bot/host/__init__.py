"""Keeping the bot running on somebody's computer."""
