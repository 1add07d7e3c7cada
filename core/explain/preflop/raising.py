"""The case for or against a raise or an all-in: a list of sentences, the deciding one first."""

from core.explain.postflop.words import share
from core.explain.preflop.facts import HandFacts
from core.explain.preflop.words import bb, raise_name
from core.poker.preflop_solver.game import Kind

_AHEAD = 0.52
_LIVE = 0.3
_SELDOM = 0.03
_TELLING_PREMIUM = 0.02


def for_raising(facts: HandFacts, action: int) -> list[str]:
    response, name = facts.response(action), facts.name
    equity, is_all_in = response.equity, facts.kinds[action] is Kind.ALL_IN
    if _faces_an_all_in(facts):
        return [
            f"{name} has {share(facts.equity or 0)} equity against the hands that are in, and the pot offers "
            f"{bb(facts.pot)}.",
            f"{who_folds(facts)} {share(response.all_fold)} of the time.",
            stakes_note(facts, action),
        ]
    folds = f"{who_folds(facts)} {share(response.all_fold)} of the time"
    if equity is None:
        return [f"{folds}, which wins {bb(facts.pot)} whatever the cards."]
    others = "call" if is_all_in else "continue"
    if equity >= _AHEAD or response.all_fold < _SELDOM:
        first = f"{name} has {share(equity)} equity against the hands that {others}"
        first += f", and {folds}." if response.all_fold >= _SELDOM else f", with {bb(facts.pot)} in the pot."
    elif is_all_in:
        has = "still has" if equity >= _LIVE else "has only"
        first = f"{folds}, which wins {bb(facts.pot)}, and {name} {has} {share(equity)} equity when called."
    else:
        first = (
            f"It risks {bb(facts.cost(action))} to win {bb(facts.pot)}: {folds}, and {name} has "
            f"{share(equity)} equity against the hands that continue."
        )
    further = _why_not_smaller(facts, action) if is_all_in and equity < _AHEAD else _plan(facts, action)
    return [first, stakes_note(facts, action, helps=True), further]


def against_raising(facts: HandFacts, action: int) -> list[str]:
    response, name, main = facts.response(action), facts.name, facts.main
    equity, is_all_in = response.equity, facts.kinds[action] is Kind.ALL_IN
    folds = f"{who_folds(facts)} {share(response.all_fold)} of the time"
    stakes = stakes_note(facts, action, helps=False)
    if _faces_an_all_in(facts):
        risk = f"A raise risks {bb(facts.cost(action))} and cannot make an all-in fold."
        return [risk, f"{name} has {share(facts.equity or 0)} equity against the hands that are in.", stakes]
    if facts.kinds[main] is Kind.ALL_IN:
        return _against_raising_small(facts, action)
    cheaper = _name_of(facts, main)
    if facts.kinds[main] is not Kind.FOLD and (equity is None or equity >= _AHEAD):
        scared = "All-in" if is_all_in else "A raise"
        return [f"{scared} wins too little with {name}: {folds}. With {cheaper}, more worse hands stay in."]
    meets = "when called" if is_all_in else "against the hands that continue"
    first = f"{'all-in' if is_all_in else 'a raise'} risks {bb(facts.cost(action))} to win {bb(facts.pot)}."
    joint = "but" if response.all_fold >= 0.4 else "and"
    second = f"{folds}, {joint} {name} has {share(equity or 0)} equity {meets}."
    if facts.kinds[main] is Kind.FOLD:
        return [first, second, stakes, "" if is_all_in else _plan(facts, action)]
    return [first, second, stakes, f"{cheaper} risks {bb(facts.cost(main))}." if facts.cost(main) else ""]


def who_folds(facts: HandFacts) -> str:
    """`BB folds`, `both fold` or `all 5 fold`: those who would still have a decision after a raise."""
    state = facts.state
    able = [seat for seat in state.live if seat != state.actor and state.stacks[seat]]
    if len(able) == 1:
        return f"{state.table.names[able[0]]} folds"
    return "both opponents fold" if len(able) == 2 else f"all {len(able)} opponents fold"


def stakes_note(facts: HandFacts, action: int, helps: bool | None = None) -> str:
    """The bounty or the risk premium, if it is large and points the way that `helps` says."""
    stakes = facts.stakes(action)
    if stakes is None:
        return ""
    rival = facts.state.table.names[stakes.rival]
    if helps is not False and stakes.bounty and stakes.bounty_discount >= _TELLING_PREMIUM:
        return f"{rival}'s bounty adds {bb(round(stakes.bounty, 1))}."
    if helps is not True and stakes.risk_premium >= _TELLING_PREMIUM:
        return f"The risk premium against {rival} is {100 * stakes.risk_premium:.0f} points."
    return ""


def _name_of(facts: HandFacts, action: int) -> str:
    if action in facts.raises:
        return "a smaller raise"
    return "a check" if not facts.state.to_call else "a call" if facts.betting.raises else "a limp"


def _faces_an_all_in(facts: HandFacts) -> bool:
    return any(not facts.state.stacks[rival] for rival in facts.rivals)


def _plan(facts: HandFacts, action: int) -> str:
    chance = facts.response(action).raised.continues * (facts.kinds[action] is Kind.RAISE)
    folds = facts.folds_to_a_raise(action) if chance >= _SELDOM else None
    if folds is None:
        return ""
    faced = raise_name(facts.betting.raises + 1)
    plan = "folds to" if folds else "continues against"
    return f"It {plan} a {faced}, which comes {share(chance)} of the time."


def _why_not_smaller(facts: HandFacts, action: int) -> str:
    smaller = facts.raises[0]
    if smaller == action or facts.is_sound(smaller):
        return ""
    folds = facts.response(smaller).all_fold
    if folds < facts.response(action).all_fold - 0.05:
        return f"A small raise wins at once only {share(folds)} of the time."
    return ""


def _against_raising_small(facts: HandFacts, action: int) -> list[str]:
    small, large = facts.response(action), facts.response(facts.main)
    if (large.equity or 0) >= _AHEAD:
        return [
            f"{facts.name} has {share(large.equity or 0)} equity against the hands that call an all-in, and "
            "they pay in full. After a small raise they can still get away."
        ]
    return [
        f"{who_folds(facts)} {share(small.all_fold)} of the time to a small raise, and "
        f"{share(large.all_fold)} to an all-in, after which {facts.name} is sure to see all five cards.",
        _plan(facts, action),
    ]
