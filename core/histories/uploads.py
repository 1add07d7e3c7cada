"""What a member sends: a file, a zip or a pasted hand, within the limits."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from core.errors import UserError
from core.histories.hand import Hand, Skipped
from core.histories.reading import DAMAGED_ZIP, FORMATS, ZIP_ERRORS, is_zip, read_file
from core.histories.survey import survey_hands
from core.parsing.decoding import MOST_BYTES
from core.text import count, escape

MOST_UNPACKED_BYTES = 50 * 1024 * 1024
MOST_HANDS = 100_000
_ELSEWHERE = "Send part of it, or run `railbird review` on your own computer, which has no limit."


@dataclass(frozen=True)
class History:
    hands: tuple[Hand, ...]
    """At least one."""
    skipped: tuple[Skipped, ...]


def check_upload_size(size: int) -> None:
    """An attachment states its size, so it can be refused before it is downloaded."""
    if size > MOST_BYTES:
        raise UserError(f"That file is over the limit of 10 MiB. {_ELSEWHERE}")


def read_upload(content: bytes, name: str, hero: str | None = None) -> History:
    check_upload_size(len(content))
    stream = io.BytesIO(content)
    if is_zip(stream) and _unpacked_size(stream) > MOST_UNPACKED_BYTES:
        raise UserError(f"That zip unpacks to more than the limit of 50 MiB. {_ELSEWHERE}")
    items = list(islice(read_file(stream, name, hero), MOST_HANDS + 1))
    if len(items) > MOST_HANDS:
        raise UserError(f"That file holds more than the limit of {MOST_HANDS:,} hands. {_ELSEWHERE}")
    hands = tuple(item for item in items if isinstance(item, Hand))
    skipped = tuple(item for item in items if isinstance(item, Skipped))
    if not hands:
        raise nothing_read(skipped)
    survey_hands(hands, hero)
    return History(hands, skipped)


def read_paste(text: str, hero: str | None = None) -> History:
    """A message may hold the hand in a code block, a quotation or a spoiler."""
    bare = re.sub(r"```(?:[a-z]*$)?|^>(?:>>)? |\|\|", "", text, flags=re.MULTILINE)
    return read_upload(bare.encode(errors="replace"), "", hero)


def nothing_read(skipped: Sequence[Skipped]) -> UserError:
    if not skipped:
        return UserError(f"No hand was found. Send {FORMATS}.")
    first = skipped[0]
    if len(skipped) == 1:
        return UserError(f"That hand cannot be reviewed. {first.reason}" if first.line else first.reason)
    return UserError(
        f"No hand could be read, and {count(len(skipped), 'was', 'were')} skipped. "
        f"The first is {escape(first.place)}: {first.reason}"
    )


def _unpacked_size(stream: io.BytesIO) -> int:
    """As declared: `zipfile` never hands over more than that."""
    try:
        return sum(info.file_size for info in zipfile.ZipFile(stream).infolist())
    except (*ZIP_ERRORS, ValueError):
        raise UserError(DAMAGED_ZIP) from None
