"""Queries that nearly every request makes. The ORM takes five times as long to write one of
these as the database takes to answer it, so each is written once."""

from collections.abc import Callable
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet

M = TypeVar("M", bound=Model)


class Blank(Expression):
    """Stands in a query for an argument that will come later."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: object, connection: object) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[M]):
    """Decorates a function that returns a queryset of whole rows. Calling it gives the rows.

    The function runs once, on blanks, so it can only hand its arguments to filters. They must be
    text or whole numbers. `select_related` may follow foreign keys. Only the SQL is kept: the
    database is asked every time.
    """

    def __init__(self, query: Callable[..., QuerySet[M]], arguments: int = 0) -> None:
        """`arguments` says how many a function of `*args` is always given."""
        self._query, self._arguments = query, arguments or len(signature(query).parameters)

    def __call__(self, *arguments: str | int) -> list[M]:
        return self._statement.run(arguments)

    def first(self, *arguments: str | int) -> M | None:
        return next(iter(self(*arguments)), None)

    @cached_property
    def _statement(self) -> "_Statement[M]":
        blanks = map(Blank, range(self._arguments))
        return _Statement(self._query(*blanks))


class _Statement(Generic[M]):
    """What Django's `ModelIterable` works out for each query, kept."""

    def __init__(self, rows: QuerySet[M]) -> None:
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [column for column, *_rest in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.names = [column.target.attname for column in columns]

    def run(self, arguments: tuple[str | int, ...]) -> list[M]:
        params = [arguments[p.position] if isinstance(p, Blank) else p for p in self.params]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        converted = self.compiler.apply_converters(rows, self.converters)
        return [self._build(self.compiler.klass_info, row) for row in converted]

    def _build(self, layout: dict[str, Any], row: list[Any]) -> Any:
        own = slice(layout["select_fields"][0], layout["select_fields"][-1] + 1)
        instance = layout["model"].from_db(DEFAULT_DB_ALIAS, self.names[own], row[own])
        for related in layout.get("related_klass_infos", ()):
            if getattr(instance, related["field"].attname) is not None:
                related["field"].set_cached_value(instance, self._build(related, row))
        return instance


def insert(row: Model) -> None:
    """Saves a new row whose key the database numbers. As with `bulk_create`, no signal is sent."""
    database = connections[DEFAULT_DB_ALIAS]
    returns = database.features.can_return_columns_from_insert  # SQLite can from 3.35
    sql, fields = _insertion(type(row))
    values = [each.get_db_prep_save(each.pre_save(row, True), database) for each in fields]
    with database.cursor() as cursor:
        cursor.execute(f"{sql} RETURNING id" if returns else sql, values)
        row.pk = cursor.fetchone()[0] if returns else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _insertion(model: Any) -> tuple[str, list["Field[Any, Any]"]]:
    quoted = connection.ops.quote_name
    fields = [each for each in model._meta.concrete_fields if not each.primary_key]
    columns = ", ".join(quoted(each.column) for each in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({blanks})", fields
