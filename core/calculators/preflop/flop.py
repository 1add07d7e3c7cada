"""The way on to `/postflop`, where the line, or a call that would end it, leaves two players with chips."""

from core.calculators.preflop.view import View
from core.messages.report import Followup, OptionValue
from core.parsing.amounts import typed
from core.poker.cards import Card, card_names, cards_named, show_cards
from core.poker.hand_state import HandState
from core.poker.preflop_solver.game import Kind
from core.poker.ranges import coarse_range, range_notation, range_of_classes

# No hand shares a rank with all three.
_SAMPLE_FLOPS = tuple(map(cards_named, ("Ks8d3c", "Qs7d2c", "Js6d4c")))


def flop_buttons(view: View) -> tuple[Followup, ...]:
    end = _end_of_betting(view)
    if end is None or len(end.live) != 2 or not all(end.stacks[seat] for seat in end.live):
        return ()
    ranks = {card >> 2 for card in view.request.cards}
    board = view.request.board or next(f for f in _SAMPLE_FLOPS if not ranks & {card >> 2 for card in f})
    return (
        Followup(f"/postflop on {show_cards(board)}", _options(view, end, board), calculator="postflop"),
        Followup("Another flop…", {}, form=("board",)),
    )


def _end_of_betting(view: View) -> HandState | None:
    if not view.request.line.waiting:
        return view.request.line
    if view.request.played or not any(kind in (Kind.CHECK, Kind.CALL) for kind, _ in view.decision.choices):
        return None
    end = view.state.check_or_call()
    return None if end.waiting else end


def _options(view: View, end: HandState, board: tuple[Card, ...]) -> dict[str, OptionValue]:
    """In big blinds, with the player who is out of position first."""
    table, hero, reach = view.table, view.decision.seat, view.solution.ranges(end)
    order = sorted(table.after(table.button), key=end.folded.__contains__)

    def amounts(*chips: float) -> str:
        return " ".join(typed(round(each / table.blinds.big, 4)) + "bb" for each in chips)

    oop, ip = (range_notation(coarse_range(range_of_classes(reach[seat]))) for seat in order[:2])
    options: dict[str, OptionValue] = {
        "board": "".join(card_names(board)),
        "oop": oop,
        "ip": ip,
        "pot": amounts(end.pot),
        "stack": amounts(min(end.stacks[seat] for seat in end.live)),
    }
    if view.facts and hero in end.live:
        cards = view.request.cards
        options["hand"] = view.facts.name if set(cards) & set(board) else "".join(card_names(cards))
        options["seat"] = "OOP" if hero == order[0] else "IP"
    if table.plays_for_money:
        order = [seat for seat in order if end.stacks[seat]]
        elsewhere = [table.other_bounties / max(len(table.others), 1)] * len(table.others)
        bounties = [*(table.bounties[seat] for seat in order), *elsewhere] if table.bounties else []
        options |= {
            "stacks": amounts(*(end.stacks[seat] for seat in order)),
            "others": amounts(*table.others) or None,
            "payouts": " ".join(typed(prize) for prize in table.payouts) or None,
            "bounties": " ".join(typed(round(each, 6)) for each in bounties) or None,
            "knockout": "plain" if bounties and not table.progressive else None,
        }
    return options
