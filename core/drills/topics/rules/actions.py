"""What may the player to act do?"""

import numpy as np

from core.drills.building_blocks import between, pick, round_to
from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Level, Question
from core.drills.topics.rules.play import Play
from core.poker.hand_state import HandState
from core.poker.table import Limit
from core.text import number

_BET, _OPTION, _RAISE, _CALL = "Check or bet", "Check or raise", "Fold, call or raise", "Fold or call"


def short_step(play: Play, low: float, high: float) -> float:
    """The current bet plus a share, between these two, of a full raise."""
    extra = play.state.full_raise * play.rng.uniform(low, high)
    chip = 5 if play.small_blind < 100 else 25 if play.small_blind < 500 else 100
    return play.state.current_bet + round_to(extra, chip)


def _checked_to(play: Play) -> None:
    play.reach_any_street(live=3)
    for _ in range(between(play.rng, 1, 2)):
        play.check_or_call()


def _limped_to_big_blind(play: Play) -> None:
    limper = between(play.rng, 0, play.state.table.button)
    while play.state.actor != play.state.table.seats - 1:
        if play.state.actor == limper or play.rng.random() < 0.4:
            play.check_or_call()
        else:
            play.fold()


def _facing_a_bet(play: Play) -> None:
    play.reach_any_street(live=2)
    if play.rng.random() < 0.5:
        play.check_or_call()
    play.bet_or_raise()


def _covered(play: Play) -> None:
    _facing_a_bet(play)
    play.shorten_actor(round_to(play.state.current_bet * play.rng.uniform(0.4, 0.8), play.small_blind))


def _bettor_faces_all_in(play: Play) -> None:
    play.reach_any_street(live=3)
    play.bet_or_raise()
    play.shove(short_step(play, *pick(play.rng, ((0.2, 0.9), (1, 1.4)), (2, 1))))
    play.check_or_call()


def _all_in_before_first_turn(play: Play) -> None:
    play.reach_any_street(live=3)
    play.bet_or_raise()
    play.shove(short_step(play, 0.2, 0.9))


def _raiser_faces_all_in(play: Play) -> None:
    play.reach_any_street(live=3)
    play.bet_or_raise()
    play.bet_or_raise()
    play.shove(short_step(play, *pick(play.rng, ((0.6, 0.95), (1, 1.2)))))
    play.check_or_call()


def _two_short_all_ins(play: Play) -> None:
    play.reach_any_street(live=4)
    play.bet_or_raise()
    for _ in range(2):
        play.shove(short_step(play, 0.3, 0.7))
    play.check_or_call()


_SCRIPTS = {
    Level.BEGINNER: (_checked_to, _limped_to_big_blind, _facing_a_bet, _covered),
    Level.INTERMEDIATE: (_limped_to_big_blind, _bettor_faces_all_in, _all_in_before_first_turn),
    Level.ADVANCED: (_raiser_faces_all_in, _two_short_all_ins),
}


def _ruling(now: HandState) -> tuple[str, str]:
    """The right label and the reason."""
    owed, full = number(now.current_bet - now.bets[now.actor]), number(now.full_raise)
    if not now.current_bet:
        return (
            _BET,
            "Nobody has bet in this round, so there is nothing to call: check (pass for free) or bet.",
        )
    if not now.to_call:
        return _OPTION, "The big blind counts as a bet and nobody raised it, so its owner may check or raise."
    if now.all_in <= now.current_bet:
        return _CALL, (
            f"The bet of {owed} is more than the {number(now.to_call)} left, so a raise is out of reach. "
            "Calling all-in for less is always allowed."
        )
    if not now.is_open:
        return _CALL, (
            f"The bet has grown by only {owed} since this player acted, short of a full raise of {full}. "
            "That does not reopen the betting."
        )
    if all(now.stacks):
        check_raise = " Checking earlier takes no right away." if now.has_acted else ""
        return _RAISE, f"Facing a bet of {owed}, a player may give up, match it or increase it.{check_raise}"
    if not now.has_acted:
        return _RAISE, (
            f"The all-in added less than a full raise of {full}, but that stops only those who have already "
            "acted from raising. This player has not acted yet."
        )
    enough = "enough for a full raise" if owed == full else f"more than a full raise of {full}"
    return _RAISE, (
        f"The bet has grown by {owed} in all since this player acted, {enough}. That reopens the betting."
    )


def ask(rng: np.random.Generator, level: Level) -> Question:
    play = Play(rng, level, Limit.NO_LIMIT, between(rng, 4, 6))
    pick(rng, _SCRIPTS[level])(play)
    now = play.state
    right, reason = _ruling(now)

    def answer(label: str) -> Answer:
        if label == right:
            return Answer(label, reason)
        if now.to_call and label in (_BET, _OPTION):
            return Answer(label, "A player who faces a bet cannot check.", "misreads-options")
        return Answer(label, reason, "misreads-options" if all(now.stacks) else "misjudges-reopening")

    working = [f"Calling costs {number(now.to_call)}." if now.to_call else "Checking costs nothing."]
    if now.can_raise:
        smallest = "raise is to" if now.current_bet else "bet is"
        working.append(f"The smallest {smallest} {number(now.smallest_raise)}.")
    if not all(now.stacks):
        working.append("A full raise adds at least the largest bet or raise so far in the round.")
    return play.question(
        f"What may {play.hero} do?",
        "actions",
        grade_answers([answer(label) for label in (_BET, _OPTION, _CALL, _RAISE)]),
        working,
        ["Leave aside folding when a check is free."],
    )
