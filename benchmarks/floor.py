"""The floor: a bare discord.py bot that answers every command with one fixed embed."""

import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


@tree.command()
async def fixed(interaction: discord.Interaction, text: str) -> None:
    await interaction.response.send_message(embed=discord.Embed(title="3 successes", description="[8 7 7 2]"))


@fixed.autocomplete("text")
async def one_choice(_: discord.Interaction, __: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name="Selena", value="Selena")]


def main() -> None:
    client.run(os.environ["DISCORD_TOKEN"])
