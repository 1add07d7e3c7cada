"""Stacks, with or without names: a typed list, a pasted lobby, or the seats of a hand history."""

import math
import re
from dataclasses import replace
from itertools import groupby, pairwise

from core.errors import UserError
from core.parsing.amounts import BIG_BLINDS, CURRENCY, THIN_SPACES, Understood, is_amount, tidy
from core.parsing.lists import Token, scan, separate, values_of
from core.parsing.names import mentions_apart
from core.parsing.spreadsheet import split_rows
from core.parsing.stack_list import HERO_WORDS, HOW, Entry, StackList, stack_list
from core.parsing.stack_table import is_heading, is_summary_label, stacks_from_rows
from core.text import quote

# `1.`, `2)`, `#3`, `4th` and `Seat 5:` number a list; they are not part of a name.
_NUMBERING = re.compile(
    r"(?<![^\s,;|])(?<!\(\d,)(?:#(\d{1,4})\b:?|(\d{1,4})(?:(?:st|nd|rd|th)\b:?|\)|\.(?=[ \t]+\S|[^\W\d]))"
    r"|seat ?(\d\d?):?(?= +[^\W\d]))",
    re.IGNORECASE,
)
# Out of order, or alone, a rank is known by the name that follows it.
_RANK_OF_NAME = re.compile(r"(?:^|(?<=[,;] ))\d{1,4}[.)] ?(?=<@|[^\W\d]{2}[^\n,;]{0,60}\d)", re.MULTILINE)
_NUMBERED_NAMES = frozenset(("player", "seat", "villain", "opponent", "opp", "p", "v", "bot"))
_SEAT_NAME = re.compile(
    rf"{HERO_WORDS}|villain|utg\+?\d?|ep\d?|mp\+?\d?|lj|hj|co|btn|bu|button|cutoff|sb|bb", re.IGNORECASE
)
_ONE_GROUPED_NUMBER = re.compile(rf"\d\d?(?:[,{THIN_SPACES}]\d{{3}})+")
_MISTYPED_NUMBER = re.compile(r"[-$€£]?\d[\doOlI.,]{2,}[^\W\d]?\d*|-?(?:nan|NaN|[iI]nf(?:inity)?)|∞")

_SEAT_LINE = re.compile(
    r"seat\s*#?(?P<number>\d{1,4})\s*:\s*(?P<name>[^\n:]{1,60}?)"
    rf"\s*\(\s*(?P<stack>{CURRENCY}?\d[^()\n]{{0,24}}?)"
    r"(?:\s+in\s+chips)?(?:,\s[^()\n]{1,24}bounty)?\s*\)"
    r"(?:\s+(?:is sitting out|out of hand(?: \([^()\n]*\))?))?",
    re.IGNORECASE,
)
_HAND_HISTORY = re.compile(r"(?:hand|game) #|is the button|posts (?:the )?(?:small|big|ante)", re.IGNORECASE)
_BIG_BLIND = re.compile(r":? posts (?:the )?big blind", re.IGNORECASE)
_BUTTON = re.compile(r"seat #?(\d{1,4}) is the button", re.IGNORECASE)


def parse_stacks(text: str, fewest: int = 2) -> StackList:
    """At least `fewest` stacks, in the order given."""
    text = mentions_apart(tidy(text))
    if seated := _from_seat_lines(text, fewest):
        return seated
    if _is_table(text):
        return stacks_from_rows(split_rows(text), fewest)
    scanned = scan(_without_numbering(text))
    tokens, notes = _without_headings(scanned.value)
    tokens = _without_ranks(_numbers_in_names(_big_blind_as_a_seat(tokens)))
    # Where one stack is enough, `1,500` is far likelier to be that than a 1 and a 500.
    lone = fewest <= 1 and _ONE_GROUPED_NUMBER.fullmatch(text)
    separated = separate(tokens, lambda reading: len(reading) == 1 if lone else len(reading) >= fewest)
    columns = _without_other_columns(separated.value)
    entries, entry_notes = _entries(columns.value)
    players = _without_total(entries)
    notes += (*scanned.notes, *separated.notes, *columns.notes, *entry_notes, *players.notes)
    return stack_list(players.value, fewest, notes)


def _is_table(text: str) -> bool:
    """Rows copied from a spreadsheet or a lobby: tabs with names, or cells under a row of headings."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) < 2:
        return False
    cells = [cell.strip() for cell in re.split(r"[\t,;|]", lines[0])]
    if len(cells) > 1 and any(map(is_heading, cells)) and not any(map(is_amount, cells)):
        return not re.search(r"\d", lines[0])
    widths = {line.strip().count("\t") for line in lines}
    names = [
        cell for cell in lines[-1].split("\t") if re.search(r"[^\W\d]", cell) and not is_amount(cell.strip())
    ]
    return 0 not in widths and len(names) == 1


def _without_numbering(text: str) -> str:
    places = [int("".join(groups)) for groups in _NUMBERING.findall(text)]
    counts_up = len(places) > 1 and places == sorted(places) and _NUMBERING.search(text[:80])
    return _NUMBERING.sub(";", text) if counts_up else _RANK_OF_NAME.sub("", text)


def _without_headings(tokens: list[Token]) -> tuple[list[Token], tuple[str, ...]]:
    """Drops `Rank Player Chips` above a lobby, or `Stacks:` before a list, and returns a note of it."""
    length = next(
        (i for i, token in enumerate(tokens) if token.kind != "gap" and not is_heading(token.text)), 0
    )
    headings = [token.text for token in tokens[:length] if token.kind != "gap"]
    if not headings or not re.search("chip|stack", " ".join(headings), re.IGNORECASE):
        return tokens, ()
    # A player may be called Chips.
    if len(headings) == 1 and tokens[1].kind == "amount" and any(t.kind == "word" for t in tokens[1:]):
        return tokens, ()
    start = length + (tokens[length].kind == "colon")
    return tokens[start:], (f"Took {quote(' '.join(headings))} as a heading.",)


def _big_blind_as_a_seat(tokens: list[Token]) -> list[Token]:
    """In `sb 3000 bb 2000`, the bb is a player and not the unit of the 3000."""
    spaced = re.compile(r"(.*\S)\s(bb|big blind)", re.IGNORECASE)
    found = [(i, m) for i, t in enumerate(tokens) if t.kind == "amount" and (m := spaced.fullmatch(t.text))]
    if len(found) != 1:
        return tokens
    index, match = found[0]
    named = index > 0 and tokens[index - 1].kind in ("word", "colon", "aside")
    following = [token.kind for token in tokens[index + 1 : index + 3]]
    if not named or not (following[:1] == ["amount"] or following == ["aside", "amount"]):
        return tokens
    return [*tokens[:index], Token("amount", match[1]), Token("word", match[2]), *tokens[index + 1 :]]


def _numbers_in_names(tokens: list[Token]) -> list[Token]:
    """Treats the 1 of `player 1 1500` as part of the name."""
    tokens = list(tokens)
    for i in range(1, len(tokens) - 1):
        numbered = tokens[i - 1].text.lower() in _NUMBERED_NAMES and re.fullmatch(r"\d{1,4}", tokens[i].text)
        if numbered and tokens[i + 1].kind == "amount" and not re.match(r"0\d", tokens[i + 1].text):
            tokens[i] = Token("word", tokens[i].text)
    return tokens


def _without_ranks(tokens: list[Token]) -> list[Token]:
    """Drops the 1 and 2 of `1 ann 9,000 2 bob 4,500`, or of `1 9000` and `2 4500` on their own lines."""
    solid = [(i, token) for i, token in enumerate(tokens) if token.kind != "gap"]
    if len(solid) < 4 or solid[0][1].kind != "amount" or solid[-1][1].kind == "word":
        return tokens
    ranks = [
        i for (i, one), (_, following) in pairwise(solid) if (one.kind, following.kind) == ("amount", "word")
    ]
    named = bool(ranks)
    if not named:
        starts = [0, *(i + 1 for i, token in enumerate(tokens[:-1]) if token.text == "\n")]
        ranks = [i for i in starts if tokens[i].kind == "amount"]
    if (
        len(ranks) < 2
        or ranks[0] != solid[0][0]
        or not all(re.fullmatch(r"\d{1,4}", tokens[i].text) for i in ranks)
    ):
        return tokens
    places = [int(tokens[i].text) for i in ranks]
    rest = list(tokens)
    for i in ranks:
        rest[i] = Token("gap", ";")
    stacks = [token.text for token in rest if token.kind == "amount"]
    if named:
        return rest if places == sorted(places) and len(stacks) >= len(ranks) else tokens
    if places != list(range(1, len(places) + 1)) or len(stacks) != len(ranks):
        return tokens
    if all(re.fullmatch(r"\d{3}", stack) for stack in stacks) and not any(t.text == "\t" for t in tokens):
        if any(stack.startswith("0") for stack in stacks):
            return tokens
        raise UserError(
            f"Is `1 {stacks[0]}` one stack, or a place and a stack? Type `1{stacks[0]}` or `1. {stacks[0]}`."
        )
    return rest


def _without_other_columns(tokens: list[Token]) -> Understood[list[Token]]:
    """Keeps each player's biggest figure: a lobby lists big blinds, bounties or tables beside the chips."""
    runs = [
        list(run) for kind, run in groupby(range(len(tokens)), lambda i: tokens[i].kind) if kind == "amount"
    ]
    named = [run for run in runs if run[0] and tokens[run[0] - 1].kind != "gap"]
    wide = [run for run in named if len(run) > 1]
    if len(wide) < 2 or all(
        len(run) == 2 and _chips_beside_big_blinds([tokens[i] for i in run]) for run in wide
    ):
        return Understood(tokens)
    rows = [values_of([tokens[i].text for i in run]) for run in runs]
    biggest = {row.index(max(row)) if row else None for row in rows}
    first = quote(" ".join(token.text for token in tokens[max(0, wide[0][0] - 1) : wide[0][-1] + 1]))
    column = biggest.pop()
    if column is None or biggest or wide != runs or len(set(map(len, runs))) > 1:
        raise UserError(
            f"Which figure in {first} is the stack? Give one for each name: `ann 5000, bob 3000`."
        )
    others = {i for run in runs for i in run if i != run[column]}
    note = f"Each name has several figures, as in {first}. Took the biggest as the stack."
    return Understood([token for i, token in enumerate(tokens) if i not in others], (note,))


def _entries(tokens: list[Token]) -> tuple[list[Entry], tuple[str, ...]]:
    solid = [token for token in tokens if token.kind != "gap"]
    kinds = [kind for kind, _ in groupby(token.kind == "amount" for token in solid)]
    if len(kinds) == len([token for token in solid if token.kind == "amount"]) * 2 > 2:
        # Names and amounts take turns, so separators add nothing: `ann,5000,bob,3000`.
        segments = [solid] if _names_and_amounts_alternate(tokens) else _segments(tokens)
    else:
        segments = _segments(tokens)
    entries: list[Entry] = []
    notes: list[str] = []
    for segment in segments:
        entries += _segment_entries(segment, notes)
    return entries, tuple(notes[:1])


def _without_total(entries: list[Entry]) -> Understood[list[Entry]]:
    """Drops a last entry such as `Total 8000`, if it is the sum of the others."""
    if len(entries) > 2 and is_summary_label(entries[-1].name):
        values = values_of([entry.amount for entry in entries for _ in range(entry.times)])
        if values and math.isclose(values[-1], sum(values[:-1])):
            total = quote(f"{entries[-1].name} {entries[-1].amount}")
            return Understood(entries[:-1], (f"Left out {total}, which is the sum of the stacks.",))
    return Understood(entries)


def _segments(tokens: list[Token]) -> list[list[Token]]:
    return [list(group) for is_gap, group in groupby(tokens, lambda token: token.kind == "gap") if not is_gap]


def _names_and_amounts_alternate(tokens: list[Token]) -> bool:
    """Whether names and amounts alternate, with a separator between each, as in `ann,5000,bob,3000`."""
    shapes = [{token.kind == "amount" for token in segment} for segment in _segments(tokens)]
    return all(len(shape) == 1 for shape in shapes) and all(one != other for one, other in pairwise(shapes))


def _segment_entries(segment: list[Token], notes: list[str]) -> list[Entry]:
    groups = [list(group) for _, group in groupby(segment, lambda token: token.kind == "amount")]
    takes_turns = all(len(group) == 1 for group in groups if group[0].kind == "amount")
    if segment[0].kind == "amount" and segment[-1].kind == "word" and takes_turns:
        # `5000 ann 3000 bob`
        pairs = zip(groups[::2], groups[1::2], strict=True)
        return [
            Entry(_name(words, doubtful=True), each.text, each.times, trailing=True)
            for (each,), words in pairs
        ]
    entries: list[Entry] = []
    words: list[Token] = []
    for group in groups:
        if group[0].kind != "amount":
            words = group
            if entries and words[0].kind == "aside":
                entries[-1] = replace(entries[-1], name=f"{entries[-1].name} {words[0].text}".strip())
                words = words[1:]
            continue
        name = _name(words)
        if name and len(group) == 2 and (chips := _chips_beside_big_blinds(group)):
            notes.append("Where a stack is given in both chips and big blinds, the chips are used.")
            group = [chips]
        clearly_a_name = _SEAT_NAME.fullmatch(name) or any(word.kind != "word" for word in words)
        if name and not clearly_a_name and (len(group) > 1 or (entries and not entries[-1].name)):
            raise UserError(
                f"Is {quote(_name(words, doubtful=True))} a player's name? If so, put a colon after it "
                "and a comma after the stack, like `ann: 5000, 3000`. If not, correct it or take it out."
            )
        entries += [Entry("" if i else name, amount.text, amount.times) for i, amount in enumerate(group)]
        words = []
    if words:
        stray = " ".join(word.text for word in words)
        raise UserError(f"{quote(stray)} is neither a finite number nor a name with a stack after it. {HOW}")
    return entries


def _chips_beside_big_blinds(pair: list[Token]) -> Token | None:
    """The chips from `12,500 (31 BB)`."""
    chips = [token for token in pair if not re.search(f"{BIG_BLINDS}$", token.text, re.IGNORECASE)]
    return chips[0] if len(chips) == 1 else None


def _name(tokens: list[Token], doubtful: bool = False) -> str:
    """Joins words into a name. A typo like `3o00` is refused if it starts several words, or if `doubtful`."""
    words = [token.text for token in tokens if token.kind != "colon"]
    if words and (doubtful or len(words) > 1) and _MISTYPED_NUMBER.fullmatch(words[0]):
        raise UserError(f"{quote(words[0])} is not a finite number. {HOW}")
    return " ".join(words)


def _from_seat_lines(text: str, fewest: int) -> StackList | None:
    """None if the text has no such line."""
    seats = list(_SEAT_LINE.finditer(text))
    if not seats:
        return None
    rest = _SEAT_LINE.sub("", text).strip(" \n\t,;|/")
    notes: tuple[str, ...] = ()
    if rest and _HAND_HISTORY.search(rest):
        if len(re.findall(r"(?:hand|game) #", rest, re.IGNORECASE)) > 1:
            raise UserError("That is more than one hand. Paste the `Seat` lines of one.")
        seats = [seat for seat in seats if not re.search(r"\b(?:collected|won)$", seat["name"])]
        notes = ("Read the stacks from the hand's `Seat` lines, and none of its blinds or bets.",)
    elif rest:
        raise UserError(f"{quote(rest)} is not like the other seats. Write each as `Seat 3: ann (1,500)`.")
    players = stack_list([Entry(seat["name"], seat["stack"]) for seat in seats], fewest, notes)
    return replace(players, big_blind=_big_blind(seats, rest))


def _big_blind(seats: list[re.Match[str]], rest: str) -> int | None:
    """The index of the player who posts the big blind, or else of the seat that the button implies."""
    posted = _BIG_BLIND.search(rest)
    before = " " + " ".join(rest[: posted.start()].split()) if posted else ""
    posters = [index for index, seat in enumerate(seats) if before.endswith(" " + seat["name"])]
    if len(posters) == 1:
        return posters[0]
    if button := _BUTTON.search(rest):
        small = sum(int(seat["number"]) <= int(button[1]) for seat in seats)
        return (small + (len(seats) > 2)) % len(seats)
    return None
