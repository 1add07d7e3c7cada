"""The betting before the flop as it is typed, `CO raises 2.2, BTN calls`, and back into text."""

import re
from collections.abc import Iterator

from core.errors import UserError
from core.parsing.amounts import BIG_BLINDS, Understood, parse_amount, tidy, typed
from core.parsing.seats import parse_seat
from core.parsing.stack_list import StackList
from core.poker.hand_state import HandState, Move, exact
from core.poker.preflop_solver.choices import Betting, default_raise
from core.text import number, quote

_LONGEST = 1000
_HOW = "Write it like `CO raises 2.2, BTN calls` or `HJ all-in`."
# In big blinds: how far a typed all-in may be from the stack, since people round.
_ROUNDING = 0.5

_ALL_IN = r"all[ -]?in"
_VERBS = {
    "folds_to": r"(?:it )?fold(?:s|ed)?(?: a?round)? to (?P<next>[^,;]+?)(?=[,;]|$| who | and )",
    "fold": r"fold(?:s|ed)?",
    "check": r"check(?:s|ed)?",
    "limp": r"(?:over-?|open[ -]?)?limp(?:s|ed)?(?: in| behind)?|complete[sd]?",
    "call": rf"(?:over-?|cold[ -]?|flat[ -]?)?call(?:s|ed)?(?: {_ALL_IN})?|flats?|defends?",
    "shove": rf"(?:(?:goes|went|is|moves|am) )?{_ALL_IN}"
    rf"|(?:re-?|open[ -]?|[3-6][ -]?bet )?(?:jam(?:s|med)?|shove[sd]?|push(?:es|ed)?|ships?)(?: {_ALL_IN})?",
    "least": r"min[ -]?(?:raise[sd]?|opens?)",
    "raise": r"(?P<open>open(?:s|ed)?)(?:[ -]raises?)?|(?P<nth>[3-6])[ -]?bets?|(?:re-?)?raise[sd]?"
    r"|squeeze[sd]?|iso(?:s|lates?)?|makes it|bets?",
}
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d*[.,]\d+|\d+"
_ANY_VERB = re.sub(r"\?P<\w+>", "?:", "|".join(_VERBS.values()))
# In `raises 2.2 BB calls` the BB is a seat, and in `raises 2.2 BB` it is a unit.
_SIZE = (
    rf"(?P<all_in>{_ALL_IN})|(?P<times>{_NUMBER}) ?[x×]"
    rf"|(?P<chips>[$€£]?(?:{_NUMBER})(?:[km]| ?{BIG_BLINDS}(?! (?:{_ANY_VERB})))?)"
)
_STEP = re.compile(
    r"(?:(?P<who>[^,;]+?):? )??"
    + f"(?:{'|'.join(f'(?P<{verb}>{words})' for verb, words in _VERBS.items())})(?![a-z])"
    + rf"(?:(?: it)?(?: to| for)? ?(?:{_SIZE})(?![\w%]|\.\d))?",
    re.IGNORECASE,
)
_GAP = re.compile(r"(?:[\s,;/|>\-]|\.(?!\d)|\b(?:then|and|who)\b)*", re.IGNORECASE)
_THE_REST = re.compile(r"(?:the )?(?:rest|others)|all|every(?:one|body)(?: else)?", re.IGNORECASE)


def parse_preflop_action(
    text: str, start: HandState, players: StackList | None = None
) -> Understood[HandState]:
    """The hand after the last action. Seats that are passed over fold. `players` lends their own names.

    >>> from core.poker.table import Blinds, Table
    >>> start = HandState.start(Table((8000,) * 6, Blinds(200, 400)))
    >>> preflop_action_text(parse_preflop_action("cutoff opens 2.2x, SB jams", start).value)
    'CO raises 880, SB all-in'
    """
    state, notes = start, list[str]()
    for step in _steps(text):
        if step["folds_to"]:
            state = fold_to(state, _seat(step["next"], state, players))
            continue
        for seat in _seats(step, state, players):
            state = _move(fold_to(state, seat), step, notes)
    return Understood(state, tuple(notes))


def fold_to(state: HandState, seat: int) -> HandState:
    """The hand when it is this seat's turn, with those before it folded."""
    names = state.table.names
    while state.waiting and state.actor != seat and seat in state.waiting and state.to_call:
        state = state.fold()
    if state.waiting[:1] == (seat,):
        return state
    if seat in state.folded:
        cause = "it has folded, as does every seat that `action` passes over"
    elif not state.stacks[seat]:
        cause = "it is all-in"
    elif len(state.live) == 1:
        cause = "everyone else has folded"
    elif seat in state.waiting:
        cause = f"{names[state.actor]} can check, so say what it does"
    elif state.waiting:
        cause = "it has acted, and nobody has raised since"
    else:
        cause = "the betting is over"
    raise UserError(f"{names[seat]} has no turn there: {cause}. The order is {', '.join(names)}. {_HOW}")


def preflop_action_text(state: HandState) -> str:
    """The line so far, in chips, in a form that `parse_preflop_action` reads back exactly."""
    words, entered = [], set()
    for index, action in enumerate(state.actions, 1):
        if action.move is Move.RAISE:
            verb = "all-in" if action.all_in else f"raises {typed(action.total)}"
        else:
            is_limp = action.move is Move.CALL and not Betting.of(_until(state, index)).raises
            verb = "limps" if is_limp else f"{action.move}s"
        if action.move is not Move.FOLD or action.player in entered or index == len(state.actions):
            words.append(f"{state.table.names[action.player]} {verb}")
        entered.add(action.player)
    return ", ".join(words)


def _until(state: HandState, length: int) -> HandState:
    return state._replace(actions=state.actions[:length])


def _steps(text: str) -> Iterator[re.Match[str]]:
    if len(text) > _LONGEST:
        raise UserError(f"`action` is too long: the limit is {_LONGEST:,} characters.")
    text, position = " ".join(tidy(text).replace("\n", ", ").split()), 0
    while (gap := _GAP.match(text, position)) and (position := gap.end()) < len(text):
        step = _STEP.match(text, position)
        if step is None:
            raise UserError(f"I can't read {quote(re.split('[,;]', text[position:])[0])} in `action`. {_HOW}")
        yield step
        position = step.end()


def _seat(name: str, state: HandState, players: StackList | None) -> int:
    table = state.table
    if name.upper() in table.names:
        return table.names.index(name.upper())
    nameless = StackList(table.stacks, ("",) * table.seats, (False,) * table.seats)
    return parse_seat("hero" if name.lower() == "i" else name, players or nameless)


def _seats(step: re.Match[str], state: HandState, players: StackList | None) -> list[int]:
    """Who takes a step: whoever is next, unless it names one seat or several."""
    if not state.waiting:
        raise UserError(f"The betting is over before {quote(step[0])}. End `action` sooner.")
    who = step["who"]
    if not who:
        return [state.actor]
    if step["fold"] and _THE_REST.fullmatch(who):
        return [seat for seat in state.waiting if seat not in Betting.of(state).entered]
    who = re.sub(r"(?i)^(?:both |the )*blinds$", "SB & BB", who)
    return [_seat(name, state, players) for name in re.split(r"(?i) and | ?& ?", who)]


def _move(state: HandState, step: re.Match[str], notes: list[str]) -> HandState:
    name, words, raises = state.table.names[state.actor], quote(step[0]), Betting.of(state).raises
    is_sized = bool(step["chips"] or step["times"] or step["all_in"])
    if is_sized and (step["check"] or step["fold"]):
        raise UserError(f"A check or a fold takes no amount, but {words} has one. {_HOW}")
    if step["check"] and state.to_call:
        raise UserError(f"{name} has a bet to call, so cannot check. Use `folds`, `calls` or `raises`.")
    if step["fold"] and not state.to_call:
        raise UserError(f"{name} has nothing to call at {words}. Use `checks` or `raises`.")
    if raises and (step["limp"] or step["open"]):
        raise UserError(f"The pot has been raised before {words}. Use `calls` or `raises`.")
    if step["nth"] and int(step["nth"]) != raises + 2:
        raise UserError(
            f"{words} does not fit the raises before it. List them all, like `CO raises, BTN 3-bets`."
        )
    if step["fold"]:
        return state.fold()
    if step["check"] or step["call"] or step["limp"]:
        if is_sized and not step["all_in"]:
            _check_amount(state, step, (state.to_call, state.bets[state.actor] + state.to_call), "calls")
        return state.check_or_call()
    if step["shove"] or step["all_in"]:
        if step["chips"] or step["times"]:
            totals = state.all_in, state.table.stacks[state.actor], state.stacks[state.actor]
            _check_amount(state, step, (*totals, state.effective_stack(state.actor)), "all-in")
        return state.raise_to(state.all_in) if state.can_raise else state.check_or_call()
    if not state.can_raise:
        raise UserError(f"{name} cannot raise at {words}: it can only call the all-in, or fold.")
    return state.raise_to(_raise_total(state, step, notes))


def _check_amount(state: HandState, step: re.Match[str], right: tuple[float, ...], verb: str) -> None:
    total = _total(state, step, [])
    if min(abs(total - each) for each in right) > _ROUNDING * state.table.blinds.big:
        name = state.table.names[state.actor]
        raise UserError(
            f"That is {number(right[0])} for {name}, which is not what {quote(step[0])} says. "
            f"Check `stacks`, or type `{name} {verb}`."
        )


def _raise_total(state: HandState, step: re.Match[str], notes: list[str]) -> float:
    name, big_blind = state.table.names[state.actor], state.table.blinds.big
    if not (step["chips"] or step["times"]):
        total = state.smallest_raise if step["least"] else default_raise(state) or state.smallest_raise
        if not step["least"]:
            notes.append(f"{quote(step[0])} has no size, so it is read as {number(total / big_blind)}bb.")
        return total
    total = _total(state, step, notes)
    if total > state.table.stacks[state.actor]:
        raise UserError(
            f"{quote(step[0])} is more than the {number(state.all_in)} that {name} has. "
            f"Check `stacks` and `blinds`, or type `{name} all-in`."
        )
    if total < state.smallest_raise:
        raise UserError(
            f"{quote(step[0])} is too small: the least is {number(state.smallest_raise)}. "
            "An amount is the total raised to, in chips, or like `2.5bb` or `3x`."
        )
    return min(total, state.all_in)


def _total(state: HandState, step: re.Match[str], notes: list[str]) -> float:
    read, big_blind = parse_amount(step["times"] or step["chips"], "size"), state.table.blinds.big
    notes += read.notes
    amount = read.value
    if step["times"]:
        return exact(amount.value * state.current_bet)
    is_too_few_chips = not (amount.unit or amount.currency) and big_blind > 2 and amount.value < big_blind
    if is_too_few_chips:
        notes.append(f"Read {quote(step[0])} in big blinds, since that is too small to be chips.")
    return exact(amount.value * (big_blind if amount.unit == "bb" or is_too_few_chips else 1))
