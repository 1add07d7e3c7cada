"""Questions that need no cards: the size of a pot, of an uncalled bet, or of the most to be won."""

from dataclasses import replace

import numpy as np

from core.drills.building_blocks import between
from core.drills.scenario import Question
from core.drills.topics.side_pots.contributions import Contributions
from core.poker.showdown_wording import players_named
from core.text import number


def ask_main_pot(rng: np.random.Generator, put_in: Contributions) -> Question:
    main, shortest = put_in.pots[0].amount, put_in.bets[put_in.live[0]]
    reason = (
        f"The main pot takes up to {number(shortest)}, the shortest all-in, from everyone: "
        f"{put_in.sum_of(0)}."
    )
    slips = [
        (main - put_in.dead_in(0), "That leaves out the folded chips, which stay in the pot."),
        (main - put_in.dead_in(0) + put_in.dead, "That puts all the folded chips in the main pot."),
        (shortest * len(put_in.bets), "That counts more than a folded player put in."),
        (main - shortest, "That leaves out the all-in player's own chips."),
        (sum(put_in.bets), "That is every chip, as if there were no side pot."),
        (
            sum(min(bet, put_in.bets[put_in.live[1]]) for bet in put_in.bets),
            "That counts up to the second-shortest stack.",
        ),
        (shortest, "That is only one player's part."),
    ]
    asked = "How big is the main pot?"
    return put_in.question(rng, asked, main, reason, slips, "miscounts-main-pot", asks="pot", pot_index=0)


def ask_side_pot(rng: np.random.Generator, put_in: Contributions) -> Question:
    index = between(rng, 1, len(put_in.pots) - 1)
    pot, name = put_in.pots[index], put_in.pot_name(index)
    floor, cap = (put_in.bets[player] for player in put_in.live[index - 1 : index + 1])
    reason = (
        f"{name.capitalize()} holds each player's chips between {number(floor)} and {number(cap)}: "
        f"{put_in.sum_of(index)}."
    )
    slips = [
        (pot.amount - put_in.dead_in(index), "That leaves out a folded player's chips, which stay in."),
        (pot.amount + put_in.returned, "That includes the uncalled bet, which goes back."),
        (
            pot.amount + put_in.dead - put_in.dead_in(index),
            "That adds folded chips that belong in another pot.",
        ),
        (cap - floor, "That is only one player's part."),
        (pot.amount + cap - floor, "That counts a player who has no chips this high."),
        (cap * len(pot.contenders), "That counts chips that are already in an earlier pot."),
        (put_in.pots[0].amount, "That is the main pot."),
    ]
    question = put_in.question(
        rng,
        f"How big is {name}?",
        pot.amount,
        reason,
        slips,
        "miscounts-side-pot",
        asks="pot",
        pot_index=index,
    )
    numbering = (
        ("Side pots are numbered from the one that the most players contest.",)
        if len(put_in.pots) > 2
        else ()
    )
    return replace(question, assumptions=question.assumptions + numbering)


def ask_uncalled_bet(rng: np.random.Generator, put_in: Contributions) -> Question:
    hero = put_in.live[-1]
    *shorter, second, top = (put_in.bets[player] for player in put_in.live)
    reason = (
        f"The most that anyone else put in is {number(second)}, so the rest was never called: "
        f"{number(top)} − {number(second)} = {number(put_in.returned)}."
    )
    slips = [
        (top - bet, f"That measures against the {number(bet)} all-in, but another player matched more.")
        for bet in shorter
    ]
    slips += [
        (0, "Chips that nobody matched are in no pot, so they cannot be lost."),
        (put_in.pots[-1].amount, "That is a side pot, which still has to be won."),
        (second, "That is the part that was called."),
    ]
    asked = f"How much goes back to {players_named([hero])} before the showdown?"
    return put_in.question(
        rng, asked, put_in.returned, reason, slips, "misreads-uncalled", asks="returned", hero=hero
    )


def ask_most_to_win(rng: np.random.Generator, put_in: Contributions) -> Question:
    # With several all-ins, not the shortest: that would only ask for the main pot again.
    reach = max(1, len(put_in.pots) - 1)
    hero = put_in.live[reach - 1]
    stake, amounts = put_in.bets[hero], [pot.amount for pot in put_in.pots[:reach]]
    most = sum(amounts)
    taken = " + ".join(number(min(bet, stake)) for bet in put_in.bets)
    reason = (
        f"{players_named([hero])} can win up to {number(stake)} from each player: {taken} = {number(most)}."
    )
    slips = [
        (sum(put_in.bets), "That is every chip, including those that this player did not match."),
        (
            most - sum(map(put_in.dead_in, range(reach))),
            "That leaves out the folded chips, which stay in the pot.",
        ),
        (stake * len(put_in.bets), "That counts more than some players put in."),
        (amounts[0], "That is the main pot alone, and this player is in a side pot too."),
        (most - stake, "That is the profit; the pot also holds the player's own chips."),
        (most + put_in.pots[-1].amount, "That adds a side pot that this player is not in."),
        (2 * stake, "That is a double-up against one opponent, and there are more."),
    ]
    asked = f"If {players_named([hero])} has the best hand, how many chips do they collect?"
    return put_in.question(rng, asked, most, reason, slips, "misjudges-reach", asks="most-to-win", hero=hero)
