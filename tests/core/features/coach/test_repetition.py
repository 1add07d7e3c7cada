import random
from dataclasses import replace
from datetime import timedelta

from core.features.coach.rules.repetition import concept_card_after
from tests.support.learners import START, rated_answer


def missed():
    return concept_card_after(None, rated_answer(is_right=False))


def test_only_a_miss_starts_a_card():
    assert concept_card_after(None, rated_answer()) is None
    assert missed().due_at == START + timedelta(minutes=10)


def test_gaps_grow_with_each_success_without_global_randomness_and_a_miss_starts_again():
    state, card, gaps = random.getstate(), missed(), []
    for _ in range(6):
        due = card.due_at
        card = card.after(True, due)
        gaps.append(card.due_at - due)
    assert gaps == sorted(set(gaps))
    assert gaps[0] == timedelta(days=1)
    assert card.after(False, card.due_at).due_at == card.due_at + timedelta(minutes=10)
    assert random.getstate() == state


def test_a_right_answer_before_the_card_is_due_changes_nothing():
    assert missed().after(True, START + timedelta(minutes=1)) == missed()


def test_a_concept_that_no_longer_exists_is_not_shown():
    assert missed().can_be_shown
    assert not replace(missed(), concept="dropped").can_be_shown
