"""A solved decision as a reply: the hand's answer, the range's play, and what was assumed."""

import numpy as np

from core.calculators.bounties import bounty_rate, knockout_rule
from core.calculators.preflop.controls import buttons, menus
from core.calculators.preflop.data import result_data
from core.calculators.preflop.reading import states_before
from core.calculators.preflop.view import View
from core.calculators.table_in_words import table_in_words
from core.explain.preflop.facts import INDIFFERENT, HandFacts, share_of_hands
from core.explain.preflop.reasons import deciding_reason
from core.explain.preflop.stakes import can_knock_out
from core.explain.preflop.whole_range import range_play, strategy_figure
from core.explain.preflop.words import action_label, bb, line_in_words, rake_in_words, situation
from core.explain.preflop.working import working
from core.messages.amounts import reading_notes
from core.messages.layout import fitted_table
from core.messages.report import Report, Section, Table
from core.parsing.amounts import money
from core.parsing.preflop_locks import as_typed, lock_in_words
from core.pictures.figures import draw
from core.poker.hand_state import Action, Move
from core.poker.icm_race import Floats
from core.poker.preflop_solver.margins import ALL_IN_MARGIN
from core.poker.ranges import range_notation, range_of_classes
from core.text import escape, listed, number, one_line, percent, signed

_DEEPEST_MEASURED = 200


def preflop_report(view: View) -> Report:
    facts, title = view.facts, situation(view.state, view.names)
    lines = [_range_verdict(view)]
    if facts:
        lines = [_hand_verdict(facts), deciding_reason(facts), *_played(view, facts)]
    sections = _details(view) if view.request.shows_details else []
    return Report(
        title=title,
        lines=(_setting(view), *lines, *_warnings(view)),
        table=_options(facts) if facts else None,
        sections=(*sections, *reading_notes(one_line(note, 400) for note in view.request.notes)),
        picture=draw(strategy_figure(view.decision, facts.hand if facts else None)),
        footer=_footer(view),
        buttons=buttons(view),
        menu=menus(view),
        data=result_data(view),
        can_be_queued=not view.decision.rare,
        picture_first=True,
    )


def _setting(view: View) -> str:
    """What the answer depends on and the picture does not say."""
    table, game = view.table, view.request.game
    big_blind = table.blinds.big
    antes = table.blinds.total_antes(table.seats)
    parts = [f"{bb(antes / big_blind)} of antes" if antes else "No ante"]
    if game.rake.share:
        parts.append(rake_in_words(game))
    if table.payouts:
        parts.append(f"{len(table.prizes):,} left and {len(table.prizes) - table.to_the_money:,} paid")
    line = line_in_words(view.state, view.names)
    return f"{', '.join(parts)}. {escape(line, 400) + '.' if line else ''}".strip()


def _range_verdict(view: View) -> str:
    decision = view.decision
    here = share_of_hands(decision.reach)
    base = "of hands" if here > 0.999 else f"of the hands that get here ({percent(here)} of all)"
    return f"**{escape(view.names[decision.seat])} {range_play(decision)}** {base}."


def _label(facts: HandFacts, action: int) -> str:
    return action_label(facts.state, facts.decision.choices[action])


def _hand_verdict(facts: HandFacts) -> str:
    verdict = f"**{_label(facts, facts.main)} with {facts.name}.**"
    others = [action for action in np.argsort(-facts.evs).tolist() if action != facts.main]
    if mixed := [_label(facts, each).lower() for each in others if facts.mixes(each)]:
        return f"{verdict} The solver mixes in {listed(mixed)}."
    if not others:
        return verdict
    second, lead = _label(facts, others[0]), float(facts.evs[facts.main] - facts.evs[others[0]])
    if lead <= INDIFFERENT:
        return f"{verdict} {second} is worth about the same."
    close = ": too little to be an error" if lead <= facts.decision.margin else ""
    return f"{verdict} The next best, {second.lower()}, is worth {bb(lead)} less{close}."


def _played(view: View, facts: HandFacts) -> list[str]:
    if (played := view.request.played) is None:
        return []
    action = view.decision.index_of(played)
    loss = facts.loss(action)
    verdict = f"loses {bb(loss)}" if loss > view.decision.margin else "is no error"
    return [f"The play in `action`, {_label(facts, action).lower()}, {verdict}."]


def _options(facts: HandFacts) -> Table:
    rows = (
        (_label(facts, action), percent(frequency, 0), signed(ev, 2 if abs(ev) < 100 else 0))
        for action, (frequency, ev) in enumerate(zip(facts.frequencies, facts.evs, strict=True))
    )
    return Table(("Action", "Plays", "EV bb"), tuple(rows))


def _warnings(view: View) -> list[str]:
    game, solution, facts, lines = view.request.game, view.solution, view.facts, []
    names = view.table.names
    locks, unused = as_typed(game.locks), solution.unused_locks
    if held := [lock_in_words(lock, names) for lock in locks if lock not in unused]:
        lines.append(f"Locked: {one_line('; '.join(held), 300)}. The other ranges adjust to that.")
    if idle := [lock_in_words(lock, names) for lock in locks if lock in unused]:
        lines.append(f"No decision in this line fits: {one_line('; '.join(idle), 200)}.")
    lines += [_assumed(view, action) for action in view.decision.rare[:3]]
    if facts and not facts.is_in_range:
        lines.append(
            f"The solver does not play {facts.name} this way, so this is the best play from here on."
        )
    if facts and facts.passive is None and facts.betting.raises > 1 and view.state.stacks[facts.rivals[-1]]:
        lines.append(
            f"A call is not among the solver's choices. To price one, add `{names[view.decision.seat]} "
            "calls` to `action`."
        )
    if view.state.effective_stack(view.decision.seat) > _DEEPEST_MEASURED * view.table.blinds.big:
        lines.append(
            f"Past {_DEEPEST_MEASURED}bb the flop values are a guess. If the stacks are in chips, add "
            "`blinds`."
        )
    if not solution.is_settled:
        lines.append(
            f"The solver did not settle: a seat could still gain {bb(solution.exploitability)} a hand."
        )
    return ["", *lines] if lines else []


def _assumed(view: View, action: Action) -> str:
    """The range that stands in for an action that the solver almost never takes."""
    before = states_before(view.state)[view.state.actions.index(action)]
    weights = view.solution.ranges(before.record(action.player, action.move, action.paid))[action.player]
    is_limp = action.move is Move.CALL and before.current_bet <= view.table.blinds.big
    play = (
        "shoves" if action.all_in and action.move is Move.RAISE else "limps" if is_limp else f"{action.move}s"
    )
    return (
        f"**Assumed range:** the solver almost never {play} like that from "
        f"{view.table.names[action.player]}, so "
        f"it gets the {percent(share_of_hands(weights))} of hands that lose least by it: "
        f"`{one_line(_commonest(weights), 90)}`. Use `lock` if you know better."
    )


def _commonest(weights: Floats) -> str:
    return range_notation(range_of_classes(weights >= weights.max() / 2))


def _details(view: View) -> list[Section]:
    facts, read = view.facts, view.request.typed
    why = [Section("Why", (*working(facts), _range_verdict(view)))] if facts else []
    solved_for = table_in_words(view.table, read.payouts)
    return [
        *why,
        *_bounties(view),
        _ranges_to_copy(view),
        Section("Solved for", (*solved_for, _accuracy(view))),
    ]


def _ranges_to_copy(view: View) -> Section:
    decision, lines = view.decision, []
    is_here = decision.reach >= decision.reach.max() / 10
    for action, choice in reversed(list(enumerate(decision.choices))):
        hands = range_notation(range_of_classes(is_here & (decision.strategy.argmax(axis=0) == action)))
        if hands and choice.to is not None:
            lines.append(f"{action_label(view.state, choice)}: `{one_line(hands, 280)}`")
    return Section("Each hand's commonest play", tuple(lines) or ("Every hand folds.",))


def _bounties(view: View) -> list[Section]:
    table, state, hero, currency = view.table, view.state, view.decision.seat, view.request.typed.currency
    if not table.bounties:
        return []
    rule = f"{knockout_rule(table)} {bounty_rate(table, currency)}"
    rivals = [seat for seat in state.live if seat != hero and can_knock_out(state, hero, seat)]
    if not rivals:
        return [
            Section("Bounties", (f"{table.names[hero]} covers nobody still in, so can win no bounty.", rule))
        ]
    columns = {
        "Pays": [money(table.knockouts[seat], currency) for seat in rivals],
        "Worth": [bb(table.in_big_blinds(table.knockouts[seat])) for seat in rivals],
    }
    return [
        Section(
            "Bounties", (rule,), fitted_table([view.names[seat] for seat in rivals], "Knock out", columns)
        )
    ]


def _accuracy(view: View) -> str:
    return (
        f"Within this model no seat could gain over {number(max(view.solution.exploitability, 1e-4), 4)}bb "
        "a hand "
        "(its exploitability). It has one raise size and all-in at each turn, lets three players into a pot "
        "unless `action` has more, and ignores what the folded players held."
    )


def _footer(view: View) -> str:
    margin, table, parts = view.decision.margin, view.table, []
    if view.decision.rare:
        parts.append(f"Approximate: against an assumed range, a gap under {bb(margin)} is no error.")
    elif margin > ALL_IN_MARGIN:
        parts.append(
            f"Approximate: play after the flop is modelled, so a gap under {bb(margin)} is no error."
        )
    else:
        parts.append(f"A gap under {bb(margin)} is no error.")
    if view.facts:
        parts.append("EV counts from this decision, so a fold is 0.")
    if view.facts and table.plays_for_money:
        parts.append(f"1bb of EV is {_prize_worth(view)} here.")
    return " ".join(parts)


def _prize_worth(view: View) -> str:
    read, worth = view.request.typed, float(view.solution.big_blind_worth[view.decision.seat])
    if read.payouts and read.payouts.percentages:
        return f"{money(worth)}% of the prize pool"
    if read.payouts and read.payouts.seats and not read.currency:
        return f"{money(100 * worth)}% of a seat"
    return money(worth, read.currency) + " in prizes" * (not read.currency)
