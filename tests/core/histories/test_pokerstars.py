import pytest

from core.histories.hand import Hand, Seen
from core.histories.tournament import Knockout
from core.poker.cards import cards_named
from core.poker.hand_state import Move
from core.poker.street import Street
from tests.support.histories import (
    GG_RUN_TWICE,
    GG_TOURNAMENT,
    STARS_CASH,
    STARS_TOURNAMENT,
    edited,
    read,
    read_one,
)


def nets(hand):
    return [player.net for player in hand.players]


def test_reads_stacks_blinds_antes_and_awkward_names():
    hand = read_one(STARS_TOURNAMENT)
    assert [(player.name, player.stack) for player in hand.players] == [
        ("Old Tom", 4200),
        ("a: folds", 1800),
        ("Zoë [2] (x)", 950),
        ("wren", 2050),
    ]
    assert (hand.id, hand.heading.small_blind, hand.heading.big_blind, hand.antes) == ("9001", 100, 200, 100)
    assert (hand.hero, hand.hero_cards) == (3, cards_named("AhQh"))
    assert nets(hand) == [-25, -1800, 1925, -100]
    assert [pot.amount for pot in hand.final_pots()] == [2875, 1700]
    assert not hand.heading.bounties


def test_a_cash_player_sitting_out_is_not_dealt_in():
    hand = read_one(STARS_CASH)
    assert ([player.stack for player in hand.players], hand.waiting) == ([50, 61.2, 48.75], (20,))
    assert (nets(hand), hand.rake) == ([7.95, -0.25, -8.5], 0.8)
    assert (hand.players[2].cards, hand.players[2].seen) == (cards_named("As9c"), Seen.MUCKED)
    assert hand.actions[4] == (0, Street.FLOP, Move.CALL, 2, 2, 2, False)


def test_a_read_hand_can_be_played_on_from_any_action():
    hand = read_one(STARS_CASH)
    for step, action in enumerate(hand.actions):
        state = hand.state_before(step)
        assert (hand.order[state.actor], state.to_call) == (action.player, action.to_call)
        assert action.move in state.legal_moves
    river = hand.state_before(len(hand.actions) - 1)
    assert (river.board, river.check_or_call().pot) == (cards_named("9d6d2cKs5h"), 17.25)


def test_reads_two_boards_a_cash_drop_and_every_fee():
    hand = read_one(GG_RUN_TWICE)
    assert hand.boards == (cards_named("Ac4d9h2s7c"), cards_named("3c8dJh5s6c"))
    assert (nets(hand), hand.rake, hand.added) == ([3, 3, -1], 5, 10)


def test_tax_counts_as_rake_only_when_it_left_the_pot():
    assert read_one(edited(GG_RUN_TWICE, "Hero collected $43", "Hero collected $42.7")).rake == 5.3


def test_a_big_blind_ante_lies_in_the_main_pot():
    hand = read_one(GG_TOURNAMENT)
    assert (hand.heading.small_blind, hand.heading.big_blind, hand.antes) == (1000, 2000, 2000)
    assert [pot.amount for pot in hand.final_pots()] == [4000]


def test_an_uncalled_bet_without_its_line_is_not_winnings():
    text = edited(GG_TOURNAMENT, "Uncalled bet (1,000) returned to 12ab\n", "", "4,000", "5,000")
    assert read_one(text) == read_one(GG_TOURNAMENT)


def test_a_short_big_blind_leaves_the_level_and_the_price_alone():
    hand = read_one(
        edited(
            GG_TOURNAMENT,
            *("33,250", "2,600", "big blind 2,000", "big blind 600 and is all-in"),
            *("Uncalled bet (1,000) returned to 12ab", "Uncalled bet (400) returned to c0ffee"),
            *("4,000", "3,200"),
        )
    )
    assert (hand.heading.big_blind, hand.actions[0].to_call) == (2000, 2000)
    assert nets(hand) == [0, -600, 600]


def test_a_missed_small_blind_is_dead_money():
    text = edited(
        STARS_CASH,
        *("*** HOLE", "wren: posts small & big blinds €0.75\n*** HOLE"),
        *("16.45", "16.70", "17.25", "17.50"),
    )
    wren = read_one(text).players[0]
    assert (wren.blind, wren.dead, wren.staked) == (0.5, 0.25, 8.75)


def test_a_limit_game_is_named_by_its_bets():
    heading = read_one(edited(STARS_CASH, "No Limit (€0.25/€0.50", "Limit (€0.50/€1")).heading
    assert (heading.small_blind, heading.big_blind, heading.no_limit) == (0.25, 0.5, False)


def test_cashing_out_changes_the_result_and_not_the_pot():
    stars = edited(
        STARS_CASH, "wren collected €16.45 from pot", "wren cashed out the hand for €12 | Fee €0.12"
    )
    assert nets(read_one(stars))[0] == 3.5
    gg = edited(GG_RUN_TWICE, "*** FIRST SHOW", "Hero: Pays Cashout Risk ($2.5)\n*** FIRST SHOW")
    assert nets(read_one(gg))[0] == 0.5


@pytest.mark.parametrize(
    "change",
    [
        ("(2,050 in chips)", "(2,050 in chips, $2.25 bounty)"),
        ("$4.60+$0.40", "$2.30+$2.30+$0.40"),
        ("$4.60+$0.40 USD", "Bounty Hunters $5"),
    ],
)
def test_bounties_are_noticed(change):
    hand = read_one(edited(STARS_TOURNAMENT, *change))
    assert hand.heading.bounties
    assert hand.players[3].stack == 2050


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("Hold'em No", "Omaha Pot"), "The game is Omaha"),
        (("Hold'em No", "6+ Hold'em No"), "The game is 6+ Hold'em"),
        (("Old Tom: posts the ante 25\n", ""), "4,550 went in, and 4,575 came out"),
        (("Total pot 4,575", "Total pot 4,600"), "the summary gives another pot"),
        (("(1,800 in", "(1,840 in"), "all-in with 40 still behind"),
        (("(2,050 in", "(1,050 in"), "does not fit the 825 to call"),
        (("wren: calls 1,575\n", ""), "before the betting is over"),
        (("[Kc Jc]", "[Kc 2c]"), "2c is dealt twice"),
        (("[Kc Jc]", "[Kc Jx]"), "cannot be read"),
        (("Old Tom: folds", "Young Tom: folds"), "`Young Tom` takes part but is not in the list"),
        (("*** HOLE CARDS ***", "Hand cancelled"), "cancelled"),
        (("PokerStars Hand", "PPPoker Hand"), "from `PPPoker`"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_reason_and_the_next_is_read(change, reason):
    skipped, hand = read(edited(STARS_TOURNAMENT, *change) + "\n" + STARS_CASH)
    assert reason in skipped.reason
    assert (skipped.id, skipped.line, hand.id) == ("9001", 1, "9002")


def test_a_hand_cut_off_anywhere_before_its_total_is_called_cut_off():
    for end in range(STARS_CASH.index("\n"), STARS_CASH.index("| Rake")):
        hand, skipped = read(STARS_TOURNAMENT + STARS_CASH[:end])
        assert isinstance(hand, Hand)
        assert "cut off" in skipped.reason


def test_a_hand_without_its_first_line_is_counted():
    _, skipped = read(STARS_TOURNAMENT + STARS_CASH.partition("\n")[2])
    assert "first line" in skipped.reason


def test_files_joined_without_a_line_break_are_told_apart():
    assert [hand.id for hand in read(STARS_CASH.rstrip() + "\ufeff" + GG_TOURNAMENT)] == ["9002", "TM9004"]


@pytest.mark.parametrize("separator", [".", " ", "\u00a0", ""])
def test_thousands_separators_read_alike(separator):
    assert read_one(GG_TOURNAMENT.replace(",0", f"{separator}0")) == read_one(GG_TOURNAMENT)


def test_a_total_needs_no_rake_after_it():
    text = edited(GG_TOURNAMENT, " | Rake 0 | Jackpot 0 | Bingo 0", "\nSeat 8: 12ab collected (4,000)")
    assert read_one(text) == read_one(GG_TOURNAMENT)


def test_later_streets_may_list_the_flop_in_another_order():
    text = edited(STARS_CASH, "[9d 6d 2c] [Ks]", "[2c 6d 9d] [Ks]", "[9d 6d 2c Ks] [", "[2c 6d 9d Ks] [")
    assert read_one(text) == read_one(STARS_CASH)


def test_a_mixed_table_gives_its_game_and_blinds_in_brackets():
    text = edited(STARS_CASH, "Hold'em No Limit (€0.25", "Mixed NLH/PLO (Hold'em No Limit, €0.25")
    assert read_one(text) == read_one(STARS_CASH)


def test_the_posts_give_the_level_when_the_heading_is_a_level_ahead():
    assert read_one(edited(GG_TOURNAMENT, "(1,000/2,000(", "(1,250/2,500(")) == read_one(GG_TOURNAMENT)


@pytest.mark.parametrize(
    ("text", "change", "knockout"),
    [
        (GG_TOURNAMENT, ("Daily (Turbo)", "Mystery Battle Royale"), Knockout.MYSTERY),
        (GG_TOURNAMENT, ("Daily (Turbo)", "Bounty Hunters"), Knockout.PROGRESSIVE),
        (STARS_TOURNAMENT, ("(2,050 in chips)", "(2,050 in chips, $2.25 bounty)"), Knockout.PROGRESSIVE),
        (STARS_TOURNAMENT, ("$4.60+$0.40", "$2.30+$2.30+$0.40"), Knockout.UNSTATED),
        (
            STARS_TOURNAMENT,
            ("*** SUMM", "wren wins the $1 bounty for eliminating Zoë\n*** SUMM"),
            Knockout.PLAIN,
        ),
    ],
    ids=range(5),
)
def test_the_kind_of_knockout_is_told(text, change, knockout):
    assert read_one(edited(text, *change)).heading.knockout is knockout


@pytest.mark.parametrize(
    ("change", "forced"),
    [
        ((), {0}),
        (("Old Tom: folds", "Old Tom has returned\nOld Tom: folds"), set()),
        ((" is sitting out", ""), set()),
        ((" is sitting out", "", "Old Tom: folds", "Old Tom has timed out\nOld Tom: folds"), {0}),
    ],
)
def test_a_fold_for_a_player_who_is_away_or_out_of_time_is_marked(change, forced):
    assert read_one(edited(STARS_TOURNAMENT, *change)).forced == forced


def test_a_player_who_is_away_can_be_folded_while_all_in():
    text = edited(
        STARS_TOURNAMENT,
        "Old Tom (4,200",
        "Old Tom (25",
        "Old Tom: folds\n",
        "",
        "wren: calls",
        "Old Tom: folds\nwren: calls",
    )
    assert nets(read_one(text)) == [-25, -1800, 1925, -100]


def test_an_action_out_of_turn_skips_the_hand():
    (skipped,) = read(edited(STARS_CASH, "moss: checks\nwren: checks", "wren: checks\nmoss: checks"))
    assert skipped.reason == "`wren` acts when it is the turn of `moss`."


@pytest.mark.parametrize(
    ("header", "seat", "language"),
    [("Mão PokerStars #", "Lugar ", "Portuguese"), ("PokerStars Hand #", "Platz ", "German")],
)
def test_another_language_is_named_with_the_setting(header, seat, language):
    (skipped,) = read(edited(STARS_TOURNAMENT, "PokerStars Hand #", f"{header}100", "Seat ", seat))
    assert f"in {language}" in skipped.reason
    assert "Settings, Playing History, Hand History" in skipped.reason
