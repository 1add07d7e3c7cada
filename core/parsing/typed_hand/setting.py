"""The table that a typed hand was played at, in big blinds. What is missing gets its usual value."""

from contextlib import suppress
from dataclasses import replace

from core.errors import UserError
from core.parsing.amounts import parse_amount, parse_count
from core.parsing.blinds import parse_blinds
from core.parsing.seats import parse_seat
from core.parsing.stack_list import StackList
from core.parsing.stacks import parse_stacks
from core.parsing.typed_hand.story import HERO, VILLAIN, Story
from core.parsing.typed_hand.vocabulary import SIZE
from core.parsing.typed_hand.words import EXAMPLE
from core.poker.hand_state import exact
from core.poker.preflop_solver.game import DEEPEST_STACK
from core.poker.table import FEWEST_SEATS, MOST_SEATS, Blinds, Table, seat_names
from core.text import listed, number, quote

_CASH_SEATS, _TOURNAMENT_SEATS, _FULL_RING, _SPIN_SEATS = 6, 8, 9, 3
_CASH_STACK, _TOURNAMENT_STACK = 100, 40
_COVERING = 2
"""A stack that is only said to cover another is this many times its size."""
_LARGEST_CASH_BLIND = 10
_ROUNDING = 1.5
"""In big blinds: how far an all-in may be from the stack, since people round and leave out the ante."""
_SEATS_IN_FIELD = 9


class Setting:
    """`left` is how many players the event has left, if that is known."""

    def __init__(self, story: Story, has_prizes: bool, left: int | None) -> None:
        self.story = story
        self.notes: list[str] = []
        self._typed_blinds = self._read_blinds()
        self.is_cash = self._is_cash(has_prizes)
        self._bare_is_chips = self._are_bare_amounts_chips()
        self.names = seat_names(self._count_seats(left))
        self.hero = self._hero()
        blinds = self._blinds()
        self.table = Table(self._stacks(blinds), blinds)

    def seat(self, player: str) -> int:
        """A player's index at the table."""
        if player == HERO:
            return self.hero
        if player == VILLAIN:
            return self._villain()
        seats = len(self.names)
        if player in self.names:
            return self.names.index(player)
        early = {"EP": 0, "UTG": 0, "UTG+1": 1, "UTG+2": 2, "MP": seats - 6 if seats > 6 else seats - 5}
        seat = early.get(player, 0 if player == "LJ" and seats == _CASH_SEATS else -1)
        if 0 <= seat <= max(0, seats - 4):
            self.notes.append(f"With {seats} seats, {player} is {self.names[seat]}.")
            return seat
        with suppress(UserError):
            return parse_seat(player, StackList((1,) * seats, ("",) * seats, (False,) * seats))
        raise UserError(f"A table of {seats} has no {player}. Its seats are {', '.join(self.names)}.")

    def big_blinds(self, text: str, what: str) -> float:
        read = parse_amount(text, what)
        amount, blinds = read.value, self._typed_blinds
        self.notes += read.notes
        if amount.unit == "%":
            raise UserError(f"{quote(text)} cannot be the {what}. Give chips or big blinds, like `20bb`.")
        if amount.unit == "bb":
            return exact(amount.value)
        if blinds and (amount.currency or (self._bare_is_chips and amount.value >= blinds.big)):
            return exact(amount.value / blinds.big)
        if amount.currency or amount.value > DEEPEST_STACK:
            raise UserError(
                f"To turn {quote(text)} into big blinds I need the blinds. "
                "Add them, like `200/400` or `$1/$2`."
            )
        if blinds and blinds.big != 1:
            self.notes.append(f"Read {quote(text)} as big blinds.")
        return exact(amount.value)

    def _read_blinds(self) -> Blinds | None:
        story = self.story
        if typed := story.setting("blinds", "blinds"):
            ante = story.settings["ante"].text if "ante" in story.settings else ""
            read = parse_blinds(f"{typed} {ante}")
            self.notes += read.notes
            return read.value
        buy_in = story.setting("stake", "before") or story.setting("stake", "after")
        return Blinds(int(buy_in) / 200, int(buy_in) / 100) if buy_in else None

    def _is_cash(self, has_prizes: bool) -> bool:
        story, blinds = self.story, self._typed_blinds
        is_tournament = has_prizes or bool(story.games - {"cash", "chips"} or story.bounties)
        is_cash = "cash" in story.games or "stake" in story.settings
        if is_cash and is_tournament:
            raise UserError("A cash game has no payouts, bounties or bubble. Say which kind of game it was.")
        return is_cash or (not is_tournament and blinds is not None and blinds.big <= _LARGEST_CASH_BLIND)

    def _are_bare_amounts_chips(self) -> bool:
        """They are where the blinds are typed, unless the first raise is then too small to be one."""
        if not self._typed_blinds or "blinds" not in self.story.settings:
            return False
        sizes = (SIZE.fullmatch(act.size) for act in self.story.acts if act.verb in ("open", "raise"))
        first = next(sizes, None)
        if first and first["chips"]:
            amount = parse_amount(first["chips"], "raise").value
            return bool(amount.unit or amount.currency) or amount.value >= 2 * self._typed_blinds.big
        return True

    def _listed_stacks(self) -> tuple[float, ...]:
        if not (typed := self.story.setting("stacks", "list")):
            return ()
        stacks = parse_stacks(typed).stacks
        unit = "bb" if "b" in typed else ""
        return tuple(self.big_blinds(f"{stack:f}{unit}", "stack") for stack in stacks)

    def _count_seats(self, left: int | None) -> int:
        story, listed_stacks = self.story, self._listed_stacks()
        if token := story.settings.get("seats"):
            usual = _FULL_RING if token.text.startswith("full") else FEWEST_SEATS
            seats = parse_count(token.part("count"), "number of seats") if token.part("count") else usual
            seats = min(seats, left or seats) if token.text.endswith("max") else seats
        elif listed_stacks or (left and left <= _SEATS_IN_FIELD):
            seats = len(listed_stacks) or left or 0
        else:
            seats = (
                _CASH_SEATS if self.is_cash else _SPIN_SEATS if "spin" in story.games else _TOURNAMENT_SEATS
            )
            if self.is_cash and {"UTG+1", "UTG+2"} & set(story.named):
                seats = _FULL_RING
            self.notes.append(f"{seats} seats.")
        if not FEWEST_SEATS <= seats <= MOST_SEATS:
            raise UserError(f"A table has {FEWEST_SEATS} to {MOST_SEATS} seats, and not {seats:,}.")
        if listed_stacks and len(listed_stacks) != seats:
            raise UserError(
                f"That lists {len(listed_stacks)} stacks for {seats} seats. List them all, from first to act "
                "to the big blind, or name them, like `CO 30bb, BB 12bb`."
            )
        if listed_stacks:
            self.notes.append(f"The stacks run from {seat_names(seats)[0]} to BB.")
        return seats

    def _hero(self) -> int:
        if HERO not in self.story.seats:
            free = {len(self.names) - 2, len(self.names) - 1} - set(map(self.seat, self.story.named))
            if len(free) == 1 and (len(self.names) == FEWEST_SEATS or "blind_battle" in self.story.settings):
                return free.pop()
            raise UserError(f"I can't tell which seat is yours. Put it beside your cards, like {EXAMPLE}.")
        return self.seat(self.story.seats[HERO])

    def _villain(self) -> int:
        story, last = self.story, len(self.names) - 1
        if VILLAIN in story.seats:
            return self.seat(story.seats[VILLAIN])
        rivals = set(map(self.seat, story.named)) - {self.hero}
        if last == 1 or "blind_battle" in story.settings:
            rivals = {last - 1, last} - {self.hero}
        if len(rivals) > 1:
            rivals &= {self.seat(act.player) for act in story.acts if act.player in story.named}
        if len(rivals) != 1:
            raise UserError(
                "I can't tell which seat the villain is in. Name it, like `CO opens` or `CO covers`."
            )
        return rivals.pop()

    def _blinds(self) -> Blinds:
        story, blinds = self.story, self._typed_blinds
        ante = story.settings["ante"].text if "ante" in story.settings else ""
        if "blinds" not in story.settings or blinds is None:
            read = parse_blinds(f"0.5/1 {ante}")
            blinds = read.value
            self.notes += read.notes
        if not ante and not blinds.total_antes(1):
            has_ante = not self.is_cash and "spin" not in story.games
            blinds = replace(blinds, big_blind_ante=blinds.big if has_ante else 0)
            self.notes.append("A big-blind ante." if has_ante else "No ante.")
        if self.is_cash:
            self.notes.append("No rake.")
        parts = (blinds.small, blinds.big, blinds.ante, blinds.big_blind_ante)
        return Blinds(*(exact(part / blinds.big) for part in parts))

    def _stacks(self, blinds: Blinds) -> tuple[float, ...]:
        story = self.story
        known, shared = self._stated_stacks()
        covering = set(map(self.seat, story.covering))
        rivals = [stack for seat, stack in known.items() if seat != self.hero]
        if shared and (self.hero not in covering or shared > max(rivals, default=shared)):
            known.setdefault(self.hero, shared)
        is_only_covering = self.hero in covering and self.hero not in known
        if self.hero not in known:
            known[self.hero] = self._assumed_hero_stack(shared, rivals, self.hero in covering)
        for seat in sorted(covering - known.keys()):
            known[seat] = _COVERING * known[self.hero]
            self.notes.append(f"{self.names[seat]} covers you with {number(known[seat])}bb.")
        if self.hero in covering and rivals and known[self.hero] < min(rivals):
            raise UserError(f"With {number(known[self.hero])}bb you cover nobody. Check the stacks.")
        rest = shared or known[self.hero] / (_COVERING if is_only_covering else 1)
        if unknown := [name for seat, name in enumerate(self.names) if seat not in known]:
            who = listed(unknown) if len(unknown) <= 2 else "Every other stack"
            self.notes.append(f"{who}: {number(rest, 1)}bb.")
        stacks = tuple(known.get(seat, rest) for seat in range(len(self.names)))
        if min(stacks) <= blinds.ante:
            raise UserError("Every stack must be above zero, and above the ante. Check the stacks.")
        return stacks

    def _stated_stacks(self) -> tuple[dict[int, float], float | None]:
        """By seat, and the one that is said of the table."""
        story = self.story
        known = dict(enumerate(self._listed_stacks()))
        effective = story.setting("effective", "amount")
        loose = [text for player, text in story.stacks if player is None]
        # Beside an effective stack, one with no owner is hero's.
        stated = [(player or (HERO if effective else None), text) for player, text in story.stacks]
        if not effective and len(set(loose)) > 1:
            raise UserError(
                f"I can't tell whose stacks {listed(list(map(quote, loose[:3])))} are. "
                "Put each after its seat, like `CO 30bb, BB 12bb`."
            )
        shared = self.big_blinds(effective or loose[0], "stack") if effective or loose else None
        if shared == 0:
            raise UserError("Every stack must be above zero. Check the stacks.")
        for player, text in stated:
            if player:
                self._set_stack(known, self.seat(player), text, 0)
        for act in story.preflop_acts:
            size = SIZE.fullmatch(act.size)
            if act.verb == "shove" and act.player and size and size["chips"]:
                self._set_stack(known, self.seat(act.player), act.size, _ROUNDING)
        return known, shared

    def _set_stack(self, known: dict[int, float], seat: int, text: str, tolerance: float) -> None:
        stack = self.big_blinds(text, "stack")
        if abs(known.setdefault(seat, stack) - stack) > tolerance:
            raise UserError(
                f"That gives {self.names[seat]} both {number(known[seat])}bb and {number(stack)}bb. "
                "Give each seat one stack."
            )

    def _assumed_hero_stack(self, shared: float | None, rivals: list[float], covers: bool) -> float:
        if shared or rivals:
            stack = max([shared or 0, *rivals]) * (_COVERING if covers else 1)
        elif not self.is_cash and any(act.verb == "shove" for act in self.story.acts):
            raise UserError("The stacks decide an all-in, and none is given. Add one, like `15bb`.")
        else:
            stack = _CASH_STACK if self.is_cash else _TOURNAMENT_STACK
        self.notes.append(f"You {'cover with' if covers else 'have'} {number(stack, 1)}bb.")
        return stack
