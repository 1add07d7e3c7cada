"""The shape of a hand: the forced bets, the streets and the order of play."""

import numpy as np

from core.drills.amounts import amount_options
from core.drills.dealing import answer_options, ante_for, between, blind_level, deal_cards, pick, shuffled
from core.drills.grading import Answer, grade_answers
from core.drills.question import Question
from core.drills.scenario import Level
from core.drills.showdowns import rows_figure
from core.drills.topics.rules.play import STREETS
from core.figures import Seat, TableFigure
from core.poker.betting import Limit, Round
from core.poker.cards import card_names, show_cards
from core.poker.showdown_wording import listed
from core.text import count, number, ordinal

_BOARD_SIZES = dict(zip(STREETS, (0, 3, 4, 5), strict=True))


def ask_blinds_or_street(rng: np.random.Generator, level: Level) -> Question:
    if level is Level.BEGINNER and rng.random() < 0.5:
        return _name_the_street(rng)
    players = between(rng, 5, 9)
    small, big = blind_level(rng, lowest=100, highest=600 if level is Level.BEGINNER else 10_000)
    each = 0 if level is Level.ADVANCED and rng.random() < 0.5 else ante_for(big)
    limpers = {Level.BEGINNER: 0, Level.INTERMEDIATE: between(rng, 0, 1), Level.ADVANCED: between(rng, 2, 3)}[
        level
    ]
    if each:
        antes, stakes, blinds = players * each, f"an ante of {number(each)} each", f"{small}/{big}/{each}"
        terms = f"{players} × {number(each)}"
        wrong_antes = [
            (each, "That counts one ante, and everyone pays one."),
            ((players - 2) * each, "The blinds pay the ante too."),
            (big + antes, "That adds a big-blind ante as well, and there is none."),
        ]
    else:
        antes, stakes, blinds = big, f"a big-blind ante of {number(big)}", f"{small}/{big} BBA"
        terms = number(big)
        wrong_antes = [(players * big, "Only the big blind pays a big-blind ante, once for the whole table.")]
    pot = small + big + antes + limpers * big
    calls = f" + {limpers} × {number(big)} in calls" if limpers else ""
    total = f"{number(small)} + {number(big)} in blinds + {terms} in antes{calls} = {number(pot)}."
    slips = [(pot - antes + chips, why) for chips, why in wrong_antes] + [
        (pot - antes, "That leaves out the antes."),
        (pot + small, "That counts the small blind as a full big blind."),
        (pot - small, "That leaves out the small blind."),
    ]
    moment = "when the cards are dealt"
    if limpers:
        moment = f"after {count(limpers, 'player')} in early position {'call' if limpers > 1 else 'calls'} the big blind"
    return Question(
        text=f"{players} players, blinds {number(small)}/{number(big)} with {stakes}.\n**How much is in the pot {moment}?**",
        spot={"asks": "pot", "players": players, "blinds": blinds, "limpers": limpers},
        options=amount_options(rng, pot, total, slips, "miscounts-forced-bets"),
        working=(
            "Blinds are forced bets by the two players on the button's left. Antes go straight into the pot, and do not count towards a call.",
            total,
        ),
    )


def _name_the_street(rng: np.random.Generator) -> Question:
    street = pick(rng, STREETS[1:])
    board = deal_cards(rng, _BOARD_SIZES[street])

    def answer(name: str) -> Answer:
        when = "Before the flop" if name == "preflop" else f"On the {name}"
        why = f"{when} the board has {_BOARD_SIZES[name] or 'no'} cards"
        if name == street:
            return Answer(name.capitalize(), f"{why}, as here.")
        return Answer(
            name.capitalize(), f"{why}. With {len(board)}, this is the {street}.", "mixes-up-streets"
        )

    return Question(
        text=f"Hold'em. The shared cards (the board) are {show_cards(board)}.\n**Which betting round, or street, is this?**",
        spot={"asks": "street", "board": list(card_names(board))},
        options=grade_answers([answer(name) for name in STREETS]),
        working=(
            "Hold'em has four betting rounds: preflop (no shared cards), the flop (three), the turn (a fourth) and the river (a fifth). Then comes the showdown.",
        ),
        figure=rows_figure([("Board", board)], "Hold'em"),
    )


def ask_who_acts(rng: np.random.Generator, level: Level) -> Question:
    heads_up = level is not Level.BEGINNER and rng.random() < 0.3
    players = 2 if heads_up else between(rng, 4, 6) if level is Level.BEGINNER else between(rng, 6, 9)
    preflop = rng.random() < 0.5 and (heads_up or level is Level.BEGINNER)
    absent = [] if heads_up or level is Level.BEGINNER else shuffled(rng, range(players))[: players - 3]
    all_in, folded = (absent[:1], absent[1:]) if level is Level.ADVANCED else ([], absent)
    stacks = [0 if player in all_in else 100 for player in range(players)]
    start = (
        Round.before_flop(Limit.NO_LIMIT, stacks, 1, 2)
        if preflop
        else Round.after_flop(Limit.NO_LIMIT, stacks, 6, 2, folded)
    )
    turn = "first" if rng.random() < 0.7 else "last"
    right = start.waiting[0 if turn == "first" else -1]
    button = between(rng, 1, players)
    seats = [(button + player) % players + 1 for player in range(players)]
    when = "before the flop" if preflop else f"on the {pick(rng, STREETS[1:])}"

    if heads_up:
        rule = "Heads-up the button posts the small blind: it acts first before the flop, and last after it."
    elif preflop:
        rule = "Before the flop, play starts on the big blind's left and ends with the big blind."
    else:
        rule = "After the flop, play runs clockwise from the button's left, skipping anyone who has folded or is all-in."
    roles = {0: "the big blind"} if heads_up else {0: "the small blind", 1: "the big blind"}
    roles[players - 1] = "the button"

    def answer(player: int) -> Answer:
        label = f"Seat {seats[player]}"
        if player in start.waiting:
            place = "last" if player == start.waiting[-1] else ordinal(start.waiting.index(player) + 1)
            status = f"acts {place.replace('1st', 'first')}"
        else:
            status = "has folded" if player in folded else "is all-in, with no decisions left"
        role = f" ({roles[player]})" if player in roles else ""
        return Answer(
            label, f"{label}{role} {status}. {rule}", None if player == right else "wrong-turn-order"
        )

    def named(group: list[int]) -> str:
        return ("seat " if len(group) == 1 else "seats ") + listed(
            sorted(str(seats[player]) for player in group)
        )

    scene = (
        f"Hold'em with {players} players, seated clockwise from seat 1. Seat {button} has the dealer button."
    )
    scene += f" Folded: {named(folded)}." if folded else ""
    scene += f" All-in: {named(all_in)}." if all_in else ""
    tempting = (
        [*all_in, 0, players - 1, 1, 2, *start.waiting]
        if not absent
        else [*all_in, *start.waiting, 0, players - 1, 2, 1]
    )
    options = answer_options(rng, answer(right), [answer(player) for player in tempting if player < players])
    return Question(
        text=f"{scene}\n**Who acts {turn} {when}?**",
        spot={
            "asks": f"{turn}-to-act",
            "players": players,
            "street": "preflop" if preflop else when.split()[-1],
            "button_seat": button,
            "folded_seats": [seats[player] for player in folded],
            "all_in_seats": [seats[player] for player in all_in],
        },
        options=tuple(sorted(options, key=lambda option: option.label)),
        assumptions=(
            "Nobody raises in this round."
            if folded
            else "Nobody has folded, and nobody raises in this round.",
        ),
        working=(
            f"The order {when}: seat " + " → ".join(str(seats[player]) for player in start.waiting) + ".",
        ),
        figure=TableFigure(
            seats=tuple(
                Seat(
                    name=f"Seat {seat}",
                    button=seat == button,
                    folded=player in folded,
                    action="all-in" if player in all_in else "",
                )
                for seat, player in sorted(zip(seats, range(players), strict=True))
            ),
            captions=(when.capitalize(),),
        ),
    )
