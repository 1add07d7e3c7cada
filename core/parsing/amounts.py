"""Amounts as people write them: `1,500`, `1.630.000`, `245k`, `€368,55`, `12 BB`, `26%`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, Literal, TypeVar

from core.errors import UserError
from core.text import number, quote

LARGEST = 10**15
SMALLEST = 1e-9
LONGEST_TEXT = 200_000
_DEEPEST_BIG_BLINDS = 300

Unit = Literal["", "bb", "%"]
T = TypeVar("T")


@dataclass(frozen=True)
class Understood(Generic[T]):
    value: T
    notes: tuple[str, ...] = ()
    """A sentence for each guess that was made about ambiguous input. The reply must show these."""


@dataclass(frozen=True)
class Amount:
    value: float
    unit: Unit = ""
    currency: str = ""


THIN_SPACES = "\u00a0\u2007\u2009\u200a\u202f"
SYMBOL = "[$€£¥₹₽₩₺₴₱]"
CURRENCY = rf"(?:(?:US|CA|AU|NZ|HK|[ACRT])?{SYMBOL}|(?:USD|EUR|GBP|CAD|AUD|CHF)(?![a-z]))"
CURRENCY_WORD = r"(?:dollars?|euros?|pounds?|kr|zł|руб|(?:in\s+)?chips?)"
BIG_BLINDS = r"(?:bb'?s?|бб|big\s*blinds?|bigs|blinds)"
_MULTIPLIERS = {
    **dict.fromkeys(("k", "к", "thousand", "grand"), 10**3),
    **dict.fromkeys(("m", "м", "mm", "kk", "кк", "mil", "mill", "mio", "mln", "million", "millions"), 10**6),
    **dict.fromkeys(("bn", "billion"), 10**9),
}
MULTIPLIER = "(?:" + "|".join(sorted(_MULTIPLIERS, key=len, reverse=True)) + ")"

_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?)(?:(?P<before>{CURRENCY})\s?|t)?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[.,'_\s]?\d)*)(?:[.,]-|\.)?(?P<exponent>e[-+]?\d{1,4})?"
    rf"\s*(?P<multiplier>{MULTIPLIER})?"
    rf"\s*(?:(?P<bb>{BIG_BLINDS})|(?P<percent>%|per\s?cent)|(?P<after>{CURRENCY})|{CURRENCY_WORD})?",
    re.IGNORECASE,
)
# For each decimal mark, the ways to write a number. `1,00,000` is India's grouping.
_SPELLINGS = {
    mark: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{group}'_\s])\d{{3}}(?:(?P=gap)\d{{3}})*{indian})"
        rf"(?:[{mark}](?P<fraction>\d+))?"
    )
    for mark, group, indian in ((".", ",", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ".", ""))
}
_LOOK_ALIKES = str.maketrans(
    "０１２３４５６７８９，．：；／％＄（）、−–—‑’‘\u3000",
    "0123456789,.:;/%$(),----'' ",
    "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff",
)


def tidy(text: str) -> str:
    """Typed text with look-alike punctuation made plain, and without the quotes or code marks around it."""
    if len(text) > LONGEST_TEXT:
        raise UserError(f"That is over the limit of {LONGEST_TEXT:,} characters. Send a shorter list.")
    text = text.translate(_LOOK_ALIKES).replace("\r\n", "\n").replace("\r", "\n")
    # Long runs of padding would make the patterns that follow backtrack for minutes.
    text = re.sub(r"\s{40,}", lambda run: "\n" if "\n" in run[0] else "\t" if "\t" in run[0] else "  ", text)
    return text.strip().strip('`"“”').strip()


def is_amount(text: str) -> bool:
    """Whether text that has been through `tidy` looks like one amount. Its size and sign are not checked."""
    return _spelling(text) is not None


def parse_amount(text: str, what: str = "amount") -> Understood[Amount]:
    """One amount, from zero up. `what` names it in an error."""
    read = parse_amounts([text], what)
    return Understood(read.value[0], read.notes)


def parse_amounts(
    texts: Sequence[str], what: str | Sequence[str] = "amount"
) -> Understood[tuple[Amount, ...]]:
    """Reads amounts that were typed together. The unambiguous ones show whether `1.500` is 1,500 or 1.5.

    `what` names them in an error: one name for them all, or a name for each.
    """
    names = [what] * len(texts) if isinstance(what, str) else what
    spellings = []
    for text, name in zip(texts, names, strict=True):
        spelling = _spelling(tidy(text))
        if spelling is None:
            raise _unreadable(text, name)
        spellings.append(spelling)
    # Amounts such as `1.500` and `1,500`, whose value depends on which character is the decimal mark.
    ambiguous = [each for each in spellings if len(set(each.values.values())) > 1]
    dotted = [each for each in ambiguous if each.usual_mark is None]
    grouped = [each for each in ambiguous if each.usual_mark == "." and "," in each.digits]
    clear = [(each, mark) for each in spellings if len(each.values) == 1 for mark in each.values]
    marks = {mark for _, mark in clear} or {"." for _ in grouped}
    settled: dict[str, str] = {}
    notes = []
    if dotted:
        mark = marks.pop() if len(marks) == 1 else _likelier_mark(dotted)
        settled |= {each.match[0]: mark for each in dotted}
        notes.append(_both_readings(dotted[0], mark))
    if grouped and any(mark == "," and "," in each.digits for each, mark in clear):
        mark = "." if any(each.digits.endswith("0") for each in grouped) else ","
        settled |= {each.match[0]: mark for each in grouped}
        notes.append(_both_readings(grouped[0], mark))
    amounts = tuple(
        each.amount(settled.get(each.match[0], each.usual_mark or "."), name)
        for each, name in zip(spellings, names, strict=True)
    )
    return Understood(amounts, tuple(notes))


def parse_count(text: str, what: str) -> int:
    """A whole number from zero up, such as `1,000`."""
    read = parse_amount(text, what)
    if read.value.unit or read.notes or not read.value.value.is_integer():
        raise UserError(f"The {what} must be a whole number, like `4` or `1000`, and not {quote(text)}.")
    return int(read.value.value)


def all_in_big_blinds(values: Sequence[float], marked: Sequence[bool]) -> Understood[bool]:
    """Whether a whole list is in big blinds. With no blinds given, one `bb` covers it all: `10 12 15bb`."""
    bare = [value for value, is_marked in zip(values, marked, strict=True) if value and not is_marked]
    if not bare or not any(marked):
        return Understood(any(marked))
    if max(bare) > _DEEPEST_BIG_BLINDS:
        raise UserError(
            f"Some amounts are in big blinds, but {number(max(bare))} looks like chips. "
            "Give them all in chips, or all in big blinds like `12bb`."
        )
    return Understood(True, ("Some amounts are marked bb, so the rest are read as big blinds too.",))


def _unreadable(text: str, what: str) -> UserError:
    if not text.strip():
        return UserError(f"The {what} is missing. Type a number such as `1500`, `1,500` or `1.5k`.")
    return UserError(
        f"{quote(text)} is not a finite number, so it cannot be the {what}. "
        "Type one such as `1500`, `1,500` or `1.5k`."
    )


def money(value: float, currency: str = "") -> str:
    """$1,500, €12.50 or 300 USD. With no currency it is a plain number."""
    text = number(value if abs(value) >= 1 else float(f"{value:.3g}"), 2 if abs(value) >= 1 else 12)
    if currency and re.search(r"\.\d$", text):
        text += "0"
    return in_currency(text, currency)


def money_to(decimals: int, value: float, currency: str, *, sign: bool = False) -> str:
    """−$12.50, with every decimal kept, so that values read side by side. `sign` marks a gain with +."""
    value = round(value, decimals)
    figure = f"{value:,.{decimals}f}".replace("-", "−") if value else "0"
    return "+" * (sign and value > 0) + in_currency(figure, currency)


def in_currency(figure: str, currency: str) -> str:
    if currency.isalpha():
        return f"{figure} {currency}"
    return f"−{currency}{figure[1:]}" if figure.startswith("−") else currency + figure


def typed(value: float) -> str:
    """The value as a member should type it, with no mark that could be misread: 1.125 is `1.12500`."""
    text = number(value, 9).replace(",", "")
    return text + "00" if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text) else text


@dataclass(frozen=True)
class _Spelling:
    match: re.Match[str]
    values: dict[str, Decimal]
    """The value for each decimal mark (`.` or `,`) with which the digits make a valid number."""

    @property
    def digits(self) -> str:
        return self.match["digits"]

    @property
    def usual_mark(self) -> str | None:
        """The usual decimal mark, if any: `1,500` is 1500, but `1.250m` and `33,333%` have decimals."""
        match = self.match
        millions = _MULTIPLIERS.get((match["multiplier"] or "").lower(), 1) >= 10**6
        if "," in self.digits:
            return "," if match["percent"] or millions else "."
        return "." if match["multiplier"] or match["bb"] or match["percent"] or match["exponent"] else None

    def amount(self, mark: str, what: str) -> Amount:
        match = self.match
        value = self.values.get(mark, next(iter(self.values.values())))
        if value and "-" in match["sign"] + match["late_sign"]:
            raise UserError(
                f"The {what} cannot be negative, and {quote(match[0])} is. Leave out the minus sign."
            )
        if value > LARGEST or 0 < float(value) < SMALLEST or (value and not float(value)):
            raise UserError(
                f"The {what} {quote(match[0])} is out of range. "
                f"Amounts run from {typed(SMALLEST)} to {LARGEST:,}."
            )
        unit: Unit = "bb" if match["bb"] else "%" if match["percent"] else ""
        return Amount(float(value), unit, (match["before"] or match["after"] or "").upper())


def _spelling(text: str) -> _Spelling | None:
    match = _AMOUNT.fullmatch(text) if len(text) <= 400 else None
    if match is None:
        return None
    # Ignoring case also lets through Turkish spellings such as `MİL`, which are not in the table.
    scale = _MULTIPLIERS.get(match["multiplier"].lower()) if match["multiplier"] else 1
    if scale is None:
        return None
    values = {}
    for mark, pattern in _SPELLINGS.items():
        if parts := pattern.fullmatch(match["digits"]):
            whole = re.sub(r"\D", "", parts["whole"])
            values[mark] = Decimal(f"0{whole}.{parts['fraction'] or 0}{match['exponent'] or ''}") * scale
    return _Spelling(match, values) if values else None


def _likelier_mark(doubtful: list[_Spelling]) -> str:
    """Nobody types a decimal with a zero on the end, so `2.500` is thousands. `2.125` could be either."""
    if any(each.digits.endswith("0") or each.match["before"] or each.match["after"] for each in doubtful):
        return ","
    first = doubtful[0]
    thousands, decimal = (typed(float(first.values[mark])) for mark in ",.")
    raise UserError(
        f"Is the dot in {quote(first.match[0])} a thousands mark or a decimal point? "
        f"Type `{thousands}` for the first, or `{decimal}` for the second."
    )


def _both_readings(spelling: _Spelling, mark: str) -> str:
    taken, other = (float(spelling.values[each]) for each in (mark, "." if mark == "," else ","))
    read = f"Read {quote(spelling.match[0])} as {number(taken, 3)}."
    return f"{read} For {number(other, 3)}, type `{typed(other)}`."
