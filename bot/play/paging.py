"""The buttons under a list that is read from its newest end."""

from bot.play.replies import Button, Call


def page_buttons(call: Call, page: int, *, more: bool) -> list[Button]:
    """Each adds a page's number to `call`. The newest page is 0."""
    older = [Button("Older", call.narrowed(page + 1))] if more else []
    newer = [Button("Newer", call.narrowed(page - 1))] if page else []
    return [*older, *newer]
