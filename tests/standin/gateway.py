"""The stand-in's websocket: identify, heartbeats, dispatch and resume."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    sequence: int = 0
    recent: deque = field(default_factory=lambda: deque(maxlen=100))

    async def dispatch(self, event, data):
        """While the socket is down, the event waits for a resume."""
        self.sequence += 1
        text = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, text))
        with suppress(ConnectionError):
            await self.socket.send_str(text)


class Gateway:
    def __init__(self, shards, servers):
        self.shards = shards
        self.servers = servers
        self.sessions = {}
        self.identified = []
        self.resumes = 0

    def shard_of(self, server):
        return (server >> 22) % self.shards

    def is_connected(self):
        return sum(not session.socket.closed for session in self.sessions.values()) == self.shards

    async def close(self, code=4000):
        """The default code lets the bot resume."""
        for session in list(self.sessions.values()):
            await session.socket.close(code=code)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                sent = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if sent["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif sent["op"] == IDENTIFY:
                    await self._identify(socket, sent["d"], f"ws://{request.host}/gateway")
                elif sent["op"] == RESUME:
                    await self._resume(socket, sent["d"])
        return socket

    async def _identify(self, socket, sent, url):
        self.identified.append(sent)
        shard = sent.get("shard", [0, 1])
        servers = [server for server in self.servers if self.shard_of(server) == shard[0]]
        session = Session(socket)
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "session_id": str(shard[0]),
            "resume_gateway_url": url,
            "shard": shard,
        }
        await session.dispatch("READY", ready)
        for server in servers:
            await session.dispatch("GUILD_CREATE", payloads.server(server))
        self.sessions[shard[0]] = session

    async def _resume(self, socket, sent):
        self.resumes += 1
        session = self.sessions[int(sent["session_id"])]
        session.socket = socket
        for sequence, text in list(session.recent):
            if sequence > sent["seq"]:
                await socket.send_str(text)
        await session.dispatch("RESUMED", {})
