"""One logged bet: its label, and the evidence that the label rests on."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from core.errors import UserError
from core.parsing.cards import parse_cards
from core.poker.cards import card_names
from core.text import one_line, quote

MAX_ID = 64
MAX_NOTE = 200
_MOST_CARDS = 7


class Label(StrEnum):
    BLUFF = "bluff"
    VALUE = "value"
    UNKNOWN = "unknown"


class Why(StrEnum):
    """Why a bet is unknown."""

    UNSEEN = "cards never seen"
    INCOMPLETE = "history incomplete"
    AMBIGUOUS = "seen but ambiguous"
    UNLABELLED = "not labelled yet"


class Seen(StrEnum):
    """How the bettor's cards were seen."""

    CALLED = "called"
    SHOWN = "shown"
    MUCKED = "mucked but in the history"


class Finding(NamedTuple):
    """A label with its evidence, which a member picks in one step."""

    label: Label
    basis: Why | Seen

    @property
    def text(self) -> str:
        return f"{self.label.capitalize()}: {self.basis}"

    @property
    def key(self) -> str:
        """Part of button ids, such as `bluff-called`."""
        return f"{self.label}-{self.basis.name.lower()}"


FINDINGS = {
    finding.key: finding
    for finding in (
        *(Finding(label, seen) for label in (Label.BLUFF, Label.VALUE) for seen in Seen),
        *(Finding(Label.UNKNOWN, why) for why in (Why.UNSEEN, Why.INCOMPLETE, Why.AMBIGUOUS)),
    )
}


def findings_for(label: Label) -> list[Finding]:
    return [finding for finding in FINDINGS.values() if finding.label is label]


def finding_named(key: str) -> Finding:
    if key not in FINDINGS:
        raise UserError("Pick the label from the list, such as `Bluff: called`.")
    return FINDINGS[key]


@dataclass(frozen=True)
class Bet:
    id: str
    label: Label
    why: Why | None = None
    seen: Seen | None = None
    cards: str = ""
    """Such as `Ah Kd`."""
    note: str = ""

    def __post_init__(self) -> None:
        if self.label is Label.UNKNOWN and self.why is None:
            raise UserError(f"An unknown bet says why: {_listed(Why)}.")
        if self.label is not Label.UNKNOWN and self.seen is None:
            raise UserError(f"A {self.label} bet says how its cards were seen: {_listed(Seen)}.")
        if self.label is not Label.UNKNOWN and self.why:
            raise UserError(f"A {self.label} bet cannot also be `{self.why}`. Clear that, or the label.")
        if self.why is Why.UNSEEN and (self.cards or self.seen):
            raise UserError(
                "That bet's cards are recorded as seen, so it cannot be `cards never seen`. "
                "Use `seen but ambiguous`, or clear the cards."
            )

    @property
    def finding(self) -> Finding:
        basis = self.why or self.seen
        assert basis
        return Finding(self.label, basis)

    @classmethod
    def of(cls, typed_id: str, finding: Finding, cards: str = "", note: str = "") -> Self:
        why, seen = _evidence(finding, None)
        return cls(bet_id(typed_id), finding.label, why, seen, card_text(cards), note_text(note))

    def relabelled(self, finding: Finding, cards: str | None = None, note: str | None = None) -> Self:
        """The cards and the note stay unless they are given."""
        why, seen = _evidence(finding, self.seen)
        return replace(
            self,
            label=finding.label,
            why=why,
            seen=seen,
            cards=self.cards if cards is None else card_text(cards),
            note=self.note if note is None else note_text(note),
        )


def _evidence(finding: Finding, seen_before: Seen | None) -> tuple[Why | None, Seen | None]:
    if isinstance(finding.basis, Seen):
        return None, finding.basis
    return finding.basis, None if finding.basis is Why.UNSEEN else seen_before


def _listed(choices: type[StrEnum]) -> str:
    *first, last = (f"`{choice}`" for choice in choices)
    return f"{', '.join(first)} or {last}"


def limited(text: str, limit: int, what: str) -> str:
    """The text on one line. If it is too long, it is refused and never cut."""
    flat = " ".join(one_line(text, len(text) + 1).split())
    if len(flat) > limit:
        raise UserError(f"The {what} has {len(flat):,} characters, and the limit is {limit}. Shorten it.")
    return flat


def bet_id(typed: str) -> str:
    """A bet's id as typed, without the `#` that is written before it."""
    if found := limited(limited(typed, 1000, "id").lstrip("# "), MAX_ID, "id"):
        return found
    raise UserError("Each bet needs an id of its own, such as its hand number: `#251234567890`.")


def note_text(typed: str) -> str:
    """The note to store. A lone dash clears it, because a command's option cannot be empty."""
    return "" if typed.strip() == "-" else limited(typed, MAX_NOTE, "note")


def card_text(typed: str) -> str:
    cards = parse_cards(typed)
    if len(cards) > _MOST_CARDS:
        raise UserError(f"{quote(typed)} is more than a hand. Give the bettor's cards alone, like `As Kd`.")
    return " ".join(card_names(cards))
