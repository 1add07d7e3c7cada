"""A priced call as a question for the daily."""

from core.calculators.potodds import Options
from core.calculators.potodds.compute import read_price, read_street
from core.drills.scenario import Scenario
from core.drills.topics.pot_odds import call_or_fold
from core.errors import UserError
from core.parsing.cards import parse_board, parse_hand
from core.poker.street import Street


def question(options: Options) -> Scenario:
    price = read_price(options.pot, options.bet, options.stack).value
    board = parse_board(options.board)
    street = read_street(options.street, len(board))
    if street == "river":
        raise UserError("A call-or-fold question needs a card to come. Give a flop or a turn.")
    hand = parse_hand(options.hand) if options.hand else ()
    return call_or_fold(
        pot=price.pot,
        bet=price.bet,
        outs=options.outs,
        street=Street.TURN if street == "turn" else Street.FLOP,
        stack=price.stack,
        hand=hand,
        board=board if hand else (),
    )
