"""Reads the question in the quick lane, and solves and words it in the heavy one."""

from dataclasses import replace
from functools import partial

from core.calculators.preflop import Options
from core.calculators.preflop.reading import Request, read_request
from core.calculators.preflop.report import preflop_report
from core.calculators.preflop.view import solved_view
from core.calculators.stages import Progress, Stages, run_stages
from core.messages.report import Report


def compute(options: Options) -> Report:
    """For a terminal or a program, which have room for the details. The bot runs `stages` itself."""
    return run_stages(stages(replace(options, details=options.details is not False)))


def stages(options: Options) -> Stages:
    report: Report = yield partial(_answer, read_request(options))
    return report


def _answer(request: Request, *, progress: Progress | None = None) -> Report:
    """A solution is too large to send back, so it stays in the solver's cache and the report is made here."""
    return preflop_report(solved_view(request))
