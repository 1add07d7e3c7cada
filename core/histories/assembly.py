"""A finished ledger as a `Hand`: who was dealt in, in what order, and whose file it is."""

from collections.abc import Sequence
from decimal import Decimal

from core.histories.hand import Action, Hand, Heading, Player
from core.histories.ledger import ZERO, Account, Ledger
from core.histories.unreadable import UnreadableHand
from core.poker.cards import Card, card_name


def assemble(
    ledger: Ledger, heading: Heading, rake: Decimal = ZERO, own_cards: tuple[Card, ...] = ()
) -> Hand:
    """`own_cards` are those of the file's owner, where it does not say who that is."""
    seated = sorted(ledger.accounts.values(), key=lambda account: account.seat)
    dealt = [account for account in seated if account.dealt_in]
    if len(dealt) < 2:
        raise UnreadableHand("Fewer than two players take part.")
    if heading.big_blind <= 0:
        raise UnreadableHand("The hand has no big blind.")
    if len(own_cards) > 2:
        raise UnreadableHand(f"You hold {len(own_cards)} cards, so it is not Hold'em.")
    _check_cards(dealt, ledger.boards)
    index = {account: place for place, account in enumerate(dealt)}
    # A file that shows one player's cards as they are dealt is that player's.
    face_up = [account for account in seated if account.dealt_face_up]
    hero = face_up[0] if len(face_up) == 1 else None
    first = _big_blind_index(ledger, dealt) + 1
    return Hand(
        heading=heading,
        players=tuple(map(_player, dealt)),
        order=tuple((first + step) % len(dealt) for step in range(len(dealt))),
        actions=tuple(Action(index[action[0]], *action[1:]) for action in ledger.actions),
        boards=tuple(ledger.boards),
        rake=float(rake),
        added=float(ledger.added),
        waiting=tuple(float(account.stack) for account in seated if not account.dealt_in),
        hero=index.get(hero) if hero else None,
        hero_cards=hero.cards if hero else own_cards,
    )


def _check_cards(dealt: Sequence[Account], boards: Sequence[tuple[Card, ...]]) -> None:
    held = [card for account in dealt for card in account.cards]
    for board in boards:
        cards = [*held, *board]
        if len(set(cards)) < len(cards):
            raise UnreadableHand(f"The card {card_name(max(cards, key=cards.count))} is dealt twice.")


def _big_blind_index(ledger: Ledger, dealt: Sequence[Account]) -> int:
    if ledger.big_blind_poster:
        return dealt.index(ledger.big_blind_poster)
    # The ante took the big blind's last chips, so count from the button.
    if ledger.button_seat is None:
        raise UnreadableHand("Nobody posts a big blind, and the button is not given.")
    after_button = sum(account.seat <= ledger.button_seat for account in dealt)
    return (after_button + (len(dealt) > 2)) % len(dealt)


def _player(account: Account) -> Player:
    return Player(
        account.name,
        float(account.stack),
        float(account.ante),
        float(account.blind),
        float(account.dead),
        float(account.stack - account.behind),
        float(account.won),
        float(account.cashout),
        account.folded,
        account.cards,
        account.seen,
    )
