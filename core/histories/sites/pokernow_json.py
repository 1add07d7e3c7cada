"""The JSON that PokerNow's replayer downloads: one object, whose `hands` are lists of numbered events."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from enum import IntEnum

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
from core.histories.transcript import ZERO, Account, Transcript
from core.histories.unreadable import BOMB_POT, CUT_OFF, MAX_HAND_LINES, UnreadableHand, other_game
from core.poker.hand_state import Move
from core.text import quote

MARKER = re.compile(r'"(?:generatedAt|gameId|handVersion|playerNet|payload)"\s*:')
_OWNER = re.compile(r'"playerId"\s*:\s*"([^"]{1,100})"')
_HANDS = re.compile(r'"hands"\s*:\s*\[\s*')
_COMMA = re.compile(r"\s*,?\s*")


class _Type(IntEnum):
    CHECK = 0
    ANTE = 1
    BIG_BLIND = 2
    SMALL_BLIND = 3
    MISSED_BIG_BLIND = 4
    MISSED_SMALL_BLIND = 5
    STRADDLE = 6
    CALL = 7
    RAISE = 8
    BOARD = 9
    WIN = 10
    FOLD = 11
    SHOW = 12
    UNCALLED = 16
    RAKE = 19


class _Payload(Model):
    type: int
    seat: Seat | None = None
    value: Amount = ZERO
    """For a call or a raise, the player's total for the street."""
    all_in: bool | None = Field(None, alias="allIn")
    cards: CardNames = ()
    turn: int = Field(1, ge=1, le=3)
    run: int = Field(1, ge=1, le=3)


class _Event(Model):
    payload: _Payload


class _Player(Model):
    id: Name
    seat: Seat
    name: Name
    stack: Amount
    hand: CardNames = ()


class _Hand(Model):
    id: Name
    game: Name = Field(alias="gameType")
    cents: bool | None = None
    small_blind: Amount = Field(alias="smallBlind")
    big_blind: Amount = Field(alias="bigBlind")
    dealer_seat: int | None = Field(None, alias="dealerSeat")
    started_at: int = Field(0, alias="startedAt", ge=0, lt=10**13)
    bomb_pot: bool | None = Field(None, alias="bombPot")
    players: list[_Player] = Field(max_length=20)
    events: list[_Event] = Field(max_length=MAX_HAND_LINES)


def read_pokernow_json(text: str) -> Iterator[Hand | Skipped]:
    owner, hands = _OWNER.search(text), _HANDS.search(text)
    if hands is None or text.startswith("]", hands.end()):
        yield Skipped("That PokerNow file holds no hands.")
        return
    line, counted, place = 1, 0, hands.end()
    while not text.startswith("]", place):
        line, counted, hand_id = line + text.count("\n", counted, place), place, ""
        try:
            value, end = decode(text, place)
        except UnreadableHand as error:
            yield Skipped(f"{error} Nothing after it could be read.", line=line)
            return
        try:
            hand = validate(_Hand, value)
            hand_id = hand.id[:40]
            yield _read_hand(hand, owner[1] if owner else None)
        except UnreadableHand as error:
            yield Skipped(str(error), hand_id, line=line)
        place = comma.end() if (comma := _COMMA.match(text, end)) else end


def _read_hand(hand: _Hand, owner: str | None) -> Hand:
    if hand.game != "th":
        raise other_game(quote(hand.game))
    if hand.bomb_pot:
        raise UnreadableHand(BOMB_POT)
    unit = Decimal("0.01") if hand.cents else Decimal(1)
    transcript = Transcript(hand.big_blind * unit)
    transcript.button_seat = hand.dealer_seat
    names = [player.name for player in hand.players]
    accounts: dict[int | None, Account] = {}
    for player in hand.players:
        name = player.name if names.count(player.name) == 1 else f"{player.name} @ {player.id}"
        account = accounts[player.seat] = transcript.seat(name, player.seat, player.stack * unit)
        account.dealt_in = player.stack > 0
        if player.id == owner:
            transcript.hero = account
        transcript.reveal(account, known_cards(player.hand), Seen.DEALT if player.id == owner else Seen.SHOWN)
    rake = ZERO
    for payload in (event.payload for event in hand.events):
        if payload.type == _Type.BOARD:
            street = ("flop", "turn", "river")[payload.turn - 1]
            transcript.deal_more(known_cards(payload.cards), street if payload.run > 1 else None)
        elif payload.type == _Type.RAKE:
            rake += payload.value * unit
        elif payload.seat in accounts:
            _read_event(transcript, accounts[payload.seat], payload, payload.value * unit)
        elif payload.value:
            raise UnreadableHand("Chips move for a seat that is not in `players`.")
    if not any(account.won for account in accounts.values()):
        raise UnreadableHand(CUT_OFF)
    replay = Replay(transcript)
    replay.settle(rake)
    started = datetime.fromtimestamp(hand.started_at / 1000, UTC)
    heading = Heading(
        id=hand.id[:40],
        site="PokerNow",
        small_blind=float(hand.small_blind * unit),
        big_blind=float(transcript.big_blind),
        tournament="",
        played_at=f"{started:%Y-%m-%dT%H:%M:%S}" if hand.started_at else "",
    )
    return replay.as_hand(heading, rake)


def _read_event(transcript: Transcript, account: Account, payload: _Payload, amount: Decimal) -> None:
    match payload.type:
        case _Type.CHECK | _Type.FOLD:
            transcript.act(account, Move.FOLD if payload.type == _Type.FOLD else Move.CHECK)
        case _Type.CALL | _Type.RAISE:
            # The amount tells the two apart: the smallest bet can be listed as a call.
            transcript.act(account, Move.RAISE, to=amount, all_in=bool(payload.all_in), may_be_call=True)
        case _Type.ANTE:
            transcript.post_ante(account, amount)
        case _Type.MISSED_SMALL_BLIND:
            transcript.post_dead(account, amount)
        case _Type.SMALL_BLIND | _Type.BIG_BLIND | _Type.MISSED_BIG_BLIND | _Type.STRADDLE:
            transcript.post_blind(account, amount - account.blind, big=payload.type == _Type.BIG_BLIND)
        case _Type.UNCALLED:
            transcript.refund(account, amount)
        case _Type.WIN:
            account.won += amount
        case _Type.SHOW:
            transcript.reveal(account, known_cards(payload.cards), Seen.SHOWN)
        case unknown if amount:
            raise UnreadableHand(f"Chips move in an event of type {quote(str(unknown))}, which is not known.")
