"""A hand played up to the moment of a question, with the story so far."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import between, blind_level, pick, round_to, shuffled
from core.drills.question import Question
from core.drills.scenario import Level, Option
from core.figures import Seat, TableFigure
from core.poker.betting import Limit, Round
from core.poker.positions import LONG_NAMES, seat_names
from core.text import listed, number

STREETS = ("preflop", "flop", "turn", "river")
_GAMES = {
    Limit.NO_LIMIT: "No-limit Hold'em",
    Limit.POT_LIMIT: "Pot-limit Omaha",
    Limit.FIXED_LIMIT: "Fixed-limit Hold'em",
}


class Play:
    """Three to six deep-stacked players, numbered as in `core.poker.betting`."""

    def __init__(self, rng: np.random.Generator, level: Level, limit: Limit, players: int) -> None:
        self.rng = rng
        self.level = level
        self.small_blind, self.big_blind = blind_level(rng, highest=200 if level is Level.BEGINNER else 1200)
        self.stacks = [self.big_blind * between(rng, 200, 300, 10) for _ in range(players)]
        self.round = Round.before_flop(limit, self.stacks, self.small_blind, self.big_blind)
        *others, small, big = seat_names(players)
        self.seats = (small, big, *others)
        self.street = 0
        self.actions: list[JsonValue] = []
        self.story: list[str] = []
        self.last_words = [""] * players

    def name(self, player: int) -> str:
        """`the cutoff`, to follow other words."""
        seat = self.seats[player]
        return seat if seat == "UTG" else f"the {LONG_NAMES[seat]}"

    @property
    def hero(self) -> str:
        return self.name(self.round.actor)

    @property
    def minimum_bet(self) -> int:
        doubled = self.round.limit is Limit.FIXED_LIMIT and self.street >= 2
        return self.big_blind * (2 if doubled else 1)

    def fold(self) -> None:
        self._record("fold", "folds", None, self.round.fold())

    def check_or_call(self) -> None:
        word = "calls" if self.round.to_call else "checks"
        self._record("check-or-call", word, None, self.round.check_or_call())

    def raise_to(self, total: int) -> None:
        word = "raises to" if self.round.current_bet else "bets"
        self._record(total, word, total, self.round.raise_to(total))

    def bet_or_raise(self) -> None:
        """By a usual amount, in whole small blinds."""
        now = self.round
        usual = now.current_bet * self.rng.uniform(2.3, 3.4) or now.pot * self.rng.uniform(0.4, 0.9)
        self.raise_to(min(max(round_to(usual, self.small_blind), now.smallest_raise), now.largest_raise))

    def shorten_actor(self, all_in: int) -> None:
        """Make the actor a short stack all along, whose last chip takes their bet to this total."""
        actor, spare = self.round.actor, self.round.all_in - all_in
        self.stacks[actor] -= spare
        stacks = tuple(stack - spare * (player == actor) for player, stack in enumerate(self.round.stacks))
        self.round = replace(self.round, stacks=stacks)

    def shove(self, total: int) -> None:
        self.shorten_actor(total)
        self._record(total, "goes all-in for", total, self.round.raise_to(total))

    def reach(self, street: int, live: int) -> None:
        """So many players see the flop for one raise, then check until this street begins."""
        staying = shuffled(self.rng, range(len(self.seats)))[:live]
        while self.round.waiting:
            if self.round.actor not in staying:
                self.fold()
            elif self.round.current_bet == self.big_blind:
                self.bet_or_raise()
            else:
                self.check_or_call()
        while self.street < street:
            while self.round.waiting:
                self.check_or_call()
            self.street += 1
            done = self.round
            self.round = Round.after_flop(
                done.limit, done.stacks, done.total_pot, self.minimum_bet, done.folded
            )
        self.story, self.last_words = [], [""] * len(self.seats)

    def reach_any_street(self, live: int) -> None:
        self.reach(pick(self.rng, (1, 2, 3), (2, 1, 1)), live)

    def question(
        self,
        asked: str,
        asks: str,
        options: tuple[Option, ...],
        working: Sequence[str],
        assumptions: Sequence[str] = (),
    ) -> Question:
        now = self.round
        blinds = f"{number(self.small_blind)}/{number(self.big_blind)}"
        game = _GAMES[now.limit]
        if self.street:
            live = [self.name(player) for player in range(len(self.seats)) if player not in now.folded]
            scene = (
                f"The {STREETS[self.street]} begins with {number(now.pot)} in the pot and {listed(live)} "
                "still in."
            )
        else:
            scene = f"{len(self.seats)} players, before the flop."
        lines = [
            f"{game}, blinds {blinds}. {scene}",
            *(f"• {line[0].upper()}{line[1:]}." for line in self.story),
        ]
        notes = [
            f"{self.hero[0].upper()}{self.hero[1:]} has {number(now.stacks[now.actor])} chips left.",
            *assumptions,
        ]
        if self.level is Level.BEGINNER:
            seats = ("UTG (under the gun)" if seat == "UTG" else LONG_NAMES[seat] for seat in self.seats)
            notes.append(f"Players are named by their seats. Clockwise: {', '.join(seats)}.")
        return Question(
            text="\n".join((*lines, f"**{asked}**")),
            spot={
                "asks": asks,
                "limit": now.limit.value,
                "stacks": [*self.stacks[2:], *self.stacks[:2]],
                "blinds": f"{self.small_blind}/{self.big_blind}",
                "players": len(self.seats),
                "hero": (now.actor - 2) % len(self.seats),
                "street": STREETS[self.street],
                "actions": self.actions,
            },
            options=options,
            assumptions=tuple(notes),
            working=tuple(working),
            figure=TableFigure(
                seats=tuple(map(self._seat, range(len(self.seats)))),
                pot=number(now.pot) if now.pot else "",
                bets_in_pot=False,
                captions=(game, f"Blinds {blinds} · {STREETS[self.street]}"),
            ),
        )

    def _seat(self, player: int) -> Seat:
        now = self.round
        return Seat(
            name=self.seats[player],
            stack=number(now.stacks[player]),
            bet=number(now.bets[player]) if now.bets[player] else "",
            action="to act" if player == now.actor else self.last_words[player],
            hero=player == now.actor,
            button=player == len(self.seats) - 1,
            folded=player in now.folded,
        )

    def _record(self, action: JsonValue, words: str, amount: int | None, after: Round) -> None:
        actor = self.round.actor
        self.actions.append(action)
        self.story.append(f"{self.hero} {words}" + (f" {number(amount)}" if amount else ""))
        self.last_words[actor] = words.split()[0] if after.stacks[actor] else "all-in"
        self.round = after
