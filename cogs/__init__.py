"""The Discord side. A command reads its options, hands them to `bot.play` and sends the reply."""
