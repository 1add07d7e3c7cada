"""A calculator's report as a member sees it."""

import json
import pickle

from core.messages.layout import markdown_body, table_text
from core.messages.report import TABLE_WIDTH


def check_fits(report, width=TABLE_WIDTH):
    """It fits one embed and a phone, and it can cross from a worker and be printed as JSON."""
    body = markdown_body(report.lines, report.table)
    fields = [(section.heading, markdown_body(section.lines, section.table)) for section in report.sections]
    assert len(report.title) <= 256
    assert len(body) <= 4096
    assert all(len(heading) <= 256 and len(text) <= 1024 for heading, text in fields)
    assert len(report.title + body + report.footer + "".join(map("".join, fields))) <= 6000
    for table in filter(None, (report.table, *(section.table for section in report.sections))):
        assert max(map(len, table_text(table).splitlines())) <= width, table_text(table)
    assert len(report.buttons) <= 4
    assert len(report.menu) <= 25
    assert all(len(entry.label) <= 80 for entry in (*report.buttons, *report.menu))
    assert json.loads(json.dumps(report.data, allow_nan=False)) == report.data
    assert pickle.loads(pickle.dumps(report)) == report
