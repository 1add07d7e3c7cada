"""The hello, and the replies to the set-up form."""

from dataclasses import replace

from core.drills.syllabus import TOPICS
from core.features.arrival.rules import SetupForm
from core.messages.message import Button, Message, action
from core.messages.report import Report

HELLO = Message(
    Report(
        "Hello, I'm Railbird",
        (
            "I coach poker: one spot a day for the whole server, and drills whenever you like. "
            "Every answer is explained.",
            "",
            "An admin can start the daily below. `/help` shows the rest.",
        ),
        footer="For study only: no wagers, no currency.",
    ),
    rows=(
        (Button("Set up the daily", action("hello-setup"), "primary"),),
        (
            Button("I'm new to poker", action("learn", next(iter(TOPICS)))),
            Button("Deal me a spot", action("deal", "", "")),
        ),
    ),
)

COLON = ";"
"""Stands for a typed colon inside a control's id, where a colon ends an argument."""


def set_up(status: Message) -> Message:
    return replace(status, rows=((Button("Post today's spot now", action("hello-post"), "primary"),),))


def refused(form: SetupForm, reason: str) -> Message:
    typed = (text.replace(":", COLON) for text in (form.time, form.zone))
    again = action("hello-again", form.channel_id, form.role_id or 0, *typed)
    return Message(text=reason, rows=((Button("Back to the form", again, "primary"),),))
