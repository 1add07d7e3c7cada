"""Open Hand History (hh-specs.handhistory.org): one JSON object for each hand or tournament summary."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from pydantic import Field

from core.histories.hand import Hand, Heading, Seen, Skipped
from core.histories.replay import Replay
from core.histories.sites.json_fields import (
    Amount,
    CardNames,
    Model,
    Name,
    Seat,
    decode,
    known_cards,
    validate,
)
from core.histories.tokens import read_time
from core.histories.tournament import BuyIn, Knockout, TournamentSummary, knockout_named
from core.histories.transcript import ZERO, Account, Transcript
from core.histories.unreadable import MAX_HAND_LINES, NO_WINNER, UnreadableHand, other_game
from core.poker.hand_state import Move
from core.text import quote

MARKER = re.compile(r'"(ohh|ots)"\s*:\s*')
_MOVES = {move.value: move for move in Move}
_REVEALS = {"dealt cards": Seen.DEALT, "shows cards": Seen.SHOWN, "mucks cards": Seen.MUCKED}
_OUTSIDE_THE_HAND = ("added chips", "sits down", "stands up", "payout")


class _Player(Model):
    id: int
    seat: Seat
    name: Name
    starting_stack: Amount
    player_bounty: Amount = ZERO
    is_sitting_out: bool | None = None


class _Action(Model):
    action: Name
    player_id: int | None = None
    amount: Amount = ZERO
    """The chips added."""
    is_allin: bool | None = None
    cards: CardNames = ()


class _Round(Model):
    street: Name
    cards: CardNames = ()
    actions: list[_Action] = Field([], max_length=MAX_HAND_LINES)


class _Win(Model):
    player_id: int
    win_amount: Amount
    cashout_amount: Amount = ZERO


class _Pot(Model):
    rake: Amount = ZERO
    jackpot: Amount = ZERO
    player_wins: list[_Win]


class _Limit(Model):
    bet_type: Name = "NL"
    bet_cap: Amount = ZERO


class _Tournament(Model):
    tournament_number: Name = ""
    name: Name = ""
    buyin_amount: Amount = ZERO
    bounty_fee_amount: Amount = ZERO
    fee_amount: Amount = ZERO
    flags: list[Name] | Name = ""

    @property
    def buy_in(self) -> BuyIn | None:
        parts = (self.buyin_amount, self.bounty_fee_amount, self.fee_amount)
        return BuyIn(*map(float, parts)) if any(parts) else None


class _Hand(Model):
    game_number: Name
    game_type: Name
    site_name: Name = ""
    start_date_utc: Name = ""
    tournament: bool | None = None
    tournament_info: _Tournament | None = None
    bet_limit: _Limit | None = None
    dealer_seat: Seat | None = None
    small_blind_amount: Amount
    big_blind_amount: Amount
    hero_player_id: int | None = None
    players: list[_Player]
    rounds: list[_Round] = Field(max_length=20)
    pots: list[_Pot]


class _Finish(Model):
    prize: Amount = ZERO
    ticket_value: Amount = ZERO


class _Summary(_Tournament):
    site_name: Name = ""
    prize_pool: Amount = ZERO
    player_count: int | None = Field(None, gt=0, lt=10**7)
    tournament_finishes_and_winnings: tuple[_Finish, ...] = ()


def read_ohh(text: str) -> Iterator[Hand | Skipped | TournamentSummary]:
    """Each object is decoded alone, so a damaged one spoils no other."""
    line, counted = 1, 0
    for marker, following in pairwise(chain(MARKER.finditer(text), [None])):
        assert marker
        line, counted = line + text.count("\n", counted, marker.start()), marker.start()
        hand_id = ""
        try:
            value, _ = decode(text[marker.end() : following.start() if following else None])
            if marker[1] == "ots":
                yield _read_summary(validate(_Summary, value))
            else:
                hand = validate(_Hand, value)
                hand_id = hand.game_number[:40]
                yield _read_hand(hand)
        except UnreadableHand as error:
            yield Skipped(str(error), hand_id, line=line)


def _read_hand(hand: _Hand) -> Hand:
    if hand.game_type != "Holdem":
        raise other_game(quote(hand.game_type))
    limit = hand.bet_limit or _Limit()
    transcript = Transcript(hand.big_blind_amount, limit.bet_cap or None)
    transcript.button_seat = hand.dealer_seat
    accounts: dict[int | None, Account] = {}
    for player in hand.players:
        account = accounts[player.id] = transcript.seat(player.name, player.seat, player.starting_stack)
        account.bounty, account.away = player.player_bounty, bool(player.is_sitting_out)
    transcript.hero = accounts.get(hand.hero_player_id)
    for betting in hand.rounds:
        if betting.cards and betting.street.lower() != "showdown":
            transcript.deal_more(known_cards(betting.cards), betting.street.lower())
        for action in betting.actions:
            _read_action(transcript, accounts, action)
    wins = [win for pot in hand.pots for win in pot.player_wins]
    if not wins:
        raise UnreadableHand(NO_WINNER)
    for win in wins:
        account = _account(accounts, win.player_id)
        account.won += win.win_amount
        if win.cashout_amount:
            account.cashout += win.cashout_amount - win.win_amount
    rake = sum((pot.rake + pot.jackpot for pot in hand.pots), ZERO)
    replay = Replay(transcript)
    replay.settle(rake)
    tournament = hand.tournament_info or _Tournament()
    is_tournament = hand.tournament or (hand.tournament is None and hand.tournament_info)
    heading = Heading(
        id=hand.game_number[:40],
        site=_site(hand.site_name),
        small_blind=float(hand.small_blind_amount),
        big_blind=float(hand.big_blind_amount),
        no_limit=limit.bet_type == "NL",
        cap=float(limit.bet_cap) or None,
        tournament=tournament.tournament_number if is_tournament else None,
        knockout=_knockout(tournament, hand.players) if is_tournament else None,
        played_at=read_time(hand.start_date_utc),
        buy_in=tournament.buy_in if is_tournament else None,
    )
    return replay.as_hand(heading, rake)


def _site(name: str) -> str:
    """Reports print a site's name as it is, so it keeps only letters, digits and spaces."""
    return re.sub(r"[^A-Za-z0-9 ]", "", name)[:30].strip() or "OHH"


def _account(accounts: dict[int | None, Account], player_id: int | None) -> Account:
    if player_id not in accounts:
        raise UnreadableHand(f"The player with the id {quote(str(player_id))} is not in `players`.")
    return accounts[player_id]


def _read_action(transcript: Transcript, accounts: dict[int | None, Account], action: _Action) -> None:
    kind, amount = action.action.lower(), action.amount
    if kind in _OUTSIDE_THE_HAND:
        return
    if kind in ("added to pot", "add to pot"):
        transcript.added += amount
        return
    account = _account(accounts, action.player_id)
    if kind in _MOVES:
        move = _MOVES[kind]
        transcript.act(account, move, amount, all_in=bool(action.is_allin), may_be_call=move is Move.RAISE)
    elif kind in _REVEALS:
        transcript.reveal(account, known_cards(action.cards), _REVEALS[kind])
    elif kind == "post ante":
        transcript.post_ante(account, amount)
    elif kind == "post sb":
        transcript.post_small_blind(account, amount)
    elif kind == "post dead":
        transcript.post_dead(account, amount)
    elif kind in ("post bb", "post extra blind", "straddle"):
        transcript.post_blind(account, amount, big=kind == "post bb")
    else:
        raise UnreadableHand(f"The action {quote(action.action)} is not one of Open Hand History's.")


def _knockout(tournament: _Tournament, players: list[_Player]) -> Knockout | None:
    flags, named = tournament.flags, knockout_named(tournament.name)
    if "Progressive-Bounty" in flags:
        return Knockout.PROGRESSIVE
    if "Bounty" in flags:
        return Knockout.PLAIN if named in (None, Knockout.UNSTATED) else named
    has_bounties = tournament.bounty_fee_amount or any(player.player_bounty for player in players)
    return named or (Knockout.UNSTATED if has_bounties else None)


def _read_summary(summary: _Summary) -> TournamentSummary:
    finishes = summary.tournament_finishes_and_winnings
    prizes = sorted(filter(None, (finish.prize or finish.ticket_value for finish in finishes)), reverse=True)
    # Most summaries list the hero alone.
    is_whole = abs(sum(prizes) - summary.prize_pool) * 100 <= summary.prize_pool
    return TournamentSummary(
        _site(summary.site_name),
        summary.tournament_number,
        summary.buy_in,
        summary.player_count,
        float(summary.prize_pool) or None,
        tuple(map(float, prizes)) if is_whole else (),
    )
