"""The hello, and the replies to the set-up form."""

from dataclasses import replace

from core.drills.syllabus import TOPICS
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


def set_up(status: Message) -> Message:
    return replace(status, rows=((Button("Post today's spot now", action("hello-post"), "primary"),),))
