"""Rebuild core/drills/postflop/spots.zip: `python -m scripts.build_postflop_spots`.

Each flop's spots are saved in the work folder as they are solved, so a run that is stopped can be resumed.
Empty that folder after changing a solver or a topic's rules.
"""

import argparse
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
from core.drills.postflop.making import make_spots
from core.drills.postflop.shipped import STOCK_FILE, shipped_format

FLOPS = 38


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flops", type=int, default=FLOPS)
    parser.add_argument("--work", type=Path, default=Path("dist/postflop-spots"))
    options = parser.parse_args()
    folders = [options.work / str(seed) for seed in range(options.flops)]
    for seed, folder in enumerate(folders):
        if not folder.exists():
            unfinished = folder.with_suffix(".part")
            unfinished.mkdir(parents=True, exist_ok=True)
            for spot in make_spots(seed, shipped_format(seed)):
                (unfinished / f"{seed:04}-{spot.number:02}").write_bytes(spot.to_bytes())
            unfinished.rename(folder)
            print(f"Solved flop {seed + 1} of {options.flops}", flush=True)
    with ZipFile(str(STOCK_FILE), "w") as archive:
        for path in sorted(path for folder in folders for path in folder.iterdir()):
            archive.writestr(ZipInfo(path.name), path.read_bytes(), ZIP_DEFLATED)


if __name__ == "__main__":
    main()
