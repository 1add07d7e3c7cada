"""The one way to price a decision: solve the hand up to it, a street at a time."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from core.errors import UserError
from core.poker.cards import Card
from core.poker.hand_state import Action, HandState, Move
from core.poker.preflop_solver.game import Game, Rake
from core.poker.preflop_solver.solving import solve_line
from core.poker.ranges import Range, range_of_classes
from core.poker.street import Street
from core.poker.table import Limit
from core.pricing.postflop import NO_RANGE, SolvedStreet, players_of, solve_street
from core.pricing.preflop import doubt_at_the_flop, price_preflop
from core.pricing.priced import CAREFUL, Effort, Priced, Unpriced

if TYPE_CHECKING:
    from core.poker.preflop_solver.solution import Solution

MULTIWAY = Unpriced("three or more players saw the flop")
NO_RAKE = Rake()


def price(state: HandState, cards: Sequence[Card], effort: Effort = CAREFUL) -> Priced | Unpriced:
    """The decision of the player to act, who holds these cards."""
    return SolvedHand(state, {state.actor: cards}, effort).price()


def why_unpriced(state: HandState) -> Unpriced | None:
    """What rules a decision out before anything is solved."""
    if state.table.limit is not Limit.NO_LIMIT:
        return Unpriced("the solvers play only no-limit")
    if state.street is not Street.PREFLOP:
        folded = sum(each.move is Move.FOLD and each.street is Street.PREFLOP for each in state.actions)
        if state.table.seats - folded > 2:
            return MULTIWAY
    try:
        Game(state.table)
    except UserError:
        return Unpriced("the stacks or the prizes are outside what the solvers follow")
    return None


class SolvedHand:
    """A line of play, in which each street is solved once, when a decision first needs it.

    `hands` has the cards of each player who is to be priced. `start` is needed only for unusual posts.
    `solved` has streets of this same hand that were solved before.
    """

    def __init__(
        self,
        state: HandState,
        hands: Mapping[int, Sequence[Card]],
        effort: Effort = CAREFUL,
        rake: Rake = NO_RAKE,
        start: HandState | None = None,
        solved: Mapping[Street, SolvedStreet] | None = None,
    ) -> None:
        self.hands, self.effort, self.rake = hands, effort, rake
        self._start = start or HandState.start(state.table)
        self._preflop: Solution | None = None
        self._streets: dict[Street, SolvedStreet | Unpriced] = dict(solved or {})
        self.advance(state)

    @property
    def streets(self) -> dict[Street, SolvedStreet]:
        """Those that have been solved so far."""
        return {street: each for street, each in self._streets.items() if isinstance(each, SolvedStreet)}

    def advance(self, state: HandState) -> None:
        """Carry on to a later state of the same hand."""
        self.state = state
        self._before: list[HandState] = []
        """[step]: the hand before each action, and then as it stands."""
        self._starts: dict[Street, HandState] = {}
        now = self._end_of_preflop = self._start
        for action in (*state.actions, None):
            while now.street < (action.street if action else state.street):
                now = now.open_street(now.street.next, state.board[: now.street.next.board_size])
                self._starts[now.street] = now
            self._before.append(now)
            if action:
                now = now.record(action.player, action.move, action.paid)
            if now.street is Street.PREFLOP:
                self._end_of_preflop = now

    def price(self, step: int | None = None, *, explain: bool = True) -> Priced | Unpriced:
        """The decision at which `state.actions[step]` was taken, or else the one at the end of the line."""
        step = len(self.state.actions) if step is None else step
        state, played = self._before[step], next(iter(self.state.actions[step:]), None)
        if played and state.waiting[:1] != (played.player,):
            return Unpriced("somebody acted out of turn")
        if not state.waiting:
            return Unpriced("nobody is to act")
        if played and played.move is Move.FOLD and not state.to_call:
            return Unpriced("a fold where a check is free has no price")
        if unpriced := why_unpriced(state):
            return unpriced
        cards = tuple(self.hands[state.actor])
        if state.street is Street.PREFLOP:
            return self._price_preflop(state, cards, played, explain)
        street = self._street(state.street)
        if isinstance(street, Unpriced):
            return street
        earlier = _on(state.street, state.actions)
        line, onward = street.line_of(earlier), street.line_of([*earlier, played] if played else earlier)
        if line is None or onward is None:
            return Unpriced("next to nothing was left to bet")
        return street.price(state, line, cards, onward[-1] if played else None, explain)

    def ranges(self, street: Street) -> dict[int, Range] | Unpriced:
        """By player, as a street after the flop begins."""
        ranges = why_unpriced(self._starts[street]) or self._ranges(street)
        if isinstance(ranges, Unpriced):
            return ranges
        return dict(zip(players_of(self._starts[street]), ranges, strict=True))

    def _price_preflop(
        self, state: HandState, cards: tuple[Card, ...], played: Action | None, explain: bool
    ) -> Priced | Unpriced:
        solution = self._solved_preflop()
        if not isinstance(solution, Unpriced) and not solution.has(state):
            # The line's tree begins at its first call or raise, so an earlier fold needs its own.
            solution = self._solve_preflop(state)
        if isinstance(solution, Unpriced):
            return solution
        if not solution.has(state):
            return Unpriced("staying in cost nothing")
        return price_preflop(solution.at(state), state, cards, played, explain)

    def _solved_preflop(self) -> "Solution | Unpriced":
        line = self._end_of_preflop
        if line.actions and line.actions[-1].player in self.hands and line.folded >= self.hands.keys():
            # The seat to act at the end of a line has the fullest choice, so a last fold is left off.
            line = self._before[len(line.actions) - 1]
        if self._preflop is None or not _holds(self._preflop, line, self._before):
            solution = self._solve_preflop(line)
            if isinstance(solution, Unpriced):
                return solution
            self._preflop = solution
        return self._preflop

    def _solve_preflop(self, line: HandState) -> "Solution | Unpriced":
        try:
            return solve_line(Game(line.table, self.rake), line, self.effort.preflop_accuracy)
        except UserError:
            return Unpriced("the solver cannot follow the betting before the flop")

    def _street(self, street: Street) -> SolvedStreet | Unpriced:
        actions, solved = _on(street, self.state.actions), self._streets.get(street)
        if solved is None or (isinstance(solved, SolvedStreet) and solved.line_of(actions) is None):
            solved = self._streets[street] = self._solve_street(street, actions)
        return solved

    def _solve_street(self, street: Street, actions: Sequence[Action]) -> SolvedStreet | Unpriced:
        start = self._starts[street]
        if len(start.board) < street.board_size:
            return Unpriced("the board is not known")
        try:
            ranges = self._ranges(street)
            if isinstance(ranges, Unpriced):
                return ranges
            solution = solve_street(start, actions, ranges, self.hands, self.effort)
        except UserError:
            return NO_RANGE
        if street is not Street.FLOP:
            return SolvedStreet(start, solution, self.streets[Street.FLOP].doubt)
        assert self._preflop
        decisions = self._before[: len(self._end_of_preflop.actions)]
        return SolvedStreet(
            start, solution, doubt_at_the_flop(self._preflop, decisions, self._end_of_preflop)
        )

    def _ranges(self, street: Street) -> tuple[Range, Range] | Unpriced:
        start = self._starts[street]
        if street is Street.FLOP:
            preflop = self._solved_preflop()
            if isinstance(preflop, Unpriced):
                return preflop
            by_class = preflop.ranges(self._end_of_preflop)
            oop, ip = (range_of_classes(by_class[player]) for player in players_of(start))
            return oop, ip
        before = Street.of_board(street.board_size - 1)
        solved = self._street(before)
        if isinstance(solved, Unpriced):
            return solved
        line = solved.line_of(_on(before, start.actions))
        return solved.ranges_after(line, start.board[-1]) if line else NO_RANGE


def _on(street: Street, actions: Sequence[Action]) -> list[Action]:
    return [action for action in actions if action.street is street]


def _holds(solution: "Solution", line: HandState, before: Sequence[HandState]) -> bool:
    """Whether the line only goes on by actions that the solution's tree has, and really takes."""
    for state, action in list(zip(before, line.actions, strict=False))[len(solution.line.actions) :]:
        if not solution.has(state):
            return False
        if action.move is not Move.FOLD and action.total not in (to for _, to in solution.at(state).choices):
            return False
    return line == solution.line or not solution.rare_before(line)
