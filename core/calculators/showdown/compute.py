"""Reads a finished hand and its bets, settles it, and reports the winners, each pot and each hand."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10

from core.calculators.showdown import Options
from core.errors import UserError
from core.messages.report import Report, Section, Table
from core.parsing.cards import check_distinct, parse_cards, parse_hand, split_players
from core.parsing.games import parse_game
from core.parsing.stack_list import StackList
from core.parsing.stacks import parse_stacks
from core.pictures.figures import draw
from core.poker.cards import Card, card_names, show_cards
from core.poker.hand_wording import hand_name, low_name
from core.poker.pots import pot_name
from core.poker.showdown import STUD, VARIANTS, Holding, Showdown, Variant, settle
from core.poker.showdown_wording import award_lines, holding_words, players_named, showdown_figure
from core.poker.table import MOST_SEATS
from core.text import count, escape, listed, number, one_line, percent

_FOLDED = re.compile(r"fold(?:s|ed)?|muck(?:s|ed)?", re.IGNORECASE)

_NAME_LENGTH = 12
_HANDS_A_SECTION = 5


def compute(options: Options) -> Report:
    variant = VARIANTS[parse_game(options.game, VARIANTS)]
    held = _read_hands(options.hands, variant)
    shared = _read_board(options.board, variant)
    check_distinct(shared, *held)
    put_in = _read_bets(options.bets, held) if options.bets and options.bets.strip() else None
    showdown = settle(
        [variant.show(cards, shared) if cards else None for cards in held],
        # Through text, so that 0.1 + 0.2 is exactly 0.3.
        [Fraction(str(amount)) for amount in put_in.stacks] if put_in else None,
    )
    return showdown_report(variant, showdown, shared, put_in)


def _read_hands(text: str, variant: Variant) -> list[tuple[Card, ...]]:
    """A player who folded has no cards."""
    parts = split_players(text) if text.strip() else []
    if len(parts) > MOST_SEATS:
        raise UserError(f"That is {len(parts):,} players, and a table seats {MOST_SEATS} at most.")
    if sum(not _FOLDED.fullmatch(part) for part in parts) < 2:
        raise UserError("A showdown needs at least two hands. Put `vs` between them, like `AsKs vs QhQd`.")
    for part in parts:
        size = 0 if _FOLDED.fullmatch(part) else len(parse_cards(part))
        games = [other.name for other in VARIANTS.values() if other.own_cards == size != variant.own_cards]
        if games:
            raise UserError(
                f"A hand in {variant.title} has {variant.own_cards} cards, but one here has {size}. "
                f"Correct it, or set the game to `{games[0]}`."
            )
    return [() if _FOLDED.fullmatch(part) else parse_hand(part, variant.own_cards) for part in parts]


def _read_board(text: str | None, variant: Variant) -> tuple[Card, ...]:
    board = parse_cards(text or "")
    if len(board) == variant.board_cards:
        return board
    if not variant.board_cards:
        raise UserError(
            f"{variant.title} has no board. Leave it out, and give each player's {variant.own_cards} cards."
        )
    found = f"this board has {count(len(board), 'card')}" if board else "there is no board"
    hint = " For the chances with cards to come, use `equity`." if len(board) < variant.board_cards else ""
    raise UserError(f"A showdown needs all five board cards, like `Js 7s 2d 9h Kc`, but {found}.{hint}")


def _read_bets(text: str, held: list[tuple[Card, ...]]) -> StackList:
    how = "Give what each player put in, in the order of the hands, like `500 1200 1200`."
    try:
        bets = parse_stacks(text)
    except UserError as error:
        raise UserError(f"Bets are typed like a list of stacks, and these can't be read. {error}") from error
    amounts = bets.stacks
    if len(amounts) != len(held):
        raise UserError(
            f"There are {len(held)} hands but {len(amounts):,} bets. {how} "
            "For a player who folded, put `fold` among the hands."
        )
    if len({in_bb for amount, in_bb in zip(amounts, bets.in_big_blinds, strict=True) if amount}) > 1:
        raise UserError("Some bets are in big blinds and some in chips. Use one unit, like `10bb 25bb 25bb`.")
    largest = max(amount for amount, cards in zip(amounts, held, strict=True) if cards)
    for player, (amount, cards) in enumerate(zip(amounts, held, strict=True)):
        if cards and not amount:
            raise UserError(f"{players_named([player])} put in nothing, so has no pot to play for. {how}")
        if amount > largest:
            raise UserError(f"{players_named([player])} folded, yet put in more than anyone still in. {how}")
    return bets


def showdown_report(
    variant: Variant, showdown: Showdown, board: Sequence[Card], bets: StackList | None
) -> Report:
    players = range(len(showdown.bets))
    names = bets.names if bets else ("",) * len(players)
    awards = showdown.awards
    unit = "bb" if bets and any(bets.in_big_blinds) else ""
    decimals = max(2, 1 - floor(log10(min(filter(None, showdown.bets)))))

    def chips(amount: Fraction) -> str:
        return number(float(amount), decimals) + unit

    pots = []
    if len(awards) == 1:
        lines = award_lines(
            variant, showdown, awards[0], f"the pot of {chips(awards[0].pot.amount)}" if bets else "the pot"
        )
    else:
        won = [taken - back for taken, back in zip(showdown.winnings, showdown.returned, strict=True)]
        paid = [
            f"**{players_named([player])} wins {chips(won[player])}**" for player in players if won[player]
        ]
        lines = [f"{listed(paid)}."]
        pots = [
            Section(
                f"{pot_name(index, len(awards)).capitalize()}: "
                f"{chips(award.pot.amount)} ({players_named(award.pot.contenders)})",
                tuple(award_lines(variant, showdown, award, "it")),
            )
            for index, award in enumerate(awards)
        ]
    lines += [
        f"{players_named([player])} takes back {chips(back)} that nobody called."
        for player, back in enumerate(showdown.returned)
        if back
    ]
    table = None
    if bets:
        lines += bets.notes
        rows = zip(players, showdown.bets, showdown.winnings, showdown.shares, strict=True)
        table = Table(
            ("Player", "Put in", "Takes", "Share"),
            tuple(
                (str(player + 1), chips(bet), chips(taken), percent(float(share)))
                for player, bet, taken, share in rows
            ),
        )
    elif awards[0].low:
        shares = (
            f"{players_named([player])} {percent(float(share))}"
            for player, share in enumerate(showdown.shares)
            if share
        )
        lines.append(f"Shares of the pot: {', '.join(shares)}.")
    labels = [
        f"{player + 1}. {one_line(name, _NAME_LENGTH)}" if name else players_named([player])
        for player, name in enumerate(names)
    ]
    return Report(
        title=f"Showdown: {variant.title}",
        lines=tuple(lines),
        table=table,
        sections=(*pots, *_hand_sections(variant, showdown, board, names)),
        picture=draw(showdown_figure(variant, showdown, board, labels)),
        footer=_odd_chip_rule(variant, showdown) if bets else "",
        data=_data(variant, showdown, board, with_bets=bets is not None),
    )


def _hand_sections(
    variant: Variant, showdown: Showdown, board: Sequence[Card], names: Sequence[str]
) -> list[Section]:
    def line(player: int, name: str) -> str:
        label = players_named([player]) + (f" ({escape(name, _NAME_LENGTH)})" if name else "")
        holding = showdown.holdings.get(player)
        if holding is None:
            return f"{label} folded"
        return f"{label}, **{show_cards(holding.cards)}**: {holding_words(variant, holding)}"

    lines = [line(player, name) for player, name in enumerate(names)]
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
