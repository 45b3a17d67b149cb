"""When an import is undone its posts go too, and they come back if that is undone."""

from typing import Any

from django.db.models import F

from campaigns.models import Entry
from campaigns.models.log import EntryQuerySet
from rules.imports.old_threads import ThreadImported, import_thread
from rules.log import UNDO, Audience, LogEntry
from rules.quiet import WITHDRAWN_POST


def follow_undo(sender: object, campaign_id: str, entry: LogEntry, **unused: Any) -> None:
    """In one statement, since an undo that listed ten thousand changes would be as large again."""
    if entry.action != UNDO:
        return
    log = Entry.objects.filter(campaign_id=campaign_id)
    for change in entry.changes:
        if (change.kind, change.path) != (LogEntry.stored_as, ["undone_by"]):
            continue
        for opening in log.filter(seq=int(change.id), action=import_thread.name):
            count = ThreadImported.of(opening.as_record()).posts
            posts = log.filter(seq__gt=opening.seq, seq__lte=opening.seq + count)
            if change.new:
                _withdraw(posts.filter(action="post", undone_by=None), change.new)
            else:
                _bring_back(posts.filter(action=WITHDRAWN_POST, undone_by=change.old))


def _withdraw(posts: EntryQuerySet, undo: int) -> None:
    # `revealed_by` remembers which were open, for if the undo is itself undone.
    posts.filter(audience=Audience.EVERYONE).update(audience=Audience.GM, revealed_by=undo)
    posts.update(action=WITHDRAWN_POST, undone_by=undo)


def _bring_back(posts: EntryQuerySet) -> None:
    posts.filter(revealed_by=F("undone_by")).update(audience=Audience.EVERYONE, revealed_by=None)
    posts.update(action="post", undone_by=None)
