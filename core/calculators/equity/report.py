"""An equity result in words, a table and a picture."""

from collections.abc import Sequence

from core.calculators.equity.player import Player
from core.calculators.holdings import chance, combo_count
from core.messages.amounts import reading_notes
from core.messages.layout import fitted_table
from core.messages.report import SECTION_LIMIT, Report, Section, Table
from core.pictures.next_cards import draw_next_cards
from core.poker.cards import Card, card_name, card_names, show_cards
from core.poker.draws import read_draws
from core.poker.equity import Equity
from core.poker.hand_wording import draw_name, hand_name, low_name
from core.poker.showdown import HOLDEM, Variant
from core.text import count, number, one_line

_BEST_CARDS_SHOWN = 4


def equity_report(
    players: Sequence[Player],
    board: Sequence[Card],
    dead: Sequence[Card],
    variant: Variant,
    equity: Equity,
    notes: Sequence[str],
) -> Report:
    tags = [f"P{seat}" for seat in range(1, len(players) + 1)]
    lines = [_verdict(players, equity), f"Board: {show_cards(board)}" if board else "Before the flop."]
    if dead:
        lines.append(f"Dead cards: {show_cards(dead)}")
    sections = [Section("The players", _player_lines(players, tags, board, dead, variant))]
    picture = None
    if equity.next_cards:
        street = "turn" if len(board) == 3 else "river"
        picture = draw_next_cards(
            street, [one_line(f"{p.called} {p.notation}", 28) for p in players], tags, equity
        )
        if best := _best_cards(tags, equity):
            sections.append(Section(f"Best {street} cards", best))
    return Report(
        title=f"{variant.title} equity",
        lines=tuple(lines),
        table=_table(players, tags, variant, equity),
        sections=(*sections, *reading_notes(notes)),
        picture=picture,
        footer=_footer(variant, equity),
        data=_data(players, board, dead, variant, equity),
    )


def _verdict(players: Sequence[Player], equity: Equity) -> str:
    shares = equity.equities
    first = f"{players[0].introduced()} has **{chance(shares[0])}** equity"
    if len(players) == 2:
        return f"{first} against {players[1].introduced()}."
    best = max(range(len(players)), key=shares.__getitem__)
    first += f" against {len(players) - 1} others."
    if shares[best] - shares[0] <= 2 * equity.error + 1e-9:
        return first
    return f"{first} {players[best].introduced()} has the most, {chance(shares[best])}."


def _table(players: Sequence[Player], tags: Sequence[str], variant: Variant, equity: Equity) -> Table:
    decimals = 2 if equity.exact else 1
    won, tied = ("Scoop", "Split") if variant.hi_lo else ("Win", "Tie")
    columns = {
        "Equity": [f"{share:.{decimals}%}" for share in equity.equities],
        won: [f"{share:.1%}" for share in equity.wins],
        tied: [f"{share:.1%}" for share in equity.ties],
    }
    labels = [
        f"{tag} {player.called or one_line(player.notation, 8)}"
        for tag, player in zip(tags, players, strict=True)
    ]
    return fitted_table(labels, "Player", columns)


def _player_lines(
    players: Sequence[Player],
    tags: Sequence[str],
    board: Sequence[Card],
    dead: Sequence[Card],
    variant: Variant,
) -> tuple[str, ...]:
    room = SECTION_LIMIT // len(players) - 1
    known = [card for player in players for card in player.hand or ()]
    lines = []
    for tag, player in zip(tags, players, strict=True):
        if player.hand:
            lines.append(one_line(f"{tag}: {player.name(room)}{_holding(player.hand, board, variant)}", room))
            continue
        typed = player.holdings.weights.sum()
        left = player.holdings.without((*board, *dead, *known)).weights.sum()
        size = combo_count(typed) + (f", {number(left)} still possible" if left < typed else "")
        lines.append(f"{tag}: {player.name(room - len(size) - 10)} ({size})")
    return tuple(lines)


def _holding(hand: Sequence[Card], board: Sequence[Card], variant: Variant) -> str:
    if not board:
        return ""
    shown = variant.show(hand, board)
    extra = draw_name(draws) if variant is HOLDEM and (draws := read_draws(hand, board)).outs else ""
    if shown.low:
        extra = f"a low of {low_name(shown.low)}"
    return f" has {hand_name(shown.high)}" + (f", with {extra}" if extra else "")


def _best_cards(tags: Sequence[str], equity: Equity) -> tuple[str, ...]:
    gains = equity.biggest_gains()
    lines = []
    for seat, tag in enumerate(tags):
        cards = [card for card in gains if gains[card][0] == seat]
        cards.sort(key=lambda card: (round(gains[card][1], 9), card), reverse=True)
        if cards:
            more = f" and {len(cards) - _BEST_CARDS_SHOWN} more" if len(cards) > _BEST_CARDS_SHOWN else ""
            top = chance(equity.next_cards[cards[0]][seat])
            lines.append(f"{tag}: {show_cards(cards[:_BEST_CARDS_SHOWN])}{more} (equity up to {top})")
    return tuple(lines)


def _footer(variant: Variant, equity: Equity) -> str:
    meaning = "Equity is the average share of the pot if nobody folds."
    if variant.hi_lo:
        meaning += " A scoop takes the whole pot, a split part of it."
    if equity.exact:
        return f"Exact: every deal counted. {meaning}"
    margin = number(max(100 * equity.error, 0.01))
    return f"Sampled from {count(equity.samples, 'deal')}: ±{margin} points, 19 times in 20. {meaning}"


def _data(
    players: Sequence[Player], board: Sequence[Card], dead: Sequence[Card], variant: Variant, equity: Equity
) -> dict[str, object]:
    return {
        "game": variant.name,
        "hands": [player.notation for player in players],
        "names": [player.called or None for player in players],
        "board": list(card_names(board)),
        "dead": list(card_names(dead)),
        "equities": list(equity.equities),
        "wins": list(equity.wins),
        "ties": list(equity.ties),
        "exact": equity.exact,
        **({} if equity.exact else {"error": equity.error, "samples": equity.samples}),
        "next_cards": {card_name(card): list(after) for card, after in equity.next_cards.items()},
    }
