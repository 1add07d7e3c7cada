import numpy as np
import pytest

from core.errors import UserError
from core.parsing.omaha_ranges import parse_omaha_range
from core.parsing.ranges import parse_range
from core.poker.cards import COMBOS, cards_named
from core.poker.equity import Holdings, equity_of
from core.poker.equity.enumeration import affordable_deals, enumerated_equity, swappable_suits
from core.poker.equity.matchup import build_matchup
from core.poker.equity.sampling import sampled_equity
from tests.support.brute_equity import brute_equity

R1 = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,ATo+,KJo+,QJo"
R2 = "77+,A9s+,KTs+,QTs+,JTs,AJo+,KQo"


def table(hands, board="", dead="", game="holdem"):
    read = (lambda text: Holdings.of_range(parse_range(text))) if game == "holdem" else parse_omaha_range
    return [read(part) for part in hands.split(" v ")], cards_named(board), cards_named(dead), game


def enumerated(spot, *, symmetry=True):
    matchup = build_matchup(*spot)
    groups = swappable_suits(matchup) if symmetry else []
    return enumerated_equity(matchup, affordable_deals(matchup, groups), groups)


def figures(equity):
    return np.array([equity.equities, equity.wins, equity.ties])


@pytest.mark.parametrize(
    ("hands", "board", "game", "expected"),
    [
        ("AsKs v QhQd", "", "holdem", "0.46214457"),
        ("AA v KK", "", "holdem", "0.819461"),
        ("AA v any two", "", "holdem", "0.8520371"),
        (f"AsKs v {R1}", "", "holdem", "0.61103617"),
        (f"AsKs v {R1}", "Js7s2d", "holdem", "0.65409738"),
        (f"{R1} v {R2}", "Js7s2d", "holdem", "0.46124270"),
        ("8d7d v AsAh", "9d6d2c", "holdem", "0.5626"),
        ("8d7d v AsAh", "9d6d5c", "holdem", "0.97"),
        ("JcTd v AhQd", "Qs9h3c", "holdem", "0.3424"),
        ("AsAhKsKh v JdTd9c8c", "", "omaha", "0.61481315"),
    ],
)
def test_known_equities_are_exact(hands, board, game, expected):
    equity = equity_of(*table(hands, board, game=game))
    assert equity.exact
    assert f"{equity.equities[0]:.{len(expected) - 2}f}" == expected


def all_but(cards):
    return "".join(rank + suit for rank in "23456789TJQKA" for suit in "cdhs" if rank not in cards)


@pytest.mark.parametrize(
    "spot",
    [
        ("AKs:0.3, QQ v AKs, AQs:0.5, QQ:0.25", "Js7s2dTc"),
        ("AsKs, AhKh:0.5 v AsKs, 7h7d", "Js7s2d", "Qs3c"),
        ("AK, 22:0.1 v AQ+, 55", "2s3s4s5s9d"),
        ("AKs v AKs:0.5, JJ v AdKd, 9s8s", "Js7s2dTc", "Qc"),
        ("AsKd v AhKc v AdKs v AcKh v 2c2d v 3c3d v 4c4d v 5c5d v 6c6d v 7c7d", "QsJh2h"),
        ("AKs v QsQh, QdQc", "", all_but("AKQ")),
        ("AsAhKsKh v JdTd9c8c, AdAcKdKc:0.5", "Js7s2d3c", "", "omaha"),
        ("As2s3hKh v Ad2dQcQd v 4c5c6hKd", "4s7s9d", all_but("A2345679QK"), "omaha8"),
        ("As2s3hKh v Ad2dQcQd, AhAc3c5d:0.3 v Ah2h9c9h", "4s7s9dKc", "", "omaha8"),
    ],
    ids=lambda spot: spot[0][:30],
)
def test_equity_wins_and_ties_agree_with_brute_force(spot):
    players, board, dead, game = table(*spot)
    equity = equity_of(players, board, dead, game)
    assert equity.exact
    np.testing.assert_allclose(
        figures(equity), brute_equity(players, board, dead, game == "omaha8"), atol=1e-12
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_linear_method_agrees_with_enumeration_on_random_weighted_ranges(seed):
    rng = np.random.default_rng(seed)
    cards = rng.permutation(range(0, 52, 1 + seed % 2)).tolist()
    players = [
        Holdings.of_range(rng.random(len(COMBOS)) * (rng.random(len(COMBOS)) < 0.08)) for _ in range(2)
    ]
    spot = players, cards[: 3 + seed % 3], cards[5 : 5 + seed % 4], "holdem"
    fast, slow = equity_of(*spot), enumerated(spot)
    np.testing.assert_allclose(figures(fast), figures(slow), atol=1e-12)
    assert fast.next_cards.keys() == slow.next_cards.keys()
    np.testing.assert_allclose(list(fast.next_cards.values()), list(slow.next_cards.values()), atol=1e-12)


@pytest.mark.parametrize("hands", ["AKs, QQ:0.5 v JJ", "AsAh v KK", "AsKs, AhKh:0.5 v QdQc"])
def test_enumeration_by_suit_symmetry_agrees_with_the_preflop_table(hands):
    np.testing.assert_allclose(
        figures(enumerated(table(hands))), figures(equity_of(*table(hands))), atol=1e-12
    )


def test_suits_are_swappable_only_if_weights_and_dead_cards_allow():
    def groups(*spot):
        return swappable_suits(build_matchup(*table(*spot)))

    assert groups("AA v KK v QQ") == [[0, 1, 2, 3]]
    assert groups("AA v KK", "", "2d") == [[0, 2, 3], [1]]
    assert groups("AKs, AsKs:0.5, AhKh:0.5 v QQ") == [[0, 1], [2, 3]]


@pytest.mark.parametrize("hands", ["AsKs v QQ+, 77, AJs:0.5", "AsKs v QQ+, 77 v JTs"])
def test_each_next_card_has_the_equity_of_that_turn(hands):
    players, board, *_ = table(hands, "Js7s2d")
    next_cards = equity_of(players, board).next_cards
    assert len(next_cards) == 47
    for card, equities in next_cards.items():
        assert equities == pytest.approx(equity_of(players, (*board, card)).equities)


def test_a_card_that_every_combo_holds_cannot_come_next():
    equity = equity_of(*table("QQ:0.3, JJ:0.7 v AsKs:0.1, AsKd:0.3, AsKh:0.7", "9c7c2d3h"))
    assert len(equity.next_cards) == 47
    assert cards_named("As")[0] not in equity.next_cards


@pytest.mark.parametrize(
    "spot",
    [
        ("AA, KK:0.1, 72s:0.02 v AK, 55:0.1 v AA, AQs, 87s:0.05", "Js7s2d"),
        ("AsKs v any two v 22+", "Js7s2d3c"),
        ("As2s3hKh v AAKKds, 5c6c7d8d", "4s7s9d", "", "omaha8"),
    ],
    ids=["clashing", "random", "hi-lo"],
)
def test_sampling_lands_within_its_stated_error_of_the_exact_answer(spot):
    exact = equity_of(*table(*spot))
    sampled = sampled_equity(build_matchup(*table(*spot)), np.random.default_rng(1))
    assert exact.exact
    assert 0 < sampled.error < 0.006
    np.testing.assert_allclose(sampled.equities, exact.equities, atol=2 * sampled.error)


@pytest.mark.parametrize(("each", "game"), [("TT+", "holdem"), ("random", "omaha8")])
def test_ten_equal_players_share_equally_however_much_they_clash(each, game):
    equity = equity_of(*table(" v ".join([each] * 10), game=game))
    assert not equity.exact
    assert equity.error < 0.006
    assert equity.equities == pytest.approx([0.1] * 10, abs=2 * equity.error)


def test_a_sampled_answer_repeats():
    assert equity_of(*table("AA v any v any")) == equity_of(*table("AA v any v any"))


@pytest.mark.parametrize(
    ("spot", "cause"),
    [
        (("AA v AA v AA",), "can't all be dealt"),
        (("AsKs, AsQs v AsJs, AsTs",), "can't all be dealt"),
        (("AsKs, AsQs v AsJs, AsTs", "2c3c4c"), "can't all be dealt"),
        ((" v ".join(["Ax"] * 5),), "rarely or never"),
        (("KK v AA", "AsAhAd"), "Player 2 has no hand left.*on the board"),
        (("AsAh v AdKd v AA",), "Player 3 has no hand left.*another hand"),
        (("AA v KK", "", all_but("AK")), "need 9 cards"),
        (("AA",), "2 to 10 players"),
        ((" v ".join(["any"] * 11),), "2 to 10 players"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_impossible_tables_are_refused_with_the_cause(spot, cause):
    with pytest.raises(UserError, match=cause):
        equity_of(*table(*spot))
