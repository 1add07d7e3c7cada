"""The open PHH format: TOML with one hand (`.phh`), or one table a hand (`.phhs`)."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from core.histories.hand import Hand, Heading, Seen, Skipped
from core.histories.replay import Replay
from core.histories.tokens import MAX_AMOUNT, read_cards
from core.histories.transcript import ZERO, Account, Transcript
from core.histories.unreadable import MAX_HAND_LINES, TOO_LONG, UnreadableHand, other_game
from core.poker.evaluator import rank_hands
from core.poker.hand_state import Move
from core.text import one_line, quote

MARKER = re.compile(r"""\s*["']?(variant|starting_stacks|blinds_or_straddles)["']?\s*=""")
_TABLE = re.compile(r"""\s*\[\s*["']?([\w .-]{1,60}?)["']?\s*\]\s*(?:#.*)?""")
_MAX_HAND_SIZE = 100_000
_MAX_DOTS = 500
_OTHER_GAMES = {"NS": "short-deck Hold'em", "PO": "Omaha", "FO/8": "Omaha Hi-Lo"}

Fields = Mapping[str, object]


def read_phh(lines: Iterable[str], title: str) -> Iterator[Hand | Skipped]:
    """Each table is parsed alone, so that a file of any size streams and a bad hand spoils no other.

    A hand without a `hand` field goes by the name of its table or, if it is alone, by `title`.
    """
    for start, name, text in _tables(lines):
        hand_id = name or title
        try:
            fields = _parse(text)
            hand_id = one_line(str(fields.get("hand", hand_id)), 40)
            if fields or name:
                yield _read_hand(fields, hand_id)
        except UnreadableHand as error:
            yield Skipped(str(error), hand_id, line=start)


def starts_hand(line: str) -> re.Match[str] | None:
    return _TABLE.fullmatch(line.rstrip()) if len(line) < 200 else None


def _tables(lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    start, name, size = 1, "", 0
    block: list[str] = []
    for line_number, line in enumerate(lines, 1):
        if table := starts_hand(line):
            yield start, name, "\n".join(block)
            start, name, size, block = line_number, table[1], 0, []
        elif size <= _MAX_HAND_SIZE + 1:
            block.append(line)
            size += len(line) + 1
    yield start, name, "\n".join(block)


def _parse(text: str) -> Fields:
    # A key of thousands of dotted parts takes tomllib gigabytes, and a huge integer cannot be printed.
    if len(text) > _MAX_HAND_SIZE or text.count(".") > _MAX_DOTS or re.search(r"\b0[xob]\w{100}", text):
        raise UnreadableHand(TOO_LONG)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise UnreadableHand(f"The hand is not valid TOML, or is cut off: {quote(str(error))}.") from None


def _list(fields: Fields, key: str, length: int | None = None) -> list[object]:
    values = fields.get(key)
    if not isinstance(values, list):
        raise UnreadableHand(f"The list `{key}` is missing.")
    if length not in (None, len(values)):
        raise UnreadableHand(f"The list `{key}` has {len(values)} entries for {length} players.")
    return values


def _amount(value: object, where: str) -> Decimal:
    try:
        amount = Decimal(str(value))
        if abs(amount) < MAX_AMOUNT:
            # Writers that count in floats leave dust such as 0.30000000000000004.
            return round(amount, 6)
    except ArithmeticError:
        pass
    raise UnreadableHand(f"{quote(str(value))} in `{where}` is not a known amount.")


def _amounts(fields: Fields, key: str, length: int | None = None) -> list[Decimal]:
    return [_amount(value, key) for value in _list(fields, key, length)]


def _read_hand(fields: Fields, hand_id: str) -> Hand:
    if "variant" not in fields:
        raise UnreadableHand("The field `variant` is missing.")
    variant = str(fields["variant"])
    if variant not in ("NT", "FT"):
        raise other_game(_OTHER_GAMES.get(variant, f"PHH variant {quote(variant)}"))
    transcript = Transcript()
    accounts = _seat_players(transcript, fields)
    small_blind, big_blind = _post(transcript, accounts, fields)
    actions = _list(fields, "actions")
    if len(actions) > MAX_HAND_LINES:
        raise UnreadableHand(TOO_LONG)
    mucked: list[Account] = []
    for action in actions:
        _read_action(transcript, accounts, str(action).partition("#")[0].split(), mucked)
    replay = Replay(transcript)
    heading = Heading(hand_id, "PHH", float(small_blind), float(big_blind), variant == "NT", tournament="")
    if not _read_winnings(replay, accounts, fields):
        return _with_showdown(replay.as_hand(heading), {account.name for account in mucked})
    # PHH has no field for the rake: it is whatever the winners did not get.
    rake = max(ZERO, replay.pot - sum(account.won for account in accounts))
    replay.settle(rake)
    return replay.as_hand(heading, rake)


def _seat_players(transcript: Transcript, fields: Fields) -> list[Account]:
    """In PHH's order: `p1` first, and the button last."""
    stacks = _amounts(fields, "starting_stacks")
    if len(stacks) < 2 or min(stacks) <= 0:
        raise UnreadableHand("`starting_stacks` needs two or more stacks above zero.")
    players = len(stacks)
    names = _list(fields, "players", players) if "players" in fields else [""] * players
    seats = map(int, _amounts(fields, "seats", players)) if "seats" in fields else range(1, players + 1)
    return [
        transcript.seat(str(name)[:100] or f"p{place}", seat, stack)
        for place, (name, seat, stack) in enumerate(zip(names, seats, stacks, strict=True), 1)
    ]


def _post(transcript: Transcript, accounts: list[Account], fields: Fields) -> tuple[Decimal, Decimal]:
    """Returns the small and the big blind. Heads-up, PHH lists the forced bets in reverse."""
    antes = _amounts(fields, "antes", len(accounts))
    blinds = _amounts(fields, "blinds_or_straddles", len(accounts))
    posters = accounts[::-1] if len(accounts) == 2 else accounts
    # With no small blind, the big blind may come first.
    big = 1 if blinds[1] > 0 else 0
    for place, (account, ante, blind) in enumerate(zip(posters, antes, blinds, strict=True)):
        transcript.post_ante(account, min(ante, account.after_posting))
        # A negative blind is a newcomer's live post.
        transcript.post_blind(account, min(abs(blind), account.after_posting), big=place == big)
    return max(ZERO, blinds[0]) if big else ZERO, blinds[big]


def _read_action(
    transcript: Transcript, accounts: list[Account], words: list[str], mucked: list[Account]
) -> None:
    def account(player: str) -> Account:
        if not re.fullmatch(r"p[1-9][0-9]?", player) or int(player[1:]) > len(accounts):
            raise UnreadableHand(f"The action {quote(' '.join(words))} names no player of this hand.")
        return accounts[int(player[1:]) - 1]

    match words:
        case []:
            pass
        case ["d", "dh", player, cards]:
            transcript.reveal(account(player), read_cards(cards), Seen.DEALT)
        case ["d", "db", cards]:
            transcript.deal_board(transcript.boards[0] + read_cards(cards))
        case [player, "f"]:
            transcript.act(account(player), Move.FOLD)
        case [player, "cc"]:
            transcript.act(account(player), Move.CALL)
        case [player, "cbr", amount]:
            transcript.act(account(player), Move.RAISE, to=_amount(amount, "actions"))
        case [player, "sm"]:
            mucked.append(account(player))
        case [player, "sm", cards]:
            shown = account(player).cards if cards == "-" else read_cards(cards)
            transcript.reveal(account(player), shown, Seen.SHOWN)
        case _:
            raise UnreadableHand(f"The action {quote(' '.join(words))} is not one of Hold'em's.")


def _read_winnings(replay: Replay, accounts: list[Account], fields: Fields) -> bool:
    """False if the file does not give them."""
    if "finishing_stacks" in fields:
        stacks = _amounts(fields, "finishing_stacks", len(accounts))
        winnings = [stack - replay.behind(account) for stack, account in zip(stacks, accounts, strict=True)]
    elif "winnings" in fields:
        winnings = _amounts(fields, "winnings", len(accounts))
        if not any(winnings):
            return False
    else:
        return False
    for account, won in zip(accounts, winnings, strict=True):
        if won < 0:
            raise UnreadableHand(f"The chips do not add up: {quote(account.name)} loses more than they bet.")
        account.won = won
    if not any(winnings):
        raise UnreadableHand("The chips do not add up: `finishing_stacks` gives the pot to nobody.")
    return True


def _with_showdown(hand: Hand, mucked: set[str]) -> Hand:
    """The pots awarded by the cards."""
    won = [0.0] * len(hand.players)
    for pot in hand.final_pots():
        winners = [p for p in pot.contenders if hand.players[p].name not in mucked] or list(pot.contenders)
        if len(winners) > 1:
            if not all(hand.players[player].cards for player in winners):
                raise UnreadableHand("The hand gives neither the winnings nor the cards that decide them.")
            ranks = rank_hands([hand.players[player].cards + hand.boards[0] for player in winners])
            winners = [player for player, rank in zip(winners, ranks, strict=True) if rank == ranks.max()]
        for player in winners:
            won[player] += pot.amount / len(winners)
    players = (
        player._replace(won=round(amount, 6)) for player, amount in zip(hand.players, won, strict=True)
    )
    return replace(hand, players=tuple(players))
