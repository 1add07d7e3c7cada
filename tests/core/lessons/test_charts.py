import pytest

from core.errors import UserError
from core.features.learn.messages import chart_message
from core.lessons.charts import ANTES, DEPTHS, Chart, solve_chart
from core.messages.message import Menu
from tests.support.limits import check_message


def test_heads_up_at_ten_big_blinds_matches_the_published_equilibrium():
    solved = solve_chart(Chart(2, 10))
    assert solved.shoves + solved.calls == pytest.approx((0.583, 0.374), abs=0.005)


@pytest.mark.parametrize("ante", ANTES)
def test_every_depth_solves_and_deeper_stacks_shove_no_wider(ante):
    shoves = [solve_chart(Chart(2, depth, ante)).shoves[0] for depth in DEPTHS]
    assert shoves[0] > 0.95
    assert shoves[4::5] == sorted(shoves[4::5], reverse=True)


@pytest.mark.parametrize(
    ("chart", "drawn"),
    [
        (Chart(10, 1, "big", 9), "UTG shoves"),
        (Chart(2, 20, "each", 9), "SB shoves"),
        (Chart(behind=0), "BB calls SB"),
    ],
)
async def test_each_menu_shows_the_present_choice_and_offers_only_charts_that_exist(chart, drawn):
    solved = solve_chart(chart)
    assert solved.figure.title.startswith(drawn)
    message = chart_message(chart, solved, None)
    check_message(message)
    assert len(message.report.table.rows) == chart.players - 1
    for menu in (row for row in message.rows if isinstance(row, Menu)):
        assert sum(choice.selected for choice in menu.choices) == 1
        assert all(Chart.from_code(choice.value).code == choice.value for choice in menu.choices)


@pytest.mark.parametrize(
    "code", ["", "11-10-none-0", "6-0-none-0", "6-10-huge-0", "6-10-none-x", "6-10-none"]
)
def test_a_chart_that_is_not_offered_is_refused(code):
    with pytest.raises(UserError, match="/learn"):
        Chart.from_code(code)
