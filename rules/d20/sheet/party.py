"""A party: who travels together, what they share, and what day it is."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.d20.sheet.fighter import Fighter, by_name
from rules.d20.sheet.gear import MOST_ITEMS, Item
from rules.fields import CharacterId, Name, Option, Options, Positive, Prose
from rules.library.checking import check_mechanics
from rules.play import Play
from rules.records import Record
from rules.text import _

Characters = Annotated[list[CharacterId], Field(max_length=200)]


def _travellers(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    """An NPC in no party is likely a foe, so it is offered only if it was already picked."""
    picked = [v for key in ("characters", "diners") if isinstance(v := values.get(key), list)]
    return [
        Option(sheet.id, sheet.name)
        for sheet in play.in_cast_order(play.visible(Fighter))
        if (sheet.traveller and not sheet.dead) or any(sheet.id in each for each in picked)
    ]


Company = Annotated[list[Annotated[CharacterId, Options(_travellers)]], Field(max_length=200)]


class Party(Record):
    """Each sheet's `party` says who belongs, and `characters` is kept in step with them."""

    stored_as = "party"
    noun = _("party")
    route = "parties"
    asked_at_creation = ("name", "characters")

    name: Name = Field(title=_("Name"))
    characters: Characters = Field(
        [], title=_("Members"), description=_("A hidden member is listed only on its own sheet.")
    )
    stash: list[Item] = Field([], max_length=MOST_ITEMS, title=_("Stash"))
    day: Positive = Field(1, title=_("Day"))
    notes: Prose = Field("", title=_("Notes"))

    @model_validator(mode="before")
    @classmethod
    def _take_members(cls, given: object) -> object:
        """`members` is another word for `characters`. An edit has both, and it is the newer."""
        if not (isinstance(given, dict) and "members" in given):
            return given
        rest = {field: value for field, value in given.items() if field != "members"}
        return rest | {"characters": given["members"]}

    def members(self, play: Play) -> list[Fighter]:
        return sorted((each for each in play.all(Fighter) if each.party == self.id), key=by_name)

    def on_edit(self, play: Play, before: Self | None) -> None:
        check_mechanics(play, self, before)
        self.characters = list(dict.fromkeys(self.characters))
        listed_before = before.characters if before else []
        for character in [each for each in self.characters if each not in listed_before]:
            enlist(play, fetch_quietly(play, character), self.id)
        for character in [each for each in listed_before if each not in self.characters]:
            if sheet := play.find(Fighter, character):
                sheet.party = None
        if before and self.day > before.day:
            for sheet in self.members(play):
                sheet.immune_to = []

    def on_delete(self, play: Play) -> None:
        for sheet in self.members(play):
            sheet.party = None


def enlist(play: Play, sheet: Fighter, party_id: str | None) -> None:
    """Put a character in one party, and so out of any other."""
    sheet.party = party_id
    for party in play.all(Party):
        if party.id != party_id or sheet.hidden:
            party.characters = [each for each in party.characters if each != sheet.id]
        elif sheet.id not in party.characters:
            party.characters.append(sheet.id)


def fetch_quietly(play: Play, character: str) -> Fighter:
    """For the GM's actions that leave a hidden character unsaid, and so can stay public."""
    sheet = play.find(Fighter, character)
    return sheet if sheet and sheet.hidden and play.actor.is_gm else play.get(Fighter, character)
