"""What knockouts pay, and what that is worth in chips, for the calculators that take bounties."""

from core.messages.amounts import amount_text
from core.parsing.amounts import money
from core.poker.table import Table


def knockout_rule(table: Table) -> str:
    if table.progressive:
        return "A knockout pays half of the bounty, and adds the other half to your own."
    return "A knockout pays the whole bounty."


def bounty_rate(table: Table, currency: str, in_big_blinds: bool = True) -> str:
    """How money becomes chips."""
    chips = amount_text(table.chips_in_play / table.blinds.big) + ("bb" if in_big_blinds else " chips")
    return (
        f"The {chips} in play are worth {money(table.prize_money, currency)} of prizes and "
        f"{money(table.bounty_money, currency)} of bounties, which sets the rate."
    )
