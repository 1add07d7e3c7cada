"""What the lessons say in words around their computed numbers. A failure shows what to reword."""

from itertools import pairwise

import numpy as np
import pytest

from core.lessons.lesson import load_lesson, work_page
from core.parsing.ranges import parse_range
from core.poker.cards import CLASS_NAMES, cards_named, show_cards
from core.poker.draws import read_draws
from core.poker.equity import Holdings, equity_of
from core.poker.evaluator import HandClass
from core.poker.hands import read_hand
from core.poker.payouts import PRESETS


def examples(topic, names):
    return [load_lesson(topic).examples[name] for name in names.split()]


def lesson_text(topic):
    pages = [work_page(topic, index) for index in range(len(load_lesson(topic).pages))]
    parts = [part for page in pages for part in (page.text, *map(" ".join, page.table), page.more)]
    return "\n".join(parts).replace("**", "")


def rising(*values):
    return all(low < high for low, high in pairwise(values))


def held(all_in):
    return {name for name, weight in zip(CLASS_NAMES, all_in.figure.weights, strict=True) if weight > 0.5}


@pytest.mark.parametrize(
    ("topic", "truths"),
    [
        ("rules", ["350 + 250 = 600", "50 + 200 = 250", "only to 40"]),
        ("side-pots", ["1 100 300\n2 300 400\n3 500 200", "all four: 400", "side pot: 450"]),
        ("outs", ["15 31.9% 32.6% 54.1%", "9 19.1% 19.6% 35%", "8 17% 17.4% 31.5%", "4 8.5% 8.7% 16.5%"]),
        ("outs", ["is 97% against aces", "so 12 cards put you ahead"]),
        ("pot-odds", ["70 ÷ 240 = 29.2%", "70 ÷ 170 = 41.2% leaves", "is about 126", "Pot 33% 50% 50%"]),
        ("river-call", ["78 combos, or 5.9%", "there are 1,326", "from 16 combos to 12", "16 ÷ 52"]),
        ("bluff-bounds", ["40% were", "= 20%", "= 70%", "20% to 65%", "25% to 70%", "1,024 ways", "of 11 "]),
        ("m-ratio", ["costs 675", "M is 10, yet you have 25bb"]),
        ("icm", ["2,000 20% 28.9%", "have 18.4%", "have 31%", "3,000 2.66", "1,000 1.47", "= 57.5%"]),
        ("call-shove", ["add 9bb for a pot of 20.5bb: you need 43.9%", "gives 46.5%", "calls with 37%"]),
        ("steal", ["600 plays for 675. It needs 47.1%"]),
        ("tournament-stage", ["third to second is 10 points, and second to first is 20"]),
        (
            "tournament-stage",
            ["/".join(map(str, PRESETS[name])) for name in ("top-2", "sng", "mtt-27", "mtt-90")],
        ),
    ],
)
def test_the_pages_show_the_known_values(topic, truths):
    text = lesson_text(topic)
    assert [truth for truth in truths if truth not in text] == []


def test_the_ladder_runs_through_every_class_from_the_top():
    top, rest = examples("hand-rankings", "top rest")
    assert [read_hand(cards).category for cards in top.hands + rest.hands] == sorted(HandClass, reverse=True)
    assert rest.first == len(top.hands) + 1


@pytest.mark.parametrize(
    ("topic", "name", "high", "low"),
    [
        ("hand-rankings", "kicker", (0,), ()),
        ("hand-rankings", "wheel", (1,), ()),
        ("hand-rankings", "board", (0, 1), ()),
        ("hand-rankings", "spoilt", (1,), ()),
        ("side-pots", "three", (0,), ()),
        ("variants", "omaha", (1,), ()),
        ("variants", "quarter", (0,), (0, 1)),
        ("variants", "draw", (1,), ()),
    ],
)
def test_the_named_players_win(topic, name, high, low):
    [shown] = examples(topic, name)
    assert (shown.showdown.awards[0].high, shown.showdown.awards[0].low) == (high, low)


def test_the_draws_are_what_they_are_called():
    *drawing, made = (read_draws(d.hand, d.board) for d in examples("outs", "combo flush open gutshot made"))
    assert [draws.kind for draws in drawing] == ["combo", "flush", "open-ended", "gutshot"]
    assert set(drawing[0].flush_outs) & set(drawing[0].straight_outs) == set(cards_named("Td5d"))
    assert made.made is HandClass.STRAIGHT
    combo, redraw = examples("outs", "combo redraw")
    assert combo.times_four > combo.by_river
    assert (redraw.outs, redraw.dirty) == (8, show_cards(cards_named("Kh8h")))


def test_the_same_draw_calls_for_two_cards_but_not_for_one():
    [call] = examples("pot-odds", "call")
    assert call.one_card_ev < 0 < call.all_in_ev


def plays(topic, names):
    return [example.play for example in examples(topic, names)]


def main_play(play):
    return max(play.plays, key=play.plays.get)


def test_the_five_classic_spots_come_out_as_taught():
    combo, ended, last, first, gutshot = spots = plays("semi-bluff", "combo open last first gutshot")
    tight, early = plays("semi-bluff", "tight early")
    assert [main_play(spot) for spot in spots] == ["call"] * 5
    assert [spot.to["raise"] / spot.bet for spot in spots] == [2.5] * 5
    assert (combo.to["raise"], ended.to["raise"], combo.folds_needed) == (200, 125, 0)
    assert combo.ev["call"] - combo.ev["raise"] > 0.05 * combo.pot
    assert main_play(tight) == "raise"
    assert all(spot.when_called < spot.equity - 0.05 for spot in (last, first))
    assert rising(early.equity, gutshot.equity - 0.1) and gutshot.needs < gutshot.equity
    assert max(early.ev.values()) == early.ev["fold"]


def test_the_flop_decides_how_often_the_raiser_bets():
    high, low, first = plays("c-bet", "high low first")
    assert max(first.range_equity, low.range_equity) < high.range_equity - 0.05
    assert max(first.range_bets, low.range_bets) < 0.7 and high.range_bets > 0.85
    assert high.range_plays["small"] > high.range_plays["big"] and low.folds < high.folds
    assert [main_play(each) for each in plays("c-bet", "top draw middle")] == ["bet", "bet", "check"]


def test_the_big_blind_defends_as_taught():
    small, big, ace, *others = plays("facing-bet", "small big ace set backdoor miss")
    third, large = examples("facing-bet", "third large")
    assert small.range_plays["fold"] > third.folds and big.range_plays["fold"] > large.folds
    assert ace.equity > ace.needs and ace.ev["call"] < 0 < big.ev["call"]
    assert [main_play(each) for each in (small, ace, *others)] == ["call", "fold", "raise", "raise", "fold"]


def test_the_turn_card_and_the_hand_decide_the_barrel():
    flop, ace, blank, paired, strong, draw = plays("barrel", "flop ace blank paired strong draw")
    assert max(paired.range_equity, blank.range_equity) < ace.range_equity - 0.05
    assert blank.range_equity < flop.range_equity
    assert paired.range_bets < min(blank.range_bets, ace.range_bets)
    assert ace.gain < 0 < strong.gain and draw.plays["bet"] > 0.3


def test_river_bets_go_by_who_calls():
    value, middle, bluff, tight, station, paid, unpaid = plays(
        "river-bet", "value middle bluff tight station paid unpaid"
    )
    [price] = examples("river-bet", "price")
    assert rising(middle.when_called, 0.5, value.when_called) and rising(middle.gain, 0, value.gain)
    assert bluff.folds == pytest.approx(price.folds, abs=0.03) and bluff.equity < 0.02
    assert rising(station.gain, 0, tight.gain) and rising(unpaid.gain, value.gain, paid.gain)
    [catcher] = plays("river-call", "solved")
    assert catcher.equity == pytest.approx(catcher.needs, abs=0.04)


def test_blockers_and_bet_size_turn_the_river_call():
    plain, small, good, bad = spots = examples("river-call", "plain small good bad")
    assert rising(bad.ev, plain.ev, 0, min(good.ev, small.ev))
    assert bad.bluff_combos * 2 == plain.bluff_combos
    assert good.value_combos < plain.value_combos
    for spot in spots:
        for hands, share in ((spot.value, 0), (spot.bluffs, 1)):
            players = [Holdings.of_hand(spot.hand), Holdings.of_range(parse_range(hands))]
            assert equity_of(players, spot.board).equities[0] == share


def test_icm_favours_short_stacks_and_presses_medium_ones():
    three, before, after, bubble = examples("icm", "three before after bubble")
    assert [share > chips for share, chips in zip(three.shares, three.chips, strict=True)] == [
        False,
        True,
        True,
    ]
    assert after.chips[0] == 2 * before.chips[0]
    assert after.shares[0] < 2 * before.shares[0]
    assert bubble.factors[1][0] == pytest.approx(np.nanmax(bubble.factors))


def test_shoves_widen_with_position_a_shorter_stack_and_antes():
    hand, utg, cutoff, button, small, six, antes = examples(
        "push-fold", "hand utg cutoff button small six antes"
    )
    assert hand.decision.equity < 0.5
    assert hand.decision.gain > 0
    assert rising(utg.share, cutoff.share, button.share, small.share)
    assert button.share < min(six.share, antes.share)


def test_calls_follow_the_shovers_range_and_the_price():
    early, call, late, button, over, tiny, duel = examples(
        "call-shove", "early call late button over tiny duel"
    )
    assert rising(early.decision.gain, 0, call.decision.gain, late.decision.gain)
    assert abs(late.chip_price - early.chip_price) < 0.02
    assert rising(max(over.share, button.share), call.share, tiny.share)
    assert over.chip_price < call.chip_price
    assert {name for name in CLASS_NAMES if name[0] in ("A", name[1])} <= held(duel)
    assert sum(name[0] == "K" for name in held(duel)) > 15


def test_each_stack_plays_its_part_on_the_bubble():
    leader, call, medium, short, seats = examples("bubble", "leader call medium short seats")
    assert leader.share > 0.995
    assert rising(call.chip_price, call.decision.equity, call.price)
    assert call.decision.prize_gain < 0 < call.decision.chip_gain
    assert all(name[0] == name[1] for name in held(call))
    assert min(medium.share, short.share) > 5 * call.share
    assert short.decision.gain > 0 > seats.decision.gain
    assert seats.decision.equity < seats.price


def test_the_steal_works_from_the_button_but_not_the_cutoff():
    antes, bare, big, cutoff, timid = examples("steal", "antes bare big cutoff timid")
    assert rising(cutoff.ev, 0, antes.ev, timid.ev)
    assert antes.needs < min(bare.needs, big.needs)


def test_flat_payouts_reward_laddering_and_the_late_entry_is_a_lottery_ticket():
    steep, sng, flat, late = examples("tournament-stage", "steep sng flat late")
    assert rising(steep.needs[1][0], sng.needs[1][0], flat.needs[1][0])
    assert late.m < 4
