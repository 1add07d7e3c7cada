"""A priced call as a question for the daily."""

from core.calculators.potodds import Options
from core.calculators.potodds.compute import read_price, read_street
from core.calculators.potodds.price import Holding
from core.drills.scenario import Scenario
from core.drills.topics.pot_odds import call_or_fold
from core.errors import UserError
from core.parsing.unsuited import read_board, read_hand_and_board
from core.poker.draws import read_draws
from core.poker.street import Street


def question(options: Options) -> Scenario:
    price = read_price(options.pot, options.bet, options.stack).value
    if options.against:
        raise UserError("A call-or-fold question is graded by its outs. Leave out `against` to queue it.")
    hand, board = (
        read_hand_and_board(options.hand, options.board).value
        if options.hand
        else ((), read_board(options.board).value)
    )
    street = read_street(options.street, len(board))
    if street == "river":
        raise UserError("A call-or-fold question needs a card to come. Give a flop or a turn.")
    if hand and board and options.outs is None and Holding(hand, board, read_draws(hand, board)).is_made:
        raise UserError(
            "That hand is already made, and may win without a draw. "
            "If it is behind, give its outs, such as `outs:9`."
        )
    return call_or_fold(
        pot=price.pot,
        bet=price.bet,
        outs=options.outs,
        street=Street.TURN if street == "turn" else Street.FLOP,
        stack=price.stack,
        hand=hand,
        board=board if hand else (),
        currency=price.currency,
    )
