"""Which played decisions the push/fold solver can grade honestly, and its verdict on each."""

from dataclasses import dataclass
from math import isclose

from core.drills.all_in.spot import AllInSpot
from core.drills.grading import CLEAR_LOSS
from core.drills.scenario import Grade, Level, Option, Scenario
from core.errors import UserError
from core.histories.hand import Hand
from core.poker.cards import Card
from core.poker.hand_state import Move
from core.poker.pushfold.game import Game, Node
from core.poker.pushfold.solver import solve
from core.poker.street import Street
from core.review.field import Field
from core.review.table import Moment

DEEPEST_BIG_BLINDS = 20
# Players often keep a chip or two back from a shove.
_COMMITTED = 0.9


@dataclass(frozen=True)
class ShortStackSpot:
    game: Game
    node: Node
    went_all_in: bool
    pricing_note: str


def find_spot(moment: Moment, field: Field) -> ShortStackSpot | str:
    """The spot, or the reason why the decision is not graded."""
    hand, action = moment.hand, moment.action
    if reason := _outside_the_model(moment):
        return reason
    pricing = field.pricing(hand)
    stacks = tuple(hand.players[player].stack for player in hand.order)
    try:
        game = Game(stacks, hand.blinds, pricing.payouts, pricing.others)
    except UserError:
        return "the stacks are outside what the solver follows"
    if not _same_posts(game, hand):
        return "there is a straddle, extra money, or a short or missing blind"
    hero = hand.order.index(action.player)
    entered = {hand.order.index(earlier.player) for earlier in moment.earlier if earlier.paid}
    node = (*(seat for seat in range(hero) if seat in entered or game.is_all_in_by_posting(seat)), hero)
    if len(node) > 3:
        return "three or more players were already all-in"
    if node == (game.seats - 1,) or not game.has_choice(node):
        return "staying in cost nothing"
    if len(node) == 1 and action.move is not Move.FOLD and not _commits(moment):
        return "the solver compares only shoving with folding"
    return ShortStackSpot(game, node, action.move is not Move.FOLD, pricing.note)


def _outside_the_model(moment: Moment) -> str | None:
    hand, action = moment.hand, moment.action
    deepest = DEEPEST_BIG_BLINDS * hand.heading.big_blind
    if action.street is not Street.PREFLOP:
        return "play after the flop depends on ranges that we do not know"
    if hand.heading.bounties:
        return "bounties change the price of every all-in"
    if not hand.heading.no_limit or hand.heading.cap:
        return "the betting is limited or capped"
    if moment.effective_stack() > deepest:
        return f"the stacks are deeper than {DEEPEST_BIG_BLINDS} big blinds"
    if not hand.players[action.player].cards:
        return "the file does not show your cards"
    if action.move is Move.CHECK:
        return "staying in cost nothing"
    entries = [
        Moment(hand, step) for step, earlier in enumerate(moment.earlier) if earlier.move is not Move.FOLD
    ]
    if any(entry.action.player == action.player or not _commits(entry) for entry in entries):
        return "the pot was limped or raised short of all-in"
    if entries and entries[0].effective_stack() > deepest:
        return f"the shove was for more than {DEEPEST_BIG_BLINDS} big blinds"
    return None


def _commits(moment: Moment) -> bool:
    """Whether the action puts in all, or nearly all, that can be lost."""
    hand, action = moment.hand, moment.action
    room = [player.stack - player.ante - player.dead for player in hand.players]
    rivals = (chips for seat, chips in enumerate(room) if seat != action.player and seat not in moment.folded)
    return action.total >= _COMMITTED * min(room[action.player], max(rivals, default=0))


def _same_posts(game: Game, hand: Hand) -> bool:
    antes = (*game.antes[:-1], game.antes[-1] + game.dead_ante)
    posted = (hand.players[player] for player in hand.order)
    return not hand.added and all(
        not player.dead and isclose(player.ante, ante) and isclose(player.blind, blind)
        for player, ante, blind in zip(posted, antes, game.posted_blinds, strict=True)
    )


@dataclass(frozen=True)
class Verdict:
    chosen: Option
    best: Option
    lost: float
    """In big blinds. An ICM loss is turned into chips at what a chip is worth to the hero."""
    by_icm: bool
    pricing_note: str
    reasons: tuple[str, ...]
    """Markdown, the most telling first."""
    scenario: Scenario | None
    """The spot as a question, with no names, no result and no id. None for a toss-up, which has no error."""


def grade_spot(played: ShortStackSpot, cards: tuple[Card, ...]) -> Verdict:
    spot = AllInSpot(solve(played.game), played.node, cards)
    fold, all_in = spot.options
    chosen, other = (all_in, fold) if played.went_all_in else (fold, all_in)
    is_clear = max(fold.loss or 0, all_in.loss or 0) > CLEAR_LOSS
    return Verdict(
        chosen=chosen,
        best=chosen if chosen.grade is Grade.BEST else other,
        lost=0.0 if chosen.grade is Grade.BEST else abs(spot.decision.gain),
        by_icm=bool(played.game.payouts),
        pricing_note=played.pricing_note,
        reasons=(all_in.explanation, *spot.working()),
        scenario=None
        if spot.is_toss_up
        else spot.scenario(Level.INTERMEDIATE if is_clear else Level.ADVANCED),
    )
