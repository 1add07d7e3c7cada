"""Outs against a hand that is face up: some cards of the draw may be no good, and other cards may do."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.drills.building_blocks import Slip, retry, shuffled
from core.drills.drawing_hands import PLAYABLE, Cards
from core.drills.scenario import Level, Question
from core.drills.topics.outs.counting import outs_options
from core.drills.topics.outs.hands import deal_for_level, listed, pairing_cards
from core.poker.cards import COMBOS, Card, card_names, rank_of, show_cards
from core.poker.evaluator import HandClass, hand_classes, rank_holdings
from core.poker.hand_wording import CLASS_WORDS, draw_name, hand_name, plural
from core.poker.hands import best_hand
from core.poker.runouts import unseen_cards
from core.poker.street import Street
from core.text import count


@dataclass(frozen=True)
class _Matchup:
    cards: Cards
    villain: tuple[Card, ...]
    winners: frozenset[Card]

    @property
    def held(self) -> set[Card]:
        """Cards of the draw that are in villain's hand."""
        return set(self.cards.draws.outs) & set(self.villain)

    @property
    def dirty(self) -> set[Card]:
        return set(self.cards.draws.outs) - self.winners - self.held

    @property
    def extra(self) -> frozenset[Card]:
        return self.winners - set(self.cards.draws.outs)

    def suits(self, level: Level, concept: str) -> bool:
        """A beginner makes one correction to the draw's count, and an advanced player at least two."""
        corrections = sum(map(bool, (self.held, self.dirty, self.extra)))
        allowed = {Level.BEGINNER: (1,), Level.INTERMEDIATE: (1, 2), Level.ADVANCED: (2, 3)}[level]
        tested = self.dirty if concept == "dirty-outs" else self.extra
        return bool(tested) and corrections in allowed and len(self.winners) > 1


def against_a_hand(rng: np.random.Generator, level: Level, concept: str) -> Question:
    matchup = retry(lambda: next((m for m in _matchups(rng, level) if m.suits(level, concept)), None))
    cards, villain = matchup.cards, matchup.villain
    mine = f": {draw_name(cards.draws)}" if level is Level.BEGINNER else ""
    his = f": {hand_name(best_hand(villain, cards.board))}" if level is Level.BEGINNER else ""
    goal = "put you ahead on the turn" if cards.street is Street.FLOP else "win for you on the river"
    return Question(
        text=f"{cards.text}{mine}.\nVillain shows **{show_cards(villain)}**{his}.\nHow many cards {goal}?",
        assumptions=("Count every unseen card that leaves you with the better hand. Those are your outs.",),
        spot=cards.facts | {"against": [*card_names(villain)]},
        options=outs_options(rng, len(matchup.winners), _summary(matchup), _miscounts(matchup)),
        working=_working(matchup),
        figure=cards.figure(villain),
    )


def _matchups(rng: np.random.Generator, level: Level) -> Iterator[_Matchup]:
    """A draw against each made hand that is ahead of it and that no card ties, in a random order."""
    cards = deal_for_level(rng, level)
    unseen = np.array(unseen_cards(cards.hand + cards.board))
    villains = COMBOS[PLAYABLE & np.isin(COMBOS, unseen).all(axis=1)][:, ::-1]
    players = np.vstack([cards.hand, villains])
    now = rank_holdings(players, [cards.board])[:, 0]
    after = rank_holdings(players, [(*cards.board, card) for card in unseen])  # [player, card]
    ahead = (now > now[0]) & (hand_classes(now) >= HandClass.PAIR)
    for index in shuffled(rng, np.flatnonzero(ahead)):
        live = (unseen != players[index, 0]) & (unseen != players[index, 1])
        if not (live & (after[0] == after[index])).any():
            winners = frozenset(unseen[live & (after[0] > after[index])].tolist())
            yield _Matchup(cards, tuple(players[index].tolist()), winners)


def _summary(matchup: _Matchup) -> str:
    changes = [
        f"{word} {len(cards)} {what}"
        for word, cards, what in (
            ("less", matchup.held, "in villain's hand"),
            ("less", matchup.dirty, "on which he still wins"),
            ("plus", matchup.extra, "more that also put you ahead"),
        )
        if cards
    ]
    return f"The draw has {len(matchup.cards.draws.outs)} cards, {', '.join(changes)}."


def _miscounts(matchup: _Matchup) -> Iterator[Slip[int]]:
    winners, dirty, extra, held = matchup.winners, matchup.dirty, matchup.extra, matchup.held
    outs, draws = len(winners), matchup.cards.draws
    if dirty:
        why = f"That counts {listed(dirty)}: you complete the draw, but villain has a better hand."
        yield outs + len(dirty), why, "dirty-outs"
    if extra:
        yield outs - len(extra), f"That misses {listed(extra)}, which also put you ahead.", "missed-pairs"
    if held:
        yield outs + len(held), f"That counts {listed(held)}, which villain holds.", "seen-cards"
    why = "That is the draw's usual count, which takes no notice of villain's hand."
    yield len(draws.outs), why, "dirty-outs" if dirty else "missed-pairs"
    if weak := pairing_cards(matchup.cards, matchup.villain) - winners - dirty:
        yield (
            outs + len(weak),
            f"That counts {listed(weak)}: you pair a card, but villain is still ahead.",
            "weak-pairs",
        )
    if alike := {card for card in winners if rank_of(card) in set(map(rank_of, dirty))}:
        why = f"That writes off {listed(alike)} along with the dirty outs, but you do win with those."
        yield outs - len(alike), why, "over-discounting"
    for rank in sorted(set(map(rank_of, extra | (winners & set(draws.straight_outs))))):
        missed = [card for card in winners if rank_of(card) == rank and card not in draws.flush_outs]
        mistake = "missed-draw" if rank in draws.straight_ranks else "missed-pairs"
        yield outs - len(missed), f"That misses the {plural(rank)} ({listed(missed)}).", mistake
    if twice := winners & set(draws.flush_outs) & set(draws.straight_outs):
        yield outs + len(twice), f"That counts {listed(twice)} twice, once for each draw.", "double-counting"
    yield 0, "That gives up too soon: you are behind, but some cards still win.", "over-discounting"


def _working(matchup: _Matchup) -> tuple[str, ...]:
    cards, villain = matchup.cards, matchup.villain
    lines = [f"Villain has {hand_name(best_hand(villain, cards.board))}. You have {draw_name(cards.draws)}."]
    for heading, whose, hand, group in (
        ("Dirty outs", "villain has", villain, matchup.dirty),
        ("Extra outs", "you are ahead with", cards.hand, matchup.extra),
    ):
        made = {card: best_hand(hand, (*cards.board, card)).category for card in group}
        for category in sorted(set(made.values())):
            these = listed(card for card in group if made[card] is category)
            lines.append(f"**{heading}:** on {these}, {whose} {CLASS_WORDS[category]}.")
    return (*lines, f"**Your {count(len(matchup.winners), 'out')}:** {listed(matchup.winners)}.")
