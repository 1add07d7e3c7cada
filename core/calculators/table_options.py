"""The options that describe a tournament, declared once for every calculator that takes them."""

from typing import Any

from core.calculators.options import option
from core.poker.payouts import SUGGESTED_PAYOUTS

_TABLE = ("stacks", "blinds", "payouts", "others", "bounties", "knockout", "left", "average")


def payouts_option() -> Any:
    return option(
        "The prizes, like 50/30/20, mtt-200 or 10 seats, to solve by ICM",
        default=None,
        suggestions=SUGGESTED_PAYOUTS,
    )


def others_option() -> Any:
    return option("The stacks at other tables", default=None)


def bounties_option() -> Any:
    return option("Each player's whole bounty, in the order of the stacks, like $50 $125 $50", default=None)


def knockout_option() -> Any:
    return option(
        "Progressive (the default) pays half of a bounty, and plain pays it all",
        default=None,
        choices=("progressive", "plain"),
    )


def left_option() -> Any:
    return option("How many players are left in the whole event, 2,000 at most", default=None)


def average_option() -> Any:
    return option("The average stack of all the players left, like 45k or 30bb", default=None)


def table_arguments(options: object) -> dict[str, Any]:
    """Those of a calculator's options that `core.parsing.table.read_table` takes."""
    return {name: value for name, value in vars(options).items() if name in _TABLE}
