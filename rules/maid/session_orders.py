"""The Master's Session Orders."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints

from rules.actions import Params, Result, action
from rules.errors import Refusal
from rules.fields import Name, Option, Options, OwnCharacterId
from rules.maid.sheets.kinds import Master
from rules.people import Role
from rules.play import Play
from rules.text import _

Command = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


def _unused_sources(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    for master in play.visible(Master):
        if master.id == values.get("character"):
            yield from (Option(s.name, s.name) for s in master.power_sources if not s.used)


OR_AN_INDEX = BeforeValidator(
    lambda source: str(source) if type(source) is int else source, json_schema_input_type=Name | int
)


class ForMaster(Params):
    character: OwnCharacterId = Field(title=_("The Master"))


class SessionOrder(ForMaster):
    source: Annotated[Name, Options(_unused_sources), OR_AN_INDEX] = Field(
        title=_("Power Source"), description=_("It is used up.")
    )
    text: Command = Field(title=_("The order"))


class Decreed(Result):
    source: str
    order: str
    in_name_only: bool
    name: str = ""

    def sentence(self) -> str:
        return _("A Session Order from {name}, by right of {source}: “{order}”", **dict(self))


@action("maid/session-order", _("Give a Session Order"), button=_("Give the order"))
def session_order(play: Play, params: SessionOrder) -> Decreed:
    """Use up one Power Source, given by its name or index, for a moment of absolute authority."""
    master = play.own(Master, params.character)
    master.check_up_and_about()
    names = {"name": master.name, "source": params.source}
    matching = [s for s in master.power_sources if s.name.casefold() == params.source.casefold()]
    matching = matching or [
        s for n, s in enumerate(master.power_sources) if f"{n}" == params.source
    ]
    if not matching:
        raise Refusal(_("{name} has no Power Source called “{source}”.", **names))
    source = next((each for each in matching if not each.used), None)
    if source is None:
        raise Refusal(_("{name} has already used up “{source}”.", **names))
    source.used = True
    if master.in_name_only:
        master.remark(play, _("With no Power Source left, {name} is a Master in name only."))
    return Decreed(
        source=source.name, order=params.text, in_name_only=master.in_name_only, name=master.name
    )


class SourcesRestored(Result):
    name: str = ""

    def sentence(self) -> str:
        return _("{name}'s Power Sources are restored.", name=self.name)


@action("maid/restore-sources", _("Restore Power Sources"), role=Role.GM)
def restore_sources(play: Play, params: ForMaster) -> SourcesRestored:
    """Give the Master back the Power Sources that he has used."""
    master = play.own(Master, params.character)
    if not any(source.used for source in master.power_sources):
        raise Refusal(_("{name} has used no Power Source.", name=master.name))
    for source in master.power_sources:
        source.used = False
    return SourcesRestored(name=master.name)
