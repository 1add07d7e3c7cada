"""Reading a scenario's spot and labels without the code that wrote them."""

import re
from itertools import permutations


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def lap_cost(blinds, players):
    small, big, *ante = numbers(blinds)
    return small + big + sum(ante) * (1 if "BB ante" in blinds else players)


def prize_equity(stacks, payouts, player):
    """ICM by listing every order of finish. At most one player may have no chips."""
    alive = [seat for seat, chips in enumerate(stacks) if chips]
    if player not in alive:
        return payouts[len(alive)] if len(alive) < len(payouts) else 0
    total = 0
    for order in permutations(alive, min(len(alive), len(payouts))):
        if player in order:
            chance, left = 1, sum(stacks)
            for seat in order:
                chance, left = chance * stacks[seat] / left, left - stacks[seat]
            total += chance * payouts[order.index(player)]
    return total


def moved(stacks, winner, loser, chips=None):
    """The stacks after the loser pays the winner: by default, all that the shorter one has."""
    chips = min(stacks[winner], stacks[loser]) if chips is None else chips
    return [stack + chips * ((seat == winner) - (seat == loser)) for seat, stack in enumerate(stacks)]


def chance_needed(stacks, payouts, player, rival):
    """How often an all-in with no blinds must win to break even in prizes."""
    now, won, lost = (
        prize_equity(table, payouts, player)
        for table in (stacks, moved(stacks, player, rival), moved(stacks, rival, player))
    )
    return (now - lost) / (won - lost)
