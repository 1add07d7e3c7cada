"""Corrections to the simulator's page."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_CHATTING = ("click", "select", "modal_submit", "run_command", "send_message")
"""The page's actions that reach the bot."""

# Lines of the page's scripts, and what to put before each.
# Pictures load and old messages drop off the top, so only the visitor's own input ends the following.
_FOLLOWING = {
    "  observer.observe(ui.messageList);": (
        '  for (const input of ["wheel", "touchmove", "pointerdown", "keydown"])\n'
        "    document.addEventListener(input, () => { state.following = false; }, { passive: true });\n"
    ),
    "    if ((snapshot.history?.hasAfter || hasNewTail)": (
        "    if (hasNewTail || !previousIds.length) state.following = true;\n"
        '    if (state.following) state.scrollIntent = { policy: "bottom" };\n'
    ),
    "    const intent = state.scrollIntent;": (
        '    if (state.following) state.scrollIntent = { policy: "bottom" };\n'
    ),
}
_WAITING_ITS_TURN = {
    '    if (pending || (uncertain && kind !== "close")) {': (
        '    if (["click", "select"].includes(kind) && !uncertain && admissionBlocked()) {\n'
        "      setTimeout(() => dispatch(kind, extra, metadata), 50); return;\n"
        "    }\n"
    ),
}
_INSERTIONS = {"timeline.js": _FOLLOWING, "actions.js": _WAITING_ITS_TURN}


@contextmanager
def corrected_scripts() -> Iterator[None]:
    """Left alone, the page stops scrolling once a reply has had a picture, and ignores clicks while busy."""
    serve = PreviewServer._static

    async def serve_corrected(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        for line, insertion in _INSERTIONS.get(request.path.rpartition("/")[2], {}).items():
            response.text = response.text.replace(line, insertion + line)
        return response

    with patch.object(PreviewServer, "_static", serve_corrected):
        yield


@contextmanager
def taking_turns(turn: asyncio.Lock) -> Iterator[None]:
    """The visitor's actions wait for `turn`. One that overlaps a move of the clock freezes the page."""
    act = Preview._action

    async def act_in_turn(preview: Preview, context_id: str | None, body: Mapping[str, Any]) -> Any:
        async with turn:
            if isinstance(body, Mapping) and body.get("kind") in _CHATTING:
                page = preview._get_page(context_id)
                # The page holds fifty messages. Once that window is pinned, it never reaches the reply.
                page.window_end_id = None
                # The simulator would refuse a click made just before our clock refreshed the page.
                body = {**body, "published_revision": page.revision}
            return await act(preview, context_id, body)

    with patch.object(Preview, "_action", act_in_turn):
        yield
