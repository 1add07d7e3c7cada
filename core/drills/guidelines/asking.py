"""A guideline as a question, at a table dealt to fit it."""

import numpy as np

from core.drills.building_blocks import answer_options, ante_for, between, blind_level, pick
from core.drills.grading import Answer
from core.drills.guidelines.bank import Guideline, guidelines
from core.drills.scenario import Level, Question
from core.drills.tournament_table import TournamentTable, deal_stack
from core.parsing.ranges import parse_range
from core.poker.cards import COMBOS, card_names, show_cards
from core.poker.mratio import m_ratio, m_text, zone_of
from core.poker.table import Blinds, seat_names

NO_EV = "This is a guideline, so the options have no EV."
_OPEN, _THREE_BET = 2.5, 7.5


def ask_guideline(concept: str, rng: np.random.Generator, level: Level) -> Question:
    return deal_guideline(rng, pick(rng, [each for each in guidelines(concept) if level in each.levels]))


def deal_guideline(rng: np.random.Generator, guideline: Guideline) -> Question:
    table, rival = _deal_table(rng, guideline)
    hand = (
        sorted(pick(rng, COMBOS.tolist(), parse_range(guideline.hands)), reverse=True)
        if guideline.hands
        else []
    )
    action, raises = _action(guideline, table, rival)
    stage = guideline.stage
    prizes = ("Prizes " + " / ".join(f"{share}%" for share in stage.payouts),) if stage.payouts else ()

    you = f"You have **{table.depth(table.hero)}**"
    if guideline.seats:
        you += f" {table.place(table.hero)}"
    if hand:
        you += f" with **{show_cards(hand)}**"
    right, *wrong = (Answer(choice.label, choice.why, choice.mistake) for choice in guideline.choices)
    m = m_ratio(table.stack, table.blinds, table.players)
    spot = table.spot
    if hand:
        spot["hand"] = list(card_names(hand))
    if stage.payouts:
        spot["payouts"] = list(stage.payouts)
    if rival is not None and raises.get(rival) == table.stacks[rival]:
        spot["shover"] = rival
    return Question(
        text=f"Guideline · {stage.text}\n"
        + " ".join(filter(None, (f"{you}.", action, guideline.read, guideline.ask))),
        assumptions=(
            f"The blinds are {table.blinds.text}. {table.depths_text}",
            *(f"{line} of the pool." for line in prizes),
            *guideline.notes,
            NO_EV,
        ),
        spot=spot,
        options=answer_options(rng, right, wrong),
        working=(f"Your M is {m_text(m)}: the {zone_of(m)} zone.", f"Guideline: {guideline.rule}"),
        figure=table.in_play(*prizes, cards=card_names(hand), raises=raises, in_big_blinds=True)
        if guideline.seats
        else table.between_hands(*prizes, in_big_blinds=True),
    )


def _deal_table(rng: np.random.Generator, guideline: Guideline) -> tuple[TournamentTable, int | None]:
    stage = guideline.stage
    small, big = blind_level(rng, *stage.big_blinds)
    names = seat_names(between(rng, *stage.players))
    hero = names.index(pick(rng, guideline.seats or names))
    depths = {hero: guideline.depth}
    rival = None
    if guideline.rival:
        rival = names.index(pick(rng, [name for name in guideline.rival.seats if name != names[hero]]))
        depths[rival] = guideline.rival.depth
    if guideline.shortest:
        # Not in the blinds, where posting could put so short a stack all-in.
        depths[pick(rng, [seat for seat in range(len(names) - 2) if seat not in depths])] = guideline.shortest
    stacks = tuple(deal_stack(rng, big, depths.get(seat, guideline.others)) for seat in range(len(names)))
    return TournamentTable(stacks, hero, Blinds(small, big, ante_for(big) if stage.antes else 0)), rival


def _action(guideline: Guideline, table: TournamentTable, rival: int | None) -> tuple[str, dict[int, float]]:
    """What has happened so far, in words and as what each raiser has put in."""
    if not guideline.seats:
        return "", {}
    if rival is None or guideline.rival is None or guideline.rival.action == "waits":
        return ("It folds to you." if table.hero else "You are first to act."), {}
    who = f"{seat_names(table.players)[rival]} ({table.depth(rival)})"
    opening, three_bet = _OPEN * table.blinds.big, _THREE_BET * table.blinds.big
    then = ", and it folds to you." if table.hero - rival > 1 else "."
    if guideline.rival.action == "raises":
        return f"{who} raises to {_OPEN}bb{then}", {rival: opening}
    if guideline.rival.action == "shoves":
        return f"{who} goes all-in{then}", {rival: table.stacks[rival]}
    story = f"You raise to {_OPEN}bb, and {who} re-raises (3-bets) to {_THREE_BET}bb."
    return story, {table.hero: opening, rival: three_bet}
