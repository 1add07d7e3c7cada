"""A hand state as the figure that the table picture is drawn from."""

from collections.abc import Sequence

from core.figures import FACE_DOWN, Seat, TableFigure
from core.poker.cards import card_names
from core.poker.hand_state import HandState
from core.text import number


def figure_of(
    state: HandState,
    hero: int | None,
    cards: Sequence[str] = (),
    captions: Sequence[str] = (),
    *,
    before_posting: bool = False,
    in_big_blinds: bool = False,
) -> TableFigure:
    """Seats go by position, and only hero's `cards` are face up.

    Each seat shows the chips behind or, with `before_posting`, the stack that it began the hand with.
    """
    table, names = state.table, state.table.names
    moves = {action.player: f"{action.move}s" for action in state.actions if action.street is state.street}

    def amount(chips: float) -> str:
        return number(chips / table.blinds.big, 1) + "bb" if in_big_blinds else number(chips)

    def seat(player: int) -> Seat:
        folded = player in state.folded
        held = tuple(cards) if player == hero and cards else (FACE_DOWN, FACE_DOWN)
        return Seat(
            name=f"You ({names[player]})" if player == hero else names[player],
            stack=amount((table.stacks if before_posting else state.stacks)[player]),
            bet=amount(state.bets[player]) if state.bets[player] else "",
            action="" if folded else moves.get(player, "") if state.stacks[player] else "all-in",
            cards=() if folded else held,
            hero=player == hero,
            button=player == table.button,
            folded=folded,
        )

    return TableFigure(
        seats=tuple(map(seat, range(table.seats))),
        board=card_names(state.board),
        pot=amount(state.pot),
        captions=(f"Blinds {table.blinds.text}", *captions, *["Stacks before posting"] * before_posting),
    )
