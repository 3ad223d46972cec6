"""Runs a discord.py program against the stand-in: `python launch.py URL module:function [arguments]`.

It imports nothing of the project's, so it can also launch an installed copy or another bot.
"""

import pkgutil
import sys

import discord.gateway
import discord.http
import yarl


def stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host != "127.0.0.1":
        raise RuntimeError(f"A test tried to reach {host}")


if __name__ == "__main__":
    url, entry_point = sys.argv[1:3]
    del sys.argv[1:3]
    sys.addaudithook(stay_on_loopback)
    discord.http.Route.BASE = f"{url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{url}/gateway").with_scheme("ws")
    sys.exit(pkgutil.resolve_name(entry_point)())
