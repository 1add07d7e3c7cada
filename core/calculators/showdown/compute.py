"""Reads a finished hand and its bets, and settles it."""

import re
from fractions import Fraction

from core.calculators.showdown import Options
from core.calculators.showdown.report import showdown_report
from core.errors import UserError
from core.messages.report import Report
from core.parsing.cards import check_distinct, parse_cards, parse_hand, split_players
from core.parsing.games import parse_game
from core.parsing.stack_list import StackList
from core.parsing.stacks import parse_stacks
from core.poker.cards import Card
from core.poker.positions import MOST_SEATS
from core.poker.showdown import VARIANTS, Variant, settle
from core.poker.showdown_wording import players_named
from core.text import count

_FOLDED = re.compile(r"fold(?:s|ed)?|muck(?:s|ed)?", re.IGNORECASE)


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
