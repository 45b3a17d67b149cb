"""The adventurer and NPC sheets: what an edit by hand must obey, and copying an NPC."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules import dice
from rules.actions import Params, Result, action
from rules.common.advancement import Advance
from rules.d20.battle.state.battle import battle_of, free_captives
from rules.d20.battle.state.found_foes import come_into_view, drop_sightings
from rules.d20.rolls.gm_questions import drop_lethal_blow
from rules.d20.sheet.add_affliction import draw_lots
from rules.d20.sheet.afflictions import MOST_FRACTURES, Affliction, Ailment, skill_label
from rules.d20.sheet.fighter import Fighter, Status
from rules.d20.sheet.gear import Item
from rules.d20.sheet.house_rules import rules_of
from rules.d20.sheet.library_afflictions import from_the_library
from rules.d20.sheet.modifiers import working
from rules.d20.sheet.party import Party, enlist
from rules.dice.formulas import check_names
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Json, Mark, Option, Options
from rules.library.checking import check_mechanics
from rules.library.npcs import Copies, numbered
from rules.looks import ANY_HAIR, BUST
from rules.people import Role
from rules.play import Play
from rules.records import Builder
from rules.text import _, listed, number


class Character(Fighter):
    asked_at_creation = ("name", "skills", "max_hp", "max_mp", "base_toughness", "spell_power")

    @classmethod
    def builder(cls, play: Play) -> Builder:
        rules = rules_of(play)
        defaults = {"skills": dict.fromkeys(rules.skills, 0), **rules.new_sheet}
        return super().builder(play)._replace(defaults=defaults)

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        self.learn(self.rules.skills)
        self._check_numbers(before)
        if not play.names_unchecked:
            self._check_abilities(before)
        check_mechanics(play, self, before)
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
        for field, most in (("hp", self.effective_max_hp), ("mp", self.effective_max_mp)):
            value, most = getattr(self, field), max(most, getattr(self, f"max_{field}"))
            if value > most and value != (before and getattr(before, field)):
                raise Invalid(_("This can't be above its maximum, {most}.", most=most), field=field)
        if before and self.active and not before.active and self.hp == 0:
            raise Refusal(_("{name} can't be active on 0 Hp. Give some Hp first.", name=self.name))

    def _check_abilities(self, before: Self | None) -> None:
        lost = before is not None and before.skills.keys() - self.skills.keys()
        for index, ability in enumerate(self.abilities):
            is_new = lost or not (before and ability in before.abilities)
            if is_new and ability.roll and not self.skill_named(ability.roll):
                try:
                    check_names(dice.parse(ability.roll), self.named_numbers())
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
            if not (affliction.course or isinstance(affliction.name, Ailment)):
                found = from_the_library(play, affliction.name, "afflictions")
                affliction.name, affliction.course = found.name, found.course
                affliction.rounds = affliction.rounds or found.rounds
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

    def advances(self, play: Play) -> list[Advance]:
        rules = self.rules
        return [
            *(Advance(k, skill_label(k), n, rules.skill_price) for k, n in self.skills.items()),
            Advance("max_hp", _("Maximum Hp"), self.max_hp, rules.hp_price),
            Advance("max_mp", _("Maximum Mp"), self.max_mp, rules.mp_price),
            Advance("base_toughness", _("Toughness"), self.base_toughness, rules.toughness_price),
            Advance("spell_power", _("Spell Power"), self.spell_power, rules.spell_power_price),
        ]

    def advance(self, key: str) -> None:
        if key in self.skills:
            self.skills[key] += 1
            return
        setattr(self, key, getattr(self, key) + 1)
        self.hp += key == "max_hp" and self.hp > 0
        self.mp += key == "max_mp"
        self.settle()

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
    count: Copies = Field(3, title=_("How many"))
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
    left_behind = {"hp", "mp", "afflictions", "team_ups", "immune_to", "party", "portrait"}
    pattern = {k: v for k, v in original.stored().items() if k not in left_behind}
    pattern |= {"status": Status.ACTIVE, "hidden": hidden, "unseen_sources": {}}
    names = numbered(play, original.name, params.count, hidden=hidden)
    copies = [play.add(Npc.model_validate(pattern | {"name": name})) for name in names]
    return Copied(characters=[each.id for each in copies], names=[each.name for each in copies])
