"""Discord's size limits, which the simulator does not all enforce, and a phone's width."""

import re

from rich.cells import cell_len

from cogs.interactions import render
from core.messages.report import TABLE_WIDTH


def check_tables(text):
    """Every table is a code block, and no line of one may wrap on a phone."""
    for block in re.findall(r"```\n(.*?)\n```", text, re.DOTALL):
        assert max(map(cell_len, block.split("\n"))) <= TABLE_WIDTH, block


def check_payload(payload):
    assert len(payload.get("content") or "") <= 2000
    check_tables(payload.get("content") or "")
    total = 0
    for embed in payload.get("embeds") or []:
        fields = embed.get("fields", [])
        texts = [
            (embed.get("title", ""), 256),
            (embed.get("description", ""), 4096),
            (embed.get("footer", {}).get("text", ""), 2048),
            *((field["name"], 256) for field in fields),
            *((field["value"], 1024) for field in fields),
        ]
        assert len(fields) <= 25
        assert all(len(text) <= limit for text, limit in texts), embed
        for text, _ in texts:
            check_tables(text)
        total += sum(len(text) for text, _ in texts)
    assert total <= 6000

    rows = payload.get("components") or []
    controls = [control for row in rows for control in row["components"]]
    assert len(rows) <= 5
    assert all(1 <= len(row["components"]) <= 5 for row in rows)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        assert len(control["custom_id"]) <= 100
        assert len(control.get("label", "")) <= 80
        assert len(control.get("options", [])) <= 25
        assert all(len(choice["label"]) <= 100 for choice in control.get("options", []))


def check_message(message):
    """For a `core.messages.message.Message`. It needs a running event loop."""
    sent = render.for_sending(message)
    check_payload(
        {
            "content": sent["content"],
            "embeds": [embed.to_dict() for embed in sent["embeds"]],
            "components": sent["view"].to_components(),
        }
    )
