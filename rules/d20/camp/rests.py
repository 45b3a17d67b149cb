"""Short and long rests."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.actions import Params, Result, action
from rules.d20.battle.state.battle import check_at_peace
from rules.d20.rolls.gm_questions import drop_lethal_blow
from rules.d20.sheet.afflictions import COMMON, Ailment, Respite
from rules.d20.sheet.fighter import Fighter, PartyId, Status
from rules.d20.sheet.party import Company, Party
from rules.errors import Invalid, Refusal
from rules.fields import Choice, Only
from rules.people import ANY_MEMBER, Role
from rules.play import Play
from rules.text import _, listed


class Length(Choice):
    SHORT = "short", _("Short"), _("An hour")
    LONG = "long", _("Long"), _("Six hours, and a new day")


class Rest(Params):
    length: Length = Field(title=_("Length"))
    ate: Annotated[bool, Only("length", (Length.SHORT,))] = Field(False, title=_("They ate"))
    characters: Company = Field([], title=_("Who rests"))
    party: PartyId | None = Field(None, title=_("Or a whole party"))

    @model_validator(mode="after")
    def _someone_rests(self) -> Self:
        if not (self.characters or self.party):
            raise Invalid(_("Say who rests: some characters, or a party."), field="characters")
        return self


class Rested(Result):
    length: Length
    characters: list[str]
    names: list[str]

    def sentence(self) -> str:
        long = self.length is Length.LONG
        said = _("A long rest for {names}.") if long else _("A short rest for {names}.")
        return said.format(names=listed(self.names))


@action("d20/rest", _("Rest"), role=Role.GM)
def rest(play: Play, params: Rest) -> Rested:
    """An hour's rest, or a night's. The dead are passed over."""
    named = [play.get(Fighter, each) for each in params.characters]
    members = play.get(Party, params.party).members(play) if params.party else []
    resting = {each.id: each for each in (*named, *members) if not each.dead}
    if not resting:
        raise Refusal(_("There is nobody there who can rest."))
    check_at_peace(play, resting.values())
    for sheet in resting.values():
        if params.length is Length.LONG:
            _sleep(sheet)
        else:
            _catch_breath(sheet, ate=params.ate)
        if sheet.status is Status.DOWN and sheet.hp:
            sheet.status = Status.ACTIVE
            drop_lethal_blow(play, sheet)
    if params.length is Length.LONG:
        _start_new_days(play, resting)
    if all(sheet.hidden for sheet in resting.values()):
        play.restrict(set())
    told = [s for s in resting.values() if not s.hidden or s.id in params.characters]
    for sheet in told:
        if sheet.how_to_wake and sheet.numbers_seen_by(ANY_MEMBER):
            play.remark(sheet.how_to_wake)
    return Rested(
        length=params.length, characters=[s.id for s in told], names=[s.name for s in told]
    )


def _catch_breath(sheet: Fighter, *, ate: bool) -> None:
    rules = sheet.rules
    sheet.cure(Ailment.BLEED)
    sheet.ease_exhaustion()
    _recover(sheet, rules.short_rest_hp, rules.short_rest_mp + ate * rules.meal_mp, Respite.SHORT)


def _sleep(sheet: Fighter) -> None:
    sheet.cure(*COMMON, Ailment.EXHAUSTED, Ailment.DRUNK)
    for each in sheet.held(Ailment.SICK, Ailment.FRACTURE):
        if each.days and (each.treated or each.name is Ailment.SICK):
            each.days -= 1
    sheet.shed([each for each in sheet.afflictions if each.days == 0])
    _recover(sheet, sheet.rules.long_rest_hp, sheet.rules.long_rest_mp, Respite.SHORT, Respite.LONG)
    sheet.immune_to = []


def _recover(sheet: Fighter, hp: int | None, mp: int | None, *enough: Respite) -> None:
    """None is all of it."""
    sheet.shed([e for e in sheet.afflictions if e.course and e.course.cured_by in enough])
    most_hp, most_mp = sheet.effective_max_hp, sheet.effective_max_mp
    gained = 0 if sheet.unhealing else most_hp if hp is None else hp
    sheet.hp = min(sheet.hp + gained, most_hp)
    sheet.mp = min(sheet.mp + (most_mp if mp is None else mp), most_mp)


def _start_new_days(play: Play, resting: dict[str, Fighter]) -> None:
    """A party's day turns when all of it sleeps."""
    for party in play.all(Party):
        living = [each for each in party.members(play) if not (each.dead or each.hidden)]
        if living and all(each.id in resting for each in living):
            party.day += 1
            play.remark(_("Day {day} begins for {party}.", day=party.day, party=party.name))
