"""An actor exported from Foundry's World of Darkness system, as the lines of a text sheet.

Its versions nest the same ratings differently, and the latest keeps most of them as items. So a rating is
known by its fields, wherever it stands.
"""

import json
from collections.abc import Iterator
from typing import Any

from bot.errors import RefusalError
from bot.play.transfer import cells, documents
from bot.reading.labels import LABELS, Role, usual_role
from bot.text import quoted

Table = dict[str, Any]

_SYSTEM = "worldofdarkness"
_DEEPEST = 4
_NOT_RATINGS = ("conditions", "experience", "gear", "health", "initiative", "movement", "settings", "soak")
_POOLS = ("quintessence", "paradox")
"""What these hold now is their rating. Of the others, such as Willpower, it is the permanent part."""
_GEAR = ("Melee Weapon", "Ranged Weapon", "Armor")
_RATED_ITEMS = ("Ability", "Advantage", "Sphere", "Trait")
_RATED_FEATURES = ("background", "discipline")
_ENTRIES = ("merit", "flaw")


def read_rows(text: str) -> list[list[str]] | None:
    """None for any other JSON."""
    try:
        actor = {} if documents.too_many_values(text) else _table(json.loads(text))
    except (ValueError, RecursionError):
        return None
    system = _table(actor.get("system") or actor.get("data"))
    if "format" in actor or not (system and isinstance(actor.get("type"), str)):
        return None
    source = _table(actor.get("_stats")).get("systemId") or _at(actor, "flags", "exportSource").get("system")
    if source not in (None, _SYSTEM):
        raise RefusalError(
            f"That is from Foundry's {quoted(str(source))} system, and I read only its World of Darkness "
            "actors. Use /sheet import with no file, and type the traits into its form."
        )
    kind = _at(system, "settings").get("splat") if actor["type"] == "PC" else actor["type"]
    items = actor.get("items")
    lines = [
        f"Name: {actor.get('name') or ''}",
        f"Game: {LABELS.foundry_game}",
        *([f"Kind: {kind}"] if kind else []),
        *_fields(system, "", _DEEPEST),
        *(line for item in (items if isinstance(items, list) else ()) for line in _item(_table(item))),
    ]
    return cells.tidy_rows([line] for line in lines)


def _table(value: object) -> Table:
    return value if isinstance(value, dict) else {}


def _at(table: Table, *path: str) -> Table:
    for key in path:
        table = _table(table.get(key))
    return table


def _fields(table: Table, within: str, depth: int) -> Iterator[str]:
    for key, value in table.items():
        if key in _NOT_RATINGS or not (depth and value):
            continue
        if not isinstance(value, dict):
            if key == "affinity" or usual_role(key) in (Role.IDENTITY, Role.LIST):
                yield f"{key.capitalize()}: {_untranslated(value)}"
        elif value.keys() & {"value", "permanent", "temporary"}:
            name = _untranslated(value.get("label") or key)
            yield from _rating(name, value, even_at_zero=within == "attributes")
        else:
            yield from _fields(value, key, depth - 1)


def _untranslated(text: object) -> str:
    """Foundry keeps the keys of its translations: `wod.bio.vampire.brujah`."""
    return str(text).rpartition(".")[2].capitalize() if str(text).startswith("wod.") else str(text)


def _rating(name: str, fields: Table, *, even_at_zero: bool = False) -> Iterator[str]:
    if False in (fields.get("isvisible"), fields.get("visible"), _at(fields, "settings").get("isvisible")):
        return
    rating = fields.get("permanent") or fields.get("value") or _level(fields)
    if name.lower() in _POOLS and isinstance(rating, int) and isinstance(fields.get("temporary"), int):
        rating += fields["temporary"]
    if rating or (even_at_zero and fields.get("value") == 0):
        specialty = fields.get("speciality")
        yield f"{name}: {_untranslated(rating)}" + (f" ({specialty})" if specialty else "")


def _level(fields: Table) -> object:
    return 0 if fields.get("level") in (None, "", "0") else fields["level"]


def _item(item: Table) -> Iterator[str]:
    name, fields = str(item.get("name")), _table(item.get("system") or item.get("data"))
    kind = _untranslated(fields.get("type")).lower()
    if item.get("type") in _GEAR:
        yield f"Gear: {name}"
    elif kind in _ENTRIES:
        points = _level(fields) or fields.get("value")
        yield f"{kind.capitalize()}s: {name}" + (f" ({points})" if points else "")
    elif item.get("type") in _RATED_ITEMS or kind in _RATED_FEATURES:
        yield from _rating(_untranslated(name), fields)
    else:
        yield f"Note: {name}"
