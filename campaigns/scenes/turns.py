"""Whose turn it is to write: the replies that a member owes, and the mentions yet to be read.

These come from the log, so they are not among `play.prompts()`, which every live page draws.
"""

from collections.abc import Iterable
from typing import Literal

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.log.batches import HEAVIEST, read_run
from campaigns.log.reading import read_entry
from campaigns.models.log import EntryQuerySet
from campaigns.models.store import span
from campaigns.play.access import Seat
from campaigns.transactions import writing
from rules.campaign import Scene
from rules.fields import Json, Model, Seq
from rules.log import Audience
from rules.records import Answer, Prompt
from rules.visibility import SeenEntry, see_entry
from rules.writing.citing import mention_topic

MOST_MENTIONS = 50  # the newest; older ones come up as these are read
DISMISS = "dismiss-prompt"


class DismissPrompt(Model):
    kind: Literal["reply", "mention", "whisper", "news"]
    entry: Seq = Field(description="The prompt's.")


def last_posts(seat: Seat, scenes: Iterable[str]) -> dict[str, SeenEntry]:
    """By scene, the last post in character that this member may read. Two queries in all."""
    seqs = last_post_numbers(seat, scenes)
    found = _seen(seat, seat.campaign.entries.filter(seq__in=seqs), len(seqs))
    return {entry.scene: entry for entry in found if entry.scene}


def last_post_numbers(seat: Seat, scenes: Iterable[str]) -> list[int]:
    posts = _standing(seat).filter(
        scene=OuterRef("id"),
        action__iexact="post",  # A plain match might walk every post, and not the scene's index.
        result__ooc=False,
    )
    last = Subquery(posts.order_by("-seq").values("seq")[:1])
    rows = seat.campaign.scenes.filter(id__in=list(scenes)).annotate(last=last)
    return list(filter(None, rows.values_list("last", flat=True)))


def your_turn(seat: Seat) -> list[tuple[Prompt, SeenEntry]]:
    """Each prompt, oldest first, with the post that it is about."""
    seat, dismissed = with_marks(seat)
    found = [*_mentions(seat, dismissed), *_replies(seat, dismissed)]
    return sorted(found, key=lambda pair: pair[1].seq)


def owes_reply(seat: Seat, scene: Scene, seq: int, by: str | None, dismissed: int) -> bool:
    """For a scene in which this member has a character, given its last post."""
    if scene.closed or scene.hidden or not seat.actor.plays:
        return False
    return by != seat.actor.id and seq > dismissed


def with_marks(seat: Seat) -> tuple[Seat, Json]:
    """The seat with its read marks, which a live region's lacks, and what has been dismissed."""
    mine = seat.campaign.memberships.filter(account=seat.actor.id)
    marks = mine.values_list("read_seq", "read_in_scenes", "dismissed").first() or (0, {}, {})
    marked = Seat(seat.campaign, seat.actor, *marks[:2])
    marked.play = seat.play
    return marked, marks[2]


def dismiss(seat: Seat, which: DismissPrompt) -> None:
    """It is the member's own business, as a read mark is, and leaves no entry."""
    entry = read_entry(seat, which.entry, history=False)
    key = reply_key(entry.scene) if which.kind == "reply" else _mention_key(entry.seq)
    with writing():
        for mine in seat.campaign.memberships.select_for_update().filter(account=seat.actor.id):
            kept = mine.dismissed | {key: max(entry.seq, mine.dismissed.get(key, 0))}
            mine.dismissed = {
                k: seq for k, seq in kept.items() if k != _mention_key(seq) or seq > mine.read_seq
            }
            mine.save(update_fields=["dismissed"])


def reply_key(scene: str | None) -> str:
    return f"reply:{scene}"


def _mention_key(seq: int) -> str:
    return f"mention:{seq}"


def _replies(seat: Seat, dismissed: Json) -> Iterable[tuple[Prompt, SeenEntry]]:
    scenes = [each for each in seat.play.visible(Scene) if each.characters and not each.closed]
    own = seat.campaign.characters.filter(owner=seat.actor.id, deleted_at=None)
    mine = set(own.values_list("id", flat=True)) if scenes else set()
    scenes = [scene for scene in scenes if mine.intersection(scene.characters)]
    last = last_posts(seat, (scene.id for scene in scenes))
    for scene in scenes:
        post, put_away = last.get(scene.id), dismissed.get(reply_key(scene.id), 0)
        if post and owes_reply(seat, scene, post.seq, post.by, put_away):
            character = next(each for each in scene.characters if each in mine)
            text = _("Your turn in %(scene)s: %(name)s wrote last.")
            said = text % {"scene": scene.name, "name": writer_of(post)}
            yield _prompt(seat, "reply", said, post, scene, character), post


def _mentions(seat: Seat, dismissed: Json) -> Iterable[tuple[Prompt, SeenEntry]]:
    topic = mention_topic(seat.actor.id)
    posts = _standing(seat).exclude(by=seat.actor.id)
    naming = span(posts, seat.campaign, topic, seat.read_seq, None)
    seqs = [
        seq
        for seq, scene in naming.values_list("seq", "scene")
        if seq > seat.read_in_scenes.get(scene or "", 0) and _mention_key(seq) not in dismissed
    ][-MOST_MENTIONS:]
    scenes = {scene.id: scene for scene in seat.play.visible(Scene)} if seqs else {}
    for post in _seen(seat, seat.campaign.entries.filter(seq__in=seqs), len(seqs)):
        scene = scenes.get(post.scene or "")
        yield _prompt(seat, *_why_it_is_theirs(seat, post, scene), post, scene, None), post


def _why_it_is_theirs(seat: Seat, post: SeenEntry, scene: Scene | None) -> tuple[str, str]:
    """The prompt's kind, and its text."""
    if post.action != "post":
        return "news", post.text
    names = {"name": writer_of(post), "scene": scene and scene.name}
    if all(each.account != seat.actor.id for each in post.cited.mentions):
        return "whisper", _("%(name)s whispers to you.") % names
    text = _("%(name)s mentions you in %(scene)s.") if scene else _("%(name)s mentions you.")
    return "mention", text % names


def _prompt(
    seat: Seat, kind: str, text: str, post: SeenEntry, scene: Scene | None, character: str | None
) -> Prompt:
    answers = []
    # Without its scene, a reply to a private post would land in the open.
    if seat.actor.plays and (post.scene is None or (scene and not scene.closed)):
        given = {"scene": post.scene, "character": character}
        params = {name: value for name, value in given.items() if value}
        params |= _as_whisper(seat, post, scene)
        answers.append(Answer(label=_("Reply"), action="post", params=params, complete=False))
    which = {"kind": kind, "entry": post.seq}
    return Prompt(
        kind=kind,
        text=text,
        entry=post.seq,
        waits_on=seat.actor.id,
        character=character,
        scene=scene.id if scene else None,
        answers=[*answers, Answer(label=_("Dismiss"), action=DISMISS, params=which)],
        optional=True,
    )


def _as_whisper(seat: Seat, post: SeenEntry, scene: Scene | None) -> Json:
    """A reply is offered to no more people than read the post."""
    if post.audience is Audience.EVERYONE:
        return {}
    players, read = seat.play.players.keys(), {post.by, *post.to}
    if scene and scene.private and read >= players & scene.readers:
        return {}
    return {"audience": Audience.GM.value, "to": sorted((players & read) - {seat.actor.id})}


def writer_of(post: SeenEntry) -> str:
    return post.speaker.name if post.speaker else post.by_name


def _standing(seat: Seat) -> EntryQuerySet:
    return seat.campaign.entries.readable_by(seat.actor).filter(deleted=False, undone_by=None)


def _seen(seat: Seat, rows: EntryQuerySet, count: int) -> list[SeenEntry]:
    run = read_run(rows, count, history=False, heaviest=count * HEAVIEST).entries if count else []
    return list(filter(None, (see_entry(entry, seat.actor) for entry in run)))
