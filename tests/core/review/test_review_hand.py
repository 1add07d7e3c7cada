from dataclasses import replace
from itertools import combinations

import pytest
from treys import Card, Evaluator

from core.drills.scenario import Grade
from core.errors import UserError
from core.histories.survey import survey_hands
from core.histories.tournament import TournamentSummary
from core.poker.cards import DECK, card_name
from core.review.decisions import describe_hand, review_hand
from core.review.field import Field, ReviewOptions, parse_field
from core.review.stages import plan_judging
from core.review.table import positions_of, table_figure
from core.review.verdicts import AWAY, GUESSED_RANGE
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


def described(text, hero=None):
    return describe_hand(read_one(text, hero))


def field_of(payouts=None, others=None):
    return parse_field(ReviewOptions(payouts, others))


def verdict_on(text, payouts=None, hero=None):
    return review_hand(read_one(text, hero), field_of(payouts)).graded[0][1]


def test_each_decision_has_its_price_and_outs():
    review = described(STARS_CASH)
    _, flop, turn, river = review.decisions
    assert (review.position, review.m) == ("BTN", pytest.approx(50 / 0.75))
    assert (flop.required_equity, len(flop.draws.outs)) == (pytest.approx(2 / 7.25), 15)
    assert (turn.required_equity, river.required_equity) == (None, pytest.approx(5 / 17.25))


def test_the_price_leaves_out_what_a_short_stack_cannot_win():
    assert described(GG_RUN_TWICE).decisions[1].required_equity == pytest.approx(37 / 91)


def test_all_in_ev_is_equity_times_the_pot_after_rake():
    review = described(GG_RUN_TWICE)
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
    assert described(text, hero="moss").all_in_ev == pytest.approx(sum(won) / len(won) - 2600)


def test_hidden_cards_give_no_equity_and_no_all_in_ev():
    review = described(edited(GG_RUN_TWICE, "5be1c0de: shows [Qh Qd]\n", ""))
    assert (review.all_ins[0].equities, review.all_in_ev) == (None, None)


@pytest.mark.parametrize(
    ("cards", "shoves", "is_right"),
    [("Ah Ad", False, False), ("Ah 4d", True, True), ("7c 2d", True, False), ("7c 2d", False, True)],
)
def test_heads_up_at_ten_big_blinds_an_ace_plays_and_seven_deuce_folds(cards, shoves, is_right):
    verdict = verdict_on(folded_around([2000, 2000], cards, shoves))
    assert (verdict.chosen.grade.is_right, verdict.lost > 0.1) == (is_right, not is_right)
    assert verdict.pricing_notes[0].startswith("Chip EV")


def test_a_call_that_wins_chips_is_a_blunder_on_a_satellites_bubble():
    chips = verdict_on(PHH, hero="wren")
    prizes = verdict_on(edited(PHH, "4000", "700"), "50/50", hero="wren")
    assert (chips.chosen.grade, chips.by_icm) == (Grade.BEST, False)
    assert (prizes.chosen.grade, prizes.by_icm) == (Grade.BLUNDER, True)


@pytest.mark.parametrize(
    ("text", "payouts", "others", "note"),
    [
        (STARS_TOURNAMENT, None, None, "no `payouts`"),
        (STARS_TOURNAMENT, "sng", None, "ICM, taking this table"),
        (GG_TOURNAMENT, "sng", None, "not table 1"),
        (GG_TOURNAMENT, "sng", "none", "ICM, taking this table"),
        (GG_TOURNAMENT, "sng", "12k 30k", "ICM, taking the stacks given"),
        (GG_TOURNAMENT, "1 1 1 1", "none", "the same prize"),
        (STARS_CASH, "sng", None, "Cash, with rake"),
    ],
)
def test_icm_needs_payouts_and_the_whole_field(text, payouts, others, note):
    pricing = field_of(payouts, others).pricing(read_one(text))
    assert note in pricing.notes[0]
    assert bool(pricing.stakes.table.payouts) == note.startswith("ICM")


def test_a_table_that_later_holds_more_chips_was_not_the_whole_field():
    early, late = read_one(folded_around([2000, 3000, 1000])), read_one(folded_around([2000, 3000, 9000]))
    field = field_of("65/35").after(survey_hands([early, late]))
    assert [field.pricing(hand).stakes.table.payouts for hand in (early, late)] == [(), (65, 35)]


@pytest.mark.parametrize(("payouts", "others"), [(None, "5000"), ("sng", "12bb"), ("sng", "2000x2000")])
def test_unusable_other_stacks_are_refused(payouts, others):
    with pytest.raises(UserError, match="`others`"):
        field_of(payouts, others)


@pytest.mark.parametrize(("entrants", "payouts"), [(6, (7.8, 4.2)), (180, ())])
def test_a_summary_gives_the_prizes_of_a_single_table_event(entrants, payouts):
    summary = TournamentSummary("PokerStars", "5", entrants=entrants, prizes=(7.8, 4.2))
    pricing = Field().after(survey_hands([summary])).pricing(read_one(folded_around([2000, 3000, 1000])))
    assert pricing.stakes.table.payouts == payouts


def test_a_heads_up_pot_is_graded_on_every_street():
    review = review_hand(read_one(STARS_CASH), Field())
    assert [decision.verdict.chosen.action for decision in review.decisions] == [
        "raise",
        "call",
        "check",
        "call",
    ]
    flop = review.decisions[1].verdict
    assert (flop.options[0].action, flop.options[0].grade) == ("fold", Grade.BLUNDER)
    assert flop.chosen.ev > 5


def test_what_the_solvers_do_not_model_is_not_graded():
    def reason(hand, decision=0):
        return review_hand(hand, Field()).decisions[decision].not_graded

    assert "limited" in reason(read_one(edited(GG_TOURNAMENT, "No Limit", "Pot Limit")))
    assert reason(replace(read_one(folded_around([2000, 2000])), forced=frozenset({0}))) == AWAY
    three_way = edited(
        PHH,
        *('"p3 cbr 2600"', '"p3 cc", "p1 cc", "p2 cc", "d db Ac7sTd", "p1 cbr 1300"'),
        *('"p1 cc # for the tournament"', '"p2 f"', '"p2 f",\n  "p1 sm', '"p3 cc", "p1 sm'),
        *('"d db Ac4d9h", "d db 2s"', '"d db 2s"'),
    )
    assert reason(read_one(three_way, "moss")) is None
    assert reason(read_one(three_way, "moss"), 1) == "three or more players saw the flop"


def test_no_error_is_claimed_against_a_range_that_had_to_be_assumed():
    def decision(cards):
        text = edited(PHH, "1500, 4000, 2600", "40000, 40000, 40000", "cbr 2600", "cbr 40000", "AsKs", cards)
        text = text[: text.index('"p1 cc')] + '"p1 f", "p2 f"' + text[text.index("\n]") :]
        return review_hand(read_one(text, "wren"), Field()).decisions[0]

    assert decision("AsAh").not_graded == GUESSED_RANGE
    assert (decision("7s2h").verdict.chosen.grade, decision("7s2h").verdict.confidence) == ("best", "low")


def test_a_graded_spot_becomes_a_scenario_without_names_or_result():
    scenario = verdict_on(STARS_TOURNAMENT).scenario
    assert scenario.spot["arguments"]["stacks"] == "4200 1800 950 2050"
    for secret in ("wren", "Old Tom", "Zoë", '"Kc"', '"7h"', '"Qd"', "PokerStars"):
        assert secret not in scenario.model_dump_json()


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


def test_the_biggest_pots_are_judged_first_a_few_solves_at_a_time():
    folds = [read_one(folded_around([2000, 2000], number=number)) for number in range(1, 8)]
    shove, deep = read_one(folded_around([1000, 2000], shoves=True, number=8)), read_one(STARS_CASH)
    batches = [batch.hands.unpack() for batch in plan_judging([*folds, shove, deep, deep])]
    assert batches == [(deep,), (shove, *folds[:4]), tuple(folds[4:])]
