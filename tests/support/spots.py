"""Reading a scenario's spot and labels without the code that wrote them."""

import re
from functools import cache


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def lap_cost(blinds, players):
    small, big, *ante = numbers(blinds)
    return small + big + sum(ante) * (1 if "BB ante" in blinds else players)


def prize_equity(stacks, payouts, player):
    """ICM by trying everyone in each place in turn. At most one player may have no chips."""
    own = stacks[player]
    rivals = tuple(sorted(chips for seat, chips in enumerate(stacks) if chips and seat != player))
    if not own:
        return payouts[len(rivals)] if len(rivals) < len(payouts) else 0

    @cache
    def equity(left):
        place = len(rivals) - len(left)
        if place == len(payouts):
            return 0
        total = own * payouts[place]
        for chips in set(left):
            index = left.index(chips)
            total += chips * left.count(chips) * equity(left[:index] + left[index + 1 :])
        return total / (own + sum(left))

    return equity(rivals)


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
