"""Holding the names that one table takes from another, homebrew included, to what exists."""

from collections.abc import Collection, Mapping

from bot.rules.names import Catalog, Named, unknown

_NAMING_FIELDS = (
    ("rotes", "spheres", "sphere"),
    ("effects", "needs", "sphere"),
    ("effects", "needs_for_another", "sphere"),
    ("manoeuvres", "attribute", "attribute"),
    ("manoeuvres", "weapon", "weapon"),
    ("kinds", "adds", "group"),
    ("kinds", "lineages", "detail"),
    ("kinds", "free", "trait"),
    ("kinds", "sums", "trait"),
    ("kinds", "xp", "trait"),
    ("kinds", "per_dot", "trait"),
    ("lineages", "detail", "detail"),
    ("lineages", "free", "trait"),
    ("lineages", "xp", "trait or group"),
    ("pools", "kinds", "kind"),
    ("powers", "kinds", "kind"),
    ("powers", "costs", "pool"),
    ("powers", "roll", "trait"),
    ("creatures", "powers", "power"),
)
"""A table, one of its fields, and what that field must name."""


def check_references(tables: Mapping[str, Catalog[Named]], known: Mapping[str, Collection[str]]) -> None:
    for table, field, what in _NAMING_FIELDS:
        for entry in tables[table]:
            given = getattr(entry, field) or ()
            for name in sorted(({given} if isinstance(given, str) else {*given}) - {*known[what]}):
                raise ValueError(f"In {table}, {entry.name}: {field}: {unknown(name, what, known[what])}")
