from importlib.resources import files

import pytest
from pydantic import ValidationError

from core.drills.syllabus import TOPICS
from core.features.learn.messages import index_message, page_message
from core.lessons.lesson import Lesson, load_lesson, work_page
from core.lessons.placeholders import fill
from core.messages.layout import table_text
from core.pictures.figures import draw
from tests.support.limits import check_message

PRICE = {"kind": "price", "pot": 100, "bet": 70}


def test_there_is_one_lesson_file_a_topic():
    assert {file.name for file in files("core.lessons").joinpath("topics").iterdir()} == {
        f"{topic}.toml" for topic in TOPICS
    }


@pytest.mark.parametrize("topic", TOPICS)
async def test_every_page_fits_discord_and_a_phone(topic):
    for index, page in enumerate(load_lesson(topic).pages):
        worked = work_page(topic, index)
        assert (worked.figure is not None) == bool(page.picture)
        message = page_message(topic, index, worked, worked.figure and draw(worked.figure))
        check_message(message)
        words = worked.text + worked.more
        assert len(words) <= 700, page.title
        assert not set(words + "".join(map("".join, worked.table))) & set("{}[]"), page.title
        assert words.count("**") % 2 == 0, page.title
        assert message.report.title.startswith("Guideline: ") == page.guideline
        if message.report.table:
            assert max(map(len, table_text(message.report.table).splitlines())) <= 30, page.title


async def test_the_list_of_lessons_fits_discord():
    check_message(index_message())


def test_placeholders_take_styles_and_cards_get_their_suits():
    lesson = Lesson(summary="s", examples={"a": PRICE}, pages=[{"title": "t", "text": "{a.pot}"}])
    text = "{a.needs:%} {a.needs:%0} {a.needs:3} {a.bet:+} {a.offered} [Td]"
    assert fill(text, lesson.examples) == "29.2% 29% 0.292 +70 2.4 T♦\ufe0e"


@pytest.mark.parametrize(
    ("page", "example", "complaint"),
    [
        ({"text": "{b.needs}"}, PRICE, "b.needs, which does not exist"),
        ({"text": "{a.need}"}, PRICE, "a.need, which does not exist"),
        ({"text": "{a.needs:.1f}"}, PRICE, "a placeholder is"),
        ({"text": "{a.pot}", "picture": "a"}, PRICE, "a.figure, which does not exist"),
        ({"text": "{a.pot} needs 29%"}, PRICE, "a typed percentage"),
        ({"text": "Nothing."}, PRICE, "no page uses a"),
        ({"text": "{a.pot}", "table": "a | b\nc"}, PRICE, "rows differ"),
        ({"text": "{a.pot}", "heading": "Alone"}, PRICE, "go together"),
        ({"text": "{a.outs}"}, {"kind": "draw", "hand": "AhAh", "board": "2c3c4c"}, "twice"),
        ({"text": "{a.combos}"}, {"kind": "range", "hands": "AZs"}, "hands"),
    ],
)
def test_a_faulty_lesson_is_refused_when_loaded(page, example, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Lesson(summary="s", examples={"a": example}, pages=[{"title": "t", **page}])
