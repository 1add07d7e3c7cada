"""iPoker's XML: sessions of games.

Only the text of one `<game>` element at a time reaches the XML parser. That text cannot hold a document
type, so no entity can be declared, expanded or fetched.
"""

import html
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, pairwise
from xml.etree.ElementTree import Element, ParseError, fromstring

from core.histories.hand import Hand, Heading, Seen, Skipped
from core.histories.replay import Replay
from core.histories.tokens import AMOUNT, read_amount, read_cards, read_time
from core.histories.tournament import knockout_named, read_buy_in
from core.histories.transcript import ZERO, Transcript
from core.histories.unreadable import CUT_OFF, NO_WINNER, TOO_LONG, UnreadableHand, other_game
from core.poker.cards import Card
from core.poker.hand_state import Move
from core.text import one_line, quote

MARKER = re.compile(r"<session[ >]|<game\s+gamecode")
_START = re.compile(r"<(session|game)[\s>]")
_SETTING = re.compile(r"<(\w{1,30})>([^<]{1,200})<")
_GAME_CODE = re.compile(r"""gamecode\s*=\s*["'](\w{1,40})""")
_HOLDEM = re.compile(r"Holdem (\S+)|LH ")
_STAKES = re.compile(rf"({AMOUNT})/[A-Z]{{0,3}}({AMOUNT})")
_MAX_GAME_SIZE = 100_000
_MOVES = {"0": Move.FOLD, "3": Move.CALL, "4": Move.CHECK, "5": Move.BET, "6": Move.RAISE}
_SMALL_BLIND, _BIG_BLIND, _ALL_IN, _ANTE, _RAISE_TO = "1", "2", "7", "15", "23"
_SITS_OUT_OR_IN = ("8", "9")

Session = dict[str, str]


def read_ipoker(text: str) -> Iterator[Hand | Skipped]:
    session: Session = {}
    line, counted, games = 1, 0, 0
    for start, following in pairwise(chain(_START.finditer(text), [None])):
        assert start
        element = text[start.start() : following.start() if following else None]
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        if start[1] == "session":
            settings = _SETTING.findall(element[:_MAX_GAME_SIZE])
            session = {tag: html.unescape(value).strip() for tag, value in settings}
            continue
        games += 1
        code = _GAME_CODE.search(element[:200])
        try:
            yield _read_game(code[1] if code else "", _parse(element), session)
        except UnreadableHand as error:
            yield Skipped(str(error), code[1] if code else "", line=line)
    if not games:
        yield Skipped("That iPoker file holds no hands.")


def _parse(element: str) -> Element:
    game, end, _ = element.partition("</game>")
    if len(game) > _MAX_GAME_SIZE:
        raise UnreadableHand(TOO_LONG)
    if not end:
        raise UnreadableHand(CUT_OFF)
    try:
        return fromstring(game + end)
    except ParseError as error:
        raise UnreadableHand(f"The hand is not valid XML: {quote(str(error).partition(':')[0])}.") from None


def _amount(text: str | None) -> Decimal:
    return read_amount(re.sub(r"^[A-Z]{3}", "", (text or "0")[:40]))


def _number(element: Element, attribute: str) -> int:
    text = element.get(attribute, "")
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise UnreadableHand(f"The `{attribute}` of a `{element.tag}` is not a number.")
    return int(text)


def _cards(element: Element) -> tuple[Card, ...]:
    """They are written suit first, as `H10`, and `X` is a card not seen."""
    names = (element.text or "")[:100].split()
    return read_cards(" ".join(name[1:] + name[0] for name in names if name.upper() != "X"))


def _read_game(code: str, game: Element, session: Session) -> Hand:
    game_type = session.get("gametype")
    if game_type is None:
        raise UnreadableHand("The start of the file, which names the game, is missing.")
    holdem = _HOLDEM.match(game_type)
    if holdem is None:
        raise other_game(quote(game_type))
    transcript = Transcript(_amount(game.findtext("general/bigblind")))
    transcript.small_blind = _amount(game.findtext("general/smallblind"))
    no_limit = holdem[1] not in (None, "L", "FL", "PL", "LP")
    if no_limit and not transcript.big_blind and (stakes := _STAKES.search(game_type)):
        transcript.small_blind, transcript.big_blind = map(read_amount, stakes.groups())
    for player in game.iter("player"):
        name = one_line(player.get("name", ""), 100)
        if not name.strip():
            continue  # An empty seat.
        account = transcript.seat(name, _number(player, "seat"), _amount(player.get("chips")))
        account.won = _amount(player.get("win"))
        if player.get("dealer") == "1":
            transcript.button_seat = account.seat
    transcript.hero = transcript.accounts.get(session.get("nickname", ""))
    for betting in sorted(game.iter("round"), key=lambda betting: _number(betting, "no")):
        _read_round(transcript, betting)
    if not transcript.big_blind:
        transcript.take_blinds_from_posts()
    if not any(account.won for account in transcript.accounts.values()):
        raise UnreadableHand(NO_WINNER)
    replay = Replay(transcript)
    event = session.get("tournamentname")
    # Older clients count an uncalled bet among the winnings.
    uncalled_is_won = session.get("uncalled_bet_enabled") != "true" and "client_version" not in session
    rake = ZERO if event else replay.unstated_rake(uncalled_is_won)
    replay.settle(rake)
    buy_in = read_buy_in(session.get("buyin", ""))
    heading = Heading(
        id=code,
        site="iPoker",
        small_blind=float(transcript.small_blind),
        big_blind=float(transcript.big_blind),
        no_limit=no_limit,
        tournament=session.get("tournamentcode") or session.get("tablename", "") if event else None,
        knockout=knockout_named(event or ""),
        played_at=read_time(game.findtext("general/startdate", "")[:40]),
        # A third part may be a jackpot's or a bounty's, and the file does not say.
        buy_in=None if buy_in and buy_in.bounty else buy_in,
    )
    return replay.as_hand(heading, rake)


def _read_round(transcript: Transcript, betting: Element) -> None:
    for cards in betting.iter("cards"):
        if cards.get("type") != "Pocket":
            transcript.deal_more(_cards(cards))
        elif account := transcript.accounts.get(one_line(cards.get("player", ""), 100)):
            transcript.reveal(
                account, _cards(cards), Seen.DEALT if account is transcript.hero else Seen.SHOWN
            )
    for action in sorted(betting.iter("action"), key=lambda action: _number(action, "no")):
        kind, amount = action.get("type", ""), _amount(action.get("sum"))
        if kind in _SITS_OUT_OR_IN:
            continue
        account = transcript.account(one_line(action.get("player", ""), 100))
        if kind in _MOVES:
            transcript.act(account, _MOVES[kind], amount)
        elif kind == _RAISE_TO:
            transcript.act(account, Move.RAISE, to=amount, may_be_call=True)
        elif kind == _ALL_IN:
            transcript.act(account, Move.RAISE, amount, may_be_call=True)
        elif kind == _ANTE:
            transcript.post_ante(account, amount)
        elif kind == _SMALL_BLIND:
            transcript.post_small_blind(account, amount)
        elif kind == _BIG_BLIND and transcript.big_blind_poster:
            transcript.post_both_blinds(account, amount)
        elif kind == _BIG_BLIND:
            transcript.post_blind(account, amount, big=True)
        else:
            raise UnreadableHand(f"An action has the type {quote(kind)}, which is not known.")
