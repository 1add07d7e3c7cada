"""The spots that ship with Railbird. `scripts/build_preflop_spots.py` makes the file: a line of JSON each."""

import lzma
from functools import cache
from importlib.resources import files

from core.drills.preflop.spot import SolvedSpot

SPOTS_FILE = files(__package__) / "spots.jsonl.xz"


@cache
def shipped_spots() -> tuple[SolvedSpot, ...]:
    with SPOTS_FILE.open("rb") as stream, lzma.open(stream) as lines:
        return tuple(map(SolvedSpot.model_validate_json, lines))
