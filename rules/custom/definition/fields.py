"""One field of a sheet."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AliasChoices,
    Field,
    StrictBool,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic.fields import FieldInfo

from rules.dice.formulas import Sum
from rules.errors import Invalid
from rules.fields import LARGEST, WHOLE, Choice, Line, Mark, Model, Name, Only, Signed
from rules.people import Sight
from rules.text import _, listed
from rules.validation import explain, parse

MOST_OPTIONS = 50
LONGEST_KEY = 40

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
Lines = Annotated[list[Line], Field(max_length=100)]
Key = Annotated[str, StringConstraints(pattern=r"^\w+$", to_lower=True, max_length=LONGEST_KEY)]
Value = int | str | bool | list[str]


def _one_cause(given: object, check: ValidatorFunctionWrapHandler) -> object:
    """A number's fault for a number, and a text's for a text, where a union would give both."""
    try:
        return check(given)
    except ValidationError as error:
        raise Invalid(explain([error.errors()[-isinstance(given, str)]]).cause) from None


EITHER = WrapValidator(_one_cause)


class FieldType(Choice):
    NUMBER = "number", _("Number"), _("A stat or a count")
    METER = "meter", _("Meter"), _("From 0 to a limit")
    FORMULA = "formula", _("Worked out"), _("From other numbers")
    TEXT = "text", _("Text"), _("A few words")
    CHOICE = "choice", _("Choice"), _("One of several")
    SWITCH = "switch", _("Switch"), _("On or off")
    LIST = "list", _("List"), _("Several lines")


class SeenBy(Choice):
    EVERYONE = "everyone", _("Everyone")
    PLAYER = "player", _("Its player and the GM")
    GM = "gm", _("Only the GM")

    @property
    def sight(self) -> Sight:
        return {"everyone": Sight.OPEN, "player": Sight.OWNER, "gm": Sight.GM}[self]


COUNTED = (FieldType.NUMBER, FieldType.METER)  # what an effect can change
NUMERIC = (*COUNTED, FieldType.FORMULA, FieldType.SWITCH)  # what a formula can name
BLANK: dict[FieldType, Value] = {
    FieldType.NUMBER: 0,
    FieldType.METER: 0,
    FieldType.TEXT: "",
    FieldType.CHOICE: "",
    FieldType.SWITCH: False,
    FieldType.LIST: [],
}
NEEDS = {FieldType.METER: "max", FieldType.FORMULA: "formula", FieldType.CHOICE: "options"}


def optional(title: str, description: str | None = None, **more: Any) -> Any:
    return Field(None, title=title, description=description, exclude_if=lambda v: v is None, **more)


def _for(*types: FieldType) -> Only:
    return Only("type", types)


class _Values(Model):
    """What a value of each type is checked against."""

    number: Signed = 0
    meter: Signed = 0
    text: Text = ""
    choice: Line = ""
    switch: StrictBool = False
    list: Lines = []


class SheetField(Model):
    key: Key
    was: Key | None = optional(_("Was"), "The key that it had, to rename it.")
    label: Name = Field(title=_("Name"))
    type: FieldType = Field(title=_("What it is"))
    default: Annotated[Value | None, EITHER, _for(*BLANK)] = optional(_("Starts at"))
    min: Annotated[Signed | None, _for(FieldType.NUMBER)] = optional(_("Least"))
    max: Annotated[Signed | Sum | None, EITHER, _for(*COUNTED)] = optional(
        _("Most"), "A meter's may be a formula."
    )
    formula: Annotated[Sum | None, _for(FieldType.FORMULA)] = optional(_("It comes to"))
    options: Annotated[list[Name] | None, _for(FieldType.CHOICE)] = optional(
        _("To choose from"),
        max_length=MOST_OPTIONS,
        validation_alias=AliasChoices("options", "choices"),
    )
    section: Line = Field("", title=_("Section"), description=_("Its heading on the sheet."))
    seen_by: SeenBy = Field(SeenBy.EVERYONE, title=_("Who sees it"))
    on_card: bool = Field(False, title=_("Show it on cards"))

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        for name, field in SheetField.model_fields.items():
            only = next((each for each in field.metadata if isinstance(each, Only)), None)
            if NEEDS.get(self.type) == name and getattr(self, name) in (None, []):
                raise Invalid(_("This is needed."), field=name)
            if only and self.type not in only.values and getattr(self, name) is not None:
                raise Invalid(_("This doesn't go with “{do}”.", do=self.type.label), field=name)
        if self.type is FieldType.NUMBER:
            self._check_bounds()
        if self.default is not None:
            self.default = self.checked(self.default, "default")
        return self

    def _check_bounds(self) -> None:
        if isinstance(self.max, str):
            raise Invalid(_("Only a meter's limit can be a formula."), field="max")
        if self.least > self.most:
            raise Invalid(_("This must be {ge:,} or more.", ge=self.least), field="max")

    @property
    def least(self) -> int:
        return 0 if self.type is FieldType.METER else -LARGEST if self.min is None else self.min

    @property
    def most(self) -> int:
        """A meter's may be less, on a given sheet."""
        return self.max if isinstance(self.max, int) else LARGEST

    @property
    def start(self) -> Value:
        if self.default is not None:
            return self.default
        return min(max(0, self.least), self.most) if self.type in COUNTED else BLANK[self.type]

    def misfit(self, value: Value) -> str:
        """Why a value of the right type won't do, if it won't."""
        if type(value) is int and value < self.least:
            return _("This must be {ge:,} or more.", ge=self.least)
        if type(value) is int and value > self.most:
            return _("This must be {le:,} or less.", le=self.most)
        if self.options and value and value not in self.options:
            return _("This must be one of these: {options}.", options=listed(self.options))
        return ""

    def checked(self, given: object, place: str) -> Value:
        try:
            value: Value = getattr(parse(_Values, {self.type: given}), self.type)
        except Invalid as fault:
            raise Invalid(fault.cause, field=place) from None
        if why := self.misfit(value):
            raise Invalid(why, field=place)
        return value

    @property
    def for_a_form(self) -> FieldInfo:
        annotation: Any = _Values.model_fields[self.type].rebuild_annotation()
        if self.type in COUNTED:
            annotation = Annotated[int, Field(ge=self.least, le=self.most), WHOLE, Mark.NUMBER]
        elif self.options:
            annotation = Literal[tuple(self.options)] | None
        described = Field(self.start, title=self.label)
        return FieldInfo.from_annotated_attribute(annotation, described)
