"""Buttons, menus and forms. Each carries its whole meaning in its id, so none is lost in a restart.

Views are stopped before they are sent. discord.py then keeps nothing in memory, and every use arrives
at `Responder.control_used`.
"""

from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

import discord

from bot.play.replies import Button, Call, Form, Menu
from cogs.ui.embeds import unformatted

_BUTTON_LABEL, _OPTION_LABEL, _FORM_LABEL = 80, 100, 45


def custom_id(call: Call) -> str:
    return ":".join(
        str(part).replace("%", "%25").replace(":", "%3A") for part in (call.verb, *call.arguments)
    )


def call_in(interaction: discord.Interaction) -> tuple[str, list[str]]:
    """The verb, and its arguments followed by whatever was chosen or typed."""
    data: dict[str, Any] = dict(interaction.data or {})
    verb, *arguments = map(unquote, data["custom_id"].split(":"))
    typed = [row["component"].get("value") or "" for row in data.get("components", ())]
    return verb, [*arguments, *data.get("values", ()), *typed]


def view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    built = discord.ui.View(timeout=None)
    for control in controls:
        built.add_item(_button(control) if isinstance(control, Button) else _menu(control))
    built.stop()
    return built


def view_without(message: discord.Message, spent: Call) -> discord.ui.View:
    remaining = discord.ui.View.from_message(message, timeout=None)
    for item in list(remaining.children):
        if getattr(item, "custom_id", "").startswith(custom_id(spent)):
            remaining.remove_item(item)
    remaining.stop()
    return remaining


def modal(form: Form) -> discord.ui.Modal:
    built = discord.ui.Modal(title=unformatted(form.title, _FORM_LABEL), custom_id=custom_id(form.call))
    for index, box in enumerate(form.boxes):
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=str(index),
            default=box.text or None,
            placeholder=unformatted(box.placeholder, _OPTION_LABEL) or None,
            style=discord.TextStyle.long if box.long else discord.TextStyle.short,
            required=False,
        )
        built.add_item(discord.ui.Label(text=unformatted(box.label, _FORM_LABEL), component=field))
    built.stop()
    return built


def _button(button: Button) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        label=unformatted(button.label, _BUTTON_LABEL),
        custom_id=custom_id(button.call),
        style=discord.ButtonStyle[button.style],
    )


def _menu(menu: Menu) -> discord.ui.Select[discord.ui.View]:
    return discord.ui.Select(
        placeholder=unformatted(menu.placeholder, _OPTION_LABEL),
        custom_id=custom_id(menu.call),
        options=[
            discord.SelectOption(label=unformatted(label, _OPTION_LABEL), value=value)
            for label, value in menu.options
        ],
        max_values=menu.most,
    )
