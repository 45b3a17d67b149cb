"""What the GM decides after the dice: how a natural 1 turns out, and whether a blow killed."""

from collections.abc import Iterable

from pydantic import Field

from rules.actions import Params, Result, action
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import Fighter, Status
from rules.errors import Refusal
from rules.fields import CharacterId, Model
from rules.log import LogEntry
from rules.people import Role
from rules.play import Play
from rules.records import Answer, Approvable, Prompt
from rules.text import _, listed


class Question(Approvable):
    public = False
    narrated = False

    character: str

    @property
    def waiting(self) -> bool:
        return True


class Stakes(Model):
    """What a roll would have done, had it succeeded."""

    patient: str | None = None  # whose Fracture it sets
    diners: list[str] = []
    points: int = 0  # of Condition, for each of them


class TwistSettled(Result):
    name: str = ""
    succeeds: bool = False
    patient: str = Field("", description="Whose Fracture it set, by name.")
    diners: list[str] = Field([], description="Who gained Condition, by name.")
    points: int = 0

    def sentence(self) -> str:
        if not self.succeeds:
            return _("{name} fails, with a complication.", name=self.name)
        said = [_("{name} succeeds, at great cost.", name=self.name)]
        if self.patient:
            said.append(_("{patient}'s Fracture is set, and will mend.", patient=self.patient))
        if names := listed(self.diners):
            said.append(_("+{points} Condition for {names}.", points=self.points, names=names))
        return " ".join(said)


def _succeed_at_great_cost(play: Play, name: str, stakes: Stakes) -> TwistSettled:
    settled = TwistSettled(name=name, succeeds=True)
    for patient in _living(play, [stakes.patient]):
        if broken := [each for each in patient.held(Ailment.FRACTURE) if not each.treated]:
            broken[0].treated = True
            settled.patient = patient.name
    for diner in _living(play, stakes.diners):
        diner.condition += stakes.points
        settled.diners.append(diner.name)
        settled.points = stakes.points
    return settled


def _living(play: Play, characters: Iterable[str | None]) -> list[Fighter]:
    found = (play.find(Fighter, each) for each in characters)
    return [play.get(Fighter, sheet.id) for sheet in found if sheet and not sheet.dead]


class Twist(Question):
    """A natural 1. `approve` answers it: yes for a success at great cost."""

    stored_as = "twist"
    noun = _("twist")

    what: str
    in_battle: bool = False  # The round has settled that it failed.
    stakes: Stakes = Stakes()

    def prompts(self, play: Play) -> Iterable[Prompt]:
        sheet = play.find(Fighter, self.character)
        if sheet is None:
            return
        choices = {False: _("Fails, with a complication")}
        if not self.in_battle:
            choices[True] = _("Succeeds, at great cost")
        yield Prompt(
            kind="twist",
            text=_("{name} rolled a twist ({what}).", name=sheet.name, what=self.what),
            entry=self.entry,
            character=sheet.id,
            answers=[
                Answer(label=label, action="approve", params={"entry": self.entry, "yes": yes})
                for yes, label in choices.items()
            ],
        )

    def answer(self, play: Play, *, yes: bool) -> TwistSettled | None:
        if yes and self.in_battle:
            message = _("The round ended with this as a failure. Undo its end to overrule that.")
            raise Refusal(message, field="yes")
        play.remove(self)
        if play.find(Fighter, self.character) is None:
            return None
        name = play.get(Fighter, self.character).name
        return _succeed_at_great_cost(play, name, self.stakes) if yes else TwistSettled(name=name)


class FateDecided(Result):
    character: str
    dead: bool
    name: str = ""

    def sentence(self) -> str:
        said = _("{name} is dead.") if self.dead else _("{name} is down, but alive.")
        return said.format(name=self.name)


class FatesDecided(Result):
    fates: list[FateDecided] = []

    def sentence(self) -> str:
        return " ".join(each.sentence() for each in self.fates)


class LethalBlow(Question):
    """Someone was struck down by a blow that was meant to kill."""

    stored_as = "lethal-blow"
    noun = _("lethal blow")

    def prompts(self, play: Play) -> Iterable[Prompt]:
        sheet = play.find(Fighter, self.character)
        if sheet is None:
            return
        yield Prompt(
            kind="lethal",
            text=_("{name} fell to a lethal blow. Dead, or only down?", name=sheet.name),
            entry=self.entry,
            character=sheet.id,
            answers=[
                Answer(
                    label=label,
                    action=decide_fate.name,
                    params={"character": sheet.id, "dead": dead},
                )
                for label, dead in ((_("Only down"), False), (_("Dead"), True))
            ],
        )

    def answer(self, play: Play, *, yes: bool) -> FateDecided | FatesDecided:
        """`approve` names only an entry, so it answers for all who fell in that round."""
        fallen = []
        for blow in [each for each in play.waiting(LethalBlow) if each.entry == self.entry]:
            if sheet := play.find(Fighter, blow.character):
                fallen.append(sheet)
            else:
                play.remove(blow)
        fates, any_in_view = [], not all(sheet.hidden for sheet in fallen)
        for sheet in fallen:
            decided = decide_fate.rule(play, DecideFate(character=sheet.id, dead=yes))
            if sheet.hidden and any_in_view:
                play.leave_unnamed(sheet)
            else:
                fates.append(decided)
        return fates[0] if len(fates) == 1 else FatesDecided(fates=fates)


def lethal_blows(play: Play) -> dict[str, LethalBlow]:
    return {blow.character: blow for blow in play.waiting(LethalBlow)}


def drop_lethal_blow(play: Play, sheet: Fighter) -> None:
    """Someone who wakes or dies has answered the question."""
    if blow := lethal_blows(play).get(sheet.id):
        play.remove(blow)


class DecideFate(Params):
    character: CharacterId = Field(title=_("Who"))
    dead: bool = Field(title=_("Dead"))


@action("d20/decide-fate", _("Decide a fate"), role=Role.GM)
def decide_fate(play: Play, params: DecideFate) -> FateDecided:
    """Say whether a lethal blow killed."""
    sheet = play.get(Fighter, params.character)
    blow = lethal_blows(play).get(sheet.id)
    if blow is None:
        raise Refusal(_("No lethal blow on {name} waits for an answer.", name=sheet.name))
    play.remove(blow)
    if struck := play.find(LogEntry, str(blow.entry)):
        play.stay_in(struck.scene)
    if params.dead:
        sheet.status = Status.DEAD
    return FateDecided(character=sheet.id, dead=params.dead, name=sheet.name)
