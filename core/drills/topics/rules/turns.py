"""Who acts first, and who last."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.drills.building_blocks import answer_options, between, pick, shuffled
from core.drills.grading import Answer
from core.drills.scenario import Level, Question
from core.drills.topics.rules.play import POSTFLOP
from core.figures import Seat, TableFigure
from core.poker.hand_state import HandState
from core.poker.street import Street
from core.poker.table import Blinds, Table
from core.text import listed, ordinal


@dataclass(frozen=True)
class Seating:
    """A table as a round begins. Players are numbered clockwise from the button's left, and seats from 1."""

    players: int
    button_seat: int
    street: Street
    folded: tuple[int, ...] = ()
    all_in: tuple[int, ...] = ()

    def seat(self, player: int) -> int:
        return (self.button_seat + player) % self.players + 1

    @cached_property
    def order(self) -> tuple[int, ...]:
        table = Table((100,) * self.players, Blinds(1, 2))
        clockwise = table.after(table.button)
        if self.street is Street.PREFLOP:
            state = HandState.start(table)
        else:
            out = [clockwise[player] for player in (*self.folded, *self.all_in)]
            state = HandState.on_street(table, self.street, pot=6, folded=out)
        return tuple(map(clockwise.index, state.waiting))

    @property
    def when(self) -> str:
        return "before the flop" if self.street is Street.PREFLOP else f"on the {self.street}"

    @property
    def rule(self) -> str:
        if self.players == 2:
            return (
                "Heads-up the button posts the small blind: it acts first before the flop, and last after it."
            )
        if self.street is Street.PREFLOP:
            return "Before the flop, play starts on the big blind's left and ends with the big blind."
        return (
            "From the flop on, play runs clockwise from the button's left, "
            "skipping anyone who has folded or is all-in."
        )

    @property
    def scene(self) -> str:
        sentences = [
            f"Hold'em with {self.players} players, seated clockwise from seat 1.",
            f"Seat {self.button_seat} has the dealer button.",
        ]
        for status, group in (("Folded", self.folded), ("All-in", self.all_in)):
            if seats := sorted(str(self.seat(player)) for player in group):
                sentences.append(f"{status}: {'seats' if seats[1:] else 'seat'} {listed(seats)}.")
        return " ".join(sentences)

    def status(self, player: int) -> str:
        """`Seat 4 (the button) acts last.`"""
        roles = {0: "big blind"} if self.players == 2 else {0: "small blind", 1: "big blind"}
        roles[self.players - 1] = "button"
        who = f"Seat {self.seat(player)}" + (f" (the {roles[player]})" if player in roles else "")
        if player not in self.order:
            return f"{who} {'has folded' if player in self.folded else 'is all-in, with no decisions left'}."
        place = self.order.index(player) + 1
        ends = {1: "first", len(self.order): "last"}
        return f"{who} acts {ends.get(place, ordinal(place))}."

    @property
    def figure(self) -> TableFigure:
        seats = (
            Seat(
                name=f"Seat {self.seat(player)}",
                button=player == self.players - 1,
                folded=player in self.folded,
                action="all-in" if player in self.all_in else "folded" if player in self.folded else "",
            )
            for player in sorted(range(self.players), key=self.seat)
        )
        return TableFigure(seats=tuple(seats), captions=(self.when.capitalize(),))


def _seating(rng: np.random.Generator, level: Level) -> Seating:
    if level is Level.BEGINNER or rng.random() < 0.3:
        players = between(rng, 4, 6) if level is Level.BEGINNER else 2
        return Seating(players, between(rng, 1, players), pick(rng, Street, (3, 1, 1, 1)))
    players = between(rng, 6, 9)
    absent = tuple(shuffled(rng, range(players))[3:])
    all_ins = int(level is Level.ADVANCED)
    return Seating(players, between(rng, 1, players), pick(rng, POSTFLOP), absent[all_ins:], absent[:all_ins])


def ask(rng: np.random.Generator, level: Level) -> Question:
    table = _seating(rng, level)
    turn = pick(rng, ("first", "last"), (7, 3))
    right = table.order[0 if turn == "first" else -1]

    def answer(player: int) -> Answer:
        label = f"Seat {table.seat(player)}"
        if player == right:
            return Answer(label, f"{table.status(player)} {table.rule}")
        return Answer(label, table.status(player), "wrong-turn-order")

    landmarks = [player for player in (0, table.players - 1, 1, 2) if player < table.players]
    tempting = [*table.all_in, *table.order, *landmarks] if table.folded else [*landmarks, *table.order]
    options = answer_options(rng, answer(right), map(answer, tempting))
    return Question(
        text=f"{table.scene}\n**Who acts {turn} {table.when}?**",
        spot={
            "asks": f"{turn}-to-act",
            "players": table.players,
            "street": table.street.value,
            "button_seat": table.button_seat,
            "folded_seats": [table.seat(player) for player in table.folded],
            "all_in_seats": [table.seat(player) for player in table.all_in],
        },
        options=tuple(sorted(options, key=lambda option: option.label)),
        assumptions=(
            "Everyone else still has cards and chips."
            if table.folded
            else "Everyone still has cards and chips.",
            "Each acts once: they all check or call.",
        ),
        working=(
            f"The order {table.when}: seat {' → '.join(str(table.seat(player)) for player in table.order)}.",
        ),
        figure=table.figure,
    )
