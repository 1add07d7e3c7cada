"""Blinds and antes: `200/400/25`, `1k/2k BBA`, `300/600 with 75 antes`."""

import re
from dataclasses import replace

from core.errors import UserError
from core.parsing.amounts import CURRENCY, MULTIPLIER, Amount, Understood, is_amount, parse_amounts, tidy
from core.parsing.lists import scan, separate
from core.poker.table import Blinds
from core.text import number, quote

_HOW = "Type them like `200/400`, `200/400/25` with an ante, or `200/400 BBA` with a big-blind ante."

# Each is replaced by its text, in order. What is left is amounts, and the marks `@` (an ante from every
# player), `^` (a big-blind ante) and `!` (said to be from every player).
_PHRASES = tuple(
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"[@^!]", " "),
        # An ante that is named first goes after the blinds.
        (r"^([^/]*?\b(?:antes?|bba)\b\D*\d[^/]*?)[\s,;]+(blinds\b.*\d.*)", r"\2 \1"),
        (r"\b(?:level|lvl|lv)\.?\s*(?:\d{1,3}(?![\d/]|,\d)|[ivxl]+\b)\s*[-:]?", " "),
        (r"\b(?:no|without)\s+antes?\b", " "),
        # With a space before it, BB says whose ante it is. In `0.1bb ante` it is the unit.
        (r"(?<![a-z])(?:(?<!\d)(?:bb|big[\s-]*blind)[\s-]*antes?|bba|antes?\s*\(?bb\)?)(?![a-z])", " ^ "),
        (r"(?<=[1-9]\d)bb\s*antes?\b|(?<=\d00)bb\s*antes?\b", " ^ "),
        (r"\b(?:each|per\s+(?:player|person|seat))\b", " ! "),
        (
            rf"(?<![a-z])antes?(?![a-z])|(?<![a-z])a(?=\s?[:=]|\.?\d)|(?<=[\dk])a\b|(?<=\d\s)a(?=\s+{CURRENCY}?\d)",
            " @ ",
        ),
        (r"\b(?:with|w/|and|an?|of|at|are|is|plus|the|nlhe?|nl|plo|chips)(?![a-z])", " "),
        (r"\b(?:(?:small|big)[\s-]*blind|blinds?|sb)(?![a-z])|(?<![\da-z])bb(?![a-z])", " "),
        (r"\bt(?=\d)", ""),
        (r"[:=()\[\]\\+]", " "),
        (r"(?<=[\dkm])\s*-\s+|(?<=[\dkm])-", "/"),
    )
)


def parse_blinds(text: str) -> Understood[Blinds]:
    text = marked = tidy(text)
    if len(text) > 200:
        raise UserError(f"{quote(text)} is too long to be one level's blinds. {_HOW}")
    for pattern, replacement in _PHRASES:
        marked = pattern.sub(replacement, marked)
    texts = _amount_texts(marked)
    if len(texts.value) < 2:
        found = f"{quote(text)} needs both blinds." if text else "The blinds are missing."
        raise UserError(f"{found} {_HOW}")
    read = parse_amounts(texts.value, "blind or ante")
    small, big, *antes = (amount.value for amount in read.value)
    if len(antes) == 1 and antes[0] <= 1 < big:
        # Beside an ante too small to be chips, as in `100/200 ante 0.1 BB`, a spaced BB is the unit too.
        closed = re.sub(rf"(?i)({re.escape(texts.value[2])})\s+(?=bb\b\D*$)", r"\1", text)
        if closed != text:
            return parse_blinds(closed)
    notes = texts.notes + read.notes
    if any(amount.unit == "%" for amount in read.value[:2]):
        raise UserError(f"Blinds cannot be percentages, as in {quote(text)}. {_HOW}")
    if small and (scale := _shared_multiplier(texts.value[:2], small, big)):
        small *= scale
        notes += (f"Read the small blind as {number(small)}.",)
    if not big:
        raise UserError(f"The big blind must be above zero. {_HOW}")
    if small > big:
        raise UserError(f"In {quote(text)} the small blind is bigger than the big blind. {_HOW}")
    antes = [_in_chips(ante, big) for ante in read.value[2:]]
    blinds = _with_antes(Blinds(small, big), antes, marked, text)
    return Understood(blinds.value, notes + blinds.notes)


def _amount_texts(marked: str) -> Understood[list[str]]:
    # `1 000/2 000`: a slash parts the blinds, so a space need not.
    if "/" in marked:
        marked = re.sub(r"(?<![\d.,])(\d{1,3}) (?=\d{3}\s*/)|(?<=\d) (?=0\d\d)", r"\1" + "\u00a0", marked)
        if re.match(r"[^/]*\d\u00a0\d|\D*[5-9]\d\d\s*/", marked):
            marked = re.sub(r"(?<![\d.,])(\d\d?) (?=\d{3}(?!\d))", r"\1" + "\u00a0", marked)
    tokens = scan(re.sub(r"[@^!]", " ", marked)).value
    for token in tokens:
        if token.kind not in ("amount", "gap") or token.times > 1:
            raise UserError(f"{quote(token.text)} is not a blind or an ante. {_HOW}")
    texts = [token.text for token in tokens if token.kind == "amount"]
    if len(texts) > 1 and all(map(is_amount, texts)) and not any(re.match(r"0\d", text) for text in texts):
        return Understood(texts)
    separated = separate(tokens, lambda reading: len(reading) > 1)
    return Understood([token.text for token in separated.value if token.kind == "amount"], separated.notes)


def _shared_multiplier(texts: list[str], small: float, big: float) -> float | None:
    """The k of `10/20k` belongs to both blinds; that of `500/1k` does not."""
    suffix = re.search(rf"{MULTIPLIER}$", texts[1], re.IGNORECASE)
    if suffix is None or not texts[0][-1].isdigit():
        return None
    scale = parse_amounts([f"1{suffix[0]}"]).value[0].value
    return scale if small * scale <= big else None


def _in_chips(ante: Amount, big: float) -> float:
    return ante.value * {"": 1, "bb": big, "%": big / 100}[ante.unit]


def _with_antes(blinds: Blinds, antes: list[float], marked: str, text: str) -> Understood[Blinds]:
    if len(antes) == 2 and re.search(r"@.*\^", marked):
        return Understood(replace(blinds, ante=antes[0], big_blind_ante=antes[1]))
    if len(antes) > 1 or (
        "^" in marked and ("!" in marked or (antes and re.search(r"@\s*\d.*\^\s*\d", marked)))
    ):
        raise UserError(f"{quote(text)} has more than two blinds and one ante. {_HOW}")
    if "^" in marked:
        return Understood(replace(blinds, big_blind_ante=antes[0] if antes else blinds.big))
    if not antes:
        if "@" in marked:
            raise UserError(f"{quote(text)} does not say how big the ante is. {_HOW}")
        return Understood(blinds)
    ante = antes[0]
    each, for_table = (replace(blinds, ante=ante), replace(blinds, big_blind_ante=ante))
    if "!" in marked or 2 * ante < blinds.big:
        return Understood(each)
    say_each = f"`{each.text}`"
    if ante > blinds.big:
        raise UserError(
            f"In {quote(text)} the ante is bigger than the big blind. If every player posts it, "
            f"type {say_each}; if the big blind alone does, `{for_table.text}`."
        )
    if ante == blinds.big:
        note = f"Read the ante as a big-blind ante. If every player posts it, type {say_each}."
        return Understood(for_table, (note,))
    return Understood(
        each, (f"Every player posts that ante. For a big-blind ante, type `{for_table.text}`.",)
    )
