"""Finding words in the log. On SQLite a trigram index narrows the search; elsewhere it scans."""

import sqlite3
from typing import Any

from django.db import connections
from django.db.models import Lookup, Q
from django.db.models.expressions import F

from campaigns.log.batches import in_batches
from campaigns.models.log import fold
from campaigns.play.access import Seat

MOST_WORDS = 12
TRIGRAM = 3

_ADD = "INSERT INTO entry_words(rowid, searchable) VALUES(new.id, new.searchable);"
_REMOVE = """INSERT INTO entry_words(entry_words, rowid, searchable)
    VALUES('delete', old.id, old.searchable);"""
INDEX = """CREATE VIRTUAL TABLE IF NOT EXISTS entry_words USING fts5(
    searchable, content='campaigns_entry', content_rowid='id',
    tokenize='trigram case_sensitive 1', detail='none', columnsize=0)"""
TRIGGERS = {
    "entry_words_add": f"AFTER INSERT ON campaigns_entry BEGIN {_ADD} END",
    "entry_words_remove": f"AFTER DELETE ON campaigns_entry BEGIN {_REMOVE} END",
    "entry_words_edit": f"AFTER UPDATE OF searchable ON campaigns_entry BEGIN {_REMOVE} {_ADD} END",
}


def having_words(text: str) -> Q:
    words = fold(text).split()[:MOST_WORDS]
    exact = Q(*(("searchable__contains", word) for word in words))
    trigrams = {word[n : n + TRIGRAM] for word in words for n in range(len(word) - TRIGRAM + 1)}
    if not (trigrams and _indexed(connections["default"])):
        return exact
    quoted = ('"{}"'.format(each.replace('"', '""')) for each in sorted(trigrams))
    return exact & Q(HasTrigrams(F("id"), " ".join(quoted)))


def in_secrets(seat: Seat, text: str, *, with_dice: bool) -> list[int]:
    """The posts that match with the help of secrets that this reader gets."""
    words, found = fold(text).split()[:MOST_WORDS], []
    posts = seat.campaign.entries.filter(has_secrets=True).readable_by(seat.actor)
    for batch in in_batches(posts, history=False):
        for post in batch:
            secrets = [each for each in post.secrets if post.shares(each, seat.actor)]
            speaker = post.speaker.name if post.speaker else ""
            said = fold(" ".join([speaker, post.text, post.note, *(s.text for s in secrets)]))
            rolled = post.rolls or any(each.rolls for each in secrets)
            if secrets and (rolled or not with_dice) and all(word in said for word in words):
                found.append(post.seq)
    return found


class HasTrigrams(Lookup[str]):
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        row, params = self.process_lhs(compiler, connection)
        return f"{row} IN (SELECT rowid FROM entry_words WHERE entry_words MATCH %s)", (
            *params,
            self.rhs,
        )


def _indexed(connection: Any) -> bool:
    return bool(connection.vendor == "sqlite" and sqlite3.sqlite_version_info >= (3, 34))


def keep_index(using: str, **signal: Any) -> None:
    """After every migration, since one that rebuilds the table drops its triggers."""
    connection = connections[using]
    if not (_indexed(connection) and "campaigns_entry" in connection.introspection.table_names()):
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        if TRIGGERS.keys() <= {name for (name,) in cursor.fetchall()}:
            return
        cursor.execute(INDEX)
        cursor.execute("INSERT INTO entry_words(entry_words) VALUES('rebuild')")
        for name, trigger in TRIGGERS.items():
            cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {trigger}")
