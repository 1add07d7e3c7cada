"""Invented tournament hands, in which everyone plays plausibly before the flop and at random after it."""

import numpy as np

from core.poker.cards import card_names, class_of
from core.poker.hand_state import HandState, Move
from core.poker.ranges import classes_by_strength
from core.poker.street import Street
from core.poker.table import Blinds, Table

SEATS = 8
_BLINDS = Blinds(100, 200, big_blind_ante=200)


def played_hand(rng: np.random.Generator, number: int, big_blinds: float) -> str:
    """As PHH, with stacks around `big_blinds`. Only hero, whose seat rotates, is dealt face up."""
    stacks = (50 * np.ceil(4 * big_blinds * rng.lognormal(0, 0.5, SEATS))).astype(int).tolist()
    deck = rng.permutation(52).tolist()
    hands = [deck[2 * player : 2 * player + 2] for player in range(SEATS)]
    # PHH counts from the small blind.
    order = [SEATS - 2, SEATS - 1, *range(SEATS - 2)]
    names = {player: f"p{place + 1}" for place, player in enumerate(order)}
    cards = {player: "".join(card_names(hand)) for player, hand in enumerate(hands)}
    lines = [f"d dh {names[each]} {cards[each] if each == number % SEATS else '????'}" for each in order]
    state = HandState.start(Table(tuple(stacks), _BLINDS))
    while not state.is_over:
        if not state.waiting:
            dealt = deck[-5:][len(state.board) : state.street.next.board_size]
            state = state.deal(dealt)
            lines.append(f"d db {''.join(card_names(dealt))}")
            continue
        place = classes_by_strength().index(class_of(*hands[state.actor])) / 169
        state = (
            _preflop(state, place * rng.lognormal(0, 0.3))
            if state.street is Street.PREFLOP
            else _later(state, rng)
        )
        action = state.actions[-1]
        move = (
            "f"
            if action.move is Move.FOLD
            else "cc"
            if action.paid <= action.to_call
            else f"cbr {action.total}"
        )
        lines.append(f"{names[action.player]} {move}")
    if len(state.live) > 1:
        lines += [f"{names[player]} sm {cards[player]}" for player in state.live]
    later = [0] * (SEATS - 2)
    return (
        f'variant = "NT"\nantes = {[0, 200, *later]}\nblinds_or_straddles = {[100, 200, *later]}\n'
        "min_bet = 200\n"
        f"starting_stacks = {[stacks[player] for player in order]}\nactions = {lines}\nhand = {number + 1}\n"
    )


def _preflop(state: HandState, place: float) -> HandState:
    """`place` is about the share of hands that are better."""
    faced = state.current_bet / _BLINDS.big
    if faced == 1:
        raises, calls = 0.9 / (len(state.waiting) + 0.5) + 0.06, 0.9 / (len(state.waiting) + 0.5) + 0.1
    else:
        raises, calls = 0.1 / faced, (1.2 if state.actor == SEATS - 1 else 0.3) / faced
    if place < raises and state.can_raise:
        return _raise(state, state.current_bet * (2.2 if faced == 1 else 3))
    return state.check_or_call() if place < calls or not state.to_call else state.fold()


def _later(state: HandState, rng: np.random.Generator) -> HandState:
    luck = rng.random()
    if luck < (0.08 if state.to_call else 0.45) and state.can_raise:
        return _raise(state, 3 * state.current_bet or state.pot * rng.uniform(0.25, 0.9))
    return state.fold() if state.to_call and luck > 0.55 else state.check_or_call()


def _raise(state: HandState, total: float) -> HandState:
    return state.raise_to(
        state.all_in
        if total > 0.2 * state.all_in + state.pot / 4
        else max(round(total), state.smallest_raise)
    )
