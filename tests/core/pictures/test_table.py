from itertools import combinations
from math import atan2, dist, tau

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.figures import FACE_DOWN, Seat, TableFigure
from core.pictures import theme
from core.pictures.figures import draw
from core.pictures.playing_cards import FACE, SUIT_COLOURS
from core.pictures.table_layout import fitted_pot_label, lay_out
from tests.support.pictures import coloured, pixels

BOARD = ("9d", "6s", "2c", "Th", "Qc")
HANDS = [(), (FACE_DOWN,) * 2, (FACE_DOWN,) * 4, ("As", "Kd"), ("As", "Kd", "Qh", "Jc"), (*BOARD, "As", "Kd")]
AMOUNTS = st.sampled_from(["", "5", "12,500", "1,234,567,890"])
SEATS = st.builds(
    Seat,
    name=st.just("A very long name indeed"),
    bet=AMOUNTS,
    action=st.sampled_from(["", "all-in"]),
    cards=st.sampled_from(HANDS),
)


@st.composite
def tables(draw, players):
    seats = draw(st.lists(SEATS, min_size=players, max_size=players))
    for role in ("hero", "button"):
        seat = draw(st.integers(0, players - 1))
        seats[seat] = seats[seat].model_copy(update={role: True})
    return TableFigure(
        seats=seats,
        board=BOARD[: draw(st.sampled_from([0, 3, 5]))],
        pot=draw(AMOUNTS),
        captions=("Blinds",) * draw(st.integers(0, 3)),
    )


def ring(players, hero=0, **details):
    seats = [Seat(name=str(seat), hero=seat == hero, **details) for seat in range(players)]
    return TableFigure(seats=seats, board=BOARD, pot="1,234,500", captions=("Blinds 1/2",))


def assert_tidy(figure):
    layout = lay_out(figure)
    boxes = [*layout.captions, *layout.board, layout.pot]
    for seat in layout.seats:
        boxes += [seat.plate, seat.bet, seat.button, *seat.cards]
    boxes = [box for box in boxes if box]
    for box in boxes:
        assert 0 <= box.left < box.right <= theme.WIDTH and 0 <= box.top < box.bottom <= layout.height
    for a, b in combinations(boxes, 2):
        assert min(a.right, b.right) <= max(a.left, b.left) or min(a.bottom, b.bottom) <= max(a.top, b.top)


@pytest.mark.parametrize("players", range(2, 11))
@settings(derandomize=True, deadline=None, max_examples=80)
@given(data=st.data())
def test_nothing_overlaps_or_leaves_the_picture(players, data):
    assert_tidy(data.draw(tables(players)))


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("cards", HANDS)
def test_the_most_crowded_table_is_still_tidy(players, cards):
    assert_tidy(ring(players, bet="1,234,500", action="all-in", cards=cards))


@pytest.mark.parametrize("players", range(2, 11))
def test_seats_run_clockwise_from_hero_at_the_bottom(players):
    layout = lay_out(ring(players, hero=1))
    x, y = layout.felt.centre
    angles = {
        seat.seat.name: atan2(x - seat.plate.centre[0], seat.plate.centre[1] - y) % tau
        for seat in layout.seats
    }
    assert angles["1"] == 0
    assert sorted(angles, key=angles.get) == [str((1 + step) % players) for step in range(players)]


@pytest.mark.parametrize("players", range(2, 11))
def test_the_button_is_clearly_nearest_its_own_seat(players):
    def gap(point, box):
        return dist(point, (min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)))

    seats = lay_out(ring(players, button=True)).seats
    for seat in seats:
        others = [gap(seat.button.centre, other.plate) for other in seats if other is not seat]
        assert 1.5 * gap(seat.button.centre, seat.plate) < min(others)


def test_each_suit_has_its_own_colour():
    figure = ring(2)
    picture = draw(figure)
    for card, box in zip(BOARD, lay_out(figure).board, strict=True):
        area = pixels(picture, box.inset(5))
        inks = [suit for suit, colour in SUIT_COLOURS.items() if coloured(area, colour).mean() > 0.05]
        assert inks == [card[1]]


def test_hidden_and_folded_cards_show_no_bright_face():
    seats = (
        Seat(name="Live", cards=("As", "Kd")),
        Seat(name="Hidden", cards=(FACE_DOWN, FACE_DOWN)),
        Seat(name="Folded", cards=("2s", "7d"), folded=True),
    )
    figure = TableFigure(seats=seats)
    picture = draw(figure)
    live, hidden, folded = (
        coloured(pixels(picture, seat.cards[0]), FACE).mean() for seat in lay_out(figure).seats
    )
    assert live > 0.5 and hidden == folded == 0


def test_alt_text_tells_the_whole_spot():
    seats = (
        Seat(name="Villain", stack="420", bet="80", action="bets", cards=(FACE_DOWN, FACE_DOWN)),
        Seat(name="You", stack="500", cards=("Ad", "Td"), hero=True, button=True),
    )
    figure = TableFigure(
        seats=seats, board=BOARD[:3], pot="120", bets_in_pot=False, captions=("Blinds 5/10",)
    )
    assert draw(figure).alt == (
        "A poker table with 2 seats. Blinds 5/10. Board: 9 of diamonds, 6 of spades, 2 of clubs. "
        "Pot 120 before bets. "
        "You, on the button, stack 500, holding ace of diamonds, 10 of diamonds. "
        "Villain, stack 420, bets, 80 in front."
    )


def test_a_full_table_is_a_small_file_and_the_same_every_time():
    figure = ring(10, stack="123,456", bet="12,500", action="all-in", cards=HANDS[4])
    assert len(draw(figure).png) < 60_000
    assert draw(figure) == draw(figure)


@pytest.mark.parametrize(
    ("bet", "width", "label"),
    [
        ("", 300, "Pot 1,234,500"),
        ("80", 300, "Total pot 1,234,500"),
        ("80", 190, "Total 1,234,500"),
        ("80", 130, "1,234,500"),
    ],
)
def test_the_pot_says_that_it_counts_the_bets_but_never_loses_a_digit_to_that(bet, width, label):
    assert fitted_pot_label(ring(6, bet=bet), width) == label


@pytest.mark.parametrize(
    ("topic", "label"),
    [
        ("semi-bluff", "Total pot {}"),
        ("pot-odds", "Pot {} before bets"),
        ("call-shove", "Total pot {}"),
    ],
)
def test_a_drills_pot_is_labelled_as_it_is_counted(topic, label):
    figure = deal(topic, Level.BEGINNER, 0).figure
    assert label.format(figure.pot) in draw(figure).alt
