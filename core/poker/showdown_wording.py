"""A showdown in words, and as rows of cards for a picture. Players are numbered from 1."""

from collections.abc import Sequence

from core.figures import CardRow, CardsFigure
from core.poker.cards import RANKS, Card, card_names, rank_of, show_cards
from core.poker.hand_wording import hand_label, hand_name, low_name, why_better, why_lower
from core.poker.hands import Hand
from core.poker.showdown import Award, Holding, Showdown, Variant
from core.text import listed


def players_named(players: Sequence[int], names: Sequence[str] = ()) -> str:
    """`Player 1` or `Players 1, 2 and 4`, or by their `names` where they have any."""
    if names and any(names[player] for player in players):
        return listed([names[player] or players_named([player]) for player in players])
    return ("Player " if len(players) == 1 else "Players ") + listed([str(seat + 1) for seat in players])


def five_ranks(hand: Hand) -> str:
    """`K-K-9-7-5`."""
    return "-".join(RANKS[rank_of(card)] for card in hand.cards)


def high_reason(showdown: Showdown, award: Award, names: Sequence[str] = ()) -> str:
    """Why the best hand ties, or beats the next best in this pot. Nothing, if it is unopposed."""
    best = showdown.holdings[award.high[0]].high
    beaten = [player for player in award.pot.contenders if player not in award.high]
    sentences = []
    if len(award.high) > 1:
        sentences.append(
            f"Each plays {five_ranks(best)}: only five cards count, and suits never break a tie."
        )
    if beaten:
        second = max(showdown.holdings[player].high for player in beaten)
        if len(award.pot.contenders) > 2:
            runners_up = [player for player in beaten if showdown.holdings[player].high == second]
            sentences.append(f"Next best: {players_named(runners_up, names)}.")
        sentences.append(why_better(best, second))
    return " ".join(sentences)


def low_reason(showdown: Showdown, award: Award) -> str:
    lows = {low for player in award.pot.contenders if (low := showdown.holdings[player].low)}
    if not lows:
        return (
            "Nobody in this pot has a low (five different ranks, eight or under), "
            "so the high hand takes it all."
        )
    best, *worse = sorted(lows)
    return why_lower(best, worse[0]) if worse else "Nobody else in this pot has a low."


def award_lines(
    variant: Variant, showdown: Showdown, award: Award, pot: str = "the pot", names: Sequence[str] = ()
) -> list[str]:
    """Who takes one pot, and why. `pot` is what to call it."""

    def taking(winners: Sequence[int], part: str, hand: str, reason: str) -> str:
        verb = "wins" if len(winners) == 1 else "split"
        return f"**{players_named(winners, names)} {verb} {part}** with {hand}. {reason}"

    if len(award.pot.contenders) == 1:
        return [f"**{players_named(award.high, names)} wins {pot}**: everyone else who paid into it folded."]
    high = hand_name(showdown.holdings[award.high[0]].high)
    lines = [
        taking(award.high, "the high half" if award.low else pot, high, high_reason(showdown, award, names))
    ]
    if award.low and (low := showdown.holdings[award.low[0]].low):
        lines.append(taking(award.low, "the low half", low_name(low), low_reason(showdown, award)))
    elif variant.hi_lo:
        lines.append(low_reason(showdown, award))
    return lines


def holding_words(variant: Variant, holding: Holding) -> str:
    """The hand's name and the five cards that play, and the low in Hi-Lo."""
    high = f"{hand_name(holding.high)} ({show_cards(holding.high.cards)})"
    if not variant.hi_lo:
        return high
    return f"{high}; " + (f"low {low_name(holding.low)}" if holding.low else "no low")


def showdown_figure(
    variant: Variant, showdown: Showdown, board: Sequence[Card], names: Sequence[str] = ()
) -> CardsFigure:
    """Cards that do not play are dimmed. On the board, that goes by the main pot's winners."""

    def playing(holding: Holding) -> tuple[str, ...]:
        return card_names(holding.high.cards + (holding.low.cards if holding.low else ()))

    def note(holding: Holding) -> str:
        low = f"low {low_name(holding.low)}" if holding.low else "no low"
        return hand_label(holding.high) + (f" · {low}" if variant.hi_lo else "")

    rows = [
        CardRow(
            label=players_named([player], names),
            cards=card_names(holding.cards),
            playing=playing(holding),
            note=note(holding),
        )
        for player, holding in showdown.holdings.items()
    ]
    if board:
        main = showdown.awards[0]
        used = [name for player in main.high + main.low for name in playing(showdown.holdings[player])]
        rows.insert(0, CardRow(label="Board", cards=card_names(board), playing=tuple(used)))
    winners = sorted({player for award in showdown.awards for player in award.high + award.low})
    result = "wins" if len(winners) == 1 else "split the pot" if len(showdown.awards) == 1 else "win chips"
    return CardsFigure(rows=tuple(rows), caption=f"{players_named(winners, names)} {result}")
