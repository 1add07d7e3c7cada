"""Heads-up play after the flop, as people type it: `check, bet 33%, call, Qd, x/x`. Also lists of sizes."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.errors import UserError
from core.parsing.amounts import BIG_BLINDS, Understood, parse_amount, tidy, typed
from core.parsing.cards import check_distinct, normalise_card_text, parse_cards
from core.poker.cards import card_name, show_cards
from core.poker.hand_state import HandState, Move, exact
from core.text import number, quote

PLAYERS = ("OOP", "IP")
"""In the order in which they act."""
MOST_SIZES = 4
_LONGEST = 1000
_HOW = "Write it like `check, bet 33%, call` or `bet 330, raise 900`."

_FRACTIONS = {"quarter": 1 / 4, "third": 1 / 3, "half": 1 / 2, "two thirds": 2 / 3, "three quarters": 3 / 4}
_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?![\d%])|\d+)(?:\.\d+)?|\.\d+"
_POT = r"(?:[ -]?(?:of )?(?:the )?pot)"
POT_SHARE = (
    rf"(?P<percent>{_NUMBER}) ?%{_POT}?|(?P<over>\d)[/⁄](?P<under>[1-9]0?)(?!\d){_POT}?"
    rf"|(?:an? )?(?P<fraction>{'|'.join(_FRACTIONS)}){_POT}?|(?P<pots>{_NUMBER})x?{_POT}|(?:full )?{_POT}"
)
"""The pattern whose match `pot_share` reads."""
_SIZE = (
    rf"{POT_SHARE}|(?P<times>{_NUMBER})[x×]|(?P<all_in>all[ -]?in)"
    rf"|(?P<chips>[$€£]?(?:{_NUMBER})(?:[km]|\s?{BIG_BLINDS})?)"
)
_VERBS = {
    "check": r"checks? (?:back|behind)|check(?:s|ed)?|x",
    "call": r"call(?:s|ed)?|c",
    "fold": r"fold(?:s|ed)?|f",
    "bet": r"(?:c-?)?bets?|leads?|donks?|b",
    "raise": r"(?:re-?)?raise[sd]?|r",
    "shove": r"(?:(?:goes|is) )?all[ -]?in|jams?|shoves?|ships?|ai",
}
_STEP = re.compile(
    r"(?:(?P<who>oop|ip):? )?"
    + f"(?:{'|'.join(f'(?P<{verb}>{words})' for verb, words in _VERBS.items())})(?![a-z])"
    + rf"(?:(?: to| for)? ?(?P<size>{_SIZE})(?![a-z\d]))?"
)
_CARD = re.compile(r"(?:(?P<street>turn|river)(?: is)?:? ?)?[\[(]?(?P<card>(?:10|[2-9tjqka])[cdhs])(?![a-z])")
_GAP = re.compile(r"(?:[\s,;/|>\])\-]|\.(?!\d)|\b(?:then|and)\b)*")
_RUN_TOGETHER = re.compile(r"(?<![a-z\d])[xbrcf]{2,}(?![a-z])")
_LISTED_SIZE = re.compile(rf"(?:{_SIZE})(?![a-z\d])")


def acting(state: HandState) -> int:
    """Whose turn it is, as an index of `PLAYERS`."""
    order = [player for player in state.table.after(state.table.button) if player in state.live]
    return order.index(state.actor)


@dataclass(frozen=True)
class Units:
    chip: float = 1
    """Shares of the pot are rounded half up to this."""
    big_blind: float | None = None
    """What `1bb` is, if that is known."""


def parse_action(text: str, start: HandState, units: Units) -> Understood[tuple[HandState, ...]]:
    """`start`, and the state after each move or card."""
    states, notes = [start], []
    for step in _scan(text):
        state = states[-1]
        if state.is_over:
            raise UserError(f"The hand is over before {quote(step[0])}. End `action` sooner.")
        if step.re is _CARD:
            states.append(_deal(state, step))
            continue
        states.append(_move(state, step, units))
        if step["chips"] and states[-1].actions[-1].total < 0.1 * state.pot:
            notes.append(f"Read {quote(step[0])} as an amount. For a share of the pot, add `%`.")
    return Understood(tuple(states), tuple(notes))


def action_text(state: HandState) -> str:
    """The line so far, in a form that `parse_action` reads back exactly."""
    words, street = [], state.actions[0].street if state.actions else state.street
    for action in (*state.actions, None):
        while street < (action.street if action else state.street):
            street = street.next
            words.append(card_name(state.board[street.board_size - 1]))
        if action:
            sized = action.move in (Move.BET, Move.RAISE)
            words.append(f"{action.move} {typed(action.total)}" if sized else action.move)
    return ", ".join(words)


def _scan(text: str) -> Iterator[re.Match[str]]:
    text = _plain(text, "action")
    text = _RUN_TOGETHER.sub(lambda letters: " ".join(letters[0]), text)
    for step in _matches(text, _CARD, _STEP):
        if isinstance(step, str):
            raise UserError(f"I can't read {quote(step)} in `action`. {_HOW}")
        yield step


def _plain(text: str, option: str) -> str:
    if len(text) > _LONGEST:
        raise UserError(f"`{option}` is too long: the limit is {_LONGEST:,} characters.")
    return " ".join(normalise_card_text(tidy(text)).split())


def _matches(text: str, *patterns: re.Pattern[str]) -> Iterator[re.Match[str] | str]:
    """Each match in turn, ending with the first words that no pattern fits, if there are any."""
    position = 0
    while (gap := _GAP.match(text, position)) and (position := gap.end()) < len(text):
        found = next(filter(None, (pattern.match(text, position) for pattern in patterns)), None)
        if found is None:
            yield re.split("[,;]", text[position:])[0]
            return
        yield found
        position = found.end()


def _deal(state: HandState, step: re.Match[str]) -> HandState:
    cards = parse_cards(step["card"])
    if state.waiting:
        raise UserError(
            f"{show_cards(cards)} cannot come yet: {PLAYERS[acting(state)]} is still to act on the "
            f"{state.street}. Finish its betting first, like `check, check, {card_name(cards[0])}`."
        )
    if step["street"] not in (None, state.street.next):
        raise UserError(f"The {state.street.next} is due, not the {step['street']}. Check `board`.")
    check_distinct(state.board, cards)
    return state.deal(cards)


def _move(state: HandState, step: re.Match[str], units: Units) -> HandState:
    words = quote(step[0])
    if not state.waiting:
        if not all(state.stacks[player] for player in state.live):
            raise UserError(f"The all-in has been called, so nobody can act at {words}. End `action` sooner.")
        example = card_name(next(card for card in range(40, 52) if card not in state.board))
        raise UserError(
            f"The {state.street}'s betting is over before {words}. "
            f"Name the {state.street.next} card first, like `{example}, {step[0]}`."
        )
    name, owed = PLAYERS[acting(state)], state.to_call
    if step["who"] not in (None, name.lower()):
        raise UserError(f"It is {name}'s turn at {words}. List every action in order, checks included.")
    if step["size"] and (step["check"] or step["fold"]):
        raise UserError(f"A check or a fold takes no amount, but {words} has one. {_HOW}")
    if step["size"] and step["shove"] and _total(state, step, units) != state.all_in:
        raise UserError(f"All-in is {number(state.all_in)} for {name}, not what {words} says. Type `all-in`.")
    if step["check"] and owed:
        raise UserError(f"{name} faces a bet, so cannot check. Use `fold`, `call` or `raise`.")
    if not owed and (step["call"] or step["fold"] or step["raise"]):
        raise UserError(
            f"{name} faces no bet at {words}. Use `check` or `bet`, and list both players' actions in order."
        )
    if step["fold"]:
        return state.fold()
    if step["call"] and step["chips"] and _total(state, step, units) not in (owed, state.current_bet):
        raise UserError(f"A call costs {name} {number(owed)}, which is not what {words} says. Type `call`.")
    if step["check"] or step["call"] or (step["shove"] and not state.can_raise):
        return state.check_or_call()
    return state.raise_to(state.all_in if step["shove"] else _legal_total(state, step, units))


def _legal_total(state: HandState, step: re.Match[str], units: Units) -> float:
    words, name = quote(step[0]), PLAYERS[acting(state)]
    if not state.can_raise:
        raise UserError(f"{name} faces an all-in, so cannot raise. Use `call` or `fold`.")
    if not step["size"]:
        example = "`raise 3x` or `raise 900`" if state.to_call else "`bet 33%` or `bet 330`"
        raise UserError(f"{words} needs a size, like {example}.")
    total = _total(state, step, units)
    if total > state.all_in and step["chips"]:
        raise UserError(
            f"{words} is more than the {number(state.all_in)} that {name} has. Use `all-in`, "
            "or add `%` for a share of the pot."
        )
    if total < state.smallest_raise:
        raise UserError(
            f"{words} is too small: the least is {number(state.smallest_raise)}. "
            "An amount is the total raised to."
        )
    return min(total, state.all_in)


def _total(state: HandState, size: re.Match[str], units: Units) -> float:
    """A raise by a share of the pot calls first, and then adds that share of the pot with the call in it."""
    if size["all_in"]:
        return state.all_in
    if size["chips"]:
        amount = parse_amount(size["chips"], "size").value
        if amount.unit != "bb":
            return exact(amount.value)
        if units.big_blind is None:
            raise UserError(f"{quote(size[0])} is in big blinds, but the pot is not. Add `blinds`.")
        return exact(amount.value * units.big_blind)
    if size["times"] and not state.to_call:
        raise UserError(f"{quote(size[0])} has no bet to multiply. Give a share of the pot, like `bet 150%`.")
    if size["times"]:
        total = _value(size["times"]) * state.current_bet
    else:
        total = state.current_bet + pot_share(size) * (state.pot + state.to_call)
    return exact(math.floor(exact(total / units.chip) + 0.5) * units.chip)


def _value(digits: str) -> float:
    return float(digits.replace(",", ""))


def pot_share(size: re.Match[str]) -> float:
    if size["percent"]:
        return _value(size["percent"]) / 100
    if size["over"]:
        return int(size["over"]) / int(size["under"])
    return _FRACTIONS[size["fraction"]] if size["fraction"] else _value(size["pots"] or "1")


def parse_bets(text: str) -> Understood[tuple[float, ...]]:
    """Shares of the pot, smallest first. All-in is infinity."""
    how = "Give shares of the pot, like `33% 75%`, `1/2 pot` or `50% all-in`."
    shares, notes = set(), []
    for size in _listed(text, "bets", how):
        if size["all_in"]:
            shares.add(math.inf)
        elif size["times"]:
            shares.add(_value(size["times"]))
        elif size["chips"]:
            bare = parse_amount(size["chips"], "bet size").value
            if bare.unit or bare.currency:
                raise UserError(f"{quote(size[0])} is an amount, but the pot changes by street. {how}")
            share = bare.value if bare.value < 5 else bare.value / 100
            notes.append(f"Read {quote(size[0])} in `bets` as {number(100 * share)}% of the pot.")
            shares.add(share)
        else:
            shares.add(pot_share(size))
    if shares and min(shares) < 0.05:
        raise UserError(f"A size in `bets` must be at least 5% of the pot. {how}")
    return Understood(tuple(sorted(shares)), tuple(notes))


def parse_raises(text: str) -> tuple[float, ...]:
    """Multiples of the bet that is faced, smallest first. All-in is infinity."""
    how = "Give multiples of the bet faced, from 2x up, like `2.5x` or `3x all-in`."
    multiples = set()
    for size in _listed(text, "raises", how):
        digits = size["times"] or (size["chips"] if re.fullmatch(_NUMBER, size[0]) else "0")
        multiples.add(math.inf if size["all_in"] else _value(digits))
        if min(multiples) < 2:
            raise UserError(f"{quote(size[0])} cannot be a size in `raises`. {how}")
    return tuple(sorted(multiples))


def _listed(text: str, option: str, how: str) -> Sequence[re.Match[str]]:
    text = _plain(text, option)
    sizes = []
    for size in () if text in ("none", "no") else _matches(text.replace(",", ", "), _LISTED_SIZE):
        if isinstance(size, str):
            raise UserError(f"I can't read {quote(size)} in `{option}`. {how}")
        sizes.append(size)
    if len(sizes) > MOST_SIZES:
        raise UserError(f"`{option}` takes {MOST_SIZES} sizes at most. {how}")
    return sizes
