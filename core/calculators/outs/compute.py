"""Reads a hand and a board, and finds the outs, alone or against a hand or range."""

from core.calculators.equity.report import Player
from core.calculators.outs import Options
from core.calculators.outs.report import draws_report, outs_report
from core.errors import UserError
from core.messages.report import Report
from core.parsing.cards import check_distinct, parse_board, parse_hand
from core.parsing.ranges import parse_range, reading_notes
from core.poker.draws import read_draws
from core.poker.equity import Holdings, equity_of
from core.poker.outs import outs_against
from core.poker.ranges import without_cards
from core.text import quote


def compute(options: Options) -> Report:
    hole, shared = parse_hand(options.hand), parse_board(options.board)
    if not shared:
        raise UserError("Outs need a flop or a turn. Give a board of 3 or 4 cards, like `9d 6d 2c`.")
    check_distinct(hole, shared)
    if options.against is None or not options.against.strip():
        return draws_report(hole, shared, read_draws(hole, shared))
    weights = parse_range(options.against)
    villain = Player.of_range(weights)
    check_distinct(hole, shared, villain.hand or ())
    if not without_cards(weights, (*hole, *shared)).any():
        raise UserError(
            f"Every hand in {quote(options.against)} needs one of your cards or the board's. Widen the range."
        )
    equity = equity_of([Holdings.of_hand(hole), villain.holdings], shared)
    outs = outs_against(hole, shared, villain.holdings)
    return outs_report(hole, shared, villain, outs, equity, reading_notes(options.against))
