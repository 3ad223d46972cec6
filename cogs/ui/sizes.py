"""How much Discord takes."""

from bot.play.caller import Room

MESSAGE, TITLE, DESCRIPTION, FIELD, FIELDS = 6000, 256, 4096, 1024, 25
CHOICES, CHOICE_TEXT, ROWS, BUTTONS_IN_A_ROW = 25, 100, 5, 5
BUTTON_LABEL, FORM_LABEL, BOX_TEXT, CUSTOM_ID = 80, 45, 4000, 100
ALT_TEXT = 1024

ROOM = Room(choices=CHOICES, rows=ROWS, buttons_in_a_row=BUTTONS_IN_A_ROW, box_text=BOX_TEXT)


def length(text: str) -> int:
    """As Discord may count it: most emoji are two characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"
