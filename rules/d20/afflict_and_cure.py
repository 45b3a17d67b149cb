"""The GM gives and takes away afflictions."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params, Result, action
from rules.d20.battle.state.battle import battle_of, free_captives
from rules.d20.rolls.attempt import Skill, find_skill
from rules.d20.rolls.gm_questions import drop_lethal_blow
from rules.d20.sheet.add_affliction import next_level, suffer
from rules.d20.sheet.afflictions import (
    HIGHEST_LEVEL,
    SAVEABLE,
    Affliction,
    Ailment,
    AilmentName,
    Level,
    Weakness,
    label_of,
)
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.library_afflictions import from_the_library
from rules.errors import Invalid, Refusal
from rules.fields import AnyBut, CharacterId, Count, Only, Option, Options, Positive, Signed
from rules.library.mechanics import offering
from rules.people import Role
from rules.play import Play
from rules.text import _
from rules.validation import parse

SAVED_AGAINST = Only("name", AnyBut(tuple(each for each in Ailment if each not in SAVEABLE)))
HELD_SEVERALLY = (Ailment.FRACTURE, Ailment.WEAKENED, Ailment.FRIGHTENED)
COSTS_ONE_ROUND = (Ailment.STUN, Ailment.TAUNTED)


class Afflict(Params):
    character: CharacterId = Field(title=_("Who"))
    name: Annotated[AilmentName, offering("name", lambda words: words.afflictions)] = Field(
        title=_("Affliction")
    )
    level: Annotated[Level | None, Only("name", tuple(HIGHEST_LEVEL))] = Field(
        None, title=_("Level"), description=_("Leave it empty for one level more.")
    )
    skill: Annotated[Skill | None, Only("name", (Ailment.FRACTURE,))] = Field(
        None, title=_("Skill"), description=_("Leave it empty to draw lots.")
    )
    weakens: Annotated[Weakness | None, Only("name", (Ailment.WEAKENED,))] = Field(
        None, title=_("What is weakened")
    )
    frostbite: Annotated[bool, Only("name", (Ailment.BLEED,))] = Field(
        False, title=_("Call it Frostbite")
    )
    rounds: Positive | None = Field(
        None, title=_("Rounds"), description=_("Leave it empty for its usual course.")
    )
    dc: Annotated[Signed | None, SAVED_AGAINST] = Field(None, title=_("DC to save"))
    source: Annotated[CharacterId | None, SAVED_AGAINST] = Field(None, title=_("Caused by"))
    magical: Annotated[bool, SAVED_AGAINST] = Field(
        False, title=_("By magic"), description=_("The DC is then the source's Spell Power.")
    )


class Afflicted(Result):
    character: str
    name: str
    affliction: AilmentName
    label: str

    def sentence(self) -> str:
        return _("{name} is afflicted: {label}.", name=self.name, label=self.label)


@action("d20/afflict", _("Afflict"), role=Role.GM, rolls=True, button=_("Afflict"))
def afflict(play: Play, params: Afflict) -> Afflicted:
    """Give a character an affliction. It counts at once, for all that is declared after it."""
    sheet = play.get(Fighter, params.character)
    source = play.get(Fighter, params.source) if params.source else None
    if source is sheet:
        raise Invalid(_("A character can't be the source of its own affliction."), field="source")
    details = params.model_dump(exclude={"character"}, exclude_none=True)
    details["level"] = params.level or next_level(sheet, params.name)
    if params.name is Ailment.FRACTURE and params.skill:
        details["skill"] = find_skill(play, sheet, params.skill)
    if not isinstance(params.name, Ailment):
        found = from_the_library(play, params.name, "name", rounds=params.rounds)
        details |= found.model_dump(include={"name", "course", "rounds"})
    new = parse(Affliction, details)
    new.source = sheet.blame(source) if source else None
    new.just_caught = _caught_mid_round(play, sheet, new)

    was_dead = sheet.dead
    suffer(sheet, new, play.dice)
    sheet.settle()
    if sheet.dead and not was_dead:
        play.remark(_("{name} dies of exhaustion.", name=sheet.name))
        drop_lethal_blow(play, sheet)
        free_captives(play, sheet)
    return Afflicted(character=sheet.id, name=sheet.name, affliction=new.name, label=new.label)


def _caught_mid_round(play: Play, sheet: Fighter, new: Affliction) -> bool:
    battle = battle_of(play, sheet)
    if battle is None:
        return False
    if new.name in COSTS_ONE_ROUND:
        # For someone who has yet to act, this round is the next one.
        return bool(battle.declared_by(sheet.id))
    earlier = [old for old in sheet.afflictions if old.repeats(new)]
    return bool(new.rounds) or all(old.just_caught for old in earlier)


def _held(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    sheet = play.find(Fighter, str(values.get("character")))
    held = dict.fromkeys(each.name for each in (sheet.afflictions if sheet else ()))
    return [Option(str(name), label_of(name)) for name in held]


def _stack(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    sheet = play.find(Fighter, str(values.get("character")))
    held = enumerate(sheet.afflictions if sheet else ())
    return [Option(index, each.label) for index, each in held if each.name == values.get("name")]


class Cure(Params):
    character: CharacterId = Field(title=_("Who"))
    name: Annotated[AilmentName, Options(_held)] = Field(title=_("Affliction"))
    index: Annotated[Count | None, Options(_stack), Only("name", HELD_SEVERALLY)] = Field(
        None, title=_("Only this one"), description=_("Leave it empty to cure them all.")
    )


class Cured(Afflicted):
    one_of: str = Field("", description="Its label, if others just like it are left.")

    def sentence(self) -> str:
        if self.one_of:
            return _("{name} is free of one {label}.", name=self.name, label=self.one_of)
        return _("{name} is free of {label}.", name=self.name, label=self.label)


@action("d20/cure", _("Cure"), role=Role.GM)
def cure(play: Play, params: Cure) -> Cured:
    """End an affliction at once: all of it, or the one at `index` in the sheet's list."""
    sheet = play.get(Fighter, params.character)
    name = sheet.spelt(params.name)
    label = label_of(name)
    if not sheet.has(name):
        raise Refusal(_("{name} doesn't have {label}.", name=sheet.name, label=label))
    if params.index is None:
        sheet.cure(name)
    else:
        label = _cure_one(sheet, name, params.index)
    sheet.settle()
    others_left = any(each.label == label for each in sheet.afflictions)
    return Cured(
        character=sheet.id,
        name=sheet.name,
        affliction=name,
        label=_("one {label}", label=label) if others_left else label,
        one_of=label if others_left else "",
    )


def _cure_one(sheet: Fighter, name: str, index: int) -> str:
    one = sheet.afflictions[index] if index < len(sheet.afflictions) else None
    if one is None or one.name != name:
        message = _("{name} has no {label} at that place in the list.")
        raise Refusal(message.format(name=sheet.name, label=label_of(name)), field="index")
    sheet.shed([one])
    return one.label
