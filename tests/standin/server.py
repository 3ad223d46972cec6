"""The stand-in's HTTP side, and what a test or a benchmark drives it with."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass

from aiohttp import web

from cogs.ui import faces
from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.payloads import Seat

PATIENCE = 60
COMMAND, CLICK, AUTOCOMPLETE = 2, 3, 4
THINKING, DEFERRED_UPDATE = 5, 6
EPHEMERAL = 64
ANY_SEAT = Seat()


@dataclass
class Answer:
    """What the user saw in the end. `seconds` runs to the first response, which may have been a defer."""

    seat: Seat
    sent_at: float
    done: asyncio.Event
    seconds: float | None = None
    deferred: bool = False
    private: bool = False
    body: dict | None = None
    message: dict | None = None

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)


def snowflakes():
    """Rising ids that hold the time at which they were made, as Discord's do."""
    last = 0
    while True:
        last = max(last + 1, (int(time.time() * 1000) - 1_420_070_400_000) << 22)
        yield last


def reply(data, status=200, **headers):
    """discord.py parses JSON only if the content type has no charset."""
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, content_type="application/json", headers=headers)


async def body_of(request):
    """The text of an attached file comes under `file`."""
    if not request.content_type.startswith("multipart"):
        return await request.json()
    form = await request.post()
    with form["files[0]"].file as file:
        return json.loads(form["payload_json"]) | {"file": file.read().decode(errors="replace")}


class StandIn:
    def __init__(self, *, shards=1, servers=(ANY_SEAT.server,)):
        self.gateway = Gateway(shards, servers)
        self.commands = []
        self.emojis = [
            {"id": str(10**18 + n), "name": faces.name_of(die)} for n, die in enumerate(faces.FACES)
        ]
        """As after a first start, so that nothing is drawn or uploaded unless a test takes some away."""
        self.messages = {}
        """What the bot posted through channels, such as trackers, by id and as last edited."""
        self.follow_ups = {}
        """The last message in each channel that followed an answer, such as the next turn's."""
        self.calls = Counter()
        """Requests by the name of their handler below, failed ones included."""
        self._answers = {}
        self._faults = []
        self._ids = snowflakes()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._checks], client_max_size=11 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, handler in [
            ("GET", "users/@me", self.login),
            ("GET", "oauth2/applications/@me", self.application),
            ("GET", "gateway/bot", self.shards),
            ("GET", "applications/{application}/commands", self.list_commands),
            ("PUT", "applications/{application}/commands", self.sync),
            ("GET", "applications/{application}/emojis", self.list_emojis),
            ("POST", "applications/{application}/emojis", self.add_emoji),
            ("POST", "interactions/{id}/{token}/callback", self.callback),
            ("POST", "webhooks/{application}/{token}", self.follow_up),
            ("*", "webhooks/{application}/{token}/messages/{message}", self.follow_up),
            ("POST", "channels/{channel}/messages", self.post),
            ("PATCH", "channels/{channel}/messages/{message}", self.edit),
            ("*", "channels/{channel}/messages/pins/{message}", self.pin),
        ]:
            app.router.add_route(method, f"/api/{path}", handler)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.gateway.close()
        await self._runner.cleanup()

    # Driving it

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def connected(self):
        await self.until(self.gateway.is_connected)

    def fail(self, handler, status=None, *, delay=0.0):
        """The next request to the named handler is held for `delay`, then fails if a status is given."""
        self._faults.append((handler, status, delay))

    def slash(self, path, seat=ANY_SEAT, /, **options):
        return payloads.interaction(next(self._ids), COMMAND, seat, payloads.command(path, options))

    def autocomplete(self, path, focused, seat=ANY_SEAT, /, **options):
        data = payloads.command(path, options, focused)
        return payloads.interaction(next(self._ids), AUTOCOMPLETE, seat, data)

    def click(self, message, label, seat=ANY_SEAT):
        buttons = [button for row in message["components"] for button in row["components"]]
        button = next(button for button in buttons if button.get("label", "").startswith(label))
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        return {**payloads.interaction(next(self._ids), CLICK, seat, data), "message": message}

    async def deliver(self, interaction):
        """Sends what `slash`, `autocomplete` or `click` built. The answer is filled in as it comes."""
        server = int(interaction["guild_id"])
        seat = Seat(int(interaction["member"]["user"]["id"]), server, int(interaction["channel_id"]))
        fresh = Answer(seat, time.perf_counter(), asyncio.Event())
        answer = self._answers.setdefault(interaction["token"], fresh)
        await self.gateway.sessions[self.gateway.shard_of(server)].dispatch("INTERACTION_CREATE", interaction)
        return answer

    async def send(self, interaction):
        """Delivers it and waits for the whole answer."""
        answer = await self.deliver(interaction)
        async with asyncio.timeout(PATIENCE):
            await answer.done.wait()
        return answer

    # Discord's side

    @web.middleware
    async def _checks(self, request, handler):
        name = getattr(request.match_info.handler, "__name__", "unknown")
        self.calls[name] += 1
        needs_token = not re.match("/gateway|/api/(interactions|webhooks)/", request.path)
        if needs_token and request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if fault := next((fault for fault in self._faults if fault[0] == name), None):
            self._faults.remove(fault)
            _, status, delay = fault
            await asyncio.sleep(delay)
            if status:
                return reply({"message": "Injected", "code": 0, "retry_after": 0.1}, status, Via="1.1 google")
        try:
            return await handler(request)
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed halfway through its request.

    async def login(self, _):
        return reply(payloads.user(payloads.APPLICATION))

    async def application(self, _):
        return reply(payloads.application())

    async def shards(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = f"ws://{request.host}/gateway"
        return reply({"url": url, "shards": self.gateway.shards, "session_start_limit": limit})

    async def list_commands(self, _):
        return reply(self.commands)

    async def sync(self, request):
        added = {"id": "1", "application_id": str(payloads.APPLICATION), "version": "1"}
        self.commands = [command | added for command in reversed(payloads.as_stored(await request.json()))]
        return reply(self.commands)

    async def list_emojis(self, _):
        return reply({"items": self.emojis})

    async def add_emoji(self, request):
        self.emojis.append({"id": str(next(self._ids))} | await request.json())
        return reply(self.emojis[-1], 201)

    async def callback(self, request):
        sent = await body_of(request)
        answer = self._answers[request.match_info["token"]]
        if answer.seconds is not None:
            return reply({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        answer.seconds = time.perf_counter() - answer.sent_at
        body = (sent.get("data") or {}) | ({"file": sent["file"]} if "file" in sent else {})
        answer.private = bool(body.get("flags", 0) & EPHEMERAL)
        answer.deferred = sent["type"] in (THINKING, DEFERRED_UPDATE)
        result = {"interaction": {"id": request.match_info["id"], "type": COMMAND}}
        if not answer.deferred:
            message = self._show(answer, body)
            if "choices" not in body:
                result["interaction"]["response_message_id"] = message["id"]
                result["resource"] = {"type": sent["type"], "message": message}
        return reply(result)

    async def follow_up(self, request):
        answer = self._answers[request.match_info["token"]]
        if answer.seconds is None:
            return reply({"message": "Unknown Webhook", "code": 10015}, 404)
        if request.method == "DELETE":
            answer.deferred = False
            return web.Response(status=204)
        if request.method == "GET":
            return reply(answer.message)
        body = await body_of(request)
        if answer.done.is_set():
            message = payloads.message(next(self._ids), answer.seat.channel, body)
            if request.method == "POST":
                self.follow_ups[answer.seat.channel] = message
            return reply(message)
        if not answer.deferred:  # A placeholder that still stands has already fixed who sees the answer.
            answer.private = bool(body.get("flags", 0) & EPHEMERAL)
        return reply(self._show(answer, body))

    def _show(self, answer, body):
        answer.body = body
        answer.message = payloads.message(next(self._ids), answer.seat.channel, body)
        answer.done.set()
        return answer.message

    async def post(self, request):
        message = payloads.message(next(self._ids), request.match_info["channel"], await body_of(request))
        self.messages[message["id"]] = message
        return reply(message)

    async def edit(self, request):
        message_id = request.match_info["message"]
        body = self.messages.get(message_id, {}) | await body_of(request)
        self.messages[message_id] = payloads.message(message_id, request.match_info["channel"], body)
        return reply(self.messages[message_id])

    async def pin(self, _):
        return web.Response(status=204)
