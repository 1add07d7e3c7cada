"""Corrections to the simulator's page."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from simcord.preview._server import PreviewServer

# Each line of the page's script, and what to put before it.
_INSERTIONS = {
    "    if ((snapshot.history?.hasAfter || hasNewTail)": (
        '    if (hasNewTail || !previousIds.length) state.scrollIntent = { policy: "bottom" };\n'
    ),
    # A picture that loads just after our own scroll must not pass for the visitor scrolling up.
    "      ui.timeline.scrollTop = ui.timeline.scrollHeight - ui.timeline.clientHeight;": (
        "      state.bottomTop = ui.timeline.scrollHeight - ui.timeline.clientHeight;\n"
    ),
    '    if (!state.ready && state.scrollIntent?.policy === "target") return;': (
        '    if (state.scrollIntent?.policy === "bottom"\n'
        "      && ui.timeline.scrollTop >= state.bottomTop - 1) return;\n"
    ),
}


@contextmanager
def following_new_messages() -> Iterator[None]:
    """Left alone, the page stops scrolling to the newest message once a reply has had a picture."""
    serve = PreviewServer._static

    async def serve_corrected(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path.endswith("/timeline.js"):
            for line, insertion in _INSERTIONS.items():
                response.text = response.text.replace(line, insertion + line)
        return response

    with patch.object(PreviewServer, "_static", serve_corrected):
        yield


@contextmanager
def taking_turns(turn: asyncio.Lock) -> Iterator[None]:
    """The visitor's actions wait for `turn`. One that overlaps a move of the clock freezes the page."""
    act = PreviewServer._action

    async def act_in_turn(server: PreviewServer, request: Any) -> Any:
        async with turn:
            return await act(server, request)

    with patch.object(PreviewServer, "_action", act_in_turn):
        yield
