"""A scenario before it is filed under a topic, a level and a concept."""

from dataclasses import dataclass

from pydantic import JsonValue

from core.drills.scenario import Level, Option, Scenario
from core.figures import Figure


@dataclass(frozen=True)
class Question:
    text: str
    spot: dict[str, JsonValue]
    options: tuple[Option, ...]
    assumptions: tuple[str, ...] = ()
    working: tuple[str, ...] = ()
    figure: Figure | None = None
    answer_figure: Figure | None = None

    def filed(self, topic: str, level: Level, concept: str) -> Scenario:
        return Scenario(
            topic=topic,
            level=level,
            concept=concept,
            question=self.text,
            assumptions=self.assumptions,
            spot=self.spot,
            options=self.options,
            working=self.working,
            figure=self.figure,
            answer_figure=self.answer_figure,
        )
