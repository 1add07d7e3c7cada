"""Reads the bet, the street, the draw and any range that the hand is up against."""

import re
from dataclasses import replace

from core.calculators.equity.player import Player
from core.calculators.potodds import Options
from core.calculators.potodds.price import Chances, Holding, Matchup, Price
from core.calculators.potodds.report import pot_odds_report
from core.errors import UserError
from core.messages.report import Report
from core.parsing.amounts import Understood, all_in_big_blinds, parse_amounts, tidy
from core.parsing.ranges import reading_notes
from core.parsing.unsuited import read_board, read_hand_and_board
from core.poker.cards import Card
from core.poker.draws import read_draws
from core.poker.odds import UNSEEN_CARDS
from core.poker.street import Street
from core.text import quote

_STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}
_POT_SHARE = re.compile(
    r"(?:(?P<half>half)|(?P<top>\d{0,3}\.\d{1,20}|\d{1,3}(?:,\d\d?)?)"
    r"(?:/(?P<bottom>[1-9]\d?)|\s*x|(?P<percent>\s*%))?)?"
    r"[\s-]*(?P<pot>(?:of\s)?(?:the\s)?pot)?",
    re.IGNORECASE,
)


def compute(options: Options) -> Report:
    price = read_price(options.pot, options.bet, options.stack)
    notes = list(price.notes)
    against = (options.against or "").strip()
    bettor = Player.of_text(against) if against else None
    if bettor and not options.hand:
        raise UserError("A verdict against a range needs your `hand` too, like `AhQh`.")
    cards: tuple[Card, ...] = ()
    if options.hand:
        read = read_hand_and_board(options.hand, options.board, (bettor.hand or ()) if bettor else ())
        cards, table = read.value
        notes += read.notes
    else:
        table = read_board(options.board).value
    named = read_street(options.street, len(table))
    holding, matchup = None, None
    if not table and cards and (bettor is None or named not in (None, "preflop")):
        raise UserError("That hand needs the `board` too, like `9d6d2c`. Before the flop, give `against`.")
    if bettor:
        matchup = Matchup(cards, table, bettor, bettor.faced_by(cards, table).equities[0])
        notes += reading_notes(against)
    if cards and table:
        holding = Holding(cards, table, read_draws(cards, table))
    elif table and options.outs is None:
        raise UserError("Counting outs on a board needs your `hand` too, like `8d7d`.")
    chances, outs = None, options.outs
    if outs is not None:
        chances = _chances(outs, named or "flop")
        if named is None:
            notes.append(
                "No street was given, so this is the flop. For one card to come, set `street` to `turn`."
            )
        if matchup:
            notes.append("The verdict comes from `against`, and not from `outs`.")
        elif holding and outs != len(holding.draws.outs):
            notes.append(f"Used your {outs} outs, not the {len(holding.draws.outs)} that the cards show.")
    elif holding and named != "river":
        chances = _chances(len(holding.draws.outs), named)
    report = pot_odds_report(price.value, chances, holding, matchup, notes)
    may_be_ahead = holding is not None and holding.is_made and outs is None
    return replace(report, can_be_queued=bool(chances and chances.outs) and not (matchup or may_be_ahead))


def read_price(pot: str, bet: str, stack: str | None) -> Understood[Price]:
    share = _share_of_pot(bet)
    texts = {"pot": pot, "bet": bet if share is None else None, "stack": stack or None}
    given = {what: text for what, text in texts.items() if text is not None}
    read = parse_amounts(list(given.values()), list(given))
    amounts = dict(zip(given, read.value, strict=True))
    for what, amount in amounts.items():
        if amount.unit == "%":
            raise UserError(f"The {what} must be an amount, like `120` or `12bb`, not {quote(given[what])}.")
    unit = all_in_big_blinds([each.value for each in read.value], [each.unit == "bb" for each in read.value])
    size = amounts["bet"].value if share is None else share * amounts["pot"].value
    if not size:
        raise UserError(
            "The bet is zero, so there is nothing to call. Give the bet that you face, like `80`."
        )
    behind = amounts["stack"].value if "stack" in amounts else None
    if behind == 0:
        raise UserError("A stack of zero cannot call. Give what you have before calling, like `500`.")
    currency = next((each.currency for each in read.value if each.currency), "")
    return Understood(
        Price(amounts["pot"].value, size, behind, unit.value, currency), read.notes + unit.notes
    )


def _share_of_pot(bet: str) -> float | None:
    """The share of the pot that a bet such as `75%`, `2/3` or `half pot` names. None for an amount."""
    match = _POT_SHARE.fullmatch(" ".join(tidy(bet).split()))
    if match is None or not (match["pot"] or match["half"] or match["bottom"] or match["percent"]):
        return None
    return float((match["top"] or "1").replace(",", ".")) / (
        2 if match["half"] else 100 if match["percent"] else int(match["bottom"] or 1)
    )


def read_street(street: str | None, board_size: int) -> str | None:
    named = re.sub(r"[\s-]", "", street or "").lower() or None
    if named is not None and named not in _STREETS.values():
        raise UserError(f"{quote(street or '')} is not a street. Use `flop` or `turn`.")
    if named and board_size and named != _STREETS[board_size]:
        raise UserError(
            f"A board of {board_size} cards is the {_STREETS[board_size]}, not the {named}. "
            "Leave out `street`."
        )
    return _STREETS[board_size] if board_size else named


def _chances(outs: int, named: str | None) -> Chances:
    if named not in UNSEEN_CARDS:
        raise UserError("Outs are priced on the `flop` or the `turn`. Choose one, or leave out `outs`.")
    street = Street.FLOP if named == "flop" else Street.TURN
    if not 0 <= outs <= UNSEEN_CARDS[street]:
        raise UserError(
            f"Outs on the {street} run from 0 to {UNSEEN_CARDS[street]}, not {quote(str(outs))}. "
            "A flush draw has `9`."
        )
    return Chances(outs, street)
