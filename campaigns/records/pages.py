"""Making, editing in place and deleting records of any kind."""

import json

from django.http import Http404, HttpRequest, HttpResponse
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaigns.forms.controls import Control
from campaigns.forms.dialog import Dialog, given_values, json_field
from campaigns.forms.merging import Clash, Kept, merge
from campaigns.forms.reading import filled_in, read
from campaigns.forms.shapes import Shape, shape_in, shape_of
from campaigns.members import joining
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.transactions import writing
from campaigns.views.pages import done, refused, seated
from campaigns.views.policy import counts_against, unless_previewed
from rules.campaign import CampaignState, Member
from rules.common import editing
from rules.dice import Dice
from rules.errors import Forbidden, Problem, Stale
from rules.fields import Json
from rules.paths import ABSENT, merged, put, reach
from rules.records import Record
from rules.sheets import Sheet
from rules.validation import parse
from rules.visibility import Seen
from rules.writing.forum_secrets import refuse_forum_secrets


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def create(request: HttpRequest, seat: Seat, stored_as: str) -> HttpResponse:
    given = given_values(request)
    model = seat.game.model(stored_as, given)
    if not model.may_create(seat.actor):
        raise Forbidden(_("You can't make one of those here."))
    asked = model.asked_at_creation
    may_hide = seat.actor.is_gm and "hidden" in model.model_fields and "hidden" not in asked
    shape = shape_of(model).only(*asked, *(["hidden"] if may_hide else []))
    builder = model.builder(seat.play)
    dialog = Dialog(request, seat, shape.with_defaults(builder.defaults), given)
    if "form-random" in request.POST:
        dialog.values |= builder.at_random(Dice())
    if dialog.sent:
        try:
            params = {"kind": stored_as, "values": dialog.checked_values()}
            entry = perform(seat, editing.create, params, key=idempotency_key(request))
        except Problem as problem:
            dialog.problem = problem
        else:
            assert entry is not None
            if issubclass(model, Sheet):
                return HttpResponseClientRedirect(
                    reverse("sheet", args=[editing.Written.of(entry).id])
                )
            return done(entry.text)
    own_form = f"{seat.game.key}/new_{stored_as}.html"
    return dialog.draw(
        title=_("A new %(noun)s") % {"noun": _(model.noun)},
        button=_("Create"),
        fields=[own_form],
        # A game's own form doesn't know of this field, and what was meant as secret must stay so.
        asks_hidden=may_hide and _exists(own_form),
        building=builder.context(dialog.values),
    )


@require_POST
@seated
def edit_in_place(request: HttpRequest, seat: Seat, stored_as: str, record_id: str) -> HttpResponse:
    """Saves one field. `was` is what the page showed, so that nobody's edit is lost unseen."""
    field = _Field(request, seat, stored_as, record_id)
    try:
        # "Keep mine" overrules the value that was shown beside it, and no later one.
        was = json_field(request, "overwrite" if "overwrite" in request.POST else "was", "null")
        value = read(field.shape, request.POST, "value")
        refuse_forum_secrets({field.path[-1]: value})
        field.save(value, was)
    except Stale as problem:
        now = field.current()
        return refused(request, problem, theirs=field.control(now), shown=json.dumps(now))
    except Problem as problem:
        return refused(request, problem)
    return trigger_client_event(HttpResponse(), "saved", {"was": json.dumps(field.current())})


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def edit_in_dialog(
    request: HttpRequest, seat: Seat, stored_as: str, record_id: str
) -> HttpResponse:
    """For a field with several parts, such as a list of items."""
    field = _Field(request, seat, stored_as, record_id)
    if not field.seen().editable:
        raise Forbidden(_("You can't edit this."))
    was = json_field(request, "was", "null") if request.method == "POST" else field.current()
    name = field.path[-1]
    shape = Shape("group", children={name: field.shape})
    dialog = Dialog(request, seat, shape, {name: was} if request.method == "GET" else {})
    dialog.draft = json.dumps(field.path)
    clashes: list[Clash] = []
    if dialog.sent:
        try:
            typed, theirs, said = (
                dialog.checked_values().get(name, ABSENT),
                field.current(),
                _("Saved."),
            )
            if theirs != was:
                typed, clashes = merge(was, field.as_saved(typed, theirs), theirs)
                dialog.values[name], was = typed, theirs
                said = _("Saved, along with what someone else changed meanwhile.")
            if not clashes:
                field.save(typed, was)
                return done(said)
        except Problem as problem:
            dialog.problem = problem
    dialog.values.setdefault(name, filled_in(field.shape, ABSENT, None))
    return dialog.draw(
        title=field.seen().title,
        button=_("Save"),
        fields=[f"{seat.game.key}/edit_{name}.html"],
        carried={"path": json.dumps(field.path), "was": json.dumps(was)},
        clashes=[field.describe(clash) for clash in clashes],
    )


@require_POST
@seated
def delete(request: HttpRequest, seat: Seat, stored_as: str, record_id: str) -> HttpResponse:
    params = {"kind": stored_as, "id": record_id}
    with writing():
        if stored_as == Member.stored_as and "revoke-invites" in request.POST:
            joining.revoke_all_invites(seat)
        entry = perform(seat, editing.delete, params, key=idempotency_key(request))
    if stored_as == CampaignState.stored_as or record_id == seat.actor.id:
        return HttpResponseClientRedirect(reverse("home"))
    if stored_as == Sheet.stored_as:
        return HttpResponseClientRedirect(reverse("cast", args=[seat.campaign.id]))
    return done(entry.text if entry else "")


def _exists(template: str) -> bool:
    try:
        get_template(template)
    except TemplateDoesNotExist:
        return False
    return True


class _Field:
    """The field that a request names by its `path`."""

    def __init__(self, request: HttpRequest, seat: Seat, stored_as: str, record_id: str) -> None:
        self.request, self.seat, self.record = request, seat, (stored_as, record_id)
        path = json_field(request, "path", "[]")
        if not (path and isinstance(path, list) and all(isinstance(step, str) for step in path)):
            raise Http404
        self.path: list[str] = path
        model: type[Record] = self.seen().model
        try:
            self.shape = shape_in(seat.play, model).at(self.path)
        except KeyError:
            raise Http404 from None

    def seen(self) -> Seen:
        return self.seat.see(*self.record)

    def current(self) -> object:
        value = reach(self.seen().json(), self.path)
        return None if value is ABSENT else value

    def control(self, value: object, *inside: str) -> Control:
        return Control(self.seat.play, self.shape.at(inside), given=value)

    def describe(self, clash: Clash) -> Json:
        steps = (clash.path[:n] for n in range(1, len(clash.path) + 1))
        mine, theirs = (
            [] if value is ABSENT else self.control(value, *clash.path).words
            for value in (clash.mine, clash.theirs)
        )
        kept = {
            Kept.MINE: _("The form has yours."),
            Kept.THEIRS: _("The form has theirs."),
            Kept.BOTH: _("The form has both."),
        }
        where = [self.control(None, *step).label for step in steps] or [self.control(None).label]
        return {"where": where, "mine": mine, "theirs": theirs, "kept": kept[clash.kept]}

    def as_saved(self, typed: object, over: object) -> object:
        """With its defaults filled in, so that what wasn't touched compares as unchanged."""
        record = self.seat.play.get_any(*self.record)
        values = merged(record, record.stored(), self._patch(typed, over))
        edited = parse(type(record), {**values, "id": record.id})
        return reach(self.seat.play.show(edited).json(), self.path)

    def save(self, typed: object, was: object) -> None:
        params = {
            "kind": self.record[0],
            "id": self.record[1],
            "values": self._patch(typed, was),
            "expect": [{"path": self.path, "value": was}],
        }
        perform(self.seat, editing.edit, params)

    def _patch(self, typed: object, was: object) -> Json:
        values: Json = {}
        put(values, self.path, filled_in(self.shape, typed, was))
        return values
