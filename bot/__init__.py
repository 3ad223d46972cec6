"""Ten Again below Discord: dice, rules, storage, play and start-up."""
