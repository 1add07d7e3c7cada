"""What the preflop lessons say in words around the solver's numbers. A failure shows what to reword."""

from core.poker.cards import CLASS_NAMES
from tests.core.lessons.test_claims import examples, lesson_text, rising


def frequency(example, hand, action):
    return example.facts.decision.strategy[example.facts.kinds.index(action), CLASS_NAMES.index(hand)]


def test_opens_widen_with_position_and_antes():
    antes, cash, early, late, small = examples("open", "antes cash early late small")
    seats = ("UTG", "HJ", "CO", "BTN")
    assert rising(*map(antes.plays.get, seats)) and rising(*map(cash.plays.get, seats))
    assert all(antes.plays[seat] > cash.plays[seat] for seat in seats)
    assert early.ev["raise"] < 0 < late.ev["raise"]
    assert small.folds < 0.25 < small.calls
    assert any(frequency(small, hand, "call") > 0.1 for hand in ("AA", "KK", "AKo", "AQo", "AJo", "ATo"))


def test_short_stacks_shove_more_and_covered_ones_open_less():
    ten, fifteen, deeper, leader, covered = examples("open", "ten fifteen deeper leader covered")
    assert rising(deeper.shoves, fifteen.shoves, ten.shoves)
    assert frequency(fifteen, "33", "all_in") > 0.5 and frequency(fifteen, "AA", "raise") > 0.5
    assert leader.plays > 1.5 * covered.plays


def test_defence_follows_the_raisers_range_and_the_price():
    early, late, button, small, cash, reshove = examples(
        "facing-open", "early late button small cash reshove"
    )
    assert button.ev["call"] < 0 < late.ev["call"]
    assert early.rival_plays < late.rival_plays
    assert max(early.plays, small.plays, cash.plays) < late.plays
    assert reshove.shoves > reshove.raises
    assert reshove.ev["all_in"] > reshove.ev["call"] + 0.25


def test_a_3_bet_is_called_by_hands_that_play_well():
    button, offsuit, first, shove, weak = examples("facing-3-bet", "button offsuit first shove weak")
    assert button.folds > 0.35
    assert offsuit.facts.equity > offsuit.facts.price
    assert offsuit.ev["call"] < 0 < button.ev["call"]
    assert first.shoves > first.raises
    assert first.ev["all_in"] > first.ev["call"] + 0.25
    assert weak.ev["call"] < 0 < shove.ev["call"]


def test_a_bounty_widens_calls_only_for_a_stack_that_covers():
    hunt, plain, covered = examples("bounty", "hunt plain covered")
    assert "which is 25bb" in lesson_text("bounty")
    assert plain.ev["call"] < 0 < hunt.ev["call"]
    assert hunt.plays > max(plain.plays, covered.plays) + 0.2
    assert covered.stakes.bounty == 0
    hunted, unhunted = examples("bounty", "hunted unhunted")
    assert unhunted.ev["all_in"] < hunted.ev["all_in"]
    assert frequency(hunted, "65s", "fold") > 0.5 > frequency(unhunted, "65s", "fold")


def test_steals_follow_the_blinds_and_the_yellow_zone_is_not_tight():
    short, deep, usual, tight, fierce = examples("steal", "short deep usual tight fierce")
    assert rising(fierce.plays, usual.plays, tight.plays)
    assert min(short.plays["BTN"], deep.plays["BTN"]) > 0.42
    (yellow,) = examples("m-ratio", "yellow")
    assert yellow.ev["raise"] > 0
