"""Stealing the blinds: how often a raise must work, and which hands the solver steals with."""

from pydantic import JsonValue

from core.drills.building_blocks import Asker
from core.drills.preflop.dealing import Solved, solved_dealer
from core.drills.preflop.mistakes import Mistake
from core.drills.preflop.spot import Facing, SolvedSpot, Stage
from core.drills.topics.steal import rates, sizing
from core.poker.mratio import OPEN_SHOVE_BIG_BLINDS
from core.poker.preflop_solver.game import Kind

CONCEPTS = {
    "break-even": "How often a steal must work",
    "fold-chance": "The chance that everyone folds",
    "steal-or-fold": "Steal or fold",
    "short-stack": "A short stack behind",
    "sizing": "The size of a steal",
    "adjust": "Adjusting to the blinds",
}
MISTAKES = {
    "ignores-antes": "you leave the antes out of what a steal wins",
    "misprices-steal": "you misjudge what a steal risks against what it wins",
    "miscombines-folds": "you misjudge the chance of getting past several players",
    "steals-too-wide": "you steal with hands that lose chips",
    "steals-too-little": "you pass up profitable steals",
    "missizes": "you pick a raise size that does not pay for its risk",
    "limps": "you limp when you should steal",
    "overplays": "you raise from the small blind with hands that should limp",
    # No question deals this now, but members' stored answers name it.
    "does-not-adjust": "you keep the same steals when the table changes",
}
_TAGS = {
    Mistake.TOO_TIGHT: "steals-too-little",
    Mistake.CALLS_TOO_WIDE: "steals-too-wide",
    Mistake.RAISES_TOO_WIDE: "steals-too-wide",
    Mistake.TOO_PASSIVE: "limps",
    Mistake.SHOVES_TOO_DEEP: "missizes",
    Mistake.RAISES_TOO_SHORT: "missizes",
}
_USUAL_OPENS = {
    "CO": "with antes, open about a third of hands in the cutoff.",
    "BTN": "with antes, open about half of hands on the button.",
    "SB": "with antes, play most hands from the small blind.",
}


def _is_steal(spot: SolvedSpot, short_behind: bool) -> bool:
    return (
        spot.stage in (Stage.EARLY, Stage.MIDDLE)
        and spot.position in _USUAL_OPENS
        and spot.offers(Kind.RAISE)
        and spot.depth > OPEN_SHOVE_BIG_BLINDS
        and (min(spot.behind) <= OPEN_SHOVE_BIG_BLINDS) == short_behind
    )


def _steal_facts(spot: SolvedSpot, hand: int) -> dict[str, JsonValue]:
    """The small raise: its size, what it risks, and how often each seat behind folds to it."""
    decision = spot.decision
    index = [choice.kind for choice in decision.choices].index(Kind.RAISE)
    size, (_, replies) = decision.choices[index].to or 0, decision.replies(index, hand)
    plays = (sum(each.share for each in replies if each.seat == seat) for seat in decision.state.waiting[1:])
    return {
        "raises": [size],
        "bet": round(size - decision.state.bets[decision.seat], 3),
        "folds": [round(max(1 - share, 0), 3) for share in plays],
    }


def _against_known_blinds(spot: SolvedSpot) -> str:
    if "folds" in spot.arguments["lock"]:
        return "the more the blinds fold, the wider you steal."
    return "steal less from blinds that 3-bet a lot."


_CONCEPTS: dict[str, Solved | Asker] = {
    "break-even": rates.ask_break_even,
    "fold-chance": rates.ask_fold_chance,
    "steal-or-fold": Solved(
        lambda spot: _is_steal(spot, short_behind=False),
        (2, 2, 2),
        lambda spot: _USUAL_OPENS[spot.position],
        _steal_facts,
    ),
    "short-stack": Solved(
        lambda spot: _is_steal(spot, short_behind=True),
        (1, 2, 2),
        lambda _: "steal a little less into a stack that can shove over you.",
        _steal_facts,
    ),
    "sizing": sizing.ask_size,
    "adjust": Solved(lambda spot: spot.stage is Stage.KNOWN_BLINDS, (1, 2, 3), _against_known_blinds),
}
deal = solved_dealer("steal", _CONCEPTS, (Facing.NOBODY,), _TAGS)
