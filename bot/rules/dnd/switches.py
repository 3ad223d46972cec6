"""The rulings that a server can change."""

from bot.rules.switches import Switch

REROLL_INITIATIVE = Switch("reroll-initiative", False, "Initiative is rolled each round, not once a fight.")

SWITCHES = (REROLL_INITIATIVE,)
