"""Buttons, menus and forms. Each carries its whole meaning in its id, so none is lost in a restart.

Views are stopped before they are sent. discord.py then keeps nothing in memory, and every use arrives
at `Responder.control_used`.
"""

from typing import Any
from urllib.parse import unquote

import discord

from bot.play.replies import Button, Call, Form, Menu
from cogs.ui import sizes
from cogs.ui.escaping import unformatted

Control = dict[str, Any]
"""As Discord's API has it."""

_SHOWING = "%%"
"""Separates a form's call from the number that makes its id unique. Escaping keeps it out of any call."""


def custom_id(call: Call) -> str:
    return ":".join(
        [str(part).replace("%", "%25").replace(":", "%3A") for part in (call.verb, *call.arguments)]
    )


def read_custom_id(text: str) -> tuple[str, list[str]]:
    verb, *arguments = map(unquote, text.partition(_SHOWING)[0].split(":"))
    return verb, arguments


def call_in(interaction: discord.Interaction) -> tuple[str, list[str]]:
    """The verb, and its arguments followed by whatever was chosen or typed."""
    data: dict[str, Any] = dict(interaction.data or {})
    verb, arguments = read_custom_id(data["custom_id"])
    typed = [row["component"].get("value") or "" for row in data.get("components", ())]
    return verb, [*arguments, *data.get("values", ()), *typed]


def drawn(control: Button | Menu) -> Control | None:
    """None for a button whose call is too long to carry."""
    return dict(_menu(control).to_component_dict()) if isinstance(control, Menu) else _button(control)


def modal(form: Form, showing: int) -> discord.ui.Modal:
    """A phone fills a form with what it last held under the same id, so no id is used twice."""
    unique = f"{custom_id(form.call)}{_SHOWING}{showing:x}"
    built = discord.ui.Modal(title=unformatted(form.title, sizes.FORM_LABEL), custom_id=unique)
    for index, box in enumerate(form.boxes):
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=str(index),
            default=box.text or None,
            placeholder=unformatted(box.placeholder, sizes.CHOICE_TEXT) or None,
            style=discord.TextStyle.long if box.long else discord.TextStyle.short,
            required=False,
        )
        built.add_item(discord.ui.Label(text=unformatted(box.label, sizes.FORM_LABEL), component=field))
    built.stop()
    return built


def _button(button: Button) -> Control | None:
    for call in (button.call, button.shorter):
        if call and sizes.length(carried := custom_id(call)) <= sizes.CUSTOM_ID:
            return {
                "type": discord.ComponentType.button.value,
                "style": discord.ButtonStyle[button.style].value,
                "label": unformatted(button.label, sizes.BUTTON_LABEL),
                "custom_id": carried,
                "disabled": False,
            }
    return None


def _menu(menu: Menu) -> discord.ui.Select[discord.ui.View]:
    return discord.ui.Select(
        placeholder=unformatted(menu.placeholder, sizes.CHOICE_TEXT),
        custom_id=custom_id(menu.call),
        options=[
            discord.SelectOption(
                label=unformatted(label, sizes.CHOICE_TEXT),
                value=value,
                description=unformatted("".join(about), sizes.CHOICE_TEXT) or None,
            )
            for label, value, *about in menu.options
        ],
        max_values=menu.most,
    )
