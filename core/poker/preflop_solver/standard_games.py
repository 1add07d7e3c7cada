"""The equal-stack tables whose solves are shipped."""

from core.poker.preflop_solver.game import Game, Rake
from core.poker.table import Blinds, Table

DEPTHS = (8, 10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 80, 100)
CASH_RAKE = Rake(0.05, 0.6)
NO_ANTE = Blinds(0.5, 1)
BIG_BLIND_ANTE = Blinds(0.5, 1, big_blind_ante=1)
_ANTE_EACH = Blinds(0.5, 1, 0.125)

STANDARD_GAMES = tuple(
    Game(Table((depth,) * seats, blinds), rake)
    for blinds, rake, seat_counts, depths in (
        (BIG_BLIND_ANTE, Rake(), range(2, 10), DEPTHS),
        (_ANTE_EACH, Rake(), (8,), (10, 15, 20, 25, 30, 40, 50, 100)),
        (NO_ANTE, Rake(), (2, 3), DEPTHS),
        (NO_ANTE, Rake(), (4, 5, 6), (10, 15, 20, 25, 40, 50, 100)),
        (NO_ANTE, CASH_RAKE, range(2, 7), (100,)),
    )
    for seats in seat_counts
    for depth in depths
)
"""In big blinds. The same tables in chips share their solves."""


def solve_name(game: Game, first: int) -> str | None:
    """What the solve from this seat's first-in decision is stored as, or None if no such solve could be.

    In chips, seats that have folded change nothing but the antes, so tables of several sizes share solves.

    >>> solve_name(Game(Table((2500,) * 6, Blinds(50, 100, big_blind_ante=100))), 3)
    '3 to act, 25bb, small blind 0.5, antes 0 each and 1 in all, rake 0 up to 0'
    """
    table, big = game.table, game.table.blinds.big
    unusual = game.locks or game.all_in_or_fold or table.plays_for_money or table.dead_small_blind
    if unusual or len(set(table.stacks)) > 1:
        return None
    seats = "heads-up" if table.seats == 2 else f"{table.seats - first} to act"
    blinds, (share, cap) = table.blinds, game.rake
    return (
        f"{seats}, {table.stacks[0] / big:g}bb, small blind {blinds.small / big:g}, "
        f"antes {blinds.ante / big:g} each and {blinds.total_antes(table.seats) / big:g} in all, "
        f"rake {share:g} up to {cap / big if share else 0:g}"
    )
