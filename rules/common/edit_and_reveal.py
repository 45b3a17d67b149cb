"""Changing an entry after the fact. Its dice are never touched."""

from typing import Literal

from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import Scene
from rules.common.posts import PostText, post
from rules.common.scene_history import reveal_within
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import Prose, Seq
from rules.log import Audience, Earlier, LogEntry
from rules.passages import Passage, Secret
from rules.people import Role
from rules.play import Play
from rules.text import _
from rules.writing.citing import file_post
from rules.writing.drafting import Written, check_reach
from rules.writing.redrafting import only_dice, rewrite
from rules.writing.secret_lines import stretches

# An edit rewrites the post's whole history, so that has an end.
MOST_EDITS = 1000
LONGEST_HISTORY = 5_000_000


class OnEntry(Params):
    entry: Seq = Field(title=_("Entry"))


class EditPost(OnEntry):
    text: PostText = Field(
        title=_("Text"), description=_("Its dice stay as they fell, and an edit rolls no new ones.")
    )


class DeletePost(OnEntry):
    text: Prose = Field("", title=_("Why"))


class Amended(Result):
    entry: int
    how: Literal["edited", "deleted", "revealed"] | None = None
    words: str = Field("", description="Why it was deleted, or what was revealed.")
    name: str = Field("", description="Whose post was edited or deleted.")

    def sentence(self) -> str:
        sentences = {
            "edited": _("A post by {name} is edited."),
            "deleted": _("A post by {name} is deleted. {words}"),
            "revealed": _("The GM reveals a secret: {words}"),
        }
        return sentences.get(self.how or "", "").format(name=self.name, words=self.words).strip()


@action("edit-post", _("Edit the post"), button=_("Save"))
def edit_post(play: Play, params: EditPost) -> Amended:
    """Change a post's text. It is flagged as edited, and keeps what it said before."""
    entry = _own_post(play, params.entry)
    _check_room_for_edit(entry)
    written = rewrite(play, entry, stretches(play, params.text))
    if entry.text and not (written.public.text or entry.is_secret):
        message = _("Others have seen this post, so it can't all be secret. Delete it instead.")
        raise Refusal(message, field="text")
    for secret in written.secrets:
        check_reach(play, entry, secret.readers if secret.text else {})
    if _said(entry.secrets) != _said(written.secrets) and written.keeps(entry.open_passage):
        _rewrite_secrets(play, entry, written)
    else:
        _rewrite(play, entry, written)
    return Amended(entry=entry.seq, how="edited", name=entry.voice)


@action("delete-post", _("Delete the post"))
def delete_post(play: Play, params: DeletePost) -> Amended:
    """Take a post's text out of the story. Its dice and its history stay."""
    entry = _own_post(play, params.entry)
    nothing = Passage(text="", source="")
    _rewrite(play, entry, Written(nothing, only_dice(entry.secrets, nothing)))
    entry.deleted = True
    return Amended(entry=entry.seq, how="deleted", words=params.text, name=entry.voice)


def _own_post(play: Play, seq: int) -> LogEntry:
    entry = play.entry(seq, action=post.name)
    if entry.by != play.actor.id and not play.actor.is_gm:
        raise Forbidden(_("Only its author or the GM can change a post."))
    if entry.deleted:
        raise Refusal(_("That post was deleted."))
    return entry


def _check_room_for_edit(entry: LogEntry) -> None:
    kept = sum(len(earlier.text) for earlier in entry.history)
    if len(entry.history) >= MOST_EDITS or kept + len(entry.text) > LONGEST_HISTORY:
        message = _(
            "A post keeps {edits:,} earlier texts at most, of {length:,} characters in all. "
            "Write a new post instead.",
            edits=MOST_EDITS,
            length=LONGEST_HISTORY,
        )
        raise Refusal(message)


def _rewrite(play: Play, entry: LogEntry, written: Written) -> None:
    public = written.public
    entry.history.append(Earlier(text=entry.text, until=play.now, changed_by=play.actor.name))
    entry.text, entry.cited, entry.secrets = public.text, public.cited, written.secrets
    entry.result = entry.result | {"text": public.text, "source": public.source}
    file_post(play, entry)
    play.scene_id = entry.scene


def _rewrite_secrets(play: Play, entry: LogEntry, written: Written) -> None:
    """The others learn nothing of it: no flag, no history, and not this edit's own entry."""
    changed = set(_said(entry.secrets)) ^ set(_said(written.secrets))
    told = {account for _source, readers in changed for account in readers}
    why = _("Only its secrets have changed.")
    play.restrict({*told, *filter(None, [entry.by])}, why=why)
    entry.secrets = written.secrets
    file_post(play, entry)
    play.scene_id = entry.scene


def _said(secrets: list[Secret]) -> list[tuple[str, frozenset[str]]]:
    return [(each.source, frozenset(each.readers)) for each in secrets if each.source]


@action("reveal", _("Reveal"), role=Role.GM)
def reveal(play: Play, params: OnEntry) -> Amended:
    """Show a secret entry to everyone; in a private scene, to everyone there."""
    entry = play.get(LogEntry, str(params.entry))
    if entry.audience is Audience.EVERYONE:
        raise Refusal(_("Everyone can already see that."))
    if play.asked_for_secrecy:
        raise Invalid(_("A secret can only be revealed to everyone."), field="audience")
    if entry.secrets and not entry.text:
        raise Refusal(_("That post is nothing but secrets. Edit it to give it some open words."))
    scene = play.find(Scene, entry.scene)
    if scene and scene.hidden:
        raise Refusal(_("That entry's scene, {name}, is hidden. Open it first.", name=scene.name))
    if scene and scene.private:
        reveal_within(play, entry, scene)
    else:
        entry.audience, entry.readers = Audience.EVERYONE, {}
    entry.revealed_by = play.seq
    play.scene_id = entry.scene
    return Amended(entry=entry.seq, how="revealed", words=entry.text)


reveal.unveils = True
