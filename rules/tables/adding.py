"""Many tables at once, in one entry. The site performs this itself, for a file that has several."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.common import editing
from rules.fields import Json
from rules.people import Role
from rules.play import Play
from rules.tables.table import Table
from rules.text import _


class AddTables(Params):
    tables: list[Json] = Field(min_length=1)


class TablesAdded(Result):
    """It names none. The changes say which came, to those who may know."""

    def sentence(self) -> str:
        return _("The GM adds some random tables.")


@action("import-tables", _("Import tables"), role=Role.GM)
def add_tables(play: Play, params: AddTables) -> TablesAdded:
    for values in params.tables:
        editing.create.rule(play, editing.Create(kind=Table.stored_as, values=values))
    if all(values.get("hidden") for values in params.tables):
        play.restrict(set())
    return TablesAdded()
