"""Using an ability or an item, outside a battle. It happens at once."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from rules.actions import Odds, OtherChance, Result, action
from rules.d20.battle.state.battle import check_at_peace
from rules.d20.rolls.abilities import check_aim, skill_of
from rules.d20.rolls.attempt import (
    CRITICAL,
    TWIST,
    Attempt,
    Roller,
    Throw,
    check_conscious,
    extreme,
    roll_for,
)
from rules.d20.rolls.gm_questions import Twist
from rules.d20.sheet.fighter import MELEE, RANGED, Fighter
from rules.d20.sheet.gear import Ability, Defence, Item, carried, named, take_out
from rules.d20.sheet.modifiers import total_of
from rules.dice import parse
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Mark, Name, Option, Options
from rules.library.effects import Casting, Happened, happenings_in_words
from rules.library.sentences import mechanics_in_words
from rules.library.vocabulary import vocabulary_of
from rules.own_numbers import with_numbers
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _, listed, number


def _on_the_sheet(field: str) -> Options:
    def find(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
        sheet = play.find(Fighter, str(values.get("character")))
        things = getattr(sheet, field) if sheet and sheet.may_edit(play.actor) else ()
        return [Option(each.name, each.name) for each in things if each.effects or field != "items"]

    return Options(find)


class Use(Roller):
    ability: Annotated[Name | None, _on_the_sheet("abilities")] = Field(None, title=_("Ability"))
    item: Annotated[Name | None, _on_the_sheet("items")] = Field(None, title=_("Or an item"))
    targets: Annotated[list[CharacterId], Mark.NOT_REQUESTED] = Field(
        [], max_length=100, title=_("On")
    )

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if self.ability and self.item:
            raise Invalid(_("Use an ability or an item, not both."), field="item")
        return self


class Used(Result):
    is_outcome = True

    name: str
    what: str
    natural: int | None = None
    total: int | None = None
    throw: Throw | None = None
    success: bool | None = Field(description="On anyone. Null if it had nothing to beat.")
    missed: list[str] = Field(description="By name.")
    happened: list[Happened]

    def sentence(self) -> str:
        said = _("{name} uses {what}.")
        if self.total is not None:
            said = _("{name} uses {what}, rolling {working}.")
        working = self.throw.working if self.throw else number(self.total or 0)
        parts = [said.format(name=self.name, what=self.what, working=working)]
        parts += [verdict.sentence] if (verdict := extreme(self.natural)) else []
        parts += [_("It fails on {names}.", names=listed(self.missed))] if self.missed else []
        return " ".join([*parts, happenings_in_words(self.happened)]).strip()


class Intent(NamedTuple):
    sheet: Fighter
    ability: Ability  # an item stands as one that just works
    item: Item | None
    targets: list[Fighter]
    attempt: Attempt | None
    when: str
    cautions: list[str]

    def needed(self, target: Fighter) -> int:
        against = self.ability.against
        fitting = target.terms(str(against), when=[self.when], always=False)
        return target.defence(against) + total_of(fitting)


def _prepare(play: Play, params: Use) -> Intent:
    sheet = play.own(Fighter, params.character)
    targets = [play.get(Fighter, each) for each in dict.fromkeys(params.targets)]
    check_at_peace(play, [sheet, *(each for each in targets if not each.hidden)])
    check_conscious(sheet)
    if dead := next((each for each in targets if each.dead), None):
        raise Refusal(_("{name} is dead.", name=dead.name), field="targets")
    if not (params.ability or params.item):
        raise Invalid(_("Choose an ability, or an item."), field="ability")
    item = named(carried(sheet.items), params.item) if params.item else None
    ability = Ability(name=item.name, effects=item.effects) if item else None
    ability = ability or (named(sheet.abilities, params.ability) if params.ability else None)
    if ability is None:
        raise Refusal(
            _("{name} has no “{item}”.", name=sheet.name, item=params.ability or params.item)
        )
    if ability.mp > sheet.mp:
        message = _("That costs {cost} Mp, and {name} has {mp}.")
        raise Refusal(message.format(cost=ability.mp, name=sheet.name, mp=sheet.mp))
    cautions, when = check_aim(sheet, ability, len(targets)), ""
    if isinstance(ability.against, Defence):
        when = RANGED if ability.ranged or ability.area else MELEE
    skill = skill_of(sheet, ability)
    attempt = params.attempt(sheet, skill, sheet.skill_terms(skill, when=when)) if skill else None
    return Intent(sheet, ability, item, targets, attempt, when, cautions)


class _Hitting(Casting):
    """A critical, and any modifier to damage, adds to the first Hp that each target loses."""

    more_damage = 0

    def __init__(self, play: Play, source: Sheet, cause: str) -> None:
        super().__init__(play, source, cause)
        self.hurt = {source.id}

    def change(self, sheet: Sheet, field: str, amount: int) -> str:
        if field == "hp" and amount < 0 and sheet.id not in self.hurt:
            self.hurt.add(sheet.id)
            amount = min(amount - self.more_damage, 0)
        return super().change(sheet, field, amount)


@action("d20/use", _("Use an ability or an item"), rolls=True, button=_("Use it"))
def use(play: Play, params: Use) -> Used:
    """Outside a battle: pay for it, set its one roll against each target, and have its effects."""
    intent = _prepare(play, params)
    sheet, ability, item, aimed = intent.sheet, intent.ability, intent.item, intent.targets
    sheet.mp -= ability.mp
    if item and item.consumable:
        take_out(sheet.items, item)
    throw = roll_for(play, sheet, intent.attempt) if intent.attempt else None
    total = throw.total if throw else None
    if ability.roll and not throw:
        total = play.dice.roll(with_numbers(play, parse(ability.roll), sheet)).total
    judged = throw if ability.against is not None else None
    missed = [s for s in aimed or [sheet] if judged and not judged.reaches(intent.needed(s))]
    works = len(missed) < len(aimed or [sheet])
    what = _("an item") if item and sheet.keeps_gear_secret else ability.name
    casting = _Hitting(play, sheet, what)
    casting.more_damage = total_of(sheet.terms("damage", when=[intent.when])) if intent.when else 0
    natural = judged.natural if judged else None
    if natural == CRITICAL:
        casting.more_damage += sheet.rules.critical_extra
    elif natural == TWIST:
        play.add(Twist(entry=play.seq, character=sheet.id, what=what, in_battle=True))
    hit = [each for each in aimed if each not in missed]
    return Used(
        name=sheet.name,
        what=what,
        natural=natural,
        total=total,
        throw=throw,
        success=works if judged else None,
        missed=[each.name for each in missed],
        happened=casting.run(ability.effects, hit) if works else [],
    )


@use.odds
def use_odds(play: Play, params: Use) -> Odds:
    intent = _prepare(play, params)
    ability, attempt = intent.ability, intent.attempt
    notes = [_("It costs {mp} Mp.", mp=ability.mp)] if ability.mp else []
    notes += [*mechanics_in_words(vocabulary_of(play), (), ability.effects), *intent.cautions]
    if attempt is None or ability.against is None:
        working = attempt.formula if attempt else ability.roll or ""
        return Odds(chance=1 if ability.effects else None, working=working, notes=notes)
    targets = intent.targets or [intent.sheet]
    known = [s for s in targets if type(ability.against) is int or s.numbers_seen_by(play.actor)]
    chances = [
        OtherChance(label=s.name, chance=attempt.chance_to_reach(intent.needed(s))) for s in known
    ]
    if len(known) < len(targets):
        notes.append(_("The number to reach is the GM's secret."))
    return Odds(
        chance=min(each.chance for each in chances) if len(known) == len(targets) else None,
        working=attempt.formula,
        others=chances if len(targets) > 1 else attempt.extremes(),
        notes=notes,
    )
