"""Filling the mansion from a list of names, and showing beforehand how the list reads."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from rules.actions import Odds, Params, Result, action
from rules.errors import Invalid, Refusal
from rules.fields import Prose
from rules.maid.generators.characters import Kind, blank_sheet, roll_sheet, warn_of_no_spirit
from rules.maid.generators.name_list import Newcomer, read_names
from rules.maid.generators.row_text import LONGEST_NAME, clipped
from rules.maid.sheets.kinds import Inhabitant
from rules.people import Role
from rules.play import Play
from rules.text import _, listed

MOST_NAMES = 60
GLIMPSE = 60  # of a description, in the preview


def _as_lines(names: object) -> object:
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return "".join(f"{name}\n" for name in names)
    return names


class FillMansion(Params):
    names: Annotated[Prose, BeforeValidator(_as_lines, json_schema_input_type=str | list[str])] = (
        Field(
            title=_("Names"),
            description=_(
                "One on each line. Brackets can say maid, butler, master, npc, pet or hidden. "
                "Players can read every name and description that is not hidden."
            ),
        )
    )
    kind: Kind = Field(Kind.NPC, title=_("Unless a line says otherwise, each is"))
    rolled: bool = Field(True, title=_("Roll their sheets"))
    offered: bool = Field(
        False,
        title=_("Offer the maids to players"),
        description=_("Write (NPC maid) to keep one back."),
    )


class Arrival(NamedTuple):
    """What one line comes to."""

    newcomer: Newcomer
    kind: Kind
    offered: bool
    here_already: bool

    @property
    def fault(self) -> str:
        line, kinds = self.newcomer.line, self.newcomer.kinds
        if not 0 < len(self.newcomer.name) <= LONGEST_NAME:
            message = _("Line {line}: a name has from 1 to {limit} characters.")
            return message.format(line=line, limit=LONGEST_NAME)
        if len(kinds) > 1:
            return _("Line {line}: pick one of {kinds}.", line=line, kinds=listed(kinds))
        return ""

    @property
    def doubt(self) -> str:
        if not self.newcomer.unread:
            return ""
        said = _("There is no kind called “{words}”, so that goes in {name}'s description.")
        return said.format(name=self.newcomer.name, words=", ".join(self.newcomer.unread))

    def preview(self) -> str:
        name, description = self.newcomer.name, self.newcomer.description
        if self.fault:
            return self.fault
        if self.here_already:
            return _("{name} is here already.", name=name)
        traits = [self.kind.label]
        traits += [_("hidden")] if self.newcomer.hidden else []
        traits += [_("on offer")] if self.offered else []
        traits += [f"“{clipped(description, GLIMPSE).rstrip('.')}”"] if description else []
        return f"{name}: {', '.join(traits)}. {self.doubt}".strip()


def _arrivals(play: Play, params: FillMansion) -> Iterator[Arrival]:
    newcomers = list(read_names(params.names))
    if not 0 < len(newcomers) <= MOST_NAMES:
        raise Invalid(_("Give from 1 to {limit} names.", limit=MOST_NAMES), field="names")
    here = {sheet.name.casefold() for sheet in play.all(Inhabitant)}
    for newcomer in newcomers:
        kind, name = (newcomer.kinds or [params.kind])[0], newcomer.name.casefold()
        playable = kind is Kind.MAID and not (newcomer.hidden or Kind.NPC in newcomer.words)
        yield Arrival(newcomer, kind, params.offered and playable, name in here)
        here.add(name)


def _secrecy(play: Play, params: FillMansion, arrivals: list[Arrival]) -> str:
    """Why the entry is the GM's alone, if it is."""
    hidden = {sheet.name.casefold() for sheet in play.all(Inhabitant) if sheet.hidden}
    if any(a.newcomer.hidden or a.newcomer.name.casefold() in hidden for a in arrivals):
        return _("Only the GM will see the log's entry, since it names someone hidden.")
    if params.rolled and any(a.kind is Kind.NPC and not a.here_already for a in arrivals):
        return _("Only the GM will see the log's entry, since an NPC's dice are secret.")
    return ""


class MansionFilled(Result):
    characters: list[str]
    names: list[str]

    def sentence(self) -> str:
        return _("Moving in: {names}.", names=listed(self.names))


@action("maid/fill-mansion", _("Fill the mansion"), role=Role.GM, button=_("Move them in"))
def fill_mansion(play: Play, params: FillMansion) -> MansionFilled:
    """Make a character for each name in a pasted list. Those who are here already are skipped."""
    arrivals = list(_arrivals(play, params))
    if fault := next((each.fault for each in arrivals if each.fault), ""):
        raise Invalid(fault, field="names")
    if all(each.here_already for each in arrivals):
        raise Refusal(_("Everyone on that list is here already."))
    if _secrecy(play, params, arrivals):
        play.restrict(set())
    make, sheets = roll_sheet if params.rolled else blank_sheet, []
    for arrival in arrivals:
        newcomer = arrival.newcomer
        if arrival.here_already:
            play.remark(arrival.preview())
            continue
        if arrival.doubt:
            play.remark(arrival.doubt)
        settings = {"hidden": newcomer.hidden, "offered": arrival.offered}
        sheet = make(
            play, arrival.kind, newcomer.name, description=newcomer.description, **settings
        )
        sheet.on_edit(play, None)
        sheets.append(sheet)
    if params.rolled:
        warn_of_no_spirit(play, *sheets)
    return MansionFilled(characters=[s.id for s in sheets], names=[s.name for s in sheets])


@fill_mansion.odds
def preview(play: Play, params: FillMansion) -> Odds:
    """How each line reads, and who will see the entry. Nobody is made."""
    arrivals = list(_arrivals(play, params))
    count = sum(not (each.here_already or each.fault) for each in arrivals)
    summary = _("{count} to move in.", count=count)
    return Odds(
        chance=None,
        working=f"{summary} {_secrecy(play, params, arrivals)}".strip(),
        notes=[each.preview() for each in arrivals],
    )
