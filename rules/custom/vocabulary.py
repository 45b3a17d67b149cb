"""What modifiers and effects mean in a game of your own."""

from functools import cached_property

from rules.alphabet import alphabetical
from rules.custom.definition.blueprint import Blueprint
from rules.custom.definition.fields import COUNTED, NUMERIC, FieldType
from rules.custom.definition.reading import best_sight
from rules.custom.definition.ruleset import ruleset_of
from rules.custom.items import Condition, LibraryCondition
from rules.custom.sheets import AnySheet
from rules.library.effects import change_in_words
from rules.library.mechanics import Modifier
from rules.library.sentences import mechanics_in_words
from rules.library.vocabulary import Labels, Vocabulary
from rules.people import ANY_MEMBER, Sight
from rules.sheets import Sheet
from rules.text import _, number


class CustomVocabulary(Vocabulary):
    npc_fields = ("values", "items")

    @cached_property
    def blueprint(self) -> Blueprint:
        return ruleset_of(self.play).blueprint

    def label(self, key: str) -> str:
        field = self.blueprint.fields.get(key)
        known = field and self.blueprint.sights[key] <= best_sight(self.play)
        return field.label if field and known else super().label(key)

    def _fields(self, *types: FieldType) -> Labels:
        return {f.key: f.label for f in self.blueprint.seen_with(best_sight(self.play), *types)}

    @cached_property
    def numbers(self) -> Labels:
        return self._fields(*NUMERIC)

    @cached_property
    def modifiable(self) -> Labels:
        return self._fields(FieldType.NUMBER, FieldType.FORMULA)

    @cached_property
    def changeable(self) -> Labels:
        return self._fields(*COUNTED)

    @cached_property
    def afflictions(self) -> Labels:
        names = (each.name for each in self.play.visible(LibraryCondition))
        return {name: name for name in sorted(names, key=alphabetical)}

    def describe(self, thing: Condition) -> list[str]:
        return mechanics_in_words(self, thing.modifiers, getattr(thing, "effects", ()))

    def change(self, sheet: Sheet, field: str, amount: int) -> str:
        assert isinstance(sheet, AnySheet)
        declared = self.blueprint.fields.get(field)
        if declared is None or declared.type not in COUNTED:
            return change_in_words(self.label(field), 0)
        moved, needed = sheet.change(field, amount), sheet.sight_for_number(field)
        if needed is not Sight.OPEN:
            return (
                _("a change to {number}", number=declared.label)
                if needed < Sight.GM
                else _("a change")
            )
        return change_in_words(
            declared.label, moved if sheet.sight(ANY_MEMBER) >= needed else amount
        )

    def afflict(self, sheet: Sheet, name: str, rounds: int | None, source: Sheet) -> str:
        assert isinstance(sheet, AnySheet)
        if (entry := LibraryCondition.named(self.play, name)) is None:
            return super().afflict(sheet, name, rounds, source)
        sheet.conditions = [*sheet.conditions_but(name), Condition.model_validate(entry.as_copy())]
        return entry.name

    def cure(self, sheet: Sheet, name: str) -> str:
        assert isinstance(sheet, AnySheet)
        sheet.conditions = sheet.conditions_but(name)
        return _("rid of {name}", name=name)

    def working(self, sheet: Sheet, modifier: Modifier, name: str) -> str:
        found = sheet.named_numbers().get(modifier.to)
        return f"{found.label}: {number(found.amount)}." if found else ""
