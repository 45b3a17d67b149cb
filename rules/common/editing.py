"""Making, editing and deleting records by hand. These are actions like any other."""

from collections.abc import Container
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import CampaignState
from rules.errors import Forbidden, Invalid, Refusal, Stale, Unknown
from rules.fields import Id, Json, Mark, Model, Seq
from rules.log import target
from rules.paths import ABSENT, leaves, merged, reach
from rules.people import Role
from rules.pictures import check_pictures
from rules.play import Play
from rules.preparing.sheet_approval import is_a_draft
from rules.records import Record
from rules.redaction import marks_at, own_marks, readable_fields
from rules.sheets import Sheet
from rules.text import _
from rules.validation import parse

Kind = Annotated[Id, Field(description="`character`, `scene` and so on.")]


class Create(Params):
    kind: Kind
    values: Json


class Delete(Params):
    kind: Kind
    id: Id
    version: Seq | None = Field(None, description="Refuse if the record is not at this one.")


class Expected(Model):
    path: list[str] = Field(min_length=1)
    value: Any


class Edit(Delete):
    values: Json = Field(description="Merged into the record.")
    expect: list[Expected] = Field([], description="Refuse if one of these has changed.")


class Written(Result):
    kind: str
    id: str


@action("create", _("Create"))
def create(play: Play, params: Create) -> Written:
    """Make a character, a scene or another record."""
    model = play.game.model(params.kind, params.values)
    _check_kept_by_hand(model)
    if not model.may_create(play.actor):
        raise Forbidden(_("You can't make a {noun} here.", noun=_(model.noun)))
    fixed = {}
    if issubclass(model, Sheet):
        fixed = {"kind": model.kind_key(), "owner": play.actor.id}
    record = parse(model, fixed | params.values, typed=params.values)
    given = record.stored()
    for field in params.values.keys() & given.keys():
        default = model.model_fields[field].get_default(
            call_default_factory=True, validated_data={}
        )
        if getattr(record, field) != fixed.get(field, default):
            check_writable(play, model, field, new=True)
            _check_parts_writable(play, model, field, params.values[field])
    record.id = ""
    play.add(record)
    check_pictures(play, record, None)
    record.on_edit(play, None)
    return Written(kind=params.kind, id=record.id)


def _create_as_exported(play: Play, params: Create) -> Written:
    play.names_unchecked = True
    return create.rule(play, params)


# The site performs this itself.
create_as_exported = replace(create, rule=_create_as_exported)


@action("edit", _("Edit"))
def edit(play: Play, params: Edit) -> Written:
    """Change some of a record's fields."""
    before = _fetch(play, params)
    if not before.may_edit(play.actor):
        raise Forbidden(_("You can't edit {name}.", name=before.title))
    model, seen = type(before), play.show(before).json()
    for expected in params.expect:
        current = reach(seen, expected.path)
        # Two people who type the same thing have no quarrel, and nor has a repeated request.
        if (None if current is ABSENT else current) not in (
            expected.value,
            reach(params.values, expected.path),
        ):
            raise Stale(_("Someone else has just changed this."))

    # A client may send back what it read, so whatever is unchanged is let through.
    values = {k: v for k, v in params.values.items() if k not in seen or seen[k] != v}
    for field in values.keys() & {*model.model_fields, *model.model_computed_fields}:
        check_writable(play, model, field, new=is_a_draft(play, before.id))
        if field not in readable_fields(model, before.sight(play.actor)):
            raise Forbidden(_("Only the GM can change this."), field=field)
        _check_parts_writable(play, model, field, values[field])

    edited = {**merged(before, before.stored(), values), "id": before.id}
    record = parse(model, edited, typed=values)
    play.replace(record)
    play.leave_unnamed(record)  # Its changes say who may see the entry.
    play.sent = params.values
    check_pictures(play, record, before)
    record.on_edit(play, before)
    return Written(kind=params.kind, id=record.id)


@action("delete", _("Delete"), role=Role.SPECTATOR)
def delete(play: Play, params: Delete) -> Written:
    """Delete a record, or leave the campaign by deleting your own `member`."""
    record = _fetch(play, params)
    if not record.may_delete(play.actor):
        raise Forbidden(_("You can't remove {name}.", name=record.title))
    play.remove(record)
    record.on_delete(play)
    return Written(kind=params.kind, id=record.id)


def check_writable(play: Play, model: type[Record], field: str, *, new: bool) -> None:
    """Refuse a field that this actor may not set by hand."""
    if field in model.model_computed_fields or Mark.BY_PLAY in model.marks(field):
        raise Invalid(_("“{field}” can't be set by hand.", field=field), field=field)
    title = _(model.model_fields[field].title or field)
    check_marks(play, own_marks(model, field), title, field, new=new)


def check_marks(play: Play, marks: Container[object], title: str, field: str, *, new: bool) -> None:
    if play.actor.is_gm:
        return
    if Mark.GM_SETS in marks or Mark.GM_SEES in marks:
        raise Forbidden(_("Only the GM can set “{field}”.", field=title), field=field)
    if Mark.NUMBER in marks and not new and play.campaign.settings.lock_numbers:
        message = _(
            "Numbers are locked here: {field} changes through play, or by the GM.", field=title
        )
        raise Forbidden(message, field=field)


def _check_parts_writable(play: Play, model: type[Record], field: str, value: object) -> None:
    """A list is replaced whole, so one with a part that is the GM's is all the GM's to edit."""
    for path, _value in () if play.actor.is_gm else leaves(value, (field,)):
        if Mark.GM_SEES in marks_at(model, path):
            raise Forbidden(_("Only the GM can change this."), field=".".join(path))


def _check_kept_by_hand(model: type[Record]) -> None:
    if model.read_only:
        raise Refusal(_("Only play can change a {noun}.", noun=_(model.noun)))
    if not (model.route or issubclass(model, Sheet | CampaignState)):
        raise Unknown(_("Only play can change a {noun}.", noun=_(model.noun)))


def _fetch(play: Play, params: Delete) -> Record:
    record = play.get_any(params.kind, params.id)
    _check_kept_by_hand(type(record))
    version = play.held[target(params.kind, record.id)].version
    if record.may_edit(play.actor) and params.version not in (None, version):
        raise Stale(_("{name} has changed since you read it.", name=record.title))
    return record
