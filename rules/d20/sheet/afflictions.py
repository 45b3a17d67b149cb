"""The afflictions, and how one is written on a sheet."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, WithJsonSchema, model_validator

from rules.errors import Invalid
from rules.fields import WHOLE, CharacterId, Choice, Line, Mark, Model, Name, Positive
from rules.library.mechanics import Effects, Modifiers, offering
from rules.library.vocabulary import key_in
from rules.text import _

AFFLICT_ROUNDS = 2
ALLURED_MOVES = 2
MOST_FRACTURES = 4  # on each skill
MOST_WEAKENINGS = 2
DEADLY_EXHAUSTION = 5


class Ailment(Choice):
    BLEED = "bleed", _("Bleed"), _("Regains no Hp.")
    DONT_MOVE = "dont-move", _("Don't Move"), _("Can't leave its place.")
    PANICKED = "panicked", _("Panicked"), _("A miss may hit an ally.")
    TAUNTED = "taunted", _("Taunted"), _("May attack only the taunter.")
    GRAPPLED = "grappled", _("Grappled"), _("−4 to rolls, easier to hit, can't move or speak.")
    WEAKENED = "weakened", _("Weakened"), _("−2, or −4 when it stacks.")
    STUN = "stun", _("Stun"), _("Loses a round.")
    SLOW = "slow", _("Slow"), _("One action a round.")
    ENCUMBERED = "encumbered", _("Encumbered"), _("One action a round, and half travel speed.")
    FRACTURE = "fracture", _("Fracture"), _("−1 to one skill.")
    SICK = "sick", _("Sick"), _("Maximum Hp and Mp are halved.")
    EXHAUSTED = "exhausted", _("Exhausted"), _("Rolls suffer, then movement. Level 5 is death.")
    FRIGHTENED = "frightened", _("Frightened"), _("−4 to rolls, and can't approach the source.")
    DRUNK = "drunk", _("Drunk"), _("−2 to rolls, but can't be Frightened.")
    BURN = "burn", _("Burn"), _("Loses 1 Hp a round, and regains none.")
    SLEEP = "sleep", _("Sleep"), _("Acts only in the round that wakes it.")
    BLIND = "blind", _("Blind"), _("Its level comes off Combat and sight. Darkness is 6.")
    ALLURED = "allured", _("Allured"), _("Drawn toward the caster.")


class Weakness(Choice):
    ROLLS = "rolls", _("Rolls")
    TOUGHNESS = "toughness", _("Toughness")
    SPELL_POWER = "spell_power", _("Spell Power")


COMMON = (Ailment.BLEED, Ailment.DONT_MOVE, Ailment.PANICKED, Ailment.TAUNTED)
SAVEABLE = (*COMMON, Ailment.GRAPPLED, Ailment.WEAKENED, Ailment.FRIGHTENED, Ailment.ALLURED)
HIGHEST_LEVEL: dict[str, int] = {
    Ailment.EXHAUSTED: DEADLY_EXHAUSTION,
    Ailment.BLIND: 6,
    Ailment.WEAKENED: MOST_WEAKENINGS,
}
BELONGS_TO = {"skill": Ailment.FRACTURE, "weakens": Ailment.WEAKENED, "frostbite": Ailment.BLEED}
OWN_ROUNDS: dict[str, int] = {Ailment.STUN: 1, Ailment.TAUNTED: 1, Ailment.WEAKENED: AFFLICT_ROUNDS}

Level = Annotated[int, Field(ge=1, le=max(HIGHEST_LEVEL.values())), WHOLE]
Total = Annotated[int, Field(ge=-(10**12), le=10**12), WHOLE]  # room for any sum of modifiers


AILMENTS = {each.value: each.label for each in Ailment}


def as_ailment(name: str) -> str:
    """The game's own `Ailment`, if it is one. Any other name is the library's."""
    key = key_in(AILMENTS, name)
    return Ailment(key) if key else name


def label_of(name: str) -> str:
    return name.label if isinstance(name, Ailment) else name


AilmentName = Annotated[
    Name,
    AfterValidator(as_ailment),
    WithJsonSchema({"type": "string", "examples": list(AILMENTS)}),
]


class Respite(Choice):
    SHORT = "short", _("Any rest")
    LONG = "long", _("A long rest")
    NONE = "none", _("No rest")


class Course(Model):
    """What one of the library's afflictions does. A sheet has its own copy."""

    text: Line = Field("", title=_("In words"))
    modifiers: Modifiers = []
    each_round: Effects = Field([], title=_("At the end of each round"))
    save: Annotated[Name | None, offering("save", lambda words: words.skills)] = Field(
        None, title=_("Skill to save with"), description=_("With none, no save ends it.")
    )
    rounds: Positive | None = Field(
        None, title=_("Rounds"), description=_("Leave it empty, and it lasts until it is cured.")
    )
    cured_by: Respite = Field(Respite.LONG, title=_("Rest that cures it"))
    cannot_move: bool = Field(False, title=_("Can't move"))
    one_action: bool = Field(False, title=_("One action a round"))
    cannot_act: bool = Field(False, title=_("Can't act"))
    no_healing: bool = Field(False, title=_("Regains no Hp"))


class Affliction(Model):
    name: AilmentName
    course: Annotated[Course | None, Mark.QUIET] = Field(
        None,
        exclude_if=lambda course: course is None,
        description="Only for one of the library's. It is filled in from there.",
    )
    level: Level = Field(1, title=_("Level"), description="For Exhausted, Blind and Weakened.")
    skill: Name | None = Field(None, description="What a Fracture lowers.")
    weakens: Weakness | None = Field(None, description="What Weakened lowers.")
    dc: Total | None = Field(
        None, title=_("DC"), description="If null, it follows from the source, or is the default."
    )
    rounds: Positive | None = Field(None, title=_("Rounds left"), description="How many are left.")
    days: Positive | None = Field(
        None, title=_("Long rests to go"), description="For Fracture and Sick."
    )
    source: Annotated[CharacterId | None, Mark.QUIET] = Field(
        None, description="Who caused it. For someone hidden, a key of `unseen_sources`."
    )
    decoy: Annotated[CharacterId | None, Mark.QUIET] = Field(
        None, description="The ally whom a taunter named."
    )
    magical: Annotated[bool, Mark.QUIET] = Field(
        False, description="If so, the source's Spell Power is the DC."
    )
    frostbite: bool = Field(False, description="A Bleed that goes by that name.")
    treated: bool = Field(
        False, title=_("Treated"), description="A Fracture mends only once it is."
    )
    failed_in_sight: Annotated[bool, Mark.QUIET] = Field(
        False,
        description="Frightened: a save failed, so the next must be out of the source's area.",
    )
    moves_to_caster: Annotated[int, Mark.QUIET] = Field(
        0, ge=0, le=ALLURED_MOVES, description="Allured: how many of its two moves are made."
    )
    just_caught: Annotated[bool, Mark.QUIET] = Field(
        False, description="Caught during this round, so it bites and counts down from the next."
    )

    @model_validator(mode="before")
    @classmethod
    def _take_shorthand(cls, given: object) -> object:
        """A name alone will do, and `skill` may say what is weakened."""
        if isinstance(given, str):
            return {"name": given}
        if isinstance(given, dict) and given.get("name") == Ailment.WEAKENED and given.get("skill"):
            return given | {"skill": None, "weakens": given.get("weakens") or given["skill"]}
        return given

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        highest = HIGHEST_LEVEL.get(self.name, 1)
        if self.level > highest:
            message = _("{name} goes up to level {limit}.", name=label_of(self.name), limit=highest)
            raise Invalid(message, field="level")
        for field, needs in BELONGS_TO.items():
            if getattr(self, field) and self.name is not needs:
                raise Invalid(_("This goes only with {name}.", name=needs.label), field=field)
        if self.name is Ailment.WEAKENED:
            self.weakens = self.weakens or Weakness.ROLLS
        if self.course and isinstance(self.name, Ailment):
            raise Invalid(_("Only one of the library's afflictions has this."), field="course")
        self.rounds = self.rounds or OWN_ROUNDS.get(self.name)
        return self

    @classmethod
    def named(cls, word: str, **details: Any) -> Self:
        """`word` is an affliction, or something to weaken."""
        if word in tuple(Weakness):
            return cls(name=Ailment.WEAKENED, weakens=Weakness(word), **details)
        return cls(name=Ailment(word), **details)

    @property
    def label(self) -> str:
        if self.frostbite:
            return _("Frostbite")
        level = f" {self.level}" if self.name in (Ailment.EXHAUSTED, Ailment.BLIND) else ""
        detail = self.weakens.label if self.weakens else self.skill and skill_label(self.skill)
        return f"{label_of(self.name)}{level}{f' ({detail})' if detail else ''}"

    @property
    def saveable(self) -> bool:
        return bool(self.course.save) if self.course else self.name in SAVEABLE

    @property
    def hint(self) -> str:
        return self.course.text if self.course else getattr(self.name, "hint", "")

    @property
    def stacks(self) -> bool:
        return self.name in (Ailment.WEAKENED, Ailment.FRACTURE)

    def repeats(self, other: "Affliction") -> bool:
        """Whether the two can't stand side by side. Each source of fright is its own affliction."""
        if self.name != other.name or self.stacks:
            return False
        return self.name is not Ailment.FRIGHTENED or self.source == other.source


def skill_label(skill: str) -> str:
    usual = {
        "combat": _("Combat"),
        "larceny": _("Larceny"),
        "knowledge": _("Knowledge"),
        "survival": _("Survival"),
    }
    return usual.get(skill) or skill[:1].upper() + skill[1:]


def consolidated(afflictions: list[Affliction], default_dc: int) -> list[Affliction]:
    """Of repeats, the highest DC prevails, for the longest time. A weakening stacks only twice."""

    def dc(affliction: Affliction) -> int:
        return default_dc if affliction.dc is None else affliction.dc

    kept: list[Affliction] = []
    for new in afflictions:
        old = next((each for each in kept if each.repeats(new)), None)
        if old is None:
            kept.append(new)
            continue
        winner = new if (new.level, dc(new)) > (old.level, dc(old)) else old
        winner.rounds = max(old.rounds, new.rounds) if old.rounds and new.rounds else None
        kept[kept.index(old)] = winner
    for weakness in Weakness:
        stack = [each for each in kept if each.weakens is weakness]
        stack.sort(key=lambda each: (each.rounds, dc(each)))
        for shortest in stack[:-MOST_WEAKENINGS]:
            kept.remove(shortest)
    return kept
