"""Random tables: keeping them, reading them from files, and rolling on them."""

from rules.common.tables.rolling import TableRoll, roll_on, roll_table, row_text
from rules.common.tables.table import Table, table_named

__all__ = ["Table", "TableRoll", "roll_on", "roll_table", "row_text", "table_named"]
