"""The compiled loops: down the tree with the ranges, and back up with the values.

Values are conditional: what a hand expects given that play has come to the node. So a subtree that is
skipped in one iteration still has usable values from its last visit, and rare subtrees are seldom visited.

Each player sees the others' hands as independent, and each of them as blocked by the player's own cards.
The loops share one file because numba's cache watches only the file of the function that is called.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.compiling import Compiler
from core.poker.preflop_solver.endings import Endings

Singles = NDArray[np.float32]
Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

LEARN, FOLLOW, BEST = range(3)
"""In a pass, players use their latest strategy and learn; follow their average one; or best-respond to it."""

# The constants below repeat those of `choices` and `hand_classes`, since the cache would not see them change.
_WIDTH, _SLOTS = 176, 4
_ZERO, _HALF, _ONE, _TINY = np.float32(0), np.float32(0.5), np.float32(1), np.float32(1e-25)
# The least weight of a hand or an action. Products of smaller ones would underflow, which is slow.
_TRACE = np.float32(1e-12)
# How much of its last gain a hand expects again. More makes ranges swing, since flop values follow them.
_PREDICTED = np.float32(0.2)
# Flop values are not carried far past the ranges that they were fitted to.
LARGEST_LEAD, _LEAST_REALISED = np.float32(0.15), np.float32(0.05)
LEAST_SPREAD, USUAL_SPREAD, LARGEST_SPREAD = np.float32(0.04), np.float32(0.09), np.float32(0.16)

_compiler = Compiler(vectorise=True)


class Layout(NamedTuple):
    """The tree as arrays."""

    actors: Indexes
    """[node]: the seat to act, or −1 at an ending."""
    numbers: Indexes
    """[node]: its number among the decisions, or among the endings."""
    ends: Indexes
    ranges: Indexes
    """[node, seat]: as in `Tree`."""
    rows: Indexes
    """[node, seat]: a row of `Work.values`, or −1 for a seat that has folded or has yet to act."""
    children: Indexes
    """[decision, slot]"""
    free: NDArray[np.bool_]
    """[decision, slot]: whether hands that are not locked may choose it."""
    locks: Indexes
    """[decision]: a row of `locked`, or −1."""
    locked: Singles
    """[lock, slot, class]"""
    played: Indexes
    """[decision]: the slot that the line takes, or −1."""
    dealt: Singles
    rank_counts: Singles
    surprise: Singles


class Work(NamedTuple):
    """Everything that a pass changes."""

    periods: Indexes
    """[node]: it is visited once in so many iterations."""
    assumed: Singles
    """[decision, class]: added to the range of a played action that the equilibrium does not take."""
    correlations: Singles
    """[correlation, class]: between beating one rival and beating another. Row 0 is for any ranges."""
    correlation_rows: Indexes
    """[ending, role]"""
    ties: Singles
    """[node, class]: the chance of a tie with the range that leads to the node. It is seldom updated."""

    usual_chances: Floats
    """[decision]: how often the other seats' average strategies follow the line this far. Regrets are
    divided by it, or the first iterations, when every line was common, would outweigh the rest."""
    visits: Indexes
    """[decision]"""
    regrets: Singles
    """[decision, slot, class], as are the next two."""
    latest: Singles
    average: Singles

    visited: Indexes
    """The nodes of this pass, in order."""
    places: Indexes
    """[node]: where this pass keeps the range that leads to it, in the next four."""
    held: Singles
    """[place, class]: the chance of each class."""
    removal: Singles
    """[place, class]: how much likelier the range is to a player who holds the class."""
    equity: Singles
    """[place, class]: the class's equity against the range, times `removal`."""
    shares: Floats
    """[place]: the share of all hands."""
    frequencies: Singles
    """[decision, slot]"""
    chances: Floats
    """[node]: that a hand comes here, with each assumed range counted as played."""
    values: Singles
    """[row, class]"""
    folded_values: Singles
    """[node, seat]: the value to a seat that has folded."""
    scratch: Singles
    """[row, class]"""


@_compiler.entry_point
def descend(layout: Layout, work: Work, strategy: Singles, iteration: int) -> tuple[int, int]:
    """Work out the ranges at the nodes that are due. Returns how many nodes, and how many ranges."""
    held, dealt = work.held, layout.dealt
    for hand in range(_WIDTH):
        held[0, hand], work.removal[0, hand] = dealt[hand], _ONE
    work.shares[0] = work.chances[0] = 1
    node, count, places = 0, 0, 1
    while node < len(layout.actors):
        if iteration & (work.periods[node] - 1):
            node = layout.ends[node]
            continue
        work.visited[count] = node
        count += 1
        seat, decision = layout.actors[node], layout.numbers[node]
        for slot in range(_SLOTS if seat >= 0 else 0):
            child = layout.children[decision, slot]
            if child < 0:
                continue
            own = work.places[layout.ranges[node, seat]]
            frequency = _ZERO
            for hand in range(_WIDTH):
                frequency += held[own, hand] * strategy[decision, slot, hand]
            work.frequencies[decision, slot] = frequency
            if slot:
                frequency = _narrow(layout, work, strategy, decision, slot, own, places)
                _block(layout, work, places)
                work.shares[places] = work.shares[own] * frequency
                work.places[child] = places
                places += 1
            # Play goes on after a fold on the line, even if no hand should make it.
            least = 0.05 if slot == 0 == layout.played[decision] else 1e-6
            work.chances[child] = work.chances[node] * max(frequency, least)
        node += 1
    return count, places


@_compiler.inner_loop
def _narrow(
    layout: Layout, work: Work, strategy: Singles, decision: int, slot: int, before: int, after: int
) -> np.float32:
    """Write the range that takes an action, and return its share of the range before."""
    held, scratch, surprise = work.held, work.scratch, layout.surprise
    for hand in range(_WIDTH):
        scratch[0, hand] = strategy[decision, slot, hand] + surprise[hand]
    if layout.played[decision] == slot:
        for hand in range(_WIDTH):
            scratch[0, hand] = min(scratch[0, hand] + work.assumed[decision, hand], _ONE)
    total = _ZERO
    for hand in range(_WIDTH):
        scratch[0, hand] = scratch[0, hand] * held[before, hand] + _TRACE * layout.dealt[hand]
        total += scratch[0, hand]
    for hand in range(_WIDTH):
        held[after, hand] = scratch[0, hand] / total
    return total


@_compiler.inner_loop
def _block(layout: Layout, work: Work, place: int) -> None:
    """Card removal: take out the range's share that holds each of our cards, and put back what holds both."""
    held, removal, counts, scale = work.held, work.removal, layout.rank_counts, np.float32(1326 / 1225)
    for hand in range(_WIDTH):
        removal[place, hand] = scale + held[place, hand] / (np.float32(1225) * layout.dealt[hand] + _TINY)
    for rank in range(13):
        cards = _ZERO
        for hand in range(_WIDTH):
            cards += held[place, hand] * counts[rank, hand]
        blocked = cards * scale / np.float32(4)
        for hand in range(_WIDTH):
            removal[place, hand] -= blocked * counts[rank, hand]


@_compiler.entry_point
def multiply_down(layout: Layout, factors: Floats, products: Floats) -> None:
    """`products[node, seat]` becomes the product of `factors[decision, slot]` over the seat's choices."""
    for node in range(len(layout.actors)):
        actor, decision = layout.actors[node], layout.numbers[node]
        for slot in range(_SLOTS if actor >= 0 else 0):
            child = layout.children[decision, slot]
            if child >= 0:
                for seat in range(products.shape[1]):
                    products[child, seat] = products[node, seat]
                products[child, actor] *= factors[decision, slot]


@_compiler.entry_point
def ascend(layout: Layout, endings: Endings, work: Work, strategy: Singles, count: int, mode: int) -> None:
    """Work out the values at the nodes that `descend` visited."""
    for index in range(count - 1, -1, -1):
        node = work.visited[index]
        if layout.actors[node] < 0:
            _price_ending(layout, endings, work, node)
            continue
        _value_for_others(layout, work, node)
        _value_for_actor(layout, work, strategy, node, mode == BEST)
        if mode == LEARN:
            _learn(layout, work, node)


@_compiler.inner_loop
def _value_for_others(layout: Layout, work: Work, node: int) -> None:
    """Each action counts by its chance, given the cards of the player who waits."""
    actor, decision = layout.actors[node], layout.numbers[node]
    values, chances, removal = work.values, work.scratch, work.removal
    before = work.places[layout.ranges[node, actor]]
    for hand in range(_WIDTH):
        chances[0, hand] = _ZERO
    for seat in range(layout.rows.shape[1]):
        work.folded_values[node, seat] = 0
    for slot in range(_SLOTS):
        child, frequency = layout.children[decision, slot], work.frequencies[decision, slot]
        if child < 0:
            continue
        for seat in range(layout.rows.shape[1]):
            work.folded_values[node, seat] += frequency * work.folded_values[child, seat]
        if slot:
            after = work.places[child]
            for hand in range(_WIDTH):
                chances[slot, hand] = frequency * removal[after, hand] / removal[before, hand]
                chances[0, hand] += chances[slot, hand]
    for hand in range(_WIDTH):
        # Only an assumed range can make the chances pass 1.
        chances[_SLOTS, hand] = _ONE / max(chances[0, hand], _ONE)
        chances[0, hand] = max(_ONE - chances[0, hand], _ZERO)
    for seat in range(layout.rows.shape[1]):
        row = layout.rows[node, seat]
        if row < 0 or seat == actor:
            continue
        source = layout.rows[layout.children[decision, 0], seat]
        for hand in range(_WIDTH):
            chances[_SLOTS + 1, hand] = chances[0, hand] * values[source, hand]
        for slot in range(1, _SLOTS):
            if layout.children[decision, slot] >= 0:
                source = layout.rows[layout.children[decision, slot], seat]
                for hand in range(_WIDTH):
                    chances[_SLOTS + 1, hand] += chances[slot, hand] * values[source, hand]
        for hand in range(_WIDTH):
            values[row, hand] = chances[_SLOTS + 1, hand] * chances[_SLOTS, hand]


@_compiler.inner_loop
def _value_for_actor(layout: Layout, work: Work, strategy: Singles, node: int, best: bool) -> None:
    """Leaves each action's value in its slot's row of `scratch`."""
    seat, decision = layout.actors[node], layout.numbers[node]
    values, options, row = work.values, work.scratch, layout.rows[node, seat]
    fold = work.folded_values[layout.children[decision, 0], seat]
    for hand in range(_WIDTH):
        options[0, hand] = fold
        values[row, hand] = strategy[decision, 0, hand] * fold
    for slot in range(1, _SLOTS):
        if layout.children[decision, slot] >= 0:
            source = layout.rows[layout.children[decision, slot], seat]
            for hand in range(_WIDTH):
                options[slot, hand] = values[source, hand]
            for hand in range(_WIDTH):
                values[row, hand] += strategy[decision, slot, hand] * options[slot, hand]
    if not best:
        return
    for hand in range(_WIDTH):
        options[_SLOTS, hand] = -1e30
    for slot in range(_SLOTS):
        if layout.free[decision, slot]:
            for hand in range(_WIDTH):
                options[_SLOTS, hand] = max(options[_SLOTS, hand], options[slot, hand])
    for hand in range(_WIDTH):
        values[row, hand] = options[_SLOTS, hand]
    lock = layout.locks[decision]
    for slot in range(_SLOTS if lock >= 0 else 0):
        if layout.children[decision, slot] >= 0:
            for hand in range(_WIDTH):
                values[row, hand] += layout.locked[lock, slot, hand] * (
                    options[slot, hand] - options[_SLOTS, hand]
                )


@_compiler.inner_loop
def _learn(layout: Layout, work: Work, node: int) -> None:
    """One step of discounted, predictive regret matching, from the action values in `scratch`."""
    seat, decision = layout.actors[node], layout.numbers[node]
    options, regrets, latest, average = work.scratch, work.regrets, work.latest, work.average
    own, row, lock = work.places[layout.ranges[node, seat]], layout.rows[node, seat], layout.locks[decision]
    work.visits[decision] += 1
    step = work.visits[decision]
    keep, fade = np.float32(step**2 / (step**2 + 1)), np.float32((step / (step + 1)) ** 6)
    others = np.float32(
        work.chances[node] / work.shares[own] / work.usual_chances[decision] * work.periods[node] + 1e-9
    )
    share = np.float32(work.shares[own] * work.periods[node])
    baseline, total, say = _SLOTS, _SLOTS + 1, _SLOTS + 2
    for hand in range(_WIDTH):
        options[baseline, hand] = work.values[row, hand]
        options[total, hand] = _ZERO
        options[say, hand] = share * work.held[own, hand] + np.float32(1e-15)
    if lock >= 0:
        _free_baseline(layout, work, decision, baseline)
    for slot in range(_SLOTS):
        if layout.children[decision, slot] >= 0:
            for hand in range(_WIDTH):
                kept = fade * average[decision, slot, hand]
                average[decision, slot, hand] = (
                    kept + options[say, hand] * latest[decision, slot, hand] + _TINY
                )
        if layout.free[decision, slot]:
            for hand in range(_WIDTH):
                gain = others * (options[slot, hand] - options[baseline, hand])
                regret = max(keep * regrets[decision, slot, hand] + gain, _ZERO)
                regrets[decision, slot, hand] = regret
                options[slot, hand] = max(regret + _PREDICTED * gain, _ZERO) + _TINY * (
                    latest[decision, slot, hand] + np.float32(1e-6)
                )
            for hand in range(_WIDTH):
                options[total, hand] += options[slot, hand]
    for hand in range(_WIDTH):
        options[say, hand] = _ONE
    for slot in range(_SLOTS if lock >= 0 else 0):
        for hand in range(_WIDTH):
            latest[decision, slot, hand] = layout.locked[lock, slot, hand]
            options[say, hand] -= layout.locked[lock, slot, hand]
    for hand in range(_WIDTH):
        options[total, hand] = max(options[say, hand], _ZERO) / options[total, hand]
    for slot in range(_SLOTS):
        if layout.free[decision, slot]:
            for hand in range(_WIDTH):
                latest[decision, slot, hand] = max(options[slot, hand] * options[total, hand], _TRACE)
            for hand in range(_WIDTH if lock >= 0 else 0):
                latest[decision, slot, hand] += layout.locked[lock, slot, hand]


@_compiler.inner_loop
def _free_baseline(layout: Layout, work: Work, decision: int, baseline: int) -> None:
    """Regrets at a locked decision are measured against the part of each hand that is free."""
    for hand in range(_WIDTH):
        value, weight = _ZERO, _ZERO
        for slot in range(_SLOTS):
            if layout.free[decision, slot]:
                fixed = layout.locked[layout.locks[decision], slot, hand]
                part = max(work.latest[decision, slot, hand] - fixed, np.float32(1e-9))
                value += part * work.scratch[slot, hand]
                weight += part
        work.scratch[baseline, hand] = value / weight


@_compiler.inner_loop
def _price_ending(layout: Layout, endings: Endings, work: Work, node: int) -> None:
    """`scratch` holds each role's equity on the flop, then their edges, then their weights, then working."""
    ending = layout.numbers[node]
    live, active, roles = endings.live[ending], endings.active[ending], endings.players.shape[1]
    values, scratch, removal, worth = work.values, work.scratch, work.removal, endings.values
    beats, wins = 3 * roles, 3 * roles + 1
    all_wins, tied = _ZERO, _ZERO
    for role in range(live):
        seat = endings.players[ending, role]
        row, own = layout.rows[node, seat], work.places[layout.ranges[node, seat]]
        correlation, mean, weight = work.correlation_rows[ending, role], roles + role, 2 * roles + role
        for hand in range(_WIDTH):
            values[row, hand] = worth[ending, role, 0]
        if live == 1:
            scratch[wins, 0] = all_wins = _ONE
            break
        for beaten in range(1, live):
            rival = endings.players[ending, beaten - 1 if beaten <= role else beaten]
            place = work.places[layout.ranges[node, rival]]
            if beaten == 1:
                for hand in range(_WIDTH):
                    scratch[weight, hand] = work.held[own, hand] * removal[place, hand]
                    equity = work.equity[place, hand] / removal[place, hand]
                    scratch[beats, hand] = scratch[mean, hand] = equity
            else:
                for hand in range(_WIDTH):
                    scratch[weight, hand] *= removal[place, hand]
                    equity = work.equity[place, hand] / removal[place, hand]
                    so_far = scratch[beats, hand]
                    spread = np.sqrt(max(so_far * (_ONE - so_far) * equity * (_ONE - equity), _ZERO))
                    both = so_far * equity + work.correlations[correlation, hand] * spread
                    scratch[beats, hand] = min(both, min(so_far, equity))
                    scratch[mean, hand] += equity if beaten < active else _ZERO
            gain = worth[ending, role, beaten] - worth[ending, role, beaten - 1]
            for hand in range(_WIDTH):
                values[row, hand] += gain * scratch[beats, hand]
            if beaten == active - 1 and role < active:
                for hand in range(_WIDTH):
                    scratch[role, hand] = scratch[beats, hand]
        total, won = _TINY, _ZERO
        for hand in range(_WIDTH):
            total += scratch[weight, hand]
            won += scratch[weight, hand] * scratch[beats, hand]
        scratch[wins, role] = won / total
        all_wins += won / total
        if live == 3 and endings.losses[ending, role, 1] != endings.losses[ending, role, 2]:
            _price_losses(layout, endings, work, node, role, beats)
        if live == 2:
            # Equity counts a tie as half a win, which is wrong by this much with prizes or bounties.
            error = worth[ending, role, 2] - _HALF * (worth[ending, role, 0] + worth[ending, role, 1])
            tied = _ZERO
            for hand in range(_WIDTH):
                ties = work.ties[layout.ranges[node, rival], hand]
                values[row, hand] += error * ties
                tied += scratch[weight, hand] * ties
            tied /= total
    if active:
        _price_flop(layout, endings, work, node)
    for seat in range(layout.rows.shape[1]):
        value = tied * endings.bystanders[ending, 2, seat]
        for role in range(live):
            value += (scratch[wins, role] / all_wins - _HALF * tied) * endings.bystanders[ending, role, seat]
        work.folded_values[node, seat] = value


@_compiler.inner_loop
def _price_losses(layout: Layout, endings: Endings, work: Work, node: int, role: int, beats: int) -> None:
    """With prizes, it matters who wins when we lose: a rival who busts too may finish below us."""
    ending, equity, removal = layout.numbers[node], work.equity, work.removal
    first = work.places[layout.ranges[node, endings.players[ending, int(role == 0)]]]
    second = work.places[layout.ranges[node, endings.players[ending, 2 - int(role == 2)]]]
    won, dealt = _ZERO, _ZERO
    for hand in range(_WIDTH):
        won += work.held[first, hand] * equity[second, hand]
        dealt += work.held[first, hand] * removal[second, hand]
    losses, row = endings.losses, layout.rows[node, endings.players[ending, role]]
    if_last = losses[ending, role, 2] + won / dealt * (losses[ending, role, 1] - losses[ending, role, 2])
    for hand in range(_WIDTH):
        middle = equity[second, hand] / removal[second, hand] - work.scratch[beats, hand]
        last = _ONE - equity[first, hand] / removal[first, hand] - middle
        work.values[row, hand] += middle * losses[ending, role, 0] + last * if_last


@_compiler.inner_loop
def _price_flop(layout: Layout, endings: Endings, work: Work, node: int) -> None:
    """Moves each hand from its equity to its share: see `flop_values`. Claims overwrite the edges."""
    ending, scratch, curves = layout.numbers[node], work.scratch, endings.curves
    active, roles = endings.active[ending], endings.players.shape[1]
    totals, leads, spreads = 3 * roles + 2, 3 * roles + 3, 3 * roles + 4
    each, all_spreads, all_claims = np.float32(1 / (active - 1)), _ZERO, _ZERO
    for role in range(active):
        edges, weights = roles + role, 2 * roles + role
        total, first, second = _TINY, _ZERO, _ZERO
        for hand in range(_WIDTH):
            scratch[edges, hand] = scratch[edges, hand] * each - _HALF
        for hand in range(_WIDTH):
            total += scratch[weights, hand]
            first += scratch[weights, hand] * scratch[edges, hand]
            second += scratch[weights, hand] * scratch[edges, hand] * scratch[edges, hand]
        lead = first / total
        spread = np.sqrt(max(second / total - lead * lead, _ZERO))
        scratch[totals, role] = total
        scratch[leads, role] = min(max(lead, -LARGEST_LEAD), LARGEST_LEAD)
        scratch[spreads, role] = min(max(spread, LEAST_SPREAD), LARGEST_SPREAD) - USUAL_SPREAD
        all_spreads += scratch[spreads, role]
    for role in range(active):
        claims, curve, claimed = roles + role, endings.flop_curves[ending, role], _ZERO
        lead, own = scratch[leads, role], scratch[spreads, role]
        rival = (all_spreads - own) * each
        for hand in range(_WIDTH):
            x = scratch[claims, hand]
            factor = _quadratic(curves, curve, 0, hand, x) + lead * _quadratic(curves, curve, 3, hand, x)
            factor += own * _quadratic(curves, curve, 6, hand, x) + rival * _quadratic(
                curves, curve, 9, hand, x
            )
            scratch[claims, hand] = scratch[role, hand] * max(factor, _LEAST_REALISED)
        for hand in range(_WIDTH):
            claimed += scratch[2 * roles + role, hand] * scratch[claims, hand]
        all_claims += claimed / scratch[totals, role]
    for role in range(active):
        row, pot = layout.rows[node, endings.players[ending, role]], endings.flop_pots[ending, role]
        for hand in range(_WIDTH):
            work.values[row, hand] += pot * (scratch[roles + role, hand] / all_claims - scratch[role, hand])


@_compiler.inner_loop
def _quadratic(curves: Singles, curve: int, first: int, hand: int, x: np.float32) -> np.float32:
    value: np.float32 = curves[curve, first + 1, hand] + x * curves[curve, first + 2, hand]
    return value * x + np.float32(curves[curve, first, hand])
