"""Sheets on a server: making, editing, equipping, approving and advancing them."""
