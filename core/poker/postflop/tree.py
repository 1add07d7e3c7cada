"""The betting tree, street by street, as each player's sequences.

A sequence is one player's last action, which implies all their earlier ones. The betting does not depend on
the cards, so one street's tree serves every run-out. It is a forest, with an entry for each way to reach the
street, and a player's first sequences stand for those entries.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from core.errors import UserError
from core.poker.hand_state import HandState, Move
from core.poker.postflop.spot import CALL, CHECK, FOLD, PLAYERS, Line, Sizes, Spot, Step, after

MOST_DECISIONS = 10_000

Sequences = tuple[int, int]
"""[player]"""


class Node(NamedTuple):
    """A decision. Its actions are the player's sequences from `first` on."""

    line: Line
    """From the start of this street."""
    steps: tuple[Step, ...]
    before: Sequences
    first: int


class Ending(NamedTuple):
    sequences: Sequences
    stake: float
    """What the loser has put in since the spot began."""
    folder: int | None
    """None at a showdown."""


@dataclass
class StreetTree:
    entries: list[Sequences]
    """The sequences of the street before that lead here."""
    sequences: list[int]
    """[player]: how many."""
    nodes: tuple[list[Node], list[Node]] = field(default_factory=lambda: ([], []))
    """[player]: each after the nodes that lead to it."""
    endings: list[Ending] = field(default_factory=list)


def player_to_act(state: HandState) -> int:
    return 1 - state.actor


def steps_at(spot: Spot, line: Line) -> tuple[Step, ...]:
    """The choices after a line on the first street: fold, check or call, then the sizes from the smallest."""
    state = spot.state_at(line)
    return _steps(spot, spot.sizes[0], state, _played_next(spot, line)) if state.waiting else ()


def build_tree(spot: Spot) -> list[StreetTree]:
    """A tree for each street that is bet: a quick flop's turn ends in showdowns."""
    streets = spot.sizes[:2] if spot.approximate else spot.sizes
    trees: list[StreetTree] = []
    arrivals = [((0, 0), spot.state_at(()))]
    decisions = 0
    for depth, sizes in enumerate(streets):
        tree = StreetTree([sequences for sequences, _ in arrivals], [len(arrivals)] * 2)
        trees.append(tree)
        pending: list[tuple[HandState, Line, Sequences]]
        pending = [(state, (), (entry, entry)) for entry, (_, state) in enumerate(arrivals)]
        pending.reverse()
        arrivals = []
        while pending:
            state, line, sequences = pending.pop()
            if state.folded:
                (seat,) = state.folded
                tree.endings.append(Ending(sequences, state.put_in[seat], 1 - seat))
            elif state.waiting:
                if (decisions := decisions + 1) > MOST_DECISIONS:
                    raise UserError(
                        f"That tree has over {MOST_DECISIONS:,} decisions. Use fewer or larger sizes, "
                        "like `bets:75% raises:3x`, or a shorter stack."
                    )
                steps = _steps(spot, sizes, state, None if depth else _played_next(spot, line))
                pending += _branch(tree, state, Node(line, steps, sequences, 0))[::-1]
            elif depth == len(streets) - 1:
                tree.endings.append(Ending(sequences, state.put_in[0], None))
            else:
                arrivals.append((sequences, state.deal()))
    return trees


def count_decisions(trees: list[StreetTree]) -> int:
    return sum(len(tree.nodes[player]) for tree in trees for player in PLAYERS)


def _branch(tree: StreetTree, state: HandState, node: Node) -> list[tuple[HandState, Line, Sequences]]:
    """Add the node, numbering its actions, and return what follows each."""
    player = player_to_act(state)
    first, (oop, ip) = tree.sequences[player], node.before
    tree.nodes[player].append(node._replace(first=first))
    tree.sequences[player] += len(node.steps)
    return [
        (after(state, step), (*node.line, step), (oop, sequence) if player else (sequence, ip))
        for sequence, step in enumerate(node.steps, first)
    ]


def _played_next(spot: Spot, line: Line) -> Step | None:
    on_the_line = len(line) < len(spot.line) and spot.line[: len(line)] == line
    return spot.line[len(line)] if on_the_line else None


def _steps(spot: Spot, sizes: Sizes, state: HandState, played: Step | None) -> tuple[Step, ...]:
    faced = state.current_bet
    passive = (FOLD, CALL) if faced else (CHECK,)
    if not state.can_raise:
        return passive
    pot, all_in = state.pot, state.all_in
    made = sum(a.street is state.street and a.move in (Move.BET, Move.RAISE) for a in state.actions)
    capped = sizes.cap is not None and made >= sizes.cap
    wanted = [faced * times for times in sizes.raises] if faced else [pot * share for share in sizes.bets]
    legal = [] if capped else [max(spot.rounded(total), state.smallest_raise) for total in wanted]
    totals = {all_in if total >= sizes.commit * all_in else total for total in legal}
    if capped or all_in - faced <= sizes.all_in * (pot + state.to_call):
        totals.add(all_in)
    if played and played.to:
        totals.add(played.to)
    return (*passive, *(Step(Move.RAISE if faced else Move.BET, total) for total in sorted(totals)))
