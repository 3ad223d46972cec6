"""The rulings that a server can change."""

from bot.rules.switches import Switch

DIFFICULTIES = range(2, 11)

DIFFICULTY = Switch("difficulty", 7, "The difficulty of every roll but magic.", DIFFICULTIES)
ONES_CANCEL = Switch("ones-cancel", False, "Each 1 cancels a success.")
DAMAGE_TENS = Switch("damage-tens", True, "Damage dice roll their 10s again.")
PARADOX = Switch("paradox", True, "Casting marks Paradox on the sheet.")
REROLL_INITIATIVE = Switch("reroll-initiative", True, "Initiative is rolled anew each round.")
DECLARE = Switch("declare", False, "Each round opens with declarations, slowest first.")
SPECIALTY_FROM = Switch("specialty-from", 5, "The rating that brings a free specialty.", range(4, 6))
MAGIC_LEVELS = Switch("magic-levels", False, "A spell's damage is levels, less soak, instead of dice.")
AMMUNITION = Switch("ammunition", False, "Guns run out, and must be reloaded.")

SWITCHES = (
    DIFFICULTY,
    ONES_CANCEL,
    DAMAGE_TENS,
    PARADOX,
    REROLL_INITIATIVE,
    DECLARE,
    SPECIALTY_FROM,
    MAGIC_LEVELS,
    AMMUNITION,
)
