"""NPCs that are kept in the library, and copied into the cast."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.actions import Params, Result, action
from rules.common import editing
from rules.errors import Invalid
from rules.fields import WHOLE, CharacterId, Json, Mark, Refers
from rules.library.checking import check_new, mechanics_in
from rules.library.copying import Source, entries_where, fetch
from rules.library.entries import LibraryEntry
from rules.library.vocabulary import Vocabulary, vocabulary_of
from rules.people import Actor, Role
from rules.play import Play
from rules.redaction import traits
from rules.sheets import Sheet
from rules.text import _, listed
from rules.validation import faults, parse

NPC = "npc"
LONGEST_STEM = 90  # of a name, leaving room for a number
OF_ONE_COPY = ("kind", "name", "hidden", "offered", "faces")
Copies = Annotated[int, Field(ge=1, le=100), WHOLE]


class NpcEntry(LibraryEntry):
    noun = _("NPC")
    plural = _("NPCs")
    goes_on_sheets = False

    kind: Annotated[Literal["npc"], Mark.BY_PLAY] = "npc"
    sheet: Annotated[Json, Mark.GM_SEES, Mark.QUIET] = Field(
        {}, title=_("Sheet"), description="As for a new character of the kind `npc`."
    )

    @classmethod
    def may_create(cls, actor: Actor) -> bool:
        return actor.is_gm

    def sample(self, play: Play) -> Sheet:
        sheet = parse(play.game.kinds[NPC], self.sheet | {"name": self.name}, within="sheet")
        sheet.follow_rules(play)
        return sheet

    def check(self, words: Vocabulary, before: Self | None) -> None:
        model = words.play.game.kinds[NPC]
        self.sheet = {k: v for k, v in self.sheet.items() if k not in ("kind", "name")}
        for name in self.sheet.keys() & model.model_fields.keys():
            if not _is_kept(model, name):
                raise faults({f"sheet.{name}": [_("Only a character in the cast has this.")]})
        sample = self.sample(words.play)
        check_new(words, mechanics_in(sample, "sheet"), before and before.sample(words.play))

    def sentences(self, words: Vocabulary) -> list[str]:
        brief = self.sample(words.play).in_brief if words.play.actor.is_gm else []
        return [" · ".join(brief)] if brief else []


def _is_kept(model: type[Sheet], name: str) -> bool:
    """Not what only play sets, nor what points at another record."""
    found = list(traits(model.model_fields[name]))
    by_play = Mark.BY_PLAY in found or any(isinstance(each, Refers) for each in found)
    return not (by_play or name in OF_ONE_COPY)


def numbered(play: Play, name: str, count: int, *, hidden: bool) -> list[str]:
    stem = re.sub(r" [0-9]+$", "", name)[:LONGEST_STEM]
    with_number = re.compile(rf"{re.escape(stem)} ([0-9]{{1,6}})")
    # A gap in the numbers would tell of someone hidden.
    counted = (sheet for sheet in play.all(Sheet) if hidden or not sheet.hidden)
    taken = (with_number.fullmatch(sheet.name) for sheet in counted)
    first = max((int(found[1]) for found in taken if found), default=0) + 1
    return [f"{stem} {n}" for n in range(first, first + count)]


def bring_in(play: Play, source: str, count: int, *, hidden: bool) -> list[Sheet]:
    entry = fetch(play, NpcEntry, source)
    names = numbered(play, entry.name, count, hidden=hidden)
    namesakes = (s for s in play.all(Sheet) if s.name == entry.name and (hidden or not s.hidden))
    if count == 1 and names[0].endswith(" 1") and not any(namesakes):
        names = [entry.name]
    values = {"gm_notes": entry.text} | entry.sheet | {"kind": NPC, "hidden": hidden}
    made = (editing.Create(kind=Sheet.stored_as, values=values | {"name": each}) for each in names)
    ids = [editing.create_as_exported.rule(play, each).id for each in made]
    return list(filter(None, (play.find(Sheet, each) for each in ids)))


NpcSource = Annotated[Source, entries_where(lambda entry, values: isinstance(entry, NpcEntry))]


class AddNpcs(Params):
    source: NpcSource = Field(title=_("From the library"))
    count: Copies = Field(1, title=_("How many"))
    hidden: bool = Field(False, title=_("Hidden"), description=_("Players don't know of them."))


class NpcsAdded(Result):
    characters: list[str]
    names: list[str]

    def sentence(self) -> str:
        return _("New in the cast: {names}.", names=listed(self.names))


@action("add-npcs", _("Add NPCs from the library"), role=Role.GM, button=_("Add"))
def add_npcs(play: Play, params: AddNpcs) -> NpcsAdded:
    """Copy one of the library's NPCs into the cast, any number of times."""
    hidden = params.hidden or play.in_secret
    if hidden:
        play.restrict(set(), why=_("The copies start hidden."))
    sheets = bring_in(play, params.source, params.count, hidden=hidden)
    return NpcsAdded(characters=[each.id for each in sheets], names=[each.name for each in sheets])


class KeepNpc(Params):
    character: CharacterId = Field(title=_("NPC"))


@action("keep-npc", _("Keep in the library"), role=Role.GM)
def keep_npc(play: Play, params: KeepNpc) -> editing.Written:
    """Copy an NPC of the cast into the library, hidden from the players."""
    sheet = play.get(Sheet, params.character)
    if sheet.kind != NPC:
        raise Invalid(_("{name} is not an NPC.", name=sheet.name), field="character")
    wanted = ("description", "notes", *vocabulary_of(play).npc_fields)
    kept = sheet.model_dump(mode="json", include=set(wanted), round_trip=True)
    name = re.sub(r" [0-9]+$", "", sheet.name)
    entry = play.add(NpcEntry(name=name, text=sheet.gm_notes, hidden=True, sheet=kept))
    entry.check_name(play)
    return editing.Written(kind=entry.stored_as, id=entry.id)
