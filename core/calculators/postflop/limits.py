"""Choosing a street's sizes so that its solve fits in time and memory, or refusing before it starts."""

import math
from collections.abc import Iterator
from dataclasses import replace

from core.calculators.postflop.reading import DEFAULT_ACCURACY, Request
from core.errors import UserError
from core.parsing.amounts import Understood
from core.poker.postflop.cost import Cost, estimate
from core.poker.postflop.spot import Line, Sizes, Spot, default_sizes
from core.poker.postflop.tree import steps_at
from core.poker.street import Street
from core.text import number

COMFORTABLE_SECONDS = 6
"""Sizes that the member left to us are thinned out to stay under this."""
MOST_SECONDS = 15
MOST_MEGABYTES = 300
MOST_EXACT_MEGABYTES = 4000


def fitted(spot: Spot, line: Line, request: Request) -> Understood[Spot]:
    """The spot with the fullest sizes that fit, and with those of `line` that they lack."""
    cost = None
    for sizes, note in _ever_smaller(spot, request):
        sized = _with_line(replace(spot, sizes=sizes), line)
        chosen = Understood(sized, (note,) if note else ())
        cost = _cost(sized, request.accuracy_for(spot))
        if _fits(sized, cost, COMFORTABLE_SECONDS):
            return chosen
    if _fits(chosen.value, cost, MOST_SECONDS):
        return chosen
    raise UserError(_refusal(spot, cost, request))


def _ever_smaller(spot: Spot, request: Request) -> Iterator[tuple[tuple[Sizes, ...], str]]:
    def finite(sizes: tuple[float, ...] | None) -> list[float] | None:
        return None if sizes is None else [size for size in sizes if size < math.inf]

    sizes = default_sizes(spot.board, finite(request.bets), finite(request.raises))
    if math.inf in (*(request.bets or ()), *(request.raises or ())):
        sizes = tuple(replace(each, all_in=math.inf) for each in sizes)
    yield sizes, ""
    if request.bets is not None and request.raises is not None:
        return
    first, *later = sizes
    if later:
        later = [replace(each, raises=(), all_in=0) for each in later]
        yield (first, *later), "To fit its limits, the solver allowed no raises on later streets."
    if request.bets is None:
        note = "To fit its limits, the solver allowed one bet size, and no raises on later streets."
        yield (replace(first, bets=(0.5,), cap=2), *later), note


def _with_line(spot: Spot, line: Line) -> Spot:
    """Only as much of the line as adds a size, so that all walks through one tree share a solve."""
    for length, step in enumerate(line):
        if step not in steps_at(spot, line[:length]):
            spot = replace(spot, line=line[: length + 1])
    return spot


def _cost(spot: Spot, accuracy: float) -> Cost | None:
    """None for a tree too large even to count."""
    try:
        return estimate(spot, accuracy)
    except UserError:
        return None


def _fits(spot: Spot, cost: Cost | None, seconds: float) -> bool:
    if cost is None:
        return False
    if spot.exact:
        return cost.megabytes <= MOST_EXACT_MEGABYTES
    return cost.megabytes <= MOST_MEGABYTES and cost.seconds <= seconds


def _refusal(spot: Spot, cost: Cost | None, request: Request) -> str:
    most = MOST_EXACT_MEGABYTES if spot.exact else MOST_MEGABYTES
    if cost is None:
        problem = "has too many lines of betting to solve"
    elif cost.megabytes > most:
        problem = f"needs about {number(cost.megabytes, 0)} MB, and the limit is {most:,} MB"
    else:
        problem = f"would take about {number(cost.seconds, 0)} seconds, and the limit is {MOST_SECONDS}"
    advice = {
        "fewer sizes in `bets`": len(request.bets or ()) > 1,
        "one large size in `raises`, like `4x`": request.raises is not None,
        "no `bets` or `raises`, so that I choose sizes that fit": request.bets is not None,
        "a coarser `accuracy`": (request.accuracy or 1) < DEFAULT_ACCURACY
        and cost is not None
        and cost.megabytes <= most,
        "narrower ranges": cost is not None,
        "a shorter `stack`": True,
        "a later street": spot.street < Street.RIVER,
    }
    *most_of, last = (words for words, helps in advice.items() if helps)
    return f"That {spot.street} {problem}. Try {'; '.join(most_of)}; or {last}."
