"""A duel's messages. Until it has an outcome, none of them depends on how a spot was graded."""

from dataclasses import replace

from core.answers import messages as spot_messages
from core.answers.rules import Attempt, Posting
from core.features.contests.messages import Names, name_of, programme_line
from core.features.duel.rules import SPOTS, Duel, HeadToHead, Outcome, Scorecard
from core.messages.message import Button, Message, action, timestamp
from core.messages.report import Report
from core.pictures.picture import Picture
from core.text import count, escape

_NO_ANSWER = "⬜"
_CLOSING_LINES = {
    Outcome.DECLINED: "The challenge was declined. It counts for nobody.",
    Outcome.IGNORED: "The challenge ran out before it was taken up. It counts for nobody.",
    Outcome.VOID: "This duel could not be played out, so it counts for nobody.",
}


def _title(duel: Duel, part: str) -> str:
    return f"Duel #{duel.number} · {part}"


def _play_button(duel: Duel) -> Button:
    return Button("Play", action("duel-play", duel.id), "primary")


def _review_button(duel: Duel) -> Button:
    return Button("Review the spots", action("duel-play", duel.id), "primary")


def _mark(answer: Attempt | None) -> str:
    return spot_messages.GRADE_MARKS[answer.grade] if answer else _NO_ANSWER


def _record_line(duel: Duel, names: Names, record: HeadToHead) -> str:
    first, second = (
        f"{name_of(names, p)} {record.wins.get(p, 0)}" for p in (duel.challenger_id, duel.opponent_id)
    )
    return f"Head to head: {first}, {second}" + (f", {count(record.draws, 'draw')}." if record.draws else ".")


def _if_named(names: Names, member_id: int | None) -> int | None:
    return member_id if member_id in names else None


def sent_message(duel: Duel) -> Message:
    text = f"Duel #{duel.number} is going up in the channel. Play your half whenever you like."
    return Message(text=text, rows=((_play_button(duel),),))


def challenge_message(duel: Duel, names: Names, record: HeadToHead) -> Message:
    lines = [
        f"**{name_of(names, duel.challenger_id)}** v **{name_of(names, duel.opponent_id)}**: "
        f"the same {SPOTS} spots for both.",
        programme_line(duel.programme),
        "",
        f"Play in private when you have time. It ends {timestamp(duel.expires_at)}, or when both finish.",
    ]
    if record.wins or record.draws:
        lines.append(_record_line(duel, names, record))
    footer = "Answering a spot accepts the duel. After that, a spot left unanswered scores 0."
    return Message(
        Report(_title(duel, "Challenge"), tuple(lines), footer=footer),
        rows=((_play_button(duel), Button("Decline", action("duel-decline", duel.id))),),
        ping_member=_if_named(names, duel.opponent_id),
    )


def closed_challenge(duel: Duel) -> Message:
    """What replaces the challenge once the duel has ended. It names nobody."""
    assert duel.outcome is not None
    line = _CLOSING_LINES.get(duel.outcome, "This duel is over.")
    return Message(Report(_title(duel, "Challenge"), (line,)), rows=((_review_button(duel),),))


def spot_message(card: Scorecard, spot: Posting, picture: Picture | None, note: str) -> Message:
    title = _title(card.duel, f"Spot {card.spots.index(spot) + 1} of {len(card.spots)}")
    return spot_messages.question_message(spot, title, picture, note or "One try, and no clock.")


def saved_note(spot: Posting, choice: int) -> str:
    return f"🔒 Saved: **{escape(spot.scenario.options[choice].label)}**."


def waiting_message(card: Scorecard, member_id: int, names: Names, note: str) -> Message:
    duel, rival_id = card.duel, card.duel.rival_of(member_id)
    done = sum(answer is not None for answer in card.answers(rival_id))
    lines = (
        f"**{name_of(names, rival_id)}** has answered {done} of {len(card.spots)}.",
        f"The result comes in the channel when they finish, or {timestamp(duel.expires_at)} at the latest.",
    )
    return Message(Report(_title(duel, "Your half is done"), lines), text=note)


def _score_lines(card: Scorecard, names: Names) -> tuple[str, ...]:
    return tuple(
        f"{''.join(map(_mark, card.answers(player)))} **{card.points(player)}** {name_of(names, player)}"
        for player in card.duel.players
    )


def _headline(card: Scorecard, names: Names) -> str:
    duel = card.duel
    assert duel.outcome is not None
    if not duel.outcome.counts:
        return _CLOSING_LINES[duel.outcome]
    if duel.outcome is Outcome.DRAWN:
        return "It's a **draw**."
    return f"🏆 Winner: **{name_of(names, duel.winner_id)}**"


def result_message(card: Scorecard, names: Names, record: HeadToHead) -> Message:
    """The public result. It pings the player who finished first and was kept waiting."""
    duel = card.duel
    lines = [_headline(card, names), "", *_score_lines(card, names), ""]
    if any(map(card.next_spot, duel.players)):
        lines.append(f"Time ran out, and each unanswered spot ({_NO_ANSWER}) scored 0.")
    lines.append(_record_line(duel, names, record))
    finishes = {
        player: max(answer.answered_at for answer in card.answers(player) if answer)
        for player in duel.players
        if card.next_spot(player) is None
    }
    footer = "Up to 100 points a spot, by the quality of the decision."
    return Message(
        Report(_title(duel, "Result"), tuple(lines), footer=footer),
        rows=((_review_button(duel), Button("Rematch", action("duel-rematch", duel.id))),),
        tone="good",
        ping_member=_if_named(names, min(finishes, key=finishes.__getitem__, default=None)),
    )


def _pages(card: Scorecard, member_id: int, shown: int | None) -> tuple[Button, ...]:
    return tuple(
        Button(f"{_mark(answer)} {turn}", action("duel-spot", card.duel.id, turn), enabled=turn != shown)
        for turn, answer in enumerate(card.answers(member_id), 1)
    )


def summary_message(card: Scorecard, member_id: int, names: Names, note: str) -> Message:
    lines = (_headline(card, names), "", *_score_lines(card, names), "", "Choose a spot to see why.")
    return Message(
        Report(_title(card.duel, "Review"), lines), text=note, rows=(_pages(card, member_id, None),)
    )


def review_message(
    card: Scorecard, turn: int, member_id: int, names: Names, picture: Picture | None
) -> Message:
    scenario, rival_id = card.spots[turn - 1].scenario, card.duel.rival_of(member_id)
    own, theirs = (card.answers(player)[turn - 1] for player in (member_id, rival_id))
    notes = []
    if theirs is not None:
        label = escape(scenario.options[theirs.choice].label)
        notes.append(f"{name_of(names, rival_id)} chose {_mark(theirs)} **{label}**.")
    pages = _pages(card, member_id, turn)
    if own is not None:
        message = spot_messages.answer_message(
            scenario, own.choice, picture, *notes, scored=True, buttons=pages
        )
    else:
        lead = f"The best answer was **{escape(scenario.best.label)}**."
        report = spot_messages.reveal_report(scenario, f"{_NO_ANSWER} Not answered", (lead,), picture, *notes)
        message = Message(report, rows=(pages, spot_messages.about_buttons(scenario)))
    return replace(message, text=f"**Spot {turn}.** {scenario.question}")
