"""The topic, concept and mistakes that a priced decision is filed under, so that the coach can use it."""

from core.drills.preflop.mistakes import mistake_of
from core.poker.cards import combo_of
from core.poker.hand_kinds import HandKind, hand_kinds
from core.poker.preflop_solver.game import Kind
from core.pricing.priced import Priced
from core.pricing.situation import Situation, last_aggressor, situation_of

_TOPICS = {
    Situation.OPEN: "open",
    Situation.FACING_LIMP: "open",
    Situation.FACING_OPEN: "facing-open",
    Situation.FACING_THREE_BET: "facing-3-bet",
    Situation.FACING_SHOVE: "call-shove",
    Situation.CONTINUATION_BET: "c-bet",
    Situation.FLOP_BET: "c-bet",
    Situation.TURN_BET: "barrel",
    Situation.RIVER_BET: "river-bet",
    Situation.FACING_BET: "facing-bet",
    Situation.FACING_RIVER_BET: "river-call",
}
_AGGRESSIVE = ("bet", "raise", "all_in")


def topic_of(priced: Priced) -> str:
    return _TOPICS[situation_of(priced.state)]


def concept_of(priced: Priced) -> str:
    state, topic = priced.state, topic_of(priced)
    seat = state.table.names[state.actor]
    if topic == "open":
        return (
            "small-blind"
            if seat in ("SB", "BB")
            else "late-position"
            if seat in ("CO", "BTN")
            else "early-position"
        )
    if topic == "facing-open":
        return {"BB": "big-blind", "SB": "small-blind"}.get(seat, "in-position")
    if topic == "facing-3-bet":
        order, raised = state.table.after(state.table.button), last_aggressor(state)
        return (
            "in-position"
            if raised and order.index(state.actor) > order.index(raised.player)
            else "out-of-position"
        )
    if topic == "call-shove":
        return "big-blind" if len(state.waiting) == 1 else "players-behind"
    if topic == "river-call":
        return "count-combos"
    concepts = (
        ("value", "showdown", "bluffs")
        if topic == "river-bet"
        else ("strong-hands", "medium-pairs", "unpaired")
    )
    return concepts[(_kind(priced) > HandKind.TOP_PAIR) + (_kind(priced) > HandKind.WEAK_PAIR)]


def mistake_tag(priced: Priced, index: int) -> str | None:
    """What taking this option stands for, should it be an error. None where the topic has no word for it."""
    chosen, best = priced.options[index].action, priced.options[priced.main].action
    situation = situation_of(priced.state)
    if situation is Situation.FACING_LIMP:
        return None
    if situation is Situation.FACING_SHOVE:
        return "calls-too-tight" if chosen == "fold" else "calls-too-wide" if best == "fold" else None
    if priced.solver == "preflop":
        return mistake_of(Kind(chosen), Kind(best)).value
    if situation is Situation.FACING_RIVER_BET:
        return (
            "overfolding"
            if chosen == "fold"
            else "paying-off"
            if (chosen, best) == ("call", "fold")
            else None
        )
    is_made = _kind(priced) <= HandKind.WEAK_PAIR
    if chosen in _AGGRESSIVE:
        if best in _AGGRESSIVE:
            return "wrong-size"
        if not is_made:
            return "poor-bluffs"
        if priced.state.to_call:
            return "overplaying"
        return "never-trapping" if _kind(priced) <= HandKind.TWO_PAIR else "betting-too-thin"
    if chosen == "check":
        return "missing-value" if is_made else "missing-bluffs"
    return "overfolding" if chosen == "fold" else "calling-too-wide" if best == "fold" else "too-passive"


def _kind(priced: Priced) -> HandKind:
    return HandKind(hand_kinds(priced.state.board)[combo_of(*priced.cards)])
