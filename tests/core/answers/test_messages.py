from datetime import UTC, datetime

from core.answers.messages import answer_report, details_messages, question_message, vote_split
from core.answers.rules import Posting
from core.drills.grading import Action, Answer, grade_actions, grade_answers
from core.drills.scenario import Level, Scenario, StatedRange
from core.figures import RangeFigure
from core.messages.layout import terminal_text
from core.pictures.picture import Picture


def first_line(right, wrong):
    options = grade_answers([Answer(right, "Yes."), Answer(wrong, "No.", "other-answer")])
    scenario = Scenario(
        topic="pot-odds", level=Level.BEGINNER, concept="price", question="Which?", spot={}, options=options
    )
    return vote_split(scenario, (4, 1))[0]


def test_the_vote_split_tells_an_option_that_is_a_figure_from_its_share():
    assert first_line("35%", "20%") == "`████░` ✅ 35%, chosen by 80% (4)"
    assert first_line("Fold", "Call") == "`████░` ✅ Fold: 80% (4)"


GRID = RangeFigure(title="CO opens", weights=(1.0,) * 169)
PICTURE = Picture(b"", "")


def priced(evs, frequencies=(None, None), **fields):
    actions = [
        Action(label, ev, f"Why {label}.", "leak") for label, ev in zip(("Fold", "Call"), evs, strict=True)
    ]
    options = tuple(
        option.model_copy(update={"frequency": frequency})
        for option, frequency in zip(grade_actions(actions, max(evs)), frequencies, strict=True)
    )
    return Scenario(
        topic="pot-odds",
        level=Level.BEGINNER,
        concept="price",
        question="Which?",
        spot={},
        options=options,
        **fields,
    )


def test_an_answer_gives_the_loss_each_value_and_frequency_and_one_reason():
    scenario = priced((0, 0.414), (0, 1), ev_unit="bb", reason="The price is right.", working=("A sum.",))
    assert answer_report(scenario, 0, None).lines == (
        "**Fold** gives up 0.41bb.",
        "✅ Call · EV +0.41bb · played 100%",
        "💥 Fold · EV 0bb · played 0%",
        "",
        "The price is right.",
    )


def test_a_loss_is_the_difference_of_the_values_shown_in_money_or_big_blinds():
    in_prizes = answer_report(priced((10.004, 12.506), ev_unit="prize", currency="$"), 0, None)
    assert in_prizes.lines[:3] == ("**Fold** gives up $2.51.", "✅ Call · EV $12.51", "❌ Fold · EV $10.00")
    in_chips = answer_report(priced((0, 150), big_blind=100), 0, None)
    assert in_chips.lines[0] == "**Fold** gives up 150 chips (1.5bb)."


def test_what_a_missing_picture_would_have_shown_is_given_as_text():
    stated = StatedRange(figure=GRID, text="CO opens any two.")
    scenario = priced(
        (0, 1), figure=GRID, assumptions=("You have 9bb.",), ranges=(stated,), stands_alone=True
    )
    posting = Posting(1, "drill", scenario, datetime(2026, 3, 2, tzinfo=UTC))
    assert "9bb" not in terminal_text(question_message(posting, "Title", PICTURE).report)
    assert "9bb.\n• CO opens any two." in terminal_text(question_message(posting, "Title", None).report)
    assert "any two" not in terminal_text(details_messages(scenario, [PICTURE])[0].report)
    assert "any two" in terminal_text(details_messages(scenario, [None])[0].report)
