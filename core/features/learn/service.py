"""Reading the lessons. Nothing is stored: a control's id says where the reader is."""

from functools import partial

from core.drills.syllabus import TOPICS, find_topic
from core.features.learn.messages import chart_message, page_message
from core.lessons.charts import Chart, solve_chart
from core.lessons.glossary import load_glossary
from core.lessons.lesson import load_lesson, work_page
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from core.runtime.service import Service


class Learning(Service):
    def __init__(self, ports: Ports) -> None:
        self._workers = ports.workers
        super().__init__(ports)
        # A broken file should stop the start-up, not a reader.
        load_glossary()
        for topic in TOPICS:
            load_lesson(topic)

    async def page(self, actor: Actor, typed_topic: str, index: int = 0) -> Message:
        """An old button may name a page past the end of a lesson since shortened: it gets the last."""
        topic = find_topic(typed_topic).name
        lesson = load_lesson(topic)
        index = max(0, min(index, len(lesson.pages) - 1))
        run = self._workers.heavy if lesson.needs_solver(lesson.pages[index]) else self._workers.quick
        worked = await run(actor.id, partial(work_page, topic, index), cache=True)
        return page_message(topic, index, worked, await self._spots.picture(worked.figure, actor.id))

    async def chart(self, actor: Actor, code: str) -> Message:
        chart = Chart.from_code(code)
        solved = await self._workers.heavy(actor.id, partial(solve_chart, chart), cache=True)
        return chart_message(chart, solved, await self._spots.picture(solved.figure, actor.id))
