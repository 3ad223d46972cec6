"""Where a server's fights are."""

from bot.store.database import Database


async def fight_places(database: Database, server: int) -> dict[int, int | None]:
    """Each fight's channel or thread, with its campaign's channel if the fight has that on record."""
    rows = await database.read(
        """SELECT channel, json_extract(body, '$.campaign') FROM records
        WHERE server = :server AND kind = 'fight'""",
        {"server": server},
    )
    return {channel: campaign for channel, campaign in rows}  # noqa: C416
