import io
import json
import random
import re

import pytest

from core.histories.hand import Hand, Seen, Skipped
from core.histories.reading import read_file
from core.histories.tournament import BuyIn, Knockout, TournamentSummary
from core.poker.cards import cards_named
from core.poker.hand_state import Move
from tests.support.histories import STARS_CASH, edited, read, read_one, read_upload
from tests.support.site_histories import (
    COINPOKER,
    COINPOKER_2026,
    IGNITION,
    IPOKER,
    LAYOUTS,
    OHH,
    OHH_HAND,
    OLD_PARTYPOKER,
    PARTYPOKER,
    POKER_888,
    POKERNOW_HAND,
    STARS_SUMMARY,
    WINAMAX,
    WPN,
    pokernow_json,
)


def nets(hand):
    return [player.net for player in hand.players]


def reason(text):
    (skipped,) = read(text)
    return skipped.reason


def without(text, start, end):
    return text[: text.index(start)] + text[text.index(end) :]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_hand(layout):
    hand = read_one(LAYOUTS[layout])
    heading = hand.heading
    assert [player.stack for player in hand.players] == [2650, 9000, 4100]
    assert (heading.small_blind, heading.big_blind, hand.antes, heading.no_limit) == (100, 200, 75, True)
    assert (hand.hero, hand.hero_cards, hand.order) == (0, cards_named("AhQh"), (0, 1, 2))
    assert [(action.move, action.total, action.all_in) for action in hand.actions] == [
        (Move.RAISE, 2625, True),
        (Move.RAISE, 8975, True),
        (Move.FOLD, 200, False),
    ]
    assert (hand.players[1].cards, hand.players[1].seen) == (cards_named("TcTs"), Seen.SHOWN)
    assert (hand.boards, nets(hand), hand.rake) == ((cards_named("2c7d9sQd3c"),), [2875, -2650, -225], 0)
    assert (heading.played_at, heading.bounties, hand.forced) == ("2025-03-01T21:05:00", False, set())
    assert heading.tournament == {"pokernow-json": "", "old-wpn": "$5 Regular"}.get(layout, "77")
    assert heading.table_number in (3, None)


@pytest.mark.parametrize("layout", ["winamax", "888", "partypoker", "ipoker", "ohh"])
def test_the_buy_in_is_split(layout):
    assert read_one(LAYOUTS[layout]).heading.buy_in == BuyIn(4.5, 0, 0.5)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_file_reads_alike_however_it_was_saved(layout):
    text = LAYOUTS[layout]
    for saved in (
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", " \n\n").encode("utf-8-sig"),
    ):
        assert read_upload(saved, "sample").hands == (read_one(text),)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_winnings_that_do_not_fit_the_pot_skip_the_hand(layout):
    assert "do not add up" in reason(re.sub(r"5([.,]?)525", r"5\g<1>500", LAYOUTS[layout]))


def test_one_file_may_hold_several_sites():
    texts = [WPN, WINAMAX, STARS_CASH, POKER_888, PARTYPOKER, IGNITION, COINPOKER]
    assert read("\n".join(texts)) == list(map(read_one, texts))


@pytest.mark.parametrize("layout", [*LAYOUTS, "summary"])
def test_a_damaged_file_gives_a_sound_hand_or_a_clear_reason(layout):
    rng = random.Random(layout)
    original = re.findall(r"\w+|\W", LAYOUTS.get(layout, STARS_SUMMARY))
    odd = ["", "0", "-1", "1e999", "NaN", "null", "[]", "{}", "9" * 30, "\n", '"', "<", "٣", "²"]
    refused = 0
    for _ in range(60):
        words = list(original)
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(words))
            words[place : place + rng.choice([1, 1, 1, 12, 9999])] = [
                rng.choice([*odd, *rng.sample(words, 9)] if len(words) > 9 else odd)
            ]
        for item in read("".join(words)):
            if isinstance(item, Hand):
                assert sum(nets(item)) + item.rake == pytest.approx(item.added)
            elif isinstance(item, Skipped):
                assert item.reason.endswith(".")
                refused += 1
    assert refused or layout == "summary"


def test_wpn_names_a_winner_with_no_showdown_only_in_the_summary():
    text = edited(
        without(WPN, "kit raises", "*** SUMMARY"),
        *("*** SUMMARY", "kit folds\nkit moss folds\nUncalled bet (2425.00) returned to wren\n*** SUMMARY"),
        *("5525.00", "575.00"),
    )
    assert nets(read_one(text)) == [350, -125, -225]


def test_wpn_has_its_bounties_in_the_name_of_the_file_and_not_of_the_folder():
    def knockout(name):
        return next(read_file(io.BytesIO(WPN.encode()), name)).heading.knockout

    assert knockout("a/HH20250301 TN-PKO - $500 GTD.txt") is Knockout.PROGRESSIVE
    assert knockout("PKO/HH20250301 TN-Satellite to the PKO.txt") is None


def test_winamax_shows_each_bounty():
    hand = read_one(edited(WINAMAX, "(2650)", "(2650, 2.25€ bounty)", "(9000)", "(9000, 7.87€ bounty)"))
    assert [player.bounty for player in hand.players] == [2.25, 7.87, 0]
    assert hand.heading.knockout is Knockout.PROGRESSIVE


def test_a_rake_that_is_not_stated_is_what_the_winners_lack_within_reason():
    cash = without(POKER_888, "Tournament #", "Seat 1 is")
    assert read_one(edited(cash, "5.525", "5.300")).rake == 225
    assert "do not add up" in reason(edited(cash, "5.525", "2.700"))


def test_to_fold_before_the_deal_on_888_is_to_decline_the_blind():
    text = edited(
        POKER_888,
        "Seat 3: moss",
        "Seat 3: tansy ( 700 )\nSeat 4: moss",
        "moss posts big",
        "tansy folds\nmoss posts big",
    )
    assert (nets(read_one(text)), read_one(text).waiting) == ([2875, -2650, -225], (700,))


def test_888_cards_may_be_in_spanish():
    spanish = re.sub(r"\b([2-9TQA])([chs])\b", lambda card: card[1] + "tcp"["chs".index(card[2])], POKER_888)
    assert read_one(spanish) == read_one(POKER_888)


def test_partypokers_rounding_of_large_bets_is_undone():
    text = edited(
        PARTYPOKER,
        *(
            "wren (2650)",
            "wren (12002650)",
            "kit (9000)",
            "kit (19009000)",
            "2625 to 2625",
            "12002624 to 12002624",
        ),
        *("kit raises 8875 to 8975\nkit is all-In.", "kit calls (12002524)"),
        *("collected 5525", "collected 24005524", "collected 6350, ", ""),
    )
    assert nets(read_one(text)) == [12002875, -12002650, -225]


def test_old_partypoker_finds_an_unwritten_big_blind_when_the_small_blind_is_dead():
    text = edited(
        OLD_PARTYPOKER,
        *(
            "Seat 1 is",
            "Seat 2 is",
            "kit is all-In  [8,875]",
            "kit is all-In  [8,975]",
            "kit wins 6,350",
            "kit wins  6,350",
        ),
    )
    assert [player.blind for player in read_one(text).players] == [0, 0, 200]


def test_ignition_gives_every_hand_and_survives_repeated_lines():
    hand = read_one(edited(IGNITION, "Big Blind : Folds\n", "Big Blind : Folds\n" * 3))
    assert (hand.hero, hand.players[2].cards, hand.players[2].seen) == (0, cards_named("8h4d"), Seen.DEALT)


def test_ignition_writes_a_short_post_as_all_in():
    text = edited(
        IGNITION,
        *("4,100", "145", "Big blind 200", "All-in 120", "Big Blind : Folds\n", "", "5525", "5445"),
    )
    hand = read_one(text)
    assert (hand.heading.big_blind, hand.players[2].blind, nets(hand)) == (200, 120, [2795, -2650, -145])


def test_a_coinpoker_splash_goes_to_the_winner():
    hand = read_one(
        edited(
            COINPOKER_2026,
            "wren: posts ante",
            "SPLASH dropped 400\nwren: posts ante",
            "pot 5,525",
            "pot 5,925",
        )
    )
    assert (nets(hand), hand.added) == ([3275, -2650, -225], 400)


@pytest.mark.parametrize(
    ("text", "fold", "instead", "is_forced"),
    [
        (IGNITION, "Folds", "Folds(timeout)", True),
        (IGNITION, "Folds", "Fold(Blind Disconnected)", True),
        (OLD_PARTYPOKER, "moss folds", "moss did not respond in time\nmoss folds", True),
        (WPN, "(4100.00)", "(4100.00) is sitting out", True),
        (COINPOKER, "moss: folds", "moss has timed out\nmoss: folds", True),
        (
            COINPOKER,
            "moss: folds",
            "moss has timed out\nmoss activated time-bank (30 seconds)\nmoss: folds",
            False,
        ),
    ],
    ids=range(6),
)
def test_a_fold_that_the_site_made_is_marked(text, fold, instead, is_forced):
    assert read_one(edited(text, fold, instead)).forced == ({2} if is_forced else set())


@pytest.mark.parametrize(
    ("text", "change", "cause"),
    [
        (WPN, ("Holdem(No", "Omaha H/L(Pot"), "The game is `Omaha H/L`"),
        (WINAMAX, ("Holdem no", "Omaha pot"), "The game is `Omaha`"),
        (PARTYPOKER, ("Texas Holdem", "Omaha Hi"), "The game is Omaha"),
        (IGNITION, ("HOLDEM", "OMAHA"), "The game is Omaha"),
        (IPOKER, ("Holdem NL", "Six Plus Holdem NL"), "The game is `Six Plus"),
        (COINPOKER_2026, ("NLH", "NLH BombPot"), "bomb pot"),
        (COINPOKER, ("*** HOLE CARDS ***", "*** HAND CANCELLED ***"), "cancelled"),
        (POKER_888, ("wren", "", "kit", "", "moss", ""), "names are blank"),
        (WINAMAX, ("moss folds\n", "", "wren raises", "moss folds\nwren raises"), "the turn of `wren`"),
        (WINAMAX, ("moss folds", "tansy folds"), "`tansy` takes part but is not in the list"),
        (OHH, ('"starting_stack": 9000', '"starting_stack": "deep"'), "`players.1.starting_stack`"),
        (OHH, ('"Fold"', '"Sulk"'), "`Sulk` is not one of"),
        (IPOKER, ("</game>", ""), "cut off"),
    ],
    ids=range(13),
)
def test_a_skip_names_its_cause(text, change, cause):
    assert cause in reason(edited(text, *change))


@pytest.mark.parametrize("entity", ['"wren"', 'SYSTEM "names.txt"'])
def test_xml_entities_are_never_expanded(entity):
    text = edited(IPOKER, "<session", f"<!DOCTYPE session [<!ENTITY a {entity}>]>\n<session", "HA HQ", "&a;")
    assert "undefined entity" in reason(text)


def test_a_huge_or_deeply_nested_hand_is_refused():
    assert "far longer" in reason(edited(IPOKER, "<players>", "<players>" + "<a>" * 40_000))
    assert "damaged" in reason('{"ohh": ' + "[" * 100_000)


def test_json_on_one_long_line_is_read_to_its_end_and_a_bad_hand_spoils_no_other():
    padded = POKERNOW_HAND | {"note": "x" * 150_000}
    items = read(pokernow_json(padded, padded | {"bombPot": True}, padded))
    assert [type(item) for item in items] == [Hand, Skipped, Hand]
    items = read(OHH + "\n\n" + OHH[:900] + "\n\n" + OHH)
    assert [type(item) for item in items] == [Hand, Skipped, Hand]
    assert items[1].line == OHH.count("\n") + 4


def test_pokernow_json_may_count_in_cents():
    assert nets(read_one(pokernow_json(POKERNOW_HAND | {"cents": True}))) == [28.75, -26.5, -2.25]


def test_ohh_gives_the_kind_of_knockout_and_each_bounty():
    info = OHH_HAND["tournament_info"] | {"bounty_fee_amount": 2, "flags": ["Progressive-Bounty"]}
    players = [player | {"player_bounty": 2 * player["id"]} for player in OHH_HAND["players"]]
    hand = read_one(json.dumps({"ohh": OHH_HAND | {"tournament_info": info, "players": players}}))
    assert (hand.heading.knockout, hand.heading.buy_in) == (Knockout.PROGRESSIVE, BuyIn(4.5, 2, 0.5))
    assert [player.bounty for player in hand.players] == [2, 4, 6]


def test_ohh_may_run_the_river_twice():
    rounds = [*OHH_HAND["rounds"], {"street": "River", "cards": ["4s"]}]
    hand = read_one(json.dumps({"ohh": OHH_HAND | {"rounds": rounds}}))
    assert hand.boards == (cards_named("2c7d9sQd3c"), cards_named("2c7d9sQd4s"))


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (STARS_SUMMARY, ("PokerStars", "77", BuyIn(2, 2.5, 0.5), 5, 10, (6.5, 3.5))),
        (
            STARS_SUMMARY.replace("$6.50 (65%)", "still playing"),
            ("PokerStars", "77", BuyIn(2, 2.5, 0.5), 5, 10),
        ),
        (
            STARS_SUMMARY.replace("$6.50 (65%)", " (qualified for the target tournament)"),
            ("PokerStars", "77", BuyIn(2, 2.5, 0.5), 5, 10, (6.5, 3.5)),
        ),
        (
            "Tournament #77, Trial $5, Hold'em No Limit\nBuy-in: $2.5+$0.4+$2.1\n18 Players\n"
            "Total Prize Pool: $82.8\n4th : Hero, $0\n",
            ("GGPoker", "77", BuyIn(2.5, 2.1, 0.4), 18, 82.8),
        ),
        (
            "Winamax Poker - Tournament summary : ESSAI(77)\nBuy-In : 4.50€ + 0.50€\n"
            "Registered players : 40\nPrizepool : 180€\n",
            ("Winamax", "77", BuyIn(4.5, 0, 0.5), 40, 180),
        ),
        (
            "***** 888poker Tournament Summary *****\nTournament ID: 77\nBuy-In: $5 + $0.50\n"
            "wren finished 9/120\n",
            ("888poker", "77", BuyIn(5, 0, 0.5), 120),
        ),
        (
            '{"ots": {"tournament_number": "77", "prize_pool": 10, "player_count": 5,'
            ' "tournament_finishes_and_winnings": [{"prize": 3}, {"prize": 7}, {"prize": 0}]}}',
            ("OHH", "77", None, 5, 10, (7, 3)),
        ),
    ],
    ids=range(7),
)
def test_a_summary_gives_what_it_knows_of_the_prizes(text, summary):
    assert read(text) == [TournamentSummary(*summary)]


def test_json_keys_may_come_in_any_order_and_text_may_be_null():
    reordered = json.dumps({"hands": [dict(reversed(POKERNOW_HAND.items()))], "playerId": "id1"})
    assert read(reordered) == read(LAYOUTS["pokernow-json"])
    info = OHH_HAND["tournament_info"] | {"name": None, "flags": None}
    assert read(json.dumps({"ohh": OHH_HAND | {"tournament_info": info}})) == read(OHH)
