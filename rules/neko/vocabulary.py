"""What modifiers and effects mean in the Maneki Neko Engine."""

from functools import cached_property

from rules.alphabet import alphabetical
from rules.dice.formulas import name_for
from rules.library.effects import change_in_words
from rules.library.mechanics import Modifier
from rules.library.sentences import mechanics_in_words
from rules.library.vocabulary import Labels, Vocabulary
from rules.neko.attributes import Attribute
from rules.neko.creation import SUGGESTED_SKILLS
from rules.neko.house_rules import NekoRules
from rules.neko.items import Item
from rules.neko.pools import DICE, MAGICAL, PoolRoll, gather
from rules.neko.sheets import Character
from rules.people import ANY_MEMBER, Sight
from rules.sheets import Sheet
from rules.text import _

ATTRIBUTES = [each.value for each in Attribute]


class NekoVocabulary(Vocabulary):
    labels = {DICE: _("the dice of any roll"), "points": _("points")}
    labels |= {each.value: each.label for each in Attribute}
    occasions = {MAGICAL: _("in a magical roll")}
    npc_fields = ("attributes", "main", "formidable", "skills", "items")
    sample = {"attributes": dict.fromkeys(ATTRIBUTES, 2)}

    @cached_property
    def skills(self) -> Labels:
        play = self.play
        readable = (each for each in play.all(Character) if each.sight(play.actor) >= Sight.OPEN)
        names = {
            name_for(n): n for n in (*SUGGESTED_SKILLS, *(n for s in readable for n in s.skills))
        }
        return {name: name for name in sorted(names.values(), key=alphabetical)}

    @cached_property
    def numbers(self) -> Labels:
        return self.labelled(*ATTRIBUTES) | {name_for(name): name for name in self.skills}

    @cached_property
    def modifiable(self) -> Labels:
        return self.labelled(DICE, *ATTRIBUTES) | self.skills

    @cached_property
    def changeable(self) -> Labels:
        return self.labelled(*ATTRIBUTES, "points")

    def describe(self, thing: Item) -> list[str]:
        return mechanics_in_words(self, thing.modifiers, thing.effects)

    def change(self, sheet: Sheet, field: str, amount: int) -> str:
        assert isinstance(sheet, Character)
        holder = sheet if field == "points" else sheet.attributes
        had = getattr(holder, field, None)
        if had is None:
            return change_in_words(self.label(field), 0)
        most = max(had, self.play.house_rules(NekoRules).most_dice)
        now = max(had + amount, 0) if holder is sheet else min(max(had + amount, 1), most)
        setattr(holder, field, now)
        told = sheet.sight(ANY_MEMBER) >= Sight.OPEN
        return change_in_words(self.label(field), now - had if told else amount)

    def working(self, sheet: Sheet, modifier: Modifier, name: str) -> str:
        assert isinstance(sheet, Character)
        skill = modifier.to if modifier.to in self.skills else None
        if skill := skill or (SUGGESTED_SKILLS[0] if modifier.when == MAGICAL else None):
            sheet.skills[skill] = 2
        sheet.owner = self.play.actor.id
        attribute = modifier.to if modifier.to in ATTRIBUTES else Attribute.YES
        asked = PoolRoll(character=sheet.id, attribute=attribute, skill=skill)
        return gather(self.play, asked).working
