"""A modifier counts in every roll that it fits. An effect happens once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from rules.dice import Formula, parse_formula
from rules.dice.formulas import Picked, name_for
from rules.dice.syntax import Wrapped
from rules.errors import Invalid
from rules.fields import Choice, Line, Model, Name, Only, Option, Options, Positive, Signed
from rules.library.vocabulary import ALWAYS, Labels, Vocabulary, vocabulary_of
from rules.play import Play
from rules.tables import Table
from rules.text import _

MOST_MODIFIERS = MOST_EFFECTS = 20


def offering(field: str, labels: Callable[[Vocabulary], Labels]) -> Options:
    """With whatever the field holds now, so that a form never drops a name that has since gone."""

    def find(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
        words, now = vocabulary_of(play), values.get(field)
        offered = labels(words)
        if isinstance(now, str) and now not in offered:
            others = {
                key: label for key, label in offered.items() if name_for(key) != name_for(now)
            }
            offered = {now: words.label(now)} | others
        return (Option(key, label[:1].upper() + label[1:]) for key, label in offered.items())

    return Options(find)


def occasions_of(words: Vocabulary) -> Labels:
    return {ALWAYS: _("always")} | {key: _(label) for key, label in words.occasions.items()}


def tables_of(words: Vocabulary) -> Labels:
    return {each.name: each.name for each in words.play.visible(Table)}


class Modifier(Model):
    to: Annotated[Name, offering("to", lambda words: words.modifiable)] = Field(title=_("Adds to"))
    amount: Signed = Field(title=_("Amount"))
    when: Annotated[Name, offering("when", occasions_of)] = Field(ALWAYS, title=_("When"))


Modifiers = Annotated[list[Modifier], Field(max_length=MOST_MODIFIERS, title=_("Modifiers"))]


class Aid(NamedTuple):
    """Something that has modifiers, under the name that a working gives it."""

    name: str
    modifiers: Iterable[Modifier]


def terms_of(
    aids: Iterable[Aid], to: Iterable[str], when: Iterable[str] = (), *, always: bool = True
) -> list[tuple[str, int]]:
    """What each adds to any of these things, on any of these occasions."""
    things, occasions = set(map(name_for, to)), {ALWAYS, *when} if always else set(when)
    found = []
    for name, modifiers in aids:
        fitting = (m for m in modifiers if m.when in occasions and name_for(m.to) in things)
        if amount := sum(each.amount for each in fitting):
            found.append((name, amount))
    return found


class EffectKind(Choice):
    CHANGE = "change", _("Change a number")
    AFFLICT = "afflict", _("Afflict")
    CURE = "cure", _("Cure")
    TABLE = "table", _("Roll on a table")
    SAY = "say", _("Leave it to the GM")


class Subject(Choice):
    TARGET = "target", _("The target")
    SELF = "self", _("The user")


ON_SOMEONE = (EffectKind.CHANGE, EffectKind.AFFLICT, EffectKind.CURE)
PARTS = {
    EffectKind.CHANGE: ("field", "by"),
    EffectKind.AFFLICT: ("name",),
    EffectKind.CURE: ("name",),
    EffectKind.TABLE: ("table",),
    EffectKind.SAY: ("text",),
}


def _part(title: str, description: str | None = None) -> Any:
    return Field(None, title=title, description=description, exclude_if=lambda value: value is None)


def _for(*kinds: EffectKind) -> Only:
    return Only("do", kinds)


def _kinds(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    has_afflictions = bool(vocabulary_of(play).afflictions)
    for kind in EffectKind:
        if has_afflictions or "name" not in PARTS[kind] or kind == values.get("do"):
            yield Option(kind.value, kind.label)


class Effect(Model):
    do: Annotated[EffectKind, Options(_kinds)] = Field(title=_("What happens"))
    field: Annotated[
        Name | None, offering("field", lambda words: words.changeable), _for(EffectKind.CHANGE)
    ] = _part(_("Which"))
    by: Annotated[
        Formula | None, Picked(signed=True, of_a_target=True), _for(EffectKind.CHANGE)
    ] = _part(_("By"))
    name: Annotated[
        Name | None,
        offering("name", lambda words: words.afflictions),
        _for(EffectKind.AFFLICT, EffectKind.CURE),
    ] = _part(_("Which"))
    rounds: Annotated[Positive | None, _for(EffectKind.AFFLICT)] = _part(
        _("Rounds"), _("Leave it empty for its usual course.")
    )
    table: Annotated[Name | None, offering("table", tables_of), _for(EffectKind.TABLE)] = _part(
        _("Table")
    )
    text: Annotated[Line | None, _for(EffectKind.SAY)] = _part(_("In words"))
    on: Annotated[Subject | None, _for(*ON_SOMEONE)] = _part(
        _("To whom"), _("Unless you say, the target if there is one.")
    )

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        for name, field in type(self).model_fields.items():
            only = next((each for each in field.metadata if isinstance(each, Only)), None)
            if name in PARTS[self.do] and not getattr(self, name):
                raise Invalid(_("This is needed."), field=name)
            if only and name != "on" and self.do not in only.values and getattr(self, name):
                raise Invalid(_("This doesn't go with “{do}”.", do=self.do.label), field=name)
        return self

    @property
    def is_aimed(self) -> bool:
        """It befalls the target, if there is one."""
        return self.do in ON_SOMEONE and self.on is not Subject.SELF

    @property
    def is_a_loss(self) -> bool:
        root = parse_formula(self.by).root if self.by else None
        return isinstance(root, Wrapped) and root.how == "-"


Effects = Annotated[list[Effect], Field(max_length=MOST_EFFECTS, title=_("Effects"))]
