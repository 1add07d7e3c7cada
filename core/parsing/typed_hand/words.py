"""A typed hand as tokens. A word that cannot be read is refused, or named in a note."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.errors import UserError
from core.parsing.amounts import THIN_SPACES, Understood, tidy
from core.parsing.cards import normalise_card_text
from core.parsing.typed_hand.vocabulary import OFTEN_MISTYPED, TOKENS, with_cards_as_letters
from core.text import listed, quote

LONGEST = 2000
EXAMPLE = "`BTN 20bb AQo, CO opens 2.2`"

# Spaces, brackets, Markdown and emoji. A minus sign before a number is left, to be refused.
_GAP = re.compile(r"(?:[^\w\n,;!|.?$€£%&>→+-]|_|-(?![\d>-]| )|(?<! )-(?= )|(?<=[a-z])-(?=\d))*")
_WORD = re.compile(r"[^\s,;!|?()\[\]]+?(?=[\s,;!|?()\[\]]|[.:*]+(?:\s|$)|$)")
_STREET_LETTER = re.compile(r"(?m)(?:^|(?<=[.,;|] ))([ftr]):")
_STREETS = {"f": "flop", "t": "turn", "r": "river"}
_SLASHED_CHOICE = re.compile(r"\b(call|flat|fold|jam|shove|push|raise|3bet)/(?=[a-z3/]{4,20}\??$)")
_BARE_PAIR = r"(?<![\w.$€£/])(?<!\d,)(?<!to )(?<!for )([2-9])\1(?![\w%/]|[.,]\d| (?:left|paid|eff|bigs?)\b)"
_PAIR_READINGS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?:have|has|with|w/?|hold|holding|pocket|got) {_BARE_PAIR}(?! bb\b)",
        rf"{_BARE_PAIR}(?! bb\b)",
        _BARE_PAIR,
    )
)
_CHAT = {"unknown", "filler", "hero", "ask", "and", "or", "place", "prompt", "trait"}
_FEWEST_CHAT_WORDS = 3


class Token(NamedTuple):
    kind: str
    detail: str
    """Which seat, move or game."""
    match: re.Match[str]

    @property
    def text(self) -> str:
        return self.match[0]

    def part(self, name: str) -> str:
        return self.match.groupdict().get(name) or ""


def read_clauses(typed: str) -> Understood[list[list[Token]]]:
    """Each clause ends with its punctuation, if it has any."""
    if len(typed) > LONGEST:
        raise UserError(
            f"That is over the limit of {LONGEST:,} characters. For a hand history, use `/review`."
        )
    text = _plain(typed)
    typos = {
        each.text: word for each in _scan(text) if each.kind == "unknown" and (word := _meant(each.text))
    }
    notes = [f"Read {quote(typo)} as {word}." for typo, word in typos.items()]
    text = re.sub(r"[a-z]+", lambda word: typos.get(word[0], word[0]), text)
    if not any(token.kind == "hand" for token in _scan(text)):
        text = _with_pair_marked(text)
    clauses, chat = [], []
    for clause in _clauses(text):
        words = [token for token in clause if token.kind not in ("stop", "question_mark")]
        unknown = [token.text for token in words if token.kind == "unknown"]
        if unknown and len(words) >= _FEWEST_CHAT_WORDS and {token.kind for token in words} <= _CHAT:
            chat.append(quote(text[words[0].match.start() : words[-1].match.end()]))
            clause = clause[len(words) :]
        elif unknown and not any(token.kind in ("other_game", "straddle") for token in _scan(text)):
            raise _unreadable(unknown)
        clauses.append(clause)
    if chat:
        notes.append(f"Not used, as it names no seat, card or amount: {listed(chat)}.")
    return Understood(clauses, tuple(notes))


def _unreadable(words: list[str]) -> UserError:
    if streets := [word for word in words if word in (*_STREETS.values(), "board")]:
        return UserError(
            f"I can't read the cards after {quote(streets[0])}. A flop has three, and a turn or a river one. "
            "Give each street and its betting, like `Flop K72r x/x, turn Qd`."
        )
    return UserError(
        f"I can't read {listed([quote(word) for word in words[:4]])}. Reword that or leave it out. "
        f"A hand looks like {EXAMPLE}."
    )


def _plain(typed: str) -> str:
    # A plain space may part two numbers, as in `2/5 500 effective`, unless a zero follows it.
    typed = re.sub(rf"(?<=\d)(?:[{THIN_SPACES}](?=\d{{3}}\b)| (?=0\d\d\b))", "", typed)
    # Only its capitals tell ace-ten from the word.
    text = normalise_card_text(re.sub(r"\bAT\b", "A10", tidy(typed)))
    lines = (" ".join(line.replace("*", "").split()) for line in text.splitlines())
    text = _STREET_LETTER.sub(lambda letter: _STREETS[letter[1]], "\n".join(lines))
    text = _SLASHED_CHOICE.sub(r"\1 or ", text)
    # `Hero (BB, 22bb) calls` is one clause, and `:As::5s:` is one hand.
    text = re.sub(r"\([^()]*\)", lambda aside: aside[0].replace(", ", " "), text)
    return with_cards_as_letters(re.sub(r"(?<=[cdhs]): ?:(?=\w)", "", text))


def _scan(text: str) -> Iterator[Token]:
    position = 0
    while (gap := _GAP.match(text, position)) and (position := gap.end()) < len(text):
        for name, pattern in (*TOKENS, ("unknown", _WORD)):
            if match := pattern.match(text, position):
                kind, _, detail = name.partition(" ")
                yield Token(kind, detail, match)
                position = match.end()
                break


def _clauses(text: str) -> Iterator[list[Token]]:
    clause = []
    for token in _scan(text):
        clause.append(token)
        if token.kind in ("stop", "question_mark"):
            yield clause
            clause = []
    yield clause


def _meant(typo: str) -> str | None:
    """The poker word that lost a letter, had one doubled or had two swapped."""
    for word in OFTEN_MISTYPED:
        for place in range(1, len(word)):
            before, letter, after = word[:place], word[place], word[place + 1 :]
            if typo in (before + after, before + 2 * letter + after, before + after[:1] + letter + after[1:]):
                return word
    return None


def _with_pair_marked(text: str) -> str:
    """`33` is an amount, unless the hand has no other cards."""
    for reading in _PAIR_READINGS:
        pairs = list(reading.finditer(text))
        if len(pairs) > 1:
            first, second = (2 * pair[1] for pair in pairs[:2])
            raise UserError(
                f"Are your cards `{first}` or `{second}`? Put `I have` before them, and `bb` after an amount."
            )
        if pairs:
            return f"{text[: pairs[0].end()]}o{text[pairs[0].end() :]}"
    return text
