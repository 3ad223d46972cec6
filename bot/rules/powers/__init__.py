"""Powers as data: spells, manoeuvres, injuries and conditions. `bot.rules.working` carries them out."""
