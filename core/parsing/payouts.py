"""Payouts: a list from first place down, prizes labelled by place, or a preset's name."""

import re
from dataclasses import dataclass
from itertools import pairwise

from core.errors import UserError
from core.parsing.amounts import (
    Amount,
    Understood,
    is_amount,
    parse_amount,
    parse_amounts,
    parse_count,
    tidy,
    typed,
)
from core.parsing.lists import RATIO, scan, separate, too_long, values_of
from core.poker.payouts import MOST_ENTRANTS, PRESETS, tournament_payouts
from core.poker.table import MOST_PLAYERS
from core.text import count, number, ordinal, quote


@dataclass(frozen=True)
class Payouts:
    prizes: tuple[float, ...]
    """From first place down."""
    percentages: bool = False
    currency: str = ""
    notes: tuple[str, ...] = ()
    """How anything doubtful was read. The reply must show these."""
    seats: bool = False
    """A satellite: each prize is one seat."""


_HOW = (
    "Type them from first place down, like `50/30/20`, or as `mtt-200` for 200 entrants, `10 seats` for a "
    f"satellite, or a preset: {', '.join(PRESETS)}."
)
_SATELLITE = re.compile(
    r"(?:top )?(?P<seats>\d[\d,]{0,8}) ?(?:seats?|tickets?|packages?)"
    r"(?: (?:of|worth|at|@|x) ?(?P<worth>.{1,40}?)(?: each)?)?",
    re.IGNORECASE,
)
_PRESET_KEYS = {name.replace("-", ""): name for name in PRESETS} | {
    "wta": "winner-take-all",
    "winnertakesall": "winner-take-all",
    "toptwo": "top-2",
    "sitandgo": "sng",
    "sitngo": "sng",
    "sitgo": "sng",
}
_PLACE_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PLACE_WORD = re.compile(rf"\b(?a:{'|'.join(_PLACE_WORDS)})\b|[🥇🥈🥉]", re.IGNORECASE)
_TH = r"(?:st|nd|rd|th|[º°])(?![a-z])"
_PLACE = r"\d{1,5}"
_TO = r"\s*(?:-|to|through)\s*"
_BY_ORDINAL = re.compile(
    rf"(?<![\w.])(?:{_PLACE}{_TH}{_TO}{_PLACE}{_TH}|{_PLACE}(?:{_TH})?-{_PLACE}(?:{_TH}|(?=:))|{_PLACE}{_TH})",
    re.IGNORECASE,
)
_BY_NUMBER = re.compile(
    rf"#{_PLACE}(?:-#?{_PLACE})?"
    rf"|(?<![^\s,;|/])(?<!\(\d,){_PLACE}(?:\.? ?- ?{_PLACE})?(?:\s?[:=)]|\.(?=\s+\S))"
)
_FILLER = re.compile(r"\b(?:places?|prizes?|payouts?|gets?|pays?|each|and)\b:?", re.IGNORECASE)


def parse_payouts(text: str) -> Payouts:
    """Payouts, largest first. `sng of $900` and `50/30/20 of 900` turn percentages into money."""
    if satellite := _SATELLITE.fullmatch(tidy(text)):
        return _satellite(satellite["seats"], satellite["worth"])
    text, *pool = re.split(r"\sof\s", tidy(text), maxsplit=1, flags=re.IGNORECASE)
    key = re.sub(r"[\s_&'-]", "", text.lower())
    if key in _PRESET_KEYS:
        payouts = Payouts(tuple(map(float, PRESETS[_PRESET_KEYS[key]])), percentages=True)
    elif re.fullmatch(r"mtt\d[\d,.]*k?", key):
        payouts = _for_entrants(parse_count(key[3:], "number of entrants"))
    else:
        payouts = _typed_out(text)
    return _shared_out(payouts, pool[0]) if pool else payouts


def _for_entrants(entrants: int) -> Payouts:
    if not 2 <= entrants <= MOST_ENTRANTS:
        raise UserError(f"`mtt-N` takes from 2 to {MOST_ENTRANTS:,} entrants, like `mtt-200`.")
    prizes = tournament_payouts(entrants)
    note = f"Assumed a typical ladder for {entrants:,} entrants, with {count(len(prizes), 'place')} paid."
    return Payouts(prizes, percentages=True, notes=(note,))


def _satellite(seats_text: str, worth_text: str | None) -> Payouts:
    seats = parse_count(seats_text, "number of seats")
    if not 1 <= seats <= MOST_PLAYERS:
        raise UserError(f"A satellite pays from 1 to {MOST_PLAYERS:,} seats, like `10 seats`.")
    if worth_text is None:
        return Payouts((1.0,) * seats, seats=True)
    worth = parse_amount(worth_text, "worth of a seat")
    if worth.value.unit or not worth.value.value:
        raise UserError("Give what one seat is worth in money: `10 seats worth $530`.")
    return Payouts((worth.value.value,) * seats, currency=worth.value.currency, notes=worth.notes)


def _typed_out(text: str) -> Payouts:
    text = _FILLER.sub(" ", _PLACE_WORD.sub(_as_ordinal, text)).strip()
    labelled = [] if RATIO.fullmatch(text) else _labelled(text)
    texts = Understood(_in_place_order(labelled)) if labelled else _listed(text)
    if not texts.value:
        raise UserError(f"The payouts are missing. {_HOW}")
    if len(texts.value) > MOST_PLAYERS:
        raise too_long()
    read = _amounts(texts.value)
    prizes = tuple(amount.value for amount in read.value)
    _check_order(prizes)
    percentages = any(amount.unit == "%" for amount in read.value)
    notes = texts.notes + read.notes + (_not_100(prizes) if percentages else ())
    return Payouts(prizes, percentages, next((a.currency for a in read.value if a.currency), ""), notes)


def _not_100(percentages: tuple[float, ...]) -> tuple[str, ...]:
    total = sum(percentages)
    note = f"The payouts add up to {number(total)}%, not 100%. They are used as typed."
    return (note,) if abs(total - 100) > 0.5 else ()


def _amounts(texts: list[str]) -> Understood[tuple[Amount, ...]]:
    # `33.334 33.333 33.333` makes 100, so its dots are decimal points. That of `50.000` need not be.
    if (
        all(re.fullmatch(r"\d\d?(\.(?!\d\d0$)\d+)?", text) for text in texts)
        and abs(sum(map(float, texts)) - 100) < 0.01
    ):
        return Understood(tuple(Amount(float(text)) for text in texts))
    read = parse_amounts(texts, "payout")
    percentages = any(amount.unit == "%" for amount in read.value)
    currencies = {amount.currency for amount in read.value} - {""}
    for text, amount in zip(texts, read.value, strict=True):
        if amount.unit == "bb":
            raise UserError(f"{quote(text)} is in big blinds, but payouts are money or percentages. {_HOW}")
        if percentages and amount.unit != "%" and (amount.currency or amount.value > 100):
            raise UserError(
                f"{quote(text)} is money, but other payouts are percentages. Use one or the other."
            )
    if len(currencies) > 1:
        raise UserError(f"The payouts mix {' and '.join(sorted(currencies))}. Give them in one currency.")
    return read


def _as_ordinal(match: re.Match[str]) -> str:
    word = match[0].lower()
    return f" {ordinal(1 + (_PLACE_WORDS.index(word) if word.isalpha() else '🥇🥈🥉'.index(word)))} "


def _descending(texts: list[str]) -> bool:
    values = values_of(texts)
    return bool(values) and values == sorted(values, reverse=True)


def _listed(text: str) -> Understood[list[str]]:
    scanned = scan(text)
    for token in scanned.value:
        if token.kind not in ("amount", "gap"):
            raise UserError(f"{quote(token.text)} is not a payout. {_HOW}")
    tokens = separate(scanned.value, _descending)
    texts = [token.text for token in tokens.value if token.kind == "amount" for _ in range(token.times)]
    return Understood(texts, scanned.notes + tokens.notes)


def _labelled(text: str) -> list[tuple[str, str]]:
    """Pairs of a place (or run of places) and its prize; none if the list has no labels."""
    for pattern in (_BY_NUMBER, _BY_ORDINAL):
        labels = pattern.findall(text)
        if labels and (pattern is _BY_ORDINAL or pattern.match(text)):
            before, *prizes = pattern.split(text)
            if before.strip(" \n\t-•*"):
                raise UserError(f"{quote(before)} has no place. Label every prize: `1st: 50, 2nd: 30`.")
            return list(zip(labels, prizes, strict=True))
    # A lobby's two columns: `1 $500`, `2 $300`, `3-4 $100`.
    rows = [line.split(maxsplit=1) for line in text.splitlines() if line.strip()]
    if len(rows) == 1:
        words = text.split()
        rows = [words[i : i + 2] for i in range(0, len(words), 2)]
    if len(rows) > 1 and all(
        len(row) == 2 and re.fullmatch(rf"{_PLACE}(-{_PLACE})?", row[0]) for row in rows
    ):
        places = [_places(label) for label, _ in rows]
        if places[0].start == 1 and all(one.stop == following.start for one, following in pairwise(places)):
            return [(label, prize) for label, prize in rows]
    return []


def _places(label: str) -> range:
    ends = [int(digits) for digits in re.findall(r"\d+", label)]
    return range(ends[0], ends[-1] + 1)


def _in_place_order(labelled: list[tuple[str, str]]) -> list[str]:
    by_place: dict[int, str] = {}
    for label, prize in labelled:
        places, amount = _places(label), _bare_prize(prize)
        if not places or places.start < 1:
            raise UserError(f"{quote(label)} is not a place. Places count up from 1st, like `7th-10th: 4%`.")
        if places[-1] > MOST_PLAYERS:
            raise too_long()
        if not amount:
            raise UserError(f"{quote(label)} has no prize. Put it after the place: `1st: 50, 2nd: 30`.")
        for place in places:
            if place in by_place:
                raise UserError(f"{ordinal(place)} place has two prizes. Give each place once.")
            by_place[place] = amount
    missing = next((place for place in range(1, len(by_place) + 1) if place not in by_place), None)
    if missing:
        raise UserError(f"{ordinal(missing)} place has no prize. Give every place from 1st down.")
    return [by_place[place] for place in sorted(by_place)]


def _bare_prize(text: str) -> str:
    """The amount without the punctuation around it, and the money from `$500 (50%)`."""
    text = re.sub(r"^(?:[\s:=)|,]|\.(?!\d)|-(?=\s)|(?<!\s)-)+", "", text).rstrip(" \n\t,;|/.-•*")
    parts = [part.strip() for part in re.split(r"[()\t|]|(?<=%)\s|\s(?=[\d.,]+%$)", text) if part.strip()]
    money = [part for part in parts if not part.endswith("%")]
    if len(parts) == 1 or (len(parts) == 2 and len(money) == 1 and all(map(is_amount, parts))):
        return (money or parts)[0]
    return text


def _check_order(prizes: tuple[float, ...]) -> None:
    if not any(prizes):
        raise UserError(f"Every payout is zero, so there is nothing to play for. {_HOW}")
    for place, (higher, lower) in enumerate(pairwise(prizes), start=1):
        if lower > higher:
            in_order = "/".join(map(typed, sorted(prizes, reverse=True)))
            raise UserError(
                f"{ordinal(place + 1)} place would get {number(lower, 9)}, more than the "
                f"{number(higher, 9)} for {ordinal(place)}. Did you mean {quote(in_order)}? "
                "Payouts go from first place down, largest first."
            )


def _shared_out(shares: Payouts, pool_text: str) -> Payouts:
    pool = parse_amount(pool_text, "prize pool")
    if shares.currency or sum(shares.prizes) > 100.5 or pool.value.unit or not pool.value.value:
        raise UserError("To share out a pool, give percentages and then the money: `50/30/20 of $900`.")
    prizes = tuple(share * pool.value.value / 100 for share in shares.prizes)
    notes = shares.notes + pool.notes + (() if shares.percentages else _not_100(shares.prizes))
    return Payouts(prizes, False, pool.value.currency, notes)
