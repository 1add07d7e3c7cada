"""A typed hand's actions, played out by the rules up to hero's decision."""

import math
import re
from dataclasses import replace

from core.errors import UserError
from core.parsing.postflop_action import pot_share
from core.parsing.typed_hand.setting import Setting
from core.parsing.typed_hand.story import HERO, VILLAIN, Act, Deal, StatedPot
from core.parsing.typed_hand.vocabulary import SIZE
from core.parsing.unsuited import Cards
from core.poker.hand_state import HandState, Move, exact
from core.poker.preflop_solver.choices import Betting, default_raise
from core.poker.street import Street
from core.poker.table import Table
from core.text import number, quote

_USUAL_BET = {Street.FLOP: 1 / 3, Street.TURN: 2 / 3, Street.RIVER: 3 / 4}
_USUAL_RAISE = 3
_RAISES_BEFORE = {"open": 0, "limp": 0, "three_bet": 1, "four_bet": 2}
_ROUNDING = 0.1
"""How far, as a share, a typed pot, call or all-in may be from the true one."""
_LARGEST_BARE_BET = 3
"""In pots. A larger number with no unit may well be a percentage."""


class Replay:
    def __init__(self, setting: Setting, table: Table, board: Cards) -> None:
        self._setting, self._story, self._hero, self._board = setting, setting.story, setting.hero, board
        self._names, self._notes = table.names, setting.notes
        self.state = HandState.start(table)

    def to_decision(self) -> HandState:
        events = self._story.events
        before = self.state
        for place, event in enumerate(events):
            if isinstance(event, Deal):
                self._deal(event)
            elif isinstance(event, StatedPot):
                self._check_pot(event.amount)
            elif all(map(self._is_hero_s_question, events[place:])):
                break
            else:
                before = self._act(event)
        else:
            last = events[-1] if events else None
            is_hero_s = isinstance(last, Act) and before.waiting[:1] == (self._hero,)
            if isinstance(last, Act) and is_hero_s and self._story.ends_by_asking:
                self._notes.append(f"The question is about your last move, {quote(last.words)}.")
                return before
        return self._stop()

    def _is_hero_s_question(self, act: Act | Deal | StatedPot) -> bool:
        if not (isinstance(act, Act) and act.is_asked):
            return False
        if act.player:
            return act.player != VILLAIN and self._setting.seat(act.player) == self._hero
        state = self.state
        if state.street is Street.PREFLOP or state.waiting[:1] == (self._hero,) or not state.waiting:
            return True
        return not act.size and not state.to_call

    def _does(self, seat: int, verb: str) -> str:
        return f"You {verb}" if seat == self._hero else f"{self._names[seat]} {verb}s"

    def _stop(self) -> HandState:
        hero, state = self._hero, self.state
        if state.street is Street.PREFLOP:
            acted, entered = {action.player for action in state.actions}, Betting.of(state).entered
            for seat in map(self._setting.seat, self._story.opposed):
                if seat < hero and seat not in acted:
                    name = self._names[seat]
                    raise UserError(f"{name} acts before you: what did it do? Type it like `vs {name} open`.")
            if hero in state.waiting and state.actor != hero and not state.call_cost(hero) and not entered:
                raise UserError(
                    "The hand stops at no decision of yours: everyone folds, so the pot is yours."
                )
            if hero in state.waiting:
                self._pass_to(hero, "your turn")
        elif hero in state.waiting and not state.to_call and self._story.ends_by_asking:
            self._pass_to(hero, "your turn")
        state = self.state
        if state.waiting[:1] == (hero,):
            return state
        if hero in state.folded:
            cause = "you have folded. End it before your fold, or add a `?` after it"
        elif len(state.live) == 1:
            cause = "everyone else has folded, so the pot is yours"
        elif not state.stacks[hero]:
            cause = "you are all-in. End it before that, or add a `?` after it"
        elif state.waiting and (hero in state.waiting or state.actions[-1].player != hero):
            cause = f"it is {self._names[state.actor]}'s turn. Say what it does"
        elif state.waiting:
            cause = "you have just acted. Say what came next, or add a `?` to ask about that move"
        elif state.is_over or sum(state.stacks[seat] > 0 for seat in state.live) < 2:
            cause = "the betting is over. End it before the move that you are asking about"
        else:
            cause = (
                f"the {state.street.next} is due. Add it, or end before the move that you are asking about"
            )
        raise UserError(f"The hand stops at no decision of yours: {cause}.")

    def _pass_to(self, seat: int, words: str) -> None:
        """Before the flop, seats that are passed over fold. After it they check."""
        while (state := self.state).waiting and state.actor != seat and seat in state.waiting:
            actor, is_preflop = state.actor, state.street is Street.PREFLOP
            if state.to_call and (actor == self._hero or not is_preflop):
                raise UserError(
                    f"{self._does(actor, 'act')} before {words}, and the hand does not say how. "
                    "Give the actions in order."
                )
            if not state.to_call or actor in Betting.of(state).entered:
                on = "" if is_preflop else f" the {state.street}"
                self._notes.append(f"{self._does(actor, 'fold' if state.to_call else 'check')}{on}.")
            self.state = state.fold() if state.to_call else state.check_or_call()
        if state.waiting[:1] == (seat,):
            return
        if seat in state.folded:
            cause = f"has folded by then. The order is {', '.join(self._names)}"
        elif not state.stacks[seat]:
            cause = "is all-in by then"
        elif len(state.live) == 1:
            cause = "has won the pot by then, as everyone else has folded"
        elif state.waiting:
            cause = "has acted, and nobody has raised since"
        else:
            cause = "has no turn, as that round of betting is over. Add the next card first"
        raise UserError(f"I can't fit in {words}: {self._names[seat]} {cause}.")

    def _actor(self, act: Act) -> int:
        state, hero = self.state, self._hero
        rivals = [seat for seat in state.live if seat != hero]
        is_preflop = state.street is Street.PREFLOP
        if act.player == VILLAIN and not is_preflop and len(rivals) == 1:
            return rivals[0]
        if act.player:
            return self._setting.seat(act.player)
        if not state.waiting:
            raise UserError(f"The betting is over before {quote(act.words)}. Is a card missing?")
        raisers = [action.player for action in state.actions if action.move is Move.RAISE]
        if act.verb == "continuation_bet" and raisers:
            return raisers[-1]
        if not is_preflop:
            if not state.to_call and state.actor != hero and act.verb != "check" and len(state.waiting) > 1:
                self._notes.append(f"{quote(act.words)} is {self._names[state.actor]}'s, who acts first.")
            return state.actor
        entered = Betting.of(state).entered
        if act.verb == "fold":
            return state.actor
        if hero in state.waiting and not re.match(r"\S+s\b", act.words):
            return hero
        if len(owing := [seat for seat in state.waiting if seat in entered]) == 1:
            return owing[0]
        raise UserError(
            f"I can't tell who {quote(act.words)} is about. Name the seat, like `BB {act.words}`."
        )

    def _act(self, act: Act) -> HandState:
        """Plays it, and returns the hand as it stood when the player chose."""
        seat, words, hero = self._actor(act), quote(act.words), self._hero
        is_preflop = self.state.street is Street.PREFLOP
        if act.verb == "three_bet" and is_preflop and hero != seat and not Betting.of(self.state).raises:
            self._act(Act(HERO, "open", "open"))
        self._pass_to(seat, words)
        if act.verb in ("check_call", "check_raise"):
            is_call = act.verb == "check_call"
            if not self.state.to_call:
                self._act(Act(None, "check", act.words))
                self._act(Act(None, "bet", act.words, act.size if is_call else ""))
                self._pass_to(seat, words)
            act = replace(act, verb="call" if is_call else "raise")
        state = self.state
        self._check_verb(act)
        if act.verb == "fold":
            self.state = state.fold()
        elif act.verb in ("check", "call", "limp") or (act.verb == "shove" and not state.can_raise):
            self.state = state.check_or_call()
        else:
            self.state = state.raise_to(self._total(act))
        return state

    def _check_verb(self, act: Act) -> None:
        state, words = self.state, quote(act.words)
        name, is_preflop = self._names[state.actor], state.street is Street.PREFLOP
        if act.verb == "check" and state.to_call:
            raise UserError(f"{name} has a bet to call at {words}, so cannot check.")
        needs_a_bet = act.verb in ("call", "fold") or (act.verb == "raise" and not is_preflop)
        if needs_a_bet and not state.to_call:
            raise UserError(f"{name} faces no bet at {words}. Is an action missing?")
        if act.verb in ("bet", "continuation_bet") and state.to_call and not is_preflop:
            raise UserError(f"{name} already faces a bet at {words}. Type `raises`, or add the missing card.")
        if is_preflop and _RAISES_BEFORE.get(act.verb, raises := Betting.of(state).raises) != raises:
            raise UserError(
                f"{words} does not fit the raises before it. List each, like `CO opens, BTN 3bets`."
            )
        if act.verb == "continuation_bet" and is_preflop:
            raise UserError(f"{words} comes before any flop. Add it, like `Flop K72r`.")
        if act.size and act.verb in ("check", "fold"):
            raise UserError(f"A check or a fold takes no amount, but {words} has one.")
        size = SIZE.fullmatch(act.size)
        if size and size["percent"] and is_preflop:
            raise UserError(
                f"Before the flop, give {words} in big blinds. To fix a range, use `/preflop`'s `lock`."
            )
        if size and not size["chips"] and act.verb == "shove":
            self._notes.append(f"The stacks set the size of an all-in, so {quote(act.size)} is not used.")
        if size and size["chips"] and act.verb in ("call", "limp", "shove"):
            seat, typed = state.actor, self._setting.big_blinds(act.size, "bet")
            shoved = (
                state.all_in,
                state.stacks[seat],
                state.table.stacks[seat] if is_preflop else state.all_in,
            )
            right = shoved if act.verb == "shove" else (state.to_call, state.current_bet)
            if not any(_is_near(typed, each) for each in right):
                raise UserError(
                    f"That is {number(right[0], 1)}bb for {name}, which is not what {words} says. "
                    "Check the stacks, or leave the amount out."
                )

    def _total(self, act: Act) -> float:
        state, words = self.state, quote(act.words)
        name = self._names[state.actor]
        if not state.can_raise:
            raise UserError(f"{name} cannot raise at {words}: it can only call the all-in, or fold.")
        if act.verb == "shove":
            return state.all_in
        if not (size := SIZE.fullmatch(act.size)):
            return state.smallest_raise if act.verb == "least" else self._usual_total()
        is_amount = bool(size["chips"])
        if re.fullmatch(r"c?b[1-9]\d+", act.words) and int(act.size) >= 20:
            self._notes.append("`b33` and the like are percentages of the pot.")
            total, is_amount = int(act.size) / 100 * state.pot, False
        elif is_amount:
            total = self._setting.big_blinds(act.size, "bet")
        elif size["times"]:
            total = float(size["times"].replace(",", ".", 1).replace(",", "")) * (
                state.current_bet or state.pot
            )
        else:
            total = state.current_bet + pot_share(size) * (state.pot + state.to_call)
        is_bare = act.size.isdecimal() and is_amount and total == int(act.size)
        if is_bare and not state.current_bet and total > _LARGEST_BARE_BET * state.pot:
            raise UserError(f"Is {words} a share of the pot? Type `{act.size}%` or `{act.size}bb`.")
        if is_amount and total > state.all_in and not _is_near(total, state.all_in):
            raise UserError(f"{words} is more than the {number(state.all_in, 1)}bb that {name} has.")
        if total < state.smallest_raise and (is_amount or state.current_bet or not total):
            raise UserError(
                f"{words} is too small: the least is {number(state.smallest_raise)}bb. "
                "An amount is the total raised to."
            )
        return self._legal(total)

    def _usual_total(self) -> float:
        state = self.state
        if state.street is Street.PREFLOP:
            total, verb, where = default_raise(state) or state.smallest_raise, "raise", " to"
        elif state.current_bet:
            total, verb, where = _USUAL_RAISE * state.current_bet, "raise", f" the {state.street} to"
        else:
            total, verb, where = (
                round(_USUAL_BET[state.street] * state.pot, 1),
                "bet",
                f" the {state.street} for",
            )
        total = self._legal(total)
        self._notes.append(f"{self._does(state.actor, verb)}{where} {number(total, 1)}bb.")
        return total

    def _legal(self, total: float) -> float:
        return min(max(exact(round(total, 2)), self.state.smallest_raise), self.state.all_in)

    def _deal(self, deal: Deal) -> None:
        if self.state.street is Street.PREFLOP and not Betting.of(self.state).entered:
            self._play_usual_preflop()
        while (state := self.state).waiting:
            self.state = state.check_or_call() if self._stays() else state.fold()
        kind, raises = self._story.settings.get("pot_kind"), Betting.of(state).raises
        said = 2 if kind and kind.part("three") else 1 if kind and kind.part("single") else 0
        if kind and state.street is Street.PREFLOP and raises != said:
            raise UserError(
                f"The raises before the flop do not make a {quote(kind.text)}. List each of them."
            )
        if self._hero in state.folded or state.is_over:
            raise UserError(f"The hand is over for you before {quote(deal.cards)}. Check who folds.")
        self.state = state.deal(self._board[len(state.board) : state.street.next.board_size])

    def _stays(self) -> bool:
        """For a player whose last action of a street is left out."""
        state = self.state
        seat, entered = state.actor, Betting.of(state).entered
        named = {
            self._setting.seat(act.player) for act in self._story.acts if act.player in self._story.named
        }
        is_needed = seat in named or seat in map(self._setting.seat, self._story.opposed)
        if state.to_call and seat != self._hero and seat not in entered and not is_needed:
            return False
        where = "before the flop" if state.street is Street.PREFLOP else f"on the {state.street}"
        self._notes.append(f"{self._does(seat, 'call' if state.to_call else 'check')} {where}.")
        return True

    def _play_usual_preflop(self) -> None:
        """For `BTN vs BB, SRP`. The caller is filled in as the flop is dealt."""
        story = self._story
        first, second = (self._names[seat] for seat in sorted((self._hero, self._setting.seat(VILLAIN))))
        is_limped = "pot_kind" in story.settings and story.settings["pot_kind"].text.startswith("limped")
        self._act(Act(first, "limp" if is_limped else "open", "the first action"))
        if story.setting("pot_kind", "three"):
            self._act(Act(second, "three_bet", "the 3-bet"))
        else:
            self._pass_to(self._names.index(second), "the call")
            self.state = self.state.check_or_call()

    def _check_pot(self, text: str) -> None:
        typed, state = self._setting.big_blinds(text, "pot"), self.state
        pots = (state.pot, state.pot - sum(state.bets))
        if any(_is_near(typed, pot) for pot in pots):
            return
        sums = f"The bets make a pot of {number(state.pot, 1)}bb, not the {number(typed, 1)}bb typed"
        if not math.isclose(typed, state.pot, rel_tol=3 * _ROUNDING):
            raise UserError(f"{sums}. Is a bet or a caller missing?")
        self._notes.append(f"{sums}. Check the ante and the sizes.")


def _is_near(typed: float, right: float) -> bool:
    return math.isclose(typed, right, rel_tol=_ROUNDING, abs_tol=0.5)
