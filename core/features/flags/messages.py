"""Flags, as members and admins are told of them."""

from collections.abc import Sequence

from core.answers.messages import NAME_LENGTH, spot_footer, topic_title
from core.features.flags.rules import MAX_REASON, Flag, FlaggedSpot
from core.messages.message import Button, Choice, Menu, Message, action, timestamp
from core.messages.report import MENU_SIZE, Report, Section
from core.text import count, escape

SPOTS_LISTED = MENU_SIZE
FLAGS_A_PAGE = 5
ALREADY_FLAGGED = "You have already flagged this spot. Thank you."

_TO_THE_HOST = "It is in the log of whoever hosts this bot, who may not read it and cannot reply."


def destination(in_server: bool) -> str:
    """For the form, before anything is sent."""
    return "This server's admins see it, with your name." if in_server else "Only the bot's host can see it."


def thanks(scenario_id: str, *, in_server: bool, personal: bool) -> Message:
    if in_server:
        text = "This server's admins can see it, with your name, in `/daily flags`. They are not notified."
    elif personal:
        text = f"This spot is from your own hands, so no server's admins see the flag. {_TO_THE_HOST}"
    else:
        text = (
            f"A flag made in a DM reaches no server's admins. {_TO_THE_HOST} "
            f"To tell your admins, answer `/drill id:{scenario_id}` in your server and flag it there."
        )
    return Message(text=f"Flagged, thank you. {text}")


def _name(spot: FlaggedSpot) -> str:
    if spot.daily_number is None:
        return spot.scenario.id
    return f"Daily #{spot.daily_number}{' (voided)' if spot.voided else ''}"


def overview(spots: Sequence[FlaggedSpot], total: int, note: str = "") -> Message:
    if not spots:
        hint = "Members raise one with **This looks wrong**, under any answer."
        return Message(Report("No open flags", (hint,)), text=note)
    lines = [
        f"**{_name(spot)}** · {topic_title(spot.scenario)} · {count(spot.flags, 'flag')}" for spot in spots
    ]
    if total > len(spots):
        lines.append(f"And {total - len(spots):,} more, which appear as you dismiss these.")
    choices = tuple(
        Choice(f"{_name(spot)} · {topic_title(spot.scenario)}", spot.scenario.id) for spot in spots
    )
    menu = Menu("Read a spot's flags", action("flags-page", 0), choices)
    return Message(Report(count(total, "flagged spot"), tuple(lines)), text=note, rows=(menu,))


def _last_buttons(spot: FlaggedSpot) -> tuple[Button, ...]:
    back = Button("Back", action("flags"))
    if spot.daily_number is None or spot.voided:
        return (back,)
    return Button("Void…", action("void", spot.daily_number), "danger"), back


def _title(spot: FlaggedSpot) -> str:
    return f"{_name(spot)}: {count(spot.flags, 'flag')}"


def secret_spot(spot: FlaggedSpot) -> Message:
    until = "it closes" if spot.daily_number is None else "you answer it (`/today`) or it closes"
    line = f"This spot is still being played, and a reason could give it away. They are hidden until {until}."
    return Message(Report(_title(spot), (line,)), rows=(_last_buttons(spot),))


def flagged_spot(spot: FlaggedSpot, flags: Sequence[Flag], page: int) -> Message:
    scenario, pages = spot.scenario, -(-len(flags) // FLAGS_A_PAGE)
    page %= pages
    sections = tuple(
        Section(
            (flag.name or "A member")[:NAME_LENGTH],
            (f"{escape(flag.reason, MAX_REASON) or 'No reason given.'} {timestamp(flag.created_at)}",),
        )
        for flag in flags[page * FLAGS_A_PAGE :][:FLAGS_A_PAGE]
    )
    lines = (
        scenario.question,
        "",
        f"Marked best: **{escape(scenario.best.label)}**. "
        f"Once it has closed, `/drill id:{scenario.id}` has the working.",
    )
    # A flag raised after this page was drawn is not dismissed with it.
    seen_until = round(spot.last_flagged_at.timestamp() * 1000)
    buttons = [Button("Dismiss", action("flags-dismiss", scenario.id, seen_until)), *_last_buttons(spot)]
    if pages > 1:
        buttons.insert(0, Button(f"More ({page + 1}/{pages})", action("flags-page", page + 1, scenario.id)))
    report = Report(_title(spot), lines, sections=sections, footer=spot_footer(scenario))
    return Message(report, rows=(tuple(buttons),))
