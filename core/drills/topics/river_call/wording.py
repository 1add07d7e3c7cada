"""A river bet from a stated range as a question, with the count that answers it."""

from collections.abc import Sequence

from core.drills.grading import Action, grade_actions
from core.drills.heads_up import facing_bet
from core.drills.scenario import Level, Scenario
from core.drills.topics.river_call.ranges import BettingRange, Term, combos_in, left_in
from core.poker.cards import card_names
from core.poker.evaluator import HandClass
from core.poker.hand_wording import hand_name
from core.poker.hands import best_hand
from core.poker.odds import call_ev, required_equity
from core.text import count, number, percent, signed


def build_scenario(villain: BettingRange, pot: int, bet: int, level: Level, concept: str) -> Scenario:
    cards = villain.cards
    value, bluffs = (", ".join(term.notation for term in terms) for terms in (villain.value, villain.bluffs))
    return Scenario(
        topic="river-call",
        level=level,
        concept=concept,
        question=f"{cards.text}: {hand_name(best_hand(cards.hand, cards.board))}.\n"
        f"The pot is **{number(pot)}** and villain bets **{number(bet)}**, with a known range "
        "(see the details). **Call or fold?**",
        assumptions=_assumptions(villain, level),
        spot={
            **cards.facts,
            "pot": pot,
            "bet": bet,
            "value_range": value,
            "bluff_range": bluffs,
            "hands": f"{''.join(card_names(cards.hand))} vs {value}, {bluffs}",
        },
        options=grade_actions(_actions(villain, pot, bet), pot),
        working=_working(villain, pot, bet),
        figure=facing_bet(cards, pot, bet),
    )


def _assumptions(villain: BettingRange, level: Level) -> tuple[str, ...]:
    counts = level is Level.BEGINNER

    def stated(terms: Sequence[Term]) -> str:
        return ", ".join(f"`{term.notation}`" + f" ×{len(term.combos)}" * counts for term in terms)

    lines = (
        f"His value bets, which all beat you: {stated(villain.value)}.",
        f"His bluffs, which all lose to you: {stated(villain.bluffs)}.",
        "He bets every combo (exact pair of cards) of these, and nothing else. `s` is suited, `o` is "
        "offsuit, and no letter is any suits.",
    )
    note = "The counts are the combos that the board allows. Your own cards may rule out more."
    return (*lines, note) if counts else lines


def _actions(villain: BettingRange, pot: int, bet: int) -> tuple[Action, Action]:
    bluffs, ev = left_in(villain.bluffs), call_ev(pot, bet, villain.bluff_share)
    verdict = (
        f"Bluffs are {bluffs} of his {bluffs + left_in(villain.value)} combos "
        f"({percent(villain.bluff_share)}), and a call needs {percent(required_equity(pot, bet))}."
    )
    if ev > 0:
        fold, call, mistake = "Folding gives up a profit.", "He bluffs often enough.", "overfolding"
    else:
        fold, call, mistake = "He bluffs too seldom.", "The call loses chips.", "paying-off"
    if ev * call_ev(pot, bet, villain.unblocked_share) < 0:
        mistake = "ignoring-blockers"
        verdict += f" Your cards decide it: ignore them, and you count {percent(villain.unblocked_share)}."
    return (
        Action("Fold", 0.0, f"{fold} {verdict}", mistake),
        Action(f"Call {number(bet)}", ev, f"{call} {verdict}", mistake),
    )


def _working(villain: BettingRange, pot: int, bet: int) -> tuple[str, ...]:
    value, bluffs, final = left_in(villain.value), left_in(villain.bluffs), number(pot + 2 * bet)
    blocked = " and ".join(
        count(removed, noun)
        for terms, noun in ((villain.value, "value combo"), (villain.bluffs, "bluff"))
        if (removed := combos_in(terms) - left_in(terms))
    )
    return (
        f"**Value ({value}):** {', '.join(map(_counted, villain.value))}.",
        f"**Bluffs ({bluffs}):** {', '.join(map(_counted, villain.bluffs))}.",
        f"**Blockers:** he cannot hold your cards, which rules out {blocked or 'none of these'}.",
        f"**Price:** {number(bet)} of a final pot of {final} is {percent(required_equity(pot, bet))}.",
        f"**Call:** {bluffs}/{value + bluffs} × {final} − {number(bet)} = "
        f"{signed(call_ev(pot, bet, villain.bluff_share), 1)}.",
    )


def _counted(term: Term) -> str:
    name = f"`{term.notation}`"
    if "," in term.notation:
        name = "flushes" if term.made is HandClass.FLUSH else "missed flush draws"
    return f"{name} ×{term.left}" + f" (not {len(term.combos)})" * (term.left < len(term.combos))
