"""Finds a hand's draws and outs, alone or against a hand or range, and puts them into words."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from core.calculators.equity.player import Player
from core.calculators.holdings import chance, hand_text
from core.calculators.outs import Options
from core.errors import UserError
from core.figures import CardRow, CardsFigure
from core.messages import amounts
from core.messages.report import Report, Section, Table
from core.parsing.ranges import reading_notes
from core.parsing.unsuited import read_hand_and_board
from core.pictures.figures import draw
from core.pictures.next_cards import draw_next_cards
from core.poker.cards import Card, card_names, rank_of, show_cards
from core.poker.draws import Draws, read_draws
from core.poker.equity import Equity
from core.poker.evaluator import HandClass
from core.poker.hand_wording import CLASS_WORDS, draw_name, hand_name
from core.poker.hands import best_hand
from core.poker.odds import UNSEEN_CARDS, hit_by_river, hit_next_card
from core.poker.outs import DIRTY_FROM, Outs, Standing, outs_against
from core.poker.street import Street
from core.text import count, one_line, percent

_NO_CARDS_TO_COME = "The board is complete, so there are **no outs**."
_MOST_DIRTY_LINES = 6


def compute(options: Options) -> Report:
    against = (options.against or "").strip()
    villain = Player.of_text(against) if against else None
    cards = read_hand_and_board(options.hand, options.board, (villain.hand or ()) if villain else ())
    hole, shared = cards.value
    if not shared:
        raise UserError("Outs need a flop or a turn. Give a board of 3 or 4 cards, like `9d 6d 2c`.")
    if villain is None:
        return draws_report(hole, shared, read_draws(hole, shared), cards.notes)
    equity = villain.faced_by(hole, shared)
    outs = outs_against(hole, shared, villain.holdings)
    return outs_report(hole, shared, villain, outs, equity, cards.notes + reading_notes(against))


def draws_report(hand: Sequence[Card], board: Sequence[Card], draws: Draws, notes: Sequence[str]) -> Report:
    """With no opponent: the cards that complete a straight or a flush."""
    outs = len(draws.outs)
    street = Street.FLOP if len(board) == 3 else Street.TURN
    data = _data(hand, board, draws, draws.outs)
    if len(board) == 5:
        answer = _NO_CARDS_TO_COME
    else:
        data |= {"next_card": hit_next_card(outs, street), "by_river": hit_by_river(outs, street)}
        better = {HandClass.STRAIGHT: "a flush"}.get(draws.made, "a straight or a flush")
        answer = f"**{count(outs, 'out') if outs else 'No outs'}** to {better}."
        if draws.made >= HandClass.FLUSH:
            answer = f"**No outs needed**: you already have {CLASS_WORDS[draws.made]}."
    sections = [Section("Your outs", _draw_lines(board, draws)), _odds(outs, street)] if outs else []
    if len(board) < 5 and (extras := _other_help(hand, board, draws)):
        sections.append(Section("Not counted", extras))
    return Report(
        title="Outs",
        lines=(answer, _holding(hand, board, draws)),
        sections=(*sections, *amounts.reading_notes(notes)),
        picture=draw(_figure(hand, board, draws.outs)),
        footer="An out is a card that completes your hand. It may still lose: name a hand or range in "
        "the against option to see which ones win.",
        data=data,
    )


def outs_report(
    hand: Sequence[Card],
    board: Sequence[Card],
    villain: Player,
    outs: Outs,
    equity: Equity,
    notes: Sequence[str],
) -> Report:
    """Against an opponent: the cards after which the player is ahead."""
    lines = [
        _answer(board, villain, outs),
        _holding(hand, board, outs.draws),
        _standing(board, villain, outs.now),
    ]
    lines.append(f"Your equity, if nobody folds, is **{chance(equity.equities[0])}**.")
    sections = [
        _threats(outs) if outs.now.ahead else Section("Your outs", _winning_lines(outs)),
        Section("Dirty outs", _dirty_lines(villain, outs)),
        Section("Also", _other_lines(outs)),
        *amounts.reading_notes(notes),
    ]
    if equity.next_cards:
        names = [hand_text(hand), one_line(villain.notation, 28)]
        picture = draw_next_cards("turn" if len(board) == 3 else "river", names, ("You", "Opp"), equity)
    else:
        picture = draw(_figure(hand, board, ()))
    data = _data(hand, board, outs.draws, outs.winning) | {
        "against": villain.notation,
        "ahead": outs.now.ahead,
        "dirty": list(card_names(outs.dirty)),
        "splits": list(card_names(outs.splitting)),
        "next_card": outs.chance(outs.winning),
        "equity": equity.equities[0],
    }
    shown = tuple(section for section in sections if section.lines)
    return Report(
        "Outs", tuple(lines), sections=shown, picture=picture, footer=_footer(villain, outs), data=data
    )


def _footer(villain: Player, outs: Outs) -> str:
    if villain.hand:
        return "A dirty out improves your hand but leaves you behind." if outs.dirty else ""
    dirty = f" A dirty out helps you but still loses to {percent(DIRTY_FROM)} of it or more."
    return ("Ahead means beating over half of the range." if outs.after else "") + (
        dirty if outs.dirty else ""
    )


def _data(
    hand: Sequence[Card], board: Sequence[Card], draws: Draws, outs: Sequence[Card]
) -> dict[str, object]:
    return {
        "hand": list(card_names(hand)),
        "board": list(card_names(board)),
        "made": draws.made.label,
        "draw": draws.kind,
        "outs": list(card_names(outs)),
    }


def _figure(hand: Sequence[Card], board: Sequence[Card], outs: Sequence[Card]) -> CardsFigure:
    rows = [CardRow(label="You", cards=card_names(hand)), CardRow(label="Board", cards=card_names(board))]
    # Rows of even length, seven cards at most.
    lines = np.array_split(outs, -(-len(outs) // 7)) if outs else []
    rows += [CardRow(label="" if at else "Outs", cards=card_names(line)) for at, line in enumerate(lines)]
    return CardsFigure(rows=tuple(rows))


def _holding(hand: Sequence[Card], board: Sequence[Card], draws: Draws) -> str:
    drawing = f", with {draw_name(draws)}" if draws.outs else ""
    return f"{show_cards(hand)} on {show_cards(board)} is {hand_name(best_hand(hand, board))}{drawing}."


def _draw_lines(board: Sequence[Card], draws: Draws) -> tuple[str, ...]:
    kinds = (("Flush", draws.flush_outs), ("Straight", draws.straight_outs))
    lines = [f"{kind} ({len(cards)}): {show_cards(cards)}" for kind, cards in kinds if cards]
    if both := [card for card in draws.flush_outs if card in draws.straight_outs]:
        lines.append(f"In both lists, but counted once: {show_cards(both)}")
    if pairing := [card for card in draws.outs if rank_of(card) in map(rank_of, board)]:
        lines.append(f"Pairing the board, so a full house could beat you: {show_cards(pairing)}")
    return tuple(lines)


def _odds(outs: int, street: Street) -> Section:
    rows = [("Next card", f"{hit_next_card(outs, street):.1%}", f"×2: {2 * outs}%")]
    lines = [f"{outs} of the {UNSEEN_CARDS[street]} cards that you can't see help."]
    if street is Street.FLOP:
        rows.append(("By the river", f"{hit_by_river(outs, street):.1%}", f"×4: {4 * outs}%"))
        lines.append("Count both cards only if no more money goes in.")
    return Section("Your chance to hit", tuple(lines), Table(("", "Exact", "Rule"), tuple(rows)))


def _other_help(hand: Sequence[Card], board: Sequence[Card], draws: Draws) -> tuple[str, ...]:
    lines = []
    overcards = [card for card in hand if rank_of(card) > max(map(rank_of, board))]
    if overcards and draws.made is HandClass.HIGH_CARD:
        lines.append(f"Pairing {' or '.join(show_cards([card]) for card in overcards)} would make top pair.")
    if draws.made in (HandClass.TWO_PAIR, HandClass.THREE_OF_A_KIND):
        lines.append("Cards that would make a full house or four of a kind.")
    backdoors = [
        kind
        for kind, held in (("flush", draws.backdoor_flush), ("straight", draws.backdoor_straight))
        if held
    ]
    if backdoors:
        lines.append(f"A backdoor {' or '.join(backdoors)}, which needs both cards to come.")
    return tuple(lines)


def _answer(board: Sequence[Card], villain: Player, outs: Outs) -> str:
    if len(board) == 5:
        return _NO_CARDS_TO_COME
    winning, name = outs.winning, villain.name(300)
    odds = chance(outs.chance(winning))
    if outs.now.ahead:
        safe = f"{len(winning)} of the {len(outs.after)} next cards"
        return f"**You are already ahead** of {name}, and stay there on {safe} ({odds})."
    if not winning:
        return f"**No outs** against {name}: no next card puts you ahead."
    return (
        f"**{count(len(winning), 'out')}** against {name}: the next card puts you ahead {odds} of the time."
    )


def _standing(board: Sequence[Card], villain: Player, now: Standing) -> str:
    if villain.hand:
        state = "are ahead" if now.ahead else "are tied" if now.ties else "are behind"
        return f"{villain.name(0)} is {hand_name(best_hand(villain.hand, board))}, so you {state}."
    tied = f", tie with {chance(now.ties)}" if now.ties else ""
    return f"Now you beat {chance(now.beats)} of the range{tied} and lose to {chance(now.loses)}."


def _threats(outs: Outs) -> Section:
    cards = [card for card, standing in outs.after.items() if not standing.ahead]
    return Section("Cards that cost you the lead", (show_cards(cards),) if cards else ())


def _winning_lines(outs: Outs) -> tuple[str, ...]:
    def made(card: Card) -> HandClass:
        return outs.after[card].made

    groups = [
        (kind, list(cards)) for kind, cards in groupby(sorted(outs.winning, key=made, reverse=True), made)
    ]
    return tuple(f"{kind.label.capitalize()} ({len(cards)}): {show_cards(cards)}" for kind, cards in groups)


def _dirty_lines(villain: Player, outs: Outs) -> tuple[str, ...]:
    groups: dict[tuple[HandClass, HandClass], list[Card]] = {}
    for card in outs.dirty:
        standing = outs.after[card]
        if standing.beaten_by is not None:
            groups.setdefault((standing.made, standing.beaten_by), []).append(card)
    lines = []
    for (made, winner), cards in groups.items():
        better = "a better one" if winner is made else CLASS_WORDS[winner]
        losses = [outs.after[card].loses for card in cards]
        share = " to ".join(dict.fromkeys(chance(loss, 0) for loss in (min(losses), max(losses))))
        threat = (
            f"they have {better}" if villain.hand else f"{share} of the range wins, most often with {better}"
        )
        lines.append(f"{show_cards(cards)}: you have {CLASS_WORDS[made]}, but {threat}.")
    if len(lines) > _MOST_DIRTY_LINES:
        rest = [card for cards in list(groups.values())[_MOST_DIRTY_LINES - 1 :] for card in cards]
        lines[_MOST_DIRTY_LINES - 1 :] = [f"And {show_cards(rest)}."]
    return tuple(lines)


def _other_lines(outs: Outs) -> tuple[str, ...]:
    held = [card for card in outs.draws.outs if card not in outs.after]
    kinds = (
        ("You split the pot on", outs.splitting),
        ("These would complete your draw, but they hold", held),
    )
    return tuple(f"{words} {show_cards(cards)}." for words, cards in kinds if cards)
