"""A review in chat: its progress, the controls under it, and the polls that put its spots to the channel."""

from collections.abc import Sequence
from dataclasses import replace

from core.answers import messages as spot_messages
from core.answers.rules import Posting
from core.drills.scenario import Scenario
from core.features.hand_review.rules import KEPT_HOURS, MOST_KEPT, KeptSpot, Opponent
from core.messages.message import Button, Choice, Menu, Message, action
from core.messages.report import MENU_SIZE, Report, Section
from core.pictures.picture import Picture
from core.text import count, escape, quote

EXPIRED = (
    f"That review's buttons no longer work, or it is not yours. I never keep an upload, and I forget what I "
    f"worked out from it after {KEPT_HOURS} hours or {MOST_KEPT} newer reviews. Send it to `/review` again."
)
_BAR_CELLS = 12

VOTE_FIRST = "Vote first. Then you see how the others voted, and what the solver does."
_FOOTER = "From a member's own hand · no points, no rating"


def progress_message(doing: str, done: int, total: int, unit: str) -> Message:
    filled = _BAR_CELLS * done // total
    return Message(
        text=f"`{'█' * filled}{'░' * (_BAR_CELLS - filled)}` {doing}: {done:,} of {count(total, unit)}"
    )


def left_over(cause: str, done: int, total: int) -> str:
    return (
        f"**Unfinished: {cause}.** I graded {done:,} of {count(total, 'hand')}, the biggest pots first. For "
        "the rest, send fewer at a time, or run `railbird review` on your own computer."
    )


def review_message(
    review_id: int,
    report: Report,
    spots: Sequence[KeptSpot],
    opponents: Sequence[Opponent],
    in_server: bool,
    news: str,
) -> Message:
    if not spots and not opponents:
        return Message(replace(report, footer=f"{report.footer} Nothing that you sent is kept."), news)
    buttons, menus = [], []
    if any(spot.is_mistake for spot in spots):
        buttons.append(Button("Drill my mistakes", action("review-drill", review_id), "primary"))
    if in_server and len(spots) == 1:
        buttons.append(Button("Ask the group", action("review-ask", review_id, 0)))
    elif in_server and spots:
        choices = tuple(Choice(spot.title, str(place)) for place, spot in enumerate(spots[:MENU_SIZE]))
        menus.append(Menu("Ask the group: post a spot here", action("review-ask", review_id), choices))
    if opponents:
        menus.append(_opponent_menu(review_id, opponents))
    if len(opponents) > MENU_SIZE:
        buttons.append(Button("Find an opponent", action("review-find", review_id)))
    buttons.append(Button("Forget this review", action("review-forget", review_id)))
    footer = f"{report.footer} Your upload is not kept. The buttons work for {KEPT_HOURS} hours."
    return Message(replace(report, footer=footer), news, (tuple(buttons), *menus))


def _opponent_menu(review_id: int, opponents: Sequence[Opponent]) -> Menu:
    choices = tuple(
        Choice(f"{each.name} · {count(each.bets, 'river bet')} · {each.site}", str(each.place))
        for each in opponents[:MENU_SIZE]
    )
    return Menu("Log an opponent's river bets", action("review-log", review_id), choices)


def matches_message(review_id: int, typed: str, found: Sequence[Opponent]) -> Message:
    more = f" These are the closest {MENU_SIZE}." if len(found) > MENU_SIZE else ""
    text = f"{count(len(found), 'opponent')} with {quote(typed)} in their name bet a river.{more}"
    return Message(text=text, rows=(_opponent_menu(review_id, found),))


def queued_news(added: int, kept: int, errors: int) -> str:
    lines = [f"**{count(added, 'spot')} added** to your review queue."]
    if not added:
        lines = ["Your review queue already has all of these."]
    elif added < kept:
        lines.append(f"It already had the other {kept - added:,}.")
    if errors > kept:
        lines.append(f"They are the costliest {kept:,} of your {errors:,} errors.")
    return " ".join((*lines, "Here is the first."))


def logged_news(opponent: Opponent, added: int, waiting: int, complete: bool) -> str:
    name = f"**{escape(opponent.name)}**"
    if not added:
        return f"This record already has every river bet that {name} made in those hands."
    lines = [f"Logged {count(added, 'river bet')} by {name} as unknown: only you can label a bet."]
    if added < opponent.bets:
        lines.append(f"The record already had the other {opponent.bets - added:,}.")
    if waiting:
        lines.append(f"The cards were seen for {count(waiting, 'unlabelled bet')}: press **Label bets**.")
    if not complete:
        lines.append("Part of your upload was skipped and may hold more, so the record is marked incomplete.")
    return "\n".join(lines)


def poll_message(posting: Posting, picture: Picture | None) -> Message:
    """The split stays out of the channel, where it would sway those who have yet to vote."""
    note = "A member's hand. Vote to see the answer."
    message = spot_messages.question_message(posting, "What would you do?", picture, note)
    assert message.report
    rows = (*message.rows, (_votes(posting),))
    return replace(message, report=replace(message.report, footer=""), rows=rows)


def voted_message(
    posting: Posting, choice: int, picture: Picture | None, votes: Sequence[int], notes: Sequence[str]
) -> Message:
    message = spot_messages.answer_message(posting.scenario, choice, picture, *notes)
    assert message.report
    sections = (_split(posting.scenario, votes), *message.report.sections)
    lesson = Button("Read the lesson", action("learn", posting.scenario.topic))
    buttons = (spot_messages.working_button(posting.scenario), _votes(posting), lesson)
    return replace(
        message, report=replace(message.report, sections=sections, footer=_FOOTER), rows=(buttons,)
    )


def votes_message(scenario: Scenario, votes: Sequence[int]) -> Message:
    split = _split(scenario, votes)
    return Message(Report(split.heading, split.lines, footer=_FOOTER))


def _split(scenario: Scenario, votes: Sequence[int]) -> Section:
    return Section(f"{count(sum(votes), 'vote')} so far", spot_messages.vote_split(scenario, votes))


def _votes(posting: Posting) -> Button:
    return Button("See the votes", action("poll-votes", posting.id))
