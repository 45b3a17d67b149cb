"""The file, and choosing what goes in it. docs/library.md describes the format."""

from collections.abc import Collection, Iterator
from typing import Final, Literal

from pydantic import Field

from rules.errors import Invalid
from rules.fields import Id, Json, Line, Model
from rules.game import LIBRARY
from rules.library.checking import mechanics_in
from rules.library.entries import LibraryEntry
from rules.library.mechanics import Effect
from rules.library.npcs import NpcEntry
from rules.play import Play
from rules.tables import Table
from rules.text import _
from rules.validation import parse
from rules.writing.syntax import folded

FORMAT: Final = "bellpull-pack/1"
MOST_OF_A_KIND = 2000

Packable = LibraryEntry | Table


class Pack(Model):
    format: Literal["bellpull-pack/1"]
    game: Line = Field("", description="Its key. A pack of tables alone loads in any game.")
    name: Line = ""
    library: list[Json] = Field([], max_length=MOST_OF_A_KIND, description="As `library/` takes.")
    tables: list[Json] = Field([], max_length=MOST_OF_A_KIND, description="As `tables/` takes.")
    house_rules: Json = Field({}, description="Those that differ from the book.")
    ruleset: Json | None = Field(None, description="Of a game of your own, as `ruleset/` takes.")


def read_pack(data: object) -> Pack:
    found = data.get("format") if isinstance(data, dict) else None
    if not str(found).startswith("bellpull-pack/"):
        raise Invalid(_("That is not a pack. Save one from a campaign's library."), field="pack")
    if found != FORMAT:
        message = _("This server reads packs in the format “{format}”. It may need upgrading.")
        raise Invalid(message.format(format=FORMAT), field="pack")
    return parse(Pack, data, within="pack")


class Selection(Model):
    name: Line = Field("", description="By default, the campaign's.")
    library: list[Id] | None = Field(None, description="Entries, by id. By default, all.")
    tables: list[Id] | None = Field(None, description="By id. By default, all.")
    house_rules: bool = True
    ruleset: bool = Field(True, description="The definition of a game of your own.")


def make_pack(play: Play, selection: Selection) -> Pack:
    """With whatever the chosen things name, so that they work where they arrive."""
    play.require_gm(_("Only the GM can save a pack."))
    everything = packables(play)
    chosen = [
        *_picked(everything, LIBRARY, selection.library, "library"),
        *_picked(everything, Table.stored_as, selection.tables, "tables"),
    ]
    definable = play.game.definable if selection.ruleset else None
    ruleset = definable.read(play) if definable else None
    wanted = _with_what_they_name(play, chosen, everything, ruleset)
    packed = [each for each in everything if each.id in wanted]
    return Pack(
        format=FORMAT,
        game=play.game.key,
        name=selection.name or play.campaign.name,
        library=[as_packed(each) for each in packed if isinstance(each, LibraryEntry)],
        tables=[as_packed(each) for each in packed if isinstance(each, Table)],
        house_rules=play.campaign.house_rules if selection.house_rules else {},
        ruleset=ruleset and ruleset.model_dump(mode="json"),
    )


def packables(play: Play) -> list[Packable]:
    return [*(play.all(LibraryEntry) if play.game.library else ()), *play.all(Table)]


def key_of(thing: Packable) -> str:
    """Things with one key are the same thing, in whichever campaign."""
    return f"table:{folded(thing.name)}" if isinstance(thing, Table) else thing.lookup_key


def heading_of(thing: Packable) -> str:
    return _("Tables") if isinstance(thing, Table) else _(thing.plural)


def as_packed(thing: Packable) -> Json:
    return {name: value for name, value in thing.stored().items() if name != "starter"}


def _picked(
    everything: list[Packable], stored_as: str, ids: Collection[str] | None, field: str
) -> list[Packable]:
    by_id = {each.id: each for each in everything if each.stored_as == stored_as}
    if unknown := set(ids or ()) - by_id.keys():
        raise Invalid(_("Nothing here has the id “{id}”.", id=min(unknown)), field=field)
    return [by_id[each] for each in (by_id if ids is None else ids)]


def _with_what_they_name(
    play: Play, chosen: list[Packable], everything: list[Packable], ruleset: Model | None
) -> set[str]:
    by_key = {key_of(each): each for each in everything}
    found = {each.id for each in chosen}
    unread: list[Model] = [*chosen, *filter(None, [ruleset])]
    while unread:
        for key in _named_by(play, unread.pop()):
            if (named := by_key.get(key)) and named.id not in found:
                found.add(named.id)
                unread.append(named)
    return found


def _named_by(play: Play, thing: Model) -> Iterator[str]:
    if isinstance(thing, Table):
        yield from (f"table:{folded(name)}" for row in thing.rows for name in row.other_tables)
        return
    for _path, each in mechanics_in(thing.sample(play) if isinstance(thing, NpcEntry) else thing):
        if isinstance(each, Effect) and each.table:
            yield f"table:{folded(each.table)}"
        elif isinstance(each, Effect) and each.name:
            kinds = (key for key, kind in play.game.library_kinds.items() if kind.is_an_affliction)
            yield from (f"{kind}:{folded(each.name)}" for kind in kinds)
