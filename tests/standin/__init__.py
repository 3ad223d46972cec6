"""Discord's login, gateway and HTTP on loopback, and the real bot process run against them.

async with StandIn() as discord, BotProcess(discord, folder) as bot:
    await discord.connected()
    answer = await discord.send(discord.slash("roll", dice="2d6"))
"""

from tests.standin.payloads import TOKEN, Seat
from tests.standin.process import BotProcess
from tests.standin.server import Answer, StandIn

__all__ = ["TOKEN", "Answer", "BotProcess", "Seat", "StandIn"]
