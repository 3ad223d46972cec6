"""Mechanics that several games use, and that a new one may."""
