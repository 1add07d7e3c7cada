"""How long a member waits for a drill: dealt, graded and drawn, at each topic's slowest level."""

from itertools import count

from benchmarks.timing import Result, median_seconds, within_limit
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.pictures.figures import draw

SCENARIOS = 41
LIMIT = 0.3
SOLVER_LIMIT = 0.5
SOLVER_TOPICS = ("push-fold", "call-shove", "bubble")


def median_wait(topic: str, level: Level) -> float:
    seeds = count()

    def next_drill() -> None:
        scenario = deal(topic, level, next(seeds))
        for figure in (scenario.figure, scenario.answer_figure):
            if figure:
                draw(figure)

    return median_seconds(next_drill, repeats=SCENARIOS)


def run() -> list[Result]:
    results = []
    for topic in TOPICS:
        seconds, level = max((median_wait(topic, level), level) for level in Level)
        limit = SOLVER_LIMIT if topic in SOLVER_TOPICS else LIMIT
        results.append(within_limit(f"Deal, grade and draw `{topic}` ({level})", seconds, limit=limit))
    return results
