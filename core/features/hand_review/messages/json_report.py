"""Reviewed and skipped hands as `railbird review --json` prints them."""

from core.drills.scenario import Option
from core.histories.hand import Skipped
from core.poker.cards import card_names
from core.poker.mratio import zone_of
from core.pricing.situation import Situation
from core.review.decisions import Decision, HandReview
from core.review.verdicts import Verdict
from core.text import plain


def hand_json(review: HandReview) -> dict[str, object]:
    hand = review.hand
    return {
        "id": hand.id,
        "site": hand.heading.site,
        "players": [player.name for player in hand.players],
        "stacks": [player.stack for player in hand.players],
        "small_blind": hand.heading.small_blind,
        "big_blind": hand.heading.big_blind,
        "antes": hand.antes,
        "hero": hand.hero,
        "hero_cards": card_names(hand.hero_cards),
        "position": review.position,
        "m": review.m,
        "zone": None if review.m is None else zone_of(review.m),
        "board": card_names(hand.boards[0]),
        "net": review.net,
        "all_in_ev": review.all_in_ev,
        "all_ins": [
            {"street": all_in.street.value, "players": all_in.contenders, "equities": all_in.equities}
            for all_in in review.all_ins
        ],
        "decisions": [_decision_json(decision) for decision in review.decisions],
    }


def skipped_json(skipped: Skipped) -> dict[str, object]:
    return {
        "reason": plain(skipped.reason),
        "id": skipped.id or None,
        "file": skipped.file,
        "line": skipped.line or None,
    }


def _decision_json(decision: Decision) -> dict[str, object]:
    action, verdict = decision.action, decision.verdict
    return {
        "street": action.street.value,
        "action": action.move.value,
        "amount": action.paid,
        "all_in": action.all_in,
        "pot": decision.pot,
        "to_call": action.to_call,
        "required_equity": decision.required_equity,
        "outs": card_names(decision.draws.outs) if decision.draws else None,
        "grade": verdict and verdict.chosen.grade.value,
        "best": verdict and _best(verdict),
        "ev_lost": verdict and verdict.lost,
        "model": verdict and ("ICM" if verdict.by_icm else "chip EV"),
        "not_graded": decision.not_graded,
        "confidence": verdict and verdict.confidence.value,
        "margin": verdict and verdict.margin,
        "options": verdict and list(map(_option_json, verdict.options)),
        "assumed": verdict and list(map(plain, verdict.pricing_notes)),
    }


def _best(verdict: Verdict) -> str | None:
    """Against an all-in, going all-in too is a call unless a plain call is also on offer."""
    if verdict.best.action != "all_in":
        return verdict.best.action
    can_call = any(option.action == "call" for option in verdict.options)
    return "call" if verdict.situation is Situation.FACING_SHOVE and not can_call else "shove"


def _option_json(option: Option) -> dict[str, object]:
    return {"action": option.action, "to": option.to, "frequency": option.frequency, "ev_bb": option.ev}
