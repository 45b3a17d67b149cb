"""Queries that nearly every request makes. The ORM takes five times as long to write one of
these as the database takes to answer it, so each is written once."""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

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
    text or whole numbers. Only the SQL is kept: the database is asked every time.
    """

    def __init__(self, query: Callable[..., QuerySet[M]]) -> None:
        self._query = query

    def __call__(self, *arguments: str | int) -> list[M]:
        return self._statement.run(arguments)

    def first(self, *arguments: str | int) -> M | None:
        return next(iter(self(*arguments)), None)

    @cached_property
    def _statement(self) -> "_Statement[M]":
        blanks = map(Blank, range(len(signature(self._query).parameters)))
        return _Statement(self._query(*blanks))


class _Statement(Generic[M]):
    """What Django's `ModelIterable` works out for each query, kept."""

    def __init__(self, rows: QuerySet[M]) -> None:
        self.model = rows.model
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        select, layout = self.compiler.select, self.compiler.klass_info
        self.converters = self.compiler.get_converters([column for column, *_rest in select])
        self.names = [select[place][0].target.attname for place in layout["select_fields"]]
        self.related = get_related_populators(layout, select, DEFAULT_DB_ALIAS)

    def run(self, arguments: tuple[str | int, ...]) -> list[M]:
        params = [arguments[p.position] if isinstance(p, Blank) else p for p in self.params]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        return [self._build(row) for row in self.compiler.apply_converters(rows, self.converters)]

    def _build(self, row: list[Any]) -> M:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
        for relation in self.related:
            relation.populate(row, instance)
        return instance
