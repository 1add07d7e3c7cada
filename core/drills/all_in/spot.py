"""Any push/fold decision as a graded question."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import JsonValue

from core.drills.all_in.reasons import Reasons, big_blinds, prize_list, range_figure, range_text
from core.drills.all_in.tags import concept_of, is_satellite, topic_of
from core.drills.grading import Action, grade_actions
from core.drills.scenario import Level, Option, Scenario, StatedRange
from core.errors import UserError
from core.figures import TableFigure
from core.poker.cards import Card, card_names, class_of, show_cards
from core.poker.pushfold.decision import Decision, decide
from core.poker.pushfold.game import VERBS, Game, Node
from core.poker.pushfold.solver import Solution
from core.poker.table import LONG_NAMES
from core.poker.table_figure import figure_of
from core.text import count, listed, number, one_line, percent

# How far from its settled value the solver may leave a hand's EV, in big blinds.
_SOLVER_ERROR = 0.01


@dataclass(frozen=True)
class AllInSpot:
    solution: Solution
    node: Node
    cards: tuple[Card, ...]
    currency: str = ""

    @property
    def game(self) -> Game:
        return self.solution.game

    @cached_property
    def decision(self) -> Decision:
        return decide(self.solution, self.node, class_of(*self.cards))

    @property
    def reasons(self) -> Reasons:
        return Reasons(self.solution, self.decision, currency=self.currency)

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """Fold, worth 0, then the all-in. EVs are in big blinds, or in the payouts' unit if there are any."""
        reasons, decision = self.reasons, self.decision
        gap, verb = reasons.worth(abs(decision.gain)), VERBS[min(len(self.node) - 1, 1)]
        if decision.gain > 0:
            fold = f"{reasons.hand} is strong enough here. Folding gives up {gap}."
            all_in = f"{reasons.why()} On average that beats folding by {gap}."
        else:
            fold = f"{reasons.hand} is not strong enough here. Folding saves {gap}."
            all_in = f"{reasons.why()} On average that loses {gap} against folding."
        worth = float(self.solution.payoffs.big_blind_worth[self.node[-1]])
        actions = (
            Action("Fold", 0.0, fold, f"{verb}-too-tight"),
            Action(reasons.action, decision.gain * worth, all_in, f"{verb}-too-wide"),
        )
        pot = self.game.pot / self.game.blinds.big
        return grade_actions(actions, pot * worth, _SOLVER_ERROR / pot)

    @property
    def is_toss_up(self) -> bool:
        """Neither option is an error, so the spot can be reported but not asked."""
        return all(option.grade.is_right for option in self.options)

    def scenario(self, level: Level) -> Scenario:
        if self.is_toss_up:
            raise UserError(
                f"That spot is a toss-up: {self.reasons.acting} and folding are only "
                f"{self.reasons.worth(abs(self.decision.gain))} apart. Try a stronger or a weaker hand."
            )
        return Scenario(
            topic=topic_of(self.game, self.node),
            level=level,
            concept=concept_of(self.game, self.node, bool(self.solution.locks)),
            question=self._question(level),
            assumptions=self._assumptions(),
            ranges=self._ranges(),
            stands_alone=True,
            currency=self.currency if self.game.payouts else "",
            ev_unit="prize" if self.game.payouts else "bb",
            spot=self._facts(),
            options=self.options,
            reason=self.reasons.deciding(),
            working=self.working(has_grid=True),
            figure=self._table_figure(),
            answer_figure=range_figure(self.solution, self.node, self.decision.hand),
        )

    def working(self, *, has_grid: bool = False) -> tuple[str, ...]:
        """Hero's whole range is spelled out only if no grid shows it."""
        reasons, share = self.reasons, percent(self.solution.share(self.node), 0)
        hands = "" if has_grid else f": `{one_line(range_text(self.solution.weights(self.node)), 300)}`"
        action = f"**Action:** {reasons.action.lower()} {share} of hands here{hands}."
        prizes = (reasons.stage(), reasons.pressure()) if self.game.payouts else ()
        return (reasons.stack(), *prizes, action, *reasons.working())

    def _question(self, level: Level) -> str:
        game = self.game
        *faced, hero = self.node
        if faced:
            before = " and ".join(
                f"{game.names[seat]} {verb} {big_blinds(game, game.stacks[seat])}"
                for seat, verb in zip(faced, VERBS, strict=False)
            )
        else:
            before = "It folds to you" if hero else "You are first to act"
        table = "Heads-up" if game.seats == 2 else f"{game.seats}-handed"
        paid = sum(prize > 0 for prize in game.prizes)
        stakes = f"for prizes: {len(game.prizes)} left, {paid} paid" if game.payouts else "for chips"
        if is_satellite(game):
            stakes = f"a satellite: {len(game.prizes)} left, {paid} seats"
        seat = game.names[hero]
        if level is Level.BEGINNER:
            seat += f" ({LONG_NAMES[seat]})"
        return (
            f"{table}, {stakes}. {self._opponents()}\n"
            f"{before}. You are {seat} with **{show_cards(self.cards)}** and "
            f"{big_blinds(game, game.stacks[hero])}. **{self.reasons.action} or fold?**"
        )

    def _opponents(self) -> str:
        """Who hero is up against, in a few words."""
        locks = self.solution.locks
        if not locks:
            return "All play the equilibrium."
        fixed = self._by_range([node for node in self._known if any(lock.covers(node) for lock in locks)])
        if len(fixed) != 1:
            return "Some ranges are fixed."
        (nodes,) = fixed
        who = self.game.names[nodes[0][-1]] if len(nodes) == 1 else "Each player behind"
        return (
            f"{who} {self._habit(nodes[0])}." if len(nodes) in (1, self._behind) else "Some ranges are fixed."
        )

    @property
    def _behind(self) -> int:
        return self.game.seats - 1 - self.node[-1]

    @property
    def _known(self) -> list[Node]:
        """The all-ins that hero faces or, first in, the calls that are fixed."""
        if faced := [self.node[:size] for size in range(1, len(self.node))]:
            return faced
        calls = [(*self.node, seat) for seat in self.game.rivals(self.node)]
        return [node for node in calls if any(lock.covers(node) for lock in self.solution.locks)]

    def _habit(self, node: Node) -> str:
        return f"{VERBS[len(node) - 1]} {percent(self.solution.share(node), 0)} of hands"

    def _by_range(self, nodes: Sequence[Node]) -> list[list[Node]]:
        groups: dict[tuple[str, str], list[Node]] = {}
        for node in nodes:
            groups.setdefault((self._habit(node), range_text(self.solution.weights(node))), []).append(node)
        return list(groups.values())

    def _ranges(self) -> tuple[StatedRange, ...]:
        """One for each range, naming all the seats that share it."""

        def stated(nodes: Sequence[Node]) -> StatedRange:
            names = [self.game.names[node[-1]] for node in nodes]
            says = f"{'Each of ' * (len(names) > 1)}{listed(names)} {self._habit(nodes[0])}"
            figure = range_figure(self.solution, nodes[0], None)
            if len(names) > 1:
                figure = figure.model_copy(
                    update={"title": f"Each {self._habit(nodes[0])}", "caption": listed(names)}
                )
            hands = one_line(range_text(self.solution.weights(nodes[0])), 180)
            return StatedRange(figure=figure, text=f"{says}: `{hands}`.")

        return tuple(map(stated, self._by_range(self._known)))

    def _assumptions(self) -> tuple[str, ...]:
        game, locks = self.game, self.solution.locks
        stacks = ", ".join(f"{name} {number(s)}" for name, s in zip(game.names, game.stacks, strict=True))
        lines = [f"Blinds {game.blinds.text}. Stacks before posting: {stacks}."]
        if game.others:
            average = number(sum(game.others) / len(game.others), 0)
            lines.append(
                f"Other tables have {count(len(game.others), 'player')}, with {average} on average. "
                f"The shortest has {big_blinds(game, min(game.others))}."
            )
        if game.payouts:
            prizes = self.currency + one_line(prize_list(game), 100)
            lines.append(f"{len(game.prizes)} left. Prizes: {prizes}. Play for prize money, by ICM.")
        else:
            lines.append("Play for chips: ignore the prizes.")
        at_stake = game.effective_stack(self.node)
        if len(self.node) == 2 and at_stake > game.stacks[self.node[0]]:
            lines.append(
                "Calling here means going all-in, so a player behind you can put "
                f"{big_blinds(game, at_stake)} of your stack at risk."
            )
        if len(self.node) == 3 and game.seats - 1 > self.node[-1]:
            lines.append("If you call, those behind you fold.")
        rest = "Otherwise everyone" if locks else "Everyone"
        lines.append(
            f"{rest} goes all-in or folds, and plays the equilibrium: the best ranges for this table. "
            "Ignore what the folded players held."
        )
        return tuple(lines)

    def _facts(self) -> dict[str, JsonValue]:
        game = self.game
        facts: dict[str, JsonValue] = {
            "hand": list(card_names(self.cards)),
            "stacks": list(game.stacks),
            "blinds": game.blinds.text,
            "players": game.seats,
            "hero": self.node[-1],
            "seat": game.names[self.node[-1]],
        }
        facts |= dict(zip(("shover", "caller"), self.node[:-1], strict=False))
        optional: dict[str, JsonValue] = {
            "against": ", ".join(game.names[seat] for seat in self.node[:-1]),
            "payouts": list(game.payouts),
            "others": list(game.others),
            "lock": "; ".join(lock.described(game, range_text(lock.weights)) for lock in self.solution.locks),
        }
        return facts | {key: value for key, value in optional.items() if value}

    def _table_figure(self) -> TableFigure:
        game = self.game
        prizes = (
            f"{len(game.prizes)} left · {self.currency}{one_line(prize_list(game), 50)}"
            if game.payouts
            else "Chip EV"
        )
        if game.others:
            prizes = f"{len(game.prizes)} left · shortest elsewhere {big_blinds(game, min(game.others))}"
        state = game.state_at(self.node)
        return figure_of(
            state, self.node[-1], card_names(self.cards), [prizes], before_posting=True, in_big_blinds=True
        )
