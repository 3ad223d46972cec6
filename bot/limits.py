"""How much of anything the bot accepts. Within these, every reply fits Discord's own limits."""

ROLL_TEXT = 300
POOL = 100
DICE_DRAWN = 1_000
NAME = 60
COMMENT = 300
TRAITS_TEXT = 4_000
NUMBER = 1_000_000
COMBATANTS = 100
TARGETS = 10
SHEETS_PER_PLAYER = 100
SHEETS_PER_SERVER = 5_000
TRAITS = 300
SPECIALTIES = 50
ENTRIES = 100
GEAR = 50
MACROS = 25
EFFECTS = 10
UPLOAD_BYTES = 1 << 20
EXPORT_BYTES = 10 << 20
EXPORT_UNPACKED_BYTES = 50 << 20
"""Of a sheet or a server alike, going out or coming in."""
