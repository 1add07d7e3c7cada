"""What the command line's calculators print."""

import json
from typing import Annotated

import typer

from core.messages.layout import terminal_text
from core.messages.report import Report

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def print_report(report: Report, as_json: bool) -> None:
    typer.echo(json.dumps(report.data, allow_nan=False) if as_json else terminal_text(report))
