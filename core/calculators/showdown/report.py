"""A settled hand in words: the winners, each pot and each hand."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10

from core.messages.amounts import reading_notes
from core.messages.layout import fits_whole, fitted_table
from core.messages.report import Report, Section
from core.parsing.amounts import in_currency
from core.parsing.stack_list import StackList
from core.pictures.figures import draw
from core.poker.cards import Card, card_names, show_cards
from core.poker.hand_wording import hand_name, low_name
from core.poker.pots import pot_name
from core.poker.showdown import STUD, Holding, Showdown, Variant
from core.poker.showdown_wording import award_lines, holding_words, players_named, showdown_figure
from core.text import escape, listed, number, one_line, percent

_MOST_NAMES_IN_HEADING = 3
_HANDS_A_SECTION = 4


def showdown_report(
    variant: Variant,
    showdown: Showdown,
    board: Sequence[Card],
    bets: StackList | None,
    names: Sequence[str],
    notes: Sequence[str],
) -> Report:
    players = range(len(showdown.bets))
    # Names recur in every pot, and all the pots must fit one message.
    length = 20 if len(showdown.awards) <= 3 else 12
    shown = [escape(name, length) for name in names]
    short = [one_line(name, length) for name in names]
    awards = showdown.awards
    unit = "bb" if bets and any(bets.in_big_blinds) else ""
    decimals = max(2, 1 - floor(log10(min(filter(None, showdown.bets)))))

    def chips(amount: Fraction) -> str:
        figure = number(float(amount), decimals)
        if not (bets and bets.currency):
            return figure + unit
        return in_currency(figure + "0" * (figure[-2:-1] == "."), bets.currency)

    pots = []
    if len(awards) == 1:
        lines = award_lines(
            variant,
            showdown,
            awards[0],
            f"the pot of {chips(awards[0].pot.amount)}" if bets else "the pot",
            shown,
        )
    else:
        won = [taken - back for taken, back in zip(showdown.winnings, showdown.returned, strict=True)]
        paid = [
            f"**{players_named([player], shown)} wins {chips(won[player])}**"
            for player in players
            if won[player]
        ]
        lines = [f"{listed(paid)}."]
        pots = [
            Section(
                f"{pot_name(index, len(awards)).capitalize()}: "
                f"{chips(award.pot.amount)} ({_contenders(award.pot.contenders, short)})",
                tuple(award_lines(variant, showdown, award, "it", shown)),
            )
            for index, award in enumerate(awards)
        ]
    lines += [
        f"{players_named([player], shown)} takes back {chips(back)} that nobody called."
        for player, back in enumerate(showdown.returned)
        if back
    ]
    table = None
    if bets:
        labels = [name or f"P{player + 1}" for player, name in enumerate(names)]
        columns = {
            "Put in": list(map(chips, showdown.bets)),
            "Takes": list(map(chips, showdown.winnings)),
            "Share": [percent(float(share)) for share in showdown.shares],
        }
        if not fits_whole(labels, "Player", columns):
            del columns["Share"]
        table = fitted_table(labels, "Player", columns)
    elif awards[0].low:
        shares = (
            f"{players_named([player], shown)} {percent(float(share))}"
            for player, share in enumerate(showdown.shares)
            if share
        )
        lines.append(f"Shares of the pot: {', '.join(shares)}.")
    return Report(
        title=f"Showdown: {variant.title}",
        lines=tuple(lines),
        table=table,
        sections=(*pots, *_hand_sections(variant, showdown, board, shown), *reading_notes(notes)),
        picture=draw(showdown_figure(variant, showdown, board, short)),
        footer=_odd_chip_rule(variant, showdown) if bets else "",
        data=_data(variant, showdown, board, with_bets=bets is not None)
        | {"names": [name or None for name in names]},
    )


def _contenders(players: Sequence[int], names: Sequence[str]) -> str:
    if any(names) and len(players) > _MOST_NAMES_IN_HEADING:
        return f"{len(players)} players"
    return players_named(players, names)


def _hand_sections(
    variant: Variant, showdown: Showdown, board: Sequence[Card], shown: Sequence[str]
) -> list[Section]:
    def line(player: int) -> str:
        label = players_named([player], shown)
        holding = showdown.holdings.get(player)
        if holding is None:
            return f"{label} folded"
        return f"{label}, **{show_cards(holding.cards)}**: {holding_words(variant, holding)}"

    lines = [line(player) for player in range(len(shown))]
    heading = f"Hands on {show_cards(board)}" if board else "Hands"
    return [
        Section("More hands" if start else heading, tuple(lines[start : start + _HANDS_A_SECTION]))
        for start in range(0, len(lines), _HANDS_A_SECTION)
    ]


def _odd_chip_rule(variant: Variant, showdown: Showdown) -> str:
    """Says who gets the odd chip, if a pot of whole chips does not split evenly."""
    if any(bet.denominator > 1 for bet in showdown.bets) or all(
        won.denominator == 1 for won in showdown.winnings
    ):
        return ""
    goes_to = (
        "the hand with the highest card by suit" if variant is STUD else "the first winner left of the button"
    )
    halves = "the high half, and within a half to " if variant.hi_lo else ""
    return f"Splits are exact here. At the table, an odd chip goes to {halves}{goes_to}."


def _data(variant: Variant, showdown: Showdown, board: Sequence[Card], with_bets: bool) -> dict[str, object]:
    def described(holding: Holding) -> dict[str, object]:
        return {
            "cards": list(card_names(holding.cards)),
            "made": holding.high.category.label,
            "name": hand_name(holding.high),
            "best_five": list(card_names(holding.high.cards)),
            "low": low_name(holding.low) if holding.low else None,
            "low_five": list(card_names(holding.low.cards)) if holding.low else None,
        }

    holdings = map(showdown.holdings.get, range(len(showdown.bets)))
    data: dict[str, object] = {
        "game": variant.name,
        "board": list(card_names(board)),
        "hands": [described(holding) if holding else None for holding in holdings],
        "shares": list(map(float, showdown.shares)),
    }
    if with_bets:
        data["bets"] = list(map(float, showdown.bets))
        data["winnings"] = list(map(float, showdown.winnings))
        data["returned"] = list(map(float, showdown.returned))
        data["pots"] = [
            {
                "amount": float(award.pot.amount),
                "players": list(award.pot.contenders),
                "high": list(award.high),
                "low": list(award.low),
            }
            for award in showdown.awards
        ]
    return data
