"""Who collects what when each pot is shown down."""

from dataclasses import replace

import numpy as np

from core.drills.building_blocks import pick
from core.drills.scenario import Question
from core.drills.showdowns import deal_showdown, rows_text, some_ranks, stacked_deck
from core.drills.topics.side_pots.contributions import Contributions
from core.figures import TableFigure
from core.poker.cards import card_names
from core.poker.hand_wording import hand_name
from core.poker.showdown import HOLDEM, settle
from core.poker.showdown_wording import players_named, showdown_figure
from core.text import listed, number


def ask_payout(rng: np.random.Generator, put_in: Contributions, tie: bool) -> Question | None:
    deal = deal_showdown(rng, HOLDEM, len(put_in.bets), stacked_deck(rng, some_ranks(rng, 10)))
    hands = {player: deal.hands[player] for player in sorted(put_in.live)}
    showdown = settle(
        [
            HOLDEM.show(hands[player], deal.board) if player in hands else None
            for player in range(len(put_in.bets))
        ],
        put_in.bets,
    )
    winners = [award.high for award in showdown.awards]
    whole = all(award.pot.amount % len(award.high) == 0 for award in showdown.awards)
    if len(set(winners)) == 1 or not whole or tie != any(len(group) > 1 for group in winners):
        return None
    paid = sorted({player for group in winners for player in group})
    hero = pick(rng, hands if rng.random() < 0.2 else paid)
    name, won = players_named([hero]), int(showdown.winnings[hero])
    parts = [
        f"{number(put_in.pots[index].amount // len(group))} from {put_in.pot_name(index)}"
        + (" (a split)" if len(group) > 1 else "")
        for index, group in enumerate(winners)
        if hero in group
    ]
    holds = f"{name} has {hand_name(showdown.holdings[hero].high)}, and"
    if showdown.returned[hero]:
        parts.append(f"the uncalled {number(put_in.returned)}")
    reason = f"{holds} collects {listed(parts)}." if parts else f"{holds} is beaten in every pot they are in."
    hero_pots = [pot.amount for group, pot in zip(winners, put_in.pots, strict=True) if hero in group]
    back = int(showdown.returned[hero])
    slips = [
        (0, "Each pot goes to the best hand among its own players, so losing one is not losing all."),
        (sum(hero_pots) + back, "That misses a tie, which splits a pot."),
        (won - back, "That leaves out the uncalled bet."),
        (
            sum(pot.amount for pot in put_in.pots),
            "That is all the pots together, and they do not all go to one player.",
        ),
        *(
            (pot.amount, f"That is the size of {put_in.pot_name(index)}.")
            for index, pot in enumerate(put_in.pots)
        ),
        (max(0, won - put_in.bets[hero]), "That is the profit; the pots also hold the player's own chips."),
    ]
    if hero not in paid or hero in winners[0]:
        slips[0] = (0, "This player does not leave empty-handed.")
    cards = rows_text(
        [("Board", deal.board), *((players_named([player]), own) for player, own in hands.items())]
    )
    question = put_in.question(
        rng,
        f"How many chips does {name} collect in all?",
        won,
        reason,
        slips,
        "pays-wrong-pots",
        cards=tuple(cards.splitlines()),
        asks="winnings",
        hero=hero,
        hands=[list(card_names(hands.get(player, ()))) for player in range(len(put_in.bets))],
        board=list(card_names(deal.board)),
    )
    results = (
        f"{put_in.pot_name(index).capitalize()} goes to {players_named(group)}, "
        f"with {hand_name(showdown.holdings[group[0]].high)}."
        for index, group in enumerate(winners)
    )
    return replace(
        question,
        working=(*question.working, *results),
        figure=TableFigure(
            seats=tuple(
                seat.model_copy(update={"cards": card_names(hands.get(player, ()))})
                for player, seat in enumerate(put_in.seats)
            ),
            board=card_names(deal.board),
        ),
        answer_figure=showdown_figure(HOLDEM, showdown, deal.board),
    )
