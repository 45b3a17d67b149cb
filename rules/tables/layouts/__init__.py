"""Tells which of the three ways a table is laid out in, and reads it that way."""

from rules.common.text_files import split
from rules.tables.layouts.bare import bare_list
from rules.tables.layouts.columns import in_columns, is_row, is_span, names_columns
from rules.tables.layouts.found import (
    MOST_TITLES,
    SEPARATORS,
    Layout,
    first_cell,
)
from rules.tables.layouts.lines import MARKED_LINE, RULED, numbered, numbered_lines


def lay_out(text: str) -> Layout:
    lines = text.split("\n")
    filled = sum(1 for line in lines if not RULED.fullmatch(line.strip(f"{SEPARATORS} ")))
    grids = {separator: split(text, separator) for separator in SEPARATORS if separator in text}
    for separator, grid in grids.items():
        if any(map(names_columns, grid[:MOST_TITLES])):
            return in_columns(grid, separator)
    scores = {separator: sum(map(is_row, grid)) for separator, grid in grids.items()}
    columnar = max(scores.values(), default=0)
    marked = sum(1 for line in lines if MARKED_LINE.match(line))
    with_numbers = sum(1 for line in lines if numbered(line))
    # A list may well have a line or two that begin with a number, such as "3 blind mice".
    if max(columnar, marked) * 4 < filled and with_numbers * 2 < filled and marked < 2:
        return bare_list(text)
    run_on = sum(1 for line in lines if numbered(line) and not is_span(first_cell(line)))
    if columnar > run_on:
        separator = max(scores, key=lambda each: scores[each])
        return in_columns(grids[separator], separator)
    return numbered_lines(lines) if with_numbers else bare_list(text)
