"""Splits a typed list into tokens, deciding which commas and spaces are thousands marks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from core.errors import UserError
from core.parsing.amounts import (
    BIG_BLINDS,
    CURRENCY,
    CURRENCY_WORD,
    MULTIPLIER,
    SYMBOL,
    THIN_SPACES,
    Understood,
    is_amount,
    parse_amounts,
)
from core.poker.table import MOST_PLAYERS
from core.text import quote

Kind = Literal["amount", "word", "aside", "colon", "gap"]
Sensible = Callable[[list[str]], bool]
"""The caller's test of one way to split the text into numbers, such as "at least two stacks"."""


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    times: int = 1
    """The 6 of `3000x6`."""


RATIO = re.compile(r"[\d.]+(?::[\d.]+)+")
"""A list such as `50:30:20`, whose colons label nothing."""

_SPACE = rf"[ {THIN_SPACES}]"
_END = rf"(?=$|[\s,;|/&()\[\]{{}}\"]|[-+](?:\s|$|\d|{SYMBOL})|\.(?:\s|$))"
_DIGITS = rf"\.?\d(?:[.,'_]?\d|[{THIN_SPACES}]\d{{3}}(?!\d))*(?:e[-+]?\d{{1,4}})?"
_NUMBER = (
    rf"(?:{CURRENCY}{_SPACE}?-?)?{_DIGITS}"
    # In `ann 5000 M Smith 3000`, the M starts a name.
    rf"(?:(?:(?<!\d{{4}})(?<!,\d{{3}}){_SPACE})?{MULTIPLIER}(?!\.\s+[^\W\d]))?"
    rf"(?:{_SPACE}?(?:%|{BIG_BLINDS}|{CURRENCY_WORD}|{CURRENCY}(?!\d)))?"
)
_TOKEN = re.compile(
    r"(?P<gap>[\n\t;|/,&]|(?:and|vs\.?)(?=\s))"
    r"|(?P<colon>[:=]>?|->|→)"
    rf"|(?P<amount>(?:(?<![^\s,;|/(:=\[])-)?{_NUMBER})"
    rf"(?:{_SPACE}?[x×*]{_SPACE}?(?P<times>{_NUMBER}))?{_END}"
    rf"|(?P<aside>[(\[](?!{CURRENCY})[^\W\d][^()\[\]\n]{{0,40}}[)\]])"
    rf"|(?P<skip>\s|[-+•·()\[\]{{}}\"]|[.*](?=\s|$))"
    r"|(?P<word>[^\s,;|/:=()\[\]\"]+)",
    re.IGNORECASE,
)
# The end of `5,00o` or `12,500x`, which must not pass for a name after the number 5 or 12.
_MISTYPED_THOUSANDS = re.compile(r"(?<=\d,)(?:0|[\doO]{3})")


def scan(text: str) -> Understood[list[Token]]:
    """Cuts text into tokens. An amount may still hold several numbers (`100,200,300`): see `separate`."""
    tokens: list[Token] = []
    notes: list[str] = []
    for match in _TOKEN.finditer(text.replace(":", "/") if RATIO.fullmatch(text) else text):
        if len(tokens) > 12 * MOST_PLAYERS:
            raise too_long()
        if match["word"] and _MISTYPED_THOUSANDS.match(text, match.start()):
            raise UserError(
                f"{quote(tokens[-2].text + ',' + match['word'])} is not a finite number. "
                "Type one such as `1,500` or `1.5k`, and put a space after a comma that ends it."
            )
        if match["times"]:
            repeated = _repeated(match)
            tokens += repeated.value
            notes += repeated.notes
        else:
            kinds: tuple[Kind, ...] = ("amount", "word", "aside", "colon", "gap")
            tokens += [Token(kind, match[kind]) for kind in kinds if match[kind]]
    return Understood(tokens, tuple(notes[:1]))


def separate(tokens: list[Token], sensible: Sensible) -> Understood[list[Token]]:
    """Splits and joins the amounts from `scan` until each is exactly one number."""
    notes: list[str] = []
    amounts = [token for token in tokens if token.kind == "amount"]
    alone = len(amounts) == 1 and not any(token.kind == "word" for token in tokens)
    separated = []
    for token in _join_spaced_thousands(tokens, sensible, notes):
        if token.kind != "amount":
            separated.append(token)
            continue
        *first, last = _split_alone(token.text, sensible, notes) if alone else _split(token.text, notes)
        separated += [*(Token("amount", text) for text in first), replace(token, text=last)]
    if sum(token.times for token in separated if token.kind == "amount") > 3 * MOST_PLAYERS:
        raise too_long()
    return Understood(separated, tuple(notes[:1]))


def too_long(hint: str = "") -> UserError:
    return UserError(f"That list is over the limit of {MOST_PLAYERS:,} players or prizes.{hint}")


def _repeated(match: re.Match[str]) -> Understood[list[Token]]:
    amount, times, after = match["amount"], match["times"], []
    if not is_amount(times) or re.fullmatch(r"\d+,(?!000$).*", times):
        # The comma in `3000x6,500` ends the count.
        times, _, rest = times.partition(",")
        after = [Token("amount", rest)] if rest else []
    if re.fullmatch(r"\d+,000", times):
        times = times.replace(",", "")
    if amount.isdecimal() and not times.isdecimal() and not re.fullmatch(r"[-\d.]+", times):
        amount, times = times, amount
    if not times.isdecimal() or not times.strip("0"):
        raise UserError(f"{quote(match[0])} needs a whole count from 1 up. Six of 3,000 is `3000x6`.")
    hint = ""
    if amount.isdecimal() and float(amount) <= 10 < float(times):
        swapped = quote(f"{times}x{amount}")
        hint = f" The count comes second: for {float(amount):g} of {quote(times)}, type {swapped}."
    if float(times) > MOST_PLAYERS:
        raise too_long(hint)
    notes = (f"Read {quote(match[0])} as {float(times):,g} of {quote(amount)}.{hint}",) if hint else ()
    return Understood([Token("amount", amount, int(float(times))), *after], notes)


def _split_alone(text: str, sensible: Sensible, notes: list[str]) -> list[str]:
    """With no other separator in sight, `100,200,300` is three numbers, unless that makes no sense."""
    pieces = re.split(f"[,{THIN_SPACES}]", text)
    if len(pieces) == 1:
        return pieces
    if not is_amount(text):
        return _split(text, notes)
    regrouped = _regroup(pieces, ",", longest=False)
    can_regroup = "," in text and len(regrouped) > 1 and all(map(is_amount, regrouped))
    if _has_number_tail(pieces):
        readings = [[text], regrouped] if can_regroup else [[text]]
    else:
        # A currency or a unit marks the ends of one number: `€368,55`.
        readings = [[text], pieces] if re.search(r"[^\d.,\s]", text) else [pieces, [text]]
    if can_regroup and regrouped != pieces and sensible([text]) and sensible(regrouped):
        raise _ambiguous(text, *([each.replace(",", "") for each in one] for one in ([text], regrouped)))
    chosen = next(filter(sensible, readings), readings[0])
    if len(chosen) > 1:
        notes.append(
            f"Read {quote(text)} as {len(chosen)} numbers. For one, leave out the commas or use a dot."
        )
    elif chosen is not readings[0]:
        notes.append(f"Read {quote(text)} as one number. For several, put spaces between them.")
    return chosen


def _split(text: str, notes: list[str]) -> list[str]:
    """Splits an amount from a longer list. There, `1,500` stays whole, as does any valid single number."""
    if re.fullmatch(r"[1-9]\d*,[1-9]\d?|[1-9]\d\d(,[1-9]\d\d){2,}", text):
        notes.append(f"Read {quote(text)} as one number. For several, put a space after each comma.")
        return [text]
    if is_amount(text) and not re.search(r"\d{4},\d{3}|,\d{4}|^0,[1-9]\d*00$", text):
        return [text]
    pieces = text.split(",")
    thin = re.compile(f"[{THIN_SPACES}](?=\\d)")
    if thin.search(text) and not (len(pieces) > 1 and all(map(thin.search, pieces))):
        return [number for part in thin.split(text) for number in _split(part, notes)]
    if _has_number_tail(pieces):
        return _thousands(pieces, ",", notes)
    regrouped = _regroup(pieces, ",", longest=False)
    if 1 < len(regrouped) == len(pieces) / 2:
        notes.append(
            f"Read {quote(text)} as {len(pieces)} numbers. "
            f"For {len(regrouped)}, type {quote(' '.join(regrouped))}."
        )
    return pieces


def _join_spaced_thousands(tokens: list[Token], sensible: Sensible, notes: list[str]) -> Iterator[Token]:
    """`1 430` is two numbers, unless the list has other separators than spaces or a `000` in it."""
    groups = [list(group) for _, group in groupby(tokens, lambda token: token.kind == "amount")]
    runs = [[token.text for token in group] for group in groups if group[0].kind == "amount"]
    spaced = [run for run in runs if len(run) > 1]
    named = any(token.kind == "word" for token in tokens)
    each_is_one = bool(spaced) and all(is_amount(" ".join(run)) for run in spaced)
    if each_is_one and len(runs) == 1:
        each_is_one = len(runs[0]) == 2 and not sensible(runs[0]) and sensible([" ".join(runs[0])])
    elif each_is_one and not named and all(len(run[0]) == 3 and not _has_number_tail(run) for run in spaced):
        raise _ambiguous(" ".join(spaced[0]), ["".join(spaced[0])], spaced[0])
    if each_is_one and not any(map(_has_number_tail, spaced)):
        notes.append(
            f"Read {quote(' '.join(spaced[0]))} as one number. For several, put commas between them."
        )
    for group in groups:
        texts = [token.text for token in group]
        if group[0].kind != "amount" or len(group) == 1 or any(token.times > 1 for token in group[:-1]):
            yield from group
        elif each_is_one:
            yield replace(group[-1], text=" ".join(texts))
        elif _has_number_tail(texts):
            *first, last = _thousands(texts, " ", notes)
            yield from (*(Token("amount", text) for text in first), replace(group[-1], text=last))
        else:
            joinable = re.search(r"(?<!\S)[1-9]\d? [1-9]\d\d(?!\S)", " ".join(texts))
            if joinable and not named:
                one = joinable[0].replace(" ", "")
                notes.append(f"Read {quote(joinable[0])} as two numbers. For one, type `{one}`.")
            yield from group


def _has_number_tail(pieces: list[str]) -> bool:
    """Whether a piece such as `000` or `050` can only be the tail of a number."""
    return any(re.match(r"0\d", piece) for piece in pieces[1:])


def _thousands(pieces: list[str], joiner: str, notes: list[str]) -> list[str]:
    """The numbers in a run such as `1,500,2,000`, where commas mark both thousands and list items."""
    text = joiner.join(pieces)
    long, short = (_regroup(pieces, joiner, longest) for longest in (True, False))
    if len(long) > 1 and long != short:
        raise _ambiguous(text, *([each.replace(joiner, "") for each in reading] for reading in (long, short)))
    if any(re.match(r"0\d", each) for each in short):
        raise UserError(
            f"Where each number ends in {quote(text)} is unclear. Leave out the thousands marks: `1500 2000`."
        )
    if len(short) > 1:
        notes.append(f"Read {quote(text)} as {len(short)} numbers, starting with {quote(short[0])}.")
    return short


def _regroup(pieces: list[str], joiner: str, longest: bool) -> list[str]:
    """Joins three-digit groups to the number before: all if `longest`, else as in `1,500` or `100,050`."""
    can_grow = re.compile(rf"\D*[1-9]\d{{0,2}}({joiner}\d{{3}}){{0,4}}")
    numbers = [pieces[0]]
    for piece in pieces[1:]:
        wanted = longest or piece.startswith("0") or re.fullmatch(r"\D*\d\d?", numbers[-1])
        if wanted and re.match(r"\d{3}(?!\d)", piece) and can_grow.fullmatch(numbers[-1]):
            numbers[-1] += joiner + piece
        else:
            numbers.append(piece)
    return numbers


def _ambiguous(text: str, one: list[str], other: list[str]) -> UserError:
    return UserError(
        f"{quote(text)} can be read two ways. Type {quote(', '.join(one))} or {quote(', '.join(other))}."
    )


def values_of(texts: list[str]) -> list[float]:
    """The amounts' values, or an empty list if any of them cannot be read."""
    try:
        return [amount.value for amount in parse_amounts(texts).value]
    except UserError:
        return []
