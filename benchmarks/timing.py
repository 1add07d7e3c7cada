"""Measuring a job, and a row of results."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

from core.text import number


def median_seconds(job: Callable[[], object], *, repeats: int = 7, warm_up: bool = True) -> float:
    """The median wall-clock time of a job. The warm-up call builds look-up tables and is not counted."""
    if warm_up:
        job()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times)


def duration(seconds: float) -> str:
    """Three significant figures, in the unit that suits."""
    unit, scale = next(
        ((u, s) for u, s in (("s", 1), ("ms", 1e3), ("µs", 1e6)) if seconds * s >= 1), ("ns", 1e9)
    )
    return f"{number(float(f'{seconds * scale:.3g}'))} {unit}"


@dataclass(frozen=True)
class Result:
    job: str
    ours: str
    target: str
    met: bool
    peer: str = ""
    ratio: str = ""


def beside_peer(job: str, ours: float, peer_name: str, peer: float, *, times_faster: float) -> Result:
    """A row for two timings in seconds, where the target is a ratio."""
    ratio = peer / ours
    return Result(
        job,
        duration(ours),
        target=f"{number(times_faster)}×",
        met=ratio >= times_faster,
        peer=f"{peer_name} {duration(peer)}",
        ratio=f"{number(ratio, 1 if ratio < 100 else 0)}×",
    )


def within_limit(job: str, ours: float, *, limit: float) -> Result:
    """A row for a timing in seconds, where the target is a time."""
    return Result(job, duration(ours), target=f"under {duration(limit)}", met=ours < limit)


def markdown_table(results: Sequence[Result]) -> str:
    rows = [("Job", "Railbird", "Peer", "Ratio", "Target", "Met"), ("---",) * 6]
    rows += [(r.job, r.ours, r.peer, r.ratio, r.target, "yes" if r.met else "**no**") for r in results]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
