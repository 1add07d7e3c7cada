"""The weekly recap. Each claim is shown with the counts behind it."""

from collections.abc import Sequence

from core.answers.messages import NAME_LENGTH, title_of
from core.drills.syllabus import TOPICS
from core.features.coach.messages.drills import deal_button
from core.features.coach.rules.runs import Mode
from core.features.daily.messages.challenge import PRACTISE
from core.features.daily.messages.streaks import server_streak_line
from core.features.daily.rules.challenge import names_to_show
from core.features.recap.rules import TOPIC_WEEKS, Accuracy, Recap, SpotAccuracy, WeakTopic, hardest, total
from core.messages.message import Message
from core.messages.report import Report, Section
from core.text import count, escape, percent


def _share(accuracy: Accuracy) -> str:
    return percent(float(accuracy.share), 0)


def _counts(accuracy: Accuracy) -> str:
    return f"{accuracy.right:,} of {accuracy.answers:,}"


def _improved(recap: Recap) -> Section:
    first = recap.improved[0]
    if len(recap.improved) == 1:
        line = f"{_counts(first.after)} right, up from {_counts(first.before)} the week before."
        return Section("📈 Most improved", (f"**{escape(first.name, NAME_LENGTH)}**: {line}",))
    shown = names_to_show([each.name for each in recap.improved], recap.week.first.toordinal())
    names = ", ".join(f"**{escape(name, NAME_LENGTH)}**" for name in shown)
    if len(shown) < len(recap.improved):
        names += f" (drawn by lot from {len(recap.improved):,})"
    rise = f"each got {round(100 * first.rise)} percentage points more right than the week before."
    return Section("📈 Most improved", (f"{names} {rise}",))


def _hardest(spots: Sequence[SpotAccuracy]) -> Section:
    def line(spot: SpotAccuracy) -> str:
        topic = title_of(spot.topic)
        return f"**Daily #{spot.number}** ({spot.day:%A}, {topic}): {_counts(spot.accuracy)} right"

    return Section(
        "🧱 Hardest spot" if len(spots) == 1 else "🧱 Hardest spots, tied", tuple(map(line, spots))
    )


def _weakest(weak: WeakTopic | None) -> Section:
    if weak is None:
        return Section("🎯 Weakest topic", ("None stands out yet from what chance would do.",))
    line = (
        f"**{TOPICS[weak.topic].title}**: {_share(weak.accuracy)} right ({_counts(weak.accuracy)}) in the "
        f"last {TOPIC_WEEKS} weeks, against {_share(weak.others)} on other topics."
    )
    return Section("🎯 Weakest topic", (line,))


def recap_message(recap: Recap) -> Message:
    answers, toughest = total(spot.accuracy for spot in recap.spots), hardest(recap.spots)
    lines = [
        f"{count(recap.players, 'player')} gave {count(answers.answers, 'answer')} to "
        f"{count(len(recap.spots), 'daily', 'dailies')}, and got **{_share(answers)}** right."
    ]
    if recap.server_streak:
        lines.append(server_streak_line(recap.server_streak))
    sections = [_improved(recap)] if recap.improved else []
    sections += [_hardest(toughest)] if toughest else []
    sections.append(_weakest(recap.weakest))
    topics = [recap.weakest.topic] if recap.weakest else [s.topic for s in toughest if s.topic in TOPICS]
    drill = PRACTISE
    if topics:
        drill = deal_button(f"Drill: {title_of(topics[0])}", Mode(topics[0]))
    report = Report(f"The week of {recap.week}", tuple(lines), sections=tuple(sections))
    return Message(report, rows=((drill,),))
