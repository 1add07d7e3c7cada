"""The typed hands in tests/data, and a check of a reading against its label."""

import re
from pathlib import Path

from core.errors import UserError
from core.parsing.typed_hand.reading import read_typed_hand
from core.poker.cards import CLASS_NAMES, card_names, class_of
from core.poker.hand_state import Move
from core.poker.street import Street

DATA = Path(__file__).parents[1] / "data"
_LETTERS = {Move.FOLD: "f", Move.CHECK: "x", Move.CALL: "c", Move.BET: "b", Move.RAISE: "r"}


def labelled_hands(name):
    body = re.sub(r"(?m)^#.*\n", "", (DATA / name).read_text(encoding="utf-8"))
    return [tuple(entry.strip().rsplit("\n", 1)) for entry in body.strip().split("\n\n")]


def fault(text, label):
    """How the reading differs from the label, or None."""
    try:
        hand = read_typed_hand(text)
    except UserError as error:
        return None if label[0] == "!" and label[2:] in str(error) else f"refused: {error}"
    if label[0] == "!":
        return "misread: not refused"
    state, table = hand.state, hand.state.table
    (seat, cards, stack), (seats, ante, *extras), line = (part.split() for part in label[2:].split("|"))
    stacks = dict(extra.split(":") for extra in extras if ":" in extra) | {seat: stack}
    line = [step.split() for step in " ".join(line).split(",") if step]
    play = list(_play(state))
    checks = {
        "seat": table.names[state.actor] == seat,
        "cards": CLASS_NAMES[class_of(*hand.cards)] == cards,
        "seats": table.seats == int(seats),
        "ante": ante == ("bba" if table.blinds.big_blind_ante else "ante" if table.blinds.ante else "none"),
        "prizes": ("icm" in extras) == (len(table.payouts) > 1),
        "bounties": ("ko" in extras) == bool(table.bounties),
        "stacks": all(
            name in table.names and _fits(typed, table.stacks[table.names.index(name)])
            for name, typed in stacks.items()
        ),
        "play": len(line) == len(play) and all(map(_is_step, line, play)),
    }
    wrong = [name for name, holds in checks.items() if not holds]
    return f"misread: {wrong} in {table.stacks} {play}" if wrong else None


def _play(state):
    """Each deal as its ranks, and each action as its seat, letter, total and the pot before it."""
    ranks = "".join(name[0] for name in card_names(state.board))
    pot, street, entered = state.table.pot, Street.PREFLOP, set()
    for action in (*state.actions, None):
        while street < (action.street if action else state.street):
            yield (ranks[street.board_size : street.next.board_size],)
            street = street.next
        if action and (action.move is not Move.FOLD or action.player in entered):
            entered.add(action.player)
            letter = "a" if action.all_in and action.move is not Move.CALL else _LETTERS[action.move]
            yield state.table.names[action.player], letter, action.total, pot
            pot += action.paid


def _is_step(labelled, read):
    if len(labelled) == 1 or len(read) == 1:
        return tuple(labelled) == read
    (name, move), (seat, letter, total, pot) = labelled, read
    size = str(float(move[1:-1]) / 100 * pot) if move.endswith("%") else move[1:] or "?"
    return (name, move[0]) == (seat, letter) and _fits(size, total)


def _fits(typed, amount):
    return typed == "?" or abs(float(typed) - amount) < 0.06
