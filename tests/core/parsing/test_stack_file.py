import io
import zipfile

import pytest

from core.errors import UserError
from core.parsing.stack_file import read_stack_file

PLAIN = "name,chips\nann,12500\nJosé,9000\ncy,800\n"
SAVED_AS = {
    "plain": PLAIN,
    "no headings": "ann,12500\nJosé,9000\ncy,800",
    "unknown headings": "who,how many\nann,12500\nJosé,9000\ncy,800",
    "stacks first": "12500,ann\n9000,José\n800,cy",
    "German Excel": "Spieler;Chips\nann;12.500\nJosé;9.000\ncy;800",
    "decimal commas": "ann;12500,00\nJosé;9000,00\ncy;800,00",
    "quoted thousands": '"Player Name","Chip_Count"\n"ann","12,500"\n"José","9,000"\n"cy","800"',
    "spaced thousands": "name\tstack\nann\t12 500\nJosé\t9\u00a0000\ncy\t800",
    "exponents and text": "name,chips\nann,1.25E+04\nJosé,'9000\ncy,800.0",
    "titles": "Chip counts,\nBlinds,400\n,\n" + PLAIN,
    "two rows of headings": "Details,Values\n" + PLAIN,
    "total": PLAIN + "Total,22300\n",
    "bare total": PLAIN + ",22300\n",
    "footer": PLAIN + "\nExported on 1 March 2024\n",
    "headings again": "name,chips\nann,12500\nname,chips\nJosé,9000\ncy,800",
    "code fence": f"```csv\n{PLAIN}```",
    "empty margin": ",name,chips,\n,ann,12500,\n,José,9000,\n,cy,800,",
    "places": "1,ann,12500\n2,José,9000\n3,cy,800",
    "lobby": "#,Country,Player,BB,Chips,Chip %\n1,DE,ann,31,12500,56\n2,ES,José,22,9000,40\n3,GB,cy,2,800,4",
    "across": "ann,José,cy\n12500,9000,800",
    "typed list": "ann 12,500\nJosé 9,000\ncy 800",
    "typed list with a total": "ann 12,500\nJosé 9,000\ncy 800\nTotal 22,300",
    "one line": "ann 12500, José 9000, cy 800",
    "seats": "Seat 1: ann (12,500 in chips)\nSeat 2: José (9,000 in chips)\nSeat 3: cy (800 in chips)",
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_every_layout_reads_like_the_plain_one(text, encoding, request):
    read = read_stack_file(text.encode(encoding))
    assert read.stacks == (12500, 9000, 800)
    if (text, encoding) == (SAVED_AS["typed list"], "cp1252"):
        request.applymarker(pytest.mark.xfail(reason="chardet takes this one accent for Greek", strict=True))
    assert read.names == ("ann", "José", "cy")


@pytest.mark.parametrize(
    "text",
    [
        "12500\n9000\n800",
        "chips\n12,500\n9,000\n800",
        '"12,500"\n"9,000"\n800',
        "12500,9000,800",
        "12500,\n9000,\n800,",
        "1,12500\n2,9000\n3,800",
        "seat,stack\n1,12500\n2,9000\n3,800",
    ],
)
def test_stacks_need_no_names(text):
    assert read_stack_file(text.encode()).stacks == (12500, 9000, 800)


def test_a_column_of_big_blinds_keeps_its_unit():
    assert read_stack_file(b"name,Stack (BB)\nann,12.125\nbob,8").in_chips(8) == (97, 64)


def test_lines_left_out_are_reported():
    assert "`Total 22300`" in read_stack_file(SAVED_AS["total"].encode()).notes[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("name,chips\n", "no players"),
        (PLAIN + "dee,\n", "Line 5 (`dee`) has no stack"),
        (PLAIN + "dee,#DIV/0!\n", "`#DIV/0!`"),
        (PLAIN + "dee,-5\n", "Line 5"),
        ("ann,\nbob,9000\ncy,800", "Line 1 (`ann`) has no stack"),
        ("ann,n/a\nbob,9000\ncy,800", "Line 1"),
        (PLAIN + "Total,5\n", "looks like a total"),
        ("name,chips\nann,12,500\nbob,9,000", "cut in two"),
        ("ann,1,500\nbob,2,300\ncy,3,200", "More than one column"),
        ("name,day 1 chips,day 2 chips\nann,1,2\nbob,3,4", "Both `day 1 chips` and `day 2 chips`"),
        ("name,country\nann,DE\nbob,GB", "No column"),
        pytest.param("chips\n" + "500\n" * 2001, "2,000", id="2,001 players"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(UserError) as error:
        read_stack_file(text.encode())
    assert cause in str(error.value)


def test_a_workbook_is_to_be_saved_as_csv():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(UserError, match="Save the sheet as CSV"):
        read_stack_file(content.getvalue())
