"""Choosing a member's next drill."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from statistics import median

import numpy as np

from core.drills.building_blocks import pick
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.drills.tracks import Track
from core.features.coach.rules.ratings import Ratings
from core.features.coach.rules.repetition import RepeatCard
from core.features.coach.rules.runs import OWN_HANDS, Mode

INTRODUCTION = 3
"""A topic is new until it has this many rated answers."""

_FEWEST_TO_MIX = 3
_NEW_SHARE = 0.5
_NEW_SHARE_WHEN_STRUGGLING = 0.2
_STRUGGLING_BELOW = 1350
_POINTS_TO_DOUBLE = 100
# Without a limit, one bad topic would crowd out all the others.
_WIDEST_GAP = 350
_RELEARNING = timedelta(minutes=15)


class Reason(Enum):
    ASKED = auto()
    FIRST = auto()
    NEW = auto()
    WEAK = auto()
    VARIETY = auto()
    MISSED = auto()
    SAVED = auto()


@dataclass(frozen=True)
class Pick:
    reason: Reason
    topic: str
    level: Level
    card: RepeatCard | None = None


def pick_drill(rng: np.random.Generator, mode: Mode, ratings: Ratings, due: Sequence[RepeatCard]) -> Pick:
    """A repeat that is due and fits the mode, or else a topic. `due` has the longest overdue first."""
    if mode.topic == OWN_HANDS:
        card, mode = _last_saved(due), Mode()
    else:
        card = _pick_card(rng, mode, due)
    if card:
        reason, topic = Reason.SAVED if card.scenario_id else Reason.MISSED, card.topic
    elif mode.topic:
        reason, topic = Reason.ASKED, mode.topic
    else:
        reason, topic = _pick_topic(rng, ratings, mode.track.topics)
    return Pick(reason, topic, mode.level or ratings.of(topic).level, card)


def _last_saved(due: Sequence[RepeatCard]) -> RepeatCard | None:
    """The latest review's come due last. One that was missed a minute ago waits for the others."""

    def is_relearning(card: RepeatCard) -> bool:
        return card.reviewed_at is not None and card.due_at - card.reviewed_at <= _RELEARNING

    saved = [card for card in due if card.scenario_id]
    return max(saved, key=lambda card: (not is_relearning(card), card.due_at), default=None)


def _pick_card(rng: np.random.Generator, mode: Mode, due: Sequence[RepeatCard]) -> RepeatCard | None:
    """Missed concepts and saved spots get an even chance, so that a large upload buries nothing."""
    topics = (mode.topic,) if mode.topic else mode.track.topics
    fitting = [card for card in due if card.topic in topics]
    missed = [card for card in fitting if not card.scenario_id]
    # A saved spot has its own level and its own table.
    takes_any = mode.level is None and mode.track is Track.EVERYTHING
    saved = [card for card in fitting if card.scenario_id and takes_any]
    oldest = missed[:1] + saved[:1]
    return pick(rng, oldest) if oldest else None


def _pick_topic(rng: np.random.Generator, ratings: Ratings, topics: Sequence[str]) -> tuple[Reason, str]:
    new = [topic for topic in topics if ratings.of(topic).answers < INTRODUCTION]
    met = {topic: ratings.of(topic).proven for topic in topics if topic not in new}
    if len(met) < _FEWEST_TO_MIX:
        return Reason.FIRST if new[0] == next(iter(TOPICS)) else Reason.NEW, new[0]
    is_struggling = ratings.overall.glicko.rating < _STRUGGLING_BELOW
    if new and rng.random() < (_NEW_SHARE_WHEN_STRUGGLING if is_struggling else _NEW_SHARE):
        return Reason.NEW, new[0]

    # Going by the proven rating also favours the topics that we know least about.
    usual = median(met.values())
    gaps = np.clip([usual - proven for proven in met.values()], -_POINTS_TO_DOUBLE, _WIDEST_GAP)
    topic = pick(rng, list(met), 2 ** (gaps / _POINTS_TO_DOUBLE))
    typical = median(ratings.of(each).glicko.rating for each in met)
    is_weak = ratings.of(topic).glicko.rating < typical - _POINTS_TO_DOUBLE
    return Reason.WEAK if is_weak else Reason.VARIETY, topic
