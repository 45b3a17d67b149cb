"""The index that search narrows by: every three characters in a row of a folded text.

A table that has it keeps its open words in `searchable`, and the rest in `searchable_secrets`.
SQLite has FTS5 for this. For PostgreSQL a migration makes a GIN index over an array, which unlike
pg_trgm needs no extension.
"""

import sqlite3
from typing import Any

from django.db import connection, connections
from django.db.models import BooleanField, F, Func, Q

from rules.search.terms import trigrams

INDEXES = {"campaigns_entry": "entry_words", "campaigns_pagewords": "page_words"}
COLUMNS = ("searchable", "searchable_secrets")
MOST_TRIGRAMS = 24  # More would narrow little further, and each is a list to read.


def containing(terms: list[str]) -> Q:
    """Rows with all the terms in their open words, found without the index."""
    return Q(*(Q(searchable__contains=term) for term in terms)) if terms else Q(pk__in=[])


def having(terms: list[str], *, with_secrets: bool | Q = False) -> Q:
    """Rows with all the terms. Secrets count in those rows that `with_secrets` allows."""
    if not terms:
        return Q(pk__in=[])
    openly = containing(terms)
    anywhere = Q(*(Q(searchable__contains=t) | Q(searchable_secrets__contains=t) for t in terms))
    if isinstance(with_secrets, Q):
        exactly = openly | (with_secrets & anywhere)
    else:
        exactly = anywhere if with_secrets else openly
    return exactly & Q(HasTrigrams(terms)) if _can_index(connection) else exactly


class HasTrigrams(Func):
    output_field = BooleanField()

    def __init__(self, terms: list[str]) -> None:
        super().__init__(F("id"), *map(F, COLUMNS))
        every = list(dict.fromkeys(each for term in terms for each in trigrams(term)))
        self.trigrams = every[:: 1 + len(every) // (MOST_TRIGRAMS + 1)]

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, Any]:
        row: Any = self.source_expressions[0]
        index = INDEXES[row.target.model._meta.db_table]
        sql = f"{compiler.compile(row)[0]} IN (SELECT rowid FROM {index} WHERE {index} MATCH %s)"
        return sql, [" ".join(f'"{each}"' for each in self.trigrams)]

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, Any]:
        columns = (compiler.compile(each)[0] for each in self.source_expressions[1:])
        return f"bellpull_trigrams({' || '.join(columns)}) @> %s::text[]", [self.trigrams]


def _can_index(database: Any) -> bool:
    return bool(database.vendor == "postgresql" or sqlite3.sqlite_version_info >= (3, 34))


def keep_on_sqlite(using: str, **signal: Any) -> None:
    """After every migration, since one that rebuilds a table drops its triggers."""
    database = connections[using]
    if database.vendor != "sqlite" or not _can_index(database):
        return
    with database.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master")
        present = {name for (name,) in cursor.fetchall()}
        for table, index in INDEXES.items() if INDEXES.keys() <= present else ():
            triggers = _triggers(table, index)
            if not triggers.keys() <= present:
                cursor.execute(
                    f"CREATE VIRTUAL TABLE IF NOT EXISTS {index} USING fts5({', '.join(COLUMNS)}, "
                    f"content='{table}', content_rowid='id', detail='none', columnsize=0, "
                    "tokenize='trigram case_sensitive 1')"
                )
                cursor.execute(f"INSERT INTO {index}({index}) VALUES('rebuild')")
                for name, trigger in triggers.items():
                    cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {trigger}")


def _triggers(table: str, index: str) -> dict[str, str]:
    columns = ", ".join(COLUMNS)
    old, new = (", ".join(f"{row}.{each}" for each in COLUMNS) for row in ("old", "new"))
    add = f"INSERT INTO {index}(rowid, {columns}) VALUES(new.id, {new});"
    remove = f"INSERT INTO {index}({index}, rowid, {columns}) VALUES('delete', old.id, {old});"
    changed = f"AFTER UPDATE OF {columns} ON {table} WHEN ({old}) != ({new})"
    return {
        f"{index}_add": f"AFTER INSERT ON {table} BEGIN {add} END",
        f"{index}_remove": f"AFTER DELETE ON {table} BEGIN {remove} END",
        f"{index}_edit": f"{changed} BEGIN {remove} {add} END",
    }
