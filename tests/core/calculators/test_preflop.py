import random
from dataclasses import replace

import pytest

from core.calculators import postflop, preflop, pushfold
from core.calculators.postflop.reading import read_request
from core.calculators.registry import CALCULATORS
from core.errors import UserError
from core.explain.postflop.reasons import LONGEST_REASON
from core.explain.preflop.facts import HandFacts
from core.explain.preflop.reasons import deciding_reason
from core.explain.preflop.stakes import stakes_against
from core.explain.preflop.working import working
from core.poker.hand_state import HandState
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.solver import QUICK, solve
from core.poker.table import Blinds, Table
from tests.support.reports import check_fits

DEFENCE = {"stacks": "25x4", "blinds": "0.5/1 BBA", "action": "CO raises 2.2", "seat": "BB"}


def text_of(report):
    return "\n".join((*report.lines, *(line for section in report.sections for line in section.lines)))


def test_a_hand_gets_each_action_priced_from_a_fold():
    report = preflop.calculate(**DEFENCE, hand="AsAd")
    options = report.data["options"]
    assert [(each["action"], each["to"]) for each in options[:2]] == [("fold", None), ("call", 2.2)]
    best = max(options, key=lambda each: each["ev_bb"])
    assert options[0]["ev_bb"] == 0 and best["ev_bb"] > 4.7 and report.data["best"] == best["action"]
    assert sum(each["frequency"] for each in options) == pytest.approx(1)
    assert list(report.data["frequencies"]) == ["fold", "call", "raise", "all_in"]
    assert "1.2bb to win 4.7bb needs 20.3%" in text_of(report) and "Approximate" in report.footer
    check_fits(report)


def test_chips_and_big_blinds_give_one_answer():
    chips = DEFENCE | {"stacks": "10000x4", "blinds": "200/400 BBA", "action": "CO raises 880"}
    in_chips, in_bb = (preflop.calculate(**spot, hand="K5o").data for spot in (chips, DEFENCE))
    assert in_chips["options"][1]["to"] == 880
    assert in_chips["options"][1]["ev_bb"] == pytest.approx(in_bb["options"][1]["ev_bb"], abs=0.02)


def test_a_seat_that_has_acted_is_shown_its_last_decision():
    report = preflop.calculate(**DEFENCE | {"action": "CO raises 2.2, BB folds"}, hand="AA")
    assert report.data["seat"] == "BB" and "The play in `action`, fold, loses" in text_of(report)


@pytest.mark.parametrize(
    ("lock", "kinds", "share"),
    [
        ("BB folds 60%", ["fold"], 0.6),
        ("BB defends 30% against a raise", ["fold"], 0.7),
        ("BB calls CO with 22+", ["call"], 78 / 1326),
        ("BB 3-bets QQ+, AK", ["raise", "all_in"], 34 / 1326),
        ("BB 3-bets AA; BB shoves KK", ["raise", "all_in"], 12 / 1326),
        ("BB never 3-bets", ["raise", "all_in"], 0),
    ],
)
def test_a_lock_fixes_that_share_of_hands(lock, kinds, share):
    report = preflop.calculate(**DEFENCE, lock=lock)
    assert sum(report.data["frequencies"][kind] for kind in kinds) == pytest.approx(share, abs=0.006)
    assert "Locked: BB" in text_of(report) and "No decision" not in text_of(report)


@pytest.mark.parametrize("action", ["CO raises 2.2", "CO all-in"])
def test_a_locked_opener_has_the_locked_range(action):
    report = preflop.calculate(**DEFENCE | {"action": action}, lock="CO opens QQ+", hand="KK")
    # KK is as far behind AA as it is ahead of QQ, to a tenth of a point.
    assert report.data["equity"] == pytest.approx(0.5, abs=0.002)


def test_a_rare_line_names_its_assumed_range_and_is_no_daily():
    spot = {"stacks": "150x3", "action": "BTN all-in", "hand": "AQs"}
    report = preflop.calculate(**spot)
    assert report.data["assumed_ranges"] == ["BTN"] and "Assumed range" in text_of(report)
    with pytest.raises(UserError, match="almost never"):
        CALCULATORS["preflop"].question(spot)


def test_a_daily_states_its_lock_and_its_arguments_ask_it_again():
    scenario = CALCULATORS["preflop"].question(DEFENCE | {"hand": "A9s", "lock": "CO opens 22+, A2+"})
    assert "CO opens 20.4%." in scenario.question and "equilibrium" not in scenario.question
    again = preflop.calculate(**scenario.spot["arguments"]).data["options"]
    assert [each.ev for each in scenario.options] == pytest.approx([each["ev_bb"] for each in again])


@pytest.mark.parametrize("stacks", ["ann 12, bob 30, cy 9", "0.4 30 1.2 6", "20 20"])
def test_every_menu_choice_leads_to_the_decision_that_it_names(stacks):
    spot = {"stacks": stacks, "blinds": "0.5/1 BBA"}
    menu = preflop.calculate(**spot).menu
    assert menu
    for choice in menu:
        assert preflop.calculate(**spot, **choice.changes).title == choice.label


@pytest.mark.parametrize("stakes", [{}, {"payouts": "500 300 200", "bounties": "10 20 30 40", "left": "6"}])
def test_the_flop_button_hands_postflop_the_pot_the_ranges_and_the_hand(stakes):
    report = preflop.calculate(**DEFENCE, hand="K5o", lock="CO opens QQ+", **stakes)
    (button,) = [each for each in report.buttons if each.calculator == "postflop"]
    request = read_request(postflop.Options(**button.changes))
    assert (request.spot.pot, request.spot.stack, request.hero) == (5.9, 21.8, 0)
    assert request.spot.ranges[1].sum() == 15  # The flop has a king.
    assert not stakes or request.spot.table.bounties[:2] == (40, 10)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seat": "BB"}, "BB has no decision"),
        ({"hand": "AK"}, "more than one hand"),
        ({"rake": "5%", "payouts": "50/30/20"}, "not raked"),
        ({"lock": "CO is loose"}, "can't read"),
        ({"stacks": "0.3 0.2"}, "blind"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        preflop.calculate(**{"stacks": "25x4"} | options)


def test_the_equity_needed_matches_a_published_bubble_factor():
    """Seat 2 against seat 1 has a factor of 1.256, so with no dead money it needs 1.256 / 2.256."""
    table = Table((13.1, 6.5, 5.8), Blinds(0, 1e-6), (617, 617, 467), bounties=(442, 148, 108))
    stakes = stakes_against(HandState.start(table).raise_to(13.1), rival=0)
    assert (stakes.for_chips, stakes.needed) == pytest.approx((0.5, 1.256 / 2.256), abs=2e-4)


def test_every_action_of_random_decisions_has_a_reason_that_fits():
    rng = random.Random(3)
    for index in range(16):
        table = Table(tuple(rng.choice([0.8, 3, 9, 22, 60]) for _ in range(3)), Blinds(0.5, 1, 0.1))
        if index % 2:
            table = replace(table, payouts=(60, 40), bounties=(10, 50, 20))
        state = HandState.start(table)
        solution = solve(Game(table), state, QUICK, whole=True)
        while solution.has(state):
            decision = solution.at(state)
            for hand in rng.sample(range(169), 6):
                facts = HandFacts(decision, hand)
                reasons = [deciding_reason(facts, action) for action in range(len(facts.kinds))]
                assert all(20 < len(each) <= LONGEST_REASON and "nan" not in each for each in reasons)
                assert 0 < len("\n".join(working(facts))) < 900
            state = decision.after(rng.randrange(len(decision.choices)))


def test_pushfold_says_first_that_a_caller_may_not_be_all_in():
    report = pushfold.calculate(
        stacks="2.1 30 30 60 19", blinds="0.5/1/0.1", seat="BB", against="HJ, SB", hand="J9s"
    )
    assert report.lines[0].startswith("**If SB only called") and "costs 1bb" in report.lines[0]
    (button,) = report.buttons
    fold, call, *_ = CALCULATORS[button.calculator].run(button.changes).data["options"]
    assert (call["action"], call["to"], fold["frequency"]) == ("call", 2, 0) and call["ev_bb"] > 1


@pytest.mark.parametrize(
    ("spot", "caution"),
    [
        ({"stacks": "20x3"}, "small raise"),
        ({"stacks": "14 14"}, "a limp"),
        ({"stacks": "4 30 30", "against": "BTN", "seat": "SB"}, "can just call 3.5bb"),
        ({"stacks": "22x3", "against": "BTN"}, "BTN had more choices"),
        ({"stacks": "22x3", "against": "BTN", "lock": "BTN shoves 20%"}, None),
        ({"stacks": "40 8 9"}, None),
        ({"stacks": "4 30 30", "against": "BTN"}, None),
        ({"stacks": "8 6 30", "against": "BTN, SB"}, None),
    ],
)
def test_pushfold_offers_preflop_only_where_all_in_or_fold_is_not_the_choice(spot, caution):
    report = pushfold.calculate(**spot)
    assert bool(report.buttons) == ("caution" in report.data) == bool(caution)
    if caution:
        assert caution in report.lines[0] and not report.picture_first
        seat = preflop.calculate(**report.data["preflop"]).data["seat"]
        assert seat == report.data["seats"][report.data["hero"]]


def test_pushfold_can_always_say_what_the_real_choice_is():
    for stacks in ("0.05 30 5 20", "30 0.05 5 20", "5 30 0.6 20", "1 30 30 20", "1.6 5 30 0.6", "30 1 20 30"):
        spot = {"stacks": stacks, "blinds": "0.5/1/0.1"}
        for choice in pushfold.calculate(**spot).menu:
            if question := pushfold.calculate(**spot, **choice.changes).data.get("preflop"):
                assert preflop.calculate(**question).data["seat"] == choice.changes["seat"]
