"""An entry, a scene, a recap, a sheet or the cast's standing, written out for a forum."""

from dataclasses import dataclass
from typing import Literal, Self

from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from campaigns.forms.controls import Control
from campaigns.forms.shapes import shape_in
from campaigns.log.reading import latest, read_entry
from campaigns.play.access import Seat
from campaigns.sessions.recaps import kept_recap
from campaigns.sharing.markup import MARKUPS, Markup
from campaigns.sharing.public import PARTY, outside_view, overlay_path, public_path
from campaigns.views.links import link_for_others
from rules.campaign import Scene
from rules.common.sessions import Session
from rules.errors import Refusal
from rules.fields import Id, Mark, Model, Seq
from rules.log import Audience, LogEntry
from rules.sheets import Sheet
from rules.visibility import Seen, SeenEntry

IN_A_SCENE = 100


class CopyQuery(Model):
    markup: Literal["bbcode", "markdown"] = "bbcode"
    entry: Seq | None = Field(None, description="A roll, a post or a round's summary.")
    character: Id | None = Field(None, description="A sheet.")
    scene: Id | None = Field(None, description=f"Its last {IN_A_SCENE} entries, less bookkeeping.")
    session: Id | None = Field(None, description="Its recap. With none of these, the cast.")

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if self.entry and self.character:
            raise ValueError(_("Give an entry or a character, not both."))
        if sum(map(bool, (self.entry or self.character, self.scene, self.session))) > 1:
            raise ValueError(_("Give one thing to copy."))
        return self


@dataclass(frozen=True)
class Copied:
    text: str
    url: str | None = None  # its public link, if the GM has turned those on
    overlay: str | None = None  # likewise, for a character or the party


def copy(request: HttpRequest, seat: Seat, wanted: CopyQuery) -> Copied:
    outside, markup, path = outside_view(seat.campaign), MARKUPS[wanted.markup], None
    if wanted.scene:
        if seat.play.get(Scene, wanted.scene).is_secret:
            raise Refusal(_("That scene is not for everyone, so it can't be copied out."))
        return Copied(_write_scene(markup, outside, wanted.scene))
    if wanted.session:
        return Copied(_write_recap(markup, outside, wanted.session))
    if wanted.entry:
        if read_entry(seat, wanted.entry, history=False).audience is not Audience.EVERYONE:
            raise Refusal(_("That entry is secret. It can be copied once the GM reveals it."))
        entry = read_entry(outside, wanted.entry, history=False)
        text = write_entry(markup, entry)
        if entry.rolls:
            path = public_path(seat.campaign, LogEntry.stored_as, str(entry.seq))
    elif wanted.character:
        if seat.play.get(Sheet, wanted.character).hidden:
            raise Refusal(_("That character is hidden, so it can't be copied out."))
        text = _write_sheet(markup, outside, outside.see(Sheet.stored_as, wanted.character))
        path = public_path(seat.campaign, Sheet.stored_as, wanted.character)
    else:
        cast = map(outside.play.show, outside.play.visible(Sheet))
        text = "\n".join(markup.item + _standing(markup, sheet) for sheet in cast)
    live = None if wanted.entry else overlay_path(seat.campaign, wanted.character or PARTY)
    overlay = live and link_for_others(request, live)
    if path is None:
        return Copied(text, overlay=overlay)
    url = link_for_others(request, path)
    return Copied(f"{text}\n{markup.address(_('See it on Bellpull'), url)}", url, overlay)


def write_entry(markup: Markup, entry: SeenEntry) -> str:
    who = entry.speaker.name if entry.speaker else entry.by_name or _("Someone")
    flags = {
        _("typed dice"): entry.typed,
        _("out of character"): entry.result.get("ooc"),
        _("deleted") if entry.deleted else _("edited"): entry.edited,
        _("undone"): entry.undone,
        _("imported"): entry.imported,
    }
    tags = ", ".join([f"#{entry.seq}", *(name for name, raised in flags.items() if raised)])
    lines = [f"{markup.bold(who)} ({tags})"]
    if entry.action == "post":
        lines.append(markup.post(entry.text))
        # Whatever the text has been edited to say, these are the dice that fell.
        lines += [markup.sentence(f"{r.expression}: {r.working} = {r.total}") for r in entry.rolls]
    else:
        lines.append(markup.sentence(entry.text))
    if entry.action in ("start-scene", "open-scene"):
        lines.append(markup.post(entry.result.get("description", "")))
    if entry.note:
        lines.append(markup.note(entry.note))
    return "\n".join(filter(None, lines))


def _write_scene(markup: Markup, outside: Seat, scene: str) -> str:
    entries = latest(outside, scene=scene, limit=IN_A_SCENE).entries
    told = (each for each in entries if not (each.bookkeeping or each.undone or each.deleted))
    return "\n\n".join(write_entry(markup, each) for each in told)


def _write_recap(markup: Markup, outside: Seat, session_id: str) -> str:
    session = outside.play.get(Session, session_id)
    recap = kept_recap(outside.play, session)
    turns = [markup.item + markup.sentence(each.text) for each in recap.turning_points]
    # Who walked where is in the scenes themselves.
    told = (
        (each.name, [c.text for c in each.changes if c.field != "scene"]) for each in recap.changed
    )
    changed = [
        f"{markup.item}{markup.bold(name)}: {markup.sentence('; '.join(lines))}"
        for name, lines in told
        if lines
    ]
    parts = [
        markup.bold(session.name),
        markup.post(session.summary),
        *map("\n".join, (turns, changed)),
    ]
    return "\n\n".join(filter(None, parts))


def _standing(markup: Markup, sheet: Seen) -> str:
    status = [] if sheet.status == "active" else [getattr(sheet.status, "label", sheet.status)]
    words = ", ".join([*status, *(sheet.in_brief if sheet.whole else [])])
    return (
        f"{markup.bold(sheet.name)}: {markup.escape(words)}" if words else markup.bold(sheet.name)
    )


def _write_sheet(markup: Markup, outside: Seat, sheet: Seen) -> str:
    lines = [
        f"{markup.bold(sheet.name)} ({markup.escape(_(sheet.noun))})",
        markup.post(sheet.description),
    ]
    seen, shapes = sheet.json(), shape_in(outside.play, sheet.model).children
    for name, shape in shapes.items():
        its_own = name in ("status", "notes") or name not in Sheet.model_fields
        bookkeeping = Mark.BY_PLAY in shape.traits or (
            shape.widget == "flag" and seen.get(name) == shape.default
        )
        if name in seen and its_own and not bookkeeping:
            control = Control(outside.play, shape, given=seen[name], around=seen)
            if words := _all_words(control):
                is_prose = Mark.PROSE in shape.traits
                value = markup.post(seen[name]) if is_prose else markup.sentence("; ".join(words))
                lines.append(f"{markup.bold(control.label)}: {value}")
    return "\n".join(filter(None, lines))


def _all_words(control: Control) -> list[str]:
    """Unlike `words`, this keeps an attribute that stands at its default."""
    if control.shape.widget != "group" or control.value is None:
        return control.words
    parts = (control[name] for name in control.shape.children)
    return [f"{each.label} {', '.join(each.words)}" for each in parts if each.words]
