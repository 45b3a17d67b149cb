"""The trauma kit, outside a battle."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Odds, Result, action
from rules.d20.battle.state.battle import check_at_peace
from rules.d20.rolls.attempt import Attempt, Roller, Verdict, check_conscious
from rules.d20.rolls.checks import check_sentence, make_check, odds_of
from rules.d20.rolls.gm_questions import Stakes
from rules.d20.sheet.add_affliction import untreated
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import Fighter, by_name
from rules.d20.sheet.gear import Item, take_out, trauma_kit
from rules.d20.sheet.house_rules import KNOWLEDGE
from rules.d20.sheet.modifiers import Modifier, summed
from rules.errors import Refusal
from rules.fields import CharacterId, Choice, Option, Options
from rules.play import Play
from rules.text import _


class Wound(Choice):
    BLEED = "bleed", _("Bleed"), _("Always works")
    FRACTURE = "fracture", _("Fracture"), _("A Knowledge check")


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
    is_outcome = True

    success: bool
    natural: int | None = None
    total: int | None = None
    outcome: Verdict | None = None
    name: str = ""
    patient: str = Field("", description="By name. Empty if the check failed.")
    modifiers: list[Modifier] = []
    dc: int = 18

    def sentence(self) -> str:
        names = {"name": self.name, "patient": self.patient}
        if self.natural is None and self.success:
            return _("{name} stops {patient}'s Bleed.", **names)
        if self.natural is None:
            return _("{name} finds nothing to treat on {patient}. The kit is wasted.", **names)
        if self.outcome is Verdict.TWIST:
            upshot = _("The kit is used up, and the GM says whether it worked.")
        elif self.success:
            upshot = _("{patient}'s Fracture is set, and will mend.", **names)
        else:
            upshot = _("The kit is wasted.")
        working = summed(self.natural, self.modifiers)
        rolled = check_sentence(self.name, KNOWLEDGE, working, self.dc, self.outcome)
        return f"{rolled} {upshot}"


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
    """Use up a trauma kit: on Bleed, or on a Fracture with a Knowledge check."""
    healer, patient, kit, attempt = _prepare(play, params)
    take_out(healer.items, kit)
    if not untreated(patient, Ailment(params.affliction)):
        return Treated(success=False, name=healer.name, patient=patient.name)
    if params.affliction is Wound.BLEED:
        patient.cure(Ailment.BLEED)
        return Treated(success=True, name=healer.name, patient=patient.name)
    dc = healer.rules.fracture_dc
    checked = make_check(play, healer, attempt, dc, Stakes(patient=patient.id))
    success = checked.throw.reaches(dc)
    untreated(patient, Ailment.FRACTURE)[0].treated = success
    return Treated(
        success=success,
        natural=checked.natural,
        total=checked.total,
        outcome=checked.outcome,
        name=healer.name,
        patient=patient.name if success else "",
        modifiers=attempt.modifiers,
        dc=dc,
    )


@treat.odds
def treat_odds(play: Play, params: Treat) -> Odds:
    healer, patient, _kit, attempt = _prepare(play, params)
    dc = healer.rules.fracture_dc
    odds = Odds(chance=1) if params.affliction is Wound.BLEED else odds_of(play, attempt, dc)
    if not patient.numbers_seen_by(play.actor):
        odds.chance = None
    odds.notes.append(_("It uses up one trauma kit."))
    return odds
