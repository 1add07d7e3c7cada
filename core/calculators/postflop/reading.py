"""The typed options as a spot, a line of play, a hand and habits. Nothing here waits for a solve."""

from dataclasses import dataclass

from core.calculators.postflop import Options
from core.errors import UserError
from core.parsing.amounts import Understood, all_in_big_blinds, parse_amount, parse_amounts, typed
from core.parsing.blinds import parse_blinds
from core.parsing.cards import check_distinct, looks_like_cards, parse_cards
from core.parsing.postflop_action import PLAYERS, Units, acting, parse_action, parse_bets, parse_raises
from core.parsing.postflop_locks import StreetHabit, parse_habits
from core.parsing.ranges import parse_range, solved_notes
from core.parsing.stacks import parse_stacks
from core.parsing.tournament import Stakes, with_stakes
from core.parsing.unsuited import read_board, read_hand
from core.poker.cards import Card, combo_of
from core.poker.hand_state import HandState, exact
from core.poker.postflop.spot import IP, OOP, Spot
from core.poker.ranges import Range
from core.poker.street import Street
from core.poker.table import MOST_SEATS, Blinds, Table
from core.text import bare, number, percent, quote

DEFAULT_ACCURACY = 0.005
RIVER_ACCURACY = 0.001
"""Rivers are cheap, and their many close calls come out cleaner."""
FINEST_ACCURACY, COARSEST_ACCURACY = 0.0001, 0.05
DEEPEST = 1000
"""Pots behind."""


@dataclass(frozen=True)
class Request:
    spot: Spot
    """At the start of the first street, with its sizes still to be chosen."""
    bets: tuple[float, ...] | None
    raises: tuple[float, ...] | None
    accuracy: float | None
    states: tuple[HandState, ...]
    """The start, and then the hand after each move or card."""
    hand: tuple[Card, ...]
    hero: int | None
    """Who holds the hand, or else whose side the member has taken."""
    habits: tuple[StreetHabit, ...]
    stakes: Stakes | None
    unit: str
    notes: tuple[str, ...]

    def accuracy_for(self, spot: Spot) -> float:
        return self.accuracy or (RIVER_ACCURACY if spot.street is Street.RIVER else DEFAULT_ACCURACY)


def read_request(options: Options) -> Request:
    known = parse_cards(options.hand) if options.hand and looks_like_cards(options.hand) else ()
    board = read_board(options.board, dead=known)
    if not board.value:
        raise UserError("`board` needs three to five cards, like `Ks 8d 3c`.")
    amounts = _amounts(options)
    pot, stack, units, unit = amounts.value
    stakes = _stakes(options, stack, units)
    ranges = _range(options.oop, "oop"), _range(options.ip, "ip")
    table = stakes.table if stakes and stakes.table.plays_for_money else None
    spot = Spot(
        board.value, ranges, pot, stack, chip=units.chip, table=table, seats=(0, 1), exact=options.exact
    )
    played = parse_action(options.action or "", spot.state_at(()), units)
    state = played.value[-1]
    if state.is_over or not (state.waiting or all(state.stacks)):
        raise UserError(
            "That line leaves nobody a decision. End `action` before the last fold, call or check."
        )
    hand = read_hand(options.hand, state.board) if options.hand else Understood(())
    check_distinct(state.board, hand.value)
    hero = _hero(options.seat, hand.value, state, spot)
    viewer = hero if hero is not None else acting(state) if state.waiting else OOP
    habits = parse_habits(options.lock, state.board, 1 - viewer) if options.lock else ()
    for each in habits:
        if each.street < spot.street:
            raise UserError(f"{quote(each.text)} cannot apply: `board` starts on the {spot.street}.")
    bets = parse_bets(options.bets) if options.bets else None
    raises = parse_raises(options.raises) if options.raises else None
    notes = tuple(
        note for read in (board, hand, amounts, stakes, played, bets) if read for note in read.notes
    )
    notes += solved_notes(options.oop, options.ip)
    return Request(
        spot, bets.value if bets else None, raises, _accuracy(options.accuracy), played.value,
        hand.value, hero, habits, stakes, unit, notes,
    )  # fmt: skip


def _range(text: str, name: str) -> Range:
    try:
        return parse_range(text)
    except UserError as error:
        raise UserError(f"In `{name}`: {error}") from None


def _amounts(options: Options) -> Understood[tuple[float, float, Units, str]]:
    """The pot, the stack, and what they are counted in. They stay in big blinds unless `blinds` is given."""
    read = parse_amounts([options.pot, options.stack], ["pot", "stack"])
    if any(amount.unit == "%" for amount in read.value):
        raise UserError("`pot` and `stack` are amounts, like `1000` or `5.5bb`, and not percentages.")
    values, marked = [each.value for each in read.value], [each.unit == "bb" for each in read.value]
    if options.blinds:
        blinds = parse_blinds(options.blinds)
        big_blind, unit, notes = blinds.value.big, "", blinds.notes
        values = [value * big_blind if is_bb else value for value, is_bb in zip(values, marked, strict=True)]
    else:
        in_big_blinds = all_in_big_blinds(values, marked)
        big_blind, unit, notes = 1, "bb" * in_big_blinds.value, in_big_blinds.notes
    pot, stack = map(exact, values)
    if min(pot, stack) < 0.01 or max(pot, stack) > 1e9:
        raise UserError("`pot` and `stack` must each be from 0.01 to a billion, like `1000` and `4000`.")
    if stack > DEEPEST * pot:
        raise UserError(
            f"`stack` is over {DEEPEST:,} times `pot`. Give both in chips, or both in big blinds."
        )
    is_whole = not (unit or pot % 1 or stack % 1) and (pot >= 50 or bool(options.bets and options.raises))
    chip = 1 if is_whole else 0.1 if pot >= 3 else 0.01
    units = Units(chip, big_blind if unit or options.blinds else None)
    return Understood((pot, stack, units, unit), (*read.notes, *notes))


def _stakes(options: Options, stack: float, units: Units) -> Stakes | None:
    """The tournament, with OOP and IP in its first two seats."""
    played_for = {
        name: getattr(options, name) for name in ("payouts", "bounties", "knockout", "left", "average")
    }
    if not (options.stacks or options.others or any(played_for.values())):
        return None
    notes: list[str] = []

    def in_chips(text: str | None, fewest: int) -> tuple[float, ...]:
        if not text:
            return ()
        read = parse_stacks(text, fewest=fewest)
        if any(read.in_big_blinds) and units.big_blind is None:
            raise UserError(f"{quote(text)} is in big blinds, but the pot is not. Add `blinds`.")
        notes.extend(read.notes)
        return tuple(map(exact, read.in_chips(units.big_blind or 1)))

    stacks, others = in_chips(options.stacks, 2) or (stack, stack), in_chips(options.others, 1)
    if min(stacks[:2]) != stack or len(stacks) > MOST_SEATS or min(stacks + others) <= 0:
        raise UserError(
            f"`stacks` lists the chips behind of OOP, then IP, then up to {MOST_SEATS - 2} more, all "
            "above zero. "
            f"The smaller of the first two must equal `stack`, like `{typed(stack)} {typed(2 * stack)}`."
        )
    stakes = with_stakes(Table(stacks, Blinds(0, units.big_blind or 1), others=others), **played_for)
    if not stakes.table.plays_for_money:
        notes.append("Without `payouts` or `bounties`, the other stacks change nothing.")
    elif len(stakes.table.prizes) == 2 and not stakes.table.bounties:
        notes.append("With only two players left, ICM plays as chips do. Add `stacks`, `others` or `left`.")
    elif not options.stacks:
        notes.append(f"Assumed that both players have {number(stack)} behind. `stacks` can say who covers.")
    return Stakes(stakes.table, stakes.payouts, stakes.currency, (*notes, *stakes.notes))


def _hero(seat: str | None, hand: tuple[Card, ...], state: HandState, spot: Spot) -> int | None:
    if seat:
        names = {"oop": OOP, "outofposition": OOP, "ip": IP, "inposition": IP}
        if bare(seat) not in names:
            raise UserError(f"`seat` is `{PLAYERS[OOP]}` or `{PLAYERS[IP]}` here, not {quote(seat)}.")
        return names[bare(seat)]
    if not hand:
        return None
    if state.waiting:
        return acting(state)
    return OOP if spot.ranges[OOP][combo_of(*hand)] else IP


def _accuracy(text: str | None) -> float | None:
    if not text:
        return None
    amount = parse_amount(text, "accuracy").value
    # A bare 0.5 is a percentage, and a bare 0.005 is the same as a share.
    share = amount.value / 100 if amount.unit == "%" or amount.value >= COARSEST_ACCURACY else amount.value
    if amount.unit == "bb" or not FINEST_ACCURACY <= share <= COARSEST_ACCURACY:
        limits = f"{percent(FINEST_ACCURACY, 2)} to {percent(COARSEST_ACCURACY)}"
        raise UserError(f"`accuracy` is a share of the pot, from {limits}, like `0.5%`.")
    return share
