"""Makes a scene of an old thread."""

from itertools import islice

from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.models import Campaign, Entry
from campaigns.old_threads.posts import OldPost
from campaigns.old_threads.reading import Thread, Uploads, read_thread
from campaigns.play.access import Seat
from campaigns.play.perform import lock, perform
from campaigns.transactions import writing
from rules.draft import shared_in
from rules.errors import Invalid
from rules.fields import Id, Line, Model
from rules.imports.old_threads import import_thread
from rules.log import Audience, LogEntry, Speaker, target
from rules.sheets import Sheet
from rules.writing.syntax import folded

BATCH = 250


class ThreadChoices(Model):
    name: Line = Field("", description="The scene's. By default, the thread's title.")
    hidden: bool = Field(False, description="Players know nothing of the scene, or its posts.")
    authors: dict[str, Id | None] = Field(
        {}, description="Each author's character, or null for none. By default, as suggested."
    )


def require_importer(seat: Seat) -> None:
    seat.play.require_gm(_("Only the GM can import a thread."))


def read_for(seat: Seat, uploads: Uploads, encoding: str) -> Thread:
    account = seat.campaign.memberships.get(account=seat.actor.id).account
    return read_thread(uploads, account.zone, encoding)


def suggested(seat: Seat, thread: Thread) -> dict[str, str | None]:
    """The character of an author's name or first name, or the only one that a player of it has."""
    cast = [sheet for sheet in seat.play.all(Sheet) if not sheet.hidden]
    players = {account: each.username for account, each in seat.play.players.items()}
    found: dict[str, set[str]] = {}
    for sheet in cast:
        for name in (sheet.name, sheet.name.split(" ")[0], players.get(sheet.owner or "", "")):
            found.setdefault(folded(name), set()).add(sheet.id)
    matches = {author: found.get(folded(author), set()) for author, _posts in thread.authors}
    return {author: min(ids) if len(ids) == 1 else None for author, ids in matches.items()}


def import_posts(seat: Seat, thread: Thread, choices: ThreadChoices, *, key: str = "") -> LogEntry:
    """All of them or none. Gives the entry that made the scene, which the posts follow."""
    name = choices.name or thread.title
    if not name:
        raise Invalid(_("Give the scene a name."), field="name")
    params = {"name": name, "hidden": choices.hidden, "posts": len(thread.posts)}
    with writing():
        before = lock(seat.campaign.id).seq
        entry = perform(seat, import_thread, params, key=key)
        assert entry is not None
        if entry.seq > before:  # and it is not the answer to a request that was sent twice
            _append(seat.campaign, entry, thread.posts, _speakers(seat, thread, choices))
    return entry


def _speakers(seat: Seat, thread: Thread, choices: ThreadChoices) -> dict[str, Speaker]:
    chosen = suggested(seat, thread)
    if strangers := choices.authors.keys() - chosen.keys():
        message = _("Nobody named “%(name)s” writes in this thread.") % {
            "name": min(strangers)[:100]
        }
        raise Invalid(message, field="authors")
    speakers = {}
    for author, character in (chosen | choices.authors).items():
        if character is None:
            continue
        sheet = seat.play.find(Sheet, character)
        if sheet is None:
            message = _("There is no such character for %(name)s.") % {"name": author}
            raise Invalid(message, field="authors")
        if sheet.hidden:
            message = _("%(name)s is hidden, and these posts would give that away.")
            raise Invalid(message % {"name": sheet.name}, field="authors")
        speakers[author] = Speaker.model_validate(sheet, from_attributes=True)
    return speakers


def _append(
    campaign: Campaign, opening: LogEntry, posts: list[OldPost], speakers: dict[str, Speaker]
) -> None:
    seqs: dict[int | None, int] = {}

    def row_of(seq: int, post: OldPost) -> Entry:
        speaker = speakers.get(post.author)
        about = [target(Sheet.stored_as, speaker.id)] if speaker else []
        if opening.is_secret and not post.is_secret:
            about.append(shared_in(opening.scene))  # so that "Open the past" shows it
        assert post.at is not None
        entry = LogEntry(
            id=str(seq),
            seq=seq,
            action="post",
            at=post.at,
            by=None,
            by_name=post.author,
            scene=opening.scene,
            audience=Audience.GM if post.is_secret else opening.audience,
            readers={},
            speaker=speaker,
            text=post.text,
            note="",
            rolls=[],
            result={"text": post.text, "source": post.text, "ooc": False, "checks": []},
            changes=[],
            about=about,
            imported=True,
            reply_to=seqs.get(post.reply_to),
        )
        seqs.setdefault(post.id, seq)
        row = Entry(campaign_id=campaign.id)
        row.fill(entry)
        return row

    rows = (row_of(seq, post) for seq, post in enumerate(posts, start=opening.seq + 1))
    while batch := list(islice(rows, BATCH)):
        Entry.objects.add_all(batch)
    campaign.seq = opening.seq + len(posts)
    campaign.save(update_fields=["seq"])
