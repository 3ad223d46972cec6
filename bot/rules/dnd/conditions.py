"""The tags of conditions that the rules act on."""

from enum import StrEnum


class Tag(StrEnum):
    SURPRISED = "surprised"
    HELPLESS = "helpless"
    INCAPACITATED = "incapacitated"
    SILENCED = "silenced"
    ROOTED = "rooted"
    GRAPPLED = "grappled"
    PINNED = "pinned"
    PRONE = "prone"
    CONCEALED = "concealed"
    AIMING = "aiming"
    UNLOADED = "unloaded"
    OUT_OF_RANGE = "out of range"
    MAGIC = "magic"
    PIERCING = "piercing"
