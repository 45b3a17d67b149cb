"""Condition points: earning them by living well, and spending them."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from rules.actions import Odds, OtherChance, Params, Result, action
from rules.d20.battle.state.battle import check_at_peace
from rules.d20.characters import Adventurer
from rules.d20.rolls.attempt import (
    TWIST,
    Attempt,
    Roller,
    Skill,
    Verdict,
    check_conscious,
    extreme,
    find_skill,
    reaches,
)
from rules.d20.rolls.checks import make_check
from rules.d20.rolls.gm_questions import Stakes
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.house_rules import SURVIVAL
from rules.d20.sheet.modifiers import Modifier, summed
from rules.d20.sheet.party import Company
from rules.errors import Refusal
from rules.fields import Choice, Count, Mark, OwnCharacterId
from rules.people import Role
from rules.play import Play
from rules.text import _, listed

MEAL_DCS = (12, 14, 16)  # Each one reached is a point.


class Comfort(Choice):
    SHELTER = "shelter", _("Shelter"), _("1 point: six hours in a tent")
    UPKEEP = "upkeep", _("Upkeep"), _("1 point: gear and training")
    COMFORTABLE_ROOM = "comfortable-room", _("Comfortable room"), _("2 points")
    RELAXATION = "relaxation", _("Relaxation"), _("2 points")
    LUXURIOUS_ROOM = "luxurious-room", _("Luxurious room"), _("3 points")
    FEAST = "feast", _("Feast"), _("3 points")


POINTS = dict(zip(Comfort, (1, 1, 2, 2, 3, 3), strict=True))


def _company(play: Play, characters: list[str]) -> list[Fighter]:
    sheets = [play.get(Fighter, each) for each in dict.fromkeys(characters)]
    check_at_peace(play, sheets)
    living = [sheet for sheet in sheets if not sheet.dead]
    if not living:
        raise Refusal(_("The dead gain no Condition."))
    return living


def _doubling(company: Sequence[Fighter]) -> int:
    return 2 if sum(isinstance(sheet, Adventurer) for sheet in company) >= 2 else 1


class ConditionGained(Result):
    points: int = Field(description="What each one gained.")
    names: list[str] = Field([], description="Of those who gained any.")
    earned: int = Field(0, description="The points before doubling, and before any bonus.")
    doubled: bool = False
    bonus: int = 0

    def sentence(self) -> str:
        if self.doubled and self.bonus:
            said = _(
                "+{points} Condition ({earned}, doubled for company, plus {bonus}) for {names}."
            )
        elif self.doubled:
            said = _("+{points} Condition ({earned}, doubled for company) for {names}.")
        elif self.bonus:
            said = _("+{points} Condition ({earned}, plus {bonus}) for {names}.")
        else:
            said = _("+{points} Condition for {names}.")
        names = listed(self.names)
        return said.format(points=self.points, earned=self.earned, bonus=self.bonus, names=names)


def _give(company: Sequence[Fighter], earned: int, bonus: int = 0) -> ConditionGained:
    points = earned * _doubling(company) + bonus
    for sheet in company:
        sheet.condition += points
    return ConditionGained(
        points=points,
        names=[sheet.name for sheet in company] if points else [],
        earned=earned,
        doubled=earned > 0 and _doubling(company) > 1,
        bonus=bonus,
    )


class GiveComfort(Params):
    comfort: Comfort = Field(title=_("Comfort"))
    characters: Company = Field(min_length=1, title=_("Who enjoys it"))
    bonus: Count = Field(0, title=_("Bonus"), description=_("For a bath or a hot spring, say."))


class Comforted(ConditionGained):
    comfort: Comfort | None = None

    def sentence(self) -> str:
        gain = super().sentence()
        if self.comfort is None:
            return gain
        return _("{comfort}: {gain}", comfort=self.comfort.label, gain=gain)


@action("d20/comfort", _("Give a comfort"), role=Role.GM, button=_("Give"))
def comfort(play: Play, params: GiveComfort) -> Comforted:
    """Give Condition points, doubled when two or more adventurers share them."""
    gained = _give(_company(play, params.characters), POINTS[params.comfort], params.bonus)
    return Comforted(**dict(gained), comfort=params.comfort)


class Cook(Roller):
    diners: Annotated[Company, Mark.PRESUMED] = Field(min_length=1, title=_("Who eats"))
    skill: Skill = Field(SURVIVAL, title=_("Skill"))


class Cooked(ConditionGained):
    natural: int
    total: int
    outcome: Verdict | None
    name: str = ""
    modifiers: list[Modifier] = []

    def sentence(self) -> str:
        working = summed(self.natural, self.modifiers)
        said = [_("{name} cooks, rolling {working}.", name=self.name, working=working)]
        if verdict := extreme(self.natural):
            said.append(verdict.sentence)
        if verdict is Verdict.TWIST:
            said.append(_("The GM says what it is worth."))
        elif self.points:
            said.append(super().sentence())
        else:
            said.append(_("It is food, and no more than that."))
        return " ".join(said)


def meal_points(natural: int, bonus: int) -> int:
    return sum(reaches(natural, natural + bonus, dc) for dc in MEAL_DCS)


def _prepare(play: Play, params: Cook) -> tuple[Fighter, list[Fighter], Attempt]:
    chef = play.own(Fighter, params.character)
    skill = find_skill(play, chef, params.skill)
    check_at_peace(play, [chef])
    check_conscious(chef)
    return chef, _company(play, params.diners), params.attempt(chef, skill, chef.skill_terms(skill))


@action("d20/cook", _("Cook a meal"), rolls=True, button=_("Cook"))
def cook(play: Play, params: Cook) -> Cooked:
    """Roll for a meal, and give its Condition points. A player's waits for the GM's yes."""
    chef, diners, attempt = _prepare(play, params)
    names = listed(sheet.name for sheet in diners)
    play.needs_approval(_("{name} would cook for {names}.", name=chef.name, names=names))
    at_great_cost = max(sum(TWIST + attempt.bonus >= dc for dc in MEAL_DCS), 1) * _doubling(diners)
    stakes = Stakes(diners=[sheet.id for sheet in diners], points=at_great_cost)
    checked = make_check(play, chef, attempt, MEAL_DCS[0], stakes)
    gained = _give(diners, meal_points(checked.natural, attempt.bonus))
    return Cooked(
        **dict(gained),
        natural=checked.natural,
        total=checked.total,
        outcome=checked.outcome,
        name=chef.name,
        modifiers=attempt.modifiers,
    )


@cook.odds
def cook_odds(play: Play, params: Cook) -> Odds:
    _chef, diners, attempt = _prepare(play, params)

    def earns(natural: int, points: int) -> bool:
        return meal_points(natural, attempt.bonus) == points

    others = [
        OtherChance(
            label=_("+{points} Condition", points=points * _doubling(diners)),
            chance=attempt.chance(partial(earns, points=points)),
        )
        for points in range(1, len(MEAL_DCS) + 1)
    ]
    return Odds(chance=attempt.chance_to_reach(MEAL_DCS[0]), working=attempt.formula, others=others)


class Relief(Choice):
    HP = "hp", _("+1 Hp")
    MP = "mp", _("+1 Mp")
    EXHAUSTION = "exhaustion", _("One level less of Exhausted")


class SpendCondition(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    on: Relief = Field(title=_("For"))


class Spent(Result):
    name: str
    on: Relief

    def sentence(self) -> str:
        return _("{name} spends a Condition point: {what}.", name=self.name, what=self.on.label)


@action("d20/spend-condition", _("Spend Condition"), button=_("Spend"))
def spend_condition(play: Play, params: SpendCondition) -> Spent:
    """Spend one point for 1 Hp, 1 Mp or a level of Exhausted."""
    sheet = play.own(Fighter, params.character)
    check_at_peace(play, [sheet])
    if sheet.dead:
        raise Refusal(_("{name} is dead.", name=sheet.name))
    if not sheet.condition:
        raise Refusal(_("{name} has no Condition points.", name=sheet.name))
    match params.on:
        case Relief.HP if cause := sheet.unhealing:
            raise Refusal(_("Nobody regains Hp with {cause}.", cause=cause.label))
        case Relief.HP if sheet.hp < sheet.effective_max_hp:
            sheet.hp += 1
        case Relief.MP if sheet.mp < sheet.effective_max_mp:
            sheet.mp += 1
        case Relief.EXHAUSTION if sheet.has(Ailment.EXHAUSTED):
            sheet.ease_exhaustion()
        case Relief.EXHAUSTION:
            raise Refusal(_("{name} is not Exhausted.", name=sheet.name))
        case _:
            raise Refusal(_("That is already full."))
    sheet.condition -= 1
    return Spent(name=sheet.name, on=params.on)
