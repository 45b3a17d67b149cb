"""The starter tables: copying them into a campaign, and finding them there again."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from rules.actions import Params, Result, action
from rules.errors import Refusal
from rules.people import Role
from rules.play import Play
from rules.tables import Table, table_named
from rules.tables.table import same_name
from rules.text import _, listed

FILES = ("worlds", "moods", "finds", "characters", "mansions")


@cache
def starters() -> dict[str, Table]:
    """The built-in tables, by name. Each line of `rows` is an equally likely row."""
    found = {}
    for stem in FILES:
        text = (files(__package__) / "data" / f"{stem}.toml").read_text(encoding="utf-8")
        shared = tomllib.loads(text)
        for name, own in shared.pop("tables").items():
            values = {"name": name, "starter": name, "rows": own["rows"].splitlines()}
            found[name] = Table.model_validate(shared | own | values)
    return found


def set_up(play: Play) -> None:
    _copy_in(play, starters().values())


def _copy_in(play: Play, tables: Iterable[Table]) -> None:
    for table in tables:
        play.add(table.model_copy(update={"rows": list(table.rows)}), in_brief=True)


def find_table(play: Play, name: str) -> Table | None:
    """The copy of that starter, whatever it is called now; or else the GM's table of that name."""
    # Buttons try their actions as a page is drawn, so this spares loading forty tables for each.
    stored = play.store.load_all(Table.stored_as)
    copies = (play.find(Table, row.id) for row in stored if same_name(row.data["starter"], name))
    return next(filter(None, copies), None) or table_named(play, name)


def needed_table(play: Play, name: str) -> Table:
    table = find_table(play, name)
    if table is None:
        how = (
            _("The GM can make one, or restore ours, on the Tables page.")
            if any(same_name(name, each) for each in starters())
            else _("The GM can make one on the Tables page.")
        )
        raise Refusal(_("This needs a table named “{name}”. {how}", name=name, how=how))
    return table


class Restored(Result):
    tables: list[str]

    def sentence(self) -> str:
        return _("Restored: {names}.", names=listed(self.tables))


@action("maid/restore-tables", _("Restore deleted starter tables"), role=Role.GM)
def restore_tables(play: Play, params: Params) -> Restored:
    """Copy in each starter table that the campaign lacks. Those that were edited are left alone."""
    missing = {name: table for name, table in starters().items() if not find_table(play, name)}
    if not missing:
        raise Refusal(_("None is missing. To reset one that you have edited, delete it first."))
    _copy_in(play, missing.values())
    return Restored(tables=list(missing))
