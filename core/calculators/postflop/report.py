"""A point of a solved line as a reply: the hand's answer, the range's play, and what was assumed."""

import math
from collections.abc import Iterable

import numpy as np

from core.calculators.postflop.controls import buttons, card_menus
from core.calculators.postflop.data import result_data
from core.calculators.postflop.view import View
from core.explain.postflop.facts import HandFacts
from core.explain.postflop.reasons import deciding_reason
from core.explain.postflop.whole_range import play_by_kind, strategy_figure
from core.explain.postflop.words import share
from core.explain.postflop.working import action_label, working
from core.messages.amounts import reading_notes
from core.messages.report import Report, Section, Table
from core.parsing.postflop_action import PLAYERS, acting
from core.pictures.figures import draw
from core.poker.cards import combo_of, show_cards
from core.poker.hand_kinds import HandKind, hand_kinds
from core.poker.hand_state import Move
from core.poker.postflop.habits import VALUE_EQUITY
from core.poker.postflop.margins import QUICK_FLOP_LOSS
from core.poker.postflop.solution import Decision
from core.poker.postflop.spot import IP, OOP, Sizes, unblocked
from core.text import escape, listed, number, one_line, percent, signed


def postflop_report(view: View) -> Report:
    decision, facts, request = view.decision, view.facts, view.request
    table = picture = None
    if decision is None:
        lines, sections = [_next_card(view)], [_both_ranges(view)]
    else:
        lines, sections = [_range_verdict(decision)], [_by_kind(decision)]
        caption = f"Pot {view.amount(view.state.pot)}, {view.amount(min(view.state.stacks))} behind"
        picture = draw(
            strategy_figure(decision, _situation(view), request.hand if facts else (), request.unit, caption)
        )
    if facts:
        lines, table = [_hand_verdict(view, facts), deciding_reason(facts)], _options(view, facts)
        sections = [Section("Why", working(facts, request.unit)), *sections] if view.shows_details else []
    if view.shows_details:
        sections.append(Section("Solved for", _understood(view)))
    return Report(
        title=f"{show_cards(view.state.board)} · {_situation(view)}",
        lines=(*_line_in_words(view), *lines, *_exploit(view), *_warnings(view)),
        table=table,
        sections=(
            *sections,
            *reading_notes((*request.notes, *view.notes)),
        ),
        picture=picture,
        footer=_footer(view),
        buttons=buttons(view),
        menu=card_menus(view),
        data=result_data(view),
        picture_first=True,
    )


def _situation(view: View) -> str:
    if view.decision is None:
        return f"The {view.state.street.next} is due"
    name, last = PLAYERS[view.decision.player], view.line[-1] if view.line else None
    if last is None or not last.to:
        return f"{name} after a check" if last else f"{name} first to act"
    faced = (
        "all-in" if view.state.actions[-1].all_in else "a bet of" if last.move is Move.BET else "a raise to"
    )
    return f"{name} facing {faced} {view.amount(last.to)}"


def _next_card(view: View) -> str:
    street = view.state.street
    return f"**The {street}'s betting is over.** Deal the {street.next}, or add its card to `action`."


def _by_move(decision: Decision, frequencies: Iterable[float]) -> dict[Move, float]:
    totals: dict[Move, float] = {}
    for step, frequency in zip(decision.steps, frequencies, strict=True):
        totals[step.move] = totals.get(step.move, 0) + float(frequency)
    return totals


def _moves(decision: Decision) -> str:
    totals = _by_move(decision, decision.frequencies)
    return listed([f"{move}s {percent(each, 0)}" for move, each in totals.items() if each >= 0.005])


def _range_verdict(decision: Decision) -> str:
    return f"**{PLAYERS[decision.player]} {_moves(decision)}** of the hands that get here."


def _hand_verdict(view: View, facts: HandFacts) -> str:
    def label(action: int) -> str:
        return action_label(facts.decision, action, view.request.unit)

    verdict = f"**{label(facts.main)} with {show_cards(facts.hand)}.**"
    others = [action for action in np.argsort(-facts.evs).tolist() if action != facts.main]
    if mixed := [label(each).lower() for each in others if facts.mixes(each)]:
        return f"{verdict} The solver mixes it with: {listed(mixed)}."
    if others and (lead := facts.evs[facts.main] - facts.evs[others[0]]) > facts.tolerance:
        return f"{verdict} The next best, {label(others[0]).lower()}, is worth {view.amount(lead)} less."
    return f"{verdict} {label(others[0])} is worth about the same." if others else verdict


def _options(view: View, facts: HandFacts) -> Table:
    unit = view.request.unit
    rows = (
        (action_label(facts.decision, action), percent(frequency, 0), signed(ev, view.decimals) + unit)
        for action, (frequency, ev) in enumerate(zip(facts.frequencies, facts.evs, strict=True))
    )
    return Table(("Action", "Plays", "EV"), tuple(rows))


def _kind_name(kind: HandKind) -> str:
    return "Str. flush" if kind is HandKind.STRAIGHT_FLUSH else kind.label.capitalize()


def _whole(value: float) -> str:
    return number(100 * value, 0) if value >= 0.005 else "·"


def _by_kind(decision: Decision) -> Section:
    """Sizes are added together, so that the table fits a phone. The grid tells them apart."""
    rows = (
        (_kind_name(kind), _whole(max(part, 0.0051)), *map(_whole, _by_move(decision, frequencies).values()))
        for kind, part, frequencies in play_by_kind(decision)
    )
    header = ("Hand", "%", *(move.capitalize() for move in _by_move(decision, decision.frequencies)))
    lines = (
        f"Each kind's share of {PLAYERS[decision.player]}'s range, and how often it takes each action, in %:",
    )
    return Section("By kind of hand", lines, Table(header, tuple(rows)))


def _both_ranges(view: View) -> Section:
    reach, kinds = view.solution.reach(view.line).astype(np.float64), hand_kinds(view.state.board)
    weights = reach * np.array([unblocked(reach[IP]), unblocked(reach[OOP])])
    weights /= weights.sum(axis=1, keepdims=True)
    shares = np.array([np.bincount(kinds, each, len(HandKind)) for each in weights])
    rows = (
        (_kind_name(kind), *map(_whole, shares[:, kind]))
        for kind in HandKind
        if shares[:, kind].max() >= 0.005
    )
    equity = float(weights[OOP] @ np.nan_to_num(view.matchups.equities(OOP, reach[IP])))
    lines = (f"OOP has {share(equity)} equity. Each kind's share of each range, in %:",)
    return Section("The ranges that get here", lines, Table(("Hand", *PLAYERS), tuple(rows)))


def _exploit(view: View) -> list[str]:
    if not (habits := view.request.habits):
        return []
    lines = ["", f"Locked: {escape('; '.join(each.text for each in habits), 300)}."]
    if (player := view.exploiter) is None:
        return [*lines, "No lock is for this street, so this is the equilibrium of the ranges that get here."]
    name, spot = PLAYERS[player], view.solution.spot
    lines.append(
        f"**The best reply gains {name} {view.amount(view.gain)} a hand** over the equilibrium, which is "
        f"{percent(view.gain / spot.pot)} of the pot, counting from the start of the {spot.street}."
    )
    if (decision := view.decision) and decision.player == player:
        usual = view.equilibrium.at(view.line)
        change = float(((decision.strategy - usual.strategy) * decision.ev).sum(axis=0) @ decision.weights)
        lines.append(
            f"Here {name} {_moves(decision)}. With the same hands the equilibrium {_moves(usual)}, "
            f"which earns {view.amount(change)} less against this opponent."
        )
    return lines


def _warnings(view: View) -> list[str]:
    request, facts, lines = view.request, view.facts, []
    if request.hand and request.hero is not None:
        hand, name = show_cards(request.hand), PLAYERS[request.hero]
        if not request.spot.ranges[request.hero][combo_of(*request.hand)]:
            lines.append(
                f"{hand} is not in {name}'s range, so it is priced as a hand that the opponent does not "
                "expect. "
                "If it is the other player's, set `seat`."
            )
        elif facts and not facts.is_in_range:
            lines.append(
                f"The solver does not play {hand} this way, so these are the best plays from here on."
            )
        if not facts:
            lines.append(f"You are {name}, with {hand}.")
    if view.is_rare:
        lines.append("The solver almost never takes this line, so the ranges here are a guess.")
    if view.equilibrium.exploitability > (accuracy := request.accuracy_for(view.solution.spot)):
        lines.append(f"The solver stopped at its limit, before reaching {percent(accuracy, 2)} of the pot.")
    if view.solution.approximate:
        lines.append(
            "Quick flop: solved with no betting on the river. Against full solves, playing this way "
            "lost up to "
            f"{percent(QUICK_FLOP_LOSS)} of the pot."
        )
    return ["", *lines] if lines else []


def _sizes(sizes: Sizes) -> str:
    bets = "/".join(percent(size, 0) for size in sizes.bets)
    raises = "/".join(f"{number(size)}x" for size in sizes.raises)
    all_in = (
        "all-in"
        if sizes.all_in == math.inf
        else f"all-in up to {number(sizes.all_in)} pots"
        if sizes.all_in
        else ""
    )
    parts = [bets and f"bets of {bets}", raises and f"raises of {raises}", all_in]
    return listed([part for part in parts if part]) or "no bets"


def _understood(view: View) -> tuple[str, ...]:
    request, spot = view.request, view.solution.spot
    combos = " v ".join(number(each.sum(), 0 if each.sum() >= 10 else 1) for each in request.spot.ranges)
    lines = [
        f"OOP v IP: {combos} combos, pot {view.amount(request.spot.pot)}, "
        f"{view.amount(request.spot.stack)} behind."
    ]
    later = f" Later: {_sizes(spot.sizes[1])}." if len(set(spot.sizes)) > 1 else ""
    lines.append(f"Sizes: {_sizes(spot.sizes[0])}{', and yours' if spot.line else ''}.{later}")
    if spot.table:
        stakes = "ICM and bounties" if spot.table.bounties else "ICM"
        lines.append(f"{stakes} with {len(spot.table.prizes):,} left. EV is in chips' worth of prize money.")
    if any(each.habit.move is None for each in request.habits):
        lines.append(
            f"A bluff is a bet or raise with under {percent(VALUE_EQUITY)} equity against the range it faces."
        )
    equity = " and ".join(
        f"{name} {view.amount(ev)}" for name, ev in zip(PLAYERS, view.solution.ev, strict=True)
    )
    return (*lines, f"EV at the start of the {spot.street}: {equity}.")


def _line_in_words(view: View) -> list[str]:
    words = []
    for before, state in zip(view.request.states, view.request.states[1:], strict=False):
        if state.street is not before.street:
            words.append(f"{state.street} {show_cards(state.board[-1:])}")
            continue
        action = state.actions[-1]
        size = {Move.BET: " {}", Move.RAISE: " to {}"}.get(action.move, "").format(view.amount(action.total))
        words.append(f"{PLAYERS[acting(before)]} {action.move}s{size}")
    return [one_line(", ".join(words), 400) + "."] if words else []


def _footer(view: View) -> str:
    if not view.shows_details:
        return "OOP is out of position and acts first; IP is in position."
    tree = "the quick flop" if view.solution.approximate else "these sizes"
    return (
        "OOP is out of position and acts first; IP is in position. EV counts from this decision. "
        f"The equilibrium is solved to {percent(max(view.equilibrium.exploitability, 1e-4), 2)} of the pot "
        f"(its exploitability, within {tree})."
    )
