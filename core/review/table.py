"""The table as it stood at some moment of a hand."""

from dataclasses import dataclass

from core.figures import FACE_DOWN, Seat, TableFigure
from core.histories.hand import Action, Hand, Move, Street
from core.poker.blinds import Blinds
from core.poker.cards import card_names
from core.poker.positions import MOST_SEATS, seat_names
from core.text import number


def blinds_of(hand: Hand) -> Blinds:
    small, big = hand.heading.small_blind, hand.heading.big_blind
    ante = max(player.ante for player in hand.players)
    if hand.antes == ante:
        return Blinds(small, big, big_blind_ante=ante)
    return Blinds(small, big, ante=ante)


def positions_of(hand: Hand) -> tuple[str, ...]:
    """[player]. If the small blind is dead, the seat before the big blind is the button."""
    players = len(hand.players)
    names = seat_names(players)
    before_big_blind = hand.players[hand.order[-2]]
    if (
        2 < players < MOST_SEATS
        and not before_big_blind.blind
        and before_big_blind.stack > before_big_blind.ante
    ):
        names = tuple(name for name in seat_names(players + 1) if name != "SB")
    return tuple(names[hand.order.index(player)] for player in range(players))


@dataclass(frozen=True)
class Moment:
    """Just before `hand.actions[step]`."""

    hand: Hand
    step: int

    @property
    def action(self) -> Action:
        return self.hand.actions[self.step]

    @property
    def earlier(self) -> tuple[Action, ...]:
        return self.hand.actions[: self.step]

    @property
    def put_in(self) -> list[float]:
        """[player]: over the whole hand so far."""
        totals = [player.ante + player.dead + player.blind for player in self.hand.players]
        for action in self.earlier:
            totals[action.player] += action.paid
        return totals

    @property
    def folded(self) -> list[int]:
        return [action.player for action in self.earlier if action.move is Move.FOLD]

    @property
    def pot(self) -> float:
        return round(sum(self.put_in) + self.hand.added, 6)

    def pot_after_call(self) -> float:
        """All that the player to act could win by calling, the call included."""
        actor, bets = self.action.player, self.put_in
        bets[actor] += self.action.to_call
        reach = bets[actor] - self.hand.dead_money[actor]
        pairs = zip(bets, self.hand.dead_money, strict=True)
        return sum(dead + min(bet - dead, reach) for bet, dead in pairs) + self.hand.added

    def effective_stack(self) -> float:
        """The most that the player to act could lose in the hand, counted from before posting."""
        actor, out = self.action.player, self.folded
        rivals = [p.stack for seat, p in enumerate(self.hand.players) if seat != actor and seat not in out]
        return min(self.hand.players[actor].stack, max(rivals, default=0))


def table_figure(hand: Hand, step: int | None) -> TableFigure:
    """Before the action at `step`, or as the cards were dealt. Seats go by position, and nobody is named."""
    moment = Moment(hand, step or 0)
    street = moment.action.street if step else Street.PREFLOP
    positions, put_in, folded = positions_of(hand), moment.put_in, moment.folded
    latest = {action.player: action for action in moment.earlier if action.street is street}

    def seat(index: int) -> Seat:
        player, action, is_hero = hand.players[index], latest.get(index), index == hand.hero
        bet = action.total if action else 0 if street else player.blind
        behind = round(player.stack - put_in[index], 6)
        cards = card_names(player.cards) if is_hero and player.cards else (FACE_DOWN, FACE_DOWN)
        return Seat(
            name=f"You ({positions[index]})" if is_hero else positions[index],
            stack=number(behind),
            bet=number(bet) if bet else "",
            action="" if index in folded else "all-in" if not behind else f"{action.move}s" if action else "",
            cards=() if index in folded else cards,
            hero=is_hero,
            button=positions[index] == ("BTN" if "BTN" in positions else "SB"),
            folded=index in folded,
        )

    return TableFigure(
        seats=tuple(map(seat, hand.order)),
        board=card_names(hand.board(street)),
        pot=number(moment.pot),
        captions=(f"Blinds {blinds_of(hand).text}",),
    )
