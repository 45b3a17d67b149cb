"""A field or a move as its form has it. Nobody types a key there: it follows from a label."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from campaigns.forms.shapes import shape_of
from rules.custom.definition.fields import COUNTED, LONGEST_KEY, FieldType, SeenBy, SheetField, Text
from rules.custom.definition.moves import AskType, Move
from rules.custom.definition.ruleset import Definition, ruleset_of
from rules.dice.formulas import Condition, Formula, Picked, Sum, name_for
from rules.fields import Json, Line, Model, Name, Only, Option, Options, Positive, Signed
from rules.library.mechanics import Effects
from rules.people import Sight
from rules.play import Play
from rules.text import _

ROLL_NAMES = ("roll", "second_roll", "third_roll", "fourth_roll")


def key_for(label: object, taken: Collection[str]) -> str:
    stem = name_for(str(label or ""))[: LONGEST_KEY - 4] or "it"
    return next(
        key for n in range(1, 999) if (key := f"{stem}_{n}" if n > 1 else stem) not in taken
    )


def _for(*types: FieldType) -> Only:
    return Only("type", types)


class FieldForm(Model):
    label: Name = Field(title=_("Name"))
    type: FieldType = Field(title=_("What it is"))
    start: Annotated[Signed, _for(FieldType.NUMBER, FieldType.METER)] = Field(
        0, title=_("Starts at")
    )
    min: Annotated[Signed | None, _for(FieldType.NUMBER)] = Field(None, title=_("Least"))
    max: Annotated[Signed | None, _for(FieldType.NUMBER)] = Field(None, title=_("Most"))
    limit: Annotated[Sum | None, _for(FieldType.METER)] = Field(None, title=_("It goes up to"))
    formula: Annotated[Sum | None, _for(FieldType.FORMULA)] = Field(None, title=_("It comes to"))
    options: Annotated[list[Name], _for(FieldType.CHOICE)] = Field([], title=_("To choose from"))
    section: Line = Field("", max_length=100, title=_("Under the heading"))
    seen_by: SeenBy = Field(SeenBy.EVERYONE, title=_("Who sees it"))
    on_card: bool = Field(False, title=_("Show it on cards"))


class FieldEditor:
    part = "fields"
    noun = _("field")
    shape = shape_of(FieldForm)
    template = "custom/builder/plain.html"

    def __init__(self, definition: Definition, old: Any) -> None:
        self.definition, self.old = definition, old

    def opened(self) -> Json:
        if self.old is None:
            shown = (each for each in self.definition.fields if each.seen_by is SeenBy.EVERYONE)
            sections = reversed([each.section for each in shown])  # A secret's heading may be one.
            return {"type": FieldType.NUMBER.value, "section": next(sections, "")}
        values: Json = self.old.model_dump(mode="json", exclude={"key", "default"})
        values |= {"limit": values.pop("max")} if self.old.type is FieldType.METER else {}
        return values | ({"start": self.old.default} if type(self.old.default) is int else {})

    def as_defined(self, form: Json) -> Json:
        old: SheetField | None = self.old
        values = {{"start": "default", "limit": "max"}.get(k, k): v for k, v in form.items()}
        if str(values.get("max")).isdecimal():
            values["max"] = int(values["max"])
        if old and old.type == form.get("type") and type(old.default) in (str, bool, list):
            values["default"] = old.default  # The form doesn't ask for it.
        if old and old.label == form.get("label"):
            return values | {"key": old.key}
        taken = {each.key for each in self.definition.fields if each is not old}
        taken |= {n for m in self.definition.moves for n in (*m.rolls, *(a.key for a in m.asks))}
        return values | {"key": key_for(form.get("label"), taken), "was": old and old.key}

    def after_adding(self, rows: str | None, form: Json) -> None:
        """`rows` is the list that has just been given a blank one, if any has."""

    def place_in_form(self, place: str, form: Json) -> str:
        is_meter = form.get("type") == FieldType.METER
        return {"default": "start", "key": "label", "max": "limit" if is_meter else "max"}.get(
            place, place
        )


def _rows(form: Mapping[str, Any], name: str) -> list[Json]:
    return [each for each in form.get(name) or () if isinstance(each, dict)]


def _ask_key(row: Json) -> str:
    return row.get("key") or key_for(row.get("label"), ())


def _roll_keys(form: Mapping[str, Any]) -> list[str]:
    rows, keys = _rows(form, "rolls"), list[str]()
    taken = [row["key"] for row in rows if row.get("key")]
    for row in rows:
        free = (name for name in ROLL_NAMES if name not in (*taken, *keys))
        keys.append(row.get("key") or next(free, key_for("roll", [*taken, *keys])))
    return keys


def _asks(form: Mapping[str, Any]) -> dict[str, str]:
    return {f"@{_ask_key(row)}": row["label"] for row in _rows(form, "asks") if row.get("label")}


def _readings(form: Mapping[str, Any]) -> dict[str, str]:
    said = {
        "@{}": _("The {roll}"),
        "highest(@{})": _("The highest die of the {roll}"),
        "lowest(@{})": _("The lowest die of the {roll}"),
        "count(@{},6)": _("How many 6s the {roll} has"),
        "count(@{},1)": _("How many 1s the {roll} has"),
    }
    found = {
        piece.format(key): words.format(roll=key.replace("_", " "))
        for key in _roll_keys(form)
        for piece, words in said.items()
    }
    return found | _asks(form)


def _stats(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    fields = ruleset_of(play).blueprint.seen_with(Sight.OWNER, FieldType.NUMBER, FieldType.FORMULA)
    return [Option(each.key, each.label) for each in fields]


def _payable(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    fields = ruleset_of(play).blueprint.seen_with(Sight.OWNER, *COUNTED)
    return [Option(each.key, each.label) for each in fields]


class AskForm(Model):
    key: str = ""
    label: Name = Field(title=_("Name"))
    type: AskType = Field(AskType.NUMBER, title=_("It asks for"))
    default: Annotated[Signed | None, Only("type", [AskType.NUMBER])] = Field(
        None, title=_("Usually")
    )
    options: Annotated[
        list[Annotated[str, Options(_stats)]] | None, Only("type", [AskType.STAT])
    ] = Field(None, title=_("To choose from"), description=_("With none ticked, any number."))


class RollForm(Model):
    key: str = ""
    formula: Annotated[Formula, Picked(roll=True, of_a_target=True, more=_asks)] = Field(
        title=_("Dice")
    )


class OutcomeForm(Model):
    label: Name = Field(title=_("Outcome"))
    when: Annotated[Condition | None, Picked(condition=True, of_a_target=True, more=_readings)] = (
        Field(None, title=_("When"))
    )
    success: bool = Field(False, title=_("Counts as a success"))
    text: Line = Field("", title=_("What it means"))
    effects: Effects = []


class MoveForm(Model):
    label: Name = Field(title=_("Name"))
    text: Text = Field("", title=_("When to make it"))
    cost: Annotated[str | None, Options(_payable)] = Field(None, title=_("Paid for with"))
    price: Positive = Field(1, title=_("How much"))
    asks: list[AskForm] = Field([], title=_("It asks"))
    rolls: list[RollForm] = Field([], title=_("It rolls"))
    outcomes: list[OutcomeForm] = Field(title=_("Outcomes"))


class MoveEditor(FieldEditor):
    part = "moves"
    noun = _("move")
    shape = shape_of(MoveForm)
    template = "custom/builder/moves.html"

    def opened(self) -> Json:
        old: Move | None = self.old
        if old is None:
            success = {"label": _("Success"), "when": "@roll >= 7", "success": True}
            return {"rolls": [{"formula": "2d6"}], "outcomes": [success, {"label": _("Failure")}]}
        values = old.model_dump(mode="json", exclude={"key"})
        for ask in values["asks"]:
            ask["options"] = ask["options"] or None
            ask["default"] = ask.get("default") if ask["type"] == AskType.NUMBER else None
        if old.cost:
            values |= {"cost": old.cost.field, "price": old.cost.amount}
        return values | {
            "rolls": [{"key": key, "formula": each} for key, each in old.rolls.items()]
        }

    def as_defined(self, form: Json) -> Json:
        taken = {each.key for each in self.definition.moves}
        formulas = (row.get("formula", "") for row in _rows(form, "rolls"))
        outcomes = [dict(row) for row in _rows(form, "outcomes")]
        for row in outcomes:
            row["when"] = row.get("when") or None
        cost = form.get("cost") and {"field": form["cost"], "amount": form.get("price", 1)}
        return {name: value for name, value in form.items() if name != "price"} | {
            "cost": cost or None,
            "key": self.old.key if self.old else key_for(form.get("label"), taken),
            "asks": [row | {"key": _ask_key(row)} for row in _rows(form, "asks")],
            "rolls": dict(zip(_roll_keys(form), formulas, strict=True)),
            "outcomes": outcomes,
        }

    def after_adding(self, rows: str | None, form: Json) -> None:
        if rows == "outcomes":  # The last stays last.
            form[rows].insert(-1, form[rows].pop() | {"success": True})
        elif rows == "rolls":
            form[rows][-1]["formula"] = "1d6"
        # Once a formula names a question, its key stays, whatever becomes of its label.
        named = set(re.findall(r"@(\w+)", f"{form.get('rolls')} {form.get('outcomes')}"))
        for row in (each for each in _rows(form, "asks") if _ask_key(each) in named):
            row["key"] = _ask_key(row)

    def place_in_form(self, place: str, form: Json) -> str:
        what, _dot, name = place.partition(".")
        if what == "rolls" and name in (keys := _roll_keys(form)):
            return f"rolls.{keys.index(name)}.formula"
        place = {"cost.field": "cost", "cost.amount": "price"}.get(place, place)
        return place.replace(".key", ".label")
