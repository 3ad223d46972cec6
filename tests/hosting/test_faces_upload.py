"""The dice's faces go up beside the running bot, which never waits for them."""

from tests.standin import BotProcess


async def test_after_a_refusal_dice_are_digits_until_the_next_start(discord, tmp_path):
    async def rolled():
        return (await discord.send(discord.slash("wod roll", pool="1"))).text

    del discord.emojis[0]
    discord.fail("add_emoji", 403)
    async with BotProcess(discord, tmp_path) as bot:
        await bot.printed("Dice show as digits")
        await discord.connected()
        assert "🎲 [" in await rolled()
    assert discord.calls["add_emoji"] == 1
    async with BotProcess(discord, tmp_path) as bot:
        await discord.until(lambda: len(discord.emojis) == 30)
        await discord.connected()
        assert "<:d10" in await rolled()
    assert discord.emojis[-1]["image"].startswith("data:image/png")
    assert "Traceback" not in bot.output
