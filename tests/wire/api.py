"""The stand-in's HTTP API, with Discord's limits: nonces, deadlines, DMs, threads and the global rate."""

import asyncio
import json
import math
import re
import time
from collections import Counter, deque
from dataclasses import dataclass
from datetime import datetime, timedelta

from aiohttp import web
from aiohttp.typedefs import Handler
from discord import ChannelType

from tests.wire import payloads
from tests.wire.faults import Fault, respond, too_many_requests
from tests.wire.gateway import Gateway
from tests.wire.world import BOT_ID, TOKEN, Dm, Guild, Interaction, Json, World

PREFIX = "/api/v10"
FIRST_RESPONSE = timedelta(seconds=3)
TOKEN_LIFE = timedelta(minutes=15)
REQUESTS_A_SECOND = 50
DMS_OPENED_A_MINUTE = 60
"""Discord does not publish its figure."""
_DEFERRALS = (5, 6)


class _RefusalError(Exception):
    def __init__(self, status: int, code: int, text: str) -> None:
        self.response = respond({"code": code, "message": text}, status)


@dataclass
class Injection:
    pattern: re.Pattern[str]
    fault: Fault
    times: float
    hits: int = 0


class Api:
    def __init__(self, world: World, gateway: Gateway) -> None:
        self.statuses: Counter[int] = Counter()
        self.nonce_memory = timedelta(minutes=3)
        self.busiest_second = 0
        """The most requests in one second, of those that count towards the global limit."""
        self.upload_seconds = 0.0
        """How long a request with a file takes to arrive."""
        self.dms_opened: list[datetime] = []
        self._world = world
        self._gateway = gateway
        self._injections: list[Injection] = []
        self._last_second: deque[float] = deque()
        self._nonces: dict[str, tuple[datetime, Json]] = {}

    def inject(self, pattern: str, fault: Fault, times: float = 1) -> Injection:
        """The next requests whose `METHOD /path` matches the pattern meet the fault."""
        self._injections.append(Injection(re.compile(pattern), fault, times))
        return self._injections[-1]

    def heal(self) -> None:
        self._injections.clear()

    def routes(self) -> list[web.RouteDef]:
        messages, webhook = "/channels/{channel}/messages", "/webhooks/{application}/{interaction}"
        commands = "/applications/{application}/commands"
        table: list[tuple[str, str, Handler]] = [
            ("POST", "/interactions/{interaction}/{token}/callback", self._first_response),
            ("POST", webhook, self._later_response),
            ("PATCH", webhook + "/messages/@original", self._later_response),
            ("POST", messages, self._send),
            ("GET", messages, self._history),
            ("PATCH", messages + "/{message}", self._edit),
            ("POST", messages + "/{message}/threads", self._open_thread),
            ("GET", "/guilds/{guild}/members/{member}", self._member),
            ("GET", "/channels/{channel}", self._channel),
            ("GET", "/users/@me", self._user),
            ("POST", "/users/@me/channels", self._open_dm),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", commands, self._sync_commands),
            ("GET", commands, self._commands),
            ("GET", "/applications/{application}/guilds/{guild}/commands/{id}/permissions", self._grants),
            ("GET", "/gateway/bot", self._gateway_address),
        ]
        return [web.route(method, PREFIX + path, self._guarded(handler)) for method, path, handler in table]

    def _guarded(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            async def serve() -> web.StreamResponse:
                try:
                    return await handler(request)
                except _RefusalError as refusal:
                    return refusal.response

            try:
                await request.read()
            except ConnectionError:
                return web.Response(status=400)
            if self.upload_seconds and request.content_type.startswith("multipart/"):
                await asyncio.sleep(self.upload_seconds)
            response: web.StreamResponse | None = self._turned_away(request)
            if response is None:
                fault = self._fault_for(f"{request.method} {request.path.removeprefix(PREFIX)}")
                response = await (fault(request, serve) if fault else serve())
            self.statuses[response.status] += 1
            return response

        return guarded

    def _turned_away(self, request: web.Request) -> web.Response | None:
        if "interaction" in request.match_info:
            return None
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return respond({"code": 0, "message": "401: Unauthorized"}, 401)
        now = time.monotonic()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        self.busiest_second = max(self.busiest_second, len(self._last_second) + 1)
        if len(self._last_second) >= REQUESTS_A_SECOND:
            return too_many_requests(self._last_second[0] + 1 - now, is_global=True)
        self._last_second.append(now)
        return None

    def _fault_for(self, line: str) -> Fault | None:
        for injection in self._injections:
            if injection.hits < injection.times and injection.pattern.search(line):
                injection.hits += 1
                return injection.fault
        return None

    async def _first_response(self, request: web.Request) -> web.Response:
        interaction = self._world.interactions[int(request.match_info["interaction"])]
        age = self._world.clock() - interaction.created_at
        if interaction.acknowledged_after is not None:
            raise _RefusalError(400, 40060, "Interaction has already been acknowledged.")
        if age > FIRST_RESPONSE:
            raise _RefusalError(404, 10062, "Unknown interaction")
        interaction.acknowledged_after = age.total_seconds()
        sent = await _body(request)
        resource = {"type": sent["type"]}
        if sent["type"] not in _DEFERRALS:
            resource["message"] = self._record_reply(interaction, sent["data"])
        return respond({"interaction": {"id": str(interaction.id)}, "resource": resource})

    async def _later_response(self, request: web.Request) -> web.Response:
        interaction = self._world.interactions[int(request.match_info["interaction"])]
        if interaction.acknowledged_after is None:
            raise _RefusalError(404, 10015, "Unknown Webhook")
        if self._world.clock() - interaction.created_at > TOKEN_LIFE:
            raise _RefusalError(401, 50027, "Invalid Webhook Token")
        return respond(self._record_reply(interaction, await _body(request)))

    def _record_reply(self, interaction: Interaction, sent: Json) -> Json:
        interaction.replies.append(payloads.message(self._world.new_id(), interaction.guild, sent))
        interaction.replied.set()
        return interaction.replies[-1]

    async def _send(self, request: web.Request) -> web.Response:
        place, sent, now = self._open_to_messages(request), await _body(request), self._world.clock()
        nonce = str(sent.get("nonce", ""))
        if len(nonce) > 25:
            raise _RefusalError(400, 50035, "Invalid Form Body")
        # Nonces are compared across all of the author's channels.
        seen = self._nonces.get(nonce) if sent.get("enforce_nonce") else None
        if seen and now - seen[0] < self.nonce_memory:
            return respond(seen[1])
        message_id = self._world.new_id()
        place.messages[message_id] = payloads.message(message_id, place, sent)
        self._nonces[nonce] = now, place.messages[message_id]
        return respond(place.messages[message_id])

    def _open_to_messages(self, request: web.Request) -> Guild | Dm:
        if dm := self._world.dms.get(int(request.match_info["channel"])):
            if dm.refusal:
                raise _RefusalError(403, dm.refusal, "Refused")
            return dm
        guild = self._guild(request)
        granted = guild.permissions
        if not (granted.send_messages_in_threads if guild.is_thread else granted.send_messages):
            raise _RefusalError(403, 50013, "Missing Permissions")
        if guild.locked and not granted.manage_threads:
            raise _RefusalError(403, 160005, "Thread is locked")
        guild.archived = False
        return guild

    async def _open_dm(self, request: web.Request) -> web.Response:
        member_id, now = int((await _body(request))["recipient_id"]), self._world.clock()
        if sum(now - opened < timedelta(minutes=1) for opened in self.dms_opened) >= DMS_OPENED_A_MINUTE:
            raise _RefusalError(400, 40003, "You are opening direct messages too fast")
        self.dms_opened.append(now)
        channel_id = self._world.dm_with(member_id).channel_id
        return respond({"id": str(channel_id), "type": 1, "recipients": [payloads.user(member_id)]})

    async def _channel(self, request: web.Request) -> web.Response:
        return respond(payloads.channel(self._guild(request)))

    async def _history(self, request: web.Request) -> web.Response:
        """The oldest messages after `after`, listed newest first."""
        guild, after = self._guild(request), int(request.query["after"])
        if guild.channel_type is ChannelType.voice and not guild.permissions.connect:
            raise _RefusalError(403, 50001, "Missing Access")
        limit = min(100, int(request.query["limit"])) if guild.permissions.read_message_history else 0
        page = sorted(message_id for message_id in guild.messages if message_id > after)[:limit]
        return respond([guild.messages[message_id] for message_id in reversed(page)])

    async def _edit(self, request: web.Request) -> web.Response:
        message, sent = self._message(request), await _body(request)
        if self._guild(request).archived:
            raise _RefusalError(400, 50083, "Thread is archived")
        message.update({key: sent[key] for key in ("content", "embeds", "components") if key in sent})
        return respond(message)

    async def _open_thread(self, request: web.Request) -> web.Response:
        guild, message_id = self._guild(request), int(self._message(request)["id"])
        if not guild.permissions.create_public_threads:
            raise _RefusalError(403, 50013, "Missing Permissions")
        if message_id in guild.threads:
            raise _RefusalError(400, 160004, "A thread has already been created for this message")
        guild.threads.add(message_id)
        return respond({"id": str(message_id)})

    async def _member(self, request: web.Request) -> web.Response:
        return respond(payloads.member(int(request.match_info["member"])))

    async def _user(self, request: web.Request) -> web.Response:
        return respond(payloads.user(BOT_ID))

    async def _application(self, request: web.Request) -> web.Response:
        return respond(payloads.application(self._world.members_can_install))

    async def _sync_commands(self, request: web.Request) -> web.Response:
        ids = {"application_id": str(BOT_ID), "description": ""}
        sent = await request.json()
        self._world.commands = [ids | {"id": str(n)} | command for n, command in enumerate(sent, 1)]
        return respond([])

    async def _commands(self, request: web.Request) -> web.Response:
        return respond(self._world.commands)

    async def _grants(self, request: web.Request) -> web.Response:
        raise _RefusalError(404, 10066, "Unknown application command permissions")

    async def _gateway_address(self, request: web.Request) -> web.Response:
        limit = {
            "total": 1000,
            "remaining": 1000 - self._gateway.logins,
            "reset_after": 0,
            "max_concurrency": 1,
        }
        shards = max(1, math.ceil(len(self._world.guilds) / 2000))
        return respond({"url": self._gateway.url, "shards": shards, "session_start_limit": limit})

    def _guild(self, request: web.Request) -> Guild:
        guild = self._world.by_channel.get(int(request.match_info["channel"]))
        if guild is None or not guild.has_channel:
            raise _RefusalError(404, 10003, "Unknown Channel")
        is_private = guild.channel_type is ChannelType.private_thread and not guild.permissions.manage_threads
        if is_private or not guild.has_bot or not guild.permissions.view_channel:
            raise _RefusalError(403, 50001, "Missing Access")
        return guild

    def _message(self, request: web.Request) -> Json:
        message = self._guild(request).messages.get(int(request.match_info["message"]))
        if message is None:
            raise _RefusalError(404, 10008, "Unknown Message")
        return message


async def _body(request: web.Request) -> Json:
    """With files, the JSON is the first part. Slicing it out keeps the stand-in's share of the CPU small."""
    raw = await request.read()
    if raw.startswith(b"--"):
        raw = raw.partition(b"\r\n\r\n")[2].partition(b"\r\n--")[0]
    body: Json = json.loads(raw)
    return body
