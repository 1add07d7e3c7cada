"""Poker's jargon, read from `glossary.toml` and validated."""

import re
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from pydantic import Field, TypeAdapter

from core.drills.syllabus import TOPICS
from core.errors import UserError
from core.figures import Frozen
from core.lessons.lesson import load_lesson
from core.text import bare, quote


class _Entry(Frozen):
    means: str = Field(min_length=1, max_length=400)
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    aliases: tuple[str, ...]
    topic: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def page(self) -> int:
        """The lesson page that has this term in bold, or else the first page that uses it."""
        names = "|".join(map(re.escape, self.names))
        pages = load_lesson(self.topic).pages
        for pattern in (rf"\*\*(?:{names})s?[:.]?\*\*", rf"\b(?:{names})s?\b"):
            for index, page in enumerate(pages):
                if re.search(pattern, page.words, re.IGNORECASE):
                    return index
        return 0


def read_glossary(text: str) -> dict[str, Term]:
    """The terms, by the key of each name and alias."""
    terms: dict[str, Term] = {}
    for topic, entries in (
        TypeAdapter(dict[str, dict[str, _Entry]]).validate_python(tomllib.loads(text)).items()
    ):
        if topic not in TOPICS:
            raise ValueError(f"the glossary names an unknown topic, {topic}")
        for name, entry in entries.items():
            term = Term(name, entry.means, entry.also, topic)
            for each in term.names:
                if terms.setdefault(bare(each), term) is not term:
                    raise ValueError(f"the glossary defines '{each}' twice")
    return terms


@cache
def load_glossary() -> dict[str, Term]:
    return read_glossary(files(__package__).joinpath("glossary.toml").read_text(encoding="utf-8"))


def search_terms(typed: str) -> list[tuple[str, Term]]:
    """Each matching term once, with the name that matched: whole names, beginnings, parts, then typos."""
    glossary, key = load_glossary(), bare(typed)
    terms = dict.fromkeys(glossary.values())
    if not key:
        return sorted(((term.name, term) for term in terms), key=lambda pair: bare(pair[0]))
    names = {bare(name): name for term in terms for name in term.names}
    holding = sorted((each for each in names if key in each), key=lambda each: (each.find(key), len(each)))
    found: dict[Term, str] = {}
    for each in holding or get_close_matches(key, names):
        found.setdefault(glossary[each], names[each])
    return [(name, term) for term, name in found.items()]


def find_term(typed: str) -> Term:
    glossary, key = load_glossary(), bare(typed)
    for form in (key, key.removesuffix("s"), key.removesuffix("es"), key + "s"):
        if key and form in glossary:
            return glossary[form]
    near = ", ".join(f"`{name}`" for name, _ in search_terms(typed)[:3]) if key else ""
    advice = f"Did you mean {near}?" if near else "Start typing and pick one, like `/learn term:kicker`."
    raise UserError(f"{quote(typed)} is not in the glossary. {advice}")
