"""The buttons that walk down the line and back, and the menus that deal the next card."""

from core.calculators.postflop.view import View, is_locked_out
from core.explain.postflop.working import action_label
from core.messages.report import Followup, OptionValue
from core.parsing.postflop_action import PLAYERS, action_text
from core.poker.cards import card_names, show_cards
from core.poker.hand_state import HandState
from core.poker.postflop.spot import after
from core.poker.ranges import without_cards
from core.poker.runouts import unseen_cards


def buttons(view: View) -> tuple[Followup, ...]:
    """An action has a button if it leads to another decision."""
    found = []
    if decision := view.decision:
        for action, step in enumerate(decision.steps):
            state = after(view.state, step)
            if state.waiting or (not state.is_over and all(state.stacks)):
                label = action_label(decision, action, view.request.unit)
                is_taken = not is_locked_out(view.solution, (*view.line, step))
                found.append(Followup(label, _going_to(view, state), enabled=is_taken))
    if len(view.request.states) > 1:
        found.append(Followup("Back", _going_to(view, view.request.states[-2])))
    more = "Show the working" if view.facts else "Details"
    found.append(Followup("Show less" if view.shows_details else more, {"details": not view.shows_details}))
    return (*found, Followup("Hand or lock…", {}, form=("hand", "seat", "lock", "action")))


def card_menus(view: View) -> tuple[Followup, ...]:
    if view.decision:
        return ()
    reach = view.solution.reach(view.line)
    unseen = unseen_cards((*view.state.board, *view.request.hand))[::-1]
    cards = [card for card in unseen if all(without_cards(each, [card]).any() for each in reach)]
    half = (len(cards) + 1) // 2
    street = view.state.street.next

    def choices(part: list[int]) -> list[Followup]:
        placeholder = f"Deal the {street}: {show_cards(part[:1])} to {show_cards(part[-1:])}"
        return [
            Followup(show_cards([card]), _going_to(view, view.state.deal([card])), placeholder=placeholder)
            for card in part
        ]

    return (*choices(cards[:half]), *choices(cards[half:]))


def _going_to(view: View, state: HandState) -> dict[str, OptionValue]:
    """What was read in the light of the line is spelt out, so that it keeps its meaning further on."""
    request = view.request
    return {
        "action": action_text(state) or None,
        "board": "".join(card_names(request.spot.board)),
        "hand": "".join(card_names(request.hand)) or None,
        "seat": None if request.hero is None else PLAYERS[request.hero],
        "lock": "; ".join(each.text for each in request.habits) or None,
    }
