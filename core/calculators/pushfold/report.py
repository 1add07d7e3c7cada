"""A solved push/fold table as a reply: one range, one hand's reasons, and the whole table."""

from dataclasses import dataclass

from core.drills.all_in.reasons import Reasons, big_blinds, node_title, prize_list, range_figure, range_text
from core.drills.grading import GOOD_LOSS
from core.messages.report import MENU_SIZE, Followup, Report, Section, Table
from core.parsing.payouts import Payouts
from core.pictures.figures import draw
from core.poker.cards import CLASS_NAMES
from core.poker.mratio import RESHOVE_BIG_BLINDS
from core.poker.pushfold.decision import Decision, decide
from core.poker.pushfold.game import Game, Node
from core.poker.pushfold.solver import Solution
from core.poker.pushfold.values import DEALT
from core.text import count, number, one_line, percent, signed

_SETTLED = 0.01
"""The exploitability, in big blinds, above which a reply warns."""
_SIMPLIFICATIONS = (
    "Everyone goes all-in or folds; three players all-in at most; folded cards stay in the deck; "
    "three-way equities are sampled."
)


@dataclass(frozen=True)
class View:
    solution: Solution
    node: Node
    hand: int | None
    names: tuple[str, ...]
    """The players' own names, as typed."""
    payouts: Payouts | None
    notes: tuple[str, ...]

    @property
    def game(self) -> Game:
        return self.solution.game


def pushfold_report(view: View) -> Report:
    solution, game, node = view.solution, view.game, view.node
    decision = None if view.hand is None else decide(solution, node, view.hand)
    lines, sections = _range_lines(view), []
    if decision and game.has_choice(node):
        reasons = Reasons(solution, decision, _prize_unit(view.payouts))
        lines = (_verdict(reasons), reasons.why(), "", *lines)
        sections.append(_working(reasons))
    sections += [_whole_table(view), Section("Solved for", _understood(view))]
    exploitability = number(solution.exploitability, 4) if solution.exploitability >= 1e-4 else "0.0001"
    return Report(
        title=f"Push/fold: {node_title(game, node)}",
        lines=(*lines, *_warnings(view)),
        sections=tuple(sections),
        picture=draw(range_figure(solution, node, view.hand)),
        footer=f"Exploitability: no seat could gain over {exploitability}bb a hand by changing "
        f"{'a range that you left free' if solution.locks else 'its ranges'}. {_SIMPLIFICATIONS}"
        + (" ICM ignores skill, position and the coming blinds." if game.payouts else ""),
        menu=_menu(game, solution, node),
        data=_data(view, decision),
    )


def _prize_unit(payouts: Payouts | None) -> str:
    return "% of the prize pool" if payouts and payouts.percentages else " in prizes"


def _range_lines(view: View) -> tuple[str, ...]:
    solution, game, node = view.solution, view.game, view.node
    if not game.has_choice(node):
        return (
            f"**{game.names[node[-1]]} has no decision:** staying in costs nothing, so every hand plays.",
        )
    lines = [f"**{node_title(game, node)} with {percent(solution.share(node))} of hands**"]
    if not solution.free[solution.tree.index[node]]:
        lines[0] += ", as you fixed it"
    elif solution.locks:
        lines[0] += ", given the ranges that you fixed"
    lines[0] += ":"
    lines.append(f"`{one_line(range_text(solution.weights(node)), 500)}`")
    if len(node) > 1:
        faced = (node[:size] for size in range(1, len(node)))
        shares = (f"{node_title(game, each)} with {percent(solution.share(each))}" for each in faced)
        lines.append("; ".join(shares) + ".")
    return tuple(lines)


def _verdict(reasons: Reasons) -> str:
    gain, game = reasons.decision.gain, reasons.game
    gap = reasons.worth(abs(gain))
    if abs(gain) < _SETTLED:
        return (
            f"**{reasons.hand} is a toss-up.** {reasons.acting.capitalize()} and folding are worth the same."
        )
    close = (
        " It is close: neither is an error." if abs(gain) * game.blinds.big <= GOOD_LOSS * game.pot else ""
    )
    if gain > 0:
        return f"**{reasons.action} {reasons.hand}.** It beats folding by {gap}.{close}"
    return f"**Fold {reasons.hand}.** {reasons.acting.capitalize()} loses {gap}.{close}"


def _working(reasons: Reasons) -> Section:
    game, decision = reasons.game, reasons.decision
    lines = [reasons.stack(), *((reasons.pressure(),) if game.payouts else ()), *reasons.working()]
    if not reasons.is_shove:
        return Section("Why", tuple(lines))
    lines.append("Each caller's range, how often they are first to call, and your equity against them:")
    rows = [
        (
            game.names[showdown.node[-1]],
            percent(reasons.solution.share(showdown.node)),
            percent(showdown.chance),
            percent(showdown.equity),
            signed(100 * showdown.risk_premium, 1),
        )
        for showdown in decision.showdowns
    ]
    columns = 5 if game.payouts else 4
    header = ("Seat", "Range", "Calls", "Equity", "Premium")[:columns]
    return Section("Why", tuple(lines), Table(header, tuple(row[:columns] for row in rows)))


def _whole_table(view: View) -> Section:
    """Each seat's first-in range, and its calls against the shove in view."""
    solution, game, shover = view.solution, view.game, view.node[0]

    def share(node: Node) -> str:
        played = game.with_forced(node)
        return percent(solution.share(played)) if {node, played} <= solution.tree.index.keys() else "-"

    def row(seat: int) -> tuple[str, ...]:
        name = one_line(f"{game.names[seat]} {_own_name(view, seat)}", 12)
        return name, big_blinds(game, game.stacks[seat]), share((seat,)), share((shover, seat))

    header = ("Seat", "Stack", "Shoves", f"v {game.names[shover]}")
    lines = (f"Shoves when first in, and calls against {game.names[shover]}'s shove:",)
    return Section("The table", lines, Table(header, tuple(map(row, range(game.seats)))))


def _own_name(view: View, seat: int) -> str:
    return "" if view.names[seat].upper() == view.game.names[seat] else view.names[seat]


def _understood(view: View) -> tuple[str, ...]:
    game = view.game
    stacks = one_line(" / ".join(map(number, game.stacks)), 160)
    lines = [f"Blinds {one_line(game.blinds.text, 80)}. Stacks before posting: {stacks}."]
    if view.payouts:
        unit = "%" if view.payouts.percentages else ""
        lines.append(f"ICM with {len(game.prizes)} left. Prizes: {one_line(prize_list(game), 120)}{unit}.")
        if paid_out := len(game.payouts[len(game.prizes) :]):
            lines[-1] += f" Left out as already paid: the last {count(paid_out, 'prize')}."
    else:
        lines.append(
            "Chip EV. Add `payouts` to play for prizes"
            + (": until then `others` changes nothing." if game.others else ".")
        )
    if game.others:
        lines.append(
            f"Other tables: {count(len(game.others), 'player')} with {number(sum(game.others))} chips."
        )
    if fixed := _fixed_ranges(view.solution):
        lines.append(f"Fixed: {one_line(fixed, 300)}.")
    return tuple(lines)


def _fixed_ranges(solution: Solution) -> str:
    game = solution.game
    return "; ".join(lock.described(game, percent(float(DEALT @ lock.weights))) for lock in solution.locks)


def _warnings(view: View) -> list[str]:
    game, exploitability = view.game, view.solution.exploitability
    lines = [one_line(note, 300) for note in dict.fromkeys(view.notes)]
    depth = game.effective_stack(view.node[:1])
    if depth > RESHOVE_BIG_BLINDS * game.blinds.big:
        lines.append(
            f"At {big_blinds(game, depth)}, smaller raises beat shoving, so this is no guide to play. "
            "If the stacks are in chips, check `blinds`."
        )
    if any(map(game.is_all_in_by_posting, range(1, game.seats))) and game.seats > 3:
        lines.append("A stack that is all-in by posting counts as beaten when three others are all-in first.")
    if exploitability > _SETTLED:
        lines.append(
            f"The solver did not settle: a seat could still gain {number(exploitability, 3)}bb a hand."
        )
    return ["", *lines] if lines else []


def _menu(game: Game, solution: Solution, shown: Node) -> tuple[Followup, ...]:
    """Every seat's shove, then the calls of the shove in view, then the overcalls of the call in view."""
    nodes = [
        node
        for node in solution.tree.nodes
        if game.with_forced(node) == node and node[:-1] in ((), shown[:1], shown[:2])
    ]
    if len(nodes) > MENU_SIZE:
        nodes.remove(shown[1:2])

    def followup(node: Node) -> Followup:
        *faced, seat = (game.names[each] for each in node)
        label = f"{node_title(game, node)}: {percent(solution.share(node))}"
        return Followup(label, {"seat": seat, "against": ", ".join(faced) or None}, selected=node == shown)

    return tuple(map(followup, nodes))


def _data(view: View, decision: Decision | None) -> dict[str, object]:
    solution, game = view.solution, view.game
    seats = range(game.seats)

    def share(*node: int) -> float | None:
        return solution.share(node) if node in solution.tree.index else None

    data: dict[str, object] = {
        "stacks": list(game.stacks),
        "seats": list(game.names),
        "shove": [share(i) for i in seats],
        "call": [[share(i, j) for j in seats] for i in seats],
        "overcall": [[[share(i, j, k) for k in seats] for j in seats] for i in seats],
        "exploitability": solution.exploitability,
        "hero": view.node[-1],
        "against": list(view.node[:-1]),
        "range": dict(zip(CLASS_NAMES, solution.weights(view.node).tolist(), strict=True)),
    }
    if decision:
        data["hand"] = {
            "name": CLASS_NAMES[decision.hand],
            "frequency": decision.frequency,
            "ev_bb": decision.gain,
            "ev_prize": decision.prize_gain,
            "chip_ev_bb": decision.chip_gain,
            "all_fold": decision.all_fold,
            "equity": decision.equity,
            "risk_premium": decision.risk_premium,
        }
    return data
