"""A calculation in stages: quick steps, with a solve between each and the next.

Its `stages(options)` is a generator that yields each solve as a job, is sent the result, and returns the
report. The bot runs the jobs in the heavy lane, where each is cached by itself, and all else in the quick
lane. So bad input is refused without queueing, and replies that share a solve never wait for it twice.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any

from core.messages.report import Report

Progress = Callable[[float], None]
"""Is told the share of the work that is done, from 0 to 1."""

Job = Callable[..., Any]
"""A picklable `functools.partial`, which also takes a `Progress` as the keyword `progress`."""

Stages = Generator[Job, Any, Report]


def run_stages(stages: Stages, progress: Progress | None = None) -> Report:
    """All of it, in this process."""
    result = None
    while not isinstance(step := _resume(stages, result), Report):
        result = step(progress=progress)
    return step


def next_stage(stages: Stages, results: Sequence[Any]) -> Job | Report:
    """What follows, in stages not yet begun, once the first jobs have given these results."""
    step = _resume(stages, None)
    for result in results:
        step = _resume(stages, result)
    return step


def _resume(stages: Stages, result: Any) -> Job | Report:
    try:
        return stages.send(result)
    except StopIteration as finished:
        report: Report = finished.value
        return report
