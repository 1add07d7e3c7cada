"""The case for and against a bet, a raise or a check. Each is a list of sentences, the deciding one first."""

from core.explain.postflop.facts import HandFacts, Response
from core.explain.postflop.words import NOTABLE, blocker_note, has, holding, kinds_in, mostly, share
from core.poker.hand_kinds import DRAWS
from core.text import listed


def for_raising(facts: HandFacts, action: int) -> list[str]:
    response, hand = facts.response_to_raise(action), holding(facts)
    folds, continues = response.folds, response.continues
    when_called = has(facts, continues.equity)
    is_river, is_made = len(facts.board) == 5, facts.is_made
    worse_call = (
        f"Worse hands call, {mostly(response.calls.worse)}." if response.calls.worse.share >= NOTABLE else ""
    )
    if continues.share < 0.005:
        return [f"it takes the pot at once: {share(folds.share)} of their range folds."]
    if response.is_value:
        denies = ""
        if not is_river and folds.share >= 0.15 and folds.equity <= 0.88:
            denies = f"It also folds out hands with {share(1 - folds.equity)} equity."
        return [f"for value: {hand} {when_called} against the hands that continue.", worse_call, denies]

    better_fold = (
        f", including better hands ({kinds_in(folds.better)})" if folds.better.share >= NOTABLE else ""
    )
    folding = f"{share(folds.share)} of their range folds{better_fold}"
    if not is_river and facts.has_draw and continues.equity >= 0.12 and (better_fold or not is_made):
        return [f"a semi-bluff: {folding}, and {hand} still {when_called} when called."]
    if not is_river and not better_fold and facts.opponent.worse.share >= 0.3:
        return [
            f"for protection: {hand} is ahead of {share(facts.opponent.worse.share)} of their range, and "
            f"{share(folds.share)} folds, giving up {share(1 - folds.equity)} equity.",
            f"It has {share(continues.equity)} when called.",
            worse_call,
        ]
    checked = facts.response(facts.passive)
    if is_river and not better_fold and worse_call:
        if checked and not facts.decision.state.to_call:
            return [
                f"a blocking bet: {hand} {when_called} against the hands that continue, and sets its "
                "own price.",
                f"After a check they would bet {share(checked.raises.share)} of the time.",
                worse_call,
            ]
        return [f"thin value: {hand} {when_called} against the hands that continue.", worse_call]
    if not is_river and is_made and worse_call:
        return [f"it works both ways: {folding}, while worse hands call ({kinds_in(response.calls.worse)})."]
    blocker = _fold_blocker(facts, response, helps=True)
    if is_river:
        return [
            f"a bluff: {hand} would win {share(facts.opponent.equity)} of showdowns, and {folding}.",
            blocker,
        ]
    return [f"a bluff: {folding}, and {hand} {when_called} when called.", blocker]


def against_raising(facts: HandFacts, action: int) -> list[str]:
    response, hand, move = facts.response_to_raise(action), holding(facts), _aggression(facts)
    folds, continues = response.folds, response.continues
    if facts.main in facts.raises:
        main = facts.response_to_raise(facts.main)
        if action < facts.main and main.is_value:
            return [
                f"too small: {share(main.continues.share)} of their range pays the larger {move}, and "
                f"{hand} {has(facts, main.continues.equity)} against that."
            ]
        if action < facts.main:
            return [
                f"too small: {share(folds.share)} of their range folds to this, and "
                f"{share(main.folds.share)} to the larger {move}."
            ]
        if main.is_value or main.calls.worse.share >= 0.15:
            return [
                f"too large: worse hands that continue fall from {share(main.continues.worse.share)} of "
                "their "
                f"range to {share(continues.worse.share)}, and {hand} {has(facts, continues.equity)} "
                "when called."
            ]
        return [
            f"too large: it gets {share(folds.share)} folds to the smaller {move}'s "
            f"{share(main.folds.share)}, which does not pay for the extra risk: {hand} "
            f"{has(facts, continues.equity)} when called."
        ]
    if response.is_value:
        return _for_slow_playing(facts, action)
    return _too_weak_to_raise(facts, action)


def for_checking(facts: HandFacts) -> list[str]:
    action, checked = facts.best_raise, facts.response(facts.passive)
    if action is None:
        return ["no bet is offered here.", f"{holding(facts)} {has(facts, facts.opponent.equity)}."]
    if checked and facts.decision.frequencies[0] >= 0.95 and checked.raises.share >= 0.2:
        behind = f", which has {share(facts.range_equity)} equity," if facts.range_equity < 0.49 else ""
        return [
            f"nearly your whole range{behind} checks here. They then bet {share(checked.raises.share)} "
            "of the time, "
            f"and {holding(facts)} {facts.plan(facts.passive)}s: it {has(facts, checked.raises.equity)} "
            "against those bets."
        ]
    response = facts.response_to_raise(action)
    return _for_slow_playing(facts, action) if response.is_value else _too_weak_to_raise(facts, action)


def _too_weak_to_raise(facts: HandFacts, action: int) -> list[str]:
    response, hand, move = facts.response_to_raise(action), holding(facts), _aggression(facts)
    folds, continues, equity = response.folds, response.continues, facts.opponent.equity
    raised = _risk_of_a_raise(facts, action)
    if continues.share < 0.005:
        return [f"a {move} only takes the pot as it is: {share(folds.share)} of their range folds."]
    if facts.opponent.worse.share >= 0.25 and folds.better.share < 0.1 and equity >= 0.25:
        few = "few better hands fold" if folds.better.share >= 0.005 else "no better hand folds"
        label = (
            f"too thin to {move}"
            if continues.equity >= 0.3 and facts.is_made
            else f"a {move} achieves little"
        )
        return [
            f"{label}: {hand} {has(facts, equity)}, but only {share(continues.equity)} against the "
            "hands that "
            f"would continue, and {few}.",
            raised,
        ]
    if len(facts.board) == 5:
        return _poor_river_bluff(facts, action)
    if move == "raise" and facts.has_draw and facts.evs[facts.passive] > max(facts.evs[action], 0):
        return [
            f"a call earns more than a semi-bluff: a raise gets {share(folds.share)} folds, and {hand} drops "
            f"from {share(equity)} equity to {share(continues.equity)} against the rest.",
            raised,
        ]
    free = "Checking sees the next card for free." if move == "bet" and facts.decision.player else ""
    bluffs = facts.usual_bluffs(action)
    if bluffs and not facts.is_made and bluffs.equity_when_called >= continues.equity + 0.04:
        draws = [kind.plural for kind in bluffs.kinds if kind in DRAWS and kind != facts.kinds[facts.combo]]
        examples = f", such as {listed(draws)}," if draws else ""
        return [
            f"there are better bluffs: {hand} has {share(continues.equity)} equity when called, and "
            "those that "
            f"the solver picks{examples} have {share(bluffs.equity_when_called)}.",
            free,
        ]
    if move == "bet" and equity >= 0.25:
        return [
            f"{hand} has {share(equity)} equity and keeps the pot small. A bet gets {share(folds.share)} "
            f"folds, and has {share(continues.equity)} against the rest.",
            raised,
            free,
        ]
    return [
        f"a bluff gains too little: {share(folds.share)} of their range folds, and {hand} "
        f"{has(facts, continues.equity)} against the rest.",
        raised,
        free,
    ]


def _poor_river_bluff(facts: HandFacts, action: int) -> list[str]:
    response, hand, equity = facts.response_to_raise(action), holding(facts), facts.opponent.equity
    blocker, gets = _fold_blocker(facts, response, helps=False), share(response.folds.share)
    if response.continues.equity > 0.03 or facts.solution.spot.table is not None:
        return [
            f"{hand} {has(facts, equity)} as it is. A {_aggression(facts)} gets {gets} folds, and "
            f"{has(facts, response.continues.equity)} against the rest, which is not worth the risk.",
            blocker,
        ]
    needed = facts.folds_needed(action)
    verdict = "so it only breaks even" if facts.loss(action) <= facts.tolerance else ""
    bluff = ", ".join(filter(None, (f"needs {share(needed)} folds and gets {gets}", verdict)))
    if equity >= 0.03 and facts.evs[facts.passive] > 0:
        return [f"{hand} wins {share(equity)} of showdowns. To beat that, a bluff {bluff}.", blocker]
    return [f"a bluff with {hand} {bluff}.", blocker]


def _for_slow_playing(facts: HandFacts, action: int) -> list[str]:
    """Why a hand that could bet or raise for value does as well or better without."""
    response, hand, move = facts.response_to_raise(action), holding(facts), _aggression(facts)
    folds = response.folds
    checked = facts.response(facts.passive)
    blocking = facts.blocking(1 - response.fold_frequency)
    blocker = blocker_note(blocking, False, "", "the hands that would pay")
    plan = facts.plan(facts.passive)
    if checked and checked.raises.share >= 0.2 and plan != "fold":
        strong = "a trap" if checked.raises.equity >= 0.7 else "a check-raise"
        label = strong if plan == "raise" else "checking keeps their bluffs in"
        return [
            f"{label}: they bet {share(checked.raises.share)} of the time when checked to, and {hand} "
            f"{has(facts, checked.raises.equity)} against those bets, so it {plan}s.",
            blocker,
        ]
    raised = _risk_of_a_raise(facts, action)
    if len(facts.board) == 5 or response.continues.equity < 0.65:
        return [
            f"a {move} is thin: {hand} {has(facts, response.continues.equity)} against the hands that "
            "would continue.",
            raised,
            f"{share(folds.share)} of their range would just fold.",
        ]
    if folds.share < 0.1:
        return [
            f"{hand} can wait: it {has(facts, facts.opponent.equity)}, and wins as much by betting later.",
            raised,
        ]
    return [
        f"a slow play: with {hand}, a {move} would fold out {share(folds.share)} of their range, hands "
        f"that have {share(1 - folds.equity)} equity and may pay later.",
        blocker,
    ]


def _risk_of_a_raise(facts: HandFacts, action: int) -> str:
    raises = facts.response_to_raise(action).raises
    if raises.share < 0.08:
        return ""
    forced = ", and it would have to fold" if facts.plan(action) == "fold" else ""
    return f"They would raise {share(raises.share)} of the time{forced}."


def _fold_blocker(facts: HandFacts, response: Response, helps: bool) -> str:
    return blocker_note(facts.blocking(response.fold_frequency), helps, "hands that call", "hands that fold")


def _aggression(facts: HandFacts) -> str:
    return "raise" if facts.decision.state.to_call else "bet"
