"""A priced semi-bluff spot as a question, with its explanations and working."""

from core.drills.grading import Action, grade_actions
from core.drills.heads_up import facing_bet
from core.drills.scenario import Level, Scenario
from core.drills.topics.semi_bluff.decision import DEEP, SHORT, Decision, Move
from core.drills.topics.semi_bluff.rule_exceptions import Fact
from core.poker import odds
from core.poker.hand_wording import draw_name
from core.poker.ranges import range_notation
from core.poker.semibluff.model import load_model
from core.poker.street import Street
from core.text import number, percent, signed

_RULES = {
    "combo": "raise a combo draw",
    "flush": "call with a flush draw",
    "open-ended": f"raise an open-ended draw from {DEEP} big blinds, and call under {SHORT}",
    "gutshot": "fold a gutshot",
}


def build_scenario(decision: Decision, level: Level, fact: Fact | None) -> Scenario:
    """`fact` is what overturns the rule of thumb, where it fails."""
    cards, spot = decision.cards, decision.spot
    blinds = f"{decision.big_blind // 2}/{decision.big_blind}"
    actions = (_fold(decision), _call(decision), _raise(decision))
    best = max(actions, key=lambda action: action.ev)
    return Scenario(
        topic="semi-bluff",
        level=level,
        concept=str(cards.draws.kind),
        question=_question(decision, level),
        assumptions=_assumptions(decision),
        big_blind=decision.big_blind,
        spot={
            **cards.facts,
            "pot": spot.pot,
            "bet": spot.bet,
            "stack": spot.stack,
            "street": cards.street.value,
            "outs": len(cards.draws.outs),
            "blinds": blinds,
            "in_position": spot.in_position,
            "opponent": next(name for name, each in load_model().opponents.items() if each == spot.opponent),
        },
        options=grade_actions(actions, spot.pot),
        reason=best.explanation.replace(
            "Best against", f"{decision.best.doing.capitalize()} is best against"
        ),
        working=(_rule_of_thumb(decision, fact), *_working(decision, level)),
        figure=facing_bet(
            cards,
            spot.pot,
            spot.bet,
            spot.stack,
            in_position=spot.in_position,
            captions=(f"Blinds {blinds}", f"Villain is {spot.opponent.described}"),
        ),
    )


def _question(decision: Decision, level: Level) -> str:
    cards, spot = decision.cards, decision.spot
    outs = f" ({len(cards.draws.outs)} outs)" if level is Level.BEGINNER else ""
    seat = "In position" if spot.in_position else "Out of position"
    return (
        f"{cards.text}: {draw_name(cards.draws)}{outs}.\n"
        f"{seat}, {number(decision.depth)}bb deep, against {spot.opponent.described}. "
        f"He bets **{number(spot.bet)}** into **{number(spot.pot)}**. **What is best?**"
    )


def _assumptions(decision: Decision) -> tuple[str, ...]:
    model, opponent = load_model(), decision.spot.opponent
    strong, good, medium, draw, air = (percent(rate, 0) for rate in opponent.bets.array)
    again = ", and he bet the flop too" if decision.cards.street is Street.TURN else ""
    turn = "last" if decision.spot.in_position else "first"
    hands = range_notation(model.in_range.astype(float))
    return (
        f"You each have {number(decision.spot.stack)}. You act {turn}.",
        f"Villain is **{opponent.described}**. He plays `{hands}`{again}.",
        f"He bets {strong} of his two pairs or better, {good} of top pairs and overpairs, {medium} of weaker "
        f"pairs, {draw} of draws and {air} of the rest.",
        f"If you raise, he folds his weakest {percent(decision.raised.folds, 0)}, moves all-in with his best "
        "hands and some draws, and calls with the others.",
        f"Later bets are {percent(model.later_bet, 0)} of the pot. You bet when you make a strong hand, "
        "call when the price is right, and never bluff. He pays you off with "
        f"{percent(1 - opponent.folds.good, 0)} of top pairs and {percent(1 - opponent.folds.medium, 0)} of "
        "weaker pairs.",
    )


def _chips(amount: float) -> str:
    return signed(amount, 0)


def _played_on(decision: Decision) -> int:
    """Taken between the rounded figures, so that the raise's parts add up as shown."""
    return round(decision.raised.ev) - round(decision.raised.won_by_folds)


def _fold(decision: Decision) -> Action:
    if decision.best is Move.FOLD:
        why = "Best against this opponent: a call costs too much, and a raise wins too few folds."
    else:
        gain = number(max(decision.evs), 0)
        why = f"Folding gives up the {gain} that {decision.best.doing} earns on average."
    return Action("Fold", 0.0, why, "folding-good-draws")


def _call(decision: Decision) -> Action:
    spot, called = decision.spot, decision.called
    price = odds.required_equity(spot.pot, spot.bet)
    why = (
        f"You pay {percent(price, 0)} of the final pot, and would win {percent(called.equity, 0)} of "
        "showdowns against the hands that he bets."
    )
    if called.ev < 0:
        why += (
            " Later bets cost you more than that edge."
            if called.equity > price
            else " What a hit wins later does not close the gap."
        )
    elif called.equity < price:
        why += " What a hit wins later closes the gap."
    if decision.best is Move.CALL:
        why = f"Best against this opponent. {why}"
    elif decision.best is Move.RAISE:
        builds = decision.raised.when_played > called.ev
        why += f" A raise earns more, {'by building the pot' if builds else 'since it can also win at once'}."
    mistake = "never-semi-bluffing" if decision.best is Move.RAISE else "calling-every-draw"
    return Action(f"Call {number(spot.bet)}", called.ev, why, mistake)


def _raise(decision: Decision) -> Action:
    spot, raised = decision.spot, decision.raised
    why = (
        f"He folds {percent(raised.folds, 0)} of the time, which is worth {_chips(raised.won_by_folds)}, "
        f"and the times that he stays in are worth {_chips(_played_on(decision))}."
    )
    if decision.best is Move.RAISE:
        why = f"Best against this opponent. {why}"
    elif decision.best is Move.CALL:
        why += " A call earns more: it costs less, and keeps his weak hands in."
    else:
        why += " The folds do not pay for the losses."
    if spot.opponent == load_model().opponents["station"]:
        mistake = "raising-stations"
    elif decision.cards.draws.kind == "gutshot":
        mistake = "raising-gutshots"
    else:
        mistake = "raising-too-often" if spot.in_position else "raising-out-of-position"
    return Action(f"Raise to {number(spot.raise_to)}", raised.ev, why, mistake)


def _rule_of_thumb(decision: Decision, fact: Fact | None) -> str:
    rule = decision.rule
    if rule is None:
        verdict = f"At {number(decision.depth)} it leaves the choice open."
    elif rule is decision.best:
        verdict = "It holds here."
    elif not decision.rule_fails:
        verdict = f"That is no error here, though {decision.best.doing} is a little better."
    else:
        verdict = "It fails here."
        if fact:
            verdict = f"It fails here, because {fact.what}. {fact.otherwise}, {rule.doing} would be best."
    return f"**Rule of thumb:** {_RULES[str(decision.cards.draws.kind)]}. {verdict}"


def _working(decision: Decision, level: Level) -> tuple[str, ...]:
    cards, spot, called, raised = decision.cards, decision.spot, decision.called, decision.raised
    outs, prize = len(cards.draws.outs), spot.pot + spot.bet
    chances = f"{percent(odds.hit_next_card(outs, cards.street))} on the next card"
    if cards.street is Street.FLOP:
        chances += f", {percent(odds.hit_by_river(outs, Street.FLOP))} by the river"
    free = odds.call_ev(spot.pot, spot.bet, called.equity)
    later = round(called.ev) - round(free)
    equity = "your share of showdown wins" if level is Level.BEGINNER else "your equity"
    return (
        f"**Draw:** {outs} outs hit {chances}. Counting every other way to win or lose, {equity} is "
        f"{percent(called.equity)}.",
        f"**Call:** {percent(called.equity)} × {number(prize + spot.bet)} − {number(spot.bet)} ≈ "
        f"{_chips(free)} with no more betting. Later bets change that by {_chips(later)}, to "
        f"**{_chips(called.ev)}**.",
        f"**Raise:** folds win {percent(raised.folds)} × {number(prize)} ≈ {_chips(raised.won_by_folds)}. "
        f"Playing on towards showdown, less the cost of the raise, gives {_chips(_played_on(decision))} "
        f"(he moves all-in {percent(raised.shoves, 0)} of the time, and you "
        f"{'call' if raised.calls_shove else 'fold'}). In all, **{_chips(raised.ev)}**.",
        _break_even(decision),
    )


def _break_even(decision: Decision) -> str:
    raised, prize = decision.raised, decision.spot.pot + decision.spot.bet
    needed, to_match = raised.folds_needed(prize), raised.folds_needed(prize, decision.called.ev)
    needs = f"needs {percent(needed, 0)} folds" if needed else "profits even if he never folds"
    line = f"**Break-even:** the raise {needs}"
    if decision.called.ev > 0 and 0 < to_match < 1:
        line += f". To match the call it needs {percent(to_match, 0)} folds"
    return f"{line}."
