"""Many reviewed hands: the costliest mistakes, where the EV went, and luck."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.answers.messages import GRADE_MARKS
from core.drills.scenario import Grade
from core.features.hand_review.messages.hand_report import FOOTER, ask_for_hero, hand_report, lines_within
from core.histories.hand import Skipped
from core.messages.report import Download, Report, Section, Table
from core.pictures.results_chart import draw_results_chart
from core.poker.cards import show_cards
from core.poker.table import MOST_SEATS, seat_names
from core.review.decisions import HandReview
from core.review.summary import DEPTH_BANDS, Leak, Summary
from core.text import count, escape, number, one_line, plain, signed

_MISTAKES_SHOWN = 8
_SKIPS_SHOWN = 4


def review_report(summary: Summary, notes: Sequence[str] = ()) -> Report:
    """A lone hand is shown in full; anything more is summed up."""
    if summary.first and summary.hands == 1 and not summary.skipped:
        return hand_report(summary.first, notes)
    return file_report(summary, notes)


def file_report(summary: Summary, notes: Sequence[str] = ()) -> Report:
    results, expected = summary.running_totals()
    sections = (
        Section("Costliest mistakes", _mistake_lines(summary.mistakes)),
        Section("EV lost by position", table=_leaks("Seat", seat_names(MOST_SEATS), summary.by_position)),
        Section("EV lost by depth", table=_leaks("Stack", DEPTH_BANDS, summary.by_depth)),
        Section("How they were graded", _counted(summary.pricing_notes, 600)),
        Section("Not graded", _counted(summary.not_graded, 700)),
        Section(f"Skipped: {len(summary.skipped):,}", _skip_lines(summary.skipped)),
    )
    return Report(
        f"Review of {count(summary.hands, 'hand')}",
        (*_opening(summary, results[-1], expected[-1]), *lines_within(notes, 500)),
        sections=tuple(section for section in sections if section.lines or section.table),
        picture=draw_results_chart(results, expected) if len(results) > 1 else None,
        footer=FOOTER,
        download=_skipped_list(summary.skipped) if len(summary.skipped) > _SKIPS_SHOWN else None,
    )


def _opening(summary: Summary, result: float, expected: float) -> list[str]:
    if summary.first is None:
        return ["No hand could be read."]
    if summary.without_hero == summary.hands:
        return [ask_for_hero(summary.first.hand)]
    lines = [*_grade_lines(summary), "", f"Result: **{signed(result, 1)}bb**."]
    if summary.all_ins:
        luck = f"{number(abs(result - expected), 1)}bb {'above' if result >= expected else 'below'} it"
        lines[-1] += (
            f" With {count(summary.all_ins, 'all-in')} counted at equity, all-in EV is "
            f"**{signed(expected, 1)}bb**: you ran {luck}."
        )
    if summary.without_hero:
        lines.append(f"Left out: {count(summary.without_hero, 'hand')} without you. Name yourself as `hero`.")
    if summary.repeats:
        lines.append(f"Left out: {count(summary.repeats, 'repeat')} of a hand already counted.")
    return lines


def _grade_lines(summary: Summary) -> list[str]:
    graded = summary.grades.total()
    if not graded:
        return ["No decision could be graded: the solver grades short-stack shoves, calls and folds."]
    errors = summary.errors
    tally = (
        f"{GRADE_MARKS[grade]} {grade} {summary.grades[grade]:,}" for grade in Grade if summary.grades[grade]
    )
    return [
        f"**{count(errors, 'error') if errors else 'No errors'}** in {count(graded, 'graded decision')}, "
        f"with **{number(summary.lost)}bb** of EV lost in all.",
        " · ".join(tally),
    ]


def _mistake_lines(mistakes: Sequence[HandReview]) -> tuple[str, ...]:
    lines = []
    for review in mistakes[:_MISTAKES_SHOWN]:
        assert review.graded
        decision, verdict = review.graded
        lines.append(
            f"{GRADE_MARKS[verdict.chosen.grade]} **{signed(-verdict.lost)}bb** "
            f"{show_cards(review.hand.hero_cards)}, {review.position}, {number(decision.depth, 1)}bb: "
            f"{verdict.best.label.lower()}, don't {verdict.chosen.label.lower()} "
            f"(hand {escape(review.hand.id, 20)})"
        )
    return lines_within(lines, 1000)


def _leaks(heading: str, order: Sequence[str], leaks: Mapping[str, Leak]) -> Table | None:
    rows = tuple(
        (key, f"{leaks[key].decisions:,}", f"{leaks[key].lost:,.2f}") for key in order if key in leaks
    )
    return Table((heading, "Decisions", "bb lost"), rows) if rows else None


def _counted(reasons: Counter[str], room: int) -> tuple[str, ...]:
    return lines_within([f"• {times:,}: {reason}" for reason, times in reasons.most_common()], room)


def _skip_lines(skipped: Sequence[Skipped]) -> tuple[str, ...]:
    shown = (
        replace(each, file=one_line(each.file.rpartition("/")[2], 30)) for each in skipped[:_SKIPS_SHOWN]
    )
    lines = lines_within([f"• {escape(each.place, 100)}: {each.reason}" for each in shown], 950)
    return (*lines, "The full list is in `skipped.txt`.") if len(skipped) > _SKIPS_SHOWN else lines


def _skipped_list(skipped: Sequence[Skipped]) -> Download:
    """Kept within an attachment's size by cutting each line short."""
    room = 8_000_000 // len(skipped)
    lines = (one_line(f"{each.place}: {plain(each.reason)}", 400).encode()[:room] for each in skipped)
    return Download("skipped.txt", b"\n".join(lines))
