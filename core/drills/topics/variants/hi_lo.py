"""Omaha Hi-Lo: read a low, or divide a pot into halves and quarters."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np

from core.drills.building_blocks import pick, retry, shuffled
from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Level, Question
from core.drills.showdowns import Deal, deal_showdown, rows_figure, rows_text, stacked_deck
from core.drills.topics.variants.omaha import RULE, made_of, one_hand_question, own_cards_used
from core.poker.cards import RANKS
from core.poker.hand_wording import low_name, pips_named, why_lower
from core.poker.hands import Low, best_omaha_low, low_pips, read_low
from core.poker.showdown import OMAHA_HI_LO
from core.poker.showdown_wording import award_lines, players_named, showdown_figure
from core.text import count

_LOW_RULE = (
    "A low is five different ranks, eight or under. The ace is low, "
    "and straights and flushes do not spoil it."
)
_SHARES = {
    Fraction(0): ("Nothing", "losing both ways"),
    Fraction(1, 4): ("A quarter", "splitting one half and losing the other"),
    Fraction(1, 2): ("Half", "winning just one half, or splitting everything"),
    Fraction(3, 4): ("Three quarters", "winning one half and splitting the other"),
    Fraction(1): ("All of it", "winning both halves alone, or the high when nobody has a low"),
}


def ask(rng: np.random.Generator, level: Level) -> Question:
    if level is Level.BEGINNER:
        has_low = rng.random() < 0.75
        return retry(lambda: _read_the_low(rng, has_low))
    share = pick(rng, _SHARES)
    return retry(lambda: _divide_the_pot(rng, 3 if level is Level.ADVANCED else 2, share))


def _deal(rng: np.random.Generator, players: int) -> Deal:
    ranks = "A2345" + "".join(shuffled(rng, "678")[:2] + shuffled(rng, "9TJQK")[:3])
    return deal_showdown(rng, OMAHA_HI_LO, players, stacked_deck(rng, [RANKS.index(rank) for rank in ranks]))


def _why_no_low(deal: Deal) -> str:
    shared, own = low_pips(deal.board), low_pips(deal.hands[0])
    if len(shared) < 3:
        return f"The board has only {count(len(shared), 'low rank')}, and a low needs three from it."
    return f"Your hand has only {count(len(own), 'low rank')}, and a low needs two from it."


def _read_the_low(rng: np.random.Generator, has_low: bool) -> Question | None:
    deal = _deal(rng, 1)
    own = deal.hands[0]
    best = best_omaha_low(own, deal.board)
    lows = list(filter(None, map(read_low, combinations(deal.board + own, 5))))
    legal = [low for low in lows if len(set(low.cards) & set(own)) == 2]
    forbidden = sorted(set(lows) - set(legal))
    if bool(best) != has_low or not lows:
        return None

    def breaks_the_rule(low: Low) -> Answer:
        why = f"That takes {own_cards_used(low.cards, own)}, and a low too needs exactly two."
        return Answer(low_name(low), why, "ignores-two-plus-three")

    if best:
        making = f"{made_of(best.cards, own)} make {low_name(best)}."
        answers = [
            Answer(low_name(best), making),
            Answer("No low", f"You have one: {making}", "misreads-low"),
        ]
        wrong = [breaks_the_rule(low) for low in forbidden if low < best][:2]
        wrong += [
            Answer(low_name(low), why_lower(best, low), "misreads-low") for low in sorted(set(legal))[1:3]
        ]
        answers += shuffled(rng, wrong)
    else:
        answers = [Answer("No low", _why_no_low(deal)), *map(breaks_the_rule, forbidden)]
    if len(answers) < 3:
        return None
    question = one_hand_question(deal, "low", best.cards if best else (), answers, rng)
    working = (
        f"Low ranks in your hand: {pips_named(sorted(low_pips(own))) or 'none'}. "
        f"On the board: {pips_named(sorted(low_pips(deal.board))) or 'none'}.",
        "Take two of yours and three different ones from the board, keeping the top card as low as you can.",
    )
    return replace(question, assumptions=(RULE, _LOW_RULE), working=working)


def _divide_the_pot(rng: np.random.Generator, players: int, share: Fraction) -> Question | None:
    deal = _deal(rng, players)
    showdown = deal.showdown
    if share not in showdown.shares:
        return None
    award = showdown.awards[0]
    hero = pick(rng, [player for player in range(players) if showdown.shares[player] == share])

    def result(side: str, winners: tuple[int, ...]) -> str:
        if hero not in winners:
            return f"loses the {side}"
        return f"wins the {side}" if len(winners) == 1 else f"splits the {side}"

    name = players_named([hero])
    if not award.low:
        outcome = (
            f"Nobody has a low, so the high takes the whole pot, and {name} {result('high', award.high)}."
        )
    else:
        low = result("low", award.low) if showdown.holdings[hero].low else "has no low"
        outcome = f"{name} {result('high', award.high)} and {low}."
    answers = [
        Answer(label, outcome)
        if part == share
        else Answer(label, f"That would mean {needs}.", "missplits-hi-lo")
        for part, (label, needs) in _SHARES.items()
    ]
    return Question(
        text=f"Omaha Hi-Lo. How much of the pot does **{name}** win?\n{rows_text(deal.rows)}",
        spot={**deal.spot, "hero": hero, "asks": "share"},
        options=grade_answers(answers),
        assumptions=("A low must be eight or better. There are no side pots.",),
        working=(*deal.working, *award_lines(OMAHA_HI_LO, showdown, award)),
        figure=rows_figure(deal.rows, OMAHA_HI_LO.title),
        answer_figure=showdown_figure(OMAHA_HI_LO, showdown, deal.board),
    )
