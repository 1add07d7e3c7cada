from core.answers.messages import vote_split
from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Level, Scenario


def first_line(right, wrong):
    options = grade_answers([Answer(right, "Yes."), Answer(wrong, "No.", "other-answer")])
    scenario = Scenario(
        topic="pot-odds", level=Level.BEGINNER, concept="price", question="Which?", spot={}, options=options
    )
    return vote_split(scenario, (4, 1))[0]


def test_the_vote_split_tells_an_option_that_is_a_figure_from_its_share():
    assert first_line("35%", "20%") == "`████░` ✅ 35%, chosen by 80% (4)"
    assert first_line("Fold", "Call") == "`████░` ✅ Fold: 80% (4)"
