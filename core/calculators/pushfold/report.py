"""A solved push/fold table as a reply: one range, one hand's reasons, and the whole table."""

from dataclasses import dataclass, replace

from core.calculators.bounties import bounty_rate, knockout_rule
from core.calculators.table_in_words import table_in_words
from core.drills.all_in.reasons import Reasons, big_blinds, range_figure, range_text
from core.drills.grading import GOOD_LOSS
from core.messages.amounts import reading_notes
from core.messages.layout import fits_whole, fitted_table
from core.messages.report import MENU_SIZE, Followup, Report, Section, Table
from core.parsing.amounts import money
from core.parsing.payouts import Payouts
from core.pictures.figures import draw
from core.poker.cards import CLASS_NAMES
from core.poker.pushfold.decision import Decision, decide
from core.poker.pushfold.game import VERBS, Game, Node
from core.poker.pushfold.payoffs import equity_needed
from core.poker.pushfold.solver import Solution
from core.poker.pushfold.values import DEALT
from core.text import escape, number, one_line, percent, plain, signed

_SETTLED = 0.01
"""The exploitability, in big blinds, above which a reply warns."""
_LARGE_SHARE = 0.1
"""Of all the chips in play."""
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
    currency: str = ""

    @property
    def game(self) -> Game:
        return self.solution.game

    def own_name(self, seat: int) -> str:
        return "" if self.names[seat].upper() == self.game.names[seat] else self.names[seat]

    def label(self, seat: int) -> str:
        """For a table: `BTN Ann`."""
        return f"{self.game.names[seat]} {self.own_name(seat)}".strip()

    def title(self, node: Node) -> str:
        """As `node_title`, with names: `Ann (BB) calls Bob (BTN)`."""
        *faced, actor = (
            f"{one_line(name, 20)} ({self.game.names[seat]})"
            if (name := self.own_name(seat))
            else self.game.names[seat]
            for seat in node
        )
        return f"{actor} {VERBS[len(faced)]} {' and '.join(faced)}".strip()


@dataclass(frozen=True)
class _PricedReasons(Reasons):
    """Gains in the currency that the member typed."""

    currency: str = ""

    def worth(self, gain: float, sign: bool = False) -> str:
        if not (self.currency and self.game.plays_for_money):
            return super().worth(gain, sign)
        amount = round(gain * float(self.solution.payoffs.big_blind_worth[self.decision.node[-1]]), 2)
        return "+" * (sign and amount > 0) + money(amount, self.currency)


def pushfold_report(view: View) -> Report:
    solution, game, node = view.solution, view.game, view.node
    decision = None if view.hand is None else decide(solution, node, view.hand)
    lines, sections = _range_lines(view), []
    if decision and game.has_choice(node):
        reasons = _PricedReasons(solution, decision, _prize_unit(view.payouts), currency=view.currency)
        lines = (_verdict(reasons), reasons.why(), "", *lines)
        sections.append(_working(reasons))
    sections += [*_bounties(view), _whole_table(view), *_range_in_words(view)]
    sections += [
        Section("Solved for", _understood(view)),
        *reading_notes(one_line(note, 300) for note in view.notes),
    ]
    exploitability = number(solution.exploitability, 4) if solution.exploitability >= 1e-4 else "0.0001"
    return Report(
        title=f"Push/fold: {view.title(node)}",
        lines=(*lines, *_warnings(view)),
        sections=tuple(sections),
        picture=draw(range_figure(solution, node, view.hand)),
        footer=f"Exploitability: no seat could gain over {exploitability}bb a hand by changing "
        f"{'a range that you left free' if solution.locks else 'its ranges'}. {_SIMPLIFICATIONS}"
        + (" ICM ignores skill, position and the coming blinds." if game.payouts else ""),
        picture_first=decision is None,
        can_be_queued=not game.bounties and game.has_choice(node),
        menu=_menu(view),
        data=_data(view, decision),
    )


def _prize_unit(payouts: Payouts | None) -> str:
    if payouts and payouts.seats:
        return " of a seat"
    return "% of the prize pool" if payouts and payouts.percentages else " in prizes"


def _range_lines(view: View) -> tuple[str, ...]:
    solution, game, node = view.solution, view.game, view.node
    if not game.has_choice(node):
        return (
            f"**{game.names[node[-1]]} has no decision:** staying in costs nothing, so every hand plays.",
        )
    lines = [f"**{escape(view.title(node))} with {percent(solution.share(node))} of hands**"]
    if not solution.free[solution.tree.index[node]]:
        lines[0] += ", as you fixed it"
    elif solution.locks:
        lines[0] += ", given the ranges that you fixed"
    lines[0] += "."
    if len(node) > 1:
        faced = (node[:size] for size in range(1, len(node)))
        shares = (f"{escape(view.title(each))} with {percent(solution.share(each))}" for each in faced)
        lines.append("; ".join(shares) + ".")
    return tuple(lines)


def _range_in_words(view: View) -> tuple[Section, ...]:
    if not view.game.has_choice(view.node):
        return ()
    return (
        Section("The range, to copy", (f"`{one_line(range_text(view.solution.weights(view.node)), 500)}`",)),
    )


def _bounties(view: View) -> tuple[Section, ...]:
    """What each rival whom hero covers is worth, and what that does to the price."""
    game, hero = view.game, view.node[-1]
    if not game.bounties:
        return ()
    lines = [f"{knockout_rule(game)} {bounty_rate(game, view.currency)}"]
    at_risk = [ante + bet for ante, bet in zip(game.antes, game.all_in_bets, strict=True)]
    rivals = [seat for seat in game.rivals(view.node) if at_risk[seat] <= at_risk[hero]]
    if not rivals:
        return (
            Section(
                "Bounties", (f"{game.names[hero]} covers nobody still in, so can win no bounty.", *lines)
            ),
        )
    if (share := game.stacks[hero] / game.chips_in_play) > _LARGE_SHARE:
        lines[0] += (
            f" With {percent(share, 0)} of the chips, {game.names[hero]} expects that much of each bounty "
            "anyway, so a knockout adds less than it pays."
        )
    # The price of a two-way all-in says little about an overcall.
    if len(view.node) < len(VERBS):
        rival = view.node[0] if view.node[0] in rivals else max(rivals, key=game.bounties.__getitem__)
        no_bounties = replace(
            game, bounties=(), other_bounties=0, payouts=game.payouts * (len(set(game.prizes)) > 1)
        )
        lines.insert(
            0,
            f"All-in against {game.names[rival]} alone, {game.names[hero]} needs "
            f"**{percent(equity_needed(game, hero, rival))}** equity. "
            f"With no bounties it would be {percent(equity_needed(no_bounties, hero, rival))}.",
        )
    columns = {
        "Pays": [money(game.knockouts[seat], view.currency) for seat in rivals],
        "Worth": [number(game.in_big_blinds(game.knockouts[seat])) + "bb" for seat in rivals],
    }
    return (
        Section("Bounties", tuple(lines), fitted_table(list(map(view.label, rivals)), "Knock out", columns)),
    )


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
    lines = [
        reasons.stack(),
        *((reasons.pressure(),) if game.payouts and not game.bounties else ()),
        *reasons.working(),
    ]
    if not reasons.is_shove:
        return Section("Why", tuple(lines))
    lines.append("Each caller's range, how often they are first to call, and your equity against them:")
    rows = [
        (
            game.names[showdown.node[-1]],
            percent(reasons.solution.share(showdown.node), 0),
            percent(showdown.chance, 0),
            percent(showdown.equity, 0),
            signed(100 * showdown.risk_premium, 1),
        )
        for showdown in decision.showdowns
    ]
    columns = 5 if game.plays_for_money else 4
    if game.plays_for_money:
        lines[-1] = lines[-1][:-1] + ". Risk is your risk premium, in points:"
    header = ("Seat", "Range", "Calls", "Equity", "Risk")[:columns]
    return Section("Why", tuple(lines), Table(header, tuple(row[:columns] for row in rows)))


def _whole_table(view: View) -> Section:
    """Each seat's first-in range, and its calls against the shove in view."""
    solution, game, shover = view.solution, view.game, view.node[0]

    def share(node: Node) -> str:
        played = game.with_forced(node)
        return percent(solution.share(played)) if {node, played} <= solution.tree.index.keys() else "-"

    seats = range(game.seats)
    columns = {
        "Stack": [big_blinds(game, stack) for stack in game.stacks],
        "Shove": [share((seat,)) for seat in seats],
        "Call": [share((shover, seat)) for seat in seats],
    }
    lines = (f"Shoves when first in, and calls against {game.names[shover]}'s shove:",)
    labels = list(map(view.label, seats))
    if not fits_whole(labels, "Seat", columns):
        del columns["Stack"]
    return Section("The table", lines, fitted_table(labels, "Seat", columns))


def _understood(view: View) -> tuple[str, ...]:
    lines, fixed = table_in_words(view.game, view.payouts), _fixed_ranges(view.solution)
    return (*lines, f"Fixed: {one_line(fixed, 300)}.") if fixed else lines


def _fixed_ranges(solution: Solution) -> str:
    game = solution.game
    return "; ".join(lock.described(game, percent(float(DEALT @ lock.weights))) for lock in solution.locks)


def _warnings(view: View) -> list[str]:
    game, exploitability = view.game, view.solution.exploitability
    lines = []
    if any(map(game.is_all_in_by_posting, range(1, game.seats))) and game.seats > 3:
        lines.append("A stack that is all-in by posting counts as beaten when three others are all-in first.")
    if exploitability > _SETTLED:
        lines.append(
            f"The solver did not settle: a seat could still gain {number(exploitability, 3)}bb a hand."
        )
    return ["", *lines] if lines else []


def _menu(view: View) -> tuple[Followup, ...]:
    """Every seat's shove, then the calls of the shove in view, then the overcalls of the call in view."""
    game, solution, shown = view.game, view.solution, view.node
    nodes = [
        node
        for node in solution.tree.nodes
        if game.with_forced(node) == node and node[:-1] in ((), shown[:1], shown[:2])
    ]
    if len(nodes) > MENU_SIZE:
        nodes.remove(shown[1:2])

    def followup(node: Node) -> Followup:
        *faced, seat = (game.names[each] for each in node)
        label = f"{one_line(view.title(node), 70)}: {percent(solution.share(node))}"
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
        "names": [name or None for name in view.names],
        "left": len(game.prizes),
        "notes": [plain(note) for note in dict.fromkeys(view.notes)],
        "shove": [share(i) for i in seats],
        "call": [[share(i, j) for j in seats] for i in seats],
        "overcall": [[[share(i, j, k) for k in seats] for j in seats] for i in seats],
        "exploitability": solution.exploitability,
        "hero": view.node[-1],
        "against": list(view.node[:-1]),
        "range": dict(zip(CLASS_NAMES, solution.weights(view.node).tolist(), strict=True)),
    }
    if game.bounties:
        data["bounties"], data["knockouts"] = list(game.bounties), list(game.knockouts)
        data["knockouts_bb"] = list(map(game.in_big_blinds, game.knockouts))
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
