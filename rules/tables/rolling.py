"""Rolling on a table, and on whatever its row calls for."""

import re
from typing import Annotated

from pydantic import Field

from rules.actions import Params, Result, action
from rules.common.posts import INLINE_ROLL
from rules.errors import Invalid, Refusal
from rules.fields import Name, Refers
from rules.play import Play
from rules.tables.rows import OTHER_TABLE, TableRow, is_link
from rules.tables.table import Table, same_name, table_named
from rules.text import _, number

DEEPEST = 10
MOST_ROLLS = 100  # that one row may lead to


class TableRoll(Result):
    total: int
    text: str = Field(description="The row, with what each [[roll]] in it gave.")
    table: str
    name: str

    def sentence(self) -> str:
        return f"{self.name}, {number(self.total)}: {self.text}"


def roll_on(play: Play, table: Table, label: str = "") -> TableRoll:
    total = play.dice.roll(table.expression, label or table.name).total
    text = row_text(play, table, table.row_for(total))
    return TableRoll(total=total, text=text, table=table.id, name=table.name)


def row_text(play: Play, table: Table, row: TableRow) -> str:
    """A row, with its dice and tables rolled from left to right, depth first."""
    limit = len(play.dice.rolls) + MOST_ROLLS

    def fill(current: Table, text: str, depth: int) -> str:
        def roll(found: re.Match[str]) -> str:
            if len(play.dice.rolls) >= limit:
                message = _("“{name}” led to more than {limit} rolls, which is the most allowed.")
                raise Refusal(message.format(name=table.name, limit=MOST_ROLLS))
            if call := OTHER_TABLE.fullmatch(found[1]):
                inner = _called(play, current, call[1], depth + 1)
                total = play.dice.roll(inner.expression, inner.name).total
                return fill(inner, inner.row_for(total).text, depth + 1)
            if is_link(found[1]):
                return found[0]
            try:
                return number(play.dice.roll(found[1]).total)
            except Invalid as fault:
                raise Refusal(f"{current.name}, {found[0]}: {fault.detail}") from None

        return INLINE_ROLL.sub(roll, text)

    return fill(table, row.text, 0)


def _called(play: Play, caller: Table, name: str, depth: int) -> Table:
    table = table_named(play, name)
    if table is None:
        message = _("“{caller}” rolls on “{name}”, but there is no table of that name.")
        raise Refusal(message.format(caller=caller.name, name=name))
    if depth > DEEPEST:
        message = _("Tables roll on each other {limit} deep at most, and “{name}” goes deeper.")
        raise Refusal(message.format(limit=DEEPEST, name=name))
    return table


class RollTable(Params):
    table: Annotated[Name, Refers(Table.stored_as)] = Field(title=_("Table"))


@action("roll-table", _("Roll on a table"), rolls=True)
def roll_table(play: Play, params: RollTable) -> TableRoll:
    """Roll on one of the campaign's tables, given by its id or its name."""
    wanted = params.table
    if play.find(Table, wanted) is None:
        named = (each for each in reversed(play.visible(Table)) if same_name(each.name, wanted))
        wanted = next((each.id for each in named), wanted)
    return roll_on(play, play.get(Table, wanted))
