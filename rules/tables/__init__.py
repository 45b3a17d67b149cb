"""Random tables: keeping them, reading them from files, and rolling on them."""

from rules.tables.rolling import TableRoll, roll_on, roll_table, row_text
from rules.tables.table import Table, table_named

ACTIONS = (roll_table,)
RECORDS = (Table,)

__all__ = [
    "ACTIONS",
    "RECORDS",
    "Table",
    "TableRoll",
    "roll_on",
    "roll_table",
    "row_text",
    "table_named",
]
