"""Small postflop spots."""

from core.parsing.ranges import parse_range
from core.poker.cards import cards_named, combo_of
from core.poker.postflop.spot import Spot, default_sizes

OOP_RANGE = "99-66, AQs-ATs, KTs+, QJs, T9s, 87s, 65s, AJo, KQo:0.5"
IP_RANGE = "TT+, 55, AJs+, A5s:0.5, KJs+, JTs, 98s, 76s, AQo+"


def spot_on(board, oop=OOP_RANGE, ip=IP_RANGE, pot=100, stack=150, bets=(0.75,), raises=(3,), **more):
    cards = cards_named(board)
    sizes = default_sizes(cards, bets, raises)
    return Spot(cards, (parse_range(oop), parse_range(ip)), pot, stack, sizes, **more)


def combo(name):
    return combo_of(*cards_named(name))
