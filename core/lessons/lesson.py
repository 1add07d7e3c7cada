"""A topic's lesson, read from `topics/NAME.toml` and validated."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self

from pydantic import Field, model_validator

from core.figures import Figure, Frozen
from core.lessons.examples import Example
from core.lessons.examples.preflop import Opens, Preflop
from core.lessons.examples.tournaments import AllIn
from core.lessons.placeholders import fill, quoted

_TYPED_PERCENTAGE = re.compile(r"\d%")


class Page(Frozen):
    """One page, shown in the order of these fields. For the marks in its texts, see `placeholders`."""

    title: str = Field(min_length=1, max_length=60)
    text: str = Field(min_length=1)
    table: str = ""
    """A line for the header and for each row, with `|` between cells."""
    heading: str = ""
    more: str = ""
    """Text under `heading`."""
    picture: str = ""
    """The example to draw."""
    guideline: bool = False
    """Common advice that we cannot compute. Only such a page may hold a literal percentage."""
    charts: bool = False
    """Whether to offer the push/fold charts."""

    @property
    def words(self) -> str:
        return "\n".join((self.title, self.text, self.table, self.heading, self.more))

    @model_validator(mode="after")
    def _is_well_formed(self) -> Self:
        if bool(self.heading) != bool(self.more):
            raise ValueError("`heading` and `more` go together")
        if len({row.count("|") for row in self.table.splitlines()}) > 1:
            raise ValueError("the table's rows differ in length")
        if not self.guideline and _TYPED_PERCENTAGE.search(self.words):
            raise ValueError("a typed percentage: quote an example, or mark the page as a guideline")
        return self


class Lesson(Frozen):
    summary: str = Field(min_length=1, max_length=60)
    examples: dict[str, Example] = Field(default_factory=dict)
    pages: tuple[Page, ...] = Field(min_length=1, max_length=25)

    @model_validator(mode="after")
    def _quotes_only_what_exists(self) -> Self:
        for page in self.pages:
            for name, attribute in self.quoted_on(page):
                kind = type(self.examples.get(name))
                if not hasattr(kind, attribute) and attribute not in getattr(kind, "model_fields", ()):
                    raise ValueError(f"page '{page.title}' quotes {name}.{attribute}, which does not exist")
        used = {name for page in self.pages for name, _ in self.quoted_on(page)}
        if unused := self.examples.keys() - used:
            raise ValueError(f"no page uses {', '.join(sorted(unused))}")
        return self

    @staticmethod
    def quoted_on(page: Page) -> list[tuple[str, str]]:
        return [*quoted(page.words), *([(page.picture, "figure")] if page.picture else [])]

    def needs_solver(self, page: Page) -> bool:
        return any(
            isinstance(self.examples[name], AllIn | Preflop | Opens) for name, _ in self.quoted_on(page)
        )


@dataclass(frozen=True)
class WorkedPage:
    """A page with its numbers computed."""

    text: str
    table: tuple[tuple[str, ...], ...]
    more: str
    figure: Figure | None


@cache
def load_lesson(topic: str) -> Lesson:
    text = files(__package__).joinpath("topics", f"{topic}.toml").read_text(encoding="utf-8")
    return Lesson.model_validate(tomllib.loads(text))


def work_page(topic: str, index: int) -> WorkedPage:
    lesson = load_lesson(topic)
    page = lesson.pages[index]
    text, table, more = (fill(part, lesson.examples).strip() for part in (page.text, page.table, page.more))
    rows = tuple(tuple(cell.strip() for cell in row.split("|")) for row in table.splitlines())
    return WorkedPage(text, rows, more, getattr(lesson.examples.get(page.picture), "figure", None))
