"""M: working it out, its zones, and what a stack's depth calls for."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.drills.building_blocks import (
    BIG_BLINDS,
    Asker,
    Slip,
    ante_for,
    between,
    blind_level,
    numeric_options,
    pick,
)
from core.drills.grading import Answer, grade_answers
from core.drills.preflop.dealing import Solved, solved_dealer
from core.drills.preflop.spot import Facing, SolvedSpot, Stage
from core.drills.scenario import Level, Option, Question
from core.drills.tournament_table import TournamentTable, deal_antes, deal_stack
from core.explain.preflop.depth import advice_at
from core.poker.mratio import RESHOVE_BIG_BLINDS, Zone, effective_m, m_ratio, m_text, zone_of
from core.poker.table import Blinds
from core.text import number

CONCEPTS = {
    "m": "Working out M",
    "zone": "The four zones",
    "effective-m": "Effective M at a short table",
    "next-level": "M when the blinds go up",
    "plan": "Shove, raise small or fold",
}
MISTAKES = {
    "counts-big-blinds": "you count big blinds when you want M",
    "ignores-antes": "you leave antes out of the cost of a lap",
    "miscounts-lap": "you overcount what a lap of the table costs",
    "confuses-effective-m": "you mix up M and effective M",
    "uses-old-level": "you measure your stack against the old blinds",
    "overrates-stack": "you think your stack is healthier than it is",
    "underrates-stack": "you think your stack is shorter than it is",
    "shoves-too-deep": "you go all-in when you are deep enough to raise small",
    "raises-too-short": "you raise small when you are short enough to shove",
    "too-tight": "you fold short stacks that should play",
    "raises-too-wide": "you play too many hands from a short stack",
    # No question deals this now, but members' stored answers name it.
    "limps": "you limp in when you should raise",
}

_ZONES: dict[Zone, str] = {
    "red": "under 5",
    "orange": "from 5 up to 10",
    "yellow": "from 10 to 20",
    "green": "above 20",
}
# M from 5 to 6 is left out, since books differ on its zone.
_CLEAR_OF_LINES = ((2, 4), (7, 9), (12, 18), (23, 35))
_NEAR_LINES = ((4.1, 4.9), (8.5, 9.8), (10.2, 11.5), (17, 19.7), (20.4, 23))
_WHAT_M_IS = "M is how many laps of the table your stack lasts if you fold every hand."


def _deal_table(
    rng: np.random.Generator, level: Level, m_span: tuple[float, float], most_players: int = 9
) -> TournamentTable:
    """Beginners get round numbers; only advanced players meet tables of under six, outside effective M."""
    small, big = blind_level(rng, 100, 1000 if level is Level.BEGINNER else BIG_BLINDS[-1])
    odds = {Level.BEGINNER: (1, 0, 3), Level.INTERMEDIATE: (0, 1, 3), Level.ADVANCED: (0, 1, 2)}[level]
    blinds = deal_antes(rng, small, big, odds)
    players = between(rng, 4 if level is Level.ADVANCED or most_players < 9 else 6, most_players)
    lap = blinds.orbit_cost(players)
    stacks = [deal_stack(rng, big, (8, 60)) for _ in range(players)]
    hero = between(rng, 0, players - 3)
    if level is Level.BEGINNER:
        stacks[hero] = round(lap * round(rng.uniform(*m_span)))
    else:
        stacks[hero] = deal_stack(rng, big, [m * lap / big for m in m_span])
    return TournamentTable(tuple(stacks), hero, blinds)


def _m(table: TournamentTable) -> float:
    return m_ratio(table.stack, table.blinds, table.players)


def _slips(table: TournamentTable) -> list[Slip[float]]:
    """The values that come of getting the cost of a lap wrong."""
    blinds, players = table.blinds, table.players
    both = blinds.small + blinds.big
    costs = [(blinds.big, "That is your stack in big blinds.", "counts-big-blinds")]
    if blinds.total_antes(players):
        costs.insert(0, (both, "That leaves out the antes.", "ignores-antes"))
    if blinds.ante:
        costs.append(
            (both + blinds.ante, "That counts one ante, but you pay one every hand.", "ignores-antes")
        )
    if blinds.big_blind_ante:
        every_hand = both + blinds.big_blind_ante * players
        costs.append(
            (every_hand, "That charges the big-blind ante every hand, not once a lap.", "miscounts-lap")
        )
    costs += [
        (table.pot + blinds.small, "That counts the small blind as a full big blind.", "miscounts-lap"),
        (
            table.pot + both * (players - 1),
            "That charges the blinds every hand, not once a lap.",
            "miscounts-lap",
        ),
    ]
    slips = [(table.stack / cost, reason, mistake) for cost, reason, mistake in costs]
    scaled = effective_m(table.stack, blinds, players)
    slips.insert(2, (scaled, "That is effective M, which is scaled for table size.", "confuses-effective-m"))
    return slips


def _numbers(
    rng: np.random.Generator, value: float, reason: str, slips: list[Slip[float]]
) -> tuple[Option, ...]:
    return numeric_options(rng, value, reason, slips, partial(number, decimals=1), gap=max(0.3, 0.08 * value))


def _working(table: TournamentTable) -> tuple[str, ...]:
    blinds = table.blinds
    terms = [number(blinds.small), number(blinds.big)]
    if blinds.ante:
        terms.append(f"{table.players} × {number(blinds.ante)}")
    if blinds.big_blind_ante:
        terms.append(f"{number(blinds.big_blind_ante)} (one ante)")
    return (
        f"A lap costs {' + '.join(terms)} = {number(table.pot)}.",
        f"M = {number(table.stack)} ÷ {number(table.pot)} = **{m_text(_m(table))}**: "
        f"the {zone_of(_m(table))} zone, with {number(table.stack / blinds.big, 1)} big blinds.",
    )


def _laps(table: TournamentTable) -> str:
    return (
        f"A lap costs {number(table.pot)}, so {number(table.stack)} chips last {number(_m(table), 1)} laps."
    )


def _question(
    level: Level,
    table: TournamentTable,
    ask: str,
    options: tuple[Option, ...],
    *,
    notes: tuple[str, ...] = (),
    working: tuple[str, ...] = (),
) -> Question:
    assumptions = [_WHAT_M_IS] if level is Level.BEGINNER else []
    if table.blinds.ante:
        assumptions.append("Every player posts the ante on every hand.")
    if table.blinds.big_blind_ante:
        assumptions.append("The big blind posts one ante for the whole table.")
    if not table.blinds.total_antes(table.players):
        assumptions.append("There are no antes.")
    return Question(
        text=f"You have **{number(table.stack)}** chips at a table of {table.players}. {ask}",
        assumptions=(*assumptions, *notes),
        spot=table.spot,
        options=options,
        working=(*_working(table), *working),
        figure=table.between_hands(f"{table.players} players"),
    )


def _blinds_are(table: TournamentTable) -> str:
    return f"The blinds are **{table.blinds.text}**."


def _ask_m(rng: np.random.Generator, level: Level) -> Question:
    table = _deal_table(rng, level, (3, 30))
    options = _numbers(rng, _m(table), _laps(table), _slips(table))
    return _question(level, table, f"{_blinds_are(table)} What is your M?", options)


def _ask_zone(rng: np.random.Generator, level: Level) -> Question:
    table = _deal_table(rng, level, pick(rng, _NEAR_LINES if level is Level.ADVANCED else _CLEAR_OF_LINES))
    m = _m(table)

    def answer(zone: Zone) -> Answer:
        if zone == zone_of(m):
            depth = table.stack / table.blinds.big
            size = f"Your M is {number(m, 1)}, with {number(depth, 1)} big blinds."
            return Answer(zone.title(), f"{size} {advice_at(depth)}")
        reason = f"{zone.title()} is M {_ZONES[zone]}, and yours is {number(m, 1)}."
        for value, why, mistake in _slips(table)[:3]:
            if zone_of(value) == zone:
                return Answer(zone.title(), f"{reason} Did you get {number(value, 1)}? {why}", mistake)
        is_higher = list(_ZONES).index(zone) > list(_ZONES).index(zone_of(m))
        return Answer(zone.title(), reason, "overrates-stack" if is_higher else "underrates-stack")

    lines = "Zones go by plain M: " + "; ".join(f"{zone} {span}" for zone, span in _ZONES.items()) + "."
    options = grade_answers([answer(zone) for zone in _ZONES])
    return _question(level, table, f"{_blinds_are(table)} Which zone are you in?", options, notes=(lines,))


def _ask_effective_m(rng: np.random.Generator, level: Level) -> Question:
    table = _deal_table(rng, level, (5, 30), most_players=8)
    m, players = _m(table), table.players
    scaled = effective_m(table.stack, table.blinds, players)
    confused = "confuses-effective-m"
    slips = [
        (m, "That is plain M, with no allowance for the short table.", confused),
        (m / players, "That divides M by the players. Multiply by players ÷ 10.", confused),
        (m * 10 / players, "That scales M up, but a short table makes a stack last fewer hands.", confused),
        (m * (players - 1) / 10, "That counts your opponents and leaves you out.", confused),
        *((value * players / 10, why, tag) for value, why, tag in _slips(table) if tag == "ignores-antes"),
    ]
    reason = f"Your M is {number(m, 1)}, but the blinds come round every {players} hands instead of every 10."
    return _question(
        level,
        table,
        f"{_blinds_are(table)} What is your effective M?",
        _numbers(rng, scaled, reason, slips),
        notes=("Effective M is M × players ÷ 10.",) if level is Level.BEGINNER else (),
        working=(f"Effective M = {number(m)} × {players} ÷ 10 = **{number(scaled, 1)}**.",),
    )


def _ask_next_level(rng: np.random.Generator, level: Level) -> Question:
    table = _deal_table(rng, level, (3, 22))
    big = BIG_BLINDS[BIG_BLINDS.index(int(table.blinds.big)) - 1]
    earlier = Blinds(big / 2, big, table.blinds.ante and ante_for(big), table.blinds.big_blind_ante and big)
    before = replace(table, blinds=earlier)
    stale = (_m(before), "That is your M now, before the blinds go up.", "uses-old-level")
    ask = (
        f"The blinds are {earlier.text}. Next hand they rise to **{table.blinds.text}**. What will your M be?"
    )
    options = _numbers(rng, _m(table), _laps(table), [stale, *_slips(table)])
    question = _question(level, table, ask, options)
    return replace(question, figure=before.between_hands(f"Next hand: {table.blinds.text}"))


def _advice(spot: SolvedSpot) -> str:
    state = spot.decision.state
    m = m_ratio(state.table.stacks[state.actor], state.table.blinds, state.table.seats)
    return f"M is {m_text(m)}, but go by the {number(spot.depth)}bb. {advice_at(spot.depth)}"


def _is_short_and_first_in(spot: SolvedSpot) -> bool:
    is_short = spot.stage is Stage.MIDDLE and spot.depth <= RESHOVE_BIG_BLINDS
    return is_short and spot.facing is Facing.NOBODY and spot.position != "SB"


_CONCEPTS: dict[str, Solved | Asker] = {
    "m": _ask_m,
    "zone": _ask_zone,
    "effective-m": _ask_effective_m,
    "next-level": _ask_next_level,
    "plan": Solved(_is_short_and_first_in, (1, 1.5, 3), _advice),
}
deal = solved_dealer("m-ratio", _CONCEPTS)
