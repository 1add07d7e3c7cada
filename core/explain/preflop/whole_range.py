"""What a whole range does at one decision before the flop, as a grid and in a sentence."""

from typing import TYPE_CHECKING

from core.explain.preflop.words import action_label, bb, raise_name, situation
from core.figures import GridAction, StrategyFigure
from core.poker.hand_state import HandState
from core.poker.preflop_solver.choices import Betting
from core.poker.preflop_solver.game import Kind
from core.text import listed, percent

if TYPE_CHECKING:
    from core.poker.preflop_solver.solution import Decision


def strategy_figure(decision: "Decision", hand: int | None = None, title: str = "") -> StrategyFigure:
    """A class is as high as how often it comes here, with the highest scaled to 1."""
    actions = (
        GridAction(
            label=action_label(decision.state, choice),
            action=choice.kind.value,
            share=round(float(share), 4),
            frequencies=tuple(frequencies.round(3).tolist()),
        )
        for choice, share, frequencies in zip(
            decision.choices, decision.shares, decision.strategy, strict=True
        )
    )
    return StrategyFigure(
        title=title or situation(decision.state),
        actions=tuple(actions),
        weights=tuple((decision.reach / decision.reach.max()).round(3).tolist()),
        marked=hand,
        caption=table_caption(decision.state),
    )


def table_caption(state: HandState) -> str:
    """`25bb effective · 8 players · ICM`, for the player to act."""
    table, raiser = state.table, Betting.of(state).raiser
    depth = state.effective_stack(state.actor)
    if raiser is not None:
        depth = min(depth, table.stacks[raiser])
    stakes = ("ICM" if table.payouts else "chip EV") + " · bounties" * bool(table.bounties)
    return f"{bb(round(depth / table.blinds.big, 1))} effective · {table.seats} players · {stakes}"


def range_play(decision: "Decision") -> str:
    """`raises 18%, shoves 7% and folds 75%`, of the hands that come here."""
    raises = Betting.of(decision.state).raises
    verbs = {Kind.RAISE: f"{raise_name(raises)}s", Kind.ALL_IN: "shoves"}
    verbs[Kind.CALL] = "calls" if raises else "limps"
    plays = [
        f"{verbs.get(choice.kind, f'{choice.kind}s')} {percent(share)}"
        for choice, share in zip(decision.choices, decision.shares.tolist(), strict=True)
        if share >= 0.0005
    ]
    return listed(plays[::-1])
