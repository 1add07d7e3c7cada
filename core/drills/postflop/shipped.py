"""The solved spots that come with Railbird. scripts/build_postflop_spots.py makes them."""

from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from core.drills.postflop.solved_spot import SolvedSpot
from core.drills.supply import Format, Supply

STOCK_FILE = files(__package__) / "spots.zip"


def shipped_format(seed: int) -> Format:
    """The formats take turns, so that dailies and drills both have each."""
    return Format.CASH if seed % 2 else Format.TOURNAMENT


@cache
def shipped_spots() -> tuple[SolvedSpot, ...]:
    with STOCK_FILE.open("rb") as file, ZipFile(file) as archive:
        return tuple(SolvedSpot.from_bytes(archive.read(name)) for name in archive.namelist())


def shipped_for(supply: Supply) -> list[SolvedSpot]:
    return [spot for spot in shipped_spots() if supply.allows_flop(spot.seed, spot.format)]
