import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.drills.syllabus import TOPICS
from core.errors import UserError
from core.features.learn.messages import term_message
from core.lessons.glossary import find_term, load_glossary, read_glossary, search_terms
from core.lessons.lesson import load_lesson
from core.poker.table import LONG_NAMES
from tests.support.limits import check_message


async def test_every_name_finds_its_own_entry_which_fits_discord():
    terms = set(load_glossary().values())
    assert {term.topic for term in terms} == set(TOPICS)
    for term in terms:
        check_message(term_message(term))
        for name in term.names:
            assert find_term(name) is term
            assert search_terms(name)[0][1] is term


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("3 BET", "3-bet"),
        ("blockers", "Blocker"),
        ("flushes", "Flush"),
        ("out", "Outs"),
        ("hold’em", "Hold'em"),
        ("jam", "Shove"),
        ("m", "M"),
        ("bb", "Big blind"),
    ],
)
def test_spacing_capitals_plurals_and_aliases_are_understood(typed, name):
    assert find_term(typed).name == name


def test_every_seat_is_defined():
    for short, long in LONG_NAMES.items():
        if "+" not in short:
            assert find_term(short) is find_term(long)


def test_a_term_links_to_the_page_that_sets_it_in_bold():
    for name, title in (("kicker", "Kickers"), ("dirty out", "Dirty outs"), ("satellite", "Satellites")):
        term = find_term(name)
        assert load_lesson(term.topic).pages[term.page].title == title


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=100))
def test_any_text_finds_a_term_or_advice(typed):
    try:
        assert find_term(typed).meaning
    except UserError as refusal:
        assert re.search("Did you mean|/learn term:", str(refusal))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[darts]\nBull = { means = "x" }', "unknown topic"),
        ('[outs]\nOuts = { means = "x" }\nDraw = { means = "y", also = ["OUTS"] }', "twice"),
        ('[outs]\nOuts = { meaning = "x" }', "means"),
    ],
)
def test_a_faulty_glossary_is_refused_when_loaded(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_glossary(text)
