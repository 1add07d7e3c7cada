import pickle
from dataclasses import replace
from itertools import combinations

import pytest
from treys import Card, Evaluator

from core.drills.scenario import Grade
from core.errors import UserError
from core.histories.survey import survey_hands
from core.poker.cards import DECK, card_name
from core.review.decisions import review_hand
from core.review.field import Field, parse_field
from core.review.stages import plan_batches
from core.review.table import positions_of, table_figure
from tests.support.histories import (
    GG_RUN_TWICE,
    GG_TOURNAMENT,
    PHH,
    STARS_CASH,
    STARS_TOURNAMENT,
    edited,
    folded_around,
    read_one,
)


def reviewed(text, payouts=None, others=None, hero=None):
    return review_hand(read_one(text, hero), parse_field(payouts, others))


def test_each_decision_has_its_price_and_outs():
    review = reviewed(STARS_CASH)
    _, flop, turn, river = review.decisions
    assert (review.position, review.m) == ("BTN", pytest.approx(50 / 0.75))
    assert (flop.required_equity, len(flop.draws.outs)) == (pytest.approx(2 / 7.25), 15)
    assert (turn.required_equity, river.required_equity) == (None, pytest.approx(5 / 17.25))
    assert review.graded is None
    assert all(decision.not_graded for decision in review.decisions)


def test_the_price_leaves_out_what_a_short_stack_cannot_win():
    assert reviewed(GG_RUN_TWICE).decisions[1].required_equity == pytest.approx(37 / 91)


def test_all_in_ev_is_equity_times_the_pot_after_rake():
    review = reviewed(GG_RUN_TWICE)
    assert review.all_ins[0].equities[0] == pytest.approx(0.46214457)
    assert (review.net, review.all_in_ev) == (3, pytest.approx(0.46214457 * 86 - 40))


def test_all_in_ev_with_a_side_pot_matches_treys_over_every_runout():
    text = edited(
        PHH,
        *("p2 ????", "p2 9s8s", '"p3 cbr 2600"', '"p3 cc", "p1 cc", "p2 cc", "d db Ac7sTd", "p1 cbr 1300"'),
        *('"p1 cc # for the tournament"', '"p2 cbr 3600"', '"p2 f"', '"p3 cc"'),
        *('"d db Ac4d9h", "d db 2s"', '"d db 2s"'),
    )
    hands, flop = [["As", "Ks"], ["9s", "8s"], ["Qh", "Qd"]], ["Ac", "7s", "Td"]
    unseen = set(map(card_name, DECK)).difference(flop, *hands)
    evaluator, won = Evaluator(), []
    for runout in combinations(sorted(unseen), 2):
        board = [Card.new(card) for card in (*flop, *runout)]
        ranks = [evaluator.evaluate([Card.new(card) for card in hand], board) for hand in hands]
        pots = ((4700, ranks), (2200, ranks[1:]))
        won.append(sum(pot * (ranks[2] == min(rivals)) / rivals.count(min(rivals)) for pot, rivals in pots))
    assert reviewed(text, hero="moss").all_in_ev == pytest.approx(sum(won) / len(won) - 2600)


def test_hidden_cards_give_no_equity_and_no_all_in_ev():
    review = reviewed(edited(GG_RUN_TWICE, "5be1c0de: shows [Qh Qd]\n", ""))
    assert (review.all_ins[0].equities, review.all_in_ev) == (None, None)


@pytest.mark.parametrize(
    ("cards", "shoves", "is_right"),
    [("Ah Ad", False, False), ("Ah Ad", True, True), ("7c 2d", True, False), ("7c 2d", False, True)],
)
def test_heads_up_at_ten_big_blinds_aces_shove_and_seven_deuce_folds(cards, shoves, is_right):
    _, verdict = reviewed(folded_around([2000, 2000], cards, shoves)).graded
    assert (verdict.chosen.grade.is_right, verdict.lost > 0.1) == (is_right, not is_right)
    assert verdict.pricing_note.startswith("Chip EV")


def test_a_call_that_wins_chips_is_a_blunder_on_a_satellites_bubble():
    _, chips = reviewed(PHH, hero="wren").graded
    _, prizes = reviewed(edited(PHH, "4000", "700"), "50/50", hero="wren").graded
    assert (chips.chosen.grade, chips.by_icm) == (Grade.BEST, False)
    assert (prizes.chosen.grade, prizes.by_icm) == (Grade.BLUNDER, True)


@pytest.mark.parametrize(
    ("text", "payouts", "others", "note"),
    [
        (STARS_TOURNAMENT, None, None, "no `payouts`"),
        (STARS_TOURNAMENT, "sng", None, "ICM, taking this table"),
        (GG_TOURNAMENT, "sng", None, "this is table 14"),
        (GG_TOURNAMENT, "sng", "none", "ICM, taking this table"),
        (GG_TOURNAMENT, "sng", "12k 30k", "ICM, taking the stacks given"),
        (GG_TOURNAMENT, "1 1 1 1", "none", "the same prize"),
        (STARS_CASH, "sng", None, "cash game"),
    ],
)
def test_icm_needs_payouts_and_the_whole_field(text, payouts, others, note):
    pricing = parse_field(payouts, others).pricing(read_one(text))
    assert note in pricing.note
    assert bool(pricing.payouts) == note.startswith("ICM")


def test_a_table_that_later_holds_more_chips_was_not_the_whole_field():
    early, late = read_one(folded_around([2000, 3000, 1000])), read_one(folded_around([2000, 3000, 9000]))
    field = replace(parse_field("65/35", None), most_chips=survey_hands([early, late]).most_chips)
    assert [field.pricing(hand).payouts for hand in (early, late)] == [(), (65, 35)]


@pytest.mark.parametrize(("payouts", "others"), [(None, "5000"), ("sng", "12bb"), ("sng", "100x201")])
def test_unusable_other_stacks_are_refused(payouts, others):
    with pytest.raises(UserError, match="`others`"):
        parse_field(payouts, others)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (edited(STARS_TOURNAMENT, "(950 in chips)", "(950 in chips, $2 bounty)"), "bounties"),
        (folded_around([4200, 4200]), "deeper than 20"),
        (edited(GG_TOURNAMENT, "No Limit", "Pot Limit"), "limited"),
        (
            edited(folded_around([2000, 2000], shoves=True), "1800 to 2000", "200 to 400", "(1800)", "(200)"),
            "only shoving with folding",
        ),
        (edited(PHH, "p3 QhQd", "p3 ????", "[100, 200, 0]", "[100, 200, 400]"), "straddle"),
        (
            edited(PHH, "p3 QhQd", "p3 ????", '"p3 cbr 2600"', '"p3 cbr 400", "p1 cbr 1500", "p2 f"').replace(
                '"p1 cc # for the tournament",\n  "p2 f"', '"p3 cc"'
            ),
            "raised short of all-in",
        ),
    ],
)
def test_what_the_solver_does_not_model_is_not_graded(text, reason):
    review = reviewed(text)
    assert review.graded is None
    assert reason in review.decisions[0].not_graded


def test_a_graded_spot_becomes_a_scenario_without_names_or_result():
    _, verdict = reviewed(STARS_TOURNAMENT).graded
    stored = verdict.scenario.model_dump_json()
    assert verdict.scenario.spot["stacks"] == [4200, 1800, 950, 2050]
    assert (verdict.scenario.spot["shover"], verdict.scenario.spot["caller"]) == (1, 2)
    for secret in ("wren", "Old Tom", "Zoë", '"Kc"', '"7h"', '"Qd"', "PokerStars"):
        assert secret not in stored


def test_the_picture_shows_the_table_at_the_decision():
    figure = table_figure(read_one(STARS_CASH), 4)
    assert (figure.board, figure.pot) == (("9d", "6d", "2c"), "5.25")
    assert [(seat.name, seat.stack, seat.bet, seat.cards) for seat in figure.seats] == [
        ("You (BTN)", "48.5", "", ("8d", "7d")),
        ("SB", "60.95", "", ()),
        ("BB", "45.25", "2", ("??", "??")),
    ]


def test_with_a_dead_small_blind_nobody_is_called_sb():
    text = edited(STARS_CASH, "kit: posts small blind €0.25\n", "", "16.45", "16.20", "17.25", "17")
    assert positions_of(read_one(text)) == ("CO", "BTN", "BB")


def test_batches_hold_a_few_solves_each_and_survive_pickling():
    hands = [read_one(folded_around([2000, 2000]))] * 11 + [read_one(STARS_CASH)] * 100
    batches = plan_batches(hands, Field())
    assert [len(batch) for batch in batches] == [5, 5, 101]
    sent, field = pickle.loads(pickle.dumps((batches[0], Field())))
    reviews = [review_hand(hand, field) for hand in sent]
    assert pickle.loads(pickle.dumps(reviews)) == [review_hand(hands[0], Field())] * 5
