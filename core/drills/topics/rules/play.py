"""A hand played up to the moment of a question, with the story so far."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import between, blind_level, pick, round_to, shuffled
from core.drills.scenario import Level, Option, Question
from core.figures import TableFigure
from core.poker.hand_state import Action, HandState, Move
from core.poker.street import Street
from core.poker.table import LONG_NAMES, Blinds, Limit, Table
from core.poker.table_figure import figure_of
from core.text import listed, number

POSTFLOP = (Street.FLOP, Street.TURN, Street.RIVER)
_GAMES = {
    Limit.NO_LIMIT: "No-limit Hold'em",
    Limit.POT_LIMIT: "Pot-limit Omaha",
    Limit.FIXED_LIMIT: "Fixed-limit Hold'em",
}


class Play:
    """Three to six deep-stacked players."""

    def __init__(self, rng: np.random.Generator, level: Level, limit: Limit, players: int) -> None:
        self.rng = rng
        self.level = level
        self.small_blind, self.big_blind = blind_level(rng, highest=200 if level is Level.BEGINNER else 1200)
        small, big, *others = (self.big_blind * between(rng, 200, 300, 10) for _ in range(players))
        table = Table((*others, small, big), Blinds(self.small_blind, self.big_blind), limit=limit)
        self.state = HandState.start(table)
        self.clockwise = table.after(table.button)
        """The players from the small blind to the button."""

    def name(self, player: int) -> str:
        """`CO`, as the picture has it."""
        return self.state.table.names[player]

    @property
    def hero(self) -> str:
        return self.name(self.state.actor)

    @property
    def earlier_pot(self) -> float:
        """The pot as this street began."""
        return self.state.pot - sum(self.state.bets)

    def fold(self) -> None:
        self.state = self.state.fold()

    def check_or_call(self) -> None:
        self.state = self.state.check_or_call()

    def bet_or_raise(self) -> None:
        """By a usual amount, in whole small blinds."""
        now = self.state
        usual = now.current_bet * self.rng.uniform(2.3, 3.4) or now.pot * self.rng.uniform(0.4, 0.9)
        total = min(max(round_to(usual, self.small_blind), now.smallest_raise), now.largest_raise)
        self.state = now.raise_to(total)

    def shorten_actor(self, all_in: float) -> None:
        """Make the actor a short stack all along, whose last chip takes their bet to this total."""
        now = self.state

        def shortened(stacks: tuple[float, ...]) -> tuple[float, ...]:
            return tuple(stack - (now.all_in - all_in) * (p == now.actor) for p, stack in enumerate(stacks))

        table = replace(now.table, stacks=shortened(now.table.stacks))
        self.state = now._replace(table=table, stacks=shortened(now.stacks))

    def shove(self, total: float) -> None:
        self.shorten_actor(total)
        self.state = self.state.raise_to(total)

    def reach(self, street: Street, live: int) -> None:
        """So many players see the flop for one raise, then check until this street begins."""
        staying = shuffled(self.rng, self.clockwise)[:live]
        while self.state.waiting:
            if self.state.actor not in staying:
                self.fold()
            elif self.state.current_bet == self.big_blind:
                self.bet_or_raise()
            else:
                self.check_or_call()
        while self.state.street < street:
            self.state = self.state.check_or_call() if self.state.waiting else self.state.deal()

    def reach_any_street(self, live: int) -> None:
        self.reach(pick(self.rng, POSTFLOP, (2, 1, 1)), live)

    def question(
        self,
        asked: str,
        asks: str,
        options: tuple[Option, ...],
        working: Sequence[str],
        assumptions: Sequence[str] = (),
    ) -> Question:
        now = self.state
        blinds = f"{number(self.small_blind)}/{number(self.big_blind)}"
        game = _GAMES[now.table.limit]
        scene = "Before the flop"
        if now.street is not Street.PREFLOP:
            scene = f"{now.street.capitalize()}, pot {number(self.earlier_pot)}"
        story = ", ".join(self._told(action) for action in now.actions if action.street is now.street)
        live = [self.name(player) for player in self.clockwise if player not in now.folded]
        seats = (f"{name} ({LONG_NAMES[name]})" for name in map(self.name, self.clockwise))
        notes = [
            f"{self.hero} has {number(now.stacks[now.actor])} chips left. Still in: {listed(live)}.",
            *assumptions,
            f"Players are named by their seats. Clockwise: {', '.join(seats)}.",
        ]
        return Question(
            text=f"{game}, {blinds}. {scene}.\n{story}.\n**{asked}**",
            spot={
                "asks": asks,
                "limit": now.table.limit.value,
                "stacks": [int(stack) for stack in now.table.stacks],
                "blinds": f"{self.small_blind}/{self.big_blind}",
                "players": now.table.seats,
                "hero": now.actor,
                "street": now.street.value,
                "actions": list(map(_in_spot, now.actions)),
            },
            options=options,
            assumptions=tuple(notes),
            working=tuple(working),
            figure=self._figure((game, f"Blinds {blinds} · {now.street}")),
        )

    def _told(self, action: Action) -> str:
        """`CO raises to 600`"""
        name, words = self.name(action.player), f"{action.move}s"
        if action.move in (Move.BET, Move.RAISE):
            words = "is all-in for" if action.all_in else "bets" if action.move is Move.BET else "raises to"
            words += f" {number(action.total)}"
        return f"{name} {words}"

    def _figure(self, captions: tuple[str, ...]) -> TableFigure:
        """A rules question has no cards and no "you", and it shows the pot apart from the bets."""
        now = self.state
        seats = figure_of(now, now.actor).seats
        labels = {a.player: "folds" for a in now.actions if a.move is Move.FOLD and a.street is now.street}
        labels[now.actor] = "to act"
        return TableFigure(
            seats=tuple(
                seats[p].model_copy(
                    update={"name": now.table.names[p], "cards": (), "action": labels.get(p, seats[p].action)}
                )
                for p in self.clockwise
            ),
            pot=number(self.earlier_pot) if self.earlier_pot else "",
            bets_in_pot=False,
            captions=captions,
        )


def _in_spot(action: Action) -> JsonValue:
    if action.move in (Move.BET, Move.RAISE):
        return int(action.total)
    return "fold" if action.move is Move.FOLD else "check-or-call"
