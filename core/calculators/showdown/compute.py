"""Reads a finished hand and its bets, and settles it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from core.calculators.showdown import Options
from core.calculators.showdown.report import showdown_report
from core.errors import UserError
from core.messages.report import Report
from core.parsing.amounts import Understood
from core.parsing.cards import check_distinct, looks_like_cards, parse_cards, parse_hand, split_players
from core.parsing.games import parse_game
from core.parsing.names import read_named
from core.parsing.stack_list import StackList
from core.parsing.stacks import parse_stacks
from core.parsing.unsuited import named_cards, read_board, read_hand
from core.poker.cards import Card
from core.poker.showdown import VARIANTS, Variant, settle
from core.poker.showdown_wording import players_named
from core.poker.table import MOST_SEATS
from core.text import count

_FOLDED = re.compile(r"fold(?:s|ed)?|muck(?:s|ed)?", re.IGNORECASE)


def compute(options: Options) -> Report:
    variant = VARIANTS[parse_game(options.game, VARIANTS)]
    names, texts = _read_players(options.hands, variant)
    named = [card for text in texts for card in named_cards(text)]
    board = _read_board(options.board, variant, named)
    shared, notes = board.value, list(board.notes)
    held: list[tuple[Card, ...]] = []
    for text in texts:
        taken = {*named, *(card for cards in held for card in cards)}
        hand = _read_hand(text, variant, shared, sorted(taken))
        held.append(hand.value)
        notes += hand.notes
    check_distinct(shared, *held)
    put_in = _read_bets(options.bets, held) if options.bets and options.bets.strip() else None
    showdown = settle(
        [variant.show(cards, shared) if cards else None for cards in held],
        # Through text, so that 0.1 + 0.2 is exactly 0.3.
        [Fraction(str(amount)) for amount in put_in.stacks] if put_in else None,
    )
    if put_in:
        names = [own or of_bet for own, of_bet in zip(names, put_in.names, strict=True)]
        notes += put_in.notes
    return showdown_report(variant, showdown, shared, put_in, names, notes)


def _read_players(text: str, variant: Variant) -> tuple[list[str], list[str]]:
    """Each player's name, if any, and their hand as typed."""
    parts = split_players(text) if text.strip() else []
    if len(parts) > MOST_SEATS:
        raise UserError(f"That is {len(parts):,} players, and a table seats {MOST_SEATS} at most.")
    players = [read_named(part, lambda cards: _read_hand(cards, variant)) for part in parts]
    if sum(bool(hand.value) for _, _, hand in players) < 2:
        raise UserError("A showdown needs at least two hands. Put `vs` between them, like `AsKs vs QhQd`.")
    return [name for name, _, _ in players], [cards for _, cards, _ in players]


def _read_hand(
    text: str, variant: Variant, board: Sequence[Card] = (), dead: Sequence[Card] = ()
) -> Understood[tuple[Card, ...]]:
    """A player who folded has no cards."""
    if _FOLDED.fullmatch(text):
        return Understood(())
    if variant.own_cards == 2 and not looks_like_cards(text):
        return read_hand(text, board, dead)
    size = len(parse_cards(text))
    if games := [other.name for other in VARIANTS.values() if other.own_cards == size != variant.own_cards]:
        raise UserError(
            f"A hand in {variant.title} has {variant.own_cards} cards, but one here has {size}. "
            f"Correct it, or set the game to `{games[0]}`."
        )
    return Understood(parse_hand(text, variant.own_cards))


def _read_board(text: str | None, variant: Variant, dead: Sequence[Card]) -> Understood[tuple[Card, ...]]:
    read = Understood(parse_cards(text or "")) if looks_like_cards(text or "") else read_board(text, dead)
    board = read.value
    if len(board) == variant.board_cards:
        return read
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
