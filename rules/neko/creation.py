"""Making a character: sharing dice among attributes and skills, by hand or at random."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.fields import Json
from rules.neko.attributes import Attribute
from rules.neko.house_rules import MAIN_DICE, NekoRules
from rules.text import _

SUGGESTED_SKILLS = (
    "Witchcraft",
    "Time travel",
    "Piloting a giant robot",
    "Talking to the weather",
    "Walking through dreams",
    "Shapeshifting",
    "Commanding cats",
    "Impossible swordplay",
    "Bargaining with ghosts",
    "Folding space",
)


@dataclass(frozen=True)
class Budget:
    """The builder counts with this, and a player's new sheet is judged by it."""

    levels: dict[Attribute, int]
    main: Attribute
    skill_dice: int
    skilled: bool
    rules: NekoRules

    @property
    def choices(self) -> range:
        return range(1, self.rules.most_dice + 1)

    @property
    def dice_left(self) -> int:
        return self.rules.attribute_dice - sum(self.levels.values())

    @property
    def skill_dice_left(self) -> int:
        return (self.rules.skill_dice if self.skilled else 0) - self.skill_dice

    @property
    def main_is_short(self) -> bool:
        return self.levels[self.main] < MAIN_DICE

    def moved_from(self, former: Attribute) -> "Budget":
        """With the main attribute's head start taken from a former one, as far as it can be."""
        levels = dict(self.levels)
        moved = max(
            0, min(MAIN_DICE - 1, levels[former] - 1, self.rules.most_dice - levels[self.main])
        )
        levels[former] -= moved
        levels[self.main] += moved
        return replace(self, levels=levels)

    def faults(self) -> dict[str, list[str]]:
        found = {}
        if self.dice_left:
            said = _("The attributes have {has} dice, and need {needs}: {off}.")
            has = self.rules.attribute_dice - self.dice_left
            found["attributes"] = said.format(
                has=has, needs=self.rules.attribute_dice, off=_off(self.dice_left)
            )
        if self.main_is_short:
            said = _("The main attribute needs {needs} dice, and {name} has {has}.")
            found["main"] = said.format(
                needs=MAIN_DICE, name=self.main.label, has=self.levels[self.main]
            )
        if self.skill_dice_left:
            said = _("The skills have {has} dice, and need {needs}: {off}.")
            off = _off(self.skill_dice_left)
            found["skills"] = said.format(has=self.skill_dice, needs=self.rules.skill_dice, off=off)
        return {field: [sentence] for field, sentence in found.items()}


def _off(left: int) -> str:
    return _("{n} under", n=left) if left > 0 else _("{n} over", n=-left)


def starting_levels(main: Attribute) -> dict[Attribute, int]:
    return {attribute: MAIN_DICE if attribute is main else 1 for attribute in Attribute}


def budgets_so_far(rules: NekoRules, values: Json, *, skilled: bool) -> dict[str, Budget]:
    """From a half-filled form, where anything may be missing or mistyped.

    There is one for each attribute that may just have stopped being the main one, and for none.
    """
    main = next((each for each in Attribute if each == values.get("main")), Attribute.YES)
    typed = _whole_numbers(values.get("attributes"))
    levels = {each: typed.get(each, start) for each, start in starting_levels(main).items()}
    skill_dice = sum(_whole_numbers(values.get("skills")).values()) if skilled else 0
    budget = Budget(levels, main, skill_dice, skilled, rules)
    return {"": budget} | {former.value: budget.moved_from(former) for former in Attribute}


def _whole_numbers(given: object) -> dict[str, int]:
    pairs = given.items() if isinstance(given, dict) else ()
    return {name: dice for name, dice in pairs if isinstance(dice, int)}


def random_sheet(rules: NekoRules, dice: Dice) -> Json:
    """It has skills, which the builder leaves out for an NPC who is not formidable."""
    main = dice.pick(list(Attribute))
    levels = starting_levels(main)
    while sum(levels.values()) < rules.attribute_dice:
        levels[dice.pick([each for each, level in levels.items() if level < rules.most_dice])] += 1
    favourites = [dice.pick(SUGGESTED_SKILLS), dice.pick(SUGGESTED_SKILLS)]
    skills: Counter[str] = Counter()
    for _die in range(rules.skill_dice):
        offered = (favourites, SUGGESTED_SKILLS)
        with_room = ([each for each in some if skills[each] < rules.most_dice] for some in offered)
        skills[dice.pick(next(filter(None, with_room)))] += 1
    attributes = {attribute.value: level for attribute, level in levels.items()}
    return {"main": main.value, "attributes": attributes, "skills": dict(skills)}
