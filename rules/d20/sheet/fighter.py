"""The numbers on a sheet, and all that follows from them."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Annotated, Self

from pydantic import Field, computed_field, field_validator, model_validator

from rules.d20.sheet.afflictions import (
    DEADLY_EXHAUSTION,
    MOST_FRACTURES,
    MOST_WEAKENINGS,
    Affliction,
    Ailment,
    Weakness,
    consolidated,
    skill_label,
)
from rules.d20.sheet.gear import MOST_ITEMS, PROTECTIVE, Ability, Item, best_protection
from rules.d20.sheet.modifiers import Modifier, modifiers, total_of, working
from rules.errors import Invalid
from rules.fields import (
    CharacterId,
    Choice,
    Count,
    Id,
    Mark,
    Name,
    Positive,
    Refers,
    Signed,
)
from rules.people import Actor, Sight
from rules.sheets import Sheet
from rules.text import _, number

COMBAT, LARCENY, KNOWLEDGE, SURVIVAL = SKILLS = ("combat", "larceny", "knowledge", "survival")
WEAKENING = -2
ROLL_PENALTIES = {Ailment.GRAPPLED: -4, Ailment.FRIGHTENED: -4, Ailment.DRUNK: -2}
WORST_EXHAUSTION_PENALTY = 3

PartyId = Annotated[Id, Refers("party")]


class Status(Choice):
    ACTIVE = "active", _("Active")
    DOWN = "down", _("Down")
    DEAD = "dead", _("Dead")


class Fighter(Sheet):
    status: Annotated[Status, Mark.FACE, Mark.GM_SETS] = Field(Status.ACTIVE, title=_("Status"))
    party: Annotated[PartyId | None, Mark.FACE] = Field(None, title=_("Party"))
    skills: Annotated[dict[Name, Signed], Mark.NUMBER] = Field(
        dict.fromkeys(SKILLS, 0), max_length=50, title=_("Skills")
    )
    hp: Annotated[Count, Mark.NUMBER] = Field(5, title=_("Hp"))
    max_hp: Annotated[Positive, Mark.NUMBER] = Field(5, title=_("Maximum Hp"))
    mp: Annotated[Count, Mark.NUMBER] = Field(5, title=_("Mp"))
    max_mp: Annotated[Count, Mark.NUMBER] = Field(5, title=_("Maximum Mp"))
    base_toughness: Annotated[Signed, Mark.NUMBER] = Field(10, title=_("Base Toughness"))
    spell_power: Annotated[Signed, Mark.NUMBER] = Field(10, title=_("Spell Power"))
    condition: Annotated[Count, Mark.NUMBER] = Field(0, title=_("Condition"))
    mounted: bool = Field(False, title=_("Mounted"))
    abilities: Annotated[list[Ability], Mark.NUMBER] = Field(
        [], max_length=50, title=_("Abilities")
    )
    items: Annotated[list[Item], Mark.NUMBER] = Field([], max_length=MOST_ITEMS, title=_("Gear"))
    afflictions: Annotated[list[Affliction], Mark.NUMBER] = Field(
        [], max_length=100, title=_("Afflictions")
    )
    team_ups: Annotated[Count, Mark.BY_PLAY] = Field(0, title=_("Team Ups in hand"))
    immune_to: Annotated[list[CharacterId], Mark.BY_PLAY, Mark.GM_SEES, Mark.QUIET] = Field(
        [], description="Those who can't frighten it again today."
    )
    unseen_sources: Annotated[dict[Id, CharacterId], Mark.BY_PLAY, Mark.GM_SEES, Mark.QUIET] = (
        Field(
            {},
            description="The hidden character behind each stand-in for an affliction's `source`.",
        )
    )

    @field_validator("skills")
    @classmethod
    def _usual_skills_first(cls, given: dict[str, int]) -> dict[str, int]:
        folded = {name.casefold(): name for name in given}
        if len(folded) < len(given):
            raise Invalid(_("A skill is there twice."))
        usual = {skill: given[folded.pop(skill)] if skill in folded else 0 for skill in SKILLS}
        return usual | {folded[key]: given[folded[key]] for key in sorted(folded)}

    @model_validator(mode="after")
    def _start_full(self) -> Self:
        if "hp" not in self.model_fields_set:
            self.hp = self.max_hp
        if "mp" not in self.model_fields_set:
            self.mp = self.max_mp
        return self

    def numbers_seen_by(self, reader: Actor) -> bool:
        return self.sight(reader) >= Sight.OPEN

    def skill_named(self, name: str) -> str | None:
        return next((each for each in self.skills if each.casefold() == name.casefold()), None)

    # Afflictions.

    def held(self, *names: Ailment) -> list[Affliction]:
        return [each for each in self.afflictions if each.name in names]

    def has(self, *names: Ailment) -> bool:
        return bool(self.held(*names))

    def level(self, name: Ailment) -> int:
        return max((each.level for each in self.held(name)), default=0)

    def blame(self, source: "Fighter") -> str:
        """The `source` for a new affliction. Players read it, so someone hidden gets a stand-in."""
        in_use = {each.source for each in self.afflictions}
        stand_ins = {key: each for key, each in self.unseen_sources.items() if key in in_use}
        if known := next((key for key, each in stand_ins.items() if each == source.id), None):
            return known
        if not source.hidden:
            return source.id
        fresh = next(key for n in count(1) if (key := f"unseen-{n}") not in in_use)
        self.unseen_sources = stand_ins | {fresh: source.id}
        return fresh

    def culprit(self, affliction: Affliction) -> str:
        """The id of whoever really caused it, or nothing."""
        source = affliction.source or ""
        return self.unseen_sources.get(source, source)

    @property
    def holders(self) -> list[str]:
        """Those who grapple it."""
        return [self.culprit(hold) for hold in self.held(Ailment.GRAPPLED)]

    def shed(self, afflictions: Iterable[Affliction]) -> None:
        gone = {id(each) for each in afflictions}
        self.afflictions = [each for each in self.afflictions if id(each) not in gone]

    def cure(self, *names: Ailment) -> None:
        self.shed(self.held(*names))

    def ease_exhaustion(self) -> None:
        for each in self.held(Ailment.EXHAUSTED):
            each.level -= 1
        self.shed([each for each in self.afflictions if not each.level])

    def settle(self) -> None:
        """Apply what the numbers and afflictions now imply."""
        self.afflictions = consolidated(self.afflictions)
        if self.has(Ailment.DRUNK):
            self.cure(Ailment.FRIGHTENED)
        self.hp = min(self.hp, self.effective_max_hp)
        self.mp = min(self.mp, self.effective_max_mp)
        if self.level(Ailment.EXHAUSTED) >= DEADLY_EXHAUSTION:
            self.status = Status.DEAD
        elif self.hp == 0 and self.active:
            self.status = Status.DOWN

    # What the numbers come to.

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def in_play(self) -> bool:
        return not self.dead

    @property
    def dead(self) -> bool:
        return self.status is Status.DEAD

    @property
    def traveller(self) -> bool:
        return self.for_players or self.party is not None

    @property
    def cannot_act(self) -> str:
        """Why it can't roll, outside a battle."""
        if not self.active:
            status = self.status.label.lower()
            return _("{name} is {status}, and can't act.", name=self.name, status=status)
        if self.has(Ailment.SLEEP):
            return _("{name} is asleep, and can't act until woken.", name=self.name)
        return ""

    @property
    def how_to_wake(self) -> str:
        """The next step, for someone who is down."""
        if self.status is not Status.DOWN:
            return ""
        if self.hp:
            return _("{name} is down, and will wake after any rest.", name=self.name)
        if self.has(Ailment.BURN):
            said = _("{name} is down, and needs the Burn put out and then a long rest to wake.")
        else:
            said = _(
                "{name} is down, and will wake after a long rest, "
                "or after a short one with at least 1 Hp, which a Condition point can buy."
            )
        return said.format(name=self.name)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def effective_max_hp(self) -> int:
        return max(self.max_hp // 2, 1) if self.has(Ailment.SICK) else self.max_hp

    @computed_field  # type: ignore[prop-decorator]
    @property
    def effective_max_mp(self) -> int:
        return self.max_mp // 2 if self.has(Ailment.SICK) else self.max_mp

    @computed_field  # type: ignore[prop-decorator]
    @property
    def effective_spell_power(self) -> int:
        return self.spell_power + self.weakening(Weakness.SPELL_POWER)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def toughness(self) -> int:
        return self.base_toughness + total_of(self._toughness_terms())

    @property
    def toughness_working(self) -> str:
        return working(_("{base} base", base=number(self.base_toughness)), self._toughness_terms())

    def _toughness_terms(self) -> list[Modifier]:
        best = [best_protection(self.items, kind) for kind in PROTECTIVE]
        worn = (item for item in self.items if any(item is each for each in best))
        weakened = (Ailment.WEAKENED.label, self.weakening(Weakness.TOUGHNESS))
        return modifiers([*((item.name, item.toughness) for item in worn), weakened])

    def weakening(self, weakness: Weakness) -> int:
        stacks = sum(each.level for each in self.afflictions if each.weakens is weakness)
        return WEAKENING * min(stacks, MOST_WEAKENINGS)

    def fractures(self, skill: str) -> int:
        broken = (each.skill or "" for each in self.held(Ailment.FRACTURE))
        return sum(each.casefold() == skill.casefold() for each in broken)

    @property
    def breakable_skills(self) -> list[str]:
        return [skill for skill in self.skills if self.fractures(skill) < MOST_FRACTURES]

    @property
    def keeps_gear_secret(self) -> bool:
        return self.guarded and not self.revealed

    def in_a_roll(self, aid: Item | Ability) -> str:
        """What a roll calls the cause of a bonus."""
        if not self.keeps_gear_secret:
            return aid.name
        return _("gear") if isinstance(aid, Item) else _("ability")

    def skill_terms(
        self, skill: str, *, sight: bool = False, items: Iterable[Item] | None = None
    ) -> list[Modifier]:
        """All that a sheet adds to a d20. `items` stands in for its gear, if that is changing."""
        gear = [item for item in (self.items if items is None else items) if item.in_use]
        aids: list[Item | Ability] = [*self.abilities, *gear]
        helping = (aid for aid in aids if (aid.skill or "").casefold() == skill.casefold())
        level = self.skills.get(self.skill_named(skill) or skill, 0)
        return [
            Modifier(name=skill_label(skill), amount=level),
            *modifiers((self.in_a_roll(aid), aid.bonus) for aid in helping),
            *self.penalties(skill, sight=sight),
        ]

    def penalties(self, skill: str, *, sight: bool = False) -> list[Modifier]:
        amounts = {
            Ailment.FRACTURE: -self.fractures(skill),
            Ailment.EXHAUSTED: -min(self.level(Ailment.EXHAUSTED), WORST_EXHAUSTION_PENALTY),
            Ailment.WEAKENED: self.weakening(Weakness.ROLLS),
            Ailment.BLIND: -self.level(Ailment.BLIND) if sight or skill == COMBAT else 0,
            **{name: amount for name, amount in ROLL_PENALTIES.items() if self.has(name)},
        }
        return modifiers((name.label, amount) for name, amount in amounts.items() if amount)

    # What afflictions forbid. Each gives the affliction to blame, or None.

    @property
    def unhealing(self) -> Affliction | None:
        return self._first_of(Ailment.BLEED, Ailment.BURN)

    @property
    def rooted(self) -> Affliction | None:
        return self._first_of(Ailment.DONT_MOVE, Ailment.GRAPPLED, exhausted=4)

    @property
    def slowed(self) -> Affliction | None:
        """One action a round."""
        return self._first_of(Ailment.SLOW, Ailment.ENCUMBERED, exhausted=3)

    @property
    def plodding(self) -> Affliction | None:
        """One area a round, and half speed on the road."""
        return self._first_of(Ailment.ENCUMBERED, exhausted=2)

    def _first_of(
        self, *names: Ailment, exhausted: int = DEADLY_EXHAUSTION + 1
    ) -> Affliction | None:
        worn_out = [each for each in self.held(Ailment.EXHAUSTED) if each.level >= exhausted]
        return next(iter([*self.held(*names), *worn_out]), None)


def by_name(sheet: Sheet) -> tuple[str, str]:
    """A sort key that puts Wolf 2 before Wolf 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), sheet.name.casefold()), sheet.id
