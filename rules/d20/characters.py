"""The adventurer and NPC sheets: what an edit by hand must obey, and copying an NPC."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules import dice
from rules.actions import Params, Result, action
from rules.d20.battle.state.battle import battle_of, free_captives
from rules.d20.battle.state.found_foes import come_into_view, drop_sightings
from rules.d20.rolls.gm_questions import drop_lethal_blow
from rules.d20.sheet.add_affliction import draw_lots
from rules.d20.sheet.afflictions import MOST_FRACTURES, Affliction, skill_label
from rules.d20.sheet.fighter import Fighter, Status
from rules.d20.sheet.gear import Item
from rules.d20.sheet.modifiers import working
from rules.d20.sheet.party import Party, enlist
from rules.errors import Invalid, Refusal
from rules.fields import WHOLE, CharacterId, Json, Mark, Option, Options
from rules.looks import ANY_HAIR, BUST
from rules.people import Role
from rules.play import Play
from rules.text import _, listed, number

LONGEST_STEM = 90  # of a name, leaving room for a number


class Character(Fighter):
    asked_at_creation = ("name", "skills", "max_hp", "max_mp", "base_toughness", "spell_power")

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        self._check_numbers(before)
        self._check_abilities(before)
        self._check_hands(play, before)
        self._take_new_afflictions(play, before)
        self.settle()
        if self.party and self.party != (before and before.party):
            play.get(Party, self.party)
        enlist(play, self, self.party)
        if before and before.hidden and not self.hidden:
            come_into_view(play, self)
        if before and self.status is not before.status:
            drop_lethal_blow(play, self)
            if not self.active:
                free_captives(play, self)

    def on_delete(self, play: Play) -> None:
        for party in play.all(Party):
            party.characters = [each for each in party.characters if each != self.id]
        drop_lethal_blow(play, self)
        drop_sightings(play, [self.id])
        free_captives(play, self)

    def _check_numbers(self, before: Self | None) -> None:
        for field, most in (("hp", self.max_hp), ("mp", self.max_mp)):
            value = getattr(self, field)
            if value > most and value != (before and getattr(before, field)):
                raise Invalid(_("This can't be above its maximum, {most}.", most=most), field=field)
        if before and self.active and not before.active and self.hp == 0:
            raise Refusal(_("{name} can't be active on 0 Hp. Give some Hp first.", name=self.name))

    def _check_abilities(self, before: Self | None) -> None:
        if before and (self.abilities, self.skills.keys()) == (
            before.abilities,
            before.skills.keys(),
        ):
            return
        for index, ability in enumerate(self.abilities):
            if ability.roll and not self.skill_named(ability.roll):
                try:
                    dice.parse(ability.roll)
                except Invalid as fault:
                    message = _("“{roll}” is neither one of this sheet's skills nor dice.")
                    message = f"{message.format(roll=ability.roll)} {fault.detail}"
                    raise Invalid(message, field=f"abilities.{index}.roll") from None

    def _check_hands(self, play: Play, before: Self | None) -> None:
        if before is None or play.actor.is_gm or _in_use(self.items) == _in_use(before.items):
            return
        if battle_of(play, self):
            message = _("In a battle, what is equipped changes by Change gear, or by the GM.")
            raise Refusal(message, field="items")

    def _take_new_afflictions(self, play: Play, before: Self | None) -> None:
        for affliction in self.afflictions:
            if not (before and affliction in before.afflictions):
                draw_lots(self, affliction, play.dice)
                is_new = not (before and before.has(affliction.name))
                affliction.just_caught |= is_new and battle_of(play, self) is not None
                if play.actor.is_gm:
                    self._veil_causes(play, affliction)
            if affliction.skill and self.fractures(affliction.skill) > MOST_FRACTURES:
                message = _("There can be four Fractures at most on each skill.")
                raise Invalid(message, field="afflictions")

    def _veil_causes(self, play: Play, affliction: Affliction) -> None:
        if source := play.find(Fighter, affliction.source):
            affliction.source = self.blame(source)
        if (decoy := play.find(Fighter, affliction.decoy)) and decoy.hidden:
            affliction.decoy = None

    @property
    def in_brief(self) -> list[str]:
        return [
            _("Hp {now}/{most}", now=self.hp, most=self.effective_max_hp),
            _("Mp {now}/{most}", now=self.mp, most=self.effective_max_mp),
            _("Toughness {amount}", amount=number(self.toughness)),
            *(each.label for each in self.afflictions),
        ]

    def extras(self, play: Play) -> Json:
        battle = battle_of(play, self)
        skills = [
            {
                "key": skill,
                "label": skill_label(skill),
                "level": self.skills[skill],
                "working": working("d20", terms)
                if len(terms := self.skill_terms(skill)) > 1
                else "",
            }
            for skill in self.skills
        ]
        return {
            "skills": skills,
            "battle": play.show(battle) if battle else None,
            "may_roll": self.may_edit(play.actor) and not self.cannot_act,
            "may_equip": self.may_edit(play.actor) and not battle,
        }


def _in_use(items: list[Item]) -> list[str]:
    return sorted(item.model_dump_json(exclude={"quantity"}) for item in items if item.in_use)


class Adventurer(Character):
    noun = _("adventurer")
    cameo_layers = (BUST, ("cloak", "armour"), ANY_HAIR, ("", "circlet", "plume", "laurel"))
    for_players = True

    kind: Annotated[Literal["adventurer"], Mark.FACE, Mark.BY_PLAY] = "adventurer"


class Npc(Character):
    noun = _("NPC")
    cameo_layers = (BUST, ("cloak", "armour"), ("swept",), ("hood", "hood", "plume", ""))
    guarded = True

    kind: Annotated[Literal["npc"], Mark.FACE, Mark.BY_PLAY] = "npc"


def _npcs(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    return [Option(sheet.id, sheet.name) for sheet in play.visible(Npc)]


class CopyNpc(Params):
    character: Annotated[CharacterId, Options(_npcs)] = Field(title=_("NPC"))
    count: Annotated[int, Field(ge=1, le=100), WHOLE] = Field(3, title=_("How many"))
    hidden: bool = Field(
        False,
        title=_("Hidden"),
        description=_("Players don't know of them. Copies of a hidden NPC always start so."),
    )


class Copied(Result):
    characters: list[str]
    names: list[str]

    def sentence(self) -> str:
        return _("New in the cast: {names}.", names=listed(self.names))


@action("d20/copy-npc", _("Make a group of these"), role=Role.GM, button=_("Copy"))
def copy_npc(play: Play, params: CopyNpc) -> Copied:
    """Copy an NPC into a numbered group, each fresh and unhurt. The original stays as it is."""
    original = play.get(Npc, params.character)
    hidden = params.hidden or original.hidden or play.in_secret
    if hidden:
        play.restrict(set(filter(None, [original.owner])), why=_("The copies start hidden."))
    stem = re.sub(r" [0-9]+$", "", original.name)[:LONGEST_STEM]
    numbered = re.compile(rf"{re.escape(stem)} ([0-9]{{1,6}})")
    # A gap in the numbers would tell of someone hidden.
    counted = (sheet for sheet in play.all(Fighter) if hidden or not sheet.hidden)
    taken = (numbered.fullmatch(sheet.name) for sheet in counted)
    first = max((int(found[1]) for found in taken if found), default=0) + 1
    left_behind = {"hp", "mp", "afflictions", "team_ups", "immune_to", "party", "portrait"}
    pattern = {k: v for k, v in original.stored().items() if k not in left_behind}
    pattern |= {"status": Status.ACTIVE, "hidden": hidden, "unseen_sources": {}}
    copies = [
        play.add(Npc.model_validate(pattern | {"name": f"{stem} {n}"}))
        for n in range(first, first + params.count)
    ]
    return Copied(characters=[each.id for each in copies], names=[each.name for each in copies])
