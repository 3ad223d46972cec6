"""One path for every action: load, check rights, apply, save, and decide who sees what.

An action is `async def action(scene, ...) -> Reply`. It edits the records that the scene hands it, and
`Play.act` saves whatever changed in one transaction.
"""
