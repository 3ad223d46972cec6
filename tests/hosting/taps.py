"""Tapping in the demo without a browser, for its tests and the screenshots."""

import discord


def _controls(message):
    return [each for row in message.components for each in row.children if not each.disabled]


def _choices(message):
    """Each label that can be tapped, with its control and, in a menu, its value."""
    for control in _controls(message):
        if isinstance(control, discord.SelectMenu):
            yield from ((option.label, control, option.value) for option in control.options)
        else:
            yield control.label, control, None


async def _use(demo, seat, message, control, value):
    if value is None:
        return await demo.seats[seat].click(message, custom_id=control.custom_id)
    return await demo.seats[seat].select(message, [value], custom_id=control.custom_id)


async def tap(demo, seat, label):
    """The newest button or menu entry that is called `label`, or failing that begins with it."""
    for message in reversed(demo.channel.history(viewer=demo.seats[seat])):
        for shown, control, value in sorted(_choices(message), key=lambda choice: choice[0] != label):
            if shown.startswith(label):
                return await _use(demo, seat, message, control, value)
    raise LookupError(f"Nothing to tap is called {label}.")


async def tap_the_obvious(demo, seat):
    """On the newest card that has anything: end a won fight, or choose, answer, attack or pass."""
    for message in reversed(demo.channel.history(viewer=demo.seats[seat])):
        if choices := [each for each in _choices(message) if each[0] != "Undo"]:
            label, control, value = min(choices, key=lambda choice: _rank(*choice))
            await _use(demo, seat, message, control, value)
            return label
    raise LookupError("There is nothing to tap.")


def _rank(label, control, value):
    if label == "End fight":
        return 0
    if value is not None:
        return 1
    if label == "Take it":
        return 2
    if control.style is discord.ButtonStyle.primary:
        return 3
    return 4 if label == "End turn" else 5
