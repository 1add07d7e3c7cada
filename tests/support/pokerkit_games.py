"""Hands replayed through pokerkit and ranked by treys: the oracles for showdowns and betting."""

import warnings
from fractions import Fraction

import pokerkit as pk
import treys

AUTOMATIONS = (
    pk.Automation.ANTE_POSTING,
    pk.Automation.BET_COLLECTION,
    pk.Automation.BLIND_OR_STRADDLE_POSTING,
    pk.Automation.RUNOUT_COUNT_SELECTION,
    pk.Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    pk.Automation.HAND_KILLING,
    pk.Automation.CHIPS_PUSHING,
    pk.Automation.CHIPS_PULLING,
)
DEALING = (pk.Automation.CARD_BURNING, pk.Automation.HOLE_DEALING, pk.Automation.BOARD_DEALING)
HAND_TYPES = {
    "holdem": pk.NoLimitTexasHoldem.hand_types,
    "omaha": pk.PotLimitOmahaHoldem.hand_types,
    "omaha8": pk.FixedLimitOmahaHoldemHighLowSplitEightOrBetter.hand_types,
    "stud": pk.FixedLimitSevenCardStud.hand_types,
    "draw": (pk.StandardHighHand,),
}
TREYS = treys.Evaluator()


def treys_rank(cards):
    """Lower is better."""
    return TREYS.evaluate([treys.Card.new(card) for card in cards], [])


def winners_label(winners, players):
    """The button that says these players win."""
    if len(winners) == 1:
        return f"Player {winners[0] + 1}"
    if len(winners) == players:
        return {2: "Split pot", 3: "All three split"}[players]
    return f"{winners[0] + 1} and {winners[1] + 1} split"


def play_out(game, hands, board, bets):
    """A finished state in which each player put in their bet, and those with no cards folded.

    The biggest live stack bets up to what each folder put in, a street at a time, and then the rest.
    """
    size = max(map(len, hands))
    # pokerkit divides fractions exactly, and whole numbers with an odd chip.
    bets = list(map(Fraction, bets))
    stacks = [bet if hand else bet + 1 for hand, bet in zip(hands, bets, strict=True)]
    bettor = max((player for player, hand in enumerate(hands) if hand), key=stacks.__getitem__)
    targets = [*sorted({bet for hand, bet in zip(hands, bets, strict=True) if not hand}), bets[bettor]]

    def street(own=0, shared=0):
        return pk.Street(False, (False,) * own, shared, not own and not shared, pk.Opening.POSITION, 1, None)

    streets = (street(own=size), *(street() for _ in targets[1:]), street(shared=len(board)))
    state = pk.State(
        AUTOMATIONS, pk.Deck.STANDARD, HAND_TYPES[game], streets, pk.BettingStructure.NO_LIMIT,
        True, Fraction(1), 0, 0, stacks, len(hands),
    )  # fmt: skip
    shown = {*board, *(card for hand in hands for card in hand)}
    spare = [repr(card) for card in pk.Deck.STANDARD if repr(card) not in shown]
    for player, hand in enumerate(hands):
        state.deal_hole("".join(hand or [spare.pop() for _ in range(size)]), player)
    while state.status:
        if state.can_stand_pat_or_discard():
            state.stand_pat_or_discard()
        elif state.actor_index is None:
            with warnings.catch_warnings(action="ignore"):
                state.deal_board("".join(board))
        else:
            actor, paid = state.actor_index, -state.payoffs[state.actor_index]
            target = targets[min(state.street_index, len(targets) - 1)]
            if not hands[actor] and paid + state.checking_or_calling_amount > bets[actor]:
                state.fold()
            elif actor == bettor and paid < target:
                state.complete_bet_or_raise_to(target - paid)
            else:
                state.check_or_call()
    return state


def winnings(game, hands, board, bets):
    state = play_out(game, hands, board, bets)
    return [payoff + bet for payoff, bet in zip(state.payoffs, bets, strict=True)]


def betting_state(limit, stacks, small_blind, big_blind, antes=0):
    """Stacks run from the small blind to the button; heads-up, from the big blind."""
    blinds = (small_blind, big_blind)
    if limit == "fixed-limit":
        game = pk.FixedLimitTexasHoldem(AUTOMATIONS + DEALING, False, antes, blinds, big_blind, 2 * big_blind)
    else:
        kind = pk.NoLimitTexasHoldem if limit == "no-limit" else pk.PotLimitOmahaHoldem
        game = kind(AUTOMATIONS + DEALING, False, antes, blinds, big_blind)
    return game(stacks, len(stacks))
