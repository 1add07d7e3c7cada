import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import UserError
from core.parsing.stacks import parse_stacks


@pytest.mark.parametrize(
    "text",
    [
        "5000 3000 2000",
        "5000,3000,2000",
        "5,000, 3,000, 2,000",
        "5,000 3,000 2,000",
        "5,000,3,000,2,000",
        "5 000 3 000 2 000",
        "5\u2009000 3\u00a0000 2\u202f000",
        "5\u00a0000,3\u00a0000,2\u00a0000",
        "5000\u00a03000\u00a02000",
        "5.000 3.000 2.000",
        "5000/3000/2000",
        "5000:3000:2000",
        "5000-3000-2000",
        "5000 - 3000 - 2000",
        "5000–3000–2000",
        "5000;3000;2000;",
        "5000\t3000\t2000",
        "5000\r\n3000\r\n2000\r\n",
        "5000, 3000, 2000,",
        "5000, 3000 and 2000.",
        "5000 vs 3000 vs 2000",
        "5k,3k,2k",
        "5 k 3 k 2 k",
        "$5,000 $3,000 $2,000",
        "5000 chips, 3000 chips, 2000 chips",
        "[5000, 3000, 2000]",
        "stacks: 5000 3000 2000",
        "1. 5000 2. 3000 3. 2000",
        "1) 5000\n2) 3000\n3) 2000",
        "1 5000\n2 3000\n3 2000",
        "- 5000\n- 3000\n- 2000",
    ],
)
def test_every_list_reads_like_the_clean_one(text):
    read = parse_stacks(text)
    assert (read.stacks, read.names) == ((5000, 3000, 2000), ("", "", ""))


@pytest.mark.parametrize(
    "text",
    [
        "ann 12500, bob2 900",
        "ann 12500 bob2 900",
        "ann: 12,500 bob2: 900",
        "ann=12.5k; bob2=900",
        "ann - 12,500\nbob2 - 900",
        "ann (12,500), bob2 (900)",
        "ann,12500,bob2,900",
        "ann\n12,500\nbob2\n900",
        "ann 12 500, bob2 900",
        "12500 ann, 900 bob2",
        '{"ann": 12500, "bob2": 900}',
        "ann 12,500 (31 BB) bob2 900 (2.2 BB)",
        "1 ann 12,500 2 bob2 900",
        "1 ann 12,500 31.2 $5 2 bob2 900 2.2 $10",
        "1. ann 12,500 2. bob2 900",
        "#1 ann 12,500 #2 bob2 900",
        "1st ann 12,500, 2nd bob2 900",
        "Rank Player Chips 1 ann 12,500 2 bob2 900",
        "Rank  Player  Chips\n1  ann  12,500\n2  bob2  900",
        "1\tann\t12,500\t31 BB\n2\tbob2\t900\t2 BB",
        "Player\tBounty\tChips\nann\t$5\t12,500\nbob2\t$10\t900",
        "| name | chips |\n|---|---|\n| ann | 12,500 |\n| bob2 | 900 |",
        "Seat 3: ann (12,500 in chips)\nSeat 5: bob2 (900 in chips, $5 bounty) is sitting out",
        "Seat 3: ann (12500) Seat 5: bob2 (900)",
        pytest.param("Seat 3:" + " " * 150_000 + "ann 12500 Seat 5: bob2 900", id="padded"),
        "Seat 3: ann 12500 Seat 5: bob2 900",
        "Table '1' Seat #3 is the button\nSeat 3: ann (12500 in chips)\nSeat 5: bob2 (900 in chips)\n"
        "ann: posts small blind 10\nSeat 3: ann (button) (small blind) collected (40)",
    ],
)
def test_every_named_list_and_lobby_reads_like_the_clean_one(text):
    read = parse_stacks(text)
    assert (read.stacks, read.names) == ((12500, 900), ("ann", "bob2"))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("utg 2900, hero (button) 4200", ("utg", "hero (button)")),
        ("UTG: 2,900 BB: 4,200", ("UTG", "BB")),
        ("sb 2900 bb 4200", ("sb", "bb")),
        ("utg+1 2900 Jean-Luc 4200", ("utg+1", "Jean-Luc")),
        ("player1 2900 player2 4200", ("player1", "player2")),
        ("player 1 2900 player 2 4200", ("player 1", "player 2")),
        ("3bet4life 2900, 888king 4200", ("3bet4life", "888king")),
        ("12345: 2900, Big Al 22: 4200", ("12345", "Big Al 22")),
        ("ann 2900 M Smith 4200", ("ann", "M Smith")),
        ("Иван 2900, 李 4200", ("Иван", "李")),
        ("2900 (hero) 4200", ("(hero)", "")),
        ("2900 hero 4200", ("", "hero")),
    ],
)
def test_names_may_hold_digits_and_look_like_units(text, names):
    read = parse_stacks(text)
    assert (read.stacks, read.names) == ((2900, 4200), names)


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("3000x6", (3000,) * 6),
        ("3,000 × 2, 500", (3000, 3000, 500)),
        ("3000x2,500", (3000, 3000, 500)),
        ("2x3k 500", (3000, 3000, 500)),
        ("1,000x1,000", (1000,) * 1000),
        ("1,630,000 245k 1.2m 2.3 Million", (1_630_000, 245_000, 1_200_000, 2_300_000)),
        ("12.5,10,8.25", (12.5, 10, 8.25)),
        ("5000,3000,0", (5000, 3000, 0)),
    ],
)
def test_repeats_and_mixed_spellings(text, stacks):
    assert parse_stacks(text).stacks == stacks


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("1 430", (1, 430)),
        ("5000 1 430", (5000, 1, 430)),
        ("100,200,300", (100, 200, 300)),
        ("1,500,2,000", (1500, 2000)),
        ("1,500,2,500", (1, 500, 2, 500)),
        ("100,000,200,000", (100_000, 200_000)),
        ("1 430; 2 500; 900", (1430, 2500, 900)),
        ("368,55 100", (368.55, 100)),
        ("6x20", (6,) * 20),
    ],
)
def test_a_doubtful_list_says_how_it_was_read(text, stacks):
    read = parse_stacks(text)
    assert read.stacks == stacks
    assert read.notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5000 abc 2000", "`abc`"),
        ("5000 3000 abc", "`abc`"),
        ("5000 abc", "`abc`"),
        ("abc 5000 3000", "`abc`"),
        ("5000, abc, 2000", "`abc`"),
        ("5000, 3000 abc", "`abc`"),
        ("ann 5000 3o00 bob 2000", "`3o00`"),
        ("ann 5000, bob, cy 2000", "`bob`"),
        ("5000 nan 2000", "`nan` is not a finite"),
        ("5000 inf", "`inf` is not a finite"),
        ("5000 -3000", "negative"),
        ("5000,−3000", "negative"),
        ("ann -5000, bob 3000", "negative"),
        ("0 0 0", "zero"),
        ("", "no stacks"),
        ("1,630,000", "only 1 stack"),
        ("100 200, 300 400", "two ways"),
        ("10,000,500,2,000", "two ways"),
        ("1 500\n2 300", "`1500` or `1. 500`"),
        ("ann: 12,500 31, bob: 900 2 5", "Which figure"),
        ("3000x0", "count"),
        ("3000x2.5", "count"),
        ("6x3000", "`3000x6`"),
        ("3000x999999999999", "2,000"),
        pytest.param("3000 " * 2001, "2,000", id="2,001 stacks"),
        ("Seat 1: ann (500) Seat 2: bob (300) cy 200", "`cy 200`"),
    ],
)
def test_bad_stacks_are_refused_with_the_cause(text, cause):
    with pytest.raises(UserError) as error:
        parse_stacks(text)
    assert cause in str(error.value)


def test_stacks_in_big_blinds_mix_with_stacks_in_chips():
    assert parse_stacks("sb 12 bb, bb 15 BB, btn 5000, 2.5bbx2").in_chips(400) == (
        4800,
        6000,
        5000,
        1000,
        1000,
    )


@pytest.mark.parametrize(
    ("player", "index"), [("BOB", 1), ("2", 1), ("#3", 2), ("me", 2), ("button", 2), ("5k", 0)]
)
def test_a_player_is_found_by_name_position_or_stack(player, index):
    assert parse_stacks("bobby 5000, bob 3000, hero (button) 2000").find(player) == index


@pytest.mark.parametrize("player", ["bo", "zed", "0", "4"])
def test_an_unclear_player_is_refused(player):
    with pytest.raises(UserError, match="from 1 to 3"):
        parse_stacks("bobby 5000, bob 3000, hero 2000").find(player)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1000, 10**9), min_size=2, max_size=12),
    st.sampled_from(
        ["{0}", "{0:,}", "${0:,}", "p{1} {0:,}", "Seat {1}: x{1} ({0:,} in chips)", "{1}. Al B {0}"]
    ),
    st.sampled_from([" ", ", ", "; ", "\n", " / "]),
)
def test_any_list_reads_back(stacks, form, separator):
    text = separator.join(form.format(stack, place) for place, stack in enumerate(stacks, start=1))
    assert parse_stacks(text).stacks == tuple(stacks)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("5000, 20x0x", "20x0x"),
        ("5000,20x0x", "20x0x"),
        ("5000 3000x6x", "3000x6x"),
        ("5,00o 3,000", "5,00o"),
        ("5,000 3,o00 2,000", "3,o00"),
        ("ann 1,250,500x bob 3000", "1,250,500x"),
    ],
)
def test_a_spoilt_number_is_named_whole_and_never_split_into_a_stack_and_a_name(text, named):
    with pytest.raises(UserError, match=f"`{named}`"):
        parse_stacks(text)


@pytest.mark.parametrize(
    ("text", "stacks"),
    [("1,500", (1500,)), ("12\u00a0500", (12500,)), ("1,250,500", (1250500,)), ("100,200", (100, 200))],
)
def test_where_one_stack_is_enough_a_thousands_mark_does_not_part_two(text, stacks):
    read = parse_stacks(text, fewest=1)
    assert read.stacks == stacks
    assert read.notes


def test_percentages_as_stacks_are_remarked_on():
    assert "percentages" in parse_stacks("60% 40%").notes[0]


def test_a_closing_total_is_left_out_only_if_it_is_the_sum():
    read = parse_stacks("ann 5000, bob 3000, Total: 8000")
    assert read.names == ("ann", "bob")
    assert "`Total 8000`" in read.notes[0]
    assert parse_stacks("ann 5000, bob 3000, Total 900").stacks == (5000, 3000, 900)
    assert parse_stacks("ann 5000, bob 3000, cy 8000").stacks == (5000, 3000, 8000)


@pytest.mark.parametrize(
    "text",
    [
        "1. Ann 5000, 2. Bo 3000",
        "1. Ann\t5,000\n2. Bo\t3,000",
        "2. Ann 5000\n1. Bo 3000",
        "1. Ann: 5000, Bo: 3000",
        "<@11~Ann>5000 <@!22~Bo> 3000",
        "1. <@11~Ann> - 5,000\n2. <@22~Bo> - 3,000",
    ],
)
def test_a_name_may_follow_a_rank_or_be_a_mention(text):
    players = parse_stacks(text)
    assert (players.names, players.stacks) == (("Ann", "Bo"), (5000, 3000))
    assert players.find("2. Bo") == players.find("<@22~Bo>") == 1
