import pytest

from core.calculators import postflop
from core.errors import UserError
from core.messages.layout import table_text, terminal_text

RIVER = {
    "board": "Ks8d3c2h7s",
    "oop": "22-99, A2s+, KTs+, 54s+, QJo, KTo",
    "ip": "66+, A8s+, A5s, K9s+, 76s+, AJo+, KQo, QJo",
    "pot": "1000",
    "stack": "4000",
}
TEXTBOOK = {"oop": "QQ", "ip": "KK, 65s, JTs", "stack": "1000", "bets": "100%", "raises": "3x"}


def ask(**options):
    return postflop.calculate(**(RIVER | options))


def test_the_textbook_river_has_the_textbook_answer():
    """Three sets and a bluff for every two bet the pot, and win it: 4.5 of 11 combos."""
    data = ask(**TEXTBOOK, action="check, bet 100%", hand="QhQd").data
    assert data["ev"] == pytest.approx([1000 * 6.5 / 11, 1000 * 4.5 / 11], abs=2)
    assert data["frequencies"] == pytest.approx({"fold": 0.5, "call": 0.5, "raise": 0, "all_in": 0}, abs=0.02)
    assert [(each["action"], each["to"]) for each in data["options"]] == [("fold", 0), ("call", 1000)]
    assert data["options"][1]["ev"] == pytest.approx(0, abs=15)
    assert data["exploitability"] <= 0.001 and not data["approximate"]


def test_against_a_player_who_never_bluffs_the_bluff_catcher_folds():
    report = ask(**TEXTBOOK, action="check, all-in", hand="QhQd", lock="villain never bluffs")
    assert (report.data["best"], report.data["options"][1]["ev"]) == ("fold", pytest.approx(-1000))
    assert report.data["gain"] == pytest.approx(1000 * 1.5 / 11, abs=3)
    assert "IP never bluffs on the river" in terminal_text(report)


@pytest.mark.parametrize(
    ("lock", "action", "key", "share"),
    [
        ("IP folds 60% to a bet", "bet 75%", "fold", 0.6),
        ("IP folds to a raise 80% of the time", "x b33% r3x", "fold", 0.8),
        ("IP always calls", "bet 33%", "call", 1),
        ("IP never raises, never folds", "bet 33%", "call", 1),
        ("IP checks 90% on the river", "check", "call", 0.9),
    ],
)
def test_a_locked_player_acts_as_often_as_told(lock, action, key, share):
    data = ask(lock=lock, action=action).data
    assert data["frequencies"][key] == pytest.approx(share, abs=0.005)
    assert data["gain"] >= -2


def test_a_lock_takes_kinds_of_hand_and_ranges():
    kinds = ask(lock="IP only bets top pair+ and QJo", action="check").data["kinds"]
    assert [kinds[each]["call"] for each in ("set", "top pair", "second pair", "ace-high")] == [0, 0, 1, 1]
    assert 0 < kinds["air"]["call"] < 1


def test_a_size_that_the_tree_lacks_is_added():
    labels = [each.label for each in ask(action="bet 410").buttons]
    assert "Raise to 1,230" in labels


def test_a_hand_outside_the_range_is_priced_and_said_to_be():
    report = ask(hand="AA")
    assert "is not in OOP's range" in terminal_text(report)
    assert report.data["ev"] == pytest.approx(ask().data["ev"], abs=1)
    assert min(each["ev"] for each in report.data["options"]) > 0


def test_big_blinds_stay_big_blinds_and_the_tables_fit_a_phone():
    report = ask(pot="5.5bb", stack="97.5bb", action="x b1.8", hand="K♦T♦")
    assert "facing a bet of 1.8bb" in report.title
    for table in filter(None, (report.table, *(section.table for section in report.sections))):
        assert max(map(len, table_text(table).splitlines())) <= 30


def test_prizes_make_the_covered_player_fold_more():
    spot = TEXTBOOK | {"action": "check, all-in"}
    bubble = ask(**spot, payouts="50/30/20", stacks="1000 5000 300 300")
    assert bubble.data["ev"][0] < ask(**spot).data["ev"][0] - 20


def test_a_quick_flop_is_labelled():
    report = ask(board="K83r", oop="QQ, 33", ip="KK, AK, 65s", stack="1500")
    assert report.data["approximate"] and "Quick flop" in terminal_text(report)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"oop": "KsKd"}, "holds a board card"),
        ({"ip": "nonsense"}, "In `ip`"),
        ({"hand": "KsQd"}, "twice"),
        ({"hand": "AsAd", "ip": "AsAh"}, "shares a card"),
        ({"pot": "0"}, "`pot` and `stack`"),
        ({"action": "check, check"}, "leaves nobody a decision"),
        ({"seat": "CO"}, "`OOP` or `IP`"),
        ({"accuracy": "0%"}, "`accuracy`"),
        ({"payouts": "sng", "stacks": "500 900 300"}, "must equal `stack`"),
        ({"lock": "villain is bad"}, "can't read"),
        ({"lock": "IP folds"}, "how often"),
        ({"lock": "IP never folds; OOP never bets"}, "both players"),
        ({"lock": "IP never folds on the flop"}, "starts on the river"),
        ({"lock": "IP never bets", "action": "check, bet 33%"}, "no hand plays"),
        (
            {"board": "Ks8d3c", "oop": "any", "ip": "any", "bets": "5% 10% 33% 75%", "raises": "2x"},
            "fewer sizes",
        ),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        ask(**options)
