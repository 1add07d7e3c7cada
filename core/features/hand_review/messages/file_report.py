"""Many reviewed hands: how much was graded, the costliest mistakes, leaks by kind of spot, and luck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.answers.messages import GRADE_MARKS
from core.drills.scenario import Grade
from core.features.hand_review.messages.hand_report import (
    FOOTER,
    SURENESS,
    ask_for_hero,
    hand_report,
    lines_within,
)
from core.histories.hand import Skipped
from core.messages.report import Download, Report, Section
from core.pictures.results_chart import draw_results_chart
from core.poker.cards import show_cards
from core.pricing.priced import Confidence
from core.pricing.situation import Situation, street_in_words
from core.review.leaks import find_leaks
from core.review.summary import Graded, Summary
from core.review.verdicts import Verdict
from core.text import count, escape, number, one_line, percent, plain, signed

_MISTAKES_SHOWN = 5
_LONGEST_PLAY = 90
_LEAKS_SHOWN = 3
_SKIPS_SHOWN = 4


def review_report(summary: Summary, notes: Sequence[str] = ()) -> Report:
    """A lone hand is shown in full; anything more is summed up."""
    if summary.first and summary.hands == 1 and not summary.skipped:
        return hand_report(summary.first, notes)
    return file_report(summary, notes)


def file_report(summary: Summary, notes: Sequence[str] = ()) -> Report:
    results, expected = summary.running_totals()
    mistakes = summary.mistakes[:_MISTAKES_SHOWN]
    sections = (
        Section("Costliest mistakes", lines_within(list(map(_mistake, mistakes)), 1000)),
        Section("Leaks", _leak_lines(summary)),
        Section("Results", _result_lines(summary, results[-1], expected[-1])),
        Section("How it was graded", _method_lines(summary)),
        Section("Not graded", _counted(summary.not_graded, 500)),
        Section(f"Skipped: {len(summary.skipped):,}", _skip_lines(summary.skipped)),
    )
    return Report(
        f"Review of {count(summary.hands, 'hand')}",
        (*_opening(summary), *lines_within(notes, 500)),
        sections=tuple(section for section in sections if section.lines),
        picture=draw_results_chart(results, expected) if len(results) > 1 else None,
        footer=FOOTER,
        download=_skipped_list(summary.skipped) if len(summary.skipped) > _SKIPS_SHOWN else None,
    )


def _opening(summary: Summary) -> list[str]:
    if summary.first is None:
        return ["No hand could be read."]
    if summary.without_hero == summary.hands:
        return [ask_for_hero(summary.first.hand)]
    graded, errors = summary.grades.total(), summary.errors
    lines = [f"**Graded {graded:,} of {summary.decisions:,}** decisions."]
    if errors:
        lines[0] += f" {count(errors, 'error')} cost **{number(summary.lost, 1)}bb** in all."
        tally = ((grade, summary.grades[grade]) for grade in Grade if summary.grades[grade])
        lines.append(
            " · ".join(f"{GRADE_MARKS[grade]}\u00a0{grade}\u00a0{times:,}" for grade, times in tally)
        )
    elif graded:
        lines[0] += " No errors."
    if summary.without_hero:
        lines.append(f"Left out: {count(summary.without_hero, 'hand')} without you. Name yourself as `hero`.")
    if summary.repeats:
        lines.append(f"Left out: {count(summary.repeats, 'repeat')} of a hand already counted.")
    return lines


def _mistake(graded: Graded) -> str:
    moment, verdict = graded
    state, action = moment.state, moment.action
    board = f" on {show_cards(state.board)}" if state.board else ""
    play = street_in_words(state.record(moment.actor, action.move, action.paid), state.street, moment.actor)
    if verdict.situation is Situation.OPEN:
        play = f"first in, {play}"
    elif len(play) > _LONGEST_PLAY:
        play = "…" + play[-_LONGEST_PLAY:].partition(",")[2]
    return (
        f"{GRADE_MARKS[verdict.chosen.grade]} **{signed(-verdict.lost, 1)}bb** "
        f"{show_cards(moment.hand.hero_cards)}{board}, {moment.position}, {number(moment.depth, 0)}bb\n"
        f"{play[0].upper()}{play[1:]}. Better: **{_better(verdict)}**. (#{escape(moment.hand.id, 20)})"
    )


def _better(verdict: Verdict) -> str:
    """Every sound action, as `call or all-in`. The size is named only where it was the error."""
    sound = [option for option in verdict.options if option.grade is Grade.BEST]
    if any(option.action == verdict.chosen.action for option in sound):
        return verdict.best.label.lower()
    return " or ".join(dict.fromkeys(option.label.split()[0].lower() for option in sound))


def _leak_lines(summary: Summary) -> tuple[str, ...]:
    """Without a clear leak, only where the most was lost."""
    if not summary.errors:
        return ()
    if summary.is_cut_short:
        return ("None is claimed: the biggest pots alone are not a fair sample.",)
    if leaks := find_leaks(summary.tallies)[:_LEAKS_SHOWN]:
        return tuple(
            f"• {leak.spot.capitalize()}, you {leak.verb} **{percent(leak.yours, 0)}** of the time; "
            f"the solver, with your cards, **{percent(leak.solvers, 0)}**. "
            f"{number(leak.lost, 1)}bb lost in {count(leak.decisions, 'decision')}."
            for leak in leaks
        )
    spot, tally = max(summary.tallies.items(), key=lambda item: item[1].lost)
    return (
        f"None is clear from these hands. You lost most {spot}: "
        f"{number(tally.lost, 1)}bb in {count(tally.decisions, 'decision')}.",
    )


def _result_lines(summary: Summary, result: float, expected: float) -> tuple[str, ...]:
    if summary.without_hero == summary.hands:
        return ()
    line = f"Result: **{signed(result, 1)}bb**."
    if summary.all_ins:
        luck = f"{number(abs(result - expected), 1)}bb {'above' if result >= expected else 'below'} it"
        line += (
            f" With {count(summary.all_ins, 'all-in')} counted at equity, all-in EV is "
            f"**{signed(expected, 1)}bb**: you ran {luck}."
        )
    return (line,)


def _method_lines(summary: Summary) -> tuple[str, ...]:
    graded = summary.grades.total()
    if not graded:
        return ()
    sureness = (f"{times:,} {SURENESS[each]}" for each in Confidence if (times := summary.confidence[each]))
    notes = [
        note if times == graded else f"For {times:,}: {note}"
        for note, times in summary.pricing_notes.most_common()
    ]
    unsure = " No unsure grade is an error." if summary.confidence[Confidence.LOW] else ""
    return lines_within([f"Against the equilibrium: {', '.join(sureness)}.{unsure}", *notes], 800)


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
