"""The parameters of `d20/declare`. Each says which deeds it goes with."""

from typing import Annotated, Self

from pydantic import Field, WithJsonSchema, field_validator, model_validator

from rules.d20.battle.declare import form_options
from rules.d20.battle.state.battle import BattleId
from rules.d20.battle.state.deeds import REMEDIES, Common, Do, Harm
from rules.d20.rolls.attempt import Roller
from rules.d20.sheet.afflictions import Ailment, AilmentName, Weakness
from rules.d20.sheet.house_rules import rules_of
from rules.errors import Invalid
from rules.fields import CharacterId, Mark, Name, Only, Options, Positive, Reworded, Signed
from rules.play import Play
from rules.text import _


def _for(*deeds: Do) -> Only:
    return Only("do", deeds)


def _priced(variation: str, title: str) -> Reworded:
    def with_penalty(play: Play) -> str:
        penalty = getattr(rules_of(play), f"{variation}_penalty")
        return f"{_(title)} (−{penalty})" if penalty else _(title)

    return Reworded(title=with_penalty)


ATTACKS = _for(Do.ATTACK)
ROLLS = _for(Do.ATTACK, Do.HIDE, Do.FIND, Do.SAVE, Do.USE_ITEM, Do.ABILITY)
AIDS = _for(Do.SAVE, Do.PROTECT, Do.TEAM_UP, Do.GUARD, Do.USE_ITEM, *REMEDIES)
NEEDS = {
    Do.MOVE: "area",
    Do.DRAG: "area",
    Do.SAVE: "afflictions",
    Do.PROTECT: "target",
    Do.TEAM_UP: "target",
    Do.EQUIP: "items",
    Do.USE_ITEM: "item",
    Do.ABILITY: "ability",
}

Variation = Annotated[bool, ATTACKS]
Inflicted = Annotated[
    Name, Options(form_options.harms), WithJsonSchema({"type": "string", "examples": list(Harm)})
]


class Declare(Roller):
    battle: BattleId = Field(title=_("Battle"))
    round: Annotated[Positive | None, form_options.this_round, Mark.NOT_REQUESTED] = Field(
        None, title=_("Round"), description="Refuse if the battle is no longer in this round."
    )
    do: Annotated[Do, form_options.deeds] = Field(title=_("Action"))
    area: Annotated[
        Name | None, form_options.areas, _for(Do.MOVE, Do.DRAG, Do.ATTACK, Do.ABILITY)
    ] = Field(None, title=_("Area"))
    target: Annotated[CharacterId | None, form_options.target, AIDS, Mark.PRESUMED] = Field(
        None, title=_("For")
    )
    targets: Annotated[
        list[Annotated[CharacterId, form_options.targets]],
        _for(Do.ATTACK, Do.ABILITY),
        Mark.PRESUMED,
    ] = Field([], max_length=100, title=_("Target"))
    afflictions: Annotated[
        list[Annotated[AilmentName, form_options.afflictions]],
        _for(Do.SAVE, Do.USE_ITEM),
        Mark.PRESUMED,
    ] = Field([], max_length=len(Ailment), title=_("Against"))
    weakens: Annotated[list[Annotated[Weakness, form_options.weakenings]], _for(Do.SAVE)] = Field(
        [],
        max_length=len(Weakness),
        title=_("Which weakenings"),
        description=_("The oldest, unless you say. Each further one costs 1 Mp."),
    )
    items: Annotated[list[Annotated[Name, form_options.wieldable]], _for(Do.EQUIP)] = Field(
        [],
        max_length=2,
        title=_("Items"),
        description=_("One is a minor action, and two a major."),
    )
    item: Annotated[
        Name | None, form_options.items, _for(Do.USE_ITEM, Do.ATTACK), Mark.PRESUMED
    ] = Field(None, title=_("Item"))
    ability: Annotated[Name | None, form_options.abilities, _for(Do.ABILITY, Do.ATTACK)] = Field(
        None, title=_("Ability")
    )
    weapon: Annotated[Name | None, form_options.weapons, ATTACKS] = Field(None, title=_("Weapon"))

    lethal: Variation = Field(
        False, title=_("Lethal"), description=_("If it fells them, it may kill.")
    )
    sneak: Variation = Field(
        False, title=_("Sneak attack"), description=_("Larceny, with advantage.")
    )
    quick: Annotated[Variation, _priced("quick", _("Quick"))] = Field(
        False, title=_("Quick"), description=_("Lands first, if your total beats theirs.")
    )
    charge: Annotated[Variation, _priced("charge", _("Charge"))] = Field(
        False, title=_("Charge"), description=_("Strikes several foes here.")
    )
    disarm: Annotated[Variation, _priced("disarm", _("Disarm"))] = Field(
        False, title=_("Disarm"), description=_("Knocks an item away, for no damage.")
    )
    keep: Annotated[Variation, _priced("keep", _("Keep it"))] = Field(
        False, title=_("Keep it"), description=_("You get the item.")
    )
    grapple: Annotated[Variation, _priced("grapple", _("Grapple"))] = Field(
        False, title=_("Grapple"), description=_("Holds them, for no damage.")
    )
    damage: Annotated[Variation, _priced("damage", _("Damage too"))] = Field(
        False, title=_("Damage too"), description=_("Costs them Hp as well.")
    )
    afflict: Annotated[Inflicted | None, ATTACKS, _priced("afflict", _("Afflict"))] = Field(
        None, title=_("Afflict"), description=_("For two rounds, in place of damage.")
    )
    on_critical: Annotated[Common | None, ATTACKS] = Field(
        None, title=_("On a 20"), description=_("In place of the extra Hp.")
    )
    decoy: Annotated[CharacterId | None, form_options.allies, ATTACKS] = Field(
        None, title=_("Taunt toward"), description=_("A willing ally in your area.")
    )

    modifier: Annotated[Signed, ROLLS, Mark.TUCKED] = Field(0, title=_("Modifier"))
    advantage: Annotated[bool, ROLLS, Mark.TUCKED] = Field(False, title=_("Advantage"))
    disadvantage: Annotated[bool, ROLLS, Mark.TUCKED] = Field(False, title=_("Disadvantage"))
    sight: Annotated[bool, ROLLS, Mark.TUCKED] = Field(False, title=_("Relies on sight"))
    dc: Annotated[Signed | None, _for(Do.HIDE, Do.FIND, Do.ABILITY)] = Field(None, title=_("DC"))

    @field_validator("target", mode="before")
    @classmethod
    def _blank_is_oneself(cls, given: object) -> object:
        return None if given == "" else given

    @model_validator(mode="after")
    def _fits_the_deed(self) -> Self:
        for name, field in type(self).model_fields.items():
            only = next((each for each in field.metadata if isinstance(each, Only)), None)
            if only and self.do not in only.values and getattr(self, name) != field.default:
                raise Invalid(_("This doesn't go with {do}.", do=self.do.label), field=name)
        if self.do in NEEDS and not getattr(self, NEEDS[self.do]):
            raise Invalid(_("This is needed."), field=NEEDS[self.do])
        for name in ("targets", "afflictions", "weakens", "items"):
            given = [each.casefold() for each in getattr(self, name)]
            if len(set(given)) < len(given):
                raise Invalid(_("One of these is there twice."), field=name)
        return self
