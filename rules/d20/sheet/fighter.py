"""The numbers on a sheet, and all that follows from them."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Self

from pydantic import Field, PrivateAttr, computed_field, field_validator, model_validator

from rules.alphabet import alphabetical
from rules.common.advancement import Advancing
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
from rules.d20.sheet.gear import (
    MOST_ITEMS,
    PROTECTIVE,
    Ability,
    Defence,
    Item,
    best_protection,
    modifiers_of,
)
from rules.d20.sheet.house_rules import COMBAT, SKILLS, D20Rules, rules_of
from rules.d20.sheet.modifiers import Modifier, modifiers, total_of, working
from rules.dice import Named
from rules.dice.formulas import name_for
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
from rules.library.mechanics import Aid, terms_of
from rules.people import Actor, Sight
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _, number

MELEE, RANGED, SAVE = "melee", "ranged", "save"  # when a modifier counts
WEAKENING = -2
ROLL_PENALTIES = {Ailment.GRAPPLED: -4, Ailment.FRIGHTENED: -4, Ailment.DRUNK: -2}
WORST_EXHAUSTION_PENALTY = 3

PartyId = Annotated[Id, Refers("party")]


class Status(Choice):
    ACTIVE = "active", _("Active")
    DOWN = "down", _("Down")
    DEAD = "dead", _("Dead")


class Fighter(Advancing):
    out_of = {"hp": "max_hp", "mp": "max_mp"}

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

    _rules: D20Rules = PrivateAttr(default_factory=D20Rules.book)

    @field_validator("skills")
    @classmethod
    def _usual_skills_first(cls, given: dict[str, int]) -> dict[str, int]:
        folded = {name.casefold(): name for name in given}
        if len(folded) < len(given):
            raise Invalid(_("A skill is there twice."))
        usual = {skill: given[folded.pop(skill)] if skill in folded else 0 for skill in SKILLS}
        return usual | {folded[key]: given[folded[key]] for key in sorted(folded)}

    @model_validator(mode="after")
    def _start_by_the_book(self) -> Self:
        self._start_full()
        return self

    def _start_full(self) -> None:
        """What wasn't given stays unset, for the house rules to start it again."""
        if "hp" not in self.model_fields_set:
            vars(self)["hp"] = self.effective_max_hp
        if "mp" not in self.model_fields_set:
            vars(self)["mp"] = self.effective_max_mp

    def follow_rules(self, play: Play) -> None:
        self._rules = rules = rules_of(play)
        if unsaid := rules.new_sheet.keys() - self.model_fields_set:
            vars(self).update({name: rules.new_sheet[name] for name in unsaid})
            self._start_full()

    @property
    def rules(self) -> D20Rules:
        return self._rules

    def learn(self, skills: Iterable[str]) -> None:
        """Any that it lacks, at 0."""
        if new := {skill: 0 for skill in skills if not self.skill_named(skill)}:
            self.skills = self._usual_skills_first(self.skills | new)

    def named_numbers(self) -> dict[str, Named]:
        skills = {name_for(k): Named(skill_label(k), level) for k, level in self.skills.items()}
        as_they_stand = {
            "toughness": Named(_("Toughness"), self.toughness),
            "spell_power": Named(_("Spell Power"), self.effective_spell_power),
            "max_hp": Named(_("Maximum Hp"), self.effective_max_hp),
            "max_mp": Named(_("Maximum Mp"), self.effective_max_mp),
        }
        return skills | super().named_numbers() | as_they_stand

    def numbers_seen_by(self, reader: Actor) -> bool:
        return self.sight(reader) >= Sight.OPEN

    def skill_named(self, name: str) -> str | None:
        return next((each for each in self.skills if each.casefold() == name.casefold()), None)

    # Afflictions.

    def held(self, *names: str) -> list[Affliction]:
        return [each for each in self.afflictions if each.name in names]

    def has(self, *names: str) -> bool:
        return bool(self.held(*names))

    def spelt(self, name: str) -> str:
        """An affliction's name, as the sheet has it."""
        same = (each.name for each in self.afflictions if each.name.casefold() == name.casefold())
        return next(same, name)

    def level(self, name: str) -> int:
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

    def cure(self, *names: str) -> None:
        self.shed(self.held(*names))

    def ease_exhaustion(self) -> None:
        for each in self.held(Ailment.EXHAUSTED):
            each.level -= 1
        self.shed([each for each in self.afflictions if not each.level])

    def settle(self) -> None:
        """Apply what the numbers and afflictions now imply."""
        self.afflictions = consolidated(self.afflictions, self.rules.default_dc)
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
        if cause := self.helpless:
            return _("With {cause}, {name} can't act.", cause=cause.label, name=self.name)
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
        most = self.max_hp + total_of(self.terms("max_hp"))
        return max(most // 2 if self.has(Ailment.SICK) else most, 1)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def effective_max_mp(self) -> int:
        most = self.max_mp + total_of(self.terms("max_mp"))
        return max(most // 2 if self.has(Ailment.SICK) else most, 0)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def effective_spell_power(self) -> int:
        weakened = self.weakening(Weakness.SPELL_POWER)
        return self.spell_power + weakened + total_of(self.terms("spell_power"))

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
        others = terms_of(self.aids(), ["toughness"])
        return modifiers([*((item.name, item.toughness) for item in worn), *others, weakened])

    def defence(self, against: Defence | int | None) -> int:
        if isinstance(against, Defence):
            return self.toughness if against is Defence.TOUGHNESS else self.effective_spell_power
        return against or 0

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

    def aids(self, items: Iterable[Item] | None = None, *, in_a_roll: bool = False) -> list[Aid]:
        """Abilities, gear in use and afflictions. `items` stands in for gear that is changing."""
        gear = (item for item in (self.items if items is None else items) if item.in_use)
        things: list[Item | Ability] = [*self.abilities, *gear]
        return [
            Aid(self.in_a_roll(each) if in_a_roll else each.name, modifiers_of(each))
            for each in things
            if each.bonus or each.modifiers
        ] + self._afflicting_aids

    @property
    def _afflicting_aids(self) -> list[Aid]:
        return [Aid(each.name, each.course.modifiers) for each in self.afflictions if each.course]

    def terms(
        self,
        *to: str,
        when: Iterable[str] = (),
        always: bool = True,
        items: Iterable[Item] | None = None,
    ) -> list[Modifier]:
        aids = self.aids(items, in_a_roll=True)
        return modifiers(terms_of(aids, to, when, always=always)) if aids else []

    def skill_terms(
        self,
        skill: str,
        *,
        sight: bool = False,
        items: Iterable[Item] | None = None,
        when: str = "",
    ) -> list[Modifier]:
        """All that a sheet adds to a d20. `when` is a kind of attack, a save, or neither."""
        to = [skill, "rolls", *(["hit"] if when in (MELEE, RANGED) else [])]
        level = self.skills.get(self.skill_named(skill) or skill, 0)
        return [
            Modifier(name=skill_label(skill), amount=level),
            *self.terms(*to, when=[when], items=items),
            *self.penalties(skill, sight=sight),
        ]

    @property
    def hindrance(self) -> int:
        """What its afflictions take off any attack."""
        others = terms_of(self._afflicting_aids, ["rolls", "hit"])
        return total_of([*self.penalties(""), *modifiers(others)])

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
        return self._first_of(Ailment.BLEED, Ailment.BURN, limit="no_healing")

    @property
    def rooted(self) -> Affliction | None:
        return self._first_of(Ailment.DONT_MOVE, Ailment.GRAPPLED, exhausted=4, limit="cannot_move")

    @property
    def slowed(self) -> Affliction | None:
        """One action a round."""
        return self._first_of(Ailment.SLOW, Ailment.ENCUMBERED, exhausted=3, limit="one_action")

    @property
    def plodding(self) -> Affliction | None:
        """One area a round, and half speed on the road."""
        return self._first_of(Ailment.ENCUMBERED, exhausted=2)

    @property
    def helpless(self) -> Affliction | None:
        return self._first_of(limit="cannot_act")

    def _first_of(
        self, *names: str, exhausted: int = DEADLY_EXHAUSTION + 1, limit: str = ""
    ) -> Affliction | None:
        worn_out = [each for each in self.held(Ailment.EXHAUSTED) if each.level >= exhausted]
        limiting = [each for each in self.afflictions if getattr(each.course, limit, False)]
        return next(iter([*self.held(*names), *worn_out, *limiting]), None)


def by_name(sheet: Sheet) -> tuple[tuple[int, ...], str]:
    return alphabetical(sheet.name), sheet.id
