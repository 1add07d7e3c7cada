"""A command for each calculator, made from its declared options."""

import json
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from core.calculators.options import Option
from core.calculators.registry import CALCULATORS, Calculator, Given
from core.errors import UserError
from core.messages.layout import terminal_text
from core.messages.report import Report
from core.text import quote

app = typer.Typer()

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class _BooleansAsFlags(TyperCommand):
    """Lets an option that takes true or false, as it does in Discord, also be `--name` or `--no-name`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags = [_flag(each) for each in CALCULATORS[self.name or ""].options.values() if each.type is bool]
        negated = {f"--no-{flag[2:]}": f"{flag}=false" for flag in flags}
        spelt_out = [
            f"{arg}=true" if arg in flags and following.startswith("--") else negated.get(arg, arg)
            for arg, following in zip(args, [*args[1:], "--"], strict=False)
        ]
        return super().parse_args(ctx, spelt_out)


def add_command(calculator: Calculator) -> None:
    options = calculator.options

    def command(as_json: bool, **typed: Any) -> None:
        given = {name: _read(options[name], text) for name, text in typed.items() if text is not None}
        report = _run_with_bar(calculator, given) if calculator.shows_progress else calculator.run(given)
        typer.echo(json.dumps(report.data, allow_nan=False) if as_json else terminal_text(report))

    json_flag = Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=JsonFlag)
    parameters = [*map(_parameter, options.values()), json_flag]
    # Typer reads a command's options from these two.
    vars(command)["__signature__"] = Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command(calculator.name, cls=_BooleansAsFlags, help=calculator.summary)(command)


def _run_with_bar(calculator: Calculator, given: Given) -> Report:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Solving", total=1)
        return calculator.run(given, lambda share: bar.update(task, completed=share))


def _flag(option: Option) -> str:
    return "--" + option.name.replace("_", "-")


def _parameter(option: Option) -> Parameter:
    """Numbers and booleans arrive as text, so that `_read` can take `1,000` and name what is wrong."""
    text = f"{option.help}: {', '.join(option.choices)}." if option.choices else f"{option.help}."
    if option.type is bool:
        text += f" --no-{_flag(option)[2:]} means false."
    info = typer.Option(help=text, metavar={int: "N", bool: "true|false"}.get(option.type), readable=False)
    default = option.default if not isinstance(option.default, int) else str(option.default).lower()
    annotation = Annotated[Path, info] if option.type is bytes else Annotated[str, info]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _read(option: Option, typed: Any) -> Any:
    from core.parsing.amounts import parse_count

    if option.type is int:
        return parse_count(typed, f"number of {option.counts or option.name}")
    if option.type is bool:
        if typed.lower() not in _TRUTH:
            raise UserError(f"`{_flag(option)}` is `true` or `false`, not {quote(typed)}.")
        return _TRUTH[typed.lower()]
    return _read_file(typed) if option.type is bytes else typed


def _read_file(path: Path) -> bytes:
    """Reads no more than it takes to see that a file is over the limit."""
    from core.parsing.decoding import MOST_BYTES

    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(
            f"Cannot read {quote(path.name)}: {error.strerror}. Give the path of a CSV file."
        ) from None


for each in CALCULATORS.values():
    add_command(each)
