"""Rolling a pool of dice: an attribute's, and a skill's too if the action is magical."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Chance, Odds, OtherChance, Params, Result, action
from rules.dice import distribution
from rules.dice.pools import MOST_DICE
from rules.errors import Invalid, Refusal
from rules.fields import Name, Option, Options, OwnCharacterId, Positive
from rules.library.mechanics import Aid, terms_of
from rules.neko.attributes import Named
from rules.neko.house_rules import NekoRules, faces_in_words
from rules.neko.offer_and_consequence import Offer, lapse_offers
from rules.neko.sheets import Character
from rules.people import ANY_MEMBER, Sight
from rules.play import Play
from rules.text import _, listed

DICE, MAGICAL = "dice", "magical"  # what a modifier adds to, and when


def works(successes: int, needed: int) -> bool:
    return successes >= needed


def tally(successes: int, needed: int) -> str:
    worked = works(successes, needed)
    if worked and successes == 1:
        said = _("1 success, so it works")
    elif worked and needed == 1:
        said = _("{n} successes, so it works")
    elif worked:
        said = _("{n} successes of {needed} needed, so it works")
    elif successes == 1:
        said = _("1 success of {needed} needed, so it fails")
    elif needed > 1:
        said = _("{n} successes of {needed} needed, so it fails")
    else:
        said = _("0 successes, so it fails")
    return said.format(n=successes, needed=needed)


def _skills(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    chosen = (sheet for sheet in play.controlled() if sheet.id == values.get("character"))
    for sheet in chosen:
        if isinstance(sheet, Character) and sheet.skilled:
            yield from (Option(name, f"{name} +{dice}") for name, dice in sheet.skills.items())


class PoolRoll(Params):
    phrases = {"skill": _("with {value}"), "needed": _("needing {value}")}
    rolled_with = ("attribute", "skill")
    difficulty = "needed"

    character: OwnCharacterId = Field(title=_("Who"))
    attribute: Named = Field(title=_("Attribute"))
    skill: Annotated[Name, Options(_skills)] | None = Field(
        None, title=_("Skill"), description=_("For anything far beyond daily life.")
    )
    needed: Positive = Field(1, title=_("Successes needed"))


@dataclass(frozen=True)
class Pool:
    """The roll and its odds both start here."""

    sheet: Character
    parts: list[tuple[str, int]]
    modifiers: list[tuple[str, int]]

    def counting(self, lowest: int) -> str:
        """Modifiers never take away the last die."""
        dice = sum(dice for _name, dice in (*self.parts, *self.modifiers))
        return f"{min(max(dice, 1), MOST_DICE)}d6>={lowest}"

    def chance(self, lowest: int, needed: int) -> Fraction:
        return distribution(self.counting(lowest)).chance(lambda count: works(count, needed))

    @property
    def working(self) -> str:
        added = (f"{'−' if dice < 0 else '+'} {name} {abs(dice)}" for name, dice in self.modifiers)
        return " ".join([" + ".join(f"{name} {dice}" for name, dice in self.parts), *added])

    @property
    def as_logged(self) -> str:
        """Players who see an unrevealed NPC's dice don't learn what its skill is."""
        if self.sheet.sight(ANY_MEMBER) is not Sight.FACE:
            return self.working
        attribute, *skills = self.parts
        parts = [attribute, *((_("a skill"), dice) for _name, dice in skills)]
        return Pool(self.sheet, parts, [(_("an item"), n) for _name, n in self.modifiers]).working


def gather(play: Play, params: PoolRoll) -> Pool:
    sheet = play.own(Character, params.character)
    parts = [(params.attribute.label, sheet.levels[params.attribute])]
    if params.skill:
        parts.append(_skill(sheet, params.skill))
    aids = (Aid(item.name, item.modifiers) for item in sheet.items)
    to = [DICE, params.attribute, *(name for name, _dice in parts[1:])]
    return Pool(sheet, parts, terms_of(aids, to, [MAGICAL] if params.skill else []))


def _skill(sheet: Character, wanted: str) -> tuple[str, int]:
    for name, dice in sheet.skills.items():
        if name.casefold() == wanted.casefold():
            if not sheet.skilled:
                why = _("{name} is not formidable, so can't use skills.", name=sheet.name)
                raise Refusal(why, field="skill")
            return name, dice
    said = _("{name} has no skill named “{skill}”.", name=sheet.name, skill=wanted)
    known = _("The sheet has {skills}.", skills=listed(sheet.skills)) if sheet.skills else ""
    raise Invalid(f"{said} {known}".strip(), field="skill")


class PoolRolled(Result):
    is_outcome = True

    successes: int
    fours: int = Field(description="The dice that would count in desperation.")
    success: bool
    magical: bool
    needed: int
    character: str
    name: str
    pool: str
    faces: list[int]
    success_on: int = 5
    desperate_on: int = 4

    @property
    def near_misses(self) -> range:
        return range(self.desperate_on, self.success_on)

    def sentence(self) -> str:
        return _(
            "{name}, {pool} ({faces}): {outcome}",
            name=self.name,
            pool=self.pool,
            faces=" ".join(map(str, self.faces)),
            outcome=tally(self.successes, self.needed),
        )


@action("neko/roll", _("Make a roll"), rolls=True)
def roll(play: Play, params: PoolRoll) -> PoolRolled:
    """Roll an attribute's dice, and a skill's for magic. By the book, each 5 or 6 succeeds."""
    pool, rules = gather(play, params), play.house_rules(NekoRules)
    rolled = play.dice.roll(pool.counting(rules.success_on))
    result = PoolRolled(
        successes=rolled.total,
        fours=sum(face in rules.near_misses for face in rolled.faces),
        success=works(rolled.total, params.needed),
        magical=params.skill is not None,
        needed=params.needed,
        character=pool.sheet.id,
        name=pool.sheet.name,
        pool=pool.as_logged,
        faces=rolled.faces,
        success_on=rules.success_on,
        desperate_on=rules.desperate_on,
    )
    lapse_offers(play, pool.sheet)
    if result.fours:
        _offer(play, result)
    return result


def _offer(play: Play, result: PoolRolled) -> None:
    would_have = result.successes + result.fours
    offer = Offer(
        entry=play.seq,
        character=result.character,
        name=result.name,
        roller=play.actor.id,
        would_have=would_have,
        faces=faces_in_words(result.near_misses),
        worked=result.success,
        would_work=works(would_have, result.needed),
    )
    play.add(offer)


class PoolOdds(Odds):
    desperate: Chance = Field(description="The chance if the 4s are counted too.")


@roll.odds
def roll_odds(play: Play, params: PoolRoll) -> PoolOdds:
    pool, rules = gather(play, params), play.house_rules(NekoRules)
    desperate = pool.chance(min(rules.desperate_on, rules.success_on), params.needed)
    return PoolOdds(
        chance=pool.chance(rules.success_on, params.needed),
        desperate=desperate,
        working=pool.working,
        others=[OtherChance(label=_("If desperate"), chance=desperate)],
    )
