"""The stand-in's gateway: sessions, shards, and the replay of missed events on a resume."""

import asyncio
import json
import secrets
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.wire import payloads
from tests.wire.world import BOT_ID, TOKEN, Guild, Json, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED, SHARDING_REQUIRED = 4004, 4011
SERVERS_A_SHARD = 2500


@dataclass
class Session:
    shard_id: int
    shard_count: int
    socket: web.WebSocketResponse
    request: web.Request
    sequence: int = 0
    recent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=1000))

    def holds(self, guild: Guild) -> bool:
        return (guild.id >> 22) % self.shard_count == self.shard_id

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "s": self.sequence, "t": event, "d": data})
        self.recent.append((self.sequence, frame))
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, world: World) -> None:
        self.url = ""
        self.logins = 0
        self.resumes = 0
        self.is_open = asyncio.Event()
        """Clear it, and new connections hang."""
        self.is_open.set()
        self.callers_waiting = 0
        self.sessions: dict[str, Session] = {}
        self._world = world

    async def dispatch(self, guild: Guild, event: str, data: Json) -> None:
        """Every session on the server's shard gets it, as in a rolling deploy."""
        for session in list(self.sessions.values()):
            if session.holds(guild):
                await session.dispatch(event, data)

    def cut(self, *, resumable: bool = True) -> None:
        """Breaks every connection, with no closing handshake."""
        for session in self.sessions.values():
            if session.request.transport:
                session.request.transport.abort()
        if not resumable:
            self.sessions.clear()

    async def close(self, code: int) -> None:
        for session in list(self.sessions.values()):
            await session.socket.close(code=code)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        self.callers_waiting += 1
        await self.is_open.wait()
        self.callers_waiting -= 1
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                sent = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if sent["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif sent["op"] == IDENTIFY:
                    await self._identify(sent["d"], socket, request)
                elif sent["op"] == RESUME:
                    await self._resume(sent["d"], socket, request)
        return socket

    async def _identify(self, sent: Json, socket: web.WebSocketResponse, request: web.Request) -> None:
        shard_id, shard_count = sent.get("shard", (0, 1))
        session = Session(shard_id, shard_count, socket, request)
        guilds = [guild for guild in self._world.guilds if guild.has_bot and session.holds(guild)]
        if sent["token"] != TOKEN or len(guilds) > SERVERS_A_SHARD:
            await socket.close(code=SHARDING_REQUIRED if sent["token"] == TOKEN else AUTHENTICATION_FAILED)
            return
        self.logins += 1
        session_id = secrets.token_hex(8)
        ready = {
            "user": payloads.user(BOT_ID),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session_id,
            "resume_gateway_url": self.url,
            "shard": [shard_id, shard_count],
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", payloads.full_guild(guild))
        self.sessions = {key: old for key, old in self.sessions.items() if not old.socket.closed}
        self.sessions[session_id] = session

    async def _resume(self, sent: Json, socket: web.WebSocketResponse, request: web.Request) -> None:
        session = self.sessions.get(sent["session_id"])
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        session.socket, session.request = socket, request
        for sequence, frame in list(session.recent):
            if sequence > sent["seq"]:
                await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
