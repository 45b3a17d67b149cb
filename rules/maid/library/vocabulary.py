"""What modifiers and effects mean in Maid RPG."""

from functools import cached_property

from rules.library.effects import change_in_words
from rules.library.mechanics import Modifier
from rules.library.sentences import mechanics_in_words
from rules.library.vocabulary import Labels, Vocabulary, key_in
from rules.maid.rolls.power import Roller, attempt
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.item import BonusTo, Item, When
from rules.maid.sheets.kinds import Inhabitant, Maid, Servant
from rules.maid.sheets.uniform import Uniform, name_of
from rules.maid.stress import change_stress
from rules.sheets import Sheet
from rules.text import _

SOILED = {
    "dirty_uniform": _("a dirty uniform"),
    "dirty_headdress": _("a dirty headdress"),
    "dirty_apron": _("a dirty apron"),
    "dirty_blouse": _("a dirty blouse"),
    "dirty_skirt": _("a dirty skirt"),
    "dirty_stockings": _("dirty stockings"),
}
TO_TRY_WITH = 6  # Stress or Favor


class MaidVocabulary(Vocabulary):
    labels = {
        **{each.value: each.label for each in BonusTo},
        "die": _("the die"),
        "power": _("the roll's power"),
        "uniform_penalty": _("the uniform penalty"),
        "stress": _("Stress"),
        "spirit": _("Spirit"),
        "favor": _("Favor"),
        **SOILED,
    }
    occasions = {
        each.value: each.label[0].lower() + each.label[1:] for each in When if each != When.ALWAYS
    }
    npc_fields = ("attributes", "spirit", "weapon", "powers", "items")
    sample = {
        "attributes": dict.fromkeys(Attribute, 2),
        "uniform": {"apron": "dirty"},
        "stress": 8,
        "favor": 30,
    }

    @cached_property
    def numbers(self) -> Labels:
        return self.labelled("stress", "favor", "spirit", *(each.value for each in Attribute))

    @cached_property
    def modifiable(self) -> Labels:
        return self.labelled(*(each.value for each in BonusTo))

    @cached_property
    def changeable(self) -> Labels:
        return self.numbers

    @cached_property
    def afflictions(self) -> Labels:
        return self.labelled(*SOILED)

    def describe(self, thing: Item) -> list[str]:
        return mechanics_in_words(self, thing.all_modifiers, thing.effects)

    def change(self, sheet: Sheet, field: str, amount: int) -> str:
        assert isinstance(sheet, Inhabitant)
        play, label, had = self.play, self.label(field), sheet.named_numbers().get(field)
        if had is None or not sheet.in_play:
            return change_in_words(label, 0)
        if field == "stress":
            return change_in_words(label, change_stress(play, sheet, amount).amount)
        if field == "favor" and isinstance(sheet, Servant):
            amount = sheet.modified(play, BonusTo.FAVOR_GAINED, amount)
            sheet.change_favor(play, amount)
            return change_in_words(label, amount)
        now = max(0, had.amount + amount)
        setattr(sheet if field == "spirit" else sheet.attributes, field, now)
        sheet.bear_stress(play)
        return change_in_words(label, amount if sheet.veiled_in(play) else now - had.amount)

    def afflict(self, sheet: Sheet, name: str, rounds: int | None, source: Sheet) -> str:
        if self._dress(sheet, name, "dirty", ("worn",)):
            return self.label(name)
        return _("no dirtier than before")

    def cure(self, sheet: Sheet, name: str) -> str:
        if pieces := self._dress(sheet, name, "worn", ("dirty", "damaged", "off")):
            return _("{pieces} put right", pieces=", ".join(map(name_of, pieces)))
        return _("nothing to put right")

    def _dress(self, sheet: Sheet, name: str, wear: str, instead_of: tuple[str, ...]) -> list[str]:
        if not isinstance(sheet, Maid):
            return []
        wanted, now = (
            (key_in(self.afflictions, name) or "").removeprefix("dirty_"),
            dict(sheet.uniform),
        )
        pieces = [each for each in now if wanted in (each, "uniform") and now[each] in instead_of]
        sheet.uniform = Uniform.model_validate(now | dict.fromkeys(pieces, wear))
        return pieces

    def working(self, sheet: Sheet, modifier: Modifier, name: str) -> str:
        assert isinstance(sheet, Inhabitant)
        if modifier.to in (BonusTo.STRESS_TAKEN, BonusTo.FAVOR_GAINED):
            total = max(0, TO_TRY_WITH + modifier.amount)
            said = _("{what}: {usual} becomes {total}.")
            return said.format(what=self.label(modifier.to), usual=TO_TRY_WITH, total=total)
        named = (each for each in Attribute if each in (modifier.to, modifier.when))
        roller = Roller(
            character=sheet.id,
            attribute=next(named, Attribute.SKILL),
            powers=sheet.powers,
            items=[item.name for item in sheet.items],
        )
        planned = attempt(self.play, sheet, roller, When.PHYSICAL)
        said = _("{attribute} 2, with a dirty apron: {working}")
        return said.format(attribute=roller.attribute.label, working=planned.working())
