"""Reads the bet, the street and the draw, and puts the price of a call into words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.calculators.potodds import Options
from core.errors import UserError
from core.messages.amounts import amount_text, reading_notes
from core.messages.report import Report, Section, Table
from core.parsing.amounts import Understood, all_in_big_blinds, parse_amounts, tidy
from core.parsing.cards import check_distinct, parse_board, parse_hand
from core.poker import odds
from core.poker.cards import Card, card_names, rank_of, show_cards
from core.poker.draws import Draws, read_draws
from core.poker.evaluator import HandClass
from core.poker.hand_wording import draw_name
from core.poker.odds import UNSEEN_CARDS
from core.poker.street import Street
from core.text import count, number, percent, plain, quote

_STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}
_POT_SHARE = re.compile(
    r"(?:(?P<half>half)|(?P<top>\d{0,3}\.\d{1,20}|\d{1,3}(?:,\d\d?)?)"
    r"(?:/(?P<bottom>[1-9]\d?)|\s*x|(?P<percent>\s*%))?)?"
    r"[\s-]*(?P<pot>(?:of\s)?(?:the\s)?pot)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Price:
    pot: float
    bet: float
    stack: float | None
    """The caller's stack before calling, if it was given."""
    in_big_blinds: bool

    @property
    def call(self) -> float:
        """A short stack matches only part of the bet, and the rest goes back."""
        return self.bet if self.stack is None else min(self.bet, self.stack)

    @property
    def all_in(self) -> bool:
        return self.stack is not None and self.stack <= self.bet

    @property
    def required(self) -> float:
        return odds.required_equity(self.pot, self.call)

    def text(self, amount: float) -> str:
        return amount_text(amount) + ("bb" if self.in_big_blinds else "")


@dataclass(frozen=True)
class Chances:
    outs: int
    street: Street

    @property
    def next_card(self) -> float:
        return odds.hit_next_card(self.outs, self.street)

    @property
    def by_river(self) -> float:
        return odds.hit_by_river(self.outs, self.street)

    def bought_by(self, price: Price) -> float:
        """The chance of hitting that a call pays for: both cards if it is all-in, and otherwise one."""
        return self.by_river if price.all_in else self.next_card


@dataclass(frozen=True)
class Holding:
    hand: tuple[Card, ...]
    board: tuple[Card, ...]
    draws: Draws


def compute(options: Options) -> Report:
    price = read_price(options.pot, options.bet, options.stack)
    notes = list(price.notes)
    table = parse_board(options.board)
    named = read_street(options.street, len(table))
    holding = None
    if options.hand:
        cards = parse_hand(options.hand)
        check_distinct(cards, table)
        if not table:
            raise UserError("Counting a hand's outs needs the `board` too, like `9d6d2c`.")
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
        if holding and outs != len(holding.draws.outs):
            notes.append(f"Used your {outs} outs, not the {len(holding.draws.outs)} that the cards show.")
    elif holding and named != "river":
        chances = _chances(len(holding.draws.outs), named)
    return pot_odds_report(price.value, chances, holding, notes)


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
    return Understood(Price(amounts["pot"].value, size, behind, unit.value), read.notes + unit.notes)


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


def pot_odds_report(
    price: Price, chances: Chances | None, holding: Holding | None, notes: Sequence[str]
) -> Report:
    pot, call = price.pot, price.call
    data: dict[str, object] = {
        "required_equity": price.required,
        "minimum_defence": odds.minimum_defence(pot, call),
        "odds": odds.odds_offered(pot, call),
        "break_even_folds": odds.break_even_folds(pot, call),
        "pot": pot,
        "bet": price.bet,
        "call": call,
        "notes": [plain(note) for note in notes],
    }
    lines = [
        f"**Calling {price.text(call)} needs {percent(price.required)} equity** (your share of the wins). "
        f"The pot offers {number(odds.odds_offered(pot, call))} to 1."
    ]
    if call < price.bet:
        lines.append(f"You are all-in for less than the bet of {price.text(price.bet)}; the rest goes back.")
    if holding:
        lines.append(_holding_line(holding))
    if chances:
        chance = chances.bought_by(price)
        data |= {
            "outs": chances.outs,
            "street": chances.street.value,
            "next_card": chances.next_card,
            "by_river": chances.by_river,
            "implied_odds_needed": odds.implied_odds_needed(pot, call, chance)
            if chance and not price.all_in
            else None,
        }
        if holding:
            data["out_cards"] = list(card_names(holding.draws.outs))
    drawing = chances if chances and (chances.outs or not holding) else None
    # Pricing only the outs would undersell a hand that is ahead already.
    if drawing and not (holding and holding.draws.made >= HandClass.STRAIGHT):
        lines += _verdict(price, drawing)
    return Report(
        title=f"Pot odds: {price.text(price.bet)} into {price.text(pot)}",
        lines=tuple(lines),
        table=_chances_table(price, drawing) if drawing else None,
        sections=(*reading_notes(notes), _working(price)),
        footer="Assumes that every out wins and nothing else does. /outs finds the dirty ones."
        if drawing
        else "",
        data=data,
    )


def _holding_line(holding: Holding) -> str:
    draws = holding.draws
    cards = f"{show_cards(holding.hand)} on {show_cards(holding.board)}"
    if not draws.outs:
        no_draw = "no cards to come" if len(holding.board) == 5 else "no draw to a straight or flush"
        if len(holding.board) < 5 and draws.made >= HandClass.STRAIGHT:
            no_draw = "no need to draw"
        return f"{cards}: {draws.made.label}, and {no_draw}. `/equity` shows how often it wins."
    beats_board = draws.made > _board_class(holding.board)
    made = f" It is already a made hand ({draws.made.label}), which may win by itself." if beats_board else ""
    return f"{cards} is {draw_name(draws)}: {show_cards(draws.outs)}.{made}"


def _board_class(board: Sequence[Card]) -> HandClass:
    """The hand that the board makes alone. With three or four cards, only matching ranks count."""
    copies = sorted(Counter(map(rank_of, board)).values(), reverse=True)
    if copies[0] > 2:
        return HandClass.THREE_OF_A_KIND if copies[0] == 3 else HandClass.FOUR_OF_A_KIND
    return HandClass(copies.count(2))


def _verdict(price: Price, chances: Chances) -> list[str]:
    chance, outs = chances.bought_by(price), count(chances.outs, "out")
    when = "by the river" if price.all_in or chances.street is Street.TURN else "on the next card"
    hits = f"With {outs} on the {chances.street}, you hit {when} {percent(chance)} of the time"
    ev = odds.call_ev(price.pot, price.call, chance)
    if abs(chance - price.required) < 1e-12:
        return [f"**The call breaks even.** {hits}."]
    if ev > 0:
        return [f"**The price is right.** {hits}, so calling gains {price.text(ev)} on average."]
    lines = [f"**The pot alone does not pay for it.** {hits}, so calling loses {price.text(-ev)} on average."]
    if chance and not price.all_in:
        needed = odds.implied_odds_needed(price.pot, price.call, chance)
        implied = f"Implied odds: to break even you must win **{price.text(needed)} more** when you hit."
        if price.stack is not None:
            left = price.stack - price.call
            enough = "which would cover it" if left >= needed else "which is not enough"
            implied += f" Calling leaves {price.text(left)} to bet, {enough}."
        lines.append(implied)
    if not price.all_in and chances.by_river >= price.required:
        lines.append("Two cards would be enough, but you get both only if nobody bets the turn.")
    return lines


def _chances_table(price: Price, chances: Chances) -> Table:
    rows = [("Next card", percent(chances.next_card), f"×2: {2 * chances.outs}%")]
    if chances.street is Street.FLOP:
        rows.append(("By the river", percent(chances.by_river), f"×4: {min(100, 4 * chances.outs)}%"))
    return Table(
        (count(chances.outs, "out"), "Exact", "Rule"), (*rows, ("Needed", percent(price.required), ""))
    )


def _working(price: Price) -> Section:
    pot, call = amount_text(price.pot), amount_text(price.call)
    defence, folds = odds.minimum_defence(price.pot, price.call), odds.break_even_folds(price.pot, price.call)
    return Section(
        "Working",
        (
            f"Equity needed is your call over the final pot: {call} ÷ ({pot} + {call} + {call}) = "
            f"{percent(price.required)}.",
            f"Minimum defence is {pot} ÷ ({pot} + {call}) = **{percent(defence)}**. Fold more than "
            f"{percent(folds)} of your hands, and any bluff profits.",
        ),
    )
