"""Sheets, whose fields are the definition's."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, PrivateAttr

from rules.common.editing import check_marks
from rules.custom.definition.blueprint import Blueprint, Figure, Terms, worked_out
from rules.custom.definition.fields import COUNTED, FieldType, SheetField, Value
from rules.custom.definition.reading import as_read_by, best_sight
from rules.custom.definition.ruleset import Ruleset, ruleset_of
from rules.custom.items import Condition, Item, check_shows_no_secret
from rules.dice import Named
from rules.errors import Invalid
from rules.fields import Declared, Json, Mark
from rules.library.checking import check_mechanics
from rules.people import Sight
from rules.play import Play
from rules.preparing.sheet_approval import is_a_draft
from rules.sheets import Sheet
from rules.text import _, listed, number, signed
from rules.writing.syntax import folded

ON_A_PLAIN_CARD = 6  # numbers, where the GM has chosen none
Unseen = (Mark.GM_SEES, Mark.BY_PLAY, Mark.QUIET)
NO_FIELDS = Blueprint([])


class Cell(NamedTuple):
    """One field on one sheet."""

    field: SheetField
    value: Value | None  # with its modifiers. None, for a formula that can't be worked out
    limit: int | None  # of a meter
    working: str  # if it has modifiers
    secrecy: Sight

    @property
    def words(self) -> str:
        if isinstance(self.value, bool):
            return _("Yes") if self.value else _("No")
        if isinstance(self.value, int):
            return number(self.value) + ("" if self.limit is None else f"/{self.limit}")
        return listed(self.value) if isinstance(self.value, list) else self.value or ""

    @property
    def misfit(self) -> str:
        over = self.limit is not None and isinstance(self.value, int) and self.value > self.limit
        return _("This must be {le:,} or less.", le=self.limit) if over else ""


class AnySheet(Sheet):
    values: Json = Field(
        {}, title=_("Fields"), description="By the definition's keys. Formulas are read-only."
    )
    items: Annotated[list[Item], Mark.NUMBER] = Field([], max_length=100, title=_("Items"))
    conditions: Annotated[list[Condition], Mark.NUMBER] = Field(
        [], max_length=50, title=_("Conditions")
    )
    slots: Annotated[dict[str, str] | None, *Unseen] = Field(
        None, description="Where a key's values are kept, if that is not the key itself."
    )
    set_aside: Annotated[Json, *Unseen] = Field(
        {}, description="Of fields that were removed, or changed their type. They return with them."
    )

    _blueprint: Blueprint = PrivateAttr(default_factory=lambda: NO_FIELDS)
    _given: Json = PrivateAttr(default_factory=dict)

    # A change to the definition touches no sheet. Each is fitted to it as it is read.

    def follow_rules(self, play: Play) -> bool:
        return self.fit(ruleset_of(play))

    def fit(self, ruleset: Ruleset) -> bool:
        had, slots = (self.values, self.slots, self.set_aside), ruleset.slots
        is_new = self.slots is None
        theirs = {key: each.id for key, each in slots.items()} if is_new else self.slots or {}
        kept = dict(self.set_aside)
        # Undoing an edit from before a new key puts its value back under the old one, which wins.
        for key in sorted(self.values, key=lambda key: key not in theirs):
            kept[_place(theirs.get(key, key), self.values[key])] = self.values[key]
        self._blueprint, self._given, self.values, self.slots = ruleset.blueprint, had[0], {}, {}
        for field in (each for each in ruleset.definition.fields if not each.formula):
            slot, start = slots.get(field.key), field.start
            if slot and not is_new and type(slot.start) is type(start):
                start = slot.start or type(start)()
            slot_id = slot.id if slot else field.key
            self.values[field.key] = kept.pop(_place(slot_id, start), copy(start))
            self.slots |= {} if slot_id == field.key else {field.key: slot_id}
        self.set_aside = kept
        return had != (self.values, self.slots, self.set_aside)

    def place_of(self, key: str) -> str:
        return _place((self.slots or {}).get(key, key), self.values[key])

    # Numbers.

    def figures(self) -> dict[str, Figure]:
        terms: dict[str, Terms] = defaultdict(list)
        for each in (*self.items, *self.conditions):
            for modifier in each.modifiers:
                terms[modifier.to].append((each.name, modifier.amount))
        return self._blueprint.figures(self.values, terms)

    def named_numbers(self) -> dict[str, Named]:
        fields = self._blueprint.fields
        return {
            key: Named(_with_terms(fields[key].label, each), each.total)
            for key, each in self.figures().items()
        }

    def sight_for_number(self, name: str) -> Sight:
        return self._blueprint.sight_for([name])

    def limit_of(self, field: SheetField, figures: dict[str, Figure]) -> int:
        limit = worked_out(field.max, figures) if isinstance(field.max, str) else field.most
        return max(limit or 0, field.least)

    def change(self, key: str, amount: int) -> int:
        """As far as the field's limits let it go. Gives how far that is."""
        field, had = self._blueprint.fields[key], int(self.values[key])
        least, most = min(field.least, had), max(self.limit_of(field, self.figures()), had)
        self.values = self.values | {key: min(max(had + amount, least), most)}
        return int(self.values[key]) - had

    def conditions_but(self, name: str) -> list[Condition]:
        return [each for each in self.conditions if folded(each.name) != folded(name)]

    # Reading.

    def sight_for(self, path: Sequence[str]) -> Sight:
        if path[0] == "values" and path[1:]:
            return self._blueprint.sight_for(path[1:2])
        return super().sight_for(path)

    def as_shown(self, sight: Sight) -> Self:
        if sight < Sight.OPEN:
            return self
        shown, fields = copy(self), self._blueprint.seen_with(sight)
        # Formulas are worked out afterwards, so that none can draw on what was left out.
        shown.values = {each.key: self.values[each.key] for each in fields if not each.formula}
        figures = shown.figures()
        results = {key: each.total for key, each in figures.items()} | shown.values
        shown.values = {each.key: results.get(each.key) for each in fields}
        return shown

    @property
    def cells(self) -> list[Cell]:
        """Of a sheet as it is shown."""
        figures, cells = self.figures(), []
        for key, value in self.values.items():
            field, figure = self._blueprint.fields[key], figures.get(key)
            limit = self.limit_of(field, figures) if field.type is FieldType.METER else None
            working = _with_terms("", figure) if figure and figure.terms else ""
            value = figure.total if figure and working else value
            cells.append(Cell(field, value, limit, working, self._blueprint.sights[key]))
        return cells

    @property
    def at_a_glance(self) -> list[Cell]:
        cells = self.cells
        numbers = (each for each in cells if each.field.type in (*COUNTED, FieldType.FORMULA))
        return [each for each in cells if each.field.on_card] or list(numbers)[:ON_A_PLAIN_CARD]

    @property
    def in_brief(self) -> list[str]:
        cells = self.as_shown(Sight.OPEN).at_a_glance
        said = [f"{each.field.label} {each.words}" for each in cells if each.words]
        return [*said, *(each.name for each in self.conditions)]

    def laid_out(self, sight: Sight) -> Json:
        cells, sections = self.as_shown(sight).cells, defaultdict(list)
        for cell in cells:
            if cell.limit is None:
                sections[cell.field.section].append(cell)
        meters = [each for each in cells if each.limit is not None]
        return {"meters": meters, "sections": list(sections.items())}

    def extras(self, play: Play) -> Json:
        moves = as_read_by(play).moves if self.may_edit(play.actor) else []
        return self.laid_out(self.sight(play.actor)) | {"moves": moves}

    # Editing.

    @classmethod
    def declared_keys(cls, play: Play) -> Declared:
        fields = ruleset_of(play).blueprint.seen_with(best_sight(play))
        return {"values": {each.key: each.for_a_form for each in fields if not each.formula}}

    @classmethod
    def key_title(cls, play: Play, path: Sequence[str]) -> str:
        field = ruleset_of(play).blueprint.fields.get(path[-1])
        return field.label if field else path[-1]

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        if play.names_unchecked and before is None:  # What an export holds is kept, fit or not.
            formulas = (each for each in self._blueprint.fields.values() if each.formula)
            places = {_place(each.key, value) for each in formulas for value in (0, None)}
            self.set_aside = {k: v for k, v in self.set_aside.items() if k not in places}
        else:
            self._take_values(play, before)
        check_mechanics(play, self, before)
        if not play.names_unchecked:
            check_shows_no_secret(play, self, before)

    def _take_values(self, play: Play, before: Self | None) -> None:
        sent: Json = play.sent.get("values", {}) if before else self._given
        fields = {each.key: each for each in self._blueprint.seen_with(best_sight(play))}
        had = before.as_shown(Sight.GM).values if before else {}
        self.values = dict(before.values) if before else self.values
        self.set_aside = before.set_aside if before else {}
        for key, value in sent.items():
            place, field = f"values.{key}", fields.get(key)
            if field is None:
                raise Invalid(_("The sheet has no field “{key}”.", key=key), field=place)
            if (before and repr(had[key]) == repr(value)) or (field.formula and before is None):
                continue  # A client may send back what it read.
            if field.formula:
                raise Invalid(_("{name} is worked out from others.", name=field.label), field=place)
            is_new = before is None or is_a_draft(play, self.id)
            check_marks(play, field.for_a_form.metadata, field.label, place, new=is_new)
            self.values[key] = field.start if value is None else field.checked(value, place)
        for cell in self.cells:
            if cell.misfit and sent.get(key := cell.field.key, had.get(key)) != had.get(key):
                raise Invalid(cell.misfit, field=f"values.{key}")


def _place(slot_id: str, value: object) -> str:
    """One for each type, so that a field which changes its type and back finds its value."""
    return f"{slot_id}:{type(value).__name__}"


def _with_terms(label: str, figure: Figure) -> str:
    if not figure.terms:
        return label
    terms = (f"{name} {signed(amount).replace(' ', '')}" for name, amount in figure.terms)
    return ", ".join([f"{label} {number(figure.plain)}".strip(), *terms])


class Character(AnySheet):
    for_players = True

    kind: Annotated[Literal["character"], Mark.FACE, Mark.BY_PLAY] = "character"


class Npc(AnySheet):
    noun = _("NPC")
    guarded = True

    kind: Annotated[Literal["npc"], Mark.FACE, Mark.BY_PLAY] = "npc"
