"""Discord's size limits, which the simulator does not all enforce."""

from cogs.interactions import render


def check_payload(payload):
    assert len(payload.get("content") or "") <= 2000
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
