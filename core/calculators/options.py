"""How a calculator declares its options. Its two commands and its `calculate` are made from them."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import MISSING, dataclass, field, fields
from importlib import import_module
from typing import Any, ParamSpec, dataclass_transform, get_args

from core.messages.report import Report

P = ParamSpec("P")

BLINDS_HELP = "Like 200/400, 200/400/25 or 200/400 BBA"


@dataclass(frozen=True)
class Option:
    name: str
    type: type
    """`str`, `int`, `bool`, or `bytes` for a file."""
    default: Any
    """`inspect.Parameter.empty` if the option is required."""
    help: str
    choices: tuple[str, ...] = ()
    """All that Discord offers. The command line passes on any text, for the calculator to read."""
    suggestions: Collection[str] = ()
    counts: str = ""
    """What an `int` counts, for error messages, where its name does not say."""
    multiline: bool = False
    slash: bool = True
    """False leaves it out of the slash command. The command line and follow-up buttons can still set it."""

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty


def option(help: str, *, default: Any = MISSING, **details: Any) -> Any:
    """Declares a field of a calculator's `Options`. `details` are further fields of `Option`."""
    return field(default=default, metadata={"help": help, **details})


@dataclass_transform(kw_only_default=True, field_specifiers=(option,))
class BaseOptions:
    """Each subclass is a frozen dataclass whose fields are given by keyword."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


def options_of(model: Any) -> dict[str, Option]:
    found = {}
    for each in fields(model):
        kind, *_none = get_args(each.type) or (each.type,)
        default = inspect.Parameter.empty if each.default is MISSING else each.default
        found[each.name] = Option(each.name, kind, default, **each.metadata)
    return found


def calculate_from(model: Callable[P, BaseOptions]) -> Callable[P, Report]:
    """A package's public `calculate`. Its first call imports the `compute` module and the engines."""

    def calculate(*args: P.args, **kwargs: P.kwargs) -> Report:
        report: Report = import_module(f"{model.__module__}.compute").compute(model(*args, **kwargs))
        return report

    # So that `help` shows the keywords, and `pickle` finds the function in its package.
    vars(calculate)["__signature__"] = inspect.signature(model).replace(return_annotation=Report)
    calculate.__module__, calculate.__qualname__ = model.__module__, "calculate"
    return calculate
