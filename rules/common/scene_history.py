"""Changing who reads what was said: moving a post, and opening a private scene's past."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import Scene
from rules.common.scenes import named_scene
from rules.draft import shared_in
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import CharacterId, Seq
from rules.log import Audience, LogEntry
from rules.people import Role
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _, listed


class MovePost(Params):
    entry: Seq = Field(title=_("Entry"))
    widen: bool = Field(
        False,
        title=_("Let more people read it"),
        description=_("Without this, a move that would show it to anyone new is refused."),
    )


class PostMoved(Result):
    entry: int
    name: str
    writer: str = ""

    def sentence(self) -> str:
        return _("A post by {writer} is moved to {name}.", writer=self.writer, name=self.name)


@action("move-post", _("Move the post"), button=_("Move"))
def move_post(play: Play, params: MovePost) -> PostMoved:
    """Move a post to `scene`. It takes that scene's audience, but a whisper stays a whisper."""
    scene = named_scene(play)
    post = play.entry(params.entry, action="post")
    if post.by != play.actor.id and not play.actor.is_gm:
        raise Forbidden(_("Only its author or the GM can change a post."))
    if post.scene == scene.id:
        raise Refusal(_("That post is already in {name}.", name=scene.name), field="scene")
    if scene.closed:
        raise Refusal(_("{name} is closed, so it takes no more posts.", name=scene.name))
    if author := play.member(post.by):
        scene.check_admits(author, field="scene")  # An author always reads her own post.

    readers = _readers_of(play, scene)
    if post.is_secret and not is_shared(post):
        post.readers = {each: name for each, name in post.readers.items() if each in readers}
    else:
        new = [name for each, name in readers.items() if not _reads(post, each)]
        if (new or (post.is_secret and not scene.is_secret)) and not params.widen:
            raise Refusal(_wider(scene, new), field="widen")
        post.about = [each for each in post.about if each != shared_in(post.scene)]
        _share(post, scene, readers)
    post.scene = scene.id
    return PostMoved(entry=post.seq, name=scene.name, writer=post.voice)


def is_shared(entry: LogEntry) -> bool:
    """Whether it is secret only because its scene was private."""
    return entry.audience is Audience.GM and shared_in(entry.scene) in entry.about


def _readers_of(play: Play, scene: Scene) -> dict[str, str]:
    """By id, the names of those who read the scene, beside the GMs."""
    return {each.id: each.username for each in play.players.values() if scene.admits(each)}


def _reads(entry: LogEntry, account: str) -> bool:
    return not entry.is_secret or account == entry.by or account in entry.readers


def _wider(scene: Scene, names: list[str]) -> str:
    if not scene.is_secret:
        return _("In {name}, everyone would read this post. Say that you mean it.", name=scene.name)
    message = _("In {name}, {people} would read this post too. Say that you mean it.")
    return message.format(name=scene.name, people=listed(names))


def _share(entry: LogEntry, scene: Scene, readers: dict[str, str]) -> None:
    """Give it to all who read the scene."""
    if not scene.is_secret:
        entry.audience, entry.readers = Audience.EVERYONE, {}
        return
    entry.audience = Audience.GM
    entry.readers = {each: name for each, name in readers.items() if each != entry.by}
    entry.about = sorted({*entry.about, shared_in(scene.id)})


def reveal_within(play: Play, entry: LogEntry, scene: Scene) -> None:
    """A secret of a private scene is told to that scene, since the entry would give it away."""
    readers = _readers_of(play, scene)
    if entry.audience is Audience.GM and all(_reads(entry, each) for each in readers):
        message = _("Everyone in {name} can see that, and the scene is private.")
        raise Refusal(message.format(name=scene.name))
    _share(entry, scene, readers)


class OpenPast(Params):
    characters: list[CharacterId] = Field(
        [],
        max_length=200,
        title=_("To the players of"),
        description=_("With nobody chosen, everyone in the scene."),
    )


class PastOpened(Result):
    name: str
    entries: int = Field(description="How many have new readers.")

    def sentence(self) -> str:
        return _("The GM opens the past of {name}.", name=self.name)

    def finish(self, entry: LogEntry) -> None:
        # It builds on none of them, so each can still be undone.
        entry.about = [each for each in entry.about if not each.startswith(f"{entry.stored_as}:")]


@action("open-past", _("Open the past"), role=Role.GM)
def open_past(play: Play, params: OpenPast) -> PastOpened:
    """Let those in `scene` read what was said there in private before they came.

    Whispers and secret rolls stay secret. If the scene is no longer private, everyone reads it.
    """
    scene = named_scene(play)
    if scene.hidden:
        raise Refusal(_("Open its scene first: {name} is hidden.", name=scene.name))
    readers, opened = _chosen_readers(play, scene, params.characters), 0
    for entry in _shared_entries(play, scene):
        new = {each: name for each, name in readers.items() if not _reads(entry, each)}
        if scene.private or params.characters:
            entry.readers = entry.readers | new
            opened += bool(new)
        else:
            _share(entry, scene, {})
            opened += 1
    if not opened:
        raise Refusal(_("They can already read all that was said in {name}.", name=scene.name))
    return PastOpened(name=scene.name, entries=opened)


def _chosen_readers(play: Play, scene: Scene, characters: list[str]) -> dict[str, str]:
    owners = set()
    for each in characters:
        sheet = play.get(Sheet, each)
        if sheet.id not in scene.characters:
            message = _("{name} is not in {scene}.", name=sheet.name, scene=scene.name)
            raise Invalid(message, field="characters")
        play.leave_unnamed(sheet)
        owners.add(sheet.owner)
    readers = _readers_of(play, scene)
    return {each: name for each, name in readers.items() if each in owners or not owners}


def _shared_entries(play: Play, scene: Scene) -> list[LogEntry]:
    found = play.store.entries(about=[shared_in(scene.id)])
    return [play.adopt(each) for each in found if is_shared(each)]
