"""A Find has reached a foe who is hidden from the players. The GM says whether to reveal it."""

from collections.abc import Collection, Iterable

from pydantic import Field

from rules.actions import Params, Result, action
from rules.d20.battle.state.battle import battle_of
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.party import enlist
from rules.errors import Refusal
from rules.fields import CharacterId
from rules.people import Role
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.text import _


class Sighting(Record):
    stored_as = "sighting"
    noun = _("sighting")
    public = False
    narrated = False

    entry: int  # the round's end
    character: str
    finder: str  # by name, or nothing if the search was secret

    @property
    def waiting(self) -> bool:
        return True

    def prompts(self, play: Play) -> Iterable[Prompt]:
        sheet = play.find(Fighter, self.character)
        if sheet is None:
            return
        yield Prompt(
            kind="found",
            text=_("A Find reached {name}, who is hidden from the players.", name=sheet.name),
            entry=self.entry,
            character=sheet.id,
            answers=[
                Answer(
                    label=label,
                    action=decide_find.name,
                    params={"character": sheet.id, "reveal": reveal},
                )
                for label, reveal in ((_("Reveal"), True), (_("Keep hidden"), False))
            ],
        )


def sightings(play: Play) -> dict[str, Sighting]:
    return {each.character: each for each in play.waiting(Sighting)}


def drop_sightings(play: Play, characters: Collection[str]) -> None:
    for character, sighting in sightings(play).items():
        if character in characters:
            play.remove(sighting)


def come_into_view(play: Play, sheet: Fighter) -> None:
    """What follows in a battle when a character stops being hidden."""
    if battle := battle_of(play, sheet):
        stance = battle.combatants[sheet.id]
        battle.announce(stance.side)
        if sheet.id in sightings(play):
            stance.hiding = None
    drop_sightings(play, [sheet.id])


class DecideFind(Params):
    character: CharacterId = Field(title=_("Who"))
    reveal: bool = Field(title=_("Reveal"))


class FindDecided(Result):
    character: str
    reveal: bool
    name: str = ""
    finder: str = Field("", description="By name. Empty if nobody is revealed, or it was secret.")

    def sentence(self) -> str:
        if not self.reveal:
            return _("{name} stays hidden.", name=self.name)
        said = _("{finder} finds {name}.") if self.finder else _("{name} is found.")
        return said.format(finder=self.finder, name=self.name)


@action("d20/decide-find", _("Decide a Find"), role=Role.GM)
def decide_find(play: Play, params: DecideFind) -> FindDecided:
    """Say whether a hidden character whose DC a Find reached is revealed to the players."""
    sheet = play.get(Fighter, params.character)
    sighting = sightings(play).get(sheet.id)
    if sighting is None:
        raise Refusal(_("No Find of {name} waits for an answer.", name=sheet.name))
    if battle := battle_of(play, sheet):
        play.stay_in(battle.scene)
    if params.reveal:
        play.refuse_secrecy(_("A character can only be revealed to everyone."))
        sheet.hidden = False
        enlist(play, sheet, sheet.party)
        come_into_view(play, sheet)
    else:
        play.remove(sighting)
    finder = sighting.finder if params.reveal else ""
    return FindDecided(character=sheet.id, reveal=params.reveal, name=sheet.name, finder=finder)


decide_find.unveils = True
