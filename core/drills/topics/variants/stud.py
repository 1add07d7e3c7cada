"""Seven-card stud, and HORSE, three of whose five games are dealt as stud."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.drills.building_blocks import answer_options, between, pick, retry
from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Level, Question
from core.drills.showdowns import (
    deal_showdown,
    deck_rich_in,
    rows_figure,
    rows_text,
    some_ranks,
    stacked_deck,
    who_wins,
)
from core.poker.cards import RANKS, Card, card_names, rank_of, show_cards, suit_of
from core.poker.evaluator import HandClass
from core.poker.hand_wording import RANK_WORDS, plural
from core.poker.hands import ACE, low_pip
from core.poker.showdown import STUD
from core.poker.showdown_wording import players_named

_HORSE = {
    "holdem": ("Hold'em", "H"),
    "omaha8": ("Omaha Hi-Lo", "O"),
    "razz": ("Razz", "R"),
    "stud": ("Seven-card stud", "S"),
    "stud8": ("Stud Hi-Lo", "E"),
}
_ORDER = (
    "HORSE is **H**old'em, **O**maha Hi-Lo, **R**azz, seven-card **S**tud, "
    "then stud Hi-Lo (**E**ight or better)."
)
_STREETS = {2: "Fourth", 3: "Fifth", 4: "Sixth"}


def ask(rng: np.random.Generator, level: Level) -> Question:
    if rng.random() < 0.6:
        return _opener(rng, level, "stud", "Seven-card stud.")

    def attempt() -> Question | None:
        deck = deck_rich_in(
            rng, pick(rng, (HandClass.PAIR, HandClass.TWO_PAIR, HandClass.STRAIGHT, HandClass.FLUSH))
        )
        deal = deal_showdown(rng, STUD, 3 if level is Level.ADVANCED else 2, deck)
        best, second = deal.top_two
        if (best.category is second.category) == (level is Level.BEGINNER):
            return None
        rule = "There is no board: each player makes the best five-card hand from their own seven cards."
        return who_wins(rng, deal, "overlooks-best-hand", [rule])

    return retry(attempt)


def ask_horse(rng: np.random.Generator, level: Level) -> Question:
    games = list(_HORSE)
    if level is Level.BEGINNER and rng.random() < 0.5:
        return _next_game(rng)
    game = pick(rng, games[2:], (2, 1, 1))
    if level is Level.BEGINNER:
        aim = " (lowest hand wins, aces low)" if game == "razz" else ""
        setting = f"HORSE, in the round of {_HORSE[game][0]}{aim}."
    else:
        setting = f"HORSE, in the game that follows {_HORSE[games[games.index(game) - 1]][0]}."
    question = _opener(rng, level, game, setting, caption="HORSE")
    return replace(question, working=(_ORDER, *question.working))


def _next_game(rng: np.random.Generator) -> Question:
    games = list(_HORSE)
    ended = pick(rng, games)
    title, letter = _HORSE[games[(games.index(ended) + 1) % len(games)]]
    after = f"After {_HORSE[ended][1]} comes {letter}, for {title}."
    wrong = [
        Answer(other, f"{other} is the {initial} of HORSE. {after}", "wrong-horse-order")
        for game, (other, initial) in _HORSE.items()
        if game != ended
    ]
    return Question(
        text=(
            f"HORSE rotates through five games. The round of **{_HORSE[ended][0]}** has just ended. "
            "What is next?"
        ),
        spot={"game": ended, "asks": "next-game"},
        options=answer_options(rng, Answer(title, f"The games follow the letters. {after}"), wrong),
        working=(_ORDER, "Then it starts again. All five are played fixed-limit."),
    )


def _shows(cards: tuple[Card, ...], razz: bool) -> str:
    counts, values = showing(cards, razz)
    ranks = [(value - 2) % 13 if razz else value for value in values]
    if counts[0] == 1:
        return "-".join(RANKS[rank] for rank in ranks) + " with no pair"
    if counts[:2] == (2, 2):
        return f"two pair, {plural(ranks[0])} and {plural(ranks[1])}"
    made = f"{('a pair of', 'three', 'four')[counts[0] - 2]} {plural(ranks[0])}"
    return made + (" with " + "-".join(RANKS[rank] for rank in ranks[1:]) if ranks[1:] else "")


def _opener(
    rng: np.random.Generator, level: Level, game: str, setting: str, caption: str = STUD.title
) -> Question:
    """Who brings it in on third street, or acts first on a later one."""
    razz = game == "razz"
    face_up = {Level.BEGINNER: 1, Level.INTERMEDIATE: between(rng, 1, 2), Level.ADVANCED: between(rng, 3, 4)}[
        level
    ]
    players = between(rng, 3, 5) if face_up == 1 else between(rng, 3, 4)

    def attempt() -> tuple[tuple[Card, ...], ...] | None:
        deck = stacked_deck(rng, [ACE, *some_ranks(rng, 7)])
        hands = deal_showdown(rng, replace(STUD, own_cards=face_up), players, deck).hands
        if face_up == 1:
            doors = [cards[0] for cards in hands]
            tied = [*map(rank_of, doors)].count(rank_of(doors[bring_in(doors, razz)])) > 1
            return hands if tied == (level is not Level.BEGINNER) else None
        return hands if len({showing(cards, razz) for cards in hands}) == players else None

    hands = retry(attempt)
    name = "razz" if razz else "stud" if game == "stud" else "stud Hi-Lo"
    if face_up == 1:
        opener = bring_in([cards[0] for cards in hands], razz)
        asked = "Each shows one card. Who makes the forced first bet (the bring-in)?"
        rule = (
            "In razz the highest card brings it in, and the ace counts low."
            if razz
            else f"In {name} the lowest card brings it in, and for this the ace counts high."
        )
    else:
        opener = first_to_act(hands, razz)
        asked = f"{_STREETS[face_up]} street, with these cards face up. Who acts first?"
        rule = (
            "In razz the lowest hand showing acts first: aces are low and pairs are bad."
            if razz
            else f"In {name} the highest hand showing acts first, and draws count for nothing."
        )

    def answer(player: int) -> Answer:
        label, right = players_named([player]), players_named([opener])
        card, door = hands[player][0], hands[opener][0]
        if face_up > 1:
            why = f"{label} shows {_shows(hands[player], razz)}"
            why += "." if player == opener else f", but {right} shows {_shows(hands[opener], razz)}."
        elif player != opener and rank_of(card) != rank_of(door):
            why = (
                f"{right}'s {RANK_WORDS[rank_of(door)]} is {'higher' if razz else 'lower'} than this "
                f"{RANK_WORDS[rank_of(card)]}."
            )
        elif level is Level.BEGINNER:
            why = f"That is the {show_cards([door])}."
        else:
            why = (
                "Here suits do break a tie (clubs lowest, then diamonds, hearts, spades), "
                f"so it is the {show_cards([door])}."
            )
        return Answer(label, f"{rule} {why}") if player == opener else Answer(label, why, "wrong-stud-opener")

    rows = [(players_named([player]), cards) for player, cards in enumerate(hands)]
    return Question(
        text=f"{setting} {asked}\n{rows_text(rows)}",
        spot={"game": game, "up_cards": [list(card_names(cards)) for cards in hands], "asks": "opener"},
        options=grade_answers([answer(player) for player in range(players)]),
        working=(
            "Stud games have no button or blinds. The worst card showing starts the first round, "
            "and the best hand showing starts each later one.",
        ),
        figure=rows_figure(rows, f"{caption}: the face-up cards"),
    )


def bring_in(door_cards: Sequence[Card], razz: bool = False) -> int:
    """The worst card showing: the lowest, or in razz the highest. Suits (c, d, h, s upwards) break ties."""
    if razz:
        return door_cards.index(max(door_cards, key=lambda card: (low_pip(card), suit_of(card))))
    return door_cards.index(min(door_cards))


def showing(cards: Sequence[Card], razz: bool = False) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Up to four face-up cards as a high hand; greater is higher. Draws count for nothing."""
    counts = Counter(map(low_pip if razz else rank_of, cards))
    values = sorted(counts, key=lambda value: (counts[value], value), reverse=True)
    return tuple(counts[value] for value in values), tuple(values)


def first_to_act(up_cards: Sequence[Sequence[Card]], razz: bool = False) -> int:
    """From fourth street on, the best hand showing. Of equal ones, the nearest to the dealer's left."""
    strengths = [showing(cards, razz) for cards in up_cards]
    return strengths.index(min(strengths) if razz else max(strengths))
