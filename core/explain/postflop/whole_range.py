"""What a whole range does at one decision: by starting hand, as a grid, and by kind of hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.explain.postflop.working import action_label
from core.figures import GridAction, StrategyFigure
from core.poker.cards import COMBO_CLASS, COMBOS, Card, card_names, class_of
from core.poker.hand_kinds import HandKind, hand_kinds
from core.poker.postflop.solution import Decision
from core.poker.ranges import without_cards


class KindPlay(NamedTuple):
    kind: HandKind
    share: float
    """Of the range at the decision."""
    frequencies: tuple[float, ...]
    """[action]"""


def play_by_kind(decision: Decision) -> list[KindPlay]:
    """The kinds that make up at least a thousandth of the range, best first."""
    kinds = hand_kinds(decision.state.board)
    taken = np.array(
        [np.bincount(kinds, decision.weights * each, len(HandKind)) for each in decision.strategy]
    )
    shares = taken.sum(axis=0)
    return [
        KindPlay(kind, float(shares[kind]), tuple((taken[:, kind] / shares[kind]).tolist()))
        for kind in HandKind
        if shares[kind] >= 0.001
    ]


def strategy_figure(
    decision: Decision, title: str, hand: Sequence[Card] = (), unit: str = "", caption: str = ""
) -> StrategyFigure:
    """A class is as high as the share of its possible combos that is here, with the highest scaled to 1."""
    board, reach = decision.state.board, decision.reach[decision.player].astype(np.float64)
    here = np.bincount(COMBO_CLASS, reach)
    heights = here / np.maximum(np.bincount(COMBO_CLASS, without_cards(np.ones(len(COMBOS)), board)), 1)
    actions = (
        GridAction(
            label=action_label(decision, action, unit),
            action=name,
            share=round(float(decision.frequencies[action]), 4),
            frequencies=_rounded(
                np.bincount(COMBO_CLASS, reach * decision.strategy[action]) / np.maximum(here, 1e-300)
            ),
        )
        for action, name in enumerate(decision.names)
    )
    return StrategyFigure(
        title=title,
        actions=tuple(actions),
        weights=_rounded(heights / heights.max()),
        marked=class_of(*hand) if hand else None,
        board=card_names(board),
        caption=caption,
    )


def _rounded(values: NDArray[np.floating]) -> tuple[float, ...]:
    return tuple(values.round(3).tolist())
