"""A correction to the simulator's page."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from simcord.preview._server import PreviewServer

_AFTER_SCROLL_IS_DECIDED = "    if ((snapshot.history?.hasAfter || hasNewTail)"
_FOLLOW_NEW_MESSAGES = (
    '    if (hasNewTail || !previousIds.length) state.scrollIntent = { policy: "bottom" };\n'
)


@contextmanager
def following_new_messages() -> Iterator[None]:
    """Left alone, the page stops scrolling to the newest message once a reply has had a picture."""
    serve = PreviewServer._static

    async def serve_corrected(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path.endswith("/timeline.js"):
            response.text = response.text.replace(
                _AFTER_SCROLL_IS_DECIDED, _FOLLOW_NEW_MESSAGES + _AFTER_SCROLL_IS_DECIDED
            )
        return response

    with patch.object(PreviewServer, "_static", serve_corrected):
        yield
