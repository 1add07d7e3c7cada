"""Any push/fold decision as a graded question."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import JsonValue

from core.drills.all_in.reasons import Reasons, big_blinds, prize_list, range_figure, range_text
from core.drills.all_in.tags import concept_of, topic_of
from core.drills.grading import Action, grade_actions
from core.drills.scenario import Level, Option, Scenario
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

    @property
    def game(self) -> Game:
        return self.solution.game

    @cached_property
    def decision(self) -> Decision:
        return decide(self.solution, self.node, class_of(*self.cards))

    @property
    def reasons(self) -> Reasons:
        return Reasons(self.solution, self.decision)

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
            question=self._question(),
            assumptions=self._assumptions(),
            ev_unit="prize" if self.game.payouts else "bb",
            spot=self._facts(),
            options=self.options,
            working=self.working(),
            figure=self._table_figure(),
            answer_figure=range_figure(self.solution, self.node, self.decision.hand),
        )

    def working(self) -> tuple[str, ...]:
        reasons, weights = self.reasons, self.solution.weights(self.node)
        action = (
            f"**Action:** {reasons.action.lower()} {percent(self.solution.share(self.node), 0)} of hands "
            f"here: `{one_line(range_text(weights), 300)}`."
        )
        return (reasons.stack(), reasons.stage(), reasons.pressure(), action, *reasons.working())

    def _question(self) -> str:
        game = self.game
        *faced, hero = self.node
        if faced:
            before = " and ".join(
                f"{game.names[seat]} {verb} with {big_blinds(game, game.stacks[seat])}"
                for seat, verb in zip(faced, VERBS, strict=False)
            )
        else:
            before = "It folds to you" if hero else "You are first to act"
        behind = game.seats - 1 - hero
        if behind and len(self.node) < 3 and (faced or (hero and behind > 1)):
            before += f". {count(behind, 'player is', 'players are')} still to act after you"
        table = "Heads-up" if game.seats == 2 else f"{game.seats}-handed"
        return (
            f"{table}, you are {game.names[hero]} ({LONG_NAMES[game.names[hero]]}) with "
            f"**{show_cards(self.cards)}** and {big_blinds(game, game.stacks[hero])}. {before}. "
            f"{self.reasons.action} or fold?"
        )

    def _assumptions(self) -> tuple[str, ...]:
        game, locks = self.game, self.solution.locks
        stacks = ", ".join(f"{name} {number(s)}" for name, s in zip(game.names, game.stacks, strict=True))
        lines = [f"Blinds {game.blinds.text}. Stacks before posting: {stacks}."]
        if game.others:
            average = number(sum(game.others) / len(game.others), 0)
            lines.append(f"Other tables have {count(len(game.others), 'player')}, with {average} on average.")
        if game.payouts:
            prizes = one_line(prize_list(game), 100)
            lines.append(f"{len(game.prizes)} left. Prizes: {prizes}. Play for prize money, by ICM.")
        else:
            lines.append("Play for chips: ignore the prizes.")
        known = [self.node[:size] for size in range(1, len(self.node))]
        if not known:
            calls = [(*self.node, seat) for seat in game.rivals(self.node)]
            known = [node for node in calls if any(lock.covers(node) for lock in locks)]
        lines += self._known_ranges(known)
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

    def _known_ranges(self, nodes: Sequence[Node]) -> list[str]:
        """One line for each range, naming all the seats that share it."""
        seats: dict[str, list[str]] = {}
        for node in nodes:
            share, hands = self.solution.share(node), range_text(self.solution.weights(node))
            text = f"{VERBS[len(node) - 1]} {percent(share, 0)} of hands: `{one_line(hands, 180)}`."
            seats.setdefault(text, []).append(self.game.names[node[-1]])
        return [f"{'Each of ' * (len(names) > 1)}{listed(names)} {text}" for text, names in seats.items()]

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
        prizes = f"{len(game.prizes)} left · {one_line(prize_list(game), 50)}" if game.payouts else "Chip EV"
        state = game.state_at(self.node)
        return figure_of(state, self.node[-1], card_names(self.cards), [prizes], before_posting=True)
