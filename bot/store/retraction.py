"""Taking an action out of the journal, as if it had never been."""

from bot.store.transaction import Transaction


async def strike_out(transaction: Transaction, request: int) -> None:
    """If it was an undo, what it took back stands again."""
    await transaction.run(
        "UPDATE journal SET undone = 0 WHERE request = (SELECT undoes FROM journal WHERE request = ?)",
        (request,),
    )
    await transaction.run("DELETE FROM journal WHERE request = ?", (request,))
