"""Reads a table as people paste or save it. A fault names its line; a guess leaves a note."""

import re

from pydantic import Field

from rules.common.text_files import LARGEST_FILE, tidy
from rules.errors import Invalid, TooLarge
from rules.fields import Model
from rules.tables.layouts import lay_out
from rules.tables.layouts.bare import bare_list
from rules.tables.layouts.found import Found, Layout, fail
from rules.tables.rows import (
    MOST_ROWS,
    TableRow,
    check_fit,
    dice_for,
    one_die,
    results_of,
    span,
    spread,
)
from rules.text import _
from rules.validation import parse

DICE = re.compile(r"(?<!\w)\d{0,2}d(?:\d{1,4}|%)(?:[-+]\d{1,3})?(?!\w)", re.IGNORECASE)
LONGEST_NAME = 100
# Room for any table that could be saved. More is refused before the work of reading it.
LONGEST_LINE, MOST_LINES = 5000, 5000


class TableReading(Model):
    name: str = Field(description="The title above the rows, if there is one.")
    expression: str
    rows: list[TableRow]
    notes: list[str] = Field(description="What was left out, joined or worked out.")
    encoding: str | None = Field(None, description="What a file was read in.")


def read_table(text: str, expression: str = "", *, as_list: bool = False) -> TableReading:
    """With `as_list`, each line is a row as it stands, even one that opens with a number."""
    if len(text) > LARGEST_FILE:
        raise TooLarge(_("A table can be {limit:,} characters at most.", limit=LARGEST_FILE))
    text = tidy(text)
    _check_lines(text)
    layout = bare_list(text, headed=False) if as_list else lay_out(text)
    found = layout.rows
    if not found:
        raise Invalid(_("There are no rows here. Write one on each line."))
    if len(found) > MOST_ROWS:
        fail(found[MOST_ROWS].line, _("a table has {limit:,} rows at most.", limit=MOST_ROWS))

    notes = [*_left_out(layout), *layout.notes]
    expression = expression or _dice_named(layout)
    if found[0].span is None:
        expression = expression or one_die(len(found))
        for each, ends in zip(found, spread(len(found), expression), strict=True):
            each.span = ends
        notes.append(_("The lines have no numbers, so they share the dice's results evenly."))
    rows = [_row(each) for each in found]
    if not expression:
        expression = dice_for(rows)
        notes.append(_("The dice, {dice}, are worked out from the numbers.", dice=expression))
    check_fit(rows, expression, [_("line {line}", line=each.line) for each in found])
    rows.sort(key=lambda row: row.low)
    return TableReading(name=_title(layout), expression=expression, rows=rows, notes=notes)


def write_rows(rows: list[TableRow]) -> str:
    """Text that `read_table` reads back as these rows."""
    return "\n".join(f"{row.span}: {row.text}".replace("\n", "\n    ") for row in rows)


def _check_lines(text: str) -> None:
    for number, line in enumerate(text.rstrip().split("\n"), start=1):
        if len(line) > LONGEST_LINE:
            fail(number, _("this is far too long for one row. Put each on a line of its own."))
        if number > MOST_LINES:
            fail(number, _("a table has {limit:,} rows at most.", limit=MOST_ROWS))


def _row(found: Found) -> TableRow:
    assert found.span is not None
    low, high = found.span
    if not found.text.strip():
        fail(found.line, _("row {span} has no text.", span=span(low, high)))
    try:
        return parse(TableRow, {"low": low, "high": high, "text": found.text})
    except Invalid as fault:
        fail(found.line, fault.detail)


def _left_out(layout: Layout) -> list[str]:
    message = _("Line {line} is read as a heading, not a row: “{text}”")
    headings = filter(None, [*layout.titles[:10], layout.header])
    return [message.format(line=each.line, text=each.text[:LONGEST_NAME]) for each in headings]


def _dice_named(layout: Layout) -> str:
    """The dice that a heading names, such as "Roll (2d6)". The nearest to the rows counts."""
    for heading in filter(None, [layout.header, *reversed(layout.titles)]):
        if found := DICE.search(heading.text):
            try:
                results_of(found[0])
            except Invalid as fault:
                fail(heading.line, fault.detail)
            return found[0].lower()
    return ""


def _title(layout: Layout) -> str:
    title = layout.titles[0].text if layout.titles else ""
    title = re.sub(r"\(\s*\)|\[\s*\]", "", DICE.sub("", title))
    return " ".join(title.strip("#*_:;,-–— \t").split())[:LONGEST_NAME]
