"""Reads the players' hands and ranges, and finds each one's equity."""

import re
from dataclasses import replace
from typing import get_args

from core.calculators.equity import Options
from core.calculators.equity.player import Player
from core.calculators.equity.report import equity_report
from core.calculators.holdings import hand_text
from core.errors import UserError
from core.messages.report import Report
from core.parsing.cards import check_distinct, normalise_card_text, parse_cards, split_players
from core.parsing.games import parse_game
from core.parsing.names import read_named
from core.parsing.omaha_ranges import omaha_notation, parse_omaha_range
from core.parsing.ranges import reading_notes
from core.parsing.unsuited import read_board
from core.poker.equity import Game, equity_of
from core.poker.equity.matchup import check_player_count
from core.poker.showdown import VARIANTS
from core.text import quote

_GAMES: dict[str, Game] = {game: game for game in get_args(Game)}
_CARD = "(?:10|[2-9tjqka])[cdhs]"
_FOUR_CARDS = re.compile(rf"\[?{_CARD}(?:(?:{_CARD}){{3}}|(?:[ ,]+{_CARD}){{3}})\]?")


def compute(options: Options) -> Report:
    chosen = _GAMES[parse_game(options.game, _GAMES)]
    parts = split_players(options.hands)
    check_player_count(len(parts))
    read = _holdem_player if chosen == "holdem" else _omaha_player
    names, texts, players = zip(*(read_named(part, read) for part in parts), strict=True)
    gone, held = parse_cards(options.dead or ""), [card for player in players for card in player.hand or ()]
    board = read_board(options.board, (*held, *gone))
    check_distinct(board.value, gone, held)
    equity = equity_of([player.holdings for player in players], board.value, gone, chosen)
    notes = (*board.notes, *(reading_notes(*texts) if chosen == "holdem" else ()))
    named = [replace(player, called=name) for player, name in zip(players, names, strict=True)]
    return equity_report(named, board.value, gone, VARIANTS[chosen], equity, notes)


def _holdem_player(text: str) -> Player:
    # `AsKs AhKh` is a range of two combos, but four cards run together or all apart are one Omaha hand.
    if _FOUR_CARDS.fullmatch(normalise_card_text(text)):
        raise UserError(
            f"{quote(text)} is four cards, and a Hold'em hand has two. Set the game to `omaha`, or for a "
            "range of two hands write `AsKs, AhKh`."
        )
    return Player.of_text(text)


def _omaha_player(text: str) -> Player:
    holdings = parse_omaha_range(text)
    return Player(
        hand_text(holdings.cards[0].tolist()) if len(holdings) == 1 else omaha_notation(text), holdings
    )
