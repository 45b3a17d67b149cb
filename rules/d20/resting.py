"""Short and long rests, and the trauma kit."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.actions import Odds, Params, Result, action
from rules.d20.afflictions import COMMON, Affliction, Ailment
from rules.d20.battle.state import check_at_peace
from rules.d20.checks import Checked, make_check, odds_of
from rules.d20.fighter import KNOWLEDGE, Fighter, PartyId, Status, by_name
from rules.d20.gear import Item, take_out, trauma_kit
from rules.d20.party import Company, Party
from rules.d20.questions import drop_lethal_blow
from rules.d20.rolls import Attempt, Roller, Verdict, check_conscious
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Choice, Only, Option, Options
from rules.people import ANY_MEMBER, Role
from rules.play import Play
from rules.text import _, listed

FRACTURE_DC = 18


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
    sheet.mp = min(sheet.mp + (2 if ate else 1), sheet.effective_max_mp)
    sheet.cure(Ailment.BLEED)
    sheet.ease_exhaustion()


def _sleep(sheet: Fighter) -> None:
    sheet.cure(*COMMON, Ailment.EXHAUSTED, Ailment.DRUNK)
    for each in sheet.held(Ailment.SICK, Ailment.FRACTURE):
        if each.days and (each.treated or each.name is Ailment.SICK):
            each.days -= 1
    sheet.shed([each for each in sheet.afflictions if each.days == 0])
    sheet.mp = sheet.effective_max_mp
    if not sheet.unhealing:
        sheet.hp = sheet.effective_max_hp
    sheet.immune_to = []


def _start_new_days(play: Play, resting: dict[str, Fighter]) -> None:
    """A party's day turns when all of it sleeps."""
    for party in play.all(Party):
        living = [each for each in party.members(play) if not (each.dead or each.hidden)]
        if living and all(each.id in resting for each in living):
            party.day += 1
            play.remark(_("Day {day} begins for {party}.", day=party.day, party=party.name))


class Wound(Choice):
    BLEED = "bleed", _("Bleed"), _("Always works")
    FRACTURE = "fracture", _("Fracture"), _("Knowledge, DC 18")


def _patients(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    """The healer first, then other travellers."""
    healer = values.get("character")
    living = (sheet for sheet in play.visible(Fighter) if not sheet.dead)
    ranked = sorted(living, key=lambda s: (s.id != healer, not s.traveller, by_name(s)))
    return [Option(sheet.id, sheet.name) for sheet in ranked]


class Treat(Roller):
    target: Annotated[CharacterId, Options(_patients)] = Field(title=_("Patient"))
    affliction: Wound = Field(title=_("Affliction"))


class Treated(Result):
    success: bool
    natural: int | None = None
    total: int | None = None
    outcome: Verdict | None = None
    text: str = Field(exclude=True)

    def sentence(self) -> str:
        return self.text


def untreated(sheet: Fighter, name: Ailment) -> list[Affliction]:
    return [each for each in sheet.held(name) if not each.treated]


def _prepare(play: Play, params: Treat) -> tuple[Fighter, Fighter, Item, Attempt]:
    healer, patient = play.own(Fighter, params.character), play.get(Fighter, params.target)
    check_at_peace(play, [healer, patient])
    check_conscious(healer)
    kit = trauma_kit(healer.items)
    if kit is None:
        raise Refusal(_("{name} has no trauma kit.", name=healer.name))
    known = patient.numbers_seen_by(play.actor)
    if patient.dead or (known and not untreated(patient, Ailment(params.affliction))):
        message = _("{name} has no {wound} that a kit could help.")
        raise Refusal(message.format(name=patient.name, wound=params.affliction.label))
    return healer, patient, kit, params.attempt(healer, KNOWLEDGE, healer.skill_terms(KNOWLEDGE))


@action("d20/treat", _("Use a trauma kit"), rolls=True, button=_("Treat"))
def treat(play: Play, params: Treat) -> Treated:
    """Use up a trauma kit: on Bleed, or on a Fracture with a DC 18 Knowledge check."""
    healer, patient, kit, attempt = _prepare(play, params)
    take_out(healer.items, kit)
    names = {"name": healer.name, "patient": patient.name}
    if not untreated(patient, Ailment(params.affliction)):
        said = _("{name} finds nothing to treat on {patient}. The kit is wasted.", **names)
        return Treated(success=False, text=said)
    if params.affliction is Wound.BLEED:
        patient.cure(Ailment.BLEED)
        return Treated(success=True, text=_("{name} stops {patient}'s Bleed.", **names))
    checked: Checked = make_check(play, healer, attempt, FRACTURE_DC)
    success = checked.throw.reaches(FRACTURE_DC)
    untreated(patient, Ailment.FRACTURE)[0].treated = success
    said = _("{patient}'s Fracture is set, and will mend.") if success else _("The kit is wasted.")
    return Treated(
        success=success,
        natural=checked.natural,
        total=checked.total,
        outcome=checked.outcome,
        text=f"{checked.sentence()} {said.format(**names)}",
    )


@treat.odds
def treat_odds(play: Play, params: Treat) -> Odds:
    _healer, patient, _kit, attempt = _prepare(play, params)
    odds = Odds(chance=1) if params.affliction is Wound.BLEED else odds_of(attempt, FRACTURE_DC)
    if not patient.numbers_seen_by(play.actor):
        odds.chance = None
    odds.notes.append(_("It uses up one trauma kit."))
    return odds
