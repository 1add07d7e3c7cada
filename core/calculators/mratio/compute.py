"""Works out a stack's M and zone, and words the advice for it."""

from core.calculators.mratio import Options
from core.errors import UserError
from core.explain.preflop.depth import advice_at
from core.messages.amounts import amount_text, reading_notes, short_amount
from core.messages.report import Report, Section, Table
from core.parsing.amounts import in_currency, parse_amount
from core.parsing.blinds import parse_blinds
from core.poker.mratio import (
    OPEN_SHOVE_BIG_BLINDS,
    Zone,
    effective_m,
    m_ratio,
    m_text,
    zone_of,
)
from core.poker.table import FEWEST_SEATS, MOST_SEATS, Blinds
from core.text import plain, quote

_LIGHTS: dict[Zone, str] = {"green": "🟢", "yellow": "🟡", "orange": "🟠", "red": "🔴"}


def compute(options: Options) -> Report:
    players = options.players
    if not FEWEST_SEATS <= players <= MOST_SEATS:
        raise UserError(
            f"`players` is how many sit at your table, from {FEWEST_SEATS} to {MOST_SEATS}. "
            f"It cannot be {quote(str(players))}."
        )
    typed, read = parse_amount(options.stack, "stack"), parse_blinds(options.blinds)
    level = read.value
    if typed.value.unit == "%" or not typed.value.value:
        raise UserError(
            f"The stack must be chips or big blinds above zero, like `8500` or `12bb`, "
            f"not {quote(options.stack)}."
        )
    chips = typed.value.value * (level.big if typed.value.unit == "bb" else 1)
    m, effective = m_ratio(chips, level, players), effective_m(chips, level, players)
    depth = chips / level.big
    zone, orbit, notes = zone_of(m), level.orbit_cost(players), typed.notes + read.notes
    figures = (
        ("Stack", in_currency(short_amount(chips), typed.value.currency)),
        ("Big blinds", short_amount(round(depth, 1) or depth)),
        ("One lap costs", short_amount(orbit)),
        ("M", _m_text(m)),
        ("Effective M", _m_text(effective)),
    )
    working = (
        f"M is the laps of the table that you last by folding: "
        f"{amount_text(chips)} ÷ ({_lap(level, players)}) = {_m_text(m)}.",
        f"Effective M allows for a short table, where laps are quicker: "
        f"M × {players} ÷ 10 = {_m_text(effective)}.",
    )
    return Report(
        title="M ratio",
        lines=(
            f"{_LIGHTS[zone]} **M is {_m_text(m)}: the {zone} zone.**",
            f"Guideline: {_plan(zone, depth)}",
        ),
        table=Table(("Players", str(players)), figures),
        sections=(
            *reading_notes(notes),
            Section("Working", (f"Blinds {level.text}.", *working)),
            Section("Zones at these blinds", table=_zones(orbit)),
        ),
        footer="Zones go by plain M, and advice by the effective stack. /preflop solves your spot.",
        data={
            "m": m,
            "effective_m": effective,
            "big_blinds": depth,
            "orbit_cost": orbit,
            "zone": zone,
            "stack": chips,
            "small_blind": level.small,
            "big_blind": level.big,
            "ante": level.ante,
            "big_blind_ante": level.big_blind_ante,
            "players": players,
            "notes": [plain(note) for note in notes],
        },
    )


def _m_text(m: float) -> str:
    return m_text(m) if 1 <= m < 1e6 else short_amount(round(m, 2) or m)


def _plan(zone: Zone, depth: float) -> str:
    """Zones assume small antes, so the advice goes by big blinds."""
    size = f"{short_amount(round(depth, 1) or depth)} big blinds"
    if zone in ("orange", "red") and round(depth, 1) > OPEN_SHOVE_BIG_BLINDS:
        return f"The antes make your M low, but {size} is too deep to open all-in. {advice_at(depth)}"
    return f"You have {size}. {advice_at(depth)}"


def _lap(level: Blinds, players: int) -> str:
    parts = [amount_text(level.small), amount_text(level.big)]
    if level.ante:
        parts.append(f"{players} × {amount_text(level.ante)}")
    if level.big_blind_ante:
        parts.append(amount_text(level.big_blind_ante))
    return " + ".join(parts)


def _zones(orbit: float) -> Table:
    lines = (("Green", "over", 20), ("Yellow", "from", 10), ("Orange", "from", 5), ("Red", "under", 5))
    rows = tuple((zone, f"{word} {m}", f"{word} {short_amount(m * orbit)}") for zone, word, m in lines)
    return Table(("Zone", "M", "Stack"), rows)
