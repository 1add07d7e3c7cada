from core.pictures import theme
from core.pictures.next_cards import card_box, draw_next_cards
from core.poker.cards import cards_named
from core.poker.equity import Holdings, equity_of
from tests.support.pictures import coloured, pixels


def test_each_card_has_the_colour_of_the_player_it_helps():
    players = [Holdings.of_hand(cards_named(hand)) for hand in ("8d7d", "AsAh")]
    picture = draw_next_cards(
        "river", ["8d7d", "AsAh"], ["P1", "P2"], equity_of(players, cards_named("9d6d2cKs"))
    )

    def colours(name):
        area = pixels(picture, card_box(*cards_named(name)))
        return [colour for colour in (theme.BLUE, theme.ORANGE) if coloured(area, colour).mean() > 0.2]

    assert [colours(name) for name in ("Ts", "Js", "As")] == [[theme.BLUE], [theme.ORANGE], []]
    assert len(picture.alt.split("8d7d: ")[1].split(".")[0].split()) == 15
