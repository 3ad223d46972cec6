"""Putting what somebody typed, pasted or uploaded onto a sheet, and saying what became of all of it."""
