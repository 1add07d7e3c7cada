"""From tokens to a `Story`. No rule of poker is checked here."""

from dataclasses import replace

from core.errors import UserError
from core.parsing.typed_hand.story import HERO, VILLAIN, Act, Deal, StatedPot, Story
from core.parsing.typed_hand.words import EXAMPLE, Token
from core.text import quote

_SETTINGS = ("stacks", "payouts", "blinds", "stake", "ante", "seats", "left", "paid", "average", "effective")
_SKIPPED = ("filler", "stop", "question_mark", "unknown")
_LARGEST_BARE_OPEN = 4
"""In `vs BTN 2.5`, a number up to this is a raise and not a stack."""
_REFUSALS = {
    "other_game": "{} is not No-Limit Hold'em, the only game that the solvers play.",
    "straddle": "A typed hand cannot have a straddle, so I can't use {}. `/review` reads one in a history.",
    "unseated": "{} needs a seat, since a range depends on it. Type it like `UTG limps, CO calls`.",
}


def tell_story(clauses: list[list[Token]]) -> Story:
    teller = _Teller()
    for clause in clauses:
        teller.read(clause)
    return teller.finish()


class _Teller:
    """Follows the subject of each clause, as a reader does."""

    def __init__(self) -> None:
        self.story = Story()
        self.holder: str | None = None
        """The seat that the cards came with."""
        self.holder_had_acted = False
        self.last_subject: str | None = None
        self._begin([])

    def _begin(self, clause: list[Token]) -> None:
        self.tokens = [token for token in clause if token.kind not in _SKIPPED]
        self.subjects: list[str] = []
        """Several in `BTN and SB call`."""
        self.has_acted = self.is_opposed = self.is_asking = False
        self.size = ""
        """One that comes before its verb, as in `a 2.5x open`."""
        self.first_event = len(self.story.events)

    def read(self, clause: list[Token]) -> None:
        self._begin(clause)
        for place, token in enumerate(self.tokens):
            self.place = place
            if token.kind in _REFUSALS:
                raise UserError(_REFUSALS[token.kind].format(quote(token.text)))
            if token.kind in (*_SETTINGS, "pot_kind", "blind_battle"):
                self._setting(token)
            elif handle := getattr(self, f"_on_{token.kind}", None):
                handle(token)
        if clause and clause[-1].kind == "question_mark":
            events = self.story.events
            if len(events) > self.first_event and isinstance(events[-1], Act):
                events[-1] = replace(events[-1], is_asked=True)
            self.story.ends_by_asking = True

    def finish(self) -> Story:
        story = self.story
        if not story.cards:
            raise UserError(
                f"I don't see your two cards. Give them with your seat and stack, like {EXAMPLE}."
            )
        busy = {act.player for act in story.acts} | {*story.opposed, story.seats.get(VILLAIN)}
        idle = set(story.named) - busy
        is_sure = self.holder and not self.holder_had_acted
        if is_sure and story.seats.get(HERO, self.holder) != self.holder:
            raise UserError(
                f"You are {story.seats[HERO]}, but the cards seem to be {self.holder}'s. Give only your own."
            )
        seat = story.seats.get(HERO) or (idle.pop() if len(idle) == 1 and not is_sure else self.holder)
        if seat:
            story.seats[HERO] = seat
        return story

    def _near(self, step: int) -> Token | None:
        place = self.place + step
        return self.tokens[place] if 0 <= place < len(self.tokens) else None

    def _kind(self, step: int) -> str:
        return token.kind if (token := self._near(step)) else ""

    @property
    def _subject(self) -> str | None:
        return self.subjects[-1] if self.subjects else None

    def _turn_to(self, player: str) -> None:
        joined = self._kind(-1) == "and" and not self.has_acted and self._kind(-2) in ("seat", "hero")
        self.subjects = [*self.subjects, player] if joined else [player]
        self.last_subject, self.has_acted = player, False
        self.is_opposed = "versus" in (self._kind(-1), self._kind(-1) == "amount" and self._kind(-2))

    def _sit(self, player: str, seat: str) -> None:
        if self.story.seats.setdefault(player, seat) != seat:
            who = "you" if player == HERO else "the villain"
            raise UserError(
                f"That puts {who} in both {self.story.seats[player]} and {seat}. "
                f"Put a comma between one player and the next, like {EXAMPLE}."
            )

    def _setting(self, token: Token) -> None:
        is_three_prizes = token.kind == "blinds" and _runs_down(token.text)
        kind = "payouts" if is_three_prizes else token.kind
        earlier = self.story.settings.setdefault(kind, token)
        if earlier.text != token.text:
            raise UserError(f"The hand has both {quote(earlier.text)} and {quote(token.text)}. Keep one.")

    def _on_game(self, token: Token) -> None:
        self.story.games.add(token.detail)

    def _on_trait(self, token: Token) -> None:
        self.story.notes.append(f"Not used: {quote(token.text)}. Only stacks, prizes and actions count.")

    def _on_seat(self, token: Token) -> None:
        seat, story, person = token.detail, self.story, self._subject
        if seat == person and self.has_acted and self.is_opposed:
            story.opposed.append(seat)
        elif person in (HERO, VILLAIN) and person and self._is_seat_of(person, seat):
            self._sit(person, seat)
        elif self._kind(-1) == "hand" and not person and not self._acts_next():
            self.holder = seat
            self._turn_to(seat)
        else:
            self._turn_to(seat)
            if self.is_opposed:
                story.opposed.append(seat)
            elif self._kind(-1) == "place" and story.cards and not self.holder and not self._acts_next():
                self.holder = seat
        story.named.append(seat)

    def _is_seat_of(self, person: str, seat: str) -> bool:
        """As in `Hero (BB)`, `I have 33 on the button` and `I open CO`."""
        story, before = self.story, self._kind(-1)
        if story.seats.get(person) == seat:
            return True
        if person in story.seats or "versus" in (before, self._kind(-2)) or seat in story.seats.values():
            return False
        if any(act.player == seat for act in story.acts):
            return False
        if before in ("hero", "villain"):
            return not (self._kind(-2) in ("folds_round", "covers") and self._acts_next())
        return before == "place" or (before != "and" and not self._acts_next())

    def _acts_next(self) -> bool:
        """Whether a verb follows this seat, other than the one that hero asks about."""
        step = 2 if self._kind(1) in ("amount", "size") else 1
        verb = self._near(step)
        if verb is None or verb.kind != "move":
            return self._kind(1) in ("size", "covers")
        is_question = self._kind(step + 1) == "or" or verb.match.string.startswith("?", verb.match.end())
        return not is_question or verb.part("verb").endswith("s")

    def _on_person(self, person: str) -> None:
        seat = self._subject
        is_label = self._kind(-1) in ("seat", "amount") and not self.has_acted and self._kind(1) != "place"
        is_unseated = person not in self.story.seats and self._kind(1) != "seat"
        if seat and seat not in (HERO, VILLAIN) and is_label and is_unseated and not self.is_opposed:
            self._sit(person, seat)
        self._turn_to(person)

    def _on_hero(self, token: Token) -> None:
        self._on_person(HERO)

    def _on_villain(self, token: Token) -> None:
        self._on_person(VILLAIN)

    def _on_he(self, token: Token) -> None:
        story = self.story
        rivals = [seat for seat in story.named if seat not in (story.seats.get(HERO), self.holder)]
        self._turn_to(rivals[-1] if rivals and not self._is_dealt() else VILLAIN)

    def _on_ask(self, token: Token) -> None:
        self._turn_to(HERO)
        self.is_asking = self.story.ends_by_asking = True

    def _on_prompt(self, token: Token) -> None:
        self.story.ends_by_asking = True

    def _on_hand(self, token: Token) -> None:
        story, subject = self.story, self._subject
        if story.cards and story.cards != token.text:
            raise UserError(
                f"I see two hands, {quote(story.cards)} and {quote(token.text)}. Give only your own two "
                "Hold'em cards, and start a board with `Flop`."
            )
        story.cards = token.text
        if subject == VILLAIN and not self.has_acted:
            raise UserError(
                f"{quote(token.text)} seems to be the villain's. Give your own, like `I have AQo`."
            )
        if subject and subject not in (HERO, VILLAIN) and not self.is_opposed:
            self.holder, self.holder_had_acted = subject, self.has_acted

    def _on_amount(self, token: Token) -> None:
        amount, verb = token.part("amount"), self._near(1)
        is_noun = verb is not None and verb.kind == "move" and not verb.part("verb").endswith("s")
        is_faced = self.is_opposed or self._kind(-1) == "versus"
        is_small = _is_at_most(amount, _LARGEST_BARE_OPEN)
        if verb and is_noun and not verb.part("size") and (is_small or (is_faced and verb.detail != "open")):
            self.size = amount
        elif is_small and self.is_opposed and not self.has_acted and self._kind(1) != "move":
            self.story.notes.append(f"Read {quote(amount)} as the size of {self._subject}'s raise.")
            self._add("raise", token.text, amount)
        elif verb and verb.kind == "seat" and self._describes_next_seat():
            self.story.stacks.append((verb.detail, amount))
        elif self._kind(-1) in ("flop", "card"):
            self.story.events.append(StatedPot(amount))
        elif self._is_late_size(token):
            self._size_last_act(amount)
        elif self._follows("to", "for") or (
            self.has_acted and self._kind(-1) == "move" and not self._is_held()
        ):
            raise UserError(
                f"I can't tell what {quote(amount)} is. Put a size after its action, and a stack after its "
                "seat, like `CO 30bb opens 2.2`."
            )
        else:
            self.story.stacks.append((self._subject, amount))
            if self._is_dealt():
                self.story.notes.append(f"{quote(amount)} is a stack as the hand began.")

    def _follows(self, *words: str) -> bool:
        """Whether one of these words, which may be a filler, is just before the token."""
        match = self.tokens[self.place].match
        return f" {match.string[: match.start()]}".endswith(tuple(f" {word} " for word in words))

    def _is_held(self) -> bool:
        """Whether an amount that comes after an action is marked as a stack."""
        return self._follows("with", "w", "w/", "has", "have") or self.tokens[self.place].text.endswith("bb")

    def _describes_next_seat(self) -> bool:
        """As in `a 12bb CO jam`."""
        is_led = self._follows("a", "an") or self._kind(-1) == "versus"
        return is_led or (not self.subjects and bool(self.story.stacks))

    def _is_late_size(self, token: Token) -> bool:
        """As in `I open AKo from the hijack to 2.2`."""
        last = self.story.events[-1] if self.story.events else None
        if not isinstance(last, Act) or last.size or last.verb in ("fold", "check"):
            return False
        is_small = _is_at_most(token.text, _LARGEST_BARE_OPEN) and last.verb != "shove"
        return self._follows("to", "for") or (is_small and (self.has_acted or not self.subjects))

    def _size_last_act(self, size: str) -> None:
        events = self.story.events
        place = max(place for place, event in enumerate(events) if isinstance(event, Act))
        act = self.story.acts[-1]
        events[place] = replace(act, size=size, words=f"{act.words} {size}")

    def _on_size(self, token: Token) -> None:
        if self._kind(1) == "move" and (not self.has_acted or self._kind(-1) == "versus"):
            self.size = token.text
        elif self.has_acted and not self.story.acts[-1].size:
            self._size_last_act(token.text)
        elif self.subjects and not self.has_acted:
            self._add("raise" if token.part("times") else "bet", token.text, token.text)
        else:
            raise UserError(f"I can't tell whose bet {quote(token.text)} is. Type it like `BB bets 33%`.")

    def _on_move(self, token: Token) -> None:
        size = "pot" if token.detail == "pot" else token.part("size") or self.size
        is_told = token.part("verb").split()[0].endswith("s")
        if is_told and self._kind(-1) == "or":
            raise UserError(f"{quote('or ' + token.text)} leaves open what happened. Give the one action.")
        # In `CO, 25bb, opens` the subject is in an earlier clause.
        is_idle = all(act.player != self.last_subject for act in self.story.acts)
        if is_told and not self.subjects and self.last_subject and is_idle and not self._is_dealt():
            self.subjects = [self.last_subject]
        if "versus" in (self._kind(-1), self._kind(-1) in ("amount", "size") and self._kind(-2)):
            # As in `facing a raise from the cutoff`.
            seat = self._near(2 if self._kind(1) == "place" else 1)
            self._turn_to(seat.detail if seat and seat.kind == "seat" else VILLAIN)
            self.is_opposed = True
        self._add("bet" if token.detail == "pot" else token.detail, token.text, size)

    def _is_dealt(self) -> bool:
        return any(isinstance(event, Deal) for event in self.story.events)

    def _add(self, verb: str, words: str, size: str = "") -> None:
        events = self.story.events
        is_choice = "or" in (self._kind(-1), self._kind(1))
        is_asked = is_choice or (self.is_asking and self._subject == HERO)
        players = [None] if self.has_acted or not self.subjects else self.subjects
        acts = [Act(player, verb, words, size, is_asked) for player in players]
        # In `I call vs a CO jam` and `I 3bet vs CO open`, the second action came first.
        last = events[-1] if len(events) > self.first_event else None
        is_answer = isinstance(last, Act) and (
            last.is_asked or last.verb == "call" or verb in ("open", "limp")
        )
        is_hero_asking = isinstance(last, Act) and last.is_asked and last.player == HERO and not is_asked
        place = len(events) - ((self.is_opposed and is_answer) or is_hero_asking)
        events[place:place] = acts
        self.has_acted, self.size = True, ""
        self.story.ends_by_asking = is_asked or self.is_asking

    def _on_checks_round(self, token: Token) -> None:
        self.story.events += [Act(None, "check", token.text)] * 2

    def _on_checks_to(self, token: Token) -> None:
        self._add("check", token.text)

    def _on_flop(self, token: Token) -> None:
        self._deal(token, "flop")

    def _on_card(self, token: Token) -> None:
        self._deal(token, token.part("street"))

    def _deal(self, token: Token, street: str) -> None:
        self.story.events.append(Deal(token.part("cards"), street))
        self._on_pot(token)
        self.subjects, self.has_acted, self.is_opposed = [], False, False
        self.story.ends_by_asking = False

    def _on_pot(self, token: Token) -> None:
        if token.part("pot"):
            self.story.events.append(StatedPot(token.part("pot")))

    def _on_bounty(self, token: Token) -> None:
        owner = HERO if token.part("mine") else self._subject
        self.story.bounties.append((owner, token.part("amount")))

    def _on_covers(self, token: Token) -> None:
        self.story.covering.append(self._subject or (HERO if token.text == "cover" else VILLAIN))

    def _on_covered(self, token: Token) -> None:
        self.story.covering.append(VILLAIN if self._subject in (None, HERO, self.holder) else HERO)


def _runs_down(text: str) -> bool:
    """`50/30/20` is prizes, where `20/30/5` is blinds."""
    numbers = [part.strip("$€£ ").replace(",", "") for part in text.split("/")]
    return all(map(str.isdecimal, numbers)) and int(numbers[0]) > int(numbers[1])


def _is_at_most(amount: str, big_blinds: float) -> bool:
    digits = amount.removesuffix("bb").strip().replace(",", ".")
    return (
        len(digits) < len("1,000") and digits.replace(".", "", 1).isdecimal() and float(digits) <= big_blinds
    )
