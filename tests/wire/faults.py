"""Ways for a request to go wrong. A fault gets the request, and a function that would serve it."""

import asyncio
import json
from collections.abc import Awaitable, Callable

from aiohttp import web

Serve = Callable[[], Awaitable[web.StreamResponse]]
Fault = Callable[[web.Request, Serve], Awaitable[web.StreamResponse]]


def respond(body: object, status: int = 200) -> web.Response:
    # discord.py wants exactly this content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def too_many_requests(seconds: float, is_global: bool) -> web.Response:
    return respond(
        {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}, 429
    )


def failing(status: int, code: int = 0, *, after_serving: bool = False) -> Fault:
    async def fault(request: web.Request, serve: Serve) -> web.StreamResponse:
        if after_serving:
            await serve()
        return respond({"message": "Injected fault", "code": code}, status)

    return fault


def rate_limited(seconds: float, *, is_global: bool = False) -> Fault:
    async def fault(request: web.Request, serve: Serve) -> web.StreamResponse:
        return too_many_requests(seconds, is_global)

    return fault


def held_until(release: asyncio.Event, *, after_serving: bool = False) -> Fault:
    async def fault(request: web.Request, serve: Serve) -> web.StreamResponse:
        response = await serve() if after_serving else None
        await release.wait()
        return await serve() if response is None else response

    return fault


async def served_then_cut_off(request: web.Request, serve: Serve) -> web.StreamResponse:
    response = await serve()
    if request.transport:
        request.transport.abort()
    return response
