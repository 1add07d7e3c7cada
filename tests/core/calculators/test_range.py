import pytest

from core.calculators.range import calculate
from core.poker.cards import COMBOS, card_names
from tests.support.reports import check_fits


def test_a_range_is_counted_not_guessed():
    report = calculate(hands="66+, AJs+, AKo")
    assert (report.data["combos"], report.data["share"]) == (78, 78 / 1326)
    assert report.lines[0] == "**78 combos, 5.9% of all hands.**"
    assert [row[1] for row in report.table.rows] == ["54", "12", "12"]
    assert "5.9%" in report.picture.alt


def test_weights_count_in_part():
    data = calculate(hands="AKs:0.5 AsAh").data
    assert data["combos"] == 3
    assert data["classes"] == pytest.approx({"AA": 1 / 6, "AKs": 0.5})


def test_climbing_connectors_are_shown_as_read():
    report = calculate(hands="76s+")
    assert report.data["notation"] == "AKs-76s"
    assert "`76s+` climbs" in report.sections[0].lines[0]


def test_notation_too_long_for_a_message_comes_whole_as_a_file():
    report = calculate(hands=" ".join("".join(card_names(combo)) for combo in COMBOS[::2].tolist()))
    check_fits(report)
    assert calculate(hands=report.download.content.decode()).data == report.data
