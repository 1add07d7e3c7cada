"""Main and side pots. Intermediate spots add folded chips, and advanced ones more pots and ties."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.drills.amounts import Slip, amount_options
from core.drills.dealing import between, pick, retry, shuffled
from core.drills.question import Question
from core.drills.scenario import Level, Scenario
from core.drills.showdowns import deal_showdown, rows_text, some_ranks, stacked_deck
from core.figures import Seat, TableFigure
from core.poker.cards import card_names
from core.poker.hand_wording import hand_name
from core.poker.pots import Pot, build_pots, pot_name, uncalled_bets
from core.poker.showdown import HOLDEM, settle
from core.poker.showdown_wording import players_named, showdown_figure
from core.text import listed, number

CONCEPTS = {
    "main-pot": "The size of the main pot",
    "side-pot": "The size of a side pot",
    "uncalled-bet": "Uncalled bets",
    "most-to-win": "The most that an all-in player can win",
    "payout": "Paying each pot at showdown",
}
MISTAKES = {
    "miscounts-main-pot": "you miscount the main pot",
    "miscounts-side-pot": "you miscount side pots",
    "misreads-uncalled": "you misjudge how much of a bet is returned",
    "misjudges-reach": "you misjudge how much an all-in player can win",
    "pays-wrong-pots": "you pay pots to the wrong players",
}
_RULE = (
    "A player can win from each opponent only as much as they put in themselves. "
    "Chips above that form side pots."
)


@dataclass(frozen=True)
class Betting:
    """What each player put in over a whole hand."""

    bets: tuple[int, ...]
    folded: tuple[int, ...]

    @cached_property
    def pots(self) -> tuple[Pot[int], ...]:
        return build_pots(self.bets, self.folded)

    @cached_property
    def live(self) -> list[int]:
        """Shortest first."""
        return sorted(
            set(range(len(self.bets))) - set(self.folded), key=lambda player: (self.bets[player], player)
        )

    @property
    def returned(self) -> int:
        return sum(uncalled_bets(self.bets))

    @property
    def dead(self) -> int:
        return sum(self.bets[player] for player in self.folded)

    def dead_in(self, index: int) -> int:
        return sum(self.pots[index].paid[player] for player in self.folded)

    def pot_name(self, index: int) -> str:
        name = pot_name(index, len(self.pots))
        return name if name[-1].isdigit() else f"the {name}"

    def sum_of(self, index: int) -> str:
        """`3 × 400 + 150 = 1,350`."""
        pot = self.pots[index]
        layer = max(pot.paid)
        terms = [
            f"{pot.paid.count(layer)} × {number(layer)}",
            *(number(chips) for chips in pot.paid if 0 < chips < layer),
        ]
        return f"{' + '.join(terms)} = {number(pot.amount)}"

    def action(self, player: int) -> str:
        if player in self.folded:
            return "folded"
        return "all-in" if self.bets[player] < max(self.bets) or self.returned else ""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(
            Seat(
                name=players_named([player]),
                bet=number(bet),
                action=self.action(player),
                folded=player in self.folded,
            )
            for player, bet in enumerate(self.bets)
        )

    def question(
        self, rng: np.random.Generator, asked: str, right: int, reason: str, slips: list[Slip], mistake: str
    ) -> Question:
        def line(player: int) -> str:
            action = self.action(player)
            return f"• {players_named([player])}: {number(self.bets[player])}" + (
                f", {action}" if action else ""
            )

        working = [
            f"{pot_name(index, len(self.pots)).capitalize()}: {self.sum_of(index)}, "
            f"for {players_named(pot.contenders)}."
            for index, pot in enumerate(self.pots)
        ]
        if self.returned:
            working.append(f"Uncalled: {number(self.returned)} goes back to {players_named(self.live[-1:])}.")
        players = range(len(self.bets))
        return Question(
            text="\n".join(
                ("The betting is over. Each player has put in:", *map(line, players), f"**{asked}**")
            ),
            spot={"bets": list(self.bets), "folded": list(self.folded)},
            options=amount_options(rng, right, reason, slips, mistake),
            assumptions=("The amounts cover the whole hand, blinds and antes included.",),
            working=(_RULE, *working),
            figure=TableFigure(seats=self.seats),
        )


def _bet(rng: np.random.Generator, level: Level, uncalled: bool) -> Betting:
    chip = pick(rng, (100, 1000) if level is Level.BEGINNER else (25, 50, 100))
    sizes = 3 if level is Level.ADVANCED else 2
    steps = sorted(shuffled(rng, range(3, 16 if level is Level.BEGINNER else 41))[:sizes])
    live = [*steps, steps[-1] + (between(rng, 1, 12) if uncalled else 0)]
    folders = {Level.BEGINNER: 0, Level.INTERMEDIATE: 1, Level.ADVANCED: between(rng, 1, 2)}[level]
    # An advanced spot's first folder has chips in a side pot too.
    spans = [(steps[0] + 1, steps[-1] - 1), (1, steps[0] - 1)][level is not Level.ADVANCED :][:folders]
    seats = shuffled(rng, [*((bet, False) for bet in live), *((between(rng, *span), True) for span in spans)])
    return Betting(
        tuple(chip * bet for bet, _ in seats), tuple(seat for seat, (_, out) in enumerate(seats) if out)
    )


def _asking(question: Question, asks: str, **facts: int) -> Question:
    return replace(question, spot={**question.spot, "asks": asks, **facts})


def _main_pot(rng: np.random.Generator, betting: Betting) -> Question:
    main, shortest = betting.pots[0].amount, betting.bets[betting.live[0]]
    reason = (
        f"The main pot takes up to {number(shortest)}, the shortest all-in, from everyone: "
        f"{betting.sum_of(0)}."
    )
    slips = [
        (main - betting.dead_in(0), "That leaves out the folded chips, which stay in the pot."),
        (main - betting.dead_in(0) + betting.dead, "That puts all the folded chips in the main pot."),
        (shortest * len(betting.bets), "That counts more than a folded player put in."),
        (main - shortest, "That leaves out the all-in player's own chips."),
        (sum(betting.bets), "That is every chip, as if there were no side pot."),
        (
            sum(min(bet, betting.bets[betting.live[1]]) for bet in betting.bets),
            "That counts up to the second-shortest stack.",
        ),
        (shortest, "That is only one player's part."),
    ]
    return _asking(
        betting.question(rng, "How big is the main pot?", main, reason, slips, "miscounts-main-pot"),
        "pot",
        pot_index=0,
    )


def _side_pot(rng: np.random.Generator, betting: Betting) -> Question:
    index = between(rng, 1, len(betting.pots) - 1)
    pot, name = betting.pots[index], betting.pot_name(index)
    floor, cap = (betting.bets[player] for player in betting.live[index - 1 : index + 1])
    reason = (
        f"{name.capitalize()} holds each player's chips between {number(floor)} and {number(cap)}: "
        f"{betting.sum_of(index)}."
    )
    slips = [
        (pot.amount - betting.dead_in(index), "That leaves out a folded player's chips, which stay in."),
        (pot.amount + betting.returned, "That includes the uncalled bet, which goes back."),
        (
            pot.amount + betting.dead - betting.dead_in(index),
            "That adds folded chips that belong in another pot.",
        ),
        (cap - floor, "That is only one player's part."),
        (pot.amount + cap - floor, "That counts a player who has no chips this high."),
        (cap * len(pot.contenders), "That counts chips that are already in an earlier pot."),
        (betting.pots[0].amount, "That is the main pot."),
    ]
    question = betting.question(rng, f"How big is {name}?", pot.amount, reason, slips, "miscounts-side-pot")
    numbering = (
        ("Side pots are numbered from the one that the most players contest.",)
        if len(betting.pots) > 2
        else ()
    )
    return _asking(replace(question, assumptions=question.assumptions + numbering), "pot", pot_index=index)


def _uncalled_bet(rng: np.random.Generator, betting: Betting) -> Question:
    hero = betting.live[-1]
    *shorter, second, top = (betting.bets[player] for player in betting.live)
    reason = (
        f"The most that anyone else put in is {number(second)}, so the rest was never called: "
        f"{number(top)} − {number(second)} = {number(betting.returned)}."
    )
    slips = [
        (top - bet, f"That measures against the {number(bet)} all-in, but another player matched more.")
        for bet in shorter
    ]
    slips += [
        (0, "Chips that nobody matched are in no pot, so they cannot be lost."),
        (betting.pots[-1].amount, "That is a side pot, which still has to be won."),
        (second, "That is the part that was called."),
    ]
    asked = f"How much goes back to {players_named([hero])} before the showdown?"
    return _asking(
        betting.question(rng, asked, betting.returned, reason, slips, "misreads-uncalled"),
        "returned",
        hero=hero,
    )


def _most_to_win(rng: np.random.Generator, betting: Betting) -> Question:
    # With several all-ins, not the shortest: that would only ask for the main pot again.
    reach = max(1, len(betting.pots) - 1)
    hero = betting.live[reach - 1]
    stake, amounts = betting.bets[hero], [pot.amount for pot in betting.pots[:reach]]
    most = sum(amounts)
    taken = " + ".join(number(min(bet, stake)) for bet in betting.bets)
    reason = (
        f"{players_named([hero])} can win up to {number(stake)} from each player: {taken} = {number(most)}."
    )
    slips = [
        (sum(betting.bets), "That is every chip, including those that this player did not match."),
        (
            most - sum(map(betting.dead_in, range(reach))),
            "That leaves out the folded chips, which stay in the pot.",
        ),
        (stake * len(betting.bets), "That counts more than some players put in."),
        (amounts[0], "That is the main pot alone, and this player is in a side pot too."),
        (most - stake, "That is the profit; the pot also holds the player's own chips."),
        (most + betting.pots[-1].amount, "That adds a side pot that this player is not in."),
        (2 * stake, "That is a double-up against one opponent, and there are more."),
    ]
    asked = f"If {players_named([hero])} has the best hand, how many chips do they collect?"
    return _asking(
        betting.question(rng, asked, most, reason, slips, "misjudges-reach"), "most-to-win", hero=hero
    )


def _payout(rng: np.random.Generator, betting: Betting, tie: bool) -> Question | None:
    deal = deal_showdown(rng, HOLDEM, len(betting.bets), stacked_deck(rng, some_ranks(rng, 10)))
    hands = {player: deal.hands[player] for player in sorted(betting.live)}
    showdown = settle(
        [
            HOLDEM.show(hands[player], deal.board) if player in hands else None
            for player in range(len(betting.bets))
        ],
        betting.bets,
    )
    winners = [award.high for award in showdown.awards]
    whole = all(award.pot.amount % len(award.high) == 0 for award in showdown.awards)
    if len(set(winners)) == 1 or not whole or tie != any(len(group) > 1 for group in winners):
        return None
    paid = sorted({player for group in winners for player in group})
    hero = pick(rng, hands if rng.random() < 0.2 else paid)
    name, won = players_named([hero]), int(showdown.winnings[hero])
    parts = [
        f"{number(betting.pots[index].amount // len(group))} from {betting.pot_name(index)}"
        + (" (a split)" if len(group) > 1 else "")
        for index, group in enumerate(winners)
        if hero in group
    ]
    holds = f"{name} has {hand_name(showdown.holdings[hero].high)}, and"
    if showdown.returned[hero]:
        parts.append(f"the uncalled {number(betting.returned)}")
    reason = f"{holds} collects {listed(parts)}." if parts else f"{holds} is beaten in every pot they are in."
    hero_pots = [pot.amount for group, pot in zip(winners, betting.pots, strict=True) if hero in group]
    back = int(showdown.returned[hero])
    slips = [
        (0, "Each pot goes to the best hand among its own players, so losing one is not losing all."),
        (sum(hero_pots) + back, "That misses a tie, which splits a pot."),
        (won - back, "That leaves out the uncalled bet."),
        (
            sum(pot.amount for pot in betting.pots),
            "That is all the pots together, and they do not all go to one player.",
        ),
        *(
            (pot.amount, f"That is the size of {betting.pot_name(index)}.")
            for index, pot in enumerate(betting.pots)
        ),
        (max(0, won - betting.bets[hero]), "That is the profit; the pots also hold the player's own chips."),
    ]
    if hero not in paid or hero in winners[0]:
        slips[0] = (0, "This player does not leave empty-handed.")
    cards = rows_text(
        [("Board", deal.board), *((players_named([player]), own) for player, own in hands.items())]
    )
    question = betting.question(
        rng, f"How many chips does {name} collect in all?", won, reason, slips, "pays-wrong-pots"
    )
    story, _, asked = question.text.rpartition("\n")
    results = (
        f"{betting.pot_name(index).capitalize()} goes to {players_named(group)}, "
        f"with {hand_name(showdown.holdings[group[0]].high)}."
        for index, group in enumerate(winners)
    )
    seats = betting.seats
    return replace(
        question,
        text=f"{story}\nThe Hold'em showdown:\n{cards}\n{asked}",
        spot={
            **question.spot,
            "asks": "winnings",
            "hero": hero,
            "hands": [list(card_names(hands.get(player, ()))) for player in range(len(seats))],
            "board": list(card_names(deal.board)),
        },
        working=(*question.working, *results),
        figure=TableFigure(
            seats=tuple(
                seat.model_copy(update={"cards": card_names(hands.get(player, ()))})
                for player, seat in enumerate(seats)
            ),
            board=card_names(deal.board),
        ),
        answer_figure=showdown_figure(HOLDEM, showdown, deal.board),
    )


_ASKERS = {
    "main-pot": _main_pot,
    "side-pot": _side_pot,
    "uncalled-bet": _uncalled_bet,
    "most-to-win": _most_to_win,
}


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    concept = concept or pick(rng, CONCEPTS, (2, 2, 1, 2, 3))
    tie = level is Level.ADVANCED and rng.random() < 0.4

    def attempt() -> Question | None:
        betting = _bet(
            rng, level, concept == "uncalled-bet" or (level is not Level.BEGINNER and rng.random() < 0.5)
        )
        question = _ASKERS[concept](rng, betting) if concept in _ASKERS else _payout(rng, betting, tie)
        return question if question and len(question.options) > 2 else None

    return retry(attempt).filed("side-pots", level, concept)
