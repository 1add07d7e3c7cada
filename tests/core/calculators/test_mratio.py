import pytest

from core.calculators.mratio import calculate
from core.errors import UserError
from core.messages.layout import terminal_text
from tests.support.reports import check_fits


def test_the_figures_of_a_ten_handed_table():
    data = calculate(stack="8,500", blinds="200/400/25", players=10).data
    keys = ("m", "effective_m", "big_blinds", "orbit_cost", "zone")
    assert [data[key] for key in keys] == [10, 10, 21.25, 850, "yellow"]


def test_the_zone_goes_by_plain_m():
    data = calculate(stack="28k", blinds="1,200/2,400 a200", players=6).data
    assert (data["effective_m"], data["zone"]) == (pytest.approx(3.5), "orange")


def test_a_stack_in_big_blinds_meets_blinds_in_chips():
    report = calculate(stack="25 BB", blinds="100/200/200")
    assert (report.data["stack"], report.data["m"]) == (5000, 10)
    assert "big-blind ante" in terminal_text(report)


@pytest.mark.parametrize(
    ("stack", "blinds", "advice"),
    [
        ("22bb", "100/200 BBA", "too deep to open all-in"),
        ("14bb", "100/200 BBA", "Mix small opens with all-ins"),
        ("35bb", "100/200 BBA", "suited connectors too"),
        ("6bb", "100/200", "when it is folded to you"),
        ("100bb", "100/200", "cash game"),
    ],
)
def test_advice_looks_at_big_blinds_as_well_as_the_zone(stack, blinds, advice):
    assert advice in calculate(stack=stack, blinds=blinds).lines[1]


def test_rounding_never_shows_m_on_the_wrong_side_of_a_line():
    assert "M is 9.997: the orange zone" in calculate(stack="2999", blinds="100/200").lines[0]


@pytest.mark.parametrize(
    ("stack", "blinds"), [("1e15", "1e-9/2e-9"), ("1e-9", "1e14/1e15 BBA"), ("1.500", "10/20")]
)
def test_extreme_amounts_fit(stack, blinds):
    check_fits(calculate(stack=stack, blinds=blinds))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"players": 1}, "2 to 10"), ({"players": 11}, "2 to 10"), ({"stack": "0"}, "above zero")],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        calculate(**{"stack": "5000", "blinds": "100/200"} | options)
