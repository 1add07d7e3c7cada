import pytest

from core.drills.syllabus import TOPICS
from core.lessons.examples.solved import RESULTS, RESULTS_FILE, Solved
from core.lessons.lesson import load_lesson


def test_the_stored_results_are_those_of_the_lessons_examples():
    examples = (example for topic in TOPICS for example in load_lesson(topic).examples.values())
    keys = {example.key for example in examples if isinstance(example, Solved)}
    assert RESULTS.validate_json(RESULTS_FILE.read_bytes()).keys() == keys


@pytest.mark.slow
@pytest.mark.parametrize(("topic", "name"), [("semi-bluff", "tight"), ("river-bet", "value")])
def test_a_stored_result_is_what_the_solvers_give(topic, name):
    from scripts.build_lesson_solves import solve_example

    example = load_lesson(topic).examples[name]
    solved, stored = solve_example(example), example.play
    assert solved.ev == pytest.approx(stored.ev, abs=0.03 * stored.pot)
    assert solved.range_plays == pytest.approx(stored.range_plays, abs=0.05)
