"""The shape of a hand: its forced bets and its streets."""

import numpy as np

from core.drills.building_blocks import amount_options, ante_for, between, blind_level, deal_cards, pick
from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Level, Question
from core.drills.showdowns import rows_figure
from core.drills.topics.rules.play import POSTFLOP
from core.poker.cards import card_names, show_cards
from core.poker.street import Street
from core.text import count, number

_LIMPERS = {Level.BEGINNER: (0, 0), Level.INTERMEDIATE: (0, 1), Level.ADVANCED: (2, 3)}


def ask(rng: np.random.Generator, level: Level) -> Question:
    if level is Level.BEGINNER and rng.random() < 0.5:
        return _name_the_street(rng)
    players = between(rng, 5, 9)
    small, big = blind_level(rng, lowest=100, highest=600 if level is Level.BEGINNER else 10_000)
    each = 0 if level is Level.ADVANCED and rng.random() < 0.5 else ante_for(big)
    limpers = between(rng, *_LIMPERS[level])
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
        moment = f"after {count(limpers, 'player calls', 'players call')} the big blind"
    return Question(
        text=(
            f"{players} players, blinds {number(small)}/{number(big)} with {stakes}.\n"
            f"**How much is in the pot {moment}?**"
        ),
        spot={"asks": "pot", "players": players, "blinds": blinds, "limpers": limpers},
        options=amount_options(rng, pot, total, slips, "miscounts-forced-bets"),
        assumptions=("The small blind has not acted yet.",) if limpers else (),
        working=(
            "Blinds are forced bets by the two players on the button's left. "
            "Antes go straight into the pot, and do not count towards a call.",
            total,
        ),
    )


def _name_the_street(rng: np.random.Generator) -> Question:
    street = pick(rng, POSTFLOP)
    board = deal_cards(rng, street.board_size)

    def answer(name: Street) -> Answer:
        when = "Before the flop" if name == "preflop" else f"On the {name}"
        why = f"{when} the board has {name.board_size or 'no'} cards"
        if name == street:
            return Answer(name.capitalize(), f"{why}, as here.")
        return Answer(
            name.capitalize(), f"{why}. With {len(board)}, this is the {street}.", "mixes-up-streets"
        )

    return Question(
        text=(
            f"Hold'em. The shared cards (the board) are {show_cards(board)}.\n"
            "**Which betting round, or street, is this?**"
        ),
        spot={"asks": "street", "board": list(card_names(board))},
        options=grade_answers([answer(name) for name in Street]),
        working=(
            "Hold'em has four betting rounds: preflop (no shared cards), the flop (three), "
            "the turn (a fourth) and the river (a fifth). Then comes the showdown.",
        ),
        figure=rows_figure([("Board", board)], "Hold'em"),
    )
